import Avoidsat.Necessity.Witness

/-!
# Five kinds of pattern without fixed count

Each proof lists the zeros of a maximal matrix. With each zero go the rows and columns that are
skipped by a copy that meets no other zero.
-/

namespace Avoidsat.Necessity

variable {P : Figure} {p q n : Int}

theorem not_fixed (a b : Nat) (witness : List ((Int × Int) × List Int × List Int))
    (covers : ∀ f g, Shift a f → Shift b g →
      ¬ ∀ i j, P i j → (i + f i, j + g j) ∉ witness.map (·.1))
    (needed : ∀ i j, P i j → ∀ w ∈ witness,
      (i + skipping w.2.1 i, j + skipping w.2.2 j) ∈ witness.map (·.1) →
      (i + skipping w.2.1 i, j + skipping w.2.2 j) = w.1)
    (distinct : (witness.map (·.1)).Nodup := by simp <;> omega)
    (sizes : witness.length ≠ (a + 1) * (b + 1) ∧
      ∀ w ∈ witness, w.2.1.length = a ∧ w.2.2.length = b := by simp) : ¬ Fixed P := fun h => by
  refine sizes.1 (List.length_map _ ▸ h.count ⟨distinct, fun f g rows columns => ?_, ?_⟩)
  · simpa only [Classical.not_forall, Classical.not_not, exists_prop] using covers f g rows columns
  · refine List.forall_mem_map.2 fun w mem => ?_
    obtain ⟨rfl, rfl⟩ := sizes.2 w mem
    exact ⟨_, _, shift_skipping _, shift_skipping _, fun i j one => needed i j one w mem⟩

/-- Checks that the copies of a witness put a given one on no zero but their own. -/
macro "own_copies" : tactic => `(tactic| (
  simp only [List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true, and_true]
  simp (disch := omega) only [skipping, if_pos, if_neg, Int.reduceLE, ↓reduceIte, Int.le_refl]
  simp
  all_goals and_intros <;> omega))

/-- Finds the zero on which a one lands. To try each in turn is much quicker than all at once. -/
macro "some_zero" : tactic => `(tactic| repeat first | exact .inl (by omega) | right | omega)

theorem Shift.two {f} (h : Shift 1 f) (i : Int) : f i = 0 ∨ f i = 1 := by have := h.range i; omega

theorem Shift.three {f} (h : Shift 2 f) (i : Int) : f i = 0 ∨ f i = 1 ∨ f i = 2 := by
  have := h.range i; omega

