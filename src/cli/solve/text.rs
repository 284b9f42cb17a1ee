//! The report for people.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::Report;
use crate::explain::significant;
use crate::explain::words::{self, count};
use crate::files::visible;
use crate::problem::{Problem, Side, Surplus, Value};
use crate::solve::{Entropic, Optimum, Solution};

/// A plan between more points than this is left to `--json` and `--plan`.
const LISTED_POINT_PAIRS: usize = 100;
/// An entropic plan is shown if it has at most this many rows and columns.
const SHOWN_PLAN: (usize, usize) = (30, 12);
/// A longer cell pushes its own row along, and does not widen the others.
const WIDEST_COLUMN: usize = 40;

pub(super) fn write(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let problem = &report.loaded.problem;
    let (rows, columns) = problem.shape();
    let title = problem.presentation().title.as_deref().map(|title| format!("{}: ", visible(title)));
    let aim = if problem.maximizes() { "maximise" } else { "minimise" };
    writeln!(out, "{}{rows} x {columns}, {aim}\n", title.unwrap_or_default())?;
    match &report.solution {
        Solution::Optimal(optimum) => write_optimum(out, problem, optimum)?,
        Solution::Converged(entropic) => write_entropic(out, report, entropic, "Converged")?,
        Solution::NotConverged(entropic) => {
            write_entropic(out, report, entropic, "Not converged")?;
            writeln!(
                out,
                "Either the iterations ran out, or 64-bit floats have too few digits for costs this large beside epsilon."
            )?;
            writeln!(out, "Raise --epsilon or --tolerance, or any --max-iterations.")?;
        }
        Solution::Infeasible(shortfall) => {
            writeln!(out, "Infeasible. {}", visible(&words::shortfall(problem, shortfall)))?
        }
    }
    problem.surplus().iter().try_for_each(|found| writeln!(out, "{}", surplus(problem, found)))?;
    for section in report.sections.iter().filter(|section| !section.lines.is_empty()) {
        writeln!(out)?;
        section.lines.iter().try_for_each(|line| writeln!(out, "{}", visible(line)))?;
    }
    if let Some(timings) = report.timings {
        let [read, solve] = [timings.read, timings.solve].map(|time| significant(time.as_secs_f64(), 3));
        writeln!(out, "\nRead in {read} s; solved and checked in {solve} s.")?;
    }
    Ok(())
}

pub(super) fn surplus(problem: &Problem, surplus: &Surplus) -> String {
    format!("{} To scale both sides to total 1, add --normalize.", words::surplus(problem, surplus))
}

fn write_optimum(out: &mut dyn Write, problem: &Problem, optimum: &Optimum) -> io::Result<()> {
    let noun = words::measure(problem);
    if problem.geometry().is_some() && optimum.plan.len() > LISTED_POINT_PAIRS {
        writeln!(out, "The plan has {} pairs; --json and --plan give them all.", optimum.plan.len())?;
    } else {
        let has_masses = !problem.has_unit_masses();
        let headings = ["from", "to"].into_iter().chain(has_masses.then_some("mass")).chain([noun]);
        let mut table = vec![headings.chain(has_masses.then_some("total")).map(str::to_owned).collect()];
        for sent in &optimum.plan {
            let cost = problem.cost(sent.row, sent.column).expect("a verified plan uses only allowed cells");
            let mut cells = vec![label(problem, Side::Rows, sent.row), label(problem, Side::Columns, sent.column)];
            match has_masses {
                true => cells.extend([&sent.mass, &cost, &(&sent.mass * &cost)].map(brief)),
                false => cells.push(brief(&cost)),
            }
            table.push(cells);
        }
        write_table(out, &table, 2)?;
    }
    let decimal =
        optimum.cost.to_string().contains('/').then(|| format!(" (about {})", significant(optimum.cost.to_f64(), 7)));
    writeln!(out, "\nTotal {noun}: {}{}", optimum.cost, decimal.unwrap_or_default())?;
    if let (Some(distance), Some(geometry)) = (optimum.wasserstein, problem.geometry()) {
        writeln!(out, "Wasserstein distance W_{}: {}", geometry.power, Value::Float(distance))?;
    }
    let arithmetic = if problem.is_exact() { "exactly" } else { "to rounding" };
    if problem.geometry().is_some_and(|geometry| geometry.is_convex_line()) && !problem.maximizes() {
        return writeln!(out, "Optimal: the plan meets the masses and keeps the order, and the cost is convex.");
    }
    let bound = if problem.maximizes() { ">=" } else { "<=" };
    writeln!(
        out,
        "Optimal: potentials with f + g {bound} c in every allowed cell reach this total, checked {arithmetic}."
    )?;
    write_left_over(out, problem, optimum)
}

