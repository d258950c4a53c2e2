import GenLean.Reference.Parsed
import GenLean.Serve.Run

/-! Serves a model with its own screen parser. Each screen in a question is a reading's number. -/

namespace GenLean.Serve

/-- `write` gives the JSON of a reading. -/
def parsed (m : Parsed.Model) (read : Nat → m.Reading) (write : m.Reading → String) : IO Unit :=
  run { m.blind read with draw := fun _ w _ => write (m.view w), fits := m.shows read }

end GenLean.Serve
