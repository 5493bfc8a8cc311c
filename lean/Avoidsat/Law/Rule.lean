import Avoidsat.Law.Signal

/-! # Rules: clauses about the signals at a point and near it -/

namespace Avoidsat

structure Part where
  offset : Offset
  holds : List Nat
  fails : List Nat

/-- True at a point if, at the offset of some part, a listed signal has its listed value. -/
abbrev Rule := List Part

/-- A lemma has to be true only where its point and its parts are on the board. -/
def Rule.guarded (lemma : Rule) : Rule :=
  ⟨[], [], [0]⟩ :: lemma.map fun part => ⟨part.offset, part.holds, 0 :: part.fails⟩

/-- Rules of one literal each, which together say that this rule is false. -/
def Rule.denials (rule : Rule) : List Rule :=
  rule.flatMap fun part =>
    part.holds.map (fun s => [⟨part.offset, [], [s]⟩]) ++
      part.fails.map fun s => [⟨part.offset, [s], []⟩]

/-- The rules that tie signal `s` to its inputs. -/
def Table.gates (table : Table) (s : Nat) : List Rule :=
  [⟨[], [0], [s]⟩] ::
    match table.node s with
    | .and inputs => [⟨[], [s], 0 :: inputs⟩] :: inputs.map fun t => [⟨[], [t], [s]⟩]
    | .or inputs => [⟨[], inputs, [s]⟩] :: inputs.map fun t => [⟨[], [s], [t]⟩]
    | .seen δ t => [[⟨[], [], [s]⟩, ⟨δ.step, [s, t], []⟩], [⟨[], [s], [0]⟩, ⟨δ.step, [], [s]⟩],
        [⟨[], [s], [0]⟩, ⟨δ.step, [], [t]⟩]]
    | _ => []

namespace Reading

variable {M : Matrix} {table : Table} (r : Reading M table) {rule : Rule} {p : Point}

def TrueAt (rule : Rule) (p : Point) : Prop :=
  ∃ part ∈ rule, (∃ s ∈ part.holds, r.holds s (p.add part.offset)) ∨
    ∃ s ∈ part.fails, ¬ r.holds s (p.add part.offset)

/-- Each of the rules is true at every point, on the board or off it. -/
def Valid (rules : List Rule) : Prop := ∀ rule ∈ rules, ∀ p, r.TrueAt rule p

theorem guarded_off (off : ¬ On M.sides p) : r.TrueAt rule.guarded p :=
  ⟨_, .head _, by simpa⟩

theorem denials (h : ¬ r.TrueAt rule p) : ∀ denial ∈ rule.denials, r.TrueAt denial p := by
  simp only [Rule.denials, List.mem_flatMap, List.mem_append, List.mem_map]
  rintro _ ⟨part, hp, ⟨s, hs, rfl⟩ | ⟨s, hs, rfl⟩⟩
  · simpa [TrueAt] using fun holds => h ⟨part, hp, .inl ⟨s, hs, holds⟩⟩
  · simpa [TrueAt] using Classical.byContradiction fun fails => h ⟨part, hp, .inr ⟨s, hs, fails⟩⟩

theorem seen_step {s δ t} (kind : table.node s = .seen δ t) :
    r.holds s p ↔ On M.sides p ∧ (r.holds s (p.move δ 1) ∨ r.holds t (p.move δ 1)) := by
  simp only [r.seen_iff kind, Point.move_move]
  refine and_congr_right fun on => ⟨fun ⟨m, apart, holds⟩ => ?_, ?_⟩
  · by_cases next : m = 1
    · exact .inr (next ▸ holds)
    · have room := (r.on holds).space δ
      rw [space_move] at room
      exact .inl ⟨on.move (by omega) (by omega), m - 1,
        by omega, by rwa [show 1 + (m - 1) = m by omega]⟩
  · rintro (⟨_, m, _, holds⟩ | holds) <;> exact ⟨_, by omega, holds⟩

theorem gates (s : Nat) : r.Valid (table.gates s) := by
  intro rule mem p
  have on (t) : r.holds t p → On M.sides p := r.on
  have spec := r.spec s p
  rcases List.mem_cons.1 mem with rfl | mem
  · simp [TrueAt]; grind
  split at mem
  next inputs kind =>
    simp only [kind, Node.Means] at spec
    simp only [List.mem_cons, List.mem_map] at mem
    rcases mem with rfl | ⟨t, _, rfl⟩ <;> simp [TrueAt] <;> grind
  next inputs kind =>
    simp only [kind, Node.Means] at spec
    simp only [List.mem_cons, List.mem_map] at mem
    rcases mem with rfl | ⟨t, _, rfl⟩ <;> simp [TrueAt] <;> grind
  next δ t kind =>
    have step := r.seen_step (p := p) kind
    clear spec
    simp only [List.mem_cons, List.not_mem_nil, or_false] at mem
    rcases mem with rfl | rfl | rfl <;> simp [TrueAt] <;> grind
  next => cases mem

end Reading

end Avoidsat
