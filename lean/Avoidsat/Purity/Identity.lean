import Avoidsat.Purity.Layer
import Avoidsat.Purity.Sum

/-! # Sums of single cells: identities in any dimension, and patterns in one line -/

namespace Avoidsat.Matrix

variable {P Q : Matrix} {d k : Nat}

theorem Same.of_ones (sides : P.sides = Q.sides)
    (ones : ∀ c, c ∈ cells P.sides ∧ P.entry c ↔ c ∈ cells Q.sides ∧ Q.entry c) : P.Same Q :=
  ⟨sides, fun c on => by simpa [← sides, on] using ones c⟩

theorem cells_unit : cells (.replicate d 1) = [.replicate d 0] := by
  induction d <;> simp_all [cells, List.replicate_succ]

/-- A single cell is pure, be it a one or a zero. -/
theorem pure_cell (d : Nat) (value : Bool) : Pure ⟨.replicate d 1, fun _ => value⟩ .shapes := by
  induction d with
  | succ d ih => exact ih.lift
  | zero =>
    intro ⟨sides, entry⟩ S dimension shape maximal
    obtain rfl : sides = [] := List.length_eq_zero_iff.1 dimension
    refine countCells_congr fun c on => ?_
    obtain rfl : c = [] := List.mem_singleton.1 on
    have : ¬ (S [] ∧ (value → entry [])) := by simpa [ContainsIn, Embeds, cells] using maximal.1
    simp only [Box, cells, List.replicate, List.forall_mem_singleton, List.mapIdx_nil]
    grind

theorem one_identity {c} : c ∈ cells (identity (d + 1) k).sides ∧ (identity (d + 1) k).entry c ↔
    ∃ i, i < k ∧ c = .replicate (d + 1) i := by
  simp only [identity, mem_cells, List.length_replicate, List.all_eq_true, beq_iff_eq]
  constructor
  · intro ⟨⟨length, inside⟩, all⟩
    exact ⟨c.headD 0, by cases c; cases length; exact inside 0 d.succ_pos,
      List.eq_replicate_iff.2 ⟨length, all⟩⟩
  · rintro ⟨i, inside, rfl⟩
    exact ⟨⟨by simp, by simp +contextual [inside]⟩, by simp [List.replicate_succ]⟩

theorem solid_identity (long : 0 < k) : Solid (identity d k).sides := by
  simp +contextual [Solid, identity, long]

theorem pure_identity (d k : Nat) : (identity (d + 1) (k + 1)).Pure .shapes := by
  induction k with
  | zero =>
    exact (pure_cell (d + 1) true).congr ⟨rfl, by simp [cells_unit, identity, List.head?_replicate]⟩
  | succ k ih =>
    have h : Summable (identity (d + 1) (k + 1)) ⟨.replicate (d + 1) 1, fun _ => true⟩ :=
      ⟨by simp [identity], by simp [identity], solid_identity k.succ_pos,
        solid_identity Nat.one_pos⟩
    have last : (List.replicate (d + 1) 0).mapIdx
        (fun a i => (identity (d + 1) (k + 1)).sides.getD a 0 + i) = .replicate (d + 1) (k + 1) :=
      List.ext_getElem (by simp) (by simp +contextual [identity])
    refine (ih.plus (pure_cell _ _) h).congr (.of_ones (by simp [plus, identity]) fun c => ?_)
    rw [h.one_iff, one_identity, one_identity, Nat.exists_lt_succ_right (n := k + 1)]
    simp only [cells_unit, List.mem_singleton, true_and, exists_eq_left, last]

/-- Every pattern in one dimension is pure, whatever zeros it has. -/
theorem pure_line {n : Nat} (sides : P.sides = [n + 1] := by rfl) : P.Pure .shapes := by
  obtain ⟨_, entry⟩ := P
  subst sides
  induction n with
  | zero => exact (pure_cell 1 (entry [0])).congr ⟨rfl, by simp [cells]⟩
  | succ n ih =>
    refine (ih.plus (pure_cell 1 (entry [n + 1]))
      ⟨rfl, Nat.one_pos, by simp [Solid], by simp [Solid]⟩).congr ⟨rfl, fun c on => ?_⟩
    obtain ⟨i, inside, rfl⟩ : ∃ i, i < n + 1 + 1 ∧ c = [i] := by simpa [plus, cells] using on
    simp [plus]
    grind

end Avoidsat.Matrix
