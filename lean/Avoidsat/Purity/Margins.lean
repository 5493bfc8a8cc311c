import Avoidsat.Purity.Crop
import Avoidsat.Purity.Region

/-!
# Outer empty lines keep a pattern pure

Let `Q` be a part of `P` that has all its ones. A copy of `Q` extends to one of `P` just if the
shape has room for the other lines. So a filling is maximal for `Q` where there is room, and has
ones elsewhere.
-/

namespace Avoidsat.Matrix

variable {M P : Matrix} {S : (Nat → Nat) → Prop} {kind : Kind} {first small sides : List Nat}
  {entry : Cell → Bool} {a : Nat}

/-- How many lines the part lacks on this axis. -/
def slack (P : Matrix) (small : List Nat) (a : Nat) : Nat := P.sides.getD a 0 - small.getD a 0

/-- The board without as many lines. -/
def narrowed (P : Matrix) (small sides : List Nat) : List Nat :=
  Cell.of sides.length fun a => sides.getD a 0 - P.slack small a

@[simp] theorem length_narrowed : (P.narrowed small sides).length = sides.length := Cell.length_of

theorem getD_narrowed (near : a < sides.length) :
    (P.narrowed small sides).getD a 0 = sides.getD a 0 - P.slack small a := Cell.getD_of near

/-- The cells of the narrowed board where the shape has room for the lines that the part lacks. -/
def Roomy (P : Matrix) (small : List Nat) (S : (Nat → Nat) → Prop) (x : Nat → Nat) : Prop :=
  S x ∧ S fun a => x a + P.slack small a

theorem roomy_region (region : Region kind sides S) :
    Region kind (P.narrowed small sides) (P.Roomy small S) := by
  refine ⟨fun cell a near => ?_, fun low high h => ⟨region.convex low.1 high.1 fun a near => ?_,
      region.convex low.2 high.2 fun a near => ?_⟩,
    fun down _ _ high h => ⟨region.down down high.1 fun a near => ?_,
      region.down down high.2 fun a near => ?_⟩,
    fun up _ _ low h => ⟨region.up up low.1 fun a near => ?_, region.up up low.2 fun a near => ?_⟩⟩
  · rw [length_narrowed] at near
    exact getD_narrowed near ▸ Nat.lt_sub_of_add_lt (region.inside cell.2 a near)
  all_goals
    have := h a (by simpa)
    have := getD_narrowed (P := P) (small := small) near
    omega

/-- The part has all the ones of `P`. -/
def FullPart (P : Matrix) (first small : List Nat) : Prop :=
  P.HasPart first small ∧ ∀ c ∈ P.ones, ∀ a, a < P.sides.length →
    first.getD a 0 ≤ c.getD a 0 ∧ c.getD a 0 < first.getD a 0 + small.getD a 0

instance : Decidable (P.FullPart first small) := by unfold FullPart; infer_instance

theorem HasPart.slack (h : P.HasPart first small) (near : a < P.sides.length) :
    0 < small.getD a 0 ∧ first.getD a 0 ≤ P.slack small a ∧
      small.getD a 0 + P.slack small a = P.sides.getD a 0 := by
  have := h.2 a near
  rw [Matrix.slack]
  omega

