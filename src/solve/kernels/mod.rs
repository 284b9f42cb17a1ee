//! Loops over whole rows, in the widest vector instructions that the machine has.

pub mod level;
pub mod pricing;
pub mod scaling;
pub mod scan;

/// A pass over fewer cells than this is over before another thread would have woken to share it.
pub const PARALLEL_CELLS: usize = 1 << 18;
