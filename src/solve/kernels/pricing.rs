//! Pricing a row for the network simplex: which of its cells have the least `cost - potential`.

use fearless_simd::{dispatch, f64x8, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::level;

/// A column, and its `cost - potential`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    pub value: f64,
    pub column: usize,
}

/// Finds a row's best offers, in buffers that serve one row after another.
#[derive(Default)]
pub struct Pricer {
    minima: Vec<f64>,
    offers: Vec<Offer>,
}

impl Pricer {
    /// The `count` least finite offers, in no order. Ties go to the first columns from about `start` onwards,
    /// so that rows which start at different places do not all ask for the same columns.
    pub fn best(&mut self, costs: &[f64], potentials: &[f64], count: usize, start: usize) -> &[Offer] {
        self.offers.clear();
        dispatch!(level::current(), simd => {
            let bound = bound(simd, costs, potentials, count, &mut self.minima);
            collect(simd, costs, potentials, bound, count, start, &mut self.offers);
        });
        if self.offers.len() > count {
            let turn = start % self.offers.len();
            self.offers.rotate_left(turn);
            self.offers.select_nth_unstable_by(count, |a, b| a.value.total_cmp(&b.value));
            self.offers.truncate(count);
        }
        &self.offers
    }
}

/// A value that at least `count` offers reach and few more do. The columns are dealt into more than
/// `count` piles, and it is the `count`-th least of the piles' minima.
#[simd]
fn bound<S: Simd>(simd: S, costs: &[f64], potentials: &[f64], count: usize, minima: &mut Vec<f64>) -> f64 {
    // An odd number of vectors keeps the piles from lining up with the columns of an image.
    let vectors = count.div_ceil(4) | 1;
    let (costs, potentials) = (costs.as_chunks::<8>().0, potentials.as_chunks::<8>().0);
    if costs.len() < vectors {
        return f64::MAX;
    }
    minima.clear();
    minima.resize(8 * vectors, f64::MAX);
    for (costs, potentials) in costs.chunks(vectors).zip(potentials.chunks(vectors)) {
        for ((costs, potentials), minima) in costs.iter().zip(potentials).zip(minima.as_chunks_mut::<8>().0) {
            let values = f64x8::load_array_ref(simd, costs) - f64x8::load_array_ref(simd, potentials);
            values.min(f64x8::load_array_ref(simd, minima)).store_array(minima);
        }
    }
    *minima.select_nth_unstable_by(count - 1, f64::total_cmp).1
}

/// Gathers every offer below `bound`, and those equal to it until there are `count`.
#[simd]
fn collect<S: Simd>(
    simd: S,
    costs: &[f64],
    potentials: &[f64],
    mut bound: f64,
    count: usize,
    start: usize,
    offers: &mut Vec<Offer>,
) {
    let (cost_vectors, potential_vectors) = (costs.as_chunks::<8>().0, potentials.as_chunks::<8>().0);
    let offer = |column: usize| Offer { value: costs[column] - potentials[column], column };
    let strictly_below = bound.next_down();
    for range in [start / 8..cost_vectors.len(), 0..start / 8] {
        let vectors = cost_vectors[range.clone()].iter().zip(&potential_vectors[range.clone()]);
        for (index, (costs, potentials)) in range.zip(vectors) {
            let values = f64x8::load_array_ref(simd, costs) - f64x8::load_array_ref(simd, potentials);
            let mut lanes = values.simd_le(bound).to_bitmask();
            while lanes != 0 {
                offers.push(offer(8 * index + lanes.trailing_zeros() as usize));
                lanes &= lanes - 1;
                if offers.len() == count {
                    bound = strictly_below;
                }
            }
        }
    }
    offers.extend((8 * cost_vectors.len()..costs.len()).map(offer).filter(|offer| offer.value <= bound));
}

/// Calls `found` for each column that sets a record: one whose value is below `limit` and below all before it.
/// The last is the least of all, and the first is as good as picked at random from those below the limit.
/// The scan goes round from `start`, and forgets its record after every `stretch` columns.
pub fn records(costs: &[f64], potentials: &[f64], limit: f64, start: usize, stretch: usize, found: impl FnMut(usize)) {
    dispatch!(level::current(), simd => records_with(simd, costs, potentials, limit, start, stretch, found));
}

