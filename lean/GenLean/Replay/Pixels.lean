import GenLean.Reference.Model
import GenLean.Reference.Packing
import GenLean.Replay.Run

/-!
Replays a model that draws its screens. The input is a file of numbers, with a line for each level's
first screen, `0 id level screen`, and one for each part, `1 id parent continues most step...`. A
parent is a first screen or a part that came before. The steps are packed as in the sealed file.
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
  printBoard b := (m.boardRepr.reprPrec b 0).pretty 1000000000
  drawing b w _ := [("drawing", digits (m.render b w)), ("compared", digits (m.compared b))]
  ignored b := if m.compared b == Mask.all then [] else [("ignored", digits (Mask.all ^^^ m.compared b))]

/-- `unpack`, in a form that the interpreter can run. -/
def readSteps (before : Frame) : List Nat → List (Step Frame)
  | [] => []
  | code :: rest =>
    let screen := (code >>> 24 % 256).fold (init := before) fun i _ screen =>
      screen ^^^ unpackPatch (code >>> (32 + 320 * i))
    unpackStep code screen :: readSteps screen rest

/-- Returns a function that replays the file at a path. It remembers where each line has led, so
a later file can go on from there. -/
def session {B W : Type} (game : Subject B W Frame) : IO (String → IO Unit) := do
  let reached : IO.Ref (Array (Frame × Option (B × W))) ← IO.mkRef #[]
  let keep id state := reached.modify fun all => (all.rightpad (id + 1) (0, none)).set! id state
  return fun path => do
    announce game
    for line in ← IO.FS.lines path do
      match (line.split ' ').toStringList.filterMap Lean.Syntax.decodeNatLitVal? with
      | [0, id, level, screen] => keep id (screen, ← opening game id level screen)
      | _ :: id :: parent :: continues :: most :: codes =>
        let (first, start) ← reached.modifyGet fun all => (all.getD parent (0, none), all)
        keep id (first, ← part game id (continues == 1) most (readSteps first codes) start)
      | _ => throw (.userError "the replay's input is damaged")

/-- Replays a model that draws its screens. -/
def main (m : Model) : IO (String → IO Unit) := session (subject m)

end GenLean.Replay
