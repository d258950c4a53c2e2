//! `gen-lean serve`, in the interpreter and as native code.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::corridor::play;
use crate::parsed::parsed;
use crate::support::{Desk, repository};

pub struct Server {
    child: Child,
    answers: BufReader<ChildStdout>,
    greeting: Value,
}

impl Server {
    /// With a cache of its own, so that it starts in the interpreter.
    fn cold(desk: &Desk, args: &str) -> Self {
        let mut command = desk.command(&format!("serve {args}"));
        Self::start(command.env("XDG_CACHE_HOME", desk.path("cache")))
    }

    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self { child, answers, greeting: Value::Null };
        server.greeting = server.ask("");
        server
    }

    pub fn ask(&mut self, request: impl std::fmt::Display) -> Value {
        writeln!(self.child.stdin.as_ref().unwrap(), "{request}").unwrap();
        let mut line = String::new();
        self.answers.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap()
    }

    fn step(&mut self, from: &Value, action: &str) -> Value {
        let want = ["screen", "reading", "fired", "world", "key"];
        self.ask(json!({"op": "step", "state": from["state"], "action": action, "want": want}))
    }

    fn compile(&mut self) {
        let info = self.ask(json!({"op": "compile"}));
        assert_eq!(info["native"], true, "{info}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.child.stdin.take());
        let ended = self.child.wait().unwrap();
        assert!(ended.success() || std::thread::panicking());
    }
}

#[track_caller]
fn fails(answer: &Value, verdict: &str, cause: &str) {
    assert_eq!(answer["verdict"], verdict, "{answer}");
    assert!(answer["message"].as_str().unwrap().contains(cause), "{answer}");
}

#[test]
fn states_outlive_the_change_to_native_code_which_is_then_cached() {
    let desk = Desk::corridor();
    desk.copy(&repository("tests/cases/corridor/def-main"), "corridor");
    let mut server = Server::cold(&desk, "corridor");
    assert_eq!(
        [&server.greeting["native"], &server.greeting["levels"]],
        [&json!(false), &json!([1, 2])]
    );
    let mut state = server.ask(json!({"op": "start", "level": 2}));
    for action in ["right", "left"].repeat(100).into_iter().chain(["right"]) {
        state = server.step(&state, action);
    }
    let sibling = server.step(&state, "left");
    let mut before = server.step(&state, "right");
    assert_eq!([&before["world"], &before["fired"][0]], ["{ x := 2 }", "walk"]);
    assert_eq!(&before["screen"].as_str().unwrap()[640..646], "559585");
    server.compile();
    let after = server.step(&state, "right");
    before["state"] = after["state"].clone();
    assert_eq!(before, after);
    assert_eq!(server.step(&sibling, "right")["world"], "{ x := 1 }");
    assert_eq!(Server::cold(&desk, "corridor").greeting["native"], true);

    desk.edit("corridor/Levels.lean", "⟨0⟩", "⟨1⟩");
    let mut edited = Server::cold(&desk, "corridor");
    assert_eq!(edited.greeting["native"], false);
    edited.compile();
    assert_eq!(edited.ask(json!({"op": "start", "want": ["world"]}))["world"], "{ x := 1 }");
}

#[test]
fn a_step_that_loops_panics_or_grows_is_named_and_the_server_goes_on() {
    let desk = Desk::corridor();
    let faults = "| .undo => .ok ⟨(10 ^ 15 + w.x).fold (fun i _ sum => (sum + i) % 7) 0⟩
  | .interact => .ok ⟨[0][w.x]!⟩
  | .click .. => .ok ⟨(10 ^ 15 + w.x).fold (fun i _ all => 1 <<< (8000000 + i) :: all) [] |>.length⟩";
    desk.edit("corridor/Step.lean", "| .undo => .unknown", faults);
    let mut server = Server::cold(&desk, "corridor --deadline 5 --memory 1000");
    let start = server.ask(json!({"op": "start"}));
    let state = server.step(&start, "right");
    for _ in ["interpreted", "native"] {
        let late = server.step(&state, "undo");
        fails(&late, "unchecked", "`step` gave no answer within 5 s on ACTION7, in level 1");
        fails(&late, "unchecked", "corridor/Step.lean:5");
        fails(&server.step(&state, "interact"), "error", "`step` crashed on ACTION5");
        fails(&server.step(&state, "click 1,1"), "unchecked", "`step` ran out of memory");
        assert_eq!(server.step(&state, "right")["world"], "{ x := 2 }");
        server.compile();
    }
}

#[test]
fn a_drawing_that_panics_fails_what_wants_it_and_no_more() {
    let desk = Desk::corridor();
    desk.edit("corridor/Render.lean", "filled 5", "filled #[5][w.x]!");
    let mut server = Server::start(&mut desk.command("serve corridor"));
    let start = server.ask(json!({"op": "start"}));
    let wanted = server.step(&start, "right");
    fails(&wanted, "error", "`render` crashed after ACTION4");
    fails(&wanted, "error", "corridor/Render.lean:6");
    let state =
        server.ask(json!({"op": "step", "state": 1, "action": 4, "prefetch": ["screen", "world"]}));
    assert_eq!([&state["screen"], &state["world"]], [&Value::Null, &json!("{ x := 1 }")]);
    assert_eq!(server.ask(json!({"op": "info"}))["held"], 2);
}

