import Avoidsat.Spine.Body

/-!
# Columns

A column whose end cell is a zero has a critical one. So in each column a maximal filling has as
many ones that are not inner as the shape has cells outside its core.
-/

namespace Avoidsat.Spine

open Tally

/-- The cell would complete a body, if only it were held on side `d`. -/
structure Critical (T : Slots) (S L : Grid) (d : Side) (r c : Nat) : Prop where
  gap : Gap T S L r (T.slot d) c
  bare : ¬ Held T L d r c
  other : T.slot d.other = T.slot d → Held T L d.other r c

variable {T : Slots} {h w r c : Nat} {S L E : Grid} {d : Side}

theorem sum_unique {p q : Nat → Prop} (hp : ∀ a b, p a → p b → a = b ∧ a < h)
    (hq : ∀ a b, q a → q b → a = b ∧ a < h) (same : (∃ a, p a) ↔ ∃ a, q a) :
    sum h (fun a => bit (p a)) = sum h fun a => bit (q a) := by
  have one {p : Nat → Prop} (unique : ∀ a b, p a → p b → a = b ∧ a < h) :
      sum h (fun a => bit (p a)) = bit (∃ a, p a) := by
    by_cases some : ∃ a, p a
    · obtain ⟨a, yes⟩ := some
      have := (unique a a yes yes).2
      rw [sum_between (low := a) (high := a + 1) (value := 1) (by grind [bit]) (by grind [bit]),
        bit, if_pos ⟨a, yes⟩]
      omega
    · rw [sum_zero (by grind [bit]), bit, if_neg some]
  rw [one hp, one hq, same]

theorem bare_unique {a b : Nat} (ha : L a c) (hb : L b c) (one : ¬ Held T L d a c)
    (two : ¬ Held T L d b c) : a = b := by
  cases d <;> simp only [Held, Side.Past] at one two <;> grind

theorem exists_bare (within : Within h w S) (cell : S r c) (some : T.slot d < T.m) :
    ∃ a, S a c ∧ ¬ Held T S d a c := by
  obtain ⟨a, _, _⟩ := d.farthest (p := (S · c)) cell fun a cell => (within a c cell).1
  exact ⟨a, by grind [Held]⟩

namespace Saturated

variable (sat : Saturated T h w S L E)
include sat

theorem within_ones : Within h w L := fun r c one => sat.within r c (sat.inside r c one)

theorem critical_of_end (cell : S r c) (bare : ¬ Held T S d r c) (zero : ¬ L r c) :
    ∃ a, Critical T S L d a c ∧ (T.slot d ≠ T.hole → L a c) := by
  obtain ⟨a, s, gap, one, held⟩ :=
    sat.gap_of_zero cell zero fun exempt => bare ((sat.exempt r c exempt).2.2.1.2 d)
  have apart : a ≠ r := fun same => bare (same ▸ gap.core.2 d)
  have order : ¬ d.Past a r := fun past => bare fun _ => ⟨a, past, gap.core.1⟩
  have unfit := sat.unfit gap (by grind)
  have : T.slot d = s ∧ ¬ Held T L d a c ∧ (T.slot d.other = s → Held T L d.other a c) := by
    rw [Side.forall_iff] at unfit held
    cases d <;> grind [Side.Past, Side.other]
  obtain ⟨rfl, unheld, other⟩ := this
  exact ⟨a, ⟨gap, unheld, other⟩, by grind⟩

/-- In a holed spine, the critical cell farthest from the bare end is a one. -/
theorem critical_hole (critical : Critical T S L d r c) (holed : T.slot d = T.hole) :
    ∃ a, Critical T S L d a c ∧ L a c := by
  obtain ⟨a, critical, farthest⟩ := d.other.farthest (p := (Critical T S L d · c)) critical
    fun a critical => (sat.within a c critical.gap.core.1).1
  refine ⟨a, critical, Classical.byContradiction fun zero => ?_⟩
  have some := critical.gap.lt
  obtain ⟨b, s, gap, one, held⟩ := sat.gap_of_zero critical.gap.core.1 zero
    fun exempt => by have := sat.exempt a c exempt; omega
  have apart : b = a → s = T.slot d := fun same => sat.gap_unique (same ▸ gap) critical.gap
  have unfit := sat.unfit gap (by grind)
  obtain rfl : s = T.slot d := by
    have := sat.holed (by omega); have := gap.lt; grind
  have bare := critical.bare
  have inherit : d.Past b a → ¬ Held T L d b c := by
    cases d <;> simp only [Held, Side.Past] at bare ⊢ <;> grind
  have next (past unheld other) := farthest b past ⟨gap, unheld, other⟩
  rw [Side.forall_iff] at unfit held
  cases d <;> simp only [Side.Past, Side.other] at * <;> grind

