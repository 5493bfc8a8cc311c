import Avoidsat.Law.Rule
import Avoidsat.Resolution

/-!
# The window

Lay a window with its centre on a cell of a matrix. Each signal at each position of the window is
then a variable with a value, and each premise stands for a clause that these values satisfy. See
`encodings/window.md`.
-/

namespace Avoidsat

/-- A position is a number in base `side`, with one digit for each axis, axis 0 last. -/
structure Window where
  dimension : Nat
  side : Nat
  centre : Nat
  /-- How many signals there are. -/
  signals : Nat

/-- The axes from most to least significant, each with its sense. -/
abbrev Sweep := List Direction

def Sweep.Before : Sweep → Point → Point → Prop
  | [], _, _ => False
  | δ :: rest, p, q => (if δ.forwards then p δ.axis < q δ.axis else q δ.axis < p δ.axis) ∨
      p δ.axis = q δ.axis ∧ Before rest p q

/-- Why a clause holds. -/
inductive Premise (Goal : Type)
  /-- The centre is on the board. -/
  | centre
  /-- Position `q` lies between `p` and `r`, so it is on the board if they are. -/
  | box (p q r : Nat)
  /-- Gate `k` of signal `s`, at position `p`. -/
  | gate (s k p : Nat)
  /-- Rule `k` of those that are known, at position `p`. -/
  | known (k p : Nat)
  /-- Rule `k` of those being proved, at a position that the sweep meets before the centre. -/
  | earlier (k p : Nat)
  /-- Part of the assumption that is to be refuted. -/
  | goal (goal : Goal)

namespace Window

def digit (w : Window) (p a : Nat) : Nat := p / w.side ^ a % w.side

def shift (w : Window) : Offset → Nat → Option Nat
  | [], p => p
  | x :: offset, p =>
    match (p % w.side : Nat) + x, w.shift offset (p / w.side) with
    | .ofNat y, some q => bif Nat.blt y w.side then some (y + w.side * q) else none
    | _, _ => none

/-- The variables from here on are not signals, and the goal may use them. -/
def size (w : Window) : Nat := w.signals * w.side ^ w.dimension

def signalLiteral (w : Window) (p : Nat) (value : Bool) (s : Nat) : Nat :=
  bif Nat.blt s w.signals && Nat.blt (s + w.signals * p) w.size
  then literal (s + w.signals * p) value else tautology

def literals (w : Window) (p : Nat) (value : Bool) : List Nat → Nat
  | [] => 0
  | s :: rest => w.signalLiteral p value s ||| w.literals p value rest

def clause (w : Window) (p : Nat) : Rule → Nat
  | [] => 0
  | ⟨offset, holds, fails⟩ :: rest =>
    match w.shift offset p with
    | some q => strictly q fun q =>
      w.literals q true holds ||| w.literals q false fails ||| w.clause p rest
    | none => tautology

def clauseOf (w : Window) (p : Nat) (rules : List Rule) (k : Nat) : Nat :=
  match rules[k]? with
  | some rule => w.clause p rule
  | none => tautology

def between (w : Window) (p q r : Nat) : Bool :=
  q / w.side ^ w.dimension == p / w.side ^ w.dimension &&
    (List.range w.dimension).all fun a =>
      (Nat.ble (w.digit p a) (w.digit q a) || Nat.ble (w.digit r a) (w.digit q a)) &&
        (Nat.ble (w.digit q a) (w.digit p a) || Nat.ble (w.digit q a) (w.digit r a))

def before (w : Window) (p : Nat) : Sweep → Bool
  | [] => false
  | δ :: rest =>
    bif Nat.beq (w.digit p δ.axis) (w.digit w.centre δ.axis) then w.before p rest
    else δ.forwards == Nat.blt (w.digit p δ.axis) (w.digit w.centre δ.axis)

def premise {Goal} (w : Window) (table : Table) (known proving : List Rule) (sweep : Sweep)
    (goal : Goal → Nat) : Premise Goal → Nat
  | .centre => w.signalLiteral w.centre true 0
  | .box p q r => bif w.between p q r
      then w.signalLiteral p false 0 ||| w.signalLiteral r false 0 ||| w.signalLiteral q true 0
      else tautology
  | .gate s k p => w.clauseOf p (table.gates s) k
  | .known k p => w.clauseOf p known k
  | .earlier k p => bif w.before p sweep then w.clauseOf p proving k else tautology
  | .goal g => goal g

/-- The point under position `p`, when the centre lies on `c`. -/
def place (w : Window) (c : Point) (p : Nat) : Point :=
  fun a => c a + w.digit p a - w.digit w.centre a

variable {M : Matrix} {table : Table} {w : Window} {r : Reading M table} {c : Point} {p : Nat}
  {spare : Nat → Prop}

def view (w : Window) (r : Reading M table) (c : Point) (spare : Nat → Prop) (v : Nat) : Prop :=
  if v < w.size then r.holds (v % w.signals) (w.place c (v / w.signals)) else spare (v - w.size)

@[simp] theorem place_centre : w.place c w.centre = c := by funext a; simp [place]

