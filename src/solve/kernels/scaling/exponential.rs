//! A row of an entropic plan, straight from the costs.

use std::f64::consts::LOG2_E;

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::solve::kernels::level;

/// Two vectors at a time, so that one's instructions fill the waits between the other's.
const LANES: usize = 16;
/// Exponents are clamped to these. At the lower one, `2^k` has all its bits clear, so the cell is exactly zero.
const LOWEST: f64 = -709.0;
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
    /// `-sum(P ln P)`.
    pub entropy: f64,
}

/// Fills `plan` with one row of the plan, and gives its sum and entropy. A cost of +inf, or a term of -inf, gives
/// exactly zero. `upcoming` is the costs that will be wanted next, which are fetched meanwhile.
pub fn exponentiate([costs, upcoming]: [&[f64]; 2], row: RowTerms, columns: ColumnTerms, plan: &mut [f64]) -> RowTally {
    dispatch!(level::current(), simd => exponentiate_with(simd, [costs, upcoming], row, columns, plan))
}

/// Two short loops over a row in cache beat one long loop, whose chain of dependent instructions stalls the processor.
#[simd]
fn exponentiate_with<S: Simd>(
    simd: S,
    [costs, upcoming]: [&[f64]; 2],
    row: RowTerms,
    columns: ColumnTerms,
    plan: &mut [f64],
) -> RowTally {
    for (((exponent, cost), potential), log) in plan.iter_mut().zip(costs).zip(columns.potentials).zip(columns.logs) {
        let exact = ((potential + row.potential) - (cost - row.offset)) * columns.sharpness + (log + row.log);
        // The comparison is false for NaN too, which is what an overflow in an empty line leaves.
        let raised = if exact > LOWEST { exact } else { LOWEST };
        *exponent = if raised < HIGHEST { raised } else { HIGHEST };
    }

    let ((chunks, last), (upcoming, _)) = (plan.as_chunks_mut::<LANES>(), upcoming.as_chunks::<LANES>());
    let (mut sums, mut fetched) = ([f64x8::splat(simd, 0.0); 2], 0);
    for (index, chunk) in chunks.iter_mut().enumerate() {
        exponentiate_in_place(simd, chunk, &mut sums);
        fetched ^= upcoming.get(index).map_or(0, |costs| costs[0].to_bits() ^ costs[LANES / 2].to_bits());
    }
    std::hint::black_box(fetched);
    if !last.is_empty() {
        let mut padded = std::array::from_fn(|lane| last.get(lane).copied().unwrap_or(LOWEST));
        exponentiate_in_place(simd, &mut padded, &mut sums);
        last.copy_from_slice(&padded[..last.len()]);
    }
    RowTally { mass: sums[0].reduce_sum(), entropy: -sums[1].reduce_sum() }
}

#[inline(always)]
fn exponentiate_in_place<S: Simd>(simd: S, chunk: &mut [f64; LANES], [mass, negentropy]: &mut [f64x8<S>; 2]) {
    let (front, back) = chunk.split_at_mut(LANES / 2);
    let (x, y) = (f64x8::from_slice(simd, front), f64x8::from_slice(simd, back));
    if x.max(y).simd_le(LOWEST).all_true() {
        return chunk.fill(0.0);
    }
    let (x, y) = (exp(simd, x), exp(simd, y));
    *mass += x + y;
    *negentropy += x.mul_add(f64x8::from_slice(simd, front), y * f64x8::from_slice(simd, back));
    x.store_slice(front);
    y.store_slice(back);
}

/// `e^x = 2^k e^r` with `|r| <= ln(2) / 2`, where Taylor's series to `r^12` is exact to rounding.
#[inline(always)]
fn exp<S: Simd>(simd: S, x: f64x8<S>) -> f64x8<S> {
    /// Adding this rounds to a whole number, and leaves it with the exponent's bias in the lowest bits.
    const ROUNDER: f64 = (3u64 << 51) as f64 + 1023.0;
    /// ln 2 in two parts, the first short enough for its product with `k` to be exact.
    const LN_2_HEAD: f64 = 0.693_147_180_369_123_8;
    const LN_2_TAIL: f64 = 1.908_214_929_270_587_7e-10;
    const TAYLOR: [f64; 13] = {
        let (mut terms, mut power) = ([1.0; 13], 1);
        while power < terms.len() {
            terms[power] = terms[power - 1] / power as f64;
            power += 1;
        }
        terms
    };

    let rounded = x.mul_add(LOG2_E, ROUNDER);
    let k = rounded - ROUNDER;
    let r = k.mul_add(-LN_2_TAIL, k.mul_add(-LN_2_HEAD, x));
    // Estrin's scheme: short chains that run side by side.
    let square = r * r;
    let (fourth, mut series) = (square * square, f64x8::splat(simd, TAYLOR[12]));
    for power in [8, 4, 0] {
        let low = r.mul_add(TAYLOR[power + 1], TAYLOR[power]);
        let high = r.mul_add(TAYLOR[power + 3], TAYLOR[power + 2]);
        series = series.mul_add(fourth, high.mul_add(square, low));
    }
    series * f64x8::from_bits(rounded.to_bits() << 52)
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
            let tally = exponentiate([&costs, &[]], RowTerms::default(), columns, &mut plan);
            for (cost, cell) in costs.iter().zip(&plan) {
                let expected = if -cost > LOWEST { (-cost).exp() } else { 0.0 };
                assert!((cell - expected).abs() <= 4.0 * f64::EPSILON * expected, "exp(-{cost}) is not {cell}");
            }
            assert!((tally.mass / plan.iter().sum::<f64>() - 1.0).abs() < 1e-14);
        });
    }
}
