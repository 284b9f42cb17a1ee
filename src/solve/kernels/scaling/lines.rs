//! Sums and extremes along whole lines.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::solve::kernels::level;

/// `sums += weight * values`.
pub fn add_multiple(sums: &mut [f64], weight: f64, values: &[f64]) {
    #[simd]
    fn run<S: Simd>(_: S, sums: &mut [f64], weight: f64, values: &[f64]) {
        for (sum, value) in sums.iter_mut().zip(values) {
            *sum += weight * value;
        }
    }
    dispatch!(level::current(), simd => run(simd, sums, weight, values));
}

/// `sum(left * right)` over the length of `right`. Zero times +inf is zero: an empty cell costs nothing.
pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    #[simd]
    fn run<S: Simd>(simd: S, left: &[f64], right: &[f64]) -> f64 {
        let ((left, last_left), (right, last_right)) = (left[..right.len()].as_chunks(), right.as_chunks());
        let mut sum = f64x8::splat(simd, 0.0);
        for (left, right) in left.iter().zip(right) {
            let left = f64x8::load_array_ref(simd, left);
            sum += left.simd_eq(0.0).select(left, left * f64x8::load_array_ref(simd, right));
        }
        let last = last_left.iter().zip(last_right).filter(|(left, _)| **left != 0.0);
        last.fold(sum.reduce_sum(), |sum, (left, right)| sum + left * right)
    }
    dispatch!(level::current(), simd => run(simd, left, right))
}

/// `sum(|left - right|)`.
pub fn distance(left: &[f64], right: &[f64]) -> f64 {
    #[simd]
    fn run<S: Simd>(simd: S, left: &[f64], right: &[f64]) -> f64 {
        let ((left, last_left), (right, last_right)) = (left.as_chunks(), right.as_chunks());
        let mut sum = f64x8::splat(simd, 0.0);
        for (left, right) in left.iter().zip(right) {
            sum += (f64x8::load_array_ref(simd, left) - f64x8::load_array_ref(simd, right)).abs();
        }
        last_left.iter().zip(last_right).fold(sum.reduce_sum(), |sum, (left, right)| sum + (left - right).abs())
    }
    dispatch!(level::current(), simd => run(simd, left, right))
}

/// The largest allowed cost, and whether any cell is forbidden.
pub fn dearest(costs: &[f64]) -> (f64, bool) {
    #[simd]
    fn run<S: Simd>(simd: S, costs: &[f64]) -> (f64, bool) {
        let ((costs, last), none) = (costs.as_chunks(), f64x8::splat(simd, f64::NEG_INFINITY));
        let (mut allowed, mut all) = (none, none);
        for costs in costs {
            let costs = f64x8::load_array_ref(simd, costs);
            (allowed, all) = (allowed.max(costs.simd_lt(f64::INFINITY).select(costs, none)), all.max(costs));
        }
        let allowed = last.iter().copied().filter(|cost| cost.is_finite()).fold(allowed.reduce_max(), f64::max);
        (allowed, all.reduce_max() == f64::INFINITY || last.contains(&f64::INFINITY))
    }
    dispatch!(level::current(), simd => run(simd, costs))
}
