//! A recording as the later stages see it, whatever its dialect.

mod frame;

pub use frame::Frame;

/// A legal action other than RESET.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Interact,
    Click { x: u8, y: u8 },
    Undo,
}

impl Action {
    /// All but the clicks.
    pub const KEYS: [Self; 6] =
        [Self::Up, Self::Down, Self::Left, Self::Right, Self::Interact, Self::Undo];

    /// The engine's number for the action, from 1 to 7.
    pub fn number(self) -> u8 {
        match self {
            Self::Up => 1,
            Self::Down => 2,
            Self::Left => 3,
            Self::Right => 4,
            Self::Interact => 5,
            Self::Click { .. } => 6,
            Self::Undo => 7,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    GoesOn,
    Won,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The line of the file, from 1.
    pub line: usize,
    pub action: Action,
    pub outcome: Outcome,
    /// The settled screen, or the solved board of a clearing step if that was recorded.
    pub screen: Option<Frame>,
}

/// Play from a level's first screen to a clear, a game over, a RESET or the end of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt {
    /// The level, from 0.
    pub level: usize,
    /// The line that shows the first screen.
    pub line: usize,
    pub first: Frame,
    /// The steps up to the first click that is off the screen or has no coordinates.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Recording {
    /// The game and its version, as in `ar25-0c556536`.
    pub game_id: Option<String>,
    /// The number of levels, where the file says it.
    pub levels: Option<usize>,
    /// The day of the newest line, in UTC.
    pub date: Option<jiff::civil::Date>,
    pub attempts: Vec<Attempt>,
    /// Steps in no attempt: before the first known level start, or from an illegal click onwards.
    pub stray_steps: usize,
    /// Each names the file and the line.
    pub warnings: Vec<String>,
}

impl Recording {
    /// The line and the pixels of each attempt's first screen, and of those that its steps recorded.
    pub fn screens(&self) -> impl Iterator<Item = (usize, &Frame)> {
        self.attempts.iter().flat_map(|attempt| {
            let steps = attempt.steps.iter();
            let later = steps.filter_map(|step| Some((step.line, step.screen.as_ref()?)));
            std::iter::once((attempt.line, &attempt.first)).chain(later)
        })
    }
}
