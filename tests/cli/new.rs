//! `gen-lean new`, and the tutorial that starts with it.

use crate::corridor::{WIN, play};
use crate::support::{Desk, files, repository};

#[test]
fn a_starter_passes_at_once_and_builds_with_lake() {
    let desk = Desk::empty();
    desk.record("my play.jsonl", &play(WIN));
    desk.run("new mine --from 'my play.jsonl'").exits(0).says("claims very little");
    for level in ["level-1.png", "level-2.png", "level-2.txt"] {
        assert!(desk.path("mine/screens").join(level).is_file());
    }
    desk.shell("mine", "lake build --wfail").exits(0);
    let checked = desk.run("check mine --quick").exits(0).says("0 of 2 won").says("9, 8 uncovered");
    assert!(!checked.stdout.contains("`level` gives `none`"), "{}", checked.stdout);
    assert!(desk.read("mine/Seen.lean").contains("Sprite.ofRows 1 [0x9]"));
    assert!(desk.read("mine/AGENTS.md").contains("`gen-lean guide`"));

    let built = desk.run("mine --no-check").exits(0);
    assert!(built.stderr.starts_with("warning: mine still has the starter's description"));
    assert_eq!(built.stderr.matches("starter's description").count(), 1);
    desk.edit("mine/model.toml", "A starter model.", "Walk right.");
    desk.edit("mine/Model.lean", "A starter model of", "A model of");
    let warning = desk.json("mine --no-check", 0)["warnings"][0].take();
    assert!(warning.as_str().unwrap().ends_with("; rewrite `how_it_plays` in model.toml"));
    desk.edit("mine/model.toml", "Not worked out yet.", "The goal is red.");
    assert_eq!(desk.json("mine --no-check", 0).get("warnings"), None);
}

#[test]
fn a_copy_has_every_file_of_the_built_in_model() {
    let desk = Desk::empty();
    desk.run("new mine --from ft09").exits(0);
    for path in files(&repository("fixtures/ft09")) {
        let [copy, original] = [desk.path("mine"), repository("fixtures/ft09")]
            .map(|folder| std::fs::read(folder.join(&path)).unwrap());
        assert!(copy == original, "{path}");
    }
}

#[test]
fn nothing_is_overwritten_and_a_failure_leaves_nothing() {
    let desk = Desk::empty();
    desk.write("mine/notes.md", "Thoughts.");
    desk.run("new mine --from ar25").exits(2).says("is not empty");
    desk.record("idle.jsonl", &play(""));
    desk.run("new other --from idle.jsonl").exits(2).says("idle.jsonl");
    assert_eq!(files(&desk.path("")), ["idle.jsonl", "mine/notes.md"]);
}

/// A `lean` or `toml` block is a file, named by its first line.
#[test]
fn the_tutorial_does_what_it_says() {
    let tutorial = std::fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let desk = Desk::empty();
    for block in tutorial.split("```").skip(1).step_by(2) {
        if let Some(file) = block.strip_prefix("lean\n-- ").or(block.strip_prefix("toml\n# ")) {
            let (path, text) = file.split_once('\n').unwrap();
            desk.write(path, text);
            continue;
        }
        desk.repeats(block);
    }
    let archived = files(&desk.path("archive"));
    let sealed = archived.iter().find(|path| path.ends_with("formal/Game.lean"));
    assert!(desk.read(&format!("archive/{}", sealed.unwrap())).contains("theorem L0_winnable"));
}
