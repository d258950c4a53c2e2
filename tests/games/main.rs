//! The tests whose inputs are found as they start: each folder of `fixtures/`, `../shared`, and the
//! public games in `GEN_LEAN_GAMES`.
//!
//! One that lacks its input is reported as ignored, with the path that it needs.

#[allow(dead_code, reason = "shared with the tests of the command line")]
#[path = "../cli/corridor.rs"]
mod corridor;
mod fixture;
mod outside;
mod real;
mod shortest;
#[allow(dead_code, reason = "shared with the tests of the command line")]
#[path = "../cli/support.rs"]
mod support;
#[allow(dead_code, reason = "shared with the benchmark that writes it")]
#[path = "../../benches/shortest/table.rs"]
mod table;

use std::path::Path;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Trial};
use support::repository;

/// The kernel checks these in every run, and the others when they are asked for. They have a parser,
/// clicks, undo, a simulation in each step, a board that scrolls, and state that outlives RESET.
const SAMPLE: [&str; 6] = ["ar25", "ar25-learned", "bp35", "r11l", "sc25", "sp80"];
/// Plain Lean checks these too, by the published recipe.
const PLAIN: [&str; 2] = ["ar25", "r11l"];
/// The levels whose rows of `docs/solve.md` are proved in every run. They have a search of worlds, of
/// views with undo and of numbers, a table of distances, an argument, and two lower bounds.
const SOLVED: [(&str, &[usize]); 5] =
    [("tu93", &[2]), ("sk48", &[1]), ("lf52", &[2, 5]), ("ls20", &[2]), ("r11l", &[1, 6])];

fn main() -> ExitCode {
    let folders = repository("fixtures").read_dir().unwrap().map(Result::unwrap);
    let folders = folders.filter(|entry| entry.path().is_dir());
    let mut games = Vec::from_iter(folders.map(|entry| entry.file_name().into_string().unwrap()));
    games.sort();
    assert!(SAMPLE.iter().all(|game| games.iter().any(|found| found == game)));

    let arguments = Arguments::from_args();
    let mut trials = Vec::new();
    for game in games.leak().iter() {
        let own = |name: &str, test: fn(&str)| {
            Trial::test(format!("{name}::{game}"), move || {
                test(game);
                Ok(())
            })
        };
        trials.push(own("replayed", fixture::is_replayed));
        let is_wanted = SAMPLE.contains(&&**game) || arguments.filter.is_some();
        trials.push(own("verified", fixture::is_built_and_verified).with_ignored_flag(!is_wanted));
        if PLAIN.contains(&&**game) {
            trials.push(own("plain_lean", fixture::passes_the_published_recipe));
        }
        if fixture::draws(game) {
            trials.push(own("listed", shortest::lists_the_certified_wins));
            trials.push(with_games(&format!("probed::{game}"), |games| {
                real::probe_finds_nothing(game, games)
            }));
            trials.push(with_games(&format!("archive::{game}"), |games| {
                real::archive_is_real(game, games)
            }));
            let runs = &outside::runs_of(game);
            let holds = |flags| move |runs: &Path| fixture::holds_on(game, runs, flags);
            trials.push(shared(&format!("replayed::{game}"), runs, holds("--quick")));
            trials
                .push(shared(&format!("proved::{game}"), runs, holds("")).with_ignored_flag(true));
            trials.push(shared(&format!("short::{game}"), "games/actions.tsv", |table| {
                shortest::matches_the_best_known(game, table)
            }));
        }
    }
    trials.extend(SOLVED.map(|(game, levels)| {
        Trial::test(format!("shortest::{game}"), move || {
            shortest::is_proved(game, levels);
            Ok(())
        })
    }));
    trials.extend([
        Trial::test("replayed::sc25_fireball", || {
            fixture::sc25_knows_a_fireball_only_after_an_arrow();
            Ok(())
        }),
        shared("inspect_samples", "recordings", outside::inspect_agrees_with_the_expected_table),
        shared("inspect_games", "games", outside::inspect_agrees_with_the_expected_table),
        shared("sights", "games/others", outside::diff_sees_each_bar_scroll_and_fog),
        shared("dialects", "recordings", outside::other_dialects_hold_against_our_models),
        shared("some_starters", "games/others", |all| outside::starters_pass(all, |n| n % 5 == 0)),
        shared("other_starters", "games/others", |all| outside::starters_pass(all, |n| n % 5 != 0))
            .with_ignored_flag(true),
        shared("published_style", "baseline/ar25-published-style.lean", outside::is_foreign)
            .with_ignored_flag(true),
    ]);
    for (name, test) in [
        ("wins", real::wins_are_repeated as fn(&Path, &Path)),
        ("sc25", real::sc25_contradicts_itself_and_is_real),
        ("spells", real::probe_casts_spells_in_sc25),
        ("ls20", real::probe_finds_the_passage_in_ls20),
    ] {
        let shared = repository("../shared");
        let is_absent = !shared.exists();
        trials
            .push(with_games(name, move |games| test(games, &shared)).with_ignored_flag(is_absent));
    }
    libtest_mimic::run(&arguments, trials).exit_code()
}

/// A test of a path under `../shared`, whose data may not be committed.
fn shared(name: &str, path: &str, test: impl FnOnce(&Path) + Send + 'static) -> Trial {
    let (lack, path) = (format!("needs ../shared/{path}"), repository("../shared").join(path));
    Trial::ignorable_test(format!("outside::{name}"), move || {
        if !path.exists() {
            return Ok(Completion::ignored_with(lack));
        }
        test(&path);
        Ok(Completion::Completed)
    })
}

/// A test of the public games, which may not be committed.
fn with_games(name: &str, test: impl FnOnce(&Path) + Send + 'static) -> Trial {
    Trial::ignorable_test(format!("real::{name}"), move || {
        let Some(games) = std::env::var_os("GEN_LEAN_GAMES") else {
            return Ok(Completion::ignored_with("needs GEN_LEAN_GAMES"));
        };
        test(&std::path::absolute(games)?);
        Ok(Completion::Completed)
    })
}
