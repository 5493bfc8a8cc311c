import Avoidsat.Purity.Shape

/-! # First facts about counting cells, and about purity -/

namespace Avoidsat

variable {sides other : List Nat} {p q r S T : Cell → Prop} {c : Cell} {d a : Nat}
  {f : Nat → Nat} {kind : Kind}

/-- The cell with line `f a` on each of `d` axes. -/
def Cell.of (d : Nat) (f : Nat → Nat) : Cell := (List.range d).map f

@[simp] theorem Cell.length_of : (Cell.of d f).length = d := by simp [Cell.of]

theorem Cell.getD_of (near : a < d) : (Cell.of d f).getD a 0 = f a := by simp [Cell.of, near]

theorem Cell.of_eq (length : c.length = d) (same : ∀ a, a < d → f a = c.getD a 0) :
    Cell.of d f = c :=
  Cell.ext (by simp [length]) fun a near => by
    rw [Cell.length_of] at near
    rw [Cell.getD_of near, same a near]

theorem Cell.of_mem (inside : ∀ a, a < sides.length → f a < sides.getD a 0) :
    Cell.of sides.length f ∈ cells sides :=
  mem_cells.2 ⟨Cell.length_of, fun a near => Cell.getD_of near ▸ inside a near⟩

theorem getD_zipWith {f : Nat → Nat → Nat} (length : sides.length = other.length) (a : Nat)
    (zero : f 0 0 = 0 := by rfl) :
    (sides.zipWith f other).getD a 0 = f (sides.getD a 0) (other.getD a 0) := by grind

theorem Cell.le_of {e : Cell} (length : c.length = d)
    (le : ∀ a, a < d → c.getD a 0 ≤ e.getD a 0) : Cell.Le c e := fun a => by
  have := le a
  grind

/-- No side is 0. -/
def Solid (sides : List Nat) : Prop := ∀ a, a < sides.length → 0 < sides.getD a 0

instance : Decidable (Solid sides) := by unfold Solid; infer_instance

theorem Picks.gap {k n i j} (h : Picks k n f) (le : i ≤ j) (taken : j < k) :
    f i + (j - i) ≤ f j := by
  induction le with
  | refl => omega
  | @step j le ih => have := h.1 j (j + 1); have : i ≤ j := le; grind

/-- A picked line leaves room for those before it and those after it. -/
theorem Picks.leaves {k n i} (h : Picks k n f) (taken : i < k) : i ≤ f i ∧ f i + (k - i) ≤ n := by
  have := h.gap (Nat.zero_le i) taken
  have := h.gap (i := i) (j := k - 1)
  have := h.2 (k - 1)
  omega

theorem countCells_congr (same : ∀ c ∈ cells sides, p c ↔ q c) :
    countCells sides p = countCells sides q :=
  List.countP_congr (by simpa using same)

theorem countCells_eq_countP {test : Cell → Bool} (same : ∀ c ∈ cells sides, p c ↔ test c) :
    countCells sides p = (cells sides).countP test :=
  List.countP_congr (by simpa using same)

theorem countCells_zero (none : ∀ c ∈ cells sides, ¬ p c) : countCells sides p = 0 :=
  List.countP_eq_zero.2 (by simpa using none)

theorem countCells_union (parts : ∀ c ∈ cells sides, (r c ↔ p c ∨ q c) ∧ ¬ (p c ∧ q c)) :
    countCells sides r = countCells sides p + countCells sides q := by
  unfold countCells
  generalize cells sides = l at parts
  induction l with
  | nil => rfl
  | cons c l ih =>
    have ⟨head, tail⟩ := List.forall_mem_cons.1 parts
    simp only [List.countP_cons, ih tail, decide_eq_true_eq]
    by_cases hp : p c <;> by_cases hq : q c <;> simp [hp, hq] at head <;>
      simp [hp, hq, head] <;> omega

theorem countCells_le (f : Cell → Cell)
    (maps : ∀ c ∈ cells sides, p c → f c ∈ cells other ∧ q (f c))
    (injective : ∀ c ∈ cells sides, ∀ e ∈ cells sides, f c = f e → p c → p e → c = e) :
    countCells sides p ≤ countCells other q := by
  simp only [countCells, List.countP_eq_length_filter]
  rw [← List.length_map f]
  refine List.Nodup.length_le_of_subset ?_ fun _ _ => by grind
  exact List.pairwise_map.2 (((nodup_cells _).filter _).imp_of_mem (by grind))

theorem countCells_bijection (f g : Cell → Cell)
    (forth : ∀ c ∈ cells sides, p c → f c ∈ cells other ∧ q (f c) ∧ g (f c) = c)
    (back : ∀ c ∈ cells other, q c → g c ∈ cells sides ∧ p (g c) ∧ f (g c) = c) :
    countCells sides p = countCells other q :=
  Nat.le_antisymm (countCells_le f (by grind) (by grind)) (countCells_le g (by grind) (by grind))

theorem countCells_cons {side : Nat} : countCells (side :: sides) p =
    ((List.range side).map fun i => countCells sides fun c => p (i :: c)).sum := by
  simp [countCells, cells, List.countP_flatMap, Function.comp_def]

namespace Matrix

variable {M N P Q : Matrix}

theorem Same.refl (P : Matrix) : P.Same P := ⟨rfl, fun _ _ => rfl⟩

theorem Same.symm (h : P.Same Q) : Q.Same P := ⟨h.1.symm, fun c hc => (h.2 c (h.1 ▸ hc)).symm⟩

theorem Same.trans (h : M.Same P) (also : P.Same Q) : M.Same Q :=
  ⟨h.1.trans also.1, fun c hc => (h.2 c hc).trans (also.2 c (h.1 ▸ hc))⟩

instance : Decidable (P.Same Q) :=
  decidable_of_iff (P.sides == Q.sides && (cells P.sides).all fun c => P.entry c == Q.entry c) <| by
    simp [Same]

theorem Same.containsIn (same : P.Same Q) : M.ContainsIn S P ↔ M.ContainsIn S Q := by
  simp +contextual only [ContainsIn, ← same.1, same.2]

theorem ContainsIn.imp (h : M.ContainsIn S P) (board : M.sides = N.sides)
    (more : ∀ c ∈ cells M.sides, S c → T c ∧ (M.entry c → N.entry c)) : N.ContainsIn T P :=
  have ⟨line, embeds, all⟩ := h
  ⟨line, board ▸ embeds, fun c hc =>
    (more _ (embeds.mem hc) (all c hc).1).imp_right (· ∘ (all c hc).2)⟩

theorem Pure.congr (pure : P.Pure kind) (same : P.Same Q) : Q.Pure kind := by
  simpa only [Pure, MaximalIn, same.containsIn, same.1] using pure

/-- Purity passes to a narrower class of shapes. -/
theorem Pure.weaken {narrow : Kind} (pure : P.Pure kind)
    (down : kind.down → narrow.down := by decide) (up : kind.up → narrow.up := by decide) :
    P.Pure narrow := fun M S dimension shape =>
  pure M S dimension ⟨shape.inside, shape.convex, fun h => shape.down (down h),
    fun h => shape.up (up h)⟩

theorem Pure.boards (pure : P.Pure kind) : P.Pure .boards :=
  pure.weaken (fun _ => rfl) fun _ => rfl

end Matrix

end Avoidsat
