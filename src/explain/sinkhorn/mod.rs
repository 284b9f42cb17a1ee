//! The steps of Sinkhorn scaling in words and marks.

mod inspect;
mod remarks;
mod tables;
#[cfg(test)]
mod tests;
mod text;

use super::{Entry, Figure, Marginal, Narrate, Scene, Settings, Walkthrough, apart_from, significant, words};
use crate::problem::{Method, Problem, Side, Sides, Value};
use crate::solve::entropic::epsilon_for;
use crate::solve::{Cancelled, DEFAULT_TOLERANCE, Progress};
use crate::step::Milestone;
use crate::step::sinkhorn::{DEFAULT_STEPPED_ITERATIONS, Sinkhorn};

/// Three readings of one and the same run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum View {
    /// The dual form: the kernel `K` between the scalings `u` and `v`.
    Scalings,
    /// The same in the units of the costs, as the exact methods have it: `c - f - g`.
    Potentials,
    /// The primal form: the Gibbs distribution, projected on each marginal in turn.
    Projections,
}

impl View {
    const ALL: [View; 3] = [View::Scalings, View::Potentials, View::Projections];
    const NAMES: [&str; 3] = ["scalings", "potentials", "projections"];
}

pub(super) fn open(problem: &Problem, settings: &Settings) -> Walkthrough {
    let tolerance = settings.tolerance.unwrap_or(DEFAULT_TOLERANCE);
    let max_iterations = settings.max_iterations.unwrap_or(DEFAULT_STEPPED_ITERATIONS);
    let start = Sinkhorn::new(problem, epsilon_for(problem, settings.epsilon), tolerance, max_iterations);
    Walkthrough::of(problem, Method::Sinkhorn, start)
}

impl Narrate for Sinkhorn {
    fn views(&self) -> &'static [&'static str] {
        &View::NAMES
    }

    fn scene(&self, history: &[Milestone], view: usize) -> Scene<'_> {
        let view = View::ALL[view % View::ALL.len()];
        let (mut matrix, mut plan) = (tables::matrix(self, view), tables::plan(self));
        matrix.focus = text::example_cell(self);
        plan.focus = matrix.focus;
        Scene {
            kind: self.kind(),
            title: text::title(self, view),
            text: text::text(self, view),
            remarks: remarks::remarks(self, history, view),
            matrix,
            plan,
            marginals: Sides::from_fn(|side| marginals(self, side)),
            figures: figures(self, view),
            detail: None,
        }
    }

    fn inspect(&self, row: usize, column: usize) -> Vec<String> {
        inspect::cell(self, row, column)
    }

    fn lacks_references(&self) -> bool {
        !self.has_references()
    }

    fn find_references(&self, progress: &Progress) -> Result<(), Cancelled> {
        self.solve_references(progress)
    }
}

fn marginals(state: &Sinkhorn, side: Side) -> Vec<Marginal> {
    let lines = state.measurement().sums[side].iter().zip(state.task().table.masses(side));
    let marginal = |(line, (&sum, &target)): (usize, (&f64, &f64))| {
        let sum = if is_rounding(sum, target) { target } else { sum };
        Marginal { sum: Entry::Rough(sum), target: mass(state, side, line).into(), error: sum - target }
    };
    lines.enumerate().map(marginal).collect()
}

/// Whether a sum misses its target only by the rounding of the additions, which should not read as an error.
fn is_rounding(sum: f64, target: f64) -> bool {
    (sum - target).abs() <= 1e-13 * target
}

fn figures(state: &Sinkhorn, view: View) -> Vec<Figure> {
    let measured = state.measurement();
    // What is left where the cost and the entropy cancel is rounding.
    let objective = if measured.objective.abs() < 1e-14 * measured.cost.abs() { 0.0 } else { measured.objective };
    let mut figures = vec![
        Figure::new("cost", words::measure(problem(state)), Value::Float(measured.cost)),
        Figure::new("entropy", "entropy", Value::Float(measured.entropy)),
        Figure::new("objective", "objective", Value::Float(objective)),
    ];
    if let Some(optimum) = state.optimum() {
        let (lower, upper) = bounds(state);
        figures.push(Figure::new("optimum", "optimum", optimum.clone()));
        figures.extend(lower.map(|lower| Figure::new("lower", "lower bound", Value::Float(lower))));
        figures.extend(upper.map(|upper| Figure::new("upper", "upper bound", Value::Float(upper))));
    }
    figures.push(Figure::new("epsilon", "ε", Value::Float(state.task().epsilon)));
    figures.push(Figure::new("kl_objective", "KL objective", Value::Float(measured.kl_objective)));
    if let Some(divergence) = state.divergence_from_limit() {
        let place = if view == View::Projections { 0 } else { figures.len() };
        figures.insert(place, Figure::new("kl_to_limit", "KL to limit", Entry::Rough(divergence)));
    }
    figures
}

/// The bracket round the exact optimum, lower end first.
fn bounds(state: &Sinkhorn) -> (Option<f64>, Option<f64>) {
    let bracket = state.bracket();
    let (dual, rounded) = (Some(bracket.dual), bracket.rounded);
    if problem(state).maximizes() { (rounded, dual) } else { (dual, rounded) }
}

fn problem(state: &Sinkhorn) -> &Problem {
    state.task().table.problem()
}

/// A line's mass as the user wrote it, or a dummy's.
fn mass(state: &Sinkhorn, side: Side, line: usize) -> Value {
    match state.task().table.is_dummy(side, line) {
        true => problem(state).surplus().expect("a dummy takes a surplus").amount,
        false => problem(state).mass(side, line),
    }
}

/// A cell's cost as the user wrote it, or a dummy's. `None` if it is forbidden.
fn cost(state: &Sinkhorn, row: usize, column: usize) -> Option<Value> {
    let table = &state.task().table;
    let is_dummy = table.is_dummy(Side::Rows, row) || table.is_dummy(Side::Columns, column);
    if is_dummy { Some(Value::ZERO) } else { problem(state).cost(row, column) }
}

/// `ln K`, or `None` if the cell is forbidden.
fn log_kernel(state: &Sinkhorn, row: usize, column: usize) -> Option<f64> {
    let task = state.task();
    task.table.cost(row, column).map(|cost| (-cost * task.sharpness()).clamp(f64::MIN, f64::MAX))
}

/// `f` or `g` with the user's sign. A line that has been scaled to nothing has none.
fn potential(state: &Sinkhorn, side: Side, line: usize) -> Option<f64> {
    let task = state.task();
    Some(task.signed(state.scalings(side).potential(task, line))).filter(|potential| potential.is_finite())
}

/// The formulas that turn round when maximising.
struct Formulas {
    kernel: &'static str,
    reduced_cost: &'static str,
    objective: &'static str,
}

fn formulas(state: &Sinkhorn) -> Formulas {
    match problem(state).maximizes() {
        true => Formulas { kernel: "exp(c/ε)", reduced_cost: "f + g - c", objective: "value + ε × entropy" },
        false => Formulas { kernel: "exp(-c/ε)", reduced_cost: "c - f - g", objective: "cost - ε × entropy" },
    }
}

fn epsilon(state: &Sinkhorn) -> String {
    significant(state.task().epsilon, 6)
}

/// `e^log` in a sentence.
fn power(log: f64) -> String {
    Entry::Exponential(log).brief()
}
