//! The table that an exact stepper works on, with what is worth knowing of it in advance.

use std::ops::Deref;

use rayon::prelude::*;

use crate::problem::{Balanced, Number, Padding, Problem, Side};

/// The most rows that are read to find the typical cost.
const SAMPLED_ROWS: usize = 64;

/// A [`Balanced`] problem that every state of a run shares.
#[derive(Debug)]
pub struct Costs<N> {
    balanced: Balanced<N>,
    rough: Balanced<f64>,
    least: N,
    typical: f64,
}

impl<N> Deref for Costs<N> {
    type Target = Balanced<N>;

    fn deref(&self) -> &Balanced<N> {
        &self.balanced
    }
}

impl<N: Number> Costs<N> {
    pub fn new(problem: &Problem, padding: Padding) -> Self {
        let (balanced, rough) = (Balanced::<N>::new(problem, padding), Balanced::<f64>::new(problem, padding));
        let smaller = |best: N, cost: N| if cost < best { cost } else { best };
        let least_in = |row| balanced.row(row).flatten().cloned().reduce(smaller);
        let rows = (0..balanced.count(Side::Rows)).into_par_iter();
        let least = rows.filter_map(least_in).reduce_with(smaller).unwrap_or(N::ZERO);

        let rows = problem.count(Side::Rows);
        let smallest_size = |row| {
            let sizes = rough.stored_row(row).iter().map(|cost| cost.abs());
            sizes.filter(|size| size.is_normal()).reduce(f64::min)
        };
        let mut sizes: Vec<f64> = (0..rows).step_by(rows.div_ceil(SAMPLED_ROWS)).filter_map(smallest_size).collect();
        sizes.sort_by(f64::total_cmp);
        let typical = sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0);
        Costs { balanced, rough, least, typical }
    }

    /// The stored part of a row as floats, with +inf where forbidden: quick to rule cells out by.
    #[inline]
    pub fn rough_row(&self, row: usize) -> &[f64] {
        self.rough.stored_row(row)
    }

    /// The smallest cost in the table, dummies included.
    pub fn least(&self) -> &N {
        &self.least
    }

    /// What a textbook adds to every cost to minimise: when maximising, the largest entry.
    pub fn offset(&self) -> N {
        if self.problem().maximizes() { -self.least.clone() } else { N::ZERO }
    }

    /// The size of the costs that a good plan uses: the median over the rows of the smallest that is not zero.
    pub fn typical(&self) -> f64 {
        self.typical
    }

    /// Whether there is anything to do before the method itself can begin.
    pub fn needs_preparing(&self) -> bool {
        self.problem().maximizes() || self.dummy_side().is_some()
    }
}
