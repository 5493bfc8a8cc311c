import Avoidsat.Purity.Boards

/-!
# Cropping

A maximal matrix for a contiguous part of a pattern, padded with ones, is maximal for the pattern.
So fixed count passes to every part. The part `1` shows that fixed count is purity on boards.
-/

namespace Avoidsat.Matrix

variable {M P : Matrix} {first small : List Nat} {c : Cell}

def shift (first : List Nat) (c : Cell) : Cell := c.mapIdx fun a i => first.getD a 0 + i

/-- The contiguous part of `P` that starts at `first` and has the sides `small`. -/
def part (P : Matrix) (first small : List Nat) : Matrix := ⟨small, fun c => P.entry (shift first c)⟩

/-- `P` has a part that starts at `first` and has the sides `small`. -/
def HasPart (P : Matrix) (first small : List Nat) : Prop :=
  small.length = P.sides.length ∧ ∀ a, a < P.sides.length →
    0 < small.getD a 0 ∧ first.getD a 0 + small.getD a 0 ≤ P.sides.getD a 0

instance : Decidable (P.HasPart first small) := by unfold HasPart; infer_instance

/-- `M` at `first` on a board with the sides `large`, and ones all round it. -/
def pad (M : Matrix) (first large : List Nat) : Matrix where
  sides := large
  entry c :=
    (List.range M.sides.length).any (fun a =>
      c.getD a 0 < first.getD a 0 || first.getD a 0 + M.sides.getD a 0 ≤ c.getD a 0) ||
    M.entry (c.mapIdx fun a i => i - first.getD a 0)

/-- `M` with a line of ones for each line that was cropped from `P`. -/
def padFor (M P : Matrix) (first small : List Nat) : Matrix :=
  M.pad first <|
    Cell.of M.sides.length fun a => M.sides.getD a 0 + (P.sides.getD a 0 - small.getD a 0)

theorem shift_injective {e} (same : shift first c = shift first e) : c = e := by
  simpa [shift, Function.comp_def] using congrArg (·.mapIdx fun a i => i - first.getD a 0) same

theorem exists_shift {sides : List Nat} (length : c.length = sides.length)
    (within : ∀ a, a < sides.length →
      first.getD a 0 ≤ c.getD a 0 ∧ c.getD a 0 < first.getD a 0 + sides.getD a 0) :
    ∃ e ∈ cells sides, shift first e = c := by
  refine ⟨_, Cell.of_mem (f := fun a => c.getD a 0 - first.getD a 0) fun a near => ?_,
    Cell.ext (by simp [shift, length]) fun a near => ?_⟩
  · have := within a near; omega
  · simp only [shift, List.length_mapIdx, Cell.length_of] at near
    have := within a near
    rw [shift, getD_mapIdx (by simpa), Cell.getD_of near]
    omega

theorem pad_shift {large} (on : c ∈ cells M.sides) :
    (M.pad first large).entry (shift first c) = M.entry c := by
  obtain ⟨length, inside⟩ := mem_cells.1 on
  simp only [pad]
  rw [List.any_eq_false.2 fun a near => ?_]
  · simp [shift, Function.comp_def]
  · have := inside a (List.mem_range.1 near)
    rw [shift, getD_mapIdx (length ▸ List.mem_range.1 near)]
    simp only [Bool.or_eq_true, decide_eq_true_eq]
    omega

theorem pad_zero {large} (zero : (M.pad first large).entry c = false) (a : Nat)
    (near : a < M.sides.length) :
    first.getD a 0 ≤ c.getD a 0 ∧ c.getD a 0 < first.getD a 0 + M.sides.getD a 0 := by
  have := List.any_eq_false.1 (Bool.or_eq_false_iff.1 zero).1 a (List.mem_range.2 near)
  simp only [Bool.or_eq_true, decide_eq_true_eq] at this
  omega

namespace HasPart

theorem shift_mem (h : P.HasPart first small) (on : c ∈ cells small) :
    shift first c ∈ cells P.sides := by
  obtain ⟨length, inside⟩ := mem_cells.1 on
  rw [h.1] at length inside
  refine mem_cells.2 ⟨by simpa [shift], fun a near => ?_⟩
  have := h.2 a near
  have := inside a near
  rw [shift, getD_mapIdx (by omega)]
  omega