/-- Beyond a bare zero lies a critical one. -/
theorem critical (cell : S r c) (bare : ¬ Held T L d r c) (zero : ¬ L r c) :
    ∃ a, d.Past r a ∧ Critical T S L d a c ∧ L a c := by
  have some : T.slot d < T.m := by grind [Held]
  obtain ⟨e, last, outer⟩ := exists_bare sat.within cell some
  obtain ⟨a, critical, one⟩ := sat.critical_of_end last outer (by
    cases d <;> simp only [Held, Side.Past] at bare outer <;> grind)
  have ⟨a, critical, one⟩ : ∃ a, Critical T S L d a c ∧ L a c := by
    by_cases holed : T.slot d = T.hole
    · exact sat.critical_hole critical holed
    · exact ⟨a, critical, one holed⟩
  refine ⟨a, ?_, critical, one⟩
  cases d <;> simp only [Held, Side.Past] at bare ⊢ <;> grind

/-- A one that is bare, though the shape goes on, is critical. -/
theorem critical_of_one (one : L r c) (bare : ¬ Held T L d r c) (more : Held T S d r c) :
    Critical T S L d r c := by
  obtain ⟨b, past, cell⟩ := more (by grind [Held])
  obtain ⟨a, -, critical, lamp⟩ := sat.critical (d := d) cell
    (by cases d <;> simp only [Held, Side.Past] at bare past ⊢ <;> grind) (by grind [Held])
  exact bare_unique lamp one critical.bare bare ▸ critical

theorem count_bare (d : Side) :
    count h w (fun r c => L r c ∧ ¬ Held T L d r c) =
      count h w fun r c => S r c ∧ ¬ Held T S d r c := by
  unfold count
  rw [sum_comm, sum_comm (h := h)]
  refine sum_congr fun c _ => sum_unique
    (fun a b p q => ⟨bare_unique p.1 q.1 p.2 q.2, (sat.within_ones a c p.1).1⟩)
    (fun a b p q => ⟨bare_unique p.1 q.1 p.2 q.2, (sat.within a c p.1).1⟩) ⟨?_, ?_⟩
  · rintro ⟨a, one, bare⟩
    exact exists_bare sat.within (sat.inside a c one) (by grind [Held])
  · rintro ⟨a, cell, outer⟩
    have bare : ¬ Held T L d a c := fun held => outer (held.imp fun _ => sat.inside _ _)
    by_cases one : L a c
    · exact ⟨a, one, bare⟩
    · obtain ⟨b, -, critical, one⟩ := sat.critical cell bare one
      exact ⟨b, one, critical.bare⟩

/-- A one is alone in its column only if the column has no other cell. -/
theorem alone_iff : L r c ∧ (∀ d, ¬ Held T L d r c) ↔ S r c ∧ ∀ d, ¬ Held T S d r c := by
  constructor
  · rintro ⟨one, bare⟩
    refine ⟨sat.inside r c one, fun d more => ?_⟩
    have first := sat.critical_of_one one (bare d) more
    have second := sat.critical_of_one one (bare d.other) (first.gap.core.2 _)
    exact bare _ (first.other (sat.gap_unique second.gap first.gap))
  · rintro ⟨cell, outer⟩
    have bare (d) : ¬ Held T L d r c := fun held => outer d (held.imp fun _ => sat.inside _ _)
    refine ⟨Classical.byContradiction fun zero => ?_, bare⟩
    obtain ⟨a, past, critical, -⟩ := sat.critical cell (bare .up) zero
    exact outer .down fun _ => ⟨a, past, critical.gap.core.1⟩

theorem count_columns :
    count h w L + count h w (Core T S) = count h w S + count h w (Core T L) := by
  have parts (X : Grid) :
      count h w X + count h w (fun r c => X r c ∧ ∀ d, ¬ Held T X d r c) =
        count h w (Core T X) + count h w (fun r c => X r c ∧ ¬ Held T X .up r c) +
          count h w fun r c => X r c ∧ ¬ Held T X .down r c := by
    simp only [count, ← sum_add, Core, Side.forall_iff]
    exact sum_congr fun r _ => sum_congr fun c _ => by grind [bit]
  have := parts L
  have := parts S
  have := sat.count_bare .up
  have := sat.count_bare .down
  have := count_congr (h := h) (w := w) fun r c _ _ => sat.alone_iff (r := r) (c := c)
  omega

end Saturated

end Avoidsat.Spine
