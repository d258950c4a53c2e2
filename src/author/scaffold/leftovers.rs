//! The starter's description, which no finished model should carry.

use crate::model::Model;

pub const SUMMARY: &str = "A starter model. It knows one move, and no rule of the game yet.";
pub const HOW_IT_PLAYS: &str = "Not worked out yet.";
/// The start of the docstring of `Model.lean`.
pub const HEADING: &str = "A starter model of";

/// A warning, if an archive and its page would describe the model in the starter's words.
pub fn warning(model: &Model) -> Option<String> {
    let about = &model.manifest;
    let has_heading = model.source("Model.lean").is_some_and(|file| file.text.contains(HEADING));
    let places = [
        (about.summary.trim() == SUMMARY, "`summary` in model.toml"),
        (about.how_it_plays.trim() == HOW_IT_PLAYS, "`how_it_plays` in model.toml"),
        (has_heading, "the opening comment of Model.lean"),
    ];
    let left =
        Vec::from_iter(places.into_iter().filter_map(|(is_left, place)| is_left.then_some(place)));
    (!left.is_empty()).then(|| {
        format!(
            "{} still has the starter's description, which its archive and page publish; rewrite {}",
            model.name,
            left.join(", ")
        )
    })
}
