//! How lines become attempts.

use super::super::{Action, Outcome};
use super::*;

#[test]
fn lines_are_those_of_the_file() {
    let recording = accept(format!("\n{}", write("agents-old", "one", &whole_game()[..3])));
    assert_eq!(outline(&recording), [(0, 3, vec![5, 7]), (1, 7, vec![])]);
    assert_eq!(recording.date, Some(jiff::civil::date(2026, 3, 2)));
}

#[test]
fn a_changed_state_or_count_shows_in_the_step_of_its_line() {
    let at_line = |play: &[Line], line: usize| -> Vec<(Outcome, Option<Frame>)> {
        let steps = accept(toolkit(play)).attempts.into_iter().flat_map(|a| a.steps);
        let steps = steps.filter(|step| step.line == line);
        steps.map(|step| (step.outcome, step.screen)).collect()
    };
    let play = whole_game();
    for (index, line) in play.iter().enumerate().filter(|(_, line)| line.id != 0) {
        let truth = at_line(&play, index + 1).remove(0);
        let states = ["NOT_FINISHED", "WIN", "GAME_OVER", "NOT_PLAYED"];
        let changes = states.map(|state| (state, line.completed)).into_iter();
        for (state, completed) in changes.chain((0..5).map(|count| (line.state, count))) {
            let mut edited = play.clone();
            (edited[index].state, edited[index].completed) = (state, completed);
            let differs = at_line(&edited, index + 1).iter().any(|step| *step != truth);
            let changed = (state, completed) != (line.state, line.completed);
            assert_eq!(differs, changed, "line {}: {state}, {completed}", index + 1);
        }
    }
}

#[test]
fn steps_before_a_known_level_start_are_stray() {
    let recording = accept(toolkit(&whole_game()[1..4]));
    assert_eq!(outline(&recording), [(1, 2, vec![3])]);
    assert_eq!(recording.stray_steps, 2);
    assert!(recording.warnings[0].starts_with("run:1: the play has no opening screen"));

    let only_stray = accept(toolkit(&whole_game()[2..4]));
    assert_eq!((only_stray.attempts.len(), only_stray.stray_steps), (0, 2));
    assert_normalises(&only_stray);
}

#[test]
fn an_illegal_click_ends_what_is_covered_of_its_attempt() {
    let play = [
        goes_on(0, 0, 0),
        goes_on(1, 1, 0),
        goes_on(6, 2, 0),
        line(2, &[3, 4], "NOT_FINISHED", 1),
        goes_on(1, 5, 1),
    ];
    for click in [r#""x":64,"y":3"#, r#""x":1,"y":-3"#, r#""x":1.5,"y":1"#, ""] {
        let recording = accept(toolkit(&play).replace(r#""x":12,"y":30"#, click));
        assert_eq!(outline(&recording), [(0, 1, vec![2]), (1, 4, vec![5])]);
        assert_eq!(recording.stray_steps, 2);
        assert!(recording.warnings[0].starts_with("run:3: this click is off the screen"));
    }
    let floats = accept(toolkit(&play).replace(r#""x":12,"#, r#""x":12.0,"#));
    assert_eq!(floats.attempts[0].steps[1].action, Action::Click { x: 12, y: 30 });
}

#[test]
fn no_attempt_goes_on_past_an_action_whose_screen_is_missing() {
    let text = toolkit(&[goes_on(0, 0, 0), line(1, &[], "NOT_FINISHED", 0), goes_on(1, 1, 0)]);
    for text in [text.replace(r#""frame":[],"#, ""), text] {
        let recording = accept(text);
        assert_eq!((outline(&recording), recording.stray_steps), (vec![(0, 1, vec![])], 1));
        assert!(recording.warnings[0].starts_with("run:2: this line has no screen"));
    }
}

#[test]
fn no_step_joins_two_plays() {
    let recording = accept(
        write("human", "one", &[goes_on(0, 0, 0)])
            + &write("toolkit", "two", &[goes_on(1, 1, 0)])
            + &write("toolkit", "one", &[goes_on(1, 2, 0)]),
    );
    assert_eq!(outline(&recording), [(0, 1, vec![4])]);
    assert_eq!(recording.stray_steps, 1);
}

#[test]
fn reasoning_may_hold_whatever_python_writes() {
    let text = toolkit(&whole_game());
    let odd = format!(r#"[NaN, -Infinity, "\ud83d", {}, [[16]]]"#, grid(9));
    assert!(accept(text.replace("[[1]]", &odd)).attempts == accept(text).attempts);
}

#[test]
fn joined_gzip_files_are_read_to_the_end() {
    let part = gzip(format!("\u{feff}{}", toolkit(&whole_game())).as_bytes());
    assert_eq!(accept(part.repeat(2)).attempts.len(), 8);
}

#[test]
fn duck_events_take_their_game_from_the_file_name() {
    let text = write("duck-events", "", &whole_game());
    let game = |name| read(name, text.as_bytes()).unwrap().game_id;
    assert_eq!(game("a/cd82-fb555c5d_p3_events.jsonl").unwrap(), "cd82-fb555c5d");
    assert_eq!(game("my-best_p3_events.jsonl"), None);
}

#[test]
fn warnings_past_the_twentieth_are_counted() {
    let bad_click = Line { click: (99, 0), ..goes_on(6, 1, 0) };
    let warnings = accept(toolkit(&[goes_on(0, 0, 0), bad_click]).repeat(23)).warnings;
    assert_eq!(warnings[20..], ["run: 3 more warnings are not shown"]);
}
