import GenLean.Reference.Record
import GenLean.Replay.Json

/-!
Runs a model along recorded steps in the interpreter, and prints what it finds as JSON lines.
It is trusted for nothing: it supplies counterexamples, and the checkpoints and counts that the
kernel then proves.
-/

namespace GenLean.Replay
open Record

/-- What the replay needs of a model, whatever kind of screen it is compared with. -/
structure Subject (B W S : Type) where
  level : Nat → S → Option (B × W)
  step : B → W → Action → Res W
  shows : B → W → S → Bool
  pixels : B → Nat
  rules : List (Rule B W)
  /-- Prints a world as a Lean term. -/
  print : W → String
  /-- JSON fields that tell what the model shows, where that is not the recorded screen. -/
  drawing : B → W → S → List (String × String)
  /-- JSON fields that tell what the board of a counterexample is. -/
  board : B → List (String × String) := fun _ => []
  /-- JSON fields that tell which pixels of a level are ignored, for the page. -/
  ignored : B → List (String × String) := fun _ => []

variable {B W S : Type}

/-- Prints the rules' names. -/
def announce (m : Subject B W S) : IO Unit :=
  IO.println (Json.object [("rules", Json.array (m.rules.map (Json.text ·.name)))])

/-- Starts a level. Returns nothing if the model leaves it out, or does not show its first screen. -/
def opening (m : Subject B W S) (id level : Nat) (first : S) : IO (Option (B × W)) := do
  let some (b, w) := m.level level first | return none
  let shown := m.shows b w first
  let fault := if shown then [] else
    [("fault", Json.object (("after", Json.text (m.print w)) :: m.board b ++ m.drawing b w first))]
  let fields := ("id", toString id) :: ("pixels", toString (m.pixels b)) :: m.ignored b ++ fault
  IO.println <| Json.object [("opening", Json.object fields)]
  return if shown then some (b, w) else none

/-- The outcome and the world of a result. -/
def settle : Res W → Option (String × W)
  | .ok w => some ("goes_on", w)
  | .won w => some ("won", w)
  | .lost w => some ("lost", w)
  | .unknown => none

/-- The numbers of the rules that pass a test. -/
def rulesWhere (rules : List (Rule B W × Nat)) (test : Rule B W → Bool) : List (Rule B W × Nat) :=
  rules.filter (test ·.1)

/-- Follows steps while the model covers them and matches the record. Returns a JSON object for
each, and the last world if play goes on. -/
def walk (m : Subject B W S) (b : B) (w : W) (told : List Nat) (done : Array String) :
    List (Step S) → Array String × Option W
  | [] => (done, some w)
  | s :: rest =>
    let result := m.step b w s.action
    match settle result with
    | none => (done, none)
    | some (outcome, next) =>
      let fired := rulesWhere m.rules.zipIdx (·.guard b w s.action)
      let broken := (rulesWhere fired (!·.effect b w s.action result)).map (·.2)
      let agrees := (Transition.mk s b w result).agrees m.shows
      -- Printing worlds is slow, and only a rule's earliest failure is shown.
      let fault := if agrees && broken.all told.contains then [] else
        [("fault", Json.object <|
          [("outcome", Json.text outcome), ("before", Json.text (m.print w)),
            ("after", Json.text (m.print next))] ++ m.board b ++
          (s.screen.filter (!m.shows b next ·)).elim [] (m.drawing b next))]
      let done := done.push <| Json.object <|
        ("fired", Json.numbers (fired.map (·.2))) :: ("broken", Json.numbers broken) :: fault
      if agrees && result matches .ok _ then walk m b next (broken ++ told) done rest
      else (done, none)

/-- Replays one part of an attempt. Prints the world at its end if other parts follow it. -/
def part (m : Subject B W S) (id : Nat) (continues : Bool) (steps : List (Step S)) :
    Option (B × W) → IO (Option (B × W))
  | none => pure none
  | some (b, w) => do
    let (seen, last) := walk m b w [] #[] steps
    let checkpoint :=
      (last.filter fun _ => continues).toList.map fun w => ("checkpoint", Json.text (m.print w))
    IO.println <| Json.object
      [("part", Json.object (("id", toString id) :: ("steps", Json.array seen.toList) :: checkpoint))]
    return last.map (b, ·)

end GenLean.Replay
