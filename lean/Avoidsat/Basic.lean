import Avoidsat.Definitions

/-! # First facts about cells, weights and containment -/

namespace Avoidsat

theorem mem_cells {sides : List Nat} {c : Cell} : c ∈ cells sides ↔
    c.length = sides.length ∧ ∀ a, a < sides.length → c.getD a 0 < sides.getD a 0 := by
  induction sides generalizing c with
  | nil => simp [cells]
  | cons side sides ih =>
    cases c with
    | nil => simp [cells]
    | cons x c =>
      simp only [List.length_cons, Nat.forall_lt_succ_left, List.getD_cons_zero,
        List.getD_cons_succ]
      simp only [cells, List.mem_flatMap, List.mem_map, List.mem_range, List.cons.injEq]
      grind

theorem Cell.ext {c e : Cell} (length : c.length = e.length)
    (same : ∀ a, a < c.length → c.getD a 0 = e.getD a 0) : c = e :=
  List.ext_getElem length fun a h _ => by have := same a h; grind

theorem getD_mapIdx {c : Cell} {f : Nat → Nat → Nat} {a : Nat} (h : a < c.length) :
    (c.mapIdx f).getD a 0 = f a (c.getD a 0) := by grind

theorem mapIdx_congr {sides c} {f g : Nat → Nat → Nat} (hc : c ∈ cells sides)
    (same : ∀ a i, a < sides.length → i < sides.getD a 0 → f a i = g a i) :
    c.mapIdx f = c.mapIdx g := by
  obtain ⟨length, inside⟩ := mem_cells.1 hc
  refine Cell.ext (by simp) fun a near => ?_
  rw [List.length_mapIdx] at near
  rw [getD_mapIdx near, getD_mapIdx near, same a _ (by omega) (inside a (by omega))]

