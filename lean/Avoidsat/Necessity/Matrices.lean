import Avoidsat.Necessity.Gaps
import Avoidsat.Necessity.Simple
import Avoidsat.Plane
import Avoidsat.Purity.Boards

/-! # From the matrices of `Definitions.lean` to figures, and back -/

namespace Avoidsat.Necessity

open Matrix (plane is_plane)

variable {B : Matrix} {P : Figure} {x y : Int} {h w a : Nat} {full : Prop}

theorem exists_shift {line} (picks : Picks h (h + a) line) (positive : 0 < h) :
    ∃ f, Shift a f ∧ ∀ i, i < h → i + f i = line i := by
  let clamp (i : Int) := min i.toNat (h - 1)
  refine ⟨fun i => line (clamp i) - clamp i, ⟨fun i j _ => ?_, fun i => ?_⟩, fun i _ => ?_⟩
  · have := picks.gap (i := clamp i) (j := clamp j); grind
  · have := picks.leaves (i := clamp i); grind
  · have : clamp i = i := by simp only [clamp]; omega
    simp only [this]; omega

theorem Shift.picks {f} (shift : Shift a f) : Picks h (h + a) fun i => (i + f i).toNat :=
  ⟨fun i j _ _ => by have := shift.mono i j; have := shift.range i; dsimp only; omega,
    fun i _ => by have := shift.range i; dsimp only; omega⟩

/-- A minimal cover is the set of zeros of a maximal matrix. -/
theorem fixed_of_pure (pure : B.Pure .boards) (is : B.Is h w fun i j => P i j)
    (positive : 0 < h ∧ 0 < w) (inside : ∀ i j, P i j → 0 ≤ i ∧ i < h ∧ 0 ≤ j ∧ j < w) :
    Fixed P := by
  refine ⟨⟨h + w, fun i j one => by have := inside i j one; omega⟩, @fun a b zeros m => ?_⟩
  let M := plane (h + a) (w + b) fun i j => ((i : Int), (j : Int)) ∉ zeros
  have entry (i j : Nat) : M.entry [i, j] = false ↔ ((i : Int), (j : Int)) ∈ zeros := by
    simp [M, plane]
  have maximal : M.Maximal [B] := by
    refine Matrix.maximal_iff.2 ⟨fun copy => ?_, fun c on zero => ?_⟩
    · obtain ⟨row, column, rows, columns, ones⟩ := (is.contains_iff rfl).1 copy
      obtain ⟨f, rows, down⟩ := exists_shift rows positive.1
      obtain ⟨g, columns, across⟩ := exists_shift columns positive.2
      obtain ⟨i, j, one, hit⟩ := m.covers f g rows columns
      have := inside i j one
      obtain ⟨i, rfl⟩ := Int.eq_ofNat_of_zero_le this.1
      obtain ⟨j, rfl⟩ := Int.eq_ofNat_of_zero_le this.2.2.1
      rw [down i (by omega), across j (by omega), ← entry,
        ones i j (by omega) (by omega) one] at hit
      contradiction
    obtain ⟨x, y, _, _, rfl⟩ := mem_cells_two.1 on
    obtain ⟨f, g, rows, columns, only⟩ := m.needed _ ((entry x y).1 zero)
    refine (is.contains_iff rfl).2 ⟨_, _, rows.picks, columns.picks, fun i j _ _ one => ?_⟩
    have := rows.range i; have := columns.range j
    cases free : M.entry [(i + f i).toNat, (j + g j).toNat]
    · rw [entry, Int.toNat_of_nonneg (by omega), Int.toNat_of_nonneg (by omega)] at free
      obtain ⟨down, across⟩ := Prod.mk.inj (only i j one free)
      simp [down, across]
    · simp [free]
  have count := (Matrix.pure_boards_iff (is.solid positive.1 positive.2)).1 pure M
    (is.1 ▸ rfl) maximal
  rw [show boxes M.sides B.sides = (a + 1) * (b + 1) by
    simp [boxes, M, plane, is.1]; congr 1 <;> omega] at count
  rw [← count, Matrix.zeros, List.countP_eq_length_filter,
    ← List.length_map (as := List.filter ..)
      fun c : Cell => ((c.getD 0 0 : Int), (c.getD 1 0 : Int))]
  refine ((List.perm_ext_iff_of_nodup m.distinct ?_).2 fun (x, y) => ⟨fun zero => ?_, ?_⟩).length_eq
  · refine List.pairwise_map.2 (((nodup_cells _).filter _).imp_of_mem fun first second => ?_)
    obtain ⟨_, _, _, _, rfl⟩ := mem_cells_two.1 (List.mem_filter.1 first).1
    obtain ⟨_, _, _, _, rfl⟩ := mem_cells_two.1 (List.mem_filter.1 second).1
    simp [Int.natCast_inj]
  · obtain ⟨i, j, one, near⟩ := m.hit zero
    have := inside i j one
    obtain ⟨x, rfl⟩ := Int.eq_ofNat_of_zero_le (a := x) (by omega)
    obtain ⟨y, rfl⟩ := Int.eq_ofNat_of_zero_le (a := y) (by omega)
    exact List.mem_map.2 ⟨[x, y], List.mem_filter.2
      ⟨pair_mem_cells.2 (by omega), by simp [(entry x y).2 zero]⟩, rfl⟩
  · simp only [List.mem_map, List.mem_filter]
    rintro ⟨c, ⟨_, zero⟩, same⟩
    exact same ▸ by simpa [M, plane] using zero

