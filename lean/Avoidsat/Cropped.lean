import Avoidsat.Inspect
import Avoidsat.Packed
import Avoidsat.Purity.Crop

/-! # A checker for the step `cropped`, which looks for copies of a part of the pattern only -/

namespace Avoidsat

open Matrix

variable {M P : Matrix}

theorem Matrix.Same.maximal {N Q : Matrix} (matrices : M.Same N) (patterns : P.Same Q)
    (maximal : M.Maximal [P]) : N.Maximal [Q] := by
  have copy {M N : Matrix} (same : M.Same N) := contains_of_le same.1.symm fun c on =>
    (same.2 c (same.1 ▸ on)).trans
  rw [maximal_iff] at *
  refine ⟨fun h => maximal.1 (((copy matrices).trans h).trans (copy patterns.symm)),
    fun c on zero => ?_⟩
  rw [← matrices.1] at on
  refine .trans (.trans (copy ?_) (maximal.2 c on ((matrices.2 c on).trans zero))) (copy patterns)
  exact ⟨matrices.1.symm, fun e on => congrArg (e == c || ·) (matrices.symm.2 e on)⟩

theorem Matrix.Contains.permute {order : List Nat} (copy : M.Contains P)
    (length : M.sides.length = order.length)
    (h : Inverse order.length (order.getD · 0) order.idxOf) :
    (M.permute order).Contains (P.permute order) := by
  have undo {N : Matrix} (length : N.sides.length = order.length) (c) (on : c ∈ cells N.sides) :
      (N.permute order).entry (Cell.pick order.length (order.getD · 0) c) = N.entry c :=
    congrArg N.entry (h.pick_pick ((mem_cells.1 on).1.trans length))
  have carries := h.carries (Q := P.permute order) length (copy.1.trans length) rfl
    (undo (copy.1.trans length))
  exact containsIn_board.1 <| carries.containsIn (N := M.permute order) (containsIn_board.2 copy)
    fun c on _ => ⟨carries.mem c on, (undo length c on).trans⟩

/-- A part of a pattern, and a maximal matrix for it. -/
structure Cropped where
  first : List Nat
  part : Matrix
  matrix : Matrix
  /-- The search for a copy is quickest with the roomiest axis first. -/
  order : List Nat
  copies : List (List Copy)

def Matrix.holes (M : Matrix) : List Cell := (cells M.sides).filter (!M.entry ·)

theorem Matrix.mem_holes {c} : c ∈ M.holes ↔ c ∈ cells M.sides ∧ M.entry c = false := by
  simp [holes]

theorem Matrix.same_pad {N : Matrix} {first} (dimension : N.sides.length = M.sides.length)
    (holes : N.holes = M.holes.map (shift first)) : (M.pad first N.sides).Same N := by
  refine ⟨rfl, fun c on => ?_⟩
  have moved : N.entry c = false ↔ ∃ e ∈ M.holes, shift first e = c := by
    rw [← List.mem_map, ← holes, mem_holes]
    exact (and_iff_right on).symm
  suffices (M.pad first N.sides).entry c = false ↔ N.entry c = false by grind
  refine .trans ⟨fun zero => ?_, fun ⟨e, hole, same⟩ => ?_⟩ moved.symm
  · obtain ⟨e, inside, rfl⟩ := exists_shift ((mem_cells.1 on).1.trans dimension) (pad_zero zero)
    exact ⟨e, mem_holes.2 ⟨inside, pad_shift inside ▸ zero⟩, rfl⟩
  · rw [← same, pad_shift (mem_holes.1 hole).1, (mem_holes.1 hole).2]

namespace Cropped

def avoids (c : Cropped) : Bool :=
  if c.order = List.range c.order.length then c.matrix.lacks c.part
  else c.matrix.sides.length = c.order.length &&
    Inverse c.order.length (c.order.getD · 0) c.order.idxOf &&
    (c.matrix.permute c.order).lacks (c.part.permute c.order)

theorem not_contains {c : Cropped} (h : c.avoids) : ¬ c.matrix.Contains c.part := by
  have lacks {M P : Matrix} (h : M.lacks P) : ¬ M.Contains P :=
    avoids_of_lacks (patterns := [P]) (by simpa) _ (.head _)
  unfold avoids at h
  split at h; · exact lacks h
  simp only [Bool.and_eq_true, decide_eq_true_eq] at h
  exact fun copy => lacks h.2 (copy.permute h.1.1 h.1.2)

/-- Once it is padded, the matrix is `M`, has this weight, and blocks each zero for `P`. -/
def pads (c : Cropped) (M P : Matrix) (weight : Nat) : Bool :=
  (P.HasPart c.first c.part.sides && c.part.Same (P.part c.first c.part.sides)) &&
    c.matrix.blocks [c.part] c.matrix.holes c.copies.flatten &&
    (c.matrix.padFor P c.first c.part.sides).sides == M.sides &&
    M.holes == c.matrix.holes.map (shift c.first) && weight + M.holes.length == M.sides.prod

theorem sound {board entries sides ones weight} (c : Cropped) (avoids : c.avoids)
    (h : c.pads (packed board entries) (packed sides ones) weight) :
    (of board entries).Maximal [of sides ones] ∧ (of board entries).weight = weight := by
  simp only [pads, packed_eq, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq] at h
  generalize of board entries = M, of sides ones = P at h
  obtain ⟨⟨⟨⟨⟨part, same⟩, blocks⟩, large⟩, holes⟩, count⟩ := h
  have maximal := Avoids.maximal (List.forall_mem_singleton.2 (not_contains avoids)) blocks
  have padded := same_pad (large ▸ Cell.length_of) holes
  rw [← large] at padded
  refine ⟨padded.maximal (.refl _) (part.maximal ((Same.refl _).maximal same maximal)), ?_⟩
  have total := M.weight_add_zeros
  rw [zeros, List.countP_eq_length_filter, ← Matrix.holes] at total
  omega

end Cropped

end Avoidsat
