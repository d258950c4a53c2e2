import Audit.Parsed.Terms

/-! Writes the type of a model's readings for the report. -/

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
        s!"{nameText (.mkSimple name)} : {spellType type}"
      let body := match all with
        | [only] => "{ " ++ ", ".intercalate (fields only) ++ " }"
        | _ => " | ".intercalate <| all.map fun (variant : Variant) =>
          " ".intercalate (nameText (.mkSimple (key variant.name)) :: (fields variant).map (s!"({·})"))
      let inner := all.flatMap (·.fields.toList.map (·.2))
      -- A type may hold ever larger instances of itself.
      let inner := if seen.size < 100 then inner else []
      s!"{spellType type} = {body}" :: declarations env isOwn (seen.push type) (rest ++ inner)

/-- What reports show of the type of readings. It says how much of a screen is claimed. -/
def describeType (env : Environment) (isOwn : Name → Bool) (type : Expr) : String :=
  let itself := if isOwn type.getAppFn.constName then [] else [spellType type]
  "\n".intercalate (itself ++ declarations env isOwn #[] [type])

end Audit
