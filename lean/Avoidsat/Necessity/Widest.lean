import Avoidsat.Necessity.Pendant
import Avoidsat.Necessity.Simple

/-!
# A figure with fixed count is a spine or a sum

Of the lines that have a one of another line between their ends, take the widest. With what hangs
from it, it makes a spine that has its rows and columns to itself.
-/

namespace Avoidsat.Necessity

variable {P : Figure} {r x y k j t : Int}

/-- Row `r`, from column `x` to `y`, is such a widest line. -/
structure Widest (P : Figure) (r x y : Int) : Prop where
  fixed : Fixed P
  narrow : Narrow P (y - x)
  wide : x < y
  first : P r x
  last : P r y
  loaded : ∃ k j, P k j ∧ k ≠ r ∧ x ≤ j ∧ j ≤ y

/-- The row is bent up at its left end. -/
structure Bend (P : Figure) (r x y : Int) : Prop where
  corner : P (r - 1) x
  tip : P (r - 1) (x - 1)
  full : ∀ t, x ≤ t → t ≤ y → P r t
  others : ∀ i j, P i j → (i < r → x ≤ j → j ≤ y → i = r - 1 ∧ j = x) ∧
    (i = r - 1 → x - 1 ≤ j ∧ j ≤ x) ∧ (i = r → x ≤ j ∧ j ≤ y) ∧ (j = x - 1 → i < r)

namespace Widest

theorem mirror (h : Widest P r x y) : Widest P.mirror r (-y) (-x) :=
  have ⟨_, _, w, _⟩ := h.loaded
  ⟨h.fixed.mirror, (by omega : y - x = -x - -y) ▸ h.narrow.mirror, Int.neg_lt_neg h.wide,
    mirrored h.last, mirrored h.first, _, _, mirrored w, by omega⟩

theorem flip (h : Widest P r x y) : Widest P.flip (-r) x y :=
  have ⟨_, _, w, _⟩ := h.loaded
  ⟨h.fixed.flip, h.narrow.transpose.mirror.transpose, h.wide, flipped h.first, flipped h.last,
    _, _, flipped w, by omega⟩

theorem turn (h : Widest P r x y) : Widest P.turn (-r) (-y) (-x) := h.mirror.flip

theorem ends (h : Widest P r x y) (one : P k t) (same : k = r) : x ≤ t ∧ t ≤ y := by
  obtain ⟨_, _, w, _⟩ := h.loaded
  have := h.narrow.rows (same ▸ one) h.last w
  have := h.narrow.rows h.first (same ▸ one) w
  omega

theorem pendant (h : Widest P r x y) (w : P k j) (order : k ≠ r ∧ x ≤ j ∧ j ≤ y := by omega) :
    Pendant P r x y k j := h.fixed.pendant h.first h.last w ⟨order.1, h.wide, order.2⟩

/-- A column that crosses the row is no longer than it. -/
theorem crossing (h : Widest P r x y) (upper : P k j) (lower : P t j)
    (order : k ≤ r ∧ r ≤ t := by omega) : t - k ≤ y - x := by
  have := h.narrow.columns upper lower h.first
  have := h.narrow.columns upper lower h.last
  have := h.wide
  omega

