//! Mistakes that the published models make, each put into a copy of ours.
//!
//! A report should be enough to find and mend its mistake.

use crate::support::Desk;

/// Makes each edit, given as a file, its old text and its new text, and returns the report.
fn report(game: &str, edits: &[(&str, &str, &str)]) -> String {
    let desk = Desk::empty();
    desk.run(&format!("new {game} --from {game}")).exits(0);
    for (path, old, new) in edits {
        desk.edit(&format!("{game}/{path}"), old, new);
    }
    let ran = desk.run(&format!("check {game} --quick")).exits(1);
    let steady = |line: &str| match line.strip_prefix("  picture   ") {
        Some(path) => {
            assert!(std::fs::read(path).unwrap().starts_with(b"\x89PNG"));
            format!("  picture   CACHE/{}\n", path.rsplit('/').next().unwrap())
        }
        None if line.starts_with("  Lean   ") => String::new(),
        None => format!("{line}\n"),
    };
    ran.stdout.lines().map(steady).collect()
}

#[test]
fn action5_is_thought_inert() {
    let rule = "Rule/Act5Cycles.lean";
    let edits = [
        ("Step.lean", "pay b { w with selected := b.next w.selected }", ".ok w"),
        (
            rule,
            "selects the next thing that can move, bands before pieces and wrapping round. It costs\n\
             one, even where there is nothing else to select.",
            "does nothing.",
        ),
        (rule, "act5_cycles", "act5_inert"),
        (rule, "{ w with selected := b.next w.selected, used := Nat.succ w.used }", "w"),
    ];
    insta::assert_snapshot!(report("ar25", &edits));
}

#[test]
fn pieces_are_thought_to_block_each_other() {
    let edits = [
        (
            "Obj/World.lean",
            "(edge a)",
            "(edge a) &&\n    \
             (let next := Layout.moved l w.selected a\n     \
             !Mask.meets (b.cells next .first) (b.cells next .second))",
        ),
        ("Rule/BlockedPushFree.lean", "the edge,", "the edge or into a piece,"),
    ];
    insta::assert_snapshot!(report("ar25", &edits));
}

#[test]
fn the_clearing_push_is_thought_to_cost() {
    let rule = "Rule/PushCostsOne.lean";
    let edits = [
        (rule, ", unless it clears the level", ""),
        (rule, "cond r.isWon w.used (Nat.succ w.used)", "Nat.succ w.used"),
    ];
    insta::assert_snapshot!(report("ar25", &edits));
}

#[test]
fn a_diamond_is_thought_to_be_hit_by_manhattan_distance() {
    let edits = [
        (
            "Obj/Group.lean",
            "Nat.ble x (Nat.add d.x 2) && Nat.ble d.x (Nat.add x 2) &&\n    \
             Nat.ble y (Nat.add d.y 2) && Nat.ble d.y (Nat.add y 2)",
            "Nat.ble ((x - d.x) + (d.x - x) + (y - d.y) + (d.y - y)) 2",
        ),
        ("Rule/ClickSelects.lean", "in the 5 x 5 square round", "on"),
        ("Rule/ClickSelects.lean", "squares", "diamonds"),
    ];
    insta::assert_snapshot!(report("r11l", &edits));
}

#[test]
fn absorbing_is_thought_to_need_equal_centres() {
    let edits = [
        (
            "Obj/Paint.lean",
            "Mask.overlaps discShape p.x p.y discShape g.x g.y",
            "Nat.beq p.x g.x && Nat.beq p.y g.y",
        ),
        ("Rule/Absorb.lean", "touching a", "on the centre of a"),
        ("Rule/PaintStays.lean", "clear of paint", "on the centre of no block of paint"),
    ];
    insta::assert_snapshot!(report("r11l", &edits));
}

#[test]
fn the_bar_is_thought_to_have_no_limit() {
    let edits = [
        ("Obj/World.lean", "Nat.ble 59 w.spent", "false"),
        ("Rule/Bar.lean", "one of the 60 on the bar", "one unit of the bar"),
        ("Model.lean", "import Rule.OutOfClicks\n", ""),
        ("Model.lean", "outOfClicks, ", ""),
        ("Rule/OutOfClicks.lean", "/-- The 60th", "/- The 60th"),
        ("Rule/OutOfClicks.lean", "else. -/", "else."),
        ("Rule/OutOfClicks.lean", "w.selected\n", "w.selected -/\n"),
    ];
    insta::assert_snapshot!(report("r11l", &edits));
}
