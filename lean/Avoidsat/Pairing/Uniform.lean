import Avoidsat.Pairing.Axis
import Avoidsat.Pairing.Strategy

/-!
# From small boards to all

If a copy misses some block, leave that block out: what is good on the smaller board is good on
this one. So only copies that meet every block need a check. See `encodings/game-uniform.md`.
-/

namespace Avoidsat

structure Uniform where
  axes : List Axis
  /-- Two axes whose blocks are exchanged as in a transpose, or one axis twice. -/
  exchanged : Nat × Nat
  /-- The partner of each cell of the template, which has one block on each axis. -/
  partners : List (Cell × Cell)
  /-- Cells of the template that lie in no block. -/
  opening : List Cell

namespace Uniform

def axis (u : Uniform) (a : Nat) : Axis := u.axes.getD a default

def source (u : Uniform) (a : Nat) : Nat :=
  if a = u.exchanged.1 then u.exchanged.2 else if a = u.exchanged.2 then u.exchanged.1 else a

def sides (u : Uniform) (blocks : List Nat) : List Nat := blocks.mapIdx fun a => (u.axis a).side

def labels (u : Uniform) (blocks : List Nat) (c : Cell) : List Label :=
  c.mapIdx fun a => (u.axis a).trace (blocks.getD a 0)

/-- The pairing on the board with so many blocks on each axis. -/
def on (u : Uniform) (blocks : List Nat) : Pairing where
  sides := u.sides blocks
  opening := u.opening.map fun c => c.mapIdx fun a t => (u.axis a).place (blocks.getD a 0) (t, none)
  partner c :=
    let labels := u.labels blocks c
    ((u.partners.lookup (labels.map (·.1))).getD []).mapIdx fun a t =>
      (u.axis a).place (blocks.getD a 0) (t, (labels.getD (u.source a) (0, none)).2)

def Allows (u : Uniform) (blocks : List Nat) : Prop :=
  blocks.length = u.axes.length ∧ ∀ a, a < u.axes.length →
    (u.axis a).least ≤ blocks.getD a 0 ∧ blocks.getD (u.source a) 0 = blocks.getD a 0

instance {u : Uniform} {blocks} : Decidable (u.Allows blocks) := by unfold Allows; infer_instance

def WellFormed (u : Uniform) : Prop :=
  (∀ a, a < u.axes.length → (u.axis (u.source a)).least = (u.axis a).least) ∧
  ∀ c ∈ u.opening, c.length = u.axes.length ∧
    ∀ a, a < u.axes.length → (c.getD a 0, none) ∈ (u.axis a).lines 0

instance {u : Uniform} : Decidable u.WellFormed := by unfold WellFormed; infer_instance

/-- The blocks that these lines of an axis meet. -/
def met (u : Uniform) (blocks : List Nat) (a : Nat) (lines : List Nat) : List Nat :=
  lines.filterMap fun line => ((u.axis a).trace (blocks.getD a 0) line).2

/-- The lines leave no block out, on any axis that could do with fewer. -/
def Tight (u : Uniform) (blocks : List Nat) (lines : Nat → List Nat) : Prop :=
  ∀ a, a < u.axes.length → (u.axis a).least < blocks.getD a 0 → ∀ i, i < blocks.getD a 0 →
    i ∈ u.met blocks a (lines a) ∨ i ∈ u.met blocks (u.source a) (lines (u.source a))

variable {u : Uniform} {blocks : List Nat} {c : Cell}

theorem mem_cells_sides : c ∈ cells (u.sides blocks) ↔ c.length = blocks.length ∧
    ∀ a, a < blocks.length → c.getD a 0 < (u.axis a).side (blocks.getD a 0) := by
  simp +contextual only [mem_cells, sides, List.length_mapIdx, getD_mapIdx]

theorem WellFormed.listed {a} (h : u.WellFormed) (mem : c ∈ u.opening) (near : a < u.axes.length)
    (n : Nat) : (c.getD a 0, none) ∈ (u.axis a).lines n :=
  (Axis.labels_sublist (List.nil_sublist _)).subset ((h.2 c mem).2 a near)

theorem WellFormed.opening (h : u.WellFormed) (length : blocks.length = u.axes.length) :
    ∀ c ∈ (u.on blocks).opening, c ∈ cells (u.sides blocks) :=
  List.forall_mem_map.2 fun c mem => by
    have := (h.2 c mem).1
    refine mem_cells_sides.2 ⟨by simp; omega, fun a near => ?_⟩
    rw [getD_mapIdx (by omega)]
    exact Axis.place_lt.2 (h.listed mem (by omega) _)

