//! The auditor on a hand-written game. The tests of `verify` try whole forged archives on it.

use std::sync::LazyLock;
use std::time::Duration;

use super::*;
use crate::recording::Action;
use crate::toolchain::Limits;

const CONTRACT: [&str; 5] = [
    include_str!("../../lean/GenLean/Reference/Basics.lean"),
    include_str!("../../lean/GenLean/Reference/Record.lean"),
    include_str!("../../lean/GenLean/Reference/Model.lean"),
    include_str!("../../lean/GenLean/Reference/Claims.lean"),
    "namespace GenLean.Recorded
    def first0 : Frame := 0
    def attempt : Record.Attempt Frame := ⟨0, first0, [⟨.click 3 4, .won, some 0⟩]⟩
    def play : Record.Play Frame := ⟨[attempt], [attempt], 0⟩
    end GenLean.Recorded",
];

const GAME: &str = r#"import Reference
open GenLean Recorded
structure World where
  (moves : Nat)
deriving DecidableEq, Repr
abbrev model : Model where
  Board := Unit
  World := World
  level _ _ := some ((), ⟨0⟩)
  step _ w _ := .won w
  render _ _ := 0
  rules := [⟨"a \"rule\"", fun _ _ _ => true, fun _ _ _ _ => true⟩]
def L0_board : model.Board := ()
def L0_start : model.World := ⟨0⟩
theorem consistent : Consistent model play := by unfold Consistent; decide +kernel
theorem grounded : Grounded model play :=
  ⟨fun _ h _ _ _ => List.mem_singleton.mp h ▸ (by decide +kernel : model.shows () ⟨0⟩ 0 = true),
    by decide +kernel⟩
theorem guard_hits : GuardHits model play ⟨[("a \"rule\"", 1)], 0, 0, 4000 + 96, 0⟩ := by
  unfold GuardHits; decide +kernel
theorem faithful : Faithful model play [0] := fun _ h =>
  ⟨attempt, .head _, (List.mem_singleton.mp h).symm, (), ⟨0⟩, rfl, by decide +kernel,
    by decide +kernel, rfl⟩
theorem L0_opens : Opens model 0 first0 L0_board L0_start := rfl
theorem L0_shortest : Shortest model L0_board L0_start [.click 3 4] :=
  ⟨by unfold Legal; decide, rfl, fun | _ :: _, _, _ => Nat.le_add_left ..⟩
theorem L0_winnable : Winnable model L0_board L0_start := ⟨_, L0_shortest.1, L0_shortest.2.1⟩
/-- info: 'consistent' does not depend on any axioms -/
#guard_msgs in #print axioms consistent
/-- info: 'L0_winnable' depends on axioms: [propext] -/
#guard_msgs in #print axioms L0_winnable
"#;

struct Bench {
    lean: Lean,
    auditor: Auditor,
    reference: Module,
    game: Module,
}

static BENCH: LazyLock<Bench> = LazyLock::new(|| {
    let limits = Limits {
        timeout: Duration::from_secs(1200),
        memory_mb: 4000,
        jobs: 2,
    };
    let explicit = std::env::var_os("GEN_LEAN_LEAN").map(PathBuf::from);
    let lean = Lean::find(explicit.as_deref(), limits).unwrap().untrusted();
    let lines = CONTRACT.iter().flat_map(|text| text.lines());
    let lines: Vec<_> = lines.filter(|line| !line.starts_with("import")).collect();
    let reference = compile(&lean, "Reference", &lines.join("\n"), &[]);
    Bench {
        auditor: Auditor::prepare(&lean).unwrap(),
        game: compile(&lean, "Game", GAME, &[&reference]),
        reference,
        lean,
    }
});

fn compile(lean: &Lean, name: &str, text: &str, imports: &[&Module]) -> Module {
    let unit = Unit {
        name,
        what: "a test",
        text,
        imports,
        kernel: false,
    };
    let compiled = lean.compile(&unit).unwrap();
    (compiled.module).unwrap_or_else(|| panic!("{:#?}", compiled.messages))
}

/// Audits the game with more modules, which all import it and not each other.
fn audit_with(texts: &[&str], listed: &[&str]) -> Verdict {
    let bench = &*BENCH;
    let more = texts.iter().enumerate().map(|(n, text)| {
        let text = format!("import Game\n{text}");
        compile(&bench.lean, &format!("More{n}"), &text, &[&bench.game])
    });
    let modules: Vec<_> = [bench.game.clone()].into_iter().chain(more).collect();
    let request = Request {
        trusted: &[&bench.reference],
        untrusted: &modules.iter().collect::<Vec<_>>(),
        model: "model",
        wins: &[(0, 1)],
        listed: &listed.iter().map(|n| n.to_string()).collect::<Vec<_>>(),
    };
    bench.auditor.audit(&bench.lean, &request).unwrap()
}

