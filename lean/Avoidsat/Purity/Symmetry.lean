import Avoidsat.Purity.Basic

/-! # Purity under reversing and permuting axes -/

namespace Avoidsat

open Matrix

variable {M N P Q : Matrix} {S T : Cell → Prop} {kind : Kind} {sides large small : List Nat}
  {c : Cell} {a : Nat}

/-- `f` takes one board to another, and with it the copies and boxes of `P` to those of `Q`. -/
structure Carries (f : Cell → Cell) (source target : List Nat) (P Q : Matrix) : Prop where
  mem : ∀ c ∈ cells source, f c ∈ cells target
  copies : ∀ line, Embeds P.sides source line → ∃ next, Embeds Q.sides target next ∧
    ∀ c ∈ cells Q.sides, ∃ e ∈ cells P.sides,
      P.entry e = Q.entry c ∧ c.mapIdx next = f (e.mapIdx line)
  boxes : ∀ S T : Cell → Prop, (∀ c, S c → c ∈ cells source ∧ T (f c)) →
    countCells source (Box S P.sides) ≤ countCells target (Box T Q.sides)

theorem Carries.containsIn {f} (h : Carries f M.sides N.sides P Q) (copy : M.ContainsIn S P)
    (more : ∀ c ∈ cells M.sides, S c → T (f c) ∧ (M.entry c → N.entry (f c))) :
    N.ContainsIn T Q := by
  obtain ⟨line, embeds, all⟩ := copy
  obtain ⟨next, nextEmbeds, images⟩ := h.copies line embeds
  refine ⟨next, nextEmbeds, fun c hc => ?_⟩
  obtain ⟨e, he, entry, lands⟩ := images c hc
  rw [lands, ← entry]
  exact (more _ (embeds.mem he) (all e he).1).imp_right (· ∘ (all e he).2)

theorem Matrix.Pure.transport {f g} (pure : Q.Pure kind) (forth : Carries f M.sides sides P Q)
    (back : Carries g sides M.sides Q P) (undo : ∀ c ∈ cells M.sides, g (f c) = c)
    (redo : ∀ c ∈ cells sides, f (g c) = c) (dimension : sides.length = Q.sides.length)
    (inside : ∀ {c}, S c → c ∈ cells M.sides)
    (shape : Shape kind sides fun c => c ∈ cells sides ∧ S (g c)) (maximal : M.MaximalIn S P) :
    countCells M.sides (fun c => S c ∧ M.entry c = false) = countCells M.sides (Box S P.sides) := by
  have := forth.mem
  have := back.mem
  let N : Matrix := ⟨sides, fun c => M.entry (g c)⟩
  have count := pure N _ dimension shape
    ⟨fun copy => maximal.1 (back.containsIn (M := N) copy fun _ _ h => ⟨h.2, id⟩),
      fun c cell zero => forth.containsIn (M := M.put (g c)) (N := N.put c)
        (maximal.2 _ cell.2 zero) (by simp only [put_entry, put_sides, N]; grind)⟩
  refine ((countCells_bijection f g ?_ ?_).trans count).trans
    (Nat.le_antisymm (back.boxes _ _ fun _ => id) (forth.boxes _ _ ?_))
  all_goals clear count; grind

/-! ## Reversing -/

variable {axes : Nat → Bool}

def Cell.flip (sides : List Nat) (axes : Nat → Bool) (c : Cell) : Cell :=
  c.mapIdx fun a i => if axes a then sides.getD a 0 - 1 - i else i

theorem Cell.getD_flip (on : c ∈ cells sides) (near : a < sides.length) :
    (Cell.flip sides axes c).getD a 0 =
      if axes a then sides.getD a 0 - 1 - c.getD a 0 else c.getD a 0 :=
  getD_mapIdx ((mem_cells.1 on).1 ▸ near)

theorem Cell.flip_mem (on : c ∈ cells sides) : Cell.flip sides axes c ∈ cells sides :=
  mem_cells.2 ⟨by simp [Cell.flip, (mem_cells.1 on).1], fun a near => by
    have := (mem_cells.1 on).2 a near
    rw [Cell.getD_flip on near]
    split <;> omega⟩

