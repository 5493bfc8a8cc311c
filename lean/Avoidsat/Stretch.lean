import Avoidsat.Inspect

/-!
# Stretching a maximal matrix

One marked line on each axis is repeated. A copy uses no more of the repeats than its pattern has
lines, so one stretched matrix decides whether all of them avoid. A zero stays blocked, in a
submatrix that is the matrix itself.
-/

namespace Avoidsat

/-- The line that line `x` came from, when line `mark` was given `extra` more copies. -/
def origin (mark extra x : Nat) : Nat := if x ≤ mark then x else max mark (x - extra)

namespace Matrix

variable {M : Matrix} {patterns : List Matrix} {marks extra : List Nat}

def stretch (M : Matrix) (marks extra : List Nat) : Matrix where
  sides := M.sides.mapIdx fun a side => side + extra.getD a 0
  entry c := M.entry (c.mapIdx fun a => origin (marks.getD a 0) (extra.getD a 0))

theorem stretch_avoids {enough} (marked : marks ∈ cells M.sides)
    (long : ∀ P ∈ patterns, ∀ a, a < P.sides.length → P.sides.getD a 0 ≤ enough.getD a 0 + 1)
    (h : (M.stretch marks enough).Avoids patterns) : (M.stretch marks extra).Avoids patterns := by
  intro P hP ⟨dimension, line, picks, all⟩
  simp only [stretch, List.length_mapIdx] at dimension picks
  refine h P hP ⟨by simpa [stretch], fun a i =>
    if line a i < marks.getD a 0 then line a i
    else if line a i ≤ marks.getD a 0 + extra.getD a 0 then marks.getD a 0 + i
    else line a i - extra.getD a 0 + enough.getD a 0, fun a near => ?_, fun c hc => ?_⟩
  · have near : a < M.sides.length := by simpa [stretch] using near
    have long := long P hP a (by omega)
    have marked := (mem_cells.1 marked).2 a near
    obtain ⟨rises, bound⟩ := picks a near
    simp only [stretch, getD_mapIdx near] at bound ⊢
    generalize marks.getD a 0 = m, extra.getD a 0 = e, enough.getD a 0 = n,
      P.sides.getD a 0 = k at *
    refine ⟨fun i j lt hj => ?_, fun i hi => ?_⟩
    · have := rises i j lt hj; simp only; (repeat' split) <;> omega
    · have := bound i hi; simp only; (repeat' split) <;> omega
  · have one := all c hc
    simp only [stretch, List.mapIdx_mapIdx] at one ⊢
    refine (congrArg M.entry (mapIdx_congr (mem_ones.1 hc).1 fun a i near bound => ?_)).trans one
    have := long P hP a near
    simp only [Function.comp, origin]
    (repeat' split) <;> omega

/-- Each cell of a stretched matrix lies in a submatrix that is the matrix itself. -/
theorem stretch_through {c} (marked : marks ∈ cells M.sides)
    (hc : c ∈ cells (M.stretch marks extra).sides) :
    let e := c.mapIdx fun a => origin (marks.getD a 0) (extra.getD a 0)
    e ∈ cells M.sides ∧ ((M.stretch marks extra).put c).Contains (M.put e) := by
  obtain ⟨length, inside⟩ := mem_cells.1 hc
  simp only [stretch, List.length_mapIdx] at length inside
  have marked := (mem_cells.1 marked).2
  let line (a i : Nat) := if i < marks.getD a 0 then i
    else if i = marks.getD a 0 then max i (min (c.getD a 0) (i + extra.getD a 0))
    else i + extra.getD a 0
  refine ⟨mem_cells.2 ⟨by simpa, fun a near => ?_⟩, by simp [stretch], line, fun a near => ?_,
    fun x hx => ?_⟩
  · have := inside a near
    have := marked a near
    rw [getD_mapIdx (by omega)] at *
    unfold origin; split <;> omega
  · have near : a < M.sides.length := by simpa [stretch] using near
    simp only [put_sides, stretch, getD_mapIdx near, line]
    refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ <;> simp only <;> (repeat' split) <;> omega
  · obtain ⟨on, one⟩ := mem_ones.1 hx
    simp only [put_entry, Bool.or_eq_true, beq_iff_eq, stretch] at one ⊢
    refine one.imp (fun same => ?_) fun one => ?_
    · refine Cell.ext (by simp [same]) fun a near => ?_
      rw [same, List.mapIdx_mapIdx, getD_mapIdx (by simpa [same] using near)]
      simp only [Function.comp, origin, line]
      (repeat' split) <;> omega
    · rwa [List.mapIdx_mapIdx, mapIdx_congr (g := fun _ i => i) on fun a i _ _ => ?_, mapIdx_id]
      simp only [Function.comp, origin, line]
      (repeat' split) <;> omega

end Matrix

/-- A weight that is linear in the number of extra lines on each axis. -/
inductive Growth
  | weight (ones : Nat)
  /-- The weight with no extra line on the first axis, and what each one adds. -/
  | axis (base each : Growth)
  deriving DecidableEq

def Growth.at : Growth → List Nat → Nat
  | weight ones, _ => ones
  | axis base each, extra => base.at extra.tail + extra.headD 0 * each.at extra.tail

def growth : (marks : List Nat) → (ones : List Cell) → Growth
  | [], ones => .weight ones.length
  | mark :: marks, ones => .axis (growth marks (ones.map List.tail))
      (growth marks ((ones.filter (·.headD 0 == mark)).map List.tail))

theorem growth_append {marks extra : List Nat} {first second} :
    (growth marks (first ++ second)).at extra =
    (growth marks first).at extra + (growth marks second).at extra := by
  induction marks generalizing extra first second with
  | nil => simp [growth, Growth.at]
  | cons mark marks ih =>
    simp only [growth, Growth.at, List.map_append, List.filter_append, ih]; grind

theorem growth_nil {marks extra : List Nat} : (growth marks []).at extra = 0 := by
  have := @growth_append marks extra [] []
  rw [List.append_nil] at this; omega

theorem sum_origin (g : Nat → Nat) {mark extra n} (marked : mark < n) :
    ((List.range (n + extra)).map fun x => g (origin mark extra x)).sum =
      ((List.range n).map fun x => g x + if x = mark then extra * g x else 0).sum := by
  have step (f : Nat → Nat) (n) :
      ((List.range (n + 1)).map f).sum = ((List.range n).map f).sum + f n := by
    simp [List.range_succ]
  induction marked with
  | refl =>
    have run (j) (le : j ≤ extra) :
        ((List.range (mark + j)).map fun x => g (origin mark extra x)).sum =
        ((List.range mark).map fun x => g x + if x = mark then extra * g x else 0).sum +
          j * g mark := by
      induction j with
      | zero =>
        rw [Nat.zero_mul]
        exact congrArg List.sum (List.map_congr_left fun x hx => by grind [origin])
      | succ j ih =>
        rw [← Nat.add_assoc, step, ih (by omega),
          show origin mark extra (mark + j) = mark by grind [origin]]
        grind
    rw [Nat.succ_add, step, step, run _ (Nat.le_refl _),
      show origin mark extra (mark + extra) = mark by grind [origin]]
    grind
  | @step n le ih =>
    have le : mark < n := le
    rw [Nat.succ_add, step, step, ih, show origin mark extra (n + extra) = n by grind [origin]]
    grind

namespace Matrix

variable {M : Matrix} {patterns : List Matrix} {marks extra : List Nat}

theorem ones_cons {side sides entry} : (Matrix.mk (side :: sides) entry).ones =
    (List.range side).flatMap fun x =>
      (Matrix.mk sides fun c => entry (x :: c)).ones.map (x :: ·) := by
  simp [ones, cells, List.filter_flatMap, List.filter_map, Function.comp_def]

theorem weight_stretch (marked : marks ∈ cells M.sides) :
    (M.stretch marks extra).weight = (growth marks M.ones).at extra := by
  obtain ⟨sides, entry⟩ := M
  induction sides generalizing marks extra entry with
  | nil =>
    obtain rfl : marks = [] := by simpa [cells] using marked
    simp [stretch, weight, ones, cells, growth, Growth.at, List.filter_cons]
    rfl
  | cons side sides ih =>
    obtain ⟨mark, inside, marks, others, rfl⟩ := mem_cells_cons.1 marked
    let g (x) := (growth marks (Matrix.mk sides fun c => entry (x :: c)).ones).at extra.tail
    have head : extra.getD 0 0 = extra.headD 0 := by cases extra <;> rfl
    have tail (a) : extra.getD (a + 1) 0 = extra.tail.getD a 0 := by cases extra <;> rfl
    have slices : ((Matrix.mk (side :: sides) entry).stretch (mark :: marks) extra).weight =
        ((List.range (side + extra.headD 0)).map fun x =>
          g (origin mark (extra.headD 0) x)).sum := by
      simp only [g, ← ih _ others]
      simp only [stretch, weight, List.mapIdx_cons, ones_cons, List.length_flatMap, List.length_map,
        List.getD_cons_zero, List.getD_cons_succ, head, tail]
    rw [slices, sum_origin g inside, ones_cons]
    induction List.range side with
    | nil => exact growth_nil.symm
    | cons x xs more =>
      rw [List.map_cons, List.sum_cons, more, List.flatMap_cons, growth_append]
      congr 1
      by_cases same : x = mark <;>
        simp [g, same, growth, Growth.at, Function.comp_def, List.filter_eq_self.2,
          List.filter_eq_nil_iff.2, growth_nil]

end Matrix

/-- A maximal matrix that stays maximal however often its marked lines are repeated. -/
structure Stretchable where
  matrix : Matrix
  marks : List Nat
  /-- For each axis, at least the longest side of a pattern, less one. -/
  enough : List Nat
  /-- What blocks each zero. -/
  copies : List (List Matrix.Copy)
  growth : Growth

def Stretchable.check (s : Stretchable) (patterns : List Matrix) : Bool :=
  (cells s.matrix.sides).contains s.marks &&
  patterns.all (fun P => (List.range P.sides.length).all fun a =>
    P.sides.getD a 0 ≤ s.enough.getD a 0 + 1) &&
  patterns.all (s.matrix.stretch s.marks s.enough).lacks &&
  s.matrix.isMaximal patterns s.copies &&
  Avoidsat.growth s.marks s.matrix.ones = s.growth

theorem Stretchable.sound {patterns} (s : Stretchable) (h : s.check patterns = true)
    (extra : List Nat) :
    ∃ M : Matrix, M.sides = s.matrix.sides.mapIdx (fun a side => side + extra.getD a 0) ∧
      M.Maximal patterns ∧ M.weight = s.growth.at extra := by
  simp only [check, Bool.and_eq_true, List.contains_iff_mem, decide_eq_true_eq] at h
  obtain ⟨⟨⟨⟨marked, long⟩, lacks⟩, maximal⟩, growth⟩ := h
  refine ⟨s.matrix.stretch s.marks extra, rfl, ⟨?_, fun c legal => ?_⟩,
    growth ▸ Matrix.weight_stretch marked⟩
  · exact Matrix.stretch_avoids marked (by simpa using long) (Matrix.avoids_of_lacks lacks)
  · obtain ⟨on, part⟩ := Matrix.stretch_through marked legal.1
    exact (Matrix.maximal_of_copies _ maximal).2 _ ⟨on, legal.2.1, legal.2.2.anti part⟩

/-- Proves that a formula gives the growth of a stretchable matrix. -/
macro "sum_growth" s:ident : tactic => `(tactic| (
  simp only [$s:ident, Growth.at, List.headD_cons, List.tail_cons]
  all_goals grind))

end Avoidsat
