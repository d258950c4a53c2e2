//! Values as the Lean side writes them: a constructor is its name, with the list of its fields.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::play::Action;

/// The fields of `GenLean.Record.Counts`, in its order.
#[derive(Clone, Debug, Deserialize)]
pub struct Counts {
    pub hits: Vec<(String, usize)>,
    pub uncovered: usize,
    pub unexplained: usize,
    pub pixels: u64,
    pub ignored: u64,
}

#[derive(Deserialize)]
pub enum Written {
    #[serde(rename = "GenLean.Record.Counts.mk")]
    Counts(Counts),
}

#[derive(Deserialize)]
#[serde(try_from = "BTreeMap<String, Vec<u8>>")]
pub struct WrittenAction(pub Action);

impl TryFrom<BTreeMap<String, Vec<u8>>> for WrittenAction {
    type Error = &'static str;

    fn try_from(written: BTreeMap<String, Vec<u8>>) -> Result<Self, Self::Error> {
        let action = written.iter().find_map(|(name, fields)| {
            match (name.strip_prefix("GenLean.Action.")?, &fields[..]) {
                ("click", &[x, y]) => Some(Action::Click { x, y }),
                (name, _) => {
                    Action::KEYS.into_iter().find(|key| format!("{key:?}").to_lowercase() == name)
                }
            }
        });
        action.map(Self).ok_or("this is no action")
    }
}
