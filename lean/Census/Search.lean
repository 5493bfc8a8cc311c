import Census.Walk

/-!
# The search for counterexamples

`lake exe search 5` adds to `Census/counterexamples.txt` what a census up to 5 × 5 needs. It fills
boards greedily, which misses a few rare matrices. Then it stops and names the pattern, for which
`avoidsat fixed` finds one.
-/

namespace Avoidsat.Census

/-- For each cell of the board, the copies that have a one there, as bits. -/
def copiesThrough (P : Coded) (h w : Nat) : Array Nat := Id.run do
  let ones := P.grid.matrix.ones
  let mut through := Array.replicate (h * w) 0
  let mut bit := 1
  for placement in placements [P.rows, P.columns] [h, w] do
    for c in ones.map placement.apply do
      through := through.modify (c[0]! * w + c[1]!) (· ||| bit)
    bit := 2 * bit
  return through

/-- Turns each cell in this order into a one, unless that completes a copy. Returns the zeros. -/
def fill (through : Array Nat) (order : List Nat) : List Nat := Id.run do
  let later := order.tail.foldr (fun c rest => (through[c]! ||| rest.head!) :: rest) [0]
  let mut (zeros, met) := ([], 0)
  for c in order, rest in later do
    if through[c]! &&& (met ||| rest) != through[c]! then
      (zeros, met) := (c :: zeros, met ||| through[c]!)
  return zeros

def randomSigned : IO Int := return (← IO.rand 0 2000) - 1000

/-- Half of the orders lean towards a side, a corner or the middle, which finds rare matrices. -/
def randomOrder (h w : Nat) : IO (List Nat) := do
  let (a, b, c, d) := (← randomSigned, ← randomSigned, ← randomSigned, ← randomSigned)
  let noise : Nat ← if (← IO.rand 0 1) == 0 then IO.rand 0 4 else pure 1000
  let keyed ← (List.range (h * w)).mapM fun (cell : Nat) => do
    let (y, x) : Int × Int := (2 * (cell / w) + 1 - h, 2 * (cell % w) + 1 - w)
    return (a * y + b * x + c * y.natAbs + d * x.natAbs + noise * (← randomSigned), cell)
  return (keyed.mergeSort (·.1 ≤ ·.1)).map (·.2)

/-- How many more rows and columns than the pattern a board has, and how often it is filled. Small
boards come first, because Lean has to check what is found. -/
def attempts (tries : Nat) : List (Nat × Nat × Nat) :=
  [(1, 1, 3), (2, 1, 2), (1, 2, 2), (3, 1, 1), (1, 3, 1), (2, 2, 2), (4, 1, 1), (1, 4, 1)].map
    fun (rows, columns, share) => (rows, columns, share * tries)

def hasEmptyRow (G : Grid) : Bool := !allBelow G.rows fun i => reach G.columns (G.one i) != 0

def counterexample (P : Coded) : IO (Option Coded) := do
  if P.grid.isCharacterised then return none
  -- A part with an empty line is tried briefly: a counterexample for it only shortens the walk.
  let rounds := if hasEmptyRow P.grid || hasEmptyRow P.grid.transpose then [20] else [20, 2000]
  for (rows, columns, tries) in rounds.flatMap attempts do
    let (h, w) := (P.rows + rows, P.columns + columns)
    let through := copiesThrough P h w
    for _ in [:tries] do
      let zeros := fill through (← randomOrder h w)
      if zeros.length != (rows + 1) * (columns + 1) then
        return some (.of ⟨h, w, fun i j => !zeros.contains (i * w + j)⟩)
  return none

end Avoidsat.Census

open Avoidsat.Census in
def main (arguments : List String) : IO UInt32 := do
  let [some most] := arguments.map String.toNat?
    | IO.eprintln "usage: lake exe search SIDE"; return 2
  IO.setRandSeed 1
  let path := "Census/counterexamples.txt"
  let known ← readCounterexamples path
  let file ← IO.FS.Handle.mk path .append
  let refute (P : Coded) := do
    if known.contains P then return known[P]?
    let found ← counterexample P
    if let some M := found then file.putStrLn s!"{P.text} {M.text}"
    return found
  StateRefT'.run' (s := {}) do
    for side in [1:most + 1] do
      for columns in [1:side + 1] do
        discard <| plan refute side columns
  return 0
