/-!
# Patterns as figures in the plane

With integer coordinates a pattern needs no frame, and is reflected by a change of sign. On the
board with `a` more rows and `b` more columns, a copy moves row `i` down by `f i` and column `j` to
the right by `g j`. The zeros of a maximal matrix are a minimal set of cells that meets every copy.
-/

namespace Avoidsat.Necessity

/-- Where a pattern has its ones. -/
abbrev Figure := Int → Int → Prop

namespace Figure

def transpose (P : Figure) : Figure := fun i j => P j i

def mirror (P : Figure) : Figure := fun i j => P i (-j)

def flip (P : Figure) : Figure := fun i j => P (-i) j

def turn (P : Figure) : Figure := P.mirror.flip

variable {P : Figure} {i j x y : Int}

@[simp] theorem transpose_transpose : P.transpose.transpose = P := rfl

@[simp] theorem mirror_mirror : P.mirror.mirror = P := by funext i j; simp [mirror]

@[simp] theorem flip_flip : P.flip.flip = P := by funext i j; simp [flip]

@[simp] theorem turn_turn : P.turn.turn = P := by funext i j; simp [turn, flip, mirror]

end Figure

variable {P Q : Figure} {a b : Nat} {f g : Int → Int} {zeros : List (Int × Int)} {i j x y : Int}

theorem mirrored (one : P i j) : P.mirror i (-j) := by simpa [Figure.mirror]

theorem flipped (one : P i j) : P.flip (-i) j := by simpa [Figure.flip]

theorem turned (one : P i j) : P.turn (-i) (-j) := flipped (mirrored one)

/-- The same one, with its place written in another way. -/
theorem moved (one : P i j) (same : i = x ∧ j = y := by omega) : P x y := same.1 ▸ same.2 ▸ one

/-- How far a copy moves each line, if the board has `a` lines to spare. -/
structure Shift (a : Nat) (f : Int → Int) : Prop where
  mono : ∀ i j, i ≤ j → f i ≤ f j
  range : ∀ i, 0 ≤ f i ∧ f i ≤ a

theorem Shift.reverse (h : Shift a f) : Shift a fun i => a - f (-i) :=
  ⟨fun i j _ => by have := h.mono (-j) (-i); omega, fun i => by have := h.range (-i); omega⟩

/-- Lines before `first` stay, and those after `last` move as far as they can. -/
theorem Shift.spread (h : Shift a f) (first last : Int) :
    Shift a fun i => if i < first then 0 else if i ≤ last then f i else a :=
  ⟨fun i j _ => by have := h.mono i j; have := h.range i; have := h.range j; omega,
    fun i => by have := h.range i; omega⟩

/-- Every copy has a one on some zero. -/
def Covers (P : Figure) (a b : Nat) (zeros : List (Int × Int)) : Prop :=
  ∀ f g, Shift a f → Shift b g → ∃ i j, P i j ∧ (i + f i, j + g j) ∈ zeros

/-- Some copy meets no zero but `z`. -/
def Needed (P : Figure) (a b : Nat) (zeros : List (Int × Int)) (z : Int × Int) : Prop :=
  ∃ f g, Shift a f ∧ Shift b g ∧
    ∀ i j, P i j → (i + f i, j + g j) ∈ zeros → (i + f i, j + g j) = z

/-- The zeros of a maximal matrix. -/
structure Minimal (P : Figure) (a b : Nat) (zeros : List (Int × Int)) : Prop where
  distinct : zeros.Nodup
  covers : Covers P a b zeros
  needed : ∀ z ∈ zeros, Needed P a b zeros z

theorem Minimal.hit (h : Minimal P a b zeros) {z} (zero : z ∈ zeros) :
    ∃ i j, P i j ∧ i ≤ z.1 ∧ z.1 ≤ i + a ∧ j ≤ z.2 ∧ z.2 ≤ j + b := by
  obtain ⟨f, g, rows, columns, only⟩ := h.needed z zero
  obtain ⟨i, j, one, mem⟩ := h.covers f g rows columns
  obtain rfl := only i j one mem
  exact ⟨i, j, one, by have := rows.range i; have := columns.range j; omega⟩