/// Names the lines of the side with a surplus that are not served in full.
fn write_left_over(out: &mut dyn Write, problem: &Problem, optimum: &Optimum) -> io::Result<()> {
    let Some(side) = problem.surplus().map(|surplus| surplus.side) else { return Ok(()) };
    let mut left: Vec<Value> = (0..problem.count(side)).map(|line| problem.mass(side, line)).collect();
    for sent in &optimum.plan {
        let line = side.pick(sent.row, sent.column);
        left[line] = &left[line] - &sent.mass;
    }
    let rounding = if problem.is_exact() { 0.0 } else { 1e-12 };
    let is_left = |&(line, left): &(usize, &Value)| left.to_f64() > rounding * problem.masses(side)[line];
    let named = left.iter().enumerate().filter(is_left).map(|(line, left)| match problem.has_unit_masses() {
        true => label(problem, side, line),
        false => format!("{} ({})", label(problem, side, line), brief(left)),
    });
    let heading = if problem.has_unit_masses() { "Unassigned" } else { side.pick("Left over", "Unmet") };
    writeln!(out, "{heading}: {}", named.collect::<Vec<_>>().join(", "))
}

fn write_entropic(out: &mut dyn Write, report: &Report, entropic: &Entropic, verdict: &str) -> io::Result<()> {
    let problem = &report.loaded.problem;
    let (rows, columns) = problem.shape();
    if rows <= SHOWN_PLAN.0 && columns <= SHOWN_PLAN.1 {
        let labels = (0..columns).map(|column| label(problem, Side::Columns, column));
        let mut table = vec![std::iter::once(String::new()).chain(labels).collect()];
        for row in 0..rows {
            let masses = entropic.plan_row(row).into_iter().map(|mass| significant(mass, 4));
            table.push(std::iter::once(label(problem, Side::Rows, row)).chain(masses).collect());
        }
        write_table(out, &table, 1)?;
    } else {
        writeln!(out, "The plan fills the whole table; --plan writes it.")?;
    }
    let (plus, minus) = if problem.maximizes() { ('-', '+') } else { ('+', '-') };
    let figures = [
        ("Epsilon", String::new(), Some(entropic.epsilon)),
        ("Transport cost", "<c,P>".into(), Some(entropic.cost)),
        ("Entropy", "H = -sum(P ln P)".into(), Some(entropic.entropy)),
        ("Objective", format!("<c,P> {minus} eps H"), Some(entropic.objective)),
        ("KL objective", format!("<c,P> {plus} eps KL(P || product plan)"), Some(entropic.kl_objective)),
        ("Sinkhorn divergence", "the KL objective, debiased".into(), report.divergence),
    ];
    let figures = figures
        .into_iter()
        .filter_map(|(name, formula, value)| Some(vec![name.into(), significant(value?, 10), formula]));
    writeln!(out)?;
    write_table(out, &figures.collect::<Vec<_>>(), 3)?;
    let (iterations, error) = (count(entropic.iterations, "iteration"), significant(entropic.marginal_error, 3));
    writeln!(out, "\n{verdict} after {iterations}: the marginal error, measured on the whole plan, is {error}.")
}

/// The first `text_columns` are flush left, and the numbers after them flush right.
fn write_table(out: &mut dyn Write, table: &[Vec<String>], text_columns: usize) -> io::Result<()> {
    let widest = |column: usize| table.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST_COLUMN);
    let widths: Vec<usize> = (0..table[0].len()).map(widest).collect();
    for row in table {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if column < text_columns { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        writeln!(out, "{}", cells.collect::<String>().trim_end())?;
    }
    Ok(())
}

fn label(problem: &Problem, side: Side, line: usize) -> String {
    visible(&problem.label(side, line)).into_owned()
}

fn brief(value: &Value) -> String {
    if let Value::Float(float) = value { significant(*float, 7) } else { value.to_string() }
}
