//! The closed form of `W_2` between two Gaussians, in any dimension:
//!
//! `W_2^2 = |m_0 - m_1|^2 + tr A + tr B - 2 tr (A^1/2 B A^1/2)^1/2`.
//!
//! With `A = X'X` and `B = Y'Y`, the last trace is the sum of the singular values of `X Y'`. Working on such
//! factors needs no matrix square root, and stays accurate when a covariance is singular.

use ndarray::{Array1, Array2, ArrayView2, ArrayViewMut1, Axis, Zip, aview1, s};

use super::metric_geometry;
use crate::problem::{Problem, ROUNDING, Side};
use crate::solve::{Cancelled, Progress};

/// `W_2` between the Gaussians that have the means and covariances of the problem's two measures, or `None` unless
/// it minimises between points with `p = 2`. It is never more than the problem's own `W_2` (Gelbrich's bound).
///
/// ```
/// use couplet::analysis::gaussian::distance;
/// use couplet::ndarray::array;
/// use couplet::{Cloud, Problem, Progress};
///
/// // The means are 0 and 3, and the standard deviations 1 and 5.
/// let (source, target) = (Cloud::new(array![[-1.0], [1.0]]), Cloud::new(array![[-2.0], [8.0]]));
/// let found = distance(&Problem::from_points(source, target, 2.0).build()?, &Progress::default())?;
/// assert!((found.unwrap() - 5.0).abs() < 1e-12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn distance(problem: &Problem, progress: &Progress) -> Result<Option<f64>, Cancelled> {
    let Some(geometry) = metric_geometry(problem).ok().filter(|geometry| geometry.power == 2.0) else {
        return Ok(None);
    };
    let fit = |side| Gaussian::fit(geometry.clouds[side].points(), problem.masses(side), progress);
    let (source, target) = (fit(Side::Rows)?, fit(Side::Columns)?);
    let likeness = singular_value_sum(source.shape.dot(&target.shape.t()), progress)?;
    let shift = (&source.mean - &target.mean).pow2().sum();
    let reshaping = 2.0 * (1.0 - likeness).max(0.0) * source.spread * target.spread;
    Ok(Some((shift + (source.spread - target.spread).powi(2) + reshaping).sqrt()))
}

/// The covariance is `spread^2 * shape' shape`, where the squares of `shape` sum to 1 so that none overflows.
struct Gaussian {
    mean: Array1<f64>,
    spread: f64,
    shape: Array2<f64>,
}

impl Gaussian {
    fn fit(points: ArrayView2<f64>, masses: &[f64], progress: &Progress) -> Result<Self, Cancelled> {
        let mean = aview1(masses).dot(&points);
        let mut factor = (&points - &mean) * aview1(masses).sqrt().insert_axis(Axis(1));
        if factor.nrows() > factor.ncols() {
            factor = triangular(factor, progress)?;
        }
        let spread = factor.pow2().sum().sqrt();
        Ok(Gaussian { mean, spread, shape: factor / spread.max(f64::MIN_POSITIVE) })
    }
}

/// The square `R` with `R'R = X'X`, by rotating each row of `X` into it (Givens).
fn triangular(mut tall: Array2<f64>, progress: &Progress) -> Result<Array2<f64>, Cancelled> {
    let mut square = Array2::<f64>::zeros((tall.ncols(), tall.ncols()));
    for mut row in tall.rows_mut() {
        progress.check()?;
        for (axis, mut pivot) in square.rows_mut().into_iter().enumerate() {
            let length = libm::hypot(pivot[axis], row[axis]);
            if length > 0.0 {
                let turn = (pivot[axis] / length, row[axis] / length);
                rotate(pivot.slice_mut(s![axis..]), row.slice_mut(s![axis..]), turn);
            }
        }
    }
    Ok(square)
}