theorem Covers.exists_minimal {zeros} (covers : Covers P a b zeros) :
    ∃ fewer, Minimal P a b fewer ∧ fewer.length ≤ zeros.length := by
  by_cases spare : ∃ z ∈ zeros, Covers P a b (zeros.erase z)
  · obtain ⟨z, zero, also⟩ := spare
    have := List.length_erase_of_mem zero
    have := List.length_pos_of_mem zero
    exact also.exists_minimal.imp fun _ => .imp_right (by omega)
  refine ⟨zeros, ⟨List.nodup_iff_count.2 fun z => ?_, covers, fun z zero => ?_⟩, Nat.le_refl _⟩ <;>
    refine Classical.byContradiction fun no => spare ⟨z, ?_, fun f g rows columns => ?_⟩
  · exact List.count_pos_iff.1 (by omega)
  · obtain ⟨i, j, one, mem⟩ := covers f g rows columns
    refine ⟨i, j, one, ?_⟩
    rw [← List.count_pos_iff] at mem ⊢
    grind
  · exact zero
  · exact Classical.byContradiction fun _ => no ⟨f, g, rows, columns, by grind⟩
termination_by zeros.length

/-- A finite figure with fixed count. -/
structure Fixed (P : Figure) : Prop where
  finite : ∃ n : Int, ∀ i j, P i j → -n ≤ i ∧ i ≤ n ∧ -n ≤ j ∧ j ≤ n
  count : ∀ {a b zeros}, Minimal P a b zeros → zeros.length = (a + 1) * (b + 1)

namespace Fixed

theorem le_length (h : Fixed P) (covers : Covers P a b zeros) : (a + 1) * (b + 1) ≤ zeros.length :=
  have ⟨_, minimal, fewer⟩ := covers.exists_minimal
  h.count minimal ▸ fewer

theorem transpose (h : Fixed P) : Fixed P.transpose := by
  refine ⟨h.finite.imp fun _ bound i j one => by have := bound j i one; omega,
    @fun a b zeros m => ?_⟩
  have mem (x y) : (x, y) ∈ zeros.map Prod.swap ↔ (y, x) ∈ zeros := by simp; grind
  rw [Nat.mul_comm, ← List.length_map Prod.swap]
  refine h.count ⟨List.pairwise_map.2 (m.distinct.imp (by grind)), fun f g rows columns => ?_,
    fun (x, y) zero => ?_⟩
  · obtain ⟨j, i, one, hit⟩ := m.covers g f columns rows
    exact ⟨i, j, one, (mem ..).2 hit⟩
  · obtain ⟨g, f, columns, rows, only⟩ := m.needed _ ((mem ..).1 zero)
    exact ⟨f, g, rows, columns, fun i j one hit =>
      congrArg Prod.swap (only j i one ((mem ..).1 hit))⟩

theorem mirror (h : Fixed P) : Fixed P.mirror := by
  refine ⟨h.finite.imp fun _ bound i j one => by have := bound _ _ one; omega,
    @fun a b zeros m => ?_⟩
  let image (z : Int × Int) := (z.1, b - z.2)
  have mem (x y) : (x, y) ∈ zeros.map image ↔ (x, b - y) ∈ zeros := by
    simp only [List.mem_map, image]
    exact ⟨by grind, fun zero => ⟨_, zero, by grind⟩⟩
  rw [← List.length_map image]
  refine h.count ⟨List.pairwise_map.2 (m.distinct.imp (by grind)), fun f g rows columns => ?_,
    fun (x, y) zero => ?_⟩
  · obtain ⟨i, j, one, hit⟩ := m.covers f _ rows columns.reverse
    exact ⟨i, -j, one, (mem ..).2 (by grind)⟩
  · obtain ⟨f, g, rows, columns, only⟩ := m.needed _ ((mem ..).1 zero)
    refine ⟨f, _, rows, columns.reverse, fun i j one hit => ?_⟩
    have := (mem ..).1 hit
    have := only i (-j) (mirrored one)
    grind

theorem flip (h : Fixed P) : Fixed P.flip := h.transpose.mirror.transpose

theorem turn (h : Fixed P) : Fixed P.turn := h.mirror.flip

