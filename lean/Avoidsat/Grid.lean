import Avoidsat.Plane

/-! # Patterns in two dimensions, in a form that Lean's kernel works through quickly -/

namespace Avoidsat

/-- `test` holds of each number below `n`. -/
def allBelow (n : Nat) (test : Nat → Bool) : Bool :=
  match n with
  | 0 => true
  | n + 1 => test n && allBelow n test

@[simp] theorem allBelow_iff {n test} : allBelow n test ↔ ∀ i, i < n → test i := by
  induction n with
  | zero => simp [allBelow]
  | succ n ih => simp [allBelow, ih, Nat.forall_lt_succ_right, and_comm]

structure Grid where
  rows : Nat
  columns : Nat
  one : Nat → Nat → Bool

namespace Grid

def matrix (G : Grid) : Matrix := ⟨[G.rows, G.columns], fun c => G.one (c.getD 0 0) (c.getD 1 0)⟩

def transpose (G : Grid) : Grid := ⟨G.columns, G.rows, fun i j => G.one j i⟩

def mirror (G : Grid) : Grid := { G with one := fun i j => G.one i (G.columns.pred.sub j) }

def turn (G : Grid) : Grid :=
  { G with one := fun i j => G.one (G.rows.pred.sub i) (G.columns.pred.sub j) }

def images (G : Grid) : List Grid :=
  [G, G.turn, G.mirror, G.mirror.turn,
    G.transpose, G.transpose.turn, G.transpose.mirror, G.transpose.mirror.turn]

def part (G : Grid) (top left rows columns : Nat) : Grid :=
  ⟨rows, columns, fun i j => G.one (top.add i) (left.add j)⟩

/-- The ones of `G` are just where `one` says. -/
def fits (G : Grid) (one : Nat → Nat → Bool) : Bool :=
  allBelow G.rows fun i => allBelow G.columns fun j => bif G.one i j then one i j else !one i j

theorem fits_iff {G : Grid} {one} :
    G.fits one ↔ ∀ i, i < G.rows → ∀ j, j < G.columns → G.one i j = one i j := by
  have same (a b : Bool) : (bif a then b else !b) ↔ a = b := by cases a <;> simp
  simp only [fits, allBelow_iff, same]

end Grid

namespace Matrix

variable {P : Matrix} {G H : Grid}

def Shows (P : Matrix) (G : Grid) : Prop := P.Is G.rows G.columns (G.one · ·)

def grid (P : Matrix) : Grid := ⟨P.sides.getD 0 0, P.sides.getD 1 0, fun i j => P.entry [i, j]⟩

theorem shows_grid (plane : P.sides.length = 2) : P.Shows P.grid :=
  match P, plane with
  | ⟨[_, _], _⟩, _ => ⟨rfl, fun _ _ _ _ => .rfl⟩

theorem shows_matrix (G : Grid) : G.matrix.Shows G := ⟨rfl, fun _ _ _ _ => .rfl⟩

theorem Shows.transpose (shown : P.Shows G) : P.transpose.Shows G.transpose := Is.transpose shown

theorem Shows.mirror (shown : P.Shows G) : P.mirror.Shows G.mirror := Is.mirror shown

theorem Shows.turn (shown : P.Shows G) : P.turn.Shows G.turn := Is.turn shown

theorem Shows.image (shown : P.Shows G) (image : H ∈ G.images) : ∃ Q ∈ P.images, Q.Shows H := by
  revert H
  simp [Grid.images, images, shown, shown.turn, shown.mirror, shown.mirror.turn, shown.transpose,
    shown.transpose.turn, shown.transpose.mirror, shown.transpose.mirror.turn]

theorem Shows.is {test} {one : Nat → Nat → Prop} (shown : P.Shows G) (fits : G.fits test)
    (same : ∀ i j, test i j ↔ one i j) : P.Is G.rows G.columns one :=
  Is.congr shown fun i j hi hj => by rw [Grid.fits_iff.1 fits i hi j hj, same]

end Matrix

end Avoidsat
