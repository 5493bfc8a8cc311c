import Avoidsat.Definitions

/-!
# Which patterns have fixed count

The theorems about fixed count are stated with this file and `Definitions.lean`, and nothing else.
-/

namespace Avoidsat.Matrix

/-- On each board, all maximal matrices that avoid `P` have the same number of ones. -/
def FixedCount (P : Matrix) : Prop :=
  ∀ M N : Matrix, M.sides = N.sides → M.Maximal [P] → N.Maximal [P] → M.weight = N.weight

/-- The two differ at most off the board. -/
def Same (P Q : Matrix) : Prop := P.sides = Q.sides ∧ ∀ c ∈ cells P.sides, P.entry c = Q.entry c

/-- The direct sum, in any dimension: `Q` comes strictly after `P` on every axis. -/
def plus (P Q : Matrix) : Matrix where
  sides := P.sides.zipWith (· + ·) Q.sides
  entry c :=
    if (c.zip P.sides).all fun (line, side) => line < side then P.entry c
    else (c.zip P.sides).all (fun (line, side) => side ≤ line) &&
      Q.entry (c.zipWith (· - ·) P.sides)

/-- The identity with `k` ones, in `d` dimensions. -/
def identity (d k : Nat) : Matrix := ⟨.replicate d k, fun c => c.all (· == c.headD 0)⟩

/-- `P` with the lines of some axes in reverse order. -/
def reverse (P : Matrix) (axes : Nat → Bool) : Matrix :=
  ⟨P.sides, fun c => P.entry (c.mapIdx fun a i => if axes a then P.sides.getD a 0 - 1 - i else i)⟩

/-- The mirror image: left and right change places. -/
def mirror (P : Matrix) : Matrix := P.reverse (· == 1)

/-- The half turn. -/
def turn (P : Matrix) : Matrix := P.reverse fun _ => true

def transpose (P : Matrix) : Matrix := ⟨P.sides.reverse, fun c => P.entry c.reverse⟩

/-! From here on, patterns have two dimensions. -/

/-- `P`, turned or reflected in each of the eight ways. -/
def images (P : Matrix) : List Matrix :=
  [P, P.transpose].flatMap fun Q => [Q, Q.turn, Q.mirror, Q.mirror.turn]

/-- `P` has so many rows and columns, and a one in row `i` and column `j` just if `one i j`. -/
def Is (P : Matrix) (rows columns : Nat) (one : Nat → Nat → Prop) : Prop :=
  P.sides = [rows, columns] ∧ ∀ i, i < rows → ∀ j, j < columns → (P.entry [i, j] ↔ one i j)

def NoEmptyLine (P : Matrix) : Prop :=
  ∀ a, a < P.sides.length → ∀ i, i < P.sides.getD a 0 → ∃ c ∈ P.ones, c.getD a 0 = i

/-- The spines, each in one position. With only two rows, `down` plays no part. -/
inductive Upright (P : Matrix) : Prop
  /-- `1111` -/
  | row (n : Nat) : 0 < n → P.Is 1 n (fun _ _ => True) → Upright P
  /-- `0100/1111` and `0100/1111/0001` -/
  | plain (rows n up down : Nat) : rows = 2 ∨ rows = 3 → up < n → down < n →
      P.Is rows n (fun i j => i = 0 ∧ j = up ∨ i = 1 ∨ i = 2 ∧ j = down) → Upright P
  /-- `0010/1101` and `0010/1101/0010` -/
  | holed (rows n hole : Nat) : rows = 2 ∨ rows = 3 → 2 ≤ n → hole < n →
      P.Is rows n (fun i j => j = hole ↔ i ≠ 1) → Upright P
  /-- `1100/0111` and `1100/0111/0010` -/
  | bent (rows n down : Nat) : rows = 2 ∨ rows = 3 → 0 < down → down < n →
      P.Is rows n (fun i j => i = 0 ∧ j ≤ 1 ∨ i = 1 ∧ 0 < j ∨ i = 2 ∧ j = down) → Upright P

def Spine (P : Matrix) : Prop := ∃ Q ∈ P.images, Q.Upright

/-- `0…01/1…10` -/
def Hook (P : Matrix) : Prop := ∃ n, 2 ≤ n ∧ P.Is 2 n fun i j => j + 1 = n ↔ i = 0

/-- A decreasing identity, such as `001/010/100`. -/
def Decreasing (P : Matrix) : Prop := ∃ k, 0 < k ∧ P.Is k k fun i j => i + j + 1 = k

/-- A spine with ones in its top left and bottom right corners. -/
def MiddleBlock (P : Matrix) : Prop := P.Spine ∧ P.entry [0, 0] ∧ P.turn.entry [0, 0]

/-- `P.turn.entry [0, 0]` is the bottom right corner. -/
def FirstBlock (P : Matrix) : Prop :=
  P.Spine ∧ P.turn.entry [0, 0] ∨ P.Hook ∨ P.transpose.Hook ∨ P.Decreasing

def LastBlock (P : Matrix) : Prop := P.turn.FirstBlock

/-- The direct sum of a first block, any number of middle blocks, and a last block. -/
def SumOfBlocks (P : Matrix) : Prop :=
  ∃ (first : Matrix) (middle : List Matrix) (last : Matrix),
    first.FirstBlock ∧ (∀ B ∈ middle, B.MiddleBlock) ∧ last.LastBlock ∧
      P.Same ((middle.foldl plus first).plus last)

/-- The patterns of the characterisation. -/
def Characterised (P : Matrix) : Prop := P.Spine ∨ P.SumOfBlocks ∨ P.mirror.SumOfBlocks

/-- Where row `i` has its one, if `a` rows decrease, the next `b` increase and `c` decrease. -/
def layered (a b c i : Nat) : Nat :=
  if i < a then a - 1 - i else if i < a + b then i else a + b + (a + b + c - 1 - i)

/-- The direct sum of a decreasing identity, an identity and a decreasing identity. -/
def Layered (P : Matrix) : Prop :=
  ∃ a b c, P.Is (a + b + c) (a + b + c) fun i j => j = layered a b c i

/-- A square matrix with exactly one 1 in each row and each column. -/
def Permutation (P : Matrix) : Prop :=
  ∃ (k : Nat) (column : Nat → Nat), 0 < k ∧ P.Is k k (fun i j => j = column i) ∧
    ((List.range k).map column).Perm (List.range k)

end Avoidsat.Matrix
