import Avoidsat.Placement
import Std.Tactic.BVDecide.Reflect

/-!
# Refutations on one board

Every variable says "at least `k` of these cells are ones", so each clause is a small fact about
counting. Lean's verified LRAT checker refutes them. It is run as compiled code, so a theorem that
rests on this file also trusts Lean's compiler.
-/

namespace Avoidsat

open Matrix Std.Sat

abbrev AtLeast := Nat × List Cell

abbrev Clause := List (AtLeast × Bool)

def Matrix.Meets (M : Matrix) (clause : Clause) : Prop :=
  ∃ l ∈ clause, l.1.1 ≤ l.1.2.countP M.entry ↔ l.2

/-- The order in which the cells are added up. -/
inductive Counter
  | cell (c : Cell)
  | sum (left right : Counter)

namespace Counter

def leaves : Counter → List Cell
  | cell c => [c]
  | sum left right => left.leaves ++ right.leaves

def bounds (cs : List Cell) : List Clause :=
  [((0, cs), true)] :: [((cs.length + 1, cs), false)] ::
    (List.range cs.length).map fun k => [((k + 1, cs), false), ((k, cs), true)]

def adder (a b : List Cell) : List Clause :=
  let both := a ++ b
  (List.range (a.length + 1)).flatMap fun i => (List.range (b.length + 1)).flatMap fun j =>
    [[((i, a), false), ((j, b), false), ((i + j, both), true)],
      [((i + 1, a), true), ((j + 1, b), true), ((i + j + 1, both), false)]]

def clauses : Counter → List Clause
  | cell c => bounds [c]
  | sum left right => left.clauses ++ right.clauses ++ bounds (left.leaves ++ right.leaves) ++
      adder left.leaves right.leaves

theorem meets (M : Matrix) (counter : Counter) : ∀ clause ∈ counter.clauses, M.Meets clause := by
  have bounded (cs) : ∀ clause ∈ bounds cs, M.Meets clause := by
    have := List.countP_le_length (p := M.entry) (l := cs)
    simp only [bounds, List.forall_mem_cons, List.forall_mem_map]
    refine ⟨?_, ?_, fun k _ => ?_⟩ <;> simp [Meets, -List.one_le_countP_iff] <;> omega
  induction counter with
  | cell c => exact bounded _
  | sum left right ihLeft ihRight =>
    simp only [clauses, List.forall_mem_append, adder, List.forall_mem_flatMap,
      List.forall_mem_cons]
    refine ⟨⟨⟨ihLeft, ihRight⟩, bounded _⟩, fun i _ j _ => ⟨?_, ?_, nofun⟩⟩ <;> simp [Meets] <;>
      omega

end Counter

/-- A claim that some matrices on a board have only the weights that are `allowed`. -/
structure Query where
  patterns : List Matrix
  sides : List Nat
  /-- Whether it is about the maximal matrices, or about all avoiders. -/
  maximal : Bool
  /-- It is only about matrices that have these ones. -/
  given : List Cell
  allowed : List Nat
  counter : Counter

namespace Query

def copies (q : Query) : List (List Cell) :=
  q.patterns.flatMap fun P =>
    let ones := P.ones
    ((placements P.sides q.sides).filter (·.fits P.sides q.sides)).map fun placement =>
      ones.map placement.apply

/-- The cell is a one, or else the rest of some copy through it are. -/
def filled (copies : List (List Cell)) (c : Cell) : List Clause :=
  let rests := (copies.filter (c ∈ ·)).map (·.filter (· != c))
  (((1, [c]), true) :: rests.map fun rest => ((rest.length, rest), true)) ::
    rests.flatMap fun rest => rest.map fun x => [((rest.length, rest), false), ((1, [x]), true)]

def clauses (q : Query) : List Clause :=
  let copies := q.copies
  let all := q.counter.leaves
  copies.map (·.map fun c => ((1, [c]), false)) ++
    (if q.maximal then (cells q.sides).flatMap (filled copies) else []) ++
    q.given.map (fun c => [((1, [c]), true)]) ++ q.counter.clauses ++
    q.allowed.map fun k => [((k, all), false), ((k + 1, all), true)]

variable {q : Query} {M : Matrix}

theorem meets_copies (board : M.sides = q.sides) (avoids : M.Avoids q.patterns) :
    ∀ copy ∈ q.copies, M.Meets (copy.map fun c => ((1, [c]), false)) := by
  simp only [copies, List.forall_mem_flatMap, List.forall_mem_map, List.mem_filter]
  intro P hP placement ⟨_, fits⟩
  obtain ⟨c, hc, zero⟩ : ∃ c ∈ P.ones, M.entry (placement.apply c) = false := by
    simpa [hasCopy, board, fits] using mt (hasCopy_sound (placement := placement)) (avoids P hP)
  exact ⟨_, List.mem_map_of_mem (List.mem_map_of_mem hc), by simp [zero]⟩

