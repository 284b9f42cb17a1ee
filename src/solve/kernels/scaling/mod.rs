//! The passes of matrix scaling, shared by the Sinkhorn stepper and the fast solver.

mod blocks;
mod exponential;
mod lines;
mod products;

pub use blocks::{add_up, map_blocks, row_blocks};
pub use exponential::{ColumnTerms, RowTally, RowTerms, exponentiate};
pub use lines::{add_multiple, dearest, distance, dot};
pub use products::{SPARSE_COST, Threshold, multiply_dense, multiply_sparse, pack_dense, pack_sparse};
