import Lean.Util.PPExt
import Audit.Event

/-! Describes a statement that the kernel accepted: as data for gen-lean, and as text for people. -/

namespace Audit
open Lean

/-- Evaluates a term in the kernel, to numbers, strings, lists and constructors. Else gives null. -/
partial def evaluate (env : Environment) (term : Expr) : Json :=
  match Kernel.whnf env {} term with
  | .ok (.lit (.natVal number)) => .num number
  | .ok (.lit (.strVal text)) => .str text
  | .ok value =>
    match value.getAppFn.constName?.bind env.toKernelEnv.find? with
    | some (.ctorInfo constructor) =>
      match constructor.name, (value.getAppArgs.toList.drop constructor.numParams).map (evaluate env) with
      | ``Nat.zero, [] => .num 0
      | ``Nat.succ, [.num ⟨number, 0⟩] => .num ⟨number + 1, 0⟩
      | ``List.nil, [] => .arr #[]
      | ``List.cons, [head, .arr tail] => .arr (#[head] ++ tail)
      | ``Prod.mk, fields => .arr fields.toArray
      | name, fields => .mkObj [(nameText name, .arr fields.toArray)]
    | _ => .null
  | .error _ => .null

/-- Returns the head and arguments of a claim: constants by name and origin, the rest by value.
A constant with universe levels is not named, since it can mean something else at each. -/
def claimJson (env : Environment) (trusted : Name → Bool) (type : Expr) : Json :=
  let type := type.consumeMData
  .arr <| (#[type.getAppFn] ++ type.getAppArgs).map fun term =>
    match term.consumeMData with
    | .const name [] => .mkObj [(if trusted name then "trusted" else "own", nameJson name)]
    | term => .mkObj [("value", evaluate env term)]

/-- Removes annotations, through which a file could set the printer's options. -/
partial def bare (term : Expr) : Expr :=
  term.replace fun | .mdata _ inner => some (bare inner) | _ => none

/-- Adds the file's definitions for the printer, without any notation or attribute of theirs. -/
def forPrinting (base : Environment) (declarations : List (Name × Declaration)) : Environment :=
  -- Unlike the kernel, the elaborator cannot hold two private names that read alike.
  let add (state : Environment × NameSet) (declaration : Declaration) :=
    let (env, taken) := state
    let names := declaration.getNames.map privateToUserName
    if names.any taken.contains then state
    else
      ((env.addDeclCore 0 0 declaration none (doCheck := false)).toOption.getD env,
        names.foldl (·.insert ·) taken)
  ((declarations.map (·.2)).foldl add (base, {})).1

/-- Tests whether a call gets an instance that is not one of Lean's or the contract's, which could give
`≤` or `0` any meaning. Every way to decide a proposition gives the same answer. -/
def hasOwnInstance (env : Environment) (trusted : Name → Bool) (call : Expr) : Bool :=
  let isUsual (given : Expr) := given.getAppFn.isBVar || given.getAppFn.constName?.any fun name =>
    trusted name && name.isStr && name.getString!.startsWith "inst"
  -- A type is unfolded to find its binders. The kernel takes no loose variable, so `Prop` stands in.
  let rec among (type : Expr) (arguments : List Expr) : Bool :=
    match arguments, Kernel.whnf env {} type with
    | given :: later, .ok (.forallE _ wanted rest binder) =>
      binder.isInstImplicit && !isUsual given && !deciding.contains wanted.getForallBody.getAppFn.constName ||
        among (rest.instantiate1 (given.instantiate (.replicate given.looseBVarRange (.sort 0)))) later
    | left, _ => !left.isEmpty
  let head := call.getAppFn
  !head.isBVar && among ((head.constName?.bind env.toKernelEnv.find?).elim (.sort 0) (·.type)) call.getAppArgs.toList
where deciding := [``Decidable, ``DecidableEq, ``DecidablePred, ``DecidableRel, ``DecidableLE, ``DecidableLT]

/-- Prints a statement in full, and with every argument if one that is left out could mislead. -/
def statementText (env : Environment) (isUnusual : Expr → Bool) (type : Expr) : BaseIO String := do
  -- The printer has rules for names in `Std` and `Lean`, shows a `Lean.Name` unescaped and a range without its
  -- instances, and misnames what it lacks.
  let isOwn (name : Name) := (env.getModuleIdxFor? name).isNone
  if type.getUsedConstants.any fun name => name.getRoot == `Lean || name.getRoot == `Std && (isOwn name || name == ``Std.Legacy.Range.mk) || !env.contains name then
    return toString <| (bare type).replace fun it => (it.constName?.filter isOwn).map fun own => .const (`_root_ ++ own) it.constLevels!
  let opts := Options.empty.setBool `pp.deepTerms true |>.setBool `pp.funBinderTypes true
    |>.set `pp.maxSteps (100000 : Nat) |>.setBool `pp.explicit ((bare type).find? isUnusual).isSome
  return (← ppExprWithInfos { env, opts } (bare type)).fmt.pretty 100

end Audit
