import Audit.Main

/-!
The kernel counts how often it unfolds each constant, but not for whom. So each of the author's
definitions gets its own copy of all that it calls in Lean's library and in ours.
-/

namespace Audit.Profile
open Lean

/-- Who pays for a constant: one of the author's definitions, through what it calls or by itself. -/
abbrev Account := Name × Name

/-- The environment with the copies so far. -/
structure Books where
  env : Kernel.Environment
  /-- Each constant's account, and the size of the term that the kernel builds to unfold it. -/
  charges : Std.HashMap Name (Account × Nat) := {}

/-- The kernel computes these itself, under these names alone. -/
def primitives : List Name := [``Nat.add, ``Nat.sub, ``Nat.mul, ``Nat.div, ``Nat.mod, ``Nat.gcd,
  ``Nat.beq, ``Nat.ble, ``Nat.land, ``Nat.lor, ``Nat.xor, ``Nat.shiftLeft, ``Nat.shiftRight,
  ``Nat.pow, ``Nat.log2, ``String.ofList, ``Char.ofNat]

/-- Tests for a definition that does work: no type, no field of a structure and no primitive. -/
def computes (info : DefinitionVal) : Bool :=
  !info.type.getForallBody.isSort && !(info.value.getLambdaBody matches .proj _ _ (.bvar 0)) &&
    !primitives.contains info.name

/-- Collects the subterms that hold a variable. -/
partial def opened (found : Std.HashSet Expr) (term : Expr) : Std.HashSet Expr :=
  if !term.hasLooseBVars || found.contains term then found
  else List.foldl opened (found.insert term) <| match term with
    | .app a b | .lam _ a b _ | .forallE _ a b _ | .letE _ _ a b _ => [a, b]
    | .mdata _ a | .proj _ _ a => [a]
    | _ => []

/-- What it costs to unfold a definition once: the nodes that are built anew, and a few more. -/
def size (value : Expr) : Nat := (opened {} value.getLambdaBody).size + 4

/-- Adds a definition, unchecked. -/
def define (account : Account) (cost : Nat) (info : DefinitionVal) : StateT Books IO Unit :=
  modify fun { env, charges } => {
    env := (env.addDeclWithoutChecking (.defnDecl info)).toOption.getD env
    charges := charges.insert info.name (account, cost) }

/-- A recursor cannot be copied, so each round of a loop passes through an identity function. -/
partial def metered (env : Kernel.Environment) (meter : Name) (term : Expr) : Expr :=
  term.replace fun term => do
    let .const name levels@(level :: _) := term.getAppFn | none
    let some (.recInfo info) := env.find? name | none
    let some (.inductInfo { isRec := true, .. }) := env.find? name.getPrefix | none
    let (args, last) := (term.getAppArgs.map (metered env meter), info.getFirstIndexIdx - 1)
    let round ← args[last]?
    let type := (info.type.instantiateLevelParams info.levelParams levels).getForallBodyMaxDepth last
    let type := type.bindingDomain!.instantiateRev (args.take last)
    return mkAppN term.getAppFn (args.set! last (mkApp2 (.const meter [level]) type round))

/-- Adds a definition as `name`, with copies of all that it calls but the author's own. -/
partial def copy (isOwn : Name → Bool) (account : Name → Account) (name : Name) (info : DefinitionVal) :
    StateT Books IO Unit := do
  let env := (← get).env
  let mut renamed : NameMap Name := {}
  let used := info.value.getUsedConstants
  for callee in used.filter (!isOwn ·) do
    let some (.defnInfo called) := env.find? callee | continue
    unless computes called do continue
    let payer := account callee
    let twin := Name.num (.num callee (hash payer).toNat) 0
    unless (← get).charges.contains twin do copy isOwn (fun _ => payer) twin called
    renamed := renamed.insert callee twin
  let mut value := info.value.replace fun
    | .const callee levels => (renamed.find? callee).map (.const · levels)
    | _ => none
  let cost := size value
  if used.any (env.find? · matches some (.recInfo _)) then
    let some (.defnInfo identity) := env.find? ``id | return
    define (account .anonymous) cost { identity with name := .num name 1 }
    value := metered env (.num name 1) value
  define (account .anonymous) cost { info with name, value }

end Audit.Profile
