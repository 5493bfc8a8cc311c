import Avoidsat.Spine.Lamps

/-! # Bent spines are pure -/

namespace Avoidsat.Spine

open Tally

/-- The bent spine. It has `T.rows` rows and `T.m + 1` columns. -/
def Slots.bent (T : Slots) : Grid := fun i j => i = 0 ∧ j = 0 ∨ 0 < j ∧ T.pattern i (j - 1)

/-- The cells of `S` that have a one at or before them. -/
def Grounded (S M : Grid) : Grid := fun r c => S r c ∧ ∃ i j, i ≤ r ∧ j ≤ c ∧ M i j

variable {T : Slots} {h w p q : Nat} {P S M : Grid}

theorem Increasing.add_le {f : Nat → Nat} (increasing : Increasing p f) (i : Nat) (lt : i < p) :
    f 0 + i ≤ f i := by
  induction i with
  | zero => exact Nat.le_refl _
  | succ i ih => have := ih (by omega); have := increasing i (i + 1) (by omega) lt; omega

theorem Grounded.mono {r c i j : Nat} (grounded : Grounded S M r c) (cell : S i j) (_ : r ≤ i)
    (_ : c ≤ j) : Grounded S M i j :=
  have ⟨_, a, x, _, _, one⟩ := grounded
  ⟨cell, a, x, by omega, by omega, one⟩

theorem Suits.grounded (suits : Suits T h w S) (first : T.slot .up = 0) :
    Suits T h w (Grounded S M) :=
  { suits with
    within := fun r c cell => suits.within r c cell.1
    convex := fun _ _ _ _ i j low high a b c d =>
      low.mono (suits.convex i j low.1 high.1 a b c d) a c
    meets := by omega
    joins := fun early _ _ _ _ upper lower rows columns =>
      upper.mono (suits.joins early upper.1 lower.1 rows columns) rows (Nat.le_refl _) }

section Corner

variable (maximal : Maximal (p + 1) (q + 1) P S M) (corner : P 0 0)
include maximal corner

omit corner in
theorem Maximal.ones_grounded (r c : Nat) (one : M r c) : Grounded S M r c :=
  ⟨maximal.inside r c one, r, c, Nat.le_refl r, Nat.le_refl c, one⟩

/-- If the pattern starts with a one, the cells that have no one before them play no part. -/
theorem Maximal.grounded : Maximal (p + 1) (q + 1) P (Grounded S M) M where
  inside := maximal.ones_grounded
  avoids := fun ⟨row, column, rows, columns, first, last, ones⟩ =>
    maximal.avoids ⟨row, column, rows, columns, first.1, last.1, ones⟩
  blocked r c cell zero := by
    obtain ⟨row, column, rows, columns, -, last, ones⟩ := maximal.blocked r c cell.1 zero
    have first := put_inside maximal.ones_grounded cell _ _ (ones 0 0 (by omega) (by omega) corner)
    exact ⟨row, column, rows, columns, first,
      first.mono last (rows.le (by omega) (by omega)) (columns.le (by omega) (by omega)), ones⟩

/-- Each of those cells starts a box. -/
theorem Maximal.box {r c : Nat} (convex : Convex S) (cell : S r c) (early : ¬ Grounded S M r c) :
    S (r + p) (c + q) := by
  obtain ⟨row, column, rows, columns, first, last, ones⟩ :=
    maximal.blocked r c cell (mt (maximal.ones_grounded r c) early)
  rcases ones 0 0 (by omega) (by omega) corner with one | ⟨rfl, rfl⟩
  · refine absurd ⟨row, column, rows, columns, first, last, fun i j hi hj needed => ?_⟩
      maximal.avoids
    exact (ones i j hi hj needed).resolve_right fun ⟨hr, hc⟩ =>
      early ⟨cell, _, _, hr ▸ rows.le (by omega) hi, hc ▸ columns.le (by omega) hj, one⟩
  · exact convex _ _ first last (by omega) (rows.add_le p (by omega)) (by omega)
      (columns.add_le q (by omega))

theorem Maximal.count_grounded (convex : Convex S) :
    count h w S + count h w (Boxes (p + 1) (q + 1) (Grounded S M)) =
      count h w (Grounded S M) + count h w (Boxes (p + 1) (q + 1) S) := by
  simp only [count, ← sum_add]
  refine sum_congr fun r _ => sum_congr fun c _ => ?_
  simp only [Boxes, Nat.add_sub_cancel]
  by_cases grounded : Grounded S M r c
  · have : Grounded S M (r + p) (c + q) ↔ S (r + p) (c + q) :=
      ⟨(·.1), (grounded.mono · (by omega) (by omega))⟩
    simp [grounded, grounded.1, this]
  · by_cases cell : S r c
    · simp [grounded, cell, maximal.box corner convex cell grounded, bit]
    · simp [grounded, cell]

end Corner

