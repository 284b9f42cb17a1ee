//! Finds the tables in a working, among its headings, labels and margins.
//!
//! The problem's shape is known, which settles most doubts. Where it does not, as when a first column of 1, 2, 3
//! may be labels or entries, a table has several readings and the marking chooses.

use super::blocks::{Block, blocks};
use super::row::{Entry, Row, looks_like_row};
use super::table::{self, Table};
use crate::explain::words;
use crate::files::{self, ReadError, ReadOptions, visible};
use crate::problem::{Exact, Problem, Side};
use crate::step::Place;

/// Why a working could not be marked.
#[derive(Debug, thiserror::Error)]
pub enum WorkingError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("no table of {wanted} numbers was found")]
    NoTable { wanted: String },
    #[error("table {table}, near line {line}, has {found}, but the problem is {wanted}")]
    Misshapen { table: usize, line: usize, found: String, wanted: String },
    #[error("table {table}, near line {line}, has \"{}\" where a number should be", visible(.cell))]
    Unreadable { table: usize, line: usize, cell: String },
}

#[derive(Default)]
pub struct Working {
    pub tables: Vec<Written>,
    /// The cells of a closing list of rows, columns and costs.
    pub listed: Vec<Place>,
}

/// One table, in every way that it can be read.
pub struct Written {
    pub line: usize,
    pub readings: Vec<Table>,
}

pub fn read(text: &str, problem: &Problem, options: &ReadOptions) -> Result<Working, WorkingError> {
    let (rows, columns) = problem.shape();
    let wanted = format!("{rows} x {columns}");
    let read_block = |block: &Block| -> Result<_, ReadError> {
        let lines = files::split_table(&block.text(), options)?;
        let lines: Vec<Row> = lines.iter().map(|cells| Row::new(cells, columns)).collect();
        Ok(in_block(&lines, block.line, problem))
    };
    let mut working = Working::default();
    for mut block in blocks(text, problem) {
        while let Err(doubtful) = read_block(&block)?.map(|found| working.append(found)) {
            // Tables side by side are taken from the left. Once a table has dummies, the next is not cut before them.
            let is_wide = doubtful.iter().any(|row| row.has_neighbour || row.entries.len() >= 2 * columns);
            let halves = block.halves(2 * rows.max(columns) + 8).take_while(|_| is_wide).filter_map(|(left, right)| {
                let left = read_block(&left).ok()?.ok().filter(|left| !left.tables.is_empty())?;
                read_block(&right).ok()?.map_or(true, |right| !right.tables.is_empty()).then_some((left, right))
            });
            let Some((left, right)) = halves.min_by_key(|(left, _)| working.ends_square() && !left.ends_square())
            else {
                let (table, line) = (working.tables.len() + 1, block.line);
                return Err(
                    match doubtful.iter().filter(|row| row.entries.len() < columns).find_map(Row::unreadable) {
                        Some(cell) => WorkingError::Unreadable { table, line, cell: cell.to_owned() },
                        None => WorkingError::Misshapen { table, line, found: outline(&doubtful), wanted },
                    },
                );
            };
            working.append(left);
            block = right;
        }
    }
    if working.tables.is_empty() { Err(WorkingError::NoTable { wanted }) } else { Ok(working) }
}

impl Working {
    fn ends_square(&self) -> bool {
        self.tables.last().is_some_and(|last| last.readings[0].is_square())
    }

    fn append(&mut self, later: Working) {
        self.tables.extend(later.tables);
        self.listed.extend(later.listed);
    }
}

