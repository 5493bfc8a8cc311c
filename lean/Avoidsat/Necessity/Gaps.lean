import Avoidsat.Characterisation

/-! # The characterisation, for patterns that may have empty lines -/

namespace Avoidsat.Matrix

/-- A single row or column, with ones anywhere. -/
def Line (P : Matrix) : Prop := ∃ n, P.sides = [1, n + 1] ∨ P.sides = [n + 1, 1]

/-- `P` is a block of this kind or a single line, with any empty lines round it. -/
def Spaced (block : Matrix → Prop) (P : Matrix) : Prop :=
  ∃ (B : Matrix) (h w top left bottom right : Nat), (block B ∨ B.Line) ∧ B.sides = [h, w] ∧
    P.Is (top + h + bottom) (left + w + right) fun i j =>
      top ≤ i ∧ i < top + h ∧ left ≤ j ∧ j < left + w ∧ B.entry [i - top, j - left]

def SumOfSpacedBlocks (P : Matrix) : Prop :=
  ∃ (first : Matrix) (middle : List Matrix) (last : Matrix),
    first.Spaced FirstBlock ∧ (∀ B ∈ middle, B.Spaced MiddleBlock) ∧ last.Spaced LastBlock ∧
      P.Same ((middle.foldl plus first).plus last)

def CharacterisedWithGaps (P : Matrix) : Prop :=
  P.Spaced Spine ∨ P.SumOfSpacedBlocks ∨ P.mirror.SumOfSpacedBlocks

end Avoidsat.Matrix