#[track_caller]
fn assert_refused(verdict: Verdict, kind: Kind, declaration: &str) {
    let Verdict::Refused(refusal) = verdict else {
        panic!("{verdict:#?}")
    };
    let found = (refusal.kind, refusal.declaration.as_deref());
    assert_eq!(found, (kind, Some(declaration)), "{refusal}");
}

#[test]
fn figures_and_statements_are_read_from_what_was_proved() {
    let theorem = "notation \"Lie\" => World.moves
        private def helper := 1
        theorem mine (w : World) (h : Lie w ≠ 0) : ∃ n, w.moves = n + 1 :=
          Classical.byContradiction (· (Nat.exists_eq_succ_of_ne_zero h))";
    let verdict = audit_with(&[theorem, "private def helper := 2"], &["mine"]);
    let Verdict::Proved(proved) = verdict else {
        panic!("{verdict:#?}")
    };
    assert_eq!(proved.counts.hits, [("a \"rule\"".to_owned(), 1)]);
    assert_eq!((proved.counts.pixels, proved.won), (4096, vec![0]));
    assert_eq!(proved.shortest, [(0, vec![Action::Click { x: 3, y: 4 }])]);
    let names: Vec<_> = proved.theorems.iter().map(|t| t.name.as_str()).collect();
    let expected = "consistent faithful grounded guard_hits L0_winnable L0_shortest mine";
    assert_eq!(names.join(" "), expected);
    assert_eq!(
        proved.theorems[6].statement,
        "∀ (w : World), w.moves ≠ 0 → ∃ (n : Nat), w.moves = n + 1"
    );
    // Lean's own answers are pinned by `#guard_msgs` in `GAME`.
    assert_eq!(proved.theorems[0].axioms, [""; 0]);
    assert_eq!(proved.theorems[4].axioms, ["propext"]);
    assert_eq!(
        proved.theorems[6].axioms,
        ["propext", "Classical.choice", "Quot.sound"]
    );
}

#[test]
fn a_name_that_the_auditor_imports_keeps_the_meaning_that_the_file_gives_it() {
    let text = "def Lean.Expr := 7\ntheorem mine : Lean.Expr = 7 := rfl";
    let verdict = audit_with(&[text], &["mine"]);
    assert!(matches!(verdict, Verdict::Proved(_)), "{verdict:#?}");
}

#[test]
fn a_name_declared_twice_has_one_meaning() {
    let one = "def twice := 1\ntheorem one : twice = 1 := rfl";
    let two = "def twice := 2\ntheorem two : twice = 2 := rfl";
    assert_refused(audit_with(&[one, two], &[]), Kind::Kernel, "two");
}

#[test]
fn a_listed_theorem_must_be_a_theorem() {
    let verdict = audit_with(&[], &["L0_board"]);
    assert_refused(verdict, Kind::Claim, "L0_board");
}

#[test]
fn a_sorry_is_named_even_where_nothing_uses_it() {
    let verdict = audit_with(&["private theorem Mine.unused : False := sorry"], &[]);
    assert_refused(verdict, Kind::Axiom, "Mine.unused");
}

#[test]
fn a_level_claim_cannot_stand_alone() {
    let text = "theorem L1_winnable : GenLean.Winnable model L0_board L0_start := L0_winnable";
    assert_refused(audit_with(&[text], &[]), Kind::Claim, "L1_winnable");
}

#[test]
fn theorems_cannot_prove_each_other() {
    let forger = r#"import Lean.Environment
        open Lean
        def proves (name other : Name) : ConstantInfo :=
          .thmInfo { name, levelParams := [], type := .const ``False [], value := .const other [] }
        #eval show IO Unit from do
          let words := (← IO.FS.readFile "/proc/self/cmdline").splitOn "\x00"
          let some out := words.find? (·.endsWith ".olean") | return
          saveModuleData out `More0 { (default : ModuleData) with
            constants := #[proves `hen `egg, proves `egg `hen] }
          IO.Process.exit 0"#;
    assert_refused(audit_with(&[forger], &[]), Kind::Kernel, "hen");
}

#[test]
fn each_of_several_processes_checks_its_share() {
    let bench = &*BENCH;
    let replay = |first: u8, second: u8| {
        let text = format!(
            "theorem part0 : {first} = 1 := by decide +kernel
            theorem part1 : {second} = 1 := by decide +kernel"
        );
        let module = compile(&bench.lean, "Parts", &text, &[]);
        let found = (bench.auditor).replay(&bench.lean, &[], &[&module], Vec::new(), 2);
        found.unwrap().err().and_then(|refusal| refusal.declaration)
    };
    assert_eq!(replay(1, 1), None);
    assert_eq!(replay(0, 1).unwrap(), "part0");
    assert_eq!(replay(1, 0).unwrap(), "part1");
}
