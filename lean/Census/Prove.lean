import Census.Walk
import Lean.Elab.Tactic.Basic

/-!
# From counterexamples to a proof

The tactic `census` reads `counterexamples.txt`, plans the walk, and hands its steps to the kernel.
They go in many small lemmas, because the kernel keeps all that it computes until a lemma ends.
-/

namespace Avoidsat.Census

open Lean Elab Meta

/-- For each zero of `M`, the copy of `P` that a one there would complete. -/
def completions (M P : Coded) : List Matrix.Copy :=
  let ones := P.grid.matrix.ones
  let isZero (c : Cell) := !M.grid.matrix.entry c
  let lacking := (placements [P.rows, P.columns] [M.rows, M.columns]).map fun placement =>
    (placement, (ones.map placement.apply).filter isZero)
  ((cells [M.rows, M.columns]).filter isZero).filterMap fun c =>
    (lacking.find? (·.2 == [c])).map fun found => (0, found.1)

/-- The proof of each claim that has been used. -/
abbrev Prove := StateRefT (Std.HashMap Expr Expr) MetaM

def asLemma (claim proof : Expr) : MetaM Expr := do
  let name ← mkAuxDeclName `step
  addDecl (.thmDecl { name, levelParams := [], type := claim, value := proof })
  return mkConst name

def once (claim : Expr) (prove : Unit → Prove Expr) : Prove Expr := do
  if let some proof := (← get)[claim]? then return proof
  let proof ← asLemma claim (← prove ())
  modify (·.insert claim proof)
  return proof

def applied (name : Name) (numbers : Array Nat) : Expr :=
  mkAppN (mkConst name) (numbers.map mkRawNatLit)

def Coded.expr (P : Coded) : Expr :=
  applied ``decode #[P.rows, P.columns, P.rows * P.columns, P.code]

def proveRefuted (P M : Coded) : Prove Expr :=
  once (mkApp (mkConst ``Refuted) P.expr) fun _ =>
    return mkApp4 (mkConst ``refuted) M.expr P.expr (toExpr (completions M P)) reflBoolTrue

/-- The width, size, mask and value of a part among the cells of a wider pattern. -/
def Coded.spread (part : Coded) (columns : Nat) : Array Nat := Id.run do
  let row := 1 <<< part.columns - 1
  let mut (mask, value) := (0, 0)
  for i in [:part.rows] do
    mask := mask + row <<< (i * columns)
    value := value + (part.code >>> (i * part.columns) &&& row) <<< (i * columns)
  return #[part.columns, (part.rows - 1) * columns + part.columns, mask, value]

def proveForbidden (obstacle : Obstacle) (numbers : Array Nat) : Prove Expr :=
  once (applied ``Forbidden numbers) fun _ =>
    return mkApp4 (applied ``forbidden numbers) obstacle.pattern.expr (mkRawNatLit obstacle.image)
      (← proveRefuted obstacle.pattern obstacle.counterexample) reflBoolTrue

/-- The proof of `Settled`, and the number of its steps that are in no lemma yet. -/
def proveSettled (most columns n code : Nat) (plan : Plan) : Prove (Expr × Nat) := do
  let here (name : Name) := applied name #[most, columns, n, code]
  match plan with
  | .empty => return (.app (here ``Settled.empty) reflBoolTrue, 1)
  | .last => return (.app (here ``Settled.last) reflBoolTrue, 1)
  | .crop obstacle top left =>
    let spread := obstacle.part.spread columns
    let step := applied ``Settled.crop (#[most, columns, n, code] ++ spread ++ #[top, left])
    return (mkApp2 step (← proveForbidden obstacle (#[columns] ++ spread)) reflBoolTrue, 1)
  | .branch zero one =>
    let (zero, steps) ← proveSettled most columns (n + 1) (2 * code) zero
    let (one, more) ← proveSettled most columns (n + 1) (2 * code + 1) one
    let proof := mkApp3 (here ``Settled.branch) reflBoolTrue zero one
    if steps + more < 100 then return (proof, steps + more + 1)
    return (← asLemma (here ``Settled) proof, 1)

/-- Proves `Complete side side`. -/
elab "census " side:num : tactic => Tactic.liftMetaFinishingTactic fun goal => do
  let most := side.getNat
  let folder := (System.FilePath.mk (← getFileName)).parent.getD "."
  let table ← readCounterexamples (folder / "counterexamples.txt")
  let plans ← StateRefT'.run' (m := IO) (s := {}) <|
    (List.range most).mapM fun w => plan (fun P => pure table[P]?) most (w + 1)
  let mut proof := applied ``Complete.zero #[most]
  let mut lemmas := {}
  for plan in plans, w in [:most] do
    let ((settled, _), more) ← (proveSettled most (w + 1) 0 0 plan).run lemmas
    lemmas := more
    proof := mkApp2 (applied ``Complete.succ #[most, w]) proof settled
  goal.assign proof

end Avoidsat.Census
