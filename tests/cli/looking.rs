//! `gen-lean show` and `gen-lean diff`. They are run with no Lean in reach.

use serde_json::{Value, json};

use crate::corridor::{LOSS, WIN, line, play};
use crate::support::{Desk, Ran, files, repository};

/// Has `win.jsonl` of the corridor, and `tu93.jsonl.gz`.
fn desk() -> Desk {
    let desk = Desk::empty();
    desk.record("win.jsonl", &play(WIN));
    desk.write(
        "tu93.jsonl.gz",
        std::fs::read(repository("fixtures/tu93/runs/win.jsonl.gz")).unwrap(),
    );
    desk
}

fn look(desk: &Desk, args: &str) -> Ran {
    Ran::of(desk.command(args).env("GEN_LEAN_LEAN", "/no/lean").env("PATH", ""))
}

fn column(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn a_clearing_line_shows_the_solved_board_and_the_next_level() {
    let shown = look(&desk(), "show win.jsonl --lines 2,6 --rect 0,10,5,1").exits(0).stdout;
    let screens = [
        ("line 2, level 1: after right", "59585"),
        ("line 6, level 1: the solved board, after right", "55595"),
        ("line 6, level 2: the first screen", "95558"),
    ];
    let screens = screens.map(|(heading, row)| format!("{heading}\n   0\n   01234\n10 {row}\n"));
    assert_eq!(shown, screens.join("\n"));
}

#[test]
fn a_level_prints_a_few_screens_unless_all_are_asked_for() {
    let desk = desk();
    let few = look(&desk, "show tu93.jsonl.gz --level 1").exits(0).says("3 of 19 screens");
    few.says("the first screen").says("the solved board");
    let all = look(&desk, "show tu93.jsonl.gz --level 1 --all").exits(0);
    assert_eq!(all.stdout.matches("level 1:").count(), 19);
    look(&desk, "show win.jsonl").exits(0).says("    2         6-10         1      4    1     0");
}

#[test]
fn an_animation_has_each_grid_that_differs() {
    let report = look(&desk(), "show tu93.jsonl.gz --lines 21 --animation --rect 12,27,9,1 --json")
        .exits(0)
        .json();
    assert_eq!(column(&report["screens"], "tick"), json!([1, 2, 3, 4, 5, 6, null]));
    assert_eq!(
        [&report["screens"][0]["rows"], &report["screens"][6]["rows"]],
        [&json!(["099922000"]), &json!(["000222999"])]
    );
}

#[test]
fn objects_that_are_alike_share_a_line() {
    let desk = desk();
    let listed = look(&desk, "show tu93.jsonl.gz --level 1 --objects --rect 15,15,15,3").exits(0);
    let expected = "line 1, level 1: the first screen
colour 0: 3x3 at (21,15) (27,15)
colour 2: 3x3 at (18,15)
colour 4: 1x1 at (17,16)
colour 5: 3x3 at (24,15)
colour 9: 8 px in 3x3 at (15,15)
";
    assert_eq!(listed.stdout, expected);
    let report = look(&desk, "show win.jsonl --lines 2 --objects --json").json();
    assert_eq!(
        report["screens"][0]["objects"][2],
        json!({"colour": 9, "at": [1, 10], "size": [1, 1], "pixels": 1})
    );
}

#[test]
fn the_summary_points_at_the_steps_on_which_an_action_stops_working() {
    let desk = Desk::empty();
    desk.record("walk.jsonl", &play("RLLRLLD"));
    let ran = look(&desk, "diff walk.jsonl --summary").exits(0);
    assert!(ran.stdout.starts_with("down, 1 step: lost (1, as on 8); nothing (1, as on 8)\n"));
    ran.says("left, 4 steps: 1x1 {9} moves -1,+0 (2); nothing (2, as on 4,7)\n");
}

#[test]
fn digits_are_coloured_only_where_that_is_asked_for() {
    let desk = desk();
    let mut command = desk.command("show win.jsonl --lines 1 --rect 0,10,1,1");
    assert!(!Ran::of(&mut command).stdout.contains('\x1b'));
    Ran::of(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
        .says("\x1b[48;2;30;147;255m9");
}

#[test]
fn a_contact_sheet_has_the_crop_of_each_screen_and_overwrites_only_pictures() {
    let desk = desk();
    look(&desk, "show win.jsonl --level 1 --rect 0,10,2,1 --png sheet.png").exits(0);
    let file = std::io::Cursor::new(std::fs::read(desk.path("sheet.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut image = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut image).unwrap();
    // The walker is in the crop on four of the six screens, 20 pixels a side. The goal never is.
    let count = |colour| image.iter().filter(|&&pixel| pixel == colour).count();
    assert_eq!([count(9), count(8)], [4 * 20 * 20, 0]);
    let before = desk.read("win.jsonl");
    look(&desk, "show win.jsonl --png win.jsonl").exits(2).says("is not a picture");
    assert_eq!(desk.read("win.jsonl"), before);
}

#[test]
fn lean_takes_each_term_as_the_recorded_pixels() {
    let desk = desk();
    desk.run("new mine --from tu93.jsonl.gz").exits(0).says("1 bar");
    let term =
        |args: &str| look(&desk, &format!("show tu93.jsonl.gz --lean-term {args}")).exits(0).stdout;
    let terms = [
        ("first : Frame", term("--lines 1")),
        ("maze : Frame", term("--level 1")),
        ("player : Sprite", term("--level 1 --rect 15,15,3,3")),
        ("eye : Mask", term("--lines 1 --rect 15,15,3,3 --mask 4")),
        ("later : Frame", term("--level 2 --lines 19")),
        ("blue : Mask", term("--level 1 --mask 9")),
        ("second : Frame", term("--lines 2")),
    ];
    let defined = String::from_iter(terms.map(|(name, term)| format!("def {name} :=\n{term}")));
    let checks = "
#guard maze != first && maze.draw (player.moveTo 15 15) == first
#guard eye == player.maskOf 4 && eye.count == 1 && blue == first.maskOf 9
#guard Seen.object1 == player && Seen.object1Starts 0 == [(⟨15, 15⟩, 0)]
#guard (Seen.object1Starts 1).map (fun (p, q) => later.draw ((player.turn 3 3 q).moveTo p.x p.y)) == [later]
#guard second == (maze.draw (player.moveTo 21 15)).drawBar Seen.bar1 ⟨49, 50⟩
";
    desk.write(
        "mine/Terms.lean",
        format!("import GenLean\nimport Seen\nopen GenLean\n{defined}{checks}"),
    );
    desk.run("check mine --quick").exits(0);
}

#[test]
fn diff_tells_two_bars_apart() {
    let win = repository("fixtures/m0r0/runs/win.jsonl.gz");
    look(&desk(), &format!("diff {win:?} --lines 3-3"))
        .exits(0)
        .says("; 1x1 at (63,0) 5 -> 0; 1x1 at (0,63) 5 -> 0\n");
}

#[test]
fn diff_has_a_row_for_each_step_and_a_summary() {
    let desk = desk();
    let ran = look(&desk, "diff tu93.jsonl.gz --level 2").exits(0);
    assert_eq!(ran.stdout.lines().filter(|row| row.starts_with(char::is_numeric)).count(), 10);
    ran.says("\n22 right: 3x3 {4,9} (18,27) -> (24,27); 1 px 6 -> 0; 8 grids\n")
        .says("; WON\n")
        .says("right, 6 steps: 3x3 {4,9} moves +6,+0 (6); bar 6 -> 0 (6)")
        .says("bar 64x1 at (0,63): 6 -> 0, going left, on level 2\n");
    let report = look(&desk, "diff tu93.jsonl.gz --json").exits(0).json();
    let budgets = column(&column(&report["bars"], "budget"), "least");
    assert_eq!(budgets, json!([50, 50, 35, 20, 50, 60, 30, 50, 50]));
    let step = &look(&desk, "diff tu93.jsonl.gz --lines 22-22 --json").json()["changes"];
    let expected = json!([{
        "line": 22, "level": 2, "action": "ACTION4", "outcome": "ok", "grids": 8, "pixels": 19,
        "moved": [{"from": [18, 27], "to": [24, 27], "size": [3, 3], "colours": [4, 9]}],
        "appeared": [], "went": [],
        "recoloured": [{"from": 6, "to": 0, "pixels": 1, "at": [60, 63], "size": [1, 1], "bar": true}],
    }]);
    assert_eq!(*step, expected);
}

#[test]
fn play_that_proves_nothing_is_still_shown() {
    let desk = Desk::empty();
    let mut lines = play(&format!("{LOSS}CRR"));
    lines[6]["data"]["action_input"]["data"]["x"] = json!(99);
    lines.insert(4, line("ACTION4", Vec::new(), "GAME_OVER", 0));
    // The clearing step has only the next level's screen.
    lines[9]["data"]["frame"].as_array_mut().unwrap().remove(0);
    desk.record("odd.jsonl", &lines[1..]);
    let changes = &look(&desk, "diff odd.jsonl --json").exits(0).json()["changes"];
    assert_eq!(column(changes, "line"), json!([2, 3, 6, 7, 8, 9]));
    assert_eq!(column(changes, "outcome"), json!(["ok", "lost", "ok", "ok", "ok", "won"]));
    look(&desk, "diff odd.jsonl")
        .says("odd.jsonl:1: the play has no opening screen\n")
        .says("level 1, from line 1, whose right has no screen before it\n")
        .says("7 click off the screen: nothing")
        .says("9 right: its screen is not recorded; WON");
    look(&desk, "show odd.jsonl --lines 9")
        .exits(0)
        .says("odd.jsonl:9: the solved board is not recorded");
}

#[test]
fn bad_requests_name_their_cause() {
    let desk = desk();
    desk.write("cut.jsonl", desk.read("win.jsonl").replacen("NOT_FINISHED", "PAUSED", 2));
    for (args, cause) in [
        ("win.jsonl --level 3", "win.jsonl has no screen of level 3; its levels are 1, 2"),
        ("win.jsonl --level 0", "--level"),
        (
            "win.jsonl --lines 2,11-20",
            "no screen on lines 11-20; the first is on line 1, and the last on line 10",
        ),
        ("win.jsonl --lines 2 --level 2", "no screen of level 2 on line 2"),
        ("win.jsonl --lines 5-2", "runs backwards"),
        ("win.jsonl --lines two", "as in 15,20-24"),
        ("cut.jsonl", "cut.jsonl:1"),
        ("none.jsonl", "none.jsonl"),
        (".", "holds more than one recording"),
    ] {
        for command in ["show", "diff"] {
            look(&desk, &format!("{command} {args}")).exits(2).says(cause);
        }
    }
    for (args, cause) in [
        ("--rect 60,0,5,5", "within the screen"),
        ("--rect 0,0,0,5", "at least 1"),
        ("--rect 1,2,3", "as in 29,40,5,5"),
        ("--animation", "--lines"),
        ("--lean-term --mask 16", "--mask"),
        ("--png nowhere/a.png", "does not exist"),
    ] {
        look(&desk, &format!("show win.jsonl {args}")).exits(2).says(cause);
    }
    assert_eq!(files(&desk.path("")), ["cut.jsonl", "tu93.jsonl.gz", "win.jsonl"]);
}

#[test]
fn reports_shorten_the_toolkits_file_names() {
    let desk = Desk::corridor();
    let name = "0a1b2c3d-1111-4222-8333-444455556666/co01-0123abcd-3f2a9c1d-aaaa-4bbb-8ccc-ddddeeeeffff.jsonl";
    let mut lines = play("RU");
    lines[2]["data"]["frame"][0][0][0] = json!(7);
    desk.record(&format!("recordings/{name}"), &lines);
    let ran = desk.run("check corridor --quick --runs recordings").exits(1).says("*/*3f2a9c1d*:3,");
    assert!(!ran.stdout.contains("ddddeeeeffff"), "{}", ran.stdout);
    assert_eq!(
        desk.json("check corridor --quick --runs recordings", 1)["failures"][0]["run"],
        name
    );
    desk.shell("recordings", "gen-lean show */*3f2a9c1d* --lines 3").exits(0);
}

#[test]
fn the_manuals_examples_are_what_is_printed() {
    let (desk, page) =
        (Desk::empty(), std::fs::read_to_string(repository("docs/looking.md")).unwrap());
    page.split("```").skip(1).step_by(2).for_each(|block| desk.repeats(block));
}
