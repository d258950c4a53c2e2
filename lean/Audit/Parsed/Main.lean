import Audit.Main
import Audit.Parsed.Describe

/-!
The auditor for a model with its own screen parser.

Its readings are terms of the author's types, so they stand after the model, where the file could
make them mean anything. The reference holds their JSON, and the audit compares the two.
-/

namespace Audit
open Lean

/-- The function from a reading's number to its term, which the claims take as an argument. -/
def readName : Name := `GenLean.Readings.read

/-- Refuses the file unless each of its readings is the term that the reference's JSON stands for. -/
def compareReadings (env : Environment) (trusted : Name → Bool) : IO (List (String × Json)) := do
  let refuse {α} (i : Nat) (why : String) : IO α := refuse readName s!"reading {i} {why}"
  let type := readingType env `model
  let terms ← match toTerms env type (recordedJson env trusted) with
    | .ok terms => pure terms
    | .error (i, misfit) => refuse i s!"does not fit the model: reading{misfit.field}: {misfit.cause}"
  for (term, i) in terms.zipIdx do
    unless Kernel.isDefEq env {} (.app (mkConst readName) (mkRawNatLit i)) term matches .ok true do
      refuse i "is not the recorded one"
  return [("reading_type", .str (describeType env (!trusted ·) type))]

/-- Audits a model with its own screen parser. -/
def parsed : List String → IO Unit := audit compareReadings

end Audit
