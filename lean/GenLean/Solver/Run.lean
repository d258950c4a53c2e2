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
  /-- The recorded win, if there is one. -/
  recorded : List Action
  /-- How many moves the search may try, and how many a certificate or a rough search may have. -/
  (searchMoves proofMoves : Nat)

def emit (kind value : String) : IO Unit := do
  IO.println (Json.object [(kind, value)])
  (← IO.getStdout).flush

def report (states least : Nat) : IO Unit :=
  emit "progress" (Json.object [("states", toString states), ("least", toString least)])

/-- An action, as the auditor writes it. -/
def actionJson : Action → String
  | .click x y => Json.object [("GenLean.Action.click", Json.numbers [x, y])]
  | key => Json.object [(reprStr key, "[]")]

/-- Each win replaces the one before, or the recorded one, so a limit leaves the best so far. -/
def emitWin (actions : List Action) : IO Unit := emit "won" (Json.array (actions.map actionJson))

def emitEntry (text : S → String) (entry : Entry S) : IO Unit :=
  IO.println <| Json.object [("entry", Json.object [
    ("state", Json.text (text entry.state)), ("depth", toString entry.depth),
    ("moves", toString entry.moves),
    ("leads", Json.array (entry.leads.toList.map (·.elim "null" toString)))])]

/-- Searches the help's game, and prints a certificate if one is small enough. -/
def main [Packs S] (m : Model) (help : Help m.step F S) (job : Job) : IO Unit := do
  let some (b, w) := m.level job.level job.first | emit "left_out" "null"
  let recorded := (some job.recorded).filter (winsWith (m.step b) w)
  -- The length of the best win, after a rough search for a better one than the recorded.
  let improve (least : Nat) : IO (Option Nat) := do
    let known := recorded.map (·.length)
    if known.any (· ≤ least) then return known
    let rough := @Space.rough _ m.worldEq (m.step b) (m.render b) w job.recorded
    let .won actions ← rough.search job.proofMoves known (fun states _ => report states least)
      | return known
    emitWin actions
    return actions.length
  let facts := help.prepare b w
  let checks := help.checks b w facts
  if let some failed := checks.idxOf? false then
    emit "unfit" (toString failed)
    return ← discard (improve 1)
  let space := Space.ofHelp help facts b w
  let settle (why : String) (least : Nat) := do
    emit why (toString least)
    return (← improve least).filter (· ≤ least)
  let outcome ← space.search job.searchMoves none report
  let length ← match outcome with
    | .won actions => emitWin actions *> pure (some actions.length)
    | .exhausted => pure none
    | .tired least => settle "tired" least
    | .unplayable least => settle "unplayable" least
  unless length.isSome || outcome matches .exhausted do return
  let some entries := space.layers length job.proofMoves | emit "too_large" "null"
  let packs := Packs.number? (S := S)
  emit "certificate" <| Json.object [("facts", Json.text (printed help.factsRepr facts)),
    ("checks", toString checks.length), ("packed", toString packs.isSome)]
  entries.forM <| emitEntry fun s =>
    packs.elim (printed help.stateRepr s) fun number => String.ofList (Nat.toDigits 16 (number s))

end GenLean.Solver
