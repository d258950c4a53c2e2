import Lean.DeclarationRange
import Audit.Order

/-! What the compiled model declares and where, and whether the claims' `model` is made of it alone. -/

namespace Audit
open Lean

/-- The entries that a file has for one of Lean's tables from names. -/
unsafe def entries (α : Type) (file : ModuleData) (table : Name) : Array (Name × α) :=
  unsafeCast ((file.entries.find? (·.1 == table)).elim #[] (·.2))

/-- The line of each public declaration that has a command of its own, unlike a structure's field. -/
def writtenIn (file : ModuleData) : Std.HashMap Name Nat :=
  let fields := Std.HashMap.ofArray (unsafe entries NonScalar file `Lean.projectionFnInfoExt)
  (unsafe entries DeclarationRanges file ``declRangeExt).foldl (init := {}) fun found (name, ranges) =>
    if isPrivateName name || fields.contains name || ranges.range == ranges.selectionRange then found
    else found.insert name ranges.selectionRange.pos.line

/-- The public value called `model`, in any namespace, of which `name` is the guard's witness. -/
def witnessedModel (table : Table) (name : Name) : Option Name := do
  let model ← table (← (← (← table name).value?).constName?)
  guard (name == model.name ++ `_auto_witness && model.name matches .str _ "model" && !model.type.isForall && !model.isTheorem)
  return model.name

/-- What `model` is another name for, unless the model's own text declares it. -/
def subject (table : Table) (written : Std.HashMap Name Nat) : Name :=
  match table `model, written.contains `model with
  | some (.defnInfo { value := .const name [], .. }), false => name
  | _, _ => `model

end Audit
