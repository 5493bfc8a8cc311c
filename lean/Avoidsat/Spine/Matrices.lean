import Avoidsat.Purity.Shape
import Avoidsat.Spine.Bent

/-! # From the plane to the matrices of `Definitions.lean` -/

namespace Avoidsat.Spine

open Tally (sum bit count count_congr count_union sum_congr)

variable {M P : Matrix} {S : Cell → Prop} {kind : Kind} {h w p q : Nat} {one : Grid}

def plane (S : Cell → Prop) : Grid := fun r c => S [r, c]

/-- The ones of `M` in `S`. -/
def filling (M : Matrix) (S : Cell → Prop) : Grid := fun r c => S [r, c] ∧ M.entry [r, c]

theorem forall_cells {good : Cell → Prop} :
    (∀ c ∈ cells [h, w], good c) ↔ ∀ i j, i < h → j < w → good [i, j] := by
  simp only [cells, List.mem_flatMap, List.mem_map, List.mem_range, List.mem_singleton]
  grind

theorem pair_mem {i j : Nat} : [i, j] ∈ cells [h, w] ↔ i < h ∧ j < w := by
  simp [mem_cells, Nat.forall_lt_succ_left]

theorem pair_le {i j r c : Nat} (_ : i ≤ r) (_ : j ≤ c) : Cell.Le [i, j] [r, c]
  | 0 | 1 => ‹_›
  | _ + 2 => Nat.le_refl 0

theorem countCells_plane (good : Cell → Prop) :
    countCells [h, w] good = count h w (plane good) := by
  have countP (n : Nat) (f : Nat → List Cell) (p : Cell → Bool) :
      ((List.range n).flatMap f).countP p = sum n fun i => (f i).countP p := by
    induction n <;> simp_all [List.range_succ, sum]
  simp only [countCells, cells, countP, List.countP_map]
  exact sum_congr fun i _ => sum_congr fun j _ => by
    by_cases yes : good [i, j] <;> simp [bit, plane, yes]

section

variable (shape : Shape kind [h, w] S)
include shape

theorem within_plane : Within h w (plane S) := fun _ _ cell => pair_mem.1 (shape.inside cell)

theorem convex_plane : Convex (plane S) := fun _ _ _ _ _ _ low high a b c d =>
  have := within_plane shape _ _ high
  shape.convex low high (pair_mem.2 (by omega)) (pair_le a c) (pair_le b d)

theorem meets_plane (down : kind.down) : Meets (plane S) := fun _ _ _ _ upper _ _ columns =>
  have := within_plane shape _ _ upper
  shape.down down upper (pair_mem.2 (by omega)) (pair_le (Nat.le_refl _) columns)

theorem joins_plane (up : kind.up) : Joins (plane S) := fun _ _ _ _ upper lower rows _ =>
  have := within_plane shape _ _ upper
  have := within_plane shape _ _ lower
  shape.up up upper (pair_mem.2 (by omega)) (pair_le rows (Nat.le_refl _))

theorem box_plane (_ : 0 < p) (_ : 0 < q) {r c : Nat} :
    Box S [p, q] [r, c] ↔ Boxes p q (plane S) r c := by
  rw [Box, forall_cells]
  refine ⟨fun all => ⟨all 0 0 ‹_› ‹_›, all (p - 1) (q - 1) (by omega) (by omega)⟩,
    fun ⟨first, last⟩ i j _ _ => ?_⟩
  apply convex_plane shape (r + i) (c + j) first last <;> omega

theorem containsIn_plane (board : M.sides = [h, w]) (is : P.Is p q one) (_ : 0 < p) (_ : 0 < q) :
    M.ContainsIn S P ↔ Copy p q one (plane S) (filling M S) := by
  simp only [Matrix.ContainsIn, board, is.1, forall_cells]
  constructor
  · rintro ⟨line, ⟨-, picks⟩, all⟩
    exact ⟨line 0, line 1, (picks 0 (by simp)).1, (picks 1 (by simp)).1, (all 0 0 ‹_› ‹_›).1,
      (all (p - 1) (q - 1) (by omega) (by omega)).1, fun i j hi hj needed =>
        (all i j hi hj).imp_right (· ((is.2 i hi j hj).2 needed))⟩
  · rintro ⟨row, column, rows, columns, first, last, ones⟩
    have cell (i j) (hi : i < p) (hj : j < q) : plane S (row i) (column j) :=
      convex_plane shape _ _ first last (rows.le (by omega) hi) (rows.le (by omega) (by omega))
        (columns.le (by omega) hj) (columns.le (by omega) (by omega))
    refine ⟨fun axis => if axis = 0 then row else column, ⟨rfl, ?_⟩, fun i j hi hj =>
      ⟨cell i j hi hj, fun needed => (ones i j hi hj ((is.2 i hi j hj).1 needed)).2⟩⟩
    exact fun
      | 0, _ => ⟨rows, fun i hi => (within_plane shape _ _ (cell i 0 hi ‹_›)).1⟩
      | 1, _ => ⟨columns, fun j hj => (within_plane shape _ _ (cell 0 j ‹_› hj)).2⟩

end

theorem pure_of_plane (is : P.Is p q one) (rows : 0 < p) (columns : 0 < q)
    (pure : ∀ h w S M, Shape kind [h, w] S → Maximal p q one (plane S) M →
      count h w (plane S) = count h w M + count h w (Boxes p q (plane S))) : P.Pure kind := by
  intro M S dimension shape ⟨avoids, blocked⟩
  rw [is.1] at dimension ⊢
  obtain ⟨h, w, board⟩ : ∃ h w, M.sides = [h, w] :=
    match M.sides, dimension with | [h, w], _ => ⟨h, w, rfl⟩
  rw [board] at shape ⊢
  have total := pure h w S (filling M S) shape
    ⟨fun _ _ => And.left, mt (containsIn_plane shape board is rows columns).2 avoids,
      fun r c cell zero => by
        have same : filling (M.put [r, c]) S = put (filling M S) r c := by
          funext i j; simp only [filling, put, plane, Matrix.put_entry] at cell ⊢; grind
        exact same ▸ (containsIn_plane (M := M.put [r, c]) shape board is rows columns).1
          (blocked _ cell (by grind [filling, plane]))⟩
  rw [count_union (p := filling M S) (q := plane fun c => S c ∧ M.entry c = false)
    (by grind [filling, plane])] at total
  rw [countCells_plane, countCells_plane, Nat.add_left_cancel total]
  exact count_congr fun _ _ _ _ => (box_plane shape rows columns).symm

/-- The spine with `m` slots that has these slots marked. -/
abbrev slots (m up down hole : Nat) : Slots := ⟨m, fun | .up => up | .down => down, hole⟩

theorem suits_plane {m up down hole : Nat} (shape : Shape kind [h, w] S) (positive : 0 < m)
    (holed : hole < m → (up < m → up = hole) ∧ (down < m → down = hole))
    (start : 0 < up → up < m → kind.down) (finish : down + 1 < m → kind.up) :
    Suits (slots m up down hole) h w (plane S) :=
  ⟨positive, fun some => Side.forall_iff.2 (holed some), within_plane shape, convex_plane shape,
    fun later some => meets_plane shape (start later some),
    fun early => joins_plane shape (finish early)⟩

end Avoidsat.Spine
