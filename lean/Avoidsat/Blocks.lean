import Avoidsat.Packed
import Avoidsat.Purity.Margins
import Avoidsat.Sufficiency

/-!
# A checker for the steps `pure` and `pure-count`

The steps are those of `encodings/purity.md`. Each names a pattern, a kind of shape and a reason,
and the patterns that the reason rests on must be those of earlier steps.
-/

namespace Avoidsat.Blocks

open Matrix

variable {P : Matrix} {kind : Kind} {order : List Nat}

/-- A spine with two rows has any `down` that would do for three. -/
inductive Reason
  | line
  | plain (up down : Nat)
  | holed (hole : Nat)
  | bent (down : Nat)
  | decreasing
  | sum (sizes : List (List Nat))
  | image (order : List Nat) (flipped : List Bool)
  | layer (axis : Nat)
  | margins (first small : List Nat)

def Orders (P : Matrix) (order : List Nat) : Prop :=
  order.length = P.sides.length ∧ Inverse order.length (order.getD · 0) order.idxOf

instance : Decidable (Orders P order) := by unfold Orders; infer_instance

/-- `P` with the axes that pass the test before the others, if it passes the check. -/
def leading (P : Matrix) (test : Nat → Bool) (check : Matrix → Bool) : Bool :=
  let axes := List.range P.sides.length
  let order := axes.filter test ++ axes.filter (!test ·)
  Orders P order && check (P.permute order)

theorem pure_of_leading {test check} (h : leading P test check)
    (sound : ∀ Q, check Q → Q.Pure kind) : P.Pure kind :=
  have ⟨orders, h⟩ := Bool.and_eq_true_iff.1 h
  (sound _ h).of_permute _ (of_decide_eq_true orders : Orders P _)

/-- The first slice across the first axis. -/
def layer (P : Matrix) : Matrix := ⟨P.sides.tail, fun c => P.entry (0 :: c)⟩

theorem pure_of_layer (flat : P.sides.head? = some 1) (pure : (layer P).Pure kind) :
    P.Pure kind := by
  obtain ⟨sides, entry⟩ := P
  obtain ⟨sides, rfl⟩ := List.head?_eq_some_iff.1 flat
  exact pure.lift.congr ⟨rfl, forall_cells_one.2 fun _ _ => rfl⟩

/-- Only the last side may be longer than 1. -/
def isLine : List Nat → Bool
  | [] => false
  | [n] => n != 0
  | n :: sides => n == 1 && isLine sides

theorem pure_of_isLine (h : isLine P.sides) : P.Pure kind := by
  obtain ⟨sides, entry⟩ := P
  dsimp only at h
  fun_induction isLine sides generalizing entry with
  | case1 => cases h
  | case2 n => exact (pure_line (n := n - 1) (by simp at h ⊢; omega)).weaken nofun nofun
  | case3 n sides _ ih =>
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    exact pure_of_layer (by simp [h.1]) (ih _ h.2)

/-- The blocks of these sizes along the diagonal, from the cell `first` on. -/
def diagonal (P : Matrix) (first : List Nat) : List (List Nat) → List Matrix
  | [] => []
  | size :: sizes => P.part first size :: diagonal P (size.zipWith (· + ·) first) sizes

def directSum (B : Matrix) : List Matrix → Matrix
  | [] => B
  | C :: rest => B.plus (directSum C rest)

/-- The ones of the direct sum, without a look at its other cells. -/
def onesOfSum (B : Matrix) : List Matrix → List Cell
  | [] => B.ones
  | C :: rest => B.ones ++ (onesOfSum C rest).map (shift B.sides)

/-- The first block lies in a down-set of the shape, and the last in an up-set. -/
def summands (known : Matrix → Kind → Bool) (kind : Kind) (B : Matrix) : List Matrix → Bool
  | [] => known B kind
  | C :: rest => known B ⟨kind.down, false⟩ && Summable B (directSum C rest) &&
    summands known ⟨false, kind.up⟩ C rest

theorem pure_directSum {known B rest} (sound : ∀ Q kind, known Q kind = true → Q.Pure kind)
    (h : summands known kind B rest) :
    (directSum B rest).Pure kind ∧ ∀ c, c ∈ (directSum B rest).ones ↔ c ∈ onesOfSum B rest := by
  induction rest generalizing B kind with
  | nil => exact ⟨sound _ _ h, fun _ => .rfl⟩
  | cons C rest ih =>
    simp only [summands, Bool.and_eq_true, decide_eq_true_eq] at h
    have ⟨pure, ones⟩ := ih h.2
    refine ⟨(sound _ _ h.1.1).plus pure h.1.2, fun c => ?_⟩
    simp only [directSum, onesOfSum, List.mem_append, List.mem_map, ← ones, mem_ones, h.1.2.one_iff,
      shift, and_assoc, eq_comm (a := c)]

/-- The spine's lower arm asks for no more than this kind of shape. -/
abbrev Ends (rows n down : Nat) (kind : Kind) : Prop :=
  (rows = 2 ∨ rows = 3) ∧ down < n ∧ (rows = 2 ∨ down + 1 = n ∨ kind.up)

