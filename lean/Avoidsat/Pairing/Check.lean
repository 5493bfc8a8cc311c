import Avoidsat.Inspect
import Avoidsat.Pairing.Uniform
import Avoidsat.Resolution

/-! # Checking a uniform pairing: each tight placement comes with the copies that make it good -/

namespace Avoidsat

open Matrix

/-- `f c`. Working out the cell first lets the kernel remember the result. -/
def remembered (f : Cell → Nat) : Cell → Nat
  | [] => Nat.lor (f []) 0
  | x :: c => strictly x fun x => remembered (fun c => f (x :: c)) c

@[simp] theorem remembered_eq {f c} : remembered f c = f c := by
  induction c generalizing f <;> simp_all [remembered]

/-- The ones of a copy as a mask, if it is a copy. -/
def copyMask (patterns : List Matrix) (sides : List Nat) (copy : Copy) : Option Nat :=
  patterns[copy.1]?.bind fun P =>
    bif copy.2.fits P.sides sides then some (mask sides (P.ones.map copy.2.apply)) else none

/-- One of the copies lies within the cells of `allowed`. -/
def anyWithin (patterns : List Matrix) (sides : List Nat) (copies : List Copy) (allowed : Nat) :
    Bool :=
  copies.any fun copy => (copyMask patterns sides copy).any fun bits =>
    Nat.beq (Nat.land bits allowed) bits

variable {patterns : List Matrix}

theorem anyWithin_sound {sides copies allowed} (h : anyWithin patterns sides copies allowed) :
    HasCopy patterns sides fun x => allowed.testBit (mask.number x sides) := by
  simp only [anyWithin, List.any_eq_true, Option.any_eq_true, copyMask, Option.bind_eq_some_iff,
    Bool.cond_eq_ite, Option.ite_none_right_eq_some, Option.some.injEq, Nat.beq_eq] at h
  obtain ⟨copy, _, _, ⟨P, found, fits, rfl⟩, within⟩ := h
  obtain ⟨line, embeds, same⟩ := Placement.embeds fits
  refine ⟨P, List.mem_of_getElem? found, line, embeds, fun c hc => ?_⟩
  have bit := (testBit_mask (sides := sides)).2 ⟨_, List.mem_map_of_mem (f := copy.2.apply) hc, rfl⟩
  rw [← within, same c (mem_ones.1 hc).1] at bit
  exact (Bool.and_eq_true_iff.1 (Nat.testBit_and .. ▸ bit)).2

def onBoard : List Nat → Cell → Bool
  | side :: sides, x :: c => Nat.blt x side && onBoard sides c
  | [], [] => true
  | _, _ => false

theorem onBoard_sound {sides c} (h : onBoard sides c) : c ∈ cells sides := by
  fun_induction onBoard sides c <;> simp_all [cells]

theorem number_injective {sides c e} (hc : c ∈ cells sides) (he : e ∈ cells sides)
    (same : mask.number c sides = mask.number e sides) : c = e := by
  induction sides generalizing c e with
  | nil => simp_all [cells]
  | cons side sides ih =>
    obtain ⟨x, hx, c, cOn, rfl⟩ := mem_cells_cons.1 hc
    obtain ⟨y, hy, e, eOn, rfl⟩ := mem_cells_cons.1 he
    have same : x + side * mask.number c sides = y + side * mask.number e sides := same
    obtain rfl : x = y := by simpa [Nat.mod_eq_of_lt, hx, hy] using congrArg (· % side) same
    rw [ih cOn eOn (Nat.eq_of_mul_eq_mul_left (by omega) (Nat.add_left_cancel same))]

theorem mem_of_testBit {sides cs x} (on : ∀ c ∈ cs, c ∈ cells sides) (hx : x ∈ cells sides)
    (h : (mask sides cs).testBit (mask.number x sides)) : x ∈ cs :=
  have ⟨c, hc, same⟩ := testBit_mask.1 h
  number_injective (on c hc) hx same ▸ hc

namespace Pairing