#[test]
fn without_a_c_compiler_the_interpreter_goes_on() {
    let desk = Desk::corridor();
    desk.edit("corridor/Step.lean", "def step", "-- No other test has this text.\ndef step");
    // A model needs no recordings to be served.
    std::fs::remove_dir_all(desk.path("corridor/runs")).unwrap();
    let mut server = Server::start(desk.command("serve corridor").env("LEAN_CC", "absent"));
    let info = server.ask(json!({"op": "compile"}));
    assert_eq!(info["native"], false);
    assert!(info["warnings"][0].as_str().unwrap().contains("runs in the interpreter"));
    let start = server.ask(json!({"op": "start", "screen": "f".repeat(4096)}));
    assert_eq!(&server.step(&start, "right")["screen"].as_str().unwrap()[640..645], "59585");
    assert_eq!(
        server.ask(json!({"op": "start", "level": 3, "screen": "0".repeat(4096)}))["outcome"],
        "unknown"
    );
}

#[test]
fn a_bad_request_is_refused_and_a_freed_state_is_gone() {
    let desk = Desk::corridor();
    let mut server = Server::start(&mut desk.command("serve corridor"));
    server.ask("\u{feff}{\"op\": \"start\"}\r");
    for (request, cause) in [
        ("up", "the request is refused"),
        (r#"{"op": "jump"}"#, "`op`: unknown variant `jump`"),
        (r#"{"op": "start", "levle": 1}"#, "unknown field `levle`"),
        (r#"{"op": "step", "state": 1}"#, "needs `action`"),
        (r#"{"op": "step", "state": 9, "action": 1}"#, "there is no state 9"),
        (r#"{"op": "start", "screen": [[1]]}"#, "64 rows"),
        (r#"{"op": "follow", "recording": "none"}"#, "cannot read none"),
        (&"x".repeat(65 << 20), "limit of 64 MiB"),
    ] {
        fails(&server.ask(request), "error", cause);
    }
    assert_eq!(server.ask(r#"{"op": "jump", "id": "a"}"#)["id"], "a");
    let many = server.ask(json!({"op": "step_many", "steps": [[1, "down"], [1, "RESET"], [1, 7]]}));
    let outcomes = many["states"].as_array().unwrap().iter().map(|state| &state["outcome"]);
    assert_eq!(Vec::from_iter(outcomes), ["lost", "ok", "unknown"]);
    assert_eq!(server.ask(json!({"op": "free", "state": 1, "free": [2]})), json!({}));
    assert_eq!(server.ask(json!({"op": "info"}))["held"], 2);
    fails(&server.ask(json!({"op": "get", "state": 1})), "error", "it was freed");
    assert_eq!(
        server.ask(json!({"op": "get", "state": 3, "want": ["world"]}))["world"],
        "{ x := 0 }"
    );
}

#[test]
fn a_model_that_cannot_start_gets_a_report() {
    let desk = Desk::corridor();
    desk.edit("corridor/Step.lean", "w.x - 1", "w.z");
    fails(&desk.run("serve corridor").exits(2).json(), "error", "corridor/Step.lean:7");
}

#[test]
fn a_model_with_its_own_parser_gives_and_takes_readings() {
    let desk = parsed();
    let readings = desk.read("corridor/runs/win.readings.jsonl");
    let lines = readings.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let readings = Vec::from_iter(lines.map(|line| line["reading"].clone()));
    let mut server = Server::start(&mut desk.command("serve corridor"));
    let start = server.ask(json!({"op": "start", "want": ["reading", "screen"]}));
    assert_eq!([&start["reading"], &start["screen"]], [&readings[0], &Value::Null]);

    let later = server.ask(json!({"op": "start", "reading": readings[1]}));
    assert_eq!(server.step(&later, "right")["world"], "{ x := 2 }");
    fails(&server.ask(json!({"op": "start", "reading": {"dot": 1}})), "error", "does not fit");
    fails(&server.ask(json!({"op": "start", "screen": "0".repeat(4096)})), "error", "reading");
    server.compile();
    assert_eq!(server.step(&start, "right")["reading"], readings[1]);

    // A level that starts with a screen that the model has not seen.
    let mut unseen = play("R");
    unseen[0]["data"]["frame"][0][0][0] = json!(1);
    desk.record("new.jsonl", &unseen);
    let follow = json!({"op": "follow", "recording": "new.jsonl", "want": ["reading"]});
    fails(&server.ask(&follow), "error", "new.readings.jsonl is missing");
    let parse =
        "gen-lean inspect --screens new.jsonl | python3 corridor/parser.py > new.readings.jsonl";
    desk.shell("", parse).exits(0);
    assert_eq!(server.ask(&follow)["reading"], readings[1]);
    assert_eq!(desk.json("play corridor new.jsonl", 0)["reading"], readings[1]);
    desk.run("play corridor right --png out.png").exits(2).says("draws nothing");
}

#[test]
fn readings_of_awkward_types_come_back_as_the_parser_wrote_them() {
    let desk = Desk::empty();
    desk.copy(&repository("tests/models/odd-types"), "odd");
    desk.record("odd/runs/win.jsonl", &play("RRR"));
    let mut server = Server::start(&mut desk.command("serve odd --parse"));
    let start = server.ask(json!({"op": "start"}));
    let reading = server.step(&start, "right")["reading"].clone();
    assert_eq!(reading["toBase"], json!({"x": 1}));
    assert_eq!(reading["array"], json!([null, [3, true, "😀"]]));
    assert_eq!(reading["tree"], json!({"node": {"left": "leaf", "at": -3, "right": "leaf"}}));
    assert_eq!(reading["masks"], json!(["end", "mk", {"other": {"n": 1}}]));
    desk.run("play odd right").exits(0).says(&format!("\"big\":1{}", "0".repeat(30)));
}
