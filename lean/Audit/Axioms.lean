import Audit.Order

/-! Finds axioms by walking terms. No table that the file wrote about itself is consulted. -/

namespace Audit
open Lean

def Table.isAxiom (table : Table) (name : Name) : Bool := table name matches some (.axiomInfo _)

/-- Returns the axioms under each of `nodes`, which come after all that they use. -/
def Table.axioms (table : Table) (nodes : Array Node) : Std.HashMap Name (List Name) :=
  nodes.foldl (init := {}) fun found node =>
    let itself := if table.isAxiom node.name then [node.name] else []
    found.insert node.name <| node.uses.foldl (init := itself) fun axioms used =>
      (found.getD used []).foldl (·.insert ·) axioms

/-- Pairs each of `nodes` with the added axioms that it is, names, or gets from outside `nodes`. -/
def Table.assumptions (table : Table) (nodes : Array Node) : IO (Array (Name × Name)) := do
  let own := Std.HashSet.ofArray (nodes.map (·.name))
  let outside := (nodes.flatMap (·.uses)).filter (!own.contains ·)
  let under := table.axioms (← table.order outside.toList)
  return nodes.flatMap fun node =>
    let reached := (node.uses.push node.name).flatMap fun name => (under.getD name [name]).toArray
    let assumed := reached.filter fun name =>
      table.isAxiom name && ![``propext, ``Quot.sound, ``Classical.choice].contains name
    assumed.map (node.name, ·)

end Audit
