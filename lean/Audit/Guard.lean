/-!
Refuses what a model may not use. Lean hands each command to this macro when it has parsed it and
before it runs it, so the macro sees just what Lean does, and a refused command never runs.
-/

namespace GenLean.Checked.Guard
open Lean

/-- gen-lean puts this in a comment after the text of each file. -/
def fileEnd := '\x1c'

/-- The commands that hold other commands. These lists have the last part of each kind's name. -/
def wrappers := ["in", "mutual", "guardMsgsCmd", "timeCmd", "withWeakNamespace", "withExporting"]

def allowed := wrappers ++ ["declaration", "deriving", "classAbbrev", "namespace", "section", "end",
  "open", "export", "variable", "universe", "include", "omit", "attribute", "set_option", "moduleDoc",
  "addDocString", "grindPattern", "normCastAddElim", "genInjectiveTheorems", "unlock_limits",
  "commandSeal__", "commandUnseal__", "command__Unif_hint____Where_|_-⊢__", "check", "check_failure",
  "synth", "print", "printSig", "printAxioms", "printEqns", "where", "version", "reduceCmd", "guardCmd",
  "guardExprCmd", "checkSimp", "checkSimpFailure", "checkTactic", "checkTacticFailure", "assertNotExists",
  "recommended_spelling", "grindAnnotated"]

/-- None of these registers code, and only `csimp` changes what code runs. -/
def attributes := ["simp", "grind", "grind!", "grind?", "grind!?", "lia", "csimp", "congr", "ext",
  "refl", "symm", "coe", "norm_cast", "push_cast", "instance", "default_instance", "class", "reducible",
  "semireducible", "irreducible", "implicit_reducible", "instance_reducible", "inline", "always_inline",
  "noinline", "macro_inline", "inline_if_reduce", "specialize", "nospecialize", "weak_specialize",
  "never_extract", "unbox", "match_pattern", "elab_as_elim", "elab_without_expected_type", "recursor",
  "induction_eliminator", "cases_eliminator", "unification_hint", "computed_field", "deprecated",
  "inherit_doc", "expose", "no_expose", "defeq", "backward_defeq", "pp_nodot", "suggest_for", "seval",
  "pp_using_anonymous_constructor", "wf_preprocess", "partial_fixpoint_monotone", "bitvec_to_nat",
  "bool_to_prop", "int_toBitVec", "cbv_eval", "cbv_opaque", "method_specs", "method_specs_simp", "sym_simp",
  "coe_decl", "spec", "deprecated_arg", "univ_out_params"]

def last : Name → String
  | .str _ part => part
  | _ => ""

/-- Tests for Lean's name for a default tactic, such as that of `(h : x < 9 := by decide)`. -/
def isDefaultTactic (name : Name) : Bool := last name matches "_auto" | "_autoParam" || (last name).startsWith "_auto_"

/-- The code generator of the running Lean. `export` binds it by its symbol, with no import. -/
@[extern "unused", export l_Lean_compileDeclsRef]
opaque generator : IO.Ref (Array Name → NonScalar → NonScalar → NonScalar → EIO NonScalar Unit)

/-- What has no code cannot run, and replace the module. A default tactic is only quoted syntax. -/
def generateNoCode : IO Unit := generator.modify fun generate names options context state =>
  if names.all (isDefaultTactic ·.eraseMacroScopes) then generate names options context state
  else pure ()

/-- `csimp` could rewrite that syntax after the guard has seen it, so it becomes a mark without effect. -/
def ignoreCsimp : Macro := fun mark =>
  if mark[0].getId.eraseMacroScopes == `csimp then pure (mark.setArg 0 (mkIdent `cbv_opaque)) else Macro.throwUnsupported

def hasReservedPart : Name → Bool
  | .anonymous => false
  | name@(.str parent _) | name@(.num parent _) => isDefaultTactic name || last name matches "_" | "_hyg" | "_private" || hasReservedPart parent

/-- The first token of some syntax. -/
def firstWord (stx : Syntax) : String :=
  match stx.find? fun part => part.isAtom || part.isIdent with
  | some (.atom _ word) => word
  | name => name.elim "" (·.getId.eraseMacroScopes.toString)

