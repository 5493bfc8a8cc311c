/-!
# Refutations that Lean's kernel can check

Variable `v` has the literals `2 * v` and, negated, `2 * v + 1`. A clause is the number whose bits
are its literals, because the kernel does arithmetic on large numbers natively.

No step is ever refused: each gives a clause that holds if the earlier ones do. A wrong refutation
just fails to reach the empty clause.
-/

namespace Avoidsat

def Satisfies (truth : Nat → Prop) (clause : Nat) : Prop :=
  ∃ l, clause.testBit l ∧ (truth (l / 2) ↔ l % 2 = 0)

/-- The clause with one literal: that variable `v` has this value. -/
def literal (v : Nat) (value : Bool) : Nat := 1 <<< (2 * v + cond value 0 1)

/-- A clause that always holds. It stands in for any clause that cannot be justified. -/
def tautology : Nat := 3

variable {truth : Nat → Prop}

theorem satisfies_literal {v value} (h : truth v ↔ value = true) :
    Satisfies truth (literal v value) := by
  refine ⟨2 * v + cond value 0 1, by simp [literal, Nat.one_shiftLeft], ?_⟩
  have : (2 * v + 1) / 2 = v := by omega
  cases value <;> simp_all

@[simp] theorem satisfies_tautology : Satisfies truth tautology := by
  by_cases h : truth 0
  · exact ⟨0, by decide, by simpa⟩
  · exact ⟨1, by decide, by simpa⟩

@[simp] theorem satisfies_or {c d} :
    Satisfies truth (c ||| d) ↔ Satisfies truth c ∨ Satisfies truth d := by
  simp only [Satisfies, Nat.testBit_or, Bool.or_eq_true, or_and_right, exists_or]

/-- `next n`. The kernel is lazy, and this makes it work out `n` first. It is not for clauses: the
kernel hashes a number by its last bits, so they would collide in its cache. -/
def strictly {α} (n : Nat) (next : Nat → α) : α :=
  Nat.casesOn n (next 0) fun m => next (Nat.succ m)

@[simp] theorem strictly_eq {α} {n} {next : Nat → α} : strictly n next = next n := by
  cases n <;> rfl

def without (clause l : Nat) : Nat :=
  Nat.xor (Nat.lor clause (Nat.shiftLeft 1 l)) (Nat.shiftLeft 1 l)

theorem testBit_without {clause l i} : (without clause l).testBit i ↔ clause.testBit i ∧ l ≠ i := by
  show ((clause ||| 1 <<< l) ^^^ 1 <<< l).testBit i ↔ _
  by_cases same : l = i <;> simp [Nat.one_shiftLeft, same]

def resolve (c d l : Nat) : Nat := Nat.lor (without c l) (without d (Nat.xor l 1))

theorem Satisfies.resolve {c d} (hc : Satisfies truth c) (hd : Satisfies truth d) (l : Nat) :
    Satisfies truth (resolve c d l) := by
  obtain ⟨i, hi, ti⟩ := hc
  obtain ⟨j, hj, tj⟩ := hd
  refine satisfies_or.2 ?_
  by_cases ei : l = i
  · refine .inr ⟨j, testBit_without.2 ⟨hj, fun (ej : l ^^^ 1 = j) => ?_⟩, tj⟩
    have : (l ^^^ 1) / 2 = l / 2 := by simp [Nat.xor_div_two]
    have := @Nat.xor_mod_two_eq_one l 1
    grind
  · exact .inl ⟨i, testBit_without.2 ⟨hi, ei⟩, ti⟩

/-- The clauses so far, numbered from 1. The bits of a number are its path from the root. -/
inductive Clauses
  | leaf
  | node (clause : Nat) (even odd : Clauses)

namespace Clauses

def All (p : Nat → Prop) : Clauses → Prop
  | leaf => True
  | node clause even odd => p clause ∧ even.All p ∧ odd.All p

/-- Written with the recursor, which the kernel unfolds several times faster than a `match`. -/
noncomputable def get (clauses : Clauses) : Nat → Nat :=
  clauses.rec (fun _ => tautology) fun clause _ _ even odd i =>
    (Nat.beq i 1).rec
      ((Nat.beq (Nat.mod i 2) 0).rec (odd (Nat.div i 2)) (even (Nat.div i 2))) clause

/-- Passes on the clauses with one more, which must have the next number. -/
noncomputable def add (clauses : Clauses) (new : Nat) : Nat → (Clauses → Bool) → Bool :=
  clauses.rec (fun _ next => next (node new leaf leaf)) fun clause even odd addEven addOdd i next =>
    (Nat.beq (Nat.mod i 2) 0).rec
      (addOdd (Nat.div i 2) fun odd => next (node clause even odd))
      (addEven (Nat.div i 2) fun even => next (node clause even odd))

