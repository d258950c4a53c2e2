//! The planner: `solve --no-proof`, `--after`, hints, and the `solve` of `serve`.

use serde_json::{Value, json};

use crate::corridor::{line, play};
use crate::gate::WINS;
use crate::serve::Server;
use crate::support::{Desk, repository};

const HINTS: &str = "puzzles/Solve/Hints.lean";
const LEVELS: usize = 14;
const MOST_SECONDS: f64 = 60.0;

/// Has the model `puzzles/`, with each level's first screen and no win.
fn puzzles() -> Desk {
    let desk = Desk::empty();
    desk.copy(&repository("tests/models/puzzles"), "puzzles");
    desk.record(
        "puzzles/runs/firsts.jsonl",
        &Vec::from_iter((1..=LEVELS).flat_map(|level| attempt(level, &[]))),
    );
    desk
}

fn hinted() -> Desk {
    let desk = puzzles();
    desk.copy(&repository("tests/models/puzzles-hints"), "puzzles");
    desk
}

/// A play of one level, whose clicks on these lamps win it.
fn attempt(level: usize, lamps: &[usize]) -> Vec<Value> {
    let blank = || vec![vec![vec![0; 64]; 64]];
    let mut lines = vec![line("RESET", blank(), "NOT_FINISHED", level - 1)];
    for (done, lamp) in (1..).zip(lamps) {
        lines.push(line(
            "ACTION6",
            blank(),
            "NOT_FINISHED",
            level - usize::from(done < lamps.len()),
        ));
        lines[done]["data"]["action_input"]["data"] = json!({"x": 2 * lamp, "y": 0});
    }
    for line in &mut lines {
        line["data"]["guid"] = json!(format!("level {level}"));
        line["data"]["win_levels"] = json!(LEVELS);
    }
    lines
}

/// The 16 wanted lamps, with three others turned on at first and off near the end.
fn wasteful_win() -> Vec<usize> {
    [0, 1, 2].into_iter().chain(9..24).chain([1, 0, 2, 24]).collect()
}

fn solution(desk: &Desk, args: &str) -> Value {
    let mut report = desk.json(&format!("solve {args} --no-proof"), 0);
    assert_eq!(
        [&report["verdict"], &report["solutions"][0]["shortest"]],
        [&json!("replayed"), &json!(false)]
    );
    report["solutions"][0].take()
}

fn length(found: &Value) -> Option<usize> {
    found["actions"].as_array().map(Vec::len)
}

/// Asks `serve`, whose limit of time leaves out the native build. These searches use all their time,
/// and a slow machine needs more, so the limit doubles until the answer is as expected.
#[track_caller]
fn served(desk: &Desk, level: usize, seconds: f64, is_expected: impl Fn(&Value) -> bool) -> Value {
    served_to(desk, (level, "win"), seconds, is_expected)
}

#[track_caller]
fn served_to(
    desk: &Desk,
    (level, to): (usize, &str),
    mut seconds: f64,
    is_expected: impl Fn(&Value) -> bool,
) -> Value {
    let mut server = Server::start(&mut desk.command("serve puzzles --memory 1000"));
    let start = server.ask(json!({"op": "start", "level": level}));
    loop {
        let answer = server
            .ask(json!({"op": "solve", "state": start["state"], "timeout": seconds, "to": to}));
        if is_expected(&answer) {
            return answer;
        }
        assert!(seconds < MOST_SECONDS, "level {level}: {answer}");
        seconds *= 2.0;
    }
}

fn has_length(expected: usize) -> impl Fn(&Value) -> bool {
    move |answer| length(answer) == Some(expected)
}

fn ended_by(expected: &str) -> impl Fn(&Value) -> bool {
    move |answer| answer["search"]["ended"] == expected
}

fn is_error(answer: &Value) -> bool {
    answer["verdict"] == "error"
}

