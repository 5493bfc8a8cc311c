import Avoidsat.Placement

/-! # ex and sat, from bounds on maximal matrices -/

namespace Avoidsat

open Matrix

variable {patterns : List Matrix} {sides : List Nat} {w : Nat}

/-- A bound on maximal matrices is a bound on all avoiders. -/
theorem avoiders_of_maximal
    (upper : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → M.weight ≤ w)
    (M : Matrix) (board : M.sides = sides) (avoids : M.Avoids patterns) : M.weight ≤ w :=
  have ⟨N, same, maximal, le⟩ := avoids.exists_maximal
  Nat.le_trans le (upper N (same.trans board) maximal)

/-- An avoider of some patterns avoids whatever contains one of them. -/
theorem avoiders_of_larger {larger : List Matrix} (contain : ∀ Q ∈ larger, ¬ Q.Avoids patterns)
    (upper : ∀ M : Matrix, M.sides = sides → M.Avoids larger → M.weight ≤ w)
    (M : Matrix) (board : M.sides = sides) (avoids : M.Avoids patterns) : M.weight ≤ w :=
  upper M board fun Q hQ copy => contain Q hQ (avoids.anti copy)

theorem isEx_of (found : ∃ M : Matrix, M.sides = sides ∧ M.Maximal patterns ∧ M.weight = w)
    (upper : ∀ M : Matrix, M.sides = sides → M.Avoids patterns → M.weight ≤ w) :
    IsEx patterns sides w :=
  ⟨found.imp fun _ h => ⟨h.1, h.2.1.1, h.2.2⟩, upper⟩

theorem extremes_of_count (proper : ∀ P ∈ patterns, P.ones ≠ [])
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → M.weight = w) :
    IsEx patterns sides w ∧ IsSat patterns sides w :=
  have ⟨M, board, maximal, _⟩ := (zero_avoids (sides := sides) proper).exists_maximal
  have found := ⟨M, board, maximal, count M board maximal⟩
  ⟨isEx_of found (avoiders_of_maximal fun M b m => Nat.le_of_eq (count M b m)),
    found, fun M b m => Nat.le_of_eq (count M b m).symm⟩

end Avoidsat
