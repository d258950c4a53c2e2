//! Any Lean type can be a `World`, and what its `Repr` prints can only be data.

use crate::corridor::play;
use crate::support::{ARCHIVE, Desk};

/// The corridor, with more fields in its world and definitions before that.
fn with_fields(before: &str, fields: &str) -> Desk {
    let desk = Desk::corridor();
    let world = "corridor/Obj/World.lean";
    desk.edit(world, "/-- The dot. -/", before);
    desk.edit(world, "  x : Nat\n", &format!("  x : Nat\n{fields}\n"));
    for file in ["Step", "Levels", "Proof/Wall"] {
        let path = format!("corridor/{file}.lean");
        let worlds = ["w.x + 1", "w.x - 1", "0"].iter();
        let text = worlds.fold(desk.read(&path), |text, x| {
            text.replace(&format!("⟨{x}⟩"), &format!("{{ x := {x} }}"))
        });
        desk.write(&path, text);
    }
    desk
}

/// Proves the model in every way, and returns its sealed file.
fn sealed(desk: &Desk) -> String {
    let report = desk.passes_alike("corridor");
    assert_eq!(desk.json("corridor --no-check --out other", 0)["sha256"], report["sha256"]);
    desk.record("mine.jsonl", &play("RLRL0RLD"));
    assert_eq!(desk.json("verify archive --runs mine.jsonl", 0)["verdict"], "proved");
    desk.shell(ARCHIVE, "lean formal/Game.lean").exits(0);
    desk.read(&format!("{ARCHIVE}/formal/Game.lean"))
}

#[test]
fn keywords_decidable_proofs_and_private_constructors_are_written_out() {
    let desk = with_fields(
        "inductive Side where\n  | private near\n  | private far (n : Nat)\nderiving DecidableEq, Repr
structure Mark where\n  private mk ::\n  side : Side\nderiving DecidableEq, Repr
def mark : Mark := ⟨.far 2⟩",
        "  «end» : Nat := 1\n  small : «end» < 5 := by decide\n  mark : Mark := mark\n  slot : Fin 3 := 2",
    );
    let written =
        "«end» := 1, small := (by decide +kernel), mark := { side := Side.far 2 }, slot := 2 }";
    assert!(sealed(&desk).contains(written));
}

#[test]
fn a_long_world_is_written_out_on_many_lines() {
    let desk = with_fields(
        "structure Spot where\n  (x y : Nat)\nderiving DecidableEq, Repr
inductive Past where\n  | of (spots : List Spot) (count : Nat)\nderiving DecidableEq, Repr",
        "  past : Past := .of (List.replicate 120 ⟨1, 2⟩) 120\n  last : Nat := 7",
    );
    assert!(sealed(&desk).contains("{\n   x := 1, y := 2 }] 120, last := 7 }"));
}

#[test]
fn the_kernel_computes_a_world_that_cannot_be_written() {
    let fields =
        "  odd : { l : List Nat // l ≠ [] } := ⟨[1], nofun⟩\n  any : ∀ n, n + x ≥ x := by omega";
    let desk = with_fields("", fields);
    assert!(sealed(&desk).contains("(GenLean.Check.walk game board0 Recorded.part"));
}

#[test]
fn the_kernel_computes_a_board_that_is_printed_wrongly() {
    let desk = Desk::corridor();
    let lossy = "DecidableEq\n\ninstance : Repr Board := ⟨fun _ _ => \"{ flag := 3 }\"⟩";
    desk.edit("corridor/Obj/World.lean", "DecidableEq, Repr", lossy);
    assert!(sealed(&desk).contains("def board1 := (Option.get _ starts1).1"));
}

#[test]
fn the_kernel_is_spared_a_costly_part_of_the_board_that_no_step_reads() {
    let desk = Desk::corridor();
    desk.edit("corridor/Obj/World.lean", "  flag : Nat\n", "  flag : Nat\n  hint : Nat\n");
    let hint = "Fast.loop 500 0 fun i a => Fast.loop 500 a fun j b => (b + i * j + number) % 1000";
    desk.edit("corridor/Levels.lean", "3 + number", &format!("3 + number, {hint}"));
    desk.run("corridor --memory 1500").exits(0);
    assert!(desk.read(&format!("{ARCHIVE}/formal/Game.lean")).contains("theorem starts0 "));
}

#[test]
fn a_checkpoint_cannot_add_a_command() {
    let desk = Desk::corridor();
    let trace = desk.path("it ran");
    let printed = format!("\n#eval IO.FS.writeFile {trace:?} \"\"");
    let instance = format!(
        "\ninstance : Repr World := ⟨fun w _ => .text (s!\"World.mk {{w.x}}\" ++ {printed:?})⟩\n"
    );
    let world = desk.read("corridor/Obj/World.lean");
    desk.write(
        "corridor/Obj/World.lean",
        world.trim_end().trim_end_matches(", Repr").to_owned() + &instance,
    );
    let sealed = sealed(&desk);
    assert!(!sealed.split_once("# The checks").unwrap().1.contains("#eval"));
    desk.run("verify archive --runs mine.jsonl --no-sandbox").exits(0);
    desk.run("solve corridor --level 1 --effort 100000").exits(0).says("printed no Lean terms");
    assert!(!trace.exists());
}

#[test]
fn a_false_guard_stops_a_build_though_the_judge_passes_over_it() {
    let desk = Desk::corridor();
    desk.write("corridor/Proof/Test.lean", "import Model\n#guard 1 == 2\n");
    desk.run("corridor").exits(2).says("corridor/Proof/Test.lean:2:");
}
