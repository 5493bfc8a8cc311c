import Avoidsat.Census.Bits

/-!
# Cubes, and whether they cover all patterns

A cube prescribes some cells of a pattern. To see that every pattern lies in a cube, decide the
cells one at a time, keep the cubes that agree, and turn back when one has no cell left.
-/

namespace Avoidsat.Census

open Matrix

/-- Bit `b` of `against i j value` says that cube `b` prescribes the other value there. -/
structure Cubes where
  count : Nat
  against : Nat → Nat → Bool → Nat

namespace Cubes

variable {C : Cubes} {G : Grid} {P : Matrix} {classes : List Binary} {top left rows columns : Nat}

/-- The pattern lies in one of the cubes. -/
def Meets (C : Cubes) (G : Grid) : Prop :=
  ∃ b, b < C.count ∧ ∀ i, i < G.rows → ∀ j, j < G.columns →
    (C.against i j (G.one i j)).testBit b = false

noncomputable def join (all : List Cubes) : Cubes :=
  all.rec ⟨0, fun _ _ _ => 0⟩ fun C _ rest => bif C.count.beq 0 then rest else
    ⟨C.count.add rest.count,
      fun i j v => (C.against i j v).lor ((rest.against i j v).shiftLeft C.count)⟩

theorem Meets.of_join {all} (h : (join all).Meets G) : ∃ C ∈ all, C.Meets G := by
  induction all with
  | nil => exact h.elim fun _ h => nomatch h.1
  | cons C all ih =>
    have later (h : (join all).Meets G) := (ih h).imp fun _ => And.imp_left (List.mem_cons_of_mem C)
    change Meets (bif _ then join all else ⟨C.count + (join all).count,
      fun i j v => C.against i j v ||| (join all).against i j v <<< C.count⟩) G at h
    cases empty : C.count.beq 0 <;> rw [empty] at h
    case true => exact later h
    obtain ⟨b, inside, agrees⟩ := h
    simp only [cond_false, Nat.testBit_or, Nat.testBit_shiftLeft, Bool.or_eq_false_iff]
      at inside agrees
    by_cases early : b < C.count
    · exact ⟨C, .head _, b, early, fun i hi j hj => (agrees i hi j hj).1⟩
    · exact later ⟨b - C.count, by omega, fun i hi j hj => by
        simpa [Nat.le_of_not_lt early] using (agrees i hi j hj).2⟩

/-- A cube for each of the matrices that have these sides. -/
noncomputable def of (classes : List Binary) (rows columns : Nat) : Cubes :=
  force rows fun rows => force columns fun columns =>
    let own := classes.filter fun B => B.rows.beq rows && B.columns.beq columns
    ⟨own.length, fun i j v => force i fun i => force j fun j =>
      (slice own (·.grid.one i j)).xor (bif v then (Nat.pow 2 own.length).sub 1 else 0)⟩

theorem Meets.listed (h : (of classes G.rows G.columns).Meets G) (shown : P.Shows G) :
    ∃ B ∈ classes, P.Same B.matrix := by
  simp only [of, force_eq] at h
  generalize listed : classes.filter _ = own at h
  obtain ⟨b, inside : b < own.length, agrees⟩ := h
  have each : ∀ B ∈ own, B ∈ classes ∧ B.rows = G.rows ∧ B.columns = G.columns := by
    simp +contextual [← listed]
  have ⟨mem, size⟩ := each _ (List.getElem_mem inside)
  refine ⟨_, mem, Is.same shown ⟨by simp [Binary.matrix, size], fun i hi j hj => ?_⟩⟩
  rw [own[b].shows.2 i (Nat.lt_of_lt_of_eq hi size.1.symm) j (Nat.lt_of_lt_of_eq hj size.2.symm)]
  have same := agrees i hi j hj
  dsimp only at same ⊢
  revert same
  cases G.one i j <;> simp [testBit_slice, inside]

def transpose (C : Cubes) : Cubes := ⟨C.count, fun i j => C.against j i⟩

