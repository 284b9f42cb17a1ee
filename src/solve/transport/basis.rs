//! The simplex's basis: a tree over the rows, the columns and an artificial root.
//!
//! It never cycles, because the tree stays strongly feasible (Cunningham, 1976): an arc with no flow always
//! points towards the root. The sign of an arc's flow is therefore enough to tell its direction.

use super::preorder::Preorder;
use crate::problem::{Number, Side, Sides};

/// An allowed cell, as an arc between two nodes. The rows are the first nodes, and the columns follow them.
#[derive(Clone, Debug)]
pub struct Arc<N> {
    pub from: u32,
    pub to: u32,
    pub cost: N,
}

impl<N> Arc<N> {
    /// Orders arcs by row and then column.
    pub fn key(&self) -> u64 {
        u64::from(self.from) << 32 | u64::from(self.to)
    }
}

/// A node whose parent is the root is an *anchor*. Its arc is artificial, and carries the mass that its subtree
/// has yet to send (positive) or receive (negative).
#[derive(Clone, Debug)]
pub struct Basis<N> {
    pub(super) rows: usize,
    pub(super) parent: Vec<u32>,
    /// The flow from each node to its parent; negative if it runs the other way.
    pub(super) flow: Vec<N>,
    /// Each node's height less its parent's: the cost of the arc between them, negated if it points down.
    pub(super) rise: Vec<N>,
    /// `f` for a row and `-g` for a column.
    pub(super) height: Vec<N>,
    pub(super) preorder: Preorder,
    /// The paths from the entering arc's row and from its column up to where they meet.
    paths: Sides<Vec<u32>>,
}

impl<N: Number> Basis<N> {
    /// The basis that ships nothing, in which every node is an anchor.
    pub fn empty(masses: &Sides<Vec<N>>) -> Self {
        let flow: Vec<N> = signed(masses).collect();
        let nodes = flow.len();
        Basis {
            rows: masses.rows.len(),
            parent: vec![nodes as u32; nodes + 1],
            flow,
            rise: vec![N::ZERO; nodes],
            height: vec![N::ZERO; nodes + 1],
            preorder: Preorder::default(),
            paths: Sides::default(),
        }
    }

    /// The number of rows and columns, which is also the root's number.
    pub fn nodes(&self) -> usize {
        self.flow.len()
    }

    pub fn is_anchor(&self, node: usize) -> bool {
        self.parent[node] as usize == self.nodes()
    }

    /// The `(row, column)` of the arc above a node, unless the node is an anchor.
    pub fn cell_above(&self, node: usize) -> Option<(usize, usize)> {
        let parent = self.parent[node] as usize;
        (!self.is_anchor(node)).then(|| (node.min(parent), node.max(parent) - self.rows))
    }

    /// Ships all that an arc can take, if it joins an anchor with mass to send to one with room for it.
    /// Call [`Self::rebuild`] after the last one.
    pub fn ship(&mut self, arc: &Arc<N>) {
        let (from, to) = (arc.from as usize, arc.to as usize);
        if !(self.is_anchor(from) && self.is_anchor(to) && self.flow[from] > N::ZERO && self.flow[to] < N::ZERO) {
            return;
        }
        let left = self.flow[from].clone() + &self.flow[to];
        let (spent, open, rise) =
            if left < N::ZERO { (from, to, arc.cost.clone()) } else { (to, from, -arc.cost.clone()) };
        (self.parent[spent], self.rise[spent], self.flow[open]) = (open as u32, rise, left);
    }

    /// Brings the preorder and the heights up to date with parents that were changed other than by a pivot.
    pub fn rebuild(&mut self) {
        self.preorder = Preorder::new(&self.parent);
        self.refresh();
    }

    /// Recomputes the heights from the root down, free of the rounding that pivots gather.
    pub fn refresh(&mut self) {
        self.height[self.rise.len()] = N::ZERO;
        for &node in &self.preorder.nodes()[1..] {
            self.height[node as usize] =
                self.height[self.parent[node as usize] as usize].clone() + &self.rise[node as usize];
        }
    }

    /// `c - f - g`.
    #[inline]
    pub fn reduced_cost(&self, arc: &Arc<N>) -> N {
        arc.cost.clone() - &self.height[arc.from as usize] + &self.height[arc.to as usize]
    }

    /// Whether an arc's reduced cost is below zero by more than the last digits of the heights.
    pub fn is_violation(&self, arc: &Arc<N>, reduced: &N) -> bool {
        let scale = self.height[arc.from as usize].rounding_scale() + self.height[arc.to as usize].rounding_scale();
        *reduced < N::ZERO && !reduced.is_zero_at(scale)
    }

