import Avoidsat.Characterisation

/-! # The words of a census, beside those of `Definitions.lean` and `Characterisation.lean` -/

namespace Avoidsat

/-- A short way to write a matrix: `⟨2, 3, 0b110_011⟩` has the rows `110` and `011`. -/
structure Binary where
  rows : Nat
  columns : Nat
  digits : Nat

def Binary.matrix (B : Binary) : Matrix where
  sides := [B.rows, B.columns]
  entry c := B.digits.testBit (B.rows * B.columns - (c.getD 0 0 * B.columns + c.getD 1 0 + 1))

/-- The first and the last line of each axis have a one. -/
def Matrix.NoEmptyOuterLine (P : Matrix) : Prop :=
  ∀ a, a < P.sides.length → ∀ i, i = 0 ∨ i + 1 = P.sides.getD a 0 → ∃ c ∈ P.ones, c.getD a 0 = i

/-- `P` has two axes, and fits the `short` × `long` board one way or the other. -/
def Matrix.UpTo (P : Matrix) (short long : Nat) : Prop :=
  ∃ h w, P.sides = [h, w] ∧ 0 < min h w ∧ min h w ≤ short ∧ max h w ≤ long

/-- `P`, turned or reflected in some way, is in the list. -/
def Matrix.Among (P : Matrix) (classes : List Binary) : Prop :=
  ∃ Q ∈ P.images, ∃ B ∈ classes, Q.Same B.matrix

end Avoidsat
