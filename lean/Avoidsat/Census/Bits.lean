import Avoidsat.Census.Terms
import Avoidsat.Grid

/-!
# Many cases at once, as the bits of one number

Lean's kernel is quick with large numbers and slow with all else. It remembers each term that it has
worked out, by its spelling, until the lemma ends. It runs bare recursors faster than definitions.
-/

namespace Avoidsat.Census

variable {α : Type} {test : α → Bool} {items : List α} {n b : Nat}

/-- `f n`, with `n` worked out first, so that equal numbers are spelled alike. -/
noncomputable def force (n : Nat) (f : Nat → α) : α := n.rec (f 0) fun n _ => f n.succ

@[simp] theorem force_eq {f : Nat → α} : force n f = f n := by cases n <;> rfl

/-- Bit `b` says whether item `b` passes the test. -/
noncomputable def slice (items : List α) (test : α → Bool) : Nat :=
  items.rec 0 fun item _ rest => (Nat.mul 2 rest).add ((test item).rec 0 1)

theorem testBit_slice : (slice items test).testBit b = items[b]?.any test := by
  induction items generalizing b with
  | nil => exact Nat.zero_testBit b
  | cons item items ih =>
    have digit : slice (item :: items) test = 2 * slice items test + (test item).toNat := by
      show 2 * slice items test + (test item).rec 0 1 = _
      cases test item <;> rfl
    have := Bool.toNat_le (test item)
    cases b with
    | zero => rw [digit]; cases h : test item <;> simp [h]
    | succ b => rw [Nat.testBit_succ, List.getElem?_cons_succ, ← ih]; congr 1; omega

/-- The bits that any of `f 0`, …, `f (n - 1)` has. -/
noncomputable def union (n : Nat) (f : Nat → Nat) : Nat := n.rec 0 fun i rest => (f i).lor rest

theorem testBit_union {f} : (union n f).testBit b ↔ ∃ i, i < n ∧ (f i).testBit b := by
  induction n with
  | zero => simp [show union 0 f = 0 from rfl]
  | succ n ih =>
    show (f n ||| union n f).testBit b ↔ _
    simp [ih, Nat.exists_lt_succ_right, or_comm]

def _root_.Avoidsat.Binary.grid (B : Binary) : Grid :=
  ⟨B.rows, B.columns, fun i j => ((B.digits.shiftRight
    ((B.rows.mul B.columns).sub ((i.mul B.columns).add j).succ)).mod 2).beq 1⟩

theorem _root_.Avoidsat.Binary.shows (B : Binary) : B.matrix.Shows B.grid :=
  ⟨rfl, fun i _ j _ => by
    simp only [Binary.matrix, Nat.testBit_eq_decide_div_mod_eq, ← Nat.shiftRight_eq_div_pow,
      decide_eq_true_eq]
    exact Nat.beq_eq.to_iff.symm⟩

theorem all_of_batch (size : Nat) (batch : (!items.isEmpty && (items.take size).all test) = true)
    (rest : (items.drop size).all test = true) : items.all test = true := by
  rw [← List.take_append_drop size items, List.all_append, rest, (Bool.and_eq_true_iff.1 batch).2]
  rfl

/-- Proves `items.all test = true` with a lemma for each batch of this size, to bound the memory. -/
macro "in_batches " size:num : tactic => `(tactic| (
  repeat (refine all_of_batch $size ?_ ?_; decide +kernel)
  decide +kernel))

end Avoidsat.Census