/-- `B` has the whole figure, and starts at `(x, y)`. If `full` holds, it has no empty line. -/
structure Draws (full : Prop) (B : Matrix) (P : Figure) (x y : Int) (h w : Nat) : Prop where
  is : B.Is h w fun i j => P (x + i) (y + j)
  positive : 0 < h ∧ 0 < w
  inside : ∀ i j, P i j → x ≤ i ∧ i < x + h ∧ y ≤ j ∧ j < y + w
  rows : full → ∀ i, x ≤ i ∧ i < x + h → ∃ j, P i j
  columns : full → ∀ j, y ≤ j ∧ j < y + w → ∃ i, P i j

namespace Draws

theorem transpose (s : Draws full B P x y h w) : Draws full B.transpose P.transpose y x w h :=
  ⟨s.is.transpose, s.positive.symm, fun i j one => by have := s.inside j i one; omega,
    s.columns, s.rows⟩

theorem mirror (s : Draws full B P x y h w) : Draws full B.mirror P.mirror x (1 - y - w) h w :=
  ⟨s.is.mirror.congr fun _ _ _ _ => ⟨(moved (P := P) ·), (moved (P := P) ·)⟩, s.positive,
    fun _ _ one => by have := s.inside _ _ one; omega,
    fun yes i near => (s.rows yes i near).elim fun _ one => ⟨_, mirrored one⟩,
    fun yes j _ => s.columns yes (-j) (by omega)⟩

theorem to_origin (s : Draws full B P x y h w) :
    Draws full B (fun i j => P (x + i) (y + j)) 0 0 h w :=
  ⟨by simpa using s.is, s.positive, fun _ _ one => by have := s.inside _ _ one; omega,
    fun yes i _ => (s.rows yes (x + i) (by omega)).elim fun j one => ⟨j - y, moved one⟩,
    fun yes j _ => (s.columns yes (y + j) (by omega)).elim fun i one => ⟨i - x, moved one⟩⟩

theorem fixed (s : Draws full B P 0 0 h w) (pure : B.Pure .boards) : Fixed P :=
  fixed_of_pure pure (by simpa using s.is) s.positive (by simpa using s.inside)

end Draws

/-- Moreover, the outer lines of `B` are not empty. -/
structure Shows (full : Prop) (B : Matrix) (P : Figure) (x y : Int) (h w : Nat) : Prop
    extends Draws full B P x y h w where
  row : ∀ i, i = x ∨ i = x + h - 1 → ∃ j, P i j
  column : ∀ j, j = y ∨ j = y + w - 1 → ∃ i, P i j

