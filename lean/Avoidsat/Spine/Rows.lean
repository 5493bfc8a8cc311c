import Avoidsat.Spine.Columns

/-!
# Rows

A row of the core has `m - 1` inner ones, or else all its cells are inner ones. With the count of
the columns, a maximal filling has a zero for each run of `m` cells in a row of the core.
-/

namespace Avoidsat.Spine

open Tally

/-- Row `r` has `m - 1` inner ones, or more. -/
def Full (T : Slots) (w : Nat) (L : Grid) (r : Nat) : Prop := T.m ≤ before (Core T L r) w + 1

/-- A one in the core that is not inner. -/
def Dead (T : Slots) (S L : Grid) (r c : Nat) : Prop := Core T S r c ∧ L r c ∧ ¬ Core T L r c

variable {T : Slots} {h w r a s c x : Nat} {S L E : Grid} {d : Side}

/-- An interval of `n` columns holds `n - (m - 1)` runs of `m`. -/
theorem runs_of_interval {p : Nat → Prop} (bounded : ∀ c, p c → c < w)
    (convex : ∀ a b c, p a → p c → a ≤ b → b ≤ c → p b) (k : Nat) :
    sum w (fun c => bit (p c ∧ p (c + k))) = before p w - k := by
  unfold before
  by_cases some : ∃ c, p c
  · obtain ⟨c, yes⟩ := some
    obtain ⟨low, first, least⟩ := exists_least yes
    obtain ⟨high, last, greatest⟩ := exists_greatest yes bounded
    have interval (c) : p c ↔ low ≤ c ∧ c ≤ high := by have := convex low c high; grind
    have := bounded high last
    simp only [interval]
    rw [sum_between (low := low) (high := high + 1 - k) (value := 1),
      sum_between (low := low) (high := high + 1) (value := 1)]
    · omega
    all_goals clear convex least greatest interval bounded; grind [bit]
  · rw [sum_zero (by grind [bit]), sum_zero (by grind [bit]), Nat.zero_sub]

namespace Saturated

variable (sat : Saturated T h w S L E)
include sat

theorem inner_lt (r c : Nat) (inner : Core T L r c) : c < w := (sat.within_ones r c inner.1).2

/-- A dead one is critical, and if there is a hole, then for that. -/
theorem gap_of_dead (dead : Dead T S L r c) :
    ∃ s, Gap T S L r s c ∧ (T.hole < T.m → s = T.hole) := by
  obtain ⟨core, one, outer⟩ := dead
  have ⟨d, bare⟩ : ∃ d, ¬ Held T L d r c := by grind [Core]
  have gap := (sat.critical_of_one one bare (core.2 d)).gap
  exact ⟨_, gap, fun holed => sat.holed holed d gap.lt⟩

/-- Dead ones are useless: the slots before a gap can be filled with inner ones. -/
theorem inner_before (gap : Gap T S L r s c) (holed : T.hole < T.m → s = T.hole) :
    s ≤ before (Core T L r) c := by
  induction c using Nat.strongRecOn generalizing s with
  | _ c ih =>
    have := gap.lt
    refine gap.left.count fun t x _ lt fits left _ =>
      Classical.or_iff_not_imp_left.2 fun outer => ?_
    obtain ⟨u, earlier, hole⟩ := sat.gap_of_dead ⟨fits.1, fits.2.1 (by omega), outer⟩
    have := sat.left_le earlier (.more (Nat.lt_succ_self x) fits left)
    have := ih x lt earlier hole
    omega

theorem full_of_dead (dead : Dead T S L r c) : Full T w L r := by
  obtain ⟨c, dead, last⟩ := exists_greatest dead fun c dead => (sat.within r c dead.1.1).2
  obtain ⟨s, gap, holed⟩ := sat.gap_of_dead dead
  have := sat.inner_before gap holed
  have := before_no dead.2.2
  have := gap.right.count (sat.inner_lt r) fun t x _ _ lt fits _ =>
    Classical.byContradiction fun outer => last x lt ⟨fits.1, fits.2.1 (by omega), outer⟩
  unfold Full
  omega