def checkCell (p : Pairing) (patterns : List Matrix) (copies : List Copy) (c : Cell) : Bool :=
  onBoard p.sides (p.partner c) && p.partner (p.partner c) == c &&
    (p.Paired c || c ∈ p.opening ||
      anyWithin patterns p.sides copies (mask p.sides (c :: p.opening)))

def closureMask (p : Pairing) (copy : List Cell) : Nat :=
  copy.foldr (fun c => Nat.lor <|
    remembered (fun c => mask p.sides (if c ∈ p.opening then [] else [c, p.partner c])) c)
    (mask p.sides p.opening)

def checkCopy (p : Pairing) (patterns : List Matrix) (copies : List Copy) (copy : List Cell) :
    Bool :=
  copy.any (· ∉ p.opening) && copy.all fun r =>
    anyWithin patterns p.sides copies (without (p.closureMask copy) (mask.number r p.sides)) ||
      ¬ p.Paired r

variable {p : Pairing} {copies : List Copy}

theorem checkCell_sound {c} (h : p.checkCell patterns copies c) (on : c ∈ cells p.sides)
    (opening : ∀ c ∈ p.opening, c ∈ cells p.sides) : p.GoodCell patterns c := by
  simp only [checkCell, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, decide_eq_true_eq] at h
  refine ⟨onBoard_sound h.1.1, h.1.2, fun late unpaired => ?_⟩
  exact (anyWithin_sound (h.2.resolve_left (not_or.2 ⟨unpaired, late⟩))).mono fun x hx =>
    mem_of_testBit (List.forall_mem_cons.2 ⟨on, opening⟩) hx

theorem checkCopy_sound {copy} (h : p.checkCopy patterns copies copy)
    (on : ∀ c ∈ p.closure copy, c ∈ cells p.sides) : p.GoodCopy patterns copy := by
  simp only [checkCopy, Bool.and_eq_true, List.any_eq_true, List.all_eq_true, Bool.or_eq_true,
    decide_eq_true_eq] at h
  have closed : p.closureMask copy = mask p.sides (p.closure copy) := by
    clear h on
    induction copy with
    | nil => rfl
    | cons c copy ih =>
      show Nat.lor _ (p.closureMask copy) = _
      rw [ih, remembered_eq]
      simp only [closure, List.flatMap_cons]
      split <;> simp [mask, Nat.or_assoc]
  refine ⟨h.1, fun r hr paired => ?_⟩
  refine (anyWithin_sound ((h.2 r hr).resolve_right (· paired))).mono fun x hx bit => ?_
  rw [closed, testBit_without] at bit
  exact ⟨mem_of_testBit on hx bit.1, fun same => bit.2 (same ▸ rfl)⟩

end Pairing

namespace Uniform

/-- On one board: for single cells and then for each pattern, the copies for each tight placement.
Those come in batches, because Lean reads long lists slowly. -/
abbrev Hints := List (List (List (List Copy)))

def isTight (u : Uniform) (blocks : List Nat) (placement : Placement) : Bool :=
  (List.range u.axes.length).all fun a =>
    covers (u.axis a).least (blocks.getD a 0) (u.met blocks a (placement.getD a []))
      (u.met blocks (u.source a) (placement.getD (u.source a) []))
where
  covers (least count : Nat) (own other : List Nat) : Bool :=
    Nat.ble count least || (List.range count).all fun i => own.contains i || other.contains i

def allWith {α β} (test : α → β → Bool) : List α → List β → Bool
  | [], _ => true
  | x :: xs, y :: ys => test x y && allWith test xs ys
  | _, [] => false

theorem allWith_sound {α β} {test : α → β → Bool} {xs ys} (h : allWith test xs ys) :
    ∀ x ∈ xs, ∃ y, test x y := by
  fun_induction allWith test xs ys <;> grind

def allTight (u : Uniform) (blocks shape : List Nat) (ones : List Cell)
    (test : List Copy → List Cell → Bool) (hints : List (List (List Copy))) : Bool :=
  allWith (fun placement copies => test copies (ones.map placement.apply))
    ((placements shape (u.sides blocks)).filter (u.isTight blocks)) hints.flatten

