//! Numbers the different readings. A screen is a number in Lean, so a reading's number can take its
//! place, and the plan, the replay and the checks serve both kinds of model.

use std::collections::HashMap;

use super::Readings;
use crate::recording::{Attempt, Frame, Recording};

#[derive(Default)]
pub struct Table {
    /// Each different reading, in order of first appearance.
    pub json: Vec<String>,
    /// The file and line of that appearance.
    pub places: Vec<String>,
    numbers: HashMap<String, Frame>,
}

impl Table {
    /// Returns the attempts of a run, with each screen replaced by the number of its reading.
    pub fn add(&mut self, recording: &Recording, readings: &Readings) -> Vec<Attempt> {
        let mut attempts = recording.attempts.clone();
        let screens = attempts.iter_mut().flat_map(|attempt| {
            let later = attempt.steps.iter_mut().flat_map(|step| &mut step.screen);
            std::iter::once(&mut attempt.first).chain(later)
        });
        for (index, (screen, reading)) in screens.zip(&readings.all).enumerate() {
            let number = self.numbers.entry(reading.json.clone()).or_insert_with(|| {
                self.json.push(reading.json.clone());
                self.places.push(readings.place_of(index));
                Frame::numbered(self.json.len() - 1)
            });
            *screen = number.clone();
        }
        attempts
    }
}
