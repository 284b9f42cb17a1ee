//! The passes of matrix scaling, shared by the Sinkhorn stepper and the fast solver.

mod blocks;
mod exponential;
mod lines;

pub use blocks::{add_up, map_blocks, row_blocks};
pub use exponential::{ColumnTerms, RowTally, RowTerms, exponentiate};
pub use lines::{add_multiple, dot, least_difference, lower_to_differences};
