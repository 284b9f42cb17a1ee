//! What each step did and why.

use super::{View, apart_from, cost, epsilon, formulas, is_rounding, log_kernel, mass, potential, power, problem};
use crate::explain::significant;
use crate::explain::words::{self, capitalised, count, number};
use crate::problem::{Side, Sides, Value};
use crate::step::sinkhorn::{Ending, Sinkhorn};

pub(super) const REMEDY: &str = "A larger ε converges sooner, and couplet solve gets there at this ε by faster means.";

pub(super) fn title(state: &Sinkhorn, view: View) -> String {
    let Some(side) = state.scaled_side().filter(|_| state.ending().is_none()) else {
        return match (state.ending(), view) {
            (Some(Ending::Converged), _) => "Converged",
            (Some(Ending::Capped), _) => "Stopped, not converged",
            (Some(Ending::Infeasible), _) => "No plan exists",
            (None, View::Scalings) => "Start from the kernel",
            (None, View::Potentials) => "Start from the costs",
            (None, View::Projections) => "Start from the Gibbs distribution",
        }
        .to_owned();
    };
    let action = match view {
        View::Scalings => format!("Scale the {}s", side.noun()),
        View::Potentials => format!("Move the {} potentials", side.noun()),
        View::Projections => format!("Project on the {} sums", side.noun()),
    };
    format!("{action} (iteration {})", state.iterations())
}

pub(super) fn text(state: &Sinkhorn, view: View) -> String {
    match (state.ending(), state.scaled_side()) {
        (Some(ending), _) => end(state, ending),
        (None, None) => start(state, view),
        (None, Some(side)) => {
            let line = furthest(state, side, state.sums_before_scaling(side));
            let is_idle = is_rounding(state.sums_before_scaling(side)[line], state.task().table.masses(side)[line]);
            match view {
                View::Scalings | View::Potentials if is_idle => format!(
                    "Every {} already sums to its {}, so this half-step changes nothing. {}",
                    side.noun(),
                    side.mass_noun(),
                    aftermath(state, side)
                ),
                View::Scalings => format!("{} {}", scaling(state, side, line), aftermath(state, side)),
                View::Potentials if state.iterations() == 1 && side == Side::Rows => soft_minimum(state, line),
                View::Potentials => format!("{} {}", shift(state, side, line), aftermath(state, side)),
                View::Projections => projection(state, side, line),
            }
        }
    }
}

/// The cell where the lines that the text names cross.
pub(super) fn example_cell(state: &Sinkhorn) -> Option<(usize, usize)> {
    let Some(scaled) = state.scaled_side() else { return best_cell(state) };
    let sums = |side| if side == scaled { state.sums_before_scaling(side) } else { &state.measurement().sums[side] };
    let lines = Sides::from_fn(|side| furthest(state, side, sums(side)));
    state.ending().is_none().then_some((lines.rows, lines.columns))
}

fn start(state: &Sinkhorn, view: View) -> String {
    let (epsilon, formulas, maximizes) = (epsilon(state), formulas(state), problem(state).maximizes());
    let (kernel, better) = (formulas.kernel, if maximizes { "more valuable" } else { "cheaper" });
    match view {
        View::Scalings => {
            let example = best_cell(state).and_then(|(row, column)| {
                let (cost, weight) = (number(&cost(state, row, column)?), power(log_kernel(state, row, column)?));
                Some(format!(" At {}, c = {cost} weighs {weight}.", words::cell(problem(state), (row, column))))
            });
            let start = match state.scalings(Side::Rows).log(state.task(), 0) {
                0.0 => "They all start at 1",
                _ => "K is huge here, so u starts at 1 over its peak",
            };
            format!(
                "Turn each cell into a weight, K = {kernel} with ε = {epsilon}: the {better}, the heavier.{} The plan \
                 will be u·K·v, with one factor u for each row and one v for each column. {start}.",
                example.unwrap_or_default()
            )
        }
        View::Potentials => format!(
            "Like the exact methods, Sinkhorn moves potentials f and g under the reduced costs r = {}. They use only \
             cells with r = 0. Sinkhorn puts exp(-r/ε) in every cell, so with ε = {epsilon} each {epsilon} of reduced \
             cost divides a cell's mass by e ≈ 2.72.",
            formulas.reduced_cost
        ),
        View::Projections => format!(
            "Forget the supplies and demands, and share the total mass of {} in proportion to {kernel}, with ε = \
             {epsilon}. This is the Gibbs distribution. The answer is the plan nearest to it, in KL divergence, that \
             has the right row sums and the right column sums.",
            significant(state.task().total, 6)
        ),
    }
}

fn scaling(state: &Sinkhorn, side: Side, line: usize) -> String {
    format!(
        "Multiply each {} by its {} over its sum. {}, so its {} is multiplied by {}.",
        side.noun(),
        side.mass_noun(),
        imbalance(state, side, line),
        side.pick("u", "v"),
        factor(state.log_factor(side, line))
    )
}

fn shift(state: &Sinkhorn, side: Side, line: usize) -> String {
    let (task, name) = (state.task(), side.pick("f", "g"));
    let change = task.epsilon * state.log_factor(side, line);
    if change.is_infinite() {
        return format!("{}, so its reduced costs become infinite and it empties.", imbalance(state, side, line));
    }
    format!(
        "{}, so its {name} {} by {}, which is ε times the log of that ratio. Its reduced costs {} by as much, and its \
         cells {}.",
        imbalance(state, side, line),
        if task.signed(change) < 0.0 { "falls" } else { "rises" },
        significant(change.abs(), 3),
        if change < 0.0 { "rise" } else { "fall" },
        if change < 0.0 { "shrink" } else { "grow" },
    )
}