theorem digit_succ {a} : w.digit p (a + 1) = w.digit (p / w.side) a := by
  simp [digit, Nat.pow_succ', Nat.div_div_eq_div_mul]

theorem place_shift {offset q} (h : w.shift offset p = some q) :
    w.place c q = (w.place c p).add offset := by
  suffices ∀ a, w.digit q a = w.digit p a + offset.getD a 0 by
    funext a; have := this a; simp only [place, Point.add]; omega
  induction offset generalizing p q with
  | nil => cases h; simp
  | cons x offset ih =>
    unfold shift at h
    split at h
    next y rest sum shifted =>
      obtain ⟨small, rfl⟩ : y < w.side ∧ y + w.side * rest = q := by
        simpa [Bool.cond_eq_ite] using h
      rintro (_ | a)
      · simpa [digit, Nat.mod_eq_of_lt small] using sum.symm
      · rw [digit_succ, digit_succ, Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt small]
        simpa using ih shifted a
    next => cases h

theorem satisfies_signal {s value} (h : r.holds s (w.place c p) ↔ value = true) :
    Satisfies (w.view r c spare) (w.signalLiteral p value s) := by
  simp only [signalLiteral, Bool.cond_eq_ite, Bool.and_eq_true, Nat.blt_eq]
  split
  next small =>
    refine satisfies_literal ?_
    rwa [view, if_pos small.2, Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt small.1,
      Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt small.1, Nat.zero_add]
  next => exact satisfies_tautology

theorem satisfies_literals {s value signals} (mem : s ∈ signals)
    (h : r.holds s (w.place c p) ↔ value = true) :
    Satisfies (w.view r c spare) (w.literals p value signals) := by
  induction mem with
  | head => exact satisfies_or.2 (.inl (satisfies_signal h))
  | tail _ _ ih => exact satisfies_or.2 (.inr ih)

theorem satisfies_clause {rule} (h : r.TrueAt rule (w.place c p)) :
    Satisfies (w.view r c spare) (w.clause p rule) := by
  obtain ⟨part, mem, h⟩ := h
  induction mem <;> rw [clause] <;> split <;> try exact satisfies_tautology
  next q shifted =>
    simp only [strictly_eq, satisfies_or]
    rw [← place_shift shifted] at h
    rcases h with ⟨s, mem, h⟩ | ⟨s, mem, h⟩
    · exact .inl (.inl (satisfies_literals mem (by simpa)))
    · exact .inl (.inr (satisfies_literals mem (by simpa)))
  next ih _ _ _ => simp [ih]

theorem satisfies_clauseOf {rules k} (h : ∀ rule ∈ rules, r.TrueAt rule (w.place c p)) :
    Satisfies (w.view r c spare) (w.clauseOf p rules k) := by
  unfold clauseOf
  split
  next rule found => exact satisfies_clause (h rule (List.mem_of_getElem? found))
  next => exact satisfies_tautology

theorem on_between {sides q t} (h : w.between p q t) (first : On sides (w.place c p))
    (last : On sides (w.place c t)) : On sides (w.place c q) := fun a => by
  simp only [between, Bool.and_eq_true, Bool.or_eq_true, beq_iff_eq, List.all_eq_true,
    List.mem_range, Nat.ble_eq] at h
  have first := first a
  have last := last a
  simp only [place] at *
  by_cases near : a < w.dimension
  · have := h.2 a near; omega
  · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le (Nat.le_of_not_lt near)
    have : w.digit q (w.dimension + k) = w.digit p (w.dimension + k) := by
      simp only [digit, Nat.pow_add, ← Nat.div_div_eq_div_mul, h.1]
    omega

theorem before_sound {sweep} (h : w.before p sweep) : sweep.Before (w.place c p) c := by
  induction sweep with
  | nil => cases h
  | cons δ rest ih =>
    simp only [before, Bool.cond_eq_ite, Nat.beq_eq] at h
    split at h
    · exact .inr ⟨by simp only [place]; omega, ih h⟩
    · refine .inl ?_
      have := @Nat.blt_eq (w.digit p δ.axis) (w.digit w.centre δ.axis)
      simp only [place]; grind

/-- The view from a cell satisfies every premise. -/
theorem satisfies_premise {Goal known proving sweep} {goal : Goal → Nat} (on : On M.sides c)
    (valid : r.Valid known)
    (earlier : ∀ q, Sweep.Before sweep q c → ∀ rule ∈ proving, r.TrueAt rule q)
    (assumed : ∀ g, Satisfies (w.view r c spare) (goal g)) (premise : Premise Goal) :
    Satisfies (w.view r c spare) (w.premise table known proving sweep goal premise) := by
  cases premise <;> simp only [Window.premise, Bool.cond_eq_ite]
  case centre => exact satisfies_signal (by simpa)
  case box p q t =>
    split
    next between =>
      simp only [satisfies_or]
      by_cases first : On M.sides (w.place c p)
      · by_cases last : On M.sides (w.place c t)
        · exact .inr (satisfies_signal (by simpa using on_between between first last))
        · exact .inl (.inr (satisfies_signal (by simpa)))
      · exact .inl (.inl (satisfies_signal (by simpa)))
    next => exact satisfies_tautology
  case gate s k p => exact satisfies_clauseOf fun rule mem => r.gates s rule mem _
  case known k p => exact satisfies_clauseOf fun rule mem => valid rule mem _
  case earlier k p =>
    split
    next before => exact satisfies_clauseOf (earlier _ (before_sound before))
    next => exact satisfies_tautology
  case goal g => exact assumed g

end Window

end Avoidsat
