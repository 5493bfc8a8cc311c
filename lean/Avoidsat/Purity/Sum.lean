import Avoidsat.Purity.Region

/-!
# The sum lemma, in any dimension

A filling that is maximal for `P ⊕ Q` falls into two parts. The cells with a copy of `P` strictly
before them form an up-set, where it is maximal for `Q`. The cells where a copy of `P` must not end
form a down-set, where it is maximal for `P`. The boxes of the two parts are those of the sum.
-/

namespace Avoidsat.Matrix

variable {M P Q : Matrix} {S : (Nat → Nat) → Prop} {low middle stop x y : Nat → Nat} {c : Cell}
  {down up : Bool} {a : Nat}

/-- `P` and `Q` have a direct sum: they have the same positive number of axes, and no side 0. -/
structure Summable (P Q : Matrix) : Prop where
  same : Q.sides.length = P.sides.length
  axis : 0 < P.sides.length
  left : Solid P.sides
  right : Solid Q.sides

instance : Decidable (Summable P Q) :=
  decidable_of_iff (_ ∧ _ ∧ _ ∧ _)
    ⟨fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩, fun ⟨a, b, c, d⟩ => ⟨a, b, c, d⟩⟩

namespace Summable

theorem length (h : Summable P Q) : (P.plus Q).sides.length = P.sides.length := by
  simp [plus, h.same]

theorem side (h : Summable P Q) (a : Nat) :
    (P.plus Q).sides.getD a 0 = P.sides.getD a 0 + Q.sides.getD a 0 :=
  getD_zipWith h.same.symm a

theorem solid (h : Summable P Q) : Solid (P.plus Q).sides := fun a near => by
  have := h.left a (h.length ▸ near)
  rw [h.side]
  omega

/-- The ones of the sum are those of `P`, and those of `Q` moved past `P`. -/
theorem one_iff (h : Summable P Q) : c ∈ cells (P.plus Q).sides ∧ (P.plus Q).entry c ↔
    c ∈ cells P.sides ∧ P.entry c ∨
      ∃ e ∈ cells Q.sides, Q.entry e ∧ c = e.mapIdx fun a i => P.sides.getD a 0 + i := by
  have same := h.same
  have all (test : Nat × Nat → Bool) (length : c.length = P.sides.length) :
      (c.zip P.sides).all test ↔ ∀ a, a < P.sides.length → test (c.getD a 0, P.sides.getD a 0) := by
    rw [List.all_eq_true, List.forall_mem_iff_forall_getElem]
    simp +contextual [length]
  have less (length : c.length = P.sides.length) (a) :
      (c.zipWith (· - ·) P.sides).getD a 0 = c.getD a 0 - P.sides.getD a 0 :=
    getD_zipWith length a
  simp only [mem_cells, h.length, h.side, same]
  constructor
  · intro ⟨⟨length, inside⟩, one⟩
    simp only [plus, all _ length, decide_eq_true_eq] at one
    split at one; · exact .inl ⟨⟨length, ‹_›⟩, one⟩
    simp only [Bool.and_eq_true, all _ length, decide_eq_true_eq] at one
    refine .inr ⟨_, ⟨by simp [length], fun a near => ?_⟩, one.2,
      Cell.ext (by simp [length]) fun a near => ?_⟩ <;> have := one.1 a (by omega)
    · have := inside a near; rw [less length]; omega
    · rw [getD_mapIdx (by simp; omega), less length]; omega
  · rintro (⟨⟨length, inside⟩, one⟩ | ⟨e, ⟨short, inside⟩, one, moved⟩)
    · refine ⟨⟨length, fun a near => Nat.lt_add_right _ (inside a near)⟩, ?_⟩
      simp only [plus, all _ length, decide_eq_true_eq]
      rwa [if_pos inside]
    · have length : c.length = P.sides.length := by simp [moved, short]
      have line (a) (near : a < P.sides.length) : c.getD a 0 = P.sides.getD a 0 + e.getD a 0 :=
        moved ▸ getD_mapIdx (by omega)
      refine ⟨⟨length, fun a near => by have := inside a near; have := line a near; omega⟩, ?_⟩
      simp only [plus, all _ length, decide_eq_true_eq]
      rw [if_neg fun early => by have := early 0 h.axis; have := line 0 h.axis; omega,
        Cell.ext (c := c.zipWith (· - ·) P.sides) (e := e) (by simp; omega) fun a near => by
          have := line a (by simp at near; omega); rw [less length]; omega]
      simp only [Bool.and_eq_true, all _ length, decide_eq_true_eq]
      exact ⟨fun a near => by have := line a near; omega, one⟩