/-- The cubes as they are, after a half turn, in a mirror, and both. -/
noncomputable def flips (C : Cubes) (rows columns : Nat) : Cubes :=
  join [C, ⟨C.count, fun i j => C.against (rows.pred.sub i) (columns.pred.sub j)⟩,
    ⟨C.count, fun i j => C.against i (columns.pred.sub j)⟩,
    ⟨C.count, fun i j => C.against (rows.pred.sub i) j⟩]

theorem Meets.of_flips (h : (C.flips G.rows G.columns).Meets G) :
    C.Meets G ∨ C.Meets G.turn ∨ C.Meets G.mirror ∨ C.Meets G.mirror.turn := by
  have back {n i : Nat} (_ : i < n) : n - 1 - i < n ∧ n - 1 - (n - 1 - i) = i := by omega
  have h := h.of_join
  simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left] at h
  refine h.imp_right (.imp ?_ (.imp ?_ ?_)) <;>
    refine .imp fun b => .imp_right fun agrees i (hi : i < G.rows) j (hj : j < G.columns) => ?_ <;>
    simp only [Grid.turn, Grid.mirror, Nat.sub_eq, Nat.pred_eq_sub_one] at agrees ⊢
  · simpa only [back hi, back hj] using agrees _ (back hi).1 _ (back hj).1
  · simpa only [back hj] using agrees _ hi _ (back hj).1
  · simpa only [back hi, back hj] using agrees _ (back hi).1 _ hj

/-- A cube for each image of the matrices that has these sides. -/
noncomputable def images (classes : List Binary) (rows columns : Nat) : Cubes :=
  join [(of classes rows columns).flips rows columns,
    ((of classes columns rows).flips columns rows).transpose]

theorem Meets.among (h : (images classes G.rows G.columns).Meets G) (shown : P.Shows G) :
    P.Among classes := by
  have four {P : Matrix} {G} (shown : P.Shows G)
      (h : ((of classes G.rows G.columns).flips G.rows G.columns).Meets G) :
      ∃ Q ∈ [P, P.turn, P.mirror, P.mirror.turn], ∃ B ∈ classes, Q.Same B.matrix := by
    obtain h | h | h | h := h.of_flips
    · exact ⟨_, by simp, h.listed shown⟩
    · exact ⟨_, by simp, h.listed (G := G.turn) shown.turn⟩
    · exact ⟨_, by simp, h.listed (G := G.mirror) shown.mirror⟩
    · exact ⟨_, by simp, h.listed (G := G.mirror.turn) shown.mirror.turn⟩
  obtain ⟨_, _ | ⟨_, _ | ⟨_, ⟨⟩⟩⟩, h⟩ := h.of_join
  · exact (four shown h).imp fun _ => .imp_left fun mem => List.mem_flatMap.2 ⟨P, by simp, mem⟩
  · refine (four shown.transpose (h.imp fun _ => .imp_right fun h i hi j hj => h j hj i hi)).imp
      fun _ => .imp_left fun mem => List.mem_flatMap.2 ⟨P.transpose, by simp, mem⟩

/-- The cubes, as conditions on a part of a larger pattern. -/
noncomputable def place (C : Cubes) (top left rows columns : Nat) : Cubes :=
  ⟨C.count, fun i j v =>
    bif top.ble i && i.blt (top.add rows) && (left.ble j && j.blt (left.add columns))
    then force (i.sub top) fun i => force (j.sub left) fun j => C.against i j v else 0⟩

theorem Meets.of_place (h : (C.place top left rows columns).Meets G)
    (tall : top + rows ≤ G.rows) (wide : left + columns ≤ G.columns) :
    C.Meets (G.part top left rows columns) :=
  h.imp fun _ => .imp_right fun agrees i (hi : i < rows) j (hj : j < columns) => by
    simpa [place, Grid.part, Bool.cond_eq_ite, hi, hj] using
      agrees (top + i) (by omega) (left + j) (by omega)

/-- The cube in which every cell is a zero. -/
def blank : Cubes := ⟨1, fun _ _ v => v.toNat⟩

theorem Meets.of_blank (h : blank.Meets G) (i) (hi : i < G.rows) (j) (hj : j < G.columns) :
    G.one i j = false := by
  obtain ⟨b, inside, agrees⟩ := h
  obtain rfl := Nat.lt_one_iff.1 inside
  have same := agrees i hi j hj
  revert same
  cases G.one i j <;> simp [blank]

