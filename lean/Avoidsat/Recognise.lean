import Avoidsat.Grid

/-!
# Recognising the patterns of the characterisation

Whatever these tests accept is characterised. The census shows that they miss no small pattern.
-/

namespace Avoidsat

open Matrix

/-- One more than the last number below `n` that passes the test, or 0. -/
def reach (n : Nat) (test : Nat → Bool) : Nat :=
  match n with
  | 0 => 0
  | n + 1 => bif test n then n + 1 else reach n test

namespace Grid

def isUpright (G : Grid) : Bool :=
  let n := G.columns
  let up := (reach n (G.one 0)).pred
  let down := (reach n (G.one G.rows.pred)).pred
  G.rows.beq 1 && Nat.blt 0 n && G.fits (fun _ _ => true) ||
  (G.rows.beq 2 || G.rows.beq 3) && up.blt n && down.blt n &&
    (G.fits (fun i j => i.beq 0 && j.beq up || i.beq 1 || i.beq 2 && j.beq down) ||
      Nat.ble 2 n && G.fits (fun i j => bif i.beq 1 then !j.beq up else j.beq up) ||
      Nat.blt 0 down &&
        G.fits fun i j => i.beq 0 && j.ble 1 || i.beq 1 && Nat.blt 0 j || i.beq 2 && j.beq down)

def isSpine (G : Grid) : Bool := G.images.any isUpright

def isHook (G : Grid) : Bool :=
  G.rows.beq 2 && Nat.ble 2 G.columns &&
    G.fits fun i j => bif i.beq 0 then j.succ.beq G.columns else !j.succ.beq G.columns

def isDecreasing (G : Grid) : Bool :=
  G.rows.beq G.columns && Nat.blt 0 G.rows && G.fits fun i j => (i.add j).succ.beq G.rows

def isMiddle (G : Grid) : Bool := G.one 0 0 && G.turn.one 0 0 && G.isSpine

def isFirst (G : Grid) : Bool :=
  G.isDecreasing || G.turn.one 0 0 && G.isSpine || G.isHook || G.transpose.isHook

/-- The sides of the first block of a direct sum, given that it has at least so many rows. Nothing
relies on them being right. -/
def firstCut (G : Grid) : (fuel rows : Nat) → Nat × Nat
  | 0, _ => (G.rows, G.columns)
  | fuel + 1, rows =>
    let wide := reach G.columns fun j => !allBelow rows fun i => !G.one i j
    let tall := reach G.rows fun i => !allBelow wide fun j => !G.one i j
    bif tall.ble rows then (rows, wide) else G.firstCut fuel tall

/-- The block after `top` rows and `left` columns has only zeros above it and to its left. -/
def apart (G : Grid) (top left rows columns : Nat) : Bool :=
  (G.part 0 left top columns).fits (fun _ _ => false) &&
    (G.part top 0 rows left).fits fun _ _ => false

/-- After the first `top` rows and `left` columns come middle blocks, and a last block. -/
def endsWell (G : Grid) : (fuel top left : Nat) → Bool
  | 0, _, _ => false
  | fuel + 1, top, left =>
    match (G.part top left (G.rows.sub top) (G.columns.sub left)).firstCut G.rows 1 with
    | (rows, columns) =>
      G.apart top left rows columns &&
        bif (top.add rows).beq G.rows && (left.add columns).beq G.columns
        then (G.part top left rows columns).turn.isFirst
        else (G.part top left rows columns).isMiddle &&
          G.endsWell fuel (top.add rows) (left.add columns)

def isSum (G : Grid) : Bool :=
  match G.firstCut G.rows 1 with
  | (rows, columns) =>
    rows.blt G.rows && (G.part 0 0 rows columns).isFirst && G.endsWell G.rows rows columns

def isCharacterised (G : Grid) : Bool := G.isSpine || G.isSum || G.mirror.isSum

end Grid

namespace Matrix

variable {P : Matrix} {G : Grid} {top left rows columns : Nat}

theorem Shows.upright (shown : P.Shows G) (h : G.isUpright) : P.Upright := by
  simp only [Grid.isUpright, Bool.or_eq_true, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq,
    Nat.ble_eq] at h
  generalize (reach _ (G.one 0)).pred = up, (reach _ (G.one G.rows.pred)).pred = down at h
  obtain ⟨⟨row, wide⟩, fits⟩ | ⟨⟨⟨height, above⟩, below⟩, (fits | ⟨wide, fits⟩) | ⟨late, fits⟩⟩ := h
  · exact .row _ wide (row ▸ shown.is fits (by simp))
  · exact .plain _ _ _ _ height above below (shown.is fits (by simp [or_assoc]))
  · refine .holed _ _ _ height wide above (shown.is fits fun i j => ?_)
    by_cases i = 1 <;> simp [Bool.cond_eq_ite, ← Bool.not_eq_true, *]
  · exact .bent _ _ _ height late below (shown.is fits (by simp [or_assoc]))

theorem Shows.spine (shown : P.Shows G) (h : G.isSpine) : P.Spine :=
  have ⟨_, image, upright⟩ := List.any_eq_true.1 h
  (shown.image image).imp fun _ => .imp_right (·.upright upright)

theorem Shows.hook (shown : P.Shows G) (h : G.isHook) : P.Hook := by
  simp only [Grid.isHook, Bool.and_eq_true, Nat.beq_eq, Nat.ble_eq] at h
  refine ⟨_, h.1.2, h.1.1 ▸ shown.is h.2 fun i j => ?_⟩
  by_cases i = 0 <;> simp [Bool.cond_eq_ite, ← Bool.not_eq_true, *]

