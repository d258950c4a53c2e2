import GenLean.Reference.Model
import GenLean.Replay.Json
import GenLean.Solver.Certificate
import GenLean.Solver.Play

/-! Solves one level, and prints what it finds as JSON lines. Nothing here is trusted or sealed. -/

namespace GenLean.Solver
open Replay Solve
variable {F S : Type}

/-- A level to solve. -/
structure Job where
  level : Nat
  first : Frame
  /-- The best win so far, if there is one. -/
  known : List Action
  /-- How many moves the search may try, and how many a certificate may have. -/
  (searchMoves proofMoves : Nat)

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

/-- Searches the help's game, and prints a certificate if one is small enough. -/
def main [Packs S] (m : Model) (help : Help m.step F S) (job : Job) : IO Unit := do
  let some (b, w) := m.level job.level job.first | emit "left_out" "null"
  let known := ((some job.known).filter (winsWith (m.step b) w)).map (·.length)
  let facts := help.prepare b w
  let checks := help.checks b w facts
  if let some failed := checks.idxOf? false then return ← emit "unfit" (toString failed)
  let space := Space.ofHelp help facts b w
  let mut length := known
  match ← space.search job.searchMoves known report with
  | .won actions =>
    emit "won" (Json.array (actions.map actionJson))
    length := actions.length
  | .exhausted => pure ()
  | .tired least => unless known.any (· ≤ least) do return ← emit "tired" (toString least)
  | .unplayable least => unless known.any (· ≤ least) do return ← emit "unplayable" (toString least)
  let listed states moves := emit "listed" (Json.numbers [states, moves])
  let some entries ← space.layers length job.proofMoves listed | emit "too_large" "null"
  let packs := Packs.number? (S := S)
  emit "certificate" <| Json.object [("facts", Json.text (printed help.factsRepr facts)),
    ("checks", toString checks.length), ("packed", toString packs.isSome)]
  entries.forM <| emitEntry fun s =>
    packs.elim (printed help.stateRepr s) fun number => String.ofList (Nat.toDigits 16 (number s))

end GenLean.Solver
