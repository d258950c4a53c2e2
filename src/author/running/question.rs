//! What `lean/GenLean/Serve/Run.lean` can be asked, and what to say when it does not answer.

use std::fmt;
use std::time::Duration;

use super::State;
use crate::base::Stop;
use crate::format::Kind;
use crate::format::v1::pack;
use crate::lean::resident::Silence;
use crate::model::{self, Model};
use crate::play::{Action, Frame};

#[derive(Clone, Copy)]
pub enum Question<'a> {
    Start {
        slot: usize,
        level: usize,
        first: &'a Frame,
    },
    Step {
        slot: usize,
        from: usize,
        level: usize,
        action: Action,
    },
    /// A step, with all that a probe asks of it.
    Try {
        slot: usize,
        from: usize,
        level: usize,
        action: Action,
    },
    Draw(&'a State),
    Ignored(&'a State),
    Fired(&'a State),
    World(&'a State),
    Hash(&'a State),
    Shows(&'a State, &'a Frame),
    Same(&'a State, &'a State),
}

impl fmt::Display for Question<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let of = |state: &State| state.0.slot.number;
        match *self {
            Self::Start { slot, level, first } => {
                writeln!(f, "start {slot} {level} {}", pack::frame(first))
            }
            Self::Step { slot, from, action, .. } | Self::Try { slot, from, action, .. } => {
                let word = if matches!(self, Self::Try { .. }) { "try" } else { "step" };
                let (x, y) = if let Action::Click { x, y } = action { (x, y) } else { (0, 0) };
                writeln!(f, "{word} {slot} {from} {} {x} {y}", action.number())
            }
            Self::Ignored(state) => writeln!(f, "ignored {}", of(state)),
            Self::Draw(state) => writeln!(f, "draw {}", of(state)),
            Self::Fired(state) => writeln!(f, "fired {}", of(state)),
            Self::World(state) => writeln!(f, "world {}", of(state)),
            Self::Hash(state) => writeln!(f, "hash {}", of(state)),
            Self::Shows(state, screen) => {
                writeln!(f, "shows {} {}", of(state), pack::frame(screen))
            }
            Self::Same(state, other) => writeln!(f, "same {} {}", of(state), of(other)),
        }
    }
}

impl Question<'_> {
    /// Names the part of the model that was running, at its place in the author's files.
    pub fn unanswered(&self, model: &Model, silence: Silence, deadline: Duration, mb: u64) -> Stop {
        let (field, place) = (self.field(model), self.place());
        let what = match self {
            Self::Fired(_) => "a rule's `guard`".to_owned(),
            Self::Try { .. } => "`step`, `render` or a rule".to_owned(),
            _ => format!("`{field}`"),
        };
        let at_definition = |title: String, help: &str| match model.field(field) {
            Some(found) => model::diagnose_at(model, &found.path, found.line, &title, help),
            None => format!("{title}\n{help}"),
        };
        match silence {
            Silence::Interrupted => Stop::Interrupted,
            Silence::Late => Stop::Unchecked(at_definition(
                format!("{what} gave no answer within {} s {place}", deadline.as_secs_f64()),
                "if it does not loop, and only needs longer, raise the deadline",
            )),
            Silence::OutOfMemory => Stop::Unchecked(at_definition(
                format!("{what} ran out of memory {place}: the limit is {mb} MB"),
                "if it does not loop, hold fewer states, or raise the limit of memory",
            )),
            Silence::OutOfStack => Stop::Unchecked(at_definition(
                format!("{what} ran out of stack {place}"),
                "some recursion goes too deep",
            )),
            Silence::Crashed(said) => {
                let is_runtimes = ["INTERNAL PANIC", "overflow", "Lean stopped"];
                let places = model::why_panics(model)
                    .filter(|_| !is_runtimes.iter().any(|words| said.contains(words)));
                let title = format!("{what} crashed {place}");
                Stop::Invalid(match places {
                    Some(places) => format!("{title}: {said}\n\n{places}"),
                    None => at_definition(title, &format!("Lean says: {said}")),
                })
            }
        }
    }

    fn field(&self, model: &Model) -> &'static str {
        match (self, model.manifest.kind()) {
            (Self::Start { .. }, _) => "level",
            (Self::Step { .. } | Self::Try { .. }, _) => "step",
            (Self::Ignored(_), _) => "ignored",
            (Self::Draw(_) | Self::Shows(..), Kind::Drawn) => "render",
            (Self::Draw(_) | Self::Shows(..), Kind::Parsed) => "view",
            (Self::Fired(_), _) => "rules",
            (Self::World(_) | Self::Hash(_), _) => "worldRepr",
            (Self::Same(..), _) => "worldEq",
        }
    }

    fn place(&self) -> String {
        let (level, action) = match *self {
            Self::Start { level, .. } => (level, None),
            Self::Step { level, action, .. } | Self::Try { level, action, .. } => {
                return format!("on {action}, in level {}", level + 1);
            }
            Self::Draw(state)
            | Self::Ignored(state)
            | Self::Fired(state)
            | Self::World(state)
            | Self::Hash(state)
            | Self::Shows(state, _)
            | Self::Same(state, _) => {
                (state.level(), state.trail().and_then(|trail| trail.recent.last().copied()))
            }
        };
        match action {
            Some(action) => format!("after {action}, in level {}", level + 1),
            None => format!("at the start of level {}", level + 1),
        }
    }
}
