//! A JSON object whose values are read only when they are asked for.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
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
    pub fn fill_from(&mut self, other: Self) {
        other.0.into_iter().for_each(|(key, value)| _ = self.0.entry(key).or_insert(value));
    }

    /// Puts the keys of the object under `name` beside the others, in its place.
    pub fn unwrap(&mut self, name: &str) {
        if let Some(inner) = self.raw(name).and_then(Self::of) {
            self.0.remove(name);
            self.fill_from(inner);
        }
    }

    pub fn only(&self, names: &[&str]) -> Self {
        Self(self.among(names).map(|(name, value)| (name.to_owned(), value)).collect())
    }

    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied()
    }

    pub fn values(&self) -> impl Iterator<Item = &'a RawValue> {
        self.0.values().copied()
    }

    /// Those of `names` that are there, in that order.
    pub fn among<'n>(&self, names: &[&'n str]) -> impl Iterator<Item = (&'n str, &'a RawValue)> {
        names.iter().filter_map(|&name| Some((name, self.raw(name)?)))
    }

    /// The value under the first of `names` that is there, which must be a `T`.
    pub fn get<T: Deserialize<'a>>(&self, names: &[&str]) -> Result<Option<T>> {
        let read = |(name, value): (&str, &'a RawValue)| {
            let value = serde_json::from_str(value.get()).map_err(without_position);
            value.with_context(|| format!("`{name}`"))
        };
        self.among(names).next().map(read).transpose()
    }

    /// For keys that other writers use for other things.
    pub fn get_if_fit<T: Deserialize<'a>>(&self, names: &[&str]) -> Option<T> {
        self.among(names).find_map(|(_, value)| serde_json::from_str(value.get()).ok())
    }
}
