//! The table of `check --profile`.

use crate::author::profile::Cost;

const MOST_ROWS: usize = 10;
const LEAST_SHARE: f64 = 0.01;

pub fn text(costs: &[Cost]) -> String {
    let percent = |share: f64| format!("{:.1}%", share * 100.0);
    let mut text = "The kernel's work, by definition:\n".to_owned();
    let shown = costs.partition_point(|cost| cost.share >= LEAST_SHARE).min(MOST_ROWS);
    for cost in &costs[..shown] {
        let Cost { name, file, line, .. } = cost;
        text += &format!("{:>7}  {name}  {file}:{line}\n", percent(cost.share));
        let calls = cost.calls.iter().map(|call| format!("{} {}", call.name, percent(call.share)));
        let calls =
            (!cost.calls.is_empty()).then(|| format!("in {}", Vec::from_iter(calls).join(", ")));
        for remark in calls.into_iter().chain(cost.advice.iter().map(|it| format!("help: {it}"))) {
            text += &format!("{:9}{remark}\n", "");
        }
    }
    let sum = |costs: &[Cost]| costs.iter().fold(0.0, |sum, cost| sum + cost.share);
    if let others @ [_, ..] = &costs[shown..] {
        text +=
            &format!("{:>7}  the other definitions, which --json lists\n", percent(sum(others)));
    }
    let ours = "gen-lean's own checks: unpacking and comparing screens, and counting";
    text + &format!("{:>7}  {ours}\n\n", percent(1.0 - sum(costs)))
}
