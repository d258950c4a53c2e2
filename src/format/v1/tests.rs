//! The readers of format 1, on a kept archive and on seeded damage to it.

use std::sync::LazyLock;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use super::*;
use crate::format::{SUMS, sums};
use crate::lean::Limits;
use crate::verify::unpack;

const ZIP: &[u8] = include_bytes!("../../../tests/archives/format-1-parsed.zip");
const RUN: &str = "runs/win.jsonl";

static KEPT: LazyLock<Files> = LazyLock::new(|| {
    let files = unpack::read(ZIP, "kept", &budget()).unwrap().unwrap().into_iter();
    files.map(|(path, bytes)| (path.split_once('/').unwrap().1.to_owned(), bytes)).collect()
});
static OPENED: LazyLock<Sealed> = LazyLock::new(|| open(&KEPT, &budget()).unwrap());

fn budget() -> Budget {
    Budget::new(Limits::default())
}

fn kept(path: &str) -> &'static str {
    text(&KEPT, path).unwrap()
}

fn cut(sealed: &str, files: &Files) -> Result<Sections> {
    Sections::cut(sealed, &reference::text(OPENED.plan.kind, &OPENED.data), files, &budget())
}

#[track_caller]
fn assert_rejected<T>(result: Result<T>, reason: &str) {
    match result.err() {
        Some(Stop::Rejected(message)) => assert!(message.contains(reason), "{message}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_run_in_any_other_spelling_is_rejected_at_its_line() {
    for (old, new, line) in [
        (r#""id":"ACTION3""#, r#""id":3"#, 3),
        (r#""id":"ACTION3""#, r#""id":"ACTION3","reasoning":1"#, 3),
        ("[[[5,5,", "[[[5, 5,", 1),
        ("[[[5,5,", "[[[05,5,", 1),
        ("[[[5,5,", "[[[16,5,", 1),
        ("[[[5,5,", "[[[5,", 1),
        ("}}\n", "}}\r\n", 1),
        ("}}\n", "}}\n\n", 2),
        (r#""state":"NOT_FINISHED""#, r#""state":"WIN""#, 1),
    ] {
        let changed = kept(RUN).replacen(old, new, 1);
        let read = normal::read(RUN, changed.as_bytes(), &budget());
        assert_rejected(read, &format!("{RUN}:{line}: this is not a line of a normalised run"));
    }
    let lost = kept("runs/loss.jsonl");
    let goes_on = format!("{lost}{}\n", lost.lines().nth(1).unwrap());
    let after_the_end = goes_on.replace(r#""id":"RESET""#, r#""id":"ACTION1""#);
    assert_rejected(normal::read(RUN, after_the_end.as_bytes(), &budget()), "not a line");
}

#[test]
fn every_file_among_the_runs_is_read() {
    let with = |path: &str, text: &str| {
        let mut files = KEPT.clone();
        files.insert(path.to_owned(), text.into());
        runs::read(&files, &OPENED.manifest, &budget())
    };
    let readings = kept("runs/win.readings.jsonl");
    assert_rejected(with("runs/notes.txt", "hello"), "runs/notes.txt is not a recording");
    assert_rejected(with("runs/lone.readings.jsonl", readings), "is not a recording");
    assert_rejected(with("runs/more.jsonl", kept(RUN)), "has no runs/more.readings.jsonl");
    assert_rejected(with("runs/win", kept(RUN)), "shares its readings");
    assert_rejected(with("runs/win.readings.jsonl", &readings.repeat(2)), "more readings");
    let stale = readings.replace(r#"{"line":2,"#, r#"{"line":3,"#);
    assert_rejected(with("runs/win.readings.jsonl", &stale), "readings.jsonl:2: this is not");
    assert!(with("runs/NOTICE.md", "Thanks.").is_ok());
}

#[test]
fn the_header_and_the_list_of_sums_are_held_to_their_form() {
    let (sealed, game) = (kept(SEALED), &OPENED.manifest.game);
    assert_rejected(header::check_game(&sealed.replacen("co01", "ls20", 1), game), "not that of");
    let (header, _) = header::split(sealed);
    assert_rejected(header::check_inputs(&KEPT, &header.repeat(2), &budget()), "twice");
    assert_rejected(Manifest::read("game = \"a\\nproved\"", &budget()), "not a game's id");
    for (more, reason) in [(kept(SUMS), "listed twice"), ("junk  b", "not a SHA-256")] {
        let mut files = KEPT.clone();
        files.insert(SUMS.to_owned(), [kept(SUMS), more].concat().into());
        let line = kept(SUMS).lines().count() + 1;
        assert_rejected(sums::check(&files, &budget()), &format!("SHA256SUMS:{line}: this"));
        assert_rejected(sums::check(&files, &budget()), reason);
    }
}

#[test]
fn the_certified_run_is_first_sought_by_its_exact_name() {
    let text = "game = 'co01'\ncertified = 'w\\in.jsonl'";
    let manifest: super::Manifest = toml::from_str(text).unwrap();
    assert_eq!(manifest.certified(&["w_in.jsonl", "w\\in.jsonl"]).unwrap(), 1);
    assert_eq!(manifest.certified(&["other.jsonl", "w_in.jsonl"]).unwrap(), 1);
}

#[test]
fn only_the_imports_that_open_a_file_are_left_out_and_only_ends_are_added() {
    let text = "/- import A /- -/ -/ -- import B\nimport /- -/ C.«d e» import F\ndef important := \"import G\"";
    assert_eq!(Vec::from_iter(join::imports(text).map(|(_, name)| name)), ["C.«d e»", "F"]);
    let (opened, _) = join::opened("A.lean", text);
    assert!(opened.ends_with(" \ndef important := \"import G\"\n\n"), "{opened}");
    let after =
        |ends: &str| join::after_file(&format!("{opened}{ends}"), "A.lean", text).map(str::len);
    assert_eq!(after("end «a b»\nend x₁\nend\n\nrest"), Some(4));
    for ends in ["", "end\n", "end\ndef x := 1\nend\n\n", "end A def x := 1\nend\n\n", "end /-\n\n"]
    {
        assert_eq!(after(ends), None, "{ends}");
    }
}

#[test]
fn reading_obeys_the_limits_of_time_and_memory() {
    let late = Limits { timeout: Duration::ZERO, ..Limits::default() };
    let small = Limits { memory_mb: 1, ..Limits::default() };
    for (limits, flag) in [(late, "--timeout"), (small, "--memory")] {
        let budget = &Budget::new(limits);
        let run = normal::read(RUN, kept(RUN).as_bytes(), budget).map(drop);
        let zip = unpack::read(ZIP, "kept", budget).map(drop);
        for result in [open(&KEPT, budget).map(drop), zip]
            .into_iter()
            .chain((flag == "--timeout").then_some(run))
        {
            assert!(
                matches!(&result, Err(Stop::Unchecked(why)) if why.contains(flag)),
                "{result:?}"
            );
        }
    }
}

/// Where to strike, how many bytes to take, and what to put there how often.
type Damage = Vec<(Index, usize, Vec<u8>, usize)>;

fn damage() -> impl Strategy<Value = Damage> {
    let words = [
        "\n",
        "-- ",
        "/-",
        "-/",
        "«",
        "end\n",
        "section -- ",
        "import ",
        "[",
        "{\"",
        "9",
        "PK\x05\x06",
    ];
    let word = prop::sample::select(words.to_vec()).prop_map(Vec::from);
    let insert = prop_oneof![word, prop::collection::vec(any::<u8>(), 0..4)];
    prop::collection::vec(
        (any::<Index>(), 0..40_usize, insert, prop_oneof![4 => Just(1), 1 => 2..2000_usize]),
        1..4,
    )
}

fn damaged(bytes: &[u8], damage: &Damage) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (place, taken, insert, times) in damage {
        let at = place.index(bytes.len() + 1);
        // Bytes that are only overwritten leave a zip's offsets right, and so reach deeper.
        let taken = if taken % 2 == 0 { insert.len() } else { *taken };
        bytes.splice(at..(at + taken).min(bytes.len()), insert.repeat(*times));
    }
    bytes
}

// The budget holds each case to 1,800 s and 4 GB, and a limit that is reached fails it.
// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` make a longer hunt of these.
proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: match ProptestConfig::default().rng_seed { RngSeed::Random => RngSeed::Fixed(14), set => set },
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_run_is_rejected_or_is_the_text_of_what_was_read(damage in damage()) {
        let bytes = damaged(kept("runs/loss.jsonl").as_bytes(), &damage);
        match normal::read(RUN, &bytes[..], &budget()) {
            Ok(read) => prop_assert!(String::from_iter(normal::write(&read)).as_bytes() == bytes),
            Err(stop) => prop_assert!(matches!(stop, Stop::Rejected(_)), "{stop:?}"),
        }
    }

    #[test]
    fn a_damaged_header_is_rejected_or_still_has_every_digest(damage in damage()) {
        let whole = header::split(kept(SEALED)).0;
        let bytes = damaged(whole.as_bytes(), &damage);
        let header = String::from_utf8_lossy(&bytes);
        match header::check_inputs(&KEPT, header::split(&header).0, &budget()) {
            Ok(()) => prop_assert!(whole.lines().filter(|line| line.contains("  \"")).all(|line| header.contains(line))),
            Err(stop) => prop_assert!(matches!(stop, Stop::Rejected(_)), "{stop:?}"),
        }
    }

    #[test]
    fn damaged_sections_are_rejected_or_still_hold_the_model(damage in damage(), in_file: bool) {
        let (before, model) = kept(SEALED).split_at(kept(SEALED).find(MODEL_HEADING).unwrap());
        let (mut files, mut sealed) = (KEPT.clone(), kept(SEALED).to_owned());
        if in_file {
            files.insert("model/Step.lean".into(), damaged(&KEPT["model/Step.lean"], &damage));
        } else {
            let model = &model[..model.find("/-! # The readings").unwrap()];
            sealed = before.to_owned() + &String::from_utf8_lossy(&damaged(model.as_bytes(), &damage));
        }
        match cut(&sealed, &files) {
            Ok(found) => {
                let texts = found.model.iter().map(|(_, file)| &*file.text).chain([&*found.checks.text]);
                prop_assert!(sealed.ends_with(&(MODEL_HEADING.to_owned() + &String::from_iter(texts))));
                for (path, file) in &found.model {
                    let text = text(&files, &format!("model/{path}")).unwrap();
                    let code = &text[join::imports(text).last().map_or(0, |(span, _)| span.end)..];
                    prop_assert!(file.text.contains(code.trim()));
                }
            }
            Err(stop) => prop_assert!(matches!(stop, Stop::Rejected(_)), "{stop:?}"),
        }
    }

    #[test]
    fn a_damaged_zip_is_refused_or_its_contents_are_whole(damage in damage(), in_directory: bool) {
        let (entries, directory) = ZIP.split_at(if in_directory { ZIP.len() - 3000 } else { 0 });
        match unpack::read(&[entries, &damaged(directory, &damage)].concat(), "got", &budget()) {
            Ok(files) => prop_assert!(files.iter().flatten().all(|(_, bytes)| KEPT.values().any(|kept| kept == bytes))),
            Err(stop) => prop_assert!(matches!(stop, Stop::Invalid(_)), "{stop:?}"),
        }
    }
}
