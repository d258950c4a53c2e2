//! Each machine is a temporary folder with the few files that tell it apart.

use std::fs;

use super::*;

type File = (&'static str, &'static str);

const APT: File = ("usr/bin/apt-get", "");
const BWRAP: File = ("usr/bin/bwrap", "");
const DOCKER: File = (".dockerenv", "");
const RESTRICTED: File = ("proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1\n");

const LOOPBACK: &str = "loopback: Failed RTM_NEWADDR: Operation not permitted";
const NO_NAMESPACE: &str = "No permissions to create new namespace, likely because the kernel \
    does not allow non-privileged user namespaces. See <https://deb.li/bubblewrap>.";
const NO_PROC: &str = "Can't mount proc on /newroot/proc: Operation not permitted";

fn on(files: &[File], stop: impl Fn(Machine) -> Stop) -> String {
    let root = tempfile::tempdir().unwrap();
    for (path, text) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    match stop(Machine { os: Os::Linux, root: root.path(), as_root: false }) {
        Stop::Unchecked(message) if message.contains("--no-sandbox") => message,
        other => panic!("{other:?}"),
    }
}

fn refused(files: &[File], said: &str) -> String {
    let (bwrap, said) = (Path::new("/usr/bin/bwrap"), format!("bwrap: {said}\n"));
    on(&[&[APT, BWRAP], files].concat(), |machine| cannot_start_on(&machine, bwrap, &said))
}

#[track_caller]
fn says(message: &str, these: &[&str], not: &[&str]) {
    assert!(these.iter().all(|words| message.contains(words)), "{message}");
    assert!(!not.iter().any(|words| message.contains(words)), "{message}");
}

#[test]
fn a_missing_one_is_installed_in_the_systems_own_way() {
    let missing = |files| on(files, |machine| missing_on(&machine));
    says(&missing(&[APT]), &["\n  sudo apt-get install bubblewrap\n"], &[]);
    says(&missing(&[("usr/bin/dnf", "")]), &["sudo dnf install bubblewrap"], &["apt"]);
    says(&missing(&[]), &["package `bubblewrap`"], &["sudo"]);
    let as_root = on(&[APT], |machine| missing_on(&Machine { as_root: true, ..machine }));
    says(&as_root, &["\n  apt-get update\n"], &["sudo"]);
    let mac = on(&[APT], |machine| missing_on(&Machine { os: Os::Mac, ..machine }));
    says(&mac, &["does not run on macOS", "on Linux"], &["apt", "nstall"]);
}

#[test]
fn ubuntu_gets_the_steps_that_it_lacks_for_apparmors_profile() {
    let load = "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict\n";
    let (fetch, copy) = ("install apparmor-profiles\n", "install -m 644 /usr/share/apparmor/extra");
    let others = ["setting up uid map", "Creating new namespace failed"];
    let others = others.map(|step| format!("{step}: Permission denied"));
    for said in [LOOPBACK, &others[0], &others[1]] {
        let message = refused(&[RESTRICTED], said);
        says(&message, &[said, "AppArmor denies", fetch, copy, load], &["docker", "PATH"]);
    }
    let shipped = ("usr/share/apparmor/extra-profiles/bwrap-userns-restrict", "");
    says(&refused(&[RESTRICTED, shipped], LOOPBACK), &[copy, load], &["apt"]);
    let active = ("etc/apparmor.d/bwrap-userns-restrict", "");
    says(&refused(&[RESTRICTED, active], LOOPBACK), &[load], &["install"]);
    says(&refused(&[RESTRICTED, DOCKER], LOOPBACK), &["host", "bwrap-userns-restrict"], &["sudo"]);
    says(&refused(&[], LOOPBACK), &["not seen here"], &["sudo"]);
}

#[test]
fn the_profile_does_not_cover_another_bubblewrap() {
    let (bwrap, said) = (Path::new("/conda/bin/bwrap"), format!("bwrap: {LOOPBACK}"));
    let message = on(&[RESTRICTED], |machine| cannot_start_on(&machine, bwrap, &said));
    says(&message, &["apparmor-profiles bubblewrap\n", "before /conda/bin/bwrap on PATH"], &[]);
}

#[test]
fn a_container_gets_its_cause_and_every_option_at_once() {
    for (said, cause) in [
        (NO_NAMESPACE, "Docker's seccomp profile"),
        (&NO_NAMESPACE.replace("create new", "create a new"), "Docker's seccomp profile"),
        ("Creating new namespace failed: Operation not permitted", "Docker's seccomp profile"),
        ("Failed to make / slave: Permission denied", "Docker's AppArmor"),
        ("pivot_root: Operation not permitted", "Docker's AppArmor and seccomp"),
        (NO_PROC, "Docker's masked paths"),
    ] {
        let mend = [cause, "seccomp=unconfined", "apparmor=unconfined", "systempaths=unconfined"];
        says(&refused(&[DOCKER, RESTRICTED], said), &mend, &["install"]);
        says(&refused(&[], said), &[cause, "Run it outside"], &["docker run", "apt"]);
    }
    let podman = refused(&[("run/.containerenv", "")], NO_PROC);
    says(&podman, &["podman run", "unmask=ALL"], &["ocker"]);
}

#[test]
fn a_kernel_setting_is_advised_only_where_it_is_the_cause() {
    let off = ("proc/sys/kernel/unprivileged_userns_clone", "0\n");
    let switch = "sudo sysctl -w kernel.unprivileged_userns_clone=1";
    says(&refused(&[off], NO_NAMESPACE), &[switch], &["Docker", "host"]);
    says(&refused(&[off, DOCKER], NO_NAMESPACE), &[switch, "host"], &[]);
    says(&refused(&[(off.0, "1\n")], NO_NAMESPACE), &[], &["sysctl"]);

    let full = "Creating new namespace failed: nesting depth or /proc/sys/user/max_*_namespaces \
        exceeded (ENOSPC)";
    let none = ("proc/sys/user/max_user_namespaces", "0\n");
    says(&refused(&[none], full), &["sysctl -w user.max_user_namespaces="], &[]);
    says(&refused(&[(none.0, "1\n")], full), &["run it outside"], &["sysctl"]);
    let old = "Creating new namespace failed, likely because the kernel does not support user namespaces.";
    says(&refused(&[], old), &["WSL 2"], &["sudo"]);
}

#[test]
fn what_no_permission_mends_gets_no_advice() {
    for said in
        ["loopback: Failed RTM_NEWADDR: No child processes", "execvp lean: Permission denied"]
    {
        assert_eq!(refused(&[RESTRICTED, DOCKER], said).lines().count(), 2, "{said}");
    }
}
