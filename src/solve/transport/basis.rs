//! The simplex's basis: a tree over the rows, the columns and an artificial root.
//!
//! The tree is only its parent links. A pivot walks its own cycle and touches nothing else, so it takes time in
//! proportion to the cycle and not to the subtree that moves. The potentials are rebuilt after a batch of pivots.
//!
//! It never cycles, because the tree stays strongly feasible (Cunningham, 1976): an arc with no flow always
//! points towards the root. The sign of an arc's flow is therefore enough to tell its direction.

use crate::problem::{Number, Side, Sides};

/// An allowed cell, as an arc between two nodes. The rows are the first nodes, and the columns follow them.
#[derive(Clone, Debug)]
pub struct Arc<N> {
    pub from: u32,
    pub to: u32,
    pub cost: N,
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
    /// `f` for a row and `-g` for a column, as of the last [`Self::refresh`].
    pub(super) height: Vec<N>,
    /// The nodes with parents before children, as of the last [`Self::refresh`].
    pub(super) order: Vec<u32>,
    visits: Visits,
    /// The paths from the entering arc's row and from its column up to where they meet.
    paths: Sides<Vec<u32>>,
}

/// Marks on nodes, all of which are wiped by starting on a new mark.
#[derive(Clone, Debug)]
struct Visits {
    marks: Vec<u32>,
    latest: u32,
}

impl Visits {
    /// Two marks that no node has.
    fn fresh(&mut self) -> (u32, u32) {
        if self.latest > u32::MAX - 2 {
            self.marks.fill(0);
            self.latest = 0;
        }
        self.latest += 2;
        (self.latest - 1, self.latest)
    }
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
            order: (0..nodes as u32).collect(),
            visits: Visits { marks: vec![0; nodes + 1], latest: 0 },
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

    /// Recomputes the heights and the order. Going through the last order finds most parents already done.
    pub fn refresh(&mut self) {
        let (done, _) = self.visits.fresh();
        let Basis { parent, rise, height, order, visits: Visits { marks, .. }, paths, .. } = self;
        let Sides { rows: waiting, columns: last_order } = paths;
        std::mem::swap(order, last_order);
        order.clear();
        waiting.clear();
        marks[rise.len()] = done;
        for &start in last_order.iter() {
            let mut node = start as usize;
            if marks[node] == done {
                continue;
            }
            while marks[parent[node] as usize] != done {
                waiting.push(node as u32);
                node = parent[node] as usize;
            }
            loop {
                height[node] = height[parent[node] as usize].clone() + &rise[node];
                marks[node] = done;
                order.push(node as u32);
                let Some(child) = waiting.pop() else { break };
                node = child as usize;
            }
        }
    }

    /// `c - f - g` at the heights of the last refresh.
    #[inline]
    pub fn reduced_cost(&self, arc: &Arc<N>) -> N {
        arc.cost.clone() - &self.height[arc.from as usize] + &self.height[arc.to as usize]
    }

    /// Brings an arc into the tree if sending flow round its cycle saves more than rounding could explain.
    pub fn try_pivot(&mut self, arc: &Arc<N>) -> bool {
        self.find_cycle(arc);
        if !self.cycle_saves(arc) {
            return false;
        }
        let Some((side, position, theta)) = self.leaving_arc() else { return false };
        if theta > N::ZERO {
            self.paths.rows.iter().for_each(|&node| self.flow[node as usize] -= &theta);
            self.paths.columns.iter().for_each(|&node| self.flow[node as usize] += &theta);
        }
        // The path from the entering arc to the leaving one turns upside down.
        let (mut parent, mut flow, mut rise) = match side {
            Side::Rows => (arc.to, theta, arc.cost.clone()),
            Side::Columns => (arc.from, -theta, -arc.cost.clone()),
        };
        for &node in &self.paths[side][..=position] {
            self.parent[node as usize] = parent;
            parent = node;
            flow = -std::mem::replace(&mut self.flow[node as usize], flow);
            rise = -std::mem::replace(&mut self.rise[node as usize], rise);
        }
        true
    }

    /// Climbs from both ends at once, until one steps on the other's trail.
    fn find_cycle(&mut self, arc: &Arc<N>) {
        let (row_mark, column_mark) = self.visits.fresh();
        let (marks, parent) = (self.visits.marks.as_mut_slice(), self.parent.as_slice());
        let Sides { rows: mut row_path, columns: mut column_path } = std::mem::take(&mut self.paths);
        row_path.clear();
        column_path.clear();
        let (mut from, mut to) = (arc.from, arc.to);
        let (apex, overshot) = loop {
            if std::mem::replace(&mut marks[from as usize], row_mark) == column_mark {
                break (from, &mut column_path);
            }
            row_path.push(from);
            from = parent[from as usize];
            if std::mem::replace(&mut marks[to as usize], column_mark) == row_mark {
                break (to, &mut row_path);
            }
            column_path.push(to);
            to = parent[to as usize];
        };
        overshot.truncate(overshot.iter().take_while(|&&node| node != apex).count());
        self.paths = Sides { rows: row_path, columns: column_path };
    }

    fn cycle_saves(&self, arc: &Arc<N>) -> bool {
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
        change < N::ZERO && !change.is_zero_at((from_scale + to_scale + arc.cost.rounding_scale()) / 8.0)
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
