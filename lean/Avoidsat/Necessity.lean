import Avoidsat.Necessity.Sum
import Avoidsat.Purity.Crop
import Avoidsat.Sufficiency

/-!
# The characterisation is an equivalence, at every size

The theorem is stated with `Definitions.lean` and `Characterisation.lean`.
`docs/characterisation.md` has its proof in words.
-/

namespace Avoidsat

open Matrix

/-- A pattern in the plane without an empty line has fixed count just if it is characterised. -/
theorem fixed_iff_characterised {P : Matrix} {rows columns : Nat}
    (sides : P.sides = [rows + 1, columns + 1]) (full : P.NoEmptyLine) :
    P.FixedCount ↔ P.Characterised :=
  (fixedCount_iff (Planar.solid ⟨_, _, sides⟩)).trans
    ⟨fun pure => (Necessity.characterised_of_pure pure sides).2 full, (·.pure.1)⟩

/--
info: 'Avoidsat.fixed_iff_characterised' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms fixed_iff_characterised

end Avoidsat
