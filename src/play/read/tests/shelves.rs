//! Folders of attempts, zips, and the files that are skipped in them.

use std::collections::BTreeMap;
use std::io::Write;

use zip::write::SimpleFileOptions;

use super::super::{film, gather, gather_one, inspect};
use super::*;
use crate::play::pixels::{Rect, digits};

type Files = BTreeMap<String, Vec<u8>>;

/// Saves a play under `s/` as baseline1 does.
fn session(play: &[Line]) -> Files {
    let (mut files, mut level, mut attempt, mut step) = (Files::new(), 1, 0, 0);
    let hex =
        |seed: &u8| (digits(&screen(*seed), Rect::SCREEN).join("\r\n") + "\r\n").to_uppercase();
    for line in play {
        let metadata = json!({
            "state": line.state, "levels_completed": line.completed, "win_levels": 3,
            "action_input": {"id": line.id, "data": {"x": line.click.0, "y": line.click.1}},
        });
        let mut save = |level: usize, attempt: usize, start: &str, parts: Vec<(String, String)>| {
            let rest =
                [("metadata.json".into(), format!("{metadata:#}")), ("x.png".into(), "".into())];
            for (part, text) in parts.into_iter().chain(rest) {
                let name = format!("s/level_{level:02}_attempt_{attempt:02}/{start}_{part}");
                files.insert(name, text.into());
            }
        };
        let rises = line.completed == level && line.state != "WIN";
        if line.id != 0 {
            step += 1;
            let name = |at| match at + 1 == line.grids.len() {
                true => "final.txt".into(),
                false => format!("intermediate_{at:02}.txt"),
            };
            let grids = line.grids.iter().enumerate().map(|(at, seed)| (name(at), hex(seed)));
            save(level, attempt, &format!("step_{step:04}"), grids.collect());
        }
        if line.id == 0 || rises {
            (level, attempt, step) =
                if rises { (level + 1, 1, 0) } else { (level, attempt + 1, 0) };
            let first = hex(line.grids.last().unwrap());
            save(level, attempt, "initial", vec![("frame.txt".into(), first)]);
        }
    }
    files
}