end Cubes

variable {keep : Nat → Bool → Nat} {free : Nat → Nat}

/-- Whatever the first `n` cells are, some cube that is `alive` is kept by them all. Those in
`free n` are kept by any. -/
noncomputable def covers (keep : Nat → Bool → Nat) (free : Nat → Nat) (n : Nat) : Nat → Bool :=
  n.rec (Nat.blt 0) fun k rest alive => ((alive.land (free k.succ)).beq 0).rec true
    ((rest (alive.land (keep k false))).rec false (rest (alive.land (keep k true))))

theorem covers_sound {n alive} (x : Nat → Bool) (h : covers keep free n alive)
    (kept : ∀ n b, (free n).testBit b → ∀ k, k < n → (keep k (x k)).testBit b) :
    ∃ b, alive.testBit b ∧ ∀ k, k < n → (keep k (x k)).testBit b := by
  induction n generalizing alive with
  | zero => simpa using Nat.exists_testBit_of_ne_zero (Nat.ne_of_gt (Nat.blt_eq.mp h))
  | succ n ih =>
    change Bool.rec (motive := fun _ => Bool) true
      (Bool.rec false (covers keep free n (alive &&& keep n true))
        (covers keep free n (alive &&& keep n false))) ((alive &&& free (n + 1)).beq 0) = true at h
    cases over : (alive &&& free (n + 1)).beq 0 <;> rw [over] at h
    · obtain ⟨b, bit⟩ := Nat.exists_testBit_of_ne_zero (Nat.ne_of_beq_eq_false over)
      rw [Nat.testBit_and, Bool.and_eq_true] at bit
      exact ⟨b, bit.1, kept _ b bit.2⟩
    · obtain ⟨b, bit, rest⟩ := ih (alive := alive &&& keep n (x n)) <| by
        cases zero : covers keep free n (alive &&& keep n false) <;> rw [zero] at h
        · cases h
        · cases x n <;> assumption
      rw [Nat.testBit_and, Bool.and_eq_true] at bit
      exact ⟨b, bit.1, Nat.forall_lt_succ_right.2 ⟨rest, bit.2⟩⟩

/-- Every pattern with these sides lies in a cube. The cells are decided from the last row up. -/
noncomputable def Cubes.cover (C : Cubes) (rows columns : Nat) : Bool :=
  let all := (Nat.pow 2 C.count).sub 1
  let keep k v := all.xor (C.against (k.div columns) (k.mod columns) v)
  covers keep (Nat.rec all fun k rest => (Nat.land rest (keep k false)).land (keep k true))
    (rows.mul columns) all

theorem Cubes.meets {C : Cubes} (G : Grid) (h : C.cover G.rows G.columns) : C.Meets G := by
  simp only [cover] at h
  obtain ⟨b, inside, kept⟩ := covers_sound (fun k => G.one (k / G.columns) (k % G.columns)) h
    fun n b => by
      induction n with
      | zero => simp
      | succ n ih =>
        intro bit
        have both {x y : Nat} (h : (x.land y).testBit b) : x.testBit b ∧ y.testBit b := by
          simpa using h
        have ⟨rest, one⟩ := both bit
        refine Nat.forall_lt_succ_right.2 ⟨ih (both rest).1, ?_⟩
        cases G.one _ _
        · exact (both rest).2
        · exact one
  simp only [Nat.sub_eq, Nat.pow_eq, Nat.testBit_two_pow_sub_one, decide_eq_true_eq] at inside
  refine ⟨b, inside, fun i hi j hj => ?_⟩
  have bit : ((2 ^ C.count - 1) ^^^ C.against (_ / G.columns) (_ % G.columns) _).testBit b :=
    kept (G.columns * i + j) <| Nat.lt_of_lt_of_le
      (by rw [Nat.succ_mul, Nat.mul_comm]; omega) (Nat.mul_le_mul_right G.columns hi)
  simpa [Nat.mul_add_div (Nat.zero_lt_of_lt hj), Nat.div_eq_of_lt hj, Nat.mod_eq_of_lt hj, inside]
    using bit

end Avoidsat.Census
