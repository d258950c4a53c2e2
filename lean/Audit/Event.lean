import Lean.Data.Json.Printer

/-! What the auditor tells gen-lean: a JSON object a line, since names and text come from the file. -/

namespace Audit
open Lean

/-- Sends one event. -/
def emit (event : String) (content : Json) : IO Unit := do
  let out ← IO.getStdout
  out.putStrLn (Json.mkObj [(event, content)]).compress
  out.flush

/-- Writes a name as Lean would, unless that could be read as another name. -/
def nameText (name : Name) : String :=
  if name.toString.toName == name then name.toString
  else ".".intercalate (name.components.map fun | .str _ part => part.quote | part => part.toString)

def nameJson (name : Name) : Json := .str (nameText name)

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
