//! What one model has done on parts that were replayed before.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::input::{Item, Slots};
use super::{Line, Replay};
use crate::base::Result;
use crate::format::v1::Plan;

/// Parts of other plans are forgotten once there are this many for each of the plan in hand.
const SPARE: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    rules: Option<Vec<String>>,
    /// By an item's key. One that the model does not cover has no line.
    seen: HashMap<String, Option<Line>>,
}

impl Memory {
    pub fn knows(&self, item: &Item) -> bool {
        self.seen.contains_key(&item.key)
    }

    pub fn has_rules(&self) -> bool {
        self.rules.is_some()
    }

    /// `lines` answer for every item that it did not know.
    pub fn learn(&mut self, items: &[Item], slots: &Slots, lines: Vec<Line>) {
        let mut by_slot = HashMap::new();
        for line in lines {
            match line {
                Line::Rules(rules) => self.rules = Some(rules),
                Line::Opening(ref seen) => drop(by_slot.insert(seen.id, line)),
                Line::Part(ref seen) => drop(by_slot.insert(seen.id, line)),
            }
        }
        if self.seen.len() > SPARE * items.len() {
            let keys = HashSet::<&String>::from_iter(items.iter().map(|item| &item.key));
            self.seen.retain(|key, _| keys.contains(key));
        }
        for item in items {
            let line = || by_slot.remove(&slots.of(item)?);
            self.seen.entry(item.key.clone()).or_insert_with(line);
        }
    }

    pub fn replay(&self, items: &[Item], plan: &Plan) -> Result<Replay> {
        let mut replay =
            Replay { rules: self.rules.clone().unwrap_or_default(), ..Replay::default() };
        for item in items {
            match (self.seen.get(&item.key).cloned().flatten(), item.parent) {
                (Some(Line::Opening(seen)), None) => drop(replay.openings.insert(item.id, seen)),
                (Some(Line::Part(seen)), Some(_)) => drop(replay.parts.insert(item.id, seen)),
                _ => {}
            }
        }
        replay.check_against(plan)?;
        Ok(replay)
    }
}
