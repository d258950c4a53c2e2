//! `gen-lean play --games`: plays the list in the real game too.

use std::path::Path;

use serde_json::json;

use super::{Play, read_list, save_sheet};
use crate::author::real::paired::Pair;
use crate::author::real::recorded;
use crate::author::running::{Outcome, Running};
use crate::base::{Result, ensure, reject};
use crate::cli::{Shared, with_lean};
use crate::format::v1::runs::is_game_id;
use crate::game::{Game, Wins};
use crate::lean::{Lean, Scratch, interrupt};
use crate::model::builtin;
use crate::play::list::List;
use crate::play::{self, Recording};
use crate::show::picture::Sheet;
use crate::show::report::{Real, Report, played, rows};

struct Ending {
    recording: Recording,
    is_surprised: bool,
    /// What cut the play short, if anything did.
    ended: Result<()>,
}

pub fn run(args: &Play, games: &Path, shared: &Shared, report: &mut Report) -> Result<()> {
    if let Some(out) = &args.out {
        recorded::check_place(out)?;
        let is_list =
            |word: &String| Path::new(word).canonicalize().ok() == out.canonicalize().ok();
        ensure!(
            !out.exists() || !args.actions.iter().any(is_list),
            "--out {} is the list of actions; choose another",
            out.display()
        );
    }
    let (name, budget, deadline) =
        (args.asked.name(), &shared.budget(), args.asked.deadline(shared));
    if let Some(lack) = lack_of_model(args, games, shared)? {
        ensure!(args.png.is_none(), "--png draws a model's screens, and {lack}");
        let (list, runs) = (read_list(args, name, report)?, args.asked.added_runs(name)?);
        let installed = args.games.find(name, &runs)?.expect("--games is given");
        let mut game = Game::start(&installed, budget, deadline)?;
        report.warnings.push(format!("{lack}, so only the real game is played"));
        return play(args, &list, &runs, (&mut game, None), report)?.ended;
    }

    let (model, firsts, runs) = args.asked.load_with_runs(shared, report)?;
    if let Some(old) = args.out.as_ref().and_then(|out| out.canonicalize().ok()) {
        let is_continued =
            args.after.as_ref().is_some_and(|it| it.canonicalize().is_ok_and(|it| it == old));
        let is_run =
            model.folder.join("runs").canonicalize().is_ok_and(|runs| old.starts_with(runs));
        ensure!(
            is_continued || !is_run,
            "{} is one of the model's runs, so it stays; choose another --out",
            old.display()
        );
    }
    let parsing = args.asked.parsing_for_real_screens(&model, shared)?;
    let list = read_list(args, &model.manifest.game, report)?;
    args.png.iter().try_for_each(|path| super::check_place(path, &model))?;
    let installed = args.games.find(&model.manifest.game, &runs)?.expect("--games is given");
    let lean = &Lean::find(shared.lean(), budget.clone())?;
    let mut game = Game::start(&installed, budget, deadline)?;
    with_lean(lean, report, |report| {
        let mut running = Running::start_up(lean, model.clone(), firsts, deadline)?;
        let Ending { recording, is_surprised, ended } =
            play(args, &list, &runs, (&mut game, Some(&mut running)), report)?;
        report.warnings.extend(running.take_warnings());
        if is_surprised || parsing.is_some() {
            let scratch = Scratch::new()?;
            let file = args.out.clone().unwrap_or_else(|| scratch.path().join("the real play"));
            if args.out.is_none() {
                recorded::write(&file, &recording)?;
            }
            let failures = recorded::counterexamples(lean, &model, &[file], parsing.as_ref())?;
            report.show_failures(&failures, lean.cache())?;
            if is_surprised || !failures.is_empty() {
                reject!("{} disagrees with the real game", model.name);
            }
        }
        ended?;
        report.agreed("steps");
        Ok(())
    })
}

/// Why only the real game can be played. To record a game by its name takes neither Lean nor a
/// certain version, and must not come to because a model of that name is built in.
fn lack_of_model(args: &Play, games: &Path, shared: &Shared) -> Result<Option<String>> {
    let name = args.asked.name();
    if Path::new(name).exists() || !names_a_game(name, games) {
        return Ok(None);
    }
    let Some((_, manifest)) = builtin::list().into_iter().find(|(known, _)| known == name) else {
        return Ok(Some(format!("there is no model {name}")));
    };
    let ours = &manifest.game;
    if args.out.is_none() || !ours.starts_with(name) {
        return Ok(None);
    }
    let runs = args.asked.added_runs(name)?;
    let wants_other = runs.iter().flat_map(|run| &run.game_id).any(|id| id != ours && id != name);
    let found = |id: &str| args.games.find(id, &runs).ok().flatten().map(|game| game.id);
    if found(name).is_some_and(|id| &id != ours) && (wants_other || found(ours).is_none()) {
        return Ok(Some(format!("the built-in model is of another version, {ours}")));
    }
    let lacks_lean = shared.lean().is_none() && Lean::find(None, shared.budget()).is_err();
    Ok(lacks_lean.then(|| format!("the model {name} needs Lean, which `gen-lean setup` installs")))
}

/// Other words are likelier to be a model's name, misspelt.
fn names_a_game(word: &str, games: &Path) -> bool {
    let name = word.split('-').next().unwrap_or(word);
    let is_like_public = name.len() == 4 && name.contains(|c: char| c.is_ascii_digit());
    is_game_id(word) && (is_like_public || games.join(name).is_dir())
}

/// What was played is reported and written even if the game or the model then fails.
fn play(
    args: &Play,
    list: &List,
    runs: &[Recording],
    (game, running): (&mut Game, Option<&mut Running>),
    report: &mut Report,
) -> Result<Ending> {
    let (mut real, id) = (Real::of(game), game.id.clone());
    let player = if running.is_some() { played::Player::Model } else { played::Player::GameAlone };
    list.require_legal()?;
    let mut pair = Pair::new(game, running);
    match (args.level, &args.after) {
        (Some(level), _) => {
            pair.go_to(level.get() - 1, &Wins::of(runs.iter().flat_map(|run| &run.attempts)))?
        }
        (_, Some(path)) => {
            let run = play::gather_one(path, &id)?.runs.remove(0);
            pair.go_through(&List::open(path, &id)?, &run)?;
        }
        (None, None) => pair.begin()?,
    }
    let ended = pair.play(list, args.after.is_none());
    // Half a play must not replace an earlier recording.
    interrupt::check()?;
    report.warnings.append(&mut pair.warnings);

    let (mut all, mut sheet) = (Vec::new(), Sheet::default());
    for (one, level, screen) in std::mem::take(&mut pair.shown) {
        let title =
            one.as_ref().map_or(format!("level {level}"), |one| played::title(all.len() + 1, one));
        all.extend(one);
        if args.png.is_some() {
            sheet.add(title, screen);
        }
    }
    let steps = all.iter().filter(|one| one.action != "RESET");
    real.steps = steps.clone().count();
    real.uncovered = steps.filter(|one| one.outcome == Outcome::Unknown).count();
    report.real = Some(Real { ignored: pair.ignored, ..real });
    report.add_played(&all, player, args.summary)?;
    let recording = pair.recording();
    if let Some(path) = &args.out {
        recorded::write(path, &recording)?;
        let shown = path.display().to_string();
        report.add(json!({"recording": shown}), rows([("recording", Some(shown))]))?;
    }
    if let Some(path) = &args.png {
        save_sheet(path, sheet, report)?;
    }
    if let Some(reading) = pair.reading()? {
        report.add_reading(reading);
    }
    Ok(Ending { recording, is_surprised: pair.is_surprised, ended })
}