def spread (u : Uniform) (few many : List Nat) (g : Nat → Nat → Nat) (a : Nat) : Nat → Nat :=
  (u.axis a).spread (few.getD a 0) (many.getD a 0) (g a)

theorem within {few many : List Nat} {g : Nat → Nat → Nat} (formed : u.WellFormed)
    (hf : few.length = u.axes.length) (hm : many.length = u.axes.length)
    (rises : ∀ a, a < u.axes.length →
      ((List.range (few.getD a 0)).map (g a)).Sublist (List.range (many.getD a 0)))
    (shared : ∀ a, g (u.source a) = g a) : (u.on few).Within (u.on many) (u.spread few many g) := by
  refine ⟨⟨by simp [on, sides, hf, hm], fun a near => ?_⟩, formed.opening hf, ?_,
    fun c hc also => ?_⟩
  · have near : a < u.axes.length := by simpa [on, sides, hm] using near
    simp only [on, sides, getD_mapIdx (hf ▸ near), getD_mapIdx (hm ▸ near)]
    exact Axis.picks_spread (rises a near)
  · simp only [on, List.map_map]
    refine List.map_congr_left fun c mem => Cell.ext (by simp) fun a near => ?_
    have near : a < c.length := by simpa using near
    simp only [Function.comp, List.mapIdx_mapIdx, getD_mapIdx near, spread, Axis.spread,
      Axis.trace_place (formed.listed mem ((formed.2 c mem).1 ▸ near) _)]
    rfl
  · obtain ⟨length, inside⟩ := mem_cells_sides.1 hc
    have moved : u.labels many (c.mapIdx (u.spread few many g)) =
        (u.labels few c).mapIdx fun a => Axis.relabel (g a) := by
      simp only [labels, List.mapIdx_mapIdx]
      refine List.mapIdx_eq_mapIdx_iff.2 fun a near => Axis.trace_spread (rises a (by omega)) ?_
      simpa [near] using inside a (by omega)
    have template (l : List Label) :
        (l.mapIdx fun a => Axis.relabel (g a)).map (·.1) = l.map (·.1) :=
      List.ext_getElem (by simp) (by simp [Axis.relabel])
    have index (l : List Label) (a) : ((l.mapIdx fun a => Axis.relabel (g a)).getD a (0, none)).2 =
        (l.getD a (0, none)).2.map (g a) := by
      by_cases near : a < l.length <;> simp [near, Axis.relabel]
    obtain ⟨length, inside⟩ := mem_cells_sides.1 also
    simp only [on, moved, template, index, shared, List.length_mapIdx] at length inside ⊢
    refine Cell.ext (by simp) fun a near => ?_
    rw [List.length_mapIdx] at near
    have inside := inside a (by omega)
    rw [getD_mapIdx near] at inside
    simp only [List.mapIdx_mapIdx, getD_mapIdx near, Function.comp, spread, Axis.spread,
      Axis.trace_place (Axis.place_lt.1 inside)]
    rfl

/-- The lines that a placement of a shape takes on an axis. -/
def taken (shape : List Nat) (line : Nat → Nat → Nat) (a : Nat) : List Nat :=
  (List.range (shape.getD a 0)).map (line a)

theorem skip_sublist (gap n : Nat) :
    ((List.range (n - 1)).map fun i => if i < gap then i else i + 1).Sublist (List.range n) := by
  induction n with
  | zero => exact .refl _
  | succ n ih =>
    by_cases early : n ≤ gap
    · rw [List.map_congr_left (g := id) (by grind), List.map_id]
      exact List.range_sublist.2 (by omega)
    · obtain ⟨n, rfl⟩ : ∃ m, n = m + 1 := ⟨n - 1, by omega⟩
      rw [Nat.add_sub_cancel, List.range_succ, List.map_append, List.range_succ (n := n + 1)]
      exact ih.append (by simp; omega)

theorem sum_lt {few many : List Nat} {b} (length : few.length = many.length)
    (le : ∀ a, few.getD a 0 ≤ many.getD a 0) :
    few.sum + (many.getD b 0 - few.getD b 0) ≤ many.sum := by
  induction few generalizing many b with
  | nil => cases many <;> simp_all
  | cons x few ih =>
    obtain _ | ⟨y, many⟩ := many; · cases length
    have ih := @ih many (b - 1) (Nat.succ.inj length) fun a => le (a + 1)
    have le : x ≤ y := le 0
    cases b <;>
      simp only [List.sum_cons, List.getD_cons_zero, List.getD_cons_succ, Nat.add_sub_cancel] at *
    all_goals omega

