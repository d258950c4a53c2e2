//! The zip that `build` writes, and the zips that `verify` is given.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::forge::Forgery;
use crate::support::{ARCHIVE, Desk, Ran, files};

const ZIP: &str = "archive/corridor.zip";

fn zipped(entries: impl IntoIterator<Item = (String, Vec<u8>)>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn named(names: &[&str]) -> Vec<u8> {
    zipped(names.iter().map(|name| (name.to_string(), b"text".into())))
}

/// Requires a refusal that leaves nothing behind, in the temporary folder or beside it.
#[track_caller]
fn assert_refused(zip: &[u8], reason: &str) {
    let desk = Desk::empty();
    desk.write("got.zip", zip);
    fs::create_dir(desk.path("tmp")).unwrap();
    let mut verify = desk.command("verify got.zip");
    let ran = Ran::of(verify.env("TMPDIR", desk.path("tmp")));
    ran.exits(2).says("got.zip").says(reason);
    assert_eq!(files(&desk.path("")), ["got.zip"]);
    assert_eq!(fs::read_dir(desk.path("tmp")).unwrap().count(), 0);
}

/// Sets the unpacked size that both headers state for the only entry.
fn stating_size(mut zip: Vec<u8>, size: u32) -> Vec<u8> {
    let entry = zip.windows(4).rposition(|magic| magic == b"PK\x01\x02");
    zip[entry.unwrap() + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip[22..26].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn the_zip_holds_the_folder_sorted_and_with_fixed_times() {
    let desk = Desk::corridor();
    assert_eq!(desk.json("corridor --zip --no-check", 0)["zip"], ZIP);
    let mut zip = ZipArchive::new(fs::File::open(desk.path(ZIP)).unwrap()).unwrap();
    let mut names = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).unwrap();
        assert_eq!(entry.last_modified(), Some(DateTime::DEFAULT));
        let name = entry.name().unwrap().into_owned();
        let text = std::io::read_to_string(entry).unwrap();
        assert_eq!(text, desk.read(&format!("archive/{name}")));
        names.push(name);
    }
    assert!(names.is_sorted());
    assert_eq!(names.len(), files(&desk.path(ARCHIVE)).len());
}

#[test]
fn a_zip_replaces_only_a_zip_of_ours_and_no_proof_with_a_replay() {
    let desk = Desk::corridor();
    desk.write(ZIP, named(&["corridor/thesis.tex"]));
    let ran = desk.run("corridor --zip --no-check");
    ran.exits(2).says("is not a zip of gen-lean");
    assert_eq!(files(&desk.path("archive")), ["corridor.zip"]);

    fs::remove_file(desk.path(ZIP)).unwrap();
    desk.run("corridor --zip --no-check").exits(0);
    desk.run("corridor --zip").exits(0);
    fs::remove_dir_all(desk.path(ARCHIVE)).unwrap();
    let ran = desk.run("corridor --zip --no-check");
    ran.exits(2).says("corridor.zip is a proved archive");
}

#[test]
fn a_zip_of_an_earlier_build_is_pointed_out_and_not_listed() {
    const STALE: &str = "archive/corridor.zip and the page beside it are of an earlier build";
    let desk = Desk::corridor();
    let is_stale = |flags: &str| {
        let ran = desk.run(&format!("corridor {flags}")).exits(0);
        let is_listed = desk.read("archive/index.html").contains("corridor.html");
        assert_ne!(ran.stderr.contains(STALE), is_listed, "{ran:?}");
        !is_listed
    };
    assert!(!is_stale("--no-check --zip"));
    assert!(!is_stale("--no-check"));
    desk.write("corridor/notes.md", "Another seal.");
    assert!(is_stale("--no-check"));
    fs::remove_file(desk.path("corridor/notes.md")).unwrap();
    // The same seal as the zip's, with another verdict.
    assert!(is_stale(""));
    assert!(!is_stale("--zip"));
}

#[test]
fn no_zip_is_written_that_verify_would_refuse() {
    let desk = Desk::corridor();
    desk.write("corridor/notes.md", "");
    desk.write("corridor/NOTES.md", "");
    desk.run("corridor --zip")
        .exits(2)
        .says("corridor/NOTES.md and corridor/notes.md would unzip to one file");
}

#[test]
fn the_archive_is_found_in_a_repacked_zip() {
    let desk = Forgery::honest().desk();
    let repackings: [fn(&str) -> Vec<String>; 4] = [
        |path| vec![path.to_owned()],
        |path| vec![format!("./Downloads/got/{path}")],
        |path| vec![format!("got/{path}").replace('/', "\\")],
        |path| vec![format!("got/{path}"), format!("__MACOSX/got/{path}")],
    ];
    for names in repackings {
        let entries = files(&desk.path("got")).into_iter().flat_map(|path| {
            let bytes = desk.read(&format!("got/{path}")).into_bytes();
            names(&path).into_iter().map(move |n| (n, bytes.clone()))
        });
        let litter = (names("model/.DS_Store").remove(0), Vec::new());
        desk.write("download", zipped(entries.chain([litter])));
        let report = desk.json("verify download --hash-only", 0);
        assert_eq!(report["verdict"], "intact");
    }
}

#[test]
fn names_that_lead_out_are_refused() {
    for name in ["../../escaped", "a/../../../escaped", "..\\..\\escaped"] {
        assert_refused(&named(&["fine", name]), "leads out of the archive");
    }
    let outside = Desk::empty();
    let absolute = outside.path("escaped").display().to_string();
    for name in [&absolute, "C:\\escaped"] {
        assert_refused(&named(&[name]), "is an absolute name");
    }
    assert!(!outside.path("escaped").exists());
}

#[test]
fn links_are_refused() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default();
    zip.add_symlink("runs", "..", options).unwrap();
    assert_refused(&zip.finish().unwrap().into_inner(), "is a link");
}

