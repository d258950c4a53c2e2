//! Which search runs when. One lane is thorough, and ends the work if it gets through. The other
//! runs the searches that scale, in rounds that get ever wider.

use std::time::Duration;

use super::Ending;
use super::clicks::Reach;
use super::lane::Lane;
use super::machine::{Halt, Searched};
use super::novelty::Width;
use super::seen::Grain;
use super::sweep::{Focus, Rank, Sweep, Swept};

/// Beside a rough search that got through, an exact one may meet so many times as many positions.
const EXACT_FOR_ROUGH: usize = 64;
const ALWAYS_AFFORDED: usize = 100_000;
/// More copies tell more phases of a clock apart.
const COPIES: [u16; 4] = [4, 16, 64, 256];
/// A sparse lattice gets deep soonest, and a dense one misses no small thing.
const GAPS: [u8; 4] = [8, 12, 8, 4];
const FIRST_BEAM: usize = 16;
const FIRST_SLICE: Duration = Duration::from_millis(400);

impl Lane<'_> {
    pub fn thoroughly(mut self) -> Halt {
        let share = if self.known.clicks.are_many() { 25 } else { 100 };
        let ended = self.up_to(share, Self::exhaust).and_then(|_| self.rounds(1));
        self.ended(ended)
    }

    pub fn quickly(mut self) -> Halt {
        let ended = self.rounds(0);
        self.ended(ended)
    }

    /// Does the work of both lanes on one core.
    pub fn by_turns(mut self) -> Halt {
        let ended = (self.up_to(5, Self::exhaust))
            .and_then(|_| self.up_to(35, |lane| lane.rounds(0)))
            .and_then(|_| self.up_to(80, Self::exhaust))
            .and_then(|_| self.rounds(1));
        self.ended(ended)
    }

    fn ended(&self, ended: Searched<()>) -> Halt {
        let halt = ended.err().unwrap_or(Halt::Late);
        if matches!(halt, Halt::TooDeep | Halt::Crashed(_) | Halt::Stopped(_)) {
            self.machine.best.end(None);
        }
        if self.was_full && matches!(halt, Halt::Late) { Halt::Full } else { halt }
    }

    /// Searches every position that a shorter plan could pass, from the roughest grain to the finest.
    fn exhaust(&mut self) -> Searched<()> {
        let best = self.machine.best;
        if self.known.clicks.are_many() {
            self.everywhere(Grain::Rough(1), Reach::Lattice(4), usize::MAX)?;
            self.everywhere(Grain::Rough(1), Reach::Lattice(2), usize::MAX)?;
        }
        let mut met = self.everywhere(Grain::Rough(1), Reach::Learned, usize::MAX)?;
        if best.plan().is_none() && self.known.has_clicks {
            met = self.everywhere(Grain::Rough(1), Reach::Every, usize::MAX)?;
        }
        best.note_roughly_through();
        let most = ALWAYS_AFFORDED + EXACT_FOR_ROUGH * met.unwrap_or(0);
        let ending = if self.known.counters.names.is_empty() {
            Ending::Complete
        } else {
            self.refine(most)?
        };
        best.end(Some(if self.known.clicks.are_merged { Ending::Merged } else { ending }));
        Ok(())
    }

    /// Tells positions apart by their counters too, as far as that can be afforded.
    fn refine(&mut self, most: usize) -> Searched<Ending> {
        let best = self.machine.best;
        let exactly = |lane: &mut Self| lane.everywhere(Grain::Exact, Reach::Learned, most);
        let is_through = self.for_at_most(self.machine.limit() / 2, exactly)?.flatten().is_some();
        // A field that seemed to count may be what leads to the goal, and to other clicks.
        if best.plan().is_none() && self.known.has_clicks {
            let scanning = |lane: &mut Self| lane.everywhere(Grain::Exact, Reach::Every, most);
            self.for_at_most(self.machine.limit() / 10, scanning)?;
        }
        if is_through {
            return Ok(Ending::Complete);
        }
        let mut in_vain = 0;
        for copies in COPIES {
            let length = best.length();
            self.everywhere(Grain::Rough(copies), Reach::Learned, usize::MAX)?;
            in_vain = if best.length() < length || best.plan().is_none() { 0 } else { in_vain + 1 };
            if in_vain == 2 {
                break;
            }
        }
        if best.plan().is_some() {
            return Ok(Ending::Merged);
        }
        self.everywhere(Grain::Exact, Reach::Learned, usize::MAX).map(|_| Ending::Complete)
    }

    /// Sweeps again if it learned a click on the way, which earlier positions may have needed.
    fn everywhere(&mut self, grain: Grain, reach: Reach, most: usize) -> Searched<Swept> {
        loop {
            let clicks = self.known.clicks.learned.len();
            let swept = self.sweep(Sweep { grain, reach, focus: Focus::All, most })?;
            if swept.is_none() || self.known.clicks.learned.len() == clicks {
                return Ok(swept);
            }
        }
    }

    /// Ends only with its time.
    fn rounds(&mut self, first: u32) -> Searched<()> {
        let (mut round, mut trimmed) = (first, usize::MAX);
        loop {
            let (slice, length) = (FIRST_SLICE * (1 << round), self.machine.best.length());
            let width = FIRST_BEAM << (2 * round);
            let grain = Grain::Rough(if round % 3 == 2 { COPIES[1] } else { 1 });
            let reach = if self.known.clicks.are_many() {
                Reach::Lattice(GAPS[round as usize % GAPS.len()])
            } else {
                Reach::Learned
            };
            let sweep = |lane: &mut Self, focus, slice| {
                lane.for_at_most(slice, |lane| {
                    lane.sweep(Sweep { grain, reach, focus, most: usize::MAX })
                })
            };
            if self.known.is_guided {
                sweep(self, Focus::Beam(Rank::Hinted, width), slice * 8)?;
            }
            if length < trimmed {
                self.for_at_most(slice * 4, Self::trim)?;
                trimmed = self.machine.best.length();
                self.machine.begin()?;
                self.renew_waypoints()?;
            }
            if self.known.waypoints.end.is_some() {
                sweep(self, Focus::Beam(Rank::LikeTheEnd, width), slice * 2)?;
            }
            if self.machine.best.plan().is_some() {
                sweep(self, Focus::Beam(Rank::NearTheWay, width), slice * 2)?;
            }
            sweep(
                self,
                Focus::Novel(if round == 0 { Width::Single } else { Width::Pairs }),
                slice,
            )?;
            let share = if self.machine.best.plan().is_none() { 4 } else { 1 };
            self.for_at_most(slice * share, |lane| lane.wander(grain, reach))?;
            if self.machine.best.length() == length {
                round = (round + 1).min(10);
            }
        }
    }

    /// Gives a search the time until so many hundredths of the allowance are spent.
    fn up_to<T>(
        &mut self,
        percent: u32,
        search: impl FnOnce(&mut Self) -> Searched<T>,
    ) -> Searched<Option<T>> {
        self.for_at_most(
            (self.machine.limit() / 100 * percent).saturating_sub(self.machine.now()),
            search,
        )
    }

    /// `None` if the search ran out of this time or of memory, and another may go on.
    fn for_at_most<T>(
        &mut self,
        time: Duration,
        search: impl FnOnce(&mut Self) -> Searched<T>,
    ) -> Searched<Option<T>> {
        let outer = self.machine.until;
        self.machine.until = outer.min(self.machine.now() + time);
        let searched = search(self);
        self.machine.until = outer;
        match searched {
            Err(Halt::Late) if self.machine.now() < outer && !self.machine.best.is_over() => {
                Ok(None)
            }
            Err(Halt::Full) if !self.machine.must_repeat() => {
                self.was_full = true;
                Ok(None)
            }
            other => other.map(Some),
        }
    }
}
