import Lean.Environment
import Lean.Data.Json.Parser
import Audit.Event

/-!
Turns the JSON of a reading into a term of the model's own type. It follows the type's declaration
alone, so no instance or notation of the author's has a say in what a reading means.
-/

namespace Audit
open Lean

/-- Where in a reading something does not fit, as in `pieces[1].x`, and why. -/
structure Misfit where
  field : String := ""
  cause : String

/-- A constructor of a type, with the name and the type of each field. -/
structure Variant where
  name : Name
  /-- The constructor, applied to the type's parameters. -/
  term : Expr
  fields : Array (String × Expr)

/-- The last part of a name, as JSON spells it. -/
def key (name : Name) : String :=
  match name.eraseMacroScopes with
  | .str _ last => last
  | other => other.toString

/-- Unfolds abbreviations all through a type. -/
partial def unfoldType (env : Environment) (type : Expr) : Expr :=
  let type := ((Kernel.whnf env {} type).toOption.getD type).consumeMData
  mkAppN type.getAppFn (type.getAppArgs.map (unfoldType env))

/-- Returns the constructors of an unfolded type, if it is plain data. -/
def variants (env : Environment) (type : Expr) : Except Misfit (List Variant) := do
  let unsupported (why : String) : Misfit := { cause := s!"JSON cannot give this type: {why}" }
  let .const name levels := type.getAppFn | throw (unsupported "it is not a structure or inductive")
  let some (.inductInfo info) := env.toKernelEnv.find? name
    | throw (unsupported s!"`{name}` is not a structure or inductive")
  if info.numIndices > 0 then throw (unsupported s!"`{name}` has indices")
  -- All proofs of a proposition are equal, so any view would match any reading.
  let sort := (info.type.instantiateLevelParams info.levelParams levels).getForallBody
  let .sort level := if sort.hasLooseBVars then sort else unfoldType env sort | throw (unsupported "its sort varies")
  unless level.isNeverZero do throw (unsupported s!"`{name}` is a proposition")
  (info.ctors.filterMap env.toKernelEnv.find?).mapM fun constructor => do
    if isPrivateName constructor.name then
      throw (unsupported s!"`{privateToUserName constructor.name}` is private")
    let mut rest := type.getAppArgs.foldl (init := constructor.instantiateTypeLevelParams levels)
      fun rest parameter => rest.consumeMData.bindingBody!.instantiate1 parameter
    let mut fields := #[]
    while true do
      let .forallE field fieldType body _ := rest.consumeMData | break
      if body.hasLooseBVars then
        throw (unsupported s!"a field of `{name}` depends on its field `{key field}`")
      fields := fields.push (key field, unfoldType env fieldType)
      rest := body
    let term := mkAppN (.const constructor.name levels) type.getAppArgs
    return { name := constructor.name, term, fields }

/-- Fails with what was expected, and the beginning of what was found. -/
def expected {α : Type} (wanted : String) (found : Json) : Except Misfit α :=
  let text := found.compress
  let text := if text.length ≤ 40 then text else s!"{text.take 40}..."
  throw { cause := s!"expected {wanted}, found {text}" }

/-- A conversion. It remembers the constructors of each type, since readings repeat their types. -/
abbrev Convert := StateT (Std.HashMap Expr (List Variant)) (Except Misfit)

/-- `variants`, remembered. -/
def variantsOf (env : Environment) (type : Expr) : Convert (List Variant) := do
  if let some known := (← get)[type]? then return known
  let found ← variants env type
  modify (·.insert type found)
  return found

/-- Adds one step to the path of a misfit. -/
def within (step : Unit → String) (convert : Convert Expr) : Convert Expr :=
  tryCatch convert fun misfit => throw { misfit with field := step () ++ misfit.field }

/-- The number of parts of a tuple: `A × B × C` has three. -/
partial def tupleSize (type : Expr) : Nat :=
  if type.isAppOfArity ``Prod 2 then tupleSize type.appArg! + 1 else 1

/-- Reads 3.0 as 3: many languages print whole numbers so. -/
def dropZeroDecimals : Json → Json
  | json@(.num ⟨mantissa, exponent⟩) =>
    let scale : Int := 10 ^ min exponent 20
    if mantissa % scale == 0 then .num ⟨mantissa / scale, exponent - 20⟩ else json
  | json => json

mutual

