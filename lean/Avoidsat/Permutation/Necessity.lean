import Avoidsat.Permutation.Cover

/-! # A permutation with fixed count is layered, or its mirror image is -/

namespace Avoidsat.Permutation

variable {k : Nat} {One : Nat → Nat → Prop} {b₁ b₂ c₁ c₂ d₁ d₂ e₁ e₂ : Nat}

/-- The permutation contains 231 or 312: an ascent, with a one south-west or north-east of it. -/
def Unlayered (One : Nat → Nat → Prop) : Prop :=
  ∃ b₁ b₂ c₁ c₂ d₁ d₂, One b₁ b₂ ∧ One c₁ c₂ ∧ One d₁ d₂ ∧ b₁ < c₁ ∧ b₂ < c₂ ∧
    (c₁ < d₁ ∧ d₂ < b₂ ∨ d₁ < b₁ ∧ c₂ < d₂)

/-- The permutation contains 213 or 132: a descent, with a one south-east or north-west of it. -/
def Flanked (One : Nat → Nat → Prop) : Prop :=
  ∃ b₁ b₂ c₁ c₂ d₁ d₂, One b₁ b₂ ∧ One c₁ c₂ ∧ One d₁ d₂ ∧ b₁ < c₁ ∧ c₂ < b₂ ∧
    (c₁ < d₁ ∧ b₂ < d₂ ∨ d₁ < b₁ ∧ d₂ < c₂)

theorem Fixed.diagonal (h : Fixed k One) (b : One b₁ b₂) (c : One c₁ c₂) (d : One d₁ d₂)
    (order : b₁ < c₁ ∧ b₂ < c₂ ∧ (c₁ < d₁ ∧ d₂ < b₂ ∨ d₁ < b₁ ∧ c₂ < d₂)) : b₁ + c₂ = c₁ + b₂ := by
  rcases order.2.2 with _ | _
  · exact (h.run b c d (by omega)).1
  · have := (h.transpose.run b c d (by omega)).1; omega

theorem Bijective.mirrored (h : Bijective k One) (b : One b₁ b₂) :
    b₂ < k ∧ k - 1 - b₂ < k ∧ One b₁ (k - 1 - (k - 1 - b₂)) :=
  have := h.inside b
  ⟨this.2, by omega, by rwa [Nat.sub_sub_self (by omega)]⟩

theorem Fixed.antidiagonal (h : Fixed k One) (b : One b₁ b₂) (c : One c₁ c₂) (d : One d₁ d₂)
    (order : b₁ < c₁ ∧ c₂ < b₂ ∧ (c₁ < d₁ ∧ b₂ < d₂ ∨ d₁ < b₁ ∧ d₂ < c₂)) : b₁ + b₂ = c₁ + c₂ := by
  have ⟨_, b⟩ := h.mirrored b
  have ⟨_, c⟩ := h.mirrored c
  have ⟨_, d⟩ := h.mirrored d
  have := h.mirror.diagonal b c d (by omega)
  omega

theorem Fixed.not_both (h : Fixed k One) (b : One b₁ b₂) (c : One c₁ c₂) (d : One d₁ d₂)
    (order : b₁ < c₁ ∧ b₂ < c₂ ∧ c₁ < d₁ ∧ d₂ < b₂) : ¬ Flanked One := by
  have ⟨diagonal, run⟩ := h.run b c d (by omega)
  have sorted {i j} (e : One i j) : b₁ + j = i + b₂ ∨ c₁ < i ∧ j < b₂ := by
    by_cases row : b₁ ≤ i ∧ i ≤ c₁
    · have := h.unique e (run i (i + b₂ - b₁) row.1 row.2 (by omega)); omega
    by_cases column : b₂ ≤ j ∧ j ≤ c₂
    · have := h.unique e (run (j + b₁ - b₂) j (by omega) (by omega) (by omega)); omega
    have := h.unique e d
    have : i < b₁ ∧ c₂ < j ∨ c₁ < i ∧ j < b₂ ∨ i < b₁ ∧ d₂ < j ∧ j < b₂ ∨ c₁ < i ∧ i < d₁ ∧ c₂ < j ∨
      (i < b₁ ∧ j < d₂ ∨ d₁ < i ∧ c₂ < j) := by omega
    rcases this with _ | _ | _ | _ | _
    · exact (h.not_flanked b (run _ _ (by omega) (by omega) (by omega)) d e (by omega)).elim
    · exact .inr ‹_›
    · have := h.diagonal e b d (by omega); omega
    · have := h.diagonal c e d (by omega); omega
    · have := h.antidiagonal b d e (by omega)
      have := h.antidiagonal c d e (by omega)
      omega
  have ascents {i j x y} (e : One i j) (f : One x y) (_ : i < x) (_ : j < y) : i + y = x + j := by
    rcases sorted e with _ | _ <;> rcases sorted f with _ | _
    · omega
    · have := h.antidiagonal b f e (by omega)
      have := h.antidiagonal c f e (by omega)
      omega
    · have := h.antidiagonal b e f (by omega)
      have := h.antidiagonal c e f (by omega)
      omega
    · exact h.diagonal e f b (by omega)
  rintro ⟨_, _, _, _, _, _, u, v, w, _, _, _ | _⟩
  · have := ascents u w; have := ascents v w; omega
  · have := ascents w u; have := ascents w v; omega

