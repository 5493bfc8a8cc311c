import Avoidsat.Spine.Plain

/-!
# The lamps of a bent spine

A bent spine is a plain one whose upper one, above the first slot, needs a one to its left. Call the
ones that have such a neighbour lamps. The lamps of a maximal filling are saturated for the plain
spine, on the shape without the first cell of each row.
-/

namespace Avoidsat.Spine

/-- All but the first cell of each row. -/
def Later (S : Grid) : Grid := fun r c => S r c ∧ ∃ x, x < c ∧ S r x

/-- The ones that are not in the first cell of their row. -/
def Kept (S M : Grid) : Grid := fun r c => M r c ∧ Later S r c

/-- The cell starts a body of `K`, except that it need not be lit. -/
structure Ready (T : Slots) (S K : Grid) (r c : Nat) : Prop where
  core : Core T S r c
  one : K r c
  propped : T.slot .down = 0 → Held T K .down r c
  right : Right T.m (Fits T S K (fun _ => K) r) 1 (c + 1)

/-- A cell of `U` lights the start of a body of `K`. -/
def Lit (T : Slots) (S K U : Grid) : Prop := ∃ a r c, a < r ∧ U a c ∧ Ready T S K r c

/-- A plain spine whose upper one stands above the first slot. -/
structure Bendable (T : Slots) : Prop where
  positive : 0 < T.m
  first : T.slot .up = 0
  solid : T.m ≤ T.hole

/-- `M` is maximal for the bent spine, and each cell has a one at or before it. -/
structure Bent (T : Slots) (h w : Nat) (S M : Grid) : Prop extends Bendable T where
  suits : Suits T h w S
  inside : ∀ r c, M r c → S r c
  grounded : ∀ r c, S r c → ∃ i j, i ≤ r ∧ j ≤ c ∧ M i j
  avoids : ¬ Lit T (Later S) (Kept S M) (Later M)
  blocked : ∀ r c, S r c → ¬ M r c → Lit T (Later S) (Kept S (put M r c)) (Later (put M r c))

variable {T : Slots} {h w r c a f : Nat} {S K L M : Grid}

theorem Later.imp (later : Later M r c) (inside : ∀ r c, M r c → S r c) : Later S r c := by
  grind [Later]

theorem Convex.later (convex : Convex S) : Convex (Later S) := by
  rintro r c r' c' i j ⟨first, x, _, earlier⟩ ⟨last, -⟩ _ _ _ _
  refine ⟨?_, x, by omega, ?_⟩ <;> apply convex _ _ earlier last <;> omega

theorem Suits.later (suits : Suits T h w S) (first : T.slot .up = 0) : Suits T h w (Later S) :=
  { suits with
    within := fun r c cell => suits.within r c cell.1
    convex := suits.convex.later
    meets := by omega
    joins := fun early _ _ _ _ upper ⟨lower, x, _, earlier⟩ rows columns =>
      ⟨suits.joins early upper.1 lower rows columns, x, by omega, earlier⟩ }

theorem Bendable.body_iff (bendable : Bendable T) {A : Side → Grid} (below : A .down = K) :
    Body T S K A ↔ Lit T S K (A .up) := by
  have ⟨positive, first, solid⟩ := bendable
  have same (r s c) (later : 1 ≤ s) : Fits T S K A r s c ↔ Fits T S K (fun _ => K) r s c := by
    simp [Fits, Side.forall_iff, below, show T.slot .up ≠ s by omega]
  constructor
  · rintro ⟨r, body⟩
    generalize zero : 0 = t at body
    cases body with
    | none => omega
    | more _ fits right =>
      subst zero
      obtain ⟨a, past, lamp⟩ := fits.2.2 .up first (by omega)
      exact ⟨a, r, _, past, lamp, fits.1, fits.2.1 (by omega), below ▸ fits.2.2 .down,
        right.imp fun s c later _ => (same r s c later).1⟩
  · rintro ⟨a, r, c, past, lamp, ready⟩
    exact ⟨r, .more (Nat.zero_le c) ⟨ready.core, fun _ => ready.one,
      Side.forall_iff.2 ⟨fun _ _ => ⟨a, past, lamp⟩, below ▸ ready.propped⟩⟩
      (ready.right.imp fun s c later _ => (same r s c later).2)⟩

theorem Ready.imp (ready : Ready T S K r c) (first : T.slot .up = 0)
    (row : ∀ x, c ≤ x → K r x → L r x) (props : ∀ b x, K b x → ∃ e, b ≤ e ∧ L e x) :
    Ready T S L r c := by
  have propped (x) (held : Held T K .down r x) : Held T L .down r x := fun some =>
    have ⟨b, past, one⟩ := held some
    have ⟨e, le, lamp⟩ := props b x one
    ⟨e, Nat.lt_of_lt_of_le past le, lamp⟩
  refine ⟨ready.core, row c (Nat.le_refl c) ready.one, fun slot => propped c (ready.propped slot),
    ready.right.imp fun s x _ _ fits =>
      ⟨fits.1, fun solid => row x (by omega) (fits.2.1 solid), ?_⟩⟩
  exact Side.forall_iff.2 ⟨by omega, fun slot => propped x (fits.2.2 _ slot)⟩

