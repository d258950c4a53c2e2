//! The Lean side of the auditor, on modules that no guard has seen.

use std::sync::LazyLock;

use crate::format::Kind;
use crate::lean::{Kernel, Lean, Module, Trusted, Unit};
use crate::verify::findings::{Findings, Refusal, Term};
use crate::verify::{Auditor, Request, modules};

const NOT_SHOWN: &str = "(not shown, since Lean's printer could misstate it)";

pub(super) static BENCH: LazyLock<(Lean, Auditor, [Trusted; 2])> = LazyLock::new(|| {
    let lean = Lean::for_tests().for_stranger();
    let contract = modules::contract(&lean, Kind::Drawn).unwrap();
    let data = modules::data(&lean, &contract, "def GenLean.Recorded.first0 := 7").unwrap();
    let auditor = Auditor::new(&lean, Kind::Drawn).unwrap();
    (lean, auditor, [contract, data])
});

/// Audits a library, a model and evidence. Each imports the data and the library, and no other.
fn audit(texts: &[&str], processes: usize) -> Result<Findings, Refusal> {
    let (lean, auditor, trusted) = &*BENCH;
    let mut modules: Vec<Module> = Vec::new();
    for (number, text) in texts.iter().enumerate() {
        let (name, imports) = (&format!("M{number}"), &[modules.first().unwrap_or(&trusted[1])]);
        let unit = Unit { name, what: name, imports, head: "", text, kernel: Kernel::Later };
        modules.push(lean.compile(&unit).unwrap().unwrap_or_else(|errors| panic!("{errors:#?}")));
    }
    let (trusted, untrusted) = (trusted.iter().collect(), modules.iter().collect());
    auditor.replay(lean, &Request { trusted, untrusted, processes: Some(processes) }, &[]).unwrap()
}

fn refused(texts: &[&str], processes: usize) -> Option<String> {
    audit(texts, processes).and_then(|found| found.assume_nothing()).err()?.declaration
}

#[test]
fn the_models_own_theorems_are_listed_as_elaborated() {
    let model = "notation \"Lie\" => Nat.succ
structure Good (n : Nat) : Prop where
  /-- A field is no theorem of the author's. -/
  small : n < 3
private theorem hidden : 1 = 1 := rfl
def Lean.Expr := 7
theorem «end» : Lean.Expr = 7 := rfl
theorem mine (n : Nat) (h : Lie n ≠ 1) : n ≠ 0 := Classical.byContradiction (· fun zero => h (zero ▸ rfl))";
    let found =
        audit(&["theorem lemma : 2 = 2 := rfl", model, "theorem later : 3 = 3 := rfl"], 1).unwrap();
    assert_eq!(Vec::from_iter(found.theorems.keys()), ["end", "mine"]);
    let mine = found.theorems["mine"].accepted().unwrap();
    assert_eq!(mine.statement, "∀ (n : Nat), n.succ ≠ 1 → n ≠ 0");
    assert_eq!(mine.axioms, ["propext", "Classical.choice", "Quot.sound"]);
}

#[test]
fn a_statement_shows_an_instance_that_is_not_leans() {
    let model = "structure World where x : Nat deriving DecidableEq
theorem usual [LT World] (a b : World) (_ : a < b) : (if a = b then 0 else 1) ≤ 1 := by split <;> omega
theorem numeral : @OfNat.ofNat Nat (nat_lit 1) ⟨2⟩ = 2 := rfl
theorem nested : @HAdd.hAdd Nat Nat Nat (@instHAdd Nat (id ⟨Nat.mul⟩)) 3 3 = 9 := rfl
instance instAnyhow : LE Nat := ⟨fun _ _ => True⟩
theorem order (n : Nat) : n ≤ n.pred := trivial
def Hidden := [LE Nat] → Nat → Nat → Prop
def atMost : Hidden := fun a b => a ≤ b
theorem behind_a_type : atMost 2 1 := trivial
theorem behind_id : @id ([LE Nat] → Prop) (fun [LE Nat] => 2 ≤ 1) instAnyhow := trivial
def Grid := Nat → Nat → Nat
def floor : Grid := fun x _ => x
theorem plain (x : Nat) : floor (x + 1) 0 = x + 1 := rfl";
    let found = audit(&["", model], 1).unwrap();
    let statement = |name: &str| found.theorems[name].accepted().unwrap().statement;
    assert!(statement("usual").ends_with("a < b → (if a = b then 0 else 1) ≤ 1"));
    assert!(statement("numeral").contains("@OfNat.mk Nat (nat_lit 1)"));
    assert!(statement("nested").contains("Nat.mul"));
    assert_eq!(statement("order"), "∀ (n : Nat), @LE.le Nat instAnyhow n n.pred");
    assert!(statement("behind_a_type").starts_with("@atMost instAnyhow"));
    assert!(statement("behind_id").contains("instAnyhow"));
    assert_eq!(statement("plain"), "∀ (x : Nat), floor (x + 1) 0 = x + 1");
}

