//! A cheap copy of a plan, to search on: single precision, and without its negligible cells where they are most.

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use crate::problem::Sides;
use crate::solve::kernels::scaling::{
    SPARSE_COST, Threshold, add_up, map_blocks, multiply_dense, multiply_sparse, pack_dense, pack_sparse, row_blocks,
};

/// Less work than this many dense cells is not worth a thread.
const LEAST_SHARED_WORK: usize = 1 << 18;

pub struct Sketch {
    width: usize,
    /// Room for every row in full. Each block fills its own part from the front, and the rest is never touched.
    dense: MmapMut,
    blocks: Vec<Block>,
}

#[derive(Default)]
struct Block {
    rows: Range<usize>,
    dense_rows: Vec<usize>,
    sparse_rows: Vec<(usize, Range<usize>)>,
    sparse: Vec<(u32, f32)>,
}

/// Writes the rows of one block.
pub struct Writer<'a> {
    block: &'a mut Block,
    dense: &'a mut [f32],
}

impl Writer<'_> {
    pub fn rows(&self) -> Range<usize> {
        self.block.rows.clone()
    }

    /// Stores `scale * cells`.
    pub fn push(&mut self, row: usize, cells: &[f64], scale: f64, threshold: Threshold) {
        let Block { dense_rows, sparse_rows, sparse, .. } = self.block;
        let start = sparse.len();
        if pack_sparse(cells, scale, threshold, sparse) {
            sparse_rows.push((row, start..sparse.len()));
        } else {
            pack_dense(cells, scale, &mut self.dense[dense_rows.len() * cells.len()..][..cells.len()]);
            dense_rows.push(row);
        }
    }
}

impl Sketch {
    pub fn new((rows, width): (usize, usize)) -> Self {
        let dense = MmapMut::map_anon(rows * width * size_of::<f32>()).expect("memory for half a table");
        // Touching small pages for the first time would take longer than an easy solve. The advice may be declined.
        #[cfg(target_os = "linux")]
        dense.advise(memmap2::Advice::HugePage).ok();
        let blocks = row_blocks((rows, width)).into_iter().map(|rows| Block { rows, ..Block::default() }).collect();
        Sketch { width, dense, blocks }
    }

    /// Empties the sketch, keeping its memory.
    pub fn rewrite(&mut self) -> Vec<Writer<'_>> {
        let parts = cast_slice_mut(&mut self.dense).chunks_mut(self.blocks[0].rows.len() * self.width);
        let writers = self.blocks.iter_mut().zip(parts).map(|(block, dense)| {
            block.dense_rows.clear();
            block.sparse_rows.clear();
            block.sparse.clear();
            Writer { block, dense }
        });
        writers.collect()
    }

    /// One fused pass: each row's product with `vector`, and the sum of the rows, each weighted by
    /// `weigh(row, product)`. A row that was not written has a product of 1.
    pub fn multiply(&self, vector: &[f64], weigh: impl Fn(usize, f64) -> f64 + Sync) -> Sides<Vec<f64>> {
        let work = self.dense_cells() + SPARSE_COST * self.sparse_cells();
        let groups = (work / LEAST_SHARED_WORK.max(32 * self.width)).clamp(1, self.blocks.len());
        let groups = self.blocks.chunks(self.blocks.len().div_ceil(groups)).collect();
        let (rows, columns) = add_up(map_blocks(groups, |blocks: &[Block]| {
            let first = blocks[0].rows.start;
            let mut products = vec![1.0; blocks[blocks.len() - 1].rows.end - first];
            let mut sums = vec![0.0; self.width];
            let mut note = |row: usize, product| {
                products[row - first] = product;
                weigh(row, product)
            };
            for block in blocks {
                let dense = self.dense_part(block);
                multiply_dense(dense, vector, &mut sums, |index, product| note(block.dense_rows[index], product));
                for (row, cells) in &block.sparse_rows {
                    multiply_sparse(&block.sparse[cells.clone()], vector, &mut sums, |product| note(*row, product));
                }
            }
            (products, sums)
        }));
        Sides { rows, columns }
    }

    /// Shows `visit` each row, as the columns and values of its cells that are not zero.
    pub fn for_each_row(&self, mut visit: impl FnMut(usize, &[(u32, f32)])) {
        let mut listed = Vec::new();
        for block in &self.blocks {
            for (&row, cells) in block.dense_rows.iter().zip(self.dense_part(block).chunks(self.width)) {
                listed.clear();
                listed.extend((0..).zip(cells.iter().copied()).filter(|&(_, cell)| cell > 0.0));
                visit(row, &listed);
            }
            block.sparse_rows.iter().for_each(|(row, cells)| visit(*row, &block.sparse[cells.clone()]));
        }
    }

    pub fn dense_cells(&self) -> usize {
        self.blocks.iter().map(|block| block.dense_rows.len() * self.width).sum()
    }

    pub fn sparse_cells(&self) -> usize {
        self.blocks.iter().map(|block| block.sparse.len()).sum()
    }

    fn dense_part(&self, block: &Block) -> &[f32] {
        &cast_slice(&self.dense)[block.rows.start * self.width..][..block.dense_rows.len() * self.width]
    }
}
