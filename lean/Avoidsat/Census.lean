import Avoidsat.Census.Cubes
import Avoidsat.Census.Refute
import Avoidsat.Purity.Crop

/-!
# A checker for the step `census`, in two dimensions

Every pattern of each size has an empty line, or a part with a counterexample, or is listed. Each of
these is a cube, and the checker sees that the cubes cover all patterns.
-/

namespace Avoidsat

open Matrix

structure Census where
  short : Nat
  long : Nat
  /-- Whether patterns with inner empty lines are taken in. -/
  emptyLines : Bool
  unrefuted : List Binary
  /-- A pattern, and a maximal matrix for it with more or fewer zeros than boxes. -/
  counterexamples : List (Binary × Binary)

namespace Census

variable {c : Census} {P : Matrix} {G : Grid}

/-- The lines that must have a one, of `n`. -/
def occupied (c : Census) (n : Nat) : List Nat :=
  bif c.emptyLines then [0, n - 1] else List.range n

noncomputable def emptyLine (c : Census) (h w : Nat) : Cubes :=
  .join ((c.occupied h).map (fun i => Cubes.blank.place i 0 1 w) ++
    (c.occupied w).map fun j => Cubes.blank.place 0 j h 1)

noncomputable def refutedPart (c : Census) (h w : Nat) : Cubes :=
  .join <| (List.range' 1 h).flatMap fun rows => (List.range' 1 w).map fun columns =>
    .join <| (List.range (h + 1 - rows)).flatMap fun top => (List.range (w + 1 - columns)).map
      fun left =>
        (Cubes.images (c.counterexamples.map (·.1)) rows columns).place top left rows columns

/-- The sizes that are at least as tall as wide. -/
def sizes (c : Census) : List (Nat × Nat) :=
  (List.range' 1 c.long).flatMap fun h => (List.range' 1 (min h c.short)).map (h, ·)

noncomputable def covered (c : Census) (h w : Nat) : Bool :=
  (Cubes.join [c.emptyLine h w, .images c.unrefuted h w, c.refutedPart h w]).cover h w

structure Checked (c : Census) : Prop where
  refutes : c.counterexamples.all (fun (P, M) => refutes P.grid M.grid) = true
  covers : c.sizes.all (fun (h, w) => c.covered h w) = true

