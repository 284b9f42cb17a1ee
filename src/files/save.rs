//! Saving a problem in the format that its file name asks for.

use std::io::{self, Write};
use std::path::Path;

use super::cell::looks_like_formula;
use super::{ReadOptions, WriteError, npy, read_bytes, visible, write_atomically, write_problem};
use crate::problem::{Problem, Side, Sides, Value};

/// A large table is read back with this many lines from each end of a side.
const EDGE_LINES: usize = 32;

/// Why a problem or a plan was not saved.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{file}: the name must end in {choices}, to say which format to write")]
    Extension { file: String, choices: &'static str },
    #[error("{file}: this format cannot hold {lost}; a .json file can")]
    Lossy { file: String, lost: &'static str },
    #[error("{file}: this plan is too large for a table; a .csv file lists its pairs")]
    PlanTooLarge { file: String },
    #[error(transparent)]
    Write(#[from] WriteError),
}

/// Saves as `.csv` or `.npy` if the name ends so and nothing but the presentation would be lost,
/// and as a problem file if it ends in `.json` or has no extension.
pub fn save_problem(path: &Path, problem: &Problem) -> Result<(), SaveError> {
    let refuse_loss = |lost: Option<&'static str>| match lost {
        Some(lost) => Err(SaveError::Lossy { file: shown(path), lost }),
        None => Ok(()),
    };
    match extension(path).as_str() {
        "json" | "" => write_atomically(path, |out| write_problem(out, problem))?,
        "csv" => {
            refuse_loss(lost_in_table(problem))?;
            // Labels can also keep a bare first row such as 0, 1, 2 from looking like a header.
            let may_be_bare = problem.has_unit_masses() && !has_labels(problem);
            let is_labelled = !(may_be_bare && reads_back(problem, false));
            let is_misread = is_labelled && !reads_back(problem, true);
            refuse_loss(is_misread.then_some("these labels, which would be read back as something else"))?;
            let lines = Sides::from_fn(|side| (0..problem.count(side)).collect());
            write_atomically(path, |out| write_csv(out, problem, &lines, is_labelled))?;
        }
        "npy" => {
            refuse_loss(lost_in_table(problem).or_else(|| lost_in_array(problem)))?;
            let costs = costs(problem).map(|cost| cost.map_or(f64::INFINITY, |cost| cost.to_f64()));
            write_atomically(path, |out| npy::write(out, problem.shape(), costs))?;
        }
        _ => return Err(SaveError::Extension { file: shown(path), choices: ".json, .csv or .npy" }),
    }
    Ok(())
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(super) fn shown(path: &Path) -> String {
    visible(&path.to_string_lossy()).into_owned()
}

/// A label that a spreadsheet would run as a formula gets the apostrophe that marks text.
pub(super) fn as_text(label: &str) -> String {
    if looks_like_formula(label) { format!("'{label}") } else { label.to_owned() }
}

fn costs(problem: &Problem) -> impl Iterator<Item = Option<Value>> {
    let (rows, columns) = problem.shape();
    (0..rows).flat_map(move |row| (0..columns).map(move |column| problem.cost(row, column)))
}

pub(super) fn has_labels(problem: &Problem) -> bool {
    Side::BOTH.iter().any(|&side| problem.given_labels(side).is_some())
}

fn lost_in_table(problem: &Problem) -> Option<&'static str> {
    let points = problem.geometry().map(|_| "the points");
    points.or(problem.maximizes().then_some("the choice to maximise"))
}

fn lost_in_array(problem: &Problem) -> Option<&'static str> {
    let is_rounded = |cost: Value| cost.as_exact().is_some_and(|exact| exact.to_f64().error_ref().is_some());
    (has_labels(problem).then_some("the labels"))
        .or((!problem.has_unit_masses()).then_some("the supply and demand"))
        .or((problem.is_exact() && costs(problem).flatten().any(is_rounded)).then_some("these costs exactly"))
}

/// Whether a CSV would open as this problem. The reader tells a layout from the labels and the lines near the edges,
/// so two strips stand for a large table: every row across the outer columns, and every column across the outer rows.
fn reads_back(problem: &Problem, is_labelled: bool) -> bool {
    Side::BOTH.into_iter().all(|whole| {
        let lines = Sides::from_fn(|side| {
            let count = problem.count(side);
            (0..count).filter(|&line| side == whole || line < EDGE_LINES || line + EDGE_LINES >= count).collect()
        });
        let mut text = Vec::new();
        write_csv(&mut text, problem, &lines, is_labelled).is_ok()
            && read_bytes("", &text, &ReadOptions::default())
                .is_ok_and(|strip| is_part(&strip.problem, problem, &lines, is_labelled))
    })
}

/// Whether `part` is these lines of the problem.
fn is_part(part: &Problem, problem: &Problem, lines: &Sides<Vec<usize>>, is_labelled: bool) -> bool {
    let numbered = |side: Side| lines[side].iter().copied().enumerate();
    let has_lines = |side: Side| {
        part.count(side) == lines[side].len()
            && numbered(side).all(|(at, line)| {
                part.masses(side)[at] == problem.masses(side)[line]
                    && (!is_labelled || part.label(side, at) == problem.label(side, line))
            })
    };
    let cost = |of: &Problem, row, column| of.cost(row, column).map(|cost| cost.to_f64());
    Side::BOTH.into_iter().all(has_lines)
        && numbered(Side::Rows).all(|(down, row)| {
            numbered(Side::Columns).all(|(across, column)| cost(part, down, across) == cost(problem, row, column))
        })
}

fn write_csv(out: &mut dyn Write, problem: &Problem, lines: &Sides<Vec<usize>>, is_labelled: bool) -> io::Result<()> {
    let columns = || lines.columns.iter().copied();
    let has_masses = !problem.has_unit_masses();
    let cost = |row, column| problem.cost(row, column).map_or("inf".to_owned(), |cost| cost.to_string());
    let mut table = csv::Writer::from_writer(out);
    let mut write_row = |label: String, cells: &mut dyn Iterator<Item = String>, margin: String| {
        let cells = is_labelled.then_some(label).into_iter().chain(cells).chain(has_masses.then_some(margin));
        table.write_record(cells).map_err(unwrap_io)
    };
    let label = |side, index| as_text(&problem.label(side, index));
    let mass = |side, index| problem.mass(side, index).to_string();
    if is_labelled {
        write_row(String::new(), &mut columns().map(|column| label(Side::Columns, column)), "supply".into())?;
    }
    for &row in &lines.rows {
        write_row(label(Side::Rows, row), &mut columns().map(|column| cost(row, column)), mass(Side::Rows, row))?;
    }
    if has_masses {
        write_row("demand".into(), &mut columns().map(|column| mass(Side::Columns, column)), String::new())?;
    }
    table.flush()
}

/// Keeps the kind of an I/O error, so that a closed pipe is still known as one.
pub(super) fn unwrap_io(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
