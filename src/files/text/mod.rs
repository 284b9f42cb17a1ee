//! Text to a grid: the dialect is told from the start, and the rest is split in blocks on all threads.

mod brackets;
mod decimal;
mod delimited;
mod dialect;
mod latex;
mod pasted;
mod sniff;
mod spaces;

use std::io::{self, Read};
use std::ops::Range;

use rayon::prelude::*;

use super::cell::DecimalMark;
use super::error::Place;
use super::grid::{Cells, Grid, SPARE_CELLS};
use super::input::{Input, not_utf8};
use super::{ReadError, ReadOptions};
use dialect::Dialect;

const BLOCK_BYTES: u64 = 1 << 18;
const BLOCKS_AT_ONCE: usize = 6;
const ENDING_BYTES: usize = 1 << 10;
const MAX_ROW_BYTES: usize = 1 << 27;
const MAX_WHOLE_BYTES: u64 = 1 << 24;

/// Refuses a file as soon as it has more than `max_rows` rows.
pub(super) fn read(mut input: Input, options: &ReadOptions, max_rows: usize) -> Result<Grid, ReadError> {
    let mut blocks = Blocks { text: input.text(), pending: Vec::new(), offset: 0, ending: Vec::new() };
    let is_whole = !blocks.fill()?;
    if is_whole {
        pasted::uncomment_printout(&mut blocks.pending);
    }
    let sample = sniff::sample(&blocks.pending, is_whole)?;
    let dialect = sniff::dialect(&sample, options)?;
    pasted::check(&sample, &dialect).map_err(|stray| underlined(&input, stray.error, stray.span, 0))?;
    let decimal = decimal::decimal_mark(&sample, &dialect, options)?;
    let is_bare = !sample.contains(|letter: char| letter.is_alphabetic() && letter != 'e') && !sample.starts_with(',');
    let separator = dialect.separator();
    input.check_count(if is_bare { 0 } else { SPARE_CELLS }, 0, |byte| (byte == separator) | (byte <= b' '))?;

    let mut cells = Cells::new(decimal, options);
    let collect = |cells: &mut Cells, parts: Vec<Result<Cells, u64>>| {
        for part in parts {
            cells.append(part.map_err(|offset| undecodable(&input, offset))?);
            cells.check_size()?;
        }
        match cells.row_count() > max_rows {
            true => Err(ReadError::new(format!("the file is past the limit of {max_rows} rows"))),
            false => Ok(()),
        }
    };
    // The first block goes alone, since its numbers keep their text and later ones need not.
    let first = blocks.batch(&dialect, 1)?.iter().map(|block| block.split(&dialect, cells.part(options))).collect();
    collect(&mut cells, first)?;
    let (mut batch, mut parts) = (blocks.batch(&dialect, BLOCKS_AT_ONCE)?, Vec::new());
    while !batch.is_empty() {
        // While the pool splits one batch, this thread collects the one before and reads the one after.
        let (empty, earlier) = (cells.part(options), std::mem::take(&mut parts));
        let split = |block: Block| block.split(&dialect, empty.part(options));
        batch = rayon::in_place_scope(|scope| {
            scope.spawn(|_| parts = batch.into_par_iter().map(split).collect());
            collect(&mut cells, earlier)?;
            blocks.batch(&dialect, BLOCKS_AT_ONCE)
        })?;
    }
    collect(&mut cells, parts)?;
    if blocks.offset > sample.len() as u64 {
        let start = blocks.offset - blocks.ending.len() as u64;
        let checked = pasted::check_ending(&String::from_utf8_lossy(&blocks.ending), &dialect);
        checked.map_err(|stray| underlined(&input, stray.error, stray.span, start))?;
    }
    let (alignment, marked_header) = (dialect.alignment(), sniff::ruled_header(&sample, &dialect));
    let mut grid = Grid::new(cells, alignment, options, move |start, column| locate(&input, &dialect, start, column));
    grid.remarks.extend((decimal == DecimalMark::Comma).then(|| "decimal commas".to_owned()));
    grid.comment = sniff::last_leading_comment(&sample).map(str::to_owned);
    grid.marked_header = marked_header;
    Ok(grid)
}

