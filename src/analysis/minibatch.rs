//! The minibatch estimate: `W_p` between random samples of two measures.
//!
//! A batch is drawn independently, with replacement, from each measure. The estimate of `W_p^p` is too large on
//! average, because the optimal cost is convex in the measures, and it tends to the full problem's as batches grow.
//!
//! ```
//! use couplet::analysis::minibatch::{Batches, estimate};
//! use couplet::ndarray::array;
//! use couplet::{Cloud, Problem, Progress};
//!
//! // The two measures are the same, so the true distance is 0.
//! let cloud = Cloud::new(array![[0.0], [1.0], [2.0], [3.0]]);
//! let problem = Problem::from_points(cloud.clone(), cloud, 1.0).build()?;
//! let batches = Batches { sizes: vec![2, 200], seeds: 0..10 };
//! let estimates = estimate(&problem, &batches, &Progress::default())?;
//!
//! assert!(estimates[0].mean() > 0.5 && estimates[1].mean() < 0.3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::Range;

use ndarray::Axis;
use rayon::prelude::*;

use super::quantiles::Distribution;
use super::{AnalysisError, metric_geometry, metric_optimum};
use crate::problem::generate::Random;
use crate::problem::{Cloud, Geometry, Problem, ProblemError, Side, Sides, check_cloud_sizes};
use crate::solve::Progress;

/// The batches to draw: one of each size for each seed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batches {
    /// The numbers of points a side.
    pub sizes: Vec<usize>,
    /// The seeds. For one seed, a larger batch extends a smaller one.
    pub seeds: Range<u64>,
}

impl Batches {
    /// Sixteen seeds, and sizes that double from 2 to about the size of the problem: at least 64, at most 512.
    pub fn default_for(problem: &Problem) -> Self {
        let largest = problem.count(Side::Rows).max(problem.count(Side::Columns)).clamp(64, 512);
        Batches { sizes: (1..=largest.ilog2()).map(|doublings| 1 << doublings).collect(), seeds: 0..16 }
    }
}

/// The distances between batches of one size.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The number of points a side.
    pub size: usize,
    /// `W_p` for each seed, in order.
    pub distances: Vec<f64>,
}

impl Estimate {
    /// The mean over the seeds.
    pub fn mean(&self) -> f64 {
        self.distances.iter().sum::<f64>() / self.distances.len() as f64
    }

    /// The sample standard deviation over the seeds, or 0 if there is only one.
    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        let spread = self.distances.iter().fold(0.0, |spread, distance| libm::hypot(spread, distance - mean));
        spread / ((self.distances.len().max(2) - 1) as f64).sqrt()
    }

    /// The smallest and the largest distance.
    pub fn extremes(&self) -> (f64, f64) {
        let distances = self.distances.iter().copied();
        (distances.clone().fold(f64::INFINITY, f64::min), distances.fold(0.0, f64::max))
    }
}

/// The problem between one pair of batches, each of `size` equal atoms.
pub(crate) fn draw(problem: &Problem, size: usize, seed: u64) -> Result<Problem, AnalysisError> {
    Sampler::new(problem)?.draw(size, seed)
}

struct Sampler<'a> {
    geometry: &'a Geometry,
    /// A quantile of the indices at a uniform level is an index drawn in proportion to its mass.
    indices: Sides<Distribution>,
}

impl<'a> Sampler<'a> {
    fn new(problem: &'a Problem) -> Result<Self, AnalysisError> {
        let indices = |side| Distribution::new((0u32..).map(f64::from), problem.masses(side));
        Ok(Sampler { geometry: metric_geometry(problem)?, indices: Sides::from_fn(indices) })
    }

    fn draw(&self, size: usize, seed: u64) -> Result<Problem, AnalysisError> {
        check_cloud_sizes(size, size, self.geometry.is_convex_line())?;
        let mut random = Random::new(seed);
        let mut index = |side| self.indices[side].quantile(random.unit()) as usize;
        let (sources, targets): (Vec<_>, Vec<_>) = (0..size).map(|_| (index(Side::Rows), index(Side::Columns))).unzip();
        let batch = |side, drawn: &[usize]| Cloud::new(self.geometry.clouds[side].points().select(Axis(0), drawn));
        let (source, target) = (batch(Side::Rows, &sources), batch(Side::Columns, &targets));
        Ok(Problem::from_points(source, target, self.geometry.power).build()?)
    }
}

/// Solves every batch exactly. The problem must minimise between points, with `p >= 1`.
pub fn estimate(problem: &Problem, batches: &Batches, progress: &Progress) -> Result<Vec<Estimate>, AnalysisError> {
    let sampler = Sampler::new(problem)?;
    if batches.seeds.is_empty() {
        return Err(ProblemError::Empty.into());
    }
    let distance = |size, seed| {
        progress.check()?;
        Ok(metric_optimum(&sampler.draw(size, seed)?, &progress.part())?.1)
    };
    let (all_points, mut drawn_points) = (batches.sizes.iter().map(|&size| size as f64).sum::<f64>(), 0.0);
    let estimate = |&size: &usize| {
        let distances = batches.seeds.clone().into_par_iter().map(|seed| distance(size, seed));
        let distances = distances.collect::<Result<_, AnalysisError>>()?;
        drawn_points += size as f64;
        progress.report(drawn_points / all_points)?;
        Ok(Estimate { size, distances })
    };
    batches.sizes.iter().map(estimate).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::examples::weighted_points;

    #[test]
    fn estimates_close_in_on_the_full_problem() {
        let (problem, progress) = (weighted_points(3, 1, 2.0), Progress::default());
        let truth = metric_optimum(&problem, &progress).unwrap().1;
        let batches = Batches { sizes: vec![4, 2000], seeds: 0..8 };
        let estimates = estimate(&problem, &batches, &progress).unwrap();
        assert!((estimates[1].mean() - truth).abs() < 0.03 * truth, "{estimates:?} {truth}");
        assert!(estimates[1].deviation() < estimates[0].deviation() / 5.0);
        assert_eq!(estimate(&problem, &batches, &progress).unwrap(), estimates);
    }

    #[test]
    fn a_point_without_mass_is_never_drawn() {
        let cloud = || Cloud::new(ndarray::array![[0.0, 0.0], [3.0, 4.0], [50.0, 0.0]]);
        let problem = Problem::from_points(cloud(), cloud(), 2.0).supply([1.0, 0.0, 0.0]).demand([0.0, 1.0, 0.0]);
        let batches = Batches { sizes: vec![8], seeds: 0..4 };
        let estimates = estimate(&problem.build().unwrap(), &batches, &Progress::default()).unwrap();
        assert_eq!(estimates[0].extremes(), (5.0, 5.0));
    }

    #[test]
    fn the_spread_is_the_sample_standard_deviation() {
        let estimate = Estimate { size: 2, distances: vec![1.0, 3.0, 5.0] };
        assert_eq!((estimate.mean(), estimate.deviation(), estimate.extremes()), (3.0, 2.0, (1.0, 5.0)));
    }

    #[test]
    fn empty_and_oversized_requests_are_refused() {
        for (size, seeds) in [(0, 0..1), (2, 0..0), (usize::MAX, 0..1)] {
            let batches = Batches { sizes: vec![size], seeds };
            assert!(estimate(&weighted_points(0, 2, 2.0), &batches, &Progress::default()).is_err());
        }
    }
}
