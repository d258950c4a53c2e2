//! Home-made logs, with an action, a grid, a level and a state under their usual names.
//!
//! Such a line leaves things open that only the whole file can settle, so the lines are kept until
//! its end. `order`, `levels` and `actions` then settle each point, or say that it is ambiguous.

mod action;
mod actions;
mod bare;
mod keys;
mod levels;
mod nesting;
mod order;
mod screens;
mod seen;

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Error, Result, anyhow, ensure};

use super::dialect::Mark;
use super::entry::{Entry, Grids, Input, StepLine, shared};
use super::grids::Lifted;
use super::{Frame, limits};
pub use action::Said;
use action::Spelling;
pub use keys::Keys;
use nesting::Steps;
pub use seen::Seen;

/// A cause, and its line.
pub type Fault = (usize, Error);

pub struct Line {
    pub number: usize,
    pub said: Option<Said>,
    pub seen: Seen,
}

#[derive(Default)]
pub struct Log {
    lines: Vec<Line>,
    screens: HashSet<Frame>,
    bad_action: Option<Fault>,
    bad_screen: Option<Fault>,
    /// The first line with a grid, under whatever name.
    first_grid: Option<usize>,
    /// The keys that hold grids and are not read, each with its first line.
    unread: BTreeMap<String, usize>,
    /// The last that was said of the play and the game, since many writers say it once.
    said_before: Seen,
}

/// The lines with nothing left open.
pub struct Settled {
    pub entries: Vec<(usize, Entry)>,
    /// What was inferred and could be otherwise, each with a line.
    pub warnings: Vec<(usize, String)>,
}

impl Log {
    /// Takes a line, or each step of a document that holds a list of them.
    pub fn take(
        &mut self,
        number: usize,
        keys: Keys,
        line: &Lifted,
        keep: &dyn Fn(usize) -> Grids,
    ) -> Result<()> {
        if keys.get_if_fit(&["type"]) == Some("analysis") {
            return Ok(());
        }
        let takes_bare = !self.has_screens();
        Steps { takes_bare, visit: &mut |step| self.push(number, step, line, keep) }.within(keys, 0)
    }

    fn push(
        &mut self,
        number: usize,
        keys: &Keys,
        line: &Lifted,
        keep: &dyn Fn(usize) -> Grids,
    ) -> Result<()> {
        let number = self.lines.last().map_or(number, |last| number.max(last.number + 1));
        let mut seen = Seen::of_line(keys, line, keep(number));
        let screen = seen.as_ref().ok().and_then(|seen| seen.screens.last.clone());
        for name in screens::unread(keys, line, screen.as_ref()) {
            self.first_grid.get_or_insert(number);
            if self.unread.len() < limits::WARNINGS {
                self.unread.entry(name.to_owned()).or_insert(number);
            }
        }
        seen.iter_mut().for_each(|seen| seen.go_on_from(&mut self.said_before));
        let said = Said::of_line(keys, screen.is_some());
        if matches!((&said, &seen), (Ok(None), Ok(_))) && screen.is_none() {
            return Ok(());
        }
        let said = said.map_err(|cause| self.bad_action.get_or_insert((number, cause)));
        let seen = seen.map_err(|cause| self.bad_screen.get_or_insert((number, cause)));
        let (said, mut seen) = (said.unwrap_or_default(), seen.unwrap_or_default());
        let level = |seen: &Seen| (seen.levels_completed, seen.level, seen.score);
        if self.lines.last().is_some_and(|last| level(&last.seen) == level(&seen)) {
            // Only a level-up needs it.
            seen.screens.before_last = None;
        }
        for screen in seen.screens.last.iter_mut().chain(&mut seen.before) {
            *screen = shared(screen, &mut self.screens);
        }
        limits::check_steps(self.lines.len() + 1)?;
        self.lines.push(Line { number, said, seen });
        Ok(())
    }

    /// Whether some line was meant to hold a screen.
    pub fn has_screens(&self) -> bool {
        !self.screens.is_empty() || self.bad_screen.is_some() || self.first_grid.is_some()
    }

    /// The first line that has both an action and a screen.
    pub fn first_step(&self) -> Option<usize> {
        let is_step = |line: &&Line| line.said.is_some() && line.seen.screens.last.is_some();
        self.lines.iter().find(is_step).map(|line| line.number)
    }

    pub fn games(&self) -> Vec<(String, usize)> {
        let ids = self.lines.iter().filter_map(|it| Some((it.seen.game_id.clone()?, it.number)));
        let mut known = HashSet::new();
        ids.filter(|(id, _)| known.insert(id.clone())).take(limits::GAMES).collect()
    }

    pub fn settle(self) -> Result<Settled, Fault> {
        let faults = self.bad_action.into_iter().chain(self.bad_screen);
        if let Some(fault) = faults.min_by_key(|(line, _)| *line) {
            return Err(fault);
        } else if self.screens.is_empty() {
            let names = screens::GRID[..7].join("`, `");
            let cause = anyhow!("the line has a grid, but under none of the keys `{names}`");
            return Err((self.first_grid.unwrap_or(1), cause));
        }
        let unread = |(key, line)| (line, format!("the grid under {key:.40?} is not read"));
        let mut warnings = Vec::from_iter(self.unread.into_iter().map(unread));
        let mut plays = plays(self.lines);
        plays.iter_mut().try_for_each(|play| order::settle(play, &mut warnings))?;
        levels::settle(&mut plays, &mut warnings)?;
        actions::settle(&mut plays, &mut warnings)?;
        let mut lines = Vec::from_iter(plays.into_iter().flatten());
        lines.sort_by_key(|line| line.number);
        let entries = lines.into_iter().map(|line| {
            let number = line.number;
            Ok((number, line.into_entry(Mark::Flat).map_err(|cause| (number, cause))?))
        });
        Ok(Settled { entries: entries.collect::<Result<_, Fault>>()?, warnings })
    }
}

fn plays(lines: Vec<Line>) -> Vec<Vec<Line>> {
    let (mut plays, mut place_of) = (Vec::<Vec<Line>>::new(), HashMap::new());
    let first_game = lines.iter().find_map(|line| line.seen.game_id.clone());
    for mut line in lines {
        line.seen.game_id = line.seen.game_id.or_else(|| first_game.clone());
        let place = *place_of.entry(line.seen.guid.clone()).or_insert(plays.len());
        plays.resize_with(plays.len().max(place + 1), Vec::new);
        plays[place].push(line);
    }
    plays
}

impl Line {
    fn input(&self) -> Option<Input> {
        self.said.map(|said| said.input)
    }

    fn screen(&self) -> Option<&Frame> {
        self.seen.screens.last.as_ref()
    }

    /// A line with no action is an opening.
    pub fn into_entry(self, dialect: Mark) -> Result<Entry> {
        let (said, seen) = (self.said.unwrap_or(Said::RESET), self.seen);
        if seen.screens.last.is_some() {
            ensure!(seen.state.is_some(), "no `state`, so a lost or won game cannot be told");
            ensure!(seen.levels_completed.is_some(), "no `levels_completed` and no `level`");
        }
        let named = (said.spelling == Spelling::Name).then_some(Mark::NamedAction);
        Ok(Entry {
            step: Some(StepLine {
                guid: seen.guid,
                starts_play: false,
                input: said.input,
                state: seen.state,
                levels_completed: seen.levels_completed,
                screens: seen.screens,
            }),
            stray_steps: 0,
            game_id: seen.game_id,
            levels: seen.levels,
            date: seen.date,
            marks: [dialect].into_iter().chain(named).collect(),
            offered: seen.offered,
        })
    }
}
