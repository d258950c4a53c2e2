//! What a sealed file holds beside the model: how much of the library, and where its checks are cut.

use crate::corridor::play;
use crate::support::{ARCHIVE, Desk, Ran};

fn sealed(desk: &Desk) -> String {
    desk.read(&format!("{ARCHIVE}/formal/Game.lean"))
}

#[test]
fn only_the_library_that_a_model_uses_is_sealed() {
    let desk = Desk::corridor();
    desk.edit("corridor/Render.lean", "import Obj.World", "import Obj.World\nimport GenLean.Kit");
    desk.edit("corridor/Render.lean", "(Mask.pixel w.x 10)", "(Mask.disc w.x 10 0)");
    let report = desk.passes_alike("corridor");
    assert!(!report["warnings"].to_string().contains("library"), "{report}");
    let text = sealed(&desk);
    assert!(text.contains("def disc ") && text.contains("def discInHalves "));
    assert!(!text.contains("def discBetween ") && !text.contains("GenLean/Kit/Camera.lean"));
}

/// The proof of an index uses `simp`, which no word of the model tells.
#[test]
fn a_model_that_needs_more_than_it_seems_to_gets_all_that_it_imports() {
    let desk = Desk::corridor();
    let first = "def first (x : Nat) xs p := (GenLean.Fast.update (x :: xs) p id)[0]";
    desk.write("corridor/Proof/First.lean", format!("import Model\n{first}"));
    desk.run("corridor").exits(0);
    assert!(sealed(&desk).contains("def flipY "));
}

#[test]
fn heavy_steps_are_cut_at_the_same_places_whatever_the_cache_holds() {
    let desk = Desk::corridor();
    // The kernel looks at the head alone, which keeps the test quick.
    let heavy = "def ticks (x : Nat) := (List.replicate 40000 (x + 1)).headD 0 - x\ndef step";
    desk.edit("corridor/Step.lean", "def step", heavy);
    desk.edit("corridor/Step.lean", "w.x - 1", "w.x - ticks w.x");
    desk.record("corridor/runs/long.jsonl", &play(&"RL".repeat(10)));
    desk.run("check corridor --quick").exits(0);
    desk.record("corridor/runs/long.jsonl", &play(&"RL".repeat(36)));
    let report = desk.json("corridor", 0);
    assert!(sealed(&desk).contains("Part.rejoin ("));

    let mut afresh = desk.command("corridor --no-check --out other --jobs 1 --json");
    let afresh = Ran::of(afresh.env("XDG_CACHE_HOME", desk.path("cache"))).exits(0).json();
    assert_eq!(afresh["sha256"], report["sha256"]);
}

#[test]
fn a_model_can_ask_for_fewer_steps_in_a_theorem() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check").exits(0);
    assert!(!sealed(&desk).contains("Part.rejoin ("));
    desk.edit("corridor/model.toml", "certified", "steps_per_theorem = 1\ncertified");
    desk.run("corridor").exits(0);
    assert!(sealed(&desk).contains(".drop 1).take 1)"));
    desk.record("mine.jsonl", &play("RLRLRLD"));
    desk.run("verify archive --runs mine.jsonl").exits(0);

    desk.edit("corridor/model.toml", "= 1", "= 0");
    desk.run("check corridor").exits(2).says("model.toml:4");
}
