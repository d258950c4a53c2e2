import GenLean.Reference.Model
import GenLean.Replay.Json

/-!
Answers questions about a model, a line for a line, in the interpreter or as native code. It is
trusted for nothing. gen-lean chooses the slot in which each position is kept.

| question | answer |
| --- | --- |
| `start SLOT LEVEL SCREEN` | `ok` or `unknown` |
| `step SLOT FROM ACTION X Y` | `ok`, `won`, `lost` or `unknown` |
| `draw SLOT`, `fired SLOT`, `world SLOT`, `hash SLOT` | JSON |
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

/-- The outcome of an action, and the position after it. -/
def after {m : Model} (before : Position m) (action : Action) : String × Option (Position m) :=
  let moved (world : m.World) := some { before with world, cause := some (before.world, action) }
  match m.step before.board before.world action with
  | .ok world => ("ok", moved world)
  | .won world => ("won", moved world)
  | .lost world => ("lost", moved world)
  | .unknown => ("unknown", none)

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
    let start := (m.level level first).map fun (board, world) => ⟨first, board, world, none⟩
    (if start.isSome then "ok" else "unknown", put slots slot start)
  | [slot, source, number, x, y] =>
    let (outcome, next) := (slots.getD source none).elim ("unknown", none) (after · (action x y number))
    (outcome, put slots slot next)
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

/-- Appends the place and the value of each word of `bits` that is not 0. A word is 8 pixels. Halving
passes quickly over what is blank, and digit by digit would take quadratic time. -/
def words (out : String) (place bits : Nat) : (halvings : Nat) → String
  | 0 => if bits == 0 then out else s!"{out},{place},{bits}"
  | halvings + 1 =>
    if bits == 0 then out else
      let high := bits >>> (32 <<< halvings)
      let low := if high == 0 then bits else bits ^^^ (high <<< (32 <<< halvings))
      words (words out place low halvings) (place + 1 <<< halvings) high halvings

/-- Serves a model that draws its screens. A drawing is told as its XOR with the first screen. -/
def drawn (m : Model) : IO Unit :=
  let everyBit := Mask.all * 15
  run { m with
    draw := fun b w first => s!"[{(words "" 0 ((m.render b w ^^^ first) &&& everyBit) 9).drop 1}]"
    fits := m.shows }

end GenLean.Serve
