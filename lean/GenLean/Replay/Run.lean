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
  /-- These print a world and a board as Lean terms. -/
  print : W → String
  printBoard : B → String
  /-- JSON fields that tell what the model shows, where that is not the recorded screen. -/
  drawing : B → W → S → List (String × String)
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
  let (board, world) := (Json.text (m.printBoard b), Json.text (m.print w))
  let fault := if shown then [] else
    [("fault", Json.object (("after", world) :: ("board", board) :: m.drawing b w first))]
  let fields := [("id", toString id), ("pixels", toString (m.pixels b)), ("board", board),
    ("start", world)] ++ m.ignored b ++ fault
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
            ("after", Json.text (m.print next)), ("board", Json.text (m.printBoard b))] ++
          (s.screen.filter (!m.shows b next ·)).elim [] (m.drawing b next))]
      let done := done.push <| Json.object <|
        ("fired", Json.numbers (fired.map (·.2))) :: ("broken", Json.numbers broken) :: fault
      if agrees && result matches .ok _ then walk m b next (broken ++ told) done rest
      else (done, none)

/-- How many objects the interpreter may allocate for the steps of one theorem. The kernel's work
grows with that count, and unlike a time it is the same on every machine. -/
def allowance : Nat := 250000

/-- A result, and the number of objects that were allocated for it. -/
def weighed {α : Type} (work : Unit → α) : IO (α × Nat) := do
  let before ← IO.getNumHeartbeats
  let result ← IO.lazyPure work
  return (result, (← IO.getNumHeartbeats) - before)

/-- Where to end a theorem within a part: the number of steps before each cut, with the world there.
The part has been replayed already, so no step pays for the first use of a constant. -/
def cuts (m : Subject B W S) (b : B) (start : W) (most : Nat) (steps : List (Step S)) :
    IO (List String) := do
  let mut (w, spent, since, found) := (start, 0, 0, #[])
  for (step, before) in steps.zipIdx do
    let ((_, next), cost) ← weighed fun _ => walk m b w [] #[] [step]
    if since > 0 && (spent + cost > allowance || since == most) then
      found := found.push (Json.array [toString before, Json.text (m.print w)])
      (spent, since) := (0, 0)
    let some next := next | break
    (w, spent, since) := (next, spent + cost, since + 1)
  return found.toList

/-- Replays one part of an attempt. Prints the world at its end if other parts follow it. A theorem
may have `most` steps. -/
def part (m : Subject B W S) (id : Nat) (continues : Bool) (most : Nat) (steps : List (Step S)) :
    Option (B × W) → IO (Option (B × W))
  | none => pure none
  | some (b, w) => do
    let ((seen, last), cost) ← weighed fun _ => walk m b w [] #[] steps
    let cuts ← if 2 * cost > allowance || seen.size > most then cuts m b w most steps else pure []
    let checkpoint :=
      (last.filter fun _ => continues).toList.map fun w => ("checkpoint", Json.text (m.print w))
    let fields := [("id", toString id), ("steps", Json.array seen.toList), ("cuts", Json.array cuts)]
    IO.println <| Json.object [("part", Json.object (fields ++ checkpoint))]
    return last.map (b, ·)

end GenLean.Replay
