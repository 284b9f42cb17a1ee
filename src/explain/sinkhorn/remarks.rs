//! Diagnoses: what a naive kernel would lose, how fast the run is going, and how far it is from the optimum.

use super::text::REMEDY;
use super::{View, apart_from, bounds, formulas, power, problem};
use crate::explain::significant;
use crate::explain::words::{self, agree, count, number};
use crate::problem::Side;
use crate::step::sinkhorn::{Ending, Outlook, Sinkhorn};
use crate::step::{Milestone, StepKind};

/// Above this, an iteration takes so little off the error that it needs explaining.
const SLOW_RATE: f64 = 0.97;

/// The most pressing first.
pub(super) fn remarks(state: &Sinkhorn, history: &[Milestone], view: View) -> Vec<String> {
    if state.ending() == Some(Ending::Infeasible) {
        let seesaw = "Scaling the rows and scaling the columns undo each other for ever: the error never reaches \
                      zero, while some of u and v grow without bound.";
        return Vec::from_iter((state.iterations() > 0).then(|| seesaw.to_owned()));
    }
    let is_start = state.kind() == StepKind::Start;
    let surplus = problem(state).surplus().filter(|_| is_start).map(|surplus| words::surplus(problem(state), &surplus));
    // A sentence each, so that the verdict shows where there is only one line for it.
    let pace = state.outlook(history).map(|outlook| pace(state, outlook)).unwrap_or_default();
    let others = [
        against_optimum(state).filter(|_| !is_start),
        lost_cells(state).filter(|_| view == View::Scalings),
        empty_lines(state).filter(|_| state.iterations() <= 1),
        bracket(state),
        dual_objective(history).filter(|_| view == View::Potentials),
        (view == View::Projections && state.task().total != 1.0)
            .then(|| "Each KL divergence here is between plans scaled to a total of 1.".to_owned()),
    ];
    surplus.into_iter().chain(words::sentences(&pace)).chain(others.into_iter().flatten()).collect()
}

fn pace(state: &Sinkhorn, outlook: Outlook) -> String {
    let (problem, tolerance) = (problem(state), significant(state.tolerance(), 3));
    match outlook {
        Outlook::Steady { rate, iterations, is_slowing } => {
            let (needed, warning) = match is_slowing {
                true => ("over", " The rate is still worsening, so it may take many times that."),
                false => ("about", ""),
            };
            let cause = format!(
                " It is slow because at this ε each line's mass sits in a few cells, so the cells that must pass mass \
                 between parts of the plan hold little. {REMEDY}"
            );
            format!(
                "Each iteration multiplies the error by {}; {tolerance} needs {needed} {} more.{warning}{}",
                apart_from(rate, 1.0),
                round(iterations),
                if rate > SLOW_RATE { &cause } else { "" },
            )
        }
        Outlook::Crawling { iterations } => format!(
            "The run is crawling: the error only halves when the iterations double. That would put {tolerance} {} \
             away. {} must drain to almost nothing, and the less it holds, the slower it drains.",
            about(iterations),
            state
                .fastest_draining()
                .map_or("Some cell".to_owned(), |trend| format!("Cell {}", words::cell(problem, trend.cell))),
        ),
        Outlook::Plateau => {
            let stranded = state.measurement().marginal_error * state.task().total / 2.0;
            let stall =
                format!("The error is flat, not converged. A mass of {} has to cross", significant(stranded, 2));
            match state.first_to_fill(stranded) {
                Some(trend) => format!(
                    "{stall} a nearly empty cell. Cell {} holds {} and grows steadily; it can take that mass in {}.",
                    words::cell(problem, trend.cell),
                    power(trend.log_mass),
                    about(trend.iterations_to(stranded)),
                ),
                None => {
                    format!("{stall} cells that are still nearly empty, or forbidden. A larger ε fills them sooner.")
                }
            }
        }
        Outlook::Rounding => format!("Only rounding is left in the error, so it cannot fall to {tolerance}."),
    }
}

/// "about 340 iterations".
fn about(iterations: f64) -> String {
    format!("about {} {}", round(iterations), if iterations > 1.0 { "iterations" } else { "iteration" })
}

/// A count of iterations, to two digits.
fn round(iterations: f64) -> String {
    let whole = iterations.ceil().max(1.0);
    let unit = 10f64.powf(whole.log10().floor() - 1.0).max(1.0);
    significant((whole / unit).round() * unit, 2)
}

