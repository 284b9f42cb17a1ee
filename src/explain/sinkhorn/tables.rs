//! The table that each view works on, and the plan.

use super::{View, epsilon, formulas, log_kernel, potential};
use crate::explain::{Cell, Entry, Heat, Margin, Mark, MarkedTable};
use crate::problem::Side;
use crate::solve::entropic::Plan;
use crate::step::StepKind;
use crate::step::sinkhorn::{Losses, Projection, Sinkhorn};

/// A factor this near 1 is rounding, and gets no mark.
const UNCHANGED: f64 = 1e-13;

pub(super) fn matrix(state: &Sinkhorn, view: View) -> MarkedTable<'_> {
    match (view, state.projection().filter(|_| state.kind() != StepKind::Done)) {
        (View::Scalings, _) => kernel(state),
        (View::Potentials, _) => reduced_costs(state),
        (View::Projections, Some(projection)) => projected(state, projection),
        (View::Projections, None) if state.scaled_side().is_some() => masses("Last projection", state.plan()),
        (View::Projections, None) => masses("Gibbs plan", state.gibbs_plan()),
    }
}

pub(super) fn plan(state: &Sinkhorn) -> MarkedTable<'_> {
    masses("Plan", state.plan())
}

fn kernel(state: &Sinkhorn) -> MarkedTable<'_> {
    let task = state.task();
    let cell = |row, column| match log_kernel(state, row, column) {
        Some(log) => Cell::new(Entry::Exponential(log), if Losses::includes(log) { Mark::Alert } else { Mark::None }),
        None => Cell::plain(Entry::Forbidden),
    };
    let title = format!("Kernel {}, ε = {}", formulas(state).kernel, epsilon(state));
    let mut table = MarkedTable::new(title, task.table.shape(), cell, heat(state.kernel_shape()));
    for side in Side::BOTH {
        let scaling = move |line| Entry::Exponential(state.scalings(side).log(task, line));
        let cell = move |line| Cell::new(scaling(line), change(state, side, line, 1.0));
        table.margins[side].push(Margin::new(side.pick("u", "v"), cell));
    }
    table
}

fn reduced_costs(state: &Sinkhorn) -> MarkedTable<'_> {
    let (task, plan) = (state.task(), state.plan());
    // In a line with no mass the reduced cost is infinite, like a forbidden cell's.
    let cell = move |row, column| match -task.epsilon * plan.log(row, column) {
        _ if task.table.cost(row, column).is_none() => Cell::plain(Entry::Forbidden),
        reduced if reduced.is_finite() => Cell::plain(Entry::Rough(reduced)),
        _ => Cell::new(Entry::Blank, Mark::Spent),
    };
    let (u, v) = (state.scalings(Side::Rows), state.scalings(Side::Columns));
    let g: Vec<f64> = (0..v.logs.len()).map(|column| v.potential(task, column)).collect();
    let heat = Heat::Rows(Box::new(move |row, cells| {
        let f = u.potential(task, row);
        cells.iter_mut().zip(task.costs(row).iter().zip(&g)).for_each(|(cell, (cost, g))| *cell = cost - f - g);
    }));
    let title = format!("{}, ε = {}", formulas(state).reduced_cost, epsilon(state));
    let mut table = MarkedTable::new(title, task.table.shape(), cell, heat);
    for side in Side::BOTH {
        let entry = move |line| potential(state, side, line).map_or(Entry::Blank, Entry::Rough);
        let cell = move |line| Cell::new(entry(line), change(state, side, line, task.signed(1.0)));
        table.margins[side].push(Margin::new(side.pick("f", "g"), cell));
    }
    table
}

/// The plan before the step, with the factors that turn it into the plan after.
fn projected(state: &Sinkhorn, Projection { from, side, log_factors }: Projection) -> MarkedTable<'_> {
    let is_first = state.iterations() == 1 && side == Side::Rows;
    let mut table = masses(if is_first { "Gibbs plan" } else { "Plan before this step" }, from);
    let factor = move |line: usize| Cell::new(Entry::Exponential(log_factors[line]), direction(log_factors[line]));
    table.margins[side].push(Margin::new("times", factor));
    table
}

fn masses<'a>(title: &str, plan: Plan) -> MarkedTable<'a> {
    let (shape, heat) = (plan.task.table.shape(), heat(plan.clone()));
    let cell = move |row, column| match plan.log(row, column).exp() {
        _ if plan.task.table.cost(row, column).is_none() => Cell::plain(Entry::Forbidden),
        mass => Cell::new(Entry::Rough(mass), if mass > 0.0 { Mark::None } else { Mark::Spent }),
    };
    MarkedTable::new(title, shape, cell, heat)
}

fn heat<'a>(plan: Plan) -> Heat<'a> {
    Heat::Rows(Box::new(move |row, cells| {
        plan.fill_row(row, cells);
        for (cell, &cost) in cells.iter_mut().zip(plan.task.table.stored_row(row)) {
            *cell = if cost == f64::INFINITY { cost } else { *cell };
        }
    }))
}

/// Which way this step moved a line's scaling, or with a `sign` of -1 the opposite way.
fn change(state: &Sinkhorn, side: Side, line: usize, sign: f64) -> Mark {
    let is_scaled = state.scaled_side() == Some(side) && state.kind() != StepKind::Done;
    if is_scaled { direction(sign * state.log_factor(side, line)) } else { Mark::None }
}

fn direction(log_factor: f64) -> Mark {
    match log_factor {
        log if log.is_infinite() => Mark::Spent,
        log if log > UNCHANGED => Mark::Raised,
        log if log < -UNCHANGED => Mark::Lowered,
        _ => Mark::None,
    }
}
