import Avoidsat.Layered.Matrices
import Avoidsat.Layered.Sums

/-!
# Fixed count for a decreasing block, an identity and a decreasing block

Let a permutation of length `k` be such a direct sum. Then every maximal `h` × `w` matrix that
avoids it has `h * w - (h - (k - 1)) * (w - (k - 1))` ones. This proof is written out for the
whole class, and no certificate takes part. `docs/characterisation.md` gives it in words.
-/

namespace Avoidsat

/-- Where row `i` has its one, if `a` rows decrease, the next `b` increase and `c` decrease. -/
def layered (a b c i : Nat) : Nat :=
  if i < a then a - 1 - i else if i < a + b then i else a + b + (a + b + c - 1 - i)

namespace Layered

/-- A decreasing block of `a + 1` rows, and then an identity of `b` rows. -/
def opening (a : Nat) : Nat → Pattern
  | 0 => decreasing (a + 1)
  | b + 1 => (opening a b).plus (decreasing 1)

theorem opening_size (a b : Nat) : (opening a b).size = a + 1 + b := by
  induction b <;> grind [opening, decreasing, Pattern.plus]

theorem opening_column {a b i : Nat} (inside : i < a + 1 + b) :
    (opening a b).column i = if i < a + 1 then a - i else i := by
  induction b with
  | zero => grind [opening, decreasing]
  | succ b ih => simp only [opening, decreasing, Pattern.plus, opening_size]; grind

theorem pure_opening (a b : Nat) : Pure (opening a b) := by
  induction b with
  | zero => exact pure_decreasing a
  | succ b ih => exact ih.plus_one (by rw [opening_size]; omega)

def blocks (a b c : Nat) : Pattern := (opening (a - 1) b).plus (decreasing (c - 1 + 1))

variable {a b c : Nat}

theorem blocks_size (first : 0 < a) (last : 0 < c) : (blocks a b c).size = a + b + c := by
  simp only [blocks, Pattern.plus, decreasing, opening_size]
  omega

theorem blocks_column {i : Nat} (first : 0 < a) (inside : i < a + b + c) :
    (blocks a b c).column i = layered a b c i := by
  have := @opening_column (a - 1) b i
  simp only [blocks, Pattern.plus, decreasing, layered, opening_size]
  grind

theorem fixed_blocks (a b c : Nat) : Fixed (blocks a b c) := fun h w F avoids maximal => by
  rw [(pure_opening (a - 1) b).plus_decreasing (by rw [opening_size]; omega) avoids maximal]
  simp only [blocks, Pattern.plus, decreasing]
  congr 1 <;> omega

end Layered

open Layered

theorem layered_fixed (a b c : Nat) {k : Nat} {P : Matrix}
    (sizes : 0 < a ∧ 0 < c ∧ k = a + b + c) (square : P.sides = [k, k])
    (entries : ∀ i, i < k → ∀ j, j < k → (P.entry [i, j] ↔ j = layered a b c i)) :
    ∀ (h w : Nat) (M : Matrix), M.sides = [h, w] → M.Maximal [P] →
      M.weight = h * w - (h - (k - 1)) * (w - (k - 1)) := by
  obtain ⟨first, last, rfl⟩ := sizes
  exact (fixed_blocks a b c).weight (blocks_size first last) square fun i inside =>
    blocks_column first inside ▸ entries i inside

/-- Brualdi and Cao's question, about the permutation `k 1 2 … k-1`. -/
theorem brualdi_cao {k : Nat} {P : Matrix} (long : 2 ≤ k) (square : P.sides = [k, k])
    (entries : ∀ i, i < k → ∀ j, j < k → (P.entry [i, j] ↔ j = if i = 0 then k - 1 else i - 1)) :
    ∀ (h w : Nat) (M : Matrix), M.sides = [h, w] → M.Maximal [P] →
      M.weight = h * w - (h - (k - 1)) * (w - (k - 1)) := by
  have size : (blocks 1 0 (k - 1)).size = k := by rw [blocks_size] <;> omega
  refine (fixed_blocks 1 0 (k - 1)).mirror.weight size square fun i inside j near => ?_
  simp only [entries i inside j near, Pattern.mirror, size]
  rw [blocks_column (by omega) (by omega), layered]
  clear entries
  grind

/-- The one class up to 4 × 4 that has no law. -/
theorem fixed_1432 : ∀ (h w : Nat) (M : Matrix), M.sides = [h, w] →
    M.Maximal [Matrix.of [4, 4]
      [1, 0, 0, 0,
       0, 0, 0, 1,
       0, 0, 1, 0,
       0, 1, 0, 0]] →
    M.weight = h * w - (h - 3) * (w - 3) :=
  layered_fixed 1 0 3 (k := 4) (by decide) rfl (by decide)

/-- The matrix of a permutation of 1 to `k`, in one-line notation. -/
def Matrix.permutation (line : List Nat) : Matrix :=
  ⟨[line.length, line.length], fun c => line.getD (c.getD 0 0) 0 == c.getD 1 0 + 1⟩

/-- The three classes of length 5 that have no law. -/
theorem fixed_length_five : ∀ line ∈ [[1, 2, 5, 4, 3], [1, 5, 4, 3, 2], [2, 1, 5, 4, 3]],
    ∀ (h w : Nat) (M : Matrix), M.sides = [h, w] → M.Maximal [.permutation line] →
      M.weight = h * w - (h - 4) * (w - 4) := by
  simp only [List.forall_mem_cons]
  exact ⟨layered_fixed 1 1 3 (k := 5) (by decide) rfl (by decide),
    layered_fixed 1 0 4 (k := 5) (by decide) rfl (by decide),
    layered_fixed 2 0 3 (k := 5) (by decide) rfl (by decide), by simp⟩

/-- info: 'Avoidsat.layered_fixed' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms layered_fixed

/-- info: 'Avoidsat.brualdi_cao' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms brualdi_cao

end Avoidsat