theorem bend (h : Widest P r x y) (w : P k j) (e : P k t)
    (order : k < r ∧ x ≤ j ∧ j ≤ y ∧ t < x := by omega) : Bend P r x y := by
  have wide := h.wide
  obtain rfl : x = j := Classical.byContradiction fun _ =>
    h.fixed.descent_one_sided e h.first w h.last
  have full (t) (_ : x ≤ t) (_ : t ≤ y) : P r t := by
    by_cases t = x
    · exact moved h.first
    · exact (h.pendant w).full t (by omega) (by omega) (by omega)
  have above (i j) (one : P i j) (_ : i < r) (_ : x ≤ j) (_ : j ≤ y) : i = r - 1 ∧ j = x := by
    obtain rfl := (h.pendant w).single i j one (by omega) (by omega) (by omega)
    have := (h.pendant one).short
    have := h.crossing one h.first
    omega
  obtain rfl := (above _ _ w (by omega) (by omega) (by omega)).1
  have beside (j) (one : P (r - 1) j) : x - 1 ≤ j ∧ j ≤ x := by
    have : ¬ x < j := fun _ => by
      have := (h.fixed.pendant w one h.first).single r (x + 1) (full _ (by omega) (by omega))
      omega
    refine ⟨Int.not_lt.1 fun _ => ?_, by omega⟩
    have := h.narrow.rows one w h.first (by omega) (by omega) (by omega)
    have upper := (h.fixed.pendant one w h.first).full
    refine step_fails (h.fixed.part (r - 1) (x - 2) 0 0 1 4 fun i j => ⟨fun _ => ?_, fun _ => ?_⟩)
    · refine ⟨by omega, by omega, by omega, by omega, ?_⟩
      by_cases i = 1
      · exact moved (full (x - 2 + j) (by omega) (by omega))
      by_cases j = 2
      · exact moved w
      · exact moved (upper (x - 2 + j) (by omega) (by omega) (by omega))
    · have one : P (r - 1 + i) (x - 2 + j) := by simp only [*]
      have := above _ _ one
      have := h.ends one
      omega
  have := beside t e
  refine ⟨w, moved e, full, fun i j one => ⟨above i j one, fun _ => beside j (moved one),
    h.ends one, fun _ => ?_⟩⟩
  have := (h.fixed.pendant e w h.first).single i j one
  omega

/-- What hangs below a bent row is a single one, alone in its row. -/
theorem under_bend (h : Widest P r x y) (bend : Bend P r x y) (w : P k j)
    (order : r < k ∧ x ≤ j ∧ j ≤ y := by omega) : k = r + 1 ∧ ∀ t, P k t → t = j := by
  have wide := h.wide
  have ⟨corner, tip, full, others⟩ := bend
  have hangs := h.pendant w
  have near : k = r + 1 := Classical.byContradiction fun _ => by
    have := hangs.short (by omega)
    have := h.crossing (full j (by omega) (by omega)) w
    have := hangs.stem (r + 1) (by omega)
    have := hangs.stem (r + 2) (by omega)
    have := h.first
    have := full (x + 1) (by omega) (by omega)
    refine stairs_fail <| h.fixed.transpose.part (x - 1) (r - 1) 0 0 2 3 fun b a =>
      ⟨?_, fun ⟨_, _, _, _, one⟩ => ?_⟩
    · clear others full; unfold Figure.transpose; grind
    · have := others _ _ one
      have := hangs.single _ _ one
      lia
  refine ⟨near, fun t e => ?_⟩
  have : ¬ t < x := fun _ => by
    have := others _ _ (h.flip.bend (flipped w) (flipped e)).tip
    omega
  have : ¬ y < t := fun _ => by
    have other := h.turn.bend (turned w) (turned e)
    have : P (r + 1) y := moved (P := P) other.corner
    have : P (r + 1) (y + 1) := moved (P := P) other.tip
    refine two_bends_fail (n := y - x + 1) (by omega) <| h.fixed.part (r - 1) (x - 1) 0 0 2
      (y - x + 2) fun a b => ⟨?_, fun ⟨_, _, _, _, one⟩ => ?_⟩
    · have := full (x - 1 + b)
      clear others full; grind
    · have := others _ _ one
      have := other.others _ _ (turned one)
      lia
  exact hangs.single k t e (by omega) (by omega) (by omega)

theorem bent_spine (h : Widest P r x y) (bend : Bend P r x y)
    (stops : ∀ i, P i (x - 1) → r - 1 ≤ i) : Simple P := by
  have wide := h.wide
  obtain ⟨last, down, w, range, low⟩ := h.fixed.lowest (fun _ j => x ≤ j ∧ j ≤ y) h.first (by omega)
  have := low _ _ h.first (by omega)
  have under (_ : r < last) := h.under_bend bend w
  have short : last ≤ r + 1 := by have := fun lt => (under lt).1; omega
  have only (i j) (one : P i j) (_ : r - 1 ≤ i ∧ i ≤ last ∨ x - 1 ≤ j ∧ j ≤ y) :
      i = r - 1 ∧ x - 1 ≤ j ∧ j ≤ x ∨ i = r ∧ x ≤ j ∧ j ≤ y ∨ r < i ∧ i = last ∧ j = down := by
    have := bend.others i j one
    have := low i j one
    have (_ : j = x - 1) := stops i (moved one)
    have (_ : r < i ∧ i = last) := (under (by omega)).2 j (moved one)
    lia (splits := 40)
  refine Isolated.simple (top := r - 1) (bottom := last) (left := x - 1) (right := y)
    ⟨h.fixed, fun i j one => by have := only i j one; omega,
      _, _, _, _, _, h.first, h.last, bend.corner, by omega⟩ fun inside => ?_
  refine (Upright.bent r x y down last (by omega) fun i j =>
    ⟨fun one => only i j one (by have := inside i j one; omega), ?_⟩).spinal
  have := bend.corner; have := bend.tip; have := bend.full j
  clear only under low inside
  grind