namespace Shows

theorem transpose (s : Shows full B P x y h w) : Shows full B.transpose P.transpose y x w h :=
  ⟨s.toDraws.transpose, s.column, s.row⟩

theorem mirror (s : Shows full B P x y h w) : Shows full B.mirror P.mirror x (1 - y - w) h w :=
  ⟨s.toDraws.mirror, fun i near => (s.row i near).elim fun _ one => ⟨_, mirrored one⟩,
    fun j _ => s.column (-j) (by omega)⟩

theorem turn (s : Shows full B P x y h w) : Shows full B.turn P.turn (1 - x - h) (1 - y - w) h w :=
  { s.mirror.transpose.mirror.transpose with
    is := s.is.turn.congr fun _ _ _ _ => ⟨(moved (P := P) ·), (moved (P := P) ·)⟩ }

/-- The frame is the least box that holds the ones. -/
theorem frame (s : Shows full B P x y h w) (top bottom left right : Int) {a b c d : Int}
    (all : ∀ i j, P i j → top ≤ i ∧ i ≤ bottom ∧ left ≤ j ∧ j ≤ right)
    (edges : P top a ∧ P bottom b ∧ P c left ∧ P d right) :
    x = top ∧ x + h = bottom + 1 ∧ y = left ∧ y + w = right + 1 := by
  have := s.positive
  have := s.inside _ _ edges.1; have := s.inside _ _ edges.2.1
  have := s.inside _ _ edges.2.2.1; have := s.inside _ _ edges.2.2.2
  obtain ⟨_, one⟩ := s.row x (by omega); have := all _ _ one
  obtain ⟨_, one⟩ := s.row (x + h - 1) (by omega); have := all _ _ one
  obtain ⟨_, one⟩ := s.column y (by omega); have := all _ _ one
  obtain ⟨_, one⟩ := s.column (y + w - 1) (by omega); have := all _ _ one
  omega

theorem upright (s : Shows full B P x y h w) (upright : Upright P) :
    B.Upright ∨ ¬ full ∧ h = 1 := by
  have := s.positive
  cases upright with
  | row r all =>
    obtain ⟨_, one⟩ := s.row x (by omega); have := all _ _ one
    obtain ⟨_, one⟩ := s.row (x + h - 1) (by omega); have := all _ _ one
    obtain rfl : h = 1 := by omega
    refine (Classical.em full).imp (fun yes => ?_) (⟨·, rfl⟩)
    refine .row w (by omega) (s.is.congr fun i j _ _ => iff_true_intro ?_)
    obtain ⟨_, one⟩ := s.columns yes (y + j) (by omega); have := all _ _ one
    exact moved one
  | plain r left right up down last _ same =>
    obtain ⟨rfl, _, rfl, _⟩ := s.frame (r - 1) last left right (a := up) (b := down) (c := r)
      (d := r) (by simp only [same]; omega) (by simp [same]; omega)
    obtain ⟨up, rfl⟩ := Int.le.dest (show y ≤ up by omega)
    obtain ⟨down, rfl⟩ := Int.le.dest (show y ≤ down by omega)
    exact .inl <| .plain h w up down (by omega) (by omega) (by omega) <| s.is.congr fun _ _ _ _ =>
      (same ..).trans (or_congr (by omega) (or_congr (by omega) (by omega)))
  | holed r left right hole last _ same =>
    obtain ⟨other, _⟩ : ∃ j, left ≤ j ∧ j ≤ right ∧ (j = hole ↔ last ≠ r) :=
      if _ : last ≠ r then ⟨hole, by omega⟩
      else if _ : left = hole then ⟨right, by omega⟩ else ⟨left, by omega⟩
    have column (j) (_ : left ≤ j ∧ j ≤ right) : ∃ i, P i j :=
      if _ : j = hole then ⟨r - 1, (same ..).2 (by omega)⟩ else ⟨r, (same ..).2 (by omega)⟩
    obtain ⟨_, first⟩ := column left (by omega)
    obtain ⟨_, final⟩ := column right (by omega)
    obtain ⟨rfl, _, rfl, _⟩ := s.frame (r - 1) last left right (a := hole) (b := other)
      (fun _ _ one => have := (same ..).1 one; ⟨this.1, this.2.1, this.2.2.1, this.2.2.2.1⟩)
      ⟨(same ..).2 (by omega), (same ..).2 (by omega), first, final⟩
    obtain ⟨hole, rfl⟩ := Int.le.dest (show y ≤ hole by omega)
    exact .inl <| .holed h w hole (by omega) (by omega) (by omega) <| s.is.congr fun _ _ _ _ =>
      (same ..).trans (by omega)
  | bent r left right down last _ same =>
    obtain ⟨rfl, _, _, _⟩ := s.frame (r - 1) last (left - 1) right (a := left) (b := down)
      (c := r - 1) (d := r) (by simp only [same]; omega) (by simp [same]; omega)
    obtain ⟨down, rfl⟩ := Int.le.dest (show y ≤ down by omega)
    exact .inl <| .bent h w down (by omega) (by omega) (by omega) <| s.is.congr fun _ _ _ _ =>
      (same ..).trans (or_congr (by omega) (or_congr (by omega) (by omega)))

