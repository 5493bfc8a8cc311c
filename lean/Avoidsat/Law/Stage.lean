import Avoidsat.Law.Blocked
import Avoidsat.Law.Window

/-! # A stage is an induction along its sweep -/

namespace Avoidsat

theorem Sweep.induction {sides : List Nat} (sweep : Sweep) {domain motive : Point → Prop}
    (on : ∀ p, domain p → On sides p)
    (step : ∀ p, domain p → (∀ q, domain q → sweep.Before q p → motive q) → motive p) :
    ∀ p, domain p → motive p := by
  induction sweep generalizing domain with
  | nil => exact fun p h => step p h fun _ _ => False.elim
  | cons δ rest ih =>
    let behind (p : Point) := space sides ⟨δ.axis, !δ.forwards⟩ p
    suffices ∀ n : Nat, ∀ p, domain p ∧ behind p = n → motive p from
      fun p h => this (behind p).toNat p ⟨h, (Int.toNat_of_nonneg ((on p h).space _)).symm⟩
    intro n
    induction n using Nat.strongRecOn with
    | ind n closer =>
      refine ih (fun p h => on p h.1) fun p ⟨hp, depth⟩ same => step p hp fun q hq before => ?_
      have : 0 ≤ behind q := (on q hq).space _
      rcases before with less | ⟨level, before⟩
      · have : behind q < behind p := by simp only [behind, space]; grind
        exact closer (behind q).toNat (by omega) q ⟨hq, by omega⟩
      · exact same q ⟨hq, by simpa only [behind, space, level] using depth⟩ before

/-- What a proof in a window is about. -/
structure Setting where
  patterns : List Matrix
  table : Table
  window : Window

/-- The rules are true at every point, for every maximal matrix on every board. -/
structure Setting.Proves (s : Setting) (rules : List Rule) : Prop where
  ordered : s.table.ordered
  valid : ∀ (M : Matrix) (r : Reading M s.table),
    M.sides.length = s.window.dimension → M.Maximal s.patterns → r.Valid rules

theorem Setting.start (s : Setting) (blocking : Blocking)
    (h : (s.table.ordered && blocking.check s.table s.window.dimension s.patterns) = true) :
    s.Proves blocking.rules :=
  have h := Bool.and_eq_true_iff.1 h
  ⟨h.1, fun _ r dimension maximal => blocking.valid r (dimension ▸ h.2) maximal⟩

/-- For each lemma, a refutation of "this is the first cell at which a lemma fails, and it is this
one". The goal's premises number the lemma's `denials`. -/
structure Stage where
  sweep : Sweep
  lemmas : List (Rule × Refutation (Premise Nat))

def Stage.rules (stage : Stage) : List Rule := stage.lemmas.map (·.1.guarded)

noncomputable def Stage.check (stage : Stage) (s : Setting) (known : List Rule) : Bool :=
  stage.lemmas.all fun (lemma, proof) => proof.refutes <|
    s.window.premise s.table known stage.rules stage.sweep
      (s.window.clauseOf s.window.centre lemma.guarded.denials)

theorem Setting.Proves.stage {s : Setting} {known} (proved : s.Proves known) (stage : Stage)
    (h : stage.check s known = true) : s.Proves (known ++ stage.rules) := by
  refine ⟨proved.ordered, fun M r dimension maximal => ?_⟩
  have valid := proved.valid M r dimension maximal
  have off (p) (off : ¬ On M.sides p) : ∀ rule ∈ stage.rules, r.TrueAt rule p :=
    List.forall_mem_map.2 fun _ _ => r.guarded_off off
  suffices on : ∀ p, On M.sides p → ∀ rule ∈ stage.rules, r.TrueAt rule p from
    List.forall_mem_append.2 ⟨valid, fun rule mem p =>
      Classical.byCases (on p · rule mem) (off p · rule mem)⟩
  refine stage.sweep.induction (fun _ on => on) fun c on earlier => ?_
  refine List.forall_mem_map.2 fun lemma mem => Classical.byContradiction fun fails => ?_
  refine Refutation.sound (truth := s.window.view r c fun _ => True)
    (List.all_eq_true.1 h lemma mem) (Window.satisfies_premise on valid ?_ fun _ => ?_)
  · exact fun q before => Classical.byCases (earlier q · before) (off q)
  · exact Window.satisfies_clauseOf (by simpa using r.denials fails)

end Avoidsat