fn zip(files: impl IntoIterator<Item = (impl ToString, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name.to_string(), stored).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn on_disk(files: Files) -> tempfile::TempDir {
    folder(&Vec::from_iter(files))
}

fn names(folder: &Path) -> Vec<String> {
    gather(&[folder.into()], GAME).unwrap().runs.into_iter().map(|run| run.name).collect()
}

#[test]
fn attempt_folders_are_one_play_on_disk_and_in_a_zip() {
    let truth = accept(toolkit(&whole_game())).attempts;
    let mut files = session(&whole_game());
    files.insert(
        "all.zip".into(),
        zip(files.iter().map(|(name, bytes)| (format!("t{name}"), bytes))),
    );
    let disk = on_disk(files);
    let found = gather(&[disk.path().into()], GAME).unwrap();
    assert_eq!(names(disk.path()), ["s", "all.zip/ts"]);
    assert!(found.runs.iter().all(|run| run.recording.attempts == truth));
    assert!(found.runs[0].files[3].ends_with("s/level_02_attempt_01/step_0001_metadata.json"));
    assert_eq!((found.skipped.len(), found.warnings.len()), (0, 0));

    let alone = gather_one(&disk.path().join("s/level_03_attempt_01"), GAME).unwrap();
    assert_eq!(outline(&alone.runs[0].recording), [(2, 1, vec![2, 3])]);
    let (_, footage) = film(&disk.path().join("all.zip"), "3".parse().unwrap()).unwrap();
    assert!(footage.animations[&3] == [screen(2), screen(3)]);
}

#[test]
fn a_fault_in_an_attempt_names_its_file() {
    let row = "5".repeat(64) + "\n";
    for (file, content, cause) in [
        ("step_0001_metadata.json", None, " is missing"),
        ("initial_metadata.json", None, " is missing"),
        ("step_0001_metadata.json", Some("{".into()), ": this is no JSON object"),
        ("step_0001_metadata.json", Some("{}".into()), ": no `action_input`"),
        ("step_0001_final.txt", Some(row.repeat(63)), ":63: the screen has 63 rows"),
        ("step_0001_final.txt", Some(row.clone() + "55"), ":2: the row has 2 pixels"),
        ("step_0002_intermediate_00.txt", Some(row.replace('5', "g")), ":1: 'g' is not"),
        ("initial_frame.txt", Some("version https://git-lfs".into()), ": this is a Git LFS"),
        ("initial_frame.txt", Some(row.repeat(20_000)), ": it is over the limit of 1 MiB"),
    ] {
        let (mut files, name) =
            (session(&whole_game()[..3]), format!("s/level_01_attempt_01/{file}"));
        files.remove(&name).unwrap();
        files.extend(content.map(|text: String| (name.clone(), text.into())));
        let disk = on_disk(files);
        assert!(gather(&[disk.path().join("s")], GAME).is_err());
        let found = gather(&[disk.path().into()], GAME).unwrap();
        assert!(found.runs.is_empty() && found.warnings[0].contains(&(name + cause)), "{found:?}");
    }
}

#[test]
fn a_zip_is_read_as_a_folder_is() {
    let text = toolkit(&whole_game());
    let packed = zip([
        ("b\\one.jsonl", text.clone().into_bytes()),
        ("../a.gz", gzip(text.as_bytes())),
        ("__MACOSX/._a.gz", text.clone().into()),
        ("inner.zip", zip([("c", &text)])),
    ]);
    let disk = folder(&[("logs.zip", &packed)]);
    let path = disk.path().join("logs.zip");
    assert_eq!(names(&path), ["a.gz", "b/one.jsonl"]);
    assert_eq!(names(&path.join("b")), ["b/one.jsonl"]);
    assert!(
        inspect(std::slice::from_ref(&path)).unwrap().warnings[0]
            .contains("inner.zip:1: this is a zip")
    );
    assert_eq!(gather_one(&path.join("a.gz"), GAME).unwrap().runs.len(), 1);
    for (path, cause) in [(path.join("c"), "it is not there"), (path, "more than one recording")] {
        assert!(gather_one(&path, GAME).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_damaged_zip_is_refused() {
    let text = toolkit(&whole_game());
    let mut flipped = zip([("a", &text)]);
    let at = flipped.windows(4).position(|bytes| bytes == b", 5,").unwrap();
    flipped[at + 2] = b'4';
    for (bytes, cause) in [
        (flipped[..999].to_vec(), "logs.zip: the zip is cut off"),
        (flipped, "checksum"),
        (zip([("a", &text), ("./a", &text)]), "repeats a name"),
    ] {
        let disk = folder(&[("logs.zip", bytes)]);
        let error = format!("{:#}", gather(&[disk.path().join("logs.zip")], GAME).unwrap_err());
        assert!(error.contains(cause), "{error}");
        assert!(gather(&[disk.path().into()], GAME).unwrap().warnings[0].contains(cause));
    }
}

#[test]
fn each_skipped_file_is_named_and_one_that_may_hold_play_gets_a_warning() {
    let flat = write("flat", "", &whole_game());
    let loud = [
        ("bad.jsonl", flat.replace("[[5, 1,", "[[5, 16,"), "pixel 1,0 is 16"),
        ("grids.json", format!("[{}]", grid(0)), "not a JSON object"),
        ("keys.jsonl", flat.replace("grid", "g").replace("action", "a"), "under none of the keys"),
        ("lfs.gz", "version https://git-lfs.github.com/spec/v1".into(), "`git lfs pull`"),
        ("moves.txt", "up up left".into(), "action list"),
        ("screen.txt", "5".repeat(64), "hexadecimal text"),
        ("table.csv", "step,action\n1,3".into(), "not a JSON object"),
    ];
    let quiet = [("x.md", "ACTION1 goes up."), ("y.txt", "3"), ("z.json", "{\"seed\": 1}")];
    let files = loud.iter().map(|(name, text, _)| (*name, &**text)).chain(quiet);
    let files = Vec::from_iter(files);
    let found = gather(&[folder(&files).path().into()], GAME).unwrap();
    let skipped = found.skipped.iter().map(|skip| skip.file.file_name().unwrap());
    assert!(skipped.eq(files.iter().map(|file| file.0)));
    assert_eq!(found.warnings.len(), loud.len(), "{:?}", found.warnings);
    for ((name, _, cause), warning) in loud.iter().zip(&found.warnings) {
        assert!(warning.contains(name) && warning.contains(cause), "{warning}");
    }
}

#[test]
fn an_archive_in_a_folder_is_read_only_when_it_is_named() {
    let archive =
        [("a/SHA256SUMS", ""), ("a/formal/Game.lean", ""), ("a/runs/win", &toolkit(&whole_game()))];
    let mut files = Files::from_iter(archive.map(|(name, text)| (name.into(), text.into())));
    files.insert("a.zip".into(), zip(&files));
    let disk = on_disk(files);
    let found = gather(&[disk.path().into()], GAME).unwrap();
    assert_eq!((found.runs.len(), found.skipped.len(), found.warnings.len()), (0, 2, 0));
    for named in ["a", "a/runs", "a.zip"] {
        assert_eq!(names(&disk.path().join(named)).len(), 1);
    }
}

#[test]
fn a_missing_attempt_gets_a_warning() {
    let mut files = session(&whole_game());
    files.retain(|name, _| !name.contains("level_02_attempt_01"));
    let found = gather(&[on_disk(files).path().into()], GAME).unwrap();
    assert!(found.warnings[0].contains("s:4: an attempt is missing before"));
}

#[test]
fn a_zip_beside_what_it_holds_adds_only_the_rest() {
    let (win, other) = (toolkit(&whole_game()), toolkit(&whole_game()[..2]));
    let disk =
        folder(&[("win", win.clone().into()), ("backup.zip", zip([("win", win), ("b", other)]))]);
    assert_eq!(names(disk.path()), ["backup.zip/b", "win"]);
    let found = gather(&[disk.path().into()], GAME).unwrap();
    assert!(found.skipped[0].cause.contains("backup.zip/win: this is a copy of"));
    assert!(!found.runs[0].is_official && found.runs[1].is_official);
}
