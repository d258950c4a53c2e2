//! Replays a model again and again as it is edited, in a Lean that stays running.

use super::host::Host;
use super::input::{self, Slots};
use super::memory::Memory;
use super::{Replay, process};
use crate::base::{Result, Stop};
use crate::format::v1::Plan;
use crate::lean::{Lean, Message, Module};
use crate::model::{self, Layer, Model, Source};

#[derive(Default)]
pub struct Live {
    host: Option<Host>,
    /// The text that the host has last elaborated, and what its replayer has played since.
    files: Vec<String>,
    slots: Slots,
    memory: Memory,
}

impl Live {
    /// `imports` are the library and the replayer, and `head` sets the options. `None` means that
    /// something went wrong which only Lean processes of their own can explain.
    pub fn replay(
        &mut self,
        lean: &Lean,
        subject: (&Model, &Plan),
        imports: &[&Module],
        head: &str,
    ) -> Result<Option<Replay>> {
        let replay = self.ask(lean, subject, imports, head);
        // Nobody would hold it to the limits.
        self.host.take_if(|host| host.is_busy());
        replay
    }

    fn ask(
        &mut self,
        lean: &Lean,
        (model, plan): (&Model, &Plan),
        imports: &[&Module],
        head: &str,
    ) -> Result<Option<Replay>> {
        let host = match self.host.take().filter(|host| host.suits(imports)) {
            Some(host) => host,
            None => {
                self.files.clear();
                Host::start(lean, imports)?
            }
        };
        let host = self.host.insert(host);
        let mut files = vec![head.to_owned()];
        let mut layers = Vec::new();
        for layer in [Layer::Core, Layer::Rules] {
            let sources = Vec::from_iter(model.sources.iter().filter(|it| it.layer == layer));
            let first = files.len();
            files.extend(sources.iter().map(|&source| model::join([source]).text));
            layers.push((first..files.len(), sources));
        }
        files.push(format!("def GenLean.Replay.entry := {}", process::entry(model)));

        if files != self.files {
            (self.files, self.slots, self.memory) = Default::default();
            for (places, sources) in layers {
                let Some(answer) = host.ask(lean, &files[..places.end], &[])? else {
                    return Ok(None);
                };
                if !answer.errors.is_empty() {
                    let own = answer.errors.into_iter().map(|(at, it)| (at - places.start, it));
                    return refusal(model, &sources, own.collect()).map_or(Ok(None), Err);
                }
            }
            self.files = files;
        }
        let items = input::items(plan, model);
        let shares = self.slots.shares(&items, &self.memory, lean.budget().limits.jobs);
        match host.ask(lean, &self.files, &shares)? {
            Some(answer) if answer.errors.is_empty() => {
                self.memory.learn(&items, &self.slots, answer.lines);
                self.memory.replay(&items, plan).map(Some)
            }
            _ => Ok(None),
        }
    }
}

/// Explains errors, each with the place of its file among `sources`, unless Lean met a limit.
fn refusal(model: &Model, sources: &[&Source], errors: Vec<(usize, Message)>) -> Option<Stop> {
    let in_layer = errors.into_iter().map(|(file, error)| {
        let above = model::join(sources[..file].iter().copied()).text.lines().count();
        (!error.is_about_a_limit()).then(|| error.below(above))
    });
    let (errors, joined) = (in_layer.collect::<Option<Vec<_>>>()?, sources.iter().copied());
    Some(Stop::Invalid(model::diagnose(model, &model::join(joined), 0, &errors)))
}
