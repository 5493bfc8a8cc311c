import Avoidsat.Placement
import Avoidsat.Purity.Basic

/-! # A pattern with a side of 1 is pure if it is so in each layer -/

namespace Avoidsat.Matrix

variable {M P : Matrix} {S : Cell → Prop} {kind : Kind} {n : Nat} {sides : List Nat}

/-- `P` with a new first axis, on which it has one line. -/
def lift (P : Matrix) : Matrix := ⟨1 :: P.sides, fun c => P.entry c.tail⟩

theorem forall_cells_one {p : Cell → Prop} :
    (∀ c ∈ cells (1 :: sides), p c) ↔ ∀ c ∈ cells sides, p (0 :: c) := by
  simp [cells]

theorem containsIn_lift {entry : Cell → Bool} : ContainsIn ⟨n :: sides, entry⟩ S P.lift ↔
    ∃ i, i < n ∧ ContainsIn ⟨sides, fun c => entry (i :: c)⟩ (fun c => S (i :: c)) P := by
  simp only [ContainsIn, lift, embeds_cons, forall_cells_one, List.mapIdx_cons, List.tail_cons]
  exact ⟨fun ⟨line, ⟨picks, embeds⟩, all⟩ => ⟨line 0 0, picks.2 0 Nat.one_pos, _, embeds, all⟩,
    fun ⟨i, inside, line, embeds, all⟩ => ⟨fun | 0, _ => i | a + 1, j => line a j,
      ⟨⟨fun _ _ _ _ => by omega, fun _ _ => inside⟩, embeds⟩, all⟩⟩

theorem Pure.lift (pure : P.Pure kind) : P.lift.Pure kind := by
  intro ⟨board, entry⟩ S dimension shape maximal
  obtain _ | ⟨n, sides⟩ := board; · cases dimension
  simp only [countCells_cons]
  refine congrArg List.sum (List.map_congr_left fun i inside => ?_)
  rw [List.mem_range] at inside
  have on {c} : i :: c ∈ cells (n :: sides) ↔ c ∈ cells sides := by simp [cells, inside]
  have le {c e} (h : Cell.Le c e) : Cell.Le (i :: c) (i :: e) :=
    fun | 0 => Nat.le_refl i | a + 1 => h a
  refine (pure ⟨sides, fun c => entry (i :: c)⟩ (fun c => S (i :: c)) (Nat.succ.inj dimension)
    ⟨fun cell => on.1 (shape.inside cell),
      fun low high mem above below => shape.convex low high (on.2 mem) (le above) (le below),
      fun h _ _ high mem below => shape.down h high (on.2 mem) (le below),
      fun h _ _ low mem above => shape.up h low (on.2 mem) (le above)⟩
    ⟨fun copy => maximal.1 (containsIn_lift.2 ⟨i, inside, copy⟩), fun c cell zero => ?_⟩).trans
    (countCells_congr fun c _ => by simp [Box, Matrix.lift, forall_cells_one])
  obtain ⟨j, near, copy⟩ := containsIn_lift.1 (maximal.2 _ cell zero)
  by_cases same : j = i
  · exact copy.imp rfl (by simp +contextual [same])
  · exact absurd (containsIn_lift.2 ⟨j, near, copy.imp rfl (by simp +contextual [same])⟩) maximal.1

end Avoidsat.Matrix
