//! What reports say of the real game.

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;
use serde_with::skip_serializing_none;

use super::text::{hit_rows, rows};
use super::{Report, Rule, Verdict};
use crate::author::probe::Probed;
use crate::base::Result;
use crate::game::Game;
use crate::play::Frame;

#[skip_serializing_none]
#[derive(Clone, Serialize)]
pub struct Real {
    pub game_id: String,
    pub game_sha256: String,
    pub steps: usize,
    pub uncovered: usize,
    pub seed: Option<u64>,
    /// Under `verify`, the archive's steps that the game repeated.
    pub replayed: Option<usize>,
    /// The pixels that the model leaves out of the covered steps, if any.
    #[serde(skip_serializing_if = "is_zero")]
    pub ignored: u64,
    /// Of a probe: the levels that it tried, and those of the game.
    #[serde(skip)]
    pub levels: (usize, usize),
}

impl Real {
    pub fn of(game: &Game) -> Self {
        let (game_id, game_sha256) = (game.id.clone(), game.sha256().to_owned());
        Self {
            game_id,
            game_sha256,
            steps: 0,
            uncovered: 0,
            seed: None,
            replayed: None,
            ignored: 0,
            levels: (0, 0),
        }
    }

    /// As in "3 of 4 fresh steps (75%)". Shares are rounded against the model, so 100% means all.
    pub fn coverage(&self, what: &str) -> String {
        let (covered, steps) = (self.steps.saturating_sub(self.uncovered), self.steps);
        let mut text = format!("{covered} of {steps} {what} ({}%)", 100 * covered / steps.max(1));
        if let (tried, all) = self.levels
            && tried < all
        {
            text += &format!(" on {tried} of {all} levels");
        }
        if self.ignored > 0 {
            let share = (100 * self.ignored).div_ceil((covered * Frame::PIXELS).max(1) as u64);
            text += &format!(", but ignores {share}% of their pixels");
        }
        text
    }

    pub(super) fn text(&self) -> String {
        let Self { game_id, game_sha256, seed, .. } = self;
        rows([
            ("real game", Some(format!("{game_id}, whose file has the SHA-256\n{game_sha256}"))),
            ("seed", seed.map(|seed| seed.to_string())),
        ])
    }
}

fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Report {
    pub fn add_probed(&mut self, real: &Real, probed: &Probed) -> Result<()> {
        self.real = Some(real.clone());
        let rules =
            Vec::from_iter(probed.hits.iter().cloned().map(|(name, hits)| Rule { name, hits }));
        let mut text =
            hit_rows(&rules, "not tried") + "  level     steps  uncovered  attempts   won   lost\n";
        for it in &probed.levels {
            text += &format!(
                "  {:>5}  {:>8}  {:>9}  {:>8}  {:>4}  {:>5}\n",
                it.level, it.steps, it.uncovered, it.attempts, it.won, it.lost
            );
        }
        self.add(json!({"probed": probed.levels, "rules": rules}), text)
    }

    pub fn add_saved(&mut self, paths: &[PathBuf]) -> Result<()> {
        let paths = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
        let text = rows([("saved", (!paths.is_empty()).then(|| paths.join("\n")))]);
        self.add(json!({"saved": paths}), text)
    }

    /// `what` names the steps.
    pub fn agreed(&mut self, what: &str) {
        let coverage = self.real.as_ref().map(|real| real.coverage(what)).unwrap_or_default();
        self.end(
            Verdict::Replayed,
            &format!("the real game agrees with the model, which covers {coverage}"),
        );
    }

    /// Adds to the verdict's own line.
    pub fn qualify(&mut self, more: &str) {
        self.ending.message = Some(format!("{}; {more}", self.message()));
    }
}
