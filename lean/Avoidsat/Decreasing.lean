import Avoidsat.Decreasing.Ferrers
import Avoidsat.Plane
import Avoidsat.Spine.Matrices

/-! # A decreasing identity is pure on down-sets -/

namespace Avoidsat.Matrix

open Avoidsat.Decreasing

variable {M P : Matrix} {S : Cell → Prop} {h w r : Nat}

theorem ferrers (shape : Shape .downSets [h, w] S) : Ferrers h w fun i j => S [i, j] :=
  ⟨fun cell => pair_mem_cells.1 (shape.inside cell), fun cell above left =>
    have := pair_mem_cells.1 (shape.inside cell)
    shape.down rfl cell (pair_mem_cells.2 (by omega)) (Spine.pair_le above left)⟩

theorem avoidsIn_iff (is : P.Is (r + 1) (r + 1) fun i j => i + j + 1 = r + 1)
    (board : M.sides = [h, w]) (shape : Ferrers h w fun i j => S [i, j]) :
    AvoidsIn (fun i j => S [i, j]) (r + 1) (fun i j => M.entry [i, j]) ↔ ¬ M.ContainsIn S P := by
  simp only [AvoidsIn, chain_iff_lines, ContainsIn, board, is.1, Spine.forall_cells]
  constructor
  · intro avoids ⟨line, ⟨_, picks⟩, all⟩
    have between {n f} (picks : Picks (r + 1) n f) : Between (r + 1) 0 (f r + 1) f :=
      ⟨picks.1, fun i _ => by have := picks.gap (i := i) (j := r); omega⟩
    exact avoids (line 0 r) (line 1 r) (all r r (by omega) (by omega)).1
      ⟨_, _, between (picks 0 (by simp)), between (picks 1 (by simp)), fun i taken =>
        (all i _ taken (by omega)).2 ((is.2 i taken _ (by omega)).2 (by omega))⟩
  · intro avoids x y cell ⟨row, column, rows, columns, ones⟩
    have := shape.inside cell
    refine avoids ⟨fun axis => if axis = 0 then row else column, ⟨rfl, fun
      | 0, _ => ⟨rows.1, fun i taken => Nat.lt_of_lt_of_le (rows.2 i taken).2 this.1⟩
      | 1, _ => ⟨columns.1, fun j taken => Nat.lt_of_lt_of_le (columns.2 j taken).2 this.2⟩⟩,
      fun i j hi hj => ⟨shape.closed cell (Nat.le_of_lt_succ (rows.2 i hi).2)
        (Nat.le_of_lt_succ (columns.2 j hj).2), fun one => ?_⟩⟩
    obtain rfl : j = r + 1 - 1 - i := by have := (is.2 i hi j hj).1 one; omega
    exact ones i hi

theorem Decreasing.pure (decreasing : P.Decreasing) : P.Pure .downSets := by
  obtain ⟨_ | r, long, is⟩ := decreasing; · cases long
  intro M S dimension shape ⟨avoids, blocked⟩
  rw [is.1] at dimension ⊢
  obtain ⟨h, w, board⟩ : ∃ h w, M.sides = [h, w] :=
    match M.sides, dimension with | [h, w], _ => ⟨h, w, rfl⟩
  rw [board] at shape ⊢
  have ferrers := ferrers shape
  have zeros := Avoidsat.Decreasing.MaximalIn.zeros ⟨(avoidsIn_iff is board ferrers).2 avoids,
    fun i j cell zero more => (avoidsIn_iff (M := M.put [i, j]) is board ferrers).1
      (fun x y cell chain => more x y cell (chain.imp (by simp [Avoidsat.Decreasing.put])))
      (blocked _ cell (by simpa using zero))⟩ ferrers
  -- Name each box by its last cell.
  have boxes : countCells [h, w] (fun c => S c ∧ r ≤ c.getD 0 0 ∧ r ≤ c.getD 1 0) =
      countCells [h, w] (Box S [r + 1, r + 1]) := by
    refine countCells_bijection (·.map (· - r)) (·.map (· + r)) ?_ ?_ <;>
      simp only [Box, Spine.forall_cells]
    · intro i j _ _ ⟨cell, (_ : r ≤ i), (_ : r ≤ j)⟩
      exact ⟨pair_mem_cells.2 (show i - r < h ∧ j - r < w by omega),
        fun x y _ _ => ferrers.closed (x := i - r + x) (y := j - r + y) cell (by omega) (by omega),
        by simp; omega⟩
    · intro i j _ _ box
      have last := box r r (by omega) (by omega)
      exact ⟨shape.inside last, ⟨last, by simp⟩, by simp⟩
  rw [← boxes, Spine.countCells_plane, Spine.countCells_plane]
  exact .trans (Tally.count_congr (by simp [Spine.plane])) zeros

end Avoidsat.Matrix