#[test]
fn repeated_names_are_refused() {
    for twin in ["a\\b", "./a//b", "A/B"] {
        assert_refused(&named(&["a/b", twin]), "repeats the name");
    }
    assert_refused(&named(&["\u{e9}", "e\u{301}"]), "repeats the name");
    // The writer refuses an exact repeat, so one is made afterwards.
    let mut zip = named(&["twin-1", "twin-2"]);
    while let Some(at) = zip.windows(6).position(|name| name == b"twin-2") {
        zip[at + 5] = b'1';
    }
    assert_refused(&zip, "repeats a name");
    assert_refused(&named(&["a", "a/b"]), "\"a/b\" cannot be unpacked");
}

#[test]
fn names_that_other_tools_read_otherwise_are_refused() {
    for name in ["model/Step.lean\0/.git", "mod\u{1}el/Step.lean", "Icon\r/a"] {
        assert_refused(&named(&[name]), "has a control character");
    }
    assert_refused(&named(&["Icon\r"]), "holds no archive");
    // The first name in the file is that of the entry's own header.
    let mut zip = named(&["other/Step.lean"]);
    zip[30..35].copy_from_slice(b"model");
    assert_refused(&zip, "the zip is damaged");

    let unicode_path = r#"
import struct, sys, zipfile, zlib
entry = zipfile.ZipInfo("model/Step.lean")
entry.extra = struct.pack("<HHBI", 0x7075, 11, 1, zlib.crc32(b"model/Step.lean")) + b".git/x"
with zipfile.ZipFile(sys.stdout.buffer, "w") as out: out.writestr(entry, "")"#;
    let python = std::process::Command::new("python3").args(["-c", unicode_path]).output();
    assert_refused(&python.unwrap().stdout, "has two names");
}

#[test]
fn zips_past_the_limits_are_refused() {
    let many = zipped((0..=20_000).map(|n| (n.to_string(), Vec::new())));
    assert_refused(&many, "20001 entries, and the limit is 20000");
    assert_refused(&named(&[&"a/".repeat(40)]), "folders deep");
    let huge = stating_size(named(&["a"]), 2 << 30);
    assert_refused(&huge, "more than the limit of 1024 MB");
    let understated = stating_size(zipped([("a".into(), vec![0; 1 << 20])]), 10);
    assert_refused(&understated, "\"a\" cannot be unpacked");
}

#[test]
fn a_cut_off_download_says_so() {
    let zip = named(&["formal/Game.lean", "SHA256SUMS"]);
    for length in [0, 1, 30, zip.len() / 2, zip.len() - 1] {
        assert_refused(&zip[..length], "cut off");
    }
    assert_refused(b"<html>Not found</html>", "is not a zip");
}