pub(super) fn read_whole(mut input: Input) -> Result<String, ReadError> {
    let mut bytes = Vec::new();
    if input.text().take(MAX_WHOLE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_WHOLE_BYTES {
        return Err(ReadError::new(format!("the text is past the limit of {MAX_WHOLE_BYTES} bytes")));
    }
    String::from_utf8(bytes).map_err(|error| undecodable(&input, error.utf8_error().valid_up_to() as u64))
}

/// The cell texts of each row of one small table, in any dialect that a problem may use.
pub fn split_table(text: &str, options: &ReadOptions) -> Result<Vec<Vec<String>>, ReadError> {
    Ok(sniff::dialect(&sniff::sample(text.as_bytes(), true)?, options)?.rows(text).collect())
}

/// Cuts a stream into blocks of whole rows.
struct Blocks<R> {
    text: R,
    pending: Vec<u8>,
    offset: u64,
    /// The last bytes before `offset`.
    ending: Vec<u8>,
}

struct Block {
    bytes: Vec<u8>,
    offset: u64,
}

impl<R: Read> Blocks<R> {
    /// Whether the text may go on. A row that outgrows a block doubles it, so the search for its end stays linear.
    fn fill(&mut self) -> io::Result<bool> {
        let wanted = BLOCK_BYTES.max(self.pending.len() as u64);
        self.pending.reserve(wanted as usize);
        Ok(self.text.by_ref().take(wanted).read_to_end(&mut self.pending)? as u64 == wanted)
    }

    fn batch(&mut self, dialect: &Dialect, count: usize) -> Result<Vec<Block>, ReadError> {
        (0..count).map_while(|_| self.next(dialect).transpose()).collect()
    }

    fn next(&mut self, dialect: &Dialect) -> Result<Option<Block>, ReadError> {
        let end = loop {
            match (self.fill()?, dialect.last_row_end(&self.pending)) {
                (false, _) => break self.pending.len(),
                (true, Some(end)) => break end,
                (true, None) if self.pending.len() < MAX_ROW_BYTES => {}
                (true, None) => {
                    return Err(ReadError::new(format!("a row is past the limit of {MAX_ROW_BYTES} bytes")));
                }
            }
        };
        let rest = self.pending.split_off(end);
        let block = Block { bytes: std::mem::replace(&mut self.pending, rest), offset: self.offset };
        self.offset += end as u64;
        self.ending.extend(&block.bytes[end.saturating_sub(ENDING_BYTES)..]);
        self.ending.drain(..self.ending.len().saturating_sub(ENDING_BYTES));
        Ok((end > 0).then_some(block))
    }
}

impl Block {
    /// Fails with the offset of the first byte that is not UTF-8.
    fn split(&self, dialect: &Dialect, mut cells: Cells) -> Result<Cells, u64> {
        let text = str::from_utf8(&self.bytes).map_err(|error| self.offset + error.valid_up_to() as u64)?;
        let mut start = 0;
        while start < text.len() {
            let length = dialect.split_row(&text[start..], |_, cell| cells.push(cell));
            cells.end_row(self.offset + start as u64);
            start += length;
        }
        Ok(cells)
    }
}

fn undecodable(input: &Input, offset: u64) -> ReadError {
    underlined(input, not_utf8(), 0..1, offset)
}

/// Points the error at a span that is counted from the byte `start`.
fn underlined(input: &Input, error: ReadError, span: Range<usize>, start: u64) -> ReadError {
    match input.excerpt(start + span.start as u64..start + span.end as u64) {
        Some(excerpt) => error.at(Place { name: format!("line {}", excerpt.line), excerpt: Some(excerpt) }),
        None => error,
    }
}

/// Splits the row again to find a cell, so that no position need be stored. Past its end is its last byte.
fn locate(input: &Input, dialect: &Dialect, start: u64, column: usize) -> Option<Place> {
    let (mut text, mut bytes) = (input.text_again(), Vec::new());
    io::copy(&mut text.by_ref().take(start), &mut io::sink()).ok()?;
    text.take(16 * BLOCK_BYTES).read_to_end(&mut bytes).ok()?;
    let mut spans = Vec::new();
    dialect.split_row(bytes.utf8_chunks().next()?.valid(), |span, _| spans.push(span));
    let end = spans.last()?.end;
    let span = spans.get(column).cloned().unwrap_or(end..end);
    let excerpt = input.excerpt(start + span.start as u64..start + span.end as u64)?;
    Some(Place { name: format!("line {}, cell {}", excerpt.line, column + 1), excerpt: Some(excerpt) })
}
