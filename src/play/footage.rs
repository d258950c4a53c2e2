//! A recording as someone looks at it: every screen, whether or not it can back a proof.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::list::Input;
use super::{Frame, Outcome};

#[derive(Default)]
pub struct Footage {
    /// The file's, for messages.
    pub name: String,
    pub scenes: Vec<Scene>,
    /// Every grid of the lines for which that was asked.
    pub animations: BTreeMap<usize, Vec<Frame>>,
    pub warnings: Vec<String>,
}

/// Screens of one level, each of which follows from the one before.
pub struct Scene {
    /// From 0.
    pub level: usize,
    pub line: usize,
    pub first: Frame,
    /// The action that led to it, if it is not the level's first screen. A play can be joined late.
    pub joined_after: Option<Input>,
    pub shots: Vec<Shot>,
}

pub struct Shot {
    pub line: usize,
    pub input: Input,
    pub outcome: Outcome,
    /// The settled screen, or the solved board of a clearing step if that was recorded.
    pub screen: Option<Frame>,
    /// The grids of its animation, that screen included.
    pub grids: usize,
}

/// Lines of a file, as in `15,20-24`.
#[derive(Clone, Debug, Default)]
pub struct Lines(Vec<RangeInclusive<usize>>);

/// The part of a recording that a user asks for.
#[derive(Clone, Default)]
pub struct Selection {
    /// From 0.
    pub level: Option<usize>,
    pub lines: Option<Lines>,
}

impl Scene {
    pub fn is_from_start(&self) -> bool {
        self.joined_after.is_none()
    }

    pub fn screens(&self) -> impl Iterator<Item = &Frame> {
        std::iter::once(&self.first).chain(self.shots.iter().flat_map(|shot| &shot.screen))
    }

    /// Each shot with the screen before it. Only a scene's last shot can lack its own.
    pub fn steps(&self) -> impl Iterator<Item = (&Frame, &Shot)> {
        self.screens().zip(&self.shots)
    }

    pub fn lines(&self) -> impl Iterator<Item = usize> {
        std::iter::once(self.line).chain(self.shots.iter().map(|shot| shot.line))
    }
}

impl Footage {
    /// The scenes of each level.
    pub fn levels(&self) -> BTreeMap<usize, Vec<&Scene>> {
        let mut levels = BTreeMap::<_, Vec<_>>::new();
        self.scenes.iter().for_each(|scene| levels.entry(scene.level).or_default().push(scene));
        levels
    }

    /// Fails unless the level, and each of the ranges of lines, has something to show.
    pub fn require(&self, selection: &Selection) -> Result<()> {
        let name = &self.name;
        let of_level = |scene: &&Scene| selection.level.is_none_or(|level| level == scene.level);
        let scenes = Vec::from_iter(self.scenes.iter().filter(of_level));
        let lines = Vec::from_iter(scenes.iter().flat_map(|scene| scene.lines()));
        let level = selection.level.map_or_else(String::new, |it| format!(" of level {}", it + 1));
        let Some((first, last)) = lines.iter().min().zip(lines.iter().max()) else {
            ensure!(!self.scenes.is_empty(), "{name} has no screen");
            let levels = Vec::from_iter(self.levels().into_keys().map(|it| (it + 1).to_string()));
            bail!("{name} has no screen{level}; its levels are {}", levels.join(", "));
        };
        for range in selection.lines.iter().flat_map(|lines| &lines.0) {
            let asked = match (range.start(), range.end()) {
                (start, end) if start == end => format!("line {start}"),
                (start, end) => format!("lines {start}-{end}"),
            };
            ensure!(
                lines.iter().any(|line| range.contains(line)),
                "{name} has no screen{level} on {asked}; the first is on line {first}, and the last on line {last}"
            );
        }
        Ok(())
    }
}

impl Lines {
    pub fn has(&self, line: usize) -> bool {
        self.0.iter().any(|range| range.contains(&line))
    }
}

impl FromStr for Lines {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |word: &str| {
            let line = word.trim().parse().ok().filter(|&line| line > 0);
            line.ok_or_else(|| anyhow!("give lines, counted from 1, as in 15,20-24"))
        };
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            let range = number(first)?..=number(last)?;
            ensure!(!range.is_empty(), "the range {part} runs backwards");
            Ok(range)
        };
        Ok(Self(text.split(',').map(range).collect::<Result<_>>()?))
    }
}

impl Selection {
    pub fn has(&self, level: usize, line: usize) -> bool {
        self.level.is_none_or(|wanted| wanted == level)
            && self.lines.as_ref().is_none_or(|lines| lines.has(line))
    }

    pub fn is_everything(&self) -> bool {
        self.level.is_none() && self.lines.is_none()
    }
}
