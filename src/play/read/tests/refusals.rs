//! Files that cannot serve, and files that are not wanted.

use super::super::{gather, limits};
use super::*;

fn short_play() -> String {
    toolkit(&[goes_on(0, 0, 0), line(1, &[1, 2, 3], "NOT_FINISHED", 0)])
}

#[test]
fn a_bad_grid_is_an_error_at_its_line_even_inside_an_animation() {
    let row = format!(", {:?}]", [5; 64]);
    for (old, new, cause) in [
        ("[[5, 1,", "[[5, 16,", "pixel 1,0 is 16"),
        ("[[5, 1,", "[[5, -1,", "pixel 1,0 is -1"),
        ("[[5, 1,", "[[5, 1.5,", "pixel 1,0 is 1.5"),
        ("[[5, 1,", "[[1,", "row 0 has 63 colours"),
        ("[[5, 1,", "[[5, 5, 1,", "row 0 has 65 colours"),
        (&row, "]", "it has 63 rows"),
        ("[[5, 1,", "[[], [5, 1,", "it has 65 rows"),
    ] {
        let text = short_play().replace(&grid(1), &grid(1).replace(old, new));
        assert_refused(text.as_bytes(), &format!("run:2: grid 1 of `frame`: {cause}"));
    }
}

#[test]
fn a_grid_must_be_in_a_list() {
    let text = short_play().replace(&format!("[{}]", grid(0)), &grid(0));
    assert_refused(text.as_bytes(), "run:1: `frame` is one grid");
}

#[test]
fn a_bad_field_is_named() {
    for (old, new, start) in [
        ("ACTION1", "ACTION8", "run:2: unknown action `ACTION8`"),
        ("NOT_FINISHED", "PAUSED", "run:1: `state`: \"PAUSED\" is not NOT_FINISHED"),
        ("\"levels_completed\":0", "\"levels_completed\":-1", "run:1: `levels_completed`"),
        ("levels_completed", "stage", "run:1: no `levels_completed`"),
        ("action_input", "deed", "run:2: the screen changes, and the line has no `action`"),
        ("\n", ",\n", "run:1: a comma follows the JSON object"),
        ("}\n", ",}\n", "run:1: not valid JSON at column"),
        (GAME, "a -/ b", "run:1: `game_id` is not an id"),
        ("\n", "\r", "run:1: a second JSON object starts at column"),
    ] {
        assert_refused(short_play().replace(old, new).as_bytes(), start);
    }
}

#[test]
fn only_the_last_line_may_be_cut() {
    let text = short_play();
    let cut = format!("{text}{}\n{text}", &text[..500]);
    assert_refused(cut.as_bytes(), "run:3: the line is cut off");
    assert_refused(format!("{text}}}").as_bytes(), "run:3: not a JSON object");
    let packed = gzip(text.as_bytes());
    assert_refused(&packed[..packed.len() - 4], "run:3: the gzip data is cut off");
}

#[test]
fn resets_are_lost_actions_only_when_the_screen_changes() {
    let resets = |second| write("benchmarking", "one", &[goes_on(0, 0, 0), goes_on(0, second, 0)]);
    assert_eq!(accept(resets(0)).attempts.len(), 2);
    assert_refused(resets(1).as_bytes(), "run: the actions were lost");
    let after_a_good_play =
        write("human", "two", &[goes_on(0, 0, 0), goes_on(1, 1, 0)]) + &resets(1);
    assert_refused(after_a_good_play.as_bytes(), "run: the actions were lost");
}

