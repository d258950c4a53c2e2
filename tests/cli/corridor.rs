//! The game that `tests/models/corridor` models, as a source of recordings.

use serde_json::{Value, json};

/// Clears both levels. It has 9 steps, on lines 2 to 10.
pub const WIN: &str = "RLRRRRRRR";
/// Has a game over and a RESET. It has 4 steps.
pub const LOSS: &str = "RLD0R";

/// Plays `U`p, `D`own, `L`eft, `R`ight, `C`lick, `Z` (undo, which does nothing) and `0` (RESET).
pub fn play(moves: &str) -> Vec<Value> {
    let (mut level, mut x) = (0, 0_usize);
    let mut lines = vec![line("RESET", vec![grid(0, 0)], "NOT_FINISHED", 0)];
    for letter in moves.chars() {
        let (action, next) = match letter {
            '0' => ("RESET", 0),
            'U' => ("ACTION1", x),
            'D' => ("ACTION2", x),
            'L' => ("ACTION3", x.saturating_sub(1)),
            'R' => ("ACTION4", x + 1),
            'C' => ("ACTION6", x),
            'Z' => ("ACTION7", x),
            _ => panic!("no such move: {letter}"),
        };
        x = next;
        let mut grids = vec![grid(level, x)];
        let mut state = if letter == 'D' { "GAME_OVER" } else { "NOT_FINISHED" };
        if x == 3 + level {
            (level, x) = (level + 1, 0);
            match level {
                2 => state = "WIN",
                _ => grids.push(grid(level, x)),
            }
        }
        lines.push(line(action, grids, state, level));
    }
    lines
}

pub fn jsonl(lines: &[Value]) -> String {
    String::from_iter(lines.iter().map(|line| format!("{line}\n")))
}

fn grid(level: usize, x: usize) -> Vec<Vec<u8>> {
    let mut rows = vec![vec![5; 64]; 64];
    rows[10][3 + level] = 8;
    rows[10][x] = 9;
    rows
}

pub fn line(action: &str, grids: Vec<Vec<Vec<u8>>>, state: &str, completed: usize) -> Value {
    let data = if action == "ACTION6" { json!({"x": 12, "y": 30}) } else { json!({}) };
    json!({
        "timestamp": "2026-03-04T05:06:07+00:00",
        "data": {
            "game_id": "co01-0123abcd", "guid": "play", "frame": grids, "state": state,
            "levels_completed": completed, "win_levels": 2,
            "action_input": {"id": action, "data": data, "reasoning": "a private thought"},
        },
    })
}