/// One test, so that the model is compiled once.
#[test]
fn it_needs_no_help() {
    let desk = puzzles();
    counters_and_flags_are_told_apart(&desk);
    clicks_are_found_wherever_they_hide(&desk);
    it_goes_where_the_model_is_silent(&desk);
    only_what_the_game_offers_is_played(&desk);
    a_limit_leaves_the_best_so_far(&desk);
    desk.run("solve puzzles --level 10 --no-proof")
        .exits(3)
        .says("Step.lean:")
        .says("`step` crashed");
    served(&desk, 10, MOST_SECONDS, is_error);
    served(&desk, 13, 3.0, ended_by("stalled"));
    running_out_of_stack_blames_no_panic(&desk);
}

/// Compiled code passes 1,000 MB before its stack ends, so this server gets more.
fn running_out_of_stack_blames_no_panic(desk: &Desk) {
    let mut server = Server::start(&mut desk.command("serve puzzles --memory 4000"));
    let start = server.ask(json!({"op": "start", "level": 14}));
    let deep = server.ask(json!({"op": "solve", "state": start["state"], "timeout": MOST_SECONDS}));
    assert_eq!(deep["verdict"], "unchecked", "{deep}");
    assert!(deep["message"].as_str().unwrap().ends_with("ran out of stack"), "{deep}");
}

fn counters_and_flags_are_told_apart(desk: &Desk) {
    let clocked = solution(desk, "puzzles --level 1");
    assert_eq!((length(&clocked), &clocked["search"]["ended"]), (Some(21), &json!("merged")));
    assert_eq!(length(&solution(desk, "puzzles --level 2")), Some(10));
    let dialled = solution(desk, "puzzles --level 3");
    assert_eq!(dialled["actions"], json!(vec!["ACTION5"; 3]));
    assert_eq!(dialled["search"]["ended"], "complete");
}

fn clicks_are_found_wherever_they_hide(desk: &Desk) {
    let actions = [vec!["ACTION6 2,2"; 12], vec!["ACTION6 41,63"]].concat();
    assert_eq!(solution(desk, "puzzles --level 4")["actions"], json!(actions));
    assert_eq!(length(&solution(desk, "puzzles --level 12")), Some(4));
    served(desk, 5, 2.0, has_length(6));
}

fn it_goes_where_the_model_is_silent(desk: &Desk) {
    let way = json!(["ACTION4", "ACTION4", "ACTION4", "ACTION5"]);
    assert_eq!(
        desk.json("solve puzzles --level 9 --no-proof", 3)["unsolved"][0]["to_unknown"],
        way
    );
    desk.run("solve puzzles --level 9 --no-proof --to unknown").exits(0).says("ACTION4, ACTION5");
    desk.run("solve puzzles --level 3 --no-proof --to unknown").exits(3).says("no step found");
}

fn only_what_the_game_offers_is_played(desk: &Desk) {
    assert_eq!(solution(desk, "puzzles --level 11")["actions"], json!(["ACTION2"]));
    let mut lines = attempt(11, &[]);
    lines[0]["data"]["available_actions"] = json!([3, "ACTION4"]);
    desk.record("offers.jsonl", &lines);
    assert_eq!(
        solution(desk, "puzzles --level 11 --runs offers.jsonl")["actions"],
        json!(vec!["ACTION4"; 3])
    );

    // A recorded win may use more, unless the plan is to owe it nothing.
    let mut lines = attempt(11, &[0]);
    lines[0]["data"]["available_actions"] = json!([3, "ACTION4"]);
    lines[1]["data"]["action_input"] = json!({"id": 2, "data": {}});
    desk.record("won.jsonl", &lines);
    let lengths = ["", "--afresh"].map(|flag| {
        length(&solution(desk, &format!("puzzles --level 11 --runs won.jsonl {flag}")))
    });
    assert_eq!(lengths, [Some(1), Some(3)]);
}

