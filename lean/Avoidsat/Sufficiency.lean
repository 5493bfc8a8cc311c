import Avoidsat.Decreasing
import Avoidsat.Purity.Boards
import Avoidsat.Purity.Identity
import Avoidsat.Recognise
import Avoidsat.Spine

/-!
# Every pattern of the characterisation is pure on boards

With the rules of `Purity/`, the last three theorems let an export prove purity step by step.
-/

namespace Avoidsat.Matrix

variable {P Q : Matrix}

/-- `P` has two axes, and no side 0. -/
def Planar (P : Matrix) : Prop := ∃ h w, P.sides = [h + 1, w + 1]

theorem Is.planar {h w one} (is : P.Is h w one) (rows : 0 < h) (columns : 0 < w) : P.Planar :=
  ⟨h - 1, w - 1, by simp [is.1]; omega⟩

theorem Planar.solid (planar : P.Planar) : Solid P.sides := by
  obtain ⟨_, _, sides⟩ := planar
  simp [Solid, sides, Nat.forall_lt_succ_left]

theorem Planar.summable (left : P.Planar) (right : Q.Planar) : Summable P Q := by
  refine ⟨?_, ?_, left.solid, right.solid⟩ <;> obtain ⟨_, _, first⟩ := left <;>
    obtain ⟨_, _, second⟩ := right <;> simp [first, second]

theorem Planar.plus (left : P.Planar) (right : Q.Planar) : (P.plus Q).Planar := by
  obtain ⟨h, w, first⟩ := left
  obtain ⟨x, y, second⟩ := right
  exact ⟨h + 1 + x, w + 1 + y, by rw [Matrix.plus, first, second]; rfl⟩

theorem FirstBlock.pure (block : P.FirstBlock) : P.Pure .downSets ∧ P.Planar := by
  obtain ⟨spine, corner⟩ | hook | hook | decreasing := block
  · exact ⟨spine.pure_downSets corner, spine.plane⟩
  · exact ⟨hook.pure, hook.elim fun _ h => h.2.planar (by omega) (by omega)⟩
  · exact ⟨hook.pure.of_transpose, hook.elim fun _ h =>
      transpose_transpose (P := P) ▸ h.2.transpose.planar (by omega) (by omega)⟩
  · exact ⟨decreasing.pure, decreasing.elim fun _ h => h.2.planar h.1 h.1⟩

theorem SumOfBlocks.pure (sum : P.SumOfBlocks) : P.Pure .boards ∧ P.Planar := by
  obtain ⟨first, middle, last, opening, blocks, closing, same⟩ := sum
  have ⟨pure, planar⟩ :
      (middle.foldl plus first).Pure .downSets ∧ (middle.foldl plus first).Planar :=
    middle.foldlRecOn plus (motive := fun B : Matrix => B.Pure .downSets ∧ B.Planar) opening.pure
      fun _ ⟨pure, planar⟩ B mem =>
        have next := (blocks B mem).1.plane
        ⟨pure.plus (blocks B mem).pure (planar.summable next), planar.plus next⟩
  have ⟨turned, (next : last.Planar)⟩ := FirstBlock.pure closing
  exact ⟨(pure.plus turned.of_turn (planar.summable next)).congr same.symm,
    (planar.plus next).imp fun _ => .imp fun _ => same.1.trans⟩

theorem Characterised.pure (h : P.Characterised) : P.Pure .boards ∧ P.Planar := by
  obtain spine | sum | sum := h
  · exact ⟨spine.pure, spine.plane⟩
  · exact sum.pure
  · exact sum.pure.imp_left (·.of_reverse)

theorem Is.decreasing_upSets {k : Nat} (is : P.Is k k fun i j => i + j + 1 = k) (long : 0 < k) :
    P.Pure .upSets :=
  (Decreasing.pure ⟨k, long, is.turn.congr (by omega)⟩).of_turn

theorem pure_spine (P : Matrix) (kind : Kind)
    (h : P.passes fun G => G.isSpine && (G.one 0 0 || kind.down) && (G.turn.one 0 0 || kind.up) :=
      by decide +kernel) : P.Pure kind := by
  have ⟨shown, h⟩ := shows_of_passes h
  simp only [Bool.and_eq_true, Bool.or_eq_true] at h
  have spine := shown.spine h.1.1
  exact spine.pure_by_corners kind (h.1.2.imp_left (shown.corner spine.plane))
    (h.2.imp_left (shown.turn.corner spine.plane))

theorem pure_decreasing (P : Matrix) (kind : Kind)
    (h : P.passes fun G => G.isDecreasing && (kind.down || kind.up) := by decide +kernel) :
    P.Pure kind := by
  have ⟨shown, h⟩ := shows_of_passes h
  simp only [Bool.and_eq_true, Bool.or_eq_true] at h
  obtain ⟨k, long, is⟩ := shown.decreasing h.1
  rcases h.2 with down | up
  · exact (Decreasing.pure ⟨k, long, is⟩).weaken (fun _ => down) nofun
  · exact (is.decreasing_upSets long).weaken nofun fun _ => up

theorem pure_characterised (P : Matrix) (h : P.passes Grid.isCharacterised := by decide +kernel) :
    P.Pure .boards := (Characterised.of_test P h).pure.1

end Avoidsat.Matrix
