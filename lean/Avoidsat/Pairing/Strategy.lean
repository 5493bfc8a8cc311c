import Avoidsat.Game

/-!
# Winning by a pairing

One player answers each move on its partner. If a reply `r` completed a copy, the position before it
would hold the opening, the rest of that copy and all their partners. So the strategy works if, for
every copy and every `r`, those cells already hold a copy.
-/

namespace Avoidsat

open Matrix

/-- Some copy of a pattern on the board has all its ones on cells that are `among` these. -/
def HasCopy (patterns : List Matrix) (sides : List Nat) (among : Cell → Prop) : Prop :=
  ∃ P ∈ patterns, ∃ line, Embeds P.sides sides line ∧ ∀ c ∈ P.ones, among (c.mapIdx line)

variable {patterns : List Matrix}

theorem HasCopy.map {small large e} {S T : Cell → Prop} (h : HasCopy patterns small S)
    (embeds : Embeds small large e) (into : ∀ x ∈ cells small, S x → T (x.mapIdx e)) :
    HasCopy patterns large T := by
  obtain ⟨P, hP, line, fits, all⟩ := h
  refine ⟨P, hP, _, fits.comp embeds, fun c hc => ?_⟩
  simpa using into _ (fits.mem (mem_ones.1 hc).1) (all c hc)

theorem HasCopy.mono {sides} {S T : Cell → Prop} (h : HasCopy patterns sides S)
    (into : ∀ x ∈ cells sides, S x → T x) : HasCopy patterns sides T :=
  h.map (Embeds.refl _) (by simpa using into)

theorem HasCopy.not_avoids {M : Matrix} {S : Cell → Prop} (h : HasCopy patterns M.sides S)
    (ones : ∀ x ∈ cells M.sides, S x → M.entry x) : ¬ M.Avoids patterns := by
  obtain ⟨P, hP, line, fits, all⟩ := h
  exact fun avoids => avoids P hP <|
    contains_iff.2 ⟨line, fits, fun c hc => ones _ (fits.mem (mem_ones.1 hc).1) (all c hc)⟩

structure Pairing where
  sides : List Nat
  opening : List Cell
  partner : Cell → Cell

namespace Pairing

def Paired (p : Pairing) (c : Cell) : Prop :=
  p.partner c ≠ c ∧ c ∉ p.opening ∧ p.partner c ∉ p.opening

instance {p : Pairing} {c} : Decidable (p.Paired c) := by unfold Paired; infer_instance

/-- The cell is its partner's partner, and is no legal move unless it is paired. -/
def GoodCell (p : Pairing) (patterns : List Matrix) (c : Cell) : Prop :=
  p.partner c ∈ cells p.sides ∧ p.partner (p.partner c) = c ∧
    (c ∉ p.opening → ¬ p.Paired c → HasCopy patterns p.sides (· ∈ c :: p.opening))

/-- The cells that a position must hold, if it respects the pairing and holds these. -/
def closure (p : Pairing) (copy : List Cell) : List Cell :=
  copy.flatMap (fun c => if c ∈ p.opening then [] else [c, p.partner c]) ++ p.opening

/-- Neither the opening nor a reply can complete this copy. -/
def GoodCopy (p : Pairing) (patterns : List Matrix) (copy : List Cell) : Prop :=
  (∃ c ∈ copy, c ∉ p.opening) ∧
    ∀ r ∈ copy, p.Paired r → HasCopy patterns p.sides fun x => x ∈ p.closure copy ∧ x ≠ r

structure Good (p : Pairing) (patterns : List Matrix) : Prop where
  cell : ∀ c ∈ cells p.sides, p.GoodCell patterns c
  copy : ∀ P ∈ patterns, ∀ line, Embeds P.sides p.sides line →
    p.GoodCopy patterns (P.ones.map (·.mapIdx line))

structure Respects (p : Pairing) (M : Matrix) : Prop where
  sides : M.sides = p.sides
  opening : ∀ c ∈ p.opening, M.entry c
  pairs : ∀ c ∈ cells p.sides, c ∉ p.opening → M.entry c → p.Paired c ∧ M.entry (p.partner c)

variable {p q : Pairing} {M : Matrix}

theorem mem_closure {copy x} : x ∈ p.closure copy ↔
    (∃ c ∈ copy, c ∉ p.opening ∧ (x = c ∨ x = p.partner c)) ∨ x ∈ p.opening := by
  simp [closure]

theorem Good.reply {c} (good : p.Good patterns) (respects : p.Respects M)
    (legal : M.Legal patterns c) :
    (M.put c).Legal patterns (p.partner c) ∧ p.Respects ((M.put c).put (p.partner c)) := by
  obtain ⟨sides, opening, pairs⟩ := respects
  obtain ⟨on, zero, avoids⟩ := legal
  rw [sides] at on
  obtain ⟨partnerOn, back, dead⟩ := good.cell c on
  have paired : p.Paired c := Classical.byContradiction fun unpaired =>
    HasCopy.not_avoids (M := M.put c)
      (sides ▸ dead (by grind) unpaired :) (by grind [put_entry]) avoids
  have ⟨other, _, later⟩ := paired
  have replied : p.Paired (p.partner c) := by grind [Paired]
  have free : M.entry (p.partner c) = false := by have := pairs _ partnerOn later; grind
  refine ⟨⟨sides ▸ partnerOn, by simp [other, free], Classical.byContradiction fun spoils => ?_⟩,
    sides, by grind [put_entry], fun x hx => ?_⟩
  · obtain ⟨P, hP, line, embeds, root, hr, reply, all⟩ := avoids.blocked spoils
    rw [put_sides, sides] at embeds
    have copy := (good.copy P hP line embeds).2 _ (List.mem_map_of_mem hr) (reply ▸ replied)
    refine HasCopy.not_avoids (M := M.put c) (sides ▸ copy :) (fun x _ ⟨mem, other⟩ => ?_) avoids
    rcases mem_closure.1 mem with ⟨y, hy, late, which⟩ | first
    · obtain ⟨e, he, rfl⟩ := List.mem_map.1 hy
      have one := all e he
      have pair := pairs _ (embeds.mem (mem_ones.1 he).1) late
      clear all pairs copy mem
      grind [put_entry]
    · simp [opening x first]
  · have := pairs x hx
    clear pairs
    grind [put_entry]

