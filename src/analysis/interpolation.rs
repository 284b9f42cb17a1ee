//! McCann's interpolation: the shortest path between two measures in the Wasserstein distance.
//!
//! Each piece of an optimal plan moves along a straight line, so at time `t` the mass `P[i, j]` is at
//! `(1 - t) x_i + t y_j`. The path has constant speed: `W_p(mu_s, mu_t) = |t - s| W_p(mu_0, mu_1)`.
//!
//! ```
//! use couplet::analysis::interpolation::Interpolation;
//! use couplet::ndarray::array;
//! use couplet::{Cloud, Problem, Progress};
//!
//! let (source, target) = (Cloud::new(array![[0.0], [1.0]]), Cloud::new(array![[9.0], [8.0]]));
//! let problem = Problem::from_points(source, target, 2.0).build()?;
//! let path = Interpolation::solve(&problem, &Progress::default())?;
//!
//! assert_eq!(path.length(), 8.0);
//! assert_eq!(path.at(0.25)?.cloud.coordinates(), [2.0, 3.0]);
//! assert_eq!(path.cross_fade(0.25)?.masses, [0.375, 0.375, 0.125, 0.125]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ndarray::Array2;

use super::{AnalysisError, metric_geometry, metric_optimum};
use crate::problem::{Cloud, Geometry, Problem, Side};
use crate::solve::{Optimum, Progress, Shipment};

/// A measure made of weighted points. Two atoms may be in the same place.
#[derive(Clone, Debug, PartialEq)]
pub struct Atoms {
    /// Where the atoms are.
    pub cloud: Cloud,
    /// Their masses, which are positive and total 1.
    pub masses: Vec<f64>,
}

impl Atoms {
    fn collect<P: Iterator<Item = f64>>(dimension: usize, atoms: impl Iterator<Item = (P, f64)>) -> Self {
        let (mut coordinates, mut masses) = (Vec::new(), Vec::new());
        for (point, mass) in atoms.filter(|&(_, mass)| mass > 0.0) {
            coordinates.extend(point);
            masses.push(mass);
        }
        let points = Array2::from_shape_vec((masses.len(), dimension), coordinates);
        Atoms { cloud: Cloud::new(points.expect("every point has the same dimension")), masses }
    }
}

/// The path from a problem's source, at time 0, to its target, at time 1.
#[derive(Clone, Debug)]
pub struct Interpolation {
    problem: Problem,
    plan: Vec<Shipment<f64>>,
    length: f64,
}

impl Interpolation {
    /// Solves the problem exactly and follows its plan. It must minimise between points, with `p >= 1`.
    pub fn solve(problem: &Problem, progress: &Progress) -> Result<Self, AnalysisError> {
        Self::along(problem, &metric_optimum(problem, progress)?.0)
    }

    /// Follows an optimum that was found for this same problem.
    pub fn along(problem: &Problem, optimum: &Optimum) -> Result<Self, AnalysisError> {
        metric_geometry(problem)?;
        let length = optimum.wasserstein.ok_or(AnalysisError::NoPoints)?;
        let in_floats = |link: &Shipment| Shipment { row: link.row, column: link.column, mass: link.mass.to_f64() };
        Ok(Interpolation { problem: problem.clone(), plan: optimum.plan.iter().map(in_floats).collect(), length })
    }

    /// `W_p` between the two ends.
    pub fn length(&self) -> f64 {
        self.length
    }

    /// The plan that is followed. [`Self::at`] has one atom for each of its shipments, in this order.
    pub fn plan(&self) -> &[Shipment<f64>] {
        &self.plan
    }

    /// The measure `mu_t`. An image's atoms leave the grid as they move; nothing is binned.
    pub fn at(&self, time: f64) -> Result<Atoms, AnalysisError> {
        let (time, geometry) = (check_time(time)?, self.geometry());
        let moved = self.plan.iter().map(|link| {
            let ends = geometry.clouds.rows.point(link.row).iter().zip(geometry.clouds.columns.point(link.column));
            (ends.map(|(&from, &to)| between(from, to, time)), link.mass)
        });
        Ok(Atoms::collect(geometry.dimension(), moved))
    }

