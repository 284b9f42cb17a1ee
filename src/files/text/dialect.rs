//! The ways in which text writes a row of cells.

use std::ops::Range;

use super::brackets::Brackets;
use super::spaces::Spaces;
use super::{delimited, latex};
use crate::files::grid::Alignment;

#[derive(Clone, Debug, PartialEq)]
pub enum Dialect {
    /// CSV and its kin; with `|`, Markdown.
    Delimited(u8),
    Spaces(Spaces),
    /// A matrix in a programming language.
    Brackets(Brackets),
    Latex,
}

impl Dialect {
    /// Gives each cell of the first row with its place, and returns the row's length in bytes, which is
    /// positive if there is any text. A comment is a row with no cells.
    #[inline]
    pub fn split_row(&self, text: &str, emit: impl FnMut(Range<usize>, &str)) -> usize {
        match self {
            Dialect::Latex => latex::split_row(text, emit),
            _ if is_comment(text, self.separator()) || is_rule(text) => line_length(text),
            Dialect::Delimited(separator) => delimited::split_row(text, *separator, emit),
            Dialect::Spaces(spaces) => spaces.split_row(text, emit),
            Dialect::Brackets(brackets) => brackets.split_row(text, emit),
        }
    }

    /// The cell texts of each row that is not blank.
    pub fn rows(&self, mut text: &str) -> impl Iterator<Item = Vec<String>> {
        let rows = std::iter::from_fn(move || {
            let mut cells = Vec::new();
            (!text.is_empty()).then(|| {
                text = &text[self.split_row(text, |_, cell| cells.push(cell.to_owned()))..];
                cells
            })
        });
        rows.filter(|cells| cells.iter().any(|cell| !cell.is_empty()))
    }

    /// Where the last row that is surely whole ends.
    pub fn last_row_end(&self, text: &[u8]) -> Option<usize> {
        let last = match self {
            Dialect::Delimited(_) => delimited::last_row_end(text),
            Dialect::Brackets(Brackets::Nested) => memchr::memrchr2(b']', b'}', text),
            Dialect::Brackets(Brackets::Flat) => memchr::memrchr2(b'\n', b';', text),
            Dialect::Spaces(_) => memchr::memrchr2(b'\n', b'\r', text),
            Dialect::Latex => None,
        };
        last.map(|last| last + 1)
    }

    /// The byte between cells, besides white space.
    pub fn separator(&self) -> u8 {
        match self {
            Dialect::Delimited(separator) => *separator,
            Dialect::Brackets(_) => b',',
            Dialect::Spaces(_) | Dialect::Latex => b'&',
        }
    }

    pub fn alignment(&self) -> Alignment {
        match self {
            Dialect::Delimited(_) | Dialect::Latex => Alignment::Delimited,
            Dialect::Spaces(_) | Dialect::Brackets(_) => Alignment::Spaced,
        }
    }
}

/// The first line, without its end.
pub fn first_line(text: &str) -> &str {
    &text[..memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len())]
}

/// The bytes in the first line and its end.
pub fn line_length(text: &str) -> usize {
    let length = first_line(text).len();
    text.len().min(length + 1 + usize::from(text[length..].starts_with("\r\n")))
}

/// Whether the first line is a comment, a code fence or Excel's `sep=`. The cells `#`, `#1` and `#N/A` are not.
pub fn is_comment(text: &str, separator: u8) -> bool {
    match text.trim_start_matches(' ').as_bytes() {
        [b'#' | b'%', next, ..] if *next == separator || next.is_ascii_digit() => false,
        [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..] => false,
        [b'#' | b'%', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] | [b's', b'e', b'p', b'=', ..] => true,
        _ => false,
    }
}

/// Whether the first line is only drawn, like Markdown's `|---|:-:|`. Spaced single dashes are forbidden cells.
pub fn is_rule(text: &str) -> bool {
    let is_drawing = |character: char| "-=+|: ".contains(character) || ('─'..='╿').contains(&character);
    if text.starts_with(|first: char| first.is_ascii_alphanumeric()) {
        return false;
    }
    let (drawn, rest) = text.split_at(text.find(|character| !is_drawing(character)).unwrap_or(text.len()));
    let is_whole_line = rest.is_empty() || rest.starts_with(['\n', '\r']);
    is_whole_line && ["---", "==", ":", "-|-", "─", "━", "═"].iter().any(|stroke| drawn.contains(stroke))
}