theorem bend_simple (h : Widest P r x y) (bend : Bend P r x y) : Simple P := by
  refine Classical.byContradiction fun no => no <| h.bent_spine bend fun i one =>
    Int.not_lt.1 fun _ => ?_
  have wide := h.wide
  have ⟨corner, tip, full, others⟩ := bend
  have next := (h.fixed.pendant tip corner one).stem (r - 2) (by omega)
  obtain rfl : y = x + 1 := Classical.byContradiction fun _ => by
    refine stairs_fail <| h.fixed.part (r - 2) (x - 1) 0 0 2 3 fun a b =>
      ⟨?_, fun ⟨_, _, _, _, one⟩ => by have := others _ _ one; omega⟩
    have := full (x - 1 + b)
    clear others full; grind
  -- The row above is as wide, and the staircase ends at its other side.
  have upper : Widest P (r - 1) (x - 1) x := ⟨h.fixed, (by omega : x + 1 - x = x - (x - 1)) ▸
    h.narrow, by omega, tip, corner, _, _, h.first, by omega⟩
  have other := upper.turn.bend (turned h.first) (turned h.last)
  refine no <| .of_turn <| upper.turn.bent_spine other fun i one => Int.not_lt.1 fun _ => ?_
  have hangs := h.pendant (show P (-i) (x + 1) from moved (P := P) one)
  have := hangs.stem (r + 1) (by omega)
  refine two_bends_fail (n := 2) (by omega) <| h.fixed.transpose.part (x - 1) (r - 2) 0 0 2 3
    fun b a => ⟨?_, fun ⟨_, _, _, _, one⟩ => ?_⟩
  · have := h.first; have := h.last
    clear others full; unfold Figure.transpose; grind
  · have := others _ _ one
    have := hangs.single _ _ one
    lia

/-- A row that meets the columns from `x` to `y` stays within them, or there is a bend. -/
theorem straight (h : Widest P r x y) (no : ¬ Simple P) (w : P k j) (e : P k t)
    (order : x ≤ j ∧ j ≤ y := by omega) : x ≤ t ∧ t ≤ y := by
  have := h.ends e
  have : ¬ (k < r ∧ t < x) := fun _ => no (h.bend_simple (h.bend w e))
  have : ¬ (k < r ∧ y < t) := fun _ =>
    no (h.mirror.bend_simple (h.mirror.bend (mirrored w) (mirrored e))).of_mirror
  have : ¬ (r < k ∧ t < x) := fun _ =>
    no (h.flip.bend_simple (h.flip.bend (flipped w) (flipped e))).of_flip
  have : ¬ (r < k ∧ y < t) := fun _ =>
    no (h.turn.bend_simple (h.turn.bend (turned w) (turned e))).of_turn
  omega

