import Avoidsat.Layered.Ferrers

/-!
# Direct sums

For a pattern `P ⊕ Q`, split the cells into those with a copy of `P` strictly above and to the left,
and the rest. Each part is a Ferrers shape, the first turned round. The filling is maximal in each
on its own, and the two counts add up to a number that does not depend on where the border runs.
-/

namespace Avoidsat.Layered

variable {F : Filling} {S : Nat → Nat → Prop} {P : Pattern} {h w r : Nat}

/-- Purity where a copy counts only if it is strictly above and to the left of a cell. -/
theorem Pure.strictly (pure : Pure P) (positive : 0 < P.size) (shape : Ferrers h w S)
    (clear : ∀ i j, S i j → ¬ Copy F P 0 i 0 j)
    (blocked : ∀ i j, S i j → ¬ F i j → ∃ x y, S x y ∧ Copy (put F i j) P 0 x 0 y) :
    count h w (fun i j => S i j ∧ ¬ F i j) =
      count h w fun i j => S i j ∧ P.size ≤ i ∧ P.size ≤ j := by
  have up {i j} (cell : S (i + 1) (j + 1)) : S i j := shape.closed cell (by omega) (by omega)
  have down {i j} (cell : S i j) (zero : ¬ F i j) : S (i + 1) (j + 1) :=
    have ⟨x, y, corner, copy⟩ := blocked i j cell zero
    have := copy.uses (clear x y corner)
    shape.closed corner (by omega) (by omega)
  have inner := pure h w (fun i j => S (i + 1) (j + 1)) F
    ⟨fun cell => shape.inside (up cell), fun cell _ _ => shape.closed cell (by omega) (by omega)⟩
    ⟨fun i j => clear _ _, fun i j cell zero avoids =>
      have ⟨x, y, corner, copy⟩ := blocked i j (up cell) zero
      have := copy.room positive
      avoids (x - 1) (y - 1) (shape.closed corner (by omega) (by omega)) (copy.widen (by omega))⟩
  rw [← count_shift (p := fun i j => S i j ∧ P.size ≤ i ∧ P.size ≤ j), ← inner]
  · exact count_congr fun i j _ _ => ⟨fun h => ⟨down h.1 h.2, h.2⟩, fun h => ⟨up h.1, h.2⟩⟩
  · exact fun i j cell => by have := shape.inside cell.1; omega

theorem Pure.plus_one (pure : Pure P) (positive : 0 < P.size) : Pure (P.plus (decreasing 1)) := by
  intro h w S F shape maximal
  have clear (i j) (cell : S i j) (one : F i j) : ¬ Copy F P 0 i 0 j := fun copy =>
    maximal.1 i j cell (copy.plus (copy_one.2 ⟨i, j, by simpa⟩) Nat.one_pos)
  have before := pure.strictly (h := h) (w := w) (F := F)
    (S := fun i j => S i j ∧ ¬ Copy F P 0 i 0 j) positive
    ⟨fun cell => shape.inside cell.1, fun cell above left =>
      ⟨shape.closed cell.1 above left, fun copy => cell.2 (copy.widen (by omega))⟩⟩
    (fun _ _ cell => cell.2) fun i j cell zero => by
      obtain ⟨a, b, corner, copy⟩ : ∃ a b, S a b ∧
          Copy (put F i j) (P.plus (decreasing 1)) 0 (a + 1) 0 (b + 1) := by
        simpa [AvoidsIn] using maximal.2 i j cell.1 zero
      obtain ⟨_, _, first, last⟩ := copy.split Nat.one_pos
      obtain ⟨x, y, _, _, _, _, one⟩ := copy_one.1 last
      have inside : S x y := shape.closed corner (by omega) (by omega)
      refine ⟨x, y, ?_, first.widen (by omega)⟩
      rcases one with ⟨rfl, rfl⟩ | one
      · exact cell
      · exact ⟨inside, clear x y inside one⟩
  let after := fun i j => S i j ∧ Copy F P 0 i 0 j
  refine ((count_union (q := after) ?_).trans (congrArg (· + _) before)).trans (count_union ?_).symm
  · intro i j _ _; have := clear i j; grind
  · intro i j _ _
    have (copy : Copy F P 0 i 0 j) := copy.room positive
    have : (P.plus (decreasing 1)).size = P.size + 1 := rfl
    grind

