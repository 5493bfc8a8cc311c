import Avoidsat.Necessity.Matrices
import Avoidsat.Necessity.Widest

/-!
# The blocks of a direct sum with fixed count

A block with a one in a corner is no skew sum, and so a spine. A zero in a corner that faces another
block gives a descent next to a one.
-/

namespace Avoidsat.Necessity

variable {B : Matrix} {P Q : Figure} {x y m n d₁ d₂ : Int} {h w : Nat} {full : Prop}

/-- From the zero `(x, y)` on, column `y` ends in row `m` and row `x` in column `n`. -/
structure Notch (P : Figure) (x y m n : Int) : Prop where
  order : x < m ∧ y < n
  lower : P m y
  upper : P x n
  ends : ∀ i j, P i j → (i = x → y ≤ j → y < j ∧ j ≤ n) ∧ (j = y → x ≤ i → x < i ∧ i ≤ m)

theorem Notch.transpose (notch : Notch P x y m n) : Notch P.transpose y x n m :=
  ⟨notch.order.symm, notch.upper, notch.lower, fun i j one => (notch.ends j i one).symm⟩

theorem Notch.hook (notch : Notch P x y m n) (h : Fixed P) (d : P d₁ d₂)
    (order : d₁ ≤ x ∧ d₂ ≤ y ∧ m = x + 1) (i j : Int) (_ : x ≤ i ∧ y ≤ j) :
    P i j ↔ i = x ∧ y < j ∧ j ≤ n ∨ i = m ∧ j = y := by
  have ⟨_, b, c, ends⟩ := notch
  refine ⟨fun one => ?_, fun | .inl _ => moved (h.flat d b c j) | .inr _ => moved b⟩
  have := ends i j one
  have : ¬ (x < i ∧ y < j) := fun _ => h.descent_one_sided d b (h.flat d b c (y + 1)) one
  omega

theorem Notch.decreasing (notch : Notch P x y m n) (h : Fixed P) (d : P d₁ d₂)
    (order : d₁ ≤ x ∧ d₂ ≤ y ∧ x + 1 < m ∧ y + 1 < n) (i j : Int) (_ : x ≤ i ∧ y ≤ j) :
    P i j ↔ i + j = m + y := by
  have ⟨_, b, c, ends⟩ := notch
  obtain ⟨_, ones⟩ := h.box d b c
  have at_row (i) (_ : x ≤ i ∧ i ≤ m) := ones i (m + y - i) (by omega) (by omega) (by omega)
  refine ⟨fun one => ?_, fun _ => moved (at_row i (by omega))⟩
  have := ends i j one
  have : ¬ (x < i ∧ i + j < m + y) := fun _ => h.alone_in_row d one c (at_row i (by omega))
  have : ¬ (i = x ∧ j < n) := fun _ =>
    h.alone_in_column d b one (i := m + y - j) (moved (at_row (m + y - j) (by omega)))
  have : ¬ m + y < i + j := fun _ => h.descent_one_sided d (at_row (min i m) (by omega))
    (at_row (min i m - 1) (by omega)) one
  omega

theorem Fixed.band (fixed : Fixed P) (s : Draws full B Q x y h w)
    (band : ∀ i j, Q i j ↔ P i j ∧ x ≤ i ∧ i < x + h) : Fixed Q :=
  fixed.part 0 0 x y (x + h - 1) (y + w - 1) fun i j => by
    have := band i j; have := s.inside i j
    grind

/-- `Q`, as the matrix `B`, is a block of `P` that is no direct sum. -/
structure Block (full : Prop) (P : Figure) (B : Matrix) (Q : Figure) (x y : Int) (h w : Nat) :
    Prop where
  fixed : Fixed P
  shows : Shows full B Q x y h w
  before : Cut P x y
  after : Cut P (x + h) (y + w)
  band : ∀ i j, Q i j ↔ P i j ∧ x ≤ i ∧ i < x + h
  whole : ¬ Splits Q

namespace Block

theorem turn (block : Block full P B Q x y h w) :
    Block full P.turn B.turn Q.turn (1 - x - h) (1 - y - w) h w :=
  ⟨block.fixed.turn, block.shows.turn, fun _ _ one => by have := block.after _ _ one; omega,
    fun _ _ one => by have := block.before _ _ one; omega,
    fun _ _ => (block.band ..).trans (and_congr_right fun _ => by omega), mt .of_turn block.whole⟩

theorem spinal (block : Block full P B Q x y h w) (corner : Q x y) : Spinal Q := by
  have fixed := block.fixed.band block.shows.toDraws block.band
  refine ((fixed.simple corner).resolve_left block.whole).resolve_left ?_
  intro ⟨_, _, _, _, _, _, cut, first, second, _⟩
  have := cut _ _ (mirrored corner); have := cut _ _ second
  have := block.shows.inside _ _ first; have := block.shows.inside _ _ second
  omega

/-- A block between two others has a one in its top left corner. -/
theorem corner {e₁ e₂} (block : Block full P B Q x y h w) (d : P d₁ d₂) (e : P e₁ e₂)
    (order : d₁ < x ∧ x + h ≤ e₁) : Q x y := Classical.byContradiction fun zero => by
  have := block.shows.positive
  obtain ⟨m, b⟩ := block.shows.column y (by omega)
  obtain ⟨n, c⟩ := block.shows.row x (by omega)
  have := block.shows.inside _ _ b; have := block.shows.inside _ _ c
  have := block.before _ _ d; have := block.after _ _ e
  have : m ≠ x := fun _ => zero (moved b)
  have : n ≠ y := fun _ => zero (moved c)
  exact block.fixed.descent_one_sided d ((block.band ..).1 b).1 ((block.band ..).1 c).1 e

