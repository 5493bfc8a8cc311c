import Avoidsat.Decreasing.Sorting

/-!
# Maximal fillings of a Ferrers shape without a long decreasing pattern

They all have the same number of zeros (Jonsson, 2005), because to avoid the pattern is to sort one
particular permutation: the one whose diagram is the shape without its first rows and columns.
-/

namespace Avoidsat.Decreasing

open Tally

/-- `S` is a Ferrers shape in the top left corner of the `h` × `w` board. -/
structure Ferrers (h w : Nat) (S : Nat → Nat → Prop) : Prop where
  inside : ∀ {i j}, S i j → i < h ∧ j < w
  closed : ∀ {i j x y}, S i j → x ≤ i → y ≤ j → S x y

/-- No rectangle of the shape holds a chain of `k` ones. -/
def AvoidsIn (S : Nat → Nat → Prop) (k : Nat) (F : Filling) : Prop :=
  ∀ i j, S i j → ¬ Chain F k (i + 1) 0 (j + 1)

def MaximalIn (S : Nat → Nat → Prop) (k : Nat) (F : Filling) : Prop :=
  AvoidsIn S k F ∧ ∀ i j, S i j → ¬ F i j → ¬ AvoidsIn S k (put F i j)

variable {F : Filling} {S : Nat → Nat → Prop} {height : Nat → Nat} {h w r t a b j : Nat}

theorem Ferrers.heights (shape : Ferrers h w S) :
    ∃ height : Nat → Nat, (∀ j, height j ≤ h) ∧ ∀ i j, S i j ↔ i < height j := by
  have column (j n : Nat) : ∃ top, top ≤ n ∧ ∀ i, i < n → (S i j ↔ i < top) := by
    induction n with
    | zero => simp
    | succ n ih =>
      obtain ⟨top, _, _⟩ := ih
      by_cases last : S n j
      · exact ⟨n + 1, by omega, fun i lt =>
          iff_of_true (shape.closed last (by omega) (by omega)) lt⟩
      · exact ⟨top, by grind⟩
  obtain ⟨height, spec⟩ := Classical.axiomOfChoice fun j => column j h
  exact ⟨height, fun j => (spec j).1, fun i j => by
    have := (spec j).1; have := (spec j).2 i; have := @shape.inside i j; clear spec column; grind⟩

/-- A chain has at most one cell in a column. -/
theorem Chain.dropColumn (chain : Chain F (t + 1) a b (j + 1)) : Chain F t a b j := by
  induction t generalizing a b with
  | zero => trivial
  | succ t ih =>
    obtain ⟨x, y, above, beyond, _, one, rest⟩ := chain
    exact ⟨x, y, above, beyond, by obtain ⟨_, _, _⟩ := rest; omega, one, ih rest⟩

/-- A chain has at most one cell in a row. -/
theorem Chain.length_le {top : Nat} (chain : Chain F t a b j) (none : ¬ Chain F (r + 1) top 0 j) :
    t ≤ r + (a - top) := by
  induction t generalizing a b with
  | zero => omega
  | succ t ih =>
    obtain ⟨x, y, above, _, _, _, rest⟩ := id chain
    have := ih rest
    by_cases exactly : t = r ∧ a ≤ top
    · exact absurd (exactly.1 ▸ chain.widen (by omega)) none
    · omega

/-- The code of the permutation that belongs to a shape with columns of these heights. -/
def codeOf (height : Nat → Nat) (r j : Nat) : Nat := if j < r then 0 else height j - r

theorem free_codeOf_le (height : Nat → Nat) (r j n : Nat) :
    free (codeOf height r) j n ≤ n - min j r := by
  induction j <;> grind [free, codeOf]

