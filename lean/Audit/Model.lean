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

/-- The public value called `model`, in any namespace, of which this is the guard's witness. -/
def witnessedModel (table : Table) : Name → Option Name
  | .str (.str model "_auto") "witness" => ((table model).filter fun info => !info.type.isForall && !info.isTheorem).map (·.name)
  | _ => none

/-- What `model` is another name for, unless the model's own text declares it. -/
def subject (table : Table) (written : Std.HashMap Name Nat) : Name :=
  match table `model, written.contains `model with
  | some (.defnInfo { value := .const name [], .. }), false => name
  | _, _ => `model

end Audit