fn against_optimum(state: &Sinkhorn) -> Option<String> {
    let (optimum, cost) = (state.optimum()?, state.measurement().cost);
    let (excess, maximizes) = (state.task().signed(cost - optimum.to_f64()), problem(state).maximizes());
    let (better, worse) = if maximizes { ("above", "below") } else { ("below", "above") };
    let measure = words::measure(problem(state));
    match state.ending() {
        Some(Ending::Converged) if excess > 10.0 * state.tolerance() * cost.abs() => Some(format!(
            "The {measure} is {} {worse} the exact optimum of {}: the price of spreading the mass. A smaller ε comes \
             closer, but needs more iterations.",
            significant(excess, 3),
            number(optimum)
        )),
        Some(Ending::Converged) => Some(format!("The {measure} matches the exact optimum, {}.", number(optimum))),
        _ if excess < 0.0 && !state.measurement().is_within(state.tolerance()) => Some(format!(
            "The {measure}, {}, is {better} the exact optimum of {} only because this plan is not yet feasible: its {} \
             sums are wrong.",
            apart_from(cost, optimum.to_f64()),
            number(optimum),
            state.scaled_side()?.other().noun(),
        )),
        _ => None,
    }
}

fn lost_cells(state: &Sinkhorn) -> Option<String> {
    let losses = state.losses();
    let fates = [(losses.underflows, "underflow to 0"), (losses.overflows, "overflow")];
    let fates =
        fates.iter().filter(|fate| fate.0 > 0).map(|(cells, fate)| format!("{} would {fate}", count(*cells, "cell")));
    let fates = fates.reduce(|first, second| format!("{first} and {second}"))?;
    let harm = match losses.lines.rows.len() + losses.lines.columns.len() {
        0 => String::new(),
        _ => {
            format!(", leaving {} with a sum of 0 to divide by", words::rows_and_columns(problem(state), &losses.lines))
        }
    };
    let kernel = formulas(state).kernel;
    Some(format!(
        "If {kernel} were stored in 64-bit floats, {fates} (marked !){harm}. This run keeps logarithms instead."
    ))
}

fn empty_lines(state: &Sinkhorn) -> Option<String> {
    let empty = |side| state.task().table.masses(side).iter().enumerate().filter(|(_, mass)| **mass == 0.0);
    let (side, lines) = Side::BOTH
        .into_iter()
        .map(|side| (side, empty(side).map(|(line, _)| line).collect::<Vec<_>>()))
        .find(|(_, lines)| !lines.is_empty())?;
    Some(format!(
        "{} {} no {}, so scaling sets {} {} to 0 for good.",
        words::capitalised(&words::lines(problem(state), side, &lines)),
        agree(lines.len(), "has", "have"),
        side.mass_noun(),
        agree(lines.len(), "its", "their"),
        side.pick("u", "v"),
    ))
}

fn bracket(state: &Sinkhorn) -> Option<String> {
    state.optimum()?;
    let (dual, maximizes) = (state.bracket().dual, problem(state).maximizes());
    let feasible = format!("the potentials, made to obey f + g {} c", if maximizes { "≥" } else { "≤" });
    let (Some(lower), Some(upper)) = bounds(state) else {
        let bound = if maximizes { "at most" } else { "at least" };
        return Some(format!("The exact optimum is {bound} {}, the value of {feasible}.", significant(dual, 4)));
    };
    let rounded = "the plan, rounded to a feasible one";
    let (below, above) = if maximizes { (rounded, feasible.as_str()) } else { (feasible.as_str(), rounded) };
    let (lower, upper) = (apart_from(lower, upper), apart_from(upper, lower));
    Some(format!("This step alone puts the exact optimum between {lower} ({below}) and {upper} ({above})."))
}

fn dual_objective(history: &[Milestone]) -> Option<String> {
    let [.., before, now] = history else { return None };
    (before.objective.is_finite() && now.kind != StepKind::Done).then(|| {
        format!(
            "Each half-step gives one side its best potentials against the other's, so supply·f + demand·g only moves \
             towards the final objective: {} → {}.",
            apart_from(before.objective, now.objective),
            apart_from(now.objective, before.objective),
        )
    })
}
