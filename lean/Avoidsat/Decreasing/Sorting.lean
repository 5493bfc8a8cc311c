import Avoidsat.Decreasing.Chain
import Avoidsat.Decreasing.Code

/-!
# The zeros of a filling as a sorting network

Go through the board from the last row to the first, and through each row from the left. A zero in
row `i` and column `c` puts the places `i + c` and `i + c + 1` of a permutation in order, and a one
does nothing. Whether the zeros sort the permutation depends only on the lengths of chains of ones:
that is `Sorts`. If they sort it and none can be spared, each undoes one inversion.

This is the purity of subword complexes (Knutson and Miller, 2004), for the case that we need.
-/

namespace Avoidsat.Decreasing

open Tally

variable {F : Filling} {code : Nat → Nat} {t w i c a b j : Nat}

/-- At the lattice point `(a, b)`, no chain left of column `j` is too long for the permutation. -/
def Short (F : Filling) (code : Nat → Nat) (j a b : Nat) : Prop :=
  b ≤ j → ∀ t, Chain F t a b j → t + free code j (a + b) ≤ a

/-- The zeros from row `i` and column `c` onwards sort the permutation. The condition is on the
lattice points of the border between them and the cells that have been passed. -/
def Sorts (F : Filling) (code : Nat → Nat) (w i c : Nat) : Prop :=
  ∀ j a b, j ≤ w → (a ≤ i ∧ b = 0) ∨ (a = i ∧ b ≤ c) ∨ (a = i + 1 ∧ c ≤ b) → Short F code j a b

/-- Passing a cell moves one point of the border from its lower left to its upper right corner. -/
theorem sorts_step {next : Nat → Nat}
    (elsewhere : ∀ j n, n ≠ i + c + 1 → free next j n = free code j n)
    (corner : ∀ j, Short F code j i c → Short F code j (i + 1) (c + 1) →
      (Short F code j (i + 1) c ↔ Short F next j i (c + 1))) :
    Sorts F code w i c ↔ Sorts F next w i (c + 1) := by
  have same (j a b : Nat) (off : a + b ≠ i + c + 1) : Short F next j a b ↔ Short F code j a b := by
    simp only [Short, elsewhere j _ off]
  constructor <;> intro sorts j a b within border
  · by_cases moved : a = i ∧ b = c + 1
    · rw [moved.1, moved.2, ← corner j] <;> exact sorts _ _ _ within (by omega)
    · exact (same _ _ _ (by omega)).2 (sorts _ _ _ within (by omega))
  · by_cases moved : a = i + 1 ∧ b = c
    · rw [moved.1, moved.2, corner j]
      · exact sorts _ _ _ within (by omega)
      all_goals exact (same _ _ _ (by omega)).1 (sorts _ _ _ within (by omega))
    · exact (same _ _ _ (by omega)).1 (sorts _ _ _ within (by omega))

/-- The lower left corner of a cell is in order, unless a chain starts at that very cell. -/
theorem Short.lowerLeft (upperLeft : Short F code j i c)
    (lowerRight : Short F code j (i + 1) (c + 1))
    (starting : c < j → F i c → ∀ t, Chain F t i (c + 1) j → t + free code j (i + c + 1) ≤ i) :
    Short F code j (i + 1) c := by
  intro within t chain
  have := free_succ code j (i + c)
  have := free_succ code j (i + c + 1)
  rw [show i + 1 + c = i + c + 1 by omega]
  match t, chain with
  | 0, _ => have := upperLeft within 0 trivial; omega
  | t + 1, ⟨x, y, _, _, _, one, rest⟩ =>
    by_cases above : x < i
    · have := upperLeft within (t + 1) ⟨x, y, above, ‹_›, ‹_›, one, rest⟩; omega
    by_cases beyond : c < y
    · have := lowerRight (by omega) (t + 1) ⟨x, y, ‹_›, beyond, ‹_›, one, rest⟩; grind
    · obtain ⟨rfl, rfl⟩ : x = i ∧ y = c := by omega
      have := starting ‹_› one t rest; omega

theorem sorts_one (one : F i c) : Sorts F code w i c ↔ Sorts F code w i (c + 1) :=
  sorts_step (fun _ _ _ => rfl) fun j upperLeft lowerRight =>
    ⟨fun short within t chain => by
      have := short (by omega) (t + 1) ⟨i, c, by omega, by omega, within, one, chain⟩
      grind,
    fun short => upperLeft.lowerLeft lowerRight fun within _ => short within⟩