def Reason.check (known : Matrix → Kind → Bool) (P : Matrix) (kind : Kind) : Reason → Bool :=
  let rows := P.sides.getD 0 0
  let n := P.sides.getD 1 0
  fun
  | line => leading P (P.sides.getD · 0 == 1) (isLine ·.sides)
  | plain up down => Ends rows n down kind ∧ up < n ∧ (up = 0 ∨ kind.down) ∧
    P.Is rows n fun i j => i = 0 ∧ j = up ∨ i = 1 ∨ i = 2 ∧ j = down
  | holed hole => Ends rows n hole kind ∧ (hole = 0 ∨ kind.down) ∧
    P.Is rows n fun i j => j = hole ↔ i ≠ 1
  | bent down => Ends rows n down kind ∧ 0 < down ∧
    P.Is rows n fun i j => i = 0 ∧ j ≤ 1 ∨ i = 1 ∧ 0 < j ∨ i = 2 ∧ j = down
  | decreasing => P.passes fun G => G.isDecreasing && (kind.down || kind.up)
  | sum sizes =>
    match diagonal P (P.sides.map fun _ => 0) sizes with
    | [] => false
    | B :: rest => summands known kind B rest && (directSum B rest).sides == P.sides &&
      onesOfSum B rest == P.ones
  | image order flipped => Orders P order &&
    if flipped.all (!·) then known (P.permute order) kind
    else if flipped.all id then known (P.permute order).turn ⟨kind.up, kind.down⟩
    else kind == .boards && known ((P.permute order).reverse (flipped.getD · false)) .boards
  | layer axis =>
    leading P (· == axis) fun Q => Q.sides.head? == some 1 && known (Blocks.layer Q) kind
  | margins first small => P.FullPart first small && known (P.part first small) kind

theorem Reason.sound {known} {reason : Reason} (sound : ∀ Q kind, known Q kind = true → Q.Pure kind)
    (h : reason.check known P kind) : P.Pure kind := by
  cases reason <;> simp only [check, Bool.and_eq_true, decide_eq_true_eq] at h
  case line => exact pure_of_leading h fun _ => pure_of_isLine
  case plain => exact pure_plain h.1.1 h.2.1 h.1.2.1 h.2.2.2 h.2.2.1 h.1.2.2
  case holed => exact pure_holed h.1.1 h.1.2.1 h.2.2 h.2.1 h.1.2.2
  case bent => exact pure_bent h.1.1 h.2.1 h.1.2.1 h.2.2 h.1.2.2
  case decreasing => exact pure_decreasing P kind h
  case sum =>
    split at h; · cases h
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    have ⟨pure, ones⟩ := pure_directSum sound h.1.1
    exact pure.congr (.of_ones h.1.2 fun c => by rw [← mem_ones, ← mem_ones, ones, h.2])
  case image order _ =>
    obtain ⟨orders, h⟩ := h
    refine .of_permute order ?_ orders
    split at h; · exact sound _ _ h
    split at h; · exact (sound _ _ h).of_turn
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    exact h.1 ▸ (sound _ _ h.2).of_reverse
  case layer =>
    refine pure_of_leading h fun Q h => ?_
    simp only [Bool.and_eq_true, beq_iff_eq] at h
    exact pure_of_layer h.1 (sound _ _ h.2)
  case margins => exact (sound _ _ h.2).of_part h.1

structure Step where
  pattern : Matrix
  kind : Kind
  reason : Reason

def shown (steps : List Step) (P : Matrix) (kind : Kind) : Bool :=
  steps.any fun step =>
    (!step.kind.down || kind.down) && (!step.kind.up || kind.up) && step.pattern.Same P

/-- The last step is the first of the list. -/
def check : List Step → Bool
  | [] => true
  | step :: earlier => step.reason.check (shown earlier) step.pattern step.kind && check earlier

theorem sound {steps} (checked : check steps) (h : shown steps P kind) : P.Pure kind := by
  induction steps generalizing P kind with
  | nil => cases h
  | cons step earlier ih =>
    have ⟨last, rest⟩ := Bool.and_eq_true_iff.1 checked
    obtain h | h := Bool.or_eq_true_iff.1 h
    · simp only [Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq] at h
      exact ((Reason.sound (fun _ _ => ih rest) last).congr h.2).weaken (by grind) (by grind)
    · exact ih rest h

/-- The count on every board, if the pattern is pure when read backwards along these axes. -/
theorem weight {sides entries board} {M : Matrix} (steps : List Step) (reversed : List Nat)
    (size : M.sides = board) (maximal : M.Maximal [of sides entries])
    (dimension : board.length = sides.length) (checked : check steps)
    (h : Solid sides && shown steps ((packed sides entries).reverse reversed.contains) .boards) :
    M.weight = board.prod - boxes board sides := by
  simp only [Bool.and_eq_true, decide_eq_true_eq, packed_eq] at h
  subst size
  exact (sound checked h.2).of_reverse.weight h.1 dimension maximal

end Avoidsat.Blocks
