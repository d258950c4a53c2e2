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

/-- Ends the audit, since the file is at fault. -/
def refuse {α : Type} (declaration : Name) (reason : String) : IO α := do
  let declaration := if declaration.isAnonymous then .null else nameJson declaration
  emit "refused" (.mkObj [("declaration", declaration), ("reason", .str reason)])
  IO.Process.exit 0

/-- Ends the audit for a reason that says nothing of the file's proofs. -/
def giveUp {α : Type} (reason : String) : IO α := do
  emit "unable" (.str reason)
  IO.Process.exit 0

end Audit
