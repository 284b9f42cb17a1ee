//! The plan at one choice of column potentials: its exact sums, and a cheap copy to search near it.

use std::ops::Range;

use super::Regularised;
use crate::problem::{Side, Sides};
use crate::solve::kernels::scaling::{
    ColumnTerms, RowTerms, Threshold, add_multiple, add_up, exponentiate, least_difference, map_blocks, multiply_dense,
    multiply_sparse, pack_dense, pack_sparse, row_blocks,
};

/// A copy with less work in it than this many dense cells is multiplied on one thread.
const LEAST_SHARED_WORK: usize = 1 << 18;
/// A smaller share of the mass is raised to this, so that its line fits in single precision.
const LEAST_SHARE: f64 = 1e-20;

/// The plan `a b exp((f + g - c) / eps)` for shares `a` and `b` of the mass, where `f` makes every row right.
///
/// The copy holds each row over its own sum, in single precision and without its negligible cells. It only guides
/// the search: [`Self::sums`] and the final check are taken in double precision from the costs.
pub struct Anchor {
    pub task: Regularised,
    pub shares: Sides<Vec<f64>>,
    /// `f` and `g`. Both are 0 for a line with no mass.
    pub potentials: Sides<Vec<f64>>,
    /// The column sums.
    pub sums: Vec<f64>,
    log_demand: Vec<f64>,
    blocks: Vec<Block>,
}

#[derive(Default)]
struct Block {
    rows: Range<usize>,
    dense_rows: Vec<usize>,
    dense: Vec<f32>,
    sparse_rows: Vec<(usize, Range<usize>)>,
    sparse: Vec<(u32, f32)>,
}

impl Anchor {
    /// An anchor that has yet to be moved to its first place.
    pub fn new(task: Regularised) -> Self {
        let share = |&mass: &f64| if mass > 0.0 { (mass / task.total).max(LEAST_SHARE) } else { 0.0 };
        let shares: Sides<Vec<f64>> = Sides::from_fn(|side| task.table.masses(side).iter().map(share).collect());
        let log_demand = shares.columns.iter().map(|share| share.ln()).collect();
        let blocks =
            row_blocks(task.table.shape()).into_iter().map(|rows| Block { rows, ..Block::default() }).collect();
        Anchor { task, shares, potentials: Sides::default(), sums: Vec::new(), log_demand, blocks }
    }

    /// One pass over the costs. The copy drops the cells below `negligible` times the shares of both their lines.
    pub fn move_to(&mut self, g: Vec<f64>, negligible: f64) {
        let Anchor { task, shares, log_demand, blocks, .. } = self;
        let (live, width) = (task.without_empty_lines(Side::Columns, |column| g[column]), g.len());
        let columns = ColumnTerms { potentials: &live, logs: log_demand, sharpness: task.sharpness() };
        let fill = |block: &mut Block| {
            let (mut cells, mut sums) = (vec![0.0; width], vec![0.0; width]);
            block.clear();
            let f = block.rows.clone().map(|row| {
                let share = shares.rows[row];
                if share == 0.0 {
                    return 0.0;
                }
                let costs = task.costs(row);
                let offset = least_difference(&costs, &live);
                let sum = exponentiate(&costs, RowTerms { offset, ..RowTerms::default() }, columns, &mut cells).mass;
                let sum = sum.clamp(f64::MIN_POSITIVE, f64::MAX);
                add_multiple(&mut sums, share / sum, &cells);
                let threshold = Threshold { least: negligible * sum, reach: share.recip(), masses: &shares.columns };
                block.push(row, &cells, sum.recip(), threshold);
                offset - task.epsilon * sum.ln()
            });
            (f.collect(), sums)
        };
        let (f, sums) = add_up(map_blocks(blocks.iter_mut().collect(), fill));
        (self.potentials, self.sums) = (Sides { rows: f, columns: g }, sums);
    }

