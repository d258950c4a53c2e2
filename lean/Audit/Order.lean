import Lean.Environment
import Audit.Event

/-! Puts declarations after all that they use, so that none can rest on itself. -/

namespace Audit
open Lean

/-- Looks a constant up, in a file's own table or in the kernel's. -/
abbrev Table := Name → Option ConstantInfo

/-- Returns the constants in the type of `name`. -/
def Table.typeUses (table : Table) (name : Name) : Array Name :=
  ((table name).map (·.type.getUsedConstants)).getD #[]

/-- Returns the constructors of `name`, if it is an inductive type. -/
def Table.constructors (table : Table) (name : Name) : List Name :=
  match table name with
  | some (.inductInfo type) => type.ctors
  | _ => []

/-- Returns what `name` rests on. The first type of an inductive block stands for all the block. -/
def Table.uses (table : Table) (name : Name) : Array Name :=
  match table name with
  | none => #[]
  | some (.ctorInfo constructor) => #[constructor.induct]
  | some (.recInfo recursor) => recursor.all.toArray
  | some (.inductInfo type) =>
    if type.all.head? == some name then
      let block := type.all ++ type.all.flatMap table.constructors
      (block.toArray.flatMap table.typeUses).filter (!block.contains ·)
    else (type.all.take 1).toArray
  | some info =>
    table.typeUses name ++ ((info.value? (allowOpaque := true)).map (·.getUsedConstants)).getD #[]

/-- A constant, with those that it uses directly. -/
structure Node where
  name : Name
  uses : Array Name

/-- A step of the walk. The stack is explicit, because chains of lemmas can be long. -/
inductive Visit | enter (name : Name) | leave (node : Node)

/-- Returns all that `roots` rest on, each after what it uses. A cycle ends the audit. -/
partial def Table.order (table : Table) (roots : List Name) : IO (Array Node) :=
  walk (roots.map .enter) {} #[]
where
  walk (stack : List Visit) (finished : Std.HashMap Name Bool) (nodes : Array Node) : IO (Array Node) :=
    match stack with
    | [] => pure nodes
    | .leave node :: rest => walk rest (finished.insert node.name true) (nodes.push node)
    | .enter name :: rest =>
      match finished[name]? with
      | some true => walk rest finished nodes
      | some false => refuse name "it rests on itself"
      | none =>
        let uses := table.uses name
        let stack := uses.toList.map Visit.enter ++ .leave { name, uses } :: rest
        walk stack (finished.insert name false) nodes

end Audit