def checkBoard (u : Uniform) (patterns : List Matrix) (blocks : List Nat) (hints : Hints) : Bool :=
  u.allTight blocks (u.axes.map fun _ => 1) [u.axes.map fun _ => 0]
    (fun copies cs => cs.all ((u.on blocks).checkCell patterns copies)) (hints.headD []) &&
  allWith (fun P => u.allTight blocks P.sides P.ones ((u.on blocks).checkCopy patterns))
    patterns hints.tail

/-- The most blocks that a shape can meet on an axis, unless every board has more. -/
def reach (u : Uniform) (shape : List Nat) (a : Nat) : Nat :=
  max (u.axis a).least (shape.getD a 0 + if u.source a = a then 0 else shape.getD (u.source a) 0)

/-- No shape needs more blocks than `most`, and all boards up to there are listed. -/
def checkList (u : Uniform) (patterns : List Matrix) (most : List Nat) (boards : List (List Nat)) :
    Bool :=
  u.WellFormed && most.length == u.axes.length &&
  ((u.axes.map fun _ => 1) :: patterns.map (·.sides)).all (fun shape =>
    (List.range u.axes.length).all fun a => u.reach shape a ≤ most.getD a 0) &&
  (cells (most.map (· + 1))).all fun blocks => ¬ u.Allows blocks || blocks ∈ boards

variable {u : Uniform} {blocks shape : List Nat} {line : Nat → Nat → Nat}

theorem Tight.reach {a} (h : u.Tight blocks (taken shape line)) (near : a < u.axes.length) :
    blocks.getD a 0 ≤ u.reach shape a := by
  have few (a) : (u.met blocks a (taken shape line a)).length ≤ shape.getD a 0 :=
    Nat.le_trans (List.length_filterMap_le ..) (by simp [taken])
  by_cases spare : (u.axis a).least < blocks.getD a 0
  · have all := h a near spare
    have := (List.nodup_range (n := blocks.getD a 0)).length_le_of_subset
      (l₂ := u.met blocks a (taken shape line a) ++
        if u.source a = a then [] else u.met blocks (u.source a) (taken shape line (u.source a)))
      fun i hi => by have := all i (List.mem_range.1 hi); grind
    have := few a
    have := few (u.source a)
    grind [Uniform.reach]
  · exact Nat.le_trans (by omega) (Nat.le_max_left ..)

theorem allTight_sound {ones test hints} (h : u.allTight blocks shape ones test hints)
    (inside : ∀ c ∈ ones, c ∈ cells shape) (embeds : Embeds shape (u.sides blocks) line)
    (tight : u.Tight blocks (taken shape line)) :
    ∃ copies, test copies (ones.map (·.mapIdx line)) := by
  obtain ⟨placement, mem, _, same, lines⟩ := embeds.placed
  rw [← List.map_congr_left fun c hc => same c (inside c hc)]
  refine allWith_sound h placement (List.mem_filter.2 ⟨mem, ?_⟩)
  simp only [isTight, isTight.covers, lines, List.all_eq_true, List.mem_range, Bool.or_eq_true,
    Nat.ble_eq, List.contains_iff_mem]
  exact fun a near => (Nat.lt_or_ge _ _).symm.imp_right (tight a near)

/-- The pairing is good on every board of its kind. -/
def Works (u : Uniform) (patterns : List Matrix) : Prop :=
  u.WellFormed ∧ ∀ blocks, u.Allows blocks → (u.on blocks).Good patterns

