//! The files that `lean/GenLean/Replay/Pixels.lean` reads. Literals would take Lean far longer.

use std::collections::HashMap;

use super::memory::Memory;
use crate::base::digest;
use crate::format::v1::Plan;
use crate::model::Model;

/// Fewer steps than this take less time than starting another process.
const SMALLEST_SHARE: usize = 200;

/// A level's first screen, or a part.
pub struct Item {
    /// A digest of it and of all that leads to it, whatever its place in the plan.
    pub key: String,
    /// Its place among the plan's openings if it has no parent, and else among the parts.
    pub id: usize,
    /// The place of the item that it goes on from.
    pub parent: Option<usize>,
    steps: usize,
    /// Its line, after the slots.
    text: String,
}

/// Each first screen, and after it the parts that are played from it.
pub fn items(plan: &Plan, model: &Model) -> Vec<Item> {
    let most = model.manifest.steps_per_theorem.map_or(u32::MAX, |most| most.get());
    let mut items: Vec<Item> = Vec::new();
    let add = |items: &mut Vec<Item>, id, parent: Option<usize>, steps, text: String| {
        let before = parent.map_or("", |parent| &items[parent].key);
        let key = digest::of_parts([before.as_bytes(), text.as_bytes()]);
        items.push(Item { key, id, parent, steps, text });
    };
    for (id, opening) in plan.openings.iter().enumerate() {
        let first = items.len();
        add(&mut items, id, None, 1, format!("{} {}", opening.level, plan.first(opening)));
        for (id, part) in opening.parts.clone().zip(&plan.parts[opening.parts.clone()]) {
            let parent = part.parent.map_or(first, |above| first + 1 + above - opening.parts.start);
            let text =
                format!("{} {most} {}", u8::from(part.continues), plan.packed(part).join(" "));
            add(&mut items, id, Some(parent), part.moves.len(), text);
        }
    }
    items
}

/// The number by which a replayer knows each item that it has been given, by the item's key.
#[derive(Default)]
pub struct Slots(HashMap<String, usize>);

impl Slots {
    pub fn of(&self, item: &Item) -> Option<usize> {
        self.0.get(&item.key).copied()
    }

    /// The input for at most `jobs` replays side by side: what `memory` lacks, and the way there.
    pub fn shares(&mut self, items: &[Item], memory: &Memory, jobs: usize) -> Vec<String> {
        let mut wanted = Vec::from_iter(items.iter().map(|item| !memory.knows(item)));
        for (place, item) in items.iter().enumerate().rev() {
            if let Some(parent) = item.parent.filter(|_| wanted[place]) {
                wanted[parent] |= self.of(&items[parent]).is_none();
            }
        }
        let mut levels: Vec<(usize, String)> = Vec::new();
        for (item, is_wanted) in items.iter().zip(wanted) {
            levels.extend(item.parent.is_none().then(Default::default));
            if let Some((steps, text)) = levels.last_mut().filter(|_| is_wanted) {
                *steps += item.steps;
                *text += &self.line(item, items);
            }
        }
        levels.retain(|&(steps, _)| steps > 0);
        // Only a replay tells the rules' names.
        if levels.is_empty() && !memory.has_rules() {
            return vec![String::new()];
        }
        deal(levels, jobs)
    }

    fn line(&mut self, item: &Item, items: &[Item]) -> String {
        let next = self.0.len();
        let slot = *self.0.entry(item.key.clone()).or_insert(next);
        match item.parent.and_then(|parent| self.of(&items[parent])) {
            None => format!("0 {slot} {}\n", item.text),
            Some(parent) => format!("1 {slot} {parent} {}\n", item.text),
        }
    }
}

/// Each level comes with its number of steps, and goes whole to the share that has the fewest.
fn deal(mut levels: Vec<(usize, String)>, jobs: usize) -> Vec<String> {
    levels.sort_by_key(|&(steps, _)| steps);
    let steps: usize = levels.iter().map(|&(steps, _)| steps).sum();
    let count = (steps / SMALLEST_SHARE).min(jobs).max(1).min(levels.len());
    let mut shares = vec![(0, String::new()); count];
    for (steps, lines) in levels.iter().rev() {
        if let Some((load, text)) = shares.iter_mut().min_by_key(|(load, _)| *load) {
            *load += steps;
            *text += lines;
        }
    }
    shares.into_iter().map(|(_, text)| text).collect()
}