/-- `001/110`, after a one. -/
theorem hook_fails (before : p ≤ 0 ∧ q ≤ 0 ∧ p + q < 0) :
    ¬ Fixed fun i j => i = p ∧ j = q ∨ i = 0 ∧ j = 2 ∨ i = 1 ∧ (j = 0 ∨ j = 1) := by
  refine not_fixed 2 1 [((p, q), [1, 1], [1]), ((1, 1), [2, 2], [q]), ((1, 3), [p, 1], [1]),
    ((2, 0), [p, 2], [3]), ((2, 2), [1, 2], [q]), ((2, 3), [p, p], [1]), ((3, 1), [p, 1], [3])]
    (fun f g rows columns free => ?_) ?_
  · simp only [List.map, List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at free
    have := free p q (by omega); have := free 0 2 (by omega)
    have := free 1 0 (by omega); have := free 1 1 (by omega)
    have := rows.range p; have := rows.mono p 0; have := rows.mono 0 1; have := rows.range 1
    have := columns.range q; have := columns.mono q 0; have := columns.mono 0 1
    have := columns.mono 1 2; have := columns.range 2
    clear free
    grind (splits := 60)
  · rintro i j (⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl | rfl⟩) <;> own_copies

/-- `0011/0100/1000`, after a one. -/
theorem slope_fails (before : p ≤ 0 ∧ q ≤ 0 ∧ p + q < 0) :
    ¬ Fixed fun i j => i = p ∧ j = q ∨ i = 0 ∧ (j = 2 ∨ j = 3) ∨ i = 1 ∧ j = 1 ∨ i = 2 ∧ j = 0 := by
  refine not_fixed 1 2 [((p, q), [1], [1, 1]), ((p, q + 1), [1], [q, 1]), ((1, 2), [p], [4, 4]),
    ((1, 4), [p], [2, 4]), ((1, 5), [p], [2, 3]), ((2, 2), [3], [q, q]), ((3, 2), [1], [q, q])]
    (fun f g rows columns free => ?_) ?_
  · simp only [List.map, List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at free
    obtain _ | _ := rows.two p
    · obtain _ | _ | _ := columns.three q
      iterate 2 exact free p q (by simp) (by some_zero)
      have := columns.mono q 0 before.2.1; have := columns.range 0
      cases rows.two 2 <;> exact free 2 0 (by simp) (by some_zero)
    have := rows.mono p 0 before.1; have := rows.range 0; have := columns.mono 2 3 (by omega)
    by_cases g 2 = 0
    · exact free 0 2 (by simp) (by some_zero)
    have := columns.range 2; have := columns.range 3
    by_cases g 3 = 1 <;> exact free 0 3 (by simp) (by some_zero)
  · rintro i j (⟨rfl, rfl⟩ | ⟨rfl, rfl | rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩) <;> own_copies

/-- `11100/00111` -/
theorem step_fails : ¬ Fixed fun i j =>
    i = 0 ∧ (j = 0 ∨ j = 1 ∨ j = 2) ∨ i = 1 ∧ (j = 2 ∨ j = 3 ∨ j = 4) := by
  refine not_fixed 1 1 [((0, 3), [1], [0]), ((1, 0), [0], [1]), ((1, 1), [0], [0]),
    ((1, 4), [2], [5]), ((1, 5), [2], [4]), ((2, 2), [1], [3])]
    (fun f g rows columns free => ?_) ?_
  · simp only [List.map, List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at free
    have := free 0 0 (by omega); have := free 0 2 (by omega)
    have := free 1 2 (by omega); have := free 1 4 (by omega)
    have := rows.range 0; have := rows.range 1; have := columns.range 0; have := columns.range 2
    have := columns.range 4
    clear free
    grind (splits := 60)
  · rintro i j (⟨rfl, rfl | rfl | rfl⟩ | ⟨rfl, rfl | rfl | rfl⟩) <;> decide

/-- `1000/1100/0111` -/
theorem stairs_fail : ¬ Fixed fun i j =>
    i = 0 ∧ j = 0 ∨ i = 1 ∧ (j = 0 ∨ j = 1) ∨ i = 2 ∧ (j = 1 ∨ j = 2 ∨ j = 3) := by
  refine not_fixed 2 2 [((0, 2), [1, 2], [0, 0]), ((1, 2), [0, 2], [0, 0]),
    ((1, 3), [2, 2], [0, 1]), ((2, 0), [0, 2], [1, 1]), ((2, 1), [0, 2], [0, 1]),
    ((3, 3), [0, 0], [0, 0]), ((3, 4), [2, 3], [3, 4]), ((3, 5), [2, 3], [3, 3]),
    ((4, 1), [0, 1], [2, 2]), ((4, 2), [0, 1], [0, 2])]
    (fun f g rows columns free => ?_) ?_
  · simp only [List.map, List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at free
    have := free 0 0 (by omega); have := free 1 0 (by omega)
    have := free 1 1 (by omega); have := free 2 1 (by omega)
    have := free 2 2 (by omega); have := free 2 3 (by omega)
    have := rows.range 0; have := rows.mono 0 1; have := rows.mono 1 2; have := rows.range 2
    have := columns.range 0; have := columns.mono 0 1; have := columns.mono 1 2
    have := columns.mono 2 3; have := columns.range 3
    clear free
    grind (splits := 60)
  · rintro i j (⟨rfl, rfl⟩ | ⟨rfl, rfl | rfl⟩ | ⟨rfl, rfl | rfl | rfl⟩) <;> decide

/-- `110…0/01…10/0…011`, with `n` ones in the middle row. -/
theorem two_bends_fail (long : 2 ≤ n) : ¬ Fixed fun i j =>
    i = 0 ∧ (j = 0 ∨ j = 1) ∨ i = 1 ∧ 1 ≤ j ∧ j ≤ n ∨ i = 2 ∧ (j = n ∨ j = n + 1) := by
  refine not_fixed 2 2 [((0, 2), [1, 1], [0, n]), ((1, 2), [0, 1], [0, n]),
    ((1, n + 2), [2, 2], [0, 1]), ((2, 0), [0, 0], [1, n]), ((2, 1), [0, 0], [0, n]),
    ((2, n + 2), [0, 2], [0, 1]), ((2, n + 3), [3, 3], [2, n + 1]), ((3, 1), [0, 1], [2, n]),
    ((3, n + 1), [0, 0], [0, 0]), ((4, n + 1), [2, 2], [2, n + 1])]
    (fun f g rows columns free => ?_) ?_
  · simp only [List.map, List.mem_cons, List.not_mem_nil, or_false, Prod.mk.injEq] at free
    have := columns.mono 1 2 (by omega); have := columns.mono 2 n long
    have := columns.mono n (n + 1) (by omega); have := columns.range (n + 1)
    obtain _ | _ | _ := columns.three 1
    · obtain _ | _ | _ := rows.three 1
      rotate_left
      iterate 2 exact free 1 1 (by omega) (by some_zero)
      obtain _ | _ | _ := columns.three n
      · exact free 1 2 (by omega) (by some_zero)
      · obtain _ | _ | _ := rows.three 2
        · by_cases g (n + 1) = 1 <;> exact free 2 (n + 1) (by omega) (by some_zero)
        iterate 2 exact free 2 n (by omega) (by some_zero)
      · exact free 1 n (by omega) (by some_zero)
    · obtain _ | _ | _ := rows.three 0
      iterate 2 exact free 0 1 (by omega) (by some_zero)
      have := columns.range 0; have := columns.mono 0 1 (by omega)
      by_cases g 0 = 0 <;> exact free 0 0 (by omega) (by some_zero)
    · obtain _ | _ | _ := rows.three 1
      iterate 2 exact free 1 n (by omega) (by some_zero)
      have := columns.mono 1 (n - 1) (by omega); have := columns.range (n - 1)
      exact free 1 (n - 1) (by omega) (by some_zero)
  · rintro i j (⟨rfl, rfl | rfl⟩ | ⟨rfl, _⟩ | ⟨rfl, rfl | rfl⟩) <;> own_copies

end Avoidsat.Necessity
