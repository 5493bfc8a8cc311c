import Avoidsat.Plane
import Avoidsat.Purity.Boards

/-!
# Permutations with fixed count, on the board with one more row and column

A copy there skips one row `s` and one column `t`. The zeros of a maximal matrix are a minimal set
of cells that meets every copy, and there have to be four. Two configurations of ones would allow
three or five.
-/

namespace Avoidsat.Permutation

open Matrix

/-- `One` says where a permutation matrix of order `k` has its ones. -/
structure Bijective (k : Nat) (One : Nat → Nat → Prop) : Prop where
  inside : ∀ {i j}, One i j → i < k ∧ j < k
  row : ∀ i, i < k → ∃ j, One i j
  column : ∀ j, j < k → ∃ i, One i j
  unique : ∀ {i j x y}, One i j → One x y → (i = x ↔ j = y)

/-- A permutation matrix with fixed count. -/
structure Fixed (k : Nat) (One : Nat → Nat → Prop) : Prop extends Bijective k One where
  pure : (plane k k One).Pure .boards

variable {k : Nat} {One : Nat → Nat → Prop}

theorem Fixed.transpose (h : Fixed k One) : Fixed k fun i j => One j i :=
  ⟨⟨fun one => (h.inside one).symm, h.column, h.row, fun one also => (h.unique one also).symm⟩,
    h.pure.transpose.congr ((is_plane ..).transpose.same (is_plane ..))⟩

theorem Fixed.mirror (h : Fixed k One) : Fixed k fun i j => j < k ∧ One i (k - 1 - j) := by
  refine ⟨⟨fun one => ⟨(h.inside one.2).1, one.1⟩, fun i near => ?_, fun j near => ?_,
    fun one also => by have := h.unique one.2 also.2; omega⟩, ?_⟩
  · obtain ⟨j, one⟩ := h.row i near
    have := h.inside one
    exact ⟨k - 1 - j, by omega, by rwa [Nat.sub_sub_self (by omega)]⟩
  · exact (h.column (k - 1 - j) (by omega)).imp fun _ => .intro near
  · exact h.pure.reverse.congr
      ((is_plane ..).mirror.same ((is_plane ..).congr (by simp +contextual)))

/-- Line `i` of the pattern lands on line `x` of the board, if line `s` is skipped. -/
abbrev Lands (s i x : Nat) : Prop := i < s ∧ x = i ∨ s ≤ i ∧ x = i + 1

theorem skipped {line : Nat → Nat} (picks : Picks k (k + 1) line) :
    ∃ s, ∀ i, i < k → Lands s i (line i) := by
  suffices ∀ n, n ≤ k → ∃ s, s ≤ n ∧ ∀ i, i < n → Lands s i (line i) from
    (this k (Nat.le_refl k)).imp fun _ => And.right
  intro n
  induction n with
  | zero => simp
  | succ n ih =>
    intro taken
    obtain ⟨s, _, lands⟩ := ih (by omega)
    have := picks.leaves taken
    by_cases stays : line n = n
    · refine ⟨n + 1, by omega, fun i _ => ?_⟩
      have := picks.gap (i := i) (by omega) taken
      have := picks.leaves (i := i)
      omega
    · refine ⟨s, by omega, fun i _ => ?_⟩
      by_cases last : i = n
      · subst last; omega
      · exact lands i (by omega)

/-- The copy that skips row `s` and column `t` has a one at `z`. -/
def Hits (One : Nat → Nat → Prop) (s t : Nat) (z : Nat × Nat) : Prop :=
  ∃ i j, One i j ∧ Lands s i z.1 ∧ Lands t j z.2

/-- The matrix whose zeros are `zeros`. -/
def without (k : Nat) (zeros : List (Nat × Nat)) : Matrix :=
  ⟨[k + 1, k + 1], fun c => !(zeros.map fun z => [z.1, z.2]).contains c⟩

variable {zeros : List (Nat × Nat)}

theorem Bijective.avoids (h : Bijective k One) (cover : ∀ s t, ∃ z ∈ zeros, Hits One s t z) :
    ¬ (without k zeros).Contains (plane k k One) := fun copy => by
  obtain ⟨row, column, rows, columns, ones⟩ := ((is_plane ..).contains_iff rfl).1 copy
  obtain ⟨s, rows⟩ := skipped rows
  obtain ⟨t, columns⟩ := skipped columns
  obtain ⟨z, zero, i, j, one, _, _⟩ := cover s t
  have ⟨hi, hj⟩ := h.inside one
  have := rows i hi
  have := columns j hj
  have kept := ones i j hi hj one
  rw [show row i = z.1 by omega, show column j = z.2 by omega] at kept
  simp [without] at kept
  exact kept zero