theorem short_of_avoids (low : ∀ j, height j ≤ h) (border : b = 0 ∨ a = h)
    (avoids : ∀ j, ¬ Chain F (r + 1) (height j) 0 (j + 1)) : Short F (codeOf height r) j a b := by
  have start (j : Nat) (within : j ≤ b) : free (codeOf height r) j (a + b) ≤ a + b - j := by
    induction j with
    | zero => exact Nat.le_refl _
    | succ j ih => have := low j; grind [free, codeOf]
  intro within
  induction within with
  | refl => intro t chain; have := start b (Nat.le_refl b); cases t <;> grind [Chain]
  | @step j _ ih =>
    intro t chain
    have : t - 1 + free (codeOf height r) j (a + b) ≤ a :=
      match t, chain with
      | 0, _ => ih 0 trivial
      | t + 1, chain => ih t chain.dropColumn
    have := chain.length_le (avoids j)
    have := chain.room
    have := free_codeOf_le height r j (a + b)
    have := low j
    simp only [free] at *
    have : codeOf height r j = if j < r then 0 else height j - r := rfl
    clear start ih avoids chain
    grind

theorem avoids_of_short {i : Nat} (column : ∀ y, y ≤ j → i < height y)
    (short : Short F (codeOf height r) (j + 1) (i + 1) 0) :
    ¬ Chain F (r + 1) (i + 1) 0 (j + 1) := by
  have rest (y : Nat) (within : y ≤ j + 1) :
      i + 1 - min y r ≤ free (codeOf height r) y (i + 1) := by
    induction y with
    | zero => simp [free]
    | succ y ih => have := column y; grind [free, codeOf]
  intro chain
  have := short (by omega) _ chain
  have := rest (j + 1) (by omega)
  grind

/-- There are as many zeros as cells outside the first `r` rows and columns. -/
theorem MaximalIn.zeros (maximal : MaximalIn S (r + 1) F) (shape : Ferrers h w S) :
    count h w (fun i j => S i j ∧ ¬ F i j) = count h w fun i j => S i j ∧ r ≤ i ∧ r ≤ j := by
  obtain ⟨height, low, cells⟩ := shape.heights
  have sorts (G : Filling) :
      Sorts G (codeOf height r) w h 0 ↔ AvoidsIn S (r + 1) G := by
    simp only [AvoidsIn]
    refine ⟨fun sorts i j cell => ?_, fun avoids j a b _ border => ?_⟩
    · have := shape.inside cell
      exact avoids_of_short (fun y le => (cells i y).1 (shape.closed cell (Nat.le_refl i) le))
        (sorts _ _ _ (by omega) (by omega))
    · refine short_of_avoids (h := h + 1) (fun j => Nat.le_succ_of_le (low j)) (by omega)
        fun j chain => ?_
      have ⟨_, _, _, _⟩ := chain
      exact avoids (height j - 1) j ((cells ..).2 (by omega)) (chain.widen (by omega))
  -- Ones outside the shape change nothing, and leave only the shape's zeros to count.
  let full : Filling := fun i j => S i j → F i j
  have restrict {G H : Filling} (avoids : AvoidsIn S (r + 1) G)
      (fewer : ∀ i j, S i j → H i j → G i j) : AvoidsIn S (r + 1) H :=
    fun i j cell copy => avoids i j cell <| copy.imp fun x y _ _ _ =>
      fewer x y (shape.closed cell (by omega) (by omega))
  have barely : BarelySorts full (codeOf height r) w h 0 :=
    ⟨(sorts _).2 (restrict maximal.1 fun _ _ cell one => one cell), fun x y _ _ zero more =>
      have zero : S x y ∧ ¬ F x y := Classical.not_imp.1 zero
      maximal.2 x y zero.1 zero.2
        (restrict ((sorts _).1 more) fun _ _ _ => Or.imp_right fun h _ => h)⟩
  have lastRow : sum w (fun j => bit (S h j ∧ ¬ F h j)) = 0 :=
    sum_zero fun j _ => if_neg fun cell => Nat.lt_irrefl h (shape.inside cell.1).1
  have zeros := barely.zeros
  simp only [full, Classical.not_imp, count, sum, lastRow] at zeros
  refine zeros.trans ?_
  rw [count, sum_comm]
  refine sum_congr fun j _ => ?_
  have := low j
  simp only [codeOf, cells]
  clear zeros lastRow barely restrict sorts cells low
  split
  · exact (sum_zero (by grind [bit])).symm
  · rw [sum_between (low := r) (high := height j) (value := 1) (by grind [bit]) (by grind [bit])]
    omega

end Avoidsat.Decreasing
