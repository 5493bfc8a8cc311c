import Avoidsat.Law.Count

/-!
# The frame

Choose a one of a single pattern. The matrix that is 0 exactly where that one could sit is maximal,
on every board.
-/

namespace Avoidsat

open Matrix

theorem Picks.margins {k n f i} (h : Picks k n f) (taken : i < k) :
    i ≤ f i ∧ f i + (k - 1 - i) < n := by
  have up (j) (hj : j < k - 1) := h.1 j (j + 1) (by omega) (by omega)
  have := rises up (Nat.zero_le i) (by omega)
  have := rises up (i := i) (by omega) (Nat.le_refl _)
  have := h.2 (k - 1)
  omega

/-- `margins` are the lines of the pattern before and after its one at `root`. -/
theorem frame {P : Matrix} (root : Cell) (margins : List (Nat × Nat))
    (h : root ∈ P.ones ∧ margins = root.mapIdx fun a i => (i, P.sides.getD a 0 - 1 - i))
    (sides : List Nat) (dimension : sides.length = P.sides.length) :
    ∃ M : Matrix, M.sides = sides ∧ M.Maximal [P] ∧
      M.weight + box sides margins = box sides (margins.map fun _ => (0, 0)) := by
  obtain ⟨one, spelled⟩ := h
  obtain ⟨length, inside⟩ := mem_cells.1 (mem_ones.1 one).1
  have count : margins.length = sides.length := by simp [spelled, length, dimension]
  have sits {c} (hc : c ∈ cells sides) : within sides margins c ↔ ∀ a, a < sides.length →
      root.getD a 0 ≤ c.getD a 0 ∧
        c.getD a 0 + (P.sides.getD a 0 - 1 - root.getD a 0) < sides.getD a 0 := by
    rw [within_iff count (mem_cells.1 hc).1]
    refine forall_congr' fun a => forall_congr' fun near => ?_
    simp [spelled, near, show a < root.length by omega]
  refine ⟨⟨sides, (!within sides margins ·)⟩, rfl, ⟨?_, fun c ⟨on, zero, avoids⟩ => ?_⟩, ?_⟩
  · refine List.forall_mem_singleton.2 fun copy => ?_
    obtain ⟨line, embeds, all⟩ := contains_iff.1 copy
    have zero := (sits (embeds.mem (mem_ones.1 one).1)).2 fun a near => by
      rw [getD_mapIdx (by omega)]
      exact (embeds.2 a near).margins (inside a (by omega))
    simpa [zero] using all root one
  · have room := (sits on).1 (by simpa using zero)
    -- The other lines go to the borders.
    let line (a i : Nat) := if i < root.getD a 0 then i else if i = root.getD a 0 then c.getD a 0
      else sides.getD a 0 - P.sides.getD a 0 + i
    have embeds : Embeds P.sides sides line := ⟨dimension.symm, fun a near => by
      have := room a near
      have := inside a (by omega)
      refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ <;> simp only [line] <;> (repeat' split) <;> omega⟩
    refine avoids P (.head _) (contains_iff.2 ⟨line, embeds, fun x hx => ?_⟩)
    have lands := embeds.mem (mem_ones.1 hx).1
    obtain ⟨xLength, xInside⟩ := mem_cells.1 (mem_ones.1 hx).1
    cases sitting : within sides margins (x.mapIdx line); · simp [sitting]
    suffices x.mapIdx line = c by simp [this]
    refine Cell.ext (by simp [xLength, (mem_cells.1 on).1, dimension]) fun a near => ?_
    rw [List.length_mapIdx] at near
    have sat := (sits lands).1 sitting a (by omega)
    have := room a (by omega)
    have := xInside a (by omega)
    simp only [getD_mapIdx near, line] at sat ⊢
    revert sat
    (repeat' split) <;> omega
  · have zeros : (margins.map fun _ => (0, 0)).length = sides.length := by simpa
    rw [← count_within count, ← count_within zeros, weight_eq_countP,
      (List.countP_eq_length (p := within sides (margins.map _))).2 fun c hc => ?_]
    · simp [List.length_eq_countP_add_countP (within sides margins) (l := cells sides),
        Nat.add_comm]
    · refine (within_iff zeros (mem_cells.1 hc).1).2 fun a near => ?_
      simpa [near, count] using (mem_cells.1 hc).2 a near

end Avoidsat