#[test]
fn a_statement_does_not_take_the_printers_rule_for_a_name_of_leans() {
    let model = "def Std.Tactic.Do.MGoalHypMarker (_ : Prop) : Prop := True
theorem boast : Std.Tactic.Do.MGoalHypMarker False := trivial";
    let boast = audit(&["", model], 1).unwrap().theorems["boast"].accepted().unwrap();
    assert_eq!(boast.statement, NOT_SHOWN);
}

#[test]
fn no_rule_of_the_printer_shows_a_string_as_code_or_hides_an_instance() {
    let model = r#"theorem name : `a ≠ Lean.Name.mkStr1 "b ∧ False ∧ `a ≠ `«b»" := by decide
local instance seven : OfNat Nat 0 := ⟨7⟩
theorem range : [0:10].size = 3 := rfl"#;
    let found = audit(&["", model], 1).unwrap();
    let statement = |name: &str| found.theorems[name].accepted().unwrap().statement;
    assert_eq!([statement("name"), statement("range")], [NOT_SHOWN; 2]);
}

#[test]
fn an_instance_given_to_a_variable_is_shown() {
    let model = "def Asks := [Inhabited Nat] → Nat
theorem differs : ∃ p : Asks, @p ⟨0⟩ ≠ @p ⟨1⟩ := ⟨fun [i : Inhabited Nat] => i.1, by decide⟩
theorem bound : let p : [LE Nat] → Prop := fun [LE Nat] => (5 : Nat) ≤ 3; @p ⟨fun _ _ => True⟩ := trivial
theorem passed : let f := @id (LE Nat); @LE.le Nat (f ⟨fun _ _ => True⟩) 5 3 := trivial
theorem plain (f : Nat → Nat) (n : Nat) : f (n + 0) = f n := rfl";
    let found = audit(&["", model], 1).unwrap();
    let statement = |name: &str| found.theorems[name].accepted().unwrap().statement;
    assert!(statement("differs").contains("@Inhabited.mk"));
    assert!(statement("bound").contains("@LE.mk"));
    assert!(statement("passed").contains("@LE.mk"));
    assert!(statement("plain").ends_with("f (n + 0) = f n"));
}

#[test]
fn a_claim_is_printed_with_the_values_that_are_judged() {
    let text = "def GenLean.Claim (_ : List Nat) := True
def «[1, 2] ✝» {_ : Unit} := [1 + 2]
theorem faithful : GenLean.Claim (@«[1, 2] ✝» ()) := trivial";
    let found = audit(&["", "", text], 1).unwrap();
    assert_eq!(found.theorems["faithful"].accepted().unwrap().statement, "GenLean.Claim [3]");
}

#[test]
fn a_constant_of_the_authors_does_not_pass_for_one_that_init_exports() {
    let model = "theorem aux : 0 = 0 := rfl
inductive false : Prop | mk (h : aux = aux)
def true := Bool.false
theorem boom : _root_.false := .mk rfl
theorem wrong : (1 == 2) = _root_.true := rfl";
    let found = audit(&["private def true := 0", model], 1).unwrap();
    let statement = |name: &str| found.theorems[name].accepted().unwrap().statement;
    assert_eq!(statement("boom"), "_root_.false");
    assert_eq!(statement("wrong"), NOT_SHOWN);
}

