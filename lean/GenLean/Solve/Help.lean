import GenLean.Solve.Game

/-! What an author may give the solver. Each kind of help comes with its proof. -/

namespace GenLean.Solve
variable {B W F S : Type} {step : B → W → Action → Res W}

/-- Every check of the list came out true. -/
def Passed (checks : List Bool) : Prop := ∀ check ∈ checks, check = true

/-- A game to search in place of the model. `S` is its states, and `F` what it knows of a level.
The kernel is fastest where `S` is `Nat`. -/
structure Help (step : B → W → Action → Res W) (F S : Type) where
  /-- Works out the facts of a level from its board and start. Only the interpreter runs it. -/
  prepare : B → W → F
  /-- All that the proofs below may assume. The kernel evaluates each check once, on its own. -/
  checks : B → W → F → List Bool
  /-- The state that stands for a world. -/
  abstract : F → W → S
  moves : F → S → List (Res S)
  simulates : ∀ b w facts, Passed (checks b w facts) →
    Simulates (step b) w (moves facts) (abstract facts w)
  /-- A number of moves that a win from the state must take. -/
  bound : F → S → Nat := fun _ _ => 0
  bounds : ∀ b w facts, Passed (checks b w facts) → Bounds (moves facts) (bound facts) := by
    exact fun _ _ _ _ _ _ _ => Nat.zero_le _
  /-- For a game that is played backwards: whether a world meets a state. It guides the solver to
  the actions, and needs no proof, since the kernel plays them. -/
  meets : Option (F → W → S → Bool) := none
  [stateEq : DecidableEq S]
  [stateRepr : Repr S]
  [factsRepr : Repr F]

/-- The type of the facts, for a certificate to name. -/
abbrev Help.Facts (_ : Help step F S) := F

/-- The type of the states. -/
abbrev Help.State (_ : Help step F S) := S

/-- Each legal action does what one of `actions` does, or nothing, or ends play without a win. -/
def StandForAll (step : W → Action → Res W) (actions : W → List Action) : Prop :=
  ∀ w action, action.legal = true →
    (∃ other ∈ actions w, step w other = step w action) ∨
      step w action = .ok w ∨ step w action = .unknown ∨ ∃ last, step w action = .lost last

/-- Searches the model's own worlds, with a few actions that stand for all. -/
def Help.ofActions [DecidableEq B] [DecidableEq W] [Repr B] [Repr W]
    (actions : B → W → List Action) (enough : ∀ b, StandForAll (step b) (actions b)) :
    Help step B W where
  prepare b _ := b
  checks b _ facts := [decide (facts = b)]
  abstract _ w := w
  moves b w := Fast.map (actions b w) (step b w)
  simulates b w facts passed := by
    cases of_decide_eq_true (passed _ (.head _))
    refine simulates_by_steps (· = ·) rfl ?_ ?_
    all_goals
      rintro w _ action next rfl legal moved
      have := enough b w action legal
      simp_all [Or.comm]
    exact ⟨next, this⟩

/-- Adds a lower bound, which spares the search the states that are too far from a win. -/
def Help.withBound (help : Help step F S) (bound : F → S → Nat)
    (bounds : ∀ facts, Bounds (help.moves facts) (bound facts)) : Help step F S :=
  { help with bound, bounds := fun _ _ facts _ => bounds facts }

/-- ACTION1 to ACTION5, and ACTION7. -/
def keys : List Action := [.up, .down, .left, .right, .interact, .undo]

/-- The keys and all 4,096 clicks. -/
def everyAction : List Action :=
  keys ++ Fast.loop 64 [] fun y rest => Fast.loop 64 rest fun x rest => .click x y :: rest

theorem mem_loop {α : Type} {a : α} {init : List α} {f : Nat → List α → List α} {n i : Nat}
    (keeps : ∀ i rest, a ∈ rest → a ∈ f i rest)
    (found : a ∈ init ∨ i < n ∧ ∀ rest, a ∈ f i rest) : a ∈ Fast.loop n init f := by
  induction n with
  | zero => exact found.elim id (nomatch ·.1)
  | succ n ih =>
    obtain old | ⟨below, added⟩ := found
    · exact keeps n _ (ih (.inl old))
    · obtain lower | rfl := Nat.lt_succ_iff_lt_or_eq.1 below
      · exact keeps n _ (ih (.inr ⟨lower, added⟩))
      · exact added _

theorem mem_everyAction {action : Action} (legal : action.legal = true) : action ∈ everyAction := by
  cases action with
  | click x y =>
    have ⟨across, down⟩ := Bool.and_eq_true_iff.1 legal
    have below {n} (h : Nat.ble n 63 = true) : n < 64 := Nat.lt_succ_of_le (Nat.le_of_ble_eq_true h)
    exact List.mem_append_right _ <| mem_loop
      (fun _ _ old => mem_loop (i := 0) (fun _ _ => .tail _) (.inl old))
      (.inr ⟨below down, fun _ =>
        mem_loop (fun _ _ => .tail _) (.inr ⟨below across, fun _ => .head _⟩)⟩)
  | _ => exact List.mem_append_left _ (by decide)

/-- No help at all: the model's own worlds, and every legal action. -/
def Help.plain (step : B → W → Action → Res W) [DecidableEq B] [DecidableEq W] [Repr B] [Repr W] :
    Help step B W :=
  .ofActions (fun _ _ => everyAction) fun _ _ action legal =>
    .inl ⟨action, mem_everyAction legal, rfl⟩

/-- For a model in which it makes no difference where a click lands. -/
def Help.ofKeys (step : B → W → Action → Res W) [DecidableEq B] [DecidableEq W] [Repr B] [Repr W]
    (alike : ∀ b w x y, step b w (.click 0 0) = step b w (.click x y) := by intros; rfl) :
    Help step B W :=
  .ofActions (fun _ _ => .click 0 0 :: keys) fun b w action _ => .inl <| by
    cases action with
    | click x y => exact ⟨_, .head _, alike b w x y⟩
    | _ => exact ⟨_, by simp [keys], rfl⟩

end GenLean.Solve
