import Avoidsat.Law.Signal

/-!
# Folding a pattern into a signal

The outermost lines of a pattern are folded towards its root, one at a time, and `Placed` stays
equivalent throughout. See `encodings/law.md`.
-/

namespace Avoidsat

/-- How many lines `c` lies from `root` in a direction; 0 if it lies the other way. -/
def distance (root c : Cell) (δ : Direction) : Nat :=
  if δ.forwards then c.getD δ.axis 0 - root.getD δ.axis 0 else root.getD δ.axis 0 - c.getD δ.axis 0

theorem rises {g : Nat → Nat} {n} (h : ∀ k, k < n → g k < g (k + 1)) {i j} (le : i ≤ j)
    (bound : j ≤ n) : g i + (j - i) ≤ g j := by
  induction le with
  | refl => omega
  | @step j le ih => have := h j; have : i ≤ j := le; simp only [Nat.succ_eq_add_one] at *; omega

structure Folding where
  root : Cell
  /-- The lines still to fold on each side of the root. -/
  lines : Direction → Nat
  /-- The room that is owed beyond them. -/
  owed : Direction → Nat
  /-- Each signal, with the cell that it started from. It has been pushed in with the lines. -/
  points : List (Cell × Nat)

namespace Folding

def place (f : Folding) (c : Cell) (δ : Direction) : Nat := min (distance f.root c δ) (f.lines δ)

def coincide (f : Folding) (c e : Cell) : Bool :=
  (directions (max c.length e.length)).all fun δ => f.place c δ == f.place e δ

def shrink (f : Folding) (δ : Direction) (owed : Nat) (points : List (Cell × Nat)) : Folding where
  root := f.root
  lines ε := if ε = δ then f.lines δ - 1 else f.lines ε
  owed ε := if ε = δ then owed else f.owed ε
  points := points

/-- The point that started from `c` is on the outermost line of side `δ`, and `seen` is its signal
once that line is folded. -/
def moves (f : Folding) (table : Table) (δ : Direction) (c : Cell) (seen : Nat) : Bool :=
  match table.node seen with
  | .seen ε there => ε = δ && f.lines δ ≤ distance f.root c δ &&
      table.isAll there ((f.points.filter (f.coincide ·.1 c)).map (·.2)) [(δ, f.owed δ)]
  | _ => false

/-- A side, and the points that its outermost line has once it is folded. -/
abbrev Step := Direction × List (Cell × Nat)

/-- Several points on the line would have to agree on where it lies. Unless the fold has to be
`exact`, each may find a place for it on its own. -/
def fold (f : Folding) (table : Table) (exact : Bool) : Step → Option Folding
  | (δ, []) =>
    if f.lines δ ≠ 0 ∧ ∀ x ∈ f.points, distance f.root x.1 δ < f.lines δ
    then f.shrink δ (f.owed δ + 1) f.points else none
  | (δ, first :: more) =>
    if f.lines δ ≠ 0 ∧ (∀ x ∈ first :: more, f.moves table δ x.1 x.2) ∧
      (exact → ∀ x ∈ f.points, distance f.root x.1 δ < f.lines δ ∨ f.coincide x.1 first.1)
    then f.shrink δ 0 (first :: more ++ f.points.filter (distance f.root ·.1 δ < f.lines δ))
    else none

/-- The folds leave only the root's cell, with the signal `s`. -/
def yields (table : Table) (exact : Bool) (dimension s : Nat) (f : Folding) : List Step → Bool
  | [] => (directions dimension).all (f.lines · == 0) &&
      table.isAll s (f.points.map (·.2)) ((directions dimension).map fun δ => (δ, f.owed δ))
  | step :: steps => (f.fold table exact step).any (yields table exact dimension s · steps)

/-- `gap δ k` says how far from the root the `k`th line on side `δ` lies on the board. -/
abbrev Gaps := Direction → Nat → Nat

def landing (f : Folding) (gap : Gaps) (p : Point) (c : Cell) : Point :=
  fun a => p a + gap ⟨a, true⟩ (f.place c ⟨a, true⟩) - gap ⟨a, false⟩ (f.place c ⟨a, false⟩)

