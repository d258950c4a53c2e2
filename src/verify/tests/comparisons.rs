//! The comparisons, as pure functions of what the auditor might report.

use serde_json::{Value, json};

use crate::base::Stop;
use crate::format::Kind;
use crate::format::v1::{Manifest, Plan, Run};
use crate::lean::{Budget, Limits};
use crate::play::{Action, Attempt, Frame, Outcome, Recording, Step};
use crate::verify::claims::{self, Claims};
use crate::verify::findings::{Findings, Refusal};
use crate::verify::shares::{Share, conclude};

/// One certified win of one step, and `stray_steps` more steps.
fn plan(stray_steps: usize) -> Plan {
    let (first, action) = (Frame::numbered(0), Action::Up);
    let step = Step { line: 2, action, outcome: Outcome::Won, screen: Some(first.clone()) };
    let attempts = vec![Attempt { level: 0, line: 1, first, steps: vec![step] }];
    let recording = Recording { attempts, stray_steps, ..Recording::default() };
    let runs = vec![Run { name: "win".into(), recording, readings: Vec::new() }];
    let manifest = Manifest { game: "toy".into(), certified: None, levels: None, parser: None };
    Plan::new(&manifest, runs, &Budget::new(Limits::default())).unwrap()
}

fn theorem(name: &str, claim: &str, arguments: &[Value]) -> Value {
    let head = [json!({"trusted": format!("GenLean.{claim}")}), json!({"own": "model"})];
    json!({
        "name": name, "statement": "S", "axioms": ["propext"], "line": null,
        "per_level": name.starts_with('L'), "claim": ([&head[..], arguments].concat()),
    })
}

fn start() -> [Value; 2] {
    [json!({"own": "L0_board"}), json!({"own": "L0_start"})]
}

fn honest() -> Value {
    let play = || json!({"trusted": "GenLean.Recorded.play"});
    let counts = json!({"value": {"GenLean.Record.Counts.mk": [[["up", 1]], 0, 0, 4096, 0]}});
    let first = [json!({"value": 0}), json!({"trusted": "GenLean.Recorded.first0"})];
    let win = json!({"value": [{"GenLean.Action.click": [3, 4]}, {"GenLean.Action.undo": []}]});
    let own = |name: &str, line: usize| json!({"name": name, "statement": "S", "axioms": [], "line": line, "per_level": false, "claim": []});
    json!({
        "theorems": {
            "consistent": theorem("consistent", "Consistent", &[play()]),
            "grounded": theorem("grounded", "Grounded", &[play()]),
            "faithful": theorem("faithful", "Faithful", &[play(), json!({"value": [0]})]),
            "guard_hits": theorem("guard_hits", "GuardHits", &[play(), counts]),
            "L0_opens": theorem("L0_opens", "Opens", &[first, start()].concat()),
            "L0_winnable": theorem("L0_winnable", "Winnable", &start()),
            "L0_shortest": theorem("L0_shortest", "Shortest", &[&start()[..], &[win]].concat()),
            "helper": own("helper", 5), "early": own("early", 12), "also": own("also", 15),
        },
        "assumptions": [], "models": [["model", 3], ["Mine.model", 2]], "subject": "model", "borrowed": null,
    })
}

fn judge(findings: Value, plan: &Plan) -> Result<Claims, Refusal> {
    let findings: Findings = serde_json::from_value(findings).unwrap();
    let files = [("Model.lean".to_owned(), 2..10), ("Proof/A.lean".to_owned(), 10..20)];
    findings.assume_nothing()?;
    claims::of_play(plan, &findings, findings.model(&files)?, &files)
}

fn with(pointer: &str, value: Value) -> Value {
    let mut findings = honest();
    *findings.pointer_mut(pointer).unwrap() = value;
    findings
}

fn without(names: &[&str]) -> Value {
    let mut findings = honest();
    findings["theorems"].as_object_mut().unwrap().retain(|name, _| !names.contains(&&**name));
    findings
}

