//! Searching a row for its cheapest columns at given potentials.
//!
//! A column's value is `costs[j] - potentials[j]`. Every kernel gives the same result at every level of instructions.

use fearless_simd::{dispatch, f64x8, mask64x8, prelude::*};
use fearless_simd_macros::simd;

use super::level;

const LANES: usize = 8;
/// As many values as fit in registers at once.
pub const GROUP: usize = 32;
/// The most columns that one bit mask describes.
const WORD: usize = u64::BITS as usize;

/// The least value in a row.
pub fn least(costs: &[f64], potentials: &[f64]) -> f64 {
    // Adding zero turns -0, which `min` may or may not prefer, into 0.
    dispatch!(level::current(), simd => least_of_group(simd, &class_minima(simd, costs, potentials))) + 0.0
}

/// The least value in a row, and a cut that `count` columns or a few more are at or below. `count` is at most [`GROUP`].
pub fn least_and_cut(costs: &[f64], potentials: &[f64], count: usize) -> (f64, f64) {
    dispatch!(level::current(), simd => {
        let minima = class_minima(simd, costs, potentials);
        (least_of_group(simd, &minima), ranked(simd, &minima, count))
    })
}

/// The first column whose value is at most `limit`.
pub fn first_up_to(costs: &[f64], potentials: &[f64], limit: f64) -> Option<usize> {
    let mut first = None;
    dispatch!(level::current(), simd => words_up_to(simd, costs, potentials, limit, |start, bits| {
        first = set_bits(start, bits).next();
        first.is_none()
    }));
    first
}

/// Lists the columns whose value is at most `limit`.
pub fn list_up_to(costs: &[f64], potentials: &[f64], limit: f64, found: &mut Vec<usize>) {
    found.clear();
    dispatch!(level::current(), simd => words_up_to(simd, costs, potentials, limit, |start, bits| {
        found.extend(set_bits(start, bits));
        true
    }));
}

/// Lists the columns whose value plus `offset` is less than both their own distance and `limit`.
pub fn list_closer(
    costs: &[f64],
    potentials: &[f64],
    offset: f64,
    distances: &[f64],
    limit: f64,
    found: &mut Vec<usize>,
) {
    found.clear();
    dispatch!(level::current(), simd => closer(simd, [costs, potentials, distances], offset, limit, found));
}

/// Lowers each of `minima` to `costs[j] - offset` where that is less.
pub fn lower_to(minima: &mut [f64], costs: &[f64], offset: f64) {
    dispatch!(level::current(), simd => lower(simd, minima, costs, offset));
}

/// The least of a group of keys.
#[inline(always)]
pub fn least_of_group<S: Simd>(simd: S, keys: &[f64; GROUP]) -> f64 {
    load(simd, keys, 0).min(load(simd, keys, 1)).min(load(simd, keys, 2).min(load(simd, keys, 3))).reduce_min()
}

/// A bit for each place in a group where `key` stands.
#[inline(always)]
pub fn places_of<S: Simd>(simd: S, keys: &[f64; GROUP], key: f64) -> u32 {
    bit_mask::<S, GROUP>(
        #[inline(always)]
        |part| load(simd, keys, part).simd_eq(key),
    ) as u32
}

/// The lesser of two numbers in one instruction, where `f64::min` spends three on NaN.
#[inline(always)]
pub fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The least value among the columns with each remainder modulo [`GROUP`].
#[simd]
fn class_minima<S: Simd>(simd: S, costs: &[f64], potentials: &[f64]) -> [f64; GROUP] {
    let (costs, last_costs) = costs.as_chunks::<GROUP>();
    let (potentials, last_potentials) = potentials.as_chunks::<GROUP>();
    let mut vectors = [f64x8::splat(simd, f64::INFINITY); GROUP / LANES];
    for (costs, potentials) in costs.iter().zip(potentials) {
        for (part, least) in vectors.iter_mut().enumerate() {
            *least = least.min(load(simd, costs, part) - load(simd, potentials, part));
        }
    }
    let mut minima = [0.0; GROUP];
    for (least, lanes) in vectors.iter().zip(minima.as_chunks_mut().0) {
        least.store_array(lanes);
    }
    for ((least, cost), potential) in minima.iter_mut().zip(last_costs).zip(last_potentials) {
        *least = lesser(cost - potential, *least);
    }
    minima
}

