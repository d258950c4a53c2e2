//! The screens that `show` is asked for, each with what it is.

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::play::footage::{Footage, Scene, Selection, Shot};
use crate::play::list::Input;
use crate::play::pixels::{Pixel, Rect, colour};
use crate::play::{Frame, Outcome};

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shows {
    /// A level's first screen.
    First,
    Settled,
    Solved,
    /// A grid of an animation, before the last.
    Tick,
    Background,
}

#[skip_serializing_none]
#[derive(Clone, Serialize)]
pub struct Still {
    pub line: Option<usize>,
    /// From 1.
    pub level: usize,
    pub shows: Shows,
    action: Option<String>,
    outcome: Option<&'static str>,
    /// From 1, among the line's `grids`.
    tick: Option<usize>,
    grids: Option<usize>,
    #[serde(skip)]
    input: Option<Input>,
    #[serde(skip)]
    pub screen: Frame,
}

impl Still {
    pub fn background(level: usize, screen: Frame) -> Self {
        let (line, action, outcome, tick, grids, input) = Default::default();
        let shows = Shows::Background;
        Self { line, level: level + 1, shows, action, outcome, tick, grids, input, screen }
    }

    fn first(scene: &Scene) -> Self {
        Self {
            line: Some(scene.line),
            shows: if scene.is_from_start() { Shows::First } else { Shows::Settled },
            action: scene.joined_after.map(super::named),
            input: scene.joined_after,
            ..Self::background(scene.level, scene.first.clone())
        }
    }

    fn after(level: usize, shot: &Shot, screen: &Frame) -> Self {
        Self {
            line: Some(shot.line),
            shows: if shot.outcome == Outcome::Won { Shows::Solved } else { Shows::Settled },
            action: Some(super::named(shot.input)),
            outcome: Some(shot.outcome.word()),
            grids: Some(shot.grids),
            input: Some(shot.input),
            ..Self::background(level, screen.clone())
        }
    }

    /// Short enough for a picture: `23 right won`.
    pub fn title(&self) -> String {
        let line = self.line.map_or_else(String::new, |line| format!("{line} "));
        let action = self.input.map_or_else(|| format!("level {}", self.level), super::in_words);
        let more = match (self.shows, self.tick.zip(self.grids)) {
            (_, Some((tick, grids))) => format!(" {tick}/{grids}"),
            (Shows::Background, _) => " background".to_owned(),
            _ => {
                String::from_iter(self.outcome.filter(|&it| it != "ok").map(|it| format!(" {it}")))
            }
        };
        format!("{line}{action}{more}")
    }

    /// `line 23, level 1: the solved board, after right`.
    pub fn heading(&self) -> String {
        let line = self.line.map_or_else(String::new, |line| format!("line {line}, "));
        let action = self.input.map(super::in_words).unwrap_or_default();
        let (tick, grids) = (self.tick.unwrap_or(0), self.grids.unwrap_or(1));
        let what = match self.shows {
            Shows::First => "the first screen".to_owned(),
            Shows::Background => "the still background".to_owned(),
            Shows::Solved => format!("the solved board, after {action}"),
            Shows::Tick => {
                return format!("{line}level {}: {action}, grid {tick} of {grids}", self.level);
            }
            Shows::Settled if self.outcome == Some("lost") => format!("lost, after {action}"),
            Shows::Settled => format!("after {action}"),
        };
        let animated =
            if grids > 1 { format!(", the last of {grids} grids") } else { String::new() };
        format!("{line}level {}: {what}{animated}", self.level)
    }

    pub fn click(&self) -> Option<Pixel> {
        self.input?.clicked()
    }

    /// One hexadecimal digit a pixel.
    pub fn rows(&self, rect: Rect) -> Vec<String> {
        crate::play::pixels::digits(&self.screen, rect)
    }

    pub fn looks_like(&self, other: &Self, rect: Rect) -> bool {
        rect.pixels().all(|(x, y)| colour(&self.screen, x, y) == colour(&other.screen, x, y))
    }
}

/// In the order of play. A clearing step's line has the solved board and the next level's first screen.
pub fn selected(footage: &Footage, selection: &Selection) -> Vec<Still> {
    let mut stills = Vec::new();
    for scene in &footage.scenes {
        if selection.has(scene.level, scene.line) {
            stills.push(Still::first(scene));
        }
        for shot in scene.shots.iter().filter(|shot| selection.has(scene.level, shot.line)) {
            let Some(screen) = &shot.screen else { continue };
            let settled = Still::after(scene.level, shot, screen);
            let grids = footage.animations.get(&shot.line).into_iter().flatten();
            for (tick, screen) in (1..shot.grids).zip(grids.cloned()) {
                stills.push(Still {
                    shows: Shows::Tick,
                    tick: Some(tick),
                    screen,
                    ..settled.clone()
                });
            }
            stills.push(settled);
        }
    }
    stills
}

/// Each level's first screen, and its solved board.
pub fn overview(footage: &Footage) -> Vec<Still> {
    let of_level = |scenes: Vec<&Scene>| {
        let mut shots = scenes.iter().flat_map(|scene| &scene.shots);
        let won = shots.find(|shot| shot.outcome == Outcome::Won);
        let solved =
            won.and_then(|shot| Some(Still::after(scenes[0].level, shot, shot.screen.as_ref()?)));
        let first = scenes.iter().find(|scene| scene.is_from_start()).unwrap_or(&scenes[0]);
        std::iter::once(Still::first(first)).chain(solved)
    };
    footage.levels().into_values().flat_map(of_level).collect()
}

/// Where each level is in the file.
pub fn contents(footage: &Footage) -> String {
    let row = |(level, scenes): (usize, Vec<&Scene>)| {
        let shots = || scenes.iter().flat_map(|scene| &scene.shots);
        let lines = || scenes.iter().flat_map(|scene| scene.lines());
        let (first, last) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0));
        let ended = |outcome| shots().filter(|shot| shot.outcome == outcome).count();
        format!(
            "{:>5}  {:>11}  {:>8}  {:>5}  {:>3}  {:>4}\n",
            level + 1,
            format!("{first}-{last}"),
            scenes.len(),
            shots().count(),
            ended(Outcome::Won),
            ended(Outcome::Lost)
        )
    };
    let rows = String::from_iter(footage.levels().into_iter().map(row));
    format!("level        lines  attempts  steps  won  lost\n{rows}")
}

/// At most `most`, evenly spread, with the first and the last among them.
pub fn thinned<T>(all: Vec<T>, most: usize) -> Vec<T> {
    let (last, gaps) = (all.len().saturating_sub(1), most.max(2) - 1);
    let is_kept = |at: usize| last <= gaps || at == 0 || at * gaps / last > (at - 1) * gaps / last;
    all.into_iter().enumerate().filter(|&(at, _)| is_kept(at)).map(|(_, one)| one).collect()
}