theorem Fixed.four_zeros (h : Fixed k One) (long : 0 < k) {M : Matrix}
    (board : M.sides = [k + 1, k + 1]) (maximal : M.Maximal [plane k k One]) : M.zeros = 4 := by
  rw [(pure_boards_iff ((is_plane ..).solid long long)).1 h.pure M (board ▸ rfl) maximal]
  simp [boxes, board, plane, show k + 1 - (k - 1) = 2 by omega]

theorem zeros_without : (without k zeros).zeros ≤ zeros.length := by
  rw [Matrix.zeros, List.countP_eq_length_filter,
    ← List.length_map (as := zeros) fun z => [z.1, z.2]]
  exact List.Nodup.length_le_of_subset ((nodup_cells _).filter _) fun c mem => by
    simpa [without] using (List.mem_filter.1 mem).2

/-- No three cells meet every copy. -/
theorem Fixed.cover (h : Fixed k One) (long : 0 < k) (cover : ∀ s t, ∃ z ∈ zeros, Hits One s t z) :
    4 ≤ zeros.length := by
  obtain ⟨M, board, maximal, heavier⟩ :=
    Avoids.exists_maximal (List.forall_mem_singleton.2 (h.avoids cover))
  have := h.four_zeros long board maximal
  have := board ▸ M.weight_add_zeros
  have := (without k zeros).weight_add_zeros
  have := @zeros_without k zeros
  omega

/-- If each zero has a copy to itself, there are at most four. -/
theorem Fixed.minimal (h : Fixed k One) (long : 0 < k) (cover : ∀ s t, ∃ z ∈ zeros, Hits One s t z)
    (distinct : zeros.Nodup) (inside : ∀ z ∈ zeros, z.1 ≤ k ∧ z.2 ≤ k)
    (alone : ∀ z ∈ zeros, ∃ s t, ∀ i j, One i j → ∀ y ∈ zeros, Lands s i y.1 → Lands t j y.2 →
      y.1 = z.1 ∧ y.2 = z.2) : zeros.length ≤ 4 := by
  have maximal : (without k zeros).Maximal [plane k k One] := by
    refine maximal_iff.2 ⟨h.avoids cover, fun c _ zero => ?_⟩
    obtain ⟨x, y, mem, rfl⟩ : ∃ x y, (x, y) ∈ zeros ∧ [x, y] = c := by simpa [without] using zero
    obtain ⟨s, t, only⟩ := alone _ mem
    let line (s i : Nat) := if i < s then i else i + 1
    have lands (s i) : Lands s i (line s i) := by simp only [line]; split <;> omega
    have picks (s) : Picks k (k + 1) (line s) :=
      ⟨fun i j _ _ => by have := lands s i; have := lands s j; omega,
        fun i _ => by have := lands s i; omega⟩
    refine ((is_plane ..).contains_iff rfl).2 ⟨_, _, picks s, picks t, fun i j _ _ one => ?_⟩
    have := fun mem => only i j one (line s i, line t j) mem (lands s i) (lands t j)
    simpa [without] using Decidable.not_or_of_imp this |>.symm
  rw [← h.four_zeros long rfl maximal, Matrix.zeros, List.countP_eq_length_filter,
    ← List.length_map (as := zeros) fun z => [z.1, z.2]]
  refine List.Nodup.length_le_of_subset (List.pairwise_map.2 (distinct.imp (by grind)))
    fun c mem => ?_
  refine List.mem_filter.2 ⟨?_, by simpa [without] using mem⟩
  obtain ⟨z, zero, rfl⟩ := List.mem_map.1 mem
  exact pair_mem_cells.2 (by have := inside z zero; omega)

/-- No diagonal neighbours have both a one to their south-west and a one to their north-east. -/
theorem Fixed.not_flanked (h : Fixed k One) {i j d₁ d₂ e₁ e₂ : Nat} (b : One i j)
    (c : One (i + 1) (j + 1)) (d : One d₁ d₂) (e : One e₁ e₂)
    (order : i + 1 < d₁ ∧ d₂ < j ∧ e₁ < i ∧ j + 1 < e₂) : False := by
  refine absurd (h.cover (zeros := [(i + 1, j + 1), (d₁ + 1, d₂), (e₁, e₂ + 1)])
    (Nat.zero_lt_of_lt (h.inside b).1) fun s t => ?_) (by simp)
  simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left, Hits]
  have : s ≤ i ∧ t ≤ j ∨ i + 1 < s ∧ j + 1 < t ∨ s ≤ d₁ ∧ d₂ < t ∨ e₁ < s ∧ t ≤ e₂ := by omega
  rcases this with _ | _ | _ | _
  · exact .inl ⟨_, _, b, by omega⟩
  · exact .inl ⟨_, _, c, by omega⟩
  · exact .inr (.inl ⟨_, _, d, by omega⟩)
  · exact .inr (.inr ⟨_, _, e, by omega⟩)

