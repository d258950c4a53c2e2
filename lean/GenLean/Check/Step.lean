import GenLean.Reference.Record

/-!
What the kernel computes for one step: whether it is sound, and what it adds to the counts.

The checks use recursors, which the kernel reduces directly. It remembers results by their syntax,
so the rules get the very terms that `step` got: with `t.before`, shared work would be done twice.
Every sealed file elaborates these proofs, so they are terms, which cost Lean less than tactics.
-/

namespace GenLean.Check
open Record
set_option genSizeOf false
set_option genInjectivity false

/-- What the checks need of a model, whatever kind of screen it is compared with. -/
structure Setup (B W S : Type) where
  level : Nat → S → Option (B × W)
  step : B → W → Action → Res W
  shows : B → W → S → Bool
  /-- The number of pixels that `shows` compares. -/
  pixels : B → Nat
  rules : List (Rule B W)
  boardEq : DecidableEq B
  worldEq : DecidableEq W

variable {α B W S : Type}

/-- Every rule whose guard holds has its effect. -/
noncomputable def obeys (rules : List (Rule B W)) (b : B) (w : W) (a : Action) (r : Res W) : Bool :=
  rules.rec true fun rule _ rest => (rule.guard b w a).rec rest ((rule.effect b w a r).rec false rest)

/-- The action is legal, the result is the recorded one, and the rules hold. -/
noncomputable def good (g : Setup B W S) (t : Transition B W S) : Bool :=
  t.rec fun s b w result => s.rec fun a outcome screen =>
    (a.legal.rec false <| Bool.rec false (obeys g.rules b w a result) <|
      result.rec (fun w => outcome.rec (screen.rec true (g.shows b w)) false false)
        (fun w => outcome.rec false (screen.rec true (g.shows b w)) false)
        (fun w => outcome.rec false false (screen.rec true (g.shows b w))) false : Bool)

theorem both {c rest : Bool} : (c.rec false rest : Bool) = true → c = true ∧ rest = true :=
  c.rec (motive := fun c => (c.rec false rest : Bool) = true → c = true ∧ rest = true)
    Bool.noConfusion fun h => ⟨rfl, h⟩

theorem obeys_sound {rules : List (Rule B W)} {rule : Rule B W} {b w a r} (listed : rule ∈ rules)
    (fires : rule.guard b w a = true) (h : obeys rules b w a r = true) : rule.effect b w a r = true :=
  have peel {effect rest : Bool} (guard : Bool) : (guard.rec rest (effect.rec false rest) : Bool) = true →
      (guard = true → effect = true) ∧ rest = true :=
    guard.rec (fun h => ⟨Bool.noConfusion, h⟩) fun h => (both h).imp_left fun holds _ => holds
  listed.rec (motive := fun rules _ => obeys rules b w a r = true → rule.effect b w a r = true)
    (fun _ h => (peel _ h).1 fires) (fun _ _ _ ih h => ih (peel _ h).2) h

theorem good_agrees {g : Setup B W S} {t : Transition B W S} (h : good g t = true) :
    t.agrees g.shows = true := by
  have h := (both (both h).2).1
  obtain ⟨⟨_, outcome, screen⟩, _, _, result⟩ := t
  cases result <;> cases outcome <;> first | exact Bool.noConfusion h | cases screen <;> exact h

/-- All counts are kept in one number, each as a digit in this base. -/
noncomputable def base : Nat := nat_lit 0x100000000

/-- Puts 0 or 1 below some digits. -/
noncomputable def digit (c : Bool) (rest : Nat) : Nat :=
  c.rec (Nat.mul base rest) (Nat.succ (Nat.mul base rest))

/-- A digit for each rule, which says whether it fires. Above them are the compared pixels. -/
noncomputable def marks (g : Setup B W S) (rules : List (Rule B W)) (t : Transition B W S) : Nat :=
  t.rec fun s b w _ => s.rec fun a _ screen =>
    rules.rec (cond screen.isSome (g.pixels b) 0) fun rule _ => digit (rule.guard b w a)

/-- Whether no rule fires. -/
noncomputable def unexplained (rules : List (Rule B W)) (t : Transition B W S) : Bool :=
  t.rec fun s b w _ => s.rec fun a _ _ => rules.rec true fun rule _ rest => (rule.guard b w a).rec rest false

/-- Whether the model says that the step clears the level. -/
noncomputable def clears (t : Transition B W S) : Bool :=
  t.after.rec (fun _ => false) (fun _ => true) (fun _ => false) false

/-- What a covered step adds. From the lowest digit: 1, and then whether it clears the level, has a
screen, and is unexplained. -/
noncomputable def score (g : Setup B W S) (t : Transition B W S) : Nat :=
  digit true <| digit (clears t) <| digit t.screen.isSome <| digit (unexplained g.rules t) <|
    marks g g.rules t

/-- The sum of `f` over a list. -/
noncomputable def sum (xs : List α) (f : α → Nat) : Nat := xs.rec 0 fun x _ n => Nat.add (f x) n

theorem count_all (xs : List α) : xs.countP (fun _ => true) = xs.length :=
  xs.rec rfl fun _ _ ih => (List.countP_cons_of_pos rfl).trans (congrArg Nat.succ ih)

/-- Reads the lowest count from a sum of scores. -/
theorem lowest {xs : List α} {p : α → Bool} {f : α → Nat} {n : Nat} (short : xs.length < base)
    (h : sum xs (fun x => digit (p x) (f x)) = n) : xs.countP p = n % base ∧ sum xs f = n / base :=
  have split : sum xs (fun x => digit (p x) (f x)) = xs.countP p + base * sum xs f := by
    clear short h
    induction xs with
    | nil => rfl
    | cons x xs ih =>
      show digit (p x) (f x) + sum xs _ = _ + base * (f x + sum xs f)
      rw [ih, List.countP_cons, Nat.mul_add, Nat.add_left_comm]
      cases p x
      · rfl
      · exact (congrArg _ (Nat.succ_add ..)).trans (Nat.succ_add ..).symm
  have small := Nat.lt_of_le_of_lt (List.countP_le_length (p := p)) short
  h ▸ split ▸ ⟨((Nat.add_mul_mod_self_left ..).trans (Nat.mod_eq_of_lt small)).symm,
    ((Nat.add_mul_div_left _ _ (Nat.zero_lt_of_lt small)).trans
      ((congrArg (· + _) (Nat.div_eq_of_lt small)).trans (Nat.zero_add _))).symm⟩

end GenLean.Check
