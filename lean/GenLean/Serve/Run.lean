import GenLean.Reference.Model
import GenLean.Replay.Json

/-!
Answers questions about a model, a line for a line, in the interpreter or as native code. It is
trusted for nothing. gen-lean chooses the slot in which each position is kept.

| question | answer |
| --- | --- |
| `start SLOT LEVEL SCREEN` | `ok` or `unknown` |
| `step SLOT FROM ACTION X Y` | `ok`, `won`, `lost` or `unknown` |
| `try SLOT FROM ACTION X Y` | the same step, as JSON: its outcome, the rules that fired and that broke, whether the world stayed, and the pixels that changed |
| `draw SLOT`, `ignored SLOT`, `fired SLOT`, `world SLOT`, `hash SLOT` | JSON |
| `shows SLOT SCREEN`, `same SLOT OTHER` | `true` or `false` |
| `drop SLOT` | none |
-/

namespace GenLean.Serve
open Replay

/-- A model, with what depends on whether it draws its screens. -/
structure Served extends Model where
  /-- What a world looks like, as JSON. It is also given the level's first screen. -/
  draw : Board → World → Frame → String
  fits : Board → World → Frame → Bool

/-- A world, with the world and the action that led to it. -/
structure Position (m : Model) where
  first : Frame
  board : m.Board
  world : m.World
  cause : Option (m.World × Action)
  isOver : Bool := false
  /-- Its drawing, if `try` has made that. -/
  drawing : Option Frame := none

/-- The positions that gen-lean holds. -/
abbrev Slots (m : Model) := Array (Option (Position m))

/-- Fills or empties a slot. -/
def put {m : Model} (slots : Slots m) (slot : Nat) (position : Option (Position m)) : Slots m :=
  (slots ++ Array.replicate (slot + 1 - slots.size) none).setIfInBounds slot position

/-- The action with the engine's number. -/
def action (x y : Nat) : Nat → Action
  | 1 => .up
  | 2 => .down
  | 3 => .left
  | 4 => .right
  | 5 => .interact
  | 6 => .click x y
  | _ => .undo

/-- Appends the place and the value of each word of `bits` that is not 0. A word is 8 pixels. Halving
passes quickly over what is blank, and digit by digit would take quadratic time. -/
def words (out : String) (place bits : Nat) : (halvings : Nat) → String
  | 0 => if bits == 0 then out else s!"{out},{place},{bits}"
  | halvings + 1 =>
    if bits == 0 then out else
      let high := bits >>> (32 <<< halvings)
      let low := if high == 0 then bits else bits ^^^ (high <<< (32 <<< halvings))
      words (words out place low halvings) (place + 1 <<< halvings) high halvings

/-- Every bit of every pixel. -/
def everyBit : Nat := Mask.all * 15

/-- The words of a screen that are not 0, as JSON. -/
def sparse (bits : Nat) : String := s!"[{(words "" 0 (bits &&& everyBit) 9).drop 1}]"

/-- The result of an action. Steps are sent ahead, so one may follow the end of its attempt. -/
def result {m : Model} (before : Position m) (action : Action) : Res m.World :=
  if before.isOver then .unknown else m.step before.board before.world action

/-- The outcome of an action, and the position after it. -/
def after {m : Model} (before : Position m) (action : Action) (result : Res m.World) :
    String × Option (Position m) :=
  let moved (world : m.World) (isOver : Bool) :=
    some { before with world, isOver, cause := some (before.world, action), drawing := none }
  match result with
  | .ok world => ("ok", moved world false)
  | .won world => ("won", moved world true)
  | .lost world => ("lost", moved world true)
  | .unknown => ("unknown", none)

/-- All that a probe asks of a step, and the position after it. -/
def tried {m : Model} (before : Position m) (action : Action) : String × Option (Position m) :=
  let result := result before action
  match after before action result with
  | (_, none) => ("null", none)
  | (outcome, some next) =>
    let fired := m.rules.zipIdx.filter (·.1.guard before.board before.world action)
    let broken := fired.filter fun (rule, _) => !rule.effect before.board before.world action result
    let stayed := (m.worldEq before.world next.world).decide
    let old := match before.drawing with
      | some drawing => drawing
      | none => m.render before.board before.world
    let new := if stayed then old else m.render next.board next.world
    let rules := [fired, broken].map fun some => Json.numbers (some.map (·.2))
    (Json.array ([Json.text outcome] ++ rules ++ [toString stayed, sparse (old ^^^ new)]),
      some { next with drawing := some new })

/-- The numbers of the rules whose guards held on the last step. -/
def fired {m : Model} (p : Position m) : List Nat :=
  p.cause.elim [] fun (before, action) =>
    (m.rules.zipIdx.filter (·.1.guard p.board before action)).map (·.2)

/-- The world as Lean prints it. -/
def text {m : Model} (p : Position m) : String := (m.worldRepr.reprPrec p.world 0).pretty 1000000000

/-- Answers a question that changes no slot. -/
def tell (m : Served) (slots : Slots m.toModel) (p : Position m.toModel) (other : Nat) :
    String → String
  | "draw" => m.draw p.board p.world p.first
  | "ignored" => sparse (Mask.all ^^^ m.compared p.board)
  | "fired" => Json.numbers (fired p)
  | "world" => Json.text (text p)
  | "hash" => toString (hash (text p))
  | "shows" => toString (m.fits p.board p.world other)
  | _ => toString <| (slots.getD other none).any fun q =>
    (m.worldEq p.world q.world).decide && (m.boardEq p.board q.board).decide

/-- Answers any question. -/
def answer (m : Served) (slots : Slots m.toModel) (question : String) :
    List Nat → String × Slots m.toModel
  | [slot, level, first] =>
    let start := (m.level level first).map fun (board, world) =>
      { first, board, world, cause := none }
    (if start.isSome then "ok" else "unknown", put slots slot start)
  | [slot, source, number, x, y] =>
    let action := action x y number
    let (said, next) := match slots.getD source none, question == "try" with
      | some before, true => tried before action
      | some before, false => after before action (result before action)
      | none, isTry => (if isTry then "null" else "unknown", none)
    (said, put slots slot next)
  | slot :: rest =>
    if question == "drop" then ("", put slots slot none)
    else ((slots.getD slot none).elim "null" (tell m slots · (rest.headD 0) question), slots)
  | [] => ("null", slots)

/-- Prints the rules' names, and then answers until the input ends. -/
def run (m : Served) : IO Unit := do
  -- Under `#eval`, the usual standard input is empty.
  let (input, out) := (← IO.FS.Handle.mk "/dev/stdin" .read, ← IO.getStdout)
  out.putStrLn (Json.object [("rules", Json.array (m.rules.map (Json.text ·.name)))])
  out.flush
  let mut slots := #[]
  repeat
    let question :: words := ((← input.getLine).dropEnd 1 |>.split ' ').toStringList | break
    if question.isEmpty then break
    let (said, changed) := answer m slots question (words.filterMap Lean.Syntax.decodeNatLitVal?)
    slots := changed
    unless said.isEmpty do
      out.putStrLn said
      out.flush

/-- Serves a model that draws its screens. A drawing is told as its XOR with the first screen. -/
def drawn (m : Model) : IO Unit :=
  run { m with draw := fun b w first => sparse (m.render b w ^^^ first), fits := m.shows }

end GenLean.Serve
