import GenLean.Reference.Model
import GenLean.Replay.Json
import GenLean.Solver.Certificate
import GenLean.Solver.Play

/-! Solves one level, and prints what it finds as JSON lines. Nothing here is trusted or sealed. -/

namespace GenLean.Solver
open Replay Solve
variable {B W F S : Type}

/-- A level to solve. -/
structure Job where
  level : Nat
  first : Frame
  /-- The best win so far, if there is one. -/
  known : List Action
  effort : Effort

def emit (kind value : String) : IO Unit := do
  IO.println (Json.object [(kind, value)])
  (← IO.getStdout).flush

def report (states least moves : Nat) : IO Unit :=
  emit "progress" <| Json.object
    [("states", toString states), ("least", toString least), ("moves", toString moves)]

/-- An action, as the auditor writes it. -/
def actionJson : Action → String
  | .click x y => Json.object [("GenLean.Action.click", Json.numbers [x, y])]
  | key => Json.object [(reprStr key, "[]")]

def emitEntry (text : S → String) (entry : Entry S) : IO Unit :=
  IO.println <| Json.object [("entry", Json.object [
    ("state", Json.text (text entry.state)), ("depth", toString entry.depth),
    ("moves", toString entry.moves),
    ("leads", Json.array (entry.leads.toList.map (·.elim "null" toString)))])]

/-- Prints the certificate that no win is shorter than `length`, or that there is none. Gives
`false` if that has more than `effort` moves. -/
def certify [Packs S] {step : B → W → Action → Res W} (help : Help step F S) (facts : F)
    (checks : Nat) (space : Space S) (length : Option Nat) (effort : Nat) : IO Bool := do
  let listed states moves := emit "listed" (Json.numbers [states, moves])
  let some entries ← space.layers length effort listed | return false
  let packs := Packs.number? (S := S)
  emit "certificate" <| Json.object [("facts", Json.text (printed help.factsRepr facts)),
    ("checks", toString checks), ("packed", toString packs.isSome),
    ("least", length.elim "null" toString)]
  entries.forM <| emitEntry fun s =>
    packs.elim (printed help.stateRepr s) fun number => String.ofList (Nat.toDigits 16 (number s))
  return true

/-- Searches the help's game. Prints a certificate that settles the level if one is small enough, and
else says why not and prints one of a lower bound. -/
def main [Packs S] (m : Model) (help : Help m.step F S) (job : Job) : IO Unit := do
  let some (b, w) := m.level job.level job.first | emit "left_out" "null"
  let known := ((some job.known).filter (winsWith (m.step b) w)).map (·.length)
  let facts := help.prepare b w
  let checks := help.checks b w facts
  if let some failed := checks.idxOf? false then return ← emit "unfit" (toString failed)
  let space := Space.ofHelp help facts b w
  let certify := certify help facts checks.length space
  let (outcome, affordable) ← space.search job.effort known report
  let giveUp (why value : String) : IO Unit := do
    emit why value
    -- Every win has one action.
    if affordable > 1 then discard (certify affordable job.effort.bound)
  let mut length := known
  match outcome with
  | .won actions =>
    emit "won" (Json.array (actions.map actionJson))
    length := actions.length
  | .exhausted => pure ()
  | .tired least => unless known.any (· ≤ least) do return ← giveUp "tired" (toString least)
  | .unplayable least => unless known.any (· ≤ least) do return ← giveUp "unplayable" (toString least)
  unless ← certify length job.effort.proof do giveUp "too_large" "null"

end GenLean.Solver
