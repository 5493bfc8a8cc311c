import Avoidsat.FixedCount
import Census.Prove

/-! # The characterisation is an equivalence up to 5 × 5 -/

namespace Avoidsat

set_option Elab.async false in
set_option maxHeartbeats 0 in
theorem Census.complete_five : Complete 5 5 := by census 5

theorem fixed_iff_up_to_five {P : Matrix} {rows columns : Nat} (sides : P.sides = [rows, columns])
    (small : 0 < rows ∧ rows ≤ 5 ∧ 0 < columns ∧ columns ≤ 5) (full : P.NoEmptyLine) :
    P.FixedCount ↔ P.Characterised :=
  ⟨Census.complete_five.necessary sides small full, characterised_fixed⟩

/--
info: 'Avoidsat.fixed_iff_up_to_five' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms fixed_iff_up_to_five

end Avoidsat
