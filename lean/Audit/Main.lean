import Audit.Load
import Audit.Replay
import Audit.Axioms
import Audit.Statement

/-!
Replays untrusted modules through the kernel on top of trusted ones, which therefore fix what every
claim means, and reports what was proved. gen-lean judges whether that is what it asked for.

The program that calls `Audit.main` imports the trusted modules. Each argument is `KEY=VALUE`:
`share` and `shares`; `trusted` and `untrusted` module names; each untrusted `olean`; each `theorem`
to report; each `lemma` to report if one of those uses it; and the full name of the author's `model`.
-/

namespace Audit
open Lean

/-- Tests for the name of a claim about one level. All of these are reported, asked for or not. -/
def isLevelClaim : Name → Bool
  | .str .anonymous name =>
    match name.splitOn "_" with
    | [level, claim] =>
      level.startsWith "L" && (level.drop 1).isNat && ["opens", "winnable", "shortest"].contains claim
    | _ => false
  | _ => false

/-- Describes those of `wanted` that are theorems, with those of `lemmas` that they use. -/
def describe (kernel : Kernel.Environment) (printer : Environment) (trusted : Name → Bool)
    (wanted lemmas : List Name) : IO (List Json) := do
  let table : Table := kernel.find?
  let .ok nodes := table.order wanted | stop "kernel" .anonymous "a declaration rests on itself"
  let axioms := table.axioms nodes
  let theorems := ((wanted ++ lemmas.filter axioms.contains).filterMap table).filter (·.isTheorem)
  theorems.mapM fun info => return .mkObj [
    ("name", nameJson info.name),
    ("statement", .str (← statementText printer info.type)),
    ("axioms", .arr ((axioms.getD info.name []).map nameJson).toArray),
    ("per_level", .bool (isLevelClaim info.name)),
    ("claim",
      if info.type.consumeMData.getAppFn.constName?.any (`GenLean).isPrefixOf then
        claimJson (.ofKernelEnv kernel) trusted info.type
      else
        .arr #[])]

/-- Returns the number of the file that declares `name`, if `model` is that or another name for it. -/
def modelFile (kernel : Kernel.Environment) (files : List (List ConstantInfo)) (name : Name) :
    Option Nat := do
  guard (name == `model || ((kernel.find? `model).bind (·.value?)).bind (·.constName?) == some name)
  files.findIdx? (·.any (·.name == name))

/-- The values of the arguments `key=VALUE`. -/
def values (arguments : List String) (key : String) : List String :=
  arguments.filterMap fun argument => (argument.dropPrefix? (key ++ "=")).map (·.toString)

/-- The untrusted modules, read as data, and the environment that they are replayed on. -/
structure Loaded where
  base : Environment
  trusted : Name → Bool
  files : List (List ConstantInfo)
  own : Std.HashMap Name ConstantInfo
  nodes : Array Node
  declarations : List (Name × Declaration)

/-- Reads the modules that the arguments name, and puts their declarations in order. -/
def load (arguments : List String) : IO Loaded := do
  let names key := (values arguments key).map String.toName
  let trusted := `Init :: names "trusted"
  let files ← (values arguments "olean").mapM (readConstants (trusted ++ names "untrusted"))
  let constants := files.flatten
  let base ← baseFor trusted constants
  let own := ownConstants base.toKernelEnv constants
  let table : Table := own.get?
  let nodes ← match table.order (constants.map (·.name)) with
    | .ok nodes => pure (nodes.filter (own.contains ·.name))
    | .error name => stop "kernel" name "it rests on itself"
  let declarations := nodes.toList.filterMap fun node =>
    (table.declaration? node.name).map (node.name, ·)
  return { base, trusted := isTrusted base trusted, files, own, nodes, declarations }

/-- Runs one process of an audit. The first one also makes the `further` checks, and reports. -/
def audit (further : Environment → (trusted : Name → Bool) → IO (List (String × Json)))
    (arguments : List String) : IO Unit := do
  let names key := (values arguments key).map String.toName
  let number key := ((values arguments key).head?.bind String.toNat?).getD 0
  let { base, trusted, files, own, nodes, declarations } ← load arguments
  let kernel ← replay base.toKernelEnv declarations (number "share") (number "shares")
  if number "share" == 0 then
    let more ← further (.ofKernelEnv kernel) trusted
    let wanted := (names "theorem" ++ (declarations.map (·.1)).filter isLevelClaim).filter own.contains
    let theorems ← describe kernel (forPrinting base declarations) trusted
      wanted.eraseDups (names "lemma")
    let assumptions := (Table.assumptions kernel.find? nodes).map fun (user, assumed) =>
      Json.arr #[nameJson user, nameJson assumed]
    let modelFile := (names "model").head?.bind (modelFile kernel files)
    emit "found" <| .mkObj <| more ++ [("theorems", .arr theorems.toArray),
      ("assumptions", .arr assumptions), ("model_file", modelFile.elim .null (.num ·))]
  emit "finished" .null

/-- Audits a model that draws its screens. -/
def main : List String → IO Unit := audit fun _ _ => pure []

end Audit
