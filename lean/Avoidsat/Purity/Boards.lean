import Avoidsat.Purity.Symmetry

/-! # Purity on boards, as a formula for the weight of maximal matrices -/

namespace Avoidsat

variable {sides small : List Nat} {M P : Matrix} {S : Cell → Prop} {kind : Kind}

/-- The number of contiguous boxes with the sides `small` on a board. -/
def boxes (sides small : List Nat) : Nat := (sides.zipWith (fun n k => n - (k - 1)) small).prod

theorem length_cells (sides : List Nat) : (cells sides).length = sides.prod := by
  induction sides <;> simp_all [cells, List.length_flatMap, List.map_const']

theorem Shape.board (sides : List Nat) : Shape kind sides (· ∈ cells sides) :=
  ⟨id, fun _ _ on _ _ => on, fun _ _ _ _ on _ => on, fun _ _ _ _ on _ => on⟩

theorem count_boxes (solid : Solid small) (dimension : sides.length = small.length) :
    countCells sides (Box (· ∈ cells sides) small) = boxes sides small := by
  have side (a) : (sides.zipWith (fun n k => n - (k - 1)) small).getD a 0 =
      sides.getD a 0 - (small.getD a 0 - 1) := getD_zipWith dimension a
  have length : (sides.zipWith (fun n k => n - (k - 1)) small).length = sides.length := by
    simp [dimension]
  rw [boxes, ← length_cells, ← List.countP_true,
    ← countCells_eq_countP (p := fun _ => True) (by simp)]
  refine countCells_bijection id id (fun c on box => ⟨?_, trivial, rfl⟩) fun c on _ => ?_
  · refine mem_cells.2 ⟨(mem_cells.1 on).1.trans length.symm, fun a near => ?_⟩
    have := box.fits (a := a) (fun _ => id) (Cell.of_mem solid) (by omega)
    have := solid a (by omega)
    simp only [side, id]
    omega
  · simp only [Box, mem_cells, side, length, id] at on ⊢
    refine ⟨⟨on.1, fun a near => by have := on.2 a near; omega⟩, fun e he =>
      ⟨by simp; omega, fun a near => ?_⟩, trivial⟩
    have := on.2 a near
    have := he.2 a (by omega)
    rw [getD_mapIdx (by omega)]
    omega

namespace Matrix

/-- The number of zeros. -/
def zeros (M : Matrix) : Nat := (cells M.sides).countP (!M.entry ·)

theorem weight_add_zeros (M : Matrix) : M.weight + M.zeros = M.sides.prod := by
  simp [← length_cells, List.length_eq_countP_add_countP M.entry, weight_eq_countP, zeros]

theorem containsIn_board : M.ContainsIn (· ∈ cells M.sides) P ↔ M.Contains P := by
  rw [contains_iff]
  refine exists_congr fun line => and_congr_right fun embeds => ?_
  simp +contextual [mem_ones, embeds.mem]

theorem maximal_iff : M.Maximal [P] ↔ ¬ M.Contains P ∧
    ∀ c ∈ cells M.sides, M.entry c = false → (M.put c).Contains P := by
  simp [Maximal, Legal, Avoids]

theorem maximalIn_board : M.MaximalIn (· ∈ cells M.sides) P ↔ M.Maximal [P] := by
  rw [maximal_iff]
  simp only [← containsIn_board]
  rfl

theorem pure_boards_iff (solid : Solid P.sides) : P.Pure .boards ↔ ∀ M : Matrix,
    M.sides.length = P.sides.length → M.Maximal [P] → M.zeros = boxes M.sides P.sides := by
  have zeros (M : Matrix) :
      countCells M.sides (fun c => c ∈ cells M.sides ∧ M.entry c = false) = M.zeros :=
    countCells_eq_countP (by simp +contextual)
  refine ⟨fun pure M dimension maximal => ?_, fun count M S dimension shape maximal => ?_⟩
  · rw [← zeros, ← count_boxes solid dimension]
    exact pure M _ dimension (.board _) (maximalIn_board.2 maximal)
  by_cases some : ∃ c, S c
  · obtain rfl : S = (· ∈ cells M.sides) :=
      funext fun c => propext ⟨shape.inside, shape.all some.choose_spec⟩
    rw [zeros, count_boxes solid dimension, count M dimension (maximalIn_board.1 maximal)]
  · rw [countCells_zero fun _ _ h => some ⟨_, h.1⟩,
      countCells_zero fun _ _ box => some ⟨_, box _ (Cell.of_mem solid)⟩]

/-- The weight of every maximal matrix: one zero for each box. -/
theorem Pure.weight (pure : P.Pure kind) (solid : Solid P.sides)
    (dimension : M.sides.length = P.sides.length) (maximal : M.Maximal [P]) :
    M.weight = M.sides.prod - boxes M.sides P.sides := by
  have := (pure_boards_iff solid).1 pure.boards M dimension maximal
  have := M.weight_add_zeros
  omega

theorem Pure.weight_plane {rows columns : Nat} (pure : P.Pure kind)
    (sides : P.sides = [rows + 1, columns + 1]) (h w : Nat) (M : Matrix) (board : M.sides = [h, w])
    (maximal : M.Maximal [P]) : M.weight = h * w - (h - rows) * (w - columns) := by
  simpa [board, sides, boxes] using
    pure.weight (by simp [Solid, sides, Nat.forall_lt_succ_left]) (by simp [board, sides]) maximal

theorem Pure.fixedCount (pure : P.Pure kind) (solid : Solid P.sides := by decide +kernel) :
    P.FixedCount := fun M N board one other => by
  by_cases dimension : M.sides.length = P.sides.length
  · rw [pure.weight solid dimension one, pure.weight solid (board ▸ dimension) other, board]
  -- With another number of axes there is no copy, and so no zero.
  have full {M : Matrix} (maximal : M.Maximal [P]) (other : M.sides.length ≠ P.sides.length) :
      M.weight = (cells M.sides).length :=
    weight_eq_countP.trans <| List.countP_eq_length.2 fun c on => Bool.of_not_eq_false fun zero =>
      other ((maximal_iff.1 maximal).2 c on zero).1.symm
  rw [full one dimension, full other (board ▸ dimension), board]

end Matrix

end Avoidsat
