//! Adds what a request wants to know of its states.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::held::Held;
use super::messages::{self, Described, Detail};
use crate::author::running::{Running, State};
use crate::base::{Result, ensure};
use crate::show::picture;

/// They take about 1 GB on their way out.
const MOST_SCREENS: usize = 100_000;

/// `all` describes `states`.
pub fn add(
    running: &mut Running,
    held: &mut Held,
    all: &mut [Described],
    states: &[State],
    want: &[Detail],
) -> Result<()> {
    let wants = |detail| want.contains(&detail);
    if wants(Detail::Screen) || wants(Detail::Png) {
        ensure!(
            states.len() <= MOST_SCREENS,
            "one request can draw at most {MOST_SCREENS} screens"
        );
        for (one, screen) in all.iter_mut().zip(running.screens(states)?) {
            if let Some(screen) = screen.as_ref().filter(|_| wants(Detail::Screen)) {
                one.screen = Some(messages::digits(screen)?);
            }
            if let Some(screen) = screen.filter(|_| wants(Detail::Png)) {
                let title = format!("level {}, {}", one.level, one.outcome.word());
                one.png = Some(BASE64_STANDARD.encode(picture::screen(&screen, &title)?));
            }
        }
    }
    if wants(Detail::Reading) {
        all.iter_mut().zip(running.views(states)?).for_each(|(one, view)| one.reading = view);
    }
    if wants(Detail::Fired) {
        all.iter_mut().zip(running.fired(states)?).for_each(|(one, rules)| one.fired = Some(rules));
    }
    if wants(Detail::World) {
        all.iter_mut().zip(running.worlds(states)?).for_each(|(one, world)| one.world = world);
    }
    if wants(Detail::Key) {
        for (one, hash) in all.iter_mut().zip(running.hashes(states)?) {
            one.key = Some(held.key(running, one.state, hash)?);
        }
    }
    Ok(())
}

/// As `add`, but a detail on which the model fails is left out.
pub fn try_each(
    running: &mut Running,
    held: &mut Held,
    all: &mut [Described],
    states: &[State],
    details: &[Detail],
) {
    for &detail in details {
        let _ = add(running, held, all, states, &[detail]);
    }
}
