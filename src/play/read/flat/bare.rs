//! The actions of a log whose screens cannot be used, for `play`.

use anyhow::anyhow;

use super::{Fault, Line, Log, Said, actions};
use crate::play::read::entry::Input;
use crate::play::read::list::Cue;

impl Log {
    /// What keeps the actions from being played, where that is the fault of one line.
    pub fn bad_action(&self) -> Option<Fault> {
        if let Some((line, cause)) = &self.bad_action {
            return Some((*line, anyhow!("{cause:#}")));
        }
        let in_doubt = |line: &Line| match line.said? {
            Said { input: Input::IllegalClick, .. } => {
                Some("the click is off the screen, or lacks x and y")
            }
            _ => actions::open_pair(line).map(|_| actions::OPEN_PAIR),
        };
        let mut faults =
            self.lines.iter().filter_map(|it| Some((it.number, anyhow!(in_doubt(it)?))));
        faults.next().or_else(|| actions::fifth_with_a_place(self.lines.iter()))
    }

    /// `None` unless they are all clear, and could be played from the start of the game.
    pub fn actions(&self) -> Option<Vec<Cue>> {
        let first = &self.lines.first()?.seen;
        let from_start = first.levels_completed.unwrap_or(0) == 0 && first.level.unwrap_or(0) <= 1;
        if !from_start || self.bad_action().is_some() {
            return None;
        }
        let mut cues = Vec::new();
        for (at, line) in self.lines.iter().enumerate() {
            let opens_play = at == 0 || self.lines[at - 1].seen.guid != line.seen.guid;
            let said = line.said.or((opens_play || line.seen.says_reset).then_some(Said::RESET))?;
            // Only screens that can be used would show whether it is a RESET.
            if said.is_bare(0) && !opens_play && self.has_screens() {
                return None;
            }
            cues.push(Cue { opens_play, ..Cue::bare(line.number, said.input) });
        }
        Some(cues)
    }
}
