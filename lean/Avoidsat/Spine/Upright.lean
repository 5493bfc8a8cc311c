import Avoidsat.Spine.Matrices

/-!
# Spines are pure, by their parameters

The shapes must be down-sets unless the upper one is in the first column, and up-sets unless the
lower one is absent or in the last column. The parameters are those of `Matrix.Upright`.
-/

namespace Avoidsat.Matrix

open Avoidsat.Spine

variable {P : Matrix} {kind : Kind} {rows n up down hole : Nat} {one : Nat → Nat → Prop}

theorem Is.reword {p q : Nat} {other : Nat → Nat → Prop} (is : P.Is rows n one) (height : rows = p)
    (width : n = q) (same : ∀ i j, i < rows → j < n → (one i j ↔ other i j)) : P.Is p q other :=
  height ▸ width ▸ ⟨is.1, fun i hi j hj => (is.2 i hi j hj).trans (same i j hi hj)⟩

/-- Plain and holed spines at once. A number that is no column stands for "none". -/
theorem pure_slots (is : P.Is (slots n up down hole).rows n (slots n up down hole).pattern)
    (positive : 0 < n) (holed : hole < n → (up < n → up = hole) ∧ (down < n → down = hole))
    (start : 0 < up → up < n → kind.down) (finish : down + 1 < n → kind.up) : P.Pure kind :=
  pure_of_plane is (Nat.succ_pos _) positive fun _ _ _ _ shape =>
    count_plain (suits_plane shape positive holed start finish)

theorem pure_row (positive : 0 < n) (is : P.Is 1 n fun _ _ => True) : P.Pure kind := by
  refine pure_slots (n := n) (up := n) (down := n) (hole := n) (is.reword ?_ rfl ?_) positive
    (by omega) (by omega) (by omega)
  all_goals simp only [Slots.rows, Slots.pattern, Slots.reach]; grind

theorem pure_plain (height : rows = 2 ∨ rows = 3) (above : up < n) (below : down < n)
    (is : P.Is rows n fun i j => i = 0 ∧ j = up ∨ i = 1 ∨ i = 2 ∧ j = down)
    (start : up = 0 ∨ kind.down) (finish : rows = 2 ∨ down + 1 = n ∨ kind.up) : P.Pure kind := by
  refine pure_slots (n := n) (up := up) (down := if rows = 2 then n else down) (hole := n)
    (is.reword ?_ rfl ?_) (by omega) (by omega) (by grind) (by grind)
  all_goals simp only [Slots.rows, Slots.pattern, Slots.reach]; grind

theorem pure_holed (height : rows = 2 ∨ rows = 3) (inside : hole < n)
    (is : P.Is rows n fun i j => j = hole ↔ i ≠ 1)
    (start : hole = 0 ∨ kind.down) (finish : rows = 2 ∨ hole + 1 = n ∨ kind.up) : P.Pure kind := by
  refine pure_slots (n := n) (up := hole) (down := if rows = 2 then n else hole) (hole := hole)
    (is.reword ?_ rfl ?_) (by omega) (by grind) (by grind) (by grind)
  all_goals simp only [Slots.rows, Slots.pattern, Slots.reach]; grind

theorem pure_bent (height : rows = 2 ∨ rows = 3) (later : 0 < down) (below : down < n)
    (is : P.Is rows n fun i j => i = 0 ∧ j ≤ 1 ∨ i = 1 ∧ 0 < j ∨ i = 2 ∧ j = down)
    (finish : rows = 2 ∨ down + 1 = n ∨ kind.up) : P.Pure kind := by
  obtain ⟨m, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
  have positive : 0 < m := by omega
  let T := slots m 0 (if rows = 2 then m else down - 1) m
  refine pure_of_plane (p := T.rows) (one := T.bent) (is.reword ?_ rfl ?_) (Nat.succ_pos _)
    (Nat.succ_pos m) fun _ _ _ _ shape => count_bent (T := T) ⟨positive, rfl, Nat.le_refl m⟩
      (suits_plane shape positive (by omega) (by omega) (by grind))
  all_goals simp only [T, Slots.rows, Slots.bent, Slots.pattern, Slots.reach]; grind

end Avoidsat.Matrix