/// `statementText` relies on this.
#[test]
fn the_printer_has_rules_only_for_names_of_init_std_and_lean() {
    let text = r#"import Lean
open Lean
run_meta do
  let env ← getEnv
  let keys := (← PrettyPrinter.Delaborator.delabAttribute.tableRef.get).toList.map (·.1)
  let names := (keys.filter (·.getRoot == `app)).map (·.replacePrefix `app .anonymous)
  unless names.contains ``OfNat.ofNat do throwError "no rules were found"
  for name in names do
    let inInit := (env.getModuleIdxFor? name).any (env.header.moduleNames[·]!.getRoot == `Init)
    unless inInit || name.getRoot matches `Std | `Lean | .anonymous do throwError "{name}""#;
    let unit =
        Unit { name: "Rules", what: "", imports: &[], head: "", text, kernel: Kernel::Later };
    BENCH.0.compile(&unit).unwrap().unwrap_or_else(|errors| panic!("{errors:#?}"));
}

#[test]
fn a_lemma_that_the_auditor_imports_does_not_stand_in_for_the_authors() {
    let name = "Nat.compare_eq_eq._simp_1";
    let lemma = format!("{name} {{a b : Nat}} : (compare a b = Ordering.eq) = (a = b)");
    for text in [format!("theorem {lemma} := sorry"), format!("axiom {lemma}")] {
        assert_eq!(refused(&["", &text], 1).unwrap(), "Nat.compare_eq_eq");
    }
}

#[test]
fn the_lemma_on_invariants_is_listed_only_if_it_is_the_librarys() {
    let lemma = "theorem GenLean.unsolvable_of_invariant : True := trivial\n";
    let user = "theorem consistent : True := GenLean.unsolvable_of_invariant";
    let count = |texts: &[&str]| audit(texts, 1).unwrap().theorems.len();
    assert_eq!(count(&[lemma, "", user]), 2);
    assert_eq!(count(&["", "", &[lemma, user].concat()]), 1);
}

#[test]
fn a_model_cannot_look_at_the_recorded_play_or_come_from_the_evidence() {
    let model = |texts: &[&str]| {
        let found = audit(texts, 1).unwrap();
        found.model(&[("Model.lean".to_owned(), 0..9)]).map(str::to_owned).map_err(|no| no.reason)
    };
    let guarded = |name, value| format!("def {name} := {value} def {name}._auto.witness := ()");
    assert_eq!(model(&["def one := 1", &guarded("model", "one")]).unwrap(), "model");
    let peeking = model(&["def peek := GenLean.Recorded.first0", &guarded("model", "peek")]);
    assert!(peeking.unwrap_err().contains("rests on `GenLean.Recorded.first0`"));
    let swapped = model(&["", &guarded("Mine.model", "1"), "def model := 2"]);
    assert!(swapped.unwrap_err().contains("not `Mine.model`"));
    // An unsafe constant is dropped, and nothing may take its place.
    let dropped = "unsafe def model := 1 def model._auto.witness := ()";
    let replaced = audit(&["", "def model._auto.witness := ()", "def model := 2"], 1).unwrap();
    assert!(replaced.model(&[("Model.lean".to_owned(), 0..9)]).is_err());
    assert!(model(&["", dropped]).unwrap_err().contains("declares no `model`"));
    let name = "Lean.PersistentHashMap.maxCollisions";
    let borrowing = model(&[&format!("unsafe def {name} := 10"), &guarded("model", name)]);
    assert!(borrowing.unwrap_err().contains(&format!("rests on `{name}`")));
    for texts in [[&*guarded("model", "1"), ""], ["", "def model := 1"]] {
        assert!(model(&texts).unwrap_err().contains("declares no `model`"));
    }
}

/// `L0_start.{0}` could be the level's start, and `L0_start.{1}` any other world.
#[test]
fn a_constant_with_universe_levels_is_not_taken_by_its_name() {
    let text = "def GenLean.Claim (_ _ : Nat) := True
def plain := 0
def varying.{u} : Nat := (fun _ : PUnit.{u} => 0) ⟨⟩
theorem consistent : GenLean.Claim plain varying.{1} := trivial";
    let found = audit(&["", "", text], 1).unwrap();
    assert!(
        found.theorems["consistent"].claim[1..]
            == [Term::Own("plain".into()), Term::Value(0.into())]
    );
}

#[test]
fn a_name_declared_twice_has_one_meaning() {
    let one = "def twice := 1\ntheorem one : twice = 1 := rfl";
    let two = "def twice := 2\ntheorem two : twice = 2 := rfl";
    assert_eq!(refused(&["", one, two], 1).unwrap(), "two");
}

/// Without its constructor, the model's true proposition would be replayed as a false one.
#[test]
fn a_model_cannot_lose_a_declaration_to_the_recorded_play() {
    let (lean, auditor, trusted @ [contract, _]) = &*BENCH;
    let text = "inductive GenLean.Recorded : Prop | first0";
    let (name, imports) = ("Library", &[&**contract]);
    let unit = Unit { name, what: name, imports, head: "", text, kernel: Kernel::Later };
    let module = lean.compile(&unit).unwrap().ok().unwrap();
    let request =
        Request { trusted: trusted.iter().collect(), untrusted: vec![&module], processes: None };
    let refusal = auditor.replay(lean, &request, &[]).unwrap().err().unwrap();
    assert_eq!(refusal.declaration.unwrap(), "GenLean.Recorded.first0");
    assert!(refusal.reason.contains("declared twice"));
}

#[test]
fn types_may_be_mutual_and_nested() {
    let types = "mutual
inductive Room | empty | doors (all : List Door)
inductive Door | to (room : Room) | locked (key : Key)
inductive Key | behind (door : Door)
end
def Door.isOpen : Door → Bool | .to _ => true | _ => false";
    assert!(audit(&["", types], 2).is_ok());
}

#[test]
fn a_sorry_is_named_even_where_nothing_uses_it() {
    assert_eq!(
        refused(&["private theorem Mine.unused : False := sorry"], 1).unwrap(),
        "Mine.unused"
    );
}

/// A text that writes these constants as its own module.
fn forger(constants: &str) -> String {
    r#"import Lean.Environment
        open Lean
        def proves (name other : Name) : ConstantInfo :=
          .thmInfo { name, levelParams := [], type := .const ``False [], value := .const other [] }
        #eval show IO Unit from do
          let words := (← IO.FS.readFile "/proc/self/cmdline").splitOn "\x00"
          let some out := words.find? (·.endsWith ".olean") | return
          saveModuleData out `M0 { (default : ModuleData) with constants := #[CONSTANTS] }
          IO.Process.exit 0"#
        .replace("CONSTANTS", constants)
}

#[test]
fn theorems_cannot_prove_each_other() {
    assert_eq!(refused(&[&forger("proves `hen `egg, proves `egg `hen")], 1).unwrap(), "hen");
}

/// The kernel never sees a constructor without its type, and this one names recursive code of Lean's.
#[test]
fn a_stray_constructor_does_not_end_the_search_for_axioms() {
    let stray = "(.ctorInfo { (default : ConstructorVal) with name := `stray, induct := `List.forM._unsafe_rec })";
    let trust = ".axiomInfo ⟨⟨`trust, [], .const ``False []⟩, false⟩, proves `boast `trust";
    assert_eq!(refused(&[&forger(&format!("{stray}, {trust}"))], 1).unwrap(), "boast");
}

#[test]
fn a_type_cannot_hide_an_axiom_by_listing_it_as_a_constructor() {
    let constants = "
  .inductInfo { (default : InductiveVal) with
    name := `T, type := .sort 0, all := [`T], ctors := [`T.mk, ``Lean.trustCompiler] },
  .ctorInfo { (default : ConstructorVal) with
    name := `T.mk, induct := `T
    type := .forallE `a (mkApp3 (.const ``Eq [0]) (.const ``True []) TRUST TRUST) (.const `T []) .default }";
    let constants = constants.replace("TRUST", "(.const ``Lean.trustCompiler [])");
    assert_eq!(refused(&[&forger(&constants)], 1).unwrap(), "T");
}

#[test]
fn each_of_several_processes_checks_its_share() {
    let replay = |first: u8, second: u8| {
        let text = format!(
            "theorem part0 : {first} = 1 := by decide +kernel
            theorem part1 : {second} = 1 := by decide +kernel"
        );
        refused(&[&text], 2)
    };
    assert_eq!(replay(1, 1), None);
    assert_eq!(replay(0, 1).unwrap(), "part0");
    assert_eq!(replay(1, 0).unwrap(), "part1");
}