def Fits (f : Folding) (sides : List Nat) (p : Point) (gap : Gaps) : Prop :=
  ∀ δ, gap δ 0 = 0 ∧ (∀ k, k < f.lines δ → gap δ k < gap δ (k + 1)) ∧
    gap δ (f.lines δ) + f.owed δ ≤ space sides δ p

variable {M : Matrix} {table : Table} {f : Folding} {p : Point} {δ : Direction} {gap : Gaps}
  {c : Cell} {owed : Nat} {points : List (Cell × Nat)} {sides : List Nat}

/-- The lines can be placed around `p`, so that each signal holds where its point lands. -/
def Placed (f : Folding) (r : Reading M table) (p : Point) : Prop :=
  ∃ gap, f.Fits M.sides p gap ∧ ∀ x ∈ f.points, r.holds x.2 (f.landing gap p x.1)

/-- Puts the outermost line on side `δ` at `m` lines beyond the next. -/
def extend (f : Folding) (gap : Gaps) (δ : Direction) (m : Nat) : Gaps :=
  fun ε k => if ε = δ ∧ k = f.lines δ then gap δ (f.lines δ - 1) + m else gap ε k

theorem Fits.shrink (h : f.Fits sides p gap) (left : f.lines δ ≠ 0) (le : owed ≤ f.owed δ + 1) :
    (f.shrink δ owed points).Fits sides p gap := fun ε => by
  have := h ε
  have := (h δ).2.1 (f.lines δ - 1)
  grind [Folding.shrink]

theorem Fits.extend {m : Nat} (h : (f.shrink δ owed points).Fits sides p gap) (left : f.lines δ ≠ 0)
    (apart : 0 < m) (room : gap δ (f.lines δ - 1) + m + f.owed δ ≤ space sides δ p) :
    f.Fits sides p (f.extend gap δ m) := fun ε => by
  have := h ε
  simp only [Folding.shrink, Folding.extend] at *
  grind

theorem landing_extend {m} (left : f.lines δ ≠ 0) :
    (f.shrink δ owed points).landing (f.extend gap δ m) p c =
      (f.shrink δ owed points).landing gap p c := by
  funext a
  have inner (ε) : ¬ (ε = δ ∧ (f.shrink δ owed points).place c ε = f.lines δ) := by
    simp only [place, shrink]; grind
  simp only [landing, extend, if_neg (inner _)]

theorem landing_inner (h : distance f.root c δ < f.lines δ) :
    (f.shrink δ owed points).landing gap p c = f.landing gap p c := by
  have same (ε) : (f.shrink δ owed points).place c ε = f.place c ε := by grind [place, shrink]
  funext a; simp only [landing, same]

theorem landing_outer (h : f.lines δ ≤ distance f.root c δ) :
    f.landing gap p c = ((f.shrink δ owed points).landing gap p c).move δ
      (gap δ (f.lines δ) - gap δ (f.lines δ - 1)) := by
  funext a
  have inner (ε) : (f.shrink δ owed points).place c ε =
      if ε = δ then f.lines δ - 1 else f.place c ε := by simp only [place, shrink]; grind
  have outer : f.place c δ = f.lines δ := Nat.min_eq_right h
  simp only [landing, Point.move, inner]
  obtain ⟨b, _ | _⟩ := δ <;> by_cases same : a = b <;> simp [same, outer] <;> omega

theorem landing_coincide {e} (h : f.coincide c e) : f.landing gap p c = f.landing gap p e := by
  have same (δ) : f.place c δ = f.place e δ := by
    simp only [coincide, List.all_eq_true, mem_directions, beq_iff_eq] at h
    by_cases near : δ.axis < max c.length e.length
    · exact h δ near
    · have : c.getD δ.axis 0 = e.getD δ.axis 0 := by grind
      simp only [place, distance, this]
  funext a; simp only [landing, same]

theorem space_landing (zero : ∀ ε, gap ε 0 = 0) (h : 0 < distance f.root c δ) :
    space sides δ (f.landing gap p c) = space sides δ p - gap δ (f.place c δ) := by
  have : f.place c ⟨δ.axis, !δ.forwards⟩ = 0 := by grind [place, distance]
  obtain ⟨b, _ | _⟩ := δ <;> grind [landing, space]

