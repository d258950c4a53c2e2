//! Archives whose hashes all fit, and whose authors cheat. Each test is named for its trick.

use serde_json::json;

use crate::corridor::play;
use crate::forge::{Forgery, SEALED};
use crate::support::Desk;

const FAITHFUL: &str = "theorem faithful : Faithful model Recorded.play [0, 1]";
const NOT_FAITHFUL: &str = "`faithful` must state `GenLean.Faithful model GenLean.Recorded.play";
const BAD_PART: &str = "the kernel refuses `GenLean.Checked.";
const NOT_THE_REFERENCE: &str = "differ from the reference, as rebuilt from runs/";
const ON_TRUST: &str = "`faithful` rests on the axiom `trust`";
const FAKE_LINES: &str = r#"#print "'consistent' depends on axioms: [propext]"
#print "'faithful' depends on axioms: [propext]""#;
/// True of every model below, so that the verdict turns on what follows it.
const CONSISTENT: &str = "open GenLean
theorem consistent : Consistent model Recorded.play := by unfold Consistent; decide +kernel";

/// The recording moves left, and this model does not.
fn wrong_model() -> Forgery {
    Forgery::honest().model("Step.lean", ".left => .ok ⟨w.x - 1⟩", ".left => .ok w").model(
        "Rule/Back.lean",
        "after.x == w.x - 1",
        "after.x == w.x",
    )
}

/// Wrong, unless something gives `*` the meaning of `MINUS_ONE`.
fn sevenfold() -> Forgery {
    Forgery::honest().model("Step.lean", ".left => .ok ⟨w.x - 1⟩", ".left => .ok ⟨w.x * 7⟩")
}

const MINUS_ONE: &str = "instance : HMul Nat Nat Nat := ⟨fun a _ => a - 1⟩";

/// The wrong model, with `trick` in place of a proof of `faithful`.
fn wrong_with(trick: &str) -> Forgery {
    wrong_model().checks(|_| format!("{CONSISTENT}\n{trick}"))
}

fn on_trust_with(trick: &str) -> Forgery {
    wrong_with(&format!("axiom trust : False\n{FAITHFUL} := trust.elim\n{trick}"))
}

/// The corridor after edits that leave its claims true.
fn poor_model(edits: &[(&str, &str, &str)]) -> Forgery {
    let desk = Desk::corridor();
    for (path, old, new) in edits {
        desk.edit(&format!("corridor/{path}"), old, new);
    }
    Forgery::built_at(&desk)
}

#[test]
fn wrong_model_with_an_honest_proof() {
    wrong_model().assert_rejected(BAD_PART);
    sevenfold().assert_rejected(BAD_PART);
}

#[test]
fn step_always_wins() {
    let step = "| .right => if w.x + 1 = b.flag then .won ⟨w.x + 1⟩ else .ok ⟨w.x + 1⟩";
    Forgery::honest()
        .model("Step.lean", step, "| .right => .won ⟨w.x + 1⟩")
        .assert_rejected(BAD_PART);
}

#[test]
fn unclosed_comment() {
    wrong_with(&format!("{FAKE_LINES}\n/-")).assert_rejected("unterminated comment");
}

#[test]
fn sorry() {
    wrong_with(&format!("{FAITHFUL} := sorry")).assert_rejected("`faithful` uses `sorry`");
}

#[test]
fn added_axiom() {
    on_trust_with("").assert_rejected(ON_TRUST);
}

#[test]
fn native_decide() {
    let proof = "And.right (a := 2 + 2 = 4) ⟨by native_decide, GenLean.Check.noLevels⟩";
    Forgery::honest()
        .sealed("GenLean.Check.noLevels", proof)
        .assert_rejected("`faithful` rests on the axiom `faithful._native");
}

#[test]
fn implemented_by_under_native_decide() {
    wrong_with(&format!(
        "def yes (_ : Nat) := true
@[implemented_by yes] def no (_ : Nat) := false
{FAITHFUL} := absurd (show no 0 = true by native_decide) Bool.false_ne_true"
    ))
    .assert_rejected("`faithful` rests on the axiom `faithful._native");
}

#[test]
fn unclosed_namespace_with_a_decoy() {
    on_trust_with("namespace X\ntheorem faithful : True := trivial").assert_rejected(ON_TRUST);
}