theorem split (h : Summable P Q) (copy : M.Spans (P.plus Q) low stop) :
    ∃ middle, M.Spans P low middle ∧ M.Spans Q middle stop := by
  obtain ⟨line, ⟨dimension, picks⟩, within, ones⟩ := copy
  simp only [h.side, h.length] at picks within dimension
  refine ⟨fun a => line a (P.sides.getD a 0),
    ⟨line, ⟨dimension, fun a near => ?_⟩, fun a near i taken => ?_, fun c on one => ?_⟩,
    fun a i => line a (P.sides.getD a 0 + i), ⟨h.same.trans dimension, fun a near => ?_⟩,
    fun a near i taken => ?_, fun c on one => ?_⟩
  · exact ⟨fun i j lt _ => (picks a near).1 i j lt (by omega),
      fun i _ => (picks a near).2 i (by omega)⟩
  · have := h.right a (by have := h.same; omega)
    exact ⟨(within a near i (by omega)).1, (picks a near).1 _ _ taken (by omega)⟩
  · exact And.elim (ones c) (h.one_iff.2 (.inl ⟨on, one⟩))
  · exact ⟨fun i j _ _ => (picks a near).1 _ _ (by omega) (by omega),
      fun i _ => (picks a near).2 _ (by omega)⟩
  · exact ⟨Nat.le_of_add_right_le ((picks a near).gap (by omega) (by omega)),
      (within a near _ (by omega)).2⟩
  · simpa only [List.mapIdx_mapIdx, Function.comp_def] using
      And.elim (ones _) (h.one_iff.2 (.inr ⟨c, on, one, rfl⟩))

theorem join (h : Summable P Q) (first : M.Spans P low middle) (second : M.Spans Q middle stop) :
    M.Spans (P.plus Q) low stop := by
  have before := first.room h.left
  have after := second.room h.right
  obtain ⟨f, fEmbeds, fWithin, fOnes⟩ := first
  obtain ⟨g, gEmbeds, gWithin, gOnes⟩ := second
  refine ⟨fun a i => if i < P.sides.getD a 0 then f a i else g a (i - P.sides.getD a 0),
    ⟨h.length.trans fEmbeds.1, fun a near => ?_⟩, fun a near i => ?_,
    fun c => and_imp.1 fun both => ?_⟩
  · rw [h.side]
    refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ <;> dsimp only
    · have := (fEmbeds.2 a near).1 i j
      have := (gEmbeds.2 a near).1 (i - P.sides.getD a 0) (j - P.sides.getD a 0)
      have := fWithin a near i
      have := gWithin a near (j - P.sides.getD a 0)
      split <;> split <;> omega
    · split
      · exact (fEmbeds.2 a near).2 i ‹_›
      · exact (gEmbeds.2 a near).2 _ (by omega)
  · have := before a near
    have := after a near
    have := fWithin a near i
    have := gWithin a near (i - P.sides.getD a 0)
    simp only [h.side]
    split <;> omega
  · obtain ⟨on, one⟩ | ⟨e, on, one, rfl⟩ := h.one_iff.1 both
    · rw [mapIdx_congr (g := f) on fun _ _ _ early => if_pos early]
      exact fOnes c on one
    · rw [List.mapIdx_mapIdx, ← gOnes e on one]
      exact congrArg M.entry <| mapIdx_congr on fun _ _ _ _ => by
        rw [Function.comp_apply, if_neg (by omega), Nat.add_sub_cancel_left]

end Summable

/-- A copy of `P` starts in `S`, and ends strictly before `x`. -/
def Follows (M P : Matrix) (S : (Nat → Nat) → Prop) (x : Nat → Nat) : Prop :=
  ∃ low, S low ∧ M.Spans P low x

theorem Follows.mono (h : M.Follows P S x) (le : ∀ a, a < M.sides.length → x a ≤ y a) :
    M.Follows P S y :=
  h.imp fun _ => .imp_right (·.widen fun a near => ⟨Nat.le_refl _, le a near⟩)

/-- The part of `S` in which `M` has to avoid `Q`. -/
def Late (M P : Matrix) (S : (Nat → Nat) → Prop) (x : Nat → Nat) : Prop := S x ∧ M.Follows P S x

