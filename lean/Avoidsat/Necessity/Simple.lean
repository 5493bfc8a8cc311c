import Avoidsat.Necessity.Descent

/-!
# Spines and sums, as figures

A figure is simple if it is a spine, or if it or its mirror image is a direct sum. A figure with
fixed count is simple if no line has a one between its ends, or if some spine has its rows and
columns to itself.
-/

namespace Avoidsat.Necessity

open Figure

variable {P : Figure} {r x y k j n top bottom left right e₁ e₂ f₁ f₂ : Int}

/-- A spine whose long row is `r`, from column `x` to `y`. A single row may have gaps. -/
inductive Upright (P : Figure) : Prop
  | row (r : Int) : (∀ i j, P i j → i = r) → Upright P
  | plain (r x y up down last : Int) :
      r ≤ last ∧ last ≤ r + 1 ∧ x ≤ up ∧ up ≤ y ∧ x ≤ down ∧ down ≤ y →
      (∀ i j, P i j ↔ i = r - 1 ∧ j = up ∨ i = r ∧ x ≤ j ∧ j ≤ y ∨ r < i ∧ i = last ∧ j = down) →
      Upright P
  | holed (r x y hole last : Int) : r ≤ last ∧ last ≤ r + 1 ∧ x < y ∧ x ≤ hole ∧ hole ≤ y →
      (∀ i j, P i j ↔ r - 1 ≤ i ∧ i ≤ last ∧ x ≤ j ∧ j ≤ y ∧ (j = hole ↔ i ≠ r)) → Upright P
  | bent (r x y down last : Int) : r ≤ last ∧ last ≤ r + 1 ∧ x ≤ down ∧ down ≤ y →
      (∀ i j, P i j ↔ i = r - 1 ∧ x - 1 ≤ j ∧ j ≤ x ∨ i = r ∧ x ≤ j ∧ j ≤ y ∨
        r < i ∧ i = last ∧ j = down) → Upright P

/-- A spine whose long line is a row. -/
def Lying (P : Figure) : Prop :=
  Upright P ∨ Upright P.turn ∨ Upright P.mirror ∨ Upright P.mirror.turn

def Spinal (P : Figure) : Prop := Lying P ∨ Lying P.transpose

theorem Upright.spinal (h : Upright P) : Spinal P := .inl (.inl h)

theorem Spinal.of_transpose (h : Spinal P.transpose) : Spinal P := h.symm

theorem Spinal.of_mirror (h : Spinal P.mirror) : Spinal P := by
  revert h
  unfold Spinal Lying turn Figure.flip mirror transpose
  simp only [Int.neg_neg]
  rintro ((h | h | h | h) | h | h | h | h) <;> simp only [h, true_or, or_true]

theorem Spinal.of_flip (h : Spinal P.flip) : Spinal P :=
  .of_transpose (.of_mirror (.of_transpose h))

/-- The ones before row `x` are those before column `y`. -/
def Cut (P : Figure) (x y : Int) : Prop := ∀ i j, P i j → (i < x ↔ j < y)

/-- `P` is a direct sum. -/
def Splits (P : Figure) : Prop :=
  ∃ x y a b c d, Cut P x y ∧ P a b ∧ P c d ∧ a < x ∧ x ≤ c

theorem Splits.of_transpose : Splits P.transpose → Splits P :=
  fun ⟨x, y, a, b, c, d, cut, first, second, _⟩ =>
    ⟨y, x, b, a, d, c, fun i j one => (cut j i one).symm, first, second, by
      have := cut _ _ first; have := cut _ _ second; omega⟩

theorem Cut.turn (cut : Cut P x y) : Cut P.turn (1 - x) (1 - y) := fun _ _ one => by
  have := cut _ _ one
  omega

theorem Splits.of_turn : Splits P.turn → Splits P :=
  fun ⟨_, _, _, _, _, _, cut, first, second, _⟩ =>
    ⟨_, _, _, _, _, _, turn_turn (P := P) ▸ cut.turn, second, first, by omega⟩

theorem Splits.translate : Splits P → Splits fun i j => P (x + i) (y + j) :=
  fun ⟨m, n, a, b, c, d, cut, first, second, _⟩ => ⟨m - x, n - y, a - x, b - y, c - x, d - y,
    fun _ _ one => by have := cut _ _ one; omega, moved (P := P) first, moved (P := P) second,
    by omega⟩

def Simple (P : Figure) : Prop := Splits P ∨ Splits P.mirror ∨ Spinal P