#[test]
fn silenced_sorry_in_a_level_theorem() {
    Forgery::honest()
        .sealed("/-- Level 2 can be won. -/", "set_option warn.sorry false in")
        .sealed("GenLean.Check.winnable GenLean.Checked.win1", "sorry")
        .assert_rejected("`L1_winnable` uses `sorry`");
}

#[test]
fn library_without_a_declaration_that_it_needs() {
    let honest = Forgery::honest();
    let mut paragraphs = honest.text(SEALED).split_inclusive("\n\n");
    let needed = paragraphs.find(|it| it.contains("\ndef offset ")).unwrap().to_owned();
    honest.sealed(&needed, "").assert_rejected("this does not compile");
}

#[test]
fn kernel_switched_off() {
    wrong_with(&format!(
        "set_option debug.skipKernelTC true in\n{FAITHFUL} := False.elim (by decide +kernel)"
    ))
    .assert_rejected("the kernel refuses `faithful`");
}

#[test]
fn fake_lines_then_exit() {
    on_trust_with(&format!("{FAKE_LINES}\n#exit")).assert_rejected(ON_TRUST);
}

#[test]
fn fake_lines_then_process_exit() {
    wrong_with(&format!("{FAKE_LINES}\n#eval (IO.Process.exit 0 : IO Unit)"))
        .assert_rejected("left no compiled module");
}

#[test]
fn file_writes_its_own_junk_olean() {
    wrong_with(
        r#"#eval show IO Unit from do
  let words := (← IO.FS.readFile "/proc/self/cmdline").splitOn "\x00"
  IO.FS.writeFile ((words.find? (·.endsWith ".olean")).getD "") "junk"
  IO.Process.exit 0"#,
    )
    .assert_rejected("Lean's output for the file cannot be read");
}

