//! The one pass over a file. It reads each line as an official one, and keeps the others as flat
//! ones, in case the file has no official screen.

use std::io::{self, Read};

use anyhow::{Result, anyhow};

use super::damage::{Damage, looks_like_play, other_format};
use super::entry::Entry;
use super::flat::{Keys, Log, Settled};
use super::grids::{Lifted, Lifter};
use super::judge::PLAY;
use super::lines::Lines;
use super::list;
use super::survey::Survey;

/// A list of actions that is longer than this gets no advice.
const LIST_BYTES: usize = 1 << 20;

struct Scan {
    survey: Survey,
    log: Log,
    /// What is wrong with the file if it is a flat one.
    flat_damage: Option<Damage>,
}

/// Keeps the start of what is read, for a second look.
struct Copying<'a, R>(R, &'a mut Vec<u8>);

impl<R: Read> Read for Copying<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let read = self.0.read(bytes)?;
        self.1.extend_from_slice(&bytes[..read.min(LIST_BYTES - self.1.len())]);
        Ok(read)
    }
}

impl Survey {
    pub fn of(name: &str, input: impl Read) -> Self {
        Self::new(name, None).filled_from(input)
    }

    pub fn filled_from(self, input: impl Read) -> Self {
        let mut scan = Scan { survey: self, log: Log::default(), flat_damage: None };
        let mut head = Vec::new();
        let ended = match Lines::new(Copying(input, &mut head)) {
            Ok(mut lines) => scan.all(&mut lines).map_err(|cause| (lines.number().max(1), cause)),
            Err(error) => Err((1, error.into())),
        };
        if let Err((line, cause)) = &ended {
            scan.note_both(|| Damage::of_file(*line, anyhow!("{cause:#}")));
        }
        let mut survey = scan.finish().finished();
        let is_whole = ended.is_ok() && head.len() < LIST_BYTES;
        survey.is_list =
            is_whole && !survey.has_grids && !survey.is_official() && list::is_list(&head);
        survey
    }
}

impl Scan {
    /// Damage does not end the scan until a step line shows that the file is a recording.
    fn all(&mut self, lines: &mut Lines) -> Result<()> {
        lines.take_lists_apart()?;
        self.survey.was_taken_apart = lines.is_taken_apart();
        let of_text = if lines.is_taken_apart() { Damage::of_item } else { Damage::of_line };
        let mut lifter = Lifter::new();
        while lines.advance()? {
            self.survey.tally.lines += 1;
            for damage in self.survey.damage.iter_mut().chain(&mut self.flat_damage) {
                damage.cut_tail = false;
            }
            if self.survey.damage.is_some() && self.has_official_screen() {
                break;
            }
            let (line, text) = (lines.number(), lines.text());
            if let Some(cause) = (line == 1).then(|| other_format(text)).flatten() {
                return Err(cause);
            }
            self.survey.looks_like_play = self.survey.looks_like_play || looks_like_play(text);
            let lifted = match lifter.lift(text) {
                Ok(lifted) => lifted,
                Err(cause) => {
                    self.note_both(|| of_text(line, anyhow!("{cause:#}"), text, b"{}"));
                    continue;
                }
            };
            self.survey.has_grids |= lifted.has_grids();
            let damage = |cause| of_text(line, cause, text, &lifted.json);
            let mut is_step = false;
            match Entry::parse(lifted, self.survey.grids_of(line)) {
                Ok(entry) => {
                    is_step = entry.step.is_some();
                    self.survey.take(line, entry)?;
                }
                Err(cause) => damage(cause).note_in(&mut self.survey.damage),
            }
            if !self.has_official_screen() || !is_step && lifted.has_grids() {
                match Keys::parse(&lifted.json) {
                    Ok(keys) => self.keep_flat(line, keys, lifted)?,
                    Err(_) if self.flat_damage.is_some() => {}
                    Err(cause) => self.flat_damage = Some(damage(cause)),
                }
            }
        }
        Ok(())
    }

    fn has_official_screen(&self) -> bool {
        self.survey.tally.grids > 0
    }

    fn keep_flat(&mut self, line: usize, keys: Keys, lifted: &Lifted) -> Result<()> {
        if self.has_official_screen() && self.log.first_step().is_some() {
            return Ok(());
        }
        self.log.take(line, keys, lifted, &|line| self.survey.grids_of(line))
    }

    fn note_both(&mut self, damage: impl Fn() -> Damage) {
        damage().note_in(&mut self.survey.damage);
        damage().note_in(&mut self.flat_damage);
    }

    fn finish(mut self) -> Survey {
        if self.has_official_screen() {
            if let Some(line) = self.log.first_step() {
                let cause = "lines in another shape than the file's steps are passed over, from \
                             here on; give them a file of their own";
                self.survey.warn(line, cause);
            }
            return self.survey;
        }
        let Self { survey: mut official, log, flat_damage } = self;
        let mut flat = Survey::new(&official.name, official.filming.take());
        let has_grids = log.has_screens();
        official.has_grids |= has_grids;
        let is_whole = flat_damage.as_ref().is_none_or(|damage| damage.cut_tail);
        let (actions, games) = (log.actions().filter(|_| is_whole), log.games());
        let fault = match flat_damage {
            _ if !has_grids && official.has_steps() => return official,
            Some(damage) if !damage.cut_tail || !has_grids => Some(damage),
            _ if !has_grids => log.bad_action().map(|(line, cause)| {
                let cause = anyhow!("{cause:#}. The log has no screens; with that mended, {PLAY}");
                Damage::of_file(line, cause)
            }),
            cut => match log.settle().and_then(|settled| flat.take_all(settled)) {
                Ok(()) => {
                    (flat.tally.lines, flat.has_grids) = (official.tally.lines, true);
                    flat.tally.other_lines = (flat.tally.lines)
                        .saturating_sub(flat.tally.step_lines + usize::from(cut.is_some()));
                    return Survey::with_damage(flat, cut);
                }
                Err((line, cause)) => Some(Damage::of_file(line, cause)),
            },
        };
        if official.has_step_lines() {
            return official;
        }
        let mut refused = Survey::with_damage(Survey::new(&flat.name, None), fault);
        refused.tally.lines = official.tally.lines;
        (refused.looks_like_play, refused.has_grids) =
            (official.looks_like_play, official.has_grids);
        (refused.bare_actions, refused.games) = (actions, games);
        refused
    }
}

impl Survey {
    fn with_damage(mut self, damage: Option<Damage>) -> Self {
        self.damage = damage;
        self
    }

    fn take_all(&mut self, settled: Settled) -> Result<(), super::flat::Fault> {
        settled.warnings.iter().for_each(|(line, warning)| self.warn(*line, warning));
        let mut entries = settled.entries.into_iter();
        entries.try_for_each(|(line, entry)| self.take(line, entry).map_err(|cause| (line, cause)))
    }
}
