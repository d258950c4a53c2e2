import Lean.Data.Json.Printer

/-! What the auditor tells gen-lean: a JSON object a line, since names and text come from the file. -/

namespace Audit
open Lean

/-- Sends one event. -/
def emit (event : String) (content : Json) : IO Unit := do
  let out ← IO.getStdout
  out.putStrLn (Json.mkObj [(event, content)]).compress
  out.flush

/-- Writes a name as Lean would. -/
def nameJson (name : Name) : Json := .str name.toString

/-- Ends the audit without a result. -/
def stop {α : Type} (kind : String) (declaration : Name) (reason : String) : IO α := do
  emit "stopped" <| .mkObj [
    ("kind", .str kind),
    ("declaration", if declaration.isAnonymous then .null else nameJson declaration),
    ("reason", .str reason)]
  IO.Process.exit 0

end Audit