/-- Returns what to call this part of a command, if it is refused. -/
def refused (part : Syntax) : Option String :=
  let provided (test : Bool) (word : String) := if test then some word else none
  let declaresModel (name : Syntax) := last name.getKind == "declId" && last name[0].getId == "model"
  match part with
  | .atom _ word =>
    provided (word matches "unsafe" | "by_elab" | "run_tac" | "include_str" | "idbg" | "native_decide") word
  | .ident (.original ..) text name _ =>
    -- Lean prints a name that does not read back without its `«»`, so it could pass for a statement.
    provided (name.toString.toName != name || hasReservedPart name ||
      last name matches "ofReduceBool" | "ofReduceNat") text.toString
  | .node _ kind _ =>
    match last kind with
    | "attrInstance" | "eraseAttr" => provided (!attributes.contains (firstWord part[1])) (firstWord part[1])
    | "set_option" | "setOption" => (part[1].find? (·.getId.getRoot matches `debug | `doc | `internal)).map firstWord
    -- `in` lets what is local to the innermost scope outlive it, which must not be a file's scope.
    | "in" => (part[0].find? (last ·.getKind matches "section" | "namespace" | "end")).map (last ·.getKind ++ " ... in")
    -- Outside a quotation, Lean takes `$x` for any modifier that could stand there, such as `unsafe`.
    | "antiquot" | "token_antiquot" | "antiquot_scope" | "antiquot_suffix_splice" => some "$x"
    -- It would get no witness, and so could be there for show.
    | "guardMsgsCmd" => provided (part.find? declaresModel).isSome "#guard_msgs in def model"
    | "decide" => (part.find? (last ·.getId matches "native" | "config")).map firstWord
    | "print" => provided (part[1].isOfKind strLitKind) "#print \"text\""
    | _ => none
  | _ => none

/-- Lean hides some errors, so the guard gets a command after each declaration, to look its name up. A name
can also take its line from another command, so a `model` gets a witness that no author can name. -/
partial def followUp (part : Syntax) : StateT (Array Syntax) MacroM Syntax := do
  let .node .none kind parts := part | return part
  if kind == nullKind || wrappers.contains (last kind) then return part.setArgs (← parts.mapM followUp)
  if last kind != "declaration" then return part
  let ours := Syntax.node (.synthetic (part.getPos?.getD 0) (part.getTailPos?.getD 0) true) kind
  if let some id := [part[1][1], part[1][3][0]].find? (last ·.getKind == "declId") then
    let (given, within) := (id[0].getId, ← Macro.getCurrNamespace)
    let name := if given.getRoot == `_root_ then given.replacePrefix `_root_ .anonymous else within ++ given
    let isTaken ← Macro.hasDecl name
    let witness ← `(noncomputable def $(mkIdentFrom id (`_root_ ++ name ++ `_auto.witness)) := ())
    modify (·.push (ours #[mkIdent (if isTaken then name ++ `_auto.again else name)]))
    if last name == "model" && last part[0][2][0].getKind != "private" then
      modify (· ++ #[ours witness.raw.getArgs, ours #[mkIdent (name ++ `_auto.witness)]])
  return ours parts

/-- Passes a command on to Lean, unless it is refused. `commands` are all the kinds that there are. -/
def guard (commands : List Name) : Macro := fun command => do
  -- Only `followUp` gives a declaration such a position, so this one has been seen, or is ours.
  if let .node (.synthetic _ _ true) `Lean.Parser.Command.declaration parts := command then
    let #[name] := parts | Macro.throwUnsupported
    return ← if ← Macro.hasDecl name.getId then pure mkNullNode else Macro.throwError s!"`{name.getId}` was not declared"
  let refuse {α} (part : Syntax) (word : String) : MacroM α :=
    Macro.throwErrorAt part s!"`{word}` is not allowed in a model"
  let isOther (part : Syntax) := commands.contains part.getKind && !allowed.contains (last part.getKind)
  let searched := wrappers.contains (last command.getKind)
  if let some other := if searched then command.find? isOther else (some command).filter isOther then
    refuse other (firstWord (mkNullNode (other.getArgs.filter (!·.isOfKind nullKind))))
  if let some part := command.find? (refused · |>.isSome) then
    refuse part ((refused part).getD "")
  if let some text := command.getSubstring? (withLeading := false) then
    if ((text.trimRight.dropRightWhile (· == fileEnd)).contains fileEnd) then
      Macro.throwError "a comment or a string goes on past the end of its file"
  -- `#guard` declares nothing, and needs code to run.
  if (if last command.getKind == "guardMsgsCmd" then command[4] else command).isOfKind ``Parser.Command.guardCmd then
    return mkNullNode
  unless last command.getKind matches "declaration" | "mutual" | "guardMsgsCmd" do Macro.throwUnsupported
  let (seen, later) ← (followUp command).run #[]
  if later.isEmpty then Macro.throwUnsupported
  return mkNullNode (#[seen] ++ if last command.getKind == "guardMsgsCmd" then #[] else later)

end GenLean.Checked.Guard
