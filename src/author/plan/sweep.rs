//! Breadth-first search. It may merge positions, and keep only the novel or the most promising.

use super::atoms;
use super::clicks::Reach;
use super::lane::{Lane, Node};
use super::machine::{Searched, Slot};
use super::novelty::{Novelty, Width};
use super::seen::{Grain, Seen};
use super::trails::Trails;

#[derive(Clone, Copy)]
pub struct Sweep {
    pub grain: Grain,
    pub reach: Reach,
    pub focus: Focus,
    /// It gives up after so many positions.
    pub most: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    All,
    Novel(Width),
    /// So many positions of each layer.
    Beam(Rank, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rank {
    /// The most subgoals first, and then the lowest estimate.
    Hinted,
    /// The fewest differences from the world in which a known win ends.
    LikeTheEnd,
    /// The fewest steps since a waypoint.
    NearTheWay,
}

/// How many positions a sweep met, or `None` if it gave up.
pub type Swept = Option<usize>;

/// What a sweep knows of a node.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// The subgoals that were reached on the way.
    stage: u8,
    /// Lower is better.
    score: u64,
}

type Layer = Vec<(Node, Standing)>;

impl Lane<'_> {
    pub fn sweep(&mut self, sweep: Sweep) -> Searched<Swept> {
        self.machine.begin()?;
        self.renew_waypoints()?;
        let (root, mut seen, mut trails) =
            (self.root()?, Seen::new(sweep.grain), Trails::default());
        seen.is_new(&root.key, 0);
        let mut way = self.way(sweep.focus, &root, &mut trails)?.into_iter();
        let mut novelty =
            if let Focus::Novel(width) = sweep.focus { Some(Novelty::new(width)) } else { None };
        let mut layer: Layer = vec![(root, Standing::default())];
        self.judge(&mut layer, sweep.focus, &mut None)?;
        for depth in 1.. {
            let mut next = Layer::new();
            for batch in layer.chunks(self.batch(sweep.reach)) {
                if depth >= self.machine.best.length() {
                    return Ok(Some(seen.count));
                } else if seen.count > sweep.most {
                    return Ok(None);
                }
                self.require_room(seen.count)?;
                let mut new = self.new_children(batch, sweep.reach, &mut seen, &mut trails)?;
                self.judge(&mut new, sweep.focus, &mut novelty)?;
                next.append(&mut new);
                self.narrow(&mut next, sweep.focus, 4);
            }
            self.narrow(&mut next, sweep.focus, 1);
            next.extend(way.next());
            if next.is_empty() {
                break;
            }
            layer = next;
        }
        Ok(Some(seen.count))
    }

    /// The nodes along the best plan, for a search that must not lose it.
    fn way(&mut self, focus: Focus, root: &Node, trails: &mut Trails) -> Searched<Layer> {
        let is_wanted = matches!(focus, Focus::Beam(Rank::NearTheWay, _));
        let plan = self.machine.best.plan().filter(|_| is_wanted).unwrap_or_default();
        let (passed, mut trail) = (self.play(Slot::ROOT, &plan)?.passed, root.trail);
        let node = |(depth, ((slot, key), action))| {
            trail = trails.then(trail, action);
            (Node { slot, key, trail, depth }, Standing::default())
        };
        Ok((1..).zip(passed.into_iter().zip(plan)).map(node).collect())
    }

    /// Expands a batch, and frees it.
    fn new_children(
        &mut self,
        batch: &[(Node, Standing)],
        reach: Reach,
        seen: &mut Seen,
        trails: &mut Trails,
    ) -> Searched<Layer> {
        let (nodes, mut new) =
            (Vec::from_iter(batch.iter().map(|(node, _)| node.clone())), Layer::new());
        let children = self.expand(&nodes, reach, trails)?;
        let length = self.machine.best.length();
        for child in children {
            let (parent, standing) = &batch[child.parent];
            let depth = parent.depth + 1;
            if depth + 1 < length && seen.is_new(&child.key, standing.stage) {
                self.rejoin(parent, &child, trails)?;
                let trail = trails.then(parent.trail, child.action);
                new.push((Node { slot: child.slot, key: child.key, trail, depth }, *standing));
            } else {
                self.machine.free(child.slot);
            }
        }
        nodes.iter().for_each(|node| self.machine.free(node.slot));
        Ok(new)
    }

    /// Drops the nodes that are not novel, or scores them. Each comes with its parent's standing.
    fn judge(
        &mut self,
        nodes: &mut Layer,
        focus: Focus,
        novelty: &mut Option<Novelty>,
    ) -> Searched<()> {
        let slots = || Vec::from_iter(nodes.iter().map(|(node, _)| node.slot));
        match (focus, novelty) {
            (Focus::Novel(_), Some(novelty)) => {
                let mut all = self.atoms(&slots())?.into_iter();
                let dull = nodes
                    .extract_if(.., |_| !all.next().is_some_and(|atoms| novelty.is_novel(&atoms)));
                dull.for_each(|(node, _)| self.machine.free(node.slot));
            }
            (Focus::Beam(Rank::Hinted, _), _) => {
                for (advice, (_, standing)) in self.machine.advice(&slots())?.iter().zip(nodes) {
                    let ahead = advice.reached.checked_shr(standing.stage.into()).unwrap_or(0);
                    standing.stage += ahead.trailing_ones().to_le_bytes()[0];
                    standing.score =
                        u64::from(u8::MAX - standing.stage) << 32 | u64::from(advice.estimate);
                }
            }
            (Focus::Beam(Rank::LikeTheEnd, _), _) => {
                for (own, (_, standing)) in self.atoms(&slots())?.iter().zip(nodes) {
                    let end = self.known.waypoints.end.as_deref().unwrap_or_default();
                    standing.score = atoms::differences(own, end).count() as u64;
                }
            }
            (Focus::Beam(Rank::NearTheWay, _), _) => {
                for (node, standing) in nodes {
                    standing.score =
                        if self.known.waypoints.has(&node.key) { 0 } else { standing.score + 1 };
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Cuts a layer to the beam's width, once it is `slack` times as wide. Chance decides among equals.
    fn narrow(&mut self, layer: &mut Layer, focus: Focus, slack: usize) {
        if let Focus::Beam(_, width) = focus
            && layer.len() > width * slack
        {
            self.rng.shuffle(layer);
            layer.sort_by_key(|(_, standing)| standing.score);
            layer.drain(width..).for_each(|(node, _)| self.machine.free(node.slot));
        }
    }
}