/-- Returns the term of an unfolded type that some JSON stands for. -/
partial def toTerm (env : Environment) (type : Expr) (json : Json) : Convert Expr := do
  match type.getAppFn.constName, dropZeroDecimals json with
  | ``Nat, .num ⟨.ofNat n, 0⟩ => return mkRawNatLit n
  | ``Nat, _ => expected "a whole number, 0 or more" json
  | ``Int, .num ⟨.ofNat n, 0⟩ => return .app (mkConst ``Int.ofNat) (mkRawNatLit n)
  | ``Int, .num ⟨.negSucc n, 0⟩ => return .app (mkConst ``Int.negSucc) (mkRawNatLit n)
  | ``Int, _ => expected "a whole number" json
  | ``Bool, .bool truth => return mkConst (if truth then ``true else ``false)
  | ``Bool, _ => expected "true or false" json
  | ``String, .str text => return mkStrLit text
  | ``String, _ => expected "a string" json
  | name, _ =>
    match name, ← variantsOf env type, json with
    | ``Option, [absent, _], .null => return absent.term
    | ``Option, [_, present], _ => return .app present.term (← toTerm env type.appArg! json)
    | ``List, [nil, cons], .arr items =>
      let items ← items.mapIdxM fun i item =>
        within (fun _ => s!"[{i}]") (toTerm env type.appArg! item)
      return items.foldr (mkApp2 cons.term) nil.term
    | ``List, _, _ => expected "a list" json
    | ``Array, [array], _ => array.fields.foldlM (.app · <$> toTerm env ·.2 json) array.term
    | ``Prod, _, .arr items =>
      if items.size == tupleSize type then toTuple env type items 0
      else expected s!"a list of {tupleSize type}" json
    | ``Prod, _, _ => expected s!"a list of {tupleSize type}" json
    | _, [only], .obj _ | _, [only], .arr _ => toFields env only json
    | _, all, _ => toVariant env all json

/-- A tuple, from its parts from number `i` on. -/
partial def toTuple (env : Environment) (type : Expr) (items : Array Json) (i : Nat) :
    Convert Expr := do
  let part (type : Expr) := within (fun _ => s!"[{i}]") (toTerm env type items[i]!)
  if i + 1 == items.size then return ← part type
  let pair := mkAppN (.const ``Prod.mk type.getAppFn.constLevels!) type.getAppArgs
  return mkApp2 pair (← part type.appFn!.appArg!) (← toTuple env type.appArg! items (i + 1))

/-- One of several constructors: `"name"`, or `{"name": fields}`. -/
partial def toVariant (env : Environment) (all : List Variant) (json : Json) : Convert Expr := do
  let (name, fields) := match json with
    | .str name => (name, Json.arr #[])
    | .obj members => if let [member] := members.toList then member else ("", .null)
    | _ => ("", .null)
  match all.find? (key ·.name == name), all with
  | some variant, _ => within (fun _ => s!".{name}") (toFields env variant fields)
  | none, [only] => toFields env only json
  | none, _ => expected s!"one of the constructors {all.map (key ·.name)}" json

/-- A constructor with its fields, which are given by name or in order. -/
partial def toFields (env : Environment) (variant : Variant) (json : Json) : Convert Expr := do
  let names := variant.fields.toList.map (·.1)
  let values ← match json with
    | .arr values =>
      if values.size == names.length then pure values else expected s!"the fields {names}" json
    | .obj members =>
      if let some other := members.keys.find? (!names.contains ·) then
        throw { field := s!".{other}", cause := s!"the type has no such field; it has {names}" }
      variant.fields.mapM fun (name, _) => (members.get? name).elim
        (throw { field := s!".{name}", cause := "this field is missing" }) pure
    | _ => expected s!"an object with the fields {names}" json
  (variant.fields.zip values).foldlM (init := variant.term) fun term ((name, type), value) =>
    .app term <$> within (fun _ => s!".{name}") (toTerm env type value)

end

/-- The readings of the reference, as JSON text. -/
partial def recordedJson (env : Environment) (trusted : Name → Bool) (found : Array String := #[]) :
    Array String :=
  let name := Name.str `GenLean.Recorded s!"json{found.size}"
  match trusted name, (env.toKernelEnv.find? name).bind (·.value?) with
  | true, some (.lit (.strVal text)) => recordedJson env trusted (found.push text)
  | _, _ => found

/-- The type of the readings of the model with this name. -/
def readingType (env : Environment) (model : Name) : Expr :=
  unfoldType env (.app (mkConst `GenLean.Parsed.Model.Reading) (mkConst model))

/-- Returns the term of each reading, or else the number of the first that does not fit. -/
def toTerms (env : Environment) (type : Expr) (texts : Array String) :
    Except (Nat × Misfit) (Array Expr) :=
  StateT.run' (s := {}) <| texts.mapIdxM fun i text known => Except.mapError (i, ·) do
    toTerm env type (← (Json.parse text).mapError ({ cause := · })) known

end Audit
