import Avoidsat.Placement

/-!
# Quick checks of one matrix

To show that a matrix avoids a pattern, try every choice of lines on all axes but the first, and
match the slices of the first greedily. Slices are bit masks. To show a copy, name it.
-/

namespace Avoidsat

/-- The cells as bits. Nothing relies on their numbers being distinct. -/
def mask (sides : List Nat) (cs : List Cell) : Nat :=
  cs.foldr (fun c bits => Nat.lor (Nat.shiftLeft 1 (number c sides)) bits) 0
where
  number : Cell → List Nat → Nat
    | x :: c, side :: sides => Nat.add x (Nat.mul side (number c sides))
    | _, _ => 0

theorem testBit_mask {sides cs i} :
    (mask sides cs).testBit i ↔ ∃ c ∈ cs, mask.number c sides = i := by
  induction cs with
  | nil => simp [mask]
  | cons c cs ih =>
    show (1 <<< _ ||| mask sides cs).testBit i ↔ _
    simp [Nat.one_shiftLeft, Nat.testBit_two_pow, ih]

theorem mask_subset {sides small large} (h : ∀ c ∈ small, c ∈ large) :
    Nat.land (mask sides small) (mask sides large) = mask sides small := by
  refine Nat.eq_of_testBit_eq fun i => ?_
  show (_ &&& _ : Nat).testBit i = _
  simp only [Nat.testBit_and, Bool.and_eq_left_iff_imp, testBit_mask]
  exact fun ⟨c, hc, same⟩ => ⟨c, h c hc, same⟩

/-- The `wanted` masks lie within some of the `given` ones, in order. -/
def greedy : (given wanted : List Nat) → Bool
  | _, [] => true
  | [], _ => false
  | g :: given, w :: wanted =>
    bif Nat.beq (Nat.land w g) w then greedy given wanted else greedy given (w :: wanted)

theorem greedy_complete {given wanted : List Nat} {f} (h : Picks wanted.length given.length f)
    (within : ∀ i, i < wanted.length →
      Nat.land (wanted.getD i 0) (given.getD (f i) 0) = wanted.getD i 0) : greedy given wanted := by
  induction given generalizing wanted f with
  | nil => cases wanted; rfl; cases h.2 0 (by simp)
  | cons g given ih =>
    obtain _ | ⟨w, wanted⟩ := wanted; · rfl
    have skip {wanted : List Nat} {f} (h : Picks wanted.length (given.length + 1) f)
        (late : ∀ i, i < wanted.length → 0 < f i) (within : ∀ i, i < wanted.length →
          Nat.land (wanted.getD i 0) ((g :: given).getD (f i) 0) = wanted.getD i 0) :
        greedy given wanted := by
      refine ih (f := (f · - 1)) ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ fun i hi => ?_
      · have := h.1 i j; have := late i; simp only; omega
      · have := h.2 i; have := late i; simp only; omega
      · rw [← List.getD_cons_succ (x := g) (xs := given), Nat.sub_add_cancel (late i hi),
          within i hi]
    have late (i) (hi : i < wanted.length) : 0 < f (i + 1) :=
      Nat.zero_lt_of_lt (h.1 0 _ (by omega) (by simpa))
    rw [greedy, Bool.cond_eq_ite]
    split
    · exact skip h.tail late fun i hi => within (i + 1) (by simpa)
    next missed =>
      refine skip h
        (Nat.forall_lt_succ_left.2 ⟨Nat.pos_of_ne_zero fun first => missed ?_, late⟩) within
      exact Nat.beq_eq ▸ (first ▸ within 0 (by simp) :)

namespace Matrix

variable {M P : Matrix} {patterns : List Matrix}

/-- The ones of slice `x` across the first axis, without their first line. -/
def slice (M : Matrix) (x : Nat) : List Cell :=
  (cells M.sides.tail).filter fun c => M.entry (x :: c)

def lacks (M P : Matrix) : Bool :=
  match M.sides, P.sides with
  | n :: large, k :: small =>
    let given := (List.range n).map fun x => mask large (M.slice x)
    let slices := (List.range k).map P.slice
    (placements small large).all fun placement =>
      !greedy given (slices.map fun slice => mask large (slice.map placement.apply))
  | _, _ => false

