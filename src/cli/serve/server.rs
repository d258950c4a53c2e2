//! Answers one request.

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::held::Held;
use super::messages::{self, Answer, Described, Detail, Envelope, Info, Op, Request};
use crate::author::running::{Running, State};
use crate::author::runs::Reading;
use crate::base::{Result, Stop, bail, ensure};
use crate::format::Kind;
use crate::play::list::{self, Input};
use crate::show::picture;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Server {
    running: Running,
    held: Held,
}

impl Server {
    pub fn new(running: Running) -> Self {
        Self { running, held: Held::default() }
    }

    pub fn greeting(&mut self) -> Answer {
        Answer { warnings: self.running.take_warnings(), ..self.info() }
    }

    /// A blank line gets none.
    pub fn answer(&mut self, line: &[u8]) -> Option<Answer> {
        let line = line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
        if line.is_empty() {
            return None;
        }
        let (id, answer) = match serde_json::from_slice::<Request>(line) {
            Ok(mut request) => {
                request.free.iter().for_each(|&number| self.held.free(number));
                (request.id.take(), self.perform(request))
            }
            Err(error) => {
                let envelope = serde_json::from_slice::<Envelope>(line).ok();
                envelope.iter().flat_map(|it| &it.free).for_each(|&number| self.held.free(number));
                (envelope.and_then(|envelope| envelope.id), Err(refusal(line, &error)))
            }
        };
        let answer = answer.unwrap_or_else(|stop| Answer::failed(&stop));
        Some(Answer { id, warnings: self.running.take_warnings(), ..answer })
    }

    fn perform(&mut self, request: Request) -> Result<Answer> {
        let want = &request.want;
        let number = || request.state.context("the request needs `state`");
        let states = match request.op {
            Op::Start => {
                let level = usize::from(request.level.map_or(0, |level| level.get() - 1));
                vec![match (request.screen, request.reading) {
                    (Some(_), Some(_)) => bail!("give `screen` or `reading`, and not both"),
                    (None, Some(json)) => {
                        let (json, place) = (json.get().to_owned(), "the request".to_owned());
                        self.running.start_from_reading(level, Reading { json, place })?
                    }
                    (screen, None) => {
                        let screen = screen.map(messages::Screen::frame).transpose()?;
                        self.running.start(level, screen.as_ref())?
                    }
                }]
            }
            Op::Follow => {
                vec![
                    self.running
                        .follow(&request.recording.context("the request needs `recording`")?)?,
                ]
            }
            Op::Step => {
                self.step(&[(number()?, request.action.context("the request needs `action`")?)])?
            }
            Op::StepMany => {
                let states = self.step(&request.steps.context("the request needs `steps`")?)?;
                return Ok(Answer { states: Some(self.hold(&states, want)?), ..Answer::default() });
            }
            Op::Get => {
                let state = self.describe(&[number()?], &[self.held.get(number()?)?], want)?.pop();
                return Ok(Answer { state, ..Answer::default() });
            }
            Op::Free => {
                request.state.into_iter().for_each(|number| self.held.free(number));
                self.running.forget_freed()?;
                return Ok(Answer::default());
            }
            Op::Info => return Ok(self.info()),
            Op::Compile => return self.running.wait_for_native().map(|()| self.info()),
        };
        Ok(Answer { state: self.hold(&states, want)?.pop(), ..Answer::default() })
    }

    /// RESET leads to the start of the state's attempt, however little has been played since.
    fn step(&mut self, steps: &[(u64, Value)]) -> Result<Vec<State>> {
        self.held.require_room(steps.len())?;
        let (mut moves, mut resets) = (Vec::with_capacity(steps.len()), Vec::new());
        for (number, action) in steps {
            let state = self.held.get(*number)?;
            resets.push(match list::action(action)? {
                Input::Legal(action) => {
                    moves.push((state, action));
                    None
                }
                _ => Some(self.running.restart(&state)?),
            });
        }
        let mut moved = self.running.step_each(&moves)?.into_iter();
        Ok(resets.into_iter().filter_map(|start| start.or_else(|| moved.next())).collect())
    }

    fn hold(&mut self, states: &[State], want: &[Detail]) -> Result<Vec<Described>> {
        self.held.require_room(states.len())?;
        let numbers = Vec::from_iter(states.iter().map(|state| self.held.add(state.clone())));
        let described = self.describe(&numbers, states, want);
        described.inspect_err(|_| numbers.iter().for_each(|&number| self.held.free(number)))
    }

    fn describe(
        &mut self,
        numbers: &[u64],
        states: &[State],
        want: &[Detail],
    ) -> Result<Vec<Described>> {
        const MOST_SCREENS: usize = 100_000;
        let (running, wants) = (&mut self.running, |detail| want.contains(&detail));
        let mut all =
            Vec::from_iter(numbers.iter().zip(states).map(|(&number, state)| Described {
                state: number,
                level: state.level() + 1,
                outcome: state.outcome(),
                screen: None,
                reading: None,
                fired: None,
                world: None,
                key: None,
                png: None,
            }));
        if wants(Detail::Screen) || wants(Detail::Png) {
            ensure!(
                states.len() <= MOST_SCREENS,
                "one request can draw at most {MOST_SCREENS} screens"
            );
            for (one, screen) in all.iter_mut().zip(running.screens(states)?) {
                one.screen = screen.as_ref().filter(|_| wants(Detail::Screen)).map(messages::rows);
                if let Some(screen) = screen.filter(|_| wants(Detail::Png)) {
                    let title = format!("level {}, {}", one.level, one.outcome.word());
                    one.png = Some(BASE64_STANDARD.encode(picture::screen(&screen, &title)?));
                }
            }
        }
        if wants(Detail::Reading) {
            all.iter_mut().zip(running.views(states)?).for_each(|(one, view)| one.reading = view);
        }
        if wants(Detail::Fired) {
            all.iter_mut()
                .zip(running.fired(states)?)
                .for_each(|(one, rules)| one.fired = Some(rules));
        }
        if wants(Detail::World) {
            all.iter_mut().zip(running.worlds(states)?).for_each(|(one, world)| one.world = world);
        }
        if wants(Detail::Key) {
            for (one, hash) in all.iter_mut().zip(running.hashes(states)?) {
                one.key = Some(self.held.key(running, one.state, hash)?);
            }
        }
        Ok(all)
    }

    fn info(&self) -> Answer {
        let model = &self.running.model;
        let info = Info {
            game: model.name.clone(),
            game_id: model.manifest.game.clone(),
            levels: self.running.levels().map(|level| level + 1).collect(),
            rules: self.running.rules().to_vec(),
            parser_trusted: model.manifest.kind() == Kind::Parsed,
            native: self.running.is_native(),
            held: self.held.len(),
        };
        Answer { info: Some(info), ..Answer::default() }
    }
}

/// Reads the line again, more slowly, to name the key that is wrong.
fn refusal(line: &[u8], error: &serde_json::Error) -> Stop {
    let again = serde_path_to_error::deserialize::<_, Request>(
        &mut serde_json::Deserializer::from_slice(line),
    );
    let key = again
        .err()
        .map(|error| error.path().to_string())
        .filter(|path| !matches!(&**path, "." | "?"));
    let key = key.map(|key| format!("`{key:.60}`: ")).unwrap_or_default();
    let cause = error.to_string().replace(" at line 1 ", " at ");
    Stop::Invalid(format!("the request is refused: {key}{cause:.300}"))
}
