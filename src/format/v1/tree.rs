//! The tree in which attempts that begin alike share their beginning.

use std::collections::HashMap;

use super::plan::{Move, Opening, Part, Route};
use crate::base::Result;
use crate::lean::Budget;
use crate::play::{Attempt, Frame};

/// The kernel frees no memory within a theorem, and each part costs a checkpoint.
const LONGEST_PART: usize = 32;

#[derive(Default)]
struct Node {
    children: Vec<(Move, usize)>,
    ends_attempt: bool,
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
    roots: Vec<(usize, Frame, usize)>,
    root_of: HashMap<(usize, Frame), usize>,
    child_of: HashMap<(usize, Move), usize>,
}

/// The tree cut into parts.
#[derive(Default)]
pub struct Cut {
    pub openings: Vec<Opening>,
    pub parts: Vec<Part>,
    /// For a node where attempts may end: its opening, and the part that leads to it.
    arrivals: HashMap<usize, (usize, Option<usize>)>,
}

impl Tree {
    /// The node of an attempt's first screen.
    pub fn root(&mut self, attempt: &Attempt) -> usize {
        let key = (attempt.level, attempt.first.clone());
        *self.root_of.entry(key).or_insert_with_key(|(level, first)| {
            self.roots.push((*level, first.clone(), self.nodes.len()));
            self.nodes.push(Node::default());
            self.nodes.len() - 1
        })
    }

    /// Adds an attempt, and returns the node where it ends.
    pub fn insert(&mut self, attempt: &Attempt, budget: &Budget) -> Result<usize> {
        let mut node = self.root(attempt);
        for step in &attempt.steps {
            let next =
                Move { action: step.action, outcome: step.outcome, screen: step.screen.clone() };
            budget.afford(0)?;
            node = *self.child_of.entry((node, next.clone())).or_insert_with(|| {
                let child = self.nodes.len();
                self.nodes.push(Node::default());
                self.nodes[node].children.push((next, child));
                child
            });
        }
        self.nodes[node].ends_attempt = true;
        Ok(node)
    }

    /// Cuts wherever attempts part or one ends, and where a part would grow too long.
    pub fn cut(mut self) -> Cut {
        let mut cut = Cut::default();
        self.roots.sort_by_key(|&(level, ..)| level);
        for variants in self.roots.chunk_by(|a, b| a.0 == b.0) {
            for (variant, (level, first, root)) in variants.iter().enumerate() {
                let start = cut.parts.len();
                self.cut_below(*root, &mut cut);
                cut.openings.push(Opening {
                    level: *level,
                    first: first.clone(),
                    label: match variant {
                        0 => level.to_string(),
                        _ => format!("{level}_{variant}"),
                    },
                    parts: start..cut.parts.len(),
                });
            }
        }
        cut
    }

    fn cut_below(&self, root: usize, cut: &mut Cut) {
        let opening = cut.openings.len();
        cut.arrivals.insert(root, (opening, None));
        let branches = |node: usize, parent: Option<usize>| {
            let children = self.nodes[node].children.iter().rev();
            children.map(move |branch| (branch, parent))
        };
        let mut todo: Vec<_> = branches(root, None).collect();
        while let Some((&(ref first, mut node), parent)) = todo.pop() {
            let mut moves = vec![first.clone()];
            while let [(next, child)] = &self.nodes[node].children[..]
                && !self.nodes[node].ends_attempt
                && moves.len() < LONGEST_PART
            {
                moves.push(next.clone());
                node = *child;
            }
            let above = parent.map(|parent| &cut.parts[parent]);
            cut.parts.push(Part {
                opening,
                parent,
                offset: above.map_or(0, |above| above.offset + above.moves.len()),
                moves,
                continues: !self.nodes[node].children.is_empty(),
            });
            let part = Some(cut.parts.len() - 1);
            cut.arrivals.insert(node, (opening, part));
            todo.extend(branches(node, part));
        }
    }
}

impl Cut {
    /// The way to a node that `Tree::insert` returned.
    pub fn route(&self, end: usize) -> Route {
        let (opening, last) = self.arrivals[&end];
        let mut parts: Vec<usize> =
            std::iter::successors(last, |&part| self.parts[part].parent).collect();
        parts.reverse();
        let steps = parts.iter().map(|&part| self.parts[part].moves.len()).sum();
        Route { opening, parts, steps }
    }
}