/-- If an ascent has a one to its south-west, one of its ends has an inward diagonal neighbour. -/
theorem Fixed.neighbour (h : Fixed k One) {b₁ b₂ c₁ c₂ d₁ d₂ : Nat} (b : One b₁ b₂)
    (c : One (c₁ + 1) (c₂ + 1)) (d : One d₁ d₂)
    (order : b₁ ≤ c₁ ∧ b₂ ≤ c₂ ∧ c₁ + 1 < d₁ ∧ d₂ < b₂) : One (b₁ + 1) (b₂ + 1) ∨ One c₁ c₂ :=
  Classical.byContradiction fun apart => by
  have := h.inside c
  have := h.inside d
  have others {i j} (one : One i j) : (i = b₁ ↔ j = b₂) ∧ (i = c₁ + 1 ↔ j = c₂ + 1) ∧
      (i = d₁ ↔ j = d₂) ∧ ¬ (i = b₁ + 1 ∧ j = b₂ + 1) ∧ ¬ (i = c₁ ∧ j = c₂) :=
    ⟨h.unique one b, h.unique one c, h.unique one d, fun ⟨x, y⟩ => apart (.inl (x ▸ y ▸ one)),
      fun ⟨x, y⟩ => apart (.inr (x ▸ y ▸ one))⟩
  have := (others c).2.2.2.1
  refine absurd (h.minimal (zeros := [(b₁ + 1, b₂ + 1), (b₁, b₂ + 1), (c₁ + 1, c₂ + 2),
    (c₁ + 1, c₂ + 1), (d₁ + 1, d₂)]) (by omega) (fun s t => ?_) (by simp; omega)
    (by simp; omega) ?_) (by simp)
  · simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left, Hits]
    have : s ≤ b₁ ∧ t ≤ b₂ ∨ b₁ < s ∧ t ≤ b₂ ∨ c₁ + 1 < s ∧ t ≤ c₂ + 1 ∨ c₁ + 1 < s ∧ c₂ + 1 < t ∨
      s ≤ d₁ ∧ d₂ < t := by omega
    rcases this with _ | _ | _ | _ | _
    · exact .inl ⟨_, _, b, by omega⟩
    · exact .inr (.inl ⟨_, _, b, by omega⟩)
    · exact .inr (.inr (.inl ⟨_, _, c, by omega⟩))
    · exact .inr (.inr (.inr (.inl ⟨_, _, c, by omega⟩)))
    · exact .inr (.inr (.inr (.inr ⟨_, _, d, by omega⟩)))
  · simp only [List.forall_mem_cons, List.not_mem_nil, false_imp_iff, implies_true, and_true]
    refine ⟨⟨0, 0, ?_⟩, ⟨b₁ + 1, 0, ?_⟩, ⟨k, c₂ + 1, ?_⟩, ⟨k, k, ?_⟩, ⟨b₁ + 1, b₂ + 1, ?_⟩⟩
    all_goals
      intro i j one
      have := others one
      have := h.inside one
      clear others apart h b c d one
      grind (splits := 30)

/-- An ascent with a one to its south-west lies in a run of diagonal neighbours. -/
theorem Fixed.run (h : Fixed k One) {b₁ b₂ c₁ c₂ d₁ d₂ : Nat} (b : One b₁ b₂) (c : One c₁ c₂)
    (d : One d₁ d₂) (order : b₁ ≤ c₁ ∧ b₂ ≤ c₂ ∧ c₁ < d₁ ∧ d₂ < b₂) :
    b₁ + c₂ = c₁ + b₂ ∧ ∀ i j, b₁ ≤ i → i ≤ c₁ → b₁ + j = i + b₂ → One i j := by
  have apart := h.unique b c
  by_cases same : b₁ = c₁
  · exact ⟨by omega, fun i j _ _ _ => by rwa [show i = b₁ by omega, show j = b₂ by omega]⟩
  have before : One (c₁ - 1 + 1) (c₂ - 1 + 1) := by
    rwa [Nat.sub_add_cancel (by omega), Nat.sub_add_cancel (by omega)]
  rcases h.neighbour b before d (by omega) with next | previous
  · have ⟨diagonal, ones⟩ := h.run next c d (by omega)
    refine ⟨by omega, fun i j _ _ _ => ?_⟩
    by_cases first : i = b₁
    · rwa [first, show j = b₂ by omega]
    · exact ones i j (by omega) (by omega) (by omega)
  · have ⟨diagonal, ones⟩ := h.run b previous d (by omega)
    refine ⟨by omega, fun i j _ _ _ => ?_⟩
    by_cases last : i = c₁
    · rwa [last, show j = c₂ by omega]
    · exact ones i j (by omega) (by omega) (by omega)
termination_by c₁ - b₁

end Avoidsat.Permutation