theorem meets_filled {c} (board : M.sides = q.sides) (maximal : M.Maximal q.patterns)
    (on : c ∈ cells q.sides) : ∀ clause ∈ filled q.copies c, M.Meets clause := by
  simp only [filled, List.forall_mem_cons, List.forall_mem_flatMap]
  refine ⟨?_, fun rest _ => List.forall_mem_map.2 fun x hx => ?_⟩
  · cases entry : M.entry c
    case true => exact ⟨_, .head _, by simp [entry]⟩
    obtain ⟨P, hP, line, embeds, root, hr, rfl, all⟩ :=
      maximal.1.blocked (maximal.spoils (board ▸ on) entry)
    obtain ⟨placement, mem, fits, same, _⟩ := (board ▸ embeds).placed
    have listed : P.ones.map (·.mapIdx line) ∈ q.copies :=
      List.mem_flatMap.2 ⟨P, hP, List.mem_map.2 ⟨placement, List.mem_filter.2 ⟨mem, fits⟩,
        List.map_congr_left fun c hc => same c (mem_ones.1 hc).1⟩⟩
    refine ⟨_, .tail _ (List.mem_map_of_mem (List.mem_map_of_mem
      (List.mem_filter.2 ⟨listed, decide_eq_true (List.mem_map_of_mem hr)⟩))), iff_of_true ?_ rfl⟩
    exact Nat.le_of_eq (List.countP_eq_length.2 (by grind)).symm
  · by_cases full : rest.length ≤ rest.countP M.entry
    · exact ⟨_, .tail _ (.head _), by
        simp [List.countP_eq_length.1 (Nat.le_antisymm List.countP_le_length full) x hx]⟩
    · exact ⟨_, .head _, by simpa using full⟩

/-- Numbers the variables in the order in which they first occur. -/
def numbered (clauses : List Clause) : Std.HashMap AtLeast Nat × Array AtLeast :=
  clauses.foldl (init := ({}, #[])) <| List.foldl fun (numbers, atoms) l =>
    if numbers.contains l.1 then (numbers, atoms)
    else (numbers.insert l.1 atoms.size, atoms.push l.1)

def check (q : Query) (proof : String) : Bool :=
  let clauses := q.clauses
  let (numbers, atoms) := numbered clauses
  q.counter.leaves.isPerm (cells q.sides) &&
    clauses.all (·.all fun l => atoms[numbers.getD l.1 0]? == some l.1) &&
    Std.Tactic.BVDecide.Reflect.verifyCert
      ⟨(clauses.map (·.map fun l => (numbers.getD l.1 0, l.2))).toArray⟩ proof

theorem sound (q : Query) (proof : String) (h : q.check proof = true) (M : Matrix)
    (board : M.sides = q.sides) (avoids : M.Avoids q.patterns)
    (maximal : q.maximal = true → M.Maximal q.patterns) (given : ∀ c ∈ q.given, M.entry c) :
    M.weight ∈ q.allowed := Classical.byContradiction fun excluded => by
  simp only [check, Bool.and_eq_true, List.isPerm_iff, List.all_eq_true, beq_iff_eq] at h
  generalize numbered q.clauses = table at h
  obtain ⟨⟨counted, named⟩, refuted⟩ := h
  have meets : ∀ clause ∈ q.clauses, M.Meets clause := by
    simp only [clauses, List.forall_mem_append, List.forall_mem_map]
    refine ⟨⟨⟨⟨meets_copies board avoids, ?_⟩, fun c hc => ?_⟩, q.counter.meets M⟩, fun k hk => ?_⟩
    · split
      next yes => exact List.forall_mem_flatMap.2 fun c => meets_filled board (maximal yes)
      next => nofun
    · simp [Meets, given c hc]
    · have : M.weight ≠ k := fun same => excluded (same ▸ hk)
      simp [Meets, counted.countP_eq, ← board, ← weight_eq_countP]; omega
  have unsat := Std.Tactic.BVDecide.Reflect.verifyCert_correct _ _ refuted
    fun v => table.2[v]?.any fun atom => atom.1 ≤ atom.2.countP M.entry
  refine Bool.eq_false_iff.1 unsat ?_
  simp only [CNF.eval, List.all_toArray', List.size_toArray, List.all_map, List.all_eq_true]
  intro clause mem
  obtain ⟨l, hl, value⟩ := meets clause mem
  refine List.any_eq_true.2 ⟨_, List.mem_map_of_mem hl, ?_⟩
  simp only [named clause mem l hl]
  cases sign : l.2 <;> simp_all

end Query

end Avoidsat