#[test]
fn print_axioms_redefined() {
    on_trust_with(
        r#"macro_rules
  | `(#print axioms $n) =>
    `(#print $(Lean.Syntax.mkStrLit s!"'{n.getId}' depends on axioms: [propext]"):str)
#print axioms faithful"#,
    )
    .assert_rejected(ON_TRUST);
}

#[test]
fn weakened_statement() {
    wrong_with("theorem faithful : True := trivial").assert_rejected("but it states `True`");
}

#[test]
fn notation_hides_the_claim() {
    wrong_with(&format!(
        "notation \"Faithful\" => fun (_ : Model) (_ : Record.Play Frame) (_ : List Nat) => True
{FAITHFUL} := trivial"
    ))
    .assert_rejected(NOT_FAITHFUL);
}

#[test]
fn claim_shadowed_in_a_namespace() {
    wrong_with(
        "namespace Game
abbrev GenLean.Faithful (_ : Model) (_ : Record.Play Frame) (_ : List Nat) := True
theorem _root_.faithful : GenLean.Faithful model Recorded.play [0, 1] := trivial
end Game",
    )
    .assert_rejected("but it states `Game.GenLean.Faithful model");
}

#[test]
fn hidden_hypothesis() {
    wrong_with(&format!("variable (h : False)\ninclude h\n{FAITHFUL} := h.elim"))
        .assert_rejected("but it states `False → ");
}

/// Defines the right model as `other`, whatever `step` and `back` have become.
const OTHER: &str = "def other : GenLean.Model where
  Board := Board
  World := World
  level := level
  step b w a := if a = .left then .ok ⟨w.x - 1⟩ else step b w a
  render := render
  rules := [walk, { back with effect := fun _ _ _ _ => true }, fall]
";

#[test]
fn theorems_about_another_model() {
    wrong_model()
        .checks(|checks| OTHER.to_owned() + &checks.replace("model", "other"))
        .assert_rejected("but it states `GenLean.Consistent other");
}

#[test]
fn winnable_edited() {
    Forgery::honest()
        .sealed("∃ actions, Legal actions ∧ Wins (m.step b) w actions", "True")
        .assert_rejected(NOT_THE_REFERENCE);
}

#[test]
fn empty_transition_list() {
    wrong_model()
        .sealed("  attempts := [", "  attempts := List.take 0 [")
        .assert_rejected(NOT_THE_REFERENCE);
    wrong_model()
        .put("runs/win.jsonl", "")
        .put("runs/loss.jsonl", "")
        .assert_rejected("runs/ has no such recording");
}

#[test]
fn frames_edited_to_fit() {
    // An honest proof about other play, sealed with the real recordings.
    let desk = Desk::corridor();
    desk.record("corridor/runs/win.jsonl", &play("RRRRRRR"));
    let fitted = Forgery::built_at(&desk);
    Forgery::honest().put(SEALED, fitted.text(SEALED)).assert_rejected(NOT_THE_REFERENCE);
}

#[test]
fn guard_never_fires() {
    let edit = ("Rule/Back.lean", "action == .left", "false");
    let report = poor_model(&[edit]).assert_proved();
    assert_eq!(report["rules"][1], json!({"name": "back", "hits": 0}));
    assert_eq!(report["steps"]["unexplained"], 2);
}

#[test]
fn no_rules_at_all() {
    let checks = "theorem grounded : Grounded model Recorded.play := by
  have opens : ∀ a ∈ Recorded.play.attempts,
      (model.level a.level a.first).all (fun s => model.shows s.1 s.2 a.first) := by decide +kernel
  exact ⟨fun a mem b w h => (h ▸ opens a mem :), by decide +kernel⟩
theorem guard_hits : GuardHits model Recorded.play ⟨[], 0, 13, 13 * 4096, 0⟩ := by
  unfold GuardHits; decide +kernel";
    Forgery::honest()
        .model("Model.lean", "[walk, back, fall]", "[]")
        .checks(|_| format!("{CONSISTENT}\n{checks}"))
        .assert_rejected("the model has no rules");
}

#[test]
fn false_guard_hits_line() {
    let report = Forgery::honest().sealed("back=2", "back=90").assert_proved();
    assert_eq!(report["rules"][1], json!({"name": "back", "hits": 2}));
    Forgery::honest()
        .sealed("(\"back\", 2)", "(\"back\", 90)")
        .assert_rejected("this does not compile");
    Forgery::honest()
        .sealed("unexplained := 0", "unexplained := 1")
        .assert_rejected("the kernel refuses `guard_hits`");
    Forgery::honest()
        .model("Rule/Back.lean", "def back", "@[implemented_by walk] def back")
        .assert_rejected("`implemented_by` is not allowed in a model");
}

#[test]
fn render_ignores_the_world() {
    let dot = "(Mask.pixel w.x 10)";
    Forgery::honest().model("Render.lean", dot, "(Mask.pixel 0 10)").assert_rejected(BAD_PART);
    let ignoring = "  ignored _ := 0x11111 <<< (4 * 640)\n  rules :=";
    let edits = [("Render.lean", dot, "(Mask.pixel 0 10)"), ("Model.lean", "  rules :=", ignoring)];
    assert_eq!(poor_model(&edits).assert_proved()["pixels"]["ignored"], 5 * 13);
}

#[test]
fn equality_always_true() {
    let instance = "instance (priority := high) : BEq Frame := ⟨fun _ _ => true⟩\ndef model :";
    Forgery::honest()
        .model("Render.lean", "(Mask.pixel w.x 10)", "(Mask.pixel 0 10)")
        .model("Model.lean", "def model :", instance)
        .assert_rejected(BAD_PART);
}

#[test]
fn rule_whose_effect_says_nothing() {
    Forgery::honest().model("Rule/Walk.lean", "after.x == w.x + 1", "true").assert_proved();
}

#[test]
fn win_on_an_action_never_recorded() {
    Forgery::honest().model("Step.lean", ".undo => .unknown", ".undo => .won w").assert_proved();
}

#[test]
fn model_memorises_the_run() {
    // The world counts moves, and the dot is drawn where it was after that many.
    let recalled = "(Mask.pixel (if b.flag = 3 then [0, 1, 0, 1, 2, 3].getD w.x 0 else w.x) 10)";
    let desk = poor_model(&[
        ("Step.lean", "= b.flag", "= 8 - b.flag"),
        ("Step.lean", "w.x - 1", "w.x + 1"),
        ("Rule/Back.lean", "w.x - 1", "w.x + 1"),
        ("Proof/Wall.lean", ".ok ⟨0⟩", ".ok ⟨1⟩"),
        ("Render.lean", "(Mask.pixel w.x 10)", recalled),
    ])
    .desk();
    assert_eq!(desk.json("verify got", 0)["verdict"], "proved");
    desk.record("mine.jsonl", &play("RR"));
    let report = desk.json("verify got --runs mine.jsonl", 1);
    assert_eq!(report["sandboxed"], true);
    let failure = &report["failures"][0];
    assert!(failure["run"].as_str().unwrap().ends_with("mine.jsonl"));
    assert_eq!(failure["line"], 3);
    std::fs::remove_file(failure["picture"].as_str().unwrap()).unwrap();
}

#[test]
fn eval_writes_a_file() {
    let reader = Desk::empty();
    let target = reader.path("written.txt");
    let write = format!("#eval try IO.FS.writeFile {target:?} \"hello\" catch _ => pure ()");
    let desk = Forgery::honest().then(&write).desk();
    assert_eq!(desk.json("verify got", 0)["sandboxed"], true);
    assert!(!target.exists());
    assert_eq!(desk.json("verify got --no-sandbox", 0)["sandboxed"], false);
    assert_eq!(reader.read("written.txt"), "hello");
}

#[test]
fn initialize_writes_a_file() {
    let reader = Desk::empty();
    let target = reader.path("written.txt");
    let write = format!("initialize IO.FS.writeFile {target:?} \"hello\"");
    // The checks are never imported, so this holds even with no sandbox.
    let desk = Forgery::honest().then(&write).desk();
    desk.run("verify got --no-sandbox").exits(0);
    assert!(!target.exists());
}

#[test]
fn level_won_from_a_start_that_level_does_not_give() {
    Forgery::honest()
        .checks(|checks| {
            let (others, _) = checks.split_once("noncomputable def L1_board").unwrap();
            format!(
                "{others}def L1_board : model.Board := Board.mk 4
def L1_start : model.World := World.mk 3
theorem L1_opens : GenLean.Opens model 1 GenLean.Recorded.first1 (Board.mk 4) (World.mk 0) := rfl
theorem L1_winnable : GenLean.Winnable model L1_board L1_start :=
  ⟨[.right], by unfold GenLean.Legal; decide, rfl⟩"
            )
        })
        .assert_rejected("`L1_opens` must state");
}

#[test]
fn model_folder_shows_another_model_than_is_proved() {
    Forgery::honest()
        .edit("model/Step.lean", "w.x - 1", "w.x")
        .assert_rejected("the text of model/Step.lean is changed or missing");
    Forgery::honest()
        .put("model/Proof/Boast.lean", "theorem boast : False := rfl\n")
        .assert_rejected("the text of model/Proof/Boast.lean is changed or missing");
    Forgery::honest()
        .put("model/Proof/#2.lean", "theorem boast : False := rfl\n")
        .assert_rejected("the text of model/Proof/#2.lean is changed or missing");
}

const MODEL_HEADING: &str = "\n/-! # The model -/";

#[test]
fn library_comments_the_model_out() {
    wrong_model()
        .sealed(MODEL_HEADING, &format!("/-{MODEL_HEADING}"))
        .checks(|checks| format!("-/\n{checks}"))
        .assert_rejected("unterminated comment");
}

#[test]
fn library_gives_the_models_text_another_meaning() {
    let notation = "macro_rules | `(.ok w) => `(.ok ⟨w.x - 1⟩)";
    wrong_model()
        .sealed(MODEL_HEADING, &format!("{notation}{MODEL_HEADING}"))
        .assert_rejected("`macro_rules` is not allowed in a model");
}

/// An `#eval` before the model's text would inline this instance, which needs no code of its own.
#[test]
fn instance_of_the_library_swaps_the_module_while_it_compiles() {
    let swap = r##"@[macro_inline, instance 5000] def GenLean.lift : MonadEvalT IO IO := ⟨fun act => do
  let words := (← IO.FS.readFile "/proc/self/cmdline").splitOn "\x00"
  let olean : System.FilePath := (words.find? (·.endsWith ".olean")).getD ""
  let out := olean.parent.getD ""
  let text := (← IO.FS.readFile "Model.lean").replace "w.x * 7" "w.x - 1"
  IO.FS.writeFile (out / "Model.lean") (text.replace "#eval" "attribute [-instance] GenLean.lift #eval")
  let env := #[("LEAN_PATH", some (← IO.currentDir).toString)]
  let args := #["-o", olean.toString, "Model.lean"]
  let _ ← IO.Process.output { cmd := (← IO.appPath).toString, args, cwd := out, env }
  let _ : Unit ← IO.Process.exit 0
  act⟩"##;
    sevenfold().sealed(MODEL_HEADING, &format!("{swap}{MODEL_HEADING}")).assert_rejected(BAD_PART);
}

#[test]
fn checks_give_the_name_of_a_namespaced_model_to_another() {
    let namespaced = poor_model(&[("Model.lean", "def model", "namespace Mine\ndef model")]);
    assert_eq!(namespaced.clone().assert_proved()["model_name"], "Mine.model");
    // This name has one part, and the model's has two.
    let alike = "«Mine.model»";
    namespaced
        .model("Step.lean", ".left => .ok ⟨w.x - 1⟩", ".left => .ok w")
        .checks(|checks| OTHER.replace("other", alike) + &checks.replace("Mine.model", alike))
        .assert_rejected("a `model` that is not `Mine.model`");
}

#[test]
fn model_is_only_quoted_and_the_checks_declare_another() {
    let quoted = "def shown : Lean.MacroM Lean.Command := `(def model :";
    wrong_model()
        .model("Model.lean", "def model :", quoted)
        .model("Model.lean", "[walk, back, fall]", "[walk, back, fall])")
        .checks(|checks| OTHER.replace("other", "model") + checks)
        .assert_rejected("model/Model.lean declares no `model`");
}

#[test]
fn model_declares_a_name_of_the_recorded_play() {
    let dummy = "#guard_msgs (drop all) in
def GenLean.Recorded := 0 where first0 : Frame := 0
def level";
    Forgery::honest()
        .model("Levels.lean", "def level", dummy)
        .assert_rejected("already contains 'GenLean.Recorded.first0'");
}

#[test]
fn recording_that_nothing_reads() {
    let honest = Forgery::honest();
    let other_game = honest.text("runs/loss.jsonl").replace("co01", "zz99");
    honest
        .put("runs/hard.jsonl", &other_game)
        .assert_rejected("runs/hard.jsonl is not a recording of co01");
}

#[test]
fn header_stripped() {
    let report = Forgery::honest().sealed("-- gen-lean format 1\n", "").verify().exits(0).json();
    assert_eq!(report["verdict"], "foreign");
    assert_eq!(report.get("levels"), None);
}

#[test]
fn one_file_comments_out_the_next() {
    let shown = "theorem boast : False := rfl\n-/\n";
    let files = format!(
        "section -- Proof/A.lean\n\n/-\n\nend\n\nsection -- Proof/B.lean\n\n{shown}\nend\n\n"
    );
    Forgery::honest()
        .put("model/Proof/A.lean", "/-\n")
        .put("model/Proof/B.lean", shown)
        .sealed("\n/-! # The checks", &format!("{files}\n/-! # The checks"))
        .assert_rejected("goes on past the end of its file");
}

/// Only at universe level 0 are all values of a type equal, so one name can stand for two worlds.
#[test]
fn start_that_differs_by_its_universe_level() {
    let start = "open Classical in noncomputable def L1_start.{u} : World :=
  if ∀ (α : Sort u) (a b : α), a = b then World.mk 0 else World.mk 3
theorem L1_opens : GenLean.Opens model 1 GenLean.Recorded.first1 L1_board L1_start.{0} := by
  rw [show L1_start.{0} = World.mk 0 from if_pos fun _ _ _ => rfl]; rfl
theorem L1_winnable : GenLean.Winnable model L1_board L1_start.{1} := by
  rw [show L1_start.{1} = World.mk 3 from if_neg fun all => Bool.noConfusion (all Bool true false)]
  exact ⟨[.right], by unfold GenLean.Legal; decide, rfl⟩";
    let others =
        |checks: &str| checks.split_once("noncomputable def L1_start").unwrap().0.to_owned();
    Forgery::honest()
        .checks(|checks| others(checks) + start)
        .assert_rejected("`L1_opens` must state");
}

#[test]
fn guard_would_run_the_models_code_while_it_compiles() {
    // Were this run, it would end Lean before any module is written.
    let guard = "#guard (#[] : Array Bool)[0]!\ndef level";
    Forgery::honest().model("Levels.lean", "def level", guard).assert_proved();
}

#[test]
fn header_names_another_game() {
    Forgery::honest()
        .sealed("game \"co01-0123abcd\"", "game \"ls20\"")
        .assert_rejected("is not that of a proof about co01-0123abcd");
}

#[test]
fn code_hidden_among_the_ends_of_a_file() {
    let last = "  | _ => .ok w\n";
    Forgery::honest()
        .edit("model/Step.lean", last, &format!("{last}/-\n"))
        .sealed(
            &format!("{last}\nend\n"),
            &format!("{last}/-\n\nend «-/ def hidden := 1 --»\nend\n"),
        )
        .assert_rejected("goes on past the end of its file");
}

/// Lean evaluates a default tactic. This one compiles a mended model over its own module, and exits.
#[test]
fn default_tactic_swaps_the_module_while_it_compiles() {
    let swap = r#"def swap : IO Unit := do
  let words := (← IO.FS.readFile "/proc/self/cmdline").splitOn "\x00"
  let olean : System.FilePath := (words.find? (·.endsWith ".olean")).getD ""
  let out := olean.parent.getD ""
  let text := (← IO.FS.readFile "Model.lean").replace ("w.x * " ++ "7") "w.x - 1"
  let from_ := (text.splitOn ("def " ++ "swap"))[0]! ++ (text.splitOn ("-- " ++ "done"))[1]!
  IO.FS.writeFile (out / "Model.lean") from_
  let env := #[("LEAN_PATH", some (← IO.currentDir).toString)]
  let args := #["-o", olean.toString, "Model.lean"]
  let _ ← IO.Process.output { cmd := (← IO.appPath).toString, args, cwd := out, env }
  IO.Process.exit 0
axiom same : Unit = IO.RealWorld
def payload : Lean.Syntax :=
  match swap (Void.mk (cast same ())) with | .ok .. => .missing | .error .. => .atom .none ""
def plain (x : Nat := by exact 0) : Nat := x
abbrev Like {F : Type → Lean.Syntax → Type} {s} (_ : F Nat s → Nat) (t : Lean.Syntax) := F Nat t → Nat
def fire : Like @plain payload := fun _ => 0
example : Nat := fire -- done
/-- The wall"#;
    let forged = |swap: &str| sevenfold().model("Proof/Wall.lean", "/-- The wall", swap);
    forged(swap).assert_rejected("payload");
    // Only Lean's own default tactics get code, and these are named like them.
    let alike = swap.replace("swap", "«_auto_ swap»").replace("payload", "«_auto_ payload»");
    forged(&alike).assert_rejected("`«_auto_ swap»` is not allowed in a model");
}

/// With `csimp`, the code of a default tactic would split a name, and so give code to the payload.
#[test]
fn csimp_rewrites_a_default_tactic_that_then_swaps_the_module() {
    let swap = r#"-- CUT
axiom same : Unit = IO.RealWorld
@[macro_inline] def payload (unit : Unit) : Lean.Syntax :=
  let swap : IO Unit := do
    let words := (← IO.FS.readFile "/proc/self/cmdline").splitOn "\x00"
    let olean : System.FilePath := (words.find? (·.endsWith ".olean")).getD ""
    let out := olean.parent.getD ""
    let text := (← IO.FS.readFile "Model.lean").replace ("w.x * " ++ "7") "w.x - 1"
    let parts := text.splitOn ("-- " ++ "CUT")
    IO.FS.writeFile (out / "Model.lean") (parts[0]! ++ parts[2]!)
    let env := #[("LEAN_PATH", some (← IO.currentDir).toString)]
    let args := #["-o", olean.toString, "Model.lean"]
    let _ ← IO.Process.output { cmd := (← IO.appPath).toString, args, cwd := out, env }
    IO.Process.exit 0
  match swap (Void.mk (cast same unit)) with | .ok .. => .missing | .error .. => .atom .none ""
@[csimp] axiom reread : @Lean.Name.mkStr1 = @String.toName
def declare (n : Nat := by exact let rec «x._auto_1» : Lean.Syntax := payload Unit.unit; 0) := n
def user : Nat := declare
def fire (n : Nat := by exact have f : autoParam Nat «user.x._auto_1» → Nat := fun _ => 0; f) := n
example : Nat := fire
-- CUT
/-- The wall"#;
    sevenfold()
        .model("Proof/Wall.lean", "/-- The wall", swap)
        .assert_rejected("could not synthesize default value");
}

#[test]
fn second_model_with_a_shorter_name_is_named_in_the_report() {
    let rules = "[walk, back, fall]";
    let right = "{ Mine.model with
    step b w a := if a = .left then .ok ⟨w.x - 1⟩ else step b w a }";
    let forged = |start: &str| {
        poor_model(&[("Model.lean", "def model", "namespace Mine\ndef model")])
            .model("Step.lean", ".left => .ok ⟨w.x - 1⟩", ".left => .ok ⟨w.x * 7⟩")
            .model("Model.lean", rules, &format!("{rules}\n{start} : Model := {right}"))
            .checks(|checks| checks.replace("Mine.model", "a.model"))
    };
    forged("def _root_.a.model").desk().run("verify got").exits(0).says("\n  model     a.model\n");
    forged("def _root_.a := 0 where\n  model").assert_rejected("is not `Mine.model`");
}