theorem avoids_of_lacks (h : patterns.all M.lacks = true) : M.Avoids patterns := by
  intro P hP copy
  have h := List.all_eq_true.1 h P hP
  obtain ⟨line, embeds, all⟩ := contains_iff.1 copy
  unfold lacks at h
  split at h
  next n large k small hM hP =>
    rw [hM, hP, embeds_cons] at embeds
    obtain ⟨placement, mem, _, same, _⟩ := embeds.2.placed
    have h := List.all_eq_true.1 h placement mem
    rw [greedy_complete (f := line 0) (by simpa using embeds.1) fun i hi => ?_] at h; · cases h
    have hi : i < k := by simpa using hi
    simp only [List.getD_eq_getElem?_getD, List.getElem?_map, List.getElem?_range hi,
      List.getElem?_range (embeds.1.2 i hi), Option.map_some, Option.getD_some]
    refine mask_subset (List.forall_mem_map.2 fun c hc => ?_)
    simp only [slice, List.mem_filter, hM, hP, List.tail_cons] at hc ⊢
    rw [same c hc.1]
    exact ⟨embeds.2.mem hc.1, by
      simpa using all (i :: c) (mem_ones.2 ⟨hP ▸ mem_cells_cons.2 ⟨i, hi, c, hc.1, rfl⟩, hc.2⟩)⟩
  next => cases h

/-- A pattern's place in the list, and the lines of a copy of it. -/
abbrev Copy := Nat × Placement

def shows (M : Matrix) (patterns : List Matrix) (copy : Copy) : Bool :=
  patterns[copy.1]?.any (M.hasCopy · copy.2)

theorem not_avoids (copy : Copy) (h : M.shows patterns copy = true) : ¬ M.Avoids patterns := by
  obtain ⟨P, found, h⟩ := (Option.any_eq_true _ _).1 h
  exact fun avoids => avoids P (List.mem_of_getElem? found) (hasCopy_sound h)

/-- There is a copy for each of the cells in turn, which a one there would complete. -/
def blocks (M : Matrix) (patterns : List Matrix) : List Cell → List Copy → Bool
  | [], _ => true
  | c :: rest, copy :: copies => (M.put c).shows patterns copy && M.blocks patterns rest copies
  | _, [] => false

def isMaximal (M : Matrix) (patterns : List Matrix) (copies : List (List Copy)) : Bool :=
  patterns.all M.lacks && M.blocks patterns ((cells M.sides).filter (!M.entry ·)) copies.flatten

theorem Avoids.maximal {copies} (avoids : M.Avoids patterns)
    (blocks : M.blocks patterns ((cells M.sides).filter (!M.entry ·)) copies) :
    M.Maximal patterns := by
  have each (zeros copies) (h : M.blocks patterns zeros copies) :
      ∀ c ∈ zeros, ¬ (M.put c).Avoids patterns := by
    fun_induction Matrix.blocks M patterns zeros copies with
    | case1 => nofun
    | case2 c rest copy copies ih =>
      have h := Bool.and_eq_true_iff.1 h
      exact List.forall_mem_cons.2 ⟨not_avoids copy h.1, ih h.2⟩
    | case3 => cases h
  exact ⟨avoids, fun c ⟨on, zero, avoids⟩ => each _ _ blocks c (by simp [on, zero]) avoids⟩

theorem maximal_of_copies (copies) (h : M.isMaximal patterns copies = true) :
    M.Maximal patterns :=
  have ⟨lacks, blocks⟩ := Bool.and_eq_true_iff.1 h
  (avoids_of_lacks lacks).maximal blocks

theorem not_maximal (c : Cell)
    (h : ((cells M.sides).contains c && !M.entry c && patterns.all (M.put c).lacks) = true) :
    M.Avoids patterns ∧ ¬ M.Maximal patterns := by
  simp only [Bool.and_eq_true, List.contains_iff_mem, Bool.not_eq_true'] at h
  have legal : M.Legal patterns c := ⟨h.1.1, h.1.2, avoids_of_lacks h.2⟩
  exact ⟨legal.avoids, fun maximal => maximal.2 c legal⟩

end Matrix

end Avoidsat
