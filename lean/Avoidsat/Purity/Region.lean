import Avoidsat.Purity.Basic

/-!
# Purity, by the corners of copies

In a convex set only the two extreme corners of a copy matter. Here a cell is a function from axes
to lines, so that it can be moved without a thought for its length.
-/

namespace Avoidsat

/-- A shape whose cells are functions. -/
structure Region (kind : Kind) (sides : List Nat) (S : (Nat → Nat) → Prop) : Prop where
  inside : ∀ {x}, S x → ∀ a, a < sides.length → x a < sides.getD a 0
  convex : ∀ {low x high}, S low → S high →
    (∀ a, a < sides.length → low a ≤ x a ∧ x a ≤ high a) → S x
  down : kind.down → ∀ {x high}, S high → (∀ a, a < sides.length → x a ≤ high a) → S x
  up : kind.up → ∀ {low x}, S low →
    (∀ a, a < sides.length → low a ≤ x a ∧ x a < sides.getD a 0) → S x

variable {kind : Kind} {sides small : List Nat} {S p q : (Nat → Nat) → Prop} {T : Cell → Prop}
  {M P : Matrix} {x y low stop : Nat → Nat}

theorem Region.congr (region : Region kind sides S) (cell : S x)
    (same : ∀ a, a < sides.length → y a = x a) : S y :=
  region.convex cell cell fun a near => by have := same a near; omega

theorem Shape.region (shape : Shape kind sides T) :
    Region kind sides fun x => T (Cell.of sides.length x) := by
  have inside {x} (cell : T (Cell.of sides.length x)) (a) (near : a < sides.length) :
      x a < sides.getD a 0 :=
    Cell.getD_of (f := x) near ▸ (mem_cells.1 (shape.inside cell)).2 a near
  have le {x y : Nat → Nat} (h : ∀ a, a < sides.length → x a ≤ y a) :
      Cell.Le (Cell.of sides.length x) (Cell.of sides.length y) :=
    Cell.le_of Cell.length_of fun a near => by simpa only [Cell.getD_of near] using h a near
  have on {x y : Nat → Nat} (cell : T (Cell.of sides.length y))
      (h : ∀ a, a < sides.length → x a ≤ y a) : Cell.of sides.length x ∈ cells sides :=
    Cell.of_mem fun a near => Nat.lt_of_le_of_lt (h a near) (inside cell a near)
  exact ⟨inside, fun low high h => shape.convex low high (on high (h · · |>.2))
      (le (h · · |>.1)) (le (h · · |>.2)),
    fun down _ _ high h => shape.down down high (on high h) (le h),
    fun up _ _ low h => shape.up up low (Cell.of_mem (h · · |>.2)) (le (h · · |>.1))⟩

theorem Region.shape (region : Region kind sides S) :
    Shape kind sides fun c => c ∈ cells sides ∧ S (c.getD · 0) :=
  ⟨And.left, fun low high on above below =>
      ⟨on, region.convex low.2 high.2 fun a _ => ⟨above a, below a⟩⟩,
    fun down _ _ high on le => ⟨on, region.down down high.2 fun a _ => le a⟩,
    fun up _ _ low on le =>
      ⟨on, region.up up low.2 fun a near => ⟨le a, (mem_cells.1 on).2 a near⟩⟩⟩

noncomputable def countPoints (sides : List Nat) (p : (Nat → Nat) → Prop) : Nat :=
  countCells sides fun c => p (c.getD · 0)

theorem countPoints_shift (step : Nat → Nat)
    (same : ∀ x y, (∀ a, a < sides.length → y a = x a + step a) → (p x ↔ q y))
    (inside : ∀ y, q y → ∀ a, a < sides.length → step a ≤ y a ∧ y a < sides.getD a 0) :
    countPoints sides p = countPoints sides q := by
  refine countCells_bijection (fun c => Cell.of sides.length fun a => c.getD a 0 + step a)
    (fun c => Cell.of sides.length fun a => c.getD a 0 - step a) (fun c on cell => ?_)
    fun c on cell => ?_
  · refine ⟨Cell.of_mem fun a near => (inside _ ((same _ _ fun _ _ => rfl).1 cell) a near).2,
      (same _ _ fun a near => by exact Cell.getD_of near).1 cell,
      Cell.of_eq (mem_cells.1 on).1 fun a near => by rw [Cell.getD_of near]; omega⟩
  · have room := inside _ cell
    refine ⟨Cell.of_mem fun a near => ?_, (same _ _ fun a near => ?_).2 cell,
      Cell.of_eq (mem_cells.1 on).1 fun a near => ?_⟩ <;> have := room a near <;>
      (try rw [Cell.getD_of near]) <;> omega

