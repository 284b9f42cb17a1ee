//! Where a run is heading, judged from its errors so far.

use super::Sinkhorn;
use crate::problem::{Side, Sides};
use crate::step::Milestone;

/// The rate is a mean over this many iterations.
const WINDOW: usize = 3;
/// Fewer iterations than this cannot tell a crawl from a slow start.
const SETTLED: usize = 12;
/// A relative error below this is rounding.
const ROUNDING_FLOOR: f64 = 1e-14;
/// Searching a larger table for the cell behind a stall would not fit in a frame.
const MOST_CELLS_SEARCHED: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outlook {
    /// Each iteration multiplies the error by `rate`, so the tolerance is `iterations` away, or further if the rate
    /// is still worsening.
    Steady { rate: f64, iterations: f64, is_slowing: bool },
    /// The error falls like `1 / k`, as it does while a cell drains towards zero.
    Crawling { iterations: f64 },
    /// The error is flat while a nearly empty cell grows to carry it.
    Plateau,
    /// Only rounding is left, and the tolerance is below it.
    Rounding,
}

/// A cell, and what each iteration is doing to it.
#[derive(Clone, Copy, Debug)]
pub struct Trend {
    pub cell: (usize, usize),
    /// `ln P`.
    pub log_mass: f64,
    /// The change in `ln P` over an iteration.
    pub log_growth: f64,
}

impl Trend {
    /// The iterations until the cell holds `mass`.
    pub fn iterations_to(&self, mass: f64) -> f64 {
        (mass.ln() - self.log_mass) / self.log_growth
    }
}

impl Sinkhorn {
    /// `None` until `history` has a rate to observe, and once the error is within the tolerance.
    pub fn outlook(&self, history: &[Milestone]) -> Option<Outlook> {
        let scaled = history.get(..=self.half_steps)?;
        let error_before = |iterations: usize| {
            let errors = scaled[scaled.len() - 1 - 2 * iterations].errors;
            (errors.rows + errors.columns) / self.task().total
        };
        let earlier = self.iterations().checked_sub(1).filter(|&earlier| earlier > 0)?;
        let (error, window) = (error_before(0), earlier.min(WINDOW));
        let rate_before = |back: usize| (error_before(back) / error_before(back + window)).powf(1.0 / window as f64);
        let rate = rate_before(0);
        let is_slowing = earlier >= SETTLED && rate.ln() > 0.9 * rate_before(earlier / 2).ln();
        // Under 1/k, doubling k halves the error, and one iteration takes a k-th off it.
        let (halving, count) = (error / error_before(self.iterations() / 2), self.iterations() as f64);
        let is_harmonic = (0.4..0.6).contains(&halving) && (0.8..1.2).contains(&((1.0 - rate) * count));
        match error {
            error if error <= self.tolerance() => None,
            error if error < ROUNDING_FLOOR => Some(Outlook::Rounding),
            _ if rate > 1.0 - 1e-6 || (earlier >= SETTLED && (1.0 - rate) * count < 0.01) => Some(Outlook::Plateau),
            error if earlier >= SETTLED && is_harmonic => {
                Some(Outlook::Crawling { iterations: count * (error / self.tolerance() - 1.0) })
            }
            error => {
                Some(Outlook::Steady { rate, iterations: (self.tolerance() / error).ln() / rate.ln(), is_slowing })
            }
        }
    }

    /// The nearly empty cell that will be the first to hold `mass`, which ends a plateau.
    pub fn first_to_fill(&self, mass: f64) -> Option<Trend> {
        let filling = self.trends().filter(|trend| trend.log_growth > 1e-12 && trend.log_mass < (mass / 100.0).ln());
        filling.min_by(|a, b| a.iterations_to(mass).total_cmp(&b.iterations_to(mass)))
    }

    /// The cell that is losing the most mass for good, rather than settling.
    pub fn fastest_draining(&self) -> Option<Trend> {
        let draining = self.trends().filter(|trend| trend.log_growth * (self.iterations() as f64) < -0.5);
        draining.max_by(|a, b| a.log_mass.total_cmp(&b.log_mass))
    }

    fn trends(&self) -> impl Iterator<Item = Trend> {
        let (plan, (rows, columns)) = (self.plan(), self.task().table.shape());
        let growth: Sides<Vec<f64>> =
            Sides::from_fn(|side| (0..self.task().table.count(side)).map(|line| self.log_factor(side, line)).collect());
        let searched = if rows * columns <= MOST_CELLS_SEARCHED { rows * columns } else { 0 };
        let trend = move |(row, column)| Trend {
            cell: (row, column),
            log_mass: plan.log(row, column),
            log_growth: growth[Side::Rows][row] + growth[Side::Columns][column],
        };
        (0..searched)
            .map(move |cell| trend((cell / columns, cell % columns)))
            .filter(|trend| trend.log_mass.is_finite())
    }
}
