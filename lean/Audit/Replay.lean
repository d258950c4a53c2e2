import Audit.Order

/-!
Sends declarations to the kernel. Every process adds them all in one order and checks its share.
A declaration is checked against the earlier ones alone, so the shares add up to a full replay.
-/

namespace Audit
open Lean

/-- Returns what to send for `name`. The kernel makes constructors and recursors afresh. -/
def Table.declaration? (table : Table) (name : Name) : Option Declaration :=
  match table name with
  | some (.defnInfo value) => some (.defnDecl value)
  | some (.thmInfo value) => some (.thmDecl value)
  | some (.opaqueInfo value) => some (.opaqueDecl value)
  | some (.axiomInfo value) => some (.axiomDecl value)
  | some (.inductInfo first) =>
    let constructors type := ((table.constructors type).filterMap table).map fun info =>
      { name := info.name, type := info.type : Constructor }
    let types := (first.all.filterMap table).map fun info =>
      { name := info.name, type := info.type, ctors := constructors info.name : InductiveType }
    if first.all.head? != some name then none
    else some (.inductDecl first.levelParams first.numParams types false)
  | _ => none

/-- Groups names that differ only in their numbers, like `part3._proof_1` and `part4._proof_1`. -/
def family : Name → UInt64
  | .str parent last =>
    mixHash (family parent) <|
      if last.startsWith "_" then hash last else hash (last.toList.filter (!·.isDigit))
  | _ => 0

/-- Gives each name a turn. The costly checks are numbered alike, so each family is dealt in turn. -/
def deal (names : List Name) : Array Nat :=
  let step (state : Std.HashMap UInt64 Nat × Array Nat) (name : Name) :=
    let key := family name
    let turn := state.1.getD key state.1.size
    (state.1.insert key (turn + 1), state.2.push turn)
  (names.foldl step ({}, #[])).2

/-- Ends the audit at the kernel's error about `name`. -/
def stopAt {α : Type} (name : Name) : Kernel.Exception → IO α
  | .excessiveMemory => giveUp "Lean ran out of memory while checking the proof. Raise --memory MB."
  | .deepRecursion => giveUp "Lean ran out of stack while checking the proof."
  | .deterministicTimeout | .interrupted => giveUp "Lean was stopped while checking the proof."
  | .unknownConstant _ other => refuse name s!"it uses `{other}`, which is missing or unsafe"
  | .alreadyDeclared _ other => refuse name s!"`{other}` is declared twice"
  | .other message => refuse name message
  | _ => refuse name "it does not type-check"

/-- Adds all of `declarations` to `env`, and checks those that fall to process `share` of `shares`. -/
def replay (env : Kernel.Environment) (declarations : List (Name × Declaration)) (known : Name → Bool)
    (share shares : Nat) : IO Kernel.Environment := do
  let names := declarations.map (·.1)
  emit "planned" <| .mkObj [("count", .num names.length), ("digest", .str (toString (hash names)))]
  (declarations.zip (deal names).toList).foldlM (init := env) fun env ((name, declaration), turn) => do
    let mine := turn % shares == share
    if mine then emit "checking" (nameJson name)
    match if mine && !known name then env.addDeclCore 0 0 declaration none
        else env.addDeclWithoutChecking declaration with
    | .ok env => return env
    | .error error => stopAt name error

end Audit
