//! Mistakes in a model's text are shown at the author's own file and line.

use crate::support::{Desk, Ran};

fn after_edit(path: &str, old: &str, new: &str) -> Ran {
    let desk = Desk::corridor();
    desk.edit(&format!("corridor/{path}"), old, new);
    desk.run("check corridor --quick")
}

#[test]
fn a_lean_error_quotes_the_authors_line() {
    let ran = after_edit("Rule/Walk.lean", "w.x + 1", "/- é→ -/ w.y + 1").exits(2);
    ran.says("error: Invalid field `y`")
        .says("--> corridor/Rule/Walk.lean:9:74")
        .says("9 |   effect _ w _ result");
}

#[test]
fn a_file_that_ends_too_soon_is_not_blamed_on_the_next() {
    after_edit("Rule/Back.lean", "w.x - 1", "(w.x -")
        .exits(2)
        .says("unexpected end of file")
        .says("--> corridor/Rule/Back.lean:9:");
}

#[test]
fn an_unknown_name_is_traced_to_what_is_missing() {
    let slips = "def a := Sprite.solid\ndef b := Mask.pixle\ndef c := walk\ndef d := Budget.full\ndef level";
    let desk = Desk::corridor();
    desk.edit("corridor/Levels.lean", "def level", slips);
    desk.edit("corridor/Render.lean", "open GenLean", "");
    desk.run("check corridor --quick")
        .exits(2)
        .says("add `import GenLean.Draw.Sprite`")
        .says("add `import GenLean.Kit.Budget`")
        .says("did you mean `Mask.pixel`?")
        .says("is defined at corridor/Rule/Walk.lean:6; add `import Rule.Walk`")
        .says("add `open GenLean` to this file");
}

#[test]
fn a_name_of_the_kit_needs_opening_and_must_not_be_defined_again() {
    let desk = Desk::corridor();
    desk.write(
        "corridor/Obj/A.lean",
        "import GenLean.Kit.Point\nopen GenLean\ndef a := Point.distance\n",
    );
    let twin =
        "import GenLean.Kit.Dir\nopen GenLean Kit\ninductive Dir | up\ndef b : List Dir := []\n";
    desk.write("corridor/Obj/B.lean", twin);
    let ran = desk.run("check corridor --quick").exits(2);
    ran.says("add `open GenLean Kit` to this file").says("the kit has this name too");
}

#[test]
fn a_type_in_a_signature_is_traced_to_its_module_unless_it_is_the_models_own() {
    let slips = [
        "def a : Sprite := ⟨1, 1⟩",
        "def b (r : Rect) := r.x",
        "namespace Mine\nstructure Point where\n  x : Nat\ndef c : Nat := Point.mk 1\nend Mine",
        "def d (n : Nat) := n.Budget",
        "def level",
    ];
    let ran = after_edit("Levels.lean", "def level", &slips.join("\n")).exits(2);
    let ran = ran.says("add `import GenLean.Draw.Sprite`").says("add `import GenLean.Kit.Rect`");
    let ran = ran.says("Point.mk 1").says("n.Budget");
    assert_eq!((ran.stdout + &ran.stderr).matches("is in our library").count(), 2);
}

#[test]
fn a_name_that_lean_has_taken_says_so() {
    after_edit("Levels.lean", "def level", "def outOfBounds := 1\ndef level")
        .exits(2)
        .says("`outOfBounds` has already been declared")
        .says("Lean or our library has this name");
}

#[test]
fn a_model_that_cannot_run_is_shown_where_it_fails() {
    let ran = after_edit("Rule/Walk.lean", "== w.x + 1", "== [1, 2][w.x]!").exits(2);
    assert!(!ran.stderr.contains("backtrace"));
    ran.says("`walk` can panic here").says("--> corridor/Rule/Walk.lean:9:");
    after_edit("Model.lean", "def model", "noncomputable def model")
        .exits(2)
        .says("--> corridor/Model.lean:10:");
}

#[test]
fn an_import_cycle_names_its_files() {
    after_edit("Obj/World.lean", "import GenLean", "import GenLean\nimport Step")
        .exits(2)
        .says("import cycle: Obj/World.lean → Step.lean → Obj/World.lean")
        .says("--> corridor/Step.lean:1:1");
}

#[test]
fn a_missing_module_gets_a_suggestion() {
    after_edit("Step.lean", "Obj.World", "Obj.Wrold")
        .exits(2)
        .says("--> corridor/Step.lean:1:1")
        .says("did you mean `Obj.World`?");
    after_edit("Step.lean", "Obj.World", "Mathlib.Tactic")
        .exits(2)
        .says("a model cannot import `Mathlib.Tactic`");
}

