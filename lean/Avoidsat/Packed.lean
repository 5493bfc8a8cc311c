import Avoidsat.Definitions

/-! # Large matrices, for Lean's kernel: it reads a bit much faster than it walks down a list -/

namespace Avoidsat.Matrix

def bits (entries : List Nat) : Nat :=
  entries.foldr (fun entry rest => (Nat.mul 2 rest).add (entry.beq 1).toNat) 0

theorem testBit_bits (entries : List Nat) (i : Nat) :
    (bits entries).testBit i = (entries.getD i 0 == 1) := by
  induction entries generalizing i with
  | nil => simp [bits]
  | cons entry entries ih =>
    have digit : bits (entry :: entries) = 2 * bits entries + (entry.beq 1).toNat := rfl
    have := Bool.toNat_le (entry.beq 1)
    cases i with
    | zero => rw [digit]; by_cases one : entry = 1 <;> simp [one, Bool.toNat, Bool.cond_eq_ite]
    | succ i => rw [Nat.testBit_succ, List.getD_cons_succ, ← ih]; congr 1; omega

/-- The lowest bit is the first cell. -/
def ofBits (sides : List Nat) (bits : Nat) : Matrix where
  sides := sides
  entry c := bits.testBit ((c.zip sides).foldl (fun i (line, side) => (i.mul side).add line) 0)

/-- The same matrix as `Matrix.of sides entries`. -/
def packed (sides entries : List Nat) : Matrix := ofBits sides (bits entries)

theorem packed_eq (sides entries : List Nat) : packed sides entries = of sides entries :=
  congrArg (mk sides) (funext fun _ => testBit_bits ..)

theorem weight_of {sides entries w} (h : (packed sides entries).weight = w) :
    (of sides entries).weight = w := packed_eq .. ▸ h

end Avoidsat.Matrix