#[track_caller]
fn assert_refused(findings: Value, reason: &str) {
    let refusal = judge(findings, &plan(0)).unwrap_err();
    assert!(refusal.reason.contains(reason), "{refusal:?}");
}

const COUNTS: &str = "/theorems/guard_hits/claim/3/value/GenLean.Record.Counts.mk";
const OF_THE_WIN: [&str; 4] = ["faithful", "L0_opens", "L0_winnable", "L0_shortest"];

#[test]
fn figures_and_theorems_are_read_from_the_statements() {
    let claims = judge(honest(), &plan(0)).unwrap();
    let play = claims.play.unwrap();
    assert_eq!((play.counts.hits, play.counts.pixels), (vec![("up".to_owned(), 1)], 4096));
    assert_eq!(play.won, [0]);
    assert_eq!(claims.shortest, [(0, vec![Action::Click { x: 3, y: 4 }, Action::Undo])]);
    let names = Vec::from_iter(claims.theorems.iter().map(|theorem| &*theorem.name));
    let expected = "consistent faithful grounded guard_hits L0_winnable L0_shortest early also";
    assert_eq!(names.join(" "), expected);
}

#[test]
fn every_part_of_every_statement_is_compared() {
    for (name, found) in honest()["theorems"].as_object().unwrap() {
        let parts = found["claim"].as_array().unwrap();
        for (place, part) in parts.iter().enumerate() {
            let lookalike = match part.as_object().unwrap().iter().next().unwrap() {
                (origin, name) if origin == "trusted" => json!({"own": name}),
                (origin, name) if origin == "own" => json!({"trusted": name}),
                _ => json!({"value": null}),
            };
            for other in [lookalike, json!({"own": "other"})] {
                assert_refused(
                    with(&format!("/theorems/{name}/claim/{place}"), other),
                    "must state",
                );
            }
        }
        if !parts.is_empty() {
            let longer = json!([&parts[..], &parts[..1]].concat());
            assert_refused(with(&format!("/theorems/{name}/claim"), longer), "must state");
        }
        if name != "helper" {
            let axioms = format!("/theorems/{name}/axioms");
            assert_refused(with(&axioms, json!(["sorryAx"])), "uses `sorry`");
        }
    }
}

#[test]
fn no_claim_may_be_missing_or_stand_alone() {
    for name in ["consistent", "grounded", "guard_hits", "L0_opens", "L0_winnable"] {
        assert_refused(without(&[name]), &format!("there is no theorem `{name}`"));
    }
    assert_refused(without(&OF_THE_WIN), "`faithful` is missing for the recorded win of level 1");
    for levels in [json!([]), json!([0, 0])] {
        assert_refused(with("/theorems/faithful/claim/3/value", levels), "each once and in order");
    }
    for name in ["L1_winnable", "L00_winnable"] {
        let mut stray = honest();
        stray["theorems"][name] = theorem(name, "Winnable", &start());
        assert_refused(stray, "a level that `faithful` lacks");
    }
    let mut uncovered = without(&OF_THE_WIN);
    *uncovered.pointer_mut(&format!("{COUNTS}/1")).unwrap() = json!(1);
    assert!(judge(uncovered, &plan(0)).unwrap().play.unwrap().won.is_empty());
}

#[test]
fn a_proof_must_be_about_something() {
    assert_refused(with(COUNTS, json!([[["up", 0]], 1, 0, 0, 0])), "covers no recorded step");
    assert_refused(with(COUNTS, json!([[], 0, 1, 4096, 0])), "has no rules");
    assert_refused(with(COUNTS, json!([[["up", 1]], 0, 0, 0, 4096])), "no pixel is compared");
}

