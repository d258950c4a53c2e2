import GenLean.Reference.Record
import GenLean.Fast

/-!
The kernel checks an attempt in parts of a few dozen steps, since it frees no memory within one
theorem. This file has the check of one part, what passing it means, and how parts join.
-/

namespace GenLean.Check
open Record

/-- What the checks need of a model, whatever kind of screen it is compared with. -/
structure Setup (B W S : Type) where
  level : Nat → S → Option (B × W)
  step : B → W → Action → Res W
  shows : B → W → S → Bool
  /-- The number of pixels that `shows` compares. -/
  pixels : B → Nat
  rules : List (Rule B W)

/-- The counts of some recorded steps. -/
structure Tally where
  (steps covered unexplained screens pixels : Nat)
  hits : List Nat

variable {B W S : Type} {g : Setup B W S}

-- Lean's own forms of these two rest on `Quot.sound`.
theorem forall_append {α : Type} {p : α → Prop} {xs ys : List α} (left : ∀ x ∈ xs, p x)
    (right : ∀ x ∈ ys, p x) : ∀ x ∈ xs ++ ys, p x :=
  fun x mem => (List.mem_append.1 mem).elim (left x) (right x)

theorem forall_of_all {α : Type} {p : α → Bool} {xs : List α} (h : Fast.all xs p = true) (x : α)
    (mem : x ∈ xs) : p x = true :=
  mem.rec (motive := fun xs _ => xs.all p = true → p x = true)
    (fun _ h => (Bool.and_eq_true_iff.1 h).1) (fun _ _ _ ih h => ih (Bool.and_eq_true_iff.1 h).2)
    (Fast.all_eq xs p ▸ h)

/-- The counts of two stretches together. -/
noncomputable def Tally.add (s t : Tally) : Tally :=
  ⟨s.steps.add t.steps, s.covered.add t.covered, s.unexplained.add t.unexplained,
    s.screens.add t.screens, s.pixels.add t.pixels, List.zipWith Nat.add s.hits t.hits⟩

/-- Of `steps` recorded steps, `ts` are covered. They agree with the record and keep the rules. -/
structure Sound (g : Setup B W S) (steps : Nat) (ts : List (Transition B W S)) (tally : Tally) :
    Prop where
  agree : ∀ t ∈ ts, t.agrees g.shows = true
  obey : ∀ t ∈ ts, ∀ rule ∈ g.rules, rule.guard t.board t.before t.action = true →
    rule.effect t.board t.before t.action t.after = true
  steps : tally.steps = steps
  covered : tally.covered = ts.length
  unexplained : tally.unexplained =
    ts.countP fun t => !g.rules.any (·.guard t.board t.before t.action)
  screens : tally.screens = ts.countP (·.screen.isSome)
  pixels : tally.pixels = (ts.map fun t => cond t.screen.isSome (g.pixels t.board) 0).sum
  hits : tally.hits = g.rules.map fun rule => ts.countP fun t => rule.guard t.board t.before t.action

theorem Sound.append {m n : Nat} {ts us : List (Transition B W S)} {s t : Tally}
    (left : Sound g m ts s) (right : Sound g n us t) : Sound g (m + n) (ts ++ us) (s.add t) where
  agree := forall_append left.agree right.agree
  obey := forall_append left.obey right.obey
  steps := left.steps ▸ right.steps ▸ rfl
  covered := by rw [List.length_append, ← left.covered, ← right.covered]; rfl
  unexplained := by rw [List.countP_append, ← left.unexplained, ← right.unexplained]; rfl
  screens := by rw [List.countP_append, ← left.screens, ← right.screens]; rfl
  pixels := by rw [List.map_append, List.sum_append_nat, ← left.pixels, ← right.pixels]; rfl
  hits := by
    show List.zipWith _ s.hits t.hits = _
    rw [left.hits, right.hits]
    induction g.rules with
    | nil => rfl
    | cons _ _ ih => exact List.cons_eq_cons.2 ⟨List.countP_append.symm, ih⟩

/-- `follow` in the form that the kernel runs fastest. -/
noncomputable def walk (g : Setup B W S) (b : B) (steps : List (Step S)) :
    W → List (Transition B W S) :=
  List.rec (fun _ => [])
    (fun s _ rest w =>
      Res.rec (fun next => ⟨s, b, w, .ok next⟩ :: rest next) (fun last => [⟨s, b, w, .won last⟩])
        (fun last => [⟨s, b, w, .lost last⟩]) [] (g.step b w s.action))
    steps

theorem walk_eq (b : B) (steps : List (Step S)) (w : W) :
    walk g b steps w = follow g.step b w steps := by
  induction steps generalizing w with
  | nil => rfl
  | cons s rest ih =>
    unfold follow walk
    dsimp only
    cases g.step b w s.action with
    | ok next => exact congrArg _ (ih next)
    | _ => rfl

