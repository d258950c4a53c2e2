//! Building where an archive is already, and while another build writes there.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use crate::support::{ARCHIVE, Desk, Ran, files, sha256};

const BUILD: &str = "corridor --no-check --zip";
/// With this, whatever is said was said before the proof.
const NO_LEAN: &str = "--lean absent";

fn built() -> Desk {
    let desk = Desk::corridor();
    desk.write("corridor/notes.md", "First.");
    desk.run(BUILD).exits(0);
    desk
}

/// A build that is ready to replace the archive, and waits for as long as the file is open.
fn held_back(desk: &Desk) -> (Child, File) {
    let out = File::open(desk.path("archive")).unwrap();
    out.lock_shared().unwrap();
    // A build that wants a second turn then fails, and does not hang.
    let mut command = desk.command(&format!("{BUILD} --timeout 300"));
    let mut build = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(build.stderr.as_mut().unwrap()).lines();
    assert!(said.any(|line| line.unwrap() == "Waiting for another build into archive..."));
    (build, out)
}

/// The one seal that the folder, the zip and the page beside it have.
#[track_caller]
fn seal_of_all(desk: &Desk) -> String {
    let seal = sha256(desk.read(&format!("{ARCHIVE}/formal/Game.lean")).as_bytes());
    assert!(desk.read("archive/corridor.html").contains(&seal));
    assert!(desk.read("archive/index.html").contains("corridor.html"));
    desk.run(&format!("verify archive/corridor.zip --hash-only --sha256 {seal}")).exits(0);
    seal
}

#[test]
fn builds_take_turns_and_each_writes_everything_in_one() {
    let desk = built();
    let (first, written) = (seal_of_all(&desk), files(&desk.path("archive")));
    desk.write("corridor/notes.md", "Second.");
    let (mut build, out) = held_back(&desk);
    assert_eq!(seal_of_all(&desk), first);

    // Our turn comes straight after the one in which the folder changes.
    while desk.read(&format!("{ARCHIVE}/model/notes.md")) == "First." {
        assert!(build.try_wait().unwrap().is_none_or(|status| status.success()));
        out.unlock().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(1));
        out.lock().unwrap();
    }
    assert_ne!(seal_of_all(&desk), first);
    Ran::from(build.wait_with_output().unwrap()).exits(0);
    assert_eq!(files(&desk.path("archive")), written);
}

#[test]
fn an_edit_in_the_earlier_archive_stops_a_build_until_the_model_has_it() {
    let desk = built();
    let (notes, page) = (format!("{ARCHIVE}/model/notes.md"), format!("{ARCHIVE}/index.html"));
    let zip = fs::read(desk.path("archive/corridor.zip")).unwrap();
    let (build, out) = held_back(&desk);
    desk.write(&notes, "Mine.");
    out.unlock().unwrap();
    let late = Ran::from(build.wait_with_output().unwrap());
    for ran in [late, desk.run(&format!("{BUILD} {NO_LEAN}"))] {
        ran.exits(2).says(&format!("{notes} was edited")).says("copy it to corridor/notes.md");
    }
    assert_eq!(desk.read(&notes), "Mine.");
    assert_eq!(fs::read(desk.path("archive/corridor.zip")).unwrap(), zip);

    desk.write("corridor/notes.md", "Mine.");
    desk.run(BUILD).exits(0);
    desk.edit(&page, "<title>", "<title>My ");
    desk.run(&format!("{BUILD} {NO_LEAN}")).exits(2).says(&format!("{page} was edited"));

    desk.shell("archive", "python3 -m zipfile -c corridor.zip corridor-*; rm -r corridor-*")
        .exits(0);
    desk.run(&format!("{BUILD} {NO_LEAN}")).exits(2).says("in archive/corridor.zip was edited");
}

#[test]
fn an_archive_is_rebuilt_from_its_own_model_with_the_edits_made_there() {
    let desk = Desk::corridor();
    fs::rename(desk.path("corridor"), desk.path("model")).unwrap();
    desk.run("model --no-check").exits(0);
    let own = "archive/model-20260304/model";
    desk.edit(&format!("{own}/model.toml"), "A dot", "A spot");
    desk.write(&format!("{own}/notes.md"), "Mine.");

    let mut build = desk.command(". --runs ../runs --out ../.. --no-check --zip");
    Ran::of(build.current_dir(desk.path(own))).exits(0).says("model/model.toml edited");
    assert_eq!(desk.read(&format!("{own}/notes.md")), "Mine.");
    assert!(desk.read("archive/index.html").contains("A spot"));
    desk.run("verify archive/model.zip --hash-only").exits(0);

    desk.write("archive/model-20260304/lean/lean-toolchain", "Mine.");
    let ran = desk.run(&format!("{own} --runs model/runs {NO_LEAN}")).exits(2);
    assert!(!ran.says("lean-toolchain was edited").stderr.contains("delete"));
}

#[test]
fn a_place_that_cannot_be_written_is_refused_before_the_proof() {
    let desk = built();
    let read_only = format!("bwrap --dev-bind / / --ro-bind $PWD/{ARCHIVE} $PWD/{ARCHIVE}");
    let ran = desk.shell("", &format!("{read_only} gen-lean corridor {NO_LEAN}"));
    ran.exits(2).says(&format!("cannot replace {ARCHIVE}"));
    let ran = desk.shell("", &format!("{read_only} gen-lean corridor --out {ARCHIVE}/a {NO_LEAN}"));
    ran.exits(2).says("cannot write to --out");

    for (link, out, reason) in [
        ("a", "a", "a is a link to gone, which is not there"),
        ("b/corridor-20260304", "b", "is not an archive"),
        ("c/corridor.zip", "c", "is not a zip of gen-lean"),
    ] {
        fs::create_dir_all(desk.path(link).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink("gone", desk.path(link)).unwrap();
        desk.run(&format!("{BUILD} --out {out} {NO_LEAN}")).exits(2).says(reason);
    }
}
