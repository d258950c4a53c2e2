//! Shortens a finding, and plays it in a new game so that its recording stands by itself.

use super::finding::{Aim, Finding};
use super::session::Session;
use crate::base::Result;
use crate::play::{Action, Attempt};

/// For one finding. A long attempt that needs all its steps, as to use up a budget, ends at these.
const REAL_STEPS: usize = 6000;
const MODEL_STEPS: usize = 20_000;

/// The attempts of a play from the game's first screen, of which the last shows the finding.
pub fn to_play(session: &mut Session, finding: &Finding) -> Result<Vec<Attempt>> {
    let (aim, actions, history) = (&finding.aim, finding.attempt.actions(), &finding.history);
    if let Some(play) = afresh(session, aim, &[], &actions)? {
        let short = shortened(session, aim, actions)?;
        return Ok(afresh(session, aim, &[], &short)?.unwrap_or(play));
    }
    let level = session.level + 1;
    for count in 1..=history.len() {
        if let Some(play) = afresh(session, aim, &history[history.len() - count..], &actions)? {
            let cause = "the game carries state across RESET";
            session
                .warnings
                .push(format!("an attempt at level {level} needs those before it: {cause}"));
            return Ok(play);
        }
    }
    session.warnings.push(format!(
        "an attempt at level {level} went another way when it was played again, so the game keeps \
         old state or uses chance; its recording holds that attempt alone"
    ));
    Ok(vec![finding.attempt.clone()])
}

/// A new play with the attempts of `history` and then `actions`, if that shows the aim.
fn afresh(
    session: &mut Session,
    aim: &Aim,
    history: &[Vec<Action>],
    actions: &[Action],
) -> Result<Option<Vec<Attempt>>> {
    session.way = None;
    let mut earlier = Vec::new();
    for actions in history {
        if !session.rewind()? {
            return Ok(None);
        }
        earlier.push(session.play(actions)?);
        if session.game.attempt().level != session.level {
            earlier.clear();
        }
    }
    let Some(last) = attempt(session, aim, actions)? else { return Ok(None) };
    let next = session.game.opened_by(last.outcome());
    earlier.extend([last].into_iter().chain(next));
    Ok(session.way.clone().map(|way| [way, earlier].concat()))
}

/// The real attempt up to the step that shows the aim.
fn attempt(session: &mut Session, aim: &Aim, actions: &[Action]) -> Result<Option<Attempt>> {
    if !session.rewind()? {
        return Ok(None);
    }
    let Some(opening) = session.opening()? else { return Ok(None) };
    let ours = session.running.try_along(opening.place(), actions)?;
    let mut compared = session.compare(&opening, ours)?;
    let Some(length) = aim.reached_in(&compared) else { return Ok(None) };
    compared.real.steps.truncate(length);
    Ok(Some(compared.real))
}

/// Leaves out ever shorter stretches, for as long as the aim still shows.
fn shortened(session: &mut Session, aim: &Aim, mut actions: Vec<Action>) -> Result<Vec<Action>> {
    let opening = if session.rewind()? { session.opening()? } else { None };
    let Some(opening) = opening else { return Ok(actions) };
    let (last_real_step, mut model_steps) = (session.game.steps + REAL_STEPS, 0);
    loop {
        let before = actions.len();
        let halves = std::iter::successors(Some(before - before.min(1)), |size| Some(size / 2));
        // Two steps often undo each other, so the shortest stretches are tried at every place.
        for size in halves.take_while(|&size| size > 3).chain([3, 2, 1]) {
            let mut at = 0;
            while at + size < actions.len() {
                if session.game.steps > last_real_step || model_steps > MODEL_STEPS {
                    return Ok(actions);
                }
                let rest = [&actions[..at], &actions[at + size..]].concat();
                let ours = session.running.try_along(opening.place(), &rest)?;
                model_steps += ours.len();
                let shown = match ours.iter().any(|step| aim.suits(step)) {
                    true => attempt(session, aim, &rest)?,
                    false => None,
                };
                match shown {
                    Some(shorter) => actions = shorter.actions(),
                    None => at += if size > 3 { size } else { 1 },
                }
            }
        }
        if actions.len() == before {
            return Ok(actions);
        }
    }
}
