import Avoidsat.Game
import Avoidsat.Placement

/-!
# The definitions on small boards

Each definition can be decided by trying everything. That is far too slow for theorems, but lets the
tests compare the definitions with an independent brute force.
-/

namespace Avoidsat

open Matrix

variable {patterns : List Matrix} {sides : List Nat} {M N : Matrix}

def subsets : List Cell → List (List Cell)
  | [] => [[]]
  | c :: cs => (subsets cs).flatMap fun rest => [rest, c :: rest]

def matrices (sides : List Nat) : List Matrix :=
  (subsets (cells sides)).map fun ones => ⟨sides, ones.contains⟩

/-- A property that is blind to entries off the board can be tried on `matrices`. -/
theorem exists_iff_listed {p : Matrix → Prop}
    (blind : ∀ M N : Matrix, N.sides = M.sides →
      (∀ c ∈ cells M.sides, N.entry c = M.entry c) → p M → p N) :
    (∃ M, M.sides = sides ∧ p M) ↔ ∃ M ∈ matrices sides, p M := by
  refine ⟨fun ⟨M, board, h⟩ => ?_, fun ⟨M, mem, h⟩ => ⟨M, by grind [matrices], h⟩⟩
  have listed (cs : List Cell) : cs.filter M.entry ∈ subsets cs := by
    induction cs <;> grind [subsets]
  exact ⟨_, List.mem_map_of_mem (listed _), blind M _ board.symm (by simp +contextual [board]) h⟩

theorem same_on_board (board : N.sides = M.sides)
    (same : ∀ c ∈ cells M.sides, N.entry c = M.entry c) :
    N.weight = M.weight ∧ (M.Avoids patterns → N.Avoids patterns) ∧
      (M.Maximal patterns → N.Maximal patterns) := by
  have avoids (h : M.Avoids patterns) := h.anti (contains_of_le board (by grind))
  refine ⟨by simp [weight, ones, board, List.filter_congr same], avoids,
    fun h => ⟨avoids h.1, fun c ⟨on, zero, more⟩ => h.2 c ⟨board ▸ on, by grind, ?_⟩⟩⟩
  exact more.anti (contains_of_le board.symm (by simp +contextual [same]))

instance {w} : Decidable (IsEx patterns sides w) :=
  decidable_of_iff ((∃ M ∈ matrices sides, M.weight = w ∧ M.Avoids patterns) ∧
      ¬ ∃ M ∈ matrices sides, w < M.weight ∧ M.Avoids patterns) <| by
    rw [← exists_iff_listed, ← exists_iff_listed]
    · grind [IsEx]
    all_goals intro _ _ board same; have := same_on_board (patterns := patterns) board same; grind

instance {w} : Decidable (IsSat patterns sides w) :=
  decidable_of_iff ((∃ M ∈ matrices sides, M.weight = w ∧ M.Maximal patterns) ∧
      ¬ ∃ M ∈ matrices sides, M.weight < w ∧ M.Maximal patterns) <| by
    rw [← exists_iff_listed, ← exists_iff_listed]
    · grind [IsSat]
    all_goals intro _ _ board same; have := same_on_board (patterns := patterns) board same; grind

def wins (patterns : List Matrix) (M : Matrix) : Bool :=
  (cells M.sides).any fun c =>
    if _legal : M.Legal patterns c then !wins patterns (M.put c) else false
termination_by (cells M.sides).length - M.weight
decreasing_by
  have := weight_put _legal.1 _legal.2.1
  have : (M.put c).weight ≤ (cells M.sides).length := weight_le
  simp only [put_sides]; omega

instance : Decidable (Wins patterns M) := decidable_of_iff (wins patterns M) <| by
  induction M using legal_induction patterns with
  | step M ih =>
    have on (c) (legal : M.Legal patterns c) := legal.1
    rw [wins, wins_iff]
    simp only [loses_iff_not_wins, List.any_eq_true]
    grind

instance : Decidable (Loses patterns M) := decidable_of_iff _ loses_iff_not_wins.symm

/-- Some game comes to an end, so `AlwaysLoses` holds of one player at most. -/
theorem AlwaysLoses.unique {players one other} (h : AlwaysLoses patterns sides players one)
    (also : AlwaysLoses patterns sides players other) : one = other := by
  suffices ∀ M moves, Reaches patterns sides moves M → one = other from this _ _ .start
  intro M
  induction M using legal_induction patterns with
  | step M ih =>
    intro moves reaches
    by_cases over : ∀ c, ¬ M.Legal patterns c
    · exact (h _ _ reaches over).trans (also _ _ reaches over).symm
    · obtain ⟨c, legal⟩ : ∃ c, M.Legal patterns c := by simpa using over
      exact ih c legal _ (reaches.move c legal)

end Avoidsat
