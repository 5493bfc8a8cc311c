import Avoidsat.Census.Bits
import Avoidsat.Placement
import Avoidsat.Purity.Boards

/-!
# Checking a small counterexample

For each choice of rows and columns, find the zeros that keep it from being a copy. The matrix is
maximal if there is always one, and if each zero is the only one for some choice.
-/

namespace Avoidsat.Census

open Matrix

variable {P : Grid} {zeros : List Cell} {rows columns : List Nat}

theorem picks_of_mem_choices {n k first lines} (mem : lines ∈ choices n k first) :
    Picks k n (lines.getD · 0) ∧ ∀ i, i < k → first ≤ lines.getD i 0 := by
  induction k generalizing first lines with
  | zero => simp [Picks]
  | succ k ih =>
    simp only [choices, List.mem_flatMap, List.mem_map, List.mem_range'_1] at mem
    obtain ⟨x, bounds, rest, mem, rfl⟩ := mem
    have ⟨picks, late⟩ := ih mem
    exact ⟨⟨fun
        | 0, j + 1, _, _ => late j (by omega)
        | i + 1, j + 1, _, _ => picks.1 i j (by omega) (by omega),
      fun | 0, _ => show x < n by omega | i + 1, _ => picks.2 i (by omega)⟩,
      fun | 0, _ => bounds.1 | i + 1, _ => Nat.le_trans (by omega) (late i (by omega))⟩

/-- The zeros on this line of the axis. -/
noncomputable def onLine (zeros : List Cell) (axis line : Nat) : Nat :=
  force line fun line => slice zeros fun c => (c.getD axis 0).beq line

/-- The zeros where the pattern has a one, if it is put on these lines. -/
noncomputable def missing (P : Grid) (zeros : List Cell) (rows columns : List Nat) : Nat :=
  union P.rows fun i => (onLine zeros 0 (rows.getD i 0)).land <|
    union P.columns fun j => bif P.one i j then onLine zeros 1 (columns.getD j 0) else 0

theorem testBit_missing {b} : (missing P zeros rows columns).testBit b ↔
    ∃ c, zeros[b]? = some c ∧ ∃ i j, i < P.rows ∧ j < P.columns ∧ P.one i j ∧
      c.getD 0 0 = rows.getD i 0 ∧ c.getD 1 0 = columns.getD j 0 := by
  simp only [missing, testBit_union, Nat.land_eq, Nat.testBit_and, Bool.and_eq_true, onLine,
    Bool.cond_eq_ite, apply_ite (Nat.testBit · b), force_eq, testBit_slice, Nat.zero_testBit]
  cases zeros[b]? <;> simp [-List.getD_eq_getElem?_getD]
  exact exists_congr fun i => by grind

/-- `M` is maximal for `P`, and has more or fewer zeros than boxes. -/
noncomputable def refutes (P M : Grid) : Bool :=
  let zeros := (cells [M.rows, M.columns]).filter (!M.matrix.entry ·)
  let all := (choices M.rows P.rows 0).flatMap fun rows =>
    (choices M.columns P.columns 0).map (missing P zeros rows)
  Nat.blt 0 P.rows && Nat.blt 0 P.columns && all.all (Nat.blt 0) &&
    allBelow zeros.length (fun b => all.any (Nat.pow 2 b).beq) &&
    zeros.length != boxes M.matrix.sides P.matrix.sides

theorem not_pure {M : Grid} (h : refutes P M) : ¬ P.matrix.Pure .boards := by
  simp only [refutes] at h
  generalize listed : (cells [M.rows, M.columns]).filter _ = zeros at h
  simp only [Bool.and_eq_true, Nat.blt_eq, bne_iff_ne, List.all_eq_true, List.any_eq_true,
    allBelow_iff, List.mem_flatMap, List.mem_map, Nat.beq_eq] at h
  obtain ⟨⟨⟨⟨tall, wide⟩, avoids⟩, blocked⟩, count⟩ := h
  have zero {c} : c ∈ zeros ↔ c ∈ cells [M.rows, M.columns] ∧ M.matrix.entry c = false := by
    simp [← listed]
  refine fun pure => count (listed ▸ List.countP_eq_length_filter.symm.trans
    ((pure_boards_iff (Is.solid (shows_matrix P) tall wide)).1 pure M.matrix rfl
      (maximal_iff.2 ⟨fun copy => ?_, fun c on empty => ?_⟩)))
  · obtain ⟨row, column, rows, columns, ones⟩ := (Is.contains_iff (shows_matrix P) rfl).1 copy
    obtain ⟨b, bit⟩ := Nat.exists_testBit_of_ne_zero <| Nat.ne_of_gt <|
      avoids _ ⟨_, rows.chosen (by omega), _, columns.chosen (by omega), rfl⟩
    obtain ⟨c, found, i, j, hi, hj, one, x, y⟩ := testBit_missing.1 bit
    have empty := (zero.1 (List.mem_of_getElem? found)).2
    have := ones i j hi hj one
    simp only [Grid.matrix, x, y] at empty this
    simp_all
  · obtain ⟨b, inside, found⟩ := List.mem_iff_getElem.1 (zero.2 ⟨on, empty⟩)
    obtain ⟨_, ⟨rows, down, columns, across, rfl⟩, single⟩ := blocked b inside
    replace down := (picks_of_mem_choices down).1
    replace across := (picks_of_mem_choices across).1
    refine (Is.contains_iff (shows_matrix P) rfl).2 ⟨_, _, down, across, fun i j hi hj one => ?_⟩
    cases entry : M.matrix.entry [rows.getD i 0, columns.getD j 0]
    case true => simp only [put_entry, entry, Bool.or_true]
    obtain ⟨other, is⟩ :=
      List.mem_iff_getElem?.1 (zero.2 ⟨pair_mem_cells.2 ⟨down.2 i hi, across.2 j hj⟩, entry⟩)
    have bit := (testBit_missing (rows := rows) (columns := columns)).2
      ⟨_, is, i, j, hi, hj, one, rfl, rfl⟩
    rw [← single, Nat.pow_eq, Nat.testBit_two_pow, decide_eq_true_eq] at bit
    rw [← bit, List.getElem?_eq_getElem inside, found, Option.some_inj] at is
    simp [is]

end Avoidsat.Census
