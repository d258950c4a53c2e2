//! Which Lean is chosen and installed. elan, conda and the toolchains are stand-ins.

use std::process::Command;

use crate::support::{Desk, Ran};

/// Makes the toolchain of version `$2` in the folder `$1`.
const TOOLCHAIN: &str = r#"toolchain() {
  command -p mkdir -p "$1/bin" "$1/lib/lean"
  : >"$1/lib/lean/Init.olean"
  printf '#!/bin/sh\necho "Lean (version %s, commit 5da8, Release)"\n' "$2" >"$1/bin/lean"
  command -p chmod +x "$1/bin/lean"
}"#;

fn sh(desk: &Desk, script: &str) {
    let mut command = Command::new("sh");
    command.args(["-ec", &format!("{TOOLCHAIN}\n{script}")]).current_dir(desk.path(""));
    Ran::of(&mut command).exits(0);
}

/// `gen-lean` for a user who has only what is on the desk.
fn as_user(desk: &Desk, args: &str) -> Command {
    let mut command = desk.command(args);
    command.env_clear().env("HOME", desk.path("")).env("PATH", desk.path("bin"));
    command
}

/// Has elan's proxy, which fails if it is run, and toolchains of these versions.
fn elan(versions: &[&str]) -> Desk {
    let desk = Desk::empty();
    desk.program("bin/elan-init", "exit 1");
    sh(&desk, "ln -s elan-init bin/lean");
    for version in versions {
        let name = match version.split_once("-nightly") {
            Some((_, date)) => format!("lean4-nightly---nightly{date}"),
            None => format!("lean4---v{version}"),
        };
        sh(&desk, &format!("toolchain .elan/toolchains/leanprover--{name} {version}"));
    }
    desk
}

/// The version that is used, or else why there is none.
fn used(command: &mut Command) -> String {
    let report = Ran::of(command).json();
    report["lean_version"].as_str().or(report["message"].as_str()).unwrap().to_owned()
}

fn with_default(desk: &Desk, default: &str) -> Command {
    desk.write(".elan/settings.toml", format!("default_toolchain = {default:?}\nversion = \"12\""));
    as_user(desk, "setup --json --lean lean")
}

#[test]
fn elans_default_means_what_it_means_to_elan() {
    let (first, last) = ("4.36.0-nightly-2026-11-01", "4.36.0-nightly-2026-12-01");
    let old = "4.20.0-nightly-2025-05-01";
    let desk = elan(&["4.9.0", "4.33.0", "4.34.1", "4.35.0-rc1", "4.35.0-rc2", old, first, last]);
    sh(&desk, "toolchain .elan/toolchains/fork--lean4---v4.40.0 4.40.0");
    sh(&desk, "toolchain mine 4.37.0-pre; ln -s \"$PWD/mine\" .elan/toolchains/linked");
    sh(&desk, "mkdir .elan/toolchains/leanprover--lean4---v4.50.0");
    desk.write("lean-toolchain", "leanprover/lean4:v4.35.0-rc1");
    let mine = desk.path("mine");
    for (default, version) in [
        ("stable", "4.34.1"),
        ("leanprover/lean4:stable", "4.34.1"),
        ("4.33.0", "4.33.0"),
        ("v4.33.0", "4.33.0"),
        ("leanprover/lean4:4.33.0", "4.33.0"),
        ("leanprover/lean4:v4.33.0", "4.33.0"),
        ("4.35.0-rc1", "4.35.0-rc1"),
        ("beta", "4.35.0-rc2"),
        ("nightly", last),
        ("leanprover/lean4:nightly-2026-11-01", first),
        ("leanprover/lean4-nightly:nightly-2026-11-01", first),
        ("fork/lean4:stable", "4.40.0"),
        ("linked", "4.37.0-pre"),
        (mine.to_str().unwrap(), "4.37.0-pre"),
        // These are too old, or not installed.
        ("v4.9.0", "4.34.1"),
        ("nightly-2025-05-01", "4.34.1"),
        ("v4.50.0", "4.34.1"),
    ] {
        assert_eq!(used(&mut with_default(&desk, default)), version, "{default}");
    }
}

#[test]
fn an_older_elan_keeps_a_channel_under_its_name() {
    for (default, folder) in
        [("stable", "stable"), ("leanprover/lean4:stable", "leanprover--lean4---stable")]
    {
        let desk = elan(&[]);
        sh(&desk, &format!("toolchain .elan/toolchains/{folder} 4.33.0"));
        assert_eq!(used(&mut with_default(&desk, default)), "4.33.0");
    }
}

