//! What an author does with a model. It gathers evidence, and is trusted for nothing.
//!
//! `runs` reads the recordings, `replay` runs the model on them and `counterexample` says where it
//! fails. `seal` writes the files of an archive, and `archive` saves them. `prove` leads a model
//! through those stages to the judge, and `held_out` does so for a reader's recordings. `running`
//! answers questions about a model, with no proof. `real` and `probe` set it beside the real game.
//! `plan` searches it for a win, and `solve` has the judge prove one shortest. `profile` says what
//! makes its proof slow.

pub mod archive;
mod auditing;
pub mod counterexample;
pub mod held_out;
pub mod plan;
pub mod probe;
pub mod profile;
pub mod progress;
pub mod prove;
pub mod real;
pub mod replay;
pub mod running;
pub mod runs;
pub mod save;
pub mod scaffold;
pub mod seal;
pub mod solve;
pub mod terms;
