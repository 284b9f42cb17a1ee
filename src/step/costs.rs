//! The table that an exact stepper works on, with what is worth knowing of it in advance.

use std::ops::Deref;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::Place;
use super::wide::Wide;
use crate::problem::{Balanced, Number, Padding, Problem, Side, Value};
use crate::solve::{Progress, Solution, solve_exactly};

/// A number is huge if it is this many times the smallest of its kind that is not zero.
const ORDINARY_RANGE: f64 = 1e5;
/// Masses in a cell are tied within this many roundings of its lighter line's mass.
const TIED_ROUNDINGS: f64 = 16.0;
/// Float potentials count in units of this power of two, so that sums of the largest floats do not overflow.
const FLOAT_UNIT: usize = 1 << 30;
/// Unless the costs are so small that they would lose digits by it.
const TINY_COST: f64 = 1e-250;

/// A [`Balanced`] problem that every state of a run shares.
#[derive(Debug)]
pub struct Costs<N> {
    balanced: Balanced<N>,
    rough: Balanced<f64>,
    least: N,
    /// The size of the smallest cost that is not zero.
    finest: f64,
    /// The smallest mass that is not zero.
    lightest: f64,
    unit: N,
    per_unit: N,
    optimum: OnceLock<Option<Value>>,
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

        let finest_in = |row| {
            let sizes = rough.stored_row(row).iter().map(|cost| cost.abs());
            sizes.fold(f64::MAX, |finest, size| if size > 0.0 && size < finest { size } else { finest })
        };
        let finest = (0..problem.count(Side::Rows)).into_par_iter().map(finest_in).reduce(|| f64::MAX, f64::min);
        let masses = Side::BOTH.into_iter().flat_map(|side| problem.masses(side));
        let lightest = masses.copied().filter(|&mass| mass > 0.0).fold(f64::MAX, f64::min);
        let unit = N::from_count(if N::IS_EXACT || finest < TINY_COST { 1 } else { FLOAT_UNIT });
        Costs {
            balanced,
            rough,
            least,
            finest,
            lightest,
            per_unit: N::from_count(1) / &unit,
            unit,
            optimum: OnceLock::new(),
        }
    }

    /// The optimal total as the shared checker has verified it, to hold the end of a run against.
    pub fn verified_optimum(&self) -> Option<&Value> {
        let solved = || match solve_exactly(self.problem(), &Progress::default()) {
            Ok(Solution::Optimal(optimum)) => Some(optimum.cost),
            _ => None,
        };
        self.optimum.get_or_init(solved).as_ref()
    }

    /// A large table takes longer to verify than a frame lasts, so it is done while its last step is made.
    pub(super) fn verify_ahead(&self) {
        if !N::IS_EXACT {
            self.verified_optimum();
        }
    }

    /// A cost in the units of the potentials.
    #[inline]
    pub(super) fn widen(&self, cost: &N) -> Wide<N> {
        Wide::new(cost.clone() * &self.per_unit)
    }

    /// Back from the units of the potentials to those of the costs.
    #[inline]
    pub(super) fn narrow(&self, value: &N) -> N {
        value.clone() * &self.unit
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

    /// How large the numbers behind a result count as being, when asking whether it is only their rounding.
    /// Huge ones count for less, or their rounding would hide differences among the small ones.
    #[inline]
    pub fn rounding_scale(&self, size: f64) -> f64 {
        (2.0 * size).min(ORDINARY_RANGE * self.finest).min(f64::MAX)
    }

    /// The same for a mass in a cell. The rounding of heavy lines must not hide all that a light one holds.
    pub fn mass_scale(&self, (row, column): Place) -> f64 {
        let lighter = self.masses(Side::Rows)[row].to_f64().min(self.masses(Side::Columns)[column].to_f64());
        (TIED_ROUNDINGS * lighter).min(ORDINARY_RANGE * self.lightest)
    }

    /// Whether there is anything to do before the method itself can begin.
    pub fn needs_preparing(&self) -> bool {
        self.problem().maximizes() || self.dummy_side().is_some()
    }
}