/-- A placement that is not tight comes from a board with fewer blocks. -/
theorem shrink {shape line} (formed : u.WellFormed) (allowed : u.Allows blocks)
    (embeds : Embeds shape (u.sides blocks) line) (loose : ¬ u.Tight blocks (taken shape line)) :
    ∃ few e inner, u.Allows few ∧ few.sum < blocks.sum ∧ (u.on few).Within (u.on blocks) e ∧
      Embeds shape (u.sides few) inner ∧
        ∀ c ∈ cells shape, (c.mapIdx inner).mapIdx e = c.mapIdx line := by
  simp only [Tight, Classical.not_forall, not_or] at loose
  obtain ⟨b, near, spare, gap, listed, missed⟩ := loose
  have back (a) : u.source (u.source a) = a := by grind [source]
  let hit (a) := a = b ∨ a = u.source b
  have shared (a) : hit (u.source a) ↔ hit a := by grind
  let few := blocks.mapIdx fun a n => if hit a then n - 1 else n
  let g (a i : Nat) := if hit a then (if i < gap then i else i + 1) else i
  have count (a) : few.getD a 0 = if hit a then blocks.getD a 0 - 1 else blocks.getD a 0 := by
    by_cases near : a < blocks.length <;> simp [few, near]
  have length : few.length = blocks.length := List.length_mapIdx
  obtain ⟨dimension, bounds⟩ := allowed
  have level := (bounds b near).2
  have part : (u.on few).Within (u.on blocks) (u.spread few blocks g) := by
    refine within formed (by omega) dimension (fun a _ => ?_) fun a => by simp only [g, shared]
    by_cases h : hit a <;> simp only [count, g, h, if_true, if_false]
    · exact skip_sublist ..
    · simp
  obtain ⟨inner, fits, same⟩ := embeds.factor part.embeds fun a i near taken => by
    have near : a < blocks.length := by simpa [sides] using near
    have on := (embeds.2 a (by simpa [sides])).2 i taken
    simp only [Uniform.on, sides, getD_mapIdx near, getD_mapIdx (length ▸ near)] at on ⊢
    refine Axis.exists_spread on fun j block _ => ?_
    have mem : j ∈ u.met blocks a (Uniform.taken shape line a) :=
      List.mem_filterMap.2 ⟨_, List.mem_map_of_mem (List.mem_range.2 taken), block⟩
    by_cases h : hit a <;> simp only [count, g, h, if_true, if_false]
    · have : j ≠ gap ∧ gap < blocks.getD a 0 := by rcases h with rfl | rfl <;> grind
      exact ⟨if j < gap then j else j - 1, by grind⟩
    · exact ⟨j, ‹_›, rfl⟩
  refine ⟨few, _, inner, ⟨by omega, fun a ha => ?_⟩, ?_, part, fits, same⟩
  · have := bounds a ha
    have := formed.1 b near
    simp only [count, shared]
    by_cases h : hit a <;> simp only [h, if_true, if_false]
    · rcases h with rfl | rfl <;> omega
    · assumption
  · have := sum_lt (b := b) length fun a => by rw [count]; split <;> omega
    rw [count, if_pos (.inl rfl)] at this
    omega

/-- What holds of the ones of a shape in each tight placement, and carries over to larger boards,
holds of them in every placement on every board. -/
theorem reduce {shape} {ones : List Cell} {good : Pairing → List Cell → Prop}
    (formed : u.WellFormed)
    (inside : ∀ c ∈ ones, c ∈ cells shape)
    (lift : ∀ few q e copy, u.Allows few → (u.on few).Within q e →
      (∀ c ∈ copy, c ∈ cells (u.sides few)) →
      good (u.on few) copy → good q (copy.map (·.mapIdx e)))
    (tight : ∀ blocks line, u.Allows blocks → Embeds shape (u.sides blocks) line →
      u.Tight blocks (taken shape line) → good (u.on blocks) (ones.map (·.mapIdx line)))
    (blocks line) (allowed : u.Allows blocks) (embeds : Embeds shape (u.sides blocks) line) :
    good (u.on blocks) (ones.map (·.mapIdx line)) := by
  by_cases h : u.Tight blocks (taken shape line)
  · exact tight _ _ allowed embeds h
  · obtain ⟨few, e, inner, smaller, _, part, fits, same⟩ := shrink formed allowed embeds h
    have := lift few _ e _ smaller part (List.forall_mem_map.2 fun c hc => fits.mem (inside c hc))
      (reduce formed inside lift tight few inner smaller fits)
    rwa [List.map_map, Function.comp_def,
      List.map_congr_left (g := (·.mapIdx line)) fun c hc => same c (inside c hc)] at this
termination_by blocks.sum

end Uniform

end Avoidsat
