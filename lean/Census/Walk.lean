import Avoidsat.Census
import Std.Data.HashMap

/-!
# The walk of a census

It goes through the patterns a cell at a time, and turns back at each part with a counterexample.
Nothing here is trusted: it only plans the steps of `Avoidsat/Census.lean`.
-/

namespace Avoidsat.Census

/-- A matrix whose entries, row by row, are the binary digits of `code`. -/
structure Coded where
  rows : Nat
  columns : Nat
  code : Nat
  deriving BEq, Hashable, Ord, Inhabited

namespace Coded

def grid (P : Coded) : Grid := decode P.rows P.columns (P.rows * P.columns) P.code

def of (G : Grid) : Coded := Id.run do
  let mut code := 0
  for i in [:G.rows] do
    for j in [:G.columns] do
      code := 2 * code + (G.one i j).toNat
  return ⟨G.rows, G.columns, code⟩

def images (P : Coded) : List Coded := P.grid.images.map of

/-- One pattern stands for all its turns and reflections. -/
def standard (P : Coded) : Coded :=
  P.images.foldl (fun least Q => if compare Q least == .lt then Q else least) P

/-- As `110/011`. -/
def text (P : Coded) : String :=
  "/".intercalate <| (List.range P.rows).map fun i =>
    .ofList ((List.range P.columns).map fun j => if P.grid.one i j then '1' else '0')

def read (text : String) : Option Coded := do
  let digits := text.toList.filter (· != '/')
  let rows := text.splitOn "/"
  guard (digits.all (· ∈ ['0', '1']) && rows.all (·.length * rows.length == digits.length))
  return ⟨rows.length, digits.length / rows.length,
    digits.foldl (fun code digit => 2 * code + (digit == '1').toNat) 0⟩

end Coded

/-- Each line holds a pattern, and a maximal matrix for it with more or fewer zeros than boxes.
The table has them in standard position. -/
def readCounterexamples (file : System.FilePath) : IO (Std.HashMap Coded Coded) := do
  let mut table := {}
  for line in ← IO.FS.lines file do
    let [some P, some M] := (line.splitOn " ").map Coded.read
      | throw <| .userError s!"{file}: this is not a pattern and a matrix: {line}"
    -- Turn the counterexample as the pattern is turned.
    table := table.insert P.standard (M.images.getD (P.images.idxOf P.standard) M)
  return table

/-- Which image of a standard pattern a part is, and a counterexample for that pattern. -/
structure Obstacle where
  part : Coded
  pattern : Coded
  image : Nat
  counterexample : Coded

/-- Each constructor is the step of `Settled` with that name. -/
inductive Plan
  | crop (obstacle : Obstacle) (top left : Nat)
  | empty
  | last
  | branch (zero one : Plan)
  deriving Inhabited

/-- What is known of each part that has been met. -/
abbrev Walk := StateRefT (Std.HashMap Coded (Option Obstacle)) IO

variable (refute : Coded → IO (Option Coded))

def obstacle (part : Coded) : Walk (Option Obstacle) := do
  if let some known := (← get)[part]? then return known
  let pattern := part.standard
  let found ← refute pattern
  for image in pattern.images, number in [:8] do
    modify (·.insert image (found.map (⟨image, pattern, number, ·⟩)))
  return (← get).getD part none

/-- Tries the parts that end at the last known cell and have no empty outer line. -/
def crop (columns n code : Nat) : Walk (Option Plan) := do
  let (bottom, right) := ((n - 1) / columns + 1, (n - 1) % columns + 1)
  for width in [1:right + 1] do
    let row (above : Nat) := (code >>> (above * columns)) % (1 <<< width)
    let mut (part, occupied) := (0, 0)
    for height in [1:if row 0 = 0 then 0 else bottom + 1] do
      let top := row (height - 1)
      part := part + top <<< ((height - 1) * width)
      occupied := occupied ||| top
      if top != 0 && occupied.testBit 0 && occupied.testBit (width - 1) then
        if let some found ← obstacle refute ⟨height, width, part⟩ then
          return some (.crop found (bottom - height) (right - width))
  return none

partial def plan (most columns : Nat) (n code : Nat := 0) : Walk Plan := do
  if n % columns == 0 && endsEmpty columns n code then return .empty
  if let some step ← crop refute columns n code then return step
  unless mayStop columns n code do
    throw <| .userError s!"{Coded.text ⟨n / columns, columns, code⟩} is not characterised, \
      and has no counterexample"
  if n == most * columns then return .last
  let next (entry : Nat) := plan most columns (n + 1) (2 * code + entry)
  return .branch (← next 0) (← next 1)

end Avoidsat.Census