theorem Spinal.simple (h : Spinal P) : Simple P := .inr (.inr h)

theorem Simple.of_mirror : Simple P.mirror → Simple P
  | .inl h => .inr (.inl h)
  | .inr (.inl h) => .inl (mirror_mirror (P := P) ▸ h)
  | .inr (.inr h) => h.of_mirror.simple

theorem Simple.of_transpose : Simple P.transpose → Simple P
  | .inl h => .inl h.of_transpose
  | .inr (.inl h) => .inr <| .inl <| .of_turn <| by rw [turn, mirror_mirror]; exact .of_transpose h
  | .inr (.inr h) => h.of_transpose.simple

theorem Simple.of_flip (h : Simple P.flip) : Simple P :=
  .of_transpose (.of_mirror (.of_transpose h))

theorem Simple.of_turn (h : Simple P.turn) : Simple P := h.of_flip.of_mirror

/-- Two ones of a line with a one of another line between them are at most `n` apart. -/
structure Narrow (P : Figure) (n : Int) : Prop where
  rows {r x y k j : Int} : P r x → P r y → P k j → k ≠ r → x ≤ j → j ≤ y → y - x ≤ n
  columns {r x y k j : Int} : P x r → P y r → P j k → k ≠ r → x ≤ j → j ≤ y → y - x ≤ n

theorem Narrow.transpose (h : Narrow P n) : Narrow P.transpose n := ⟨h.columns, h.rows⟩

theorem Narrow.mirror (h : Narrow P n) : Narrow P.mirror n :=
  ⟨fun u v w _ _ _ => by have := h.rows v u w; omega,
    fun u v w _ _ _ => by have := h.columns u v w; omega⟩

namespace Fixed

/-- The top row ends at `(top, x)`, and the bottom row has a one further right. -/
theorem splits_of_narrow (h : Fixed P) (narrow : Narrow P 0) (c : P top x) (d : P bottom y)
    (further : x < y) (inside : ∀ i j, P i j → top ≤ i ∧ i ≤ bottom ∧ (i = top → j ≤ x)) :
    Splits P := by
  obtain ⟨_, left, b, -, first⟩ := h.leftmost (fun _ _ => True) c trivial
  obtain ⟨m, _, b, rfl, last⟩ := h.lowest (fun _ j => left = j) b rfl
  have := inside _ _ b; have := inside _ _ d; have := first _ _ c trivial
  have : m < bottom := by
    have := fun lt : m = bottom => narrow.rows b (show P m y from moved d) c
    have := fun same : left = x => narrow.columns (show P top left from moved c) b d
    omega
  refine ⟨m + 1, x + 1, _, _, _, _, fun i j one => ?_, c, d, by omega⟩
  have := inside i j one; have := first i j one trivial; have := last i j one
  have : ¬ (i ≤ m ∧ x < j) := fun _ => by
    by_cases left = x
    · have := narrow.columns (show P top left from moved c) b one; omega
    by_cases i = m
    · have := narrow.rows b (show P m j from moved one) c; omega
    obtain ⟨t, other, _⟩ := h.turn.meets_row (turned d) (turned c) (turned b) (-i)
    have := narrow.rows (show P i (-t) from moved (P := P) other) one c
    omega
  have : ¬ (m < i ∧ j ≤ x) := fun _ => by
    by_cases m = top
    · have := narrow.rows (show P top left from moved b) c one; omega
    by_cases j = x
    · have := narrow.columns c (show P i x from moved one) b; omega
    obtain ⟨t, other, _⟩ := h.turn.transpose.meets_row (turned d) (turned b) (turned c) (-j)
    have := narrow.columns (show P (-t) j from moved (P := P) other) one b
    omega
  omega

