import Avoidsat.Sufficiency

/-! # The characterisation is blind to turns and reflections -/

namespace Avoidsat.Matrix

variable {P Q R : Matrix} {h w : Nat} {one : Nat → Nat → Prop}

theorem Planar.is (planar : P.Planar) : ∃ h w one, P.Is (h + 1) (w + 1) one :=
  have ⟨h, w, sides⟩ := planar
  ⟨h, w, (P.entry [·, ·]), sides, fun _ _ _ _ => .rfl⟩

theorem Planar.transpose (planar : P.Planar) : P.transpose.Planar :=
  have ⟨h, w, _, is⟩ := planar.is
  ⟨w, h, is.transpose.1⟩

theorem Same.is (same : P.Same Q) (is : P.Is h w one) : Q.Is h w one :=
  ⟨same.1 ▸ is.1, fun i hi j hj => same.2 _ (is.1 ▸ pair_mem_cells.2 ⟨hi, hj⟩) ▸ is.2 i hi j hj⟩

theorem Same.planar (same : P.Same Q) (planar : P.Planar) : Q.Planar :=
  planar.imp fun _ => .imp fun _ => same.1.symm.trans

theorem Same.reverse {axes} (same : P.Same Q) : (P.reverse axes).Same (Q.reverse axes) :=
  ⟨same.1, fun _ on => (same.2 _ (Cell.flip_mem on)).trans (by rw [same.1]; rfl)⟩

theorem Same.transpose (same : P.Same Q) (planar : P.Planar) : P.transpose.Same Q.transpose :=
  have ⟨_, _, _, is⟩ := planar.is
  is.transpose.same (same.is is).transpose

theorem Same.corner (same : P.Same Q) (planar : P.Planar) : P.entry [0, 0] = Q.entry [0, 0] :=
  have ⟨_, _, sides⟩ := planar
  same.2 _ (sides ▸ pair_mem_cells.2 (by omega))

