import Avoidsat.Necessity.Obstruction

/-!
# Descents after a one

A descent is two ones `b`, `c` with `b` strictly south-west of `c`. If a one `d` lies weakly
north-west of both, the box that they span holds a row, a column or an antidiagonal.
-/

namespace Avoidsat.Necessity.Fixed

variable {P : Figure} {d₁ d₂ b₁ b₂ c₁ c₂ x y i j : Int}

theorem nearest (h : Fixed P) (x y : Int) (d : P d₁ d₂) (before : d₁ ≤ x ∧ d₂ ≤ y := by omega) :
    ∃ p q, P p q ∧ p ≤ x ∧ q ≤ y ∧
      ∀ i j, P i j → p ≤ i → i ≤ x → q ≤ j → j ≤ y → i = p ∧ j = q := by
  obtain ⟨p, _, d, before, low⟩ := h.lowest (fun i j => i ≤ x ∧ j ≤ y) d before
  obtain ⟨_, q, d, ⟨rfl, _⟩, right⟩ := h.rightmost (fun i j => p = i ∧ j ≤ y) d (by omega)
  exact ⟨p, q, d, by omega, by omega, fun i j one => by
    have := low i j one; have := right i j one; omega⟩

/-- The lower of two antidiagonal neighbours has no one to its left, from the column of `d` on. -/
theorem not_left (h : Fixed P) (d : P d₁ d₂) (b : P (x + 1) j) (e : P (x + 1) y) (c : P x (y + 1))
    (order : d₁ ≤ x ∧ d₂ ≤ j ∧ j < y := by omega) : False := by
  obtain rfl : j = y - 1 := Classical.byContradiction fun _ => h.not_far_left d b e c
  obtain ⟨p, q, d, _, _, alone⟩ := h.nearest x (y - 1) d
  have only (i j) (one : P i j) (_ : p ≤ i ∧ i ≤ x + 1 ∧ q ≤ j ∧ j ≤ y + 1) :
      i = p ∧ j = q ∨ i = x ∧ j = y + 1 ∨ i = x + 1 ∧ (j = y - 1 ∨ j = y) := by
    have := alone i j one
    have : ¬ (i = x + 1 ∧ j < y - 1) := fun _ => h.not_far_left d (j := j) (moved one) e c
    have : ¬ (i ≤ x ∧ j = y) := fun _ => h.descent_one_sided d b one e
    have : ¬ (i = x + 1 ∧ j = y + 1) := fun _ => h.descent_one_sided d e c one
    have : ¬ (i = x - 1 ∧ j = y + 1) := fun _ => h.not_dominoes d b e c (moved one)
    have : ¬ (i < x - 1 ∧ j = y + 1) := fun _ =>
      h.transpose.not_far_left d (show P i (y + 1) from moved one) c e
    lia
  have : ¬ (p = x ∧ q = y - 1) := fun _ => h.ascent_one_sided c d e b
  refine hook_fails (p := p - x) (q := q - (y - 1)) (by omega) <|
    h.part x (y - 1) (p - x) (q - (y - 1)) 1 2 fun i j => ⟨?_, fun _ => ?_⟩
  · clear only alone; grind
  · have := only (x + i) (y - 1 + j) (by simp only [*]); lia

/-- In the box, `b` is alone in its row. -/
theorem alone_in_row {c₁ c₂ j} (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂) (e : P b₁ j)
    (order : d₁ ≤ c₁ ∧ c₁ < b₁ ∧ d₂ ≤ b₂ ∧ b₂ < j ∧ j ≤ c₂ := by omega) : False := by
  have : j ≠ c₂ := fun _ => h.descent_one_sided d b c e
  obtain next | next | ⟨y, next, _⟩ := h.reach 1 d e c
  · exact h.not_left (x := b₁ - 1) (j := b₂) (y := j) d (moved b) (moved e) (moved next)
  · exact h.alone_in_row d b c next
  by_cases c₁ + 1 < b₁
  · exact h.alone_in_row d b next e
  by_cases y = c₂
  · exact h.descent_one_sided d b c next
  · exact h.not_left (j := b₂) d (moved b) next (moved c)
termination_by (b₁ - c₁ + (c₂ - j)).toNat

/-- In the box, `c` is alone in its column. -/
theorem alone_in_column (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂) (e : P i c₂)
    (order : d₁ ≤ c₁ ∧ c₁ < i ∧ i ≤ b₁ ∧ d₂ ≤ b₂ ∧ b₂ < c₂ := by omega) : False :=
  h.transpose.alone_in_row d c b e

/-- A box of two rows has its top row filled, but perhaps for the corner. -/
theorem flat (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂) (j : Int)
    (order : d₁ ≤ c₁ ∧ b₁ = c₁ + 1 ∧ d₂ ≤ b₂ ∧ b₂ < j ∧ j ≤ c₂ := by omega) : P c₁ j := by
  by_cases j = c₂
  · exact moved c
  obtain next | next | ⟨y, next, _⟩ := h.reach (j - b₂).toNat d b c
  · exact moved next
  · exact (h.alone_in_row d b c next).elim
  · exact (h.alone_in_row (j := y) d b c (moved next)).elim

