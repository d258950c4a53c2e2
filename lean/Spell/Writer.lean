import Audit.Parsed.Main

/-! Writes Lean functions that turn a reading back into JSON, in a shape that `toTerm` reads. -/

namespace Audit
open Lean

/-- The name of the function for a type. The state lists the types that need one. -/
def writerFor (type : Expr) : StateM (Array Expr) String := do
  unless (← get).contains type do modify (·.push type)
  return s!"write{(← get).idxOf type}"

/-- The JSON of each part of a tuple. -/
partial def writeTuple (type : Expr) (value : String) : StateM (Array Expr) (List String) := do
  unless type.isAppOfArity ``Prod 2 do return [s!"{← writerFor type} {value}"]
  let first := s!"{← writerFor type.appFn!.appArg!} {value}.1"
  return first :: (← writeTuple type.appArg! s!"{value}.2")

/-- The case of a `match` for one constructor. It is named if the type has others. -/
def writeVariant (named : Bool) (variant : Variant) : StateM (Array Expr) String := do
  let member (name value : String) := s!"({name.quote}, {value})"
  let fields ← variant.fields.toList.zipIdx.mapM fun ((name, type), i) =>
    return member name s!"{← writerFor type} x{i}"
  let (name, object) := (key variant.name, s!"Replay.Json.object [{", ".intercalate fields}]")
  let json := if !named then object
    else if fields.isEmpty then s!"Replay.Json.text {name.quote}"
    else s!"Replay.Json.object [{member name object}]"
  let variables := String.join ((List.range fields.length).map (s!" x{·}"))
  return s!"\n  | .{Name.mkSimple name}{variables} => {json}"

/-- The JSON of `x`. A type that no parser can give is written as `null`. -/
def writeValue (env : Environment) (type : Expr) : StateM (Array Expr) String := do
  match type.getAppFn.constName, variants env type with
  | ``Nat, _ => return "Nat.repr x"
  | ``Int, _ => return "Int.repr x"
  | ``Bool, _ => return "cond x \"true\" \"false\""
  | ``String, _ => return "Replay.Json.text x"
  | ``Option, _ => return s!"x.elim \"null\" {← writerFor type.appArg!}"
  | ``List, _ => return s!"Replay.Json.array (x.map {← writerFor type.appArg!})"
  | ``Array, _ => return s!"Replay.Json.array (x.toList.map {← writerFor type.appArg!})"
  | ``Prod, _ => return s!"Replay.Json.array [{", ".intercalate (← writeTuple type "x")}]"
  | _, .error _ | _, .ok [] => return "\"null\""
  | _, .ok all => return "match x with" ++ String.join (← all.mapM (writeVariant (all.length > 1)))

/-- The functions from number `i` on. `write0` is for the first of the types. -/
partial def writers (env : Environment) (types : Array Expr) (i := 0) : String :=
  match types[i]? with
  | none => ""
  | some type =>
    -- A type may hold ever larger instances of itself.
    let (body, types) := if i < 500 then (writeValue env type).run types else ("\"null\"", types)
    let binder := if body == "\"null\"" then "{α : Sort _} (_ : α)" else s!"(x : {spellType type "_root_."})"
    s!"partial def write{i} {binder} : String := {body}\n" ++ writers env types (i + 1)

end Audit