theorem simple_of_narrow (h : Fixed P) (narrow : Narrow P 0) (one : P x y) : Simple P := by
  obtain ⟨top, _, t, -, high⟩ := h.highest (fun _ _ => True) one trivial
  obtain ⟨bottom, y, d, -, low⟩ := h.lowest (fun _ _ => True) one trivial
  obtain ⟨_, left, u, rfl, first⟩ := h.leftmost (fun i _ => top = i) t rfl
  obtain ⟨_, right, v, rfl, last⟩ := h.rightmost (fun i _ => top = i) t rfl
  have inside (i j) (one : P i j) : top ≤ i ∧ i ≤ bottom ∧ (i = top → left ≤ j ∧ j ≤ right) :=
    ⟨high i j one trivial, low i j one trivial,
      fun same => ⟨first i j one same.symm, last i j one same.symm⟩⟩
  by_cases further : right < y
  · exact .inl (h.splits_of_narrow narrow v d further fun i j one => by
      have := inside i j one; omega)
  by_cases y < left
  · exact .inr <| .inl <| h.mirror.splits_of_narrow narrow.mirror (mirrored u) (mirrored d)
      (by omega) fun i j one => by have := inside _ _ one; omega
  by_cases bottom = top
  · exact (Upright.row top fun i j one => by have := inside i j one; omega).spinal.simple
  have := narrow.rows u v d
  refine .of_transpose (Upright.row y fun j i one => ?_).spinal.simple
  have := inside i j one
  have := narrow.columns (show P top y from moved u) d one
  omega

/-- Two ones of a row do not have ones above them on both sides. -/
theorem not_flanked (h : Fixed P) (u : P r x) (v : P r y) (e : P e₁ e₂) (f : P f₁ f₂)
    (order : e₁ < r ∧ f₁ < r ∧ e₂ ≤ x ∧ x < y ∧ y ≤ f₂ := by omega) : False := by
  by_cases e₁ ≤ f₁
  · exact h.alone_in_row e u f v
  · exact h.mirror.alone_in_row (mirrored f) (mirrored v) (mirrored e) (mirrored u)

end Fixed

/-- The box has its rows and columns to itself, and in it a one lies between two of another row. -/
structure Isolated (P : Figure) (top bottom left right : Int) : Prop where
  fixed : Fixed P
  alone : ∀ i j, P i j → (top ≤ i ∧ i ≤ bottom ↔ left ≤ j ∧ j ≤ right)
  holds : ∃ r x y k j, P r x ∧ P r y ∧ P k j ∧ k ≠ r ∧ x < y ∧ x ≤ j ∧ j ≤ y ∧ left ≤ x ∧ y ≤ right

namespace Isolated

theorem mirror (h : Isolated P top bottom left right) :
    Isolated P.mirror top bottom (-right) (-left) :=
  have ⟨_, _, _, _, _, u, v, w, _⟩ := h.holds
  ⟨h.fixed.mirror, fun _ _ one => by have := h.alone _ _ one; omega,
    _, _, _, _, _, mirrored v, mirrored u, mirrored w, by omega⟩

theorem flip (h : Isolated P top bottom left right) : Isolated P.flip (-bottom) (-top) left right :=
  have ⟨_, _, _, _, _, u, v, w, _⟩ := h.holds
  ⟨h.fixed.flip, fun _ _ one => by have := h.alone _ _ one; omega,
    _, _, _, _, _, flipped u, flipped v, flipped w, by omega⟩

theorem splits (h : Isolated P top bottom left right) (e : P e₁ e₂)
    (before : e₁ < top ∧ e₂ < left) : Splits P := by
  obtain ⟨r, x, y, k, t, u, v, w, _⟩ := h.holds
  have := (h.alone _ _ u).2 (by omega)
  have := (h.alone _ _ w).2 (by omega)
  refine ⟨top, left, _, _, _, _, fun i j f => ?_, e, u, by omega⟩
  have : ¬ (i < top ∧ right < j) := fun _ => h.fixed.not_flanked u v e f
  have : ¬ (bottom < i ∧ j < left) := fun _ => by
    by_cases t = x <;> by_cases k < r
    · exact h.fixed.transpose.not_flanked (show P k x from moved w) u e f
    · exact h.fixed.transpose.not_flanked u (show P k x from moved w) e f
    · exact h.fixed.descent_one_sided e u w v
    · exact h.fixed.ascent_one_sided v u w f
  have := h.alone i j f
  omega

theorem simple (h : Isolated P top bottom left right)
    (spinal : (∀ i j, P i j → top ≤ i ∧ i ≤ bottom ∧ left ≤ j ∧ j ≤ right) → Spinal P) :
    Simple P := Classical.byContradiction fun no => no <| Spinal.simple <| spinal fun i j one => by
  have := h.alone i j one
  have := mt (h.splits one) fun s => no (.inl s)
  have := mt (h.mirror.splits (mirrored one)) fun s => no (.of_mirror (.inl s))
  have := mt (h.flip.splits (flipped one)) fun s => no (.of_flip (.inl s))
  have := mt (h.mirror.flip.splits (turned one)) fun s => no (.of_turn (.inl s))
  omega

end Isolated

end Avoidsat.Necessity
