import Lean.Elab.Command

/-! Prints the text that hooks `Guard.lean` to every kind of command that a model's file can hold. -/

open Lean Parser

#eval show CoreM Unit from do
  let env ← getEnv
  let kindsIn (categories : ParserCategories) := (categories.find! `command).kinds.toList.map (·.1)
  let isInInit (kind : Name) :=
    (env.getModuleIdxFor? kind).any (env.header.moduleNames[·]!.getRoot == `Init)
  let kinds := kindsIn (← builtinParserCategoriesRef.get) ++
    (kindsIn (parserExtension.getState env).categories).filter isInInit
  let list (before : String) := ", ".intercalate (kinds.map (before ++ ·.toString))
  IO.println s!"namespace GenLean.Checked.Guard\ndef hook : Lean.Macro := guard [{list "`"}]"
  IO.println s!"attribute [{list "scoped macro "}] hook"
  -- With a Lean that still generates code, the guard itself does not compile.
  IO.println "end GenLean.Checked.Guard\n#eval GenLean.Checked.Guard.generateNoCode\n#guard_msgs in #eval 1"

def main : IO Unit := pure ()