#[test]
fn the_model_is_the_one_of_its_file_and_rests_on_nothing_later() {
    assert_refused(with("/subject", json!("Mine.model")), "a `model` that is not `model`");
    let names = json!([["abc.model", 2], ["αα.model", 3]]);
    assert_refused(with("/models", names), "a `model` that is not `αα.model`");
    assert_refused(with("/models", json!([["model", 12]])), "declares no `model`");
    assert_refused(with("/borrowed", json!("GenLean.Recorded.play")), "no part of it");
    let private = json!([["_private.Model.0.Mine.unused", "wish"]]);
    assert_refused(with("/assumptions", private), "`Mine.unused` rests on the axiom `wish`");
}

#[test]
fn some_of_the_added_play_must_be_covered() {
    let before = judge(honest(), &plan(0)).unwrap();
    let after =
        |uncovered| judge(with(&format!("{COUNTS}/1"), json!(uncovered)), &plan(3)).unwrap();
    assert!(claims::covers_more(&before, &after(2)).is_ok());
    assert!(claims::covers_more(&before, &after(3)).is_err());
    assert!(claims::covers_more(&before, &before).is_err());
}

#[test]
fn a_level_is_settled_by_a_shortest_win_or_by_having_none() {
    let of_level = |findings: Value| {
        claims::of_level(Kind::Drawn, &serde_json::from_value(findings).unwrap(), "model", 0)
    };
    assert_eq!(of_level(honest()).unwrap().shortest.len(), 1);
    assert!(of_level(without(&["L0_shortest"])).is_err());
    assert!(of_level(without(&["L0_opens"])).is_err());
    for (claim, holds) in [("Unsolvable", true), ("Winnable", false)] {
        let (mut findings, name) = (honest(), "GenLean.Solved.L0.unsolvable");
        findings["theorems"][name] = theorem(name, claim, &start());
        assert_eq!(of_level(findings).is_ok_and(|claims| claims.shortest.is_empty()), holds);
    }
}

#[test]
fn a_lower_bound_is_read_from_its_statement() {
    let name = "GenLean.Solved.L0.at_least";
    let at_least = |found: Value| {
        let mut findings = without(&["L0_shortest"]);
        findings["theorems"][name] = found;
        let findings = serde_json::from_value(findings).unwrap();
        claims::of_level(Kind::Drawn, &findings, "model", 0).map(|claims| claims.at_least).ok()
    };
    let stating = |value| theorem(name, "Solved.AtLeast", &[&start()[..], &[value]].concat());
    let honest = stating(json!({"value": 31}));
    assert_eq!(at_least(honest.clone()), Some(Some(31)));
    assert_eq!(at_least(stating(json!({"value": null}))), None);
    assert_eq!(at_least(stating(json!({"own": "least"}))), None);
    for (place, other) in
        ["GenLean.Solved.AtLeast", "other", "L1_board", "L1_start"].iter().enumerate()
    {
        let mut found = honest.clone();
        found["claim"][place] = json!({"own": other});
        assert_eq!(at_least(found), None, "{other}");
    }
}

#[test]
fn the_shares_must_add_up_to_every_declaration() {
    let whole = [
        json!({"planned": {"count": 2, "digest": "7"}}),
        json!({"checking": "a"}),
        json!({"found": honest()}),
        json!({"finished": null}),
    ];
    let with_second = |events: &[Value]| {
        let share = |events: &[Value]| {
            let mut share = Share::default();
            events.iter().for_each(|event| share.hear(&event.to_string()));
            Ok(share)
        };
        conclude(vec![share(&whole), share(events)])
    };
    assert!(matches!(with_second(&whole), Ok(Ok(_))));
    let other_plan = [&[json!({"planned": {"count": 2, "digest": "8"}})], &whole[1..]].concat();
    for events in [&whole[1..], &whole[..3], &[whole[0].clone(), whole[3].clone()], &other_plan] {
        assert!(matches!(with_second(events), Err(Stop::Unchecked(_))));
    }
    let refusing = [json!({"refused": {"declaration": "a._proof_1", "reason": "no"}})];
    assert_eq!(with_second(&refusing).unwrap().err().unwrap().reason, "the kernel refuses `a`: no");
}
