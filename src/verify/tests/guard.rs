//! What Lean's own parser finds in a model.

use crate::format::Kind;
use crate::format::v1::{Section, join};
use crate::lean::{self, Lean, Message};
use crate::model::{self, library};
use crate::verify::Fault;
use crate::verify::modules::{self, Subject};

/// The errors of a model made of these files. The first line of the first is line 2.
fn errors(library: &str, files: &[&str]) -> Vec<Message> {
    let lean = Lean::for_tests().for_stranger();
    let section = |text: String| Section { text, offset: 0 };
    let file = |text: &&str| (String::new(), section(format!("section\n{text}\n\nend\n\n")));
    let (contract, files) =
        (modules::contract(&lean, Kind::Drawn).unwrap(), Vec::from_iter(files.iter().map(file)));
    match Subject::compile(&lean, &contract, &section(library.to_owned()), &files) {
        Ok(_) => Vec::new(),
        Err(Fault::Uncompiled(errors)) => errors,
        Err(other) => panic!("{:?}", other.verdict("the test", None, &lean)),
    }
}

#[test]
fn each_refused_construct_is_named_at_its_line() {
    let cases = [
        ("#eval 1", "#eval"),
        (
            "def throwError (s : String) := s def brace := throwError \"{\" #eval 1 -- \"}\"",
            "#eval",
        ),
        ("#guard_msgs (drop all) in #eval 1", "#eval"),
        ("open Nat in notation \"x\" => 1", "notation"),
        ("/-- Hidden. -/ macro \"y\" : term => pure default", "macro"),
        ("syntax \"z\" : term", "syntax"),
        ("infixl:65 \" +++ \" => Nat.add", "infixl"),
        ("initialize pure ()", "initialize"),
        ("simproc quick (1) := default", "simproc"),
        ("run_cmd pure ()", "run_cmd"),
        ("unsafe def a := 1", "unsafe"),
        ("def b := unsafe 1", "unsafe"),
        ("def c := include_str \"Model.lean\"", "include_str"),
        ("def d : Nat := by_elab default", "by_elab"),
        ("@[inline, «implemented_by» Nat.succ] def e (n : Nat) := n", "implemented_by"),
        ("def f := let rec @[extern \"f\"] g := 1; g", "extern"),
        ("attribute [term_parser] Nat.zero", "term_parser"),
        ("attribute [-macro] GenLean.Checked.Guard.hook", "macro"),
        ("theorem h : 1 = 1 := by native_decide", "native_decide"),
        ("theorem i : 1 = 1 := by decide (native := true)", "native"),
        ("def j := @Lean.ofReduceBool", "Lean.ofReduceBool"),
        ("def S.x._autoParam : Lean.Syntax := .missing", "S.x._autoParam"),
        ("def «_auto_ b».c := 1", "«_auto_ b».c"),
        ("namespace A.«_@»._hyg", "A.«_@»._hyg"),
        ("def _private.model := 1", "_private.model"),
        ("def «_» := 1", "«_»"),
        ("def «?a ∧ False» := True", "«?a ∧ False»"),
        ("def «True ∧ b✝» := True", "«True ∧ b✝»"),
        ("set_option debug.skipKernelTC true", "debug.skipKernelTC"),
        ("theorem m : 1 = 1 := by set_option doc.verso true in rfl", "doc.verso"),
        ("example : True := by grind => set_option debug.x true in finish", "debug.x"),
        ("end in section", "end ... in"),
        ("#guard_msgs in section in section", "section ... in"),
        ("#guard_msgs (drop all) in def A.model : Nat := \"\"", "#guard_msgs in def model"),
        ("/-- Unsafe. -/ @[inline] public protected noncomputable $x def A.k := 1", "$x"),
        ("/-- Spliced. -/ $[$x]? def l := 1", "$x"),
        ("def $x:declId := 1", "$x"),
        ("def%$x n := 1", "$x"),
        ("def o := [$xs,*]", "$x"),
        ("#print \"GUARD_HITS\"", "#print \"text\""),
        ("#exit", "#exit"),
    ];
    let found = errors("", &[&cases.map(|(text, _)| text).join("\n")]);
    let found = Vec::from_iter(found.into_iter().map(|error| (error.line, error.text)));
    let expected = (2..).zip(cases.map(|(_, word)| format!("`{word}` is not allowed in a model")));
    assert_eq!(found, Vec::from_iter(expected));
}

#[test]
fn no_named_declaration_fails_unseen() {
    let silent = "(_ : Nat.succ (sorryAx Nat true))";
    for text in [
        format!("def gone {silent} := 0"),
        format!("open Nat in private def A.gone {silent} := 0"),
        format!("namespace A structure _root_.gone {silent} end A"),
        format!("instance gone {silent} : Inhabited Nat := ⟨0⟩"),
        format!("theorem base : 1 = 1 := rfl def base.gone {silent} := 0"),
        format!("mutual def gone := 0 def other {silent} := 0 end"),
    ] {
        let found = errors("", &[&text]);
        assert!(found[0].text.ends_with("gone` was not declared"), "{text}");
    }
    // Once `model` exists, `K` means `model.K`, and the variable fails.
    let no_witness = "class K (n : Nat) : Type namespace model variable [K (sorryAx Nat true)]
def _root_.model := 0 where K (_ : Nat) : Type := Nat end model";
    assert_eq!(errors("", &[no_witness])[0].text, "`model._auto.witness` was not declared");
    let again = no_witness.replace(" end", " def _root_.model := 1 end").replace("model", "one");
    assert_eq!(errors("", &[&again])[0].text, "`one._auto.again` was not declared");
}