theorem middle {e₁ e₂} (block : Block full P B Q x y h w) (d : P d₁ d₂) (e : P e₁ e₂)
    (order : d₁ < x ∧ x + h ≤ e₁) : B.MiddleBlock ∨ ¬ full ∧ (h = 1 ∨ w = 1) :=
  have first := block.corner d e order
  (block.shows.spine (block.spinal first)).imp_left (⟨·, block.shows.first_corner first,
    block.turn.shows.first_corner (block.turn.corner (turned e) (turned d) (by omega))⟩)

/-- The last block, if it has a zero in its top left corner. -/
theorem notched (block : Block full P B Q x y h w) (d : P d₁ d₂) (before : d₁ < x)
    (last : ∀ i j, P i j → i < x + h) (zero : ¬ Q x y) :
    ∃ one : Int → Int → Prop, (∀ i j, x ≤ i ∧ i < x + h ∧ y ≤ j ∧ j < y + w → (Q i j ↔ one i j)) ∧
      (h = 2 ∧ 2 ≤ w ∧ one = (fun i j => j = y ↔ i ≠ x) ∨
        w = 2 ∧ 2 ≤ h ∧ one = (fun i j => i = x ↔ j ≠ y) ∨
        h = w ∧ one = fun i j => i + j + 1 = x + y + h) := by
  have ⟨fixed, shows, cut, _, band, _⟩ := block
  have same (i j) : Q i j ↔ P i j ∧ x ≤ i ∧ y ≤ j := by
    have := band i j; have := last i j; have := cut i j
    clear band last cut; grind
  have := shows.positive; have := cut _ _ d
  obtain ⟨_, b⟩ := shows.column y (by omega)
  obtain ⟨_, c⟩ := shows.row x (by omega)
  rw [same] at b c zero
  obtain ⟨m, _, b, ⟨_, rfl⟩, low⟩ := fixed.lowest (fun i j => x ≤ i ∧ y = j) b.1 (by omega)
  obtain ⟨_, n, c, ⟨rfl, _⟩, right⟩ := fixed.rightmost (fun i j => x = i ∧ y ≤ j) c.1 (by omega)
  have ends (i j) (one : P i j) :
      (i = x → y ≤ j → y < j ∧ j ≤ n) ∧ (j = y → x ≤ i → x < i ∧ i ≤ m) := by
    have := low i j one; have := right i j one
    have : ¬ (i = x ∧ j = y) := fun _ => zero ⟨moved one, by omega⟩
    omega
  have order : x < m ∧ y < n := by have := ends _ _ b; have := ends _ _ c; omega
  have notch : Notch P x y m n := ⟨order, b, c, ends⟩
  have frame {one : Int → Int → Prop} (form : ∀ i j, x ≤ i ∧ y ≤ j → (P i j ↔ one i j))
      (bound : ∀ i j, x ≤ i ∧ y ≤ j → one i j → i ≤ m ∧ j ≤ n := by omega) :=
    shows.frame x m y n (a := n) (b := y) (c := m) (d := x) (fun i j => by
      rw [same]; intro ⟨one, near⟩; have := bound i j near ((form i j near).1 one); omega)
      (by simp only [same, b, c, true_and]; omega)
  clear low right ends last band cut zero
  by_cases flat : m = x + 1
  · have form := notch.hook fixed d (by omega)
    have := frame form
    exact ⟨_, fun i j _ => by rw [same, form i j (by omega)]; omega, .inl ⟨by omega, by omega, rfl⟩⟩
  by_cases tall : n = y + 1
  · have form (i j) (near : x ≤ i ∧ y ≤ j) : P i j ↔ _ :=
      notch.transpose.hook fixed.transpose d (by omega) j i near.symm
    have := frame form
    exact ⟨_, fun i j _ => by rw [same, form i j (by omega)]; omega,
      .inr (.inl ⟨by omega, by omega, rfl⟩)⟩
  have form := notch.decreasing fixed d (by omega)
  have := (form x n (by omega)).1 c
  have := frame form
  exact ⟨_, fun i j _ => by rw [same, form i j (by omega)]; omega, .inr (.inr ⟨by omega, rfl⟩)⟩

theorem first (block : Block full P B Q x y h w) (d : P d₁ d₂) (after : x + h ≤ d₁)
    (first : ∀ i j, P i j → x ≤ i) : B.FirstBlock ∨ ¬ full ∧ (h = 1 ∨ w = 1) := by
  by_cases corner : Q.turn (1 - x - h) (1 - y - w)
  · exact (block.shows.spine (block.turn.spinal corner).of_flip.of_mirror).imp_left
      (.inl ⟨·, block.turn.shows.first_corner corner⟩)
  left
  obtain ⟨one, same, kinds⟩ := block.turn.notched (turned d) (by omega)
    (fun _ _ one => by have := first _ _ one; omega) corner
  have is : B.Is h w fun i j => one (-(x + i)) (-(y + j)) := block.shows.is.congr fun i j _ _ =>
    .trans ⟨turned, (moved (P := Q) ·)⟩ (same _ _ (by omega))
  obtain ⟨rfl, long, rfl⟩ | ⟨rfl, long, rfl⟩ | ⟨rfl, rfl⟩ := kinds
  · exact .inr (.inl ⟨w, long, is.congr (by omega)⟩)
  · exact .inr (.inr (.inl ⟨h, long, is.transpose.congr (by omega)⟩))
  · exact .inr (.inr (.inr ⟨h, block.shows.positive.1, is.congr (by omega)⟩))

end Block

end Avoidsat.Necessity
