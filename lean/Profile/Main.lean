import Profile.Copies

/-!
Runs the kernel on the checks, and prints what each of the author's definitions costs. It takes the
auditor's arguments, and is trusted for nothing.
-/

namespace Audit.Profile
open Lean

/-- Tests for a theorem in which the kernel starts a level or runs steps. -/
def runsModel (name : Name) : Bool :=
  match name.components with
  | `GenLean :: `Checked :: .str _ own :: _ => ["part", "opening", "starts"].any (own.startsWith ·)
  | _ => false

/-- Prints a line for each account. That of gen-lean's own checks has no definition. -/
def main (arguments : List String) : IO Unit := do
  let { base, files, own, declarations, .. } ← load arguments
  let isOwn name := own[name]?.any fun | .defnInfo info => computes info | _ => false
  let ranges := files[1]?.elim #[] fun file => unsafe entries DeclarationRanges file ``declRangeExt
  let lines := Std.HashMap.ofArray <| (ranges.filter (isOwn ·.1)).map fun (name, ranges) =>
    (name, ranges.selectionRange.pos.line)
  let add : StateT Books IO Unit := declarations.forM fun (name, declaration) => do
    if let (.defnDecl info, true) := (declaration, lines.contains name) then
      return ← copy lines.contains (name, ·) name info
    let env := (← get).env
    -- A check that fails is the judge's to explain.
    let checked := if runsModel name && declaration matches .thmDecl _
      then (env.addDeclCore 0 0 declaration none).toOption else none
    let env := checked.getD ((env.addDeclWithoutChecking declaration).toOption.getD env)
    modify ({ · with env })
  let (_, { env, charges }) ← add.run { env := base.toKernelEnv.enableDiag true }
  let mut accounts : Std.HashMap Account Nat := {}
  for (name, count) in env.diagnostics.unfoldCounter do
    let some (.defnInfo info) := env.find? name | continue
    unless computes info do continue
    let (account, cost) := charges[name]?.getD ((.anonymous, .anonymous), size info.value)
    accounts := accounts.insert account (accounts.getD account 0 + count * cost)
  for ((owner, callee), cost) in accounts do
    let text (name : Name) := if name.isAnonymous then "" else toString (privateToUserName name)
    IO.println <| Json.compress <| .mkObj [("name", .str (text owner)), ("line", .num (lines.getD owner 0)),
      ("callee", .str (text callee)), ("cost", .num cost)]

end Audit.Profile
