import Avoidsat.Law.Stage

/-!
# Proving that a sum at the window's centre is not negative

The spare variables say "the summands from the `k`th on add up to less than `t`".
-/

namespace Avoidsat

/-- The coefficient where each signal holds at its offset, and 0 elsewhere. -/
structure Summand where
  coefficient : Int
  factors : List (Offset × Nat)

variable {M : Matrix} {table : Table}

open Classical in
noncomputable def Summand.value (x : Summand) (r : Reading M table) (p : Point) : Int :=
  if ∀ f ∈ x.factors, r.holds f.2 (p.add f.1) then x.coefficient else 0

noncomputable def Reading.total (r : Reading M table) (summands : List Summand) (p : Point) : Int :=
  (summands.map (·.value r p)).sum

/-- The clauses that say that a sum is negative. -/
inductive Negative
  | whole
  /-- Summand `k` counts. -/
  | taken (k : Nat) (t : Int)
  /-- It does not, because factor `j` fails. -/
  | skipped (k : Nat) (t : Int) (j : Nat)
  /-- No summand is left. -/
  | finished (t : Int)

namespace Negative

/-- Numbers the integers: 0, -1, 1, -2, … -/
def zigzag : Int → Nat
  | .ofNat n => 2 * n
  | .negSucc n => 2 * n + 1

theorem zigzag_injective {s t} (h : zigzag s = zigzag t) : s = t := by
  cases s <;> cases t <;> simp only [zigzag, Int.ofNat_eq_natCast] at * <;> omega

def below (w : Window) (count k : Nat) (t : Int) : Bool → Nat :=
  literal (w.size + (k + (count + 1) * zigzag t))

def clause (w : Window) (summands : List Summand) : Negative → Nat
  | whole => below w summands.length 0 0 true
  | taken k t =>
    match summands[k]? with
    | some x => below w summands.length k t false |||
        below w summands.length (k + 1) (t - x.coefficient) true |||
        w.clause w.centre (x.factors.map fun f => ⟨f.1, [], [f.2]⟩)
    | none => tautology
  | skipped k t j =>
    match summands[k]? with
    | some x => below w summands.length k t false ||| below w summands.length (k + 1) t true |||
        w.clauseOf w.centre (x.factors.map fun f => [⟨f.1, [f.2], []⟩]) j
    | none => tautology
  | finished t => if t ≤ 0 then below w summands.length summands.length t false else tautology

def spare (r : Reading M table) (summands : List Summand) (c : Point) (v : Nat) : Prop :=
  ∃ t, zigzag t = v / (summands.length + 1) ∧
    r.total (summands.drop (v % (summands.length + 1))) c < t

variable {r : Reading M table} {summands : List Summand} {c : Point} {w : Window}

theorem satisfies_below {k t value} (le : k ≤ summands.length)
    (h : r.total (summands.drop k) c < t ↔ value = true) :
    Satisfies (w.view r c (spare r summands c)) (below w summands.length k t value) := by
  refine satisfies_literal (Iff.trans ?_ h)
  rw [Window.view, if_neg (by omega), Nat.add_sub_cancel_left, spare, Nat.add_mul_mod_self_left,
    Nat.mod_eq_of_lt (by omega), Nat.add_mul_div_left _ _ (by omega), Nat.div_eq_of_lt (by omega),
    Nat.zero_add]
  exact ⟨fun ⟨_, same, h⟩ => zigzag_injective same ▸ h, fun h => ⟨t, rfl, h⟩⟩

theorem satisfies_step {k x t} (found : summands[k]? = some x) :
    Satisfies (w.view r c (spare r summands c)) (below w summands.length k t false |||
      below w summands.length (k + 1) (t - x.value r c) true) := by
  obtain ⟨listed, rfl⟩ := List.getElem?_eq_some_iff.1 found
  have step : r.total (summands.drop k) c =
      summands[k].value r c + r.total (summands.drop (k + 1)) c := by
    rw [List.drop_eq_getElem_cons listed]; rfl
  by_cases less : r.total (summands.drop k) c < t
  · exact satisfies_or.2 (.inr (satisfies_below listed (iff_of_true (by omega) rfl)))
  · exact satisfies_or.2 (.inl (satisfies_below (by omega) (by simpa using less)))

theorem satisfies (negative : r.total summands c < 0) (goal : Negative) :
    Satisfies (w.view r c (spare r summands c)) (goal.clause w summands) := by
  cases goal <;> simp only [clause] <;> (try split) <;> try exact satisfies_tautology
  · exact satisfies_below (by omega) (by simpa)
  next k t _ x found =>
    have step := satisfies_step (w := w) (r := r) (c := c) (t := t) found
    unfold Summand.value at step
    split at step
    · exact satisfies_or.2 (.inl step)
    next fails =>
      obtain ⟨f, mem, fails⟩ : ∃ f ∈ x.factors, ¬ r.holds f.2 (c.add f.1) := by grind
      exact satisfies_or.2 (.inr (Window.satisfies_clause ⟨_, List.mem_map_of_mem mem, by simpa⟩))
  next k t j _ x found =>
    have step := satisfies_step (w := w) (r := r) (c := c) (t := t) found
    unfold Summand.value at step
    split at step
    next all =>
      refine satisfies_or.2
        (.inr (Window.satisfies_clauseOf (List.forall_mem_map.2 fun f mem => ?_)))
      simpa [Reading.TrueAt] using all f mem
    · exact satisfies_or.2 (.inl (by simpa only [Int.sub_zero] using step))
  · exact satisfies_below (by omega) (by simpa [Reading.total])

end Negative

theorem Setting.Proves.nonnegative {s : Setting} {known summands}
    {proof : Refutation (Premise Negative)} (proved : s.Proves known)
    (h : proof.refutes (s.window.premise s.table known [] [] (Negative.clause s.window summands)))
    (r : Reading M s.table) (dimension : M.sides.length = s.window.dimension)
    (maximal : M.Maximal s.patterns) {c} (on : On M.sides c) : 0 ≤ r.total summands c :=
  Int.not_lt.1 fun negative => Refutation.sound h <|
    Window.satisfies_premise on (proved.valid M r dimension maximal) (fun _ => False.elim)
      (Negative.satisfies negative)

end Avoidsat
