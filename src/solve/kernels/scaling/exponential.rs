//! A row of an entropic plan, straight from the costs.

use std::f64::consts::LOG2_E;

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::solve::kernels::level;

const LANES: usize = 8;
/// Below this exponent a cell is zero, which keeps slow subnormal numbers out.
const LOWEST: f64 = -708.0;
const HIGHEST: f64 = 709.0;

/// A row's part in the exponent `((potential + g) - (c - offset)) * sharpness + log + log_g`.
///
/// Rounding is magnified by `sharpness`, so the order matters. With no offset this is `f + g - c` as a user would
/// compute it. With no potential it is exactly zero wherever `g` is a column minimum of `c - offset`.
#[derive(Clone, Copy, Debug, Default)]
pub struct RowTerms {
    pub offset: f64,
    pub potential: f64,
    pub log: f64,
}

/// The columns' part in the exponent.
#[derive(Clone, Copy, Debug)]
pub struct ColumnTerms<'a> {
    pub potentials: &'a [f64],
    pub logs: &'a [f64],
    /// `1 / eps`.
    pub sharpness: f64,
}

/// Sums along one row of a plan.
#[derive(Clone, Copy, Debug)]
pub struct RowTally {
    /// `sum(P)`.
    pub mass: f64,
    /// `sum(c P)`.
    pub cost: f64,
    /// `-sum(P ln P)`.
    pub entropy: f64,
}

/// Fills `plan` with one row of the plan. A cost of +inf, or a term of -inf, gives exactly zero.
pub fn exponentiate(costs: &[f64], row: RowTerms, columns: ColumnTerms, plan: &mut [f64]) -> RowTally {
    dispatch!(level::current(), simd => exponentiate_with(simd, costs, row, columns, plan))
}

#[simd]
fn exponentiate_with<S: Simd>(
    simd: S,
    costs: &[f64],
    row: RowTerms,
    columns: ColumnTerms,
    plan: &mut [f64],
) -> RowTally {
    let mut sums = [f64x8::splat(simd, 0.0); 3];
    let (costs, last_costs) = costs.as_chunks::<LANES>();
    let (potentials, last_potentials) = columns.potentials.as_chunks::<LANES>();
    let (logs, last_logs) = columns.logs.as_chunks::<LANES>();
    let (plan, last_plan) = plan.as_chunks_mut::<LANES>();
    for (((costs, potentials), logs), plan) in costs.iter().zip(potentials).zip(logs).zip(plan) {
        cells(simd, [costs, potentials, logs], row, columns.sharpness, &mut sums).store_array(plan);
    }
    if !last_costs.is_empty() {
        let last = [&padded(last_costs, f64::INFINITY), &padded(last_potentials, 0.0), &padded(last_logs, 0.0)];
        let cells = cells(simd, last, row, columns.sharpness, &mut sums);
        last_plan.copy_from_slice(&cells.as_slice()[..last_costs.len()]);
    }
    RowTally { mass: sums[0].reduce_sum(), cost: sums[1].reduce_sum(), entropy: -sums[2].reduce_sum() }
}

#[inline(always)]
fn padded(values: &[f64], filler: f64) -> [f64; LANES] {
    std::array::from_fn(|lane| values.get(lane).copied().unwrap_or(filler))
}

#[inline(always)]
fn cells<S: Simd>(
    simd: S,
    [costs, potentials, logs]: [&[f64; LANES]; 3],
    row: RowTerms,
    sharpness: f64,
    [mass, cost, negentropy]: &mut [f64x8<S>; 3],
) -> f64x8<S> {
    let costs = f64x8::load_array_ref(simd, costs);
    let slack = (f64x8::load_array_ref(simd, potentials) + row.potential) - (costs - row.offset);
    let exponent = slack.mul_add(sharpness, f64x8::load_array_ref(simd, logs) + row.log);
    // The comparison is false for NaN too, which is what an overflow in an empty line leaves.
    let (counts, zero) = (exponent.simd_gt(LOWEST), f64x8::splat(simd, 0.0));
    let exponent = counts.select(exponent.min(HIGHEST), zero);
    let plan = counts.select(exp(simd, exponent), zero);
    *mass += plan;
    *cost = plan.mul_add(counts.select(costs, zero), *cost);
    *negentropy = plan.mul_add(exponent, *negentropy);
    plan
}

/// `e^x = 2^k e^r` with `|r| <= ln(2) / 2`, where Taylor's series to `r^13` is exact to rounding.
#[inline(always)]
fn exp<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    /// Adding this rounds to a whole number, and leaves it with the exponent's bias in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    /// ln 2 in two parts, the first short enough for its product with `k` to be exact.
    const LN_2_HEAD: f64 = 0.693_147_180_369_123_8;
    const LN_2_TAIL: f64 = 1.908_214_929_270_587_7e-10;
    const TAYLOR: [f64; 14] = {
        let (mut terms, mut power) = ([1.0; 14], 1);
        while power < terms.len() {
            terms[power] = terms[power - 1] / power as f64;
            power += 1;
        }
        terms
    };

    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let k = rounded - ROUNDER;
    let r = k.mul_add(-LN_2_TAIL, k.mul_add(-LN_2_HEAD, x));
    // The even and the odd terms are two chains that run side by side.
    let square = r * r;
    let (mut even, mut odd) = (f64x8::splat(simd, TAYLOR[12]), f64x8::splat(simd, TAYLOR[13]));
    for pair in (0..6).rev() {
        even = even.mul_add(square, TAYLOR[2 * pair]);
        odd = odd.mul_add(square, TAYLOR[2 * pair + 1]);
    }
    odd.mul_add(r, even) * f64x8::from_bits(rounded.to_bits() << 52)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_matches_the_scalar_exponential_at_every_level() {
        level::at_every_level(|| {
            let mut costs: Vec<f64> = (0..1003).map(|index| f64::from(index) * 1.4101 - 706.0).collect();
            costs.extend([0.0, 709.0, 1e308, f64::INFINITY]);
            let (zeros, mut plan) = (vec![0.0; costs.len()], vec![f64::NAN; costs.len()]);
            let columns = ColumnTerms { potentials: &zeros, logs: &zeros, sharpness: 1.0 };
            let tally = exponentiate(&costs, RowTerms::default(), columns, &mut plan);
            for (cost, cell) in costs.iter().zip(&plan) {
                let expected = if -cost > LOWEST { (-cost).exp() } else { 0.0 };
                assert!((cell - expected).abs() <= 3.0 * f64::EPSILON * expected, "exp(-{cost}) is not {cell}");
            }
            assert!((tally.mass / plan.iter().sum::<f64>() - 1.0).abs() < 1e-14);
        });
    }
}
