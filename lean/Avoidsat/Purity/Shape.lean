import Avoidsat.Basic
import Avoidsat.Characterisation

/-!
# Shapes and purity, in any dimension

Fixed count does not pass to direct sums, but this stronger property does.
-/

namespace Avoidsat

/-- `c` is at or before `e` on every axis. -/
def Cell.Le (c e : Cell) : Prop := ∀ a, c.getD a 0 ≤ e.getD a 0

/-- A class of shapes: whether they have to be down-sets of the board, and whether up-sets. -/
structure Kind where
  down : Bool
  up : Bool
  deriving DecidableEq

abbrev Kind.shapes : Kind := ⟨false, false⟩
abbrev Kind.downSets : Kind := ⟨true, false⟩
abbrev Kind.upSets : Kind := ⟨false, true⟩

/-- A set that is both a down-set and an up-set is the whole board, or empty. -/
abbrev Kind.boards : Kind := ⟨true, true⟩

/-- `S` is a convex set of cells of the board, of this kind. -/
structure Shape (kind : Kind) (sides : List Nat) (S : Cell → Prop) : Prop where
  inside : ∀ {c}, S c → c ∈ cells sides
  convex : ∀ {low c high}, S low → S high → c ∈ cells sides → Cell.Le low c → Cell.Le c high → S c
  down : kind.down → ∀ {c high}, S high → c ∈ cells sides → Cell.Le c high → S c
  up : kind.up → ∀ {low c}, S low → c ∈ cells sides → Cell.Le low c → S c

open Classical in
/-- The number of cells of the board where `p` holds. -/
noncomputable def countCells (sides : List Nat) (p : Cell → Prop) : Nat :=
  (cells sides).countP fun c => p c

/-- The contiguous box with these sides and the first cell `first` lies in `S`. -/
def Box (S : Cell → Prop) (sides : List Nat) (first : Cell) : Prop :=
  ∀ c ∈ cells sides, S (c.mapIdx fun a i => first.getD a 0 + i)

namespace Matrix

/-- `M` has a copy of `P` whose whole submatrix, zeros included, lies in `S`. -/
def ContainsIn (M : Matrix) (S : Cell → Prop) (P : Matrix) : Prop :=
  ∃ line, Embeds P.sides M.sides line ∧
    ∀ c ∈ cells P.sides, S (c.mapIdx line) ∧ (P.entry c → M.entry (c.mapIdx line))

/-- `M` has no copy of `P` in `S`, and would have one if any zero in `S` became a one. -/
def MaximalIn (M : Matrix) (S : Cell → Prop) (P : Matrix) : Prop :=
  ¬ M.ContainsIn S P ∧ ∀ c, S c → M.entry c = false → (M.put c).ContainsIn S P

/-- On each shape of this kind, every maximal filling has as many zeros as the shape has boxes. -/
def Pure (P : Matrix) (kind : Kind) : Prop :=
  ∀ (M : Matrix) (S : Cell → Prop), M.sides.length = P.sides.length → Shape kind M.sides S →
    M.MaximalIn S P →
      countCells M.sides (fun c => S c ∧ M.entry c = false) = countCells M.sides (Box S P.sides)

end Matrix

end Avoidsat
