//! What `play` says of each action.

use std::collections::BTreeMap;

use super::text::{listed, rows};
use crate::author::running::Outcome;
use crate::author::running::playing::Played;
use crate::author::seal::rule_name;
use crate::play::words::counted;

/// A longer table no longer shows at a glance what happened, so it gets totals.
const GLANCE: usize = 20;

/// Whose outcomes a table shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Player {
    Model,
    GameAlone,
}

pub fn table(played: &[Played], player: Player) -> String {
    let has_model = player == Player::Model;
    let row = |number: &str, level: &str, action: &str, outcome: &str, fired: &str| {
        format!("{number:>6}  {level:>5}  {action:13}  {outcome:7}  {fired}").trim_end().to_owned()
            + "\n"
    };
    let lines = played.iter().zip(1_usize..).map(|(one, number)| {
        let mut fired = Vec::from_iter(one.fired.iter().map(|name| rule_name(name))).join(", ");
        let outcome = one.real.filter(|_| !has_model).unwrap_or(one.outcome);
        let expected = if outcome == Outcome::Unknown { Outcome::Ok } else { outcome };
        if let Some(real) = one.real.filter(|&real| real != expected) {
            fired = format!("(real: {}) {fired}", real.word());
        }
        row(&number.to_string(), &one.level.to_string(), &one.action, outcome.word(), &fired)
    });
    let head =
        row("step", "level", "action", "outcome", if has_model { "rules fired" } else { "" });
    let totals = if played.len() > GLANCE { totals(played) } else { String::new() };
    head + &String::from_iter(lines) + &totals
}

pub fn summary(played: &[Played], player: Player) -> String {
    let is_unknown = |one: &&Played| player == Player::Model && one.outcome == Outcome::Unknown;
    let gaps = played.iter().position(|one| is_unknown(&one)).map(|first| {
        let count = counted(played.iter().filter(is_unknown).count(), "step");
        format!("{count}, the first at step {}", first + 1)
    });
    rows([("played", Some(counted(played.len(), "action"))), ("unknown", gaps)]) + &totals(played)
}

fn totals(played: &[Played]) -> String {
    let ends = |outcome: Outcome| {
        let ending = played.iter().zip(1_usize..);
        let ending = ending.filter(|(one, _)| one.real.unwrap_or(one.outcome) == outcome);
        listed(ending.map(|(one, number)| format!("level {} at step {number}", one.level)))
    };
    let mut hits = BTreeMap::<&String, usize>::new();
    played.iter().flat_map(|one| &one.fired).for_each(|name| *hits.entry(name).or_default() += 1);
    let hits = hits.iter().map(|(name, hits)| format!("{} {hits}", rule_name(name)));
    rows([("won", ends(Outcome::Won)), ("lost", ends(Outcome::Lost)), ("rule hits", listed(hits))])
}

/// For the picture of the screen after an action.
pub fn title(number: usize, played: &Played) -> String {
    let outcome = if played.outcome == Outcome::Ok { "" } else { played.outcome.word() };
    format!("{number} {} {outcome}", played.action)
}
