//! Searching a row for its cheapest columns at given potentials.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use super::level;

/// The least of `costs[j] - potentials[j]`.
pub fn least(costs: &[f64], potentials: &[f64]) -> f64 {
    dispatch!(level::current(), simd => least_with(simd, costs, potentials))
}

#[simd]
fn least_with<S: Simd>(simd: S, costs: &[f64], potentials: &[f64]) -> f64 {
    let ((costs, last_costs), (potentials, last_potentials)) = (costs.as_chunks(), potentials.as_chunks());
    let mut least = f64x8::splat(simd, f64::INFINITY);
    for (costs, potentials) in costs.iter().zip(potentials) {
        least = least.min(f64x8::load_array_ref(simd, costs) - f64x8::load_array_ref(simd, potentials));
    }
    last_costs.iter().zip(last_potentials).fold(least.reduce_min(), |least, (cost, g)| least.min(cost - g))
}
