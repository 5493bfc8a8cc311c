import Avoidsat.Law.Sum

/-!
# A law sums to its rooms

A law is an inequality, and an equation is two of them. Summed over the board, its terms cancel and
each room counts a box. See `encodings/law.md`.
-/

namespace Avoidsat

/-- The coefficient, at cells with so many lines before and after them on each axis. -/
structure Room where
  coefficient : Int
  margins : List (Nat × Nat)
  signal : Nat

/-- At `c`: the coefficient times `signal (c + step) - [c - step is on the board] * signal c`. -/
structure Term where
  coefficient : Int
  signal : Nat
  step : Offset

/-- At each cell, `entry` times the cell's entry, the rooms and the terms add up to at least 0. -/
structure Law where
  entry : Int
  rooms : List Room
  terms : List Term

/-- The number of cells with these margins. -/
def box : List Nat → List (Nat × Nat) → Nat
  | side :: sides, (before, after) :: margins => (side - (before + after)) * box sides margins
  | _, _ => 1

def Room.needs (room : Room) : List (Direction × Nat) :=
  (directions room.margins.length).map fun δ =>
    (δ, if δ.forwards then (room.margins.getD δ.axis (0, 0)).2
      else (room.margins.getD δ.axis (0, 0)).1)

def Law.summands (law : Law) : List Summand :=
  ⟨law.entry, [([], 1)]⟩ ::
    (law.terms.flatMap (fun t =>
      [⟨t.coefficient, [(t.step, t.signal)]⟩,
        ⟨-t.coefficient, [(t.step.neg, 0), ([], t.signal)]⟩]) ++
    law.rooms.map fun room => ⟨room.coefficient, [([], room.signal)]⟩)

noncomputable def Law.check (law : Law) (s : Setting) (known : List Rule)
    (proof : Refutation (Premise Negative)) : Bool :=
  law.rooms.all (fun room =>
    room.margins.length == s.window.dimension && s.table.isAll room.signal [] room.needs) &&
  proof.refutes (s.window.premise s.table known [] [] (Negative.clause s.window law.summands))

def within : List Nat → List (Nat × Nat) → Cell → Bool
  | side :: sides, (before, after) :: margins, x :: c =>
    before ≤ x && x + after < side && within sides margins c
  | _, _, _ => true

theorem within_iff {sides margins c} (hm : margins.length = sides.length)
    (hc : c.length = sides.length) : within sides margins c ↔ ∀ a, a < sides.length →
      (margins.getD a (0, 0)).1 ≤ c.getD a 0 ∧
        c.getD a 0 + (margins.getD a (0, 0)).2 < sides.getD a 1 := by
  induction sides generalizing margins c with
  | nil => simp [within]
  | cons side sides ih =>
    match margins, c with
    | _ :: margins, _ :: c =>
      simp only [within, Bool.and_eq_true, decide_eq_true_eq, List.length_cons,
        Nat.forall_lt_succ_left, List.getD_cons_zero, List.getD_cons_succ,
        ih (Nat.succ.inj hm) (Nat.succ.inj hc)]

theorem count_within {sides margins} (hm : margins.length = sides.length) :
    (cells sides).countP (within sides margins) = box sides margins := by
  induction sides generalizing margins with
  | nil => rfl
  | cons side sides ih =>
    match margins with
    | (before, after) :: margins =>
      suffices ∀ n, ((List.range n).flatMap fun x => (cells sides).map (x :: ·)).countP
          (within (side :: sides) ((before, after) :: margins)) =
            (min n (side - after) - before) * box sides margins by
        rw [cells, this, box]; congr 1; omega
      intro n
      induction n with
      | zero => simp
      | succ n more =>
        rw [List.range_succ, List.flatMap_append, List.countP_append, more]
        simp only [List.flatMap_singleton, List.countP_map, Function.comp_def, within]
        by_cases inside : before ≤ n ∧ n + after < side
        · rw [show min (n + 1) (side - after) - before = min n (side - after) - before + 1 by omega]
          simp [inside, ih (Nat.succ.inj hm), Nat.succ_mul]
        · rw [show min (n + 1) (side - after) - before = min n (side - after) - before by omega]
          simp [← Bool.decide_and, inside]

variable {M : Matrix} {table : Table} (r : Reading M table)

open Classical in
/-- The number of cells at which a summand counts. -/
noncomputable def Reading.count (factors : List (Offset × Nat)) : Nat :=
  (cells M.sides).countP fun c => ∀ f ∈ factors, r.holds f.2 ((point c).add f.1)

