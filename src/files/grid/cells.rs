//! Collects cells as they stream past, at eight bytes each.

use std::collections::HashMap;

use crate::files::cell::{self, DecimalMark};
use crate::files::{ReadError, ReadOptions};
use crate::problem::MAX_CELLS;

/// Numbers keep their text until there are this many: enough for an exact table in long form.
const TYPED_NUMBERS: usize = 1 << 14;
/// Room for labels and masses beside a table at the limit.
pub const SPARE_CELLS: usize = MAX_CELLS / 1000;
/// A cell that is not a number is this NaN plus the index of its text; index 0 is the empty text.
const TEXT_BITS: u64 = 0x7ff8 << 48;

#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) end: u32,
    pub(super) follows_gap: bool,
    /// The row's byte in the text, or its number in the sheet.
    pub(super) origin: u64,
}

/// Rows of cells as a format yields them. Blank rows are left out.
pub struct Cells {
    pub(super) values: Vec<f64>,
    pub(super) rows: Vec<Row>,
    pub(super) texts: HashMap<Box<str>, u64>,
    /// The text of some numbers, by ascending index in `values`.
    pub(super) typed: Vec<(usize, Box<str>)>,
    numbers_to_keep: usize,
    pub(super) decimal: DecimalMark,
    keeps_empty_rows: bool,
    is_after_gap: bool,
}

impl Cells {
    pub fn new(decimal: DecimalMark, options: &ReadOptions) -> Self {
        let (values, rows, typed) = Default::default();
        let (texts, keeps_empty_rows) = (HashMap::from([("".into(), 0)]), options.forbids(""));
        let numbers_to_keep = TYPED_NUMBERS;
        Cells { values, rows, texts, typed, numbers_to_keep, decimal, keeps_empty_rows, is_after_gap: false }
    }

    /// An empty part to fill on another thread and then [`append`](Self::append).
    pub fn part(&self, options: &ReadOptions) -> Self {
        Cells { numbers_to_keep: self.numbers_to_keep, ..Cells::new(self.decimal, options) }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn check_size(&self) -> Result<(), ReadError> {
        if self.values.len() > MAX_CELLS + SPARE_CELLS { Err(too_many_cells()) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn push(&mut self, text: &str) {
        match small_whole_number(text).filter(|_| self.numbers_to_keep == 0) {
            Some(number) => self.values.push(number.into()),
            None => self.push_any(text),
        }
    }

    fn push_any(&mut self, text: &str) {
        let plain = fast_float2::parse::<f64, _>(text).ok().filter(|number| number.is_finite());
        let plain = plain.filter(|_| self.decimal == DecimalMark::Point || !text.contains('.'));
        let Some(number) = plain.or_else(|| cell::float(text, self.decimal)) else {
            let index = self.index_of(text);
            return self.values.push(f64::from_bits(TEXT_BITS | index));
        };
        if self.numbers_to_keep > 0 || (self.values.len() < self.row_start() + 2 && is_identifier(text)) {
            self.numbers_to_keep = self.numbers_to_keep.saturating_sub(1);
            self.typed.push((self.values.len(), text.into()));
        }
        self.values.push(number);
    }

    pub fn end_row(&mut self, origin: u64) {
        let start = self.row_start();
        let row = &self.values[start..];
        let is_kept = self.keeps_empty_rows && row.len() > 1;
        if !is_kept && row.iter().all(|value| value.to_bits() == TEXT_BITS) {
            self.values.truncate(start);
            self.is_after_gap = true;
        } else {
            let follows_gap = std::mem::take(&mut self.is_after_gap);
            self.rows.push(Row { end: self.values.len() as u32, follows_gap, origin });
        }
    }

    pub fn append(&mut self, mut part: Cells) {
        if part.texts.len() > 1 {
            let indices: Vec<u64> = in_order(part.texts).iter().map(|text| self.index_of(text)).collect();
            for value in part.values.iter_mut().filter(|value| value.is_nan()) {
                *value = f64::from_bits(TEXT_BITS | indices[text_index(*value)]);
            }
        }
        let start = self.values.len();
        self.rows.extend(part.rows.iter().map(|row| Row { end: row.end + start as u32, ..*row }));
        self.typed.extend(part.typed.into_iter().map(|(index, text)| (start + index, text)));
        self.numbers_to_keep = TYPED_NUMBERS.saturating_sub(self.typed.len());
        self.values.append(&mut part.values);
    }

    fn row_start(&self) -> usize {
        self.rows.last().map_or(0, |row| row.end as usize)
    }

    fn index_of(&mut self, text: &str) -> u64 {
        let next = self.texts.len() as u64;
        self.texts.get(text).copied().unwrap_or_else(|| *self.texts.entry(text.into()).or_insert(next))
    }
}

pub fn too_many_cells() -> ReadError {
    ReadError::new(format!("the table is past the limit of {MAX_CELLS} cells"))
}

/// Most large tables hold these, and the general parser spends longer getting ready than they take to read.
#[inline(always)]
fn small_whole_number(text: &str) -> Option<u32> {
    let is_short = matches!(text.as_bytes(), [b'1'..=b'9', ..] | [b'0']) && text.len() <= 9;
    let append = |number: u32, byte: u8| byte.is_ascii_digit().then(|| 10 * number + u32::from(byte - b'0'));
    if is_short { text.bytes().try_fold(0, append) } else { None }
}

/// Whether a number that may be a label would not print as it was typed, like `007`.
fn is_identifier(text: &str) -> bool {
    (text.len() > 15 || (text.len() > 1 && text.starts_with('0'))) && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn text_index(value: f64) -> usize {
    (value.to_bits() ^ TEXT_BITS) as usize
}

pub(super) fn in_order(texts: HashMap<Box<str>, u64>) -> Vec<Box<str>> {
    let mut ordered = vec![Box::default(); texts.len()];
    texts.into_iter().for_each(|(text, index)| ordered[index as usize] = text);
    ordered
}
