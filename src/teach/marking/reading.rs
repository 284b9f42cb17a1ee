//! Finds the tables in a working, among its headings, labels, marks and remarks.
//!
//! The problem's shape is known, which settles most doubts. Where it does not, as when a first column of 1, 2, 3
//! may be labels or entries, a table has two readings and the marking chooses.

use super::table::Table;
use crate::explain::words;
use crate::files::{self, ReadError, ReadOptions};
use crate::problem::{Exact, Problem, Side};

/// A line that has one of these before its first digit is a remark, however many numbers follow.
const REMARK_WORDS: [&str; 21] = [
    "table",
    "step",
    "iteration",
    "min",
    "minimum",
    "minima",
    "max",
    "maximum",
    "subtract",
    "subtracting",
    "subtracted",
    "cover",
    "covered",
    "lines",
    "delta",
    "assign",
    "assignment",
    "optimal",
    "answer",
    "solution",
    "total",
];
const MARKED_ZEROS: [&str; 9] = ["[0]", "(0)", "{0}", "<0>", "0*", "*0", "0'", "⓪", "Ø"];
const MARKS: [char; 15] = ['[', ']', '(', ')', '{', '}', '<', '>', '‹', '›', '*', '\'', '_', '~', '!'];

/// Why a working could not be marked.
#[derive(Debug, thiserror::Error)]
pub enum WorkingError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("no table of {wanted} numbers was found")]
    NoTable { wanted: String },
    #[error("table {table}, near line {line}, has {found}, but the problem is {wanted}")]
    Misshapen { table: usize, line: usize, found: String, wanted: String },
}

/// The tables in order, each in every way that it can be read.
pub fn tables(text: &str, problem: &Problem, options: &ReadOptions) -> Result<Vec<Vec<Table>>, WorkingError> {
    let (rows, columns) = problem.shape();
    let wanted = format!("{rows} x {columns}");
    let mut tables = Vec::new();
    for (line, block) in blocks(text, problem) {
        let block: Vec<Row> = files::split_table(&block, options)?.iter().map(|cells| Row::new(cells)).collect();
        for run in block.split(|row| row.entries.len() < columns.min(2)) {
            let run = trimmed(run, problem);
            let readings = readings(run, problem);
            if is_list_of_pairs(run, problem) || (readings.is_empty() && run.len() < rows.min(2)) {
                continue;
            } else if readings.is_empty() {
                return Err(WorkingError::Misshapen { table: tables.len() + 1, line, found: outline(run), wanted });
            }
            tables.push(readings);
        }
    }
    if tables.is_empty() { Err(WorkingError::NoTable { wanted }) } else { Ok(tables) }
}

/// The text between blank lines and remarks, without the marks that would hide its separator, and where it starts.
fn blocks(text: &str, problem: &Problem) -> Vec<(usize, String)> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(|letter| ('─'..='╿').contains(&letter), " ");
    let text = MARKED_ZEROS.iter().fold(text, |text, marked| text.replace(marked, "0"));
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines()).collect();
    let is_gap = |line: &str| line.trim_matches([' ', '\t', ',', ';']).is_empty() || is_remark(line, problem);
    let blocks = lines.split(|(_, line)| is_gap(line)).filter(|lines| !lines.is_empty());
    blocks.map(|lines| (lines[0].0, lines.iter().map(|(_, line)| format!("{line}\n")).collect())).collect()
}

fn is_remark(line: &str, problem: &Problem) -> bool {
    let lead = line.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or(line).to_lowercase();
    let labels = problem.given_labels(Side::Rows).unwrap_or_default();
    let is_label = |word: &str| labels.iter().any(|label| label.to_lowercase().contains(word));
    let mut words = lead.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| REMARK_WORDS.contains(&word) && !is_label(word)) && !line.contains("[[")
}

/// The longest stretch of entries in a line.
struct Row {
    /// Whether words stand before it.
    has_label: bool,
    first_text: String,
    entries: Vec<Option<Exact>>,
}

impl Row {
    fn new(cells: &[String]) -> Row {
        let parsed: Vec<_> = cells.iter().map(|cell| (cell, entry(cell))).collect();
        let longest = parsed.split(|(_, entry)| entry.is_none()).rev().max_by_key(|run| run.len()).unwrap_or_default();
        let first = longest.first().map(|&(text, _)| text);
        let mut before = cells.iter().take_while(|&cell| first.is_none_or(|first| !std::ptr::eq(cell, first)));
        Row {
            has_label: before.any(|cell| !cell.is_empty()),
            first_text: first.cloned().unwrap_or_default(),
            entries: longest.iter().filter_map(|(_, entry)| entry.clone()).collect(),
        }
    }