#[test]
fn a_candidate_is_a_last_resort_and_never_stable() {
    let desk = elan(&["4.9.0", "4.35.0-rc1"]);
    assert_eq!(used(&mut with_default(&desk, "4.9.0")), "4.35.0-rc1");
    let said = used(&mut with_default(&desk, "stable"));
    assert!(said.contains("is Lean 4.9.0, which is too old"), "{said}");
    let said = used(&mut with_default(&elan(&["4.35.0-rc1"]), "stable"));
    assert!(said.contains("elan has no supported release"), "{said}");
}

#[test]
fn elans_variables_are_obeyed() {
    let desk = elan(&["4.9.0", "4.33.0", "4.34.1"]);
    sh(&desk, "toolchain other/toolchains/leanprover--lean4---v4.33.1 4.33.1");
    for (variable, value, expected) in [
        ("ELAN_TOOLCHAIN", "4.33.0", "4.33.0"),
        ("ELAN_TOOLCHAIN", "", "4.34.1"),
        ("ELAN_TOOLCHAIN", "4.9.0", "is Lean 4.9.0, which is too old"),
        ("ELAN_TOOLCHAIN", "4.33.1", "ELAN_TOOLCHAIN names 4.33.1, which is not installed"),
        ("ELAN_HOME", "other", "4.33.1"),
        ("ELAN_HOME", "", "4.34.1"),
    ] {
        let said = used(with_default(&desk, "stable").env(variable, value));
        assert!(said.contains(expected), "{variable}={value}: {said}");
    }
}

#[test]
fn setup_has_elan_install_the_patched_release_and_editors_share_it() {
    let desk = elan(&["4.9.0"]);
    let folder = "$HOME/.elan/toolchains/leanprover--lean4---v${3#*:v}";
    desk.program(".elan/bin/elan", &format!("{TOOLCHAIN}\ntoolchain \"{folder}\" \"${{3#*:v}}\""));
    let asked = Ran::of(&mut as_user(&desk, "setup")).exits(3);
    asked.says("elan toolchain install leanprover/lean4:v4.33.1\n");
    for args in ["setup --json --yes", "setup --json"] {
        assert_eq!(used(&mut as_user(&desk, args)), "4.33.1");
    }
    desk.run("new mine --from tu93").exits(0);
    assert_eq!(desk.read("mine/lean-toolchain"), "leanprover/lean4:v4.33.1\n");
}

#[test]
fn setup_takes_the_last_patch_that_conda_has_and_keeps_a_lean_that_is_there() {
    for offered in ["4.33.0", "4.33.1"] {
        let desk = Desk::empty();
        let conda = format!("{TOOLCHAIN}\n[ \"$9\" = lean4=4.33 ] && toolchain \"$8\" {offered}");
        desk.program("bin/micromamba", &conda);
        assert_eq!(used(&mut as_user(&desk, "setup --json --yes")), offered);
        assert!(desk.path(".local/share/gen-lean/lean/bin/lean").is_file());
        desk.program("bin/micromamba", &format!("{TOOLCHAIN}\ntoolchain \"$8\" 4.33.2"));
        assert_eq!(used(&mut as_user(&desk, "setup --json --yes")), offered);
    }
}

#[test]
fn installing_elan_is_advised_only_where_it_is_missing() {
    let desk = Desk::empty();
    let setup = || Ran::of(&mut as_user(&desk, "setup --yes")).exits(3).says("tag/v4.33.1");
    setup().says("elan-init.sh");
    desk.program("bin/elan", "echo 'no network' >&2; exit 1");
    assert!(!setup().says("no network").stderr.contains("elan-init.sh"));
}

/// The stand-in compiles nothing, but the warnings come first.
#[test]
fn a_kernel_with_known_bugs_is_warned_of_and_a_patch_is_no_other_lean() {
    let desk = Desk::empty();
    desk.write("got/formal/Game.lean", "");
    desk.write("got/formal/lean-toolchain", "leanprover/lean4:v4.33.0\n");
    for (version, has_bugs, is_other) in [
        ("4.33.0", true, false),
        ("4.33.1", true, false),
        ("4.34.0", true, true),
        ("4.34.1", false, true),
        ("4.35.0", false, true),
    ] {
        sh(&desk, &format!("toolchain {version} {version}"));
        let args = format!("verify got --no-sandbox --json --lean {version}");
        let warnings = Ran::of(&mut as_user(&desk, &args)).json()["warnings"].to_string();
        let said = ["give 4.34.1 or newer", "names Lean 4.33.0"].map(|it| warnings.contains(it));
        assert_eq!(said, [has_bugs, is_other], "{version}: {warnings}");
    }
}
