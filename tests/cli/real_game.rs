//! The bridge to the toolkit: what it lacks, what it refuses, and games that misbehave.

use std::net::TcpListener;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::{env, fs};

use serde_json::json;

use crate::gate::{GAME, WINS};
use crate::support::{Desk, Ran, eventually};

const PLAY: &str = "play ga01 right interact --games games";

#[test]
fn what_is_missing_is_unchecked_with_the_command_that_mends_it() {
    let desk = Desk::gate();
    let bare = format!("#!/bin/sh\nexec {:?} -S \"$@\"\n", env::var("GEN_LEAN_PYTHON").unwrap());
    desk.write("bare python", bare);
    fs::set_permissions(desk.path("bare python"), fs::Permissions::from_mode(0o755)).unwrap();
    desk.run("gate --no-check").exits(0);
    for command in ["play gate up", "probe gate", "verify archive"] {
        let lacking = |flags: &str| desk.run(&format!("{command} {flags}")).exits(3);
        lacking("--games games --python nowhere").says("no Python at nowhere").says("pip install");
        lacking("--games games --python './bare python'")
            .says("No module named")
            .says("bare python' -m pip install 'arc-agi");
        lacking("--games 'no where'")
            .says("no such folder")
            .says("ENVIRONMENTS_DIR='no where' ")
            .says("make(sys.argv[1])' ga01-0123abcd");
    }
    desk.run("play zz01 up --games games").exits(3).says("make(sys.argv[1])' zz01");
    desk.run("play gait up --games games").exits(2);
    let lacking = || desk.run("play gate up --games games").exits(3).says("ENVIRONMENTS_DIR=games");
    fs::remove_file(desk.path(GAME)).unwrap();
    lacking().says("ga01.py");
    desk.edit("games/ga01/0123abcd/metadata.json", "0123abcd", "99999999");
    lacking().says("it has only ga01-99999999");
    desk.write("games/ga01/0123abcd/metadata.json", "{");
    lacking().says("metadata.json is damaged");
}

#[test]
fn a_model_without_a_version_gets_that_of_its_recordings() {
    let desk = Desk::gate();
    desk.copy(&desk.path("games/ga01/0123abcd"), "games/ga01/ffffffff");
    let newer = json!({"game_id": "ga01-ffffffff", "date_downloaded": "2026-05-01T00:00:00Z"});
    desk.write("games/ga01/ffffffff/metadata.json", format!("\u{feff}{newer}"));
    desk.edit("gate/model.toml", "ga01-0123abcd", "ga01");
    let id =
        |game| desk.json(&format!("play {game} up --games games"), 0)["real"]["game_id"].clone();
    assert_eq!([id("gate"), id("ga01")], ["ga01-0123abcd", "ga01-ffffffff"]);
}

#[test]
fn no_setting_changes_the_play_and_a_game_may_print() {
    let desk = Desk::gate();
    let settings = [("OPERATION_MODE", "competition"), ("ONLY_RESET_LEVELS", "true")];
    desk.write(
        ".env",
        String::from_iter(settings.map(|(name, value)| format!("{name}={value}\n"))),
    );
    desk.on_action(2, "print('{}', __import__('sys').stdin.read(), flush=True)");
    let mut command = desk.command(&format!("play gate {} reset --games games --json", WINS[0]));
    let report = Ran::of(command.envs(settings)).exits(0).json();
    // With no action since level 2 began, RESET restarts the game.
    assert_eq!(report["played"][6]["level"], 1);
}

#[test]
fn a_game_gets_no_network() {
    let (desk, server) = (Desk::gate(), TcpListener::bind("127.0.0.1:0").unwrap());
    let port = server.local_addr().unwrap().port();
    desk.on_action(5, &format!("__import__('socket').create_connection(('127.0.0.1', {port}))"));
    desk.run(PLAY).exits(3).says("gen-lean plays offline");
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());
}

#[test]
fn no_code_of_an_archive_or_a_model_folder_runs() {
    let desk = Desk::gate();
    let mark = format!("open({:?}, 'w')\n", desk.path("ran"));
    for name in ["arc_agi.py", "numpy.py", "sitecustomize.py"] {
        desk.write(&format!("gate/{name}"), &mark);
    }
    let mut inside = desk.command("play . up --games ../games");
    Ran::of(inside.current_dir(desk.path("gate")).env("PYTHONPATH", ".")).exits(0);

    desk.copy(&desk.path("games"), "gate/games");
    desk.write(&format!("gate/{GAME}"), &mark);
    let archive = desk.json("gate --no-check", 0)["archive"].as_str().unwrap().to_owned();
    desk.run("probe gate --games gate/games").exits(2).says("inside a model folder");
    desk.run(&format!("verify archive --games {archive}/model/games")).exits(2).says("inside");
    // The toolkit itself would find the archive's copy below this folder.
    desk.run("verify archive --games archive").exits(3).says("is not in archive");
    fs::remove_file(desk.path(GAME)).unwrap();
    symlink(desk.path(&format!("gate/{GAME}")), desk.path(GAME)).unwrap();
    desk.run(PLAY).exits(2).says("inside a model folder");
    assert!(!desk.path("ran").exists());
}

#[test]
fn a_fault_of_the_game_is_named_as_its_own_and_the_play_before_it_is_kept() {
    for (statement, cause) in [
        ("1 / 0", "it raised ZeroDivisionError at line 60"),
        ("raise SystemExit(7)", "it ended its process"),
        ("self.named('bar')[0].pixels[0, 5] = 16", "colours from 0 to 15"),
        ("self.next_level(); self.lose()", "which is no outcome"),
        ("while True: pass", "no answer within 2 s"),
    ] {
        let desk = Desk::gate();
        desk.on_action(5, statement);
        desk.run(&format!("{PLAY} --deadline 2 --out out.jsonl"))
            .exits(3)
            .says("on ACTION5 in level 1, after ACTION4")
            .says(cause)
            .says("the game's fault");
        assert_eq!(desk.lines("out.jsonl").len(), 2);
        let mut search = std::process::Command::new("pgrep");
        search.arg("-f").arg(desk.path("games"));
        eventually(|| Ran::of(&mut search).code == 1);
    }
    let desk = Desk::gate();
    desk.on_action(5, "1 / 0");
    desk.run("probe gate --games games --steps 300 --seed 1").exits(3).says("the game's fault");
    desk.edit(GAME, "import ARCBaseGame", "import NoSuch, ARCBaseGame");
    desk.run(PLAY).exits(3).says("as it started: it raised ImportError at line 6");
}
