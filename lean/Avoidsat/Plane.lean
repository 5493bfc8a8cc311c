import Avoidsat.Purity.Basic

/-! # Patterns in two dimensions, given by a condition on row and column -/

namespace Avoidsat

variable {h w i j : Nat}

theorem mem_cells_two {c : Cell} : c ∈ cells [h, w] ↔ ∃ i j, i < h ∧ j < w ∧ c = [i, j] := by
  simp only [cells, List.mem_flatMap, List.mem_map, List.mem_range, List.mem_singleton]
  grind

theorem pair_mem_cells : [i, j] ∈ cells [h, w] ↔ i < h ∧ j < w := by
  simp [mem_cells, Nat.forall_lt_succ_left]

namespace Matrix

variable {P Q : Matrix} {one other : Nat → Nat → Prop} {p q : Nat}

open Classical in
noncomputable def plane (h w : Nat) (one : Nat → Nat → Prop) : Matrix :=
  ⟨[h, w], fun c => one (c.getD 0 0) (c.getD 1 0)⟩

theorem is_plane (h w : Nat) (one : Nat → Nat → Prop) : (plane h w one).Is h w one :=
  ⟨rfl, by simp [plane]⟩

instance [∀ i j, Decidable (one i j)] : Decidable (P.Is h w one) := by unfold Is; infer_instance

theorem Is.congr (is : P.Is h w one) (same : ∀ i j, i < h → j < w → (one i j ↔ other i j)) :
    P.Is h w other :=
  ⟨is.1, fun i hi j hj => (is.2 i hi j hj).trans (same i j hi hj)⟩

theorem Is.same (is : P.Is h w one) (also : Q.Is h w one) : P.Same Q :=
  ⟨is.1.trans also.1.symm, fun c on => by
    obtain ⟨i, j, hi, hj, rfl⟩ := mem_cells_two.1 (is.1 ▸ on)
    exact Bool.eq_iff_iff.2 ((is.2 i hi j hj).trans (also.2 i hi j hj).symm)⟩

theorem Is.solid (is : P.Is h w one) (rows : 0 < h) (columns : 0 < w) : Solid P.sides := by
  simp [Solid, is.1, Nat.forall_lt_succ_left, rows, columns]

theorem Is.transpose (is : P.Is h w one) : P.transpose.Is w h fun i j => one j i :=
  ⟨by simp [Matrix.transpose, is.1], fun i hi j hj => is.2 j hj i hi⟩

theorem Is.mirror (is : P.Is h w one) : P.mirror.Is h w fun i j => one i (w - 1 - j) :=
  ⟨is.1, fun i hi j _ => by
    simpa [Matrix.mirror, reverse, is.1] using is.2 i hi (w - 1 - j) (by omega)⟩

theorem Is.turn (is : P.Is h w one) : P.turn.Is h w fun i j => one (h - 1 - i) (w - 1 - j) :=
  ⟨is.1, fun i _ j _ => by
    simpa [Matrix.turn, reverse, is.1] using is.2 (h - 1 - i) (by omega) (w - 1 - j) (by omega)⟩

theorem Is.plus (is : P.Is p q one) (also : Q.Is h w other) : (P.plus Q).Is (p + h) (q + w)
    fun i j => i < p ∧ j < q ∧ one i j ∨ p ≤ i ∧ q ≤ j ∧ other (i - p) (j - q) :=
  ⟨by simp [Matrix.plus, is.1, also.1], fun i _ j _ => by
    have := fun hi => is.2 i hi j
    have := fun hi => also.2 (i - p) hi (j - q)
    simp [Matrix.plus, is.1]
    clear is also
    grind⟩

theorem Is.contains_iff {M : Matrix} (is : P.Is p q one) (board : M.sides = [h, w]) :
    M.Contains P ↔ ∃ row column, Picks p h row ∧ Picks q w column ∧
      ∀ i j, i < p → j < q → one i j → M.entry [row i, column j] := by
  simp only [Contains, mem_ones, board, is.1, mem_cells_two]
  constructor
  · intro ⟨_, line, picks, ones⟩
    exact ⟨line 0, line 1, picks 0 (by simp), picks 1 (by simp), fun i j hi hj needed =>
      ones [i, j] ⟨⟨i, j, hi, hj, rfl⟩, (is.2 i hi j hj).2 needed⟩⟩
  · intro ⟨row, column, rows, columns, ones⟩
    refine ⟨rfl, fun axis => if axis = 0 then row else column, ?_, ?_⟩
    · exact fun | 0, _ => rows | 1, _ => columns
    · rintro _ ⟨⟨i, j, hi, hj, rfl⟩, needed⟩
      exact ones i j hi hj ((is.2 i hi j hj).1 needed)

end Matrix

end Avoidsat
