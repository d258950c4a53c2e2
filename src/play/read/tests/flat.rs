//! Home-made logs, and JSON lists.

use super::super::Action;
use super::super::list::List;
use super::*;
use crate::play::pixels::{Rect, digits};

const CLICK: &str = r#"{"name":"ACTION6","x":12,"y":30}"#;

fn log(play: &[Line]) -> String {
    write("flat", "", play)
}

fn each(lines: &str, change: impl Fn(usize, Value) -> Value) -> String {
    let values = lines.lines().map(|line| serde_json::from_str(line).unwrap()).enumerate();
    String::from_iter(values.map(|(at, value)| format!("{}\n", change(at, value))))
}

fn with(text: &str, key: &str, value: impl Fn(usize, &Value) -> Value) -> String {
    each(text, |at, mut line| {
        line[key] = value(at, &line);
        line
    })
}

fn from_one(text: &str) -> String {
    with(text, "level", |_, line| json!(line["level"].as_u64().unwrap() + 1))
}

/// Returns the warnings.
#[track_caller]
fn assert_is_whole_game(text: &str) -> String {
    let (found, truth) = (accept(text), accept(log(&whole_game())));
    assert!(without_lines(found.attempts) == without_lines(truth.attempts));
    assert_eq!(found.stray_steps, 0);
    found.warnings.join("\n")
}

