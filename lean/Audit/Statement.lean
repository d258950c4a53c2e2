import Lean.Util.PPExt
import Audit.Event

/-! Describes a statement that the kernel accepted: as data for gen-lean, and as text for people. -/

namespace Audit
open Lean

/-- Evaluates a term in the kernel, and then its arguments. -/
partial def evaluate (env : Environment) (term : Expr) : Expr :=
  let value := (Kernel.whnf env {} term).toOption.getD term
  mkAppN value.getAppFn (value.getAppArgs.map (evaluate env))

/-- Writes a value made of numbers, strings, lists and constructors. Else gives null. -/
partial def valueJson (env : Environment) : Expr → Json
  | .lit (.natVal number) => .num number
  | .lit (.strVal text) => .str text
  | value =>
    if let some (.ctorInfo constructor) := value.getAppFn.constName?.bind env.toKernelEnv.find? then
      match constructor.name, (value.getAppArgs.toList.drop constructor.numParams).map (valueJson env) with
      | ``Nat.zero, [] => .num 0
      | ``Nat.succ, [.num ⟨number, 0⟩] => .num ⟨number + 1, 0⟩
      | ``List.nil, [] => .arr #[]
      | ``List.cons, [head, .arr tail] => .arr (#[head] ++ tail)
      | ``Prod.mk, fields => .arr fields.toArray
      | name, fields => .mkObj [(nameText name, .arr fields.toArray)]
    else .null

/-- A claim as it is judged, for printing: its constants by name, and the rest by value. -/
def evaluated (env : Environment) (claim : Expr) : Expr :=
  mkAppN claim.getAppFn (claim.getAppArgs.map fun term => if term matches .const _ [] then term else evaluate env term)

/-- Writes a claim's parts. A constant with universe levels is not named, since it can vary with them. -/
def claimJson (env : Environment) (trusted : Name → Bool) (claim : Expr) : Json :=
  .arr <| (#[claim.getAppFn] ++ claim.getAppArgs).map fun
    | .const name [] => .mkObj [(if trusted name then "trusted" else "own", nameJson name)]
    | term => .mkObj [("value", valueJson env (evaluate env term))]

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
partial def hasOwnInstance (env : Environment) (trusted : Name → Bool) (term : Expr) : Bool :=
  let isUsual (given : Expr) := given.getAppFn.constName?.any fun name =>
    given.isAppOfArity ``lcProof 1 || trusted name && name.isStr && name.getString!.startsWith "inst"
  -- A type is unfolded to find its binders. `lcProof` stands in for a variable, and carries its type.
  let rec among (type : Expr) (arguments : List Expr) : Bool :=
    match arguments, Kernel.whnf env {} type with
    | given :: later, .ok (.forallE _ wanted rest binder) =>
      binder.isInstImplicit && !isUsual given && !deciding.contains wanted.getForallBody.getAppFn.constName ||
        among (rest.instantiate1 given) later
    | left, _ => !left.isEmpty
  Option.isSome <| term.find? fun part => !part.hasLooseBVars && match part with
    | .lam _ type body _ | .forallE _ type body _ | .letE _ type _ body _ =>
      body.hasLooseBVars && hasOwnInstance env trusted (body.instantiate1 (.app (mkConst ``lcProof) type))
    | call => among ((call.getAppFn.constName?.bind env.toKernelEnv.find?).elim (.sort 0) (·.type)) call.getAppArgs.toList
where deciding := [``Decidable, ``DecidableEq, ``DecidablePred, ``DecidableRel, ``DecidableLE, ``DecidableLT]

/-- Prints a statement, with every argument if `isFull`. The printer has rules for names in `Std` and `Lean`,
shows a `Lean.Name` unescaped and a range without its instances, and misnames a constant that it lacks. -/
def statementText (env : Environment) (isFull : Bool) (type : Expr) : BaseIO String := do
  let misprints (name : Name) := !env.contains name || name.getRoot == `Lean ||
    name.getRoot == `Std && ((env.getModuleIdxFor? name).isNone || name == ``Std.Legacy.Range.mk)
  if type.getUsedConstants.any misprints then return "(not shown, since Lean's printer could misstate it)"
  let opts := Options.empty.setBool `pp.deepTerms true |>.setBool `pp.funBinderTypes true
    |>.set `pp.maxSteps (100000 : Nat) |>.setBool `pp.explicit isFull
  return (← ppExprWithInfos { env, opts } type).fmt.pretty 100

end Audit