theorem sorts_zero (zero : ¬ F i c) :
    Sorts F code w i c ↔ Sorts F (exchange code (i + c)) w i (c + 1) :=
  sorts_step (fun _ _ off => by rw [free_exchange, if_neg off]) fun j upperLeft lowerRight =>
    iff_of_true (upperLeft.lowerLeft lowerRight fun _ one => absurd one zero) fun near t chain => by
      have := upperLeft (by omega) t (chain.widen (by omega))
      have := lowerRight near t (chain.widen (by omega))
      rw [free_exchange]
      grind

/-- At the end of a row, the next begins. -/
theorem sorts_row : Sorts F code w (i + 1) w ↔ Sorts F code w i 0 := by
  constructor <;> intro sorts j a b within border near
  · exact sorts j a b within (by omega) near
  · by_cases last : a = i + 2
    · obtain ⟨rfl, rfl⟩ : b = w ∧ j = w := by omega
      intro t chain
      obtain rfl : t = 0 := by cases t <;> grind [Chain]
      have := sorts j (i + 1) j within (by omega) near 0 trivial
      have := free_succ code j (i + 1 + j)
      grind
    · exact sorts j a b within (by omega) near

/-- The zeros from `(i, c)` onwards sort the permutation, and would not without any one of them. -/
def BarelySorts (F : Filling) (code : Nat → Nat) (w i c : Nat) : Prop :=
  Sorts F code w i c ∧
    ∀ x y, y < w → x < i ∨ (x = i ∧ c ≤ y) → ¬ F x y → ¬ Sorts (put F x y) code w i c

theorem BarelySorts.one (h : BarelySorts F code w i c) (one : F i c) :
    BarelySorts F code w i (c + 1) :=
  ⟨(sorts_one one).1 h.1, fun x y near _ zero sorts =>
    h.2 x y near (by omega) zero ((sorts_one (.inr one)).2 sorts)⟩

theorem BarelySorts.zero (h : BarelySorts F code w i c) (near : c < w) (zero : ¬ F i c) :
    BarelySorts F (exchange code (i + c)) w i (c + 1) ∧
      sum w (exchange code (i + c)) + 1 = sum w code := by
  have sorts := (sorts_zero zero).1 h.1
  refine ⟨⟨sorts, fun x y near _ other sorts =>
    h.2 x y near (by omega) other ((sorts_zero (by grind [put])).2 sorts)⟩, ?_⟩
  -- A zero that exchanges nothing could be a one.
  refine (sum_exchange code (i + c) w).resolve_left fun same => h.2 i c near (by omega) zero ?_
  refine (sorts_one (.inl ⟨rfl, rfl⟩)).2 fun j a b within border near t chain => ?_
  rw [← free_congr fun v _ => same v (by omega)]
  exact sorts j a b within border near t (chain.imp (by grind [put]))

theorem BarelySorts.row (h : BarelySorts F code w i 0) (within : c ≤ w) :
    ∃ next, BarelySorts F next w i c ∧ sum w next + sum c (fun y => bit ¬ F i y) = sum w code := by
  induction c with
  | zero => exact ⟨code, h, rfl⟩
  | succ c ih =>
    obtain ⟨next, barely, total⟩ := ih (by omega)
    by_cases one : F i c
    · exact ⟨next, barely.one one, by grind [sum, bit]⟩
    · obtain ⟨barely, less⟩ := barely.zero within one
      exact ⟨_, barely, by grind [sum, bit]⟩

/-- There are as many zeros as inversions. -/
theorem BarelySorts.zeros (h : BarelySorts F code w i 0) :
    count (i + 1) w (fun x y => ¬ F x y) = sum w code := by
  induction i generalizing code with
  | zero =>
    obtain ⟨next, barely, total⟩ := h.row (Nat.le_refl w)
    have := sum_of_sorted (code := next) (w := w) fun j within => by
      simpa using barely.1 j 0 j within (by omega) (Nat.le_refl j) 0 trivial
    simp only [count, sum]
    omega
  | succ i ih =>
    obtain ⟨next, barely, total⟩ := h.row (Nat.le_refl w)
    rw [← total, ← ih ⟨sorts_row.1 barely.1, fun x y near _ zero sorts =>
      barely.2 x y near (by omega) zero (sorts_row.2 sorts)⟩]
    rfl

end Avoidsat.Decreasing