/-- The figure is the row and what hangs from it, and the upper arm is the longer. -/
theorem straight_spine {top up bottom down} (h : Widest P r x y) (no : ¬ Simple P) (w : P top up)
    (z : P bottom down) (inside : ∀ i j, P i j → top ≤ i ∧ i ≤ bottom ∧ x ≤ j ∧ j ≤ y)
    (longer : bottom - r ≤ r - top) : Spinal P := by
  have wide := h.wide
  have := inside _ _ w; have := inside _ _ z; have := inside _ _ h.first
  have : top < r := by obtain ⟨_, _, one, _⟩ := h.loaded; have := inside _ _ one; omega
  have upper := h.pendant w
  have lower (_ : r < bottom) := h.pendant z
  have only (i j) (one : P i j) : top ≤ i ∧ i ≤ bottom ∧ x ≤ j ∧ j ≤ y ∧ (i < r → j = up) ∧
      (r < i → j = down) := by
    have := inside i j one
    have := upper.single i j one
    have := fun lt => (lower lt).single i j one
    omega
  have filled (_ : r < bottom) (_ : up ≠ down) : P r up :=
    (lower ‹_›).full up (by omega) (by omega) ‹_›
  have ⟨full, stem, short, _⟩ := upper
  by_cases near : top = r - 1
  · by_cases centre : P r up
    case' pos => refine (Upright.plain r x y up down bottom (by omega) fun i j => ?_).spinal
    case' neg => refine (Upright.holed r x y up bottom (by omega) fun i j => ?_).spinal
    all_goals
      have := only i j; have := full j
      clear only full stem inside lower upper short
      grind (splits := 30)
  replace short := short (by omega)
  have : bottom = r := Classical.byContradiction fun _ => by
    have (_ : up = down) := h.crossing w (show P bottom up from moved z)
    have centre := filled (by omega) (by omega)
    have := h.crossing w centre
    have side := upper.full down (by omega) (by omega) (by omega)
    have column : Widest P.transpose up top r := ⟨h.fixed.transpose,
      (by omega : y - x = r - top) ▸ h.narrow.transpose, by omega, w, centre, _, _, side, by omega⟩
    have := column.straight (mt .of_transpose no) side z
    omega
  have (centre : P r up) := h.crossing w centre
  have := h.first; have := h.last
  refine .of_transpose ?_
  by_cases centre : P r up
  case' pos => refine (Upright.plain up top r r r y (by grind) fun j i => ?_).spinal
  case' neg => refine (Upright.holed up top r r y (by grind) fun j i => ?_).spinal
  all_goals
    have := only i j; have := stem i
    clear only full stem inside lower upper filled
    unfold Figure.transpose
    grind (splits := 30)

theorem simple (h : Widest P r x y) : Simple P := Classical.byContradiction fun no => by
  have wide := h.wide
  obtain ⟨top, up, w, _, high⟩ := h.fixed.highest (fun _ j => x ≤ j ∧ j ≤ y) h.first (by omega)
  obtain ⟨bottom, down, z, _, low⟩ := h.fixed.lowest (fun _ j => x ≤ j ∧ j ≤ y) h.first (by omega)
  obtain ⟨_, _, one, _⟩ := h.loaded
  refine no <| Isolated.simple (top := top) (bottom := bottom) (left := x) (right := y)
    ⟨h.fixed, fun i j one => ⟨fun _ => ?_, fun range => ⟨high i j one range, low i j one range⟩⟩,
      _, _, _, _, _, h.first, h.last, one, by omega⟩ fun inside => ?_
  · obtain _ | same | _ := Int.lt_trichotomy i r
    · exact h.straight no ((h.pendant w).stem i (by omega)) one
    · exact h.ends one same
    · exact h.straight no ((h.pendant z).stem i (by omega)) one
  by_cases longer : bottom - r ≤ r - top
  · exact h.straight_spine no w z inside longer
  · exact .of_flip <| h.flip.straight_spine (mt .of_flip no) (flipped z) (flipped w)
      (fun _ _ one => by have := inside _ _ one; omega) (by omega)

end Widest

theorem Fixed.simple (h : Fixed P) (one : P x y) : Simple P := by
  suffices ∀ n : Nat, Narrow P n → Simple P by
    obtain ⟨n, bound⟩ := h.finite
    refine this (2 * n).toNat ⟨fun u v _ _ _ _ => ?_, fun u v _ _ _ _ => ?_⟩ <;>
      have := bound _ _ u <;> have := bound _ _ v <;> omega
  intro n
  induction n with
  | zero => exact (h.simple_of_narrow · one)
  | succ n ih =>
    have rows {P} (h : Fixed P) (narrow : Narrow P (n + 1 : Nat)) (no : ¬ Simple P) {r x y k j}
        (u : P r x) (v : P r y) (w : P k j) (a : k ≠ r) (b : x ≤ j) (c : j ≤ y) : y - x ≤ n :=
      have := narrow.rows u v w a b c
      Int.not_lt.1 fun _ => no <| Widest.simple
        ⟨h, (by omega : (n + 1 : Nat) = y - x) ▸ narrow, by omega, u, v, _, _, w, a, b, c⟩
    exact fun narrow => Classical.byContradiction fun no => no <|
      ih ⟨rows h narrow no, rows h.transpose narrow.transpose (mt .of_transpose no)⟩

end Avoidsat.Necessity