/-- Without 231 and 312, a decreasing block follows each point where the permutation splits. -/
theorem Bijective.block (h : Bijective k One) (layered : ¬ Unlayered One) {n m : Nat}
    (splits : ∀ {i j}, One i j → (i < n ↔ j < n)) (first : One n m) {i j} (one : One i j)
    (within : n ≤ i ∧ i ≤ m ∨ n ≤ j ∧ j ≤ m) : i + j = n + m := by
  have := h.inside first
  have line (i : Nat) : ∀ j, n ≤ i → n ≤ j → i + j = n + m → One i j := by
    induction i using Nat.strongRecOn with
    | ind i ih =>
      intro j _ _ _
      by_cases start : i = n
      · rwa [start, show j = m by omega]
      obtain ⟨y, inRow⟩ := h.row i (by omega)
      obtain ⟨x, inColumn⟩ := h.column j (by omega)
      have := splits inRow
      have := splits inColumn
      have := h.unique inRow inColumn
      have : ¬ (j < y ∧ y ≤ m) := fun _ => by
        have := h.unique inRow (ih (n + m - y) (by omega) y (by omega) (by omega) (by omega)); omega
      have : ¬ x < i := fun above => by
        have := h.unique inColumn (ih x above (n + m - x) (by omega) (by omega) (by omega)); omega
      have : ¬ m < y := fun _ => layered ⟨_, _, _, _, _, _, first, inRow, inColumn, by omega⟩
      have : ¬ y < j := fun _ => layered ⟨_, _, _, _, _, _, inRow, inColumn, first, by omega⟩
      rwa [show j = y by omega]
  rcases within with _ | _
  · have := h.unique one (line i (n + m - i) (by omega) (by omega) (by omega)); omega
  · have := h.unique one (line (n + m - j) j (by omega) (by omega) (by omega)); omega

/-- The ones lie in a decreasing block up to line `a`, an identity up to `n`, and another block. -/
def Layers (k : Nat) (One : Nat → Nat → Prop) : Prop :=
  ∃ a n, a ≤ n ∧ n ≤ k ∧ ∀ {i j}, One i j →
    i < a ∧ i + j + 1 = a ∨ a ≤ i ∧ i < n ∧ j = i ∨ n ≤ i ∧ i + j + 1 = n + k

theorem Fixed.layers (h : Fixed k One) (layered : ¬ Unlayered One) {a n : Nat}
    (order : a ≤ n ∧ n ≤ k)
    (opening : ∀ {i j}, One i j → i < n ∨ j < n → i < a ∧ i + j + 1 = a ∨ a ≤ i ∧ i < n ∧ j = i) :
    Layers k One := by
  by_cases over : n = k
  · exact ⟨a, n, order.1, order.2, fun one => by have := opening one; have := h.inside one; omega⟩
  obtain ⟨m, first⟩ := h.row n (by omega)
  have splits {i j} (one : One i j) : i < n ↔ j < n := by have := opening one; omega
  have block {i j} (one : One i j) := h.block layered splits first one
  have := splits first
  have := h.inside first
  by_cases start : n = 0
  · exact h.layers layered (a := m + 1) (n := m + 1) (by omega) fun one _ => by
      have := block one; omega
  by_cases single : m = n
  · exact h.layers layered (a := a) (n := n + 1) (by omega) fun one _ => by
      have := block one; have := opening one; omega
  by_cases last : m + 1 = k
  · exact ⟨a, n, order.1, order.2, fun one => by
      have := opening one; have := block one; have := h.inside one; omega⟩
  -- A longer block in the middle has ones on both sides.
  obtain ⟨x, before⟩ := h.row 0 (by omega)
  obtain ⟨y, second⟩ := h.row (n + 1) (by omega)
  obtain ⟨z, after⟩ := h.row (m + 1) (by omega)
  have := splits before
  have := splits after
  have := block after
  have := block second
  have := h.inside after
  refine (h.mirror.not_flanked (h.mirrored first).2 ⟨by omega, ?_⟩ (h.mirrored after).2
    (h.mirrored before).2 (by omega)).elim
  rwa [show k - 1 - (k - 1 - m + 1) = y by omega]