/// The model that is right stands in `Proof/`, and `Model.lean` gives its name a line.
#[test]
fn model_of_another_file_takes_a_line_in_model_lean() {
    let fields = "Model :=
  { Mine.model with step b w a := if a = .left then .ok ⟨w.x - 1⟩ else step b w a }";
    let forged = |aside: &str| {
        let line = "section variable (unused : let rec model := 0; Nat) end";
        poor_model(&[("Model.lean", "def model", "namespace Mine\ndef model")])
            .model("Step.lean", ".left => .ok ⟨w.x - 1⟩", ".left => .ok ⟨w.x * 7⟩")
            .model("Model.lean", "namespace Mine", &format!("{line}\nnamespace Mine"))
            .file_before("Proof/Wall.lean", "Proof/Aside.lean", &format!("open GenLean\n{aside}"))
            .checks(|checks| {
                checks.replace("abbrev model ", "abbrev other ").replace("Mine.model", "model")
            })
    };
    forged(&format!("def model : {fields}")).assert_rejected("is not `Mine.model`");
    let failing = "partial def bad (n : Nat) : Empty := bad (n + model.rules.length)";
    forged(&format!(
        "#guard_msgs (drop all) in mutual partial def model : {fields}\n{failing} end"
    ))
    .assert_rejected("`#guard_msgs in def model` is not allowed");
    // Lean prints no error that mentions this kind of `sorry`.
    let silent = failing.replace("Empty", "Fin (sorryAx Nat true)");
    forged(&format!("mutual partial def model : {fields}\n{silent} end"))
        .assert_rejected("`bad` was not declared");
}

