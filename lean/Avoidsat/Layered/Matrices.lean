import Avoidsat.Basic
import Avoidsat.Layered.Copy
import Avoidsat.Layered.Count

/-! # From fillings to the matrices of `Definitions.lean` -/

namespace Avoidsat.Layered

/-- On every board, a maximal filling has as many zeros as there are cells outside the first
`Q.size - 1` rows and columns. -/
def Fixed (Q : Pattern) : Prop :=
  ∀ h w F, ¬ Copy F Q 0 h 0 w → (∀ i j, i < h → j < w → ¬ F i j → Copy (put F i j) Q 0 h 0 w) →
    count h w (fun i j => ¬ F i j) = (h - (Q.size - 1)) * (w - (Q.size - 1))

variable {M P : Matrix} {Q : Pattern} {h w : Nat}

/-- `Q` with its columns in reverse order. -/
def Pattern.mirror (Q : Pattern) : Pattern := ⟨Q.size, fun i => Q.size - 1 - Q.column i, by omega⟩

theorem copy_mirror {F G : Filling} (mirrored : ∀ i j, j < w → (G i j ↔ F i (w - 1 - j))) :
    Copy F Q.mirror 0 h 0 w ↔ Copy G Q 0 h 0 w := by
  constructor <;> intro ⟨row, column, rows, columns, ones⟩ <;>
    refine ⟨row, _, rows, Nat.sub_self w ▸ columns.reverse (Nat.le_refl w), fun i taken => ?_⟩ <;>
    simp only [Pattern.mirror] at * <;> have := Q.inside i taken
  · have := columns.2 (Q.size - 1 - Q.column i) (by omega)
    rw [mirrored _ _ (by omega), Nat.sub_sub_self (n := w - 1) (by omega)]
    exact ones i taken
  · rw [Nat.sub_sub_self (n := Q.size - 1) (by omega), ← mirrored _ _ (columns.2 _ this).2]
    exact ones i taken

theorem Fixed.mirror (fixed : Fixed Q) : Fixed Q.mirror := by
  intro h w F avoids maximal
  refine .trans (sum_congr fun i _ => sum_reverse.symm) <| fixed h w (fun i j => F i (w - 1 - j))
    (mt (copy_mirror fun _ _ _ => .rfl).2 avoids) fun i j above _ zero => ?_
  exact (copy_mirror fun _ _ _ => or_congr_left (by omega)).1 (maximal i _ above (by omega) zero)

def filling (M : Matrix) : Filling := fun i j => M.entry [i, j]

theorem mem_cells_two {c : Cell} : c ∈ cells [h, w] ↔ ∃ i j, i < h ∧ j < w ∧ c = [i, j] := by
  simp only [cells, List.mem_flatMap, List.mem_map, List.mem_range, List.mem_singleton]
  grind

theorem contains_iff_copy (board : M.sides = [h, w]) (sides : P.sides = [Q.size, Q.size])
    (entries : ∀ i, i < Q.size → ∀ j, j < Q.size → (P.entry [i, j] ↔ j = Q.column i)) :
    M.Contains P ↔ Copy (filling M) Q 0 h 0 w := by
  have between {k n line} : Between k 0 n line ↔ Picks k n line := by simp [Between, Picks]
  simp only [Matrix.Contains, Matrix.mem_ones, board, sides, mem_cells_two, Copy, between]
  constructor
  · intro ⟨_, line, picks, ones⟩
    exact ⟨line 0, line 1, picks 0 (by simp), picks 1 (by simp), fun i taken =>
      have near := Q.inside i taken
      ones [i, Q.column i] ⟨⟨_, _, taken, near, rfl⟩, (entries _ taken _ near).2 rfl⟩⟩
  · intro ⟨row, column, rows, columns, ones⟩
    refine ⟨rfl, fun axis => if axis = 0 then row else column, ?_, ?_⟩
    · exact fun | 0, _ => rows | 1, _ => columns
    · rintro _ ⟨⟨i, j, taken, near, rfl⟩, one⟩
      rw [(entries i taken j near).1 one]
      exact ones i taken

theorem weight_eq_count (board : M.sides = [h, w]) : M.weight = count h w (filling M) := by
  have countP (n : Nat) (f : Nat → List Cell) (p : Cell → Bool) :
      ((List.range n).flatMap f).countP p = sum n fun i => (f i).countP p := by
    induction n <;> simp_all [List.range_succ, sum]
  simp only [Matrix.weight_eq_countP, board, cells, countP, List.countP_map]
  exact sum_congr fun i _ => sum_congr fun j _ => by
    cases one : M.entry [i, j] <;> simp [bit, filling, one]

theorem Fixed.weight {k : Nat} (fixed : Fixed Q) (size : Q.size = k) (square : P.sides = [k, k])
    (entries : ∀ i, i < k → ∀ j, j < k → (P.entry [i, j] ↔ j = Q.column i))
    (h w : Nat) (M : Matrix) (board : M.sides = [h, w]) (maximal : M.Maximal [P]) :
    M.weight = h * w - (h - (k - 1)) * (w - (k - 1)) := by
  subst size
  have copy {N : Matrix} (board : N.sides = [h, w]) :
      N.Avoids [P] ↔ ¬ Copy (filling N) Q 0 h 0 w := by
    simp [Matrix.Avoids, contains_iff_copy board square entries]
  have zeros := fixed h w _ ((copy board).1 maximal.1) fun i j hi hj zero => by
    have spoils := maximal.spoils (c := [i, j]) (board ▸ mem_cells_two.2 ⟨i, j, hi, hj, rfl⟩)
      (by simpa [filling] using zero)
    rw [copy (N := M.put [i, j]) board, Classical.not_not] at spoils
    exact spoils.imp (by simp [filling, put])
  have all : count h w (fun _ _ => True) = h * w :=
    count_box (top := 0) (left := 0) (Nat.le_refl h) (Nat.le_refl w) (by simp +contextual)
  rw [count_union (p := filling M) (q := fun i j => ¬ filling M i j) (by simp [Classical.em])] at all
  rw [weight_eq_count board]
  omega

end Avoidsat.Layered
