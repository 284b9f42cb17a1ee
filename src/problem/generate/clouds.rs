//! Generated point clouds. Each function draws one point of one side.

use std::f64::consts::{PI, TAU};

use ndarray::Array2;

use super::Random;
use crate::problem::{Cloud, Problem, ProblemBuilder, Side};

/// Two clouds of equal atoms under the squared distance.
pub fn pair<const DIMENSION: usize>(
    (sources, targets): (usize, usize),
    random: &mut Random,
    draw: fn(Side, &mut Random) -> [f64; DIMENSION],
) -> ProblemBuilder {
    let mut cloud = |side, count| {
        let points: Vec<[f64; DIMENSION]> = (0..count).map(|_| draw(side, random)).collect();
        Cloud::new(Array2::from(points))
    };
    Problem::from_points(cloud(Side::Rows, sources), cloud(Side::Columns, targets), 2.0)
}

/// A round Gaussian at the origin, and a sheared one at (5, 1).
pub fn gaussians(side: Side, random: &mut Random) -> [f64; 2] {
    let (x, y) = (random.normal(), random.normal());
    side.pick([0.7 * x, 0.7 * y], [5.0 + 0.5 * x, 1.0 - 0.8 * x + 0.6 * y])
}

/// Two half circles that hook into each other.
pub fn moons(side: Side, random: &mut Random) -> [f64; 2] {
    let [x, y] = near_circle(PI, 0.06, random);
    side.pick([x, y], [1.0 - x, 0.5 - y])
}

/// A blob, and a circle round it.
pub fn ring(side: Side, random: &mut Random) -> [f64; 2] {
    match side {
        Side::Rows => [0.2 * random.normal(), 0.2 * random.normal()],
        Side::Columns => near_circle(TAU, 0.04, random),
    }
}

/// Two equally likely bumps, and three.
pub fn mixture(side: Side, random: &mut Random) -> [f64; 1] {
    let bumps: &[(f64, f64)] = side.pick(&[(-3.0, 0.5), (-0.5, 0.8)], &[(0.5, 0.3), (3.0, 0.7), (5.5, 0.4)]);
    let (mean, deviation) = bumps[random.below(bumps.len())];
    [mean + deviation * random.normal()]
}

fn near_circle(arc: f64, noise: f64, random: &mut Random) -> [f64; 2] {
    let (angle, radius) = (arc * random.unit(), 1.0 + noise * random.normal());
    [radius * libm::cos(angle), radius * libm::sin(angle)]
}
