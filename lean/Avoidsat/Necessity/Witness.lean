import Avoidsat.Necessity.Figure

/-!
# Two ways to build a maximal matrix with the wrong number of zeros

Both put zeros where a one `d` lands in the first `a` rows and `b` columns of its range. A copy that
escapes them moves every row from `d` on by `a`, or every column from `d` on by `b`.
-/

namespace Avoidsat.Necessity

variable {P : Figure} {x y i j : Int} {a b : Nat}

/-- The block of `a` by `b` cells that starts at `(x, y)`. -/
def block (x y : Int) (a b : Nat) : List (Int × Int) :=
  (List.range a).flatMap fun i : Nat => (List.range b).map fun j : Nat => (x + i, y + j)

theorem mem_block : (i, j) ∈ block x y a b ↔ x ≤ i ∧ i < x + a ∧ y ≤ j ∧ j < y + b := by
  simp only [block, List.mem_flatMap, List.mem_map, List.mem_range, Prod.mk.injEq]
  exact ⟨by omega, fun _ => ⟨(i - x).toNat, by omega, (j - y).toNat, by omega⟩⟩

theorem length_block : (block x y a b).length = a * b := by
  simp [block, List.length_flatMap, List.map_const']

theorem nodup_block : (block x y a b).Nodup :=
  List.pairwise_flatMap.2 ⟨fun _ _ => List.pairwise_map.2 (List.nodup_range.imp (by grind)),
    List.nodup_range.imp (by grind)⟩

/-- The copy that skips one line of the board before each of these lines of the pattern. -/
def skipping : List Int → Int → Int
  | [], _ => 0
  | line :: lines, i => (if line ≤ i then 1 else 0) + skipping lines i

theorem shift_skipping (lines : List Int) : Shift lines.length (skipping lines) := by
  induction lines with
  | nil => exact ⟨by simp [skipping], by simp [skipping]⟩
  | cons line lines ih =>
    exact ⟨fun i j _ => by have := ih.mono i j; simp only [skipping]; omega,
      fun i => by have := ih.range i; simp only [skipping, List.length_cons]; omega⟩

namespace Fixed

variable {d₁ d₂ b₁ b₂ c₁ c₂ e₁ e₂ p₁ p₂ q₁ q₂ r₁ r₂ s₁ s₂ : Int}

/--
Too few zeros. The ones `p` and `q` stop the copies that move the rows by `a`, and `r` and `s` those
that move the columns by `b`. The two sets of zeros must not have two cells in common.
-/
theorem no_deficit (h : Fixed P) (a b : Nat) (d : P d₁ d₂) (p : P p₁ p₂) (q : P q₁ q₂) (r : P r₁ r₂)
    (s : P s₁ s₂) (x y : Int)
    (order : d₁ ≤ p₁ ∧ d₁ ≤ q₁ ∧ d₂ ≤ r₂ ∧ d₂ ≤ s₂ ∧ p₂ ≤ q₂ ∧ r₁ ≤ s₁)
    (common : x = q₁ + a ∧ q₂ < y ∧ y ≤ q₂ + b ∧
      (p₁ + a = r₁ ∧ p₂ = r₂ + b ∧ s₁ < x ∧ x ≤ s₁ + a ∧ y = s₂ + b ∨
        x = r₁ ∧ y = r₂ + b ∧ s₁ < p₁ + a ∧ p₁ ≤ s₁ ∧ p₂ = s₂ + b)) : False := by
  let across := (p₁ + a, p₂) :: block (q₁ + a) (q₂ + 1) 1 b
  let down := (r₁, r₂ + b) :: block (s₁ + 1) (s₂ + b) a 1
  let rest := (down.erase (p₁ + a, p₂)).erase (x, y)
  have first : (p₁ + a, p₂) ∈ down := by simp [down, mem_block]; omega
  have second : (x, y) ∈ down.erase (p₁ + a, p₂) :=
    (List.mem_erase_of_ne (by simp; omega)).2 (by simp [down, mem_block]; omega)
  have shared : (p₁ + a, p₂) ∈ across ∧ (x, y) ∈ across := by simp [across, mem_block]; omega
  have short : rest.length + 1 = a := by
    have := List.length_erase_of_mem first
    have := List.length_erase_of_mem second
    have := List.length_pos_of_mem second
    have : down.length = a + 1 := by simp [down, length_block]
    simp only [rest]
    omega
  suffices Covers P a b (block d₁ d₂ a b ++ across ++ rest) by
    have := h.le_length this
    simp only [across, List.length_append, List.length_cons, length_block] at this
    grind
  intro f g rows columns
  suffices ∃ i j, P i j ∧ ((i + f i, j + g j) ∈ block d₁ d₂ a b ∨ (i + f i, j + g j) ∈ across ∨
      (i + f i, j + g j) ∈ down) by
    refine this.imp fun i => .imp fun j => .imp_right ?_
    generalize (i + f i, j + g j) = z
    simp only [List.mem_append, or_assoc]
    refine .imp_right fun either => Classical.or_iff_not_imp_left.2 fun no => ?_
    rw [List.mem_erase_of_ne fun same : z = _ => no (same ▸ shared.2),
      List.mem_erase_of_ne fun same : z = _ => no (same ▸ shared.1)]
    exact either.resolve_left no
  simp only [across, down, List.mem_cons, mem_block, Prod.mk.injEq]
  clear common first second shared short
  by_cases low : f d₁ = a
  · have := rows.mono d₁ p₁; have := rows.range p₁; have := columns.range p₂
    have := rows.mono d₁ q₁; have := rows.range q₁; have := columns.range q₂
    have := columns.mono p₂ q₂
    by_cases g p₂ = 0
    · exact ⟨_, _, p, .inr (.inl (.inl (by omega)))⟩
    · exact ⟨_, _, q, .inr (.inl (.inr (by omega)))⟩
  by_cases right : g d₂ = b
  · have := columns.mono d₂ r₂; have := columns.range r₂; have := rows.range r₁
    have := columns.mono d₂ s₂; have := columns.range s₂; have := rows.range s₁
    have := rows.mono r₁ s₁
    by_cases f r₁ = 0
    · exact ⟨_, _, r, .inr (.inr (.inl (by omega)))⟩
    · exact ⟨_, _, s, .inr (.inr (.inr (by omega)))⟩
  · exact ⟨_, _, d, .inl (by have := rows.range d₁; have := columns.range d₂; omega)⟩

/-- No descent `b`, `c` has both a one `d` before it and a one `e` after it. -/
theorem descent_one_sided (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂) (e : P e₁ e₂)
    (order : d₁ ≤ c₁ ∧ c₁ < b₁ ∧ b₁ ≤ e₁ ∧ d₂ ≤ b₂ ∧ b₂ < c₂ ∧ c₂ ≤ e₂ := by omega) : False :=
  h.no_deficit (b₁ - c₁).toNat (c₂ - b₂).toNat d c e b e (e₁ + (b₁ - c₁)) (e₂ + (c₂ - b₂))
    (by omega) (by omega)

/-- No ascent `b`, `c` has both a one `d` to its north-east and a one `e` to its south-west. -/
theorem ascent_one_sided (h : Fixed P) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂) (e : P e₁ e₂)
    (order : d₁ ≤ b₁ ∧ b₁ < c₁ ∧ c₁ ≤ e₁ ∧ e₂ ≤ b₂ ∧ b₂ < c₂ ∧ c₂ ≤ d₂ := by omega) : False :=
  h.mirror.descent_one_sided (mirrored d) (mirrored c) (mirrored b) (mirrored e)