theorem Ready.mono (ready : Ready T S K r c) (first : T.slot .up = 0)
    (more : ∀ r c, K r c → L r c) : Ready T S L r c :=
  ready.imp first (fun x _ => more r x) fun b x one => ⟨b, Nat.le_refl b, more b x one⟩

/-- A body that starts with a lamp consists of lamps. -/
theorem Ready.lamps (ready : Ready T (Later S) (Kept S M) r c) (first : T.slot .up = 0)
    (lamp : Later M r c) (props : ∀ b x, Kept S M b x → ∃ e, b ≤ e ∧ Later M e x) :
    Ready T (Later S) (Later M) r c :=
  have ⟨_, y, _, earlier⟩ := lamp
  ready.imp first (fun _ _ one => ⟨one.1, y, by omega, earlier⟩) props

namespace Bent

variable (bent : Bent T h w S M)
include bent

/-- A one in the first cell of a row would only turn the row's first one into a lamp. -/
theorem first_cell (cell : S r c) (outer : ¬ Later S r c) (zero : ¬ M r c) :
    ∃ f a, M r f ∧ ¬ Later M r f ∧ r < a ∧ Ready T (Later S) (Kept S M) a f := by
  obtain ⟨b, a, f, past, lamp, ready⟩ := bent.blocked r c cell zero
  replace ready := ready.mono (L := Kept S M) bent.first (by grind [Kept, put])
  have new : ¬ Later M b f := fun lamp => bent.avoids ⟨b, a, f, past, lamp, ready⟩
  have inner := lamp.imp (put_inside bent.inside cell)
  obtain ⟨added, x, lt, earlier⟩ := lamp
  have one : M b f := by grind [put]
  obtain ⟨rfl, -⟩ := earlier.resolve_left fun earlier => new ⟨one, x, lt, earlier⟩
  exact ⟨f, a, one, new, past, ready⟩

theorem exists_first (cell : S r c) : ∃ f, M r f ∧ ¬ Later M r f := by
  obtain ⟨x, cell, least⟩ := exists_least (p := S r) cell
  have outer : ¬ Later S r x := by grind [Later]
  by_cases one : M r x
  · exact ⟨x, one, fun lamp => outer (lamp.imp bent.inside)⟩
  · obtain ⟨f, _, one, first, _⟩ := bent.first_cell cell outer one
    exact ⟨f, one, first⟩

theorem ready_below (one : Kept S M r f) (first : ¬ Later M r f) :
    ∃ a, r < a ∧ Ready T (Later S) (Kept S M) a f := by
  obtain ⟨one, cell, y, _, earlier⟩ := one
  obtain ⟨x, start, least⟩ := exists_least (p := S r) cell
  obtain ⟨g, a, _, _, past, ready⟩ :=
    bent.first_cell start (by grind [Later]) (by grind [Later])
  obtain rfl : g = f := by clear ready least; grind [Later]
  exact ⟨a, past, ready⟩

theorem lamp_below (one : Kept S M r f) (first : ¬ Later M r f) :
    ∃ a, r < a ∧ Later M a f ∧ Ready T (Later S) (Kept S M) a f := by
  obtain ⟨a, some⟩ := bent.ready_below one first
  obtain ⟨a, ⟨past, ready⟩, lowest⟩ :=
    exists_greatest (p := fun a => r < a ∧ Ready T (Later S) (Kept S M) a f) some
      fun a some => (bent.suits.within a f some.2.core.1.1).1
  refine ⟨a, past, Classical.byContradiction fun first => ?_, ready⟩
  obtain ⟨b, lower, ready⟩ := bent.ready_below ready.one first
  exact lowest b lower ⟨by omega, ready⟩

theorem props (r c : Nat) (one : Kept S M r c) : ∃ a, r ≤ a ∧ Later M a c := by
  by_cases lamp : Later M r c
  · exact ⟨r, Nat.le_refl r, lamp⟩
  · obtain ⟨a, past, lamp, -⟩ := bent.lamp_below one lamp
    exact ⟨a, Nat.le_of_lt past, lamp⟩

/-- A first one, unless it is in the first cell, has a critical lamp below it. -/
theorem critical_below (one : Kept S M r f) (first : ¬ Later M r f) :
    ∃ a, r < a ∧ Ready T (Later S) (Later M) a f :=
  have ⟨a, past, lamp, ready⟩ := bent.lamp_below one first
  ⟨a, past, ready.lamps bent.first lamp bent.props⟩

