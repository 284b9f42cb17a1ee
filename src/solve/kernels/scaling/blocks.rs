//! Sharing rows among threads. The blocks depend on the table's shape alone and their sums are added in order,
//! so the number of threads never changes a bit.

use std::ops::Range;

use rayon::prelude::*;

use super::add_multiple;

/// Less work than this does not pay for waking a thread.
const LEAST_CELLS: usize = 1 << 17;
/// Each block has its own column sums, which must stay small beside the table.
const LEAST_ROWS: usize = 8;
const MOST_BLOCKS: usize = 32;

/// Splits the rows of a table into consecutive blocks.
pub fn row_blocks((rows, columns): (usize, usize)) -> Vec<Range<usize>> {
    let height = LEAST_CELLS.div_ceil(columns).max(rows.div_ceil(MOST_BLOCKS)).next_multiple_of(LEAST_ROWS);
    (0..rows).step_by(height).map(|first| first..rows.min(first + height)).collect()
}

/// Works on every block, in parallel unless there is only one.
pub fn map_blocks<B: Send, T: Send>(blocks: Vec<B>, work: impl Fn(B) -> T + Sync + Send) -> Vec<T> {
    match blocks.len() {
        1 => blocks.into_iter().map(work).collect(),
        _ => blocks.into_par_iter().with_max_len(1).map(work).collect(),
    }
}

/// Joins the blocks' results for their rows, and adds their sums for the columns.
pub fn add_up<T>(blocks: Vec<(Vec<T>, Vec<f64>)>) -> (Vec<T>, Vec<f64>) {
    let joined = blocks.into_iter().reduce(|(mut rows, mut sums), (more_rows, more_sums)| {
        rows.extend(more_rows);
        add_multiple(&mut sums, 1.0, &more_sums);
        (rows, sums)
    });
    joined.expect("a table has a row")
}
