//! Whether a plan is a Monge map, which sends all of each source to one target, or splits mass.
//!
//! ```
//! use couplet::analysis::monge::Splitting;
//! use couplet::ndarray::array;
//! use couplet::{Cloud, Options, Problem, Solution, solve};
//!
//! let (depot, shops) = (Cloud::new(array![[0.0, 0.0]]), Cloud::new(array![[1.0, 0.0], [0.0, 1.0]]));
//! let problem = Problem::from_points(depot, shops, 2.0).demand([3.0, 1.0]).build()?;
//! let Solution::Optimal(optimum) = solve(&problem, &Options::default())? else { unreachable!() };
//!
//! let splitting = Splitting::of(&optimum.plan);
//! assert!(!splitting.is_map());
//! assert_eq!((splitting.split_sources, splitting.stray_mass), (1, 0.25));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::solve::Shipment;

/// A source that sends less than this share of its mass elsewhere is not split: that much is rounding.
const NEGLIGIBLE_SHARE: f64 = 1e-9;

/// How far a plan is from being a map. It describes one plan: another optimal plan may differ.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Splitting {
    /// The sources that send any mass.
    pub sources: usize,
    /// Those of them that send it to more than one target.
    pub split_sources: usize,
    /// The mass that split sources send anywhere but to their main targets.
    pub stray_mass: f64,
}

impl Splitting {
    /// Measures a plan that is ordered by row, as an [`Optimum`](crate::Optimum)'s is.
    pub fn of(plan: &[Shipment]) -> Self {
        let mut splitting = Splitting::default();
        for row in plan.chunk_by(|first, second| first.row == second.row) {
            splitting.add_source(row.iter().map(|shipment| shipment.mass.to_f64()));
        }
        splitting
    }

    /// Counts one more source, given what it sends to each target. This serves a dense plan, a row at a time.
    pub(crate) fn add_source(&mut self, sent: impl IntoIterator<Item = f64>) {
        let add = |(main, stray): (f64, f64), mass: f64| (main.max(mass), stray + main.min(mass));
        let (main, stray) = sent.into_iter().fold((0.0, 0.0), add);
        self.sources += usize::from(main > 0.0);
        if stray > NEGLIGIBLE_SHARE * main {
            self.split_sources += 1;
            self.stray_mass += stray;
        }
    }

    /// Whether no source is split. Several sources may still share a target.
    pub fn is_map(&self) -> bool {
        self.split_sources == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn splitting(plan: &[(usize, usize, f64)]) -> Splitting {
        Splitting::of(&Vec::from_iter(plan.iter().map(|&(row, column, mass)| Shipment {
            row,
            column,
            mass: mass.into(),
        })))
    }

    #[test]
    fn merging_and_rounding_leave_a_map() {
        assert!(splitting(&[(0, 0, 0.5), (1, 0, 0.5), (1, 1, 1e-17)]).is_map());
    }

    #[test]
    fn a_light_source_splits_like_any_other() {
        let found = splitting(&[(0, 0, 1.0), (2, 0, 1e-20), (2, 1, 3e-20)]);
        assert_eq!(found, Splitting { sources: 2, split_sources: 1, stray_mass: 1e-20 });
    }
}
