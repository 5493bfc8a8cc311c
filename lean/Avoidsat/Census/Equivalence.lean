import Avoidsat.Census
import Avoidsat.FixedCount
import Avoidsat.Images

/-! # A census that lists only characterised patterns shows that no others have fixed count -/

namespace Avoidsat.Census

open Matrix

variable {c : Census} {P : Matrix}

theorem characterised_of_among {classes : List Binary}
    (all : classes.all (·.grid.isCharacterised) = true) (among : P.Among classes) :
    P.Characterised :=
  have ⟨_, image, B, mem, same⟩ := among
  symmetric_characterised.of_image image <|
    symmetric_characterised.congr (B.shows.characterised (List.all_eq_true.1 all B mem)) same.symm

theorem Checked.equivalence (checked : c.Checked)
    (all : c.unrefuted.all (·.grid.isCharacterised) = true) (small : P.UpTo c.short c.long)
    (full : P.NoEmptyLine) (without : c.emptyLines = false := by rfl) :
    (P.FixedCount ↔ P.Characterised) ∧ (P.Characterised ↔ P.Among c.unrefuted) :=
  have among := checked.among P small (without ▸ full)
  ⟨⟨fun fixed => characterised_of_among all (among fixed), characterised_fixed⟩,
    fun characterised => among (characterised_fixed characterised), characterised_of_among all⟩

end Avoidsat.Census
