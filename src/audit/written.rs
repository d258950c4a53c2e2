//! Values as the Lean side writes them: a constructor is its name, with the list of its fields.

use serde::Deserialize;

use super::verdict::Counts;
use crate::recording::Action;

#[derive(Deserialize)]
pub enum Written {
    #[serde(rename = "GenLean.Record.Counts.mk")]
    Counts(Counts),
}

#[derive(Deserialize)]
pub enum WrittenAction {
    #[serde(rename = "GenLean.Action.up")]
    Up([(); 0]),
    #[serde(rename = "GenLean.Action.down")]
    Down([(); 0]),
    #[serde(rename = "GenLean.Action.left")]
    Left([(); 0]),
    #[serde(rename = "GenLean.Action.right")]
    Right([(); 0]),
    #[serde(rename = "GenLean.Action.interact")]
    Interact([(); 0]),
    #[serde(rename = "GenLean.Action.click")]
    Click(u8, u8),
    #[serde(rename = "GenLean.Action.undo")]
    Undo([(); 0]),
}

impl From<WrittenAction> for Action {
    fn from(action: WrittenAction) -> Self {
        match action {
            WrittenAction::Up([]) => Self::Up,
            WrittenAction::Down([]) => Self::Down,
            WrittenAction::Left([]) => Self::Left,
            WrittenAction::Right([]) => Self::Right,
            WrittenAction::Interact([]) => Self::Interact,
            WrittenAction::Click(x, y) => Self::Click { x, y },
            WrittenAction::Undo([]) => Self::Undo,
        }
    }
}
