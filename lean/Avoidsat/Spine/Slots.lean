import Avoidsat.Tally

/-!
# Filling slots from left to right

`F s c` says that column `c` of some row may fill slot `s`. Slots count from 0.
-/

namespace Avoidsat.Spine

open Tally (sum bit)

/-- The first `t` slots can be filled, in order, by columns before `y`. -/
inductive Left (F : Nat → Nat → Prop) : Nat → Nat → Prop
  | none (y) : Left F 0 y
  | more {t c y} : c < y → F t c → Left F t c → Left F (t + 1) y

/-- The slots from `t` up to `m` can be filled, in order, by columns from `y` on. -/
inductive Right (m : Nat) (F : Nat → Nat → Prop) : Nat → Nat → Prop
  | none (y) : Right m F m y
  | more {t c y} : y ≤ c → F t c → Right m F (t + 1) (c + 1) → Right m F t y

variable {m s t c x y w : Nat} {F G : Nat → Nat → Prop} {p : Nat → Prop}

theorem Left.mono (left : Left F t x) (le : x ≤ y) : Left F t y := by
  cases left with
  | none => exact .none _
  | more lt fits rest => exact .more (by omega) fits rest

theorem Left.fewer (left : Left F t y) (le : s ≤ t) : Left F s y := by
  induction left with
  | none => obtain rfl : s = 0 := by omega
            exact .none _
  | @more t _ _ lt fits rest ih =>
    by_cases all : s = t + 1
    · exact all ▸ .more lt fits rest
    · exact (ih (by omega)).mono (by omega)

theorem Right.le (right : Right m F t y) : t ≤ m := by
  induction right <;> omega

theorem Right.mono (right : Right m F t y) (le : x ≤ y) : Right m F t x := by
  cases right with
  | none => exact .none _
  | more _ fits rest => exact .more (by omega) fits rest

theorem Right.imp (right : Right m F t y) (weaker : ∀ s c, t ≤ s → y ≤ c → F s c → G s c) :
    Right m G t y := by
  induction right with
  | none => exact .none _
  | more le fits _ ih =>
    exact .more le (weaker _ _ (Nat.le_refl _) le fits)
      (ih fun s c _ _ => weaker s c (by omega) (by omega))

theorem Left.join (left : Left F t y) (right : Right m F t y) : Right m F 0 0 := by
  induction left with
  | none => exact right.mono (Nat.zero_le _)
  | more lt fits _ ih => exact ih (.more (Nat.le_refl _) fits (right.mono lt))

/-- If `G` allows more than `F` in column `c` only, a filling that needs `G` uses that column. -/
theorem Right.split (right : Right m G t y) (left : Left F t y)
    (same : ∀ s x, x ≠ c → G s x → F s x) :
    Right m F 0 0 ∨ ∃ s, G s c ∧ Left F s c ∧ Right m F (s + 1) (c + 1) := by
  induction right with
  | none => exact .inl (left.join (.none _))
  | @more t x y le fits rest ih =>
    by_cases here : x = c
    · subst here
      exact .inr ⟨t, fits, left.mono le, rest.imp fun s c _ _ => same s c (by omega)⟩
    · exact ih (.more (Nat.lt_succ_self x) (same _ _ here fits) (left.mono le))

/-- The first `n` values of `f` increase. -/
def Increasing (n : Nat) (f : Nat → Nat) : Prop := ∀ i j, i < j → j < n → f i < f j

theorem Increasing.le {n i j : Nat} {f : Nat → Nat} (increasing : Increasing n f) (le : i ≤ j)
    (lt : j < n) : f i ≤ f j := by
  have := increasing i j
  grind

theorem Right.columns (right : Right m F t y) :
    ∃ column : Nat → Nat, (∀ i j, t ≤ i → i < j → j < m → column i < column j) ∧
      ∀ s, t ≤ s → s < m → y ≤ column s ∧ F s (column s) := by
  induction right with
  | none => exact ⟨id, by omega, by omega⟩
  | @more t c _ _ _ _ ih =>
    obtain ⟨column, increasing, fits⟩ := ih
    refine ⟨fun s => if s = t then c else column s, fun i j => ?_, fun s => ?_⟩
    · have := increasing i j; have := fits j; grind
    · have := fits s; grind

