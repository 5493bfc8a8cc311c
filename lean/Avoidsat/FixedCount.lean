import Avoidsat.Permutation.Layered
import Avoidsat.Permutation.Necessity
import Avoidsat.Purity.Crop

/-!
# The theorems about fixed count

They are stated with `Definitions.lean` and `Characterisation.lean`. `docs/characterisation.md` has
their proofs in words, and `Census/` the converse of the characterisation for small patterns.
-/

namespace Avoidsat

open Matrix

variable {P : Matrix}

/-- Every identity has fixed count, in every dimension. -/
theorem identity_fixed {d k : Nat} (axis : 0 < d) (long : 0 < k) (M : Matrix)
    (dimension : M.sides.length = d) (maximal : M.Maximal [identity d k]) :
    M.weight = M.sides.prod - (M.sides.map (· - (k - 1))).prod := by
  have pure := pure_identity (d - 1) (k - 1)
  rw [Nat.sub_add_cancel axis, Nat.sub_add_cancel long] at pure
  rw [pure.weight (solid_identity long) (by simpa [identity]) maximal, boxes]
  congr 2
  exact List.ext_getElem (by simp [identity, dimension]) (by simp [identity])

/-- Every pattern of the characterisation has fixed count. -/
theorem characterised_fixed (characterised : P.Characterised) : P.FixedCount :=
  characterised.pure.1.fixedCount characterised.pure.2.solid

/-- The count: a maximal matrix has one zero for each contiguous placement of the pattern. -/
theorem fixed_weight {rows columns : Nat} (fixed : P.FixedCount)
    (sides : P.sides = [rows + 1, columns + 1]) (h w : Nat) (M : Matrix) (board : M.sides = [h, w])
    (maximal : M.Maximal [P]) : M.weight = h * w - (h - rows) * (w - columns) :=
  ((fixedCount_iff (Planar.solid ⟨_, _, sides⟩)).1 fixed).weight_plane sides h w M board maximal

/-- A permutation has fixed count just if it is layered, or its mirror image is. -/
theorem permutation_fixed_iff (permutation : P.Permutation) :
    P.FixedCount ↔ P.Layered ∨ P.mirror.Layered := by
  have solid : Solid P.sides := have ⟨_, _, long, is, _⟩ := permutation; is.solid long long
  rw [fixedCount_iff solid]
  exact ⟨permutation.layered, (·.elim (·.pure solid) (·.pure solid |>.of_reverse))⟩

/-- Brualdi and Cao's question, about the permutation `k 1 2 … k-1`, here of length `k + 1`. -/
theorem brualdi_cao {k : Nat} (is : P.Is (k + 1) (k + 1) fun i j => j = if i = 0 then k else i - 1)
    (h w : Nat) (M : Matrix) (board : M.sides = [h, w]) (maximal : M.Maximal [P]) :
    M.weight = h * w - (h - k) * (w - k) := by
  have mirrored := is.mirror
  rw [show k + 1 = 1 + 0 + k by omega] at mirrored
  have pure := pure_layered (by omega) <| mirrored.congr fun i j near _ => by
    rw [eq_layered near]
    split <;> omega
  exact pure.of_reverse.weight_plane is.1 h w M board maximal

/--
info: 'Avoidsat.Matrix.FixedCount.part' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms Matrix.FixedCount.part

/-- info: 'Avoidsat.identity_fixed' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms identity_fixed

/--
info: 'Avoidsat.characterised_fixed' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms characterised_fixed

/-- info: 'Avoidsat.fixed_weight' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms fixed_weight

/--
info: 'Avoidsat.permutation_fixed_iff' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms permutation_fixed_iff

/-- info: 'Avoidsat.brualdi_cao' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms brualdi_cao

end Avoidsat