theorem Cell.flip_flip (on : c ∈ cells sides) :
    Cell.flip sides axes (Cell.flip sides axes c) = c := by
  rw [Cell.flip, Cell.flip, List.mapIdx_mapIdx]
  exact (mapIdx_congr on (by grind)).trans (mapIdx_id c)

theorem Matrix.reverse_reverse : ((P.reverse axes).reverse axes).Same P :=
  ⟨rfl, fun _ on => congrArg P.entry (Cell.flip_flip on)⟩

theorem Box.fits {first} (box : Box S small first) (inside : ∀ c, S c → c ∈ cells large)
    (on : c ∈ cells small) (near : a < small.length) :
    first.getD a 0 + small.getD a 0 ≤ large.getD a 0 := by
  have positive := (mem_cells.1 on).2
  obtain ⟨length, last⟩ := mem_cells.1 <| inside _ <|
    box _ (Cell.of_mem (f := (small.getD · 0 - 1)) fun a near => by have := positive a near; omega)
  have := last a (by simp at length; omega)
  rw [getD_mapIdx (by simpa), Cell.getD_of near] at this
  omega

theorem carries_flip (dimension : sides.length = P.sides.length) (same : (P.reverse axes).Same Q) :
    Carries (Cell.flip sides axes) sides sides P Q := by
  obtain ⟨small, entry⟩ := Q
  obtain ⟨rfl : P.sides = small, entries⟩ := same
  refine ⟨fun _ => Cell.flip_mem, fun line embeds => ?_, fun S T maps => ?_⟩
  · refine ⟨fun a i => if axes a then sides.getD a 0 - 1 - line a (P.sides.getD a 0 - 1 - i)
      else line a i, ⟨embeds.1, fun a near => ?_⟩, fun c on =>
        ⟨_, Cell.flip_mem on, entries c on, ?_⟩⟩
    · have picks := embeds.2 a near
      dsimp only
      cases axes a; · exact picks
      generalize P.sides.getD a 0 = k at *
      refine ⟨fun i j _ _ => ?_, fun i _ => ?_⟩ <;> have := picks.2 (k - 1 - i) <;>
        simp only [if_true]
      · have := picks.1 (k - 1 - j) (k - 1 - i); omega
      · omega
    · simp only [Cell.flip, List.mapIdx_mapIdx]
      exact mapIdx_congr on fun a i _ _ => by cases h : axes a <;> simp
  · -- Where the box fits, its first line goes to the mirror image of its last.
    let move (a i : Nat) := if axes a ∧ i + max 1 (P.sides.getD a 0) ≤ sides.getD a 0
      then sides.getD a 0 - max 1 (P.sides.getD a 0) - i else i
    refine countCells_le (·.mapIdx move) (fun first on box => ?_) fun c on e also eq _ _ => ?_
    · obtain ⟨length, inside⟩ := mem_cells.1 on
      refine ⟨mem_cells.2 ⟨by simpa, fun a near => ?_⟩, fun c hc => ?_⟩
      · have := inside a near
        simp only [getD_mapIdx (length ▸ near), move]
        split <;> omega
      · refine Eq.subst (motive := T) ?_ (maps _ (box _ (Cell.flip_mem (axes := axes) hc))).2
        simp only [Cell.flip, List.mapIdx_mapIdx]
        refine mapIdx_congr hc fun a i (near : a < P.sides.length) (_ : i < P.sides.getD a 0) => ?_
        have := box.fits (fun c h => (maps c h).1) hc near
        simp only [getD_mapIdx (c := first) (a := a) (by omega), move, Function.comp]
        cases axes a <;> simp only [Bool.false_eq_true, false_and, true_and, if_true, if_false]
        split <;> omega
    · have twice {c} (on : c ∈ cells sides) : (c.mapIdx move).mapIdx move = c := by
        rw [List.mapIdx_mapIdx]
        exact (mapIdx_congr on (by simp only [move, Function.comp]; grind)).trans (mapIdx_id c)
      rw [← twice on, ← twice also, eq]

