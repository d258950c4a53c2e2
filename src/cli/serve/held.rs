//! The states that a client holds, by number, and the keys that tell which of them are equal.

use std::collections::HashMap;

use anyhow::Context;

use crate::author::running::{Outcome, Running, State};
use crate::base::{Result, ensure};

/// About 3 GB in gen-lean.
const MOST_STATES: usize = 10_000_000;

#[derive(Default)]
pub struct Held {
    states: HashMap<u64, (State, Option<Key>)>,
    last: u64,
    /// Different worlds may print alike, and so share a hash.
    classes: HashMap<Hash, Vec<Class>>,
}

type Hash = (usize, Outcome, u64);
/// The hash, and a number that is new among the classes with that hash.
type Key = (Hash, usize);

/// Held states that are equal.
struct Class {
    serial: usize,
    example: State,
    members: usize,
}

impl Held {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn require_room(&self, more: usize) -> Result<()> {
        ensure!(
            self.len() + more <= MOST_STATES,
            "at most {MOST_STATES} states can be held; free some"
        );
        Ok(())
    }

    pub fn add(&mut self, state: State) -> u64 {
        self.last += 1;
        self.states.insert(self.last, (state, None));
        self.last
    }

    pub fn get(&self, number: u64) -> Result<State> {
        let held = self.states.get(&number).map(|(state, _)| state.clone());
        Ok(held
            .with_context(|| format!("there is no state {number}: it was freed, or never made"))?)
    }

    pub fn free(&mut self, number: u64) {
        if let Some((_, Some((hash, serial)))) = self.states.remove(&number)
            && let Some(classes) = self.classes.get_mut(&hash)
        {
            classes.retain_mut(|class| {
                class.members -= usize::from(class.serial == serial);
                class.members > 0
            });
            if classes.is_empty() {
                self.classes.remove(&hash);
            }
        }
    }

    /// Text that two held states share if they are equal, and only then. `hash` is the world's.
    pub fn key(&mut self, running: &mut Running, number: u64, hash: Option<u64>) -> Result<String> {
        let (state, key) = self.states.get_mut(&number).context("the state is not held")?;
        let ((level, outcome, hash), serial) = match *key {
            Some(known) => known,
            None => {
                let hash = (state.level(), state.outcome(), hash.unwrap_or(0));
                *key.insert((hash, join(self.classes.entry(hash).or_default(), running, state)?))
            }
        };
        Ok(format!("{}-{}-{hash:x}-{serial}", level + 1, outcome.word()))
    }
}

/// Adds a state to its class, and returns that class's serial number.
fn join(classes: &mut Vec<Class>, running: &mut Running, state: &State) -> Result<usize> {
    for class in classes.iter_mut() {
        if running.are_same(&class.example, state)? {
            class.members += 1;
            return Ok(class.serial);
        }
    }
    let serial = classes.last().map_or(0, |last| last.serial + 1);
    classes.reserve_exact(1);
    classes.push(Class { serial, example: state.clone(), members: 1 });
    Ok(serial)
}
