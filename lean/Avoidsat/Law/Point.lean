import Avoidsat.Basic

/-!
# Points on and off the board

A point has an integer on every axis. Past its dimension a board has one line on each axis, so
nothing below has to ask whether an axis exists.
-/

namespace Avoidsat

abbrev Point := Nat → Int

/-- A displacement. It is 0 on the axes that it does not list. -/
abbrev Offset := List Int

def point (c : Cell) : Point := fun a => c.getD a 0

def Point.add (p : Point) (offset : Offset) : Point := fun a => p a + offset.getD a 0

def Offset.neg (offset : Offset) : Offset := offset.map (- ·)

def On (sides : List Nat) (p : Point) : Prop := ∀ a, 0 ≤ p a ∧ p a < sides.getD a 1

structure Direction where
  axis : Nat
  forwards : Bool
  deriving DecidableEq

def directions (dimension : Nat) : List Direction :=
  (List.range dimension).flatMap fun a => [⟨a, false⟩, ⟨a, true⟩]

def Direction.step (δ : Direction) : Offset :=
  List.replicate δ.axis 0 ++ [if δ.forwards then 1 else -1]

def Point.move (p : Point) (δ : Direction) (m : Int) : Point :=
  fun a => if a = δ.axis then (if δ.forwards then p a + m else p a - m) else p a

/-- The number of lines beyond `p` in a direction. -/
def space (sides : List Nat) (δ : Direction) (p : Point) : Int :=
  if δ.forwards then sides.getD δ.axis 1 - 1 - p δ.axis else p δ.axis

variable {sides : List Nat} {p : Point} {δ : Direction} {c : Cell}

@[simp] theorem mem_directions {dimension} : δ ∈ directions dimension ↔ δ.axis < dimension := by
  obtain ⟨a, _ | _⟩ := δ <;> simp [directions]

@[simp] theorem Point.add_nil : p.add [] = p := by funext a; simp [Point.add]

theorem Offset.getD_neg {offset : Offset} {a} : offset.neg.getD a 0 = - offset.getD a 0 := by
  grind [Offset.neg]

@[simp] theorem Point.add_neg {offset} : (p.add offset).add offset.neg = p := by
  funext a; simp only [Point.add, Offset.getD_neg]; omega

@[simp] theorem Point.neg_add {offset : Offset} : (p.add offset.neg).add offset = p := by
  funext a; simp only [Point.add, Offset.getD_neg]; omega

@[simp] theorem Point.add_step : p.add δ.step = p.move δ 1 := by
  funext a; grind [Point.add, Point.move, Direction.step]

@[simp] theorem Point.move_move {m k} : (p.move δ m).move δ k = p.move δ (m + k) := by
  funext a; grind [Point.move]

@[simp] theorem Point.move_zero : p.move δ 0 = p := by funext a; grind [Point.move]

@[simp] theorem space_move {m} : space sides δ (p.move δ m) = space sides δ p - m := by
  grind [space, Point.move]

theorem On.space (h : On sides p) (δ) : 0 ≤ space sides δ p := by
  have := h δ.axis
  grind [Avoidsat.space]

theorem On.move (h : On sides p) {m} (ahead : 0 ≤ m) (room : m ≤ Avoidsat.space sides δ p) :
    On sides (p.move δ m) := fun a => by
  have := h a
  grind [Avoidsat.space, Point.move]

theorem on_point (h : c ∈ cells sides) : On sides (point c) := fun a => by
  have := (mem_cells.1 h).1
  have := (mem_cells.1 h).2 a
  grind [point]

theorem On.exists_cell (h : On sides p) : ∃ c ∈ cells sides, point c = p := by
  refine ⟨(List.range sides.length).map fun a => (p a).toNat, mem_cells.2 ⟨by simp, fun a => ?_⟩,
    funext fun a => ?_⟩
  all_goals
    have := h a
    by_cases a < sides.length <;> grind [point]

theorem point_injective {e} (hc : c ∈ cells sides) (he : e ∈ cells sides) (h : point c = point e) :
    c = e :=
  Cell.ext ((mem_cells.1 hc).1.trans (mem_cells.1 he).1.symm) fun a _ =>
    Int.ofNat_inj.1 (congrFun h a)

end Avoidsat