theorem Bendable.copy_iff (bendable : Bendable T) (suits : Suits T h w S)
    (inside : ∀ r c, M r c → S r c) :
    Copy T.rows (T.m + 1) T.bent S M ↔ Lit T (Later S) (Kept S M) (Later M) := by
  have ⟨positive, first, _⟩ := bendable
  have reach : T.reach .up = 1 := if_pos (by omega)
  have some : 0 < T.rows := Nat.succ_pos _
  let A : Side → Grid | .up => Later M | .down => Kept S M
  have source (i) : T.source (Kept S M) A i = if i = 0 then Later M else Kept S M := by
    simp [Slots.source, reach, A]
  have top (j) : T.pattern 0 j ↔ j = 0 := by simp [Slots.pattern, reach, first]
  refine Iff.trans ⟨fun copy => Placed.body ?_ suits.convex.later, fun body => ?_⟩
    (bendable.body_iff (A := A) rfl)
  · obtain ⟨row, column, rows, columns, start, last, ones⟩ := copy
    have later (i j) (_ : i < T.rows) (_ : j < T.m) : Later S (row i) (column (j + 1)) := by
      have cell (j) (_ : j ≤ T.m) : S (row i) (column j) :=
        suits.convex _ _ start last (rows.le (by omega) ‹_›) (rows.le (by omega) (by omega))
          (columns.le (by omega) (by omega)) (columns.le (by omega) (by omega))
      exact ⟨cell _ ‹_›, _, columns 0 _ (by omega) (by omega), cell 0 (by omega)⟩
    refine ⟨row, fun j => column (j + 1), rows, fun i j _ _ => columns _ _ (by omega) (by omega),
      later 0 0 some positive, later _ _ (by omega) (by omega), fun i j hi hj needed => ?_⟩
    have one := ones i (j + 1) hi (by omega) (.inr ⟨by omega, needed⟩)
    rw [source]
    split
    · exact ⟨one, _, columns 0 _ (by omega) (by omega), ones i 0 hi (by omega) (.inl ⟨‹_›, rfl⟩)⟩
    · exact ⟨one, later i j hi hj⟩
  · obtain ⟨row, column, rows, columns, -, last, ones⟩ := body.placed (suits.later first)
      (Side.forall_iff.2 ⟨fun _ _ lamp => Later.imp lamp inside, fun _ _ one => one.2⟩)
    simp only [source] at ones
    obtain ⟨-, x, lt, earlier⟩ : Later M (row 0) (column 0) :=
      ones 0 0 some positive ((top 0).2 rfl)
    refine ⟨row, fun j => if j = 0 then x else column (j - 1), rows, fun i j _ _ => ?_,
      inside _ _ earlier, by simpa [Nat.ne_of_gt positive] using last.1, ?_⟩
    · have := columns (i - 1) (j - 1)
      have := columns.le (Nat.zero_le (j - 1)) (by omega)
      dsimp only
      split <;> split <;> omega
    · rintro i j hi hj (⟨rfl, rfl⟩ | ⟨later, needed⟩)
      · exact earlier
      · have one := ones i (j - 1) hi (by omega) needed
        simp only [Nat.ne_of_gt later, if_false]
        split at one <;> exact one.1

theorem Bent.count_boxes (bent : Bent T h w S M) :
    count h w S = count h w M + count h w (Boxes T.rows (T.m + 1) S) := by
  have ⟨positive, _, within, convex, _, _⟩ := bent.suits
  have parts (X : Grid) :
      count h w X = count h w (Later X) + count h w fun r c => X r c ∧ ¬ Later X r c :=
    count_union fun _ _ _ _ => by have : ∀ r c, Later X r c → X r c := fun _ _ => And.left; grind
  have unique {X : Grid} (inside : ∀ r c, X r c → S r c) (r a b) (one : X r a ∧ ¬ Later X r a)
      (two : X r b ∧ ¬ Later X r b) : a = b ∧ a < w :=
    ⟨by clear parts; grind [Later], (within r a (inside r a one.1)).2⟩
  have firsts : count h w (fun r c => M r c ∧ ¬ Later M r c) =
      count h w fun r c => S r c ∧ ¬ Later S r c := by
    refine sum_congr fun r _ => sum_unique (unique bent.inside r) (unique (fun _ _ => id) r)
      ⟨fun ⟨c, one, _⟩ => ?_, fun ⟨c, cell, _⟩ => bent.exists_first cell⟩
    obtain ⟨x, cell, least⟩ := exists_least (p := S r) (bent.inside r c one)
    exact ⟨x, cell, fun ⟨_, y, lt, earlier⟩ => least y lt earlier⟩
  have boxes : count h w (Boxes T.rows T.m (Later S)) = count h w (Boxes T.rows (T.m + 1) S) := by
    refine sum_congr fun r _ => ?_
    rw [← sum_shift (n := w) (f := fun c => bit (Boxes T.rows T.m (Later S) r c))
      (if_neg fun ⟨⟨_, _, lt, _⟩, _⟩ => Nat.not_lt_zero _ lt)
      (if_neg fun box => Nat.lt_irrefl w (within r w box.1.1).2)]
    refine sum_congr fun c _ => congrArg bit (propext ⟨?_, fun ⟨first, last⟩ => ?_⟩)
    · rintro ⟨⟨-, x, _, first⟩, last, -⟩
      constructor <;> apply convex _ _ first last <;> omega
    · refine ⟨⟨?_, c, by omega, first⟩, ?_, c, by omega, ?_⟩
      all_goals apply convex _ _ first last <;> omega
  have := bent.saturated.count_boxes
  have := parts S
  have := parts M
  omega

/-- Bent spines are pure. -/
theorem count_bent (bendable : Bendable T) (suits : Suits T h w S)
    (maximal : Maximal T.rows (T.m + 1) T.bent S M) :
    count h w S = count h w M + count h w (Boxes T.rows (T.m + 1) S) := by
  have corner : T.bent 0 0 := .inl ⟨rfl, rfl⟩
  have ⟨inside, avoids, blocked⟩ := maximal.grounded corner
  have smaller := suits.grounded (M := M) bendable.first
  have := Bent.count_boxes (M := M)
    { bendable with
      suits := smaller
      inside
      grounded := fun _ _ => And.right
      avoids := mt (bendable.copy_iff smaller inside).2 avoids
      blocked := fun r c cell zero =>
        (bendable.copy_iff smaller (put_inside inside cell)).1 (blocked r c cell zero) }
  have := maximal.count_grounded (h := h) (w := w) corner suits.convex
  unfold Slots.rows at *
  omega

end Avoidsat.Spine