theorem Good.loses (good : p.Good patterns) (respects : p.Respects M) : Loses patterns M := by
  suffices (p.Respects M → Loses patterns M) ∧
      ∀ c, M.Legal patterns c → p.Respects (M.put c) → Loses patterns (M.put c) from this.1 respects
  clear respects
  induction M using legal_induction patterns with
  | step M ih =>
    refine ⟨fun respects => .always fun c legal => ?_, fun c legal => (ih c legal).1⟩
    have ⟨reply, after⟩ := good.reply respects legal
    exact .move _ reply ((ih c legal).2 _ reply after)

theorem Good.second_wins (good : p.Good patterns) (none : p.opening = []) :
    Loses patterns (.zero p.sides) :=
  good.loses ⟨rfl, by simp [none], by simp⟩

theorem Good.first_wins {c} (good : p.Good patterns) (one : p.opening = [c])
    (on : c ∈ cells p.sides) : Wins patterns (.zero p.sides) := by
  refine .move c ⟨on, rfl, fun P hP copy => ?_⟩
    (good.loses ⟨rfl, by simp [one], by simp +contextual [one]⟩)
  obtain ⟨line, embeds, all⟩ := contains_iff.1 copy
  obtain ⟨_, mem, other⟩ := (good.copy P hP line embeds).1
  obtain ⟨x, hx, rfl⟩ := List.mem_map.1 mem
  exact other (by simpa [one] using all x hx)

/-- `p` is the part of `q` that lies on the lines `e`. -/
structure Within (p q : Pairing) (e : Nat → Nat → Nat) : Prop where
  embeds : Embeds p.sides q.sides e
  on : ∀ c ∈ p.opening, c ∈ cells p.sides
  opening : q.opening = p.opening.map (·.mapIdx e)
  partner : ∀ c ∈ cells p.sides, p.partner c ∈ cells p.sides →
    q.partner (c.mapIdx e) = (p.partner c).mapIdx e

variable {e : Nat → Nat → Nat} {c : Cell}

theorem Within.mem_opening (h : Within p q e) (on : c ∈ cells p.sides) :
    c.mapIdx e ∈ q.opening ↔ c ∈ p.opening := by
  rw [h.opening]
  refine ⟨fun mem => ?_, List.mem_map_of_mem⟩
  obtain ⟨x, hx, same⟩ := List.mem_map.1 mem
  exact h.embeds.injective (h.on x hx) on same ▸ hx

theorem Within.paired (h : Within p q e) (on : c ∈ cells p.sides)
    (also : p.partner c ∈ cells p.sides) : q.Paired (c.mapIdx e) ↔ p.Paired c := by
  simp only [Paired, h.partner c on also, h.mem_opening on, h.mem_opening also]
  exact and_congr_left' (not_congr ⟨h.embeds.injective also on, congrArg _⟩)

theorem Within.goodCell (h : Within p q e) (on : c ∈ cells p.sides) (good : p.GoodCell patterns c) :
    q.GoodCell patterns (c.mapIdx e) := by
  obtain ⟨also, back, dead⟩ := good
  rw [GoodCell, h.paired on also, h.mem_opening on, h.partner c on also,
    h.partner _ also (back.symm ▸ on), back]
  refine ⟨h.embeds.mem also, rfl, fun late unpaired =>
    (dead late unpaired).map h.embeds fun x _ mem => ?_⟩
  rw [h.opening, ← List.map_cons (f := (List.mapIdx e ·))]
  exact List.mem_map_of_mem mem

theorem Within.goodCopy {copy} (h : Within p q e) (on : ∀ c ∈ copy, c ∈ cells p.sides)
    (also : ∀ c ∈ cells p.sides, p.partner c ∈ cells p.sides) (good : p.GoodCopy patterns copy) :
    q.GoodCopy patterns (copy.map (·.mapIdx e)) := by
  obtain ⟨⟨c, hc, late⟩, replies⟩ := good
  refine ⟨⟨_, List.mem_map_of_mem hc, by rwa [h.mem_opening (on c hc)]⟩,
    List.forall_mem_map.2 fun r hr paired => ?_⟩
  refine (replies r hr ((h.paired (on r hr) (also r (on r hr))).1 paired)).map h.embeds
    fun x hx ⟨mem, other⟩ => ⟨?_, mt (h.embeds.injective hx (on r hr)) other⟩
  rw [mem_closure] at mem ⊢
  refine mem.imp (fun ⟨y, hy, late, which⟩ => ?_) (h.mem_opening hx).2
  refine ⟨_, List.mem_map_of_mem hy, by rwa [h.mem_opening (on y hy)], ?_⟩
  rw [h.partner y (on y hy) (also y (on y hy))]
  exact which.imp (congrArg _) (congrArg _)

end Pairing

end Avoidsat
