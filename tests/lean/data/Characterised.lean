import Census.Five

/-! Prints each characterised pattern up to 5 × 5 that has no empty line. -/

open Avoidsat

-- So it is enough to try the images of the listed classes.
example {P : Matrix} (small : P.UpTo 5 5) (full : P.NoEmptyLine) :
    P.Characterised → P.Among Census.five.unrefuted :=
  (Census.five_checked.equivalence Census.five_characterised small full).2.1

#eval (Census.five.unrefuted.flatMap (·.grid.images)).filter Grid.isCharacterised |>.forM fun G =>
  IO.println <| "/".intercalate <| (List.range G.rows).map fun i =>
    .ofList ((List.range G.columns).map fun j => if G.one i j then '1' else '0')