#[test]
fn a_file_without_screens_or_steps_gets_its_own_cause() {
    let no_frames = short_play().replace("\"frame\":[[[", "\"other\":[[[");
    assert_refused(no_frames.as_bytes(), "run: no frames were recorded");
    for (text, start) in [
        (&br#"{"data":{"action_input":{"id":4}}}"#[..], "run: the file holds actions only"),
        (b" \r\n", "run: the file is empty"),
        (b"\xff\xfe{\0", "run:1: the text is UTF-16"),
        (b"{\n}", "run: no line has an action and a grid"),
        (b"{\0}\0", "run:1: the text is UTF-16"),
        (b"{\"data\": \"caf\xe9\"}", "run:1: the text is not UTF-8"),
        (b"\xfd7zXZ\0", "run:1: this is packed with xz; unpack it"),
        (b"\x89PNG\0", "run:1: this is not UTF-8 text"),
        (b"version https://git-lfs.github.com/spec/v1\nsize 9", "run:1: this is a Git LFS pointer"),
        (b"{'data': {}}", "run:1: this is a Python dict"),
        (
            br#"{"data":{"action_input":"RESET"}}"#,
            "run:1: `action_input`: invalid type: string \"RESET\", expected an object",
        ),
        (b"[1, \"up\"]", "run: this is an action list, with no screens. `gen-lean play"),
        (b"up up\nleft", "run: this is an action list"),
        (b"{\"action\": \"move_up\", \"frame\": \"1.png\"}", "run: this is an action list"),
        (b"{\"action\": \"jump\"}", "run:1: unknown action `jump`"),
    ] {
        assert_refused(text, start);
    }
}

#[test]
fn the_line_that_a_refusal_shows_is_accepted() {
    let message = read("run", &br#"{"move": "LEFT"}"#[..]).unwrap_err().to_string();
    let shown = message.lines().find(|line| line.contains("[GRID]")).unwrap();
    let step = shown.replace("GRID", &grid(1));
    let recording = accept(format!("{}\n{step}", step.replace("ACTION1", "RESET")));
    assert_eq!(recording.attempts[0].steps.len(), 1);
}

#[test]
fn input_past_a_limit_is_refused() {
    assert_refused(std::io::repeat(b'x'), "run:1: the line is longer than the limit");
    assert_refused(std::io::repeat(b'\n'), "run:1000001: the file has more than the limit");
    let deep = short_play().replace("[[1]]", &("[".repeat(200) + &"]".repeat(200)));
    assert_refused(deep.as_bytes(), "run:1: the JSON is nested deeper than the limit");
    let steps =
        format!("{}\n", json!({"data": {"stray_steps": limits::STEPS - 1}})) + &short_play();
    assert_refused(steps.as_bytes(), "run:3: the file has more than the limit of 100000 steps");
    let game = |n| json!({"data": {"game_id": format!("g{n}"), "action_input": {"id": 1}}});
    let games: String = (0..=limits::GAMES).map(|n| format!("{}\n", game(n))).collect();
    assert_refused(games.as_bytes(), "run:1001: the file has more than the limit of 1000 game");
}

#[test]
fn a_folder_skips_what_a_named_file_may_not_be() {
    let folder = folder(&[
        ("b.bin", short_play()),
        ("a/old.jsonl", short_play().replace("0123abcd", "ffffffff")),
        ("other.jsonl", short_play().replace("ab12", "zz99") + "damage"),
        ("notes.md", "# Notes".into()),
        ("b.bin.readings.jsonl", "{}".into()),
        ("pretty.json", "{\n\"action_input\": 1\n}".into()),
        (".ipynb_checkpoints/b.bin", short_play()),
    ]);
    let found = gather(&[folder.path().into()], GAME).unwrap();
    let runs = found.runs.iter().map(|run| (&*run.name, run.other_version.is_some()));
    assert_eq!(runs.collect::<Vec<_>>(), [("a/old.jsonl", true), ("b.bin", false)]);
    assert_eq!((found.skipped.len(), found.warnings.len()), (4, 3));
    assert!(found.warnings[2].contains("pretty.json: this is an action list"));

    let named = |name, game| gather(&[folder.path().join(name)], game);
    assert_eq!(named("a/old.jsonl", "ab12").unwrap().runs[0].other_version, None);
    for (name, cause) in [
        ("other.jsonl", "other.jsonl:1: this records another game, zz99"),
        ("notes.md", "notes.md:1: not a JSON object"),
        ("absent", "absent"),
    ] {
        assert!(named(name, GAME).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_folder_does_not_hide_a_damaged_recording() {
    for (text, cause) in [
        (format!("# title\n{}", short_play()), "run:1: not a JSON object"),
        (short_play().replace("15", "16"), "run:1: grid 1 of `frame`"),
        (write("duck-events", "", &[goes_on(0, 0, 0)]).replace("15", "16"), "run:1: `board`"),
        (short_play() + &short_play().replace("ab12", "zz99"), "run:3: a play of another game"),
    ] {
        let error = gather(&[folder(&[("run", text)]).path().into()], GAME).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
