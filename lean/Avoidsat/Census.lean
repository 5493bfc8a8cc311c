import Avoidsat.Inspect
import Avoidsat.Purity.Crop
import Avoidsat.Recognise

/-!
# The steps of a census by cropping

Fix a number of columns, and decide the cells of a pattern one at a time, row by row. A branch ends
as soon as the cells so far hold a part that has a counterexample. `Census/` chains these steps.
-/

namespace Avoidsat.Census

open Matrix

/-- The binary digits of `code` are the first `n` cells, row by row. -/
def decode (rows columns n code : Nat) : Grid :=
  ⟨rows, columns, fun i j =>
    ((code.shiftRight (n.pred.sub ((i.mul columns).add j))).mod 2).beq 1⟩

def encode (P : Matrix) (columns : Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => 2 * encode P columns n + (P.entry [n / columns, n % columns]).toNat

variable {P : Matrix} {G : Grid} {most rows columns n code i j : Nat}

theorem decode_encode (near : j < columns) (known : i * columns + j < n) :
    (decode rows columns n (encode P columns n)).one i j = P.entry [i, j] := by
  have digit (p t : Nat) :
      encode P columns (p + t + 1) >>> t % 2 = (P.entry [p / columns, p % columns]).toNat := by
    induction t with
    | zero => have := Bool.toNat_le (P.entry [p / columns, p % columns]); simp [encode]; omega
    | succ t ih =>
      rw [← ih, Nat.shiftRight_succ_inside, encode]
      have := Bool.toNat_le (P.entry [(p + (t + 1)) / columns, (p + (t + 1)) % columns])
      congr 2
      rw [Nat.add_assoc p t 1]
      omega
  obtain ⟨t, rfl⟩ := Nat.exists_eq_add_of_lt known
  show (encode P columns _ >>> (_ + t - (i * columns + j)) % 2).beq 1 = _
  rw [Nat.add_sub_cancel_left, digit, Nat.mul_add_mod_of_lt near, Nat.mul_comm,
    Nat.mul_add_div (by omega), Nat.div_eq_of_lt near, Nat.add_zero]
  cases P.entry [i, j] <;> rfl

/-- The pattern has a counterexample. -/
def Refuted (G : Grid) : Prop := ¬ G.matrix.Pure .boards

def refutes (M G : Grid) (copies : List Matrix.Copy) : Bool :=
  Nat.blt 0 G.rows && Nat.blt 0 G.columns && M.matrix.isMaximal [G.matrix] [copies] &&
    M.matrix.zeros != boxes M.matrix.sides G.matrix.sides

theorem refuted (M G : Grid) (copies : List Matrix.Copy) (h : refutes M G copies) : Refuted G := by
  simp only [refutes, Bool.and_eq_true, Nat.blt_eq, bne_iff_ne] at h
  have solid := Is.solid (shows_matrix G) h.1.1.1 h.1.1.2
  exact fun pure => h.2 ((pure_boards_iff solid).1 pure _ rfl (maximal_of_copies _ h.1.2))

/-- The characterisation is necessary for the patterns that have at most `most` rows, and whose
first `n` cells are `code`. -/
def Settled (most columns n code : Nat) : Prop :=
  ∀ (P : Matrix) (rows : Nat), P.sides = [rows + 1, columns] → rows < most →
    n ≤ (rows + 1) * columns → encode P columns n = code → P.NoEmptyLine → P.Pure .boards →
    P.Characterised

/-- The last `size` known cells start a part that is `width` wide, and show that it is refuted if
their bits under `mask` are `value`. This is proved once for each part, and used many times. -/
def Forbidden (columns width size mask value : Nat) : Prop :=
  ∀ most top left code, left + width ≤ columns → code &&& mask = value →
    Settled most columns (top * columns + left + size) code

def forbids (columns width size mask value : Nat) (G : Grid) (image : Nat) : Bool :=
  G.images[image]?.any fun H =>
    Nat.blt 0 H.rows && Nat.blt 0 width && width.beq H.columns &&
      size.beq ((H.rows.pred.mul columns).add width) &&
      H.fits (decode 0 columns size value).one &&
      ((decode 0 columns size mask).part 0 0 H.rows width).fits fun _ _ => true

theorem decode_one : (decode rows columns n code).one i j =
    code.testBit (n - 1 - (i * columns + j)) := by
  rw [Nat.testBit_eq_decide_div_mod_eq, ← Nat.shiftRight_eq_div_pow, Bool.eq_iff_iff,
    decide_eq_true_eq]
  exact Nat.beq_eq.to_iff

theorem forbidden (columns width size mask value : Nat) (G : Grid) (image : Nat)
    (refuted : Refuted G) (h : forbids columns width size mask value G image) :
    Forbidden columns width size mask value := by
  rintro most top left code narrow rfl P rows sides _ known encoded _ pure
  obtain ⟨H, found, h⟩ := (Option.any_eq_true _ _).1 h
  simp only [Bool.and_eq_true, Nat.blt_eq, Nat.beq_eq, Nat.add_eq, Nat.mul_eq, Nat.pred_eq_sub_one,
    Grid.fits_iff, Grid.part, Nat.zero_add, decode_one] at h
  obtain ⟨⟨⟨⟨⟨tall, wide⟩, rfl⟩, length⟩, same⟩, masked⟩ := h
  obtain ⟨Q, image, shown⟩ := (shows_matrix G).image (List.mem_of_getElem? found)
  have short : top + (H.rows - 1) < rows + 1 :=
    Nat.lt_of_mul_lt_mul_right (a := columns) (by rw [Nat.add_mul]; omega)
  have part : P.HasPart [top, left] [H.rows, H.columns] := by
    simp [HasPart, sides, Nat.forall_lt_succ_left]
    omega
  refine (refuted ((pure_image image).1 ((pure.part part).congr
    (Is.same ⟨rfl, fun i hi j hj => Bool.eq_iff_iff.1 ?_⟩ shown)))).elim
  have := Nat.mul_le_mul_right columns (show i ≤ H.rows - 1 by omega)
  have := Nat.add_mul top i columns
  have entry := decode_encode (P := P) (rows := 0) (columns := columns) (i := top + i)
    (j := left + j) (n := top * columns + left + size) (by omega) (by omega)
  rw [encoded, decode_one] at entry
  rw [same i hi j hj, Nat.testBit_and, masked i hi j hj, Bool.and_true]
  exact entry.symm.trans (congrArg code.testBit (by omega))

theorem Settled.crop (most columns n code width size mask value top left : Nat)
    (forbidden : Forbidden columns width size mask value)
    (h : n.beq (((top.mul columns).add left).add size) && (left.add width).ble columns &&
      (code.land mask).beq value) : Settled most columns n code := by
  simp only [Bool.and_eq_true, Nat.beq_eq, Nat.ble_eq] at h
  exact h.1.1 ▸ forbidden most top left code h.1.2 h.2

/-- The known cells end with an empty row. -/
def endsEmpty (columns n code : Nat) : Bool :=
  Nat.blt 0 (n.div columns) &&
    allBelow columns fun j => !(decode 0 columns n code).one (n.div columns).pred j

theorem exists_one (full : P.NoEmptyLine) (sides : P.sides = [rows, columns]) :
    (∀ i, i < rows → ∃ j, j < columns ∧ P.entry [i, j]) ∧
      ∀ j, j < columns → ∃ i, i < rows ∧ P.entry [i, j] := by
  simp only [NoEmptyLine, mem_ones, sides, mem_cells_two] at full
  refine ⟨fun i near => ?_, fun j near => ?_⟩
  · obtain ⟨_, ⟨⟨_, j, _, inside, rfl⟩, one⟩, rfl⟩ := full 0 (by simp) i near
    exact ⟨j, inside, one⟩
  · obtain ⟨_, ⟨⟨i, _, inside, _, rfl⟩, one⟩, rfl⟩ := full 1 (by simp) j near
    exact ⟨i, inside, one⟩

theorem cell_lt (above : i < rows) (near : j < columns) : i * columns + j < rows * columns :=
  Nat.lt_of_lt_of_le (by rw [Nat.succ_mul]; omega) (Nat.mul_le_mul_right columns above)

theorem Settled.empty (most columns n code : Nat) (h : endsEmpty columns n code) :
    Settled most columns n code := by
  rintro P rows sides _ known rfl full _
  simp only [endsEmpty, Bool.and_eq_true, Nat.blt_eq, allBelow_iff] at h
  have last : (n.div columns).pred < n / columns := Nat.pred_lt_self h.1
  obtain ⟨j, near, one⟩ := (exists_one full sides).1 _
    (Nat.lt_of_lt_of_le last (Nat.div_le_of_le_mul (Nat.mul_comm .. ▸ known)))
  have zero := h.2 j near
  have early := Nat.lt_of_lt_of_le (cell_lt last near) (Nat.div_mul_le_self ..)
  rw [decode_encode near early, one] at zero
  cases zero

/-- If the known cells are a whole pattern, it has an empty column or is characterised. -/
def mayStop (columns n code : Nat) : Bool :=
  let G := decode (n.div columns) columns n code
  n.beq 0 || !(n.mod columns).beq 0 ||
    !allBelow columns (fun j => !allBelow G.rows fun i => !G.one i j) || G.isCharacterised

theorem stop (h : mayStop columns ((rows + 1) * columns) (encode P columns ((rows + 1) * columns)))
    (wide : 0 < columns) (sides : P.sides = [rows + 1, columns]) (full : P.NoEmptyLine) :
    P.Characterised := by
  have whole : ((rows + 1) * columns).div columns = rows + 1 := Nat.mul_div_cancel _ wide
  have even : ((rows + 1) * columns).mod columns = 0 := Nat.mul_mod_left ..
  have shown : P.Shows (decode (rows + 1) columns ((rows + 1) * columns)
      (encode P columns ((rows + 1) * columns))) :=
    ⟨sides, fun i hi j hj => Bool.eq_iff_iff.1 (decode_encode hj (cell_lt hi hj)).symm⟩
  simp only [mayStop, whole, even, Bool.or_eq_true, Nat.beq_eq, Bool.not_eq_true'] at h
  obtain ((empty | uneven) | column) | h := h
  · exact absurd empty (Nat.ne_of_gt (Nat.mul_pos rows.succ_pos wide))
  · cases uneven
  · refine (Bool.eq_false_iff.1 column (allBelow_iff.2 fun j near => ?_)).elim
    obtain ⟨i, inside, one⟩ := (exists_one full sides).2 j near
    rw [Bool.not_eq_true', Bool.eq_false_iff, Ne, allBelow_iff]
    exact fun zeros => by simpa [(shown.2 i inside j near).1 one] using zeros i inside
  · exact shown.characterised h

theorem Settled.last (most columns n code : Nat)
    (h : Nat.blt 0 columns && (most.mul columns).ble n && mayStop columns n code) :
    Settled most columns n code := by
  simp only [Bool.and_eq_true, Nat.blt_eq, Nat.ble_eq, Nat.mul_eq] at h
  rintro P rows sides few known rfl full _
  obtain rfl := Nat.le_antisymm known (Nat.le_trans (Nat.mul_le_mul_right columns few) h.1.2)
  exact stop h.2 h.1.1 sides full

theorem Settled.branch (most columns n code : Nat) (h : Nat.blt 0 columns && mayStop columns n code)
    (zero : Settled most columns (n.add 1) (Nat.mul 2 code))
    (one : Settled most columns (n.add 1) ((Nat.mul 2 code).add 1)) :
    Settled most columns n code := by
  simp only [Bool.and_eq_true, Nat.blt_eq] at h
  rintro P rows sides few known rfl full pure
  obtain more | rfl := Nat.lt_or_eq_of_le known
  · cases entry : P.entry [n / columns, n % columns]
    · exact zero P rows sides few more (by simp [encode, entry]) full pure
    · exact one P rows sides few more (by simp [encode, entry]) full pure
  · exact stop h.2 h.1 sides full

/-- The characterisation is necessary up to `most` rows and `columns` columns. -/
def Complete (most columns : Nat) : Prop := ∀ w, w < columns → Settled most (w + 1) 0 0

theorem Complete.zero (most : Nat) : Complete most 0 := nofun

theorem Complete.succ (most columns : Nat) (narrower : Complete most columns)
    (settled : Settled most (columns.add 1) 0 0) : Complete most (columns.add 1) :=
  Nat.forall_lt_succ_right.2 ⟨narrower, settled⟩

theorem Complete.necessary (complete : Complete most most) (sides : P.sides = [rows, columns])
    (small : 0 < rows ∧ rows ≤ most ∧ 0 < columns ∧ columns ≤ most) (full : P.NoEmptyLine)
    (fixed : P.FixedCount) : P.Characterised :=
  complete (columns - 1) (by omega) P (rows - 1) (by simp [sides]; omega) (by omega) (Nat.zero_le _)
    rfl full ((fixedCount_iff (by simp [Solid, sides, Nat.forall_lt_succ_left, small])).1 fixed)

end Avoidsat.Census