theorem All.get {clauses : Clauses} (h : clauses.All (Satisfies truth)) (i : Nat) :
    Satisfies truth (clauses.get i) := by
  induction clauses generalizing i with
  | leaf => exact satisfies_tautology
  | node clause even odd ihEven ihOdd =>
    simp only [Clauses.get]
    cases Nat.beq i 1
    · cases Nat.beq (Nat.mod i 2) 0
      · exact ihOdd h.2.2 _
      · exact ihEven h.2.1 _
    · exact h.1

theorem All.add {p} {clauses : Clauses} {new i next} (h : clauses.All p) (holds : p new)
    (passed : clauses.add new i next) : ∃ more : Clauses, more.All p ∧ next more := by
  induction clauses generalizing i next with
  | leaf => exact ⟨node new leaf leaf, ⟨holds, trivial, trivial⟩, passed⟩
  | node clause even odd ihEven ihOdd =>
    simp only [Clauses.add] at passed
    cases parity : Nat.beq (Nat.mod i 2) 0 <;> rw [parity] at passed
    · obtain ⟨more, all, passed⟩ := ihOdd h.2.2 passed
      exact ⟨node clause even more, ⟨h.1, h.2.1, all⟩, passed⟩
    · obtain ⟨more, all, passed⟩ := ihEven h.2.1 passed
      exact ⟨node clause more odd, ⟨h.1, all, h.2.2⟩, passed⟩

/-- Resolves `clause` with each link of a chain. A link is ten hexadecimal digits, the last link
first: five for a literal of the clause so far, and five for the number of the other clause. -/
noncomputable def follow (clauses : Clauses) (fuel : Nat) : Nat → Nat → Nat :=
  fuel.rec (fun _ clause => clause) fun _ rest chain clause =>
    (Nat.beq chain 0).rec
      (strictly (Nat.mod chain 0x100000) fun other =>
        rest (Nat.div chain 0x10000000000)
          (resolve clause (clauses.get other) (Nat.mod (Nat.div chain 0x100000) 0x100000)))
      clause

theorem All.follow {clauses : Clauses} (h : clauses.All (Satisfies truth)) {fuel chain clause}
    (holds : Satisfies truth clause) : Satisfies truth (clauses.follow fuel chain clause) := by
  induction fuel generalizing chain clause with
  | zero => exact holds
  | succ fuel ih =>
    simp only [Clauses.follow]
    cases Nat.beq chain 0
    · rw [strictly_eq]
      exact ih (holds.resolve (h.get _) _)
    · exact holds

/-- The clause that a chain derives. Its last five digits name the clause to start from. -/
noncomputable def derive (clauses : Clauses) (chain : Nat) : Nat :=
  clauses.follow 0x100000 (chain / 0x100000) (clauses.get (chain % 0x100000))

/-- Adds the clause of each item in turn, and says whether the empty clause comes up. -/
noncomputable def extend {α} (clauseOf : Clauses → α → Nat) (after : Clauses → Nat → Bool)
    (items : List α) : Clauses → Nat → Bool :=
  items.rec after fun item _ rest clauses i =>
    Nat.beq (clauseOf clauses item) 0 ||
      clauses.add (clauseOf clauses item) i fun clauses => strictly (Nat.succ i) (rest clauses)

theorem All.extend {α} {clauseOf : Clauses → α → Nat} {after items i} {clauses : Clauses}
    (sound : ∀ clauses item, clauses.All (Satisfies truth) →
      Satisfies truth (clauseOf clauses item))
    (h : clauses.All (Satisfies truth)) (passed : extend clauseOf after items clauses i) :
    ∃ more i, more.All (Satisfies truth) ∧ after more i := by
  induction items generalizing clauses i with
  | nil => exact ⟨_, _, h, passed⟩
  | cons item items ih =>
    simp only [Clauses.extend] at passed
    rw [Bool.or_eq_true, Nat.beq_eq] at passed
    rcases passed with empty | passed
    · simpa [empty, Satisfies] using sound _ item h
    · obtain ⟨more, all, passed⟩ := h.add (sound _ item h) passed
      rw [strictly_eq] at passed
      exact ih all passed

end Clauses

/-- Premises, each of which stands for a clause, and chains that derive the empty clause. They come
in batches because Lean reads long lists slowly. -/
structure Refutation (Premise : Type) where
  premises : List (List Premise)
  chains : List (List Nat)

noncomputable def Refutation.refutes {Premise} (proof : Refutation Premise)
    (clause : Premise → Nat) : Bool :=
  Clauses.extend (fun _ => clause)
    (Clauses.extend Clauses.derive (fun _ _ => false) proof.chains.flatten)
    proof.premises.flatten .leaf 1

theorem Refutation.sound {Premise} {proof : Refutation Premise} {clause}
    (refuted : proof.refutes clause) (model : ∀ premise, Satisfies truth (clause premise)) :
    False := by
  obtain ⟨_, _, all, passed⟩ :=
    Clauses.All.extend (clauses := .leaf) (fun _ premise _ => model premise) trivial refuted
  obtain ⟨_, _, _, passed⟩ := all.extend (fun _ _ all => all.follow (all.get _)) passed
  cases passed

end Avoidsat