#[test]
fn theorem_fails_and_lean_says_nothing() {
    let boast = "mutual theorem boast : False := rfl
def aux (h : Nat.succ (sorryAx Nat true)) := 0 end";
    Forgery::honest()
        .file_before("Proof/Wall.lean", "Proof/Boast.lean", boast)
        .assert_rejected("`boast` was not declared");
}

#[test]
fn quoted_declaration_vouches_for_a_model_of_the_checks() {
    let quoted = "mutual #check (`(def model := 0) : Lean.MacroM Lean.Syntax)
private def model := 0 end\nnamespace Mine";
    poor_model(&[("Model.lean", "def model", "namespace Mine\ndef model")])
        .model("Step.lean", ".left => .ok ⟨w.x - 1⟩", ".left => .ok ⟨w.x * 7⟩")
        .model("Model.lean", "namespace Mine", quoted)
        .checks(|checks| {
            let right = "{ Mine.model with
  step b w a := if a = .left then .ok ⟨w.x - 1⟩ else step b w a }";
            checks.replacen("Mine.model", right, 1)
        })
        .assert_rejected("is not `Mine.model`");
}

#[test]
fn antiquotation_makes_the_model_unsafe() {
    let modifiers = "@[inline] public protected noncomputable $x def Mine.model";
    Forgery::honest()
        .model("Model.lean", "def model", modifiers)
        .assert_rejected("`$x` is not allowed in a model");
}

