//! What is done to a whole basis between runs of the simplex: new costs, fresh flows, and reading off the plan.

use super::basis::{Basis, signed};
use super::network::Network;
use crate::problem::{Number, REAL_SHARE, Side, add_with_error, total};
use crate::solve::Shipment;

impl<N: Number> Basis<N> {
    /// Gives each cell of the tree a new cost.
    pub fn set_costs(&mut self, cost: impl Fn(usize, usize) -> N) {
        for node in 0..self.nodes() {
            if let Some((row, column)) = self.cell_above(node) {
                self.rise[node] = if node < self.rows { cost(row, column) } else { -cost(row, column) };
            }
        }
    }

    /// Charges for unshipped mass: an anchor with mass to send stands `penalty` above its `level`,
    /// and one that waits for mass stands as far below.
    pub fn set_anchors(&mut self, level: impl Fn(usize) -> N, penalty: &N) {
        for node in 0..self.nodes() {
            if self.is_anchor(node) {
                self.rise[node] = if self.flow[node] < N::ZERO { level(node) - penalty } else { level(node) + penalty };
            }
        }
        self.refresh();
    }

    /// The anchors with mass left to send (`Rows`) or to receive (`Columns`), and how much.
    pub fn unshipped(&self, side: Side) -> impl Iterator<Item = (usize, N)> {
        let anchors = (0..self.nodes()).filter(|&node| self.is_anchor(node));
        let amount =
            move |node: usize| if side == Side::Rows { self.flow[node].clone() } else { -self.flow[node].clone() };
        anchors.map(move |node| (node, amount(node))).filter(|(_, amount)| *amount > N::ZERO)
    }

    pub fn unshipped_total(&self, side: Side) -> N {
        total(self.unshipped(side).map(|(_, amount)| amount))
    }

    /// Whether no more than `allowance` is left to send, and no more than that to receive.
    pub fn ships_all_but(&self, allowance: &N) -> bool {
        Side::BOTH.into_iter().all(|side| self.unshipped_total(side) <= *allowance)
    }

    /// Forgets the unshipped mass. No arc then leaves the root, so no later pivot can put flow on an artificial arc.
    pub fn write_off(&mut self) {
        for node in 0..self.nodes() {
            if self.is_anchor(node) {
                self.flow[node] = N::ZERO;
            }
        }
    }

    /// Recomputes the flows from the masses, free of the rounding that pivots gather. An arc is cut if its flow
    /// would run backwards, or is no more than `dust`; the node below becomes an anchor at the height that it had.
    pub fn rebalance(&mut self, network: &Network<N>, dust: &N) {
        self.rebuild();
        let masses = &network.masses;
        let mut sums: Vec<(N, N)> = signed(masses).map(|mass| (mass, N::ZERO)).collect();
        sums[network.balancer].1 -= &network.imbalance;
        let mass = |node: usize| masses.rows.get(node).unwrap_or_else(|| &masses.columns[node - masses.rows.len()]);
        for position in (1..=self.nodes()).rev() {
            let node = self.preorder.nodes()[position] as usize;
            let (sum, lost) = std::mem::replace(&mut sums[node], (N::ZERO, N::ZERO));
            self.flow[node] = sum.clone() + &lost;
            if self.is_anchor(node) {
                continue;
            }
            let parent = self.parent[node] as usize;
            let shipped = if node < self.rows { self.flow[node].clone() } else { -self.flow[node].clone() };
            let is_dust = |end| shipped.to_f64() < REAL_SHARE * mass(end).to_f64();
            if shipped <= N::ZERO || (shipped <= *dust && is_dust(node) && is_dust(parent)) {
                (self.parent[node], self.rise[node]) = (self.nodes() as u32, self.height[node].clone());
            } else {
                let (next, error) = add_with_error(sums[parent].0.clone(), sum);
                sums[parent] = (next, error + &lost + &sums[parent].1);
            }
        }
        self.rebuild();
    }

    /// The positive flows, in no order.
    pub fn shipments(&self) -> impl Iterator<Item = Shipment<N>> {
        (0..self.nodes()).filter_map(|node| {
            let (row, column) = self.cell_above(node)?;
            let mass = if node < self.rows { self.flow[node].clone() } else { -self.flow[node].clone() };
            (mass > N::ZERO).then_some(Shipment { row, column, mass })
        })
    }
}
