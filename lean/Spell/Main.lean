import Spell.Writer

/-!
Writes the terms of readings as Lean text. This needs no trust: the audit compares what the text
came to mean with the terms themselves.
-/

namespace Audit
open Lean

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

/-- Prints the reference's readings as Lean text, for the model with this name. -/
def spellReadings (model : Name) (arguments : List String) : IO Unit := do
  let { base, trusted, declarations, .. } ← load arguments
  let env := Environment.ofKernelEnv <| declarations.foldl (init := base.toKernelEnv) fun env own =>
    (env.addDeclWithoutChecking own.2).toOption.getD env
  unless (env.toKernelEnv.find? model).any (unfoldType env ·.type == mkConst `GenLean.Parsed.Model) do
    return ← emit "other_model" .null
  let type := readingType env model
  match toTerms env type (recordedJson env trusted) with
  | .error (i, misfit) =>
    emit "misfit" <| .mkObj
      [("number", .num i), ("field", .str misfit.field), ("cause", .str misfit.cause)]
  | .ok terms =>
    let (readings, shared) := (terms.mapM (spell env)).run {}
    emit "spelled" <| .mkObj [
      ("type_name", .str (spellType type "_root_.")),
      ("description", .str (describeType env (!trusted ·) type)),
      ("values", .arr (shared.values.map fun (type, text) => .arr #[.str type, .str text])),
      ("writers", .str (writers env #[type])),
      ("readings", .arr (readings.map .str))]

end Audit
