import Avoidsat.Basic

/-! # An axis that is made by repeating a block of lines -/

namespace Avoidsat

/-- A line of the template, and the number of its block if it is in one. -/
abbrev Label := Nat × Option Nat

/-- The lines, in order: `first` lines, `block` lines of each block, `centre` lines, `facing` lines
of each block from the last block to the first, and `last` lines. -/
structure Axis where
  first : Nat
  block : Nat
  centre : Nat
  facing : Nat
  last : Nat
  /-- The fewest blocks. -/
  least : Nat
  deriving Inhabited

namespace Axis

def run (start count : Nat) (blocks : List (Option Nat)) : List Label :=
  blocks.flatMap fun i => (List.range' start count).map (·, i)

def labels (x : Axis) (blocks : List Nat) : List Label :=
  run 0 x.first [none] ++ run x.first x.block (blocks.map some) ++
    run (x.first + x.block) x.centre [none] ++
    run (x.first + x.block + x.centre) x.facing (blocks.map some).reverse ++
    run (x.first + x.block + x.centre + x.facing) x.last [none]

def lines (x : Axis) (blocks : Nat) : List Label := x.labels (List.range blocks)

def side (x : Axis) (blocks : Nat) : Nat :=
  x.first + x.centre + x.last + (x.block + x.facing) * blocks

def trace (x : Axis) (blocks line : Nat) : Label := (x.lines blocks).getD line (0, none)

def place (x : Axis) (blocks : Nat) (label : Label) : Nat := (x.lines blocks).idxOf label

def relabel (g : Nat → Nat) (label : Label) : Label := (label.1, label.2.map g)

variable {x : Axis} {blocks line : Nat} {label : Label}

@[simp] theorem mem_run {start count indices} : label ∈ run start count indices ↔
    label.2 ∈ indices ∧ start ≤ label.1 ∧ label.1 < start + count := by
  obtain ⟨t, i⟩ := label
  simp only [run, List.mem_flatMap, List.mem_map, List.mem_range'_1, Prod.mk.injEq]
  grind

theorem length_lines : (x.lines blocks).length = x.side blocks := by
  have length (start count indices) :
      (run start count indices).length = count * indices.length := by
    induction indices <;> simp_all [run, Nat.mul_succ, Nat.add_comm]
  simp [lines, labels, length, side, Nat.add_mul]; omega

theorem nodup_lines : (x.lines blocks).Nodup := by
  have each (start count indices) (h : indices.Nodup) : (run start count indices).Nodup := by
    simp only [run, List.Nodup, List.pairwise_flatMap, List.pairwise_map]
    exact ⟨fun _ _ => (List.nodup_range' ..).imp (by simp), h.imp (by grind)⟩
  have up : ((List.range blocks).map some).Nodup :=
    List.pairwise_map.2 (List.nodup_range.imp (by simp))
  have down := (List.reverse_perm _).nodup_iff.2 up
  simp only [lines, labels, List.nodup_append, each _ _ _ up, each _ _ _ down,
    each _ _ [none] (by simp), true_and, List.mem_append, mem_run]
  grind

theorem labels_sublist {few many} (h : List.Sublist few many) :
    (x.labels few).Sublist (x.labels many) := by
  have each {start count few many} (h : List.Sublist few many) :
      (run start count few).Sublist (run start count many) := by
    induction h with
    | slnil => exact .refl _
    | cons _ _ ih => exact ih.trans (List.sublist_append_right ..)
    | cons_cons _ _ ih => exact ih.append_left _
  exact ((((each (h.map some)).append_left _).append_right _).append
    (each (h.map some).reverse)).append_right _

theorem labels_map {g indices} : (x.labels indices).map (relabel g) = x.labels (indices.map g) := by
  simp [labels, run, List.map_flatMap, List.flatMap_map, relabel, Function.comp_def,
    ← List.map_reverse]

theorem place_lt : x.place blocks label < x.side blocks ↔ label ∈ x.lines blocks := by
  rw [← length_lines, place, List.idxOf_lt_length_iff]

theorem trace_eq (h : line < (x.lines blocks).length) :
    x.trace blocks line = (x.lines blocks)[line] := by
  simp [trace, h]

theorem trace_mem (h : line < x.side blocks) : x.trace blocks line ∈ x.lines blocks := by
  rw [trace_eq (length_lines ▸ h)]; exact List.getElem_mem _

theorem trace_place (h : label ∈ x.lines blocks) :
    x.trace blocks (x.place blocks label) = label := by
  rw [place, trace_eq (List.idxOf_lt_length_iff.2 h)]; exact List.getElem_idxOf _

theorem place_trace (h : line < x.side blocks) : x.place blocks (x.trace blocks line) = line := by
  rw [trace_eq (length_lines ▸ h)]; exact nodup_lines.idxOf_getElem ..

theorem lines_rise : (x.lines blocks).Pairwise fun l m => x.place blocks l < x.place blocks m :=
  List.pairwise_iff_getElem.2 fun i j _ _ lt => by simpa [place, nodup_lines.idxOf_getElem] using lt

/-- Where a line goes when its `few` blocks become the blocks `g 0`, `g 1`, … among `many`. -/
def spread (x : Axis) (few many : Nat) (g : Nat → Nat) (line : Nat) : Nat :=
  x.place many (relabel g (x.trace few line))

variable {few many : Nat} {g : Nat → Nat}

theorem relabel_sublist (h : ((List.range few).map g).Sublist (List.range many)) :
    ((x.lines few).map (relabel g)).Sublist (x.lines many) := labels_map ▸ labels_sublist h

theorem trace_spread (h : ((List.range few).map g).Sublist (List.range many))
    (on : line < x.side few) :
    x.trace many (x.spread few many g line) = relabel g (x.trace few line) :=
  trace_place ((relabel_sublist h).subset (List.mem_map_of_mem (trace_mem on)))

theorem picks_spread (h : ((List.range few).map g).Sublist (List.range many)) :
    Picks (x.side few) (x.side many) (x.spread few many g) := by
  refine ⟨fun i j lt on => ?_, fun i on =>
    place_lt.2 ((relabel_sublist h).subset (List.mem_map_of_mem (trace_mem on)))⟩
  rw [← length_lines] at on
  rw [spread, spread, trace_eq on, trace_eq (Nat.lt_trans lt on)]
  exact List.pairwise_iff_getElem.1 (List.pairwise_map.1 (lines_rise.sublist (relabel_sublist h)))
    i j _ on lt

/-- A line in no other block than these comes from the smaller board. -/
theorem exists_spread (on : line < x.side many)
    (kept : ∀ i, (x.trace many line).2 = some i → i < many → ∃ j, j < few ∧ g j = i) :
    ∃ source, source < x.side few ∧ x.spread few many g source = line := by
  obtain ⟨label, mem, same⟩ : ∃ label ∈ x.lines few, relabel g label = x.trace many line := by
    have mem := trace_mem on
    rw [← List.mem_map, lines, labels_map]
    generalize x.trace many line = label at *
    obtain ⟨t, _ | i⟩ := label <;> simp [lines, labels] at mem kept ⊢ <;> grind
  exact ⟨_, place_lt.2 mem, by rw [spread, trace_place mem, same, place_trace on]⟩

end Axis

end Avoidsat