/// The largest of the `count` least values. Counting beats selection here, having no branch to mispredict.
#[simd]
fn ranked<S: Simd>(_: S, values: &[f64; GROUP], count: usize) -> f64 {
    let mut smaller = [0; GROUP];
    for other in values {
        for (smaller, value) in smaller.iter_mut().zip(values) {
            *smaller += usize::from(other < value);
        }
    }
    let negated =
        values.iter().zip(smaller).map(|(value, smaller)| if smaller < count { -value } else { f64::INFINITY });
    -negated.fold(f64::INFINITY, lesser)
}

/// Hands `visit` each word's first column and its bits for the values up to `limit`, until it returns false.
#[simd]
fn words_up_to<S: Simd>(
    simd: S,
    costs: &[f64],
    potentials: &[f64],
    limit: f64,
    mut visit: impl FnMut(usize, u64) -> bool,
) {
    let (costs, last_costs) = costs.as_chunks::<WORD>();
    let (potentials, last_potentials) = potentials.as_chunks::<WORD>();
    for (word, (costs, potentials)) in costs.iter().zip(potentials).enumerate() {
        let bits = bit_mask::<S, WORD>(
            #[inline(always)]
            |part| (load(simd, costs, part) - load(simd, potentials, part)).simd_le(limit),
        );
        if !visit(word * WORD, bits) {
            return;
        }
    }
    let values = last_costs.iter().zip(last_potentials).map(|(cost, potential)| cost - potential);
    visit(costs.len() * WORD, values.enumerate().fold(0, |bits, (bit, value)| bits | u64::from(value <= limit) << bit));
}

#[simd]
fn closer<S: Simd>(simd: S, rows: [&[f64]; 3], offset: f64, limit: f64, found: &mut Vec<usize>) {
    let [costs, potentials, distances] = rows.map(|row| row.as_chunks::<WORD>().0);
    for (word, ((costs, potentials), distances)) in costs.iter().zip(potentials).zip(distances).enumerate() {
        let bits = bit_mask::<S, WORD>(
            #[inline(always)]
            |part| {
                let offers = load(simd, costs, part) - load(simd, potentials, part) + offset;
                offers.simd_lt(load(simd, distances, part).min(limit))
            },
        );
        found.extend(set_bits(word * WORD, bits));
    }
    let [costs, potentials, distances] = rows;
    let rest = costs.len() / WORD * WORD..costs.len();
    found.extend(rest.filter(|&j| costs[j] - potentials[j] + offset < lesser(distances[j], limit)));
}

#[simd]
fn lower<S: Simd>(_: S, minima: &mut [f64], costs: &[f64], offset: f64) {
    for (least, cost) in minima.iter_mut().zip(costs) {
        *least = lesser(cost - offset, *least);
    }
}

#[inline(always)]
fn load<S: Simd, const N: usize>(simd: S, values: &[f64; N], part: usize) -> f64x8<S> {
    f64x8::load_array_ref(simd, &values.as_chunks().0[part])
}

#[inline(always)]
fn bit_mask<S: Simd, const BITS: usize>(mask_of_part: impl Fn(usize) -> mask64x8<S>) -> u64 {
    let mut bits = 0;
    for part in 0..BITS / LANES {
        bits |= mask_of_part(part).to_bitmask() << (part * LANES);
    }
    bits
}

#[inline(always)]
fn set_bits(start: usize, mut bits: u64) -> impl Iterator<Item = usize> {
    (0..bits.count_ones()).map(move |_| {
        let bit = bits.trailing_zeros() as usize;
        bits &= bits - 1;
        start + bit
    })
}