/// What a block holds, or else the rows that look like a table and cannot be read as one.
fn in_block(block: &[Row], line: usize, problem: &Problem) -> Result<Working, Vec<Row>> {
    let (rows, columns) = problem.shape();
    let (mut found, mut strays) = (Working::default(), Vec::new());
    let is_row = |row: &Row| row.entries.len() >= columns.min(2);
    for run in block.chunk_by(|above, below| is_row(above) && is_row(below)) {
        let run = trimmed(run, problem);
        let tables = if is_row(&run[0]) { stacked(run, problem) } else { Vec::new() };
        let is_one_line_table = run[0].entries.len() >= columns.max(3) && run[0].count >= rows.max(2) * columns;
        if let Some(listed) = listed(run, problem) {
            found.listed.extend(listed);
        } else if is_row(&run[0]) && is_list_of_pairs(run, problem) {
            continue;
        } else if !tables.is_empty() && !run.iter().take(rows).all(|row| row.has_neighbour) {
            found.tables.extend(tables.into_iter().map(|readings| Written { line, readings }));
        } else if run.len() > 1 || !tables.is_empty() || (is_one_line_table && looks_like_row(&run[0].text, columns)) {
            return Err(run.to_vec());
        } else if looks_like_row(&run[0].text, columns) {
            strays.push(run[0].clone());
        }
    }
    if strays.len() >= (rows - 1).max(2) { Err(strays) } else { Ok(found) }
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

/// The cells of an answer typed as "2 3 6": a row and a column in either order, and what that cell costs.
fn listed(run: &[Row], problem: &Problem) -> Option<Vec<Place>> {
    let (rows, columns) = problem.shape();
    let size = rows.max(columns);
    let cell = |row: &Row, side: Side| {
        let [first, second, Entry::Number(cost)] = &row.entries[..] else { return None };
        let place = side.cell(first.index(size + 1)?.checked_sub(1)?, second.index(size + 1)?.checked_sub(1)?);
        let is_dummy = place.0 >= rows || place.1 >= columns;
        (is_dummy || problem.cost(place.0, place.1).map(super::as_shown).as_ref() == Some(cost)).then_some(place)
    };
    let is_assignment = |cells: &Vec<Place>| {
        let clashes =
            |(index, cell): (usize, &Place)| cells[..index].iter().any(|other| other.0 == cell.0 || other.1 == cell.1);
        cells.len() >= rows.min(columns).max(2) && !cells.iter().enumerate().any(clashes)
    };
    Side::BOTH.into_iter().filter_map(|side| run.iter().map(|row| cell(row, side)).collect()).find(is_assignment)
}

/// Whether the rows are an answer such as "1 3", "1 - 3" or "2. 1 - C", one pair to a line.
fn is_list_of_pairs(run: &[Row], problem: &Problem) -> bool {
    let (rows, columns) = problem.shape();
    let is_dashed =
        |at: usize| run.iter().all(|row| row.entries.get(at) == Some(&Entry::Barred) && row.entries.len() <= 5);
    let is_barred = |column| column < columns && (0..rows).all(|row| problem.cost(row, column).is_none());
    let is_new = |(index, row): (usize, &Row)| {
        (row.entries[0] == Entry::Barred && row.entries.len() == 2)
            || run[..index].iter().all(|above| above.entries[0] != row.entries[0])
    };
    let is_paired = (1..=2).any(|at| is_dashed(at) && !is_barred(at - 1) && !is_barred(at))
        || (columns > 2 && run.iter().all(|row| row.entries.len() == 2));
    is_paired && run.iter().enumerate().all(is_new)
}

/// The readings of one table, or of each of several that have no gap between them.
fn stacked(run: &[Row], problem: &Problem) -> Vec<Vec<Table>> {
    let (rows, columns) = problem.shape();
    let cut = |height: usize| -> Vec<Vec<Table>> { run.chunks(height).map(|run| readings(run, problem)).collect() };
    let mut cuts = [run.len(), rows.max(columns)].into_iter().map(cut);
    cuts.find(|tables| tables.iter().all(|readings| !readings.is_empty())).unwrap_or_default()
}

/// The table with and without a first row and column that may be labels, the likeliest first. One more row or column
/// is a margin.
fn readings(run: &[Row], problem: &Problem) -> Vec<Table> {
    let (rows, columns) = problem.shape();
    let size = rows.max(columns);
    let has_header = run[0].may_be_header(problem);
    let bodies = [(has_header, &run[1..]), (true, run), (!has_header && run.len() == size + 1, &run[1..])];
    let mut readings = Vec::new();
    for (_, run) in bodies.into_iter().filter(|&(is_open, run)| is_open && run.len() >= rows) {
        let narrowest = run[..rows].iter().map(|row| row.entries.len()).min().unwrap_or(0);
        let labelled = [narrowest.saturating_sub(1), narrowest].map(|width| label_lengths(run, width, problem));
        let after_margin = (narrowest == size + 1).then(|| vec![1; run.len()]);
        for skips in labelled.into_iter().chain([Some(vec![0; run.len()]), after_margin]).flatten() {
            let body: Vec<&[Entry]> = run.iter().zip(skips).map(|(row, skip)| &row.entries[skip..]).collect();
            let fits = |&(rows, columns): &(usize, usize)| {
                let fits = |row: &&[Entry]| matches!(row.get(columns..), Some([] | [_] | [Entry::Barred, _]));
                (rows..=rows + 1).contains(&body.len()) && body[..rows].iter().all(fits)
            };
            let Some(shape) = [(size, size), (rows, columns)].into_iter().find(fits) else { continue };
            let with_crosses_as = |cross: Exact| {
                Table::from_shape_fn(shape, |(row, column)| {
                    let is_barred = row < rows && column < columns && problem.cost(row, column).is_none();
                    body[row][column].in_cell(is_barred, &cross)
                })
            };
            // A cross is a zero that is crossed out, or among nothing but zeros a chosen cell.
            let crossed_out = with_crosses_as(Exact::ZERO);
            let is_blank = table::numbers(&crossed_out).all(|(_, entry)| entry.is_zero());
            for table in [Some(crossed_out), is_blank.then(|| with_crosses_as(Exact::ONE))] {
                readings.extend(table.filter(|table| !readings.contains(table)));
            }
        }
    }
    readings
}

/// How many entries of each row are its label, if each row that is wider than `width` may start with one.
/// So the 3 of "Dummy 3 0 2 1" is a label only if the other rows are narrower.
fn label_lengths(run: &[Row], width: usize, problem: &Problem) -> Option<Vec<usize>> {
    let size = problem.count(Side::Rows).max(problem.count(Side::Columns));
    let length = |(index, row): (usize, &Row)| match row.entries.len() > width {
        _ if index >= size => Some(0),
        true => row.may_start_with_label(index, problem).then_some(1),
        false => Some(0),
    };
    run.iter().enumerate().map(length).collect()
}

/// "3 rows of 3, 2 and 3 numbers".
fn outline(run: &[Row]) -> String {
    let mut lengths: Vec<String> = run.iter().map(|row| row.count.to_string()).collect();
    if lengths.iter().all(|length| *length == lengths[0]) {
        lengths.truncate(1);
    }
    format!("{} of {} numbers", words::count(run.len(), "row"), words::list(lengths.into_iter()))
}
