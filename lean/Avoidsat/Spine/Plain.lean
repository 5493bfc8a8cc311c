import Avoidsat.Spine.Rows

/-! # Purity in the plane, and the plain and holed spines -/

namespace Avoidsat.Spine

open Tally

/-- `M` has a copy of the `p` × `q` pattern `P` whose two extreme corners lie in `S`. -/
def Copy (p q : Nat) (P S M : Grid) : Prop :=
  ∃ row column, Increasing p row ∧ Increasing q column ∧ S (row 0) (column 0) ∧
    S (row (p - 1)) (column (q - 1)) ∧ ∀ i j, i < p → j < q → P i j → M (row i) (column j)

structure Maximal (p q : Nat) (P S M : Grid) : Prop where
  inside : ∀ r c, M r c → S r c
  avoids : ¬ Copy p q P S M
  blocked : ∀ r c, S r c → ¬ M r c → Copy p q P S (put M r c)

/-- The first cells of the `p` × `q` boxes in a convex set. -/
def Boxes (p q : Nat) (S : Grid) : Grid := fun r c => S r c ∧ S (r + (p - 1)) (c + (q - 1))

namespace Slots

variable (T : Slots)

/-- The number of rows on this side of the long row. -/
def reach (d : Side) : Nat := if T.slot d < T.m then 1 else 0

def rows : Nat := T.reach .up + T.reach .down + 1

/-- The plain or holed spine. It has `T.rows` rows and `T.m` columns. -/
def pattern : Grid := fun i j =>
  i < T.reach .up ∧ j = T.slot .up ∨ i = T.reach .up ∧ j ≠ T.hole ∨
    T.reach .up < i ∧ j = T.slot .down

/-- The ones that row `i` of the pattern draws on. -/
def source (L : Grid) (A : Side → Grid) (i : Nat) : Grid :=
  if i < T.reach .up then A .up else if i = T.reach .up then L else A .down

end Slots

variable {T : Slots} {h w r c : Nat} {S L M : Grid} {A : Side → Grid}

theorem put_inside (inside : ∀ r c, M r c → S r c) (cell : S r c) (i j : Nat)
    (one : put M r c i j) : S i j := by
  grind [put]

theorem sum_shift {n : Nat} {f : Nat → Nat} (first : f 0 = 0) (last : f n = 0) :
    sum n (fun i => f (i + 1)) = sum n f := by
  have := @sum_first n f
  grind [sum]

/-- A copy whose rows draw on different sets of ones. -/
def Placed (T : Slots) (S L : Grid) (A : Side → Grid) : Prop :=
  ∃ row column, Increasing T.rows row ∧ Increasing T.m column ∧ S (row 0) (column 0) ∧
    S (row (T.rows - 1)) (column (T.m - 1)) ∧
    ∀ i j, i < T.rows → j < T.m → T.pattern i j → T.source L A i (row i) (column j)

theorem Placed.body (placed : Placed T S L A) (convex : Convex S) : Body T S L A := by
  obtain ⟨row, column, rows, columns, first, last, ones⟩ := placed
  refine ⟨row (T.reach .up), right_iff.2 ⟨column, columns, fun s lt => ?_⟩⟩
  have cell (i) (_ : i < T.rows) : S (row i) (column s) :=
    convex _ _ first last (rows.le (by omega) ‹_›) (rows.le (by omega) (by omega))
      (columns.le (by omega) lt) (columns.le (by omega) (by omega))
  have beyond (d) (some : T.slot d < T.m) : ∃ i, i < T.rows ∧ d.Past (row i) (row (T.reach .up)) ∧
      T.pattern i (T.slot d) ∧ T.source L A i = A d := by
    cases d
    · refine ⟨0, ?_, rows _ _ ?_ ?_, ?_⟩ <;>
        simp [Slots.rows, Slots.pattern, Slots.source, Slots.reach, some] <;> omega
    · have one : T.reach .down = 1 := if_pos some
      refine ⟨T.reach .up + 1, ?_, rows _ _ ?_ ?_, ?_⟩ <;>
        simp [Slots.rows, Slots.pattern, Slots.source, one] <;> omega
  have middle : T.reach .up < T.rows := by unfold Slots.rows; omega
  refine ⟨⟨cell _ middle, fun d some => ?_⟩, fun solid => ?_, fun d slot some => ?_⟩
  · obtain ⟨i, small, past, -⟩ := beyond d some
    exact ⟨_, past, cell i small⟩
  · simpa [Slots.source] using ones _ s middle lt (.inr (.inl ⟨rfl, solid⟩))
  · obtain ⟨i, small, past, one, source⟩ := beyond d some
    exact ⟨_, past, source ▸ slot ▸ ones i _ small some one⟩