theorem lamps_avoid : ¬ Lit T (Later S) (Later M) (Later M) :=
  fun ⟨a, r, c, past, lamp, ready⟩ => bent.avoids
    ⟨a, r, c, past, lamp, ready.mono bent.first fun _ _ lamp => ⟨lamp.1, lamp.imp bent.inside⟩⟩

theorem lamps_blocked (cell : Later S r c) (zero : ¬ Later M r c) (le : f ≤ c) (earlier : M r f) :
    Lit T (Later S) (put (Later M) r c) (put (Later M) r c) := by
  have through (a b x) (lamp : put (Later M) r c a x) (le : a ≤ b) (one : Kept S M b x)
      (first : ¬ Later M b x) : Lit T (Later S) (put (Later M) r c) (put (Later M) r c) :=
    have ⟨e, past, ready⟩ := bent.critical_below one first
    ⟨a, e, x, by omega, lamp, ready.mono bent.first fun _ _ => .inl⟩
  by_cases one : M r c
  · exact through r r c (.inr ⟨rfl, rfl⟩) (Nat.le_refl r) ⟨one, cell⟩ zero
  have same : Later (put M r c) = put (Later M) r c := by
    clear through; funext i j; simp only [Later, put]; grind
  have old (b x) (one : Kept S (put M r c) b x) (first : ¬ put (Later M) r c b x) :
      Kept S M b x := ⟨one.1.resolve_right fun new => first (.inr new), one.2⟩
  obtain ⟨a, b, x, past, lamp, ready⟩ := bent.blocked r c cell.1 one
  rw [same] at lamp
  by_cases start : put (Later M) r c b x
  · refine ⟨a, b, x, past, lamp, same ▸ ready.lamps bent.first (same ▸ start) fun b x one => ?_⟩
    rw [same]
    by_cases lamp : put (Later M) r c b x
    · exact ⟨b, Nat.le_refl b, lamp⟩
    · exact (bent.props b x (old b x one lamp)).imp fun _ => And.imp_right .inl
  · exact through a b x lamp (Nat.le_of_lt past) (old b x ready.one start) (mt .inl start)

/-- The cells before the first one of a row lie in the core, and so does that one, unlit. -/
theorem before_first (cell : Later S r c) (zeros : ∀ x, x ≤ c → ¬ M r x) :
    Core T (Later S) r c ∧ ∃ f, M r f ∧ Core T (Later S) r f ∧ ¬ Held T (Later M) .up r f := by
  have convex := bent.suits.convex
  have ⟨here, x, _, earlier⟩ := cell
  obtain ⟨f, one, first⟩ := bent.exists_first here
  have : c < f := Nat.lt_of_not_le fun le => zeros f le one
  obtain ⟨a, past, ready⟩ :=
    bent.critical_below ⟨one, bent.inside r f one, c, this, here⟩ first
  obtain ⟨i, j, _, _, corner⟩ := bent.grounded r x earlier
  have above : i < r := by grind
  have start := bent.inside i j corner
  have block (b y) (_ : i ≤ b) (_ : b ≤ a) (_ : c ≤ y) (_ : y ≤ f) : Later S b y := by
    refine ⟨?_, j, by omega, ?_⟩ <;> apply convex _ _ start ready.core.1.1 <;> omega
  have core (y) (_ : c ≤ y) (_ : y ≤ f) : Core T (Later S) r y := by
    refine ⟨?_, Side.forall_iff.2 ⟨fun _ => ⟨i, above, ?_⟩, fun _ => ⟨a, past, ?_⟩⟩⟩
    all_goals apply block <;> omega
  refine ⟨by apply core <;> omega, f, one, by apply core <;> omega, fun lit => ?_⟩
  obtain ⟨b, higher, lamp⟩ := lit (bent.first ▸ bent.positive)
  exact bent.lamps_avoid ⟨b, a, f, Nat.lt_trans higher past, lamp, ready⟩

theorem saturated :
    Saturated T h w (Later S) (Later M) fun r c => Later S r c ∧ ∀ x, x ≤ c → ¬ M r x :=
  { bent.suits.later bent.first with
    inside := fun _ _ lamp => lamp.imp bent.inside
    avoids := mt (bent.body_iff (A := fun _ => Later M) rfl).1 bent.lamps_avoid
    blocked := fun r c cell zero eligible =>
      have ⟨_, le, one⟩ : ∃ f, f ≤ c ∧ M r f := by grind
      (bent.body_iff (A := fun _ => put (Later M) r c) rfl).2 (bent.lamps_blocked cell zero le one)
    exempt := fun r c ⟨cell, zeros⟩ =>
      have ⟨core, f, one, inner, bare⟩ := bent.before_first cell zeros
      ⟨bent.first, bent.solid, core, fun _ _ cell => ⟨cell, fun x _ => zeros x (by omega)⟩,
        f, inner, fun exempt => exempt.2 f (Nat.le_refl f) one, bare⟩ }

end Bent

end Avoidsat.Spine
