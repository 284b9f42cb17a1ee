//! The student's copy of a step: a task and empty tables.
//!
//! Its words depend only on the kind of step, since a step's own title and text hold its answer.

use super::{Section, Table, handout};
use crate::explain::{Path, Walkthrough};
use crate::problem::Method;
use crate::step::StepKind;

pub fn section(run: &Walkthrough) -> Section {
    let mut scene = run.scene(0);
    // These choose the lines that a huge table shows.
    for table in [&mut scene.matrix, &mut scene.plan] {
        (table.focus, table.path) = (None, Path::default());
    }
    let worked = handout::section(run, String::new(), scene);
    let (title, task) = task(run.kind(), run.method());
    let mut tables = worked.tables.into_iter();
    let given = tables.by_ref().take(usize::from(run.kind() == StepKind::Start)).collect();
    Section {
        heading: format!("Step {} · {title}", run.position()),
        text: task.to_owned(),
        tables: [given, tables.map(Table::emptied).collect::<Vec<_>>()].concat(),
        figures: figures(run.kind()).iter().map(|name| ((*name).to_owned(), String::new())).collect(),
        ..Section::default()
    }
}

fn task(kind: StepKind, method: Method) -> (&'static str, &'static str) {
    match (kind, method) {
        (StepKind::Start, Method::Hungarian) => ("The problem", "Find the best way to pair the rows with the columns."),
        (StepKind::Start, Method::Simplex) => {
            ("The problem", "Find the best way to send the supply to meet the demand.")
        }
        (StepKind::Start, Method::Sinkhorn) => ("The problem", "Work out the kernel, and start from u = 1 and v = 1."),
        (StepKind::Prepare, _) => {
            ("Prepare the table", "Write the problem as a balanced table whose total is to be made least.")
        }
        (StepKind::ReduceRows, _) => {
            ("Subtract the row minima", "Subtract each row's smallest entry from the whole row.")
        }
        (StepKind::ReduceColumns, _) => {
            ("Subtract the column minima", "Subtract each column's smallest entry from the whole column.")
        }
        (StepKind::Cover, _) => (
            "Cover the zeros",
            "Box as many zeros as you can that share no row or column, and cover every zero with the fewest lines. \
             If any entries are uncovered, ring the smallest.",
        ),
        (StepKind::Adjust, _) => (
            "Adjust",
            "Subtract the smallest uncovered entry, δ, from every uncovered entry, and add it where lines cross.",
        ),
        (StepKind::ScaleRows, _) => {
            ("Scale the rows", "Find the u that gives each row its supply, and the plan that it makes.")
        }
        (StepKind::ScaleColumns, _) => {
            ("Scale the columns", "Find the v that gives each column its demand, and the plan that it makes.")
        }
        (StepKind::Allocate, _) => (
            "Fill a cell",
            "Choose the next cell of the starting plan, put in all that it can take, and cross out a line that runs out.",
        ),
        (StepKind::Price, _) => (
            "Price the empty cells",
            "Find potentials with f + g = c on every basic cell, and then each reduced cost c - f - g. \
             If any is negative, choose the entering cell and draw its loop.",
        ),
        (StepKind::Pivot, _) => ("Pivot", "Move as much as you can, θ, round the loop, and write the new plan."),
        (StepKind::Done, _) => ("Conclude", "State the result, and say how you know."),
    }
}

fn figures(kind: StepKind) -> &'static [&'static str] {
    match kind {
        StepKind::Start | StepKind::Prepare | StepKind::Allocate | StepKind::Price => &[],
        StepKind::ReduceRows | StepKind::ReduceColumns => &["lower bound"],
        StepKind::Cover => &["lines"],
        StepKind::Adjust => &["δ", "lower bound"],
        StepKind::Pivot => &["θ", "total"],
        StepKind::ScaleRows | StepKind::ScaleColumns | StepKind::Done => &["total"],
    }
}