    /// The error that rounding the potentials alone can cause.
    pub fn resolution(&self) -> f64 {
        let lines = Side::BOTH.into_iter().flat_map(|side| self.shares[side].iter().zip(&self.potentials[side]));
        let size: f64 = lines.map(|(share, potential)| share * potential.abs()).sum();
        f64::EPSILON * (size * self.task.sharpness() + 16.0)
    }

    /// The column potentials after scaling each column by `e^step`.
    pub fn stepped(&self, steps: &[f64]) -> Vec<f64> {
        self.potentials.columns.iter().zip(steps).map(|(g, step)| g + self.task.epsilon * step).collect()
    }

    /// One fused pass over the copy: each row's product with `vector`, and the sum of the rows, each weighted by
    /// `weigh(row, product)`. A row with no mass has a product of 1.
    pub fn multiply(&self, vector: &[f64], weigh: impl Fn(usize, f64) -> f64 + Sync) -> Sides<Vec<f64>> {
        let work: usize = self.blocks.iter().map(|block| block.dense.len() + 7 * block.sparse.len()).sum();
        let groups = (work / LEAST_SHARED_WORK.max(32 * vector.len())).clamp(1, self.blocks.len());
        let groups = self.blocks.chunks(self.blocks.len().div_ceil(groups)).collect();
        let (rows, columns) = add_up(map_blocks(groups, |blocks: &[Block]| {
            let first = blocks[0].rows.start;
            let mut products = vec![1.0; blocks[blocks.len() - 1].rows.end - first];
            let mut sums = vec![0.0; vector.len()];
            let mut note = |row: usize, product| {
                products[row - first] = product;
                weigh(row, product)
            };
            for block in blocks {
                multiply_dense(&block.dense, vector, &mut sums, |index, product| {
                    note(block.dense_rows[index], product)
                });
                for (row, cells) in &block.sparse_rows {
                    multiply_sparse(&block.sparse[cells.clone()], vector, &mut sums, |product| note(*row, product));
                }
            }
            (products, sums)
        }));
        Sides { rows, columns }
    }

    /// The copy with its columns multiplied by `scalings` and its rows then made right: each row's sum before that,
    /// over its share, and the column sums after.
    pub fn scaled_sums(&self, scalings: &[f64]) -> Sides<Vec<f64>> {
        let mut sums = self.multiply(scalings, |row, sum| self.shares.rows[row] / sum.max(f64::MIN_POSITIVE));
        sums.columns.iter_mut().zip(scalings).for_each(|(sum, scaling)| *sum *= scaling);
        sums
    }

    /// Shows `visit` each row of the copy, as its cells that are not zero.
    pub fn for_each_row(&self, mut visit: impl FnMut(usize, &[(u32, f32)])) {
        let mut listed = Vec::new();
        for block in &self.blocks {
            for (&row, cells) in block.dense_rows.iter().zip(block.dense.chunks(self.sums.len())) {
                listed.clear();
                listed.extend((0..).zip(cells.iter().copied()).filter(|&(_, cell)| cell > 0.0));
                visit(row, &listed);
            }
            block.sparse_rows.iter().for_each(|(row, cells)| visit(*row, &block.sparse[cells.clone()]));
        }
    }

    pub fn stored_cells(&self) -> usize {
        self.blocks.iter().map(|block| block.dense.len() + block.sparse.len()).sum()
    }
}

impl Block {
    /// Keeps the memory, since touching fresh pages costs as much as filling them.
    fn clear(&mut self) {
        self.dense_rows.clear();
        self.dense.clear();
        self.sparse_rows.clear();
        self.sparse.clear();
    }

    fn push(&mut self, row: usize, cells: &[f64], scale: f64, threshold: Threshold) {
        let start = self.sparse.len();
        if pack_sparse(cells, scale, threshold, &mut self.sparse) {
            self.sparse_rows.push((row, start..self.sparse.len()));
        } else {
            self.dense.reserve_exact(self.rows.len() * cells.len() - self.dense.len());
            pack_dense(cells, scale, &mut self.dense);
            self.dense_rows.push(row);
        }
    }
}
