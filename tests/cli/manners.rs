//! Help, completions, suggestions, colour and pipes.

use crate::support::{Desk, Ran};

#[test]
fn help_has_examples() {
    for command in [
        "",
        "build",
        "check",
        "play",
        "serve",
        "inspect",
        "show",
        "diff",
        "guide",
        "new",
        "completions",
    ] {
        let ran = Desk::empty().run(&format!("{command} --help"));
        ran.exits(0).says("Examples:\n  ");
    }
}

#[test]
fn bash_completes_flags() {
    let script = "source <(gen-lean completions bash)
        COMP_WORDS=(gen-lean check --wa) COMP_CWORD=2
        $(complete -p gen-lean | grep -o '_gen[^ ]*') gen-lean --wa check
        echo \"${COMPREPLY[@]}\"";
    assert_eq!(Desk::empty().shell("", script).exits(0).stdout, "--watch\n");
}

#[test]
fn a_slip_gets_a_suggestion() {
    let desk = Desk::corridor();
    for (args, suggestion) in [
        ("ar52", "did you mean `ar25`?"),
        ("check coridor", "did you mean `corridor`?"),
        ("new mine --from R11L", "did you mean `r11l`?"),
        ("check pacman", "the built-in models are: ar25, "),
        ("corridor --quick", "'--quick' belongs to 'gen-lean check'"),
        ("lst", "'list'"),
        ("chekc corridor", "'check'"),
    ] {
        desk.run(args).exits(2).says(suggestion);
    }
}

#[test]
fn an_empty_variable_counts_as_unset() {
    let desk = Desk::empty();
    let mut command = desk.command("setup");
    command.env("GEN_LEAN_LEAN", "").env("PATH", "").env("XDG_DATA_HOME", desk.path("none"));
    Ran::of(&mut command).exits(3).says("conda");
}

#[test]
fn a_pipe_gets_colour_only_if_it_asks() {
    let desk = Desk::empty();
    let coloured = |force: &str| {
        let mut command = desk.command("check pacman");
        command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", force);
        Ran::of(&mut command).stderr.contains('\x1b')
    };
    assert_eq!([coloured(""), coloured("1")], [false, true]);
}

#[test]
fn a_closed_pipe_changes_no_exit_code() {
    let desk = Desk::corridor();
    for (args, code) in [
        ("list", 0),
        ("--help", 0),
        ("completions zsh", 0),
        ("check pacman --json", 2),
        ("check corridor --quick", 0),
        ("check corridor --quick --watch", 0),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = desk.command(args);
        command.stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(code), "{args}");
    }
}
