//! The problem file.

mod numbers;
mod read;
mod write;

pub(super) use read::read;
pub use write::{write_json_list, write_json_number, write_problem};

/// The version that is written, and the newest that is read.
const VERSION: u32 = 1;