theorem placed_empty (r : Reading M table) (left : f.lines δ ≠ 0)
    (inner : ∀ x ∈ f.points, distance f.root x.1 δ < f.lines δ) :
    f.Placed r p ↔ (f.shrink δ (f.owed δ + 1) f.points).Placed r p := by
  refine ⟨fun ⟨gap, fits, all⟩ => ⟨gap, fits.shrink left (Nat.le_refl _), fun x hx => ?_⟩,
    fun ⟨gap, fits, all⟩ => ⟨f.extend gap δ 1, fits.extend left (by omega) ?_, fun x hx => ?_⟩⟩
  · rw [landing_inner (inner x hx)]; exact all x hx
  · have := (fits δ).2.2
    grind [shrink]
  · rw [← landing_inner (inner x hx), landing_extend left]; exact all x hx

theorem moves_iff (r : Reading M table) {seen} (h : f.moves table δ c seen) (left : f.lines δ ≠ 0)
    (zero : ∀ ε, gap ε 0 = 0) :
    let q := (f.shrink δ 0 points).landing gap p c
    f.lines δ ≤ distance f.root c δ ∧ (r.holds seen q ↔ On M.sides q ∧ ∃ m, 0 < m ∧
      On M.sides (q.move δ m) ∧ (∀ x ∈ f.points, f.coincide x.1 c → r.holds x.2 (q.move δ m)) ∧
        gap δ (f.lines δ - 1) + m + f.owed δ ≤ space M.sides δ p) := by
  intro q
  unfold moves at h
  split at h
  case h_2 => cases h
  next ε there kind =>
  simp only [Bool.and_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨rfl, far⟩, joined⟩ := h
  have room : space M.sides ε q = space M.sides ε p - gap ε (f.lines ε - 1) := by
    rw [space_landing zero (by show 0 < distance f.root c ε; omega)]
    simp only [place, shrink, if_true]
    rw [Nat.min_eq_right (by omega)]
  refine ⟨far, (r.seen_iff kind).trans <|
    and_congr_right fun _ => exists_congr fun m => and_congr_right fun _ => ?_⟩
  refine (and_iff_right_of_imp r.on).symm.trans (and_congr_right fun on => ?_)
  simp only [r.all_iff joined on, List.forall_mem_map, List.mem_filter, and_imp,
    List.forall_mem_singleton, space_move]
  exact and_congr_right fun _ => by omega

theorem lands_on (on : On sides p) (fits : f.Fits sides p gap) : On sides (f.landing gap p c) := by
  intro a
  have within (δ) : gap δ (f.place c δ) ≤ space sides δ p := by
    have := rises (fits δ).2.1 (Nat.min_le_right (distance f.root c δ) _) (Nat.le_refl _)
    have := (fits δ).2.2
    simp only [place]; omega
  have above := within ⟨a, true⟩
  have below := within ⟨a, false⟩
  have := on a
  simp only [space, landing, if_true, Bool.false_eq_true, if_false] at *
  omega

theorem Placed.fold {r : Reading M table} {moved : List (Cell × Nat)} (h : f.Placed r p)
    (on : On M.sides p) (left : f.lines δ ≠ 0) (moves : ∀ x ∈ moved, f.moves table δ x.1 x.2) :
    (f.shrink δ 0 (moved ++ f.points.filter (distance f.root ·.1 δ < f.lines δ))).Placed r p := by
  obtain ⟨gap, fits, all⟩ := h
  have fewer {points} : (f.shrink δ 0 points).Fits M.sides p gap := fits.shrink left (by omega)
  refine ⟨gap, fewer, List.forall_mem_append.2 ⟨fun x hx => ?_, fun x hx => ?_⟩⟩
  · have means {points} :=
      moves_iff (p := p) (points := points) r (moves x hx) left fun ε => (fits ε).1
    have rises := (fits δ).2.1 (f.lines δ - 1) (by omega)
    rw [show f.lines δ - 1 + 1 = f.lines δ by omega] at rises
    have spare := (fits δ).2.2
    refine means.2.2 ⟨lands_on on fewer, gap δ (f.lines δ) - gap δ (f.lines δ - 1), by omega, ?_⟩
    rw [← landing_outer (@means []).1]
    exact ⟨lands_on on fits, fun y hy same => landing_coincide same ▸ all y hy, by omega⟩
  · obtain ⟨hx, near⟩ := List.mem_filter.1 hx
    rw [landing_inner (of_decide_eq_true near)]; exact all x hx

theorem Placed.unfold {r : Reading M table} {seen} (h : (f.shrink δ 0 points).Placed r p)
    (left : f.lines δ ≠ 0) (moves : f.moves table δ c seen) (moved : (c, seen) ∈ points)
    (others : ∀ x ∈ f.points, distance f.root x.1 δ < f.lines δ ∧ x ∈ points ∨ f.coincide x.1 c) :
    f.Placed r p := by
  obtain ⟨gap, fits, all⟩ := h
  obtain ⟨far, means⟩ := moves_iff (p := p) (points := points) r moves left fun ε => (fits ε).1
  obtain ⟨_, m, apart, _, out, spare⟩ := means.1 (all _ moved)
  refine ⟨f.extend gap δ m.toNat, fits.extend left (by omega) (by omega), fun x hx => ?_⟩
  rcases others x hx with ⟨near, kept⟩ | same
  · rw [← landing_inner near, landing_extend left]; exact all x kept
  · have apart : (f.extend gap δ m.toNat δ (f.lines δ) : Int) -
        f.extend gap δ m.toNat δ (f.lines δ - 1) = m := by
      simp only [extend]; grind
    rw [landing_coincide same, landing_outer far, landing_extend left, apart]
    exact out x hx same

theorem placed_fold (r : Reading M table) {exact step g} (on : On M.sides p)
    (h : f.fold table exact step = some g) :
    (f.Placed r p → g.Placed r p) ∧ (exact → g.Placed r p → f.Placed r p) ∧
      f.lines step.1 ≠ 0 ∧ ∃ owed points, g = f.shrink step.1 owed points := by
  obtain ⟨δ, _ | ⟨first, more⟩⟩ := step <;> simp only [fold] at h <;> split at h <;> cases h
  next checks =>
    have same := placed_empty (p := p) r checks.1 checks.2
    exact ⟨same.1, fun _ => same.2, checks.1, _, _, rfl⟩
  next checks =>
    obtain ⟨left, moves, alone⟩ := checks
    refine ⟨(·.fold on left moves), fun exact placed => ?_, left, _, _, rfl⟩
    exact placed.unfold left (moves first (.head _)) (.head _) fun x hx =>
      (alone exact x hx).imp_left fun near => ⟨near, by simp [hx, near]⟩

theorem yields_iff (r : Reading M table) {exact dimension s folds} (on : On M.sides p)
    (flat : ∀ δ, dimension ≤ δ.axis → f.lines δ = 0 ∧ f.owed δ = 0)
    (h : f.yields table exact dimension s folds) :
    (f.Placed r p → r.holds s p) ∧ (exact → r.holds s p → f.Placed r p) := by
  induction folds generalizing f with
  | nil =>
    suffices same : r.holds s p ↔ f.Placed r p from ⟨same.2, fun _ => same.1⟩
    simp only [yields, Bool.and_eq_true, List.all_eq_true, mem_directions, beq_iff_eq] at h
    have done (δ) : f.lines δ = 0 := by have := flat δ; have := h.1 δ; omega
    have here {gap : Gaps} (zero : ∀ δ, gap δ 0 = 0) (c) : f.landing gap p c = p := by
      funext a; simp [landing, place, done, zero]
    simp only [r.all_iff h.2 on, List.forall_mem_map, mem_directions]
    refine ⟨fun ⟨all, room⟩ => ⟨fun _ _ => 0, fun δ => ⟨rfl, by simp [done], ?_⟩, ?_⟩,
      fun ⟨gap, fits, all⟩ => ⟨?_, fun δ _ => ?_⟩⟩
    · have := flat δ; have := room δ; have := on.space δ
      simp only; omega
    · simpa only [here (gap := fun _ _ => 0) fun _ => rfl] using all
    · simpa only [here fun δ => (fits δ).1] using all
    · have := (fits δ).2.2; omega
  | cons step folds ih =>
    simp only [yields, Option.any_eq_true] at h
    obtain ⟨g, folded, h⟩ := h
    obtain ⟨forth, back, left, owed, points, rfl⟩ := placed_fold r on folded
    have rest := ih (fun δ beyond => by have := flat δ beyond; grind [shrink]) h
    exact ⟨rest.1 ∘ forth, fun exact => back exact ∘ rest.2 exact⟩

end Folding

end Avoidsat
