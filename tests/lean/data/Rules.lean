import Avoidsat.FixedCount
import Avoidsat.Packed

/-! The theorems about fixed count apply to concrete patterns, and their tests refuse others. -/

open Avoidsat Matrix

/-- How many of the patterns with these sides the test accepts. -/
def accepted (h w : Nat) : Nat :=
  (List.range (2 ^ (h * w))).countP fun code =>
    Grid.isCharacterised ⟨h, w, fun i j => code.testBit (i * w + j)⟩

-- `10/01`, `01/10`, and the four turns of `11/01`.
#guard accepted 2 2 == 6
#guard accepted 1 5 == 1
#guard accepted 2 3 == accepted 3 2
#guard !(of [3, 4] [1, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1]).passes Grid.isCharacterised
#guard !(of [2, 1, 2] [1, 0, 0, 1]).passes Grid.isCharacterised

/-- Blocks of 10, 10 and 10 lines. -/
def large : List Nat := (cells [30, 30]).map fun c => if c[1]! = layered 10 10 10 c[0]! then 1 else 0

#guard (of [30, 30] large).passes Grid.isCharacterised

example : ∀ (h w : Nat) (M : Matrix), M.sides = [h, w] →
    M.Maximal [of [2, 3] [1, 0, 1, 0, 1, 0]] → M.weight = h * w - (h - 1) * (w - 2) :=
  (packed_eq .. ▸ pure_characterised (packed [2, 3] [1, 0, 1, 0, 1, 0])).weight_plane rfl

example : (of [3, 4] [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 1]).Pure .downSets :=
  ((pure_decreasing (of [2, 2] [0, 1, 1, 0]) .downSets).plus
    (pure_spine (of [1, 2] [1, 1]) .shapes)).congr (by decide +kernel)

example : (of [2, 1, 2] [1, 0, 0, 1]).FixedCount :=
  (((pure_identity 1 1).lift.permute [1, 0, 2]).congr (by decide +kernel)).fixedCount

example : (of [1, 1, 3] [1, 0, 1]).Pure .shapes :=
  (pure_line (P := of [3] [1, 0, 1])).lift.lift.congr (by decide +kernel)

example : ∃ M : Matrix, M.sides = [4, 4] ∧ M.Maximal [of [3, 3] [1, 0, 1, 0, 1, 1, 0, 1, 1]] ∧
    M.weight = 13 :=
  HasPart.padded (first := [1, 1]) (small := [2, 2]) (by decide) (Q := of [2, 2] [1, 1, 1, 1])
    (M := of [3, 3] [1, 1, 0, 1, 0, 1, 0, 1, 1]) (by decide +kernel)

example : (of [4, 4] [1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0]).FixedCount :=
  (permutation_fixed_iff ⟨4, layered 1 0 3, by decide, by decide, by decide⟩).2
    (.inl ⟨1, 0, 3, by decide⟩)
