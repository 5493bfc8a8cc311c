import Avoidsat.Necessity.Blocks

/-! # A direct sum with fixed count, taken apart from its last block to its first -/

namespace Avoidsat.Necessity

open Matrix

variable {B M W : Matrix} {P Q : Figure} {h w p q a b : Nat} {d₁ d₂ e₁ e₂ : Int} {full : Prop}

/-- `W` is what lies between two cuts of `P`: one block `Q`, and perhaps empty lines. -/
structure Band (full : Prop) (P : Figure) (W : Matrix) (Q : Figure) (a b p q : Nat) : Prop where
  fixed : Fixed P
  draws : Draws full W Q a b p q
  some : ∃ i j, Q i j
  before : Cut P a b
  after : Cut P ((a : Int) + p) ((b : Int) + q)
  band : ∀ i j, Q i j ↔ P i j ∧ a ≤ i ∧ i < (a : Int) + p
  whole : ¬ Splits Q

namespace Band

theorem piece {kind : Matrix → Prop} (band : Band full P W Q a b p q)
    (trimmed : ∀ {B x y h w}, Block full P B Q x y h w →
      (∀ i j, P i j → (i < x ↔ i < a) ∧ (i < x + h ↔ i < (a : Int) + p)) →
      kind B ∨ ¬ full ∧ (h = 1 ∨ w = 1)) : Piece full kind W := by
  obtain ⟨_, _, one⟩ := band.some
  refine band.draws.piece (band.fixed.band band.draws band.band) one @fun B x y h w s => ?_
  have := s.positive
  have rows (i) (edge) := (s.row i edge).elim fun _ one =>
    show a ≤ i ∧ i < (a : Int) + p by have := band.draws.inside _ _ one; omega
  have columns (j) (edge) := (s.column j edge).elim fun _ one =>
    show b ≤ j ∧ j < (b : Int) + q by have := band.draws.inside _ _ one; omega
  have := rows _ (.inl rfl); have := rows _ (.inr rfl)
  have := columns _ (.inl rfl); have := columns _ (.inr rfl)
  have where_is (i j) (one : P i j) : i < a ∧ j < b ∨ (a : Int) + p ≤ i ∧ (b : Int) + q ≤ j ∨
      x ≤ i ∧ i < x + h ∧ y ≤ j ∧ j < y + w := by
    have := band.before i j one; have := band.after i j one
    have := fun near => s.inside i j ((band.band i j).2 ⟨one, near⟩)
    omega
  refine trimmed ⟨band.fixed, s, fun i j one => ?_, fun i j one => ?_,
    fun i j => (band.band i j).trans (and_congr_right fun one => ?_), band.whole⟩ fun i j one => ?_
  all_goals have := where_is i j one; omega

theorem append (band : Band full P W Q a b p q) (is : M.Is a b fun i j => P i j) :
    (M.plus W).Is (a + p) (b + q) fun i j => P i j := by
  refine (is.plus band.draws.is).congr fun i j _ _ => ?_
  have := band.before i j
  have := band.band (a + (i - a : Nat)) (b + (j - b : Nat))
  grind

end Band

namespace Draws

/-- The band that ends at a cut starts at the corner, or after a one. -/
theorem exists_band {x y : Nat} (s : Draws full M P 0 0 h w) (fixed : Fixed P) (cut : Cut P x y)
    (d : P d₁ d₂) (range : d₁ < x ∧ x ≤ h ∧ y ≤ w) :
    ∃ (W : Matrix) (Q : Figure) (a b p q : Nat), x = a + p ∧ y = b + q ∧ Band full P W Q a b p q ∧
      (a = 0 ∧ b = 0 ∨ ∃ i j, P i j ∧ i < a) := by
  suffices ∀ (p a b : Nat) {d₁ d₂}, x = a + p → P d₁ d₂ → a ≤ d₁ ∧ d₁ < x → Cut P a b →
      (a = 0 ∧ b = 0 ∨ ∃ i j, P i j ∧ i < a) → _ from
    this x 0 0 (by omega) d (by have := s.inside _ _ d; omega)
      (fun i j one => by have := s.inside i j one; omega) (.inl ⟨rfl, rfl⟩)
  intro p
  induction p using Nat.strongRecOn with | _ p ih
  intro a b d₁ d₂ total d _ before start
  let Q : Figure := fun i j => P i j ∧ a ≤ i ∧ i < (a : Int) + p
  have inside (i j) (one : Q i j) : a ≤ i ∧ i < (a : Int) + p ∧ b ≤ j ∧ j < y := by
    have := one.2; have := before i j one.1; have := cut i j one.1
    omega
  by_cases splits : Splits Q
  · obtain ⟨m, n, _, _, _, _, inner, first, second, _⟩ := splits
    have := inside _ _ first; have := inside _ _ second
    have := inner _ _ first; have := inner _ _ second
    refine ih (x - m.toNat) (by omega) m.toNat n.toNat (by omega) second.1 (by omega)
      (fun i j one => ?_) (.inr ⟨_, _, first.1, by omega⟩)
    have := fun near => inner i j ⟨one, near⟩
    have := before i j one; have := cut i j one
    omega
  have some : Q d₁ d₂ := ⟨d, by omega⟩
  have := inside _ _ some
  refine ⟨_, Q, a, b, p, y - b, total, by omega, ⟨fixed,
    ⟨is_plane .., by omega, fun i j one => by have := inside i j one; omega,
      fun yes i near => (s.rows yes i (by omega)).imp fun _ one => ⟨one, near⟩,
      fun yes j _ => (s.columns yes j (by omega)).imp fun i one => ⟨one, ?_⟩⟩, ⟨_, _, some⟩,
    before, fun i j one => by have := cut i j one; omega, fun _ _ => .rfl, splits⟩, start⟩
  have := before i j one; have := cut i j one
  omega