theorem nodup_cells (sides : List Nat) : (cells sides).Nodup := by
  induction sides with
  | nil => simp [cells]
  | cons side sides ih =>
    simp only [cells, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
    exact ⟨fun _ _ => ih.imp (by simp), List.nodup_range.imp (by grind)⟩

theorem Picks.comp {k m n : Nat} {f g : Nat → Nat} (hf : Picks k m f) (hg : Picks m n g) :
    Picks k n (g ∘ f) :=
  ⟨fun i j h hj => hg.1 _ _ (hf.1 i j h hj) (hf.2 j hj), fun i h => hg.2 _ (hf.2 i h)⟩

/-- `line` picks a board with the sides `small` out of one with the sides `large`. -/
def Embeds (small large : List Nat) (line : Nat → Nat → Nat) : Prop :=
  small.length = large.length ∧
    ∀ a, a < large.length → Picks (small.getD a 0) (large.getD a 0) (line a)

theorem Embeds.mem {small large line c} (h : Embeds small large line) (hc : c ∈ cells small) :
    c.mapIdx line ∈ cells large := by
  rw [mem_cells] at *
  refine ⟨by simp [hc.1, h.1], fun a ha => ?_⟩
  have := h.1
  rw [getD_mapIdx (by omega)]
  exact (h.2 a ha).2 _ (hc.2 a (by omega))

theorem Embeds.injective {small large line c e} (h : Embeds small large line)
    (hc : c ∈ cells small) (he : e ∈ cells small) (same : c.mapIdx line = e.mapIdx line) :
    c = e := by
  rw [mem_cells] at *
  have := h.1
  refine Cell.ext (by omega) fun a ha => ?_
  have eq := congrArg (·.getD a 0) same
  simp only [getD_mapIdx ha, getD_mapIdx (c := e) (a := a) (by omega)] at eq
  have rises := (h.2 a (by omega)).1
  have := rises (c.getD a 0) (e.getD a 0)
  have := rises (e.getD a 0) (c.getD a 0)
  have := hc.2 a
  have := he.2 a
  omega

theorem Embeds.comp {small middle large f g} (hf : Embeds small middle f)
    (hg : Embeds middle large g) :
    Embeds small large fun a => g a ∘ f a :=
  ⟨hf.1.trans hg.1, fun a ha => (hf.2 a (hg.1 ▸ ha)).comp (hg.2 a ha)⟩

/-- A placement whose lines all lie in a part of the board is a placement on that part. -/
theorem Embeds.factor {small middle large line e} (h : Embeds small large line)
    (part : Embeds middle large e) (within : ∀ a i, a < large.length → i < small.getD a 0 →
      ∃ x, x < middle.getD a 0 ∧ e a x = line a i) :
    ∃ inner, Embeds small middle inner ∧
      ∀ c ∈ cells small, (c.mapIdx inner).mapIdx e = c.mapIdx line := by
  let inner (a i : Nat) := Classical.epsilon fun x => x < middle.getD a 0 ∧ e a x = line a i
  have spec (a i) (near) (taken) : inner a i < middle.getD a 0 ∧ e a (inner a i) = line a i :=
    Classical.epsilon_spec (within a i near taken)
  refine ⟨inner, ⟨h.1.trans part.1.symm, fun a near => ?_⟩, fun c hc => ?_⟩
  · rw [part.1] at near
    refine ⟨fun i j lt taken => ?_, fun i taken => (spec a i near taken).1⟩
    have := spec a i near (by omega)
    have := spec a j near taken
    have := (h.2 a near).1 i j lt taken
    have := (part.2 a near).1 (inner a j) (inner a i)
    clear spec within
    grind
  · rw [List.mapIdx_mapIdx]
    exact mapIdx_congr hc fun a i near taken => (spec a i (h.1 ▸ near) taken).2

theorem Embeds.refl (sides : List Nat) : Embeds sides sides fun _ i => i :=
  ⟨rfl, fun _ _ => ⟨fun _ _ h _ => h, fun _ h => h⟩⟩

@[simp] theorem mapIdx_id (c : Cell) : c.mapIdx (fun _ i => i) = c :=
  Cell.ext (by simp) (by grind)

namespace Matrix

variable {M N P : Matrix} {patterns : List Matrix} {c : Cell}

@[simp] theorem put_sides : (M.put c).sides = M.sides := rfl
@[simp] theorem put_entry {x : Cell} : (M.put c).entry x = (x == c || M.entry x) := rfl
@[simp] theorem zero_sides {sides} : (zero sides).sides = sides := rfl
@[simp] theorem zero_entry {sides} : (zero sides).entry c = false := rfl
@[simp] theorem zero_weight {sides} : (zero sides).weight = 0 := by simp [weight, ones]

theorem mem_ones : c ∈ M.ones ↔ c ∈ cells M.sides ∧ M.entry c := List.mem_filter

theorem contains_iff : M.Contains P ↔
    ∃ line, Embeds P.sides M.sides line ∧ ∀ c ∈ P.ones, M.entry (c.mapIdx line) :=
  ⟨fun ⟨d, line, h, e⟩ => ⟨line, ⟨d, h⟩, e⟩, fun ⟨line, ⟨d, h⟩, e⟩ => ⟨d, line, h, e⟩⟩

theorem Contains.trans (outer : M.Contains N) (inner : N.Contains P) : M.Contains P := by
  obtain ⟨g, hg, eg⟩ := contains_iff.1 outer
  obtain ⟨f, hf, ef⟩ := contains_iff.1 inner
  refine contains_iff.2 ⟨_, hf.comp hg, fun c hc => ?_⟩
  simpa using eg _ (mem_ones.2 ⟨hf.mem (mem_ones.1 hc).1, ef c hc⟩)

theorem contains_of_le (sides : N.sides = M.sides)
    (le : ∀ c ∈ cells N.sides, N.entry c → M.entry c) : M.Contains N :=
  contains_iff.2 ⟨fun _ i => i, sides ▸ Embeds.refl _, fun c hc => by
    simpa using le c (mem_ones.1 hc).1 (mem_ones.1 hc).2⟩

/-- Whatever an avoider contains is an avoider. -/
theorem Avoids.anti (h : M.Avoids patterns) (part : M.Contains N) : N.Avoids patterns :=
  fun P hP copy => h P hP (part.trans copy)

theorem Legal.avoids (h : M.Legal patterns c) : M.Avoids patterns :=
  h.2.2.anti (contains_of_le rfl (by simp +contextual))

/-- If a one at `c` spoils an avoider, then the other cells of some copy through `c` are ones. -/
theorem Avoids.blocked (h : M.Avoids patterns) (spoils : ¬ (M.put c).Avoids patterns) :
    ∃ P ∈ patterns, ∃ line, Embeds P.sides M.sides line ∧ ∃ root ∈ P.ones, root.mapIdx line = c ∧
      ∀ x ∈ P.ones, x ≠ root → M.entry (x.mapIdx line) := by
  obtain ⟨P, hP, copy⟩ : ∃ P ∈ patterns, (M.put c).Contains P := by simpa [Avoids] using spoils
  obtain ⟨line, embeds, all⟩ := contains_iff.1 copy
  obtain ⟨root, hr, new⟩ : ∃ root ∈ P.ones, M.entry (root.mapIdx line) = false := by
    simpa using fun all => h P hP (contains_iff.2 ⟨line, embeds, all⟩)
  obtain rfl : root.mapIdx line = c := by simpa [new] using all root hr
  refine ⟨P, hP, line, embeds, root, hr, rfl, fun x hx other => ?_⟩
  have := mt (embeds.injective (mem_ones.1 hx).1 (mem_ones.1 hr).1) other
  simpa [this] using all x hx

theorem Maximal.spoils (h : M.Maximal patterns) (on : c ∈ cells M.sides)
    (zero : M.entry c = false) :
    ¬ (M.put c).Avoids patterns := fun avoids => h.2 c ⟨on, zero, avoids⟩

theorem weight_eq_countP : M.weight = (cells M.sides).countP M.entry :=
  List.countP_eq_length_filter.symm

theorem weight_le : M.weight ≤ (cells M.sides).length := List.length_filter_le ..

theorem weight_put (on : c ∈ cells M.sides) (zero : M.entry c = false) :
    (M.put c).weight = M.weight + 1 := by
  have count (l : List Cell) : l.countP (M.put c).entry = l.countP M.entry + l.count c := by
    induction l with
    | nil => rfl
    | cons x l ih => grind [put_entry]
  rw [weight_eq_countP, weight_eq_countP, put_sides, count, (nodup_cells _).count, if_pos on]

/-- Induction from the end of the game: legal moves run out. -/
theorem legal_induction (patterns : List Matrix) {motive : Matrix → Prop}
    (step : ∀ M, (∀ c, M.Legal patterns c → motive (M.put c)) → motive M) (M : Matrix) :
    motive M :=
  step M fun c legal =>
    have := weight_put legal.1 legal.2.1
    have : (M.put c).weight ≤ (cells M.sides).length := weight_le
    legal_induction patterns step (M.put c)
termination_by (cells M.sides).length - M.weight
decreasing_by simp only [put_sides]; omega

/-- Every avoider can be filled up to a maximal matrix. -/
theorem Avoids.exists_maximal (h : M.Avoids patterns) :
    ∃ N : Matrix, N.sides = M.sides ∧ N.Maximal patterns ∧ M.weight ≤ N.weight := by
  induction M using legal_induction patterns with
  | step M ih =>
    by_cases more : ∃ c, M.Legal patterns c
    · obtain ⟨c, legal⟩ := more
      obtain ⟨N, sides, maximal, le⟩ := ih c legal legal.2.2
      exact ⟨N, sides, maximal, by have := weight_put legal.1 legal.2.1; omega⟩
    · exact ⟨M, rfl, ⟨h, fun c legal => more ⟨c, legal⟩⟩, Nat.le_refl _⟩

theorem zero_avoids {sides} (h : ∀ P ∈ patterns, P.ones ≠ []) : (zero sides).Avoids patterns := by
  intro P hP ⟨_, line, _, copy⟩
  obtain ⟨c, hc⟩ := List.exists_mem_of_ne_nil _ (h P hP)
  simpa using copy c hc

end Matrix

end Avoidsat
