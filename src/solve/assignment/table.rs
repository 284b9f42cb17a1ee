//! The costs as the solver reads them: with no more rows than columns.

use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::precision::Offsets;
use crate::problem::Side;
use crate::solve::kernels::PARALLEL_CELLS;

/// Rows of a transposed table that share their cache lines, and so are gathered together.
const BAND: usize = 8;
/// Gathered rows may be kept in this many cells and a sixth of the table.
const SPARE_CELLS: usize = 2_000_000;

pub struct Table<'a> {
    stored: &'a [f64],
    pub rows: usize,
    pub columns: usize,
    /// The side of the stored table that plays the rows.
    pub side: Side,
    offsets: Option<&'a Offsets>,
    /// The first bands of a transposed table, each kept from when one of its rows is first read alone.
    bands: Vec<OnceLock<Vec<f64>>>,
}

impl<'a> Table<'a> {
    pub fn new(stored: &'a [f64], (height, width): (usize, usize), offsets: Option<&'a Offsets>) -> Self {
        let side = if height <= width { Side::Rows } else { Side::Columns };
        let (rows, columns) = side.cell(height, width);
        let kept = side.pick(0, (SPARE_CELLS + stored.len() / 6) / (BAND * columns));
        Table { stored, rows, columns, side, offsets, bands: vec![OnceLock::new(); kept.min(rows.div_ceil(BAND))] }
    }

    /// How many columns are left over.
    pub fn spares(&self) -> usize {
        self.columns - self.rows
    }

    #[inline]
    pub fn cost(&self, row: usize, column: usize) -> f64 {
        let cost = self.stored[self.side.pick(row * self.columns + column, column * self.rows + row)];
        self.offsets.map_or(cost, |offsets| offsets.reduce(cost, row, column))
    }

    #[inline]
    pub fn row<'b>(&'b self, row: usize, buffer: &'b mut Vec<f64>) -> &'b [f64] {
        if let Some(band) = self.bands.get(row / BAND) {
            let first = row / BAND * BAND;
            band.get_or_init(|| self.read(first..self.rows.min(first + BAND), buffer).to_vec());
        }
        self.read(row..row + 1, buffer)
    }

    /// Calls `visit` on each row whose item `is_wanted`, on all threads if the table is large.
    pub fn for_rows<T: Send>(
        &self,
        items: &mut [T],
        is_wanted: impl Fn(&T) -> bool + Sync,
        visit: impl Fn(usize, &[f64], &mut T, &mut Vec<usize>) + Sync,
    ) {
        let are_short = 4 * BAND * self.columns <= SPARE_CELLS;
        let height = if are_short && self.side == Side::Columns { BAND } else { 1 };
        let visit_band = |(buffer, scratch): &mut (Vec<f64>, Vec<usize>), (band, items): (usize, &mut [T])| {
            let first = band * height;
            if items.iter().any(&is_wanted) {
                let rows = self.read(first..first + items.len(), buffer).chunks(self.columns);
                let wanted = (first..).zip(rows).zip(items).filter(|(_, item)| height == 1 || is_wanted(item));
                wanted.for_each(|((row, costs), item)| visit(row, costs, item, scratch));
            }
        };
        // Each thread has a buffer of its own, which for very long rows would be too much memory.
        if self.stored.len() >= PARALLEL_CELLS && (are_short || self.side == Side::Rows) {
            items.par_chunks_mut(height).enumerate().for_each_init(Default::default, visit_band);
        } else {
            let mut buffers = Default::default();
            items.chunks_mut(height).enumerate().for_each(|band| visit_band(&mut buffers, band));
        }
    }

    /// Some rows of one band, one after another.
    #[inline]
    fn read<'b>(&'b self, rows: Range<usize>, buffer: &'b mut Vec<f64>) -> &'b [f64] {
        let cells = rows.len() * self.columns;
        if let Some(band) = self.bands.get(rows.start / BAND).and_then(OnceLock::get) {
            return &band[rows.start % BAND * self.columns..][..cells];
        }
        match (self.side, self.offsets) {
            (Side::Rows, None) => return &self.stored[rows.start * self.columns..][..cells],
            (Side::Rows, Some(_)) => self.stored[rows.start * self.columns..][..cells].clone_into(buffer),
            (Side::Columns, _) => self.gather(rows.clone(), buffer),
        }
        if let Some(offsets) = self.offsets {
            rows.zip(buffer.chunks_mut(self.columns)).for_each(|(row, costs)| offsets.reduce_row(costs, row));
        }
        buffer
    }

    fn gather(&self, rows: Range<usize>, buffer: &mut Vec<f64>) {
        /// Stored rows are taken a tile at a time, so that their cache lines last until every row has its part.
        const TILE: usize = 64;
        buffer.resize(rows.len() * self.columns, 0.0);
        for (tile, stored) in self.stored.chunks(TILE * self.rows).enumerate() {
            for (row, costs) in rows.clone().zip(buffer.chunks_exact_mut(self.columns)) {
                let lines = stored.chunks_exact(self.rows);
                costs[tile * TILE..].iter_mut().zip(lines).for_each(|(cost, line)| *cost = line[row]);
            }
        }
    }
}