    /// The mixture `(1 - t) mu_0 + t mu_1`, in which nothing moves: the source's atoms, then the target's.
    pub fn cross_fade(&self, time: f64) -> Result<Atoms, AnalysisError> {
        let (time, geometry) = (check_time(time)?, self.geometry());
        let faded = Side::BOTH.into_iter().flat_map(|side| {
            let (cloud, share) = (&geometry.clouds[side], side.pick(1.0 - time, time));
            let masses = self.problem.masses(side).iter().enumerate();
            masses.map(move |(index, mass)| (cloud.point(index).iter().copied(), share * mass))
        });
        Ok(Atoms::collect(geometry.dimension(), faded))
    }

    fn geometry(&self) -> &Geometry {
        self.problem.geometry().expect("an interpolation is made only from points")
    }
}

/// Refuses a time outside `[0, 1]`.
pub(crate) fn check_time(time: f64) -> Result<f64, AnalysisError> {
    if (0.0..=1.0).contains(&time) { Ok(time) } else { Err(AnalysisError::BadTime(time)) }
}

/// `(1 - t) x + t y`, exact at both ends and where `x = y`.
pub(crate) fn between(from: f64, to: f64, time: f64) -> f64 {
    if time == 1.0 { to } else { from + time * (to - from) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::examples::weighted_points;

    fn path(problem: &Problem) -> Interpolation {
        Interpolation::solve(problem, &Progress::default()).unwrap()
    }

    fn distance(from: Atoms, to: Atoms, power: f64) -> f64 {
        let problem = Problem::from_points(from.cloud, to.cloud, power).supply(from.masses).demand(to.masses);
        path(&problem.build().unwrap()).length()
    }

    /// `W_p^p` is compared, as the root would magnify rounding near zero.
    #[track_caller]
    fn assert_constant_speed(problem: &Problem) {
        let (path, power) = (path(problem), problem.geometry().unwrap().power);
        for time in [0.0, 0.1, 0.5, 0.75, 1.0] {
            for end in [0.0, 1.0] {
                let found = distance(path.cross_fade(end).unwrap(), path.at(time).unwrap(), power);
                let expected = (time - end).abs() * path.length();
                assert!((found.powf(power) - expected.powf(power)).abs() < 1e-10, "{found} {expected} at {time}");
            }
        }
    }

    #[test]
    fn points_move_at_constant_speed() {
        for seed in 0..36 {
            let (dimension, power) = (1 + seed as usize % 3, [1.0, 1.5, 2.0, 3.0][seed as usize % 4]);
            assert_constant_speed(&weighted_points(seed, dimension, power));
        }
    }

    #[test]
    fn an_image_moves_at_constant_speed() {
        let image = Problem::from_points(Cloud::grid(2, 3), Cloud::grid(3, 2), 2.0);
        let image = image.supply([3.0, 0.0, 1.0, 2.0, 5.0, 0.0]).demand([0.0, 1.0, 0.0, 4.0, 4.0, 2.0]);
        assert_constant_speed(&image.build().unwrap());
    }

    #[test]
    fn a_cross_fade_is_not_a_shortest_path() {
        let [source, target] = [0.0, 4.0].map(|x| Cloud::new(ndarray::array![[x]]));
        let path = path(&Problem::from_points(source, target, 2.0).build().unwrap());
        assert_eq!(distance(path.at(0.0).unwrap(), path.at(0.25).unwrap(), 2.0), 1.0);
        assert_eq!(distance(path.at(0.0).unwrap(), path.cross_fade(0.25).unwrap(), 2.0), 2.0);
    }

    #[test]
    fn it_is_refused_where_there_is_no_distance() {
        let refusal = |problem: Problem| Interpolation::solve(&problem, &Progress::default()).unwrap_err();
        let points = weighted_points(0, 2, 2.0);
        assert_eq!(refusal(Problem::from_costs(ndarray::array![[1.0]]).build().unwrap()), AnalysisError::NoPoints);
        assert_eq!(refusal(points.to_builder().maximize(true).build().unwrap()), AnalysisError::Maximising);
        assert_eq!(refusal(weighted_points(0, 2, 0.5)), AnalysisError::ConcaveCost(0.5));
        assert_eq!(path(&points).at(1.5), Err(AnalysisError::BadTime(1.5)));
        assert!(path(&points).cross_fade(f64::NAN).is_err());
    }
}
