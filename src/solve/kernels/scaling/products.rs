//! Rows of a kernel stored in single precision: packing them, and multiplying by them with sums in double.

use fearless_simd::{dispatch, f64x8, prelude::*};
use fearless_simd_macros::simd;

use crate::solve::kernels::level;

const LANES: usize = 8;
/// A sparse cell costs about as much as this many dense ones.
const SPARSE_COST: usize = 7;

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

/// Appends every cell, scaled. Subnormal numbers, which are slow, become zero.
pub fn pack_dense(cells: &[f64], scale: f64, packed: &mut Vec<f32>) {
    #[simd]
    fn run<S: Simd>(_: S, cells: &[f64], scale: f64, packed: &mut [f32]) {
        for (packed, cell) in packed.iter_mut().zip(cells) {
            *packed = if cell * scale > f64::from(f32::MIN_POSITIVE) { cell * scale } else { 0.0 } as f32;
        }
    }
    let start = packed.len();
    packed.resize(start + cells.len(), 0.0);
    dispatch!(level::current(), simd => run(simd, cells, scale, &mut packed[start..]));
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
    // Four rows at a time share their loads of the vector and the sums.
    let (width, mut index) = (vector.len(), 0);
    while (index + 4) * width <= packed.len() {
        multiply_group::<S, 4>(simd, packed, index, vector, sums, weigh);
        index += 4;
    }
    while index * width < packed.len() {
        multiply_group::<S, 1>(simd, packed, index, vector, sums, weigh);
        index += 1;
    }
}

#[inline(always)]
fn multiply_group<S: Simd, const ROWS: usize>(
    simd: S,
    packed: &[f32],
    first: usize,
    vector: &[f64],
    sums: &mut [f64],
    weigh: &mut dyn FnMut(usize, f64) -> f64,
) {
    let width = vector.len();
    let (vector, last_vector) = vector.as_chunks::<LANES>();
    let (sums, last_sums) = sums[..width].as_chunks_mut::<LANES>();
    let mut rows: [(&[[f32; LANES]], &[f32]); ROWS] = [(&[], &[]); ROWS];
    for (index, row) in rows.iter_mut().enumerate() {
        *row = packed[(first + index) * width..][..width].as_chunks();
    }

    let mut dots = [f64x8::splat(simd, 0.0); ROWS];
    for (chunk, values) in vector.iter().enumerate() {
        let values = f64x8::load_array_ref(simd, values);
        for (dot, (row, _)) in dots.iter_mut().zip(rows) {
            *dot = widened(simd, &row[chunk]).mul_add(values, *dot);
        }
    }
    let mut weights = [0.0; ROWS];
    for (index, (_, last)) in rows.into_iter().enumerate() {
        let tail: f64 = last.iter().zip(last_vector).map(|(&cell, value)| f64::from(cell) * value).sum();
        weights[index] = weigh(first + index, dots[index].reduce_sum() + tail);
        last_sums.iter_mut().zip(last).for_each(|(sum, &cell)| *sum += weights[index] * f64::from(cell));
    }
    for (chunk, sums) in sums.iter_mut().enumerate() {
        let mut sum = f64x8::load_array_ref(simd, sums);
        for (weight, (row, _)) in weights.into_iter().zip(rows) {
            sum = widened(simd, &row[chunk]).mul_add(weight, sum);
        }
        sum.store_array(sums);
    }
}

#[inline(always)]
fn widened<S: Simd>(simd: S, cells: &[f32; LANES]) -> f64x8<S> {
    let (low, high) = fearless_simd::f32x8::load_array_ref(simd, cells).widen();
    low.combine(high)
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