    /// Brings an arc into the tree if sending flow round its cycle saves more than rounding could explain.
    pub fn try_pivot(&mut self, arc: &Arc<N>) -> bool {
        self.find_cycle(arc);
        let Some(change) = self.saving(arc) else { return false };
        let Some((side, position, theta)) = self.leaving_arc() else { return false };
        if theta > N::ZERO {
            self.paths.rows.iter().for_each(|&node| self.flow[node as usize] -= &theta);
            self.paths.columns.iter().for_each(|&node| self.flow[node as usize] += &theta);
        }
        let (stem, above) = self.paths[side].split_at(position + 1);
        let (target, lift) = side.pick((arc.to, change.clone()), (arc.from, -change));
        let moved = self.preorder.rehang(stem, above, target, &self.paths[side.other()]);
        // Only differences of height matter, so the smaller part of the tree is the one that moves.
        let nodes = self.preorder.nodes();
        if 2 * moved.len() <= nodes.len() {
            nodes[moved].iter().for_each(|&node| self.height[node as usize] += &lift);
        } else {
            nodes[..moved.start]
                .iter()
                .chain(&nodes[moved.end..])
                .for_each(|&node| self.height[node as usize] -= &lift);
        }
        // The path from the entering arc to the leaving one turns upside down.
        let (mut parent, mut flow, mut rise) = match side {
            Side::Rows => (arc.to, theta, arc.cost.clone()),
            Side::Columns => (arc.from, -theta, -arc.cost.clone()),
        };
        for &node in stem {
            self.parent[node as usize] = parent;
            parent = node;
            flow = -std::mem::replace(&mut self.flow[node as usize], flow);
            rise = -std::mem::replace(&mut self.rise[node as usize], rise);
        }
        true
    }

    /// Climbs from both ends until they meet. The end with the smaller subtree cannot be the other's ancestor.
    fn find_cycle(&mut self, arc: &Arc<N>) {
        let Sides { rows: mut row_path, columns: mut column_path } = std::mem::take(&mut self.paths);
        row_path.clear();
        column_path.clear();
        let (mut from, mut to) = (arc.from, arc.to);
        while from != to {
            if self.preorder.size(from) < self.preorder.size(to) {
                row_path.push(from);
                from = self.parent[from as usize];
            } else {
                column_path.push(to);
                to = self.parent[to as usize];
            }
        }
        self.paths = Sides { rows: row_path, columns: column_path };
    }

    /// The arc's reduced cost, summed afresh round its cycle, if it is surely negative.
    fn saving(&self, arc: &Arc<N>) -> Option<N> {
        let climb = |path: &[u32]| {
            path.iter().fold((N::ZERO, 0.0), |(sum, scale), &node| {
                let sum = sum + &self.rise[node as usize];
                let scale = scale + sum.rounding_scale();
                (sum, scale)
            })
        };
        let ((from, from_scale), (to, to_scale)) = (climb(&self.paths.rows), climb(&self.paths.columns));
        let change = arc.cost.clone() - &from + &to;
        // Each addition is off by at most a sixteenth of `ROUNDING` times its result.
        let scale = (from_scale + to_scale + arc.cost.rounding_scale()) / 8.0;
        (change < N::ZERO && !change.is_zero_at(scale)).then_some(change)
    }

    /// The arc that empties first, as a place on one of the two paths, and its flow. Of several it is the last one
    /// met on the way round from the apex, which is what keeps the tree strongly feasible.
    fn leaving_arc(&self) -> Option<(Side, usize, N)> {
        let flows = |side: Side| self.paths[side].iter().map(|&node| &self.flow[node as usize]).enumerate();
        let emptiest_up = flows(Side::Rows)
            .filter(|(_, flow)| **flow >= N::ZERO)
            .reduce(|best, next| if next.1 < best.1 { next } else { best })
            .map(|(position, flow)| (Side::Rows, position, flow.clone()));
        let emptiest_down = flows(Side::Columns)
            .filter(|(_, flow)| **flow < N::ZERO)
            .reduce(|best, next| if next.1 >= best.1 { next } else { best })
            .map(|(position, flow)| (Side::Columns, position, -flow.clone()));
        match (emptiest_up, emptiest_down) {
            (Some(up), Some(down)) => Some(if up.2 < down.2 { up } else { down }),
            (up, down) => up.or(down),
        }
    }
}

/// What each node has to send: the supplies, then the negated demands.
pub fn signed<N: Number>(masses: &Sides<Vec<N>>) -> impl Iterator<Item = N> {
    masses.rows.iter().cloned().chain(masses.columns.iter().map(|demand| -demand.clone()))
}
