import Audit.Replay

/-!
Finds the declarations that the kernel accepted in an earlier audit. Parts get other numbers as play
is added, so each declaration gets the name of the first that says the same, in terms so renamed.
-/

namespace Audit
open Lean

/-- Renames `nodes`. `first` holds the name of all that has been said, and `fresh` names the rest. -/
def rename (table : Table) (nodes : Array Node) (fresh : Name → Name)
    (first : Std.HashMap (List Name × List Expr) Name) :=
  nodes.foldl (init := (first, ({} : Std.HashMap Name Name))) fun (first, names) { name, uses } =>
    let terms := (table.declaration? name).elim [] (·.foldExprM (m := Id) (flip .cons) [])
    let renamed (term : Expr) := if uses.all fun used => names.getD used used == used then term
      else term.replace fun | .const used levels => (names.get? used).map (.const · levels) | _ => none
    let used := uses.toList.map fun used => names.getD used used
    -- Only a definition or a theorem means the same under another name.
    let said := (·, terms.map renamed) <| match table name with
      | some (.defnInfo info) => `def :: info.levelParams
      | some (.thmInfo info) => `theorem :: info.levelParams
      | some (.inductInfo type) =>
        .num name type.numParams :: type.levelParams ++ type.all ++ type.all.flatMap table.constructors ++ used
      | other => .str name "" :: other.elim [] (·.levelParams) ++ used
    (first.insertIfNew said (fresh name), names.insert name (first.getD said (fresh name)))

/-- Tests whether one of `roots` says the same as a constant of `earlier`, which the kernel accepted.
`table` has the modules of this audit, the recorded play included, and nothing that all audits share. -/
def known (table : Table) (roots : List Name) (earlier : List ConstantInfo) : IO (Name → Bool) := do
  if earlier.isEmpty then return fun _ => false
  let old := Std.HashMap.ofList (earlier.reverse.map fun info => (info.name, info))
  let (first, _) := rename old.get? (← Table.order old.get? old.keys) id {}
  let (_, names) := rename table (← table.order roots) (.num · 0) first
  return fun name => (names.get? name).any old.contains

end Audit
