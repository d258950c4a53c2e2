//! Answers one request.

use std::time::Duration;

use anyhow::Context;
use serde_json::Value;

use super::details;
use super::held::Held;
use super::messages::{self, Answer, Described, Detail, Envelope, Info, Op, Request};
use crate::author::plan::{self, Allowance, Ending, Goal};
use crate::author::running::{Outcome, Running, State};
use crate::author::runs::Reading;
use crate::base::{Result, Stop, bail};
use crate::format::Kind;
use crate::play::Action;
use crate::play::list::{self, Input};
use crate::show::report::Search;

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
        let mut answer = answer.unwrap_or_else(|stop| Answer::failed(&stop));
        answer.warnings.extend(self.running.take_warnings());
        Some(Answer { id, ..answer })
    }

    fn perform(&mut self, request: Request) -> Result<Answer> {
        let (want, prefetch) = (&request.want, &request.prefetch);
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
                return Ok(Answer {
                    states: Some(self.hold(&states, want, prefetch)?),
                    ..Answer::default()
                });
            }
            Op::Get => {
                let states = [self.held.get(number()?)?];
                let mut one = [Described::new(number()?, &states[0])];
                details::add(&mut self.running, &mut self.held, &mut one, &states, want)?;
                details::try_each(&mut self.running, &mut self.held, &mut one, &states, prefetch);
                return Ok(Answer { state: one.into_iter().next(), ..Answer::default() });
            }
            Op::Free => {
                request.state.into_iter().for_each(|number| self.held.free(number));
                self.running.forget_freed()?;
                return Ok(Answer::default());
            }
            Op::Solve => {
                return self.solve(&self.held.get(number()?)?, request.to, request.timeout);
            }
            Op::Info => return Ok(self.info()),
            Op::Compile => return self.running.wait_for_native().map(|()| self.info()),
        };
        Ok(Answer { state: self.hold(&states, want, prefetch)?.pop(), ..Answer::default() })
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

    /// A state that is at the goal needs no actions, and no other at which play has ended has any.
    fn solve(&mut self, state: &State, goal: Goal, seconds: Option<f64>) -> Result<Answer> {
        let time = seconds.map_or(Ok(plan::USUAL_TIME), Duration::try_from_secs_f64).ok();
        let time = time
            .filter(|time| !time.is_zero())
            .context("`timeout`: give a number of seconds above 0")?;
        if state.outcome() != Outcome::Ok {
            return Ok(Answer {
                actions: (state.outcome() == goal.outcome()).then(Vec::new),
                ..Answer::default()
            });
        }
        let plan = self.running.planner()?.plan(
            &self.running.position(state),
            goal,
            Allowance::Time(time),
        )?;
        if let Some(crash) = plan.crash().filter(|_| plan.actions.is_none()) {
            let is_limit = matches!(plan.ending, Ending::TooDeep(_));
            return Err(if is_limit { Stop::Unchecked } else { Stop::Invalid }(crash.to_owned()));
        }
        let actions =
            plan.actions.as_ref().map(|actions| actions.iter().map(Action::to_string).collect());
        let warnings = Vec::from_iter(plan.crash().map(str::to_owned));
        Ok(Answer { actions, search: Some(Search::of(&plan, goal)), warnings, ..Answer::default() })
    }

    fn hold(
        &mut self,
        states: &[State],
        want: &[Detail],
        prefetch: &[Detail],
    ) -> Result<Vec<Described>> {
        self.held.require_room(states.len())?;
        let mut all = Vec::from_iter(
            states.iter().map(|state| Described::new(self.held.add(state.clone()), state)),
        );
        if let Err(stop) = details::add(&mut self.running, &mut self.held, &mut all, states, want) {
            all.iter().for_each(|one| self.held.free(one.state));
            return Err(stop);
        }
        details::try_each(&mut self.running, &mut self.held, &mut all, states, prefetch);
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
