import Avoidsat.Spine.Slots

/-!
# Bodies and critical cells

A copy of a spine is a *body*, the cells of its long row, with a one somewhere above one slot and a
one somewhere below another. Up and down are treated together, as the two values of `Side`.
-/

namespace Avoidsat.Spine

/-- A set of cells of the plane, by row and column. -/
abbrev Grid := Nat → Nat → Prop

def put (M : Grid) (r c : Nat) : Grid := fun i j => M i j ∨ i = r ∧ j = c

def Within (h w : Nat) (S : Grid) : Prop := ∀ r c, S r c → r < h ∧ c < w

def Convex (S : Grid) : Prop :=
  ∀ ⦃r c r' c'⦄ (i j), S r c → S r' c' → r ≤ i → i ≤ r' → c ≤ j → j ≤ c' → S i j

/-- With two cells, `S` holds the top left corner of their rectangle. So does every down-set. -/
def Meets (S : Grid) : Prop := ∀ ⦃r c r' c'⦄, S r c → S r' c' → r ≤ r' → c' ≤ c → S r c'

/-- With two cells, `S` holds the bottom right corner of their rectangle. So does every up-set. -/
def Joins (S : Grid) : Prop := ∀ ⦃r c r' c'⦄, S r c → S r' c' → r ≤ r' → c' ≤ c → S r' c

inductive Side | up | down

/-- Row `a` lies on this side of row `r`. -/
def Side.Past : Side → Nat → Nat → Prop
  | up, a, r => a < r
  | down, a, r => r < a

def Side.other : Side → Side
  | up => down
  | down => up

theorem Side.forall_iff {p : Side → Prop} : (∀ d, p d) ↔ p .up ∧ p .down :=
  ⟨fun all => ⟨all _, all _⟩, fun ⟨_, _⟩ d => by cases d <;> assumption⟩

theorem Side.farthest (d : Side) {p : Nat → Prop} {x h : Nat} (some : p x)
    (bounded : ∀ a, p a → a < h) : ∃ a, p a ∧ ∀ b, d.Past b a → ¬ p b := by
  cases d
  · exact exists_least some
  · exact exists_greatest some bounded

/-- The long row of a spine has `m` slots. A number that is no slot stands for "none". -/
structure Slots where
  m : Nat
  /-- The slot that has a one on this side. -/
  slot : Side → Nat
  hole : Nat

variable (T : Slots)

/-- A cell of `L` lies on side `d` of this cell, if the spine asks for one: it is lit or propped. -/
def Held (L : Grid) (d : Side) (r c : Nat) : Prop := T.slot d < T.m → ∃ a, d.Past a r ∧ L a c

/-- The core of a shape, or the inner ones of a filling. -/
def Core (S : Grid) : Grid := fun r c => S r c ∧ ∀ d, Held T S d r c

/-- The cell may fill slot `s`, with the ones `L` in its row and the ones `A d` on side `d`. -/
def Fits (S L : Grid) (A : Side → Grid) (r s c : Nat) : Prop :=
  Core T S r c ∧ (s ≠ T.hole → L r c) ∧ ∀ d, T.slot d = s → Held T (A d) d r c

def Body (S L : Grid) (A : Side → Grid) : Prop := ∃ r, Right T.m (Fits T S L A r) 0 0

/-- The cell would complete a body if it fitted slot `s`. -/
structure Gap (S L : Grid) (r s c : Nat) : Prop where
  core : Core T S r c
  left : Left (Fits T S L (fun _ => L) r) s c
  right : Right T.m (Fits T S L (fun _ => L) r) (s + 1) (c + 1)

/-- The hypotheses of the theorem on the spine and the shape. -/
structure Suits (h w : Nat) (S : Grid) : Prop where
  positive : 0 < T.m
  holed : T.hole < T.m → ∀ d, T.slot d < T.m → T.slot d = T.hole
  within : Within h w S
  convex : Convex S
  meets : 0 < T.slot .up → T.slot .up < T.m → Meets S
  joins : T.slot .down + 1 < T.m → Joins S

/-- `L` is maximal without a body, except that zeros in `E` need not be blocked. Only bent spines
need `E`: it holds the cells before the first one of a row. -/
structure Saturated (h w : Nat) (S L E : Grid) : Prop extends Suits T h w S where
  inside : ∀ r c, L r c → S r c
  avoids : ¬ Body T S L fun _ => L
  blocked : ∀ r c, S r c → ¬ L r c → ¬ E r c → Body T S (put L r c) fun _ => put L r c
  exempt : ∀ r c, E r c → T.slot .up = 0 ∧ T.m ≤ T.hole ∧ Core T S r c ∧
    (∀ x, x < c → S r x → E r x) ∧ ∃ f, Core T S r f ∧ ¬ E r f ∧ ¬ Held T L .up r f

