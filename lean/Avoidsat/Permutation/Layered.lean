import Avoidsat.Sufficiency

/-! # Layered permutations are pure on boards -/

namespace Avoidsat.Matrix

variable {P : Matrix} {a b c : Nat}

theorem eq_layered {i j : Nat} (near : i < a + b + c) : j = layered a b c i ↔
    i + j + 1 = a ∨ a ≤ i ∧ i < a + b ∧ j = i ∨ a + b ≤ i ∧ i + j + 1 = a + b + (a + b + c) := by
  unfold layered
  (repeat' split) <;> omega

theorem pure_opening (first : 0 < a) (is : P.Is (a + b) (a + b) fun i j => j = layered a b 0 i) :
    P.Pure .downSets := by
  induction b generalizing P with
  | zero => exact Decreasing.pure ⟨a, first, is.congr fun i j _ _ => by rw [eq_layered ‹_›]; omega⟩
  | succ b ih =>
    have before := is_plane (a + b) (a + b) fun i j => j = layered a b 0 i
    have single : Is ⟨.replicate 2 1, fun _ => true⟩ 1 1 fun _ _ => True := by decide
    refine ((ih before).plus (pure_cell 2 true) ((before.planar (by omega) (by omega)).summable
      ⟨0, 0, rfl⟩)).congr (((before.plus single).congr fun i j _ _ => ?_).same is)
    have := @eq_layered a b 0 i j
    rw [eq_layered (b := b + 1) (by omega), and_true]
    omega

theorem pure_layered (long : 0 < a + b + c)
    (is : P.Is (a + b + c) (a + b + c) fun i j => j = layered a b c i) : P.Pure .boards := by
  have usual {a b c k} (first : 0 < a) (size : k = a + b + c)
      (is : P.Is k k fun i j => j = layered a b c i) : P.Pure .boards := by
    subst size
    obtain rfl | last := Nat.eq_zero_or_pos c; · exact (pure_opening first is).boards
    have before := is_plane (a + b) (a + b) fun i j => j = layered a b 0 i
    have after := is_plane c c fun i j => i + j + 1 = c
    refine ((pure_opening first before).plus (after.decreasing_upSets last)
      ((before.planar (by omega) (by omega)).summable (after.planar last last))).congr
      (((before.plus after).congr fun i j near _ => ?_).same is)
    have := @eq_layered a b 0 i j
    rw [eq_layered near]
    omega
  -- An empty first block takes the first one of the identity, or else the last block.
  by_cases first : 0 < a; · exact usual first rfl is
  by_cases middle : 0 < b
  · exact usual (a := 1) (b := b - 1) (c := c) Nat.one_pos (by omega) <|
      is.congr fun i j near _ => by rw [eq_layered near, eq_layered (by omega)]; omega
  · exact usual (a := c) (b := 0) (c := 0) (by omega) (by omega) <|
      is.congr fun i j near _ => by rw [eq_layered near, eq_layered (by omega)]; omega

theorem Layered.pure (layered : P.Layered) (solid : Solid P.sides) : P.Pure .boards :=
  have ⟨_, _, _, is⟩ := layered
  pure_layered (by simpa [is.1] using solid 0) is

end Avoidsat.Matrix