theorem Shape.all (shape : Shape .boards sides S) {e} (some : S e) (on : c ∈ cells sides) : S c :=
  have inside := (mem_cells.1 on).2
  have origin (c) : Cell.Le (Cell.of sides.length fun _ => 0) c :=
    Cell.le_of Cell.length_of fun a near => by rw [Cell.getD_of near]; omega
  shape.up rfl (shape.down rfl some (Cell.of_mem fun a near => by have := inside a near; omega)
    (origin e)) on (origin c)

theorem Matrix.Pure.of_flip {other : Kind} (pure : (P.reverse axes).Pure other)
    (shapes : ∀ sides S, Shape kind sides S →
      Shape other sides fun c => c ∈ cells sides ∧ S (Cell.flip sides axes c)) : P.Pure kind :=
  fun _ _ dimension shape => pure.transport (carries_flip dimension (.refl _))
    (carries_flip (P := P.reverse axes) dimension reverse_reverse) (fun _ => Cell.flip_flip)
    (fun _ => Cell.flip_flip) dimension shape.inside (shapes _ _ shape)

theorem Matrix.Pure.of_reverse (pure : (P.reverse axes).Pure .boards) : P.Pure .boards :=
  pure.of_flip fun _ _ shape =>
    have all {c e} (some : _ ∧ _) (on : c ∈ _) :=
      And.intro on (shape.all (e := Cell.flip _ axes e) some.2 (Cell.flip_mem (axes := axes) on))
    ⟨And.left, fun some _ on _ _ => all some on, fun _ _ _ some on _ => all some on,
      fun _ _ _ some on _ => all some on⟩

theorem Matrix.Pure.reverse (pure : P.Pure .boards) : (P.reverse axes).Pure .boards :=
  (pure.congr reverse_reverse.symm).of_reverse

/-- The half turn exchanges down-sets and up-sets. -/
theorem Matrix.Pure.of_turn (pure : P.turn.Pure kind) : P.Pure ⟨kind.up, kind.down⟩ :=
  pure.of_flip fun sides _ shape =>
    have flips {c e} (on : c ∈ cells sides) (also : e ∈ cells sides) (le : Cell.Le c e) :
        Cell.Le (Cell.flip sides (fun _ => true) e) (Cell.flip sides (fun _ => true) c) :=
      Cell.le_of (mem_cells.1 (Cell.flip_mem also)).1 fun a near => by
        rw [Cell.getD_flip on near, Cell.getD_flip also near]
        exact Nat.sub_le_sub_left (le a) _
    ⟨And.left, fun low high on above below => ⟨on, shape.convex high.2 low.2 (Cell.flip_mem on)
        (flips on high.1 below) (flips low.1 on above)⟩,
      fun h _ _ high on le => ⟨on, shape.up h high.2 (Cell.flip_mem on) (flips on high.1 le)⟩,
      fun h _ _ low on le => ⟨on, shape.down h low.2 (Cell.flip_mem on) (flips low.1 on le)⟩⟩

theorem Matrix.Pure.turn (pure : P.Pure kind) : P.turn.Pure ⟨kind.up, kind.down⟩ :=
  Pure.of_turn (P := P.turn) (pure.congr reverse_reverse.symm)

/-! ## Permuting -/

variable {σ τ : Nat → Nat} {d : Nat}

/-- The cell whose axis `a` is axis `σ a` of `c`. -/
def Cell.pick (d : Nat) (σ : Nat → Nat) (c : Cell) : Cell := Cell.of d fun a => c.getD (σ a) 0

/-- `σ` and `τ` permute `d` axes, and undo each other. -/
def Inverse (d : Nat) (σ τ : Nat → Nat) : Prop :=
  ∀ a, a < d → σ a < d ∧ τ a < d ∧ σ (τ a) = a ∧ τ (σ a) = a

theorem Inverse.symm (h : Inverse d σ τ) : Inverse d τ σ := fun a near => by
  have := h a near
  omega