theorem solid (h : P.HasPart first small) : Solid small ∧ Solid P.sides :=
  ⟨fun a near => (h.2 a (h.1 ▸ near)).1, fun a near => by have := h.2 a near; omega⟩

theorem contains_part (h : P.HasPart first small) (copy : (M.padFor P first small).Contains P) :
    M.Contains (P.part first small) := by
  obtain ⟨line, ⟨dimension, picks⟩, ones⟩ := contains_iff.1 copy
  simp only [padFor, pad, Cell.length_of] at dimension picks
  have margins (a) (near : a < M.sides.length) (i) (taken : i < small.getD a 0) :
      first.getD a 0 ≤ line a (first.getD a 0 + i) ∧
        line a (first.getD a 0 + i) < first.getD a 0 + M.sides.getD a 0 := by
    have := h.2 a (by omega)
    have := (picks a near).leaves (i := first.getD a 0 + i) (by omega)
    rw [Cell.getD_of near] at this
    omega
  have embeds : Embeds small M.sides fun a i => line a (first.getD a 0 + i) - first.getD a 0 := by
    refine ⟨h.1.trans dimension, fun a near => ⟨fun i j _ _ => ?_, fun i _ => ?_⟩⟩ <;>
      have := margins a near i <;> dsimp only
    · have := (picks a near).1 (first.getD a 0 + i) (first.getD a 0 + j)
      have := h.2 a (by omega)
      omega
    · omega
  refine contains_iff.2 ⟨_, embeds, fun c one => ?_⟩
  obtain ⟨on, one⟩ := mem_ones.1 one
  rw [← ones _ (mem_ones.2 ⟨h.shift_mem on, one⟩), ← pad_shift (embeds.mem on)]
  refine congrArg (M.padFor P first small).entry ?_
  simp only [shift, List.mapIdx_mapIdx]
  exact mapIdx_congr on fun a i near taken => by
    have := margins a (embeds.1 ▸ near) i taken
    simp only [Function.comp]
    omega