fn a_limit_leaves_the_best_so_far(desk: &Desk) {
    let unfinished = served(desk, 6, 0.5, ended_by("time"));
    assert_eq!((length(&unfinished), &unfinished["search"]["rough"]), (None, &json!(false)));
    // Level 1 has few places and no `unknown`, but its clock never stops.
    served_to(desk, (1, "unknown"), 0.5, |answer| {
        ended_by("time")(answer) && answer["search"]["rough"] == true
    });
    for level in [6, 8] {
        desk.record(&format!("puzzles/runs/{level}.jsonl"), &attempt(level, &wasteful_win()));
    }
    served(desk, 6, 1.0, has_length(16));
    let heavy = served(desk, 8, 8.0, ended_by("memory"));
    assert!(length(&heavy).is_some_and(|length| length <= 22), "{heavy}");
}

#[test]
fn hints_are_followed_and_need_no_proof() {
    let desk = hinted();
    let keyed = solution(&desk, "puzzles --level 1");
    assert_eq!((length(&keyed), &keyed["search"]["ended"]), (Some(21), &json!("complete")));
    desk.run("solve puzzles --level 2 --no-proof").exits(3).says("as far as the hints let it");
    for level in [6, 7] {
        served(&desk, level, 1.0, has_length(16));
    }

    desk.edit(HINTS, "w.clock % 7", "w.time");
    desk.run("solve puzzles --no-proof").exits(2).says("Solve/Hints.lean:9:");
    served(&desk, 1, MOST_SECONDS, is_error);
    desk.write(HINTS, "import GenLean.Solve.Hints\ndef hints := 7");
    desk.run("solve puzzles --no-proof").exits(2).says("`hints` must be").says("Hints.lean:2:");
}

#[test]
fn a_plan_starts_where_real_play_stands_and_wins_there() {
    let desk = Desk::gate();
    let wins_after = |played: &str, flags: &str| {
        desk.really_played(played);
        let report = desk.json(&format!("solve gate --after played.jsonl {flags}"), 0);
        let found = &report["solutions"][0];
        let plan =
            Vec::from_iter(found["actions"].as_array().unwrap().iter().flat_map(Value::as_str));
        let lines = desk.really_played(&format!("{played} {}", plan.join(" ")));
        assert_eq!(lines.last().unwrap()["data"]["levels_completed"], found["level"]);
        (plan.len(), plan[0].to_owned(), report["verdict"].clone())
    };
    let page = fs_err::read_to_string(repository("docs/planning.md")).unwrap();
    let hints = page.split("```").find_map(|block| block.strip_prefix("lean\n")).unwrap();
    desk.write("gate/Solve/Hints.lean", hints);
    let on_level_2 = format!("{} click 33,13 right", WINS[0]);
    assert_eq!(wins_after(&on_level_2, "--no-proof"), (5, "ACTION4".into(), json!("replayed")));
    assert_eq!(wins_after(&on_level_2, "").2, "replayed");
    let lost = format!("{} right down up", WINS[0]);
    assert_eq!(wins_after(&lost, "--no-proof").1, "RESET");
}

#[test]
fn a_way_to_a_rule_makes_it_fire_in_real_play() {
    let desk = Desk::gate();
    let way = |flags: &str, code| {
        let report = desk.json(&format!("solve gate --no-proof --to-rule {flags}"), code);
        assert_eq!(report["solutions"], json!([]));
        let way = report["unsolved"][0]["to_rule"].as_array().cloned().unwrap_or_default();
        Vec::from_iter(way.iter().flat_map(Value::as_str)).join(" ")
    };
    // Level 1 has no lever.
    assert_eq!(way("lever_works", 0), "");
    // The rule now needs a walk to column 3.
    let guard = "guard _ w action := w.x == 3 && action matches .left";
    desk.edit(
        "gate/Rule/Arrows.lean",
        "guard _ _ action := action matches .up | .down | .left | .right",
        guard,
    );
    let found = way("arrow_costs --level 1", 0);
    assert_eq!(found, "ACTION4 ACTION4 ACTION3");
    let played = desk.json(&format!("play gate {found} --games games"), 0);
    assert_eq!(played["played"][2]["fired"], json!(["arrow_costs"]));

    // That it has fired before does not end the search.
    desk.really_played(&found);
    assert_eq!(way("arrow_costs --after played.jsonl", 0), "ACTION4 ACTION3");

    // Level 1 can be won, but that is not the goal.
    desk.edit("gate/Rule/Arrows.lean", "w.x == 3", "w.x == 99");
    assert_eq!(way("arrow_costs --level 1", 3), "");
    desk.run("solve gate --no-proof --to-rule arrowCosts")
        .exits(2)
        .says("no rule named \"arrowCosts\"; its rules are [arrow_costs, lever_works]");
}

