//! Says what a surveyed file can be used for and, where it cannot, what to do.

use anyhow::{Result, bail};
use serde::Serialize;

use super::Recording;
use super::damage::{Damage, Likeness};
use super::dialect::{self, Mark};
use super::survey::Survey;

const SMALLEST_LINE: &str = r#"A recording has one JSON object a line, and opens with a RESET. The smallest line that is accepted is
  {"data": {"action_input": {"id": "ACTION1"}, "frame": [GRID], "state": "NOT_FINISHED", "levels_completed": 0}}
where GRID is the screen after the action: 64 lists of 64 colours from 0 to 15"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reading {
    Ok,
    OkCutTail,
    NoFrames,
    NoTransitions,
    ActionsLost,
}

impl Survey {
    pub fn is_recording(&self) -> bool {
        self.tally.step_lines + self.recording.stray_steps > 0
            || self.likeness() == Likeness::StepLine
    }

    pub fn likeness(&self) -> Likeness {
        self.damage.as_ref().map_or(Likeness::None, |d| d.likeness)
    }

    pub fn dialect(&self) -> &'static str {
        dialect::name(|mark| self.marks.contains(mark))
    }

    pub fn reading(&self) -> Reading {
        if self.marks.contains(&Mark::ActionsLost) {
            Reading::ActionsLost
        } else if self.tally.grids == 0 && self.tally.step_lines > 0 {
            Reading::NoFrames
        } else if self.tally.transitions == 0 {
            Reading::NoTransitions
        } else if self.damage.is_some() {
            Reading::OkCutTail
        } else {
            Reading::Ok
        }
    }

    /// Why a sound file cannot back a proof, and what to do about it.
    pub fn refusal(&self) -> Option<&'static str> {
        match self.reading() {
            Reading::ActionsLost => Some(
                "the actions were lost: every line says action 0 while the screen changes. \
                 ARC-AGI-3-Agents has written such files since 2026-01-29, and the actions cannot \
                 be recovered. Record again with `gen_lean.record` or the toolkit's \
                 `save_recording=True`, or download the play from the replay site",
            ),
            Reading::NoFrames if self.marks.contains(&Mark::State) => Some(
                "no frames were recorded, so there is no screen to compare with. \
                 Record again with the toolkit's `include_frame_data=True`",
            ),
            Reading::NoFrames => Some(
                "the file holds actions only, with no frames. `gen-lean play` plays them in a model. \
                 For a recording, add `--games environment_files --out FILE`",
            ),
            _ => None,
        }
    }

    /// The recording, unless the file is damaged or is something else.
    pub fn sound(&self) -> Result<&Recording> {
        let name = &self.name;
        let any_step = self.tally.step_lines + self.recording.stray_steps > 0;
        match &self.damage {
            None | Some(Damage { cut_tail: true, .. }) if any_step => Ok(&self.recording),
            Some(Damage { line, cause, .. }) if any_step => bail!("{name}:{line}: {cause:#}"),
            Some(Damage { line, cause, .. }) => bail!("{name}:{line}: {cause:#}\n{SMALLEST_LINE}"),
            None if self.marks.contains(&Mark::ActionList) => bail!(
                "{name}: this is a list of actions, with no screens; `gen-lean play` plays it in a model"
            ),
            None if self.tally.lines == 0 => bail!("{name}: the file is empty"),
            None => bail!(
                "{name}: no line is a step: this is a home-made shape, or no recording\n{SMALLEST_LINE}"
            ),
        }
    }

    pub fn into_recording(self) -> Result<Recording> {
        self.sound()?;
        match self.refusal() {
            Some(refusal) => bail!("{}: {refusal}", self.name),
            None => Ok(self.recording),
        }
    }
}