#[test]
fn a_clash_of_names_shows_both_places() {
    after_edit("Rule/Walk.lean", "def walk", "private def back")
        .exits(2)
        .says("`back` is already defined at corridor/Rule/Back.lean:6")
        .says("--> corridor/Rule/Walk.lean:6:13");
    after_edit("Step.lean", "def step", "def grounded")
        .exits(2)
        .says("`grounded` belongs to the sealed file");
}

#[test]
fn every_rule_is_listed_once() {
    after_edit("Model.lean", "back, ", "")
        .exits(2)
        .says("`model` leaves out the rule `back`")
        .says("--> corridor/Rule/Back.lean:6:5");
    after_edit("Model.lean", "back, ", "back, back, ").exits(2).says("two rules named \"back\"");
}

#[test]
fn refused_constructs_are_shown_where_they_stand() {
    for (line, word, code) in [
        ("#eval 1", "#eval", 2),
        ("initialize pure ()", "initialize", 2),
        ("unsafe def f := 1", "unsafe", 2),
        ("@[implemented_by step] def f := step", "implemented_by", 2),
        ("@[extern \"f\"] def f := 1", "extern", 2),
        ("macro \"f\" : term => `(1)", "macro", 2),
        ("set_option debug.skipKernelTC true", "debug.skipKernelTC", 2),
        ("axiom f : False", "axiom", 1),
        ("def f : Nat := sorry", "sorry", 1),
        ("theorem f : 1 = 1 := by native_decide", "native_decide", 1),
    ] {
        after_edit("Rule/Fall.lean", "open GenLean", line)
            .exits(code)
            .says(&format!("`{word}`"))
            .says("--> corridor/Rule/Fall.lean:3:");
    }
}

#[test]
fn a_mistake_in_model_toml_is_shown_at_its_line() {
    after_edit("model.toml", "certified", "certifed")
        .exits(2)
        .says("unknown field `certifed`")
        .says("--> corridor/model.toml:4:1");
    for list in ["human_baseline = [9, 0]", "open_levels = [0]", "human_baseline = 20"] {
        after_edit("model.toml", "certified", &format!("{list}\ncertified"))
            .says("--> corridor/model.toml:4:");
    }
}

#[test]
fn line_ends_make_no_difference_and_pasted_characters_are_named() {
    let desk = Desk::corridor();
    let clean = desk.json("corridor --no-check", 0);
    for (path, end) in [("model.toml", "\r"), ("Step.lean", "\r"), ("Model.lean", "\r\n")] {
        let path = format!("corridor/{path}");
        desk.write(&path, format!("\u{feff}{}", desk.read(&path).replace('\n', end)));
    }
    assert_eq!(desk.json("corridor --no-check", 0)["sha256"], clean["sha256"]);
    for (path, old) in [("model.toml", "game = "), ("Rule/Walk.lean", "def walk ")] {
        after_edit(path, old, &format!("{}\u{a0}", old.trim_end()))
            .exits(2)
            .says("U+00A0, is not an ordinary space");
    }
}

#[test]
fn a_stuck_kernel_names_the_definition_and_the_cause() {
    let desk = Desk::corridor();
    let next = "def next (x : Nat) : Nat := ([x + 1, x + 2].mergeSort).headD 0\n\n/-- Right";
    desk.edit("corridor/Rule/Walk.lean", "/-- Right", next);
    desk.edit("corridor/Rule/Walk.lean", "== w.x + 1", "== next w.x");
    desk.run("check corridor")
        .exits(3)
        .says("the replay passed, but the kernel is stuck")
        .says("`next` uses a sort by well-founded recursion")
        .says("--> corridor/Rule/Walk.lean:5:");
}

#[test]
fn a_kernel_that_runs_out_names_the_definition_and_the_cause() {
    let desk = Desk::corridor();
    let slow = "(List.range 4096).all (fun i => (List.range 30).all (· < i + w.x + 30)) && after.x";
    desk.edit("corridor/Rule/Walk.lean", "after.x", slow);
    desk.run("check corridor --memory 900")
        .exits(3)
        .says("ran out of memory while checking the proof")
        .says("The kernel was running the model on the recorded steps.")
        .says("`walk` uses a long loop, which is slow in the kernel")
        .says("--> corridor/Rule/Walk.lean:9:");
}