theorem not_slope (h : Fixed P) (d : P d₁ d₂) (b : P (x + 2) y) (e : P (x + 1) (y + 1))
    (near : P x (y + 2)) (c : P x (y + 3)) (order : d₁ ≤ x ∧ d₂ ≤ y := by omega) : False := by
  obtain ⟨p, q, d, _, _, alone⟩ := h.nearest x y d
  have only (i j) (one : P i j) (_ : p ≤ i ∧ i ≤ x + 2 ∧ q ≤ j ∧ j ≤ y + 3) : i = p ∧ j = q ∨
      i = x ∧ (j = y + 2 ∨ j = y + 3) ∨ i = x + 1 ∧ j = y + 1 ∨ i = x + 2 ∧ j = y := by
    have := alone i j one
    have : ¬ (i = x + 2 ∧ j < y) := fun _ => h.alone_in_row d one c (j := y) (moved b)
    have : ¬ (i = x + 2 ∧ y < j) := fun _ => h.alone_in_row d b c (j := j) (moved one)
    have : ¬ (i = x + 1 ∧ j ≤ y) := fun _ => h.alone_in_row d one c (j := y + 1) (moved e)
    have : ¬ (i = x + 1 ∧ y + 1 < j) := fun _ => h.alone_in_row d e c (j := j) (moved one)
    have : ¬ (i ≤ x ∧ j = y + 1) := fun _ => h.alone_in_column d b one (i := x + 1) (moved e)
    have : ¬ (i < x ∧ y + 1 < j) := fun _ =>
      h.alone_in_column d b one (h.flat d e c j)
    lia
  have : ¬ (p = x ∧ q = y) := fun _ => h.ascent_one_sided c d e b
  refine slope_fails (p := p - x) (q := q - y) (by omega) <|
    h.part x y (p - x) (q - y) 2 3 fun i j => ⟨?_, fun _ => ?_⟩
  · clear only alone; grind
  · have := only (x + i) (y + j) (by simp only [*]); lia

/-- The box has two rows, or two columns, or its antidiagonal is filled. -/
theorem box {P : Figure} {d₁ d₂ b₁ b₂ c₁ c₂} (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂)
    (order : d₁ ≤ c₁ ∧ c₁ + 1 < b₁ ∧ d₂ ≤ b₂ ∧ b₂ + 1 < c₂ := by omega) :
    b₁ + b₂ = c₁ + c₂ ∧ ∀ i j, c₁ ≤ i → i ≤ b₁ → i + j = b₁ + b₂ → P i j := by
  have extend {P : Figure} {d₁ d₂ b₁ b₂ c₁ c₂} (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂)
      (c : P c₁ c₂) (next : P (b₁ - 1) (b₂ + 1))
      (order : d₁ ≤ c₁ ∧ c₁ + 1 < b₁ ∧ d₂ ≤ b₂ ∧ b₂ + 1 < c₂)
      (rest : c₁ + 2 < b₁ → b₂ + 2 < c₂ → b₁ - 1 + (b₂ + 1) = c₁ + c₂ ∧
        ∀ i j, c₁ ≤ i → i ≤ b₁ - 1 → i + j = b₁ - 1 + (b₂ + 1) → P i j) :
      b₁ + b₂ = c₁ + c₂ ∧ ∀ i j, c₁ ≤ i → i ≤ b₁ → i + j = b₁ + b₂ → P i j := by
    have : ¬ (b₁ = c₁ + 2 ∧ b₂ + 2 < c₂) := fun _ => h.not_slope (x := c₁) (y := b₂) d (moved b)
      (moved next) (h.flat d next c _) (h.flat d next c _)
    have : ¬ (c₁ + 2 < b₁ ∧ c₂ = b₂ + 2) := fun _ =>
      h.alone_in_column d b (show P (b₁ - 2) _ from h.transpose.flat d c next _) next
    by_cases c₁ + 2 < b₁
    · obtain ⟨_, ones⟩ := rest (by omega) (by omega)
      refine ⟨by omega, fun i j _ _ _ => ?_⟩
      by_cases i = b₁
      · exact moved b
      · exact ones i j (by omega) (by omega) (by omega)
    · clear rest; grind
  obtain next | next | ⟨y, next, _⟩ := h.reach 1 d b c
  · exact extend h d b c next order fun _ _ => h.box d next c
  · exact (h.alone_in_row d b c next).elim
  have : y ≠ c₂ := fun _ => h.alone_in_column d b c (i := c₁ + 1) (moved next)
  replace next : P (c₁ + 1) (c₂ - 1) := moved next
  obtain ⟨_, ones⟩ := extend h.transpose d c b next (by omega) fun _ _ => h.transpose.box d next b
  exact ⟨by omega, fun i j _ _ _ => ones j i (by omega) (by omega) (by omega)⟩
termination_by (b₁ - c₁ + (c₂ - b₂)).toNat

/-- The box has no empty row. -/
theorem meets_row (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂) (i : Int)
    (order : d₁ ≤ c₁ ∧ c₁ < i ∧ i ≤ b₁ ∧ d₂ ≤ b₂ ∧ b₂ < c₂ := by omega) :
    ∃ j, P i j ∧ b₂ ≤ j ∧ j ≤ c₂ := by
  by_cases i = b₁
  · exact ⟨b₂, moved b, by omega⟩
  by_cases c₂ = b₂ + 1
  · exact ⟨b₂, h.transpose.flat d c b i, by omega⟩
  obtain ⟨_, ones⟩ := h.box d b c
  exact ⟨b₁ + b₂ - i, ones _ _ (by omega) (by omega) (by omega), by omega⟩

end Avoidsat.Necessity.Fixed
