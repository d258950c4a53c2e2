//! Says what a surveyed file can be used for and, where it cannot, what to do.

use anyhow::{Result, bail};
use serde::Serialize;

use super::Recording;
use super::damage::{Damage, Likeness};
use super::dialect::{self, Mark};
use super::entry::Input;
use super::survey::Survey;

const SMALLEST_LINE: &str = r#"A recording has one JSON object a line, and opens with a RESET. The smallest line that is accepted is
  {"data": {"action_input": {"id": "ACTION1"}, "frame": [GRID], "state": "NOT_FINISHED", "levels_completed": 0}}
where GRID is the screen after the action: 64 lists of 64 colours from 0 to 15"#;
pub const PLAY: &str = "`gen-lean play GAME FILE --games environment_files --out NEW` plays its actions in the \
                    real game, and makes a recording";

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
    pub fn has_steps(&self) -> bool {
        self.tally.step_lines + self.recording.stray_steps > 0
    }

    /// Damaged ones count too.
    pub fn has_step_lines(&self) -> bool {
        self.has_steps() || self.likeness() == Likeness::StepLine
    }

    /// Whether it is a file of lines as the official writers make them, sound or not.
    pub fn is_official(&self) -> bool {
        let is_own = [Mark::Flat, Mark::AttemptFolders].iter().any(|it| self.marks.contains(it));
        !is_own && !self.was_taken_apart && self.has_step_lines()
    }

    pub fn serves(&self) -> bool {
        self.is_sound() && self.refusal().is_none()
    }

    pub fn is_sound(&self) -> bool {
        self.has_steps() && self.damage.as_ref().is_none_or(|damage| damage.cut_tail)
    }

    /// Whether it has actions or grids, or may have and cannot be looked into.
    pub fn holds_play(&self) -> bool {
        self.has_steps()
            || self.has_grids
            || self.looks_like_play
            || self.is_list
            || self.likeness() > Likeness::None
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
    pub fn refusal(&self) -> Option<String> {
        let has_bad_click = self.cues.iter().any(|cue| cue.input == Input::IllegalClick);
        match self.reading() {
            Reading::ActionsLost => Some(
                "the actions were lost: every line says action 0 while the screen changes. \
                 ARC-AGI-3-Agents has written such files since 2026-01-29, and the actions cannot \
                 be recovered. Record again with `gen_lean.record` or the toolkit's \
                 `save_recording=True`, or download the play from the replay site"
                    .into(),
            ),
            Reading::NoFrames if has_bad_click => Some(
                "no frames were recorded, and a click is off the screen or lacks x and y. \
                 Record again with the toolkit's `include_frame_data=True`"
                    .into(),
            ),
            Reading::NoFrames if self.tally.final_state.is_some() => Some(format!(
                "no frames were recorded, so there is no screen to compare with. {PLAY}"
            )),
            Reading::NoFrames => {
                Some(format!("the file holds actions only, with no frames. {PLAY}"))
            }
            _ => None,
        }
    }

    fn is_playable(&self) -> bool {
        self.is_list || self.bare_actions.is_some()
    }

    /// What is wrong with a file that is not sound, in one line.
    fn fault(&self) -> String {
        let name = &self.name;
        match &self.damage {
            _ if self.is_playable() && !self.has_grids => {
                format!("{name}: this is an action list, with no screens. {PLAY}")
            }
            Some(Damage { line, cause, .. }) if self.bare_actions.is_some() => {
                format!("{name}:{line}: {cause:#}. Or do without its screens: {PLAY}")
            }
            Some(Damage { line, cause, .. }) => format!("{name}:{line}: {cause:#}"),
            None if self.tally.lines == 0 => format!("{name}: the file is empty"),
            None => format!("{name}: no line has an action and a grid under their usual names"),
        }
    }

    /// Why it does not serve, if it does not.
    pub fn complaint(&self) -> Option<String> {
        match self.is_sound() {
            true => self.refusal().map(|refusal| format!("{}: {refusal}", self.name)),
            false => Some(self.fault()),
        }
    }

    /// The recording, unless the file is damaged or is something else.
    pub fn sound(&self) -> Result<&Recording> {
        // That line is of no help to who has no screens, or a file that only needs unpacking.
        let is_odd = self.tally.lines > 0 && self.likeness() != Likeness::Some;
        let needs_shape = !self.has_steps() && (self.has_grids || is_odd && !self.is_playable());
        match self.is_sound() {
            true => Ok(&self.recording),
            false if needs_shape => bail!("{}\n{SMALLEST_LINE}", self.fault()),
            false => bail!(self.fault()),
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
