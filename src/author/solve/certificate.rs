//! Writes a certificate as Lean text. `lean/GenLean/Solver/Certificate.lean` says what it means.

use askama::Template;
use serde::{Deserialize, Serialize};

use super::table::{Form, Table};
use super::terms::pack;
use crate::author::seal::{Words, term};
use crate::base::Result;
use crate::format::v1::syntax;
use crate::model::Model;
use crate::play::Action;

/// The kernel keeps all that it computes until a theorem ends, so a piece has about so many moves.
const MOVES_IN_A_PIECE: usize = 256;

#[derive(Serialize, Deserialize)]
pub struct Certificate {
    /// What the help worked out about the level, as a Lean term.
    facts: String,
    /// How many checks the help has.
    checks: usize,
    /// Whether the states are numbers in hexadecimal. If not, they are Lean terms.
    packed: bool,
    /// It shows that no win is shorter. Without this, it shows that there is none.
    least: Option<usize>,
    /// In order of depth, the start first.
    #[serde(default)]
    pub entries: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    state: String,
    depth: usize,
    moves: usize,
    /// For each move that goes on, the number of its state, unless that is too far from a win.
    leads: Vec<Option<usize>>,
}

#[derive(Template)]
#[template(path = "solve/level.lean", escape = "none")]
struct Text<'a> {
    kind: Words,
    level: usize,
    facts: &'a str,
    checks: usize,
    table: Table,
    pieces: Vec<Piece>,
    piece_names: String,
    least: Option<usize>,
    actions: Option<String>,
    /// Format 1 has no claim for a lower bound, so a sealed one is written out.
    is_sealed: bool,
}

/// The arguments of `Piece.checked`.
struct Piece {
    spare: usize,
    limit: usize,
    first: usize,
    count: usize,
    base: usize,
    width: usize,
    hints: String,
}

impl Certificate {
    /// The same, with all that the author's code printed made into plain terms, if it can be.
    pub fn in_plain_terms(mut self, model: &Model) -> Option<Self> {
        let terms = term::Terms::new(model);
        self.facts = terms.of(&self.facts)?;
        for entry in &mut self.entries {
            match self.packed {
                true => entry.state.bytes().all(|digit| digit.is_ascii_hexdigit()).then_some(())?,
                false => entry.state = terms.of(&entry.state)?,
            }
        }
        Some(self)
    }

    /// Its theorem and the proof. Given a `win` of the least length, the theorem calls that shortest.
    pub fn text(
        &self,
        kind: Words,
        level: usize,
        win: Option<&[Action]>,
        form: Form,
        is_sealed: bool,
    ) -> Result<String> {
        let pieces = self.pieces();
        let text = Text {
            kind,
            level,
            facts: &self.facts,
            checks: self.checks,
            table: self.table(level, form),
            piece_names: syntax::list((0..pieces.len()).map(|id| format!("piece{id}")), 2),
            pieces,
            least: self.least,
            actions: win.filter(|win| Some(win.len()) == self.least).map(term::actions),
            is_sealed,
        };
        Ok(text.render()?)
    }

    /// Whether the kernel has enough to do for a second process to pay.
    pub fn is_large(&self) -> bool {
        self.checks + self.moves() / MOVES_IN_A_PIECE > 16
    }

    fn moves(&self) -> usize {
        self.entries.iter().map(|entry| entry.moves).sum()
    }

    fn table(&self, level: usize, form: Form) -> Table {
        let states = Vec::from_iter(self.entries.iter().map(|entry| &*entry.state));
        // Where the bound alone is enough there are no entries, but a table cannot be empty.
        let start =
            format!("GenLean.Solved.help.abstract GenLean.Solved.L{level}.facts L{level}_start");
        match (states.is_empty(), self.packed) {
            (true, _) => Table::of_terms(&[&start], form),
            (false, true) => Table::of_numbers(&states),
            (false, false) => Table::of_terms(&states, form),
        }
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut first = 0;
        for layer in self.entries.chunk_by(|a, b| a.depth == b.depth) {
            // A shorter win has at most `least - 1` moves, and the move being checked is one.
            let spare = self.least.map_or(0, |least| least.saturating_sub(layer[0].depth + 2));
            let widest = layer.iter().map(|entry| entry.moves).fold(1, usize::max);
            for entries in layer.chunks(MOVES_IN_A_PIECE.div_ceil(widest)) {
                pieces.push(Piece::new(spare, first, entries));
                first += entries.len();
            }
        }
        pieces
    }
}

impl Piece {
    fn new(spare: usize, first: usize, entries: &[Entry]) -> Self {
        let leads = entries.iter().flat_map(|entry| &entry.leads).flatten();
        let limit = leads.max().map_or(0, |last| last + 1);
        let digits = format!("{limit:x}").len();
        let own = |entry: &Entry| {
            let hints = entry.leads.iter().map(|lead| lead.unwrap_or(limit));
            pack(hints.map(|hint| format!("{hint:x}")), digits)
        };
        let most = entries.iter().map(|entry| entry.leads.len());
        let width = digits * most.fold(1, usize::max);
        Self {
            spare,
            limit,
            first,
            count: entries.len(),
            base: 1 << (4 * digits),
            width: 4 * width,
            hints: pack(entries.iter().map(own), width),
        }
    }
}