/-- A submatrix lies in a region just if its two extreme corners do. -/
theorem Region.corners {line : Nat → Nat → Nat} (region : Region kind sides S) (solid : Solid small)
    (dimension : sides.length = small.length) (agree : ∀ c, T c ↔ c ∈ cells sides ∧ S (c.getD · 0))
    (rises : ∀ a, a < small.length → ∀ i, i < small.getD a 0 →
      line a 0 ≤ line a i ∧ line a i ≤ line a (small.getD a 0 - 1)) :
    (∀ c ∈ cells small, T (c.mapIdx line)) ↔
      S (line · 0) ∧ S fun a => line a (small.getD a 0 - 1) := by
  refine ⟨fun all => ?_, fun ⟨low, high⟩ c on => ?_⟩
  · have corner (f : Nat → Nat) (h : ∀ a, a < small.length → f a < small.getD a 0) :
        S fun a => line a (f a) :=
      region.congr ((agree _).1 (all _ (Cell.of_mem h))).2 fun a near => by
        rw [getD_mapIdx (by simp; omega), Cell.getD_of (by omega)]
    exact ⟨corner _ solid, corner _ fun a near => by have := solid a near; omega⟩
  · obtain ⟨length, inside⟩ := mem_cells.1 on
    have cell : S ((c.mapIdx line).getD · 0) := region.convex low high fun a near => by
      rw [getD_mapIdx (by omega)]
      exact rises a (by omega) _ (inside a (by omega))
    exact (agree _).2 ⟨mem_cells.2 ⟨by simp; omega, region.inside cell⟩, cell⟩

namespace Matrix

/-- `M` has a copy of `P` in the lines from `low` up to but not including `stop`. -/
def Spans (M P : Matrix) (low stop : Nat → Nat) : Prop :=
  ∃ line, Embeds P.sides M.sides line ∧
    (∀ a, a < M.sides.length → ∀ i, i < P.sides.getD a 0 → low a ≤ line a i ∧ line a i < stop a) ∧
    ∀ c ∈ cells P.sides, P.entry c → M.entry (c.mapIdx line)

def Holds (M : Matrix) (S : (Nat → Nat) → Prop) (P : Matrix) : Prop :=
  ∃ low high, S low ∧ S high ∧ M.Spans P low (high · + 1)

theorem Spans.room (h : M.Spans P low stop) (solid : Solid P.sides) (a : Nat)
    (near : a < M.sides.length) : low a + P.sides.getD a 0 ≤ stop a := by
  obtain ⟨line, embeds, within, _⟩ := h
  have := solid a (embeds.1 ▸ near)
  have := (embeds.2 a near).gap (Nat.zero_le (P.sides.getD a 0 - 1))
  have := within a near 0
  have := within a near (P.sides.getD a 0 - 1)
  omega

theorem Spans.widen (h : M.Spans P low stop)
    (wider : ∀ a, a < M.sides.length → x a ≤ low a ∧ stop a ≤ y a) : M.Spans P x y :=
  have ⟨line, embeds, within, ones⟩ := h
  ⟨line, embeds, fun a near i _ => by have := within a near i; have := wider a near; omega, ones⟩

/-- A new one that makes a copy lies between its corners. -/
theorem Spans.uses (h : (M.put (Cell.of M.sides.length x)).Spans P low stop)
    (none : ¬ M.Spans P low stop) (a : Nat) (near : a < M.sides.length) :
    low a ≤ x a ∧ x a < stop a := Classical.byContradiction fun outside => by
  obtain ⟨line, embeds, within, ones⟩ := h
  refine none ⟨line, embeds, within, fun c on one => ?_⟩
  refine (Bool.or_eq_true_iff.1 (ones c on one)).resolve_left fun same => outside ?_
  obtain ⟨length, inside⟩ := mem_cells.1 on
  have : P.sides.length = M.sides.length := embeds.1
  rw [← Cell.getD_of (f := x) near, ← eq_of_beq same, getD_mapIdx (by omega)]
  exact within a near _ (inside a (by omega))

