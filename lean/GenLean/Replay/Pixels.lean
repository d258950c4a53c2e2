import GenLean.Reference.Model
import GenLean.Reference.Packing
import GenLean.Replay.Run

/-!
Replays a model that draws its screens. The input is a file of numbers, with a line for each level's
first screen, `0 id level screen`, and then one for each part played from it, parents first,
`1 id ancestors continues step...`. The steps are packed as in the sealed file.
-/

namespace GenLean.Replay
open Record

/-- A frame's digits, as a JSON string. -/
def digits (frame : Frame) : String :=
  "\"" ++ String.ofList (Nat.toDigits 16 (frame &&& Mask.all * 15)) ++ "\""

/-- The model, as the replay sees it. -/
def subject (m : Model) : Subject m.Board m.World Frame where
  level := m.level
  step := m.step
  shows := m.shows
  pixels b := (m.compared b).count
  rules := m.rules
  print w := (m.worldRepr.reprPrec w 0).pretty 1000000000
  drawing b w _ := [("drawing", digits (m.render b w)), ("compared", digits (m.compared b))]
  board b := [("board", Json.text ((m.boardRepr.reprPrec b 0).pretty 1000000000))]
  ignored b := if m.compared b == Mask.all then [] else [("ignored", digits (Mask.all ^^^ m.compared b))]

/-- `unpack`, in a form that the interpreter can run. -/
def readSteps (before : Frame) : List Nat → List (Step Frame)
  | [] => []
  | code :: rest =>
    let screen := (code >>> 24 % 256).fold (init := before) fun i _ screen =>
      screen ^^^ unpackPatch (code >>> (32 + 320 * i))
    unpackStep code screen :: readSteps screen rest

/-- Replays the file that the one argument names. -/
def run {B W : Type} (game : Subject B W Frame) (args : List String) : IO Unit := do
  announce game
  let mut first := 0
  -- The state at the level's start, and after each ancestor of the next part.
  let mut path := #[]
  for line in ← IO.FS.lines (args.headD "") do
    match (line.split ' ').toStringList.filterMap Lean.Syntax.decodeNatLitVal? with
    | [0, id, level, screen] =>
      first := screen
      path := #[← opening game id level screen]
    | _ :: id :: ancestors :: continues :: codes =>
      let last ← part game id (continues == 1) (readSteps first codes) (path.getD ancestors none)
      path := (path.shrink (ancestors + 1)).push last
    | _ => throw (.userError "the replay's input is damaged")

/-- Replays a model that draws its screens. -/
def main (m : Model) : List String → IO Unit := run (subject m)

end GenLean.Replay
