import Avoidsat.Law.Fold
import Avoidsat.Law.Rule

/-! # Maximality, as rules about signals -/

namespace Avoidsat

/-- A signal which says that ones can be placed at `others`, in a shape with these sides, with its
cell `root` on the point at hand. The folds show that it does. -/
structure Rooted where
  sides : List Nat
  root : Cell
  others : List Cell
  folds : List Folding.Step
  signal : Nat
  /-- If not, the signal may also hold where they cannot. -/
  exact : Bool

namespace Rooted

def start (b : Rooted) : Folding where
  root := b.root
  lines δ :=
    if δ.forwards then b.sides.getD δ.axis 0 - 1 - b.root.getD δ.axis 0 else b.root.getD δ.axis 0
  owed _ := 0
  points := b.others.map (·, 1)

def check (b : Rooted) (table : Table) (dimension : Nat) : Bool :=
  b.sides.length == dimension && (b.root :: b.others).all (cells b.sides).contains &&
    b.start.yields table b.exact dimension b.signal b.folds

variable {M : Matrix} {table : Table} {b : Rooted} {p : Point} {gap : Folding.Gaps}
  {line : Nat → Nat → Nat}

/-- The gaps and the lines describe one placement. -/
def Agree (b : Rooted) (p : Point) (gap : Folding.Gaps) (line : Nat → Nat → Nat) : Prop :=
  ∀ a i, a < b.sides.length → i < b.sides.getD a 0 →
    line a i = p a + gap ⟨a, true⟩ (i - b.root.getD a 0) - gap ⟨a, false⟩ (b.root.getD a 0 - i)

theorem Agree.landing {c} (h : b.Agree p gap line) (zero : ∀ δ, gap δ 0 = 0) (on : On M.sides p)
    (dimension : b.sides.length = M.sides.length) (root : b.root ∈ cells b.sides)
    (hc : c ∈ cells b.sides) : b.start.landing gap p c = point (c.mapIdx line) := by
  rw [mem_cells] at root hc
  funext a
  simp only [Folding.landing, Folding.place, start, distance, point, if_true, Bool.false_eq_true,
    if_false]
  by_cases near : a < b.sides.length
  · have := hc.2 a near
    rw [getD_mapIdx (by omega), h a _ near this, Nat.min_eq_left (by omega),
      Nat.min_eq_left (by omega)]
  · have := on a
    have : M.sides.getD a 1 = 1 ∧ c.getD a 0 = 0 ∧ b.root.getD a 0 = 0 ∧
      (c.mapIdx line).getD a 0 = 0 := by grind
    simp only [this, Nat.sub_self, Nat.zero_min, zero]
    omega

