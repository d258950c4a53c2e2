//! One process of the model's native code, asked as `lean/GenLean/Serve/Plan.lean` describes.

use std::time::{Duration, Instant};

use super::best::Best;
use super::{Allowance, Goal, Planner, Position};
use crate::author::running::{Outcome, USUAL_DEADLINE};
use crate::base::Stop;
use crate::format::v1::pack;
use crate::lean::resident::{Resident, Silence};
use crate::play::Action;

/// The variable that makes a model's executable plan, where it would otherwise serve.
pub const ROLE: &str = "GEN_LEAN_ROLE";
/// What a step counts for, in an allowance of work.
const STEP_TIME: Duration = Duration::from_micros(5);
/// No batch of steps takes so long, unless one of them loops.
const STALL: Duration = Duration::from_secs(2);
const PIXELS: u32 = 4096;
/// Keeps an answer far below the limit for one, even where a world is a whole screen.
const SLOTS_IN_A_QUESTION: usize = 512;

/// Where Lean keeps a world.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot(u32);

impl Slot {
    pub const LEVEL_START: Self = Self(0);
    /// The position from which plans start.
    pub const ROOT: Self = Self(1);
    /// For a world that is not kept.
    pub const SCRATCH: Self = Self(2);
    const FIRST_FREE: u32 = 3;
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: Slot,
    pub action: Action,
    pub into: Slot,
}

/// A field of a world, or of the key that the hints give for it.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: u32,
    pub hash: u64,
    /// A small number's value, and the length of a list or of a large number.
    pub size: i32,
}

/// A number in a world that is not 0. An odd name marks 16 digits of a large one.
pub type Leaf = (u32, u64);

/// What the hints say of a world.
#[derive(Default)]
pub struct Advice {
    pub estimate: u32,
    pub subgoals: u32,
    /// A bit for each subgoal that holds, the first lowest.
    pub reached: u64,
    pub actions: Vec<Action>,
}

/// Why a search ends early.
pub enum Halt {
    /// Its time is up, or another lane has finished.
    Late,
    /// It is out of memory.
    Full,
    /// The model left a question unanswered for longer than any step should take.
    Stalled,
    TooDeep,
    Crashed(String),
    Stopped(Stop),
}

pub type Searched<T> = Result<T, Halt>;

pub struct Machine<'a> {
    pub planner: &'a Planner,
    pub position: &'a Position,
    pub best: &'a Best,
    allowance: Allowance,
    started: Instant,
    /// When the present search must end, by `now`.
    pub until: Duration,
    steps: u32,
    process: Option<Resident>,
    free: Vec<Slot>,
    unused: u32,
}

impl Halt {
    /// The one that the user must hear of.
    pub fn worse(self, other: Self) -> Self {
        let rank = |halt: &Self| match halt {
            Self::Late => 0,
            Self::Full => 1,
            Self::Stalled => 2,
            Self::TooDeep | Self::Crashed(_) => 3,
            Self::Stopped(_) => 4,
        };
        if rank(&other) > rank(&self) { other } else { self }
    }
}

impl<'a> Machine<'a> {
    pub fn new(
        planner: &'a Planner,
        position: &'a Position,
        best: &'a Best,
        allowance: Allowance,
        started: Instant,
    ) -> Self {
        let (Allowance::Time(until) | Allowance::Work(until)) = allowance;
        let (steps, process, free, unused) = (0, None, Vec::new(), Slot::FIRST_FREE);
        Self { planner, position, best, allowance, started, until, steps, process, free, unused }
    }

    /// How much of the allowance is spent.
    pub fn now(&self) -> Duration {
        match self.allowance {
            Allowance::Time(_) => self.started.elapsed(),
            Allowance::Work(_) => STEP_TIME * self.steps,
        }
    }

    /// Whether every machine must find the same plan, so that nothing may go on after a lack of memory.
    pub fn must_repeat(&self) -> bool {
        matches!(self.allowance, Allowance::Work(_))
    }

    pub fn limit(&self) -> Duration {
        let (Allowance::Time(limit) | Allowance::Work(limit)) = self.allowance;
        limit
    }

    pub fn take(&mut self) -> Slot {
        self.free.pop().unwrap_or_else(|| {
            self.unused += 1;
            Slot(self.unused - 1)
        })
    }

    pub fn free(&mut self, slot: Slot) {
        if slot.0 >= Slot::FIRST_FREE {
            self.free.push(slot);
        }
    }

    /// Frees every slot that was taken, and makes sure of a process.
    pub fn begin(&mut self) -> Searched<()> {
        (self.free, self.unused) = (Vec::new(), Slot::FIRST_FREE);
        if self.process.is_some() {
            return Ok(());
        }
        let (planner, Position { level, first, played, .. }) = (self.planner, self.position);
        let mut process =
            planner.executable.start(&planner.lean, (ROLE, "plan")).map_err(Halt::Stopped)?;
        process.send(format!("{level} {}\n", pack::frame(first)));
        self.process = Some(process);
        self.ask([4, Slot::LEVEL_START.0, Slot::ROOT.0])?;
        for actions in played.chunks(SLOTS_IN_A_QUESTION) {
            let step = |&action| Step { from: Slot::ROOT, action, into: Slot::ROOT };
            self.step(&Vec::from_iter(actions.iter().map(step)), |_, _| {})?;
        }
        // Only now, since the rule may have fired on the way here.
        if let Goal::Rule(number) = self.best.goal {
            self.ask([5, number])?;
        }
        Ok(())
    }