/-- A zero that is held on both sides is blocked in its own row. -/
theorem gap_of_open (cell : S r c) (zero : ¬ L r c) (eligible : ¬ E r c)
    (held : ∀ d, Held T L d r c) : ∃ s, Gap T S L r s c := by
  obtain ⟨a, s, gap, one, helped⟩ := sat.gap_of_zero cell zero eligible
  refine ⟨s, Classical.byContradiction fun other => sat.unfit gap (by grind) fun d slot => ?_⟩
  have := held d
  have := helped d slot
  clear held helped
  cases d <;> simp only [Held, Side.Past] at * <;> grind

theorem full_of_open (core : Core T S r c) (zero : ¬ L r c) (eligible : ¬ E r c)
    (held : ∀ d, Held T L d r c) : Full T w L r := by
  refine Classical.byContradiction fun short => ?_
  have alive (x) (core : Core T S r x) (one : L r x) : Core T L r x :=
    Classical.byContradiction fun outer => short (sat.full_of_dead ⟨core, one, outer⟩)
  unfold Full at short
  let Open x := S r x ∧ ¬ L r x ∧ ¬ E r x ∧ ∀ d, Held T L d r x
  have filler (t x) (fits : Fits T S L (fun _ => L) r t x) (lt : t < T.m) :
      Core T L r x ∨ t = T.hole ∧ Open x := by
    by_cases one : L r x
    · exact .inl (alive x fits.1 one)
    · have hole : t = T.hole := Classical.byContradiction fun other => one (fits.2.1 other)
      exact .inr ⟨hole, fits.1.1, one, fun exempt => by have := sat.exempt r x exempt; omega,
        fun d some => fits.2.2 d (hole ▸ sat.holed (by omega) d some) some⟩
  obtain ⟨y, some, last⟩ := exists_greatest (p := Open) ⟨core.1, zero, eligible, held⟩
    fun x here => (sat.within r x here.1).2
  -- For this zero, no other zero can serve as the hole.
  obtain ⟨z, ⟨here, late⟩, first⟩ := exists_least (x := y)
    (p := fun z => Open z ∧ (T.hole ≤ before (Core T L r) z ∨ ∀ x, z < x → ¬ Open x))
    ⟨some, .inr last⟩
  obtain ⟨s, gap⟩ := sat.gap_of_open here.1 here.2.1 here.2.2.1 here.2.2.2
  have := gap.lt
  have := gap.left.count (p := Core T L r) fun t x _ lt fits _ le =>
    (filler t x fits (by omega)).imp_right fun ⟨hole, other⟩ =>
      absurd ⟨other, .inl (hole ▸ le)⟩ (first x lt)
  have := gap.right.count (sat.inner_lt r) fun t x _ _ lt fits le =>
    (filler t x fits ‹_›).resolve_right fun ⟨hole, other⟩ => by
      have := before_mono (Core T L r) (show z ≤ x + 1 by omega)
      exact late.elim (by omega) fun last => last x lt other
  have := before_mono (Core T L r) (Nat.le_add_right z 1)
  omega

/-- An inner one lies only on a side of a gap that has slots. -/
theorem beside_gap (gap : Gap T S L r s c) (inner : Core T L r x) :
    (x < c → 0 < s) ∧ (c < x → s + 1 < T.m) := by
  refine ⟨fun lt => sat.left_le gap (.more (by omega) (sat.fits inner 0) (.none x)), fun lt => ?_⟩
  refine Nat.lt_of_le_of_ne gap.lt fun last => sat.avoids ⟨r, gap.left.join ?_⟩
  exact .more (Nat.le_of_lt lt) (sat.fits inner s) (last ▸ .none _)

