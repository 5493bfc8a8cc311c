/-! # Chains: copies of a decreasing identity in a rectangle of a filling -/

namespace Avoidsat.Decreasing

/-- Which cells of the quarter plane hold a one. -/
abbrev Filling := Nat → Nat → Prop

/-- `F` with a one in row `i` and column `j`. -/
def put (F : Filling) (i j : Nat) : Filling := fun x y => (x = i ∧ y = j) ∨ F x y

/-- `F` has `t` ones that rise to the right, above row `bottom` and in the columns from `left` up
to but not including `right`. -/
def Chain (F : Filling) (t bottom left right : Nat) : Prop :=
  match t with
  | 0 => True
  | t + 1 => ∃ x y, x < bottom ∧ left ≤ y ∧ y < right ∧ F x y ∧ Chain F t x (y + 1) right

/-- `line` picks `k` lines in their order, from `low` up to but not including `high`. -/
def Between (k low high : Nat) (line : Nat → Nat) : Prop :=
  (∀ i j, i < j → j < k → line i < line j) ∧ ∀ i, i < k → low ≤ line i ∧ line i < high

variable {F G : Filling} {k m t a b j low high bottom left right : Nat} {line : Nat → Nat}

theorem Chain.widen {a' b' : Nat} (h : Chain F t a b j) (wider : a ≤ a' ∧ b' ≤ b) :
    Chain F t a' b' j :=
  match t, h with
  | 0, _ => trivial
  | _ + 1, ⟨x, y, _, _, rest⟩ => ⟨x, y, by omega, by omega, rest⟩

theorem Chain.imp (h : Chain F t a b j) (more : ∀ x y, x < a → b ≤ y → y < j → F x y → G x y) :
    Chain G t a b j := by
  induction t generalizing a b with
  | zero => trivial
  | succ t ih =>
    obtain ⟨x, y, above, beyond, near, one, rest⟩ := h
    exact ⟨x, y, above, beyond, near, more x y above beyond near one,
      ih rest fun _ _ _ _ => more _ _ (by omega) (by omega)⟩

theorem Chain.room (h : Chain F t a b j) : t ≤ a ∧ t ≤ j - b := by
  induction t generalizing a b with
  | zero => omega
  | succ t ih => obtain ⟨_, _, _, _, _, _, rest⟩ := h; have := ih rest; omega

theorem Between.front (h : Between (k + m) low high line) (positive : 0 < m) :
    Between k low (line k) line :=
  ⟨fun i j _ _ => h.1 i j ‹_› (by omega),
    fun i _ => ⟨(h.2 i (by omega)).1, h.1 i k ‹_› (by omega)⟩⟩

theorem Between.append {middle : Nat} {other : Nat → Nat} (first : Between k low middle line)
    (second : Between m middle high other) (above : low ≤ middle) (below : middle ≤ high) :
    Between (k + m) low high fun i => if i < k then line i else other (i - k) := by
  refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩
  · have := first.1 i j; have := first.2 i
    have := second.1 (i - k) (j - k); have := second.2 (j - k)
    grind
  · have := first.2 i; have := second.2 (i - k)
    grind

theorem chain_iff_lines : Chain F k bottom left right ↔ ∃ row column, Between k 0 bottom row ∧
    Between k left right column ∧ ∀ i, i < k → F (row i) (column (k - 1 - i)) := by
  induction k generalizing bottom left with
  | zero => exact iff_of_true trivial ⟨id, id, by simp [Between]⟩
  | succ k ih =>
    simp only [Chain, ih]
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

end Avoidsat.Decreasing