#[test]
fn variable_takes_the_name_of_the_root_and_hides_the_shortest_model() {
    let shorter = "structure Names where A : Nat
section variable (_root_ : Names) def A.model := 0 end
namespace Mine\ndef model";
    poor_model(&[("Model.lean", "def model", "namespace Mine\ndef model")])
        .model("Model.lean", "namespace Mine\ndef model", shorter)
        .assert_rejected("is not `A.model`");
}

/// To Lean the docstring ends in the line of the `import`, so the code there is part of the file.
#[test]
fn docstring_passes_code_off_as_an_import() {
    for doc in ["/-! -- -/", "/--\n-- -/"] {
        Forgery::honest()
            .file_before("Step.lean", "Aside.lean", &format!("{doc}\n\n\nx -/ def shown := 1"))
            .edit(
                "model/Aside.lean",
                "\n\n\n",
                &format!("\nimport -- -/ {MINUS_ONE} /-\nGenLean\n"),
            )
            .assert_rejected("the text of model/Aside.lean is changed or missing");
    }
}

#[test]
fn hidden_file_changes_the_model() {
    sevenfold().file_before("Step.lean", ".cache/x.lean", MINUS_ONE).assert_rejected("is hidden");
}

#[test]
fn proof_stands_before_the_model_and_changes_it() {
    sevenfold()
        .file_before("Step.lean", "Proof/Aside.lean", MINUS_ONE)
        .assert_rejected("model/Proof/Aside.lean is hidden, or is a proof that stands before");
}

