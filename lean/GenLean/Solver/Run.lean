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

def emitWin (actions : List Action) : IO Unit := emit "won" (Json.array (actions.map actionJson))

def emitEntry (text : S → String) (entry : Entry S) : IO Unit :=
  IO.println <| Json.object [("entry", Json.object [
    ("state", Json.text (text entry.state)), ("depth", toString entry.depth),
    ("moves", toString entry.moves),
    ("leads", Json.array (entry.leads.toList.map (·.elim "null" toString)))])]

/-- The shorter of the recorded win and one that a rough search finds. -/
def anyWin (m : Model) (b : m.Board) (w : m.World) (job : Job) (least : Nat) :
    IO (Option (List Action)) := do
  let recorded := (some job.recorded).filter (winsWith (m.step b) w)
  if recorded.any (·.length ≤ least) then return recorded
  let space := @Space.rough _ m.worldEq (m.step b) (m.render b) w job.recorded
  let .won actions ← space.search job.proofMoves (fun states _ => report states least)
    | return recorded
  return recorded.filter (·.length ≤ actions.length) <|> actions

/-- Searches the help's game, and prints a certificate if one is small enough. -/
def main [Packs S] (m : Model) (help : Help m.step F S) (job : Job) : IO Unit := do
  let some (b, w) := m.level job.level job.first | emit "left_out" "null"
  let facts := help.prepare b w
  let checks := help.checks b w facts
  if let some failed := checks.idxOf? false then
    return ← emit "unfit" (toString failed)
  let space := Space.ofHelp help facts b w
  let settle (why : String) (least : Nat) := do
    emit why (toString least)
    let win ← anyWin m b w job least
    win.forM emitWin
    return (win.map (·.length)).filter (· ≤ least)
  let outcome ← space.search job.searchMoves report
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