#[test]
fn no_file_swallows_the_next() {
    for files in [
        ["/-", "def shown := 1 -/"],
        ["def text := \"", "def shown := 1 \""],
        ["end /-", "-/ section"],
    ] {
        assert!(errors("", &files)[0].text.contains("past the end of its file"), "{files:?}");
    }
}

#[test]
fn no_file_leaves_a_scope_open_or_closes_one_that_is_not_its_own() {
    for files in [["section", "def later := 1"], ["end\nsection", "def later := 1"]] {
        assert!(errors("", &files)[0].text.contains("`end`"), "{files:?}");
    }
}

#[test]
fn no_file_lets_what_is_local_outlive_its_section() {
    let found = errors("", &["in section", "def later := 1"]);
    assert_eq!(found[0].text, "`section ... in` is not allowed in a model");
}

#[test]
fn our_library_has_one_spelling_of_each_path() {
    let differs = |path: &str| {
        let text = join::opened(path, lean::source("GenLean.lean").unwrap()).0 + "end\n\n";
        modules::library_differs_at(&Section { text, offset: 0 })
    };
    assert_eq!(differs("GenLean.lean"), None);
    assert_eq!(differs("GenLean.lean/."), Some(1));
}

#[test]
fn a_library_cannot_confine_the_guard_to_its_first_command() {
    let found = errors("in def first := 1\n#eval 1\n", &[""]);
    assert_eq!(found[0].text, "`end ... in` is not allowed in a model");
    assert_eq!(found[1].text, "`#eval` is not allowed in a model");
}

#[test]
fn ordinary_lean_passes_and_so_would_our_library_as_a_strangers() {
    let files = library::files_for_authors().into_iter().map(|(path, _)| path);
    let mut modules = Vec::from_iter(files.map(|path| path.replace(".lean", "").replace('/', ".")));
    modules.retain(|module| !module.contains("Parsed"));
    modules.extend(["GenLean.Check.Claims", "GenLean.Solver.Certificate"].map(String::from));
    let sources = library::sources(&modules).unwrap();
    let ours = model::join(sources.iter().filter(|file| !file.path.contains("Reference/"))).text;
    let library = Section { text: ours.clone(), offset: 0 };
    assert_eq!(modules::library_differs_at(&library), None);

    let ordinary = r#"/-- No `sorry`, `#eval` or `(x | y)`. -/
structure World where
  private mk ::
  («unsafe» «macro» x : Nat)
  small : x < 9 := by decide
deriving DecidableEq, Repr, BEq, Hashable, Ord
inductive Tree | leaf | node (parts : List Tree) deriving Repr, Inhabited, BEq
mutual
@[inline] def even : Nat → Bool | 0 => true | n + 1 => odd n
def odd : Nat → Bool | 0 => false | n + 1 => even n
end
def reduceNat (_automatic : Nat) (_ : 0 < 1 := by decide) := 1
def two := reduceNat 1 + ({ «unsafe» := 0, «macro» := 0, x := 0 } : World).x
partial def native (config : Nat) : String := s!"macro {native (config + 1)}"
namespace Mine
variable (n : Nat)
open List in
@[simp] theorem same : n + 0 = n := by simp (config := { decide := true })
scoped instance : OfNat Tree 0 := ⟨.leaf⟩
attribute [local simp] even
end Mine
export Mine (same)
def slow (n : Nat) := n + 0
def fast (n : Nat) := n
@[csimp] theorem faster : @slow = @fast := rfl
attribute [local csimp] faster
namespace Mine attribute [scoped csimp] faster end Mine
open Nat in section
end
set_option maxRecDepth 99 in example : even 4 = true := by decide +kernel
mutual
variable (α : Type)
inductive Rose.Node | node (value : α) (rest : Rose.List)
inductive Rose.List | nil | cons (first : Rose.Node) (rest : Rose.List)
end
namespace Deep.«an inner»
variable {α : Sort u} (a : α) [Inhabited α] (h : 0 < 1)
include h
private def hidden := a
protected abbrev Pair.left := a
theorem _root_.outer : a = a := rfl
instance named : Inhabited World := ⟨⟨0, 0, 0, by decide⟩⟩
class abbrev Both (β : Type) := Inhabited β, BEq β
@[deprecated outer (since := "now"), elab_as_elim] theorem old {motive : Nat → Prop} (n) (all : ∀ n, motive n) : motive n := all n
end Deep.«an inner»
def AllRefl.{v} : Prop := ∀ (α : Type v) (a : α), a = a
set_option warningAsError true in instance tree : Inhabited Tree := ⟨.leaf⟩
example : Lean.MacroM Lean.Syntax := `(def notThere := 1)
namespace Other private def model := 0 end Other
noncomputable section opaque secret : Nat end
/-- error: Unknown identifier `Missing.Kind` -/
#guard_msgs in def failing (_ : Missing.Kind) := 1
#guard_msgs in def quiet := let model := 1; Nat.succ $ model
#guard_msgs (drop error) in def quiet := 2
mutual #check (`(def notThere := 1) : Lean.MacroM Lean.Syntax) def there := 1 end
#guard even 2
#check same
#reduce even 1
#guard_msgs (drop all) in #print axioms even"#;
    let found = errors(&format!("\n{ours}"), &[ordinary]);
    assert!(found.is_empty(), "{found:#?}");
}
