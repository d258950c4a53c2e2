//! An honest archive after git, WSL, macOS or tar has handled it.

use std::fs;

use crate::forge::Forgery;
use crate::support::{ARCHIVE, Desk, files};

const WHOLE: &str = "\u{e9}";
const SPLIT: &str = "e\u{301}";
const MARK: &str = "[ZoneTransfer]\r\nZoneId=3\r\n";

/// Decomposes each name, and leaves what WSL and macOS put beside each file.
fn mangle(desk: &Desk, folder: &str) {
    for path in files(&desk.path(folder)).iter().map(|path| format!("{folder}/{path}")) {
        let split = path.replace(WHOLE, SPLIT);
        fs::rename(desk.path(&path), desk.path(&split)).unwrap();
        desk.write(&format!("{split}:Zone.Identifier"), MARK);
        let (parent, name) = split.rsplit_once('/').unwrap();
        desk.write(&format!("{parent}/._{name}"), b"\0\x05\x16\x07\0\x02\0\0Mac OS X");
    }
}

#[test]
fn marks_and_decomposed_names_change_nothing() {
    let desk = Desk::corridor();
    let run = format!("gagn{WHOLE}.jsonl");
    fs::rename(desk.path("corridor/runs/win.jsonl"), desk.path(&format!("corridor/runs/{run}")))
        .unwrap();
    desk.edit("corridor/model.toml", "win.jsonl", &run);
    desk.write(&format!("corridor/Obj/{WHOLE}.lean"), "def accented := 1\n");
    desk.edit("corridor/Model.lean", "import ", &format!("import Obj.«{WHOLE}»\nimport "));
    let seal = desk.json("corridor --no-check", 0)["sha256"].clone();
    mangle(&desk, ARCHIVE);

    // As macOS does, this writes a zip's names in UTF-8 without the flag that says so.
    let zip = r#"
import pathlib, zipfile
zipfile.ZipInfo._encodeFilenameFlags = lambda entry: (entry.filename.encode(), entry.flag_bits)
with zipfile.ZipFile("got.zip", "w") as out:
    for path in pathlib.Path("archive").rglob("*"): out.write(path)"#;
    let tar = "tar czf pax.tar.gz --format=pax archive; tar cf gnu.tar --format=gnu -C archive .";
    desk.shell("", &format!("{tar}; python3 -c '{zip}'")).exits(0);
    for got in ["archive", "got.zip", "gnu.tar"] {
        desk.run(&format!("verify {got} --hash-only --sha256 {seal}")).exits(0).says("intact: ");
    }
    desk.run(&format!("verify pax.tar.gz --sha256 {seal}")).exits(0).says("proved: ");

    mangle(&desk, "corridor");
    assert_eq!(desk.json("corridor --no-check", 0)["sha256"], seal);
}

#[test]
fn a_second_spelling_of_a_name_hides_no_file() {
    let path = |accent: &str| format!("got/model/{accent}.md");
    let desk = Forgery::honest().put(&format!("model/{WHOLE}.md"), "Sealed.").desk();
    desk.write(&path(SPLIT), "Slipped in.");
    desk.run("verify got --hash-only").exits(1).says("is in the archive, but not in SHA256SUMS");
    fs::remove_file(desk.path(&path(WHOLE))).unwrap();
    desk.run("verify got --hash-only").exits(1).says("does not match SHA256SUMS");
}

#[test]
fn a_mark_that_an_earlier_release_sealed_is_still_checked() {
    let mark = "model/Step.lean:Zone.Identifier";
    let desk = Forgery::honest().put(mark, MARK).desk();
    desk.run("verify got --hash-only").exits(0);
    desk.write(&format!("got/{mark}"), "Another.");
    desk.run("verify got --hash-only").exits(1).says(&format!("{mark} does not match"));
}

#[test]
fn a_clone_with_autocrlf_verifies_and_can_be_built_over() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check --zip").exits(0);
    let clone = |to: &str| {
        let script = format!(
            "export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; git init -q; git add -A
             git -c user.name=Ada -c user.email=ada@example.com commit -qm Archive
             git clone -q -c core.autocrlf=true . ../{to}"
        );
        desk.shell("archive", &script).exits(0);
        assert!(desk.read(&format!("{to}/index.html")).contains("\r\n"));
        desk.run(&format!("verify {to} --hash-only"))
    };
    clone("kept").exits(0).says("intact: ");
    fs::remove_file(desk.path(&format!("{ARCHIVE}/.gitattributes"))).unwrap();
    desk.run("verify archive --hash-only").exits(0);
    clone("converted").exits(1).says("Only its line endings have changed");

    let rebuilt = desk.json("corridor --no-check --zip --out converted", 0);
    assert!(!rebuilt["warnings"].to_string().contains(".html"), "{rebuilt}");
}