theorem Shows.decreasing (shown : P.Shows G) (h : G.isDecreasing) : P.Decreasing := by
  simp only [Grid.isDecreasing, Bool.and_eq_true, Nat.beq_eq, Nat.blt_eq] at h
  have is := shown.is (one := fun i j => i + j + 1 = G.rows) h.2 (by simp)
  rw [← h.1.1] at is
  exact ⟨_, h.1.2, is⟩

theorem Upright.plane (upright : P.Upright) : ∃ h w, P.sides = [h + 1, w + 1] := by
  have sides {h w one} (is : P.Is h w one) (_ : 0 < h ∧ 0 < w) : ∃ h w, P.sides = [h + 1, w + 1] :=
    ⟨h - 1, w - 1, by simp [is.1]; omega⟩
  cases upright <;> exact sides ‹_› (by omega)

theorem Spine.plane (spine : P.Spine) : ∃ h w, P.sides = [h + 1, w + 1] := by
  obtain ⟨Q, image, upright⟩ := spine
  obtain ⟨h, w, sides⟩ := upright.plane
  have either : ∀ Q ∈ P.images, Q.sides = P.sides ∨ Q.sides = P.sides.reverse := by
    simp [images, turn, mirror, reverse, transpose]
  rcases either Q image with same | same
  · exact ⟨h, w, same ▸ sides⟩
  · exact ⟨w, h, by simpa [sides] using congrArg List.reverse same.symm⟩

theorem Shows.corner (shown : P.Shows G) (sides : ∃ h w, P.sides = [h + 1, w + 1])
    (one : G.one 0 0) : P.entry [0, 0] := by
  have ⟨_, _, sides⟩ := sides
  simp only [shown.1, List.cons.injEq] at sides
  exact (shown.2 0 (by omega) 0 (by omega)).2 one

theorem Shows.middle (shown : P.Shows G) (h : G.isMiddle) : P.MiddleBlock := by
  simp only [Grid.isMiddle, Bool.and_eq_true] at h
  have spine := shown.spine h.2
  exact ⟨spine, shown.corner spine.plane h.1.1, shown.turn.corner spine.plane h.1.2⟩

theorem Shows.first (shown : P.Shows G) (h : G.isFirst) : P.FirstBlock := by
  simp only [Grid.isFirst, Bool.or_eq_true, Bool.and_eq_true] at h
  obtain ((h | ⟨corner, h⟩) | h) | h := h
  · exact .inr (.inr (.inr (shown.decreasing h)))
  · exact .inl ⟨shown.spine h, shown.turn.corner (shown.spine h).plane corner⟩
  · exact .inr (.inl (shown.hook h))
  · exact .inr (.inr (.inl (shown.transpose.hook h)))

theorem Shows.extend (shown : P.Shows (G.part 0 0 top left))
    (apart : G.apart top left rows columns) : (P.plus (G.part top left rows columns).matrix).Shows
      (G.part 0 0 (top + rows) (left + columns)) :=
  (Is.plus shown (shows_matrix _)).congr fun i j hi hj => by
    simp only [Grid.apart, Bool.and_eq_true, Grid.fits_iff, Grid.part, Nat.add_eq,
      Nat.zero_add] at apart hi hj ⊢
    have above := fun hi => apart.1 i hi (j - left)
    have beside := fun hi => apart.2 (i - top) hi j
    clear apart shown
    grind

theorem Shows.ends {first : Matrix} {middle : List Matrix} {fuel} (shown : P.Shows G)
    (opening : first.FirstBlock) (blocks : ∀ B ∈ middle, B.MiddleBlock)
    (sum : (middle.foldl plus first).Shows (G.part 0 0 top left)) (h : G.endsWell fuel top left) :
    P.SumOfBlocks := by
  induction fuel generalizing middle top left with
  | zero => cases h
  | succ fuel ih =>
    simp only [Grid.endsWell, Bool.and_eq_true, Bool.cond_eq_ite, Nat.beq_eq, Nat.add_eq] at h
    generalize Grid.firstCut .. = cut at h
    have more := sum.extend h.1
    have rest := h.2
    split at rest
    next whole =>
      refine ⟨_, _, _, opening, blocks, (shows_matrix _).turn.first rest, Is.same shown ?_⟩
      simpa only [whole.1, whole.2, Shows, Grid.part, Nat.add_eq, Nat.zero_add] using more
    next =>
      have ⟨block, rest⟩ := Bool.and_eq_true_iff.1 rest
      exact ih (middle := middle ++ [(G.part top left cut.1 cut.2).matrix])
        (List.forall_mem_append.2 ⟨blocks, by simpa using (shows_matrix _).middle block⟩)
        (by simpa using more) rest

theorem Shows.sum (shown : P.Shows G) (h : G.isSum) : P.SumOfBlocks := by
  simp only [Grid.isSum, Bool.and_eq_true] at h
  exact shown.ends (middle := []) ((shows_matrix _).first h.1.2) nofun (shows_matrix _) h.2

theorem Shows.characterised (shown : P.Shows G) (h : G.isCharacterised) : P.Characterised := by
  simp only [Grid.isCharacterised, Bool.or_eq_true, or_assoc] at h
  exact h.imp shown.spine (.imp shown.sum shown.mirror.sum)

/-- `P` has two axes, and passes the test. -/
def passes (P : Matrix) (test : Grid → Bool) : Bool := P.sides.length == 2 && test P.grid

theorem shows_of_passes {test} (h : P.passes test) : P.Shows P.grid ∧ test P.grid :=
  (Bool.and_eq_true_iff.1 h).imp_left fun plane => shows_grid (eq_of_beq plane)

theorem Characterised.of_test (P : Matrix)
    (h : P.passes Grid.isCharacterised := by decide +kernel) : P.Characterised :=
  (shows_of_passes h).elim Shows.characterised

end Matrix

end Avoidsat