theorem spine (s : Shows full B P x y h w) (spinal : Spinal P) :
    B.Spine ∨ ¬ full ∧ (h = 1 ∨ w = 1) := by
  have four {B P x y h w} (s : Shows full B P x y h w) (lying : Lying P) :
      (∃ Q ∈ [B, B.turn, B.mirror, B.mirror.turn], Q.Upright) ∨ ¬ full ∧ h = 1 := by
    obtain up | up | up | up := lying
    · exact (s.upright up).imp_left (⟨_, by simp, ·⟩)
    · exact (s.turn.upright up).imp_left (⟨_, by simp, ·⟩)
    · exact (s.mirror.upright up).imp_left (⟨_, by simp, ·⟩)
    · exact (s.mirror.turn.upright up).imp_left (⟨_, by simp, ·⟩)
  obtain lying | lying := spinal
  · exact (four s lying).imp (.imp fun _ => .imp_left (List.mem_flatMap.2 ⟨B, by simp, ·⟩))
      (.imp_right .inl)
  · exact (four s.transpose lying).imp
      (.imp fun _ => .imp_left (List.mem_flatMap.2 ⟨B.transpose, by simp, ·⟩)) (.imp_right .inr)

theorem first_corner (s : Shows full B P x y h w) (one : P x y) : B.entry [0, 0] :=
  (s.is.2 0 s.positive.1 0 s.positive.2).2 (moved one)

end Shows

/-- `B` is such a block with empty lines round it, and exactly such a block if `full` holds. -/
def Piece (full : Prop) (block : Matrix → Prop) (B : Matrix) : Prop :=
  B.Spaced block ∧ (full → block B)

