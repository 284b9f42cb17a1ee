//! Two clouds of many dimensions, seen in the plane that keeps most of their variance.

use ndarray::{Array1, Array2, Axis, concatenate, stack};

use crate::problem::generate::Random;
use crate::problem::{Cloud, Sides};
use crate::solve::{Cancelled, Progress};

/// Rounds of power iteration. Directions that this cannot tell apart are equally good to look along.
const ROUNDS: usize = 40;

pub struct Projection {
    /// The points' coordinates along the first two principal axes of both clouds together.
    pub clouds: Sides<Cloud>,
    /// The share of the variance that lies in that plane.
    pub kept_variance: f64,
}

pub fn project(clouds: &Sides<Cloud>, progress: &Progress) -> Result<Projection, Cancelled> {
    let mut pooled = concatenate![Axis(0), clouds.rows.points(), clouds.columns.points()];
    let mean = pooled.mean_axis(Axis(0)).expect("a cloud is never empty");
    pooled -= &mean;
    pooled /= pooled.fold(f64::MIN_POSITIVE, |largest, x| largest.max(x.abs()));
    let variance = pooled.pow2().sum();

    let mut remove_axis = |seed| {
        let axis = principal_axis(&pooled, seed, progress)?;
        pooled -= &(pooled.dot(&axis).insert_axis(Axis(1)) * &axis);
        Ok(axis)
    };
    let axes = stack![Axis(1), remove_axis(0)?, remove_axis(1)?];
    let kept_variance = if variance > 0.0 { 1.0 - pooled.pow2().sum() / variance } else { 1.0 };
    let clouds = Sides::from_fn(|side| Cloud::new((&clouds[side].points() - &mean).dot(&axes)));
    Ok(Projection { clouds, kept_variance })
}

/// The unit vector along which the centred points vary most, or zero if they vary only by rounding.
fn principal_axis(points: &Array2<f64>, seed: u64, progress: &Progress) -> Result<Array1<f64>, Cancelled> {
    let mut random = Random::new(seed);
    let mut axis = Array1::from_shape_simple_fn(points.ncols(), || random.normal());
    for _ in 0..ROUNDS {
        progress.check()?;
        axis = points.dot(&axis).dot(points);
        let length = axis.dot(&axis).sqrt();
        axis *= if length > f64::EPSILON { length.recip() } else { 0.0 };
    }
    Ok(axis)
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;
    use crate::problem::Geometry;

    #[test]
    fn points_in_a_plane_a_line_or_one_place_keep_their_distances() {
        let flat = Sides { rows: array![[0.0, 0.0], [4.0, 1.0], [1.0, 2.0]], columns: array![[9.0, -1.0], [5.0, 5.0]] };
        for [along, across] in [[1.0, 1.0], [1.0, 0.0], [0.0, 0.0]] {
            let tilt = array![[0.6 * along, 0.0, 0.8 * along, 0.0], [0.0, across, 0.0, across]];
            let space = Geometry { clouds: Sides::from_fn(|side| Cloud::new(flat[side].dot(&tilt) + 7.0)), power: 1.0 };
            let projection = project(&space.clouds, &Progress::default()).unwrap();
            assert!((projection.kept_variance - 1.0).abs() < 1e-12);
            let plane = Geometry { clouds: projection.clouds, power: 1.0 };
            for (row, column) in ndarray::indices((3, 2)) {
                assert!((plane.cost(row, column) - space.cost(row, column)).abs() < 1e-9);
            }
        }
    }
}