/-- A copy of the part extends to a copy of the pattern, by the lines of the padding. -/
theorem contains_whole (h : P.HasPart first small)
    (copy : (M.put c).Contains (P.part first small)) :
    ((M.padFor P first small).put (shift first c)).Contains P := by
  obtain ⟨line, embeds : Embeds small M.sides line, ones⟩ := contains_iff.1 copy
  have dimension := h.1.symm.trans embeds.1
  let whole (a i : Nat) := if i < first.getD a 0 then i
    else if i < first.getD a 0 + small.getD a 0 then first.getD a 0 + line a (i - first.getD a 0)
    else i + M.sides.getD a 0 - small.getD a 0
  refine contains_iff.2 ⟨whole, ⟨dimension.trans Cell.length_of.symm, fun a near => ?_⟩,
    fun e one => ?_⟩
  · simp only [put_sides, padFor, pad, Cell.length_of] at near ⊢
    have picks := embeds.2 a near
    have := h.2 a (by omega)
    have := picks.leaves this.1
    rw [Cell.getD_of near]
    refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ <;> have := picks.2 (i - first.getD a 0) <;>
      simp only [whole]
    · have := picks.1 (i - first.getD a 0) (j - first.getD a 0)
      (repeat' split) <;> omega
    · (repeat' split) <;> omega
  obtain ⟨inside, one⟩ := mem_ones.1 one
  have length := (mem_cells.1 inside).1
  cases zero : (M.padFor P first small).entry (e.mapIdx whole)
  case true => simp [zero]
  obtain ⟨e, small, rfl⟩ := exists_shift (first := first) (length.trans h.1.symm) fun a near => by
    have := pad_zero zero a (embeds.1 ▸ near)
    simp only [getD_mapIdx (length ▸ h.1 ▸ near), whole] at this
    revert this
    (repeat' split) <;> omega
  have lands : (shift first e).mapIdx whole = shift first (e.mapIdx line) := by
    simp only [shift, List.mapIdx_mapIdx]
    exact mapIdx_congr small fun a i _ _ => by
      simp only [Function.comp, whole]
      rw [if_neg (by omega), if_pos (by omega), Nat.add_sub_cancel_left]
  rw [lands, padFor, pad_shift (embeds.mem small)] at zero
  obtain rfl : e.mapIdx line = c := by simpa [zero] using ones e (mem_ones.2 ⟨small, one⟩)
  simp [lands]

theorem maximal (h : P.HasPart first small) (maximal : M.Maximal [P.part first small]) :
    (M.padFor P first small).Maximal [P] := by
  rw [maximal_iff] at *
  refine ⟨mt h.contains_part maximal.1, fun c padded zero => ?_⟩
  obtain ⟨e, on, rfl⟩ := exists_shift ((mem_cells.1 padded).1.trans Cell.length_of) (pad_zero zero)
  exact h.contains_whole (maximal.2 e on (pad_shift on ▸ zero))

theorem zeros (h : P.HasPart first small) (dimension : M.sides.length = P.sides.length) :
    (M.padFor P first small).zeros = M.zeros := by
  have count (M : Matrix) : M.zeros = countCells M.sides (M.entry · = false) :=
    (countCells_eq_countP (by simp)).symm
  have undo (c) : (shift first c).mapIdx (fun a i => i - first.getD a 0) = c := by
    simp [shift, Function.comp_def]
  rw [count, count]
  refine countCells_bijection (·.mapIdx fun a i => i - first.getD a 0) (shift first)
    (fun c padded zero => ?_) fun c on zero => ⟨?_, (pad_shift on).trans zero, undo c⟩
  · obtain ⟨e, on, rfl⟩ :=
      exists_shift ((mem_cells.1 padded).1.trans Cell.length_of) (pad_zero zero)
    rw [undo]
    exact ⟨on, pad_shift on ▸ zero, rfl⟩
  · obtain ⟨length, inside⟩ := mem_cells.1 on
    simp only [mem_cells, padFor, pad, Cell.length_of, shift, List.length_mapIdx]
    refine ⟨length, fun a near => ?_⟩
    have := inside a near
    have := h.2 a (by omega)
    rw [getD_mapIdx (by omega), Cell.getD_of near]
    omega

theorem boxes (h : P.HasPart first small) (dimension : M.sides.length = P.sides.length) :
    boxes (M.padFor P first small).sides P.sides = boxes M.sides small := by
  have := h.1
  refine congrArg List.prod (List.ext_getElem (by simp [padFor, pad, this]) fun a _ near => ?_)
  simp only [List.length_zipWith] at near
  have := h.2 a (by omega)
  simp only [padFor, pad, Cell.of, List.getElem_zipWith, List.getElem_map, List.getElem_range]
  grind

end HasPart

theorem Pure.part (pure : P.Pure .boards) (h : P.HasPart first small) :
    (P.part first small).Pure .boards :=
  (pure_boards_iff h.solid.1).2 fun M dimension maximal => by
    have dimension := dimension.trans h.1
    rw [← h.zeros dimension, (pure_boards_iff h.solid.2).1 pure _ (Cell.length_of.trans dimension)
      (h.maximal maximal), h.boxes dimension]
    rfl

/-- The matrix of zeros is maximal for the part `1`. Padded, it has one zero for each box. -/
theorem exists_balanced (one : c ∈ P.ones) {sides : List Nat} {line}
    (fits : Embeds P.sides sides line) :
    ∃ M : Matrix, M.sides = sides ∧ M.Maximal [P] ∧ M.zeros = boxes sides P.sides := by
  obtain ⟨on, one⟩ := mem_ones.1 one
  obtain ⟨length, inside⟩ := mem_cells.1 on
  let unit := Cell.of P.sides.length fun _ => 1
  let M := zero (Cell.of P.sides.length fun a => sides.getD a 0 - (P.sides.getD a 0 - 1))
  have h : P.HasPart c unit := ⟨Cell.length_of, fun a near => by
    have := inside a near
    rw [Cell.getD_of near]
    omega⟩
  have single {e} (on : e ∈ cells unit) (f : Nat → Nat → Nat) :
      e.mapIdx f = Cell.of P.sides.length (f · 0) := by
    simp only [mem_cells, unit, Cell.length_of] at on
    refine (Cell.of_eq (by simp [on.1]) fun a near => ?_).symm
    have first := on.2 a near
    rw [Cell.getD_of near] at first
    rw [getD_mapIdx (by omega), Nat.lt_one_iff.1 first]
  have maximal : M.Maximal [P.part c unit] := by
    refine maximal_iff.2 ⟨fun ⟨_, _, _, ones⟩ => ?_, fun e on _ => ?_⟩
    · have on := Cell.of_mem h.solid.1
      refine Bool.noConfusion (ones _ (mem_ones.2 ⟨on, ?_⟩))
      simp only [Matrix.part, shift]
      rwa [single on, Cell.of_eq length fun _ _ => Nat.add_zero _]
    · obtain ⟨length, inside⟩ := mem_cells.1 on
      refine contains_iff.2 ⟨fun a _ => e.getD a 0,
        ⟨by simp [M, Matrix.part, unit], fun a near => ?_⟩, fun x one => ?_⟩
      · have side : unit.getD a 0 = 1 := Cell.getD_of (by simpa [M] using near)
        exact ⟨fun _ j _ (_ : j < unit.getD a 0) => by omega, fun _ _ => inside a near⟩
      · rw [single (mem_ones.1 one).1, Cell.of_eq (length.trans Cell.length_of) fun _ _ => rfl]
        simp
  have board : (M.padFor P c unit).sides = sides :=
    Cell.of_eq (by simp [M, fits.1]) fun a near => by
      simp only [M, zero_sides, Cell.length_of] at near ⊢
      have := (fits.2 a (fits.1 ▸ near)).leaves (inside a near)
      rw [Cell.getD_of near, Cell.getD_of near]
      omega
  refine ⟨_, board, h.maximal maximal, ?_⟩
  rw [← board, h.zeros Cell.length_of, h.boxes Cell.length_of,
    show M.zeros = M.sides.prod by simpa [M] using M.weight_add_zeros]
  exact congrArg List.prod (List.ext_getElem (by simp [M, unit]) (by simp [unit, Cell.of]))

/-- Fixed count is purity on boards. -/
theorem fixedCount_iff (solid : Solid P.sides) : P.FixedCount ↔ P.Pure .boards := by
  refine ⟨fun fixed => (pure_boards_iff solid).2 fun M dimension maximal => ?_,
    (·.fixedCount solid)⟩
  have ⟨avoids, blocked⟩ := maximal_iff.1 maximal
  by_cases some : ∃ c ∈ cells M.sides, M.entry c = false
  · obtain ⟨c, on, zero⟩ := some
    obtain ⟨_, single, _, fits, _, one, _⟩ := maximal.1.blocked (maximal.spoils on zero)
    obtain rfl := List.mem_singleton.1 single
    obtain ⟨N, board, also, zeros⟩ := exists_balanced one fits
    have := fixed N M board also maximal
    have := board ▸ N.weight_add_zeros
    have := M.weight_add_zeros
    omega
  · have ones : ∀ c ∈ cells M.sides, M.entry c := by simpa using some
    rw [← count_boxes solid dimension, countCells_zero fun first _ box => avoids ?_]
    · simpa [zeros] using ones
    have fits : Embeds P.sides M.sides fun _ i => i := ⟨dimension.symm, fun a near =>
      have := box.fits (fun _ => id) (Cell.of_mem solid) (dimension ▸ near)
      ⟨fun _ _ lt _ => lt, fun i _ => show i < _ by omega⟩⟩
    exact contains_iff.2 ⟨_, fits, fun c one => ones _ (fits.mem (mem_ones.1 one).1)⟩

/-- Cropping: every contiguous part of a pattern with fixed count has fixed count. -/
theorem FixedCount.part (fixed : P.FixedCount) (h : P.HasPart first small) :
    (P.part first small).FixedCount :=
  (((fixedCount_iff h.solid.2).1 fixed).part h).fixedCount h.solid.1

/-- A maximal matrix for a part, once padded, is maximal for the pattern and has the same zeros. -/
theorem HasPart.padded (h : P.HasPart first small) {Q : Matrix} {sides : List Nat} {w : Nat}
    (maximal : M.Maximal [Q]) (same : Q.Same (P.part first small) := by decide +kernel)
    (counts : M.sides.length = P.sides.length ∧ (M.padFor P first small).sides = sides ∧
      w + M.zeros = sides.prod := by decide +kernel) :
    ∃ N : Matrix, N.sides = sides ∧ N.Maximal [P] ∧ N.weight = w := by
  refine ⟨_, counts.2.1, h.maximal ?_, ?_⟩
  · simpa only [← maximalIn_board, MaximalIn, same.containsIn] using maximal
  · have := (M.padFor P first small).weight_add_zeros
    rw [h.zeros counts.1, counts.2.1] at this
    omega

end Avoidsat.Matrix
