//! `check --watch`, and the Lean that it keeps running.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;

use crate::corridor::{jsonl, play};
use crate::support::{Desk, Ran, eventually};

/// Ends the process even if the test fails.
struct Watch {
    child: Child,
    reports: Receiver<String>,
}

impl Watch {
    fn start(desk: &Desk, flags: &str) -> Self {
        let mut command = desk.command(&format!("check corridor --watch --json {flags}"));
        let log = std::fs::File::create(desk.path("stderr")).unwrap();
        let mut child = command.stdout(Stdio::piped()).stderr(log).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let (sender, reports) = channel();
        std::thread::spawn(move || lines.try_for_each(|line| sender.send(line.unwrap())));
        Self { child, reports }
    }

    fn next(&self) -> Value {
        serde_json::from_str(&self.reports.recv_timeout(Duration::from_secs(300)).unwrap()).unwrap()
    }

    fn leans(&self) -> Vec<Pid> {
        let parent = self.child.id().to_string();
        let listed = Ran::of(Command::new("pgrep").args(["-x", "lean", "-P", &parent])).stdout;
        listed.lines().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap()).collect()
    }

    fn ends_with_no_more_reports(mut self) {
        let leans = self.leans();
        kill_process(Pid::from_child(&self.child), Signal::INT).unwrap();
        assert_eq!(self.child.wait().unwrap().code(), Some(130));
        assert_eq!(self.reports.iter().count(), 0);
        eventually(|| leans.iter().all(|&lean| test_kill_process(lean).is_err()));
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// As many editors do, and so that no check sees half of a file.
fn save(desk: &Desk, path: &str, text: &str) {
    desk.write("saving", text);
    std::fs::rename(desk.path("saving"), desk.path(path)).unwrap();
}

fn endless(step: &str) -> String {
    let spin = "def spin : Nat → Nat → Nat | 0, x => x | n + 1, x => spin n (x % 64)\ndef step";
    step.replace("def step", spin).replace("w.x - 1", "spin (2 ^ 60) w.x")
}

fn without_cost(mut report: Value) -> Value {
    report.as_object_mut().unwrap().retain(|key, _| !["seconds", "peak_mb"].contains(&&**key));
    report
}

#[test]
fn watching_reports_once_for_each_change_that_matters() {
    let desk = Desk::corridor();
    desk.record("more.jsonl", &play("R"));
    let watch = Watch::start(&desk, "--quick --runs more.jsonl");
    assert_eq!(watch.next()["steps"]["total"], 14);

    let rule = desk.read("corridor/Rule/Walk.lean");
    save(&desk, "corridor/Rule/Walk.lean", &format!("{rule}#exit"));
    assert_eq!(watch.next()["verdict"], "error");
    save(&desk, "corridor/Rule/Walk.lean", &rule);
    assert_eq!(watch.next()["verdict"], "replayed");

    // As under `git checkout`.
    for path in ["corridor/Obj", "corridor", "more.jsonl"] {
        for (from, to, verdict) in [(path, "away", "error"), ("away", path, "replayed")] {
            std::fs::rename(desk.path(from), desk.path(to)).unwrap();
            assert_eq!(watch.next()["verdict"], verdict, "{path}");
        }
    }

    for path in ["log", "log.txt", "Rule/.Walk.lean.swp", ".lake/A.lean"] {
        desk.write(&format!("corridor/{path}"), "");
    }
    desk.run("corridor --no-check --zip --out corridor/archive").exits(0);
    std::thread::sleep(Duration::from_millis(500));
    save(&desk, "more.jsonl", &jsonl(&play("RL")));
    assert_eq!(watch.next()["steps"]["total"], 15);

    watch.ends_with_no_more_reports();
    desk.run("check ar25 --watch").exits(2).says("never changes");
}

#[test]
fn one_lean_gives_the_reports_of_checks_that_start_afresh() {
    let desk = Desk::corridor();
    let watch = Watch::start(&desk, "--quick");
    assert_eq!(watch.next()["verdict"], "replayed");
    let lean = watch.leans();
    assert_eq!(lean.len(), 1);
    let after = |path: &str, text: &str, code| {
        save(&desk, &format!("corridor/{path}"), text);
        let afresh = desk.json("check corridor --quick", code);
        assert_eq!(without_cost(watch.next()), without_cost(afresh), "{text}");
    };
    // The first run goes on from a world that Lean has kept, and the second branches from it.
    for moves in ["RL".repeat(20), "RL".repeat(40), "RL".repeat(18) + "0RRD"] {
        after("runs/long.jsonl", &jsonl(&play(&moves)), 0);
    }
    let [step, rule] = ["Step", "Rule/Walk"].map(|it| desk.read(&format!("corridor/{it}.lean")));
    after("Rule/Walk.lean", &rule.replace("w.x + 1", "w.y"), 2);
    after("Rule/Walk.lean", &rule.replace("w.x + 1", "w.x"), 1);
    after("Step.lean", &format!("{step}def unused : Nat := true\ndef more := 1\n"), 2);
    after("Step.lean", &step.replace(".lost w", ".lost"), 2);
    after("Step.lean", &step.replace("w.x + 1⟩", "w.x⟩"), 1);
    assert_eq!(watch.leans(), lean);

    after("Step.lean", &step.replace("⟨w.x - 1⟩", "⟨[0][w.x]!⟩"), 2);
    after("Step.lean", &step, 1);
    watch.ends_with_no_more_reports();
}

#[test]
fn an_edit_drops_a_check_that_would_never_end() {
    let desk = Desk::corridor();
    let step = desk.read("corridor/Step.lean");
    let watch = Watch::start(&desk, "");
    assert_eq!(watch.next()["verdict"], "proved");
    save(&desk, "corridor/Step.lean", &endless(&step));
    eventually(|| desk.read("stderr").matches("Replaying").count() == 2);
    save(&desk, "corridor/Step.lean", &step);
    assert_eq!(watch.next()["verdict"], "proved");
    watch.ends_with_no_more_reports();
}

#[test]
fn a_recording_that_keeps_growing_still_gets_a_verdict() {
    let desk = Desk::corridor();
    let watch = Watch::start(&desk, "");
    watch.next();
    let mut moves = "RL".to_owned();
    eventually(|| {
        moves = if moves.len() < 40 { format!("{moves}RL") } else { "RL".to_owned() };
        save(&desk, "corridor/runs/growing.jsonl", &jsonl(&play(&moves)));
        watch.reports.try_recv().is_ok_and(|report| report.contains("\"proved\""))
    });
}

#[test]
fn a_lean_that_runs_out_of_time_is_ended() {
    let desk = Desk::corridor();
    // This fills the cache, so that the time goes to the replay.
    Watch::start(&desk, "--quick").next();
    save(&desk, "corridor/Step.lean", &endless(&desk.read("corridor/Step.lean")));
    let watch = Watch::start(&desk, "--quick --timeout 5");
    assert_eq!(watch.next()["verdict"], "unchecked");
    assert_eq!(watch.leans(), []);
}
