import Avoidsat.Tally

/-!
# Sorting a permutation that is given by its Lehmer code

The values 0, 1, 2, … take their places in turn. Value `v` passes over `code v` places that are
still free and takes the next. So the sum of the code is the number of inversions.
-/

namespace Avoidsat.Decreasing

open Tally

/-- How many of the first `n` places are free once `j` values have taken theirs. -/
def free (code : Nat → Nat) (j n : Nat) : Nat :=
  match j with
  | 0 => n
  | j + 1 => if code j < free code j n then free code j n - 1 else free code j n

variable {code : Nat → Nat}

theorem free_succ (code : Nat → Nat) (j n : Nat) :
    free code j n ≤ free code j (n + 1) ∧ free code j (n + 1) ≤ free code j n + 1 := by
  induction j <;> grind [free]

theorem le_free (code : Nat → Nat) (j n : Nat) : n - j ≤ free code j n := by
  induction j <;> grind [free]

/-- Value `v` is at place `p + 1`, and no smaller value is at place `p`. -/
def Descent (code : Nat → Nat) (p v : Nat) : Prop :=
  free code v (p + 2) = free code v p + 2 ∧ code v = free code v p + 1

open Classical in
/-- The code once the values at the places `p` and `p + 1` have been put in order. -/
noncomputable def exchange (code : Nat → Nat) (p v : Nat) : Nat :=
  if Descent code p v then code v - 1 else code v

theorem free_exchange (code : Nat → Nat) (p j n : Nat) : free (exchange code p) j n =
    if n = p + 1 then max (free code j p) (free code j (p + 2) - 1) else free code j n := by
  induction j with
  | zero => grind [free]
  | succ j ih =>
    have := free_succ code j p
    have := free_succ code j (p + 1)
    have mono {m n : Nat} (le : m ≤ n) : free code j m ≤ free code j n := by
      induction le with
      | refl => exact Nat.le_refl _
      | step _ ih => exact Nat.le_trans ih (free_succ ..).1
    have := @mono n p
    have := @mono (p + 2) n
    simp only [free, ih, exchange, Descent]
    clear mono ih
    grind (splits := 40)

/-- An exchange among `w` values does nothing, or undoes exactly one inversion. -/
theorem sum_exchange (code : Nat → Nat) (p w : Nat) :
    (∀ v, v < w → exchange code p v = code v) ∨ sum w (exchange code p) + 1 = sum w code := by
  suffices (∀ v, v < w → exchange code p v = code v) ∨
      sum w (exchange code p) + 1 = sum w code ∧ free code w (p + 2) < free code w p + 2 from
    this.imp_right And.left
  induction w with
  | zero => simp
  | succ w ih =>
    have := free_succ code w p
    have := free_succ code w (p + 1)
    rcases ih with same | ⟨less, taken⟩
    · have := sum_congr same
      by_cases descent : Descent code p w
      · right; simp only [sum, free, this]; grind [exchange, Descent]
      · exact .inl fun v _ => by have := same v; grind [exchange]
    · right; simp only [sum, free]; grind [exchange, Descent]

theorem free_congr {other : Nat → Nat} {j n : Nat} (same : ∀ v, v < j → other v = code v) :
    free other j n = free code j n := by
  induction j <;> grind [free]

/-- If the first `j` values fill the first `j` places, for each `j`, there is no inversion. -/
theorem sum_of_sorted {w : Nat} (sorted : ∀ j, j ≤ w → free code j j = 0) : sum w code = 0 :=
  sum_zero fun v _ => by
    have := sorted v (by omega)
    have := sorted (v + 1) (by omega)
    have := free_succ code v v
    have := le_free code v (v + 1)
    grind [free]

end Avoidsat.Decreasing
