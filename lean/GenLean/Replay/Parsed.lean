import GenLean.Reference.Parsed
import GenLean.Replay.Pixels

/-! Replays a model with its own screen parser. Each screen of the input is a reading's number. -/

namespace GenLean.Replay

/-- Replays a model against these readings. -/
def parsed (m : Parsed.Model) (read : Nat → m.Reading) : IO (String → IO Unit) :=
  let print (reading : m.Reading) := Json.text ((m.readingRepr.reprPrec reading 0).pretty 1000000000)
  session { subject (m.blind read) with
    shows := m.shows read
    ignored := fun _ => []
    drawing := fun _ w i => [("view", print (m.view w)), ("reading", print (read i))] }

end GenLean.Replay