/-- Purity for a Ferrers shape in the bottom right corner. -/
theorem zeros_turned (closed : ∀ {i j x y}, S i j → i ≤ x → j ≤ y → S x y)
    (clear : ∀ i j, S i j → ¬ Copy F (decreasing (r + 1)) i h j w)
    (blocked : ∀ i j, i < h → j < w → S i j → ¬ F i j →
      ∃ x y, S x y ∧ Copy (put F i j) (decreasing (r + 1)) x h y w) :
    count h w (fun i j => S i j ∧ ¬ F i j) =
      count h w fun i j => S i j ∧ i + r < h ∧ j + r < w := by
  have turned := pure_decreasing r h w (fun i j => i < h ∧ j < w ∧ turn h w S i j) (turn h w F)
    ⟨fun cell => ⟨cell.1, cell.2.1⟩,
      fun ⟨_, _, cell⟩ _ _ => ⟨by omega, by omega, closed cell (by omega) (by omega)⟩⟩
    ⟨fun i j ⟨_, _, cell⟩ copy => clear _ _ cell <|
      ((copy.turn (h := h) (w := w) (by omega)).widen (by omega)).imp fun x y _ _ _ _ one => by
        rwa [turn, turn, Nat.sub_sub_self (by omega), Nat.sub_sub_self (by omega)] at one,
    fun i j ⟨_, _, cell⟩ zero avoids => by
      obtain ⟨x, y, corner, copy⟩ := blocked _ _ (by omega) (by omega) cell zero
      have : x + (r + 1) ≤ h ∧ y + (r + 1) ≤ w := copy.room (Nat.succ_pos r)
      refine avoids (h - 1 - x) (w - 1 - y)
        ⟨by omega, by omega, closed corner (by omega) (by omega)⟩ ?_
      exact ((copy.turn (h := h) (w := w) (by omega)).widen (by omega)).imp fun _ _ _ _ _ _ =>
        Or.imp_left (by omega)⟩
  rw [← count_turn, ← count_turn (p := fun i j => S i j ∧ i + r < h ∧ j + r < w)]
  refine ((count_congr ?_).trans turned).trans (count_congr ?_) <;> intro i j _ _ <;>
    simp only [turn, decreasing] <;> clear turned closed clear blocked <;> grind

/-- The number of zeros of a maximal `h` × `w` matrix for `P ⊕ decreasing (r + 1)`. -/
theorem Pure.plus_decreasing (pure : Pure P) (positive : 0 < P.size)
    (avoids : ¬ Copy F (P.plus (decreasing (r + 1))) 0 h 0 w)
    (maximal : ∀ i j, i < h → j < w → ¬ F i j →
      Copy (put F i j) (P.plus (decreasing (r + 1))) 0 h 0 w) :
    count h w (fun i j => ¬ F i j) = (h - r - P.size) * (w - r - P.size) := by
  -- The decreasing block cannot start in the last `r` rows or columns, so they may join this part.
  let after := fun i j =>
    Copy F P 0 i 0 j ∨ (P.size ≤ i ∧ P.size ≤ j ∧ (h ≤ i + r ∨ w ≤ j + r))
  have closed {i j x y} (cell : after i j) (_ : i ≤ x) (_ : j ≤ y) : after x y :=
    cell.imp (·.widen (by omega)) (by omega)
  have room {G x y} (copy : Copy G (decreasing (r + 1)) x h y w) :
    x + (r + 1) ≤ h ∧ y + (r + 1) ≤ w := copy.room (Nat.succ_pos r)
  have clear (i j) (cell : after i j) : ¬ Copy F (decreasing (r + 1)) i h j w := fun copy =>
    cell.elim (fun first => avoids (first.plus copy (Nat.succ_pos r))) (by have := room copy; omega)
  have upper := pure.strictly (h := h) (w := w) (F := F)
    (S := fun i j => i < h ∧ j < w ∧ ¬ after i j) positive
    ⟨fun cell => ⟨cell.1, cell.2.1⟩,
      fun ⟨_, _, cell⟩ above left => ⟨by omega, by omega, fun h => cell (closed h above left)⟩⟩
    (fun _ _ cell copy => cell.2.2 (.inl copy)) fun i j ⟨hi, hj, cell⟩ zero => by
      obtain ⟨x, y, first, last⟩ := (maximal i j hi hj zero).split (Nat.succ_pos r)
      have := room last
      refine ⟨x, y, ⟨by omega, by omega, fun corner => ?_⟩, first⟩
      have := last.uses (clear x y corner)
      exact cell (closed corner (by omega) (by omega))
  have lower := zeros_turned (S := after) closed clear fun i j hi hj cell zero => by
    obtain ⟨x, y, first, last⟩ := (maximal i j hi hj zero).split (Nat.succ_pos r)
    refine ⟨x, y, Classical.byContradiction fun corner => ?_, last⟩
    have := first.uses fun copy => corner (.inl copy)
    exact corner (closed cell (by omega) (by omega))
  rw [← count_box (h := h) (w := w) (Nat.sub_le h r) (Nat.sub_le w r) fun _ _ _ _ => Iff.rfl]
  refine ((count_union ?_).trans (congr (congrArg _ upper) lower)).trans (count_union ?_).symm
  all_goals clear upper lower clear room closed maximal
  · grind
  · intro i j _ _
    have (copy : Copy F P 0 i 0 j) := copy.room positive
    grind

end Avoidsat.Layered
