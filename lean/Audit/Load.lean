import Lean.Environment
import Audit.Event

/-! Reads untrusted `.olean` files as data. They are never imported, so none of their code runs. -/

namespace Audit
open Lean

/-- What the running program imported: `Init`, the trusted modules, and the auditor itself. -/
initialize imported : IO.Ref (Option Environment) ← IO.mkRef none

-- Importing `Init` a second time would copy it, which takes a second and 400 MB.
initialize discard <| registerPersistentEnvExtension (α := Unit) (β := Unit) (σ := Unit) {
  name := `Audit.imported
  mkInitial := pure ()
  addImportedFn := fun _ context => imported.set context.env
  addEntryFn := fun _ _ => ()
  exportEntriesFn := fun _ => #[] }

/-- Reads a file, and keeps the constants that theorems can use: no unsafe or partial ones. -/
def readModule (file : String) : IO ModuleData := do
  let (data, _) ← try readModuleData file catch error =>
    unless (toString error).endsWith "header" do giveUp s!"a compiled module cannot be read: {error}"
    refuse .anonymous "Lean's output for the file cannot be read"
  if data.isModule then
    giveUp "the file has a `module` header, so Lean keeps its proofs apart, where they are not read"
  return { data with constants := data.constants.filter fun info => !info.isUnsafe && !info.isPartial }

/-- Tests whether `name` comes from `Init` or from a trusted module. -/
def isTrusted (env : Environment) (trusted : List Name) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index =>
    env.header.modules[index]?.any (trusted.contains ·.module.getRoot)

/-- Lean makes some lemmas wherever they are needed, each time with the same proof. -/
def differs : ConstantInfo → ConstantInfo → Bool | .thmInfo a, .thmInfo b => a != b | _, _ => true

/-- Returns the environment on which `constants` are replayed. -/
def baseFor (trusted : List Name) (constants : List ConstantInfo) : IO Environment := do
  let some env ← imported.get | throw (.userError "the auditor was not imported")
  -- A name that only the auditor's own imports have taken must keep the file's meaning.
  let clashes info := (env.toKernelEnv.find? info.name).any (differs info) && !isTrusted env trusted info.name
  unless constants.any clashes || trusted.any (env.getModuleIdx? · |>.isNone) do return env
  unsafe enableInitializersExecution
  importModules (trusted.map ({ module := · })).toArray {} (loadExts := true)

/-- Returns the constants that `base` lacks. Only evidence may repeat a name, which keeps its meaning. -/
def ownConstants (base : Kernel.Environment) (files : List ModuleData) : IO (Std.HashMap Name ConstantInfo) :=
  files.zipIdx.foldlM (init := {}) fun own (file, index) => file.constants.foldlM (init := own) fun own info =>
    match base.find? info.name <|> own[info.name]? with
    | none => pure (own.insert info.name info)
    | some first => if index < 2 && differs info first then refuse info.name "it is declared twice" else pure own

end Audit