theorem Inverse.pick_pick (h : Inverse d σ τ) (length : c.length = d) :
    Cell.pick d τ (Cell.pick d σ c) = c :=
  Cell.of_eq length fun a near => by rw [Cell.pick, Cell.getD_of (h a near).2.1, (h a near).2.2.1]

theorem Inverse.pick_mem (h : Inverse d σ τ) (length : sides.length = d) (on : c ∈ cells sides) :
    Cell.pick d σ c ∈ cells (Cell.pick d σ sides) := by
  refine mem_cells.2 ⟨by simp [Cell.pick], fun a near => ?_⟩
  simp only [Cell.pick, Cell.length_of] at near ⊢
  rw [Cell.getD_of near, Cell.getD_of near]
  exact (mem_cells.1 on).2 _ (length ▸ (h a near).1)

theorem Inverse.pick_back (h : Inverse d σ τ) (length : sides.length = d)
    (on : c ∈ cells (Cell.pick d σ sides)) :
    Cell.pick d τ c ∈ cells sides ∧ Cell.pick d σ (Cell.pick d τ c) = c :=
  ⟨h.pick_pick length ▸ h.symm.pick_mem Cell.length_of on,
    h.symm.pick_pick ((mem_cells.1 on).1.trans Cell.length_of)⟩

theorem Inverse.carries (h : Inverse d σ τ) (board : sides.length = d)
    (pattern : P.sides.length = d) (small : Q.sides = Cell.pick d σ P.sides)
    (entries : ∀ c ∈ cells P.sides, Q.entry (Cell.pick d σ c) = P.entry c) :
    Carries (Cell.pick d σ) sides (Cell.pick d σ sides) P Q := by
  have lands {c} (on : c ∈ cells Q.sides) (line : Nat → Nat → Nat) :
      Cell.pick d σ ((Cell.pick d τ c).mapIdx line) = c.mapIdx fun a => line (σ a) := by
    have length : c.length = d := (mem_cells.1 (small ▸ on)).1.trans Cell.length_of
    refine Cell.of_eq (by simpa) fun a near => ?_
    have ⟨inside, _, _, undo⟩ := h a near
    rw [getD_mapIdx (by simpa [Cell.pick]), getD_mapIdx (by omega), Cell.pick, Cell.getD_of inside,
      undo]
  refine ⟨fun _ => h.pick_mem board, fun line embeds => ?_, fun S T maps => ?_⟩
  · refine ⟨fun a => line (σ a), ⟨by simp [small, Cell.pick], fun a near => ?_⟩, fun c on => ?_⟩
    · simp only [small, Cell.pick, Cell.length_of] at near ⊢
      rw [Cell.getD_of near, Cell.getD_of near]
      exact embeds.2 _ (board ▸ (h a near).1)
    · have ⟨back, redo⟩ := h.pick_back pattern (small ▸ on)
      exact ⟨_, back, by rw [← entries _ back, redo], (lands on line).symm⟩
  · refine countCells_le (Cell.pick d σ) (fun first on box => ⟨h.pick_mem board on, fun c hc => ?_⟩)
      fun c on e also eq _ _ => ?_
    · refine Eq.subst (motive := T) ?_ (maps _ (box _ (h.pick_back pattern (small ▸ hc)).1)).2
      rw [lands hc]
      exact mapIdx_congr hc fun a i near _ => by
        rw [Cell.pick, Cell.getD_of (by simpa [small, Cell.pick] using near)]
    · rw [← h.pick_pick ((mem_cells.1 on).1.trans board), eq,
        h.pick_pick ((mem_cells.1 also).1.trans board)]

