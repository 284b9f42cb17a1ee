//! A problem as a network: the lines that have mass, a dummy for any surplus, and how much mass is only rounding.

use super::basis::signed;
use crate::problem::{NEGLIGIBLE_SURPLUS, Number, Problem, ROUNDING, Side, Sides, total};

pub struct Network<N> {
    /// Each node's row or column in the problem, in order. One past the problem's last is the dummy.
    pub lines: Sides<Vec<usize>>,
    pub masses: Sides<Vec<N>>,
    pub dummy_side: Option<Side>,
    /// The supplies less the demands: rounding, which is taken from the node `balancer`.
    pub imbalance: N,
    /// The dummy, or else the heaviest line of the heavier side.
    pub balancer: usize,
    /// The mass that rounding could leave over in some part of the table.
    pub dust: N,
    /// The most mass that may go unshipped before the problem is called infeasible.
    pub tolerance: N,
}

impl<N: Number> Network<N> {
    /// The network of a problem whose masses, in this kind of number, are `given`.
    pub fn new(problem: &Problem, given: Sides<&[N]>) -> Self {
        let mut lines: Sides<Vec<usize>> =
            Sides::from_fn(|side| (0..given[side].len()).filter(|&line| given[side][line] > N::ZERO).collect());
        let mut masses: Sides<Vec<N>> =
            Sides::from_fn(|side| lines[side].iter().map(|&line| given[side][line].clone()).collect());
        let dummy_side = problem.surplus().map(|surplus| surplus.side.other());
        let moved = total(masses[dummy_side.unwrap_or(Side::Rows)].iter().cloned());
        if let Some(side) = dummy_side {
            // A line with more than all that moves keeps some in any plan. Capped, it cannot drown the other masses.
            let cap = moved.clone() + &moved;
            masses[side.other()].iter_mut().filter(|mass| **mass > cap).for_each(|mass| *mass = cap.clone());
            let surplus = total(masses[side.other()].iter().cloned()) - &moved;
            lines[side].push(problem.count(side));
            masses[side].push(surplus);
        }

        let imbalance = total(signed(&masses));
        let side = dummy_side.unwrap_or(if imbalance < N::ZERO { Side::Columns } else { Side::Rows });
        let heaviest = |best: usize, line: usize| if masses[side][line] > masses[side][best] { line } else { best };
        let line =
            if dummy_side.is_some() { masses[side].len() - 1 } else { (0..masses[side].len()).fold(0, heaviest) };
        let balancer = side.pick(0, masses.rows.len()) + line;

        let scale = if problem.is_exact() && imbalance == N::ZERO { 0.0 } else { moved.to_f64() };
        let dust = ROUNDING * scale + if dummy_side.is_none() { imbalance.to_f64().abs() } else { 0.0 };
        let (dust, tolerance) = (N::from_f64(dust), N::from_f64(dust.max(NEGLIGIBLE_SURPLUS / 2.0 * scale)));
        Network { lines, masses, dummy_side, imbalance, balancer, dust, tolerance }
    }

    /// The network in the problem's own numbers.
    pub fn of(problem: &Problem) -> Self {
        Network::new(problem, Sides::from_fn(|side| N::masses(problem, side)))
    }

    /// A node's side, and its line in the problem.
    pub fn line(&self, node: usize) -> (Side, usize) {
        match node.checked_sub(self.lines.rows.len()) {
            None => (Side::Rows, self.lines.rows[node]),
            Some(column) => (Side::Columns, self.lines.columns[column]),
        }
    }
}
