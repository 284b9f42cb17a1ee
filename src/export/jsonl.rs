//! A run for programs: one JSON object a step, with whole tables and every digit.

use std::io::{self, Write};

use super::{Ending, interrupted};
use crate::explain::{Entry, Heat, MarkedTable, Walkthrough};
use crate::files::write_json_number;
use crate::problem::{Method, Side, Value};
use crate::solve::Progress;
use crate::step::StepKind;

/// Writes each step as it is taken, and leaves the run at the last one written.
pub fn write(run: &mut Walkthrough, steps: usize, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
    for step in 0..steps {
        run.seek(step, progress).map_err(interrupted)?;
        if run.position() < step {
            break;
        }
        write_step(run, progress, out)?;
    }
    Ok(())
}

fn write_step(run: &Walkthrough, progress: &Progress, out: &mut dyn Write) -> io::Result<()> {
    let scene = run.scene(0);
    let mut fields: Vec<(String, serde_json::Value)> = vec![
        ("kind".into(), scene.kind.name().into()),
        ("title".into(), scene.title.as_str().into()),
        ("text".into(), scene.text.as_str().into()),
    ];
    if let Some(ending) = Ending::of(run, progress).map_err(interrupted)? {
        fields.push(("status".into(), ending.name().into()));
    }
    for side in Side::BOTH {
        if scene.kind == StepKind::Cover {
            fields.push((format!("covered_{}s", side.noun()), scene.matrix.lines[side].as_slice().into()));
        }
        if run.method() == Method::Sinkhorn {
            fields.push((format!("{}_error", side.noun()), run.history()[run.position()].errors[side].into()));
        }
    }
    write!(out, "{{\"step\":{}", run.position())?;
    for (key, value) in fields {
        write!(out, ",\"{key}\":{value}")?;
    }
    for figure in &scene.figures {
        let mut text = Vec::new();
        write!(text, ",\"{}\":", figure.key)?;
        write_entry(&figure.value, &mut text)?;
        if let Entry::WithM { multiple, rest } = &figure.value {
            write!(text, ",\"{}_with_m\":{}", figure.key, serde_json::json!([multiple.to_f64(), rest.to_f64()]))?;
        }
        out.write_all(&text)?;
    }
    match run.method() {
        Method::Hungarian => write_matrix(&scene.matrix, out)?,
        Method::Sinkhorn | Method::Simplex => write_plan(&scene.plan, out)?,
    }
    out.write_all(b"}\n")
}

fn write_matrix(table: &MarkedTable<'_>, out: &mut dyn Write) -> io::Result<()> {
    write_table("matrix", table, out, |row, column, text| write_entry(&(table.cell)(row, column).entry, text))
}

fn write_plan(plan: &MarkedTable<'_>, out: &mut dyn Write) -> io::Result<()> {
    let Heat::Rows(fill) = &plan.heat else {
        return write_table("plan", plan, out, |row, column, text| write_entry(&(plan.cell)(row, column).entry, text));
    };
    let mut masses = vec![0.0; plan.size.columns];
    write_table("plan", plan, out, |row, column, text| {
        if column == 0 {
            fill(row, &mut masses);
        }
        let is_forbidden = masses[column] == f64::INFINITY && (plan.cell)(row, column).entry == Entry::Forbidden;
        write_entry(&Entry::Rough(if is_forbidden { 0.0 } else { masses[column] }), text)
    })
}

fn write_table(
    key: &str,
    table: &MarkedTable<'_>,
    out: &mut dyn Write,
    mut write_cell: impl FnMut(usize, usize, &mut Vec<u8>) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, ",\"{key}\":[")?;
    let mut text = Vec::new();
    for row in 0..table.size.rows {
        text.clear();
        text.extend_from_slice(if row == 0 { b"[" } else { b",[" });
        for column in 0..table.size.columns {
            text.extend((column > 0).then_some(b','));
            write_cell(row, column, &mut text)?;
        }
        text.push(b']');
        out.write_all(&text)?;
    }
    out.write_all(b"]")
}

/// A whole number keeps all its digits. What is forbidden, holds M or is past the range of `f64` is `null`.
fn write_entry(entry: &Entry, text: &mut Vec<u8>) -> io::Result<()> {
    match entry {
        Entry::Number(value) => write_json_number(text, value),
        _ => write_json_number(text, &Value::Float(entry.to_f64().unwrap_or(f64::NAN))),
    }
}
