//! Writes a recording as archives keep it: the `toolkit` dialect, with only what the claims use.

use serde_json::{Value, json};

use super::dialect::State;
use super::{Action, Attempt, Frame, Outcome, Recording, Step};

impl Recording {
    /// Text that reads back to the same game, date, attempts and number of stray steps.
    /// It is made from those alone, so nothing else in the original can reach it.
    pub fn normalised(&self) -> Vec<u8> {
        let mut text = Vec::new();
        let mut shown = false;
        for (index, attempt) in self.attempts.iter().enumerate() {
            if !shown {
                let reset = json!({"id": "RESET", "data": {}});
                let data = self.step_data(reset, State::NotFinished, attempt.level);
                self.write_line(&mut text, data, &[&attempt.first]);
            }
            let cleared = attempt.steps.last().map(|step| step.outcome) == Some(Outcome::Won);
            let next = self.attempts.get(index + 1);
            let next = next.filter(|next| cleared && next.level == attempt.level + 1);
            shown = next.is_some();
            for step in &attempt.steps {
                self.write_step(&mut text, attempt.level, step, next);
            }
        }
        if self.stray_steps > 0 {
            let data = json!({
                "game_id": self.game_id,
                "win_levels": self.levels,
                "stray_steps": self.stray_steps,
            });
            self.write_line(&mut text, data, &[]);
        }
        text
    }

    /// `next` is the attempt that a clearing step leads to.
    fn write_step(&self, text: &mut Vec<u8>, level: usize, step: &Step, next: Option<&Attempt>) {
        let (state, next) = match (step.outcome, next) {
            (Outcome::GoesOn, _) => (State::NotFinished, None),
            (Outcome::Lost, _) => (State::GameOver, None),
            (Outcome::Won, None) => (State::Win, None),
            (Outcome::Won, Some(next)) => (State::NotFinished, Some(&next.first)),
        };
        let click = match step.action {
            Action::Click { x, y } => json!({"x": x, "y": y}),
            _ => json!({}),
        };
        let action = json!({"id": format!("ACTION{}", step.action.number()), "data": click});
        let completed = level + usize::from(step.outcome == Outcome::Won);
        let mut data = self.step_data(action, state, completed);
        if next.is_some() && self.levels == Some(completed) {
            // Joined plays can disagree on the number of levels, and this one has more.
            data["win_levels"] = Value::Null;
        }
        let grids: Vec<&Frame> = step.screen.iter().chain(next).collect();
        self.write_line(text, data, &grids);
    }

    fn step_data(&self, action: Value, state: State, levels_completed: usize) -> Value {
        json!({
            "game_id": self.game_id,
            "state": state,
            "levels_completed": levels_completed,
            "win_levels": self.levels,
            "action_input": action,
        })
    }

    /// Archives are sealed by these bytes, so the keys are sorted whatever serde_json's features.
    fn write_line(&self, text: &mut Vec<u8>, mut data: Value, grids: &[&Frame]) {
        data.sort_all_objects();
        let timestamp = json!(self.date.map(|date| format!("{date}T00:00:00+00:00")));
        text.extend(format!(r#"{{"timestamp":{timestamp},"data":{data}"#).bytes());
        if !grids.is_empty() {
            text.pop();
            text.extend(br#","frame":"#);
            write_list(text, grids.iter(), |text, grid| {
                write_list(text, grid.pixels().chunks(Frame::SIDE), write_row);
            });
            text.push(b'}');
        }
        text.extend(b"}\n");
    }
}

fn write_row(text: &mut Vec<u8>, row: &[u8]) {
    write_list(text, row.iter(), |text, &colour| {
        if colour >= 10 {
            text.push(b'1');
        }
        text.push(b'0' + colour % 10);
    });
}

/// Writes a list that is not empty.
fn write_list<T>(
    text: &mut Vec<u8>,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut Vec<u8>, T),
) {
    let mut opener = b'[';
    for item in items {
        text.push(opener);
        write(text, item);
        opener = b',';
    }
    text.push(b']');
}
