import Avoidsat.Necessity.Descent

/-!
# What hangs from a row

A one in the columns between two ones of a row is joined to that row by a column of ones.
-/

namespace Avoidsat.Necessity

variable {P : Figure} {r x y k j : Int}

/-- Row `r` has ones in columns `x` and `y`, and `(k, j)` lies between them in another row. -/
structure Pendant (P : Figure) (r x y k j : Int) : Prop where
  full : ∀ t, x ≤ t → t ≤ y → t ≠ j → P r t
  stem : ∀ i, r < i ∧ i ≤ k ∨ k ≤ i ∧ i < r → P i j
  short : r + 1 < k ∨ k + 1 < r → j ≤ x + 1 ∧ y ≤ j + 1
  single : ∀ i t, P i t → x ≤ t → t ≤ y → r < i ∧ r < k ∨ i < r ∧ k < r → t = j

namespace Fixed

/-- The half of `Pendant` that concerns the right of a one below the row. -/
theorem right_arm (h : Fixed P) (u : P r x) (v : P r y) (w : P k j)
    (order : r < k ∧ x ≤ j ∧ j < y := by omega) :
    (∀ t, j < t → t ≤ y → P r t) ∧ (∀ i, r < i → i ≤ k → P i j) ∧ (k = r + 1 ∨ y = j + 1) := by
  by_cases low : k = r + 1
  · exact ⟨fun t _ _ => h.flat u w v t, fun _ _ _ => moved w, .inl low⟩
  by_cases narrow : y = j + 1
  · exact ⟨fun _ _ _ => moved v, fun i _ _ => h.transpose.flat u v w i, .inr narrow⟩
  obtain ⟨_, ones⟩ := h.box u w v
  have next := ones (r + 1) (y - 1) (by omega) (by omega) (by omega)
  have lower := ones (r + 2) (y - 2) (by omega) (by omega) (by omega)
  have above := h.mirror.flat (mirrored v) (mirrored next) (mirrored u) (-(y - 2))
  exact (h.ascent_one_sided v above next lower).elim

theorem below (h : Fixed P) (u : P r x) (v : P r y) (w : P k j)
    (order : r < k ∧ x < y ∧ x ≤ j ∧ j ≤ y := by omega) :
    (∀ t, x ≤ t → t ≤ y → t ≠ j → P r t) ∧ (∀ i, r < i → i ≤ k → P i j) ∧
      (r + 1 < k → j ≤ x + 1 ∧ y ≤ j + 1) := by
  have right (_ : j < y) := h.right_arm u v w
  have left (_ : x < j) := h.mirror.right_arm (mirrored v) (mirrored u) (mirrored w)
  refine ⟨fun t _ _ _ => ?_, fun i above below => ?_, ?_⟩
  · by_cases j < t
    · exact (right (by omega)).1 t (by omega) (by omega)
    · exact moved (P := P) ((left (by omega)).1 (-t) (by omega) (by omega))
  · by_cases j < y
    · exact (right (by omega)).2.1 i above below
    · exact moved (P := P) ((left (by omega)).2.1 i above below)
  · have := fun lt => (right lt).2.2
    have := fun lt => (left lt).2.2
    omega

theorem pendant_below (h : Fixed P) (u : P r x) (v : P r y) (w : P k j)
    (order : r < k ∧ x < y ∧ x ≤ j ∧ j ≤ y := by omega) : Pendant P r x y k j := by
  obtain ⟨full, stem, short⟩ := h.below u v w
  refine ⟨full, fun i _ => stem i (by omega) (by omega), by omega, fun i t one _ _ _ => ?_⟩
  have first := stem (r + 1) (by omega) (by omega)
  have second := (h.below u v one).2.1 (r + 1) (by omega) (by omega)
  have : ¬ j < t := fun _ => h.alone_in_row u first v second
  have : ¬ t < j := fun _ => h.alone_in_row u second v first
  omega

theorem pendant (h : Fixed P) (u : P r x) (v : P r y) (w : P k j)
    (order : k ≠ r ∧ x < y ∧ x ≤ j ∧ j ≤ y := by omega) : Pendant P r x y k j := by
  by_cases r < k
  · exact h.pendant_below u v w
  obtain ⟨full, stem, short, single⟩ := h.flip.pendant_below (flipped u) (flipped v) (flipped w)
  exact ⟨fun t a b c => moved (P := P) (full t a b c),
    fun i _ => moved (P := P) (stem (-i) (by omega)), by omega,
    fun i t one a b _ => single _ t (flipped one) a b (by omega)⟩

end Fixed

end Avoidsat.Necessity
