import Avoidsat.Law.Point

/-!
# Signals

A signal gives each cell a truth value, and is false off the board. Signals are listed in a table
and named by their place in it. Signal 0 holds on the whole board, and signal 1 at the ones.
-/

namespace Avoidsat

inductive Node
  | always
  | one
  | and (inputs : List Nat)
  | or (inputs : List Nat)
  | seen (direction : Direction) (input : Nat)
  deriving DecidableEq

def Node.inputs : Node → List Nat
  | always | one => []
  | and inputs | or inputs => inputs
  | seen _ input => [input]

def Node.Means (M : Matrix) (holds : Nat → Point → Prop) (p : Point) : Node → Prop
  | always => True
  | one => ∃ c ∈ M.ones, point c = p
  | and inputs => ∀ s ∈ inputs, holds s p
  | or inputs => ∃ s ∈ inputs, holds s p
  | seen δ s => ∃ m, 0 < m ∧ holds s (p.move δ m)

abbrev Table := List Node

def Table.node (table : Table) (s : Nat) : Node := table.getD s .always

def Table.ordered (table : Table) : Bool :=
  table.node 0 = .always && table.node 1 = .one &&
    table.zipIdx.all fun (node, s) => node.inputs.all (· < s)

/-- The value of every signal at every point, for one matrix. -/
structure Reading (M : Matrix) (table : Table) where
  holds : Nat → Point → Prop
  spec : ∀ s p, holds s p ↔ On M.sides p ∧ (table.node s).Means M holds p
  always : table.node 0 = .always
  one : table.node 1 = .one

private def value (M : Matrix) (table : Table) (s : Nat) (p : Point) : Prop :=
  On M.sides p ∧ (table.node s).Means M (fun t q => ∃ _ : t < s, value M table t q) p

theorem Table.reading {table : Table} (h : table.ordered) (M : Matrix) :
    Nonempty (Reading M table) := by
  simp only [ordered, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at h
  refine ⟨value M table, fun s p => ?_, h.1.1, h.1.2⟩
  have earlier : ∀ t ∈ (table.node s).inputs, t < s := by
    by_cases listed : s < table.length
    · exact h.2 (table.node s, s) (by grind [node, List.mem_zipIdx_iff_getElem?])
    · grind [node, Node.inputs]
  rw [value]
  cases kind : table.node s <;> simp only [kind, Node.Means, Node.inputs] at earlier ⊢
  case seen => simp [earlier]
  all_goals grind

namespace Table

/-- Signal `s` says that so many lines lie in this direction. -/
def isRoom (table : Table) (δ : Direction) : Nat → Nat → Bool
  | 0, s => s == 0
  | lines + 1, s =>
    match table.node s with
    | .seen direction t => direction = δ && table.isRoom δ lines t
    | _ => false

def conjuncts (table : Table) (s : Nat) : List Nat :=
  match table.node s with
  | .always => []
  | .and inputs => inputs
  | _ => [s]

/-- Signal `s` says that all of `signals` hold, and that there is all this room. -/
def isAll (table : Table) (s : Nat) (signals : List Nat) (rooms : List (Direction × Nat)) : Bool :=
  let wanted := signals.flatMap table.conjuncts
  let given := table.conjuncts s
  wanted.all given.contains &&
    rooms.all (fun room => room.2 == 0 || given.any (table.isRoom room.1 room.2)) &&
    given.all fun t => wanted.contains t || rooms.any fun room => table.isRoom room.1 room.2 t

end Table

namespace Reading

variable {M : Matrix} {table : Table} (r : Reading M table) {s : Nat} {p : Point}

theorem on (h : r.holds s p) : On M.sides p := ((r.spec s p).1 h).1

@[simp] theorem zero_iff : r.holds 0 p ↔ On M.sides p := by
  rw [r.spec, r.always]; simp [Node.Means]

theorem one_iff {c} (on : c ∈ cells M.sides) : r.holds 1 (point c) ↔ M.entry c := by
  rw [r.spec, r.one]
  refine ⟨fun ⟨_, e, he, same⟩ => ?_, fun h => ⟨on_point on, c, Matrix.mem_ones.2 ⟨on, h⟩, rfl⟩⟩
  have ⟨eOn, one⟩ := Matrix.mem_ones.1 he
  exact point_injective eOn on same ▸ one

theorem seen_iff {δ t} (h : table.node s = .seen δ t) :
    r.holds s p ↔ On M.sides p ∧ ∃ m, 0 < m ∧ r.holds t (p.move δ m) := by
  rw [r.spec, h]; rfl

theorem room_iff {δ lines} (h : table.isRoom δ lines s) :
    r.holds s p ↔ On M.sides p ∧ lines ≤ space M.sides δ p := by
  induction lines generalizing s p with
  | zero =>
    obtain rfl : s = 0 := by simpa [Table.isRoom] using h
    simpa using fun on : On M.sides p => on.space δ
  | succ lines ih =>
    unfold Table.isRoom at h
    split at h
    next direction t kind =>
      obtain ⟨rfl, h⟩ : direction = δ ∧ table.isRoom δ lines t := by simpa using h
      simp only [r.seen_iff kind, ih h, space_move]
      exact and_congr_right fun on => ⟨fun ⟨m, _, _, _⟩ => by omega,
        fun _ => ⟨1, by omega, on.move (by omega) (by omega), by omega⟩⟩
    next => cases h

theorem conjuncts_iff (s) (on : On M.sides p) :
    r.holds s p ↔ ∀ t ∈ table.conjuncts s, r.holds t p := by
  have := r.spec s p
  unfold Table.conjuncts
  split <;> simp_all [Node.Means]

theorem all_iff {signals rooms} (h : table.isAll s signals rooms) (on : On M.sides p) :
    r.holds s p ↔
      (∀ t ∈ signals, r.holds t p) ∧ ∀ room ∈ rooms, room.2 ≤ space M.sides room.1 p := by
  simp only [Table.isAll, Bool.and_eq_true, List.all_eq_true, List.contains_iff_mem,
    Bool.or_eq_true, List.any_eq_true, List.mem_flatMap, beq_iff_eq] at h
  obtain ⟨⟨wanted, roomy⟩, given⟩ := h
  rw [r.conjuncts_iff s on]
  refine ⟨fun all => ⟨fun t ht => ?_, fun room hr => ?_⟩, fun ⟨all, room⟩ t ht => ?_⟩
  · exact (r.conjuncts_iff t on).2 fun u hu => all u (wanted u ⟨t, ht, hu⟩)
  · rcases roomy room hr with none | ⟨t, ht, is⟩
    · simpa [none] using on.space _
    · exact ((r.room_iff is).1 (all t ht)).2
  · rcases given t ht with ⟨u, hu, part⟩ | ⟨x, hx, is⟩
    · exact (r.conjuncts_iff u on).1 (all u hu) t part
    · exact (r.room_iff is).2 ⟨on, room x hx⟩

end Reading

end Avoidsat
