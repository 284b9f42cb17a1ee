//! Shortest augmenting paths for a table so narrow that a whole row costs less to read than a shortlist does to keep.

use fearless_simd::{dispatch, f64x8, prelude::*, u64x8};
use fearless_simd_macros::simd;

use super::market::Matching;
use super::start;
use super::table::Table;
use crate::solve::kernels::level;

/// A set of columns, as one bit for each.
type Columns = u64;
pub const MAX_COLUMNS: usize = Columns::BITS as usize;
const LANES: usize = 8;

/// One number for each column, in whole vectors.
type Line<T> = [[T; LANES]; MAX_COLUMNS / LANES];
const UNREACHED: Line<f64> = [[f64::INFINITY; LANES]; MAX_COLUMNS / LANES];

struct Paths {
    /// Rows of `width` vectors, padded with forbidden cells.
    costs: Vec<[f64; LANES]>,
    width: usize,
    potentials: Line<f64>,
    free: Columns,
    holders: [usize; MAX_COLUMNS],
    held: Vec<usize>,
    distances: Line<f64>,
    /// The distances of the columns that are not yet settled.
    open: Line<f64>,
    /// The row that each reached column would pass to.
    heirs: Line<u64>,
}

pub fn solve(table: &Table) -> Option<Matching> {
    let width = table.columns.div_ceil(LANES);
    let (mut costs, mut buffer) = (vec![[f64::INFINITY; LANES]; table.rows * width], Vec::new());
    for (row, padded) in costs.chunks_mut(width).enumerate() {
        padded.as_flattened_mut()[..table.columns].copy_from_slice(table.row(row, &mut buffer));
    }
    let mut paths = Paths {
        costs,
        width,
        potentials: Line::default(),
        free: Columns::MAX,
        holders: [0; MAX_COLUMNS],
        held: vec![0; table.rows],
        distances: UNREACHED,
        open: UNREACHED,
        heirs: Line::default(),
    };
    let mut potentials = start::potentials(table).columns;
    paths.potentials.as_flattened_mut()[..table.columns].copy_from_slice(&potentials);
    let is_solved = dispatch!(level::current(), simd => (0..table.rows).all(|row| paths.augment(simd, row)));
    potentials.copy_from_slice(&paths.potentials.as_flattened()[..table.columns]);
    (is_solved && potentials.iter().all(|g| g.is_finite())).then_some(Matching { columns: paths.held, potentials })
}

impl Paths {
    /// Assigns a free row, or returns false if no free column can be reached from it.
    #[simd]
    fn augment<S: Simd>(&mut self, simd: S, first: usize) -> bool {
        self.distances[..self.width].fill([f64::INFINITY; LANES]);
        self.open[..self.width].fill([f64::INFINITY; LANES]);
        // Distances count from the first row's least value, so that a huge row does not blur the others.
        let mut radius = self.relax(simd, first, 0.0, f64::NEG_INFINITY);
        if self.nearest(simd, radius) & self.free == 0 {
            self.distances[..self.width].fill([f64::INFINITY; LANES]);
            radius = self.relax(simd, first, -radius, 0.0);
        }
        let mut column = loop {
            if !radius.is_finite() {
                return false;
            }
            let nearest = self.nearest(simd, radius);
            if nearest & self.free != 0 {
                break (nearest & self.free).trailing_zeros() as usize;
            }
            let column = nearest.trailing_zeros() as usize;
            let row = self.holders[column];
            self.open.as_flattened_mut()[column] = f64::INFINITY;
            let value = self.costs[row * self.width..].as_flattened()[column] - self.potentials.as_flattened()[column];
            radius = self.relax(simd, row, radius - value, radius);
        };
        for (potentials, distances) in self.potentials.iter_mut().zip(&self.distances[..self.width]) {
            let fall = (f64x8::splat(simd, radius) - f64x8::load_array_ref(simd, distances)).max(0.0);
            (f64x8::load_array_ref(simd, potentials) - fall).store_array(potentials);
        }
        self.free &= !(1 << column);
        loop {
            let row = self.heirs.as_flattened()[column] as usize;
            self.holders[column] = row;
            column = std::mem::replace(&mut self.held[row], column);
            if row == first {
                return true;
            }
        }
    }

    /// Offers every column its value in `row` plus `offset`, but no less than `radius`. Returns the least open distance.
    #[inline(always)]
    fn relax<S: Simd>(&mut self, simd: S, row: usize, offset: f64, radius: f64) -> f64 {
        let mut least = f64x8::splat(simd, f64::INFINITY);
        let cells = self.costs[row * self.width..][..self.width].iter().zip(&self.potentials);
        let labels = self.distances.iter_mut().zip(&mut self.open).zip(&mut self.heirs);
        for ((costs, potentials), ((distances, open), heirs)) in cells.zip(labels) {
            let offers = f64x8::load_array_ref(simd, costs) - f64x8::load_array_ref(simd, potentials) + offset;
            // An overflow gives NaN, which this keeps, and which is then closer than nothing.
            let offers = offers.simd_lt(radius).select(f64x8::splat(simd, radius), offers);
            let known = f64x8::load_array_ref(simd, distances);
            let is_closer = offers.simd_lt(known);
            is_closer.select(offers, known).store_array(distances);
            is_closer.select(u64x8::splat(simd, row as u64), u64x8::load_array_ref(simd, heirs)).store_array(heirs);
            let keys = is_closer.select(offers, f64x8::load_array_ref(simd, open));
            keys.store_array(open);
            least = least.min(keys);
        }
        least.reduce_min()
    }

    #[inline(always)]
    fn nearest<S: Simd>(&self, simd: S, radius: f64) -> Columns {
        let mut nearest = 0;
        for open in self.open[..self.width].iter().rev() {
            nearest = (nearest << LANES) | f64x8::load_array_ref(simd, open).simd_eq(radius).to_bitmask();
        }
        nearest
    }
}
