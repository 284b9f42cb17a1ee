//! What is built on solutions: the epsilon sweep, interpolation, minibatches and other optima.

pub mod divergence;
mod error;
pub mod gaussian;
pub mod interpolation;
pub mod minibatch;
pub mod monge;
pub mod optima;
pub(crate) mod projection;
pub mod quantiles;
pub mod sweep;

pub use error::AnalysisError;

use crate::problem::{Geometry, Problem};
use crate::solve::{Optimum, Progress, Solution, solve_exactly};

/// The problem's points, if its optimal cost is `W_p^p`.
pub(crate) fn metric_geometry(problem: &Problem) -> Result<&Geometry, AnalysisError> {
    match problem.geometry() {
        None => Err(AnalysisError::NoPoints),
        Some(_) if problem.maximizes() => Err(AnalysisError::Maximising),
        Some(geometry) if geometry.power < 1.0 => Err(AnalysisError::ConcaveCost(geometry.power)),
        Some(geometry) => Ok(geometry),
    }
}

/// An optimal plan of a problem that has a Wasserstein distance, and that distance.
pub(crate) fn metric_optimum(problem: &Problem, progress: &Progress) -> Result<(Optimum, f64), AnalysisError> {
    metric_geometry(problem)?;
    match solve_exactly(problem, progress)? {
        Solution::Optimal(optimum @ Optimum { wasserstein: Some(distance), .. }) => Ok((optimum, distance)),
        _ => unreachable!("between points no cell is forbidden and the totals agree"),
    }
}

#[cfg(test)]
mod examples {
    use ndarray::Array2;

    use crate::problem::generate::Random;
    use crate::problem::{Cloud, Problem};

    /// Two small clouds of different sizes, with uneven weights.
    pub fn weighted_points(seed: u64, dimension: usize, power: f64) -> Problem {
        let random = &mut Random::new(seed);
        let [(source, supply), (target, demand)] = [0.0, 1.0].map(|shift| {
            let count = 1 + random.below(8);
            let points = Array2::from_shape_simple_fn((count, dimension), || shift + random.normal());
            (Cloud::new(points), Vec::from_iter((0..count).map(|_| 0.1 + random.unit())))
        });
        Problem::from_points(source, target, power).supply(supply).demand(demand).build().unwrap()
    }
}
