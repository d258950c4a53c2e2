import GenLean.Reference.Parsed
import GenLean.Replay.Pixels

/-! Replays a model with its own screen parser. Each screen of the input is a reading's number. -/

namespace GenLean.Replay

/-- Replays the file that the one argument names, against these readings. -/
def parsed (m : Parsed.Model) (read : Nat → m.Reading) : List String → IO Unit :=
  let print (reading : m.Reading) := Json.text ((m.readingRepr.reprPrec reading 0).pretty 1000000000)
  run { subject (m.blind read) with
    shows := m.shows read
    ignored := fun _ => []
    drawing := fun _ w i => [("view", print (m.view w)), ("reading", print (read i))] }

end GenLean.Replay
