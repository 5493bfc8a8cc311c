import Avoidsat.Purity.Symmetry
import Avoidsat.Spine.Upright

/-!
# Spines are pure

`Spine/Upright.lean` has the theorem for each spine in one position. Here they are turned and
reflected. `docs/characterisation.md` gives the proof in words.
-/

namespace Avoidsat.Matrix

variable {P Q : Matrix} {p q : Nat} {one : Nat → Nat → Prop}

theorem Is.first_corner (is : P.Is p q one) (rows : 0 < p) (columns : 0 < q) :
    P.entry [0, 0] ↔ one 0 0 := is.2 0 rows 0 columns

theorem Is.last_corner (is : P.Is p q one) (rows : 0 < p) (columns : 0 < q) :
    P.turn.entry [0, 0] ↔ one (p - 1) (q - 1) := by
  simpa [turn, reverse, is.1] using is.2 (p - 1) (by omega) (q - 1) (by omega)

theorem Is.of_mirrored (is : P.mirror.Is p q one) : P.Is p q fun i j => one i (q - 1 - j) := by
  have sides : P.sides = [p, q] := is.1
  refine ⟨sides, fun i hi j hj => ?_⟩
  simpa [mirror, reverse, sides, show q - 1 - (q - 1 - j) = j by omega]
    using is.2 i hi (q - 1 - j) (by omega)

/-- A one in the top left corner frees `P` from down-sets, and one in the bottom right corner
from up-sets. -/
def PureByCorners (P : Matrix) : Prop :=
  ∀ kind : Kind, P.entry [0, 0] ∨ kind.down → P.turn.entry [0, 0] ∨ kind.up → P.Pure kind

theorem PureByCorners.of_turn (pure : P.turn.PureByCorners) (sides : P.sides = [p, q]) :
    P.PureByCorners := fun kind start finish =>
  (pure ⟨kind.up, kind.down⟩ finish (by simpa [turn, reverse, sides] using start)).of_turn

theorem PureByCorners.of_transpose (pure : P.transpose.PureByCorners) (sides : P.sides = [p, q]) :
    P.PureByCorners := fun kind start finish =>
  (pure kind start (by simpa [turn, reverse, transpose, sides] using finish)).of_transpose

theorem Upright.pure (upright : P.Upright) : P.PureByCorners := by
  intro kind start finish
  cases upright with
  | row n positive is => exact pure_row positive is
  | plain rows n up down height above below is =>
    rw [is.first_corner (by omega) (by omega)] at start
    rw [is.last_corner (by omega) (by omega)] at finish
    exact pure_plain height above below is (by grind) (by grind)
  | holed rows n hole height _ inside is =>
    rw [is.first_corner (by omega) (by omega)] at start
    rw [is.last_corner (by omega) (by omega)] at finish
    exact pure_holed height inside is (by grind) (by grind)
  | bent rows n down height later below is =>
    rw [is.last_corner (by omega) (by omega)] at finish
    exact pure_bent height later below is (by grind)

/-- The mirror image of an upright spine is upright too, unless it is bent. A bent one has zeros in
both corners, unless it has two columns, and then it is a plain spine in another position. -/
theorem Upright.pure_mirrored (upright : P.mirror.Upright) : P.PureByCorners := by
  have boards : P.Pure .boards := (upright.pure .boards (.inr rfl) (.inr rfl)).of_reverse
  cases upright with
  | row n positive is => exact (Upright.row n positive is.of_mirrored).pure
  | plain rows n up down height _ _ is =>
    exact (Upright.plain rows n (n - 1 - up) (n - 1 - down) height (by omega) (by omega)
      (is.of_mirrored.reword rfl rfl (by omega))).pure
  | holed rows n hole height wide _ is =>
    exact (Upright.holed rows n (n - 1 - hole) height wide (by omega)
      (is.of_mirrored.reword rfl rfl (by grind))).pure
  | bent rows n down height _ _ is =>
    replace is := is.of_mirrored
    by_cases narrow : n = 2
    · subst narrow
      refine .of_transpose (.of_turn (p := 2) (q := rows) ?_ (by simp [transpose, is.1])) is.1
      refine (Upright.plain 2 rows (rows - 1) 0 (.inl rfl) (by omega) (by omega)
        ⟨by simp [turn, reverse, transpose, is.1], fun i _ j _ => ?_⟩).pure
      refine .trans ?_ ((is.2 (rows - 1 - j) (by omega) (1 - i) (by omega)).trans (by omega))
      simp [turn, reverse, transpose, is.1]
    · rintro ⟨down, up⟩ start finish
      rw [is.first_corner (by omega) (by omega)] at start
      rw [is.last_corner (by omega) (by omega)] at finish
      obtain rfl : down = true := start.resolve_left (by omega)
      obtain rfl : up = true := finish.resolve_left (by omega)
      exact boards

