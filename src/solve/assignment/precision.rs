//! Keeping huge costs from drowning the small ones.
//!
//! A potential of 1e24 cannot tell a cost of 1 from a cost of 2. If the plan needs no such potentials, they are
//! deflated. If it does, they are subtracted from the table without loss, and what is left is solved again.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::market::Matching;
use super::table::Table;
use crate::problem::add_with_error;
use crate::solve::kernels::level;
use crate::solve::kernels::scan::lesser;

/// Potentials up to this many times a cost leave it more than ten digits.
const HARMLESS_RATIO: f64 = 1e5;

/// How many times the sum of the small costs a stand-in for a huge potential is.
const STAND_IN_MARGIN: f64 = 4.0;

/// The large parts of a matching's potentials, to be taken out of every cost.
pub struct Offsets {
    rows: Vec<f64>,
    /// Zero where the potential is small.
    columns: Vec<f64>,
    /// Each large potential leaves this much of itself in the table: more than the small costs can outweigh.
    stand_in: f64,
}

/// The sizes of the costs that a matching uses, and of its largest potential.
pub struct Sizes {
    costs: Vec<f64>,
    potential: f64,
}

impl Sizes {
    pub fn of(table: &Table, matching: &Matching) -> Self {
        let cells = matching.columns.iter().enumerate();
        let costs = cells.map(|(row, &column)| table.cost(row, column).abs()).collect();
        let potential = matching.columns.iter().map(|&column| matching.potentials[column].abs()).fold(0.0, f64::max);
        Sizes { costs, potential }
    }

    /// Whether the potentials are far larger than any sum of the costs in use.
    pub fn are_inflated(&self) -> bool {
        let total: f64 = self.costs.iter().sum();
        self.potential > total * (HARMLESS_RATIO / self.costs.len() as f64).max(4.0)
    }

    /// Whether the potentials have shrunk so much that those before may have hidden something.
    pub fn are_far_below(&self, before: &Sizes) -> bool {
        self.potential * HARMLESS_RATIO < before.potential
    }

    /// A bound on the potentials that the small costs in use call for, if the largest numbers drown those costs.
    pub fn drowned(&self) -> Option<f64> {
        let largest = self.largest();
        // The costs must fall into two groups, with the ratio between them.
        let mut costs: Vec<f64> = Vec::new();
        if self.costs.iter().any(|&cost| cost * HARMLESS_RATIO < largest) {
            costs.extend(self.costs.iter().chain([&largest]).filter(|&&cost| cost > 0.0));
            costs.sort_unstable_by(f64::total_cmp);
        }
        let small = costs.windows(2).rev().find(|pair| pair[0] * HARMLESS_RATIO < pair[1])?[0];
        Some(STAND_IN_MARGIN * self.costs.len() as f64 * small)
    }

    fn largest(&self) -> f64 {
        self.costs.iter().copied().fold(self.potential, f64::max)
    }
}

impl Offsets {
    /// Shrinks the potentials that are larger than `stand_in` to that size.
    pub fn of(table: &Table, matching: &Matching, stand_in: f64) -> Self {
        let columns: Vec<f64> = matching.potentials.iter().map(|&g| if g.abs() > stand_in { g } else { 0.0 }).collect();
        let cells = matching.columns.iter().enumerate();
        let rows = cells.map(|(row, &column)| table.cost(row, column) - columns[column]).collect();
        Offsets { rows, columns, stand_in }
    }

    /// The matching in the reduced table, unless rounding has left too little of it to be worth going on from.
    pub fn carry_over(&self, matching: &Matching, sizes: &Sizes) -> Option<Matching> {
        let small_cost = self.stand_in / (STAND_IN_MARGIN * self.rows.len() as f64);
        (f64::EPSILON * sizes.largest() < small_cost / 1e3).then(|| Matching {
            columns: matching.columns.clone(),
            potentials: matching.potentials.iter().map(|&g| shrunk(g, self.stand_in)).collect(),
        })
    }

    /// Turns potentials of the reduced table into those of the stored one.
    pub fn restore(&self, potentials: &mut [f64]) {
        for (potential, &g) in potentials.iter_mut().zip(&self.columns) {
            *potential = *potential - shrunk(g, self.stand_in) + g;
        }
    }

    pub fn reduce(&self, cost: f64, row: usize, column: usize) -> f64 {
        reduced(cost, self.rows[row], self.columns[column], self.stand_in)
    }

    pub fn reduce_row(&self, costs: &mut [f64], row: usize) {
        dispatch!(level::current(), simd => reduce_each(simd, costs, self.rows[row], &self.columns, self.stand_in));
    }
}

#[simd]
fn reduce_each<S: Simd>(_: S, costs: &mut [f64], f: f64, columns: &[f64], stand_in: f64) {
    for (cost, &g) in costs.iter_mut().zip(columns) {
        *cost = reduced(*cost, f, g, stand_in);
    }
}

/// `cost - g - f`, with the rounding of the first subtraction added back, plus `g`'s stand-in.
#[inline(always)]
fn reduced(cost: f64, f: f64, g: f64, stand_in: f64) -> f64 {
    let (value, lost) = add_with_error(cost, -g);
    let reduced = (value - f) + lost + shrunk(g, stand_in);
    if reduced.abs() < f64::INFINITY { reduced } else { f64::INFINITY }
}

#[inline(always)]
fn shrunk(g: f64, stand_in: f64) -> f64 {
    lesser(-lesser(-g, stand_in), stand_in)
}
