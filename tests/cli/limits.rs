//! What `verify` would refuse, `build` refuses before the proof. A full disk is never the archive's fault.

use std::fs;

use crate::corridor::{LOSS, jsonl, play};
use crate::forge::Forgery;
use crate::support::{ARCHIVE, Desk, Ran};

const NO_LEAN: &str = "--lean absent";

#[test]
fn runs_with_awkward_names_are_sealed_and_read_back() {
    let desk = Desk::corridor();
    for name in ["__MACOSX/a.jsonl", "._b.jsonl", "LICENSE", &format!("{}c.jsonl", "d/".repeat(31))]
    {
        desk.record(&format!("corridor/runs/{name}"), &play(LOSS));
    }
    desk.record("x.readings.jsonl", &play(LOSS));
    let report = desk.passes_alike("corridor --runs x.readings.jsonl");
    assert_eq!(report["steps"]["total"], 13 + 5 * 4);
    let ran = desk.run(&format!("corridor --zip {NO_LEAN}"));
    ran.exits(2).says("`verify` would refuse the zip").says("more than 32 folders deep");
}

#[test]
fn a_run_with_the_name_of_a_folder_of_runs_keeps_it() {
    let desk = Desk::corridor();
    desk.record("corridor/runs/added", &play(LOSS));
    desk.passes_alike("corridor --runs corridor/runs/loss.jsonl");
    for name in ["added", "added-2/loss.jsonl"] {
        assert!(desk.path(&format!("{ARCHIVE}/runs/{name}")).is_file(), "{name}");
    }
}

#[test]
fn too_many_files_are_refused_before_lean_is_needed() {
    let desk = Desk::corridor();
    for number in 0..20_000 {
        desk.write(&format!("many/{number}.jsonl"), "{\"data\": {\"stray_steps\": 1}}\n");
    }
    for command in ["check", "build"] {
        let ran = desk.run(&format!("{command} corridor --runs many {NO_LEAN}"));
        ran.exits(2).says("the limit is 20000, so `verify` would refuse it");
    }
}

#[test]
#[ignore = "takes minutes, and writes 700 MB"]
fn an_uncompressed_recording_of_33_000_steps_passes() {
    let desk = Desk::corridor();
    desk.write("corridor/runs/long.jsonl", jsonl(&play(&"RL".repeat(50))).repeat(330));
    assert_eq!(desk.passes_alike("corridor")["steps"]["total"], 33_013);
    assert!(
        fs::metadata(desk.path(&format!("{ARCHIVE}/runs/long.jsonl"))).unwrap().len() > 256 << 20
    );
}

#[test]
fn an_archive_too_large_for_the_memory_is_unchecked() {
    let desk = Forgery::honest().desk();
    fs::File::create(desk.path("got/large")).unwrap().set_len(700 << 20).unwrap();
    desk.run("verify got --memory 600").exits(3).says("gen-lean ran out of memory");
}

#[test]
fn a_full_disk_is_reported_and_leaves_nothing_broken() {
    let desk = Forgery::honest().desk();
    desk.copy(&Desk::corridor().path("corridor"), "corridor");
    fs::create_dir(desk.path("small")).unwrap();
    // With a cache of its own, so that gen-lean's own modules are compiled on the full disk.
    let on_disk = |kb: u32, command: &str| -> Ran {
        let disk = format!("--dev-bind / / --size {} --tmpfs \"$PWD/small\"", kb << 10);
        let places = "TMPDIR=$PWD/small XDG_CACHE_HOME=$PWD/cache";
        desk.shell(".", &format!("{places} bwrap {disk} gen-lean {command}"))
    };
    for kb in [4, 40, 200] {
        for command in ["verify got", "check corridor --quick"] {
            on_disk(kb, command).exits(3).says("the disk is full");
        }
    }
    on_disk(200_000, "verify got").exits(0).says("proved: ");
}
