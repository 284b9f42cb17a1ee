//! Distribution functions on a line, and the quantile map between two of them.
//!
//! For `p >= 1` the optimal plan joins equal levels of the two distribution functions. Building them takes
//! `O(n log n)` time and no cost table, and each look-up takes `O(log n)`.
//!
//! ```
//! use couplet::analysis::quantiles::QuantileMap;
//! use couplet::ndarray::array;
//! use couplet::{Cloud, Problem};
//!
//! let (source, target) = (Cloud::new(array![[3.0], [1.0]]), Cloud::new(array![[10.0], [20.0]]));
//! let map = QuantileMap::new(&Problem::from_points(source, target, 2.0).build()?)?;
//!
//! assert_eq!(map.distributions.rows.level(2.0), 0.5);
//! assert_eq!(map.distributions.columns.quantile(0.75), 20.0);
//! assert_eq!([map.apply(1.0), map.apply(3.0)], [10.0, 20.0]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use rayon::prelude::*;

use super::{AnalysisError, metric_geometry};
use crate::problem::{Problem, ROUNDING, Sides};

/// The distribution function `F` of a measure on a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    steps: Vec<(f64, f64)>,
}

impl Distribution {
    /// Some mass must be positive.
    pub(super) fn new(positions: impl Iterator<Item = f64>, masses: &[f64]) -> Self {
        let mut steps: Vec<(f64, f64)> = positions.zip(masses.iter().copied()).filter(|atom| atom.1 > 0.0).collect();
        steps.par_sort_by(|first, second| first.0.total_cmp(&second.0));
        // Kahan's sum, so that equal levels of two functions stay equal after a million atoms.
        let (mut sum, mut excess) = (0.0, 0.0);
        for (_, level) in &mut steps {
            let mass = (*level - excess).max(0.0);
            *level = sum + mass;
            (sum, excess) = (*level, (*level - sum) - mass);
        }
        steps.iter_mut().for_each(|(_, level)| *level /= sum);
        steps.dedup_by(|later, kept| {
            let is_same_place = later.0 == kept.0;
            if is_same_place {
                kept.1 = later.1;
            }
            is_same_place
        });
        Distribution { steps }
    }

    /// `(x, F(x))` at each place that has mass, from left to right. The last level is 1.
    pub fn steps(&self) -> &[(f64, f64)] {
        &self.steps
    }

    /// `F(x)`: the share of the mass at or to the left of `position`.
    pub fn level(&self, position: f64) -> f64 {
        let passed = self.steps.partition_point(|step| step.0 <= position);
        passed.checked_sub(1).map_or(0.0, |last| self.steps[last].1)
    }

    /// `inf { x : F(x) >= level }`, among the places that have mass.
    pub fn quantile(&self, level: f64) -> f64 {
        let first = self.steps.partition_point(|step| step.1 < level * (1.0 - ROUNDING));
        self.steps[first.min(self.steps.len() - 1)].0
    }
}

/// The monotone rearrangement of a problem's source onto its target.
#[derive(Clone, Debug, PartialEq)]
pub struct QuantileMap {
    /// The source's distribution function `F` (rows) and the target's `G` (columns).
    pub distributions: Sides<Distribution>,
}

impl QuantileMap {
    /// The problem must minimise between points on a line, with `p >= 1`: otherwise this map is not optimal.
    pub fn new(problem: &Problem) -> Result<Self, AnalysisError> {
        let geometry = metric_geometry(problem)?;
        if geometry.dimension() != 1 {
            return Err(AnalysisError::NotALine(geometry.dimension()));
        }
        let positions = |side| geometry.clouds[side].coordinates().iter().copied();
        Ok(QuantileMap {
            distributions: Sides::from_fn(|side| Distribution::new(positions(side), problem.masses(side))),
        })
    }

    /// `T(x) = G^-1(F(x))`. Where the optimal plan splits an atom, this is the rightmost of its targets.
    pub fn apply(&self, position: f64) -> f64 {
        self.distributions.columns.quantile(self.distributions.rows.level(position))
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;
    use crate::analysis::examples::weighted_points;
    use crate::analysis::metric_optimum;
    use crate::problem::Cloud;
    use crate::solve::Progress;

    #[test]
    fn atoms_in_one_place_make_one_step_and_empty_ones_make_none() {
        let distribution = Distribution::new([2.0, -1.0, 2.0, 0.0, 9.0].into_iter(), &[0.25, 0.25, 0.5, 0.0, 0.0]);
        assert_eq!(distribution.steps(), [(-1.0, 0.25), (2.0, 1.0)]);
        assert_eq!([-2.0, -1.0, 1.9, 2.0].map(|x| distribution.level(x)), [0.0, 0.25, 0.25, 1.0]);
        assert_eq!([0.0, 0.25, 0.26, 1.0].map(|level| distribution.quantile(level)), [-1.0, -1.0, 2.0, 2.0]);
    }

    #[test]
    fn rounding_never_moves_a_level_to_the_next_atom() {
        let line = |count| Cloud::new(Array2::from_shape_fn((count, 1), |(index, _)| index as f64));
        let map = QuantileMap::new(&Problem::from_points(line(30_000), line(10_000), 1.0).build().unwrap()).unwrap();
        assert!((0..30_000).all(|x| map.apply(f64::from(x)) == f64::from(x / 3)));
    }

    #[test]
    fn the_distance_between_quantile_functions_is_the_optimal_cost_of_the_table() {
        for seed in 0..30 {
            let power = [1.0, 2.0, 2.5][seed as usize % 3];
            let line = weighted_points(seed, 1, power);
            let Sides { rows: source, columns: target } = QuantileMap::new(&line).unwrap().distributions;
            let mut levels: Vec<f64> = source.steps().iter().chain(target.steps()).map(|step| step.1).collect();
            levels.push(0.0);
            levels.sort_by(f64::total_cmp);
            let gap = |level| (source.quantile(level) - target.quantile(level)).abs().powf(power);
            let integral: f64 = levels.windows(2).map(|pair| (pair[1] - pair[0]) * gap(pair[1])).sum();

            // A second coordinate of zero keeps the solver from sorting.
            let clouds = &line.geometry().unwrap().clouds;
            let lifted = |cloud: &Cloud| Cloud::new(cloud.points().dot(&ndarray::array![[1.0, 0.0]]));
            let plane = Problem::from_points(lifted(&clouds.rows), lifted(&clouds.columns), power);
            let plane =
                crate::Side::BOTH.iter().fold(plane, |plane, &side| plane.masses(side, line.masses(side).to_vec()));
            let cost = metric_optimum(&plane.build().unwrap(), &Progress::default()).unwrap().0.cost.to_f64();
            assert!((integral - cost).abs() < 1e-10, "{integral} {cost}");
        }
    }

    #[test]
    fn it_is_refused_where_sorting_is_not_optimal() {
        assert_eq!(QuantileMap::new(&weighted_points(0, 2, 2.0)), Err(AnalysisError::NotALine(2)));
        assert_eq!(QuantileMap::new(&weighted_points(0, 1, 0.5)), Err(AnalysisError::ConcaveCost(0.5)));
    }
}
