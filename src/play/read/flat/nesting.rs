//! Finds the steps in a JSON object: its own, under whatever wrappers, and those that it lists.

use anyhow::Result;
use serde_json::value::RawValue;

use super::action::ACTION;
use super::keys::Keys;
use super::screens::{GRID, is_one_grid, shows_pixels};

/// Objects whose keys count as the line's own, unless it has them already.
const WRAPPERS: [&str; 8] =
    ["data", "response", "result", "request", "observation", "obs", "frame", "info"];
/// Objects for the moment after the action, whose keys come first, and for the moment before.
const AFTER: [&str; 5] = ["after", "next_obs", "next_observation", "obs_after", "next_state"];
const BEFORE: [&str; 5] = ["before", "obs", "observation", "obs_before", "state"];
const DEEPEST: usize = 4;

pub struct Steps<'a> {
    /// Whether to take a list of `steps` that shows no screens.
    pub takes_bare: bool,
    pub visit: &'a mut dyn FnMut(&Keys) -> Result<()>,
}

impl Steps<'_> {
    /// Visits the object, and then what it lists, in the order of the text.
    pub fn within(&mut self, keys: Keys, depth: usize) -> Result<()> {
        let mut keys = unwrapped(keys);
        let may_list = depth < DEEPEST && keys.among(&ACTION).next().is_none();
        let has_screen = keys.among(&GRID).next().is_some();
        let lists = keys.take_all(|name, value| {
            may_list
                && (shows_pixels(value) || name == "steps" && self.takes_bare)
                && if is_object(value) { !has_screen } else { !objects(value).is_empty() }
        });
        (self.visit)(&keys)?;
        let mut steps = lists.into_iter().flat_map(objects).filter_map(Keys::of);
        steps.try_for_each(|step| self.within(step, depth + 1))
    }
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{') && !is_one_grid(value)
}

/// The value itself, or those in it if it is a list.
fn objects(value: &RawValue) -> Vec<&RawValue> {
    let all = serde_json::from_str(value.get()).unwrap_or_else(|_| vec![value]);
    all.into_iter().filter(|item| is_object(item)).collect()
}

fn unwrapped(mut keys: Keys) -> Keys {
    for name in WRAPPERS {
        keys = as_after(keys);
        // A `data` with a click's place alone stays, so that it is not lost to other x and y.
        let is_place = |inner: Keys| {
            inner.among(&["x", "row"]).next().is_some() && inner.among(&ACTION).next().is_none()
        };
        if !(name == "data" && keys.raw(name).and_then(Keys::of).is_some_and(is_place))
            && let Some(inner) = take_object(&mut keys, &[name])
        {
            keys = keys.filled_from(inner);
        }
    }
    keys
}

/// Where an object tells what followed the action, any other screen is the one before.
fn as_after(mut keys: Keys) -> Keys {
    let Some(after) = take_object(&mut keys, &AFTER) else { return keys };
    if after.among(&GRID).next().is_some() {
        let before = take_object(&mut keys, &BEFORE).unwrap_or_default();
        let own = keys.take_all(|name, _| GRID.contains(&name));
        if let Some(screen) = before.among(&GRID).map(|(_, screen)| screen).chain(own).next() {
            keys.set("before", screen);
        }
    }
    after.filled_from(keys)
}

fn take_object<'a>(keys: &mut Keys<'a>, names: &[&str]) -> Option<Keys<'a>> {
    let (name, value) = keys.among(names).find(|(_, value)| is_object(value))?;
    keys.take_all(|key, _| key == name);
    Keys::of(value)
}