    /// Whether the first entry may be this row's number or name, such as 2 or X.
    fn may_start_with_label(&self, index: usize, problem: &Problem) -> bool {
        let text = self.first_text.trim_end_matches(['.', ')']);
        text.parse().is_ok_and(|number: usize| number == index || number == index + 1)
            || text == problem.label(Side::Rows, index)
            || text.starts_with(char::is_alphabetic)
    }

    /// Whether the entries count the columns, perhaps but for the dummies and after a corner.
    fn may_be_header(&self, problem: &Problem) -> bool {
        let counts_from = |first: usize| self.entries.iter().zip(first..).all(|(entry, n)| *entry == Some(n.into()));
        let names = (0..problem.count(Side::Columns)).map(|index| entry(&problem.label(Side::Columns, index)));
        counts_from(0) || counts_from(1) || names.zip(&self.entries).all(|(name, entry)| name.as_ref() == Some(entry))
    }
}

/// A number, or `None` for a barred cell; nothing if the text is neither.
fn entry(cell: &str) -> Option<Option<Exact>> {
    let text = Some(cell.trim_matches(MARKS).trim()).filter(|text| !text.is_empty()).unwrap_or(cell);
    if let Ok(cost) = files::parse_cost(text) {
        return Some(cost.and_then(|cost| cost.as_exact().cloned()));
    }
    // M-3, 9+M, -inf.
    let terms = || text.split(['+', '-', '−']).map(str::trim).filter(|term| !term.is_empty());
    let is_huge = |term: &str| files::parse_cost(term) == Ok(None);
    (terms().any(is_huge) && terms().all(|term| files::parse_cost(term).is_ok())).then_some(None)
}

/// The rows without the short ones above and below a table, such as "Round 2 - 3 zeros".
fn trimmed<'a>(mut run: &'a [Row], problem: &Problem) -> &'a [Row] {
    let (rows, columns) = problem.shape();
    loop {
        run = match run {
            [first, rest @ ..] if rest.len() >= rows && first.entries.len() < columns => rest,
            [rest @ .., last] if rest.len() >= rows && last.entries.len() < columns => rest,
            _ => return run,
        };
    }
}

/// Whether the rows are an answer such as "1 3" or "1 - 3", one pair to a line.
fn is_list_of_pairs(run: &[Row], problem: &Problem) -> bool {
    let (rows, columns) = problem.shape();
    let has_dashes = run.iter().all(|row| matches!(row.entries[..], [Some(_), None, ..]) && row.entries.len() <= 4);
    let is_barred = |column| column < columns && (0..rows).all(|row| problem.cost(row, column).is_none());
    (has_dashes && !is_barred(0) && !is_barred(1)) || (columns > 2 && run.iter().all(|row| row.entries.len() == 2))
}

/// The table with and without a first row and column that may be labels. One more row or column after it is a margin.
fn readings(run: &[Row], problem: &Problem) -> Vec<Table> {
    let (rows, columns) = problem.shape();
    let size = rows.max(columns);
    let below_header = run.split_first().filter(|(first, _)| first.may_be_header(problem)).map(|(_, rest)| rest);
    let mut readings = Vec::new();
    for run in below_header.into_iter().chain([run]) {
        let skip_label = |(index, row): (usize, &Row)| match row.may_start_with_label(index, problem) {
            true => Some(1),
            false => (row.has_label || index >= size).then_some(0),
        };
        let numbered: Option<Vec<usize>> = run.iter().enumerate().map(skip_label).collect();
        let unworded = numbered
            .as_ref()
            .map(|skips| skips.iter().zip(run).map(|(&skip, row)| skip * usize::from(!row.has_label)).collect());
        for skips in [numbered, unworded, Some(vec![0; run.len()])].into_iter().flatten() {
            let body: Vec<&[Option<Exact>]> = run.iter().zip(skips).map(|(row, skip)| &row.entries[skip..]).collect();
            let fits = |&(rows, columns): &(usize, usize)| {
                let is_wide_enough = |entries: &&[_]| (columns..=columns + 1).contains(&entries.len());
                (rows..=rows + 1).contains(&body.len()) && body[..rows].iter().all(is_wide_enough)
            };
            let shape = [(size, size), (rows, columns)].into_iter().find(fits);
            let table = shape.map(|shape| Table::from_shape_fn(shape, |(row, column)| body[row][column].clone()));
            readings.extend(table.filter(|table| !readings.contains(table)));
        }
    }
    readings
}

/// "3 rows of 3, 2 and 3 numbers".
fn outline(run: &[Row]) -> String {
    let mut lengths: Vec<String> = run.iter().map(|row| row.entries.len().to_string()).collect();
    if lengths.iter().all(|length| *length == lengths[0]) {
        lengths.truncate(1);
    }
    format!("{} of {} numbers", words::count(run.len(), "row"), words::list(lengths.into_iter()))
}