/// Rotates pairs of rows until all are orthogonal, when their lengths are the singular values (Hestenes).
/// The squares of the entries must sum to at most 1.
fn singular_value_sum(matrix: Array2<f64>, progress: &Progress) -> Result<f64, Cancelled> {
    let wide = if matrix.nrows() > matrix.ncols() { matrix.t() } else { matrix.view() };
    let mut rows = wide.as_standard_layout().into_owned();
    let (count, tolerance) = (rows.nrows(), ROUNDING * rows.ncols() as f64);
    let mut is_orthogonal = false;
    while !is_orthogonal {
        is_orthogonal = true;
        for (first, second) in (0..count).flat_map(|second| (0..second).map(move |first| (first, second))) {
            progress.check()?;
            let (x, y) = rows.multi_slice_mut((s![first, ..], s![second, ..]));
            let (xx, xy, yy) = (x.dot(&x), x.dot(&y), y.dot(&y));
            if xy.abs() > tolerance * (xx * yy).sqrt().max(ROUNDING) {
                let (sine, cosine) = libm::sincos(0.5 * libm::atan2(2.0 * xy, xx - yy));
                rotate(x, y, (cosine, sine));
                is_orthogonal = false;
            }
        }
    }
    Ok(rows.rows().into_iter().map(|row| row.dot(&row).sqrt()).sum())
}

fn rotate(first: ArrayViewMut1<f64>, second: ArrayViewMut1<f64>, (cosine, sine): (f64, f64)) {
    Zip::from(first).and(second).for_each(|x, y| (*x, *y) = (cosine * *x + sine * *y, cosine * *y - sine * *x));
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;
    use crate::analysis::examples::weighted_points;
    use crate::analysis::metric_optimum;
    use crate::problem::Cloud;

    fn both_distances(problem: &Problem) -> (f64, f64) {
        let progress = Progress::default();
        (distance(problem, &progress).unwrap().unwrap(), metric_optimum(problem, &progress).unwrap().1)
    }

    /// `x -> Sx + b` with `S` positive semi-definite is an optimal map, for a cloud and for its Gaussian alike.
    #[test]
    fn it_is_exact_when_the_target_is_a_symmetric_stretch_of_the_source() {
        for seed in 0..24 {
            let points = weighted_points(seed, 1 + seed as usize % 12, 2.0);
            let (clouds, masses) = (&points.geometry().unwrap().clouds, points.masses(Side::Rows));
            let stretch = clouds.columns.points().t().dot(&clouds.columns.points());
            let target = Cloud::new(clouds.rows.points().dot(&stretch) + 1.0);
            let problem = Problem::from_points(clouds.rows.clone(), target, 2.0);
            let (closed_form, solved) =
                both_distances(&problem.supply(masses.to_vec()).demand(masses.to_vec()).build().unwrap());
            assert!((closed_form - solved).abs() < 1e-10 * solved, "{closed_form} {solved}");
        }
    }

    #[test]
    fn it_never_exceeds_the_distance_between_the_clouds() {
        for seed in 0..40 {
            let (closed_form, solved) = both_distances(&weighted_points(seed, 1 + seed as usize % 5, 2.0));
            assert!(closed_form <= solved + 1e-12, "{closed_form} {solved}");
        }
    }

    #[test]
    fn crossed_segments_share_nothing_at_any_scale() {
        for scale in [1e-100, 1.0, 1e150] {
            let (across, up) = (array![[-3.0, 0.0], [3.0, 0.0]] * scale, array![[0.0, -4.0], [0.0, 4.0]] * scale);
            let problem = Problem::from_points(Cloud::new(across), Cloud::new(up), 2.0).build().unwrap();
            assert!((distance(&problem, &Progress::default()).unwrap().unwrap() / scale - 5.0).abs() < 1e-12);
        }
    }

    #[test]
    fn other_powers_have_no_closed_form() {
        assert_eq!(distance(&weighted_points(0, 2, 1.0), &Progress::default()), Ok(None));
    }
}