macro "check_census" : tactic => `(tactic| (constructor; (· in_batches 25); in_batches 1))

def RowsOccupied (c : Census) (G : Grid) : Prop :=
  ∀ i ∈ c.occupied G.rows, ∃ j, j < G.columns ∧ G.one i j

theorem occupied_lt {n i} (mem : i ∈ c.occupied n) (positive : 0 < n) : i < n := by
  unfold occupied at mem
  cases h : c.emptyLines <;> simp [h] at mem <;> omega

theorem not_emptyLine (tall : 0 < G.rows) (wide : 0 < G.columns) (rows : c.RowsOccupied G)
    (columns : c.RowsOccupied G.transpose) : ¬ (c.emptyLine G.rows G.columns).Meets G := fun h => by
  obtain ⟨C, mem, h⟩ := h.of_join
  simp only [List.mem_append, List.mem_map] at mem
  obtain ⟨i, mem, rfl⟩ | ⟨j, mem, rfl⟩ := mem
  · obtain ⟨j, inside, one⟩ := rows i mem
    simpa [Grid.part, one] using
      (h.of_place (occupied_lt mem tall) (by omega)).of_blank 0 Nat.one_pos j inside
  · obtain ⟨i, inside, one : G.one i j⟩ := columns j mem
    simpa [Grid.part, one] using
      (h.of_place (by omega) (occupied_lt mem wide)).of_blank i inside 0 Nat.one_pos

theorem Checked.not_refutedPart (checked : c.Checked) (shown : P.Shows G) (pure : P.Pure .boards) :
    ¬ (c.refutedPart G.rows G.columns).Meets G := fun h => by
  obtain ⟨C, mem, h⟩ := h.of_join
  simp only [List.mem_flatMap, List.mem_map, List.mem_range'_1] at mem
  obtain ⟨rows, tall, columns, wide, rfl⟩ := mem
  obtain ⟨C, mem, h⟩ := h.of_join
  simp only [List.mem_flatMap, List.mem_map, List.mem_range] at mem
  obtain ⟨top, high, left, early, rfl⟩ := mem
  have part : P.HasPart [top, left] [rows, columns] := by
    simp [HasPart, shown.1, Nat.forall_lt_succ_left]
    omega
  obtain ⟨Q, image, _, mem, same⟩ := (h.of_place (by omega) (by omega)).among
    (P := P.part [top, left] [rows, columns]) (G := G.part top left rows columns)
    ⟨rfl, fun i (_ : i < rows) j (_ : j < columns) =>
      shown.2 (top + i) (by omega) (left + j) (by omega)⟩
  obtain ⟨⟨B, M⟩, pair, rfl⟩ := List.mem_map.1 mem
  exact not_pure (List.all_eq_true.1 checked.refutes (B, M) pair) <|
    ((pure_image image).2 (pure.part part)).congr
      (same.trans (Is.same B.shows (shows_matrix B.grid)))

theorem Checked.among_of_tall (checked : c.Checked) (shown : P.Shows G) (pure : P.Pure .boards)
    (size : 0 < G.columns ∧ G.columns ≤ G.rows ∧ G.columns ≤ c.short ∧ G.rows ≤ c.long)
    (rows : c.RowsOccupied G) (columns : c.RowsOccupied G.transpose) : P.Among c.unrefuted := by
  have covered := List.all_eq_true.1 checked.covers (G.rows, G.columns) <| List.mem_flatMap.2
    ⟨G.rows, List.mem_range'_1.2 (by omega), List.mem_map_of_mem (List.mem_range'_1.2 (by omega))⟩
  have h := (Cubes.meets G covered).of_join
  simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left] at h
  obtain h | h | h := h
  · exact (not_emptyLine (by omega) size.1 rows columns h).elim
  · exact h.among shown
  · exact (checked.not_refutedPart shown pure h).elim

theorem Checked.among (checked : c.Checked) (P : Matrix) (small : P.UpTo c.short c.long)
    (full : bif c.emptyLines then P.NoEmptyOuterLine else P.NoEmptyLine) (fixed : P.FixedCount) :
    P.Among c.unrefuted := by
  obtain ⟨h, w, sides, size⟩ := small
  let G : Grid := ⟨h, w, fun i j => P.entry [i, j]⟩
  have shown : P.Shows G := ⟨sides, fun _ _ _ _ => .rfl⟩
  have pure := (fixedCount_iff (Is.solid shown (show 0 < h by omega) (show 0 < w by omega))).1 fixed
  have line (a) (near : a < P.sides.length) (i) (mem : i ∈ c.occupied (P.sides.getD a 0)) :
      ∃ e ∈ P.ones, e.getD a 0 = i := by
    unfold occupied at mem
    cases outer : c.emptyLines <;> rw [outer] at mem full
    · exact full a near i (List.mem_range.1 mem)
    · simp only [cond_true, List.mem_cons, List.not_mem_nil, or_false] at mem
      exact full a near i (by omega)
  simp only [mem_ones, sides, mem_cells_two] at line
  have rows : c.RowsOccupied G := fun i mem => by
    obtain ⟨_, ⟨⟨_, j, _, inside, rfl⟩, one⟩, rfl⟩ := line 0 (by simp) i mem
    exact ⟨j, inside, one⟩
  have columns : c.RowsOccupied G.transpose := fun j mem => by
    obtain ⟨_, ⟨⟨i, _, inside, _, rfl⟩, one⟩, rfl⟩ := line 1 (by simp) j mem
    exact ⟨i, inside, one⟩
  by_cases tall : w ≤ h
  · exact checked.among_of_tall shown pure (by simp only [G]; omega) rows columns
  · refine (checked.among_of_tall shown.transpose pure.transpose
      (by simp only [G, Grid.transpose]; omega) columns rows).imp fun _ => .imp_left ?_
    simp only [images, List.mem_flatMap, transpose_transpose]
    exact .imp fun _ => .imp_left (by simp [or_comm])

end Census

end Avoidsat