#[test]
fn the_usual_names_give_the_same_play() {
    let text = log(&whole_game());
    assert_eq!(outline(&accept(&text)), outline(&accept(toolkit(&whole_game()))));
    for (old, new) in [
        ("\"grid\"", "\"board\""),
        ("\"grid\"", "\"frame\""),
        ("\"grid\"", "\"observation\""),
        ("\"level\"", "\"levels_completed\""),
        ("\"level\"", "\"score\""),
        ("\"level\"", "\"type\":\"action\",\"current_level\""),
        ("\"state\"", "\"status\""),
        ("NOT_FINISHED", "GameState.not_finished"),
        ("NOT_FINISHED", "IN_PROGRESS"),
        ("5, ", "5.0, "),
        ("\"action\"", "\"action_input\""),
        ("\"name\"", "\"id\""),
        (r#"{"name":"ACTION1"}"#, "1"),
        (r#"{"name":"ACTION2"}"#, r#""move_down""#),
        (r#"{"name":"ACTION5"}"#, r#""SELECT""#),
        (r#"{"name":"RESET"}"#, "0"),
        (r#"{"name":"RESET"}"#, r#"null,"reset":true"#),
        (CLICK, r#"{"id":6,"data":{"row":30,"col":12}}"#),
        (CLICK, r#""click","y":30,"x":12"#),
        (CLICK, r#"6,"action_data":{"xy":[12,30]}"#),
        (CLICK, r#""MOUSE(row=30, col=12)""#),
        (CLICK, r#"6,"x":1,"y":2,"data":{"x":12,"y":30}"#),
        (CLICK, r#"6,"response":{"action_input":{"id":6,"data":{"x":12,"y":30}}}"#),
        ("\"grid\"", "\"count\":7,\"game\":\"A title\",\"grid_after\""),
        (CLICK, r#"["ACTION6",{"x":12,"y":30}]"#),
    ] {
        assert!(text.contains(old), "{old}");
        assert_eq!(assert_is_whole_game(&text.replace(old, new)), "", "{new}");
    }
    let hex = |at: usize| digits(&screen(*whole_game()[at].grids.last().unwrap()), Rect::SCREEN);
    for shaped in [
        each(&text, |_, line| json!({"data": line})),
        each(&text, |_, line| json!({"action": line["action"], "result": line})),
        each(&text, |_, mut line| json!({"frames": [line["grid"].take()], "info": line})),
        with(&text, "grid", |at, _| json!(hex(at))),
        with(&text, "grid", |at, _| json!([hex(at)])),
        with(&text, "grid", |at, _| json!([hex(at).join("\n")])),
        with(&text, "grid", |at, _| {
            json!(screen(*whole_game()[at].grids.last().unwrap()).pixels()[..])
        }),
        with(&text, "copy", |_, line| line["grid"].clone()),
        with(&text, "game_id", |at, _| json!((at % 4 == 0).then_some(GAME))),
        each(
            &text,
            |_, mut line| json!({"request": {"action": line["action"].take()}, "response": line}),
        ),
        with(&text, "grid", |at, _| json!(hex(at).join("\n"))),
        format!("{{\"note\": 1}}\n{text}{{\"score\": 0.5, \"state\": 3}}"),
    ] {
        assert_eq!(assert_is_whole_game(&shaped), "");
    }
}

#[test]
fn the_apis_answers_need_no_wrapper() {
    let text = write("human", "one", &whole_game());
    let bare = accept(each(&text, |_, line| line["data"].clone()));
    assert!(bare.attempts == accept(text).attempts && bare.game_id.unwrap() == GAME);
    let lost = write("benchmarking", "one", &[goes_on(0, 0, 0), goes_on(0, 1, 0)]);
    assert_refused(
        each(&lost, |_, it| it["data"].clone()).as_bytes(),
        "run: the actions were lost",
    );
}

#[test]
fn levels_from_one_are_settled_from_the_file_or_are_ambiguous() {
    let text = from_one(&log(&whole_game()));
    assert!(assert_is_whole_game(&text).starts_with("run:1: the play opens at `level` 1"));
    assert_is_whole_game(&text.replace("\"level\":4", "\"level\":3"));
    let later = with(&text, "step", |at, _| json!(at + 40));
    assert_refused(later.as_bytes(), "run:1: `level` is ambiguous");
    for settled in [
        with(&later, "win_levels", |_, _| json!(3)),
        with(&later, "score", |at, _| json!(whole_game()[at].completed)),
        with(&later, "full_reset", |at, _| json!(at == 0)),
    ] {
        assert_eq!(assert_is_whole_game(&settled), "");
    }
    let resumed = log(&whole_game()[4..]);
    let counted = with(&resumed, "score", |_, line| line["level"].clone());
    assert_eq!(accept(counted).attempts[0].level, 1);
    assert_refused(from_one(&resumed).as_bytes(), "run:1: `level` is ambiguous");
}

#[test]
fn a_level_that_rises_a_line_late_is_ambiguous() {
    let text = log(&[goes_on(0, 0, 0), goes_on(1, 1, 0), goes_on(1, 2, 1)]);
    assert_eq!(accept(&text).attempts.len(), 2);
    let late = text.replace(&grid(0), &grid(0).replace(" 5,", " 4,"));
    assert_refused(late.as_bytes(), "run:3: the level is ambiguous: it rises here");
    assert_refused(late.replace("level", "levels_completed").as_bytes(), "run:3: the level is");
    let scored = accept(text.replace("\"level\"", "\"score\":0,\"stage\""));
    assert!(scored.warnings[0].starts_with("run:1: `score` is taken to count the levels"));
}

#[test]
fn a_click_of_two_bare_numbers_is_settled_by_the_screens_or_is_ambiguous() {
    // Each seed paints a pixel of its own: these are 15,1 and 31,2.
    let play =
        [goes_on(0, 0, 0), goes_on(6, 4, 0), goes_on(6, 9, 0), goes_on(6, 9, 0), goes_on(6, 9, 0)];
    let clicking = |clicks: &[&str]| {
        let text = log(&play[..=clicks.len()]);
        clicks.iter().fold(text, |text, click| text.replacen(CLICK, click, 1))
    };
    for (clicks, order) in [
        (["[6,15,1]", r#""click(31, 2)""#], "x and y"),
        ([r#"6,"coords":[1,15]"#, "[6,[2,31]]"], "row and column"),
    ] {
        let recording = accept(clicking(&clicks));
        let expected = [Action::Click { x: 15, y: 1 }, Action::Click { x: 31, y: 2 }];
        assert_eq!(recording.attempts[0].actions(), expected);
        assert!(recording.warnings[0].starts_with(&format!("run:2: clicks are read as {order}")));
    }
    assert!(accept(clicking(&["[6,7,7]"])).warnings.is_empty());
    for clicks in [
        &["[6,15,1]"][..],
        &["[6,15,1]", "[6,2,31]"],
        &["[6,15,1]", "[6,31,2]", "[6,8,9]", "[6,9,10]"],
        &[r#"6,"x":1,"y":2,"row":1,"col":2"#],
    ] {
        assert_refused(clicking(clicks).as_bytes(), "run:2: the click is ambiguous");
    }
}

#[test]
fn screens_before_the_action_are_told_from_those_after() {
    let text = log(&whole_game());
    let lines = Vec::from_iter(text.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    let next = with(&text, "action", |at, _| lines[(at + 1).min(7)]["action"].clone());
    assert!(assert_is_whole_game(&next).starts_with("run:4: a RESET stands beside a state"));

    let steps = text.split_once('\n').unwrap().1;
    assert!(accept(steps).warnings[0].contains("taken to be the one after its action"));
    let pairs = with(steps, "before_frame", |at, _| lines[at]["grid"].clone());
    let pairs = pairs.replace("\"grid\"", "\"after_frame\"");
    assert!(assert_is_whole_game(&pairs).contains("taken to be its level's first"));
    assert_is_whole_game(&pairs.replace("before_frame", "obs").replace("after_frame", "next_obs"));
    let cues = List::read("run", pairs.as_bytes(), GAME).unwrap().cues;
    assert_eq!([cues[0].starts.is_some(), cues[1].starts.is_some()], [true, false]);
    let gap = with(&pairs, "before_frame", |_, _| lines[0]["grid"].clone());
    assert_refused(gap.as_bytes(), "run:2: the screen before the action is not the one after");

    let nested = each(
        steps,
        |at, mut line| json!({"obs": lines[at], "action": line["action"].take(), "next_obs": line}),
    );
    assert_is_whole_game(&nested);
    let early = [goes_on(0, 0, 0), goes_on(1, 0, 0), goes_on(0, 1, 0), goes_on(2, 0, 0)];
    assert!(accept(log(&early[..2])).warnings[0].starts_with("run:2: each line's screen is taken"));
    assert!(accept(log(&early)).attempts[1].steps[0].screen == Some(screen(1)));

    let apart = lines
        .iter()
        .cloned()
        .map(|mut it| format!("{}\n{it}\n", json!({"action": it["action"].take()})));
    assert_is_whole_game(&String::from_iter(apart));
}

#[test]
fn a_fault_is_named_and_play_is_advised_only_if_it_takes_the_file() {
    let text = log(&whole_game());
    let other_grid = format!("\"frame\":{},\"grid\"", grid(9));
    for (old, new, start, plays) in [
        ("[[5, 1,", "[[5, 16,", "run:2: `grid`: pixel 1,0 is 16", true),
        ("\"grid\"", "\"pixels\"", "run:1: the line has a grid, but under none of", true),
        ("\"grid\"", &other_grid, "run:1: the screen is ambiguous", true),
        ("\"state\"", "\"mood\"", "run:1: no `state`", true),
        ("\"level\"", "\"stage\"", "run:1: no `levels_completed` and no `level`", true),
        ("GAME_OVER", "OUCH", "run:4: `state`: \"OUCH\" is not", true),
        ("\"level\":2", "\"reset\":true,\"level\":2", "run:6: the line is ambiguous", true),
        ("ACTION3", "jump", "run:4: unknown action `jump`", false),
        ("ACTION3", "left left", "run:4: \"left left\" is not one action", false),
        ("ACTION6", "select", "run:8: unknown action `select`", false),
        ("\"ACTION3\"", "3,\"repeat\":2", "run:4: `action`: `repeat` is not read", false),
        ("\"level\":2", "\"level\"2", "run:6: not valid JSON", false),
    ] {
        let text = text.replace(old, new);
        assert_refused(text.as_bytes(), start);
        let message = read("run", text.as_bytes()).unwrap_err().to_string();
        assert_eq!(message.contains("--games"), plays, "{message}");
        assert!(!plays || List::read("run", text.as_bytes(), GAME).unwrap().cues.len() == 8);
    }
    let from_zero = text.replace(r#"{"name":"ACTION1"}"#, "0");
    assert_refused(from_zero.as_bytes(), "run:2: the actions are ambiguous");
    assert!(!read("run", from_zero.as_bytes()).unwrap_err().to_string().contains("--games"));
    assert_refused(text.replace("\"ACTION6\"", "5").as_bytes(), "run:8: the actions are ambiguous");
    assert_refused(&br#"{"action": [6, 1, 2], "png": "a"}"#[..], "run:1: the click is ambiguous");
}

#[test]
fn a_flat_line_among_official_ones_is_passed_over_by_name() {
    let text = toolkit(&whole_game());
    let mixed = accept(text.clone() + &log(&whole_game()));
    assert!(mixed.attempts == accept(text).attempts);
    assert!(mixed.warnings[0].starts_with("run:9: lines in another shape"));
}

#[test]
fn a_json_list_reads_as_its_lines_do() {
    for text in [log(&whole_game()), toolkit(&whole_game())] {
        let (truth, list) = (accept(&text).attempts, as_list(&text, ", "));
        let items: Value = serde_json::from_str(&list).unwrap();
        assert!(accept(&list).attempts == truth);
        assert!(accept(gzip(as_list(&text, ",\r\n").as_bytes())).attempts == truth);
        assert!(accept(json!({"game_id": GAME, "events": items}).to_string()).attempts == truth);
        let pretty = format!("\u{feff}{items:#}").replace('\n', "\r\n");
        let spread = accept(&pretty);
        let line_of_step = pretty.lines().nth(spread.attempts[0].steps[0].line - 1);
        assert_eq!(line_of_step, Some("  {"));
        assert!(without_lines(spread.attempts) == without_lines(truth));

        let cut = accept(&list[..list.len() - 99]);
        assert!(cut.warnings[0].starts_with("run:8: the last line is cut off"));
        let bad = pretty.replace("\"GAME_OVER\"", "GAME_OVER");
        let line = 1 + bad.lines().position(|line| line.contains("GAME_OVER")).unwrap();
        assert_refused(bad.as_bytes(), &format!("run:{line}: not valid JSON"));
        assert_refused(as_list(&text, ", 7, ").as_bytes(), "run:2: not a JSON object");
    }
    let endless = std::io::Read::chain(&b"[{\""[..], std::io::repeat(b'x'));
    assert_refused(endless, "run:1: the line is longer than the limit");
}

#[test]
fn a_document_gives_all_its_steps_in_the_order_of_its_text() {
    let text = log(&whole_game());
    let lines = Vec::from_iter(text.lines());
    let list = |from: usize, to: usize| as_list(&lines[from..to].join("\n"), ",");
    let hex = with(&text, "grid", |_, line| {
        let rows: Vec<Vec<u8>> = serde_json::from_value(line["grid"].clone()).unwrap();
        json!(digits(&Frame::from_pixels(&rows.concat()).unwrap(), Rect::SCREEN))
    });
    for document in [
        format!(r#"{{"z": {}, "a": {}}}"#, list(0, 3), list(3, 8)),
        format!(r#"{{"episodes": [{{"steps": {}}}, {{"steps": {}}}]}}"#, list(0, 4), list(4, 8)),
        format!(r#"{{"steps": {}, "initial_grid": {}}}"#, list(1, 8), grid(0)),
        each(&hex, |_, line| json!({"history": [line]})),
    ] {
        assert_eq!(assert_is_whole_game(&document), "");
    }
    let plays = format!(
        "{{\"game\": \"AB12\"}}\n{{\"guid\": 1, \"steps\": {}}}\n{{\"guid\": 2, \"steps\": {}}}",
        list(0, 2),
        list(1, 2)
    );
    let two = accept(plays);
    assert_eq!((two.stray_steps, two.game_id.as_deref()), (1, Some("ab12")));
}

#[test]
fn a_grid_that_is_not_read_gets_a_warning() {
    let text = with(&log(&whole_game()), "guess", |_, _| serde_json::from_str(&grid(9)).unwrap());
    assert_eq!(assert_is_whole_game(&text), "run:1: the grid under \"guess\" is not read");
}

#[test]
fn a_log_without_screens_keeps_its_plays_apart() {
    let text = each(&"{}\n".repeat(4), |at, _| json!({"action": "up", "episode": at / 2}));
    let cues = List::read("run", text.as_bytes(), GAME).unwrap().cues;
    assert!(cues.iter().map(|cue| cue.opens_play).eq([true, false, true, false]));
}