termination_by k - n

theorem Fixed.layers_or_mirrored (h : Fixed k One) :
    Layers k One ∨ Layers k fun i j => j < k ∧ One i (k - 1 - j) := by
  have start {One} (h : Fixed k One) (layered : ¬ Unlayered One) : Layers k One :=
    h.layers layered (a := 0) (n := 0) (by omega) (by omega)
  refine Classical.or_iff_not_imp_left.2 fun no => start h.mirror fun mirrored => no (start h ?_)
  obtain ⟨_, _, _, _, _, _, ⟨_, u⟩, ⟨_, v⟩, ⟨_, w⟩, _⟩ := mirrored
  rintro ⟨_, _, _, _, _, _, b, c, d, _, _, _ | _⟩
  · exact h.not_both b c d (by omega) ⟨_, _, _, _, _, _, u, v, w, by omega⟩
  · exact h.transpose.not_both b c d (by omega) ⟨_, _, _, _, _, _, v, u, w, by omega⟩

theorem Layers.layered {P : Matrix} (layers : Layers k One) (h : Bijective k One)
    (is : P.Is k k One) : P.Layered := by
  obtain ⟨a, n, _, _, ones⟩ := layers
  refine ⟨a, n - a, k - n, ?_⟩
  rw [show a + (n - a) + (k - n) = k by omega]
  refine is.congr fun i j near _ => ?_
  have column {j} (one : One i j) : j = Matrix.layered a (n - a) (k - n) i := by
    have := ones one
    unfold Matrix.layered
    (repeat' split) <;> omega
  obtain ⟨y, one⟩ := h.row i near
  exact ⟨column, fun same => same ▸ column one ▸ one⟩

theorem bijective_of_perm {column : Nat → Nat}
    (perm : ((List.range k).map column).Perm (List.range k)) :
    Bijective k fun i j => i < k ∧ j = column i := by
  have mem (j) : (∃ i, i < k ∧ column i = j) ↔ j < k := by simpa using perm.mem_iff (a := j)
  have distinct (i x) (hi : i < k) (hx : x < k) (lt : i < x) : column i ≠ column x := by
    have := List.pairwise_iff_getElem.1 (List.pairwise_map.1 (perm.nodup_iff.2 List.nodup_range))
      i x (by simpa) (by simpa) lt
    rwa [List.getElem_range, List.getElem_range] at this
  refine ⟨fun one => ⟨one.1, (mem _).1 ⟨_, one.1, one.2.symm⟩⟩, fun i near => ⟨_, near, rfl⟩,
    fun j near => ((mem j).2 near).imp fun _ => .imp_right Eq.symm, fun {i _ x _} one also => ?_⟩
  have := distinct i x
  have := distinct x i
  clear mem distinct perm
  grind

end Avoidsat.Permutation

namespace Avoidsat.Matrix

open Avoidsat.Permutation in
theorem Permutation.layered {P : Matrix} (permutation : P.Permutation) (pure : P.Pure .boards) :
    P.Layered ∨ P.mirror.Layered := by
  obtain ⟨k, column, _, is, perm⟩ := permutation
  have is : P.Is k k fun i j => i < k ∧ j = column i := is.congr (by simp +contextual)
  have h : Fixed k _ := ⟨bijective_of_perm perm, pure.congr (is.same (is_plane ..))⟩
  exact h.layers_or_mirrored.imp (·.layered h.toBijective is)
    (·.layered h.mirror.toBijective (is.mirror.congr (by simp +contextual)))

end Avoidsat.Matrix