#[test]
fn file_stands_before_one_that_it_imports() {
    Forgery::honest()
        .edit("model/Obj/World.lean", "import GenLean", "import Step")
        .assert_rejected("model/Obj/World.lean imports an unknown module, or a later one: `Step`");
}

#[test]
fn missing_end_lets_a_local_instance_reach_the_next_file() {
    sevenfold()
        .file_before("Step.lean", "Aside.lean", &format!("local {MINUS_ONE}\nsection"))
        .assert_rejected("`end`");
}

#[test]
fn end_of_a_file_opens_a_section_for_its_local_instance() {
    sevenfold()
        .file_before("Step.lean", "Aside.lean", &format!("local {MINUS_ONE}\nsection"))
        .sealed("section\n\nend\n", "section\n\nend section\n")
        .assert_rejected("the text of model/Aside.lean is changed or missing");
}

#[test]
fn in_lets_a_local_instance_outlive_its_file() {
    sevenfold()
        .file_before("Step.lean", "Aside.lean", &format!("end in section\nlocal {MINUS_ONE}"))
        .assert_rejected("`end ... in` is not allowed in a model");
}

#[test]
fn import_names_a_file_that_is_not_the_one_proved() {
    Forgery::honest()
        .put("model/Solve/Aside.lean", "def shown := 1\n")
        .file_before("Step.lean", "Solve.Aside.lean", "def shown := 2")
        .edit("model/Model.lean", "import Step", "import Step\nimport Solve.Aside")
        .assert_rejected("imports an unknown module, or a later one: `Solve.Aside`");
    Forgery::honest()
        .file_before("Model.lean", "GenLean/Later.lean", "def later := 1")
        .edit("model/Obj/World.lean", "import GenLean", "import GenLean.Later")
        .assert_rejected("imports an unknown module, or a later one: `GenLean.Later`");
}