variable {T} {h w r a s t c x : Nat} {S L E : Grid} {d : Side}

theorem Held.imp (held : Held T L d r c) (weaker : ∀ a, L a c → S a c) : Held T S d r c := by
  grind [Held]

theorem Convex.core (convex : Convex S) : Convex (Core T S) := by
  intro r c r' c' i j first last _ _ _ _
  refine ⟨convex i j first.1 last.1 ‹_› ‹_› ‹_› ‹_›, fun d some => ?_⟩
  cases d
  · obtain ⟨a, (_ : a < r), cell⟩ := first.2 .up some
    exact ⟨a, show a < i by omega, convex a j cell last.1 (by omega) (by omega) ‹_› ‹_›⟩
  · obtain ⟨a, (_ : r' < a), cell⟩ := last.2 .down some
    exact ⟨a, show i < a by omega, convex a j first.1 cell (by omega) (by omega) ‹_› ‹_›⟩

/-- Where the cells of a body in row `a` are, seen from row `r`. -/
theorem Suits.across (suits : Suits T h w S) (here : Core T S r c) (there : Core T S a x)
    (past : d.Past r a) (some : T.slot d < T.m) (left : x < c → 0 < T.slot d)
    (right : c < x → T.slot d + 1 < T.m) : Core T S r x := by
  obtain ⟨b, beyond, cell⟩ := here.2 d some
  cases d <;> simp only [Side.Past] at past beyond
  · by_cases le : c ≤ x
    · exact suits.convex.core r x here there (by omega) (by omega) le (by omega)
    · have meets : Meets S := suits.meets (left (by omega)) some
      exact ⟨meets here.1 there.1 (by omega) (by omega), Side.forall_iff.2
        ⟨fun _ => ⟨b, beyond, meets cell there.1 (by omega) (by omega)⟩,
         fun _ => ⟨a, past, there.1⟩⟩⟩
  · by_cases le : x ≤ c
    · exact suits.convex.core r x there here (by omega) (by omega) (by omega) le
    · have joins : Joins S := suits.joins (right (by omega))
      exact ⟨joins there.1 here.1 (by omega) (by omega), Side.forall_iff.2
        ⟨fun _ => ⟨a, past, there.1⟩,
         fun _ => ⟨b, beyond, joins there.1 cell (by omega) (by omega)⟩⟩⟩

theorem Gap.lt (gap : Gap T S L r s c) : s < T.m := gap.right.le

namespace Saturated

variable (sat : Saturated T h w S L E)
include sat

theorem fits (inner : Core T L r c) (s : Nat) : Fits T S L (fun _ => L) r s c :=
  ⟨⟨sat.inside _ _ inner.1, fun d => (inner.2 d).imp fun _ => sat.inside _ _⟩,
    fun _ => inner.1, fun d _ => inner.2 d⟩

theorem unfit (gap : Gap T S L r s c) (one : s ≠ T.hole → L r c) :
    ¬ ∀ d, T.slot d = s → Held T L d r c := fun held =>
  sat.avoids ⟨r, gap.left.join (.more (Nat.le_refl c) ⟨gap.core, one, held⟩ gap.right)⟩

theorem left_le (gap : Gap T S L r s c) (left : Left (Fits T S L (fun _ => L) r) t (c + 1)) :
    t ≤ s :=
  Nat.le_of_not_lt fun lt => sat.avoids ⟨r, (left.fewer lt).join gap.right⟩

/-- No cell is critical for two slots. -/
theorem gap_unique (one : Gap T S L r s c) (two : Gap T S L r t c) : s = t :=
  Nat.le_antisymm (sat.left_le two (one.left.mono (Nat.le_succ c)))
    (sat.left_le one (two.left.mono (Nat.le_succ c)))

/-- A new one fills a gap itself, or lights or props one in its column. -/
theorem gap_of_zero (cell : S r c) (zero : ¬ L r c) (eligible : ¬ E r c) :
    ∃ a s, Gap T S L a s c ∧ (s ≠ T.hole → L a c ∨ a = r) ∧
      ∀ d, T.slot d = s → Held T L d a c ∨ d.Past r a := by
  obtain ⟨a, body⟩ := sat.blocked r c cell zero eligible
  rcases body.split (F := Fits T S L (fun _ => L) a) (c := c) (.none _)
    (fun s x other fits => by simpa [Fits, Held, put, other] using fits) with old | new
  · exact absurd ⟨a, old⟩ sat.avoids
  · obtain ⟨s, ⟨core, one, held⟩, left, right⟩ := new
    refine ⟨a, s, ⟨core, left, right⟩, by grind [put], fun d slot => ?_⟩
    have := held d slot
    grind [Held, put]

end Saturated

end Avoidsat.Spine