theorem lines_of_gaps (dimension : b.sides.length = M.sides.length)
    (root : b.root ∈ cells b.sides) (fits : b.start.Fits M.sides p gap) :
    ∃ line, Embeds b.sides M.sides line ∧ b.Agree p gap line := by
  let at' (a i : Nat) : Int :=
    p a + gap ⟨a, true⟩ (i - b.root.getD a 0) - gap ⟨a, false⟩ (b.root.getD a 0 - i)
  have facts (a i j) (near : a < b.sides.length) (le : i ≤ j) (bound : j < b.sides.getD a 0) :
      0 ≤ at' a i ∧ at' a i + (j - i) ≤ at' a j ∧ at' a j < M.sides.getD a 0 := by
    have inside := (mem_cells.1 root).2 a near
    have side : M.sides.getD a 1 = M.sides.getD a 0 := by grind
    obtain ⟨_, up, above⟩ := fits ⟨a, true⟩
    obtain ⟨_, down, below⟩ := fits ⟨a, false⟩
    simp only [start, space, if_true, Bool.false_eq_true, if_false] at up down above below
    have := rises up (i := i - b.root.getD a 0) (j := j - b.root.getD a 0) (by omega) (by omega)
    have := rises up (i := j - b.root.getD a 0) (by omega) (Nat.le_refl _)
    have := rises down (i := b.root.getD a 0 - j) (j := b.root.getD a 0 - i) (by omega) (by omega)
    have := rises down (i := b.root.getD a 0 - i) (by omega) (Nat.le_refl _)
    simp only [at']
    omega
  refine ⟨fun a i => (at' a i).toNat, ⟨dimension, fun a _ => ⟨fun i j _ _ => ?_, fun i _ => ?_⟩⟩,
    fun a i _ _ => Int.toNat_of_nonneg (facts a i i ‹_› (by omega) ‹_›).1⟩
  · have := facts a i j; simp only; omega
  · have := facts a i i; simp only; omega

theorem gaps_of_lines (embeds : Embeds b.sides M.sides line) (root : b.root ∈ cells b.sides) :
    ∃ gap, b.start.Fits M.sides (point (b.root.mapIdx line)) gap ∧
      b.Agree (point (b.root.mapIdx line)) gap line := by
  have on := on_point (embeds.mem root)
  obtain ⟨length, inside⟩ := mem_cells.1 root
  have dimension := embeds.1
  refine ⟨fun ⟨a, forwards⟩ k =>
    let r := b.root.getD a 0
    if forwards then line a (r + k) - line a r else line a r - line a (r - k), ?_, ?_⟩
  · intro ⟨a, forwards⟩
    by_cases near : a < b.sides.length
    · have side : M.sides.getD a 1 = M.sides.getD a 0 := by grind
      have inside := inside a near
      obtain ⟨up, bound⟩ := embeds.2 a (by omega)
      simp only [start, space, point, getD_mapIdx (c := b.root) (a := a) (by omega), side]
      generalize b.root.getD a 0 = r, b.sides.getD a 0 = n at *
      have le (i j) (h : i ≤ j) (hj : j < n) : line a i ≤ line a j := by
        have := up i j; grind
      cases forwards <;> simp only [if_true, Bool.false_eq_true, if_false] <;>
        refine ⟨by simp, fun k _ => ?_, ?_⟩
      · have := up (r - (k + 1)) (r - k); have := le (r - k) r; omega
      · omega
      · have := up (r + k) (r + (k + 1)); have := le r (r + k); omega
      · have := bound (r + (n - 1 - r)); have := bound r; omega
    · have : b.start.lines ⟨a, forwards⟩ = 0 := by grind [start]
      rw [this]
      simpa [start] using on.space _
  · intro a i near bound
    have inside := inside a near
    have up := (embeds.2 a (by omega)).1
    simp only [point, getD_mapIdx (c := b.root) (a := a) (by omega)]
    generalize b.root.getD a 0 = r at *
    have := up i r
    have := up r i
    by_cases r ≤ i
    · rw [show r + (i - r) = i by omega, show r - (r - i) = r by omega]; grind
    · rw [show r + (i - r) = r by omega, show r - (r - i) = i by omega]; grind

def Through (b : Rooted) (M : Matrix) (c : Cell) : Prop :=
  ∃ line, Embeds b.sides M.sides line ∧ b.root.mapIdx line = c ∧
    ∀ x ∈ b.others, M.entry (x.mapIdx line)

theorem means (r : Reading M table) {c} (h : b.check table M.sides.length)
    (hc : c ∈ cells M.sides) :
    (b.Through M c → r.holds b.signal (point c)) ∧
      (b.exact → r.holds b.signal (point c) → b.Through M c) := by
  simp only [check, Bool.and_eq_true, beq_iff_eq, List.all_eq_true, List.contains_iff_mem,
    List.forall_mem_cons] at h
  obtain ⟨⟨dimension, root, others⟩, folded⟩ := h
  have on := on_point hc
  have length := (mem_cells.1 root).1
  suffices same : b.start.Placed r (point c) ↔ b.Through M c from
    propext same ▸ Folding.yields_iff r on (fun δ _ => by grind [start]) folded
  constructor
  · intro ⟨gap, fits, all⟩
    obtain ⟨line, embeds, agree⟩ := lines_of_gaps dimension root fits
    have zero (δ) := (fits δ).1
    have lands {x} := agree.landing (c := x) zero on dimension root
    refine ⟨line, embeds, point_injective (embeds.mem root) hc ?_, fun x hx => ?_⟩
    · rw [← lands root]; funext a
      simp [Folding.landing, Folding.place, distance, start, zero]
    · rw [← r.one_iff (embeds.mem (others x hx)), ← lands (others x hx)]
      exact all (x, 1) (List.mem_map_of_mem hx)
  · rintro ⟨line, embeds, rfl, all⟩
    obtain ⟨gap, fits, agree⟩ := gaps_of_lines embeds root
    refine ⟨gap, fits, List.forall_mem_map.2 fun x hx => ?_⟩
    rw [agree.landing (fun δ => (fits δ).1) on dimension root (others x hx)]
    exact (r.one_iff (embeds.mem (others x hx))).2 (all x hx)

end Rooted

structure Blocking where
  rooted : List Rooted
  /-- Signals that hold only at blocked cells. -/
  sufficient : List Nat
  /-- Lists of signals, of which one holds at each blocked cell. -/
  necessary : List (List Nat)

namespace Blocking

def check (b : Blocking) (table : Table) (dimension : Nat) (patterns : List Matrix) : Bool :=
  b.rooted.all (·.check table dimension) &&
  b.sufficient.all (fun s => b.rooted.any fun x => x.exact && x.signal == s && patterns.any fun P =>
    P.sides == x.sides && P.ones.all (x.root :: x.others).contains) &&
  b.necessary.all fun signals => patterns.all fun P => P.ones.all fun root => b.rooted.any fun x =>
    x.root == root && x.sides == P.sides && signals.contains x.signal &&
      x.others.all fun c => c != root && P.ones.contains c

/-- A one is not blocked, and a zero is. -/
def rules (b : Blocking) : List Rule :=
  b.sufficient.map (fun s => [⟨[], [], [1, s]⟩]) ++
    b.necessary.map fun signals => [⟨[], 1 :: signals, [0]⟩]

theorem valid {M : Matrix} {table patterns} {b : Blocking} (r : Reading M table)
    (h : b.check table M.sides.length patterns) (maximal : M.Maximal patterns) :
    r.Valid b.rules := by
  simp only [check, Bool.and_eq_true, List.all_eq_true, List.any_eq_true, beq_iff_eq,
    List.contains_iff_mem, bne_iff_ne] at h
  obtain ⟨⟨folded, sufficient⟩, necessary⟩ := h
  simp only [Reading.Valid, rules, List.forall_mem_append, List.forall_mem_map]
  refine ⟨fun s hs p => ?_, fun signals hs p => ?_⟩
  · suffices r.holds 1 p → ¬ r.holds s p by simp [Reading.TrueAt]; grind
    intro one holds
    obtain ⟨c, hc, rfl⟩ := (r.on one).exists_cell
    obtain ⟨x, hx, ⟨exact, rfl⟩, P, hP, sides, ones⟩ := sufficient s hs
    obtain ⟨line, embeds, rfl, all⟩ := (x.means r (folded x hx) hc).2 exact holds
    refine maximal.1 P hP (Matrix.contains_iff.2 ⟨line, sides ▸ embeds, fun e he => ?_⟩)
    rcases List.mem_cons.1 (ones e he) with rfl | other
    · exact (r.one_iff hc).1 one
    · exact all e other
  · suffices On M.sides p → ¬ r.holds 1 p → ∃ s ∈ signals, r.holds s p by
      simp [Reading.TrueAt]; grind
    intro on zero
    obtain ⟨c, hc, rfl⟩ := on.exists_cell
    obtain ⟨P, hP, line, embeds, root, hr, rfl, all⟩ :=
      maximal.1.blocked (maximal.spoils hc (by simpa [r.one_iff hc] using zero))
    obtain ⟨x, hx, ⟨⟨rfl, sides⟩, listed⟩, others⟩ := necessary signals hs P hP root hr
    exact ⟨_, listed, (x.means r (folded x hx) hc).1
      ⟨line, sides ▸ embeds, rfl, fun e he => all e (others e he).2 (others e he).1⟩⟩

end Blocking

end Avoidsat