theorem Reading.sum_total (summands : List Summand) :
    ((cells M.sides).map fun c => r.total summands (point c)).sum =
      (summands.map fun x : Summand => x.coefficient * (r.count x.factors : Int)).sum := by
  simp only [count]
  induction cells M.sides with
  | nil => simp [List.map_const']
  | cons c cells ih =>
    rw [List.map_cons, List.sum_cons, ih]
    clear ih
    induction summands with
    | nil => rfl
    | cons x summands ih =>
      simp only [total, List.map_cons, List.sum_cons] at ih ⊢
      rw [← ih, List.countP_cons, Summand.value]
      split <;> rename_i h
      · rw [if_pos (by simpa only [decide_eq_true_eq] using h)]; grind
      · rw [if_neg (by simpa only [decide_eq_true_eq] using h)]; grind

theorem Reading.count_one : r.count [([], 1)] = M.weight := by
  rw [Matrix.weight_eq_countP]
  exact List.countP_congr fun c hc => by simp [r.one_iff hc]

theorem Reading.count_room {room : Room} (dimension : room.margins.length = M.sides.length)
    (h : table.isAll room.signal [] room.needs) :
    r.count [([], room.signal)] = box M.sides room.margins := by
  rw [← count_within dimension]
  refine List.countP_congr fun c hc => ?_
  simp only [decide_eq_true_eq, List.forall_mem_singleton, Point.add_nil, r.all_iff h (on_point hc),
    within_iff dimension (mem_cells.1 hc).1, Room.needs, List.forall_mem_map, mem_directions,
    dimension, space, point]
  refine ⟨fun ⟨_, all⟩ a near => ?_, fun all => ⟨nofun, fun δ near => ?_⟩⟩
  · have before := all ⟨a, false⟩ near
    have after := all ⟨a, true⟩ near
    simp only [if_true, Bool.false_eq_true, if_false] at before after
    omega
  · have := all _ near
    split <;> omega

/-- Both halves of a term run over the same cells. -/
theorem Reading.count_term (step : Offset) (s : Nat) :
    r.count [(step, s)] = r.count [(step.neg, 0), ([], s)] := by
  have distinct (keep : Cell → Bool) (offset : Offset) :
      (((cells M.sides).filter keep).map fun c => (point c).add offset).Nodup := by
    refine List.pairwise_map.2 (((nodup_cells _).imp_of_mem fun hc he other same => ?_).filter keep)
    exact other (point_injective hc he (by simpa using congrArg (Point.add · offset.neg) same))
  simp only [count, List.countP_eq_length_filter]
  rw [← List.length_map fun c => (point c).add step, eq_comm,
    ← List.length_map fun c => (point c).add []]
  refine ((List.perm_ext_iff_of_nodup (distinct _ _) (distinct _ _)).2 fun p => ?_).length_eq
  simp only [List.mem_map, List.mem_filter, decide_eq_true_eq, List.forall_mem_cons, Point.add_nil,
    r.zero_iff]
  constructor
  · rintro ⟨c, ⟨_, behind, holds, _⟩, rfl⟩
    obtain ⟨e, he, same⟩ := behind.exists_cell
    exact ⟨e, ⟨he, by simpa [same]⟩, by simp [same]⟩
  · rintro ⟨c, ⟨hc, holds, _⟩, rfl⟩
    obtain ⟨e, he, same⟩ := (r.on holds).exists_cell
    exact ⟨e, ⟨he, by simpa [same, on_point hc]⟩, same⟩

def Law.total (law : Law) (sides : List Nat) (weight : Nat) : Int :=
  law.entry * weight +
    (law.rooms.map fun room : Room => room.coefficient * (box sides room.margins : Int)).sum

/-- What the law's sum says of every maximal matrix on every board. -/
def Setting.Bounds (s : Setting) (law : Law) : Prop :=
  ∀ {sides} (M : Matrix), M.sides = sides → M.Maximal s.patterns →
    sides.length = s.window.dimension → 0 ≤ law.total sides M.weight

theorem Setting.Proves.law {s : Setting} {known} (proved : s.Proves known) (law : Law) (proof)
    (h : law.check s known proof = true) : s.Bounds law := by
  rintro _ M rfl maximal dimension
  obtain ⟨r⟩ := s.table.reading proved.ordered M
  simp only [Law.check, Bool.and_eq_true, List.all_eq_true, beq_iff_eq] at h
  have whole : 0 ≤ ((cells M.sides).map fun c => r.total law.summands (point c)).sum := by
    have each (c) (hc : c ∈ cells M.sides) :=
      proved.nonnegative h.2 r dimension maximal (on_point hc)
    generalize cells M.sides = all at each
    induction all <;> grind
  have terms (terms : List Term) : ((terms.flatMap fun t => [Summand.mk t.coefficient
      [(t.step, t.signal)], ⟨-t.coefficient, [(t.step.neg, 0), ([], t.signal)]⟩]).map
        fun x : Summand => x.coefficient * (r.count x.factors : Int)).sum = 0 := by
    induction terms with
    | nil => rfl
    | cons t terms ih =>
      simp only [List.flatMap_cons, List.map_append, List.sum_append, ih]
      simp [r.count_term, Int.neg_mul, Int.add_right_neg]
  rw [r.sum_total, Law.summands, List.map_cons, List.sum_cons, List.map_append, List.sum_append,
    terms, r.count_one, Int.zero_add, List.map_map] at whole
  rwa [Law.total, ← List.map_congr_left fun room mem => congrArg (room.coefficient * Nat.cast ·)
    (r.count_room ((h.1 room mem).1.trans dimension.symm) (h.1 room mem).2)]

/-- Proves a formula for the weight from hypotheses about the `total` of these laws. -/
macro "sum_rooms" "[" laws:ident,* "]" : tactic => `(tactic| (
  simp only [$[$laws:ident],*, Law.total, box, List.map_cons, List.map_nil, List.sum_cons,
    List.sum_nil, Nat.reduceAdd, Nat.reduceSub, Nat.reduceMul, Nat.reduceSubDiff, Nat.sub_zero,
    Nat.mul_one, Nat.mul_assoc] at *
  all_goals first | omega | grind))

end Avoidsat
