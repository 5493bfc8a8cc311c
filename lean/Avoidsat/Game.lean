import Avoidsat.Basic

/-! # The game has one winner, and parity can name them -/

namespace Avoidsat

open Matrix

variable {patterns : List Matrix} {M : Matrix} {sides : List Nat}

theorem wins_iff : Wins patterns M ↔ ∃ c, M.Legal patterns c ∧ Loses patterns (M.put c) :=
  ⟨fun | .move c legal h => ⟨c, legal, h⟩, fun ⟨c, legal, h⟩ => .move c legal h⟩

theorem loses_iff : Loses patterns M ↔ ∀ c, M.Legal patterns c → Wins patterns (M.put c) :=
  ⟨fun | .always h => h, .always⟩

/-- Exactly one of the two players can force a win. -/
theorem loses_iff_not_wins : Loses patterns M ↔ ¬ Wins patterns M := by
  induction M using legal_induction patterns with
  | step M ih => rw [loses_iff, wins_iff]; grind

theorem Reaches.weight {moves} (h : Reaches patterns sides moves M)
    (proper : ∀ P ∈ patterns, P.ones ≠ []) :
    M.sides = sides ∧ M.Avoids patterns ∧ M.weight = moves := by
  induction h with
  | start => exact ⟨rfl, zero_avoids proper, zero_weight⟩
  | move c _ legal ih => exact ⟨ih.1, legal.2.2, ih.2.2 ▸ weight_put legal.1 legal.2.1⟩

/-- A game ends in a maximal matrix, after one move for each of its ones. -/
theorem alwaysLoses_of_remainder {players r : Nat} (proper : ∀ P ∈ patterns, P.ones ≠ [])
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → M.weight % players = r) :
    AlwaysLoses patterns sides players (r + 1) := by
  intro moves M reaches over
  obtain ⟨board, avoids, rfl⟩ := reaches.weight proper
  rw [count M board ⟨avoids, over⟩]

/-- If all maximal matrices with the `given` ones have one parity, that decides the game. -/
theorem wins_iff_parity {given : List Cell} {w : Nat}
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → (∀ c ∈ given, M.entry c) →
      M.weight % 2 = w % 2) (M : Matrix) (board : M.sides = sides) (avoids : M.Avoids patterns)
    (has : ∀ c ∈ given, M.entry c) : Wins patterns M ↔ (w + M.weight) % 2 = 1 := by
  induction M using legal_induction patterns with
  | step M ih =>
    have after (c) (legal : M.Legal patterns c) :
        Loses patterns (M.put c) ↔ (w + M.weight) % 2 = 1 := by
      rw [loses_iff_not_wins, ih c legal board legal.2.2 (by simp +contextual [has]),
        weight_put legal.1 legal.2.1]
      omega
    refine wins_iff.trans ⟨fun ⟨c, legal, loses⟩ => (after c legal).1 loses, fun odd => ?_⟩
    refine Classical.byContradiction fun stuck => ?_
    have := count M board ⟨avoids, fun c legal => stuck ⟨c, legal, (after c legal).2 odd⟩⟩ has
    omega

theorem winner_of_parity {w : Nat} (proper : ∀ P ∈ patterns, P.ones ≠ [])
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → M.weight % 2 = w % 2) :
    (Wins patterns (.zero sides) ↔ w % 2 = 1) ∧ (Loses patterns (.zero sides) ↔ w % 2 = 0) := by
  simp [loses_iff_not_wins, wins_iff_parity (given := []) (fun M b m _ => count M b m) (.zero sides)
    rfl (zero_avoids proper) nofun]

theorem wins_of_opening (c : Cell) (legal : (zero sides).Legal patterns c)
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → (∀ x ∈ [c], M.entry x) →
      M.weight % 2 = 1) : Wins patterns (.zero sides) := by
  refine .move c legal (loses_iff_not_wins.2 ?_)
  rw [wins_iff_parity (w := 1) count ((zero sides).put c) rfl legal.2.2 (by simp),
    weight_put legal.1 rfl, zero_weight]
  decide

theorem alwaysLoses_of_count {players w : Nat} (proper : ∀ P ∈ patterns, P.ones ≠ [])
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → M.weight = w) :
    AlwaysLoses patterns sides players (w % players + 1) :=
  alwaysLoses_of_remainder proper fun M board maximal => by rw [count M board maximal]

theorem winner_of_count {w : Nat} (proper : ∀ P ∈ patterns, P.ones ≠ [])
    (count : ∀ M : Matrix, M.sides = sides → M.Maximal patterns → M.weight = w) :
    (Wins patterns (.zero sides) ↔ w % 2 = 1) ∧ (Loses patterns (.zero sides) ↔ w % 2 = 0) :=
  winner_of_parity proper fun M board maximal => by rw [count M board maximal]

end Avoidsat
