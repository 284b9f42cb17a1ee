//! Saving a plan as `.npy` or `.csv`.

use std::io::{self, Write};
use std::path::Path;

use super::save::{as_text, extension, shown, unwrap_io};
use super::{SaveError, npy, write_atomically};
use crate::problem::{Problem, Side, Value};

/// Refuses a name that [`save_plan`] would refuse, so that no work is wasted.
pub fn check_plan_path(path: &Path, problem: &Problem) -> Result<(), SaveError> {
    match extension(path).as_str() {
        "npy" if !problem.has_table() => Err(SaveError::PlanTooLarge { file: shown(path) }),
        "npy" | "csv" | "" => Ok(()),
        _ => Err(SaveError::Extension { file: shown(path), choices: ".npy or .csv" }),
    }
}

/// Writes the plan as a table of the problem's shape, or as `from,to,mass` if no table could hold it.
/// `sent` gives the columns that a row sends to, with the masses.
pub fn save_plan(path: &Path, problem: &Problem, sent: impl Fn(usize) -> Vec<(usize, f64)>) -> Result<(), SaveError> {
    check_plan_path(path, problem)?;
    let (rows, columns) = problem.shape();
    let table = (0..rows).map(|row| {
        let mut masses = vec![0.0; columns];
        sent(row).into_iter().for_each(|(column, mass)| masses[column] = mass);
        masses
    });
    Ok(write_atomically(path, |out| match extension(path).as_str() {
        "npy" => npy::write(out, (rows, columns), table.flatten()),
        _ if problem.has_table() => write_table(out, problem, table),
        _ => write_pairs(out, problem, &sent),
    })?)
}

fn write_table(out: &mut dyn Write, problem: &Problem, table: impl Iterator<Item = Vec<f64>>) -> io::Result<()> {
    let is_labelled = super::save::has_labels(problem);
    let mut csv = csv::Writer::from_writer(out);
    if is_labelled {
        let labels = (0..problem.count(Side::Columns)).map(|column| as_text(&problem.label(Side::Columns, column)));
        csv.write_record(std::iter::once(String::new()).chain(labels)).map_err(unwrap_io)?;
    }
    for (row, masses) in table.enumerate() {
        let label = is_labelled.then(|| as_text(&problem.label(Side::Rows, row)));
        let masses = masses.into_iter().map(|mass| Value::Float(mass).to_string());
        csv.write_record(label.into_iter().chain(masses)).map_err(unwrap_io)?;
    }
    csv.flush()
}

fn write_pairs(out: &mut dyn Write, problem: &Problem, sent: impl Fn(usize) -> Vec<(usize, f64)>) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(["from", "to", "mass"]).map_err(unwrap_io)?;
    for row in 0..problem.count(Side::Rows) {
        for (column, mass) in sent(row) {
            let [from, to] = Side::BOTH.map(|side| as_text(&problem.label(side, side.pick(row, column))));
            csv.write_record([from, to, Value::Float(mass).to_string()]).map_err(unwrap_io)?;
        }
    }
    csv.flush()
}