/-- Whether a rule's guard holds. The kernel remembers results by their syntax, so this passes on
the very terms that `step` got: with `t.before`, what the two share would be computed twice. -/
noncomputable def fires (rule : Rule B W) (t : Transition B W S) : Bool :=
  t.rec fun s b w _ => rule.guard b w s.action

/-- `Transition.agrees`, likewise. -/
noncomputable def agrees (g : Setup B W S) (t : Transition B W S) : Bool :=
  t.rec fun s b _ result => s.rec fun _ outcome screen =>
    result.rec (fun w => outcome.rec (screen.rec true (g.shows b w)) false false)
      (fun w => outcome.rec false (screen.rec true (g.shows b w)) false)
      (fun w => outcome.rec false false (screen.rec true (g.shows b w))) false

theorem agrees_eq (t : Transition B W S) : agrees g t = t.agrees g.shows := by
  obtain ⟨⟨_, outcome, screen⟩, _, _, result⟩ := t
  cases screen <;> cases outcome <;> cases result <;> eq_refl

/-- Checks each rule on the steps where it fires, and compares their number with its hits. -/
noncomputable def checkRules (ts : List (Transition B W S)) (rules : List (Rule B W)) :
    List Nat → Bool :=
  List.rec List.isEmpty
    (fun rule _ rest hits => hits.casesOn false fun count others =>
      let fired := Fast.filter ts (fires rule)
      Fast.all fired (fun t => t.rec fun s b w result => rule.effect b w s.action result) &&
        (Nat.beq count (Fast.length fired) && rest others))
    rules

theorem checkRules_sound {ts : List (Transition B W S)} {rules : List (Rule B W)} {hits : List Nat}
    (h : checkRules ts rules hits = true) :
    (∀ rule ∈ rules, ∀ t ∈ ts, rule.guard t.board t.before t.action = true →
      rule.effect t.board t.before t.action t.after = true) ∧
    hits = rules.map fun rule => ts.countP fun t => rule.guard t.board t.before t.action := by
  induction rules generalizing hits with
  | nil => exact ⟨nofun, List.isEmpty_iff.1 h⟩
  | cons rule rules ih =>
    cases hits with
    | nil => cases h
    | cons count others =>
      have ⟨effects, h⟩ := Bool.and_eq_true_iff.1 h
      have ⟨counted, h⟩ := Bool.and_eq_true_iff.1 h
      have effects := forall_of_all (Fast.filter_eq .. ▸ effects)
      rw [Fast.length_eq, Fast.filter_eq, ← List.countP_eq_length_filter] at counted
      exact ⟨List.forall_mem_cons.2 ⟨fun t mem fires => effects t (List.mem_filter.2 ⟨mem, fires⟩),
        (ih h).1⟩, List.cons_eq_cons.2 ⟨Nat.eq_of_beq_eq_true counted, (ih h).2⟩⟩

/-- The Boolean form of `Sound`. -/
noncomputable def check (g : Setup B W S) (steps : List (Step S)) (ts : List (Transition B W S))
    (tally : Tally) : Bool :=
  Fast.all ts (agrees g) && checkRules ts g.rules tally.hits &&
  Nat.beq tally.steps (Fast.length steps) && Nat.beq tally.covered (Fast.length ts) &&
  Nat.beq tally.unexplained
    (Fast.length (Fast.filter ts fun t => !Fast.any g.rules (fires · t))) &&
  Nat.beq tally.screens (Fast.length (Fast.filter ts (·.screen.isSome))) &&
  Nat.beq tally.pixels (Fast.sum ts fun t => t.rec fun s b _ _ => cond s.screen.isSome (g.pixels b) 0)

theorem check_sound {steps : List (Step S)} {ts : List (Transition B W S)} {tally : Tally}
    (h : check g steps ts tally = true) : Sound g steps.length ts tally := by
  simp only [check, Bool.and_eq_true, Nat.beq_eq, Fast.length_eq, Fast.filter_eq, Fast.sum_eq,
    ← List.countP_eq_length_filter] at h
  have ⟨⟨⟨⟨⟨⟨agree, rules⟩, steps⟩, covered⟩, unexplained⟩, screens⟩, pixels⟩ := h
  have ⟨obey, hits⟩ := checkRules_sound rules
  exact ⟨fun t mem => agrees_eq t ▸ forall_of_all agree t mem,
    fun t mem rule listed => obey rule listed t mem, steps, covered,
    unexplained.trans (List.countP_congr fun t _ => by rw [Fast.any_eq]; rfl), screens, pixels, hits⟩

end GenLean.Check
