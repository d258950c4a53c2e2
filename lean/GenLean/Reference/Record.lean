import GenLean.Reference.Basics

/-! The shape of recorded play, and how a model's `step` is run along it. -/

namespace GenLean.Record

/-- What the game reported after an action. -/
inductive Outcome | goesOn | won | lost

/-- An action and what followed. Only a clearing step can lack its screen, the solved board. -/
structure Step (Screen : Type) where
  action : Action
  outcome : Outcome
  screen : Option Screen

/-- Play from a level's first screen to a clear, a game over, a RESET or the end of a file. -/
structure Attempt (Screen : Type) where
  level : Nat
  first : Screen
  steps : List (Step Screen)

/-- Everything that was recorded. -/
structure Play (Screen : Type) where
  /-- Every attempt of every recording, repeats included. -/
  attempts : List (Attempt Screen)
  /-- The certified run's first clearing attempt on each level. -/
  wins : List (Attempt Screen)
  /-- The number of steps in no attempt, such as those before the first known level start. -/
  stray : Nat

/-- A recorded step, with the model's world before it and the model's result. -/
structure Transition (B W Screen : Type) extends Step Screen where
  board : B
  before : W
  after : Res W

/-- Runs `step` along recorded steps, until the model ends the attempt or answers `unknown`. -/
def follow {B W Screen : Type} (step : B → W → Action → Res W) (b : B) :
    W → List (Step Screen) → List (Transition B W Screen)
  | _, [] => []
  | w, s :: rest =>
    match step b w s.action with
    | .ok next => ⟨s, b, w, .ok next⟩ :: follow step b next rest
    | .won last => [⟨s, b, w, .won last⟩]
    | .lost last => [⟨s, b, w, .lost last⟩]
    | .unknown => []

/-- Returns the steps of an attempt that a model covers. -/
def Attempt.covered {B W Screen : Type} (a : Attempt Screen)
    (level : Nat → Screen → Option (B × W)) (step : B → W → Action → Res W) :
    List (Transition B W Screen) :=
  match level a.level a.first with
  | some start => follow step start.1 start.2 a.steps
  | none => []

/-- The model's result has the recorded outcome, and its world `shows` the recorded screen. -/
def Transition.agrees {B W Screen : Type} (t : Transition B W Screen)
    (shows : B → W → Screen → Bool) : Bool :=
  match t.after, t.outcome with
  | .ok w, .goesOn | .won w, .won | .lost w, .lost => t.screen.all (shows t.board w)
  | _, _ => false

/-- How much a proof covers. -/
structure Counts where
  /-- Each rule's name, with the number of covered steps on which its guard holds. -/
  hits : List (String × Nat)
  /-- Steps of which nothing is claimed. -/
  uncovered : Nat
  /-- Covered steps on which no rule's guard holds. -/
  unexplained : Nat
  /-- Pixels of covered steps that are compared with the model's drawing. -/
  pixels : Nat
  /-- Pixels of covered steps that the model ignores. -/
  ignored : Nat

end GenLean.Record