/-- All before an inner cut is a first block and middle blocks. -/
theorem opening {x y : Nat} {d₁ d₂ e₁ e₂} (s : Draws full M P 0 0 h w) (fixed : Fixed P)
    (cut : Cut P x y) (d : P d₁ d₂) (e : P e₁ e₂) (range : d₁ < x ∧ x ≤ e₁ ∧ x ≤ h ∧ y ≤ w) :
    ∃ (first : Matrix) (middle : List Matrix), Piece full FirstBlock first ∧
      (∀ B ∈ middle, Piece full MiddleBlock B) ∧
      (middle.foldl plus first).Is x y fun i j => P i j := by
  obtain ⟨W, Q, a, b, p, q, rows, rfl, band, start⟩ := s.exists_band fixed cut d (by omega)
  have := band.draws.positive
  obtain ⟨rfl, rfl⟩ | ⟨_, _, d, _⟩ := start
  · refine ⟨W, [], band.piece fun block same => ?_, nofun, ?_⟩
    · exact block.first e (by have := same _ _ e; omega) fun i j one => by
        have := same i j one; have := s.inside i j one; omega
    · simpa [rows] using band.draws.is.congr fun i j near _ => by simp [band.band, near]
  obtain ⟨first, middle, opens, blocks, is⟩ := s.opening fixed band.before d e (by omega)
  refine ⟨first, middle ++ [W], opens, ?_, by simpa [rows] using band.append is⟩
  exact List.forall_mem_append.2 ⟨blocks, List.forall_mem_singleton.2 <|
    band.piece fun block same =>
      block.middle d e (by have := same _ _ d; have := same _ _ e; omega)⟩
termination_by x

theorem sum (s : Draws full M P 0 0 h w) (pure : M.Pure .boards) (splits : Splits P) :
    M.SumOfSpacedBlocks ∧ (full → M.SumOfBlocks) := by
  have ⟨_, _, _, _, _, _, _, one, _⟩ := splits
  obtain ⟨W, Q, a, b, p, q, rfl, rfl, band, start⟩ := s.exists_band (x := h) (y := w) (s.fixed pure)
    (fun i j one => by have := s.inside i j one; omega) one (by have := s.inside _ _ one; omega)
  obtain ⟨_, _, d, _⟩ := start.resolve_left fun _ => band.whole <| by
    rwa [show Q = P from funext fun i => funext fun j => propext <|
      (band.band i j).trans (and_iff_left_of_imp fun one => by have := s.inside i j one; omega)]
  obtain ⟨_, _, e⟩ := band.some
  rw [band.band] at e
  obtain ⟨first, middle, opens, blocks, is⟩ := s.opening band.fixed band.before d e.1 (by omega)
  have closes : Piece full LastBlock W := band.piece fun block same =>
    block.turn.first (turned d) (by have := same _ _ d; omega) fun _ _ one => by
      have := same _ _ one; have := s.inside _ _ one; omega
  have same := Is.same (by simpa using s.is) (band.append is)
  exact ⟨⟨first, middle, W, opens.1, (blocks · · |>.1), closes.1, same⟩,
    fun yes => ⟨first, middle, W, opens.2 yes, (blocks · · |>.2 yes), closes.2 yes, same⟩⟩

end Draws

/-- "Only if", with empty lines and without. -/
theorem characterised_of_pure (pure : M.Pure .boards) (sides : M.sides = [h + 1, w + 1]) :
    M.CharacterisedWithGaps ∧ (M.NoEmptyLine → M.Characterised) := by
  obtain ⟨P, s⟩ := exists_draws sides (by omega)
  by_cases zero : ¬ ∃ i j, P i j
  · refine ⟨.inl ⟨.zero [1, 1], 1, 1, 0, 0, h, w, .inr ⟨0, .inl rfl⟩, rfl, ?_⟩,
      fun yes => absurd ⟨0, s.rows yes 0 (by omega)⟩ zero⟩
    simpa [Nat.add_comm, Matrix.zero] using
      s.is.congr fun _ _ _ _ => iff_false_intro (zero ⟨_, _, ·⟩)
  obtain ⟨_, _, one⟩ := Classical.not_not.1 zero
  obtain splits | splits | spinal := (s.fixed pure).simple one
  · exact (s.sum pure splits).imp (.inr ∘ .inl) (.inr ∘ .inl ∘ ·)
  · exact (s.mirror.to_origin.sum pure.reverse splits.translate).imp (.inr ∘ .inr) (.inr ∘ .inr ∘ ·)
  · exact And.imp .inl (.inl ∘ ·) (s.piece (s.fixed pure) one (·.spine spinal))

end Avoidsat.Necessity
