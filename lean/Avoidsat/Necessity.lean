import Avoidsat.Blocks
import Avoidsat.Necessity.Sum

/-!
# The characterisation is an equivalence, at every size

The theorems are stated with `Definitions.lean`, `Characterisation.lean` and `Necessity/Gaps.lean`.
`docs/characterisation.md` has their proof in words.
-/

namespace Avoidsat

open Matrix

variable {P : Matrix} {rows columns : Nat}

theorem Matrix.Line.pure {kind} (line : P.Line) : P.Pure kind ∧ P.Planar := by
  obtain ⟨n, sides | sides⟩ := line
  · exact ⟨Blocks.pure_of_isLine (by simp [sides, Blocks.isLine]), 0, n, sides⟩
  · exact ⟨.of_transpose (Blocks.pure_of_isLine (by simp [transpose, sides, Blocks.isLine])),
      n, 0, sides⟩

theorem Matrix.Spaced.pure {block kind} (spaced : P.Spaced block)
    (all : ∀ B, block B → B.Pure kind ∧ B.Planar) : P.Pure kind ∧ P.Planar := by
  obtain ⟨B, h, w, top, left, _, _, either, sides, is⟩ := spaced
  obtain ⟨pure, _, _, positive⟩ := either.elim (all B) (·.pure)
  simp only [sides, List.cons.injEq] at positive
  refine ⟨.of_part (first := [top, left]) (small := [h, w]) (pure.congr ⟨sides, fun c on => ?_⟩)
    ⟨by simp [HasPart, is.1, Nat.forall_lt_succ_left]; omega, fun c one => ?_⟩,
    is.planar (by omega) (by omega)⟩
  · obtain ⟨i, j, hi, hj, rfl⟩ := mem_cells_two.1 (sides ▸ on)
    simpa [part, shift, hi, hj] using (is.2 (top + i) (by omega) (left + j) (by omega)).symm
  · obtain ⟨on, one⟩ := mem_ones.1 one
    obtain ⟨i, j, hi, hj, rfl⟩ := mem_cells_two.1 (is.1 ▸ on)
    have := (is.2 i hi j hj).1 one
    simp [is.1, Nat.forall_lt_succ_left, this]

theorem Matrix.SumOfSpacedBlocks.pure (sum : P.SumOfSpacedBlocks) : P.Pure .boards := by
  obtain ⟨first, middle, last, opening, blocks, closing, same⟩ := sum
  have ⟨pure, planar⟩ :
      (middle.foldl plus first).Pure .downSets ∧ (middle.foldl plus first).Planar :=
    middle.foldlRecOn plus (motive := fun B : Matrix => B.Pure .downSets ∧ B.Planar)
      (opening.pure fun _ => FirstBlock.pure) fun _ ⟨pure, planar⟩ B mem =>
        have ⟨also, next⟩ := (blocks B mem).pure fun _ block => ⟨block.pure, block.1.plane⟩
        ⟨pure.plus also (planar.summable next), planar.plus next⟩
  have ⟨also, next⟩ := closing.pure fun _ block => (FirstBlock.pure block).imp_left (·.of_turn)
  exact (pure.plus also (planar.summable next)).congr same.symm

/-- A pattern in the plane without an empty line has fixed count just if it is characterised. -/
theorem fixed_iff_characterised (sides : P.sides = [rows + 1, columns + 1]) (full : P.NoEmptyLine) :
    P.FixedCount ↔ P.Characterised :=
  (fixedCount_iff (Planar.solid ⟨_, _, sides⟩)).trans
    ⟨fun pure => (Necessity.characterised_of_pure pure sides).2 full, (·.pure.1)⟩

/-- The same for every pattern in the plane. -/
theorem fixed_iff_characterised_with_gaps (sides : P.sides = [rows + 1, columns + 1]) :
    P.FixedCount ↔ P.CharacterisedWithGaps := by
  rw [fixedCount_iff (Planar.solid ⟨_, _, sides⟩)]
  refine ⟨fun pure => (Necessity.characterised_of_pure pure sides).1, ?_⟩
  rintro (spine | sum | sum)
  · exact (spine.pure fun _ spine => ⟨spine.pure, spine.plane⟩).1
  · exact sum.pure
  · exact sum.pure.of_reverse

/--
info: 'Avoidsat.fixed_iff_characterised' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms fixed_iff_characterised

/--
info: 'Avoidsat.fixed_iff_characterised_with_gaps' depends on axioms: [propext, Classical.choice, Quot.sound]
-/
#guard_msgs in
#print axioms fixed_iff_characterised_with_gaps

end Avoidsat
