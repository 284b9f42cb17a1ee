//! What the user says about how to read a problem.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::cell::DecimalMark;
use crate::problem::Sides;

/// The default works everything out from the file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOptions {
    /// Whether the first row is labels.
    pub header: Option<bool>,
    /// Whether the first column is labels.
    pub row_labels: Option<bool>,
    /// Whether a row or column with a name such as "Supply chain" holds masses.
    pub masses: Option<bool>,
    /// The mark before a number's decimals.
    pub decimal: Option<DecimalMark>,
    /// More texts that forbid a cell; the empty text stands for an empty cell.
    pub forbidden: Vec<String>,
    /// A spreadsheet's sheet, by name or by number from 1.
    pub sheet: Option<String>,
    /// The encoding of text that has no byte-order mark; UTF-8 by default.
    pub encoding: Option<&'static Encoding>,
    /// Files that hold the supply and the demand.
    pub mass_files: Sides<Option<PathBuf>>,
    /// The `p` in the cost `|x - y|^p` between points.
    pub power: Option<f64>,
    /// Seek the largest total.
    pub maximize: bool,
    /// Scale each side's masses to total 1.
    pub normalize: bool,
}

impl ReadOptions {
    pub(super) fn forbids(&self, text: &str) -> bool {
        self.forbidden.iter().any(|forbidden| forbidden.trim().eq_ignore_ascii_case(text))
    }

    /// The options for a file beside the main one, to which the main one's layout does not apply.
    pub(super) fn for_side_file(&self) -> ReadOptions {
        ReadOptions { decimal: self.decimal, encoding: self.encoding, ..ReadOptions::default() }
    }
}
