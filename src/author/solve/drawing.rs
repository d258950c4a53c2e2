//! Has the model draw the shortest wins that no recording shows, so that the page can replay them.

use std::collections::BTreeMap;

use crate::author::running::Running;
use crate::base::Result;
use crate::format::v1::Plan;
use crate::play::{Action, Frame};
use crate::verify::Claims;

/// By level, from 0.
pub type DrawnWins = BTreeMap<usize, Vec<Drawn>>;

/// A step as the model predicts it.
pub struct Drawn {
    pub action: Action,
    /// A model with its own parser draws none.
    pub screen: Option<Frame>,
    /// The places of the rules whose guards hold.
    pub fired: Vec<usize>,
}

pub fn of_shortest(running: &mut Running, plan: &Plan, claims: &Claims) -> Result<DrawnWins> {
    let mut wins = DrawnWins::new();
    for certified in plan.wins.iter().map(|&win| plan.attempt(win)) {
        let shortest = shortest_of(claims, certified.level);
        if let Some(actions) = shortest.filter(|actions| *actions != certified.actions()) {
            wins.insert(
                certified.level,
                draw(running, certified.level, &certified.first, actions)?,
            );
        }
    }
    Ok(wins)
}

fn draw(running: &mut Running, level: usize, first: &Frame, win: &[Action]) -> Result<Vec<Drawn>> {
    let (mut state, mut states) = (running.start(level, Some(first))?, Vec::new());
    for &action in win {
        state = running.step(&state, action)?;
        states.push(state.clone());
    }
    let (screens, fired) = (running.screens(&states)?, running.fired(&states)?);
    let place = |name: &String| running.rules().iter().position(|rule| rule == name);
    let steps = win.iter().zip(screens).zip(fired).map(|((&action, screen), fired)| Drawn {
        action,
        screen,
        fired: fired.iter().filter_map(place).collect(),
    });
    Ok(steps.collect())
}

/// The win of a level that is proved shortest, if there is one.
pub fn shortest_of(claims: &Claims, level: usize) -> Option<&[Action]> {
    claims.shortest.iter().find(|(own, _)| *own == level).map(|(_, actions)| &actions[..])
}