/-- A row with a bare cell inherits the inner ones of the nearest critical row. -/
theorem full_of_bare (core : Core T S r c) (eligible : ¬ E r c) (bare : ¬ Held T L d r c)
    (exempt : d = .down → ∀ x, ¬ E r x) : Full T w L r := by
  refine Classical.byContradiction fun short => ?_
  let Near a := d.Past r a ∧ ∃ c, Core T S r c ∧ ¬ E r c ∧ Critical T S L d a c ∧ L a c
  have near (c) (core : Core T S r c) (eligible : ¬ E r c) (bare : ¬ Held T L d r c) :
      ∃ a, Near a ∧ ¬ Held T L d a c ∧ L a c := by
    obtain ⟨a, past, critical, one⟩ := sat.critical core.1 bare
      fun one => short (sat.full_of_dead ⟨core, one, fun inner => bare (inner.2 d)⟩)
    exact ⟨a, ⟨past, c, core, eligible, critical, one⟩, critical.bare, one⟩
  obtain ⟨a, some, -⟩ := near c core eligible bare
  obtain ⟨a, ⟨past, c, core, eligible, critical, one⟩, nearest⟩ := d.farthest some
    fun a ⟨_, c, _, _, _, one⟩ => (sat.within_ones a c one).1
  have full := sat.full_of_dead ⟨critical.gap.core, one, fun inner => critical.bare (inner.2 d)⟩
  refine short (Nat.le_trans full (Nat.succ_le_succ (before_imp fun x inner => ?_)))
  have ⟨left, right⟩ := sat.beside_gap critical.gap inner
  have start := core.1
  have core := sat.across core (sat.fits inner 0).1 past critical.gap.lt left right
  have eligible : ¬ E r x := fun early => by
    have ⟨first, _, _, earlier, _⟩ := sat.exempt r x early
    cases d <;> grind
  have toward : Held T L d r x := Classical.byContradiction fun bare => by
    obtain ⟨b, other, bare, one⟩ := near x core eligible bare
    have := fun past => nearest b past other
    have held := inner.2 d
    have := inner.1
    cases d <;> simp only [Held, Side.Past] at bare held <;> grind [Side.Past]
  have held (e) : Held T L e r x := by
    cases d <;> cases e <;> first | exact toward | exact fun _ => ⟨a, past, inner.1⟩
  refine ⟨Classical.byContradiction fun zero => ?_, held⟩
  exact short (sat.full_of_open core zero eligible held)

theorem full_or_inner (core : Core T S r c) : Full T w L r ∨ Core T L r c := by
  by_cases exempt : ∃ x, E r x
  · obtain ⟨x, exempt⟩ := exempt
    obtain ⟨-, -, -, -, f, core, eligible, bare⟩ := sat.exempt r x exempt
    exact .inl (sat.full_of_bare core eligible bare nofun)
  have eligible (x) : ¬ E r x := fun early => exempt ⟨x, early⟩
  by_cases bare : ∃ d, ¬ Held T L d r c
  · obtain ⟨d, bare⟩ := bare
    exact .inl (sat.full_of_bare core (eligible c) bare fun _ => eligible)
  have held (d) : Held T L d r c := Classical.byContradiction fun no => bare ⟨d, no⟩
  by_cases one : L r c
  · exact .inr ⟨one, held⟩
  · exact .inl (sat.full_of_open core one (eligible c) held)

theorem count_row (r : Nat) :
    before (Core T L r) w = min (T.m - 1) (before (Core T S r) w) := by
  have : before (Core T L r) w < T.m := Nat.lt_of_not_le fun many => sat.avoids
    ⟨r, ((left_of_before fun s _ inner => sat.fits inner s).fewer many).join (.none w)⟩
  have := before_imp (y := w) (p := Core T L r) fun _ inner => (sat.fits inner 0).1
  by_cases full : Full T w L r
  · unfold Full at full; omega
  · have := before_imp (y := w) (p := Core T S r) fun _ core =>
      (sat.full_or_inner core).resolve_left full
    omega

/-- The zeros are as many as the runs of `m` cells in the rows of the core. -/
theorem count_zeros : count h w S =
    count h w L + count h w fun r c => Core T S r c ∧ Core T S r (c + (T.m - 1)) := by
  have rows : count h w (Core T S) = count h w (Core T L) +
      count h w fun r c => Core T S r c ∧ Core T S r (c + (T.m - 1)) := by
    simp only [count, ← sum_add (n := h)]
    refine sum_congr fun r _ => ?_
    have := runs_of_interval (p := Core T S r) (fun c core => (sat.within r c core.1).2)
      (fun _ b _ first last => sat.convex.core r b first last (Nat.le_refl r) (Nat.le_refl r))
      (T.m - 1)
    have := sat.count_row r
    simp only [before] at *
    omega
  have := sat.count_columns
  omega

end Saturated

end Avoidsat.Spine
