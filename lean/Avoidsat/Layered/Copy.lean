/-! # Copies of a permutation in a rectangle of a filling -/

namespace Avoidsat.Layered

/-- Which cells of the quarter plane hold a one. -/
abbrev Filling := Nat → Nat → Prop

/-- `F` with a one in row `i` and column `j`. -/
def put (F : Filling) (i j : Nat) : Filling := fun x y => (x = i ∧ y = j) ∨ F x y

/-- The first `h` rows and `w` columns of `F`, turned by half a turn. -/
def turn (h w : Nat) (F : Filling) : Filling := fun i j => F (h - 1 - i) (w - 1 - j)

/-- A square pattern whose row `i` has its one in column `column i`. -/
structure Pattern where
  size : Nat
  column : Nat → Nat
  inside : ∀ i, i < size → column i < size

/-- The decreasing permutation. -/
def decreasing (k : Nat) : Pattern := ⟨k, fun i => k - 1 - i, by omega⟩

/-- The direct sum: `P` at the top left, and `Q` at the bottom right. -/
def Pattern.plus (P Q : Pattern) : Pattern where
  size := P.size + Q.size
  column i := if i < P.size then P.column i else P.size + Q.column (i - P.size)
  inside i _ := by have := P.inside i; have := Q.inside (i - P.size); grind

/-- `line` picks `k` lines in their order, from `low` up to but not including `high`. -/
def Between (k low high : Nat) (line : Nat → Nat) : Prop :=
  (∀ i j, i < j → j < k → line i < line j) ∧ ∀ i, i < k → low ≤ line i ∧ line i < high

/-- `F` has a copy of `P` in a rectangle, which does not include `bottom` and `right`. -/
def Copy (F : Filling) (P : Pattern) (top bottom left right : Nat) : Prop :=
  ∃ row column, Between P.size top bottom row ∧ Between P.size left right column ∧
    ∀ i, i < P.size → F (row i) (column (P.column i))

variable {F G : Filling} {P Q : Pattern} {k m low high top bottom left right : Nat}
  {line : Nat → Nat}

theorem Between.room (h : Between k low high line) (positive : 0 < k) : low + k ≤ high := by
  have rises (i : Nat) (taken : i < k) : low + i ≤ line i := by
    induction i with
    | zero => exact (h.2 0 taken).1
    | succ i ih => have := h.1 i (i + 1); grind
  have := rises (k - 1) (by omega)
  have := h.2 (k - 1)
  omega

theorem Between.front (h : Between (k + m) low high line) (positive : 0 < m) :
    Between k low (line k) line :=
  ⟨fun i j _ _ => h.1 i j ‹_› (by omega),
    fun i _ => ⟨(h.2 i (by omega)).1, h.1 i k ‹_› (by omega)⟩⟩

theorem Between.back (h : Between (k + m) low high line) :
    Between m (line k) high fun i => line (k + i) :=
  ⟨fun i j _ _ => h.1 _ _ (by omega) (by omega),
    fun i _ => ⟨by have := h.1 k (k + i); grind, (h.2 _ (by omega)).2⟩⟩

theorem Between.append {middle : Nat} {other : Nat → Nat} (first : Between k low middle line)
    (second : Between m middle high other) (above : low ≤ middle) (below : middle ≤ high) :
    Between (k + m) low high fun i => if i < k then line i else other (i - k) := by
  refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩
  · have := first.1 i j; have := first.2 i
    have := second.1 (i - k) (j - k); have := second.2 (j - k)
    grind
  · have := first.2 i; have := second.2 (i - k)
    grind

theorem Between.reverse {n : Nat} (h : Between k low high line) (within : high ≤ n) :
    Between k (n - high) (n - low) fun i => n - 1 - line (k - 1 - i) := by
  refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩
  · have := h.1 (k - 1 - j) (k - 1 - i); have := h.2 (k - 1 - i); dsimp only; omega
  · have := h.2 (k - 1 - i); dsimp only; omega

theorem Copy.room (h : Copy F P top bottom left right) (positive : 0 < P.size) :
    top + P.size ≤ bottom ∧ left + P.size ≤ right :=
  have ⟨_, _, rows, columns, _⟩ := h
  ⟨rows.room positive, columns.room positive⟩

theorem Copy.widen {top' bottom' left' right' : Nat} (h : Copy F P top bottom left right)
    (wider : top' ≤ top ∧ bottom ≤ bottom' ∧ left' ≤ left ∧ right ≤ right') :
    Copy F P top' bottom' left' right' :=
  have ⟨row, column, rows, columns, ones⟩ := h
  ⟨row, column, ⟨rows.1, fun i _ => by have := rows.2 i; omega⟩,
    ⟨columns.1, fun i _ => by have := columns.2 i; omega⟩, ones⟩

theorem Copy.imp (h : Copy F P top bottom left right)
    (more : ∀ x y, top ≤ x → x < bottom → left ≤ y → y < right → F x y → G x y) :
    Copy G P top bottom left right :=
  have ⟨row, column, rows, columns, ones⟩ := h
  ⟨row, column, rows, columns, fun i taken =>
    have x := rows.2 i taken
    have y := columns.2 _ (P.inside i taken)
    more _ _ x.1 x.2 y.1 y.2 (ones i taken)⟩

