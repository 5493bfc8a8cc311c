/-! # Counting the cells of a rectangle that have a property -/

namespace Avoidsat.Tally

/-- `f 0 + … + f (n - 1)`. -/
def sum (n : Nat) (f : Nat → Nat) : Nat :=
  match n with
  | 0 => 0
  | n + 1 => sum n f + f n

variable {n h w : Nat} {f g : Nat → Nat}

theorem sum_congr (same : ∀ i, i < n → f i = g i) : sum n f = sum n g := by
  induction n <;> grind [sum]

theorem sum_zero (zero : ∀ i, i < n → f i = 0) : sum n f = 0 := by
  induction n <;> grind [sum]

theorem sum_add : sum n (fun i => f i + g i) = sum n f + sum n g := by
  induction n <;> grind [sum]

theorem sum_first : sum (n + 1) f = f 0 + sum n fun i => f (i + 1) := by
  induction n <;> grind [sum]

theorem sum_comm {f : Nat → Nat → Nat} :
    sum h (fun i => sum w (f i)) = sum w fun j => sum h fun i => f i j := by
  induction h with
  | zero => exact (sum_zero fun _ _ => rfl).symm
  | succ h ih => simp only [sum, ih, sum_add]

theorem sum_between {low high value : Nat} (inside : ∀ i, i < n → low ≤ i → i < high → f i = value)
    (outside : ∀ i, i < n → i < low ∨ high ≤ i → f i = 0) :
    sum n f = (min n high - low) * value := by
  induction n with
  | zero => simp [sum]
  | succ n ih =>
    rw [sum, ih (by grind) (by grind)]
    by_cases between : low ≤ n ∧ n < high
    · rw [inside n (by omega) between.1 between.2, ← Nat.succ_mul]; congr 1; omega
    · rw [outside n (by omega) (by omega), Nat.add_zero]; congr 1; omega

open Classical in
/-- 1 if `p` holds, and 0 if not. -/
noncomputable def bit (p : Prop) : Nat := if p then 1 else 0

/-- The number of cells of the `h` × `w` board where `p` holds. -/
noncomputable def count (h w : Nat) (p : Nat → Nat → Prop) : Nat :=
  sum h fun i => sum w fun j => bit (p i j)

variable {p q s : Nat → Nat → Prop}

theorem count_congr (same : ∀ i j, i < h → j < w → (p i j ↔ q i j)) : count h w p = count h w q :=
  sum_congr fun i hi => sum_congr fun j hj => by rw [same i j hi hj]

theorem count_union
    (parts : ∀ i j, i < h → j < w → (s i j ↔ p i j ∨ q i j) ∧ ¬ (p i j ∧ q i j)) :
    count h w s = count h w p + count h w q := by
  simp only [count, ← sum_add]
  exact sum_congr fun i hi => sum_congr fun j hj => by have := parts i j hi hj; grind [bit]

end Avoidsat.Tally