/-- Cropping. `Q` is the part of `P` within these bounds, which count from `(x, y)`. -/
theorem part (h : Fixed P) (x y top left bottom right : Int)
    (same : ∀ i j, Q i j ↔ top ≤ i ∧ i ≤ bottom ∧ left ≤ j ∧ j ≤ right ∧ P (x + i) (y + j)) :
    Fixed Q := by
  refine ⟨⟨max (max (-top) bottom) (max (-left) right), fun i j one => ?_⟩, @fun a b zeros m => ?_⟩
  · have := (same i j).1 one
    omega
  have shift {a f} (s : Shift a f) (x : Int) : Shift a fun i => f (x + i) :=
    ⟨fun _ _ _ => s.mono _ _ (by omega), fun _ => s.range _⟩
  let image (z : Int × Int) := (x + z.1, y + z.2)
  have mem (i j) : (i, j) ∈ zeros.map image ↔ (-x + i, -y + j) ∈ zeros := by
    simp only [List.mem_map, image]
    exact ⟨by grind, fun zero => ⟨_, zero, by grind⟩⟩
  rw [← List.length_map image]
  refine h.count ⟨List.pairwise_map.2 (m.distinct.imp (by grind)), fun f g rows columns => ?_,
    fun (_, _) zero => ?_⟩
  · obtain ⟨i, j, one, hit⟩ := m.covers _ _ (shift rows x) (shift columns y)
    exact ⟨_, _, ((same i j).1 one).2.2.2.2, (mem ..).2 (by grind)⟩
  · obtain ⟨f, g, rows, columns, only⟩ := m.needed _ ((mem ..).1 zero)
    refine ⟨_, _, shift (rows.spread top bottom) (-x), shift (columns.spread left right) (-y),
      fun i j one hit => ?_⟩
    replace hit := (mem ..).1 hit
    obtain ⟨p, q, other, near⟩ := m.hit hit
    have := (same p q).1 other
    have inside : top ≤ -x + i ∧ -x + i ≤ bottom ∧ left ≤ -y + j ∧ -y + j ≤ right := by omega
    have := only (-x + i) (-y + j) ((same ..).2 ⟨by omega, by omega, by omega, by omega, moved one⟩)
    clear same only mem near
    grind

/-- Among the ones with a property, one is the lowest. -/
theorem lowest (h : Fixed P) (good : Int → Int → Prop) (one : P x y) (has : good x y) :
    ∃ x y, P x y ∧ good x y ∧ ∀ i j, P i j → good i j → i ≤ x := by
  obtain ⟨n, bound⟩ := h.finite
  induction room : (n - x).toNat using Nat.strongRecOn generalizing x y with | _ _ ih
  by_cases lower : ∃ i j, P i j ∧ good i j ∧ x < i
  · obtain ⟨i, j, other, also, _⟩ := lower
    exact ih _ (by have := bound i j other; omega) other also rfl
  · exact ⟨x, y, one, has, fun i j other also =>
      Int.not_lt.1 fun lt => lower ⟨i, j, other, also, lt⟩⟩

theorem highest (h : Fixed P) (good : Int → Int → Prop) (one : P x y) (has : good x y) :
    ∃ x y, P x y ∧ good x y ∧ ∀ i j, P i j → good i j → x ≤ i :=
  have ⟨x, y, one, has, last⟩ := h.flip.lowest (fun i => good (-i)) (flipped one) (by simpa)
  ⟨-x, y, one, has, fun i j other _ => by have := last _ _ (flipped other) (by simpa); omega⟩

theorem rightmost (h : Fixed P) (good : Int → Int → Prop) (one : P x y) (has : good x y) :
    ∃ x y, P x y ∧ good x y ∧ ∀ i j, P i j → good i j → j ≤ y :=
  have ⟨y, x, one, has, last⟩ := h.transpose.lowest (fun j i => good i j) (x := y) one has
  ⟨x, y, one, has, fun i j => last j i⟩

theorem leftmost (h : Fixed P) (good : Int → Int → Prop) (one : P x y) (has : good x y) :
    ∃ x y, P x y ∧ good x y ∧ ∀ i j, P i j → good i j → y ≤ j :=
  have ⟨y, x, one, has, first⟩ := h.transpose.highest (fun j i => good i j) (x := y) one has
  ⟨x, y, one, has, fun i j => first j i⟩

end Fixed

end Avoidsat.Necessity
