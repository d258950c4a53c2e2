//! What `play` says of each action.

use crate::author::running::Outcome;
use crate::author::running::playing::Played;
use crate::author::seal::rule_name;

pub fn table(played: &[Played]) -> String {
    let row = |number: &str, level: &str, action: &str, outcome: &str, fired: &str| {
        format!("{number:>6}  {level:>5}  {action:13}  {outcome:7}  {fired}").trim_end().to_owned()
            + "\n"
    };
    let rows = played.iter().zip(1_usize..).map(|(one, number)| {
        let fired = Vec::from_iter(one.fired.iter().map(|name| rule_name(name))).join(", ");
        row(&number.to_string(), &one.level.to_string(), &one.action, one.outcome.word(), &fired)
    });
    row("step", "level", "action", "outcome", "rules fired") + &String::from_iter(rows)
}

/// For the picture of the screen after an action.
pub fn title(number: usize, played: &Played) -> String {
    let outcome = if played.outcome == Outcome::Ok { "" } else { played.outcome.word() };
    format!("{number} {} {outcome}", played.action)
}