    /// Takes the steps in order. `each` gets fields only where play goes on.
    pub fn step(
        &mut self,
        steps: &[Step],
        mut each: impl FnMut(Outcome, &[Field]),
    ) -> Searched<()> {
        let count = u32::try_from(steps.len()).unwrap_or(u32::MAX);
        let words = steps.iter().flat_map(|step| [step.from.0, number(step.action), step.into.0]);
        let answer = self.ask([0].into_iter().chain(words))?;
        let (mut answer, mut fields) = (Bytes(&answer), Vec::new());
        for _ in steps {
            let outcome = match answer.take() {
                [0] => Outcome::Ok,
                [1] => Outcome::Won,
                [2] => Outcome::Lost,
                _ => Outcome::Unknown,
            };
            fields.clear();
            if outcome == Outcome::Ok {
                answer.fields(&mut fields);
            }
            each(outcome, &fields);
        }
        self.steps = self.steps.saturating_add(count);
        self.best.count(count.into());
        Ok(())
    }

    pub fn fields(&mut self, slot: Slot) -> Searched<Vec<Field>> {
        let mut fields = Vec::new();
        Bytes(&self.ask([1, slot.0])?).fields(&mut fields);
        Ok(fields)
    }

    /// The leaves of each world, but for those in the fields that are `skipped`.
    pub fn leaves(
        &mut self,
        slots: &[Slot],
        skipped: &[u32],
        mut each: impl FnMut(&[Leaf]),
    ) -> Searched<()> {
        let head = [&[2, u32::try_from(skipped.len()).unwrap_or(0)], skipped].concat();
        let mut leaves = Vec::new();
        self.about_each(&head, slots, |answer| {
            leaves.clear();
            while let name @ 1.. = answer.u32() {
                leaves.push((name, answer.u64()));
            }
            each(&leaves);
        })
    }

    pub fn advice(&mut self, slots: &[Slot]) -> Searched<Vec<Advice>> {
        if !self.planner.is_hinted {
            return Ok(slots.iter().map(|_| Advice::default()).collect());
        }
        let mut all = Vec::with_capacity(slots.len());
        self.about_each(&[3], slots, |answer| {
            let (estimate, subgoals, reached) = (answer.u32(), answer.u32(), answer.u64());
            let actions = (0..answer.u32()).map(|_| action(answer.u32())).collect();
            all.push(Advice { estimate, subgoals, reached, actions });
        })?;
        Ok(all)
    }

    fn about_each(
        &mut self,
        head: &[u32],
        slots: &[Slot],
        mut read: impl FnMut(&mut Bytes),
    ) -> Searched<()> {
        for slots in slots.chunks(SLOTS_IN_A_QUESTION) {
            let answer = self.ask(head.iter().copied().chain(slots.iter().map(|slot| slot.0)))?;
            let mut answer = Bytes(&answer);
            slots.iter().for_each(|_| read(&mut answer));
        }
        Ok(())
    }

    fn ask(&mut self, words: impl IntoIterator<Item = u32>) -> Searched<Vec<u8>> {
        let patience = match self.allowance {
            Allowance::Time(limit) => limit.saturating_sub(self.now()).min(USUAL_DEADLINE),
            Allowance::Work(_) => self.planner.lean.budget().time_left(),
        };
        if self.now() >= self.until || self.best.is_over() {
            return Err(Halt::Late);
        }
        let mut process = self.process.take().ok_or(Halt::Full)?;
        let question = Vec::from_iter(words.into_iter().flat_map(u32::to_le_bytes));
        let length = u32::try_from(question.len()).unwrap_or(0).to_le_bytes();
        process.send([&length[..], &question].concat());
        let answer = process.block(patience).map_err(|silence| match silence {
            Silence::Late if patience >= STALL => Halt::Stalled,
            Silence::Late => Halt::Late,
            Silence::OutOfMemory => Halt::Full,
            Silence::OutOfStack => Halt::TooDeep,
            Silence::Crashed(said) => Halt::Crashed(said),
            Silence::Interrupted => Halt::Stopped(Stop::Interrupted),
        })?;
        self.process = Some(process);
        Ok(answer)
    }
}

/// The rest of an answer. Past its end there are zeros.
struct Bytes<'a>(&'a [u8]);

impl Bytes<'_> {
    fn take<const N: usize>(&mut self) -> [u8; N] {
        let Some((&first, rest)) = self.0.split_first_chunk() else { return [0; N] };
        self.0 = rest;
        first
    }

    fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.take())
    }

    fn u64(&mut self) -> u64 {
        u64::from_le_bytes(self.take())
    }

    fn fields(&mut self, fields: &mut Vec<Field>) {
        while let name @ 1.. = self.u32() {
            fields.push(Field { name, hash: self.u64(), size: self.u32().cast_signed() });
        }
    }
}

fn number(action: Action) -> u32 {
    match action {
        Action::Click { x, y } => 64 * u32::from(y) + u32::from(x),
        Action::Undo => PIXELS + 5,
        key => PIXELS + u32::from(key.number()) - 1,
    }
}

fn action(number: u32) -> Action {
    let [x, y] = [number % 64, number / 64].map(|part| part.to_le_bytes()[0]);
    if number < PIXELS { Action::Click { x, y } } else { Action::KEYS[usize::from(x) % 6] }
}