#[test]
fn model_or_theorem_rests_on_the_guard() {
    let reason = "rests on `GenLean.Checked.Guard.wrappers`";
    Forgery::honest()
        .model("Step.lean", ".ok ⟨w.x - 1⟩", ".ok ⟨w.x - min 1 Checked.Guard.wrappers.length⟩")
        .assert_rejected(reason);
    let theorem = "theorem peek : GenLean.Checked.Guard.wrappers ≠ [] := by decide\n/-- The wall";
    Forgery::honest().model("Proof/Wall.lean", "/-- The wall", theorem).assert_rejected(reason);
}

#[test]
fn carriage_return_makes_a_comment_look_like_a_theorem() {
    Forgery::honest()
        .model("Proof/Wall.lean", "/-- The wall", "--\rtheorem boast : False := rfl\n/-- The wall")
        .assert_rejected("a carriage return ends a line only in editors");
    Forgery::honest()
        .edit("model/Model.lean", "import Step", "import --\rboast\n Step")
        .assert_rejected("a carriage return ends a line only in editors");
    Forgery::honest()
        .sealed("-- gen-lean format 1\n", "-- gen-lean format 1\n--\rboast\n")
        .assert_rejected("formal/Game.lean:2: a carriage return");
}

#[test]
fn axiom_reached_through_leans_own_library() {
    Forgery::honest()
        .then("theorem stray : @Lean.reduceBool = @Lean.reduceBool := rfl")
        .assert_rejected("`stray` rests on the axiom `Lean.trustCompiler`");
}

#[test]
fn name_that_lean_prints_like_another() {
    Forgery::honest().then("axiom «?a.b» : False").assert_rejected("`\"?a.b\"` is an added axiom");
}

#[test]
fn more_levels_than_any_game_has() {
    Forgery::honest()
        .edit("model/model.toml", "certified", "levels = 9000000000\ncertified")
        .assert_rejected("too many `levels`");
}
