//! The student's copy of a step: a task and empty tables.
//!
//! A task depends only on the kind of step, since a step's own title and text hold its answer.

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
    let (title, task) = task(run.kind());
    // An exact method opens by stating the question and the rule to follow, which gives nothing away.
    let is_question = run.kind() == StepKind::Start && run.method() != Method::Sinkhorn;
    let task = if is_question { worked.text } else { task.to_owned() };
    let empty = |skipped: usize| worked.tables.iter().skip(skipped).cloned().map(Table::emptied);
    let tables = match run.kind() {
        StepKind::Start => [Table::given(run.problem())].into_iter().chain(empty(1)).collect(),
        // Only the plan changes.
        StepKind::Allocate | StepKind::Pivot => empty(1).collect(),
        _ => empty(0).collect(),
    };
    Section {
        heading: format!("Step {} · {title}", run.position()),
        text: task,
        tables,
        figures: figures(run.kind()).iter().map(|name| ((*name).to_owned(), String::new())).collect(),
        ..Section::default()
    }
}

fn task(kind: StepKind) -> (&'static str, &'static str) {
    match kind {
        StepKind::Start => ("The problem", "Work out the kernel, and start from u = 1 and v = 1."),
        StepKind::Prepare => {
            ("Prepare the table", "Write the problem as a balanced table whose total is to be made least.")
        }
        StepKind::ReduceRows => ("Subtract the row minima", "Subtract each row's smallest entry from the whole row."),
        StepKind::ReduceColumns => {
            ("Subtract the column minima", "Subtract each column's smallest entry from the whole column.")
        }
        StepKind::Cover => (
            "Cover the zeros",
            "Box as many zeros as you can that share no row or column, and cover every zero with the fewest lines. \
             If any entries are uncovered, ring the smallest.",
        ),
        StepKind::Adjust => (
            "Adjust",
            "Subtract the smallest uncovered entry, δ, from every uncovered entry, and add it where lines cross.",
        ),
        StepKind::ScaleRows => {
            ("Scale the rows", "Find the u that gives each row its supply, and the plan that it makes.")
        }
        StepKind::ScaleColumns => {
            ("Scale the columns", "Find the v that gives each column its demand, and the plan that it makes.")
        }
        StepKind::Allocate => (
            "Fill a cell",
            "Choose the next cell of the starting plan, put in all that it can take, and cross out a line that runs out.",
        ),
        StepKind::Price => (
            "Price the empty cells",
            "Find potentials with f + g = c on every basic cell, and then each reduced cost c - f - g. \
             If any is negative, choose the entering cell and draw its loop.",
        ),
        StepKind::Pivot => ("Pivot", "Move as much as you can, θ, round the loop, and write the new plan."),
        StepKind::Done => ("Conclude", "State the result, and say how you know."),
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