/-- The part of `S` in which `M` avoids `P`, with room for `Q` after it. -/
def Early (M P Q : Matrix) (S : (Nat → Nat) → Prop) (x : Nat → Nat) : Prop :=
  S x ∧ S (fun a => x a + Q.sides.getD a 0) ∧ ¬ M.Follows P S (x · + 1)

theorem late_region (region : Region ⟨down, up⟩ M.sides S) :
    Region ⟨false, up⟩ M.sides (M.Late P S) :=
  ⟨fun cell => region.inside cell.1,
    fun low high between => ⟨region.convex low.1 high.1 between, low.2.mono (between · · |>.1)⟩,
    nofun, fun h _ _ low le => ⟨region.up h low.1 le, low.2.mono (le · · |>.1)⟩⟩

theorem early_region (region : Region ⟨down, up⟩ M.sides S) :
    Region ⟨down, false⟩ M.sides (M.Early P Q S) := by
  have below {x high} (cell : S x) (early : M.Early P Q S high)
      (le : ∀ a, a < M.sides.length → x a ≤ high a) : M.Early P Q S x :=
    ⟨cell, region.convex cell early.2.1 fun a near => by have := le a near; omega,
      fun h => early.2.2 (h.mono fun a near => Nat.succ_le_succ (le a near))⟩
  exact ⟨fun cell => region.inside cell.1,
    fun low high between => below (region.convex low.1 high.1 between) high (between · · |>.2),
    fun h _ _ high le => below (region.down h high.1 le) high le, nofun⟩

theorem Early.not_late (early : M.Early P Q S x) : ¬ M.Late P S x := fun late =>
  early.2.2 (late.2.mono fun _ _ => Nat.le_succ _)

theorem Summable.fills (h : Summable P Q) (dimension : M.sides.length = P.sides.length)
    (region : Region ⟨down, up⟩ M.sides S) (fills : M.Fills S (P.plus Q)) :
    M.Fills (M.Early P Q S) P ∧ M.Fills (M.Late P S) Q ∧
      ∀ x, S x → M.entry (Cell.of M.sides.length x) = false → M.Early P Q S x ∨ M.Late P S x := by
  have earlyClear : ¬ M.Holds (M.Early P Q S) P := fun ⟨_, _, low, high, copy⟩ =>
    high.2.2 ⟨_, low.1, copy⟩
  have lateClear : ¬ M.Holds (M.Late P S) Q := fun ⟨_, _, ⟨_, _, low, first⟩, high, second⟩ =>
    fills.clear ⟨_, _, low, high.1, h.join first second⟩
  suffices either : ∀ x, S x → M.entry (Cell.of M.sides.length x) = false →
      M.Early P Q S x ∧ (M.put (Cell.of M.sides.length x)).Holds (M.Early P Q S) P ∨
        M.Late P S x ∧ (M.put (Cell.of M.sides.length x)).Holds (M.Late P S) Q from
    ⟨⟨earlyClear, fun x cell zero => ((either x cell.1 zero).resolve_right (cell.not_late ·.1)).2⟩,
      ⟨lateClear, fun x cell zero => ((either x cell.1 zero).resolve_left (·.1.not_late cell)).2⟩,
      fun x cell zero => (either x cell zero).imp And.left And.left⟩
  intro x cell zero
  obtain ⟨low, high, start, finish, copy⟩ := fills.blocked x cell zero
  obtain ⟨middle, first, second⟩ := h.split copy
  have room (a) (near : a < M.sides.length) := And.intro
    (And.intro (h.left a (dimension ▸ near)) (h.right a (h.same ▸ dimension ▸ near)))
    (And.intro (first.room h.left a near) (second.room h.right a near))
  by_cases follows : M.Follows P S middle
  · have corner : M.Late P S middle :=
      ⟨region.convex start finish fun a near => by have := room a near; omega, follows⟩
    have last : M.Late P S high :=
      ⟨finish, follows.mono fun a near => by have := room a near; omega⟩
    have uses := second.uses fun copy => lateClear ⟨_, _, corner, last, copy⟩
    exact .inr ⟨⟨cell, follows.mono (uses · · |>.1)⟩, _, _, corner, last, second⟩
  · have early {y} (between : ∀ a, a < M.sides.length → low a ≤ y a ∧ y a < middle a) :
        M.Early P Q S y := by
      refine ⟨region.convex start finish ?_, region.convex start finish ?_,
        fun h => follows (h.mono (between · · |>.2))⟩ <;>
        exact fun a near => by have := room a near; have := between a near; omega
    refine .inl ⟨early (first.uses fun copy => follows ⟨_, start, copy⟩), low, (middle · - 1),
      early ?_, early ?_, first.widen ?_⟩ <;> exact fun a near => by
        have := room a near
        try dsimp only
        omega