theorem works (most boards) (listed : u.checkList patterns most boards = true)
    (checked : ∀ blocks ∈ boards, ∃ hints, u.checkBoard patterns blocks hints = true) :
    u.Works patterns := by
  simp only [checkList, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq, List.all_eq_true,
    List.mem_range, Bool.or_eq_true] at listed
  obtain ⟨⟨⟨formed, length⟩, reach⟩, listed⟩ := listed
  have small {blocks shape line} (allowed : u.Allows blocks) (mem)
      (tight : u.Tight blocks (taken shape line)) :=
    checked blocks <| (listed blocks <| mem_cells.2 ⟨by simp [allowed.1, length], fun a near => by
      have near : a < most.length := by simpa using near
      have := tight.reach (a := a) (by omega)
      have := reach shape mem a (by omega)
      grind⟩).resolve_left (· allowed)
  have cell (blocks) (allowed : u.Allows blocks) (c) (on : c ∈ cells (u.sides blocks)) :
      (u.on blocks).GoodCell patterns c := by
    have inside : ∀ c ∈ [u.axes.map fun _ => 0], c ∈ cells (u.axes.map fun _ => 1) := by
      simp +contextual [mem_cells]
    have dimension : (u.sides blocks).length = u.axes.length := by simp [sides, allowed.1]
    obtain ⟨cLength, cInside⟩ := mem_cells.1 on
    refine reduce (good := fun p cs => ∀ c ∈ cs, p.GoodCell patterns c) formed inside
      (fun _ _ _ _ _ part on good => List.forall_mem_map.2 fun c hc =>
        part.goodCell (on c hc) (good c hc))
      (fun blocks line allowed embeds tight => ?_) blocks (fun a _ => c.getD a 0) allowed
      ⟨by simp [dimension], fun a near => ⟨by grind, fun _ _ => cInside a near⟩⟩ c
      (List.mem_singleton.2
        (Cell.ext (by simp; omega) fun a near => by rw [getD_mapIdx (by simp; omega)]))
    obtain ⟨hints, h⟩ := small allowed (.head _) tight
    obtain ⟨copies, h⟩ := allTight_sound (Bool.and_eq_true_iff.1 h).1 inside embeds tight
    exact List.forall_mem_map.2 fun c hc => Pairing.checkCell_sound
      (List.all_eq_true.1 h _ (List.mem_map_of_mem hc)) (embeds.mem (inside c hc))
        (formed.opening allowed.1)
  refine ⟨formed, fun blocks allowed => ⟨cell blocks allowed, fun P hP line => ?_⟩⟩
  have inside (c) (hc : c ∈ P.ones) := (mem_ones.1 hc).1
  refine reduce (good := (·.GoodCopy patterns ·)) formed inside
    (fun few _ _ _ allowed part on => part.goodCopy on fun c hc => (cell few allowed c hc).1)
    (fun blocks line allowed embeds tight => ?_) blocks line allowed
  obtain ⟨hints, h⟩ := small allowed (.tail _ (List.mem_map_of_mem hP)) tight
  obtain ⟨hints, h⟩ := allWith_sound (Bool.and_eq_true_iff.1 h).2 P hP
  obtain ⟨copies, h⟩ := allTight_sound h inside embeds tight
  refine Pairing.checkCopy_sound h fun x mem => ?_
  rcases Pairing.mem_closure.1 mem with ⟨y, hy, _, which⟩ | first
  · obtain ⟨c, hc, rfl⟩ := List.mem_map.1 hy
    have on := embeds.mem (inside c hc)
    rcases which with rfl | rfl
    · exact on
    · exact (cell blocks allowed _ on).1
  · exact formed.opening allowed.1 x first

/-- Who wins on every board of the pairing's kind. -/
theorem winner {sides} (h : u.Works patterns)
    (blocks) (kind : u.Allows blocks ∧ u.sides blocks = sides) :
    (u.opening.length = 1 → Wins patterns (.zero sides)) ∧
      (u.opening.length = 0 → Loses patterns (.zero sides)) := by
  obtain ⟨allowed, rfl⟩ := kind
  have length : (u.on blocks).opening.length = u.opening.length := List.length_map _
  refine ⟨fun one => ?_, fun none => ?_⟩
  · obtain ⟨c, one⟩ := List.length_eq_one_iff.1 (length.trans one)
    exact (h.2 blocks allowed).first_wins one (h.1.opening allowed.1 c (by simp [one]))
  · exact (h.2 blocks allowed).second_wins (List.length_eq_zero_iff.1 (length.trans none))

end Uniform

/-- Proves that so many blocks are allowed, and make a board with these sides. -/
macro "count_blocks" u:ident : tactic => `(tactic| (
  simp [$u:ident, Uniform.Allows, Uniform.sides, Uniform.axis, Uniform.source, Axis.side,
    Nat.forall_lt_succ_right]
  all_goals omega))

end Avoidsat
