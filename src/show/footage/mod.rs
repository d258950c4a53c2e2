//! What `show` and `diff` say of a recording.

pub mod digits;
pub mod objects;
pub mod rows;
pub mod stills;
pub mod summary;

use crate::play::list::Input;
use crate::play::pixels::word;

/// `right`, or `click 12,30`.
fn in_words(input: Input) -> String {
    match input {
        Input::Legal(action) => word(action),
        Input::Reset => "reset".to_owned(),
        Input::IllegalClick => "click off the screen".to_owned(),
    }
}

/// As in JSON: `ACTION4`, or `ACTION6 12,30`.
fn named(input: Input) -> String {
    match input {
        Input::Legal(action) => action.to_string(),
        Input::Reset => "RESET".to_owned(),
        Input::IllegalClick => "ACTION6".to_owned(),
    }
}
