/-!
# Definitions

Forbidden patterns in 0-1 matrices of any dimension. An exported theorem mentions nothing but these
definitions, so this file and the theorem's statement are all that a reader has to check.

Axes and lines count from 0. In two dimensions axis 0 numbers the rows and axis 1 the columns.
-/

namespace Avoidsat

/-- A cell names one line on each axis. -/
abbrev Cell := List Nat

/-- All cells of the board with these sides, row by row. -/
def cells : List Nat → List Cell
  | [] => [[]]
  | side :: sides => (List.range side).flatMap fun line => (cells sides).map (line :: ·)

/-- A 0-1 matrix. Entries off the board play no part in anything below. -/
structure Matrix where
  sides : List Nat
  entry : Cell → Bool

/-- `line` picks `k` of `n` lines, in their order. -/
def Picks (k n : Nat) (line : Nat → Nat) : Prop :=
  (∀ i j, i < j → j < k → line i < line j) ∧ ∀ i, i < k → line i < n

namespace Matrix

/-- The matrix with these entries, row by row. -/
def of (sides : List Nat) (entries : List Nat) : Matrix where
  sides := sides
  entry c := entries.getD ((c.zip sides).foldl (fun i (line, side) => i * side + line) 0) 0 == 1

/-- The matrix of zeros. -/
def zero (sides : List Nat) : Matrix := ⟨sides, fun _ => false⟩

/-- `M` with a one at `c`. -/
def put (M : Matrix) (c : Cell) : Matrix := ⟨M.sides, fun x => x == c || M.entry x⟩

/-- The cells that hold a one. -/
def ones (M : Matrix) : List Cell := (cells M.sides).filter M.entry

/-- The number of ones. -/
def weight (M : Matrix) : Nat := M.ones.length

/-- Some submatrix of `M` has the shape of the pattern `P`, and a one wherever `P` has. The
submatrix takes the lines `line a 0`, `line a 1`, … on axis `a`. -/
def Contains (M P : Matrix) : Prop :=
  P.sides.length = M.sides.length ∧ ∃ line : Nat → Nat → Nat,
    (∀ a, a < M.sides.length → Picks (P.sides.getD a 0) (M.sides.getD a 0) (line a)) ∧
    ∀ c ∈ P.ones, M.entry (c.mapIdx line)

/-- `M` contains none of the patterns. -/
def Avoids (M : Matrix) (patterns : List Matrix) : Prop := ∀ P ∈ patterns, ¬ M.Contains P

/-- `c` is a zero of `M`, and with a one there `M` avoids the patterns. -/
def Legal (M : Matrix) (patterns : List Matrix) (c : Cell) : Prop :=
  c ∈ cells M.sides ∧ M.entry c = false ∧ (M.put c).Avoids patterns

/-- `M` avoids the patterns, and would not if any zero became a one. -/
def Maximal (M : Matrix) (patterns : List Matrix) : Prop :=
  M.Avoids patterns ∧ ∀ c, ¬ M.Legal patterns c

end Matrix

/-- ex, the greatest weight of a matrix with these sides that avoids the patterns, is `w`. -/
def IsEx (patterns : List Matrix) (sides : List Nat) (w : Nat) : Prop :=
  (∃ M : Matrix, M.sides = sides ∧ M.Avoids patterns ∧ M.weight = w) ∧
  ∀ M : Matrix, M.sides = sides → M.Avoids patterns → M.weight ≤ w

/-- sat, the least weight of a maximal matrix with these sides, is `w`. -/
def IsSat (patterns : List Matrix) (sides : List Nat) (w : Nat) : Prop :=
  (∃ M : Matrix, M.sides = sides ∧ M.Maximal patterns ∧ M.weight = w) ∧
  ∀ M : Matrix, M.sides = sides → M.Maximal patterns → w ≤ M.weight

/-! In the game, players take turns to put a one on a legal cell. Whoever cannot, loses. -/

mutual

/-- Of two players, the one who is to move at `M` can force a win. -/
inductive Wins (patterns : List Matrix) : Matrix → Prop
  | move {M} (c : Cell) : M.Legal patterns c → Loses patterns (M.put c) → Wins patterns M

/-- Of two players, the one who is not to move at `M` can force a win. -/
inductive Loses (patterns : List Matrix) : Matrix → Prop
  | always {M} : (∀ c, M.Legal patterns c → Wins patterns (M.put c)) → Loses patterns M

end

/-- Some game that starts from the matrix of zeros is at `M` after so many moves. -/
inductive Reaches (patterns : List Matrix) (sides : List Nat) : Nat → Matrix → Prop
  | start : Reaches patterns sides 0 (.zero sides)
  | move {moves M} (c : Cell) : Reaches patterns sides moves M → M.Legal patterns c →
      Reaches patterns sides (moves + 1) (M.put c)

/-- With players 1 to `players`, `loser` is the one left without a move, however the game goes. -/
def AlwaysLoses (patterns : List Matrix) (sides : List Nat) (players loser : Nat) : Prop :=
  ∀ moves M, Reaches patterns sides moves M → (∀ c, ¬ M.Legal patterns c) →
    loser = moves % players + 1

end Avoidsat