/-- After `d`, the lower of two antidiagonal neighbours has no one far to its left. -/
theorem not_far_left (h : Fixed P) (d : P d₁ d₂) (b : P (x + 1) j) (e : P (x + 1) y)
    (c : P x (y + 1)) (order : d₁ ≤ x ∧ d₂ ≤ j ∧ j + 2 ≤ y := by omega) : False :=
  h.no_deficit 1 (y - j).toNat d e c e b (x + 1) (y + (y - j)) (by omega) (by omega)

/-- After `d`, two antidiagonal neighbours do not have a one to the left and one above. -/
theorem not_dominoes (h : Fixed P) (d : P d₁ d₂) (b : P (x + 1) (y - 1)) (e : P (x + 1) y)
    (c : P x (y + 1)) (above : P (x - 1) (y + 1)) (order : d₁ < x ∧ d₂ < y := by omega) : False :=
  h.no_deficit 1 1 d e above c b x (y + 2) (by omega) (by omega)

/-- Too many zeros, unless the descent `b`, `c` after `d` has one of these ones. -/
theorem reach (h : Fixed P) (k : Nat) (d : P d₁ d₂) (b : P b₁ b₂) (c : P c₁ c₂)
    (order : d₁ ≤ c₁ ∧ c₁ < b₁ ∧ d₂ ≤ b₂ ∧ 0 < k ∧ b₂ + k ≤ c₂ := by omega) :
    P (b₁ - 1) (b₂ + k) ∨ P b₁ (b₂ + k) ∨ ∃ j, P (c₁ + 1) j ∧ c₂ - k ≤ j ∧ j ≤ c₂ := by
  obtain ⟨_, y, d, ⟨rfl, _⟩, nearest⟩ := h.rightmost (fun i j => d₁ = i ∧ j ≤ b₂) d (by omega)
  refine Classical.byContradiction fun none => ?_
  have others {i j} (one : P i j) : (i = d₁ → j ≤ b₂ → j ≤ y) ∧
      ¬ (b₁ - 1 ≤ i ∧ i ≤ b₁ ∧ j = b₂ + k) ∧ ¬ (i = c₁ + 1 ∧ c₂ - k ≤ j ∧ j ≤ c₂) := by grind
  have apart := (others b).2.2
  clear none nearest
  let zeros := block d₁ y 1 k ++ block (c₁ + 1) c₂ 1 (k + 1) ++ block b₁ (b₂ + k) 2 1
  have mem (i j) : (i, j) ∈ zeros ↔ i = d₁ ∧ y ≤ j ∧ j < y + k ∨
      i = c₁ + 1 ∧ c₂ ≤ j ∧ j ≤ c₂ + k ∨ b₁ ≤ i ∧ i ≤ b₁ + 1 ∧ j = b₂ + k := by
    simp only [zeros, List.mem_append, mem_block, or_assoc]
    exact or_congr (by omega) (or_congr (by omega) (by omega))
  have step (first last u : Int) (_ : 0 ≤ u ∧ u ≤ k) :
      Shift k fun j => if j < first then 0 else if j ≤ last then u else k :=
    Shift.spread (f := fun _ => u) ⟨by omega, by omega⟩ first last
  suffices Minimal P 1 k zeros by
    have := h.count this
    simp only [zeros, List.length_append, length_block] at this
    omega
  refine ⟨?_, fun f g rows columns => ?_, fun (z₁, z₂) zero => ?_⟩
  · simp only [zeros, List.nodup_append, nodup_block, Prod.forall, List.mem_append, mem_block]
    grind
  · have := rows.range d₁; have := rows.range c₁; have := rows.range b₁; have := rows.mono d₁ c₁
    have := columns.range y; have := columns.range c₂; have := columns.range b₂
    have := columns.mono y b₂
    simp only [mem]
    by_cases f d₁ = 1
    · exact ⟨_, _, c, .inr (.inl (by omega))⟩
    by_cases g y = k
    · exact ⟨_, _, b, .inr (.inr (by omega))⟩
    · exact ⟨_, _, d, .inl (by omega)⟩
  obtain _ | _ | _ := (mem ..).1 zero
  case' inl => refine ⟨_, _, shift_skipping [c₁ + 1], step y b₂ (z₂ - y) (by omega), ?_⟩
  case' inr.inl => refine ⟨_, _, shift_skipping [d₁], step c₂ c₂ (z₂ - c₂) (by omega), ?_⟩
  case' inr.inr => refine ⟨_, _, shift_skipping [2 * b₁ + 1 - z₁], step y y k (by omega), ?_⟩
  all_goals
    intro i j one
    have := others one
    simp only [mem, skipping, Prod.mk.injEq]
    clear mem others step zero
    grind (splits := 40)

end Fixed

end Avoidsat.Necessity
