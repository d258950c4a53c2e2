//! A JSON object whose values are read only when they are asked for.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::play::read::entry::without_position;

#[derive(Default)]
pub struct Keys<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Keys<'a> {
    /// A key that holds `null` counts as missing.
    pub fn parse(json: &'a [u8]) -> Result<Self> {
        let mut keys = Self(serde_json::from_slice(json).map_err(without_position)?);
        keys.0.retain(|_, value| value.get() != "null");
        Ok(keys)
    }

    /// `None` if the value is no object.
    pub fn of(value: &'a RawValue) -> Option<Self> {
        value.get().starts_with('{').then(|| Self::parse(value.get().as_bytes()).ok())?
    }

    /// Adds the keys of `other` that are missing here.
    pub fn filled_from(self, mut other: Self) -> Self {
        other.0.extend(self.0);
        other
    }

    pub fn set(&mut self, name: &str, value: &'a RawValue) {
        self.0.insert(name.to_owned(), value);
    }

    /// Removes the wanted values, and returns them in the order of the text.
    pub fn take_all(&mut self, is_wanted: impl Fn(&str, &RawValue) -> bool) -> Vec<&'a RawValue> {
        let taken = self.0.extract_if(.., |name, value| is_wanted(name, value));
        let mut values = Vec::from_iter(taken.map(|(_, value)| value));
        values.sort_by_key(|value| value.get().as_ptr());
        values
    }

    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.0.iter().map(|(name, value)| (&**name, *value))
    }

    /// Those of `names` that are there, in that order.
    pub fn among<'n>(&self, names: &[&'n str]) -> impl Iterator<Item = (&'n str, &'a RawValue)> {
        names.iter().filter_map(|&name| Some((name, self.raw(name)?)))
    }

    /// The value under the first of `names` that is there, which must be a `T`.
    pub fn get<T: Deserialize<'a>>(&self, names: &[&str]) -> Result<Option<T>> {
        let read = |(name, value)| small(value).with_context(|| format!("`{name}`"));
        self.among(names).next().map(read).transpose()
    }

    /// For keys that other writers use for other things.
    pub fn get_if_fit<T: Deserialize<'a>>(&self, names: &[&str]) -> Option<T> {
        self.among(names).find_map(|(_, value)| small(value).ok())
    }
}

/// Reads a name, a number or a few of them. As a tree, a huge value would take twenty times its size.
pub fn small<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T> {
    ensure!(value.get().len() <= 1 << 16, "the value is far too long");
    serde_json::from_str(value.get()).map_err(without_position)
}