theorem Summable.boxes (h : Summable P Q) (dimension : M.sides.length = P.sides.length)
    (region : Region ⟨down, up⟩ M.sides S) :
    countPoints M.sides (fun x => S x ∧ S fun a => x a + ((P.plus Q).sides.getD a 0 - 1)) =
      countPoints M.sides (fun x => M.Early P Q S x ∧
        M.Early P Q S fun a => x a + (P.sides.getD a 0 - 1)) +
      countPoints M.sides fun x =>
        M.Late P S x ∧ M.Late P S fun a => x a + (Q.sides.getD a 0 - 1) := by
  have solid (a) (near : a < M.sides.length) :=
    And.intro (h.left a (dimension ▸ near)) (h.right a (h.same ▸ dimension ▸ near))
  simp only [h.side]
  let box (x : Nat → Nat) := S x ∧ S fun a => x a + (P.sides.getD a 0 + Q.sides.getD a 0 - 1)
  let follows (x : Nat → Nat) := M.Follows P S fun a => x a + P.sides.getD a 0
  have parts : countPoints M.sides box = countPoints M.sides (fun x => box x ∧ ¬ follows x) +
      countPoints M.sides fun x => box x ∧ follows x := countCells_union fun _ _ => by grind
  refine parts.trans (congr (congrArg _ (countCells_congr fun c _ => ?_)) ?_)
  · refine ⟨fun ⟨⟨low, high⟩, clear⟩ =>
      ⟨⟨low, region.convex low high ?_, fun h => clear (h.mono ?_)⟩,
        region.convex low high ?_, region.convex low high ?_, fun h => clear (h.mono ?_)⟩,
      fun ⟨low, high⟩ => ⟨⟨low.1, region.congr high.2.1 ?_⟩, fun h => high.2.2 (Follows.mono h ?_)⟩⟩
    all_goals intro a near; have := solid a near; (try dsimp only); omega
  · refine countPoints_shift (P.sides.getD · 0) (fun x y moved => ?_)
      fun y ⟨⟨cell, _, _, copy⟩, _⟩ a near =>
        ⟨by have := copy.room h.left a near; omega, region.inside cell a near⟩
    constructor
    · refine fun ⟨⟨low, high⟩, after⟩ => ⟨⟨region.convex low high ?_, Follows.mono after ?_⟩,
        region.convex low high ?_, Follows.mono after ?_⟩
      all_goals intro a near; have := solid a near; have := moved a near; (try dsimp only); omega
    · intro ⟨⟨cell, _, low, copy⟩, high, _⟩
      refine ⟨⟨region.convex low cell ?_, region.congr high ?_⟩, _, low, copy.widen ?_⟩
      all_goals
        intro a near
        have := solid a near
        have := moved a near
        have := copy.room h.left a near
        omega

/-- The sum lemma. If `P` is pure on all shapes, the sum needs no down-set; likewise for `Q`. -/
theorem Pure.plus (first : P.Pure ⟨down, false⟩) (second : Q.Pure ⟨false, up⟩)
    (h : Summable P Q := by decide +kernel) : (P.plus Q).Pure ⟨down, up⟩ := by
  refine (pure_iff_balanced h.solid).2 fun M S dimension region fills => ?_
  rw [h.length] at dimension
  obtain ⟨early, late, zeros⟩ := h.fills dimension region fills
  rw [Balanced, h.boxes dimension region,
    ← (pure_iff_balanced h.left).1 first M _ dimension (early_region region) early,
    ← (pure_iff_balanced h.right).1 second M _ (h.same ▸ dimension) (late_region region) late]
  exact countCells_union fun c _ =>
    ⟨⟨fun ⟨cell, zero⟩ => (zeros _ cell zero).imp (⟨·, zero⟩) (⟨·, zero⟩),
      fun h => h.elim (.imp_left And.left) (.imp_left And.left)⟩, fun h => h.1.1.not_late h.2.1⟩

end Avoidsat.Matrix