/// The first row scaling, beside the Hungarian method's first step.
fn soft_minimum(state: &Sinkhorn, row: usize) -> String {
    let Some(f) = potential(state, Side::Rows, row) else { return shift(state, Side::Rows, row) };
    let best = state.task().signed(state.row_minimum(row));
    let (sign, extreme) = if problem(state).maximizes() { ("-", "maximum") } else { ("", "minimum") };
    format!(
        "Scaling a row by u is the same as taking f = {sign}ε ln u from its costs. For {}, f = {}: a soft version of \
         its {extreme}, {}, set so that the row sums to its supply. As ε → 0, f becomes the {extreme} itself, and \
         this step is the Hungarian method's row reduction.",
        words::line(problem(state), Side::Rows, row),
        apart_from(f, best),
        significant(best, 6),
    )
}

fn projection(state: &Sinkhorn, side: Side, line: usize) -> String {
    let projection = state.projection().expect("a half-step has been taken");
    format!(
        "Move to the nearest plan, in KL divergence, with the right {noun} sums. It keeps the proportions within each \
         {noun}: {} is multiplied by {}. The limit has those sums too, so KL(limit ‖ plan) falls by exactly the \
         length of this move, {}.",
        words::line(problem(state), side, line),
        factor(projection.log_factors[line]),
        significant(projection.length(), 3),
        noun = side.noun(),
    )
}

/// "Row 2 sent 0.5 against a supply of 1".
fn imbalance(state: &Sinkhorn, side: Side, line: usize) -> String {
    let (sum, target) = (state.sums_before_scaling(side)[line], state.task().table.masses(side)[line]);
    let text = match sum {
        0.0 if target > 0.0 => power(target.ln() - state.log_factor(side, line)),
        _ => apart_from(sum, target),
    };
    let name = capitalised(&words::line(problem(state), side, line));
    format!("{name} {} {text} instead of {}", side.pick("sent", "received"), target_beside(state, side, line, sum))
}

/// A line's mass, with as many digits as a sum that it is compared with.
fn target_beside(state: &Sinkhorn, side: Side, line: usize, sum: f64) -> String {
    match mass(state, side, line) {
        Value::Float(target) if target.fract() != 0.0 => apart_from(target, sum),
        exact => number(&exact),
    }
}

/// What scaling one side has done to the other.
fn aftermath(state: &Sinkhorn, scaled: Side) -> String {
    let (side, measured) = (scaled.other(), state.measurement());
    if measured.is_within(state.tolerance()) {
        return format!("The {}s are now right, and the {}s are within the tolerance.", scaled.noun(), side.noun());
    }
    let line = furthest(state, side, &measured.sums[side]);
    format!(
        "The {}s are now right, but {} {} {} instead of {}.",
        scaled.noun(),
        words::line(problem(state), side, line),
        side.pick("sends", "receives"),
        apart_from(measured.sums[side][line], state.task().table.masses(side)[line]),
        target_beside(state, side, line, measured.sums[side][line]),
    )
}

fn end(state: &Sinkhorn, ending: Ending) -> String {
    let (measured, iterations) = (state.measurement(), count(state.iterations(), "iteration"));
    let (error, tolerance) = (significant(measured.marginal_error, 2), significant(state.tolerance(), 3));
    match (ending, state.shortfall()) {
        (_, Some(shortfall)) => format!("{} No scaling can fix that.", words::shortfall(problem(state), shortfall)),
        (Ending::Converged, _) => format!(
            "After {iterations} the rows and columns are right together: their error is {error} of the total mass, \
             within {tolerance}. The plan's {} is {} and its entropy {}. No other plan has a {} {}, which is {}.",
            words::measure(problem(state)),
            significant(measured.cost, 6),
            significant(measured.entropy, 4),
            if problem(state).maximizes() { "higher" } else { "lower" },
            formulas(state).objective,
            significant(measured.objective, 6),
        ),
        _ => format!(
            "The run stops at its cap of {iterations}. The error is still {error} of the total mass, above the \
             tolerance of {tolerance}, so this plan is not the answer. {REMEDY}"
        ),
    }
}

/// A factor with enough digits to tell it from 1.
fn factor(log: f64) -> String {
    if log.abs() < 1.0 { apart_from(log.exp(), 1.0) } else { power(log) }
}

/// The first of the lines whose sums are furthest from their targets.
fn furthest(state: &Sinkhorn, side: Side, sums: &[f64]) -> usize {
    let error = |line: usize| (sums[line] - state.task().table.masses(side)[line]).abs();
    // Two lines often have equal and opposite errors, and rounding should not choose between them.
    (0..sums.len()).reduce(|worst, line| if error(line) > 1.001 * error(worst) { line } else { worst }).unwrap_or(0)
}

/// The user's cheapest cell, or most valuable when maximising.
fn best_cell(state: &Sinkhorn) -> Option<(usize, usize)> {
    let (table, rows) = (&state.task().table, problem(state).count(Side::Rows));
    let row = (0..rows).min_by(|&a, &b| state.row_minimum(a).total_cmp(&state.row_minimum(b)))?;
    let (column, cost) = table.stored_row(row).iter().enumerate().min_by(|a, b| a.1.total_cmp(b.1))?;
    cost.is_finite().then_some((row, column))
}