theorem Matrix.Pure.of_axes (pure : Q.Pure kind) (h : Inverse P.sides.length σ τ)
    (small : Q.sides = Cell.pick P.sides.length σ P.sides)
    (entries : ∀ c ∈ cells P.sides, Q.entry (Cell.pick P.sides.length σ c) = P.entry c) :
    P.Pure kind := fun M S dimension shape => by
  have length : Q.sides.length = P.sides.length := small ▸ Cell.length_of
  have back := h.symm.carries (sides := Cell.pick P.sides.length σ M.sides) (P := Q) (Q := P)
    Cell.length_of length (by rw [small, h.pick_pick rfl]) fun c on => by
      have ⟨back, redo⟩ := h.pick_back rfl (small ▸ on)
      rw [← entries _ back, redo]
  rw [h.pick_pick dimension] at back
  have picks {c e} (le : Cell.Le c e) :
      Cell.Le (Cell.pick P.sides.length τ c) (Cell.pick P.sides.length τ e) :=
    Cell.le_of Cell.length_of fun a near => by
      simpa only [Cell.pick, Cell.getD_of near] using le _
  exact pure.transport (h.carries dimension rfl small entries) back
    (fun c on => h.pick_pick ((mem_cells.1 on).1.trans dimension))
    (fun c on => (h.pick_back dimension on).2) (Cell.length_of.trans length.symm) shape.inside
    ⟨And.left, fun low high on above below =>
        ⟨on, shape.convex low.2 high.2 (back.mem _ on) (picks above) (picks below)⟩,
      fun h _ _ high on le => ⟨on, shape.down h high.2 (back.mem _ on) (picks le)⟩,
      fun h _ _ low on le => ⟨on, shape.up h low.2 (back.mem _ on) (picks le)⟩⟩

/-- The matrix whose axes 0, 1, … are the axes `order` of `P`. -/
def Matrix.permute (P : Matrix) (order : List Nat) : Matrix :=
  ⟨Cell.pick order.length (order.getD · 0) P.sides,
    fun c => P.entry (Cell.pick order.length order.idxOf c)⟩

instance : Decidable (Inverse d σ τ) := by unfold Inverse; infer_instance

theorem Matrix.Pure.of_permute (order : List Nat) (pure : (P.permute order).Pure kind)
    (h : order.length = P.sides.length ∧ Inverse order.length (order.getD · 0) order.idxOf :=
      by decide +kernel) : P.Pure kind := by
  refine pure.of_axes (h.1 ▸ h.2) (h.1 ▸ rfl) fun c on => congrArg P.entry ?_
  rw [← h.1, h.2.pick_pick ((mem_cells.1 on).1.trans h.1.symm)]

theorem Matrix.Pure.permute (pure : P.Pure kind) (order : List Nat)
    (h : order.length = P.sides.length ∧ Inverse order.length (order.getD · 0) order.idxOf :=
      by decide +kernel) : (P.permute order).Pure kind := by
  have length : (P.permute order).sides.length = order.length := Cell.length_of
  refine pure.of_axes (length ▸ h.2.symm) ?_ ?_ <;> rw [length]
  · exact (h.2.pick_pick h.1.symm).symm
  · exact fun _ _ => rfl

theorem Matrix.Pure.of_transpose (pure : P.transpose.Pure kind) : P.Pure kind := by
  have picked {c : Cell} (length : c.length = P.sides.length) :
      Cell.pick P.sides.length (P.sides.length - 1 - ·) c = c.reverse :=
    Cell.of_eq (by simpa) fun a near => by grind
  refine pure.of_axes (τ := (P.sides.length - 1 - ·)) (fun a near => by dsimp only; omega)
    (picked rfl).symm fun c on => ?_
  simp [picked (mem_cells.1 on).1, Matrix.transpose]

@[simp] theorem Matrix.transpose_transpose : P.transpose.transpose = P := by simp [transpose]

theorem Matrix.Pure.transpose (pure : P.Pure kind) : P.transpose.Pure kind :=
  Pure.of_transpose (by simpa)

theorem Matrix.pure_image (image : Q ∈ P.images) : Q.Pure .boards ↔ P.Pure .boards := by
  have reversed {P : Matrix} {axes} : (P.reverse axes).Pure .boards ↔ P.Pure .boards :=
    ⟨.of_reverse, .reverse⟩
  have transposed : P.transpose.Pure .boards ↔ P.Pure .boards := ⟨.of_transpose, .transpose⟩
  revert Q
  simp [images, turn, mirror, reversed, transposed]

end Avoidsat
