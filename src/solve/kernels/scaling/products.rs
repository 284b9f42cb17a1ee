//! Rows of a kernel stored in single precision: packing them, and multiplying by them with sums in double.

use fearless_simd::{dispatch, f64x4, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::solve::kernels::level;

const LANES: usize = 8;
/// Dense rows are taken this many at a time, to share their loads of the vector and the sums.
const GROUP: usize = 4;
/// A sparse cell costs about as much as this many dense ones.
pub const SPARSE_COST: usize = 7;

/// A cell matters if it is above `least * min(1, reach * masses[column])`.
#[derive(Clone, Copy)]
pub struct Threshold<'a> {
    pub least: f64,
    pub reach: f64,
    pub masses: &'a [f64],
}

/// Appends the columns and scaled values of the cells that matter, unless they are too many to be worth listing.
pub fn pack_sparse(cells: &[f64], scale: f64, threshold: Threshold, packed: &mut Vec<(u32, f32)>) -> bool {
    #[simd]
    fn run<S: Simd>(simd: S, cells: &[f64], scale: f64, threshold: Threshold, packed: &mut Vec<(u32, f32)>) -> bool {
        let Threshold { least, reach, masses } = threshold;
        let ((chunks, last), (mass_chunks, _)) = (cells.as_chunks::<LANES>(), masses.as_chunks::<LANES>());
        let most = cells.len() / SPARSE_COST;
        let mut count = 0;
        for (cells, masses) in chunks.iter().zip(mass_chunks) {
            count += mattering(simd, cells, masses, least, reach).count_ones() as usize;
            if count > most {
                return false;
            }
        }
        let entry = |column: usize| (column as u32, (cells[column] * scale) as f32);
        for (index, (cells, masses)) in chunks.iter().zip(mass_chunks).enumerate() {
            let mut lanes = mattering(simd, cells, masses, least, reach);
            while lanes != 0 {
                packed.push(entry(index * LANES + lanes.trailing_zeros() as usize));
                lanes &= lanes - 1;
            }
        }
        let tail = cells.len() - last.len()..cells.len();
        packed.extend(tail.filter(|&column| cells[column] > least * (reach * masses[column]).min(1.0)).map(entry));
        true
    }
    dispatch!(level::current(), simd => run(simd, cells, scale, threshold, packed))
}

#[inline(always)]
fn mattering<S: Simd>(simd: S, cells: &[f64; LANES], masses: &[f64; LANES], least: f64, reach: f64) -> u64 {
    let floor = (f64x8::load_array_ref(simd, masses) * reach).min(1.0) * least;
    f64x8::load_array_ref(simd, cells).simd_gt(floor).to_bitmask()
}

/// Stores every cell, scaled. Subnormal numbers, which are slow, become zero.
pub fn pack_dense(cells: &[f64], scale: f64, packed: &mut [f32]) {
    #[simd]
    fn run<S: Simd>(_: S, cells: &[f64], scale: f64, packed: &mut [f32]) {
        for (packed, cell) in packed.iter_mut().zip(cells) {
            *packed = if cell * scale > f64::from(f32::MIN_POSITIVE) { cell * scale } else { 0.0 } as f32;
        }
    }
    dispatch!(level::current(), simd => run(simd, cells, scale, packed));
}

/// For each of the consecutive rows in `packed`: adds `weigh(index, row · vector)` times the row to `sums`.
pub fn multiply_dense(packed: &[f32], vector: &[f64], sums: &mut [f64], mut weigh: impl FnMut(usize, f64) -> f64) {
    dispatch!(level::current(), simd => multiply_dense_with(simd, packed, vector, sums, &mut weigh));
}

#[simd]
fn multiply_dense_with<S: Simd>(
    simd: S,
    packed: &[f32],
    vector: &[f64],
    sums: &mut [f64],
    weigh: &mut dyn FnMut(usize, f64) -> f64,
) {
    // While one group streams in from memory for its products, the one before, still in cache, joins the sums.
    let (width, rows) = (vector.len(), packed.len() / vector.len());
    let chunks = width / 4;
    let (vector, sums) = (vector.as_chunks::<4>(), sums[..width].as_chunks_mut::<4>());
    let row = |index: usize| &packed[index.min(rows - 1) * width..][..width];
    let mut weights = [0.0; GROUP];
    for first in (0..rows + GROUP).step_by(GROUP).filter(|_| rows > 0) {
        let (mut fresh, mut cached) = ([&[[0.0; 4]][..]; GROUP], [&[[0.0; 4]][..]; GROUP]);
        for member in 0..GROUP {
            fresh[member] = &row(first + member).as_chunks().0[..chunks];
            cached[member] = &row(first.saturating_sub(GROUP) + member).as_chunks().0[..chunks];
        }
        let mut dots = [f64x4::splat(simd, 0.0); GROUP];
        for chunk in 0..chunks {
            let values = f64x4::load_array_ref(simd, &vector.0[chunk]);
            let mut sum = f64x4::load_array_ref(simd, &sums.0[chunk]);
            for member in 0..GROUP {
                dots[member] = widened(simd, fresh[member][chunk]).mul_add(values, dots[member]);
                sum = widened(simd, cached[member][chunk]).mul_add(weights[member], sum);
            }
            sum.store_array(&mut sums.0[chunk]);
        }
        // Past the last row, the group is filled with repeats that have no weight.
        weights = [0.0; GROUP];
        for (member, index) in (first..rows).take(GROUP).enumerate() {
            let last = row(index)[4 * chunks..].iter().map(|&cell| f64::from(cell));
            let tail: f64 = last.clone().zip(vector.1).map(|(cell, value)| cell * value).sum();
            weights[member] = weigh(index, dots[member].reduce_sum() + tail);
            sums.1.iter_mut().zip(last).for_each(|(sum, cell)| *sum += weights[member] * cell);
        }
    }
}

#[inline(always)]
fn widened<S: Simd>(simd: S, [a, b, c, d]: [f32; 4]) -> f64x4<S> {
    f64x4::load_array(simd, [a.into(), b.into(), c.into(), d.into()])
}

/// Adds `weigh(row · vector)` times the row to `sums`.
#[inline]
pub fn multiply_sparse(row: &[(u32, f32)], vector: &[f64], sums: &mut [f64], weigh: impl FnOnce(f64) -> f64) {
    let term = |&(column, cell): &(u32, f32)| f64::from(cell) * vector[column as usize];
    let (quads, last) = row.as_chunks::<4>();
    let dot: f64 = quads.iter().map(|[a, b, c, d]| (term(a) + term(b)) + (term(c) + term(d))).sum();
    let weight = weigh(dot + last.iter().map(term).sum::<f64>());
    for &(column, cell) in row {
        sums[column as usize] += weight * f64::from(cell);
    }
}