#[test]
fn a_recording_that_ends_at_a_levels_start_gets_the_proof() {
    let desk = Desk::corridor();
    desk.record("so-far.jsonl", &play("RRR"));
    let report = desk.json("solve corridor --after so-far.jsonl", 0);
    assert_eq!(
        [&report["verdict"], &report["solutions"][0]["level"]],
        [&json!("proved"), &json!(2)]
    );
    desk.run("solve corridor --after so-far.jsonl --level 1").exits(2);
    for flag in ["--to unknown", "--to-rule walk", "--afresh"] {
        desk.run(&format!("solve corridor {flag}")).exits(2).says("--no-proof");
        desk.run(&format!("solve corridor {flag} --effort 9")).exits(2).says("cannot be used with");
    }
}

#[test]
fn a_model_that_disagrees_gets_a_warning_and_a_plan() {
    let desk = Desk::corridor();
    let mut lines = play("RLR");
    lines[2]["data"]["frame"][0][40][40] = json!(1);
    desk.record("odd.jsonl", &lines);
    desk.run("solve corridor --no-proof --runs odd.jsonl --out co01.best.recording.jsonl")
        .exits(0)
        .says("disagrees with the recorded play, as at odd.jsonl:3")
        .says("level 1: 3 actions, not proved shortest (the recorded win has 5)");
    assert_eq!(desk.read("co01.best.recording.jsonl").lines().count(), 8);
    desk.run("solve corridor --after odd.jsonl").exits(1);
}

#[test]
fn the_recording_and_not_the_model_says_whether_the_game_is_over() {
    let desk = Desk::corridor();
    let after = |moves, state: &str| {
        let mut lines = play(moves);
        lines.last_mut().unwrap()["data"]["state"] = json!(state);
        desk.record("so-far.jsonl", &lines);
        desk.run("solve corridor --no-proof --after so-far.jsonl")
    };
    after("RR", "GAME_OVER").exits(0).says("RESET, ACTION4, ACTION4, ACTION4");
    after("", "NOT_FINISHED").exits(0).says("(from where the recording ends)");
    after("RD", "NOT_FINISHED").exits(3).says("play has ended in the model");
    after("RRRRRRR", "WIN").exits(2).says("ends with a win");
}

#[test]
fn a_playback_file_under_another_name_gets_a_warning() {
    let desk = Desk::corridor();
    for (name, is_played) in [
        ("best.jsonl", false),
        ("best.recording.jsonl", false),
        ("co01.best.recording.jsonl", true),
    ] {
        let report = desk.json(&format!("solve corridor --no-proof --out {name}"), 0);
        assert_eq!(
            report["warnings"].to_string().contains("named like co01.best.recording.jsonl"),
            !is_played
        );
    }
}

#[test]
fn a_level_whose_search_never_began_says_so() {
    let desk = Desk::corridor();
    desk.record("third.jsonl", &attempt(3, &[]));
    desk.run("solve corridor --no-proof --runs third.jsonl")
        .exits(3)
        .says("Its search never began");
    std::fs::remove_dir_all(desk.path("corridor/runs")).unwrap();
    desk.run("solve corridor --no-proof").exits(2).says("add one with --runs");
}
