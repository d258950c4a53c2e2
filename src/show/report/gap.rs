//! Recorded steps that a model does not cover, or that no rule explains.

use crate::author::counterexample::{Gap, GapKind};
use crate::play::words::levels;

pub fn in_words(gap: &Gap) -> String {
    let (steps, levels) = (gap.steps, levels(&gap.levels));
    let first = format!("first at {}:{}, {}", gap.run, gap.line, gap.action_in_words);
    match gap.kind {
        GapKind::LeftOut => {
            format!("{steps} uncovered on {levels}, where `level` gives `none`")
        }
        GapKind::Unknown => {
            format!("{steps} uncovered on {levels}, from where `step` gives `unknown`: {first}")
        }
        GapKind::Unreached => format!("{steps} uncovered, since a failure ends its attempt"),
        GapKind::Unexplained => format!("{steps} unexplained on {levels}: {first}"),
    }
}