theorem Upright.sides (upright : P.Upright) : ∃ p q, P.sides = [p, q] := by
  cases upright <;> exact ⟨_, _, (‹Is P _ _ _›).1⟩

theorem Upright.imp (upright : P.Upright) (same : ∀ {p q one}, P.Is p q one → Q.Is p q one) :
    Q.Upright :=
  match upright with
  | .row n a is => .row n a (same is)
  | .plain rows n up down a b c is => .plain rows n up down a b c (same is)
  | .holed rows n hole a b c is => .holed rows n hole a b c (same is)
  | .bent rows n down a b c is => .bent rows n down a b c (same is)

/-- A spine is pure on down-sets if its bottom right corner is a one, on up-sets if its top left
corner is, on all shapes if both are, and on boards in any case. -/
theorem Spine.pure_by_corners (spine : P.Spine) : P.PureByCorners := by
  have four {P Q : Matrix} (image : Q ∈ [P, P.turn, P.mirror, P.mirror.turn])
      (upright : Q.Upright) : P.PureByCorners ∧ ∃ p q, P.sides = [p, q] := by
    obtain ⟨p, q, sides⟩ := upright.sides
    simp only [List.mem_cons, List.not_mem_nil, or_false] at image
    rcases image with rfl | rfl | rfl | rfl <;> refine ⟨?_, p, q, sides⟩
    · exact upright.pure
    · exact upright.pure.of_turn sides
    · exact upright.pure_mirrored
    · replace sides : P.sides = [p, q] := sides
      refine .of_turn
        (Upright.pure_mirrored (upright.imp fun is => ⟨is.1, fun i hi j hj => ?_⟩)) sides
      simpa [turn, mirror, reverse, sides] using is.2 i hi j hj
  obtain ⟨Q, image, upright⟩ := spine
  simp only [images, List.flatMap_cons, List.flatMap_nil, List.append_nil, List.mem_append] at image
  rcases image with image | image
  · exact (four image upright).1
  · obtain ⟨pure, p, q, sides⟩ := four image upright
    exact pure.of_transpose (p := q) (q := p) (by simpa [transpose] using sides)

theorem Spine.pure (spine : P.Spine) : P.Pure .boards :=
  spine.pure_by_corners _ (.inr rfl) (.inr rfl)

theorem Spine.pure_downSets (spine : P.Spine) (corner : P.turn.entry [0, 0]) : P.Pure .downSets :=
  spine.pure_by_corners _ (.inr rfl) (.inl corner)

theorem MiddleBlock.pure (block : P.MiddleBlock) : P.Pure .shapes :=
  block.1.pure_by_corners _ (.inl block.2.1) (.inl block.2.2)

/-- A hook is a holed spine whose hole is in the last column. -/
theorem Hook.pure (hook : P.Hook) : P.Pure .downSets :=
  have ⟨n, _, is⟩ := hook
  pure_holed (rows := 2) (n := n) (hole := n - 1) (.inl rfl) (by omega)
    (is.reword rfl rfl (by grind)) (.inr rfl) (.inl rfl)

/--
info: 'Avoidsat.Matrix.Spine.pure_by_corners' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms Spine.pure_by_corners

end Avoidsat.Matrix
