import Audit.Load
import Audit.Known
import Audit.Axioms
import Audit.Statement
import Audit.Model

/-!
Replays untrusted modules through the kernel on top of trusted ones, which therefore fix what every
claim means, and reports what was proved. gen-lean judges whether that is what it asked for.

The program that calls `Audit.main` imports the trusted modules. Each argument is `KEY=VALUE`:
`share` and `shares`; `trusted` and `untrusted` module names; and each untrusted `olean`. Those are the
library, the model and the evidence, in that order, or else another tool's one file. Each `earlier`
is a file of an audit that passed.
-/

namespace Audit
open Lean

/-- Tests for the name of a claim about one level. -/
def isLevelClaim : Name → Bool
  | .str .anonymous name =>
    match name.splitOn "_" with
    | [level, claim] =>
      level.startsWith "L" && (level.drop 1).isNat && ["opens", "winnable", "shortest"].contains claim
    | _ => false
  | _ => false

/-- Tests for the name of any of our claims. -/
def isClaim (name : Name) : Bool :=
  [`consistent, `faithful, `grounded, `guard_hits].contains name || isLevelClaim name ||
    name matches .str (.str `GenLean.Solved _) "unsolvable" | .str (.str `GenLean.Solved _) "at_least"

/-- Describes those of `wanted` that are theorems, and the library's lemma if one of them uses it. -/
def describe (kernel : Kernel.Environment) (printer : Environment) (trusted inLibrary : Name → Bool)
    (written : Std.HashMap Name Nat) (wanted : List Name) : IO (List (String × Json)) := do
  let table : Table := kernel.find?
  let wanted := wanted.filter fun name => (table name).any (·.isTheorem)
  let axioms := table.axioms (← table.order wanted)
  let lemmas := [`GenLean.unsolvable_of_invariant, `GenLean.Parsed.unsolvable_of_invariant].filter inLibrary
  ((wanted ++ lemmas.filter axioms.contains).filterMap table).mapM fun info => do
    let (env, type) := (Environment.ofKernelEnv kernel, bare info.type)
    let isOurs := isClaim info.name && type.getAppFn.constName?.any (`GenLean).isPrefixOf
    let shown := if isOurs then evaluated env type else type
    return (nameText info.name, .mkObj [
      ("name", nameJson info.name),
      ("statement", .str (← statementText printer (hasOwnInstance env trusted shown) shown)),
      ("axioms", .arr ((axioms.getD info.name []).map nameJson).toArray),
      ("line", (written.get? info.name).elim .null fun line : Nat => .num line),
      ("per_level", .bool (isLevelClaim info.name)),
      ("claim", if isOurs then claimJson env trusted type else .arr #[])])

/-- The values of the arguments `key=VALUE`. -/
def values (arguments : List String) (key : String) : List String :=
  arguments.filterMap fun argument => (argument.dropPrefix? (key ++ "=")).map (·.toString)

/-- The untrusted modules, read as data, and the environment that they are replayed on. -/
structure Loaded where
  base : Environment
  trusted : Name → Bool
  files : List ModuleData
  own : Std.HashMap Name ConstantInfo
  nodes : Array Node
  declarations : List (Name × Declaration)

/-- Reads the modules that the arguments name, and puts their declarations in order. -/
def load (arguments : List String) : IO Loaded := do
  let names key := (values arguments key).map String.toName
  let files ← (values arguments "olean").mapM readModule
  let imports := files.flatMap (·.imports.toList.map (·.module))
  -- Another tool's file has no reference, and may rest on Lean's own libraries.
  let trusted := `Init :: if names "trusted" != [] then names "trusted"
    else imports.filter ([`Init, `Std, `Lean].contains ·.getRoot)
  if let some other := imports.find? (!(`NoCode :: trusted ++ names "untrusted").contains ·) then
    giveUp s!"the file imports `{other}`, and only Lean's own libraries can be checked against"
  let constants := files.flatMap (·.constants.toList)
  let base ← baseFor trusted constants
  let own ← ownConstants base.toKernelEnv files
  let table : Table := own.get?
  let nodes := (← table.order (constants.map (·.name))).filter (own.contains ·.name)
  let declarations := nodes.toList.filterMap fun node =>
    (table.declaration? node.name).map (node.name, ·)
  return { base, trusted := isTrusted base trusted, files, own, nodes, declarations }

/-- Runs one process of an audit. The first one also makes the `further` checks, and reports. -/
def audit (further : Environment → (trusted : Name → Bool) → IO (List (String × Json)))
    (arguments : List String) : IO Unit := do
  let number key := ((values arguments key).head?.bind String.toNat?).getD 0
  let { base, trusted, files, own, nodes, declarations } ← load arguments
  let earlier := (← (values arguments "earlier").mapM readModule).flatMap (·.constants.toList)
  let recorded name := (base.toKernelEnv.find? name).filter fun _ => isTrusted base [`Data] name
  let known ← known (fun name => own[name]? <|> recorded name) (nodes.toList.map (·.name)) earlier
  let kernel ← replay base.toKernelEnv declarations known (number "share") (number "shares")
  if number "share" == 0 then
    let table : Table := kernel.find?
    -- A file can misstate what the kernel works out itself, such as the constructors of a type.
    let nodes := nodes.map fun node => { node with uses := table.uses node.name }
    let declared (files : List ModuleData) := files.flatMap (·.constants.toList.map (·.name))
    let library := Std.HashSet.ofList (declared (files.take 1))
    let sealed := library.insertMany (declared (files.take 2))
    let inModel (name : Name) := own.contains name && sealed.contains name && !library.contains name
    let written := (files[1]?.elim {} writtenIn).filter fun name _ => inModel name
    let borrowed := ((nodes.filter (sealed.contains ·.name)).flatMap (·.uses)).find? fun name =>
      !sealed.contains name && (own.contains name || isTrusted base [`Data, `Guard] name ||
        !isTrusted base [`Init, `Contract] name && !(table name).any (·.isTheorem))
    -- A lower bound is listed for people to read, so its statement may use nothing of the evidence.
    let isPlain : Name → Bool
      | name@(.str (.str _ level) "at_least") => (table name).any (·.type.getUsedConstants.all fun used =>
        trusted used || [`model, .mkSimple s!"{level}_board", .mkSimple s!"{level}_start"].contains used)
      | _ => true
    let wanted := own.keys.filter fun name => isClaim name && isPlain name || written.contains name
    let models := written.toArray.filterMap fun (name, line) => ((witnessedModel table name).filter inModel).map (·, line)
    emit "found" <| .mkObj <| (← further (.ofKernelEnv kernel) trusted) ++ [
      ("theorems", .mkObj (← describe kernel (forPrinting base declarations) trusted library.contains written wanted)),
      ("assumptions", .arr <| (← table.assumptions nodes).map fun (user, assumed) =>
        .arr #[nameJson user, nameJson assumed]),
      ("models", .arr (models.map fun (name, line) => .arr #[nameJson name, .num line])),
      ("subject", nameJson (subject table written)),
      ("borrowed", borrowed.elim .null nameJson)]
  emit "finished" .null

/-- Audits a model that draws its screens. -/
def main : List String → IO Unit := audit fun _ _ => pure []

end Audit
