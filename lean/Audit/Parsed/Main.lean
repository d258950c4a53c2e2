import Audit.Main
import Audit.Parsed.Spelling

/-!
The two programs for a model with its own screen parser. Both take the arguments of `Audit.main`.

Its readings are terms of the author's types, so they stand after the model, where the file could
make them mean anything. The reference holds their JSON, and the audit compares the two.
-/

namespace Audit
open Lean

/-- The function from a reading's number to its term, which the claims take as an argument. -/
def readName : Name := `GenLean.Readings.read

/-- Refuses the file unless each of its readings is the term that the reference's JSON stands for. -/
def compareReadings (env : Environment) (trusted : Name → Bool) : IO (List (String × Json)) := do
  let refuse {α} (i : Nat) (why : String) : IO α := stop "claim" readName s!"reading {i} {why}"
  let type := readingType env `model
  let terms ← match toTerms env type (recordedJson env trusted) with
    | .ok terms => pure terms
    | .error (i, misfit) => refuse i s!"does not fit the model: reading{misfit.field}: {misfit.cause}"
  for (term, i) in terms.zipIdx do
    unless Kernel.isDefEq env {} (.app (mkConst readName) (mkRawNatLit i)) term matches .ok true do
      refuse i "is not the recorded one"
  return [("reading_type", .str (describeType env (!trusted ·) type))]

/-- Audits a model with its own screen parser. -/
def auditParsed : List String → IO Unit := audit compareReadings

/-- Prints the reference's readings as Lean text, for the model that the argument `model` names. -/
def spellReadings (arguments : List String) : IO Unit := do
  let { base, trusted, declarations, .. } ← load arguments
  let env := Environment.ofKernelEnv <| declarations.foldl (init := base.toKernelEnv) fun env own =>
    (env.addDeclWithoutChecking own.2).toOption.getD env
  let model := ((values arguments "model").headD "").toName
  unless (env.toKernelEnv.find? model).any (unfoldType env ·.type == mkConst `GenLean.Parsed.Model) do
    return ← emit "other_model" .null
  let type := readingType env model
  match toTerms env type (recordedJson env trusted) with
  | .error (i, misfit) =>
    emit "misfit" <| .mkObj
      [("number", .num i), ("field", .str misfit.field), ("cause", .str misfit.cause)]
  | .ok terms =>
    let (readings, shared) := (terms.mapM (spell env)).run {}
    emit "spelled" <| .mkObj [
      ("type_name", .str (spellType type "_root_.")),
      ("description", .str (describeType env (!trusted ·) type)),
      ("values", .arr (shared.values.map fun (type, text) => .arr #[.str type, .str text])),
      ("readings", .arr (readings.map .str))]

end Audit