theorem Body.placed (body : Body T S L A) (suits : Suits T h w S)
    (inside : ∀ d r c, A d r c → S r c) : Placed T S L A := by
  obtain ⟨r, body⟩ := body
  obtain ⟨column, columns, fits⟩ := right_iff.1 body
  have positive := suits.positive
  have first := (fits 0 positive).1.1
  have last := (fits (T.m - 1) (by omega)).1.1
  have outer (d) : ∃ a, (T.slot d < T.m → d.Past a r ∧ A d a (column (T.slot d))) ∧
      (¬ T.slot d < T.m → a = r) := by
    by_cases some : T.slot d < T.m
    · obtain ⟨a, held⟩ := (fits _ some).2.2 d rfl some
      exact ⟨a, fun _ => held, (absurd some ·)⟩
    · exact ⟨r, (absurd · some), fun _ => rfl⟩
  obtain ⟨top, above, noTop⟩ := outer .up
  obtain ⟨bottom, below, noBottom⟩ := outer .down
  have topLeft : S top (column 0) := by
    by_cases some : T.slot .up < T.m
    · have cell := inside _ _ _ (above some).2
      rcases Nat.eq_zero_or_pos (T.slot .up) with zero | later
      · exact zero ▸ cell
      · exact suits.meets later some cell first (Nat.le_of_lt (above some).1)
          (columns.le (by omega) some)
    · exact noTop some ▸ first
  have bottomRight : S bottom (column (T.m - 1)) := by
    by_cases some : T.slot .down < T.m
    · have cell := inside _ _ _ (below some).2
      by_cases final : T.slot .down = T.m - 1
      · exact final ▸ cell
      · exact suits.joins (by omega) last cell (Nat.le_of_lt (below some).1)
          (columns.le (by omega) (by omega))
    · exact noBottom some ▸ last
  have ones (s lt) := (fits s lt).2.1
  clear outer fits body inside suits
  simp only [Side.Past] at above below
  refine ⟨fun i => if i < T.reach .up then top else if i = T.reach .up then r else bottom,
    column, fun i j => ?_, columns, ?_, ?_, fun i j => ?_⟩
  all_goals simp only [Slots.rows, Slots.pattern, Slots.source]; grind [Slots.reach]

theorem copy_iff_body (suits : Suits T h w S) (inside : ∀ r c, M r c → S r c) :
    Copy T.rows T.m T.pattern S M ↔ Body T S M fun _ => M := by
  have : Copy T.rows T.m T.pattern S M ↔ Placed T S M fun _ => M := by
    simp [Copy, Placed, Slots.source]
  exact this.trans ⟨(·.body suits.convex), (·.placed suits fun _ => inside)⟩

/-- The long rows of the boxes are the runs of `m` cells in the core. -/
theorem Suits.run_iff (suits : Suits T h w S) :
    Core T S (r + T.reach .up) c ∧ Core T S (r + T.reach .up) (c + (T.m - 1)) ↔
      Boxes T.rows T.m S r c := by
  have convex := suits.convex
  have up : T.slot .up < T.m ∧ T.reach .up = 1 ∨ ¬ T.slot .up < T.m ∧ T.reach .up = 0 := by
    grind [Slots.reach]
  have down : T.slot .down < T.m ∧ T.reach .down = 1 ∨
      ¬ T.slot .down < T.m ∧ T.reach .down = 0 := by
    grind [Slots.reach]
  unfold Boxes Slots.rows
  constructor
  · rintro ⟨first, last⟩
    constructor
    · rcases up with ⟨some, _⟩ | ⟨_, zero⟩
      · obtain ⟨a, (_ : a < _), cell⟩ := first.2 .up some
        apply convex _ _ cell first.1 <;> omega
      · simpa [zero] using first.1
    · rcases down with ⟨some, _⟩ | ⟨_, zero⟩
      · obtain ⟨a, (_ : _ < a), cell⟩ := last.2 .down some
        apply convex _ _ last.1 cell <;> omega
      · simpa [zero] using last.1
  · rintro ⟨first, last⟩
    have core (x) (_ : c ≤ x) (_ : x ≤ c + (T.m - 1)) : Core T S (r + T.reach .up) x := by
      refine ⟨?_, Side.forall_iff.2 ⟨fun _ => ⟨r, show _ < _ by omega, ?_⟩,
        fun _ => ⟨r + T.reach .up + 1, Nat.lt_succ_self _, ?_⟩⟩⟩
      all_goals apply convex _ _ first last <;> omega
    constructor <;> apply core <;> omega

theorem Saturated.count_boxes {E : Grid} (sat : Saturated T h w S L E) :
    count h w S = count h w L + count h w (Boxes T.rows T.m S) := by
  rw [sat.count_zeros, ← count_congr fun _ _ _ _ => sat.run_iff]
  congr 1
  unfold Slots.reach
  split
  · refine (sum_shift (sum_zero fun c _ => if_neg fun run => ?_)
      (sum_zero fun c _ => if_neg fun run => ?_)).symm
    · obtain ⟨a, (_ : a < 0), -⟩ := run.1.2 .up ‹_›
      omega
    · exact Nat.lt_irrefl h (sat.within h c run.1.1).1
  · rfl

/-- Plain and holed spines are pure. -/
theorem count_plain (suits : Suits T h w S) (maximal : Maximal T.rows T.m T.pattern S M) :
    count h w S = count h w M + count h w (Boxes T.rows T.m S) :=
  Saturated.count_boxes (E := fun _ _ => False)
    { suits with
      inside := maximal.inside
      avoids := mt (copy_iff_body suits maximal.inside).2 maximal.avoids
      blocked := fun r c cell zero _ =>
        (copy_iff_body suits (put_inside maximal.inside cell)).1 (maximal.blocked r c cell zero)
      exempt := nofun }

end Avoidsat.Spine