theorem right_iff :
    Right m F 0 0 ↔ ∃ column, Increasing m column ∧ ∀ s, s < m → F s (column s) := by
  constructor
  · intro right
    obtain ⟨column, increasing, fits⟩ := right.columns
    exact ⟨column, fun i j => increasing i j (Nat.zero_le _),
      fun s lt => (fits s (Nat.zero_le _) lt).2⟩
  · rintro ⟨column, increasing, fits⟩
    have left (t) : t ≤ m → ∀ y, (∀ s, s < t → column s < y) → Left F t y := by
      induction t with
      | zero => exact fun _ _ _ => .none _
      | succ t ih =>
        exact fun lt y before => .more (before t (by omega)) (fits t lt)
          (ih (by omega) _ fun s _ => increasing s t (by omega) lt)
    exact (left m (Nat.le_refl _) (column (m - 1) + 1) fun s _ =>
      Nat.lt_succ_of_le (increasing.le (by omega) (by omega))).join (.none _)

/-- How many columns before `y` have the property `p`. -/
noncomputable def before (p : Nat → Prop) (y : Nat) : Nat := sum y fun c => bit (p c)

theorem before_zero : before p 0 = 0 := rfl

theorem before_yes (yes : p c) : before p (c + 1) = before p c + 1 := by
  simp [before, sum, bit, yes]

theorem before_no (no : ¬ p c) : before p (c + 1) = before p c := by
  simp [before, sum, bit, no]

theorem before_mono (p : Nat → Prop) (le : x ≤ y) : before p x ≤ before p y := by
  induction le with
  | refl => exact Nat.le_refl _
  | step _ ih => exact Nat.le_trans ih (Nat.le_add_right _ _)

theorem before_imp {q : Nat → Prop} (weaker : ∀ c, p c → q c) : before p y ≤ before q y := by
  induction y <;> grind [before, sum, bit]

theorem before_le (bounded : ∀ c, p c → c < w) (y : Nat) : before p y ≤ before p w := by
  induction y with
  | zero => exact Nat.zero_le _
  | succ y ih =>
    by_cases yes : p y
    · exact before_mono p (bounded y yes)
    · rwa [before_no yes]

/-- Columns that fit every slot fill as many slots as there are of them. -/
theorem left_of_before (fits : ∀ s c, p c → F s c) : Left F (before p y) y := by
  induction y with
  | zero => exact .none _
  | succ y ih =>
    by_cases yes : p y
    · exact before_yes yes ▸ .more (Nat.lt_succ_self y) (fits _ _ yes) ih
    · exact before_no yes ▸ ih.mono (Nat.le_succ y)

/-- Counts the columns of `Left`. A column that lacks `p` must find the count one ahead. -/
theorem Left.count (left : Left F t y)
    (step : ∀ s c, s < t → c < y → F s c → Left F s c → s ≤ before p c → p c ∨ s < before p c) :
    t ≤ before p y := by
  induction left with
  | none => exact Nat.zero_le _
  | @more t c y lt fits rest ih =>
    have le := ih fun s x _ _ => step s x (by omega) (by omega)
    have := before_mono p (show c + 1 ≤ y from lt)
    have := before_mono p (Nat.le_succ c)
    rcases step t c (by omega) lt fits rest le with yes | _
    · have := before_yes yes; omega
    · grind

/-- Counts the columns of `Right`. -/
theorem Right.count (right : Right m F t y) (bounded : ∀ c, p c → c < w)
    (step : ∀ s c, t ≤ s → s < m → y ≤ c → F s c →
      before p (c + 1) + m ≤ before p w + (s + 1) → p c) :
    before p y + m ≤ before p w + t := by
  induction right with
  | none y => have := before_le bounded y; omega
  | @more t c y le fits rest ih =>
    have later := ih fun s x _ lt _ => step s x (by omega) lt (by omega)
    have := before_yes (step t c (Nat.le_refl _) rest.le le fits later)
    have := before_mono p le
    omega

theorem exists_least (some : p x) : ∃ c, p c ∧ ∀ b, b < c → ¬ p b := by
  induction x using Nat.strongRecOn with
  | _ x ih => grind

theorem exists_greatest (some : p x) (bounded : ∀ c, p c → c < w) :
    ∃ c, p c ∧ ∀ b, c < b → ¬ p b := by
  obtain ⟨c, above, least⟩ :=
    exists_least (p := fun c => ∀ b, c < b → ¬ p b) (x := w) (by grind)
  refine ⟨c, ?_, above⟩
  have := least (c - 1)
  grind

end Avoidsat.Spine