/-- Proves that two ways to turn and reflect a pattern with these sides agree. -/
local macro "same_cells " sides:ident : tactic => `(tactic| (
  refine ⟨by simp [turn, mirror, reverse, transpose, $sides:ident], fun c on => ?_⟩
  simp only [turn, mirror, reverse, transpose, $sides:ident, List.reverse_cons, List.reverse_nil,
    List.nil_append, List.cons_append, mem_cells_two] at on
  obtain ⟨i, j, hi, hj, cell⟩ := on
  subst cell
  simp [turn, mirror, reverse, transpose, $sides:ident, Nat.sub_sub_self (Nat.le_of_lt_succ hi),
    Nat.sub_sub_self (Nat.le_of_lt_succ hj)]))

/-- A property of patterns in the plane that mirrors and transposing keep. -/
structure Symmetric (p : Matrix → Prop) : Prop where
  planar : ∀ {P}, p P → P.Planar
  congr : ∀ {P Q}, p P → P.Same Q → p Q
  mirror : ∀ {P}, p P → p P.mirror
  transpose : ∀ {P}, p P → p P.transpose

theorem Symmetric.turn {p} (symmetric : Symmetric p) (h : p P) : p P.turn := by
  obtain ⟨_, _, sides⟩ := symmetric.planar h
  refine symmetric.congr (symmetric.mirror (symmetric.transpose (symmetric.mirror
    (symmetric.transpose h)))) ?_
  same_cells sides

theorem Symmetric.of_image {p} (symmetric : Symmetric p) (image : Q ∈ P.images) (h : p Q) :
    p P := by
  have mirror {P : Matrix} (h : p P.mirror) := symmetric.congr (symmetric.mirror h) reverse_reverse
  have turn {P : Matrix} (h : p P.turn) := symmetric.congr (symmetric.turn h) reverse_reverse
  obtain ⟨R, either, image⟩ := List.mem_flatMap.1 image
  simp only [List.mem_cons, List.not_mem_nil, or_false] at either image
  have h : p R := by
    obtain rfl | rfl | rfl | rfl := image
    · exact h
    · exact turn h
    · exact mirror h
    · exact mirror (turn h)
  obtain rfl | rfl := either
  · exact h
  · simpa using symmetric.transpose h

theorem Spine.imp (spine : P.Spine) (same : ∀ R ∈ P.images, ∃ S ∈ Q.images, R.Same S) : Q.Spine :=
  have ⟨R, image, upright⟩ := spine
  (same R image).imp fun _ => .imp_right fun same => upright.imp same.is

theorem symmetric_spine : Symmetric Spine := by
  refine ⟨Spine.plane, fun spine same => spine.imp ?_, fun spine => spine.imp ?_,
    fun spine => spine.imp ?_⟩
  · have other := same.transpose spine.plane
    simp [images, turn, mirror, same, same.reverse, same.reverse.reverse, other, other.reverse,
      other.reverse.reverse]
  · obtain ⟨_, _, sides⟩ := spine.plane
    simp only [images, List.flatMap_cons, List.flatMap_nil, List.cons_append, List.nil_append,
      List.forall_mem_cons]
    have nth {l : List Matrix} {R : Matrix} (n : Nat) (same : R.Same (l.getD n R))
        (inside : n < l.length := by simp) : ∃ S ∈ l, R.Same S :=
      ⟨l[n], List.getElem_mem inside, by simpa [inside] using same⟩
    refine ⟨nth 2 ?_, nth 3 ?_, nth 0 ?_, nth 1 ?_, nth 7 ?_, nth 6 ?_, nth 5 ?_, nth 4 ?_, nofun⟩
    all_goals simp only [List.getD_cons_succ, List.getD_cons_zero]; same_cells sides
  · simp [images, Same.refl]

theorem FirstBlock.congr (block : P.FirstBlock) (same : P.Same Q) : Q.FirstBlock :=
  have planar := block.pure.2
  block.imp (.imp (symmetric_spine.congr · same) (same.reverse.corner planar).symm.trans) <|
    .imp (.imp fun _ => .imp_right same.is) <|
      .imp (.imp fun _ => .imp_right (same.transpose planar).is) (.imp fun _ => .imp_right same.is)

theorem Planar.turn_transpose (planar : P.Planar) : P.turn.transpose.Same P.transpose.turn := by
  obtain ⟨_, _, sides⟩ := planar
  same_cells sides

theorem FirstBlock.transpose (block : P.FirstBlock) : P.transpose.FirstBlock := by
  have planar := block.pure.2
  obtain ⟨spine, corner⟩ | hook | hook | ⟨k, long, is⟩ := block
  · exact .inl ⟨symmetric_spine.transpose spine,
      (planar.turn_transpose.symm.corner planar.transpose).trans corner⟩
  · exact .inr (.inr (.inl (by simpa)))
  · exact .inr (.inl hook)
  · exact .inr (.inr (.inr ⟨k, long, is.transpose.congr (by omega)⟩))

theorem MiddleBlock.transpose (block : P.MiddleBlock) : P.transpose.MiddleBlock :=
  have planar : P.Planar := block.1.plane
  ⟨symmetric_spine.transpose block.1, block.2.1,
    (planar.turn_transpose.symm.corner planar.transpose).trans block.2.2⟩

theorem MiddleBlock.turn (block : P.MiddleBlock) : P.turn.MiddleBlock :=
  ⟨symmetric_spine.turn block.1, block.2.2,
    (Same.corner (P := P.turn.turn) reverse_reverse block.1.plane).trans block.2.1⟩

theorem Same.plus {S : Matrix} (left : P.Same Q) (right : R.Same S) (first : P.Planar)
    (second : R.Planar) : (P.plus R).Same (Q.plus S) :=
  have ⟨_, _, _, is⟩ := first.is
  have ⟨_, _, _, also⟩ := second.is
  (is.plus also).same ((left.is is).plus (right.is also))

theorem Planar.transpose_plus (first : P.Planar) (second : Q.Planar) :
    (P.transpose.plus Q.transpose).Same (P.plus Q).transpose :=
  have ⟨_, _, _, is⟩ := first.is
  have ⟨_, _, _, also⟩ := second.is
  (is.transpose.plus also.transpose).same
    ((is.plus also).transpose.congr fun _ _ _ _ => or_congr and_left_comm and_left_comm)

theorem Planar.turn_plus (first : P.Planar) (second : Q.Planar) :
    (Q.turn.plus P.turn).Same (P.plus Q).turn := by
  obtain ⟨p, q, one, is⟩ := first.is
  obtain ⟨h, w, other, also⟩ := second.is
  refine (also.turn.plus is.turn).same ((is.plus also).turn.reword (by omega) (by omega)
    fun i j _ _ => or_comm.trans (or_congr ?_ ?_)) <;>
    exact ⟨fun ⟨_, _, h⟩ => ⟨by omega, by omega, cast (by congr 1 <;> omega) h⟩,
      fun ⟨_, _, h⟩ => ⟨by omega, by omega, cast (by congr 1 <;> omega) h⟩⟩

theorem Planar.plus_assoc (first : P.Planar) (second : Q.Planar) (third : R.Planar) :
    ((P.plus Q).plus R).Same (P.plus (Q.plus R)) := by
  obtain ⟨p, q, one, a⟩ := first.is
  obtain ⟨h, w, other, b⟩ := second.is
  obtain ⟨_, _, last, c⟩ := third.is
  refine ((a.plus b).plus c).same
    ((a.plus (b.plus c)).reword (by omega) (by omega) fun i j _ _ => ?_)
  simp only [Nat.sub_sub]
  generalize one i j = x, other _ _ = y, last _ _ = z
  by_cases x <;> by_cases y <;> by_cases z <;>
    simp only [*, and_true, and_false, or_false, false_or] <;> omega

/-- A first block and any number of middle blocks. -/
inductive Opening : Matrix → Prop
  | first {P : Matrix} : P.FirstBlock → Opening P
  | plus {P B : Matrix} : Opening P → B.MiddleBlock → Opening (P.plus B)

theorem Opening.planar (opening : P.Opening) : P.Planar := by
  induction opening with
  | first block => exact block.pure.2
  | plus _ block ih => exact ih.plus block.1.plane

theorem sumOfBlocks_iff :
    P.SumOfBlocks ↔ ∃ A B : Matrix, A.Opening ∧ B.LastBlock ∧ P.Same (A.plus B) := by
  refine ⟨fun ⟨_, middle, _, first, blocks, rest⟩ => ⟨_, _,
    middle.foldlRecOn plus (.first first) fun _ opening B mem => opening.plus (blocks B mem), rest⟩,
    fun ⟨A, B, opening, rest⟩ => ?_⟩
  suffices ∃ (first : Matrix) (middle : List Matrix), first.FirstBlock ∧
      (∀ B ∈ middle, B.MiddleBlock) ∧ middle.foldl plus first = A by
    obtain ⟨first, middle, block, blocks, rfl⟩ := this
    exact ⟨first, middle, B, block, blocks, rest⟩
  clear rest
  induction opening with
  | first block => exact ⟨_, [], block, nofun, rfl⟩
  | @plus _ B _ next ih =>
    obtain ⟨first, middle, block, blocks, rfl⟩ := ih
    exact ⟨first, middle ++ [B], block, List.forall_mem_append.2 ⟨blocks, by simpa⟩, by simp⟩

theorem SumOfBlocks.congr (sum : P.SumOfBlocks) (same : P.Same Q) : Q.SumOfBlocks :=
  have ⟨first, middle, last, a, b, c, whole⟩ := sum
  ⟨first, middle, last, a, b, c, same.symm.trans whole⟩

theorem Opening.transpose (opening : P.Opening) : ∃ Q : Matrix, Q.Opening ∧ Q.Same P.transpose := by
  induction opening with
  | first block => exact ⟨_, .first block.transpose, .refl _⟩
  | plus opening block ih =>
    have ⟨Q, other, same⟩ := ih
    exact ⟨_, other.plus block.transpose,
      (same.plus (.refl _) other.planar block.transpose.1.plane).trans
        (opening.planar.transpose_plus block.1.plane)⟩

theorem SumOfBlocks.transpose (sum : P.SumOfBlocks) : P.transpose.SumOfBlocks := by
  obtain ⟨A, B, opening, last, whole⟩ := sumOfBlocks_iff.1 sum
  obtain ⟨Q, other, same⟩ := opening.transpose
  have planar : B.Planar := (FirstBlock.pure last).2
  exact sumOfBlocks_iff.2 ⟨Q, B.transpose, other,
    (FirstBlock.transpose last).congr planar.turn_transpose,
    (whole.transpose sum.pure.2).trans (((same.plus (.refl _) other.planar planar.transpose).trans
      (opening.planar.transpose_plus planar)).symm)⟩

theorem Opening.plus_turn (opening : P.Opening) (other : Q.Opening) :
    (Q.plus P.turn).SumOfBlocks := by
  induction opening generalizing Q with
  | first block => exact sumOfBlocks_iff.2 ⟨_, _, other, block.congr reverse_reverse.symm, .refl _⟩
  | @plus A B opening block ih =>
    have last : A.turn.Planar := opening.planar
    have middle : B.turn.Planar := block.1.plane
    exact (ih (other.plus block.turn)).congr ((other.planar.plus_assoc middle last).trans
      ((Same.refl _).plus (opening.planar.turn_plus block.1.plane) other.planar (middle.plus last)))

theorem SumOfBlocks.turn (sum : P.SumOfBlocks) : P.turn.SumOfBlocks :=
  have ⟨_, B, opening, last, whole⟩ := sumOfBlocks_iff.1 sum
  (opening.plus_turn (.first last)).congr
    ((opening.planar.turn_plus (Q := B) (FirstBlock.pure last).2).trans whole.symm.reverse)

theorem symmetric_characterised : Symmetric Characterised := by
  refine ⟨(·.pure.2), fun h same => h.imp (symmetric_spine.congr · same)
      (.imp (·.congr same) (·.congr same.reverse)),
    fun h => h.imp symmetric_spine.mirror (·.symm.imp_right (·.congr reverse_reverse.symm)),
    fun h => h.imp symmetric_spine.transpose (.imp (·.transpose) (·.transpose.turn.congr ?_))⟩
  obtain ⟨_, _, sides⟩ := h.pure.2
  same_cells sides

end Avoidsat.Matrix
