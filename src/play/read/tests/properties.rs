//! Seeded properties of any play in any dialect.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::super::{Action, Outcome, Step, Unopened};
use super::*;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Plays a game of three levels as the engine would, and notes the attempts as they happen.
fn simulate(moves: Vec<(u8, u8, u8, u8, u8)>) -> (Vec<Line>, Vec<Attempt>) {
    let start = |level, seed| Attempt { level, line: 0, first: screen(seed), steps: Vec::new() };
    let (mut lines, mut attempts) = (vec![goes_on(0, 0, 0)], vec![start(0, 0)]);
    let (mut level, mut state) = (0, "NOT_FINISHED");
    for (id, x, y, luck, seed) in moves {
        let attempt = attempts.last_mut().unwrap();
        if id == 0 {
            if state == "WIN" || attempt.steps.is_empty() {
                level = 0;
            }
            state = "NOT_FINISHED";
            lines.push(goes_on(0, seed, level));
            attempts.push(start(level, seed));
            continue;
        }
        if state != "NOT_FINISHED" {
            lines.push(line(id, &[], state, 0));
            continue;
        }
        use Action::*;
        let mut grids = vec![seed ^ 1; usize::from(x % 3)];
        grids.push(seed);
        let outcome = match luck {
            0 => Outcome::Lost,
            1..=3 => Outcome::Won,
            _ => Outcome::GoesOn,
        };
        attempt.steps.push(Step {
            line: 0,
            action: [Up, Down, Left, Right, Interact, Click { x, y }, Undo][usize::from(id) - 1],
            outcome,
            screen: Some(screen(seed)),
        });
        level += usize::from(outcome == Outcome::Won);
        match outcome {
            Outcome::Lost => state = "GAME_OVER",
            Outcome::Won if level == 3 => state = "WIN",
            Outcome::Won => {
                grids.push(seed ^ 2);
                attempts.push(start(level, seed ^ 2));
            }
            Outcome::GoesOn => {}
        }
        let click = (x.into(), y.into());
        lines.push(Line { click, ..line(id, &grids, state, level) });
    }
    (lines, attempts)
}

/// A play starts with a move, or it could not be told from one whose actions were lost.
fn plays(longest: usize) -> impl Strategy<Value = (Vec<Line>, Vec<Attempt>)> {
    let one = |ids| (ids, 0..64_u8, 0..64_u8, 0..10_u8, any::<u8>());
    (one(1..8_u8), prop::collection::vec(one(0..8_u8), 0..longest))
        .prop_map(|(first, rest)| simulate([vec![first], rest].concat()))
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn a_play_reads_back_from_every_dialect((play, attempts) in plays(16), windows: bool) {
        let clean = normalised(&accept(toolkit(&play)));
        for dialect in DIALECTS {
            let mut text = write(dialect, "one", &play).into_bytes();
            if windows {
                let crlf = String::from_utf8(text).unwrap().replace('\n', "\r\n\r\n");
                text = gzip(format!("\u{feff}{crlf}").as_bytes());
            }
            let survey = Survey::of("run", &text[..]);
            prop_assert_eq!(survey.dialect(), dialect);
            let recording = survey.into_recording().unwrap();
            let mut expected = attempts.clone();
            if matches!(dialect, "duck-events" | "flat") {
                let early = expected.iter_mut().filter(|attempt| attempt.level < 2);
                let steps = early.flat_map(|attempt| &mut attempt.steps);
                steps.filter(|step| step.outcome == Outcome::Won).for_each(|s| s.screen = None);
            }
            prop_assert!(without_lines(recording.attempts.clone()) == expected, "{}", dialect);
            prop_assert_eq!((recording.stray_steps, recording.warnings.len()), (0, 0));
            if matches!(dialect, "agents-old" | "duck-events" | "flat") {
                assert_normalises(&recording);
            } else {
                prop_assert!(normalised(&recording) == clean, "{}", dialect);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn any_lines_survive_normalising(
        lines in prop::collection::vec(
            (0..8_u8, -1..3, 0..3_usize, select(&["NOT_FINISHED", "NOT_FINISHED", "WIN", "GAME_OVER"]),
                0..4_usize, select(&["one", "one", "two"])),
            1..10,
        )
    ) {
        let mut text = toolkit(&[goes_on(0, 0, 0)]);
        for (seed, (id, x, grids, state, completed, guid)) in (1..).zip(lines) {
            let line = line(id, &[seed, seed + 100][..grids], state, completed);
            text += &write("toolkit", guid, &[Line { click: (x, 0), ..line }]);
        }
        assert_normalises(&accept(text));
    }

    #[test]
    fn a_borrowed_screen_gives_what_a_recorded_one_would((play, _) in plays(5), twice: bool) {
        prop_assume!(play[1].completed == 0);
        let guids = &["one", "two"][..1 + usize::from(twice)];
        let text = |from| String::from_iter(guids.iter().map(|it| write("human", it, &play[from..])));
        let mut survey = Survey::of("run", text(1).as_bytes());
        Unopened::open_all(&survey.unopened, &screen(0), &mut survey.recording);
        prop_assert!(normalised(&survey.recording) == normalised(&accept(text(0))));
    }

    #[test]
    fn damaged_input_is_read_or_refused_by_name(
        (play, _) in plays(3),
        dialect in select(&DIALECTS),
        packed in prop::bool::weighted(0.2),
        listed: bool,
        edits in prop::collection::vec(
            (any::<Index>(), any::<bool>(), 0..3_usize, select(&b"[]{}\",:\\\n019-N \xff"[..])),
            1..4,
        ),
    ) {
        let text = write(dialect, "one", &play);
        let mut text = if listed { as_list(&text, ",") } else { text }.into_bytes();
        if packed {
            text = gzip(&text);
        }
        for (place, near_keys, removed, byte) in edits {
            // Nearly every byte is in a grid, so half of the edits aim at the rest.
            let places: Vec<usize> = (0..text.len())
                .filter(|&at| !near_keys || text[at] == b':' || at == 0)
                .collect();
            let at = place.get(&places) + 1;
            text.splice(at..text.len().min(at + removed), [byte]);
        }
        match read("run", &text[..]) {
            Ok(recording) => assert_normalises(&recording),
            Err(error) => prop_assert!(error.to_string().starts_with("run:")),
        }
    }

    #[test]
    fn a_file_cut_anywhere_in_its_last_line_keeps_the_others(
        (play, _) in plays(3), place: Index, near_end: bool
    ) {
        let (last, kept) = play.split_last().unwrap();
        let (kept, last) = (toolkit(kept), toolkit(std::slice::from_ref(last)));
        let span = if near_end { 150 } else { last.len() - 2 };
        let recording = accept(kept.clone() + &last[..last.len() - 2 - place.index(span)]);
        prop_assert!(recording.attempts == accept(kept).attempts);
        let warning = format!("run:{}: the last line is cut off", play.len());
        prop_assert!(recording.warnings[0].starts_with(&warning));
    }
}