theorem HasPart.holds_part (h : P.HasPart first small) (copy : M.Holds S P)
    (region : Region kind M.sides S) (more : ∀ c ∈ cells (P.narrowed small M.sides),
      P.Roomy small S (c.getD · 0) → M.entry (shift first c) → entry c) :
    Holds ⟨P.narrowed small M.sides, entry⟩ (P.Roomy small S) (P.part first small) := by
  obtain ⟨low, high, start, finish, line, whole, within, ones⟩ := copy
  have dimension := h.1.trans whole.1
  have margins (a) (near : a < M.sides.length) (i) (taken : i < small.getD a 0) :
      low a + first.getD a 0 ≤ line a (first.getD a 0 + i) ∧
        line a (first.getD a 0 + i) + P.slack small a ≤ high a + first.getD a 0 := by
    have := h.slack (whole.1 ▸ near)
    have := (whole.2 a near).gap (Nat.zero_le (first.getD a 0 + i))
    have := (whole.2 a near).gap (i := first.getD a 0 + i) (j := P.sides.getD a 0 - 1)
    have := (within a near 0 (by omega)).1
    have : _ < high a + 1 := (within a near (P.sides.getD a 0 - 1) (by omega)).2
    omega
  have roomy {x} (between : ∀ a, a < M.sides.length → ∃ i, i < small.getD a 0 ∧
      (x a = low a ∨ x a = high a - P.slack small a ∨
        x a = line a (first.getD a 0 + i) - first.getD a 0)) : P.Roomy small S x := by
    constructor <;> refine region.convex start finish fun a near => ?_ <;>
      obtain ⟨i, taken, _⟩ := between a near <;> have := margins a near i taken <;> omega
  have solid (a) (near : a < M.sides.length) := h.solid.1 a (dimension ▸ near)
  have embeds : Embeds small (P.narrowed small M.sides) fun a i =>
      line a (first.getD a 0 + i) - first.getD a 0 := by
    refine ⟨by simpa, fun a near => ?_⟩
    rw [length_narrowed] at near
    have := h.slack (whole.1 ▸ near)
    refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ <;> have := margins a near i <;> dsimp only
    · have := (whole.2 a near).1 (first.getD a 0 + i) (first.getD a 0 + j)
      omega
    · have := region.inside finish a near
      rw [getD_narrowed near]
      omega
  refine ⟨low, fun a => high a - P.slack small a, roomy fun a near => ⟨0, solid a near, .inl rfl⟩,
    roomy fun a near => ⟨0, solid a near, .inr (.inl rfl)⟩, _, embeds, fun a near i taken => ?_,
    fun c on one => ?_⟩
  · have := margins a (length_narrowed ▸ near) i taken
    dsimp only
    omega
  obtain ⟨length, inside⟩ := mem_cells (sides := small) |>.1 on
  refine more _ (embeds.mem on) (roomy fun a near =>
    ⟨_, inside a (by omega), .inr (.inr (getD_mapIdx (by omega)))⟩) ?_
  refine Eq.trans (congrArg M.entry ?_) (ones _ (h.shift_mem on) one)
  simp only [shift, List.mapIdx_mapIdx]
  exact mapIdx_congr on fun a i (near : a < small.length) taken => by
    have := margins a (dimension ▸ near) i taken
    simp only [Function.comp]
    omega

