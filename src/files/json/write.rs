//! Writes a problem file that reopens identical, with one row of a table to a line.

use std::io::{self, Write};

use serde_json::json;

use super::VERSION;
use crate::problem::{Cloud, MAX_EXACT_CELLS, Method, Presentation, Problem, Side, StartRule, Value};

/// Writes the problem file.
pub fn write_problem(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    let Presentation { title, notes, method, epsilon, start, view } = problem.presentation();
    let (rows, columns) = problem.shape();
    // Without this key, the floats of a small table would reopen as exact decimals.
    let is_inexact = problem.geometry().is_none() && !problem.is_exact() && rows * columns <= MAX_EXACT_CELLS;
    write!(out, "{{\n  \"version\": {VERSION}")?;
    let settings = [
        ("title", json!(title)),
        ("notes", json!(notes)),
        ("method", json!(method.map(Method::name))),
        ("epsilon", json!(epsilon)),
        ("start", json!(start.map(StartRule::name))),
        ("view", json!(view)),
        ("maximize", json!(problem.maximizes().then_some(true))),
        ("exact", json!(is_inexact.then_some(false))),
        ("power", json!(problem.geometry().map(|geometry| geometry.power))),
        ("rows", json!(problem.given_labels(Side::Rows))),
        ("columns", json!(problem.given_labels(Side::Columns))),
    ];
    for (key, value) in settings.iter().filter(|(_, value)| !value.is_null()) {
        write!(out, ",\n  \"{key}\": {value}")?;
    }
    match problem.geometry() {
        Some(geometry) => Side::BOTH.into_iter().try_for_each(|side| {
            write!(out, ",\n  \"{}\": ", side.pick("source", "target"))?;
            write_measure(out, &geometry.clouds[side], problem.masses(side))
        })?,
        None => write_costs_and_masses(out, problem)?,
    }
    out.write_all(b"\n}\n")
}

/// Writes `[a, b, c]`.
pub fn write_json_list<T>(
    out: &mut dyn Write,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut dyn Write, T) -> io::Result<()>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.write_all(b", ")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

/// A whole exact number keeps every digit, and so does the whole part of one too large for a float.
/// A float that has overflowed is null.
pub fn write_json_number(out: &mut dyn Write, value: &Value) -> io::Result<()> {
    match (value.as_exact(), value.to_f64()) {
        (Some(exact), float) if exact.is_int() || float.is_infinite() => write!(out, "{}", exact.trunc()),
        (_, float) => Ok(serde_json::to_writer(out, &(float + 0.0))?),
    }
}

fn write_costs_and_masses(out: &mut dyn Write, problem: &Problem) -> io::Result<()> {
    let (rows, columns) = problem.shape();
    out.write_all(b",\n  \"cost\": ")?;
    write_table(out, (0..rows).map(|row| (0..columns).map(move |column| problem.cost(row, column))))?;
    if problem.has_unit_masses() {
        return Ok(());
    }
    Side::BOTH.into_iter().try_for_each(|side| {
        write!(out, ",\n  \"{}\": ", side.mass_noun())?;
        write_json_list(out, (0..problem.count(side)).map(|index| Some(problem.mass(side, index))), write_number)
    })
}

fn write_measure(out: &mut dyn Write, cloud: &Cloud, masses: &[f64]) -> io::Result<()> {
    fn values(floats: &[f64]) -> impl Iterator<Item = Option<Value>> {
        floats.iter().map(|&float| Some(Value::Float(float)))
    }
    if let Some((_, width)) = cloud.grid_shape() {
        out.write_all(b"{\"grid\": ")?;
        write_table(out, masses.chunks(width).map(values))?;
    } else {
        out.write_all(b"{\"points\": ")?;
        write_table(out, cloud.coordinates().chunks(cloud.dimension()).map(values))?;
        out.write_all(b", \"weights\": ")?;
        write_json_list(out, values(masses), write_number)?;
    }
    out.write_all(b"}")
}

fn write_table(out: &mut dyn Write, rows: impl Iterator<Item: Iterator<Item = Option<Value>>>) -> io::Result<()> {
    for (index, row) in rows.enumerate() {
        out.write_all(if index == 0 { b"[\n    " } else { b",\n    " })?;
        write_json_list(out, row, write_number)?;
    }
    out.write_all(b"\n  ]")
}

fn write_number(out: &mut dyn Write, number: Option<Value>) -> io::Result<()> {
    match number.map(|number| number.to_string()) {
        None => out.write_all(b"null"),
        Some(fraction) if fraction.contains('/') => write!(out, "\"{fraction}\""),
        Some(decimal) => out.write_all(decimal.as_bytes()),
    }
}
