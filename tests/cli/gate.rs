//! The small game on the real engine, and its model.

use std::io::Read;

use serde_json::Value;

use crate::support::{Desk, repository};

pub const GAME: &str = "games/ga01/0123abcd/ga01.py";
/// Of levels 1 and 2.
pub const WINS: [&str; 2] =
    ["down down right right right right", "click 33,13 right right right right right right"];

impl Desk {
    /// Has the model `gate/`, and the real game in `games/`.
    pub fn gate() -> Self {
        let desk = Self::empty();
        desk.copy(&repository("tests/models/gate"), "gate");
        desk.copy(&repository("tests/environment_files"), "games");
        desk
    }

    /// Has the game run a Python statement on this action.
    pub fn on_action(&self, number: u8, statement: &str) {
        let start = "    def step(self) -> None:\n";
        let more =
            format!("        if self.action.id.value == {number}:\n            {statement}\n");
        self.edit(GAME, start, &format!("{start}{more}"));
    }

    /// Makes arrows shorten the bar twice as fast, while a play has had just so many ACTION7. RESET does not undo that.
    pub fn carry_state(&self, count: usize) {
        self.edit(GAME, "(ARCBaseGame):\n", "(ARCBaseGame):\n    undone = 0\n\n");
        self.on_action(7, "self.undone += 1");
        self.edit(GAME, ".move(-1, 0)", &format!(".move(-2 if self.undone == {count} else -1, 0)"));
    }

    /// The lines of a real play, without a model.
    pub fn really_played(&self, actions: &str) -> Vec<Value> {
        self.run(&format!("play ga01 {actions} --games games --out played.jsonl")).exits(0);
        self.lines("played.jsonl")
    }

    pub fn lines(&self, recording: &str) -> Vec<Value> {
        let mut text = String::new();
        let mut file = fs_err::File::open(self.path(recording)).unwrap();
        match recording.ends_with(".gz") {
            true => flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap(),
            false => file.read_to_string(&mut text).unwrap(),
        };
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