theorem containsIn_iff_holds (region : Region kind M.sides S) (solid : Solid P.sides)
    (agree : ∀ c, T c ↔ c ∈ cells M.sides ∧ S (c.getD · 0)) : M.ContainsIn T P ↔ M.Holds S P := by
  have rises {line} (embeds : Embeds P.sides M.sides line) (a) (near : a < P.sides.length) (i)
      (taken : i < P.sides.getD a 0) :
      line a 0 ≤ line a i ∧ line a i ≤ line a (P.sides.getD a 0 - 1) := by
    have picks := embeds.2 a (embeds.1 ▸ near)
    have := picks.gap (Nat.zero_le i) taken
    have := picks.gap (i := i) (j := P.sides.getD a 0 - 1)
    omega
  constructor
  · intro ⟨line, embeds, all⟩
    have ⟨low, high⟩ := (region.corners solid embeds.1.symm agree (rises embeds)).1 (all · · |>.1)
    exact ⟨_, _, low, high, line, embeds, fun a near i taken =>
      (rises embeds a (embeds.1 ▸ near) i taken).imp_right Nat.lt_succ_of_le, (all · · |>.2)⟩
  · intro ⟨_, _, low, high, line, embeds, within, ones⟩
    refine ⟨line, embeds, fun c on =>
      ⟨(region.corners solid embeds.1.symm agree (rises embeds)).2 ⟨?_, ?_⟩ c on, ones c on⟩⟩
    all_goals
      refine region.convex low high fun a near => (within a near _ ?_).imp_right Nat.le_of_lt_succ
      have := solid a (embeds.1 ▸ near)
      omega

/-- The filling is maximal in the region. -/
structure Fills (M : Matrix) (S : (Nat → Nat) → Prop) (P : Matrix) : Prop where
  clear : ¬ M.Holds S P
  blocked : ∀ x, S x → M.entry (Cell.of M.sides.length x) = false →
    (M.put (Cell.of M.sides.length x)).Holds S P

/-- The region has as many zeros as boxes. -/
def Balanced (M : Matrix) (S : (Nat → Nat) → Prop) (P : Matrix) : Prop :=
  countPoints M.sides (fun x => S x ∧ M.entry (Cell.of M.sides.length x) = false) =
    countPoints M.sides fun x => S x ∧ S fun a => x a + (P.sides.getD a 0 - 1)

theorem pure_iff_balanced (solid : Solid P.sides) : P.Pure kind ↔ ∀ (M : Matrix) S,
    M.sides.length = P.sides.length → Region kind M.sides S → M.Fills S P → M.Balanced S P := by
  have same {sides c} (on : c ∈ cells sides) : Cell.of sides.length (c.getD · 0) = c :=
    Cell.of_eq (mem_cells.1 on).1 fun _ _ => rfl
  suffices both : ∀ (M : Matrix) S (T : Cell → Prop), M.sides.length = P.sides.length →
      Region kind M.sides S → (∀ c, T c ↔ c ∈ cells M.sides ∧ S (c.getD · 0)) →
      (M.MaximalIn T P ↔ M.Fills S P) ∧ (M.Balanced S P ↔
        countCells M.sides (fun c => T c ∧ M.entry c = false) =
          countCells M.sides (Box T P.sides)) by
    refine ⟨fun pure M S dimension region fills => ?_, fun pure M T dimension shape maximal => ?_⟩
    · have h := both M S _ dimension region fun _ => .rfl
      exact h.2.2 (pure M _ dimension region.shape (h.1.2 fills))
    · have h := both M _ T dimension shape.region fun c =>
        ⟨fun cell => ⟨shape.inside cell, by rwa [same (shape.inside cell)]⟩,
          fun ⟨on, cell⟩ => same on ▸ cell⟩
      exact h.2.1 (pure M _ dimension shape.region (h.1.1 maximal))
  intro M S T dimension region agree
  have now := containsIn_iff_holds region solid agree
  have next {c} := containsIn_iff_holds (M := M.put c) region solid agree
  refine ⟨⟨fun h => ⟨mt now.2 h.1, fun x cell zero => next.1 (h.2 _ ?_ zero)⟩,
    fun h => ⟨mt now.1 h.1, fun c cell zero => next.2 ?_⟩⟩, ?_⟩
  · exact (agree _).2 ⟨Cell.of_mem (region.inside cell), region.congr cell fun _ => Cell.getD_of⟩
  · have ⟨on, cell⟩ := (agree c).1 cell
    exact same on ▸ h.2 _ cell ((same on).symm ▸ zero)
  refine Eq.to_iff (congr (congrArg Eq ?_) ?_)
  · exact countCells_congr fun c on => by simp only [same on, agree, on, true_and]
  · exact countCells_congr fun c _ => (region.corners (line := fun a i => c.getD a 0 + i) solid
      dimension agree fun _ _ _ _ => by omega).symm

end Matrix

end Avoidsat
