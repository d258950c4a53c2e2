import GenLean.Reference.Claims
import GenLean.Check.Win

/-! From checked attempts to the claims about a model that draws its screens. -/

namespace GenLean.Check
open Record

/-- The model, as the checks see it. One with its own parser has another `shows`. -/
noncomputable def setup (m : Model) (shows := m.shows) : Setup m.Board m.World Frame :=
  ⟨m.level, m.step, shows, fun b => (m.compared b).count, m.rules, m.boardEq, m.worldEq⟩

variable {m : Model} {play : Play Frame} {shows : m.Board → m.World → Frame → Bool}
  {all : List (Evidence (setup m shows))} {a : Attempt Frame} {b : m.Board} {w : m.World}

theorem all_good (covers : all.map (·.attempt) = play.attempts) :
    ∀ t ∈ m.transitions play, good (setup m shows) t = true :=
  (covers ▸ (total all).1.1 : ∀ t ∈ play.attempts.flatMap _, _)

theorem consistent (covers : all.map (·.attempt) = play.attempts) : Consistent m play :=
  fun t mem _ listed fires => obeys_sound listed fires (both (both (all_good covers t mem)).2).2

/-- With the model's own `shows`, this is `Grounded`. -/
theorem grounded (covers : all.map (·.attempt) = play.attempts) :
    (∀ a ∈ play.attempts, ∀ b w, m.level a.level a.first = some (b, w) → shows b w a.first = true) ∧
    ∀ t ∈ m.transitions play, t.agrees shows = true :=
  ⟨covers ▸ all.rec (List.forall_mem_nil _) fun e _ rest => List.forall_mem_cons.2 ⟨e.opening, rest⟩,
    fun t mem => good_agrees (all_good covers t mem)⟩

/-- Reads the hits of each rule from a sum of marks, and then the pixels. -/
noncomputable def hits {B W : Type} (rules : List (Rule B W)) : Nat → List (String × Nat) × Nat :=
  rules.rec (Prod.mk []) fun rule _ rest n =>
    ((rule.name, Nat.mod n base) :: (rest (Nat.div n base)).1, (rest (Nat.div n base)).2)

theorem hits_eq {B W : Type} {g : Setup B W Frame} {ts : List (Transition B W Frame)}
    (short : ts.length < base) (rules : List (Rule B W)) {n : Nat} (h : sum ts (marks g rules) = n) :
    hits rules n = (rules.map fun rule => (rule.name, ts.countP fun t => rule.guard t.board t.before t.action),
      (ts.map fun t => cond t.screen.isSome (g.pixels t.board) 0).sum) := by
  induction rules generalizing n with
  | nil => exact congrArg _ (h ▸ ts.rec rfl fun _ _ ih => congrArg (Nat.add _) ih)
  | cons rule rules ih =>
    have ⟨own, rest⟩ :=
      lowest (xs := ts) (p := fun t => rule.guard t.board t.before t.action) (f := marks g rules) short h
    show ((_, n % base) :: (hits rules (n / base)).1, (hits rules (n / base)).2) = _
    rw [ih rest, ← own]
    rfl

theorem unexplained_eq {B W : Type} (rules : List (Rule B W)) (t : Transition B W Frame) :
    unexplained rules t = !rules.any (·.guard t.board t.before t.action) :=
  rules.rec rfl fun rule rules ih => Bool.rec
    (motive := fun c => (c.rec (unexplained rules t) false : Bool) = !(c || rules.any _))
    ih rfl (rule.guard t.board t.before t.action)

theorem guardHits {counts : Counts} (covers : all.map (·.attempt) = play.attempts)
    (h : sum all (·.count) < base ∧
      counts.uncovered + sum all (·.tally) % base = play.stray + sum all (·.count) ∧
      counts.pixels + counts.ignored = 4096 * (sum all (·.tally) / base / base % base) ∧
      counts.unexplained = sum all (·.tally) / base / base / base % base)
    (listed : (counts.hits, counts.pixels) = hits m.rules (sum all (·.tally) / base / base / base / base)) :
    GuardHits m play counts := by
  have ⟨sound, few, steps⟩ := total all
  rw [covers] at sound few steps
  have short := Nat.lt_of_le_of_lt few h.1
  have ⟨covered, rest⟩ := lowest short sound.2
  have ⟨screens, rest⟩ := lowest short (lowest short rest).2
  have ⟨unexplained, rest⟩ := lowest short rest
  have listed := Prod.mk.inj (listed.trans (hits_eq short _ rest))
  rw [← covered, count_all, ← screens, ← unexplained] at h
  exact ⟨listed.1, h.2.1.trans (congrArg _ steps.symm),
    h.2.2.2.trans (List.countP_congr fun t _ => unexplained_eq m.rules t ▸ .rfl), listed.2, h.2.2.1⟩

theorem opens {n first : Nat} (o : Opening (setup m) n first b w) : Opens m n first b w := o.1

theorem winnable (r : Replays (setup m) a b w) : Winnable m b w := ⟨_, r.2.2⟩

theorem noLevels : Faithful m play [] := List.forall_mem_nil _

/-- Adds the level of certified attempt number `i`. -/
theorem faithful {levels : List Nat} (r : Replays (setup m) a b w) (i : Nat)
    (certified : play.wins[i]? = some a) (rest : Faithful m play levels) :
    Faithful m play (a.level :: levels) :=
  List.forall_mem_cons.2
    ⟨⟨a, List.mem_of_getElem? certified, rfl, b, w, r.1.1, r.1.2, r.2.1, r.2.2.2⟩, rest⟩

end GenLean.Check
