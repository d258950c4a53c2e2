import Audit.Parsed.Terms

/-!
Writes the terms of readings as Lean text. This needs no trust: the audit compares what the text
came to mean with the terms themselves.
-/

namespace Audit
open Lean

/-- Writes an unfolded type, with `root` before each name that one of ours could hide. -/
partial def spellType (type : Expr) (root := "") : String :=
  let arguments := type.getAppArgs.toList.map fun argument =>
    if argument.isApp then s!"({spellType argument root})" else spellType argument root
  match type.getAppFn, arguments with
  | .const ``Prod _, [left, right] => s!"{left} × {right}"
  | .const ``PUnit _, _ => "Unit"
  | .const name _, _ =>
    let plain := [``Nat, ``Int, ``Bool, ``String, ``List, ``Array, ``Option].contains name
    " ".intercalate (((if plain then "" else root) ++ name.toString) :: arguments)
  | .lit (.natVal number), _ => toString number
  | _, _ => "_"

/-- Describes a type and each of the author's types in it, a line for each. -/
partial def declarations (env : Environment) (isOwn : Name → Bool) (seen : Array Expr) :
    List Expr → List String
  | [] => []
  | type :: rest =>
    if seen.contains type then declarations env isOwn seen rest
    else if !isOwn type.getAppFn.constName then
      declarations env isOwn (seen.push type) (type.getAppArgs.toList ++ rest)
    else
      let all := (variants env type).toOption.getD []
      let fields (variant : Variant) := variant.fields.toList.map fun (name, type) =>
        s!"{name} : {spellType type}"
      let body := match all with
        | [only] => "{ " ++ ", ".intercalate (fields only) ++ " }"
        | _ => " | ".intercalate <| all.map fun (variant : Variant) =>
          " ".intercalate (key variant.name :: (fields variant).map (s!"({·})"))
      let inner := all.flatMap (·.fields.toList.map (·.2))
      -- A type may hold ever larger instances of itself.
      let inner := if seen.size < 100 then inner else []
      s!"{spellType type} = {body}" :: declarations env isOwn (seen.push type) (rest ++ inner)

/-- What reports show of the type of readings. It says how much of a screen is claimed. -/
def describeType (env : Environment) (isOwn : Name → Bool) (type : Expr) : String :=
  let itself := if isOwn type.getAppFn.constName then [] else [spellType type]
  "\n".intercalate (itself ++ declarations env isOwn #[] [type])

/-- The long values that have a name, so that each is written once however often it is read. -/
structure Shared where
  spelled : Std.HashMap Expr String := {}
  /-- The type and the text of `value0`, `value1` and so on. -/
  values : Array (String × String) := #[]

/-- Returns the items of a list. -/
partial def listItems (list : Expr) (found : Array Expr := #[]) : Array Expr :=
  if list.isAppOfArity ``List.cons 3 then listItems list.appArg! (found.push list.appFn!.appArg!)
  else found

mutual

/-- Writes a term. Numbers are `nat_lit`s, which need no instance and elaborate much faster. -/
partial def spell (env : Environment) (term : Expr) : StateM Shared String := do
  if let .lit (.natVal number) := term then return s!"nat_lit {number}"
  if let .lit (.strVal text) := term then return text.quote
  let some (.ctorInfo constructor) := env.toKernelEnv.find? term.getAppFn.constName | return "_"
  let isList := constructor.induct == ``List
  let parts := if isList then listItems term else term.getAppArgs.extract constructor.numParams
  let texts := (← parts.mapM (spellPart env)).toList
  if isList then return s!"[{", ".intercalate texts}]"
  if constructor.name.getString! == "mk" && constructor.cidx == 0 then
    if let some (.inductInfo { ctors := [_], .. }) := env.toKernelEnv.find? constructor.induct then
      return s!"⟨{", ".intercalate texts}⟩"
  let name := Name.mkSimple (key constructor.name)
  return " ".intercalate (s!".{name}" :: texts.map (s!"({·})"))

/-- Writes a part of a term, by a name if it is long. -/
partial def spellPart (env : Environment) (term : Expr) : StateM Shared String := do
  if let some known := (← get).spelled[term]? then return known
  let mut text ← spell env term
  if let some (.ctorInfo constructor) := env.toKernelEnv.find? term.getAppFn.constName then
    if text.length > 80 then
      let type := mkAppN (mkConst constructor.induct) (term.getAppArgs.take constructor.numParams)
      let (value, count) := ((spellType type "_root_.", text), (← get).values.size)
      modify fun shared => { shared with values := shared.values.push value }
      text := s!"value{count}"
  modify fun shared => { shared with spelled := shared.spelled.insert term text }
  return text

end

end Audit