theorem Draws.piece {block : Matrix → Prop} {i j} (s : Draws full B P x y h w) (fixed : Fixed P)
    (one : P i j)
    (trimmed : ∀ {B x y h w}, Shows full B P x y h w → block B ∨ ¬ full ∧ (h = 1 ∨ w = 1)) :
    Piece full block B := by
  have := s.positive
  refine ⟨?_, fun yes => (trimmed ⟨s, fun i _ => s.rows yes i (by omega),
    fun j _ => s.columns yes j (by omega)⟩).resolve_right (·.1 yes)⟩
  obtain ⟨top, _, a, -, high⟩ := fixed.highest (fun _ _ => True) one trivial
  obtain ⟨bottom, _, b, -, low⟩ := fixed.lowest (fun _ _ => True) one trivial
  obtain ⟨_, left, c, -, first⟩ := fixed.leftmost (fun _ _ => True) one trivial
  obtain ⟨_, right, d, -, last⟩ := fixed.rightmost (fun _ _ => True) one trivial
  have inside (i j) (one : P i j) : top ≤ i ∧ i ≤ bottom ∧ left ≤ j ∧ j ≤ right :=
    ⟨high i j one trivial, low i j one trivial, first i j one trivial, last i j one trivial⟩
  have := inside i j one
  have := s.inside _ _ a; have := s.inside _ _ b; have := s.inside _ _ c; have := s.inside _ _ d
  obtain ⟨p, _⟩ : ∃ p : Nat, top + p = bottom + 1 := ⟨(bottom + 1 - top).toNat, by omega⟩
  obtain ⟨q, _⟩ : ∃ q : Nat, left + q = right + 1 := ⟨(right + 1 - left).toNat, by omega⟩
  have shows : Shows full _ P top left p q :=
    ⟨⟨is_plane .., by omega, fun i j one => by have := inside i j one; omega,
      fun yes i _ => s.rows yes i (by omega), fun yes j _ => s.columns yes j (by omega)⟩,
      fun | _, .inl _ => ⟨_, moved a (.intro (by omega) rfl)⟩
          | _, .inr _ => ⟨_, moved b (.intro (by omega) rfl)⟩,
      fun | _, .inl _ => ⟨_, moved c (.intro rfl (by omega))⟩
          | _, .inr _ => ⟨_, moved d (.intro rfl (by omega))⟩⟩
  obtain ⟨m, rfl⟩ : ∃ m : Nat, top = x + m := ⟨(top - x).toNat, by omega⟩
  obtain ⟨n, rfl⟩ : ∃ n : Nat, left = y + n := ⟨(left - y).toNat, by omega⟩
  refine ⟨_, p, q, m, n, h - (m + p), w - (n + q), (trimmed shows).imp_right fun ⟨_, _⟩ =>
    ⟨p + q - 2, by simp [plane]; omega⟩, rfl, ?_⟩
  rw [Nat.add_sub_cancel' (by omega), Nat.add_sub_cancel' (by omega)]
  refine s.is.congr fun i j _ _ => ⟨fun one => ?_, fun ⟨_, _, _, _, one⟩ => ?_⟩
  · have := inside _ _ one
    exact ⟨by omega, by omega, by omega, by omega,
      (shows.is.2 _ (by omega) _ (by omega)).2 (moved one)⟩
  · exact moved ((shows.is.2 _ (by omega) _ (by omega)).1 one)

theorem exists_draws (sides : B.sides = [h, w]) (positive : 0 < h ∧ 0 < w) :
    ∃ P, Draws B.NoEmptyLine B P 0 0 h w := by
  have meets (full : B.NoEmptyLine) (axis line : Nat) (near : axis < 2)
      (inside : line < [h, w].getD axis 0) :
      ∃ i j, i < h ∧ j < w ∧ B.entry [i, j] ∧ [i, j].getD axis 0 = line := by
    obtain ⟨c, one, same⟩ := full axis (sides ▸ near) line (sides ▸ inside)
    obtain ⟨on, one⟩ := Matrix.mem_ones.1 one
    obtain ⟨i, j, hi, hj, rfl⟩ := mem_cells_two.1 (sides ▸ on)
    exact ⟨i, j, hi, hj, one, same⟩
  refine ⟨fun x y => ∃ i j : Nat, x = i ∧ y = j ∧ i < h ∧ j < w ∧ B.entry [i, j],
    ⟨sides, fun i _ j _ => by simp [Int.natCast_inj, *]⟩, positive, by grind,
    fun full x _ => ?_, fun full y _ => ?_⟩
  · obtain ⟨i, j, hi, hj, one, (_ : i = _)⟩ := meets full 0 x.toNat (by omega) (show _ < h by omega)
    exact ⟨j, i, j, by omega, rfl, hi, hj, one⟩
  · obtain ⟨i, j, hi, hj, one, (_ : j = _)⟩ := meets full 1 y.toNat (by omega) (show _ < w by omega)
    exact ⟨i, i, j, rfl, by omega, hi, hj, one⟩

end Avoidsat.Necessity