/-- A new one that makes a copy lies in the copy's rectangle. -/
theorem Copy.uses {i j : Nat} (h : Copy (put F i j) P top bottom left right)
    (none : ¬ Copy F P top bottom left right) : top ≤ i ∧ i < bottom ∧ left ≤ j ∧ j < right :=
  Classical.byContradiction fun _ => none (h.imp (by grind [put]))

theorem Copy.split (h : Copy F (P.plus Q) top bottom left right) (positive : 0 < Q.size) :
    ∃ x y, Copy F P top x left y ∧ Copy F Q x bottom y right := by
  obtain ⟨row, column, rows, columns, ones⟩ := h
  simp only [Pattern.plus] at rows columns ones
  refine ⟨row P.size, column P.size, ⟨_, _, rows.front positive, columns.front positive, ?_⟩,
    ⟨_, _, rows.back, columns.back, ?_⟩⟩
  · exact fun i taken => by simpa [taken] using ones i (by omega)
  · exact fun i _ => by have := ones (P.size + i); grind

theorem Copy.plus {x y : Nat} (first : Copy F P 0 x 0 y) (second : Copy F Q x bottom y right)
    (positive : 0 < Q.size) : Copy F (P.plus Q) 0 bottom 0 right := by
  have := second.room positive
  obtain ⟨_, _, rows, columns, ones⟩ := first
  obtain ⟨_, _, moreRows, moreColumns, moreOnes⟩ := second
  refine ⟨_, _, rows.append moreRows (by omega) (by omega),
    columns.append moreColumns (by omega) (by omega), fun i => ?_⟩
  have := ones i; have := moreOnes (i - P.size); have := P.inside i
  simp only [Pattern.plus]
  grind

theorem copy_one : Copy F (decreasing 1) top bottom left right ↔
    ∃ x y, top ≤ x ∧ x < bottom ∧ left ≤ y ∧ y < right ∧ F x y :=
  ⟨fun ⟨row, column, rows, columns, ones⟩ =>
    have x := rows.2 0 Nat.one_pos
    have y := columns.2 0 Nat.one_pos
    ⟨row 0, column 0, x.1, x.2, y.1, y.2, ones 0 Nat.one_pos⟩,
  fun ⟨x, y, _, _, _, _, _⟩ =>
    ⟨fun _ => x, fun _ => y, ⟨fun i j _ (_ : j < 1) => by omega, fun _ _ => ⟨‹_›, ‹_›⟩⟩,
      ⟨fun i j _ (_ : j < 1) => by omega, fun _ _ => ⟨‹_›, ‹_›⟩⟩, fun _ _ => ‹_›⟩⟩

theorem Copy.turn {h w : Nat} (copy : Copy F (decreasing k) top bottom left right)
    (within : bottom ≤ h ∧ right ≤ w) :
    Copy (turn h w F) (decreasing k) (h - bottom) (h - top) (w - right) (w - left) := by
  obtain ⟨row, column, rows, columns, ones⟩ := copy
  refine ⟨_, _, rows.reverse within.1, columns.reverse within.2, fun i taken => ?_⟩
  simp only [decreasing, Layered.turn] at *
  have := rows.2 (k - 1 - i)
  have := columns.2 (k - 1 - (k - 1 - i))
  rw [Nat.sub_sub_self (n := h - 1) (by omega), Nat.sub_sub_self (n := w - 1) (by omega)]
  exact ones _ (by omega)

/-- `F` has `t` ones that rise to the right, above row `bottom` and in the columns from `left` up
to but not including `right`. -/
def Chain (F : Filling) (t bottom left right : Nat) : Prop :=
  match t with
  | 0 => True
  | t + 1 => ∃ x y, x < bottom ∧ left ≤ y ∧ y < right ∧ F x y ∧ Chain F t x (y + 1) right

theorem chain_iff_copy :
    Chain F k bottom left right ↔ Copy F (decreasing k) 0 bottom left right := by
  induction k generalizing bottom left with
  | zero => exact iff_of_true trivial ⟨id, id, by simp [Between, decreasing]⟩
  | succ k ih =>
    simp only [Chain, ih, Copy, decreasing]
    constructor
    · intro ⟨x, y, _, _, _, one, row, column, rows, columns, ones⟩
      have last : Between 1 x bottom fun _ => x := ⟨by omega, fun _ _ => by simpa⟩
      have first : Between 1 left (y + 1) fun _ => y := ⟨by omega, fun _ _ => by simpa⟩
      refine ⟨_, _, rows.append last (by omega) (by omega),
        Nat.add_comm 1 k ▸ first.append columns (by omega) (by omega), fun i _ => ?_⟩
      by_cases early : i < k
      · rw [if_pos early, if_neg (by omega), show k + 1 - 1 - i - 1 = k - 1 - i by omega]
        exact ones i early
      · rwa [if_neg early, if_pos (by omega)]
    · intro ⟨row, column, rows, columns, ones⟩
      have x := rows.2 k (by omega)
      have y := columns.2 0 (by omega)
      refine ⟨row k, column 0, x.2, y.1, y.2, by simpa using ones k, row, fun i => column (i + 1),
        rows.front Nat.one_pos, ⟨fun i j _ _ => columns.1 _ _ (by omega) (by omega), fun i _ =>
          ⟨columns.1 _ _ (by omega) (by omega), (columns.2 _ (by omega)).2⟩⟩, fun i _ => ?_⟩
      dsimp only
      rw [show k - 1 - i + 1 = k + 1 - 1 - i by omega]
      exact ones i (by omega)

end Avoidsat.Layered