theorem FullPart.holds_whole (h : P.FullPart first small) (region : Region kind M.sides S)
    (copy : (M.part first (P.narrowed small M.sides)).Holds (P.Roomy small S)
      (P.part first small)) : M.Holds S P := by
  obtain ⟨low, high, start, finish, line, embeds, within, ones⟩ := copy
  simp only [Matrix.part, length_narrowed] at embeds within
  have dimension : P.sides.length = M.sides.length := by rw [← h.1.1, embeds.1, length_narrowed]
  let whole (a i : Nat) := if i < first.getD a 0 then low a + i
    else if i < first.getD a 0 + small.getD a 0 then first.getD a 0 + line a (i - first.getD a 0)
    else high a + 1 + i - small.getD a 0
  have between (a) (near : a < M.sides.length) (i) (_ : i < P.sides.getD a 0) :
      low a ≤ whole a i ∧ whole a i < high a + P.slack small a + 1 := by
    have := h.1.slack (dimension ▸ near)
    have := within a near (i - first.getD a 0)
    have := within a near 0
    simp only [whole]
    (repeat' split) <;> omega
  refine ⟨_, _, start.1, finish.2, whole, ⟨dimension, fun a near => ⟨fun i j _ _ => ?_,
    fun i taken => ?_⟩⟩, between, fun c on one => ?_⟩
  · have := (embeds.2 a (by simpa)).1 (i - first.getD a 0) (j - first.getD a 0)
    have := h.1.slack (dimension ▸ near)
    have := within a near (i - first.getD a 0)
    have := within a near (j - first.getD a 0)
    have := within a near 0
    simp only [whole]
    (repeat' split) <;> omega
  · have := between a near i taken
    have := region.inside finish.2 a near
    omega
  obtain ⟨e, inside, rfl⟩ := exists_shift ((mem_cells.1 on).1.trans h.1.1.symm)
    (h.1.1 ▸ h.2 c (mem_ones.2 ⟨on, one⟩))
  refine Eq.trans (congrArg M.entry ?_) (ones e inside one)
  simp only [shift, List.mapIdx_mapIdx]
  exact mapIdx_congr inside fun a i _ _ => by
    simp only [Function.comp, whole]
    rw [if_neg (by omega), if_pos (by omega), Nat.add_sub_cancel_left]

theorem Pure.of_part (pure : (P.part first small).Pure kind) (h : P.FullPart first small) :
    P.Pure kind := by
  refine (pure_iff_balanced h.1.solid.2).2 fun M S dimension region fills => ?_
  have same {sides c} (on : c ∈ cells sides) : Cell.of sides.length (c.getD · 0) = c :=
    Cell.of_eq (mem_cells.1 on).1 fun _ _ => rfl
  have room (a) (near : a < M.sides.length) := h.1.slack (dimension ▸ near)
  have inner := roomy_region (P := P) (small := small) region
  have clear := mt (h.holds_whole region) fills.clear
  have moved {c} (on : c ∈ cells (P.narrowed small M.sides)) (cell : P.Roomy small S (c.getD · 0)) :
      shift first c ∈ cells M.sides ∧ S ((shift first c).getD · 0) := by
    have length := (mem_cells.1 on).1.trans length_narrowed
    have inside : S ((shift first c).getD · 0) := region.convex cell.1 cell.2 fun a near => by
      have := room a near
      rw [shift, getD_mapIdx (by omega)]
      dsimp only
      omega
    exact ⟨mem_cells.2 ⟨by simpa [shift], region.inside inside⟩, inside⟩
  have blocked {c} (on : c ∈ cells M.sides) (cell : S (c.getD · 0)) (zero : M.entry c = false) :
      (M.put c).Holds S P := same on ▸ fills.blocked _ cell ((same on).symm ▸ zero)
  have balanced := (pure_iff_balanced h.1.solid.1).1 pure
    (M.part first (P.narrowed small M.sides)) _
    (length_narrowed.trans (dimension.trans h.1.1.symm)) inner ⟨clear, fun x cell zero => by
      have ⟨on, cell⟩ := moved (Cell.of_mem (inner.inside cell))
        (inner.congr cell fun _ => Cell.getD_of)
      refine h.1.holds_part (M := M.put _) (blocked on cell zero) region fun c _ _ one => ?_
      simp only [put_entry, Bool.or_eq_true, beq_iff_eq] at one ⊢
      exact one.imp_left shift_injective⟩
  refine .trans ?_ (balanced.trans ?_)
  · let back (c : Cell) := c.mapIdx fun a i => i - first.getD a 0
    have undo (c) : back (shift first c) = c := by simp [back, shift, Function.comp_def]
    refine countCells_bijection back (shift first) (fun c on ⟨cell, zero⟩ => ?_)
      fun c on ⟨cell, zero⟩ => ?_
    · rw [same on] at zero
      obtain ⟨e, inside, roomy, rfl⟩ : ∃ e ∈ cells (P.narrowed small M.sides),
          P.Roomy small S (e.getD · 0) ∧ shift first e = c :=
        Classical.byContradiction fun none => clear <|
          h.1.holds_part (M := M.put c) (blocked on cell zero) region fun e inside roomy one =>
            (Bool.or_eq_true_iff.1 one).resolve_left fun is => none ⟨e, inside, roomy, eq_of_beq is⟩
      rw [undo]
      exact ⟨inside, ⟨roomy, (congrArg _ (same inside)).trans zero⟩, rfl⟩
    · have ⟨inside, cell⟩ := moved on cell
      rw [same on] at zero
      exact ⟨inside, ⟨cell, (congrArg _ (same inside)).trans zero⟩, undo c⟩
  · refine countCells_bijection id id (fun c on ⟨low, high⟩ => ⟨?_, ⟨low.1, ?_⟩, rfl⟩)
      fun c on ⟨low, high⟩ => ?_
    · exact mem_cells.2 ⟨(mem_cells.1 on).1.trans length_narrowed, region.inside low.1⟩
    · exact region.congr high.2 fun a near => by
        have := room a near
        simp only [Matrix.part, id]
        omega
    have roomy : P.Roomy small S (c.getD · 0) ∧
        P.Roomy small S fun a => c.getD a 0 + (small.getD a 0 - 1) := by
      refine ⟨⟨low, ?_⟩, ?_, ?_⟩ <;> refine region.convex low high fun a near => ?_ <;>
        have := room a near <;> (try dsimp only) <;> omega
    exact ⟨mem_cells.2 ⟨(mem_cells.1 on).1.trans length_narrowed.symm, inner.inside roomy.1⟩, roomy,
      rfl⟩

end Avoidsat.Matrix
