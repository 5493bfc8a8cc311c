import Avoidsat.Basic

/-! # Containment can be decided, by trying every choice of lines -/

namespace Avoidsat

/-- The lines that a copy takes on each axis. -/
abbrev Placement := List (List Nat)

def Placement.apply : Placement → Cell → Cell
  | lines :: rest, i :: c => lines.getD i 0 :: Placement.apply rest c
  | _, _ => []

/-- The rising lists of `k` lines, from line `first` on and before line `n`. -/
def choices (n : Nat) : Nat → Nat → List (List Nat)
  | 0, _ => [[]]
  | k + 1, first =>
    (List.range' first (n - k - first)).flatMap fun x => (choices n k (x + 1)).map (x :: ·)

def placements : List Nat → List Nat → List Placement
  | k :: small, n :: large =>
    (choices n k 0).flatMap fun lines => (placements small large).map (lines :: ·)
  | _, _ => [[]]

def Placement.fits : Placement → List Nat → List Nat → Bool
  | lines :: rest, k :: small, n :: large =>
    lines.length == k && lines.Pairwise (· < ·) && lines.all (· < n) && fits rest small large
  | [], [], [] => true
  | _, _, _ => false

theorem embeds_cons {k n small large} {line : Nat → Nat → Nat} :
    Embeds (k :: small) (n :: large) line ↔
      Picks k n (line 0) ∧ Embeds small large fun a => line (a + 1) := by
  simp only [Embeds, List.length_cons, Nat.forall_lt_succ_left, List.getD_cons_zero,
    List.getD_cons_succ, Nat.add_right_cancel_iff]
  exact and_left_comm

theorem mem_cells_cons {side sides c} :
    c ∈ cells (side :: sides) ↔ ∃ x < side, ∃ rest ∈ cells sides, x :: rest = c := by
  simp [cells]

theorem Picks.tail {k n f} (h : Picks (k + 1) n f) : Picks k n fun i => f (i + 1) :=
  ⟨fun _ _ _ _ => h.1 _ _ (by omega) (by omega), fun _ _ => h.2 _ (by omega)⟩

theorem Picks.room {k n f} (h : Picks (k + 1) n f) : f 0 + k < n := by
  induction k generalizing f with
  | zero => exact h.2 0 (by omega)
  | succ k ih => have := ih h.tail; have := h.1 0 (0 + 1); omega

theorem Picks.chosen {k n f first} (h : Picks k n f) (late : 0 < k → first ≤ f 0) :
    (List.range k).map f ∈ choices n k first := by
  induction k generalizing f first with
  | zero => simp [choices]
  | succ k ih =>
    rw [List.range_succ_eq_map, List.map_cons, List.map_map]
    refine List.mem_flatMap.2 ⟨f 0, List.mem_range'_1.2 (by have := h.room; omega), ?_⟩
    exact List.mem_map_of_mem (ih h.tail fun _ => h.1 0 1 (by omega) (by omega))

theorem Embeds.placed {small large line} (h : Embeds small large line) :
    ∃ placement ∈ placements small large, placement.fits small large ∧
      (∀ c ∈ cells small, placement.apply c = c.mapIdx line) ∧
      ∀ a, placement.getD a [] = (List.range (small.getD a 0)).map (line a) := by
  induction small generalizing large line with
  | nil =>
    obtain rfl := List.length_eq_zero_iff.1 h.1.symm
    exact ⟨[], .head _, rfl, by simp [cells, Placement.apply]⟩
  | cons k small ih =>
    obtain _ | ⟨n, large⟩ := large; · cases h.1
    obtain ⟨first, rest⟩ := embeds_cons.1 h
    obtain ⟨placement, mem, fits, same, lines⟩ := ih rest
    refine ⟨(List.range k).map (line 0) :: placement,
      List.mem_flatMap.2 ⟨_, first.chosen (by omega), List.mem_map_of_mem mem⟩, ?_, fun c hc => ?_,
      fun | 0 => rfl | a + 1 => lines a⟩
    · simpa [Placement.fits, fits, List.pairwise_iff_getElem] using
        ⟨fun i j _ hj lt => first.1 i j lt hj, first.2⟩
    · obtain ⟨x, hx, c, inside, rfl⟩ := mem_cells_cons.1 hc
      simp [Placement.apply, same c inside, hx]

theorem Placement.embeds {placement : Placement} {small large} (h : placement.fits small large) :
    ∃ line, Embeds small large line ∧ ∀ c ∈ cells small, placement.apply c = c.mapIdx line := by
  refine ⟨fun a i => (placement.getD a []).getD i 0, ?_⟩
  fun_induction fits placement small large with
  | case1 lines rest k small n large ih =>
    simp only [Bool.and_eq_true, beq_iff_eq, decide_eq_true_eq, List.all_eq_true,
      List.pairwise_iff_getElem] at h
    obtain ⟨⟨⟨rfl, rises⟩, bound⟩, fits⟩ := h
    refine ⟨embeds_cons.2 ⟨⟨fun i j lt hj => ?_, fun i hi => ?_⟩, (ih fits).1⟩, fun c hc => ?_⟩
    · simpa [hj, Nat.lt_trans lt hj] using rises i j (by omega) hj lt
    · simpa [hi] using bound _ (List.getElem_mem hi)
    · obtain ⟨x, hx, c, inside, rfl⟩ := mem_cells_cons.1 hc
      simp [apply, (ih fits).2 c inside]
  | case2 => simp [Embeds, cells, apply]
  | case3 => cases h

namespace Matrix

variable {M P : Matrix} {patterns : List Matrix}

def hasCopy (M P : Matrix) (placement : Placement) : Bool :=
  P.ones.all (fun c => M.entry (placement.apply c)) && placement.fits P.sides M.sides

theorem hasCopy_sound {placement} (h : M.hasCopy P placement) : M.Contains P := by
  simp only [hasCopy, Bool.and_eq_true, List.all_eq_true] at h
  obtain ⟨line, embeds, same⟩ := Placement.embeds h.2
  exact contains_iff.2 ⟨line, embeds, fun c hc => same c (mem_ones.1 hc).1 ▸ h.1 c hc⟩

instance : Decidable (M.Contains P) :=
  decidable_of_iff ((placements P.sides M.sides).any (M.hasCopy P)) <| by
    refine List.any_eq_true.trans ⟨fun ⟨_, _, h⟩ => hasCopy_sound h, fun h => ?_⟩
    obtain ⟨line, embeds, all⟩ := contains_iff.1 h
    obtain ⟨placement, mem, fits, same, _⟩ := embeds.placed
    refine ⟨placement, mem, ?_⟩
    simpa [hasCopy, fits] using fun c hc => same c (mem_ones.1 hc).1 ▸ all c hc

instance : Decidable (M.Avoids patterns) := by unfold Avoids; infer_instance

instance {c} : Decidable (M.Legal patterns c) := by unfold Legal; infer_instance

instance : Decidable (M.Maximal patterns) :=
  decidable_of_iff (M.Avoids patterns ∧ ∀ c ∈ cells M.sides, ¬ M.Legal patterns c) <|
    and_congr_right fun _ => ⟨fun h c legal => h c legal.1 legal, fun h c _ => h c⟩

end Matrix

end Avoidsat