#[simd]
fn records_with<S: Simd>(
    simd: S,
    costs: &[f64],
    potentials: &[f64],
    limit: f64,
    start: usize,
    stretch: usize,
    mut found: impl FnMut(usize),
) {
    const BLOCK: usize = 16;
    let (cost_blocks, potential_blocks) = (costs.as_chunks::<BLOCK>().0, potentials.as_chunks::<BLOCK>().0);
    let (mut record, mut expiry) = (limit, 0);
    let mut passed = 0;
    for range in [start / BLOCK..cost_blocks.len(), 0..start / BLOCK] {
        let blocks = cost_blocks[range.clone()].iter().zip(&potential_blocks[range.clone()]);
        for (index, (costs, potentials)) in range.zip(blocks) {
            let low = f64x8::from_slice(simd, &costs[..8]) - f64x8::from_slice(simd, &potentials[..8]);
            let high = f64x8::from_slice(simd, &costs[8..]) - f64x8::from_slice(simd, &potentials[8..]);
            let least = low.min(high);
            passed += BLOCK;
            if passed > expiry {
                (record, expiry) = (limit, expiry + stretch.max(BLOCK));
            }
            if least.simd_lt(record).any_true() {
                record = least.reduce_min();
                let lanes = low.simd_eq(record).to_bitmask() | high.simd_eq(record).to_bitmask() << 8;
                let lanes = (lanes as u16).rotate_right(start as u32);
                found(BLOCK * index + (start + lanes.trailing_zeros() as usize) % BLOCK);
            }
        }
    }
    (BLOCK * cost_blocks.len()..costs.len())
        .filter(|&column| costs[column] - potentials[column] < limit)
        .for_each(found);
}

/// Where `wanted` is, which must be somewhere.
#[inline]
pub fn position(nodes: &[u32], wanted: u32) -> usize {
    dispatch!(level::current(), simd => position_with(simd, nodes, wanted))
}

#[simd]
fn position_with<S: Simd>(simd: S, nodes: &[u32], wanted: u32) -> usize {
    let (blocks, rest) = nodes.as_chunks::<32>();
    for (index, block) in blocks.iter().enumerate() {
        let low = u32x16::from_slice(simd, &block[..16]).simd_eq(wanted);
        let high = u32x16::from_slice(simd, &block[16..]).simd_eq(wanted);
        if (low | high).any_true() {
            return 32 * index + (low.to_bitmask() | high.to_bitmask() << 16).trailing_zeros() as usize;
        }
    }
    32 * blocks.len() + rest.iter().take_while(|&&node| node != wanted).count()
}

/// Lowers each column's potential until `row_potential + potential <= cost`.
pub fn lower_to_fit(costs: &[f64], row_potential: f64, potentials: &mut [f64]) {
    dispatch!(level::current(), simd => lower_with(simd, costs, row_potential, potentials));
}

#[simd]
fn lower_with<S: Simd>(_: S, costs: &[f64], row_potential: f64, potentials: &mut [f64]) {
    for (potential, cost) in potentials.iter_mut().zip(costs) {
        let limit = cost - row_potential;
        *potential = if limit < *potential { limit } else { *potential };
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    #[test]
    fn every_level_agrees_with_a_plain_search() {
        level::at_every_level(|| {
            let random = &mut Pcg64::seed_from_u64(1);
            for length in 1..300 {
                let mut draw =
                    |levels| (0..length).map(|_| f64::from(random.random_range(0..levels))).collect::<Vec<_>>();
                let (mut costs, potentials) = (draw(2 + length as u32 % 50), draw(3));
                costs.iter_mut().step_by(1 + length % 4).for_each(|cost| *cost = f64::INFINITY);
                let value = |column: usize| costs[column] - potentials[column];
                let mut expected: Vec<f64> = (0..length).map(value).filter(|value| value.is_finite()).collect();
                expected.sort_by(f64::total_cmp);
                let (count, start) = (random.random_range(1..20), random.random_range(0..length));

                let mut best: Vec<f64> = Pricer::default()
                    .best(&costs, &potentials, count, start)
                    .iter()
                    .map(|offer| value(offer.column))
                    .collect();
                best.sort_by(f64::total_cmp);
                assert_eq!(best, expected[..count.min(expected.len())]);

                let mut found = Vec::new();
                records(&costs, &potentials, 4.0, start, 40, |column| found.push(value(column)));
                assert!(found.iter().all(|&value| value < 4.0));
                assert_eq!(found.into_iter().reduce(f64::min), expected.first().copied().filter(|&least| least < 4.0));

                let nodes: Vec<u32> = (0..length as u32).collect();
                assert_eq!(position(&nodes, start as u32), start);
            }
        });
    }
}
