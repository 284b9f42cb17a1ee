//! Exact transport: picks the fastest solver that applies, and turns its checked answer into a [`Solution`].

use rayon::prelude::*;

use super::check::{self, Candidate, Checkable, Flaw};
use super::kernels::PARALLEL_CELLS;
use super::rows::CostRows;
use super::transport::{self, Network, Outcome, Simplex};
use super::{Cancelled, Optimum, Progress, Shipment, Shortfall, Solution, SolveError, assignment, line};
use crate::problem::{Exact, Number, Problem, Sides, Value, total};

/// The verified optimum, or why there is none.
pub(crate) fn solve_exactly(problem: &Problem, progress: &Progress) -> Result<Solution, SolveError> {
    progress.report(0.0)?;
    match solve_by_kind(problem, progress)? {
        Solution::Optimal(Optimum { cost: Value::Float(cost), .. }) if !cost.is_finite() => Err(SolveError::Overflow),
        solution => Ok(solution),
    }
}

fn solve_by_kind(problem: &Problem, progress: &Progress) -> Result<Solution, SolveError> {
    if let Some(geometry) = problem.geometry().filter(|geometry| geometry.is_convex_line()) {
        let line::Monotone { plan, potentials } = line::solve(problem, geometry, progress)?;
        check::monotone_plan(problem, &plan).map_err(unverified)?;
        return Ok(optimum(problem, plan, potentials));
    }
    if problem.has_equal_masses()
        && !problem.is_exact()
        && let Some(solution) = solve_assignment(problem, progress)?
    {
        return Ok(solution);
    }
    solve_transport(problem, progress)
}

fn solve_transport(problem: &Problem, progress: &Progress) -> Result<Solution, SolveError> {
    let (costs, network) = (CostRows::new(problem), Network::of(problem));
    let mut simplex = Simplex::start(problem, &network, &costs, progress)?;
    if problem.is_exact() {
        return verify(problem, simplex.finish_exactly::<Exact>()?).map_err(unverified);
    }
    // Each way to finish is surer and slower than the one before, and goes on from its basis.
    for finish in [Simplex::finish, Simplex::finish_carefully] {
        if let Some(Ok(solution)) = finish(&mut simplex)?.map(|outcome| verify(problem, outcome)) {
            return Ok(solution);
        }
    }
    // Fractions would only find, very slowly in a large table, that the answer does not fit in floats.
    let (rows, columns) = problem.shape();
    if simplex.nears_overflow() && rows * columns >= PARALLEL_CELLS {
        return Err(SolveError::Overflow);
    }
    let outcome = simplex.finish_exactly::<f64>()?;
    let overflows = |flaw: &Flaw| *flaw == Flaw::Potentials || simplex.nears_overflow();
    verify(problem, outcome).map_err(|flaw| if overflows(&flaw) { SolveError::Overflow } else { unverified(flaw) })
}

/// The verified answer, unless it takes the simplex's surer arithmetic.
fn solve_assignment(problem: &Problem, progress: &Progress) -> Result<Option<Solution>, Cancelled> {
    if let Some(Ok(solution)) = assignment::guess(problem, progress)?.map(|plan| verify(problem, Outcome::Plan(plan))) {
        return Ok(Some(solution));
    }
    let outcome = match assignment::solve(problem, progress)? {
        Some(candidate) => Some(Outcome::Plan(candidate)),
        None => shortfall(problem, progress)?.map(Outcome::Stuck),
    };
    Ok(outcome.and_then(|outcome| verify(problem, outcome).ok()))
}

/// Why the problem has no plan, if it has none.
pub(crate) fn shortfall(problem: &Problem, progress: &Progress) -> Result<Option<Shortfall>, Cancelled> {
    // A fold has no early exit, so it is vectorised.
    let forbids = |costs: &[f64]| costs.iter().fold(false, |any, &cost| any | (cost == f64::INFINITY));
    if problem.geometry().is_some() || !problem.minimised_costs().par_chunks(PARALLEL_CELLS).any(forbids) {
        Ok(None)
    } else if problem.is_exact() {
        transport::shortfall::<Exact>(problem, progress)
    } else {
        transport::shortfall::<f64>(problem, progress)
    }
}

fn verify<N: Checkable>(problem: &Problem, outcome: Outcome<N>) -> Result<Solution, Flaw> {
    match outcome {
        Outcome::Plan(candidate) => {
            let potentials = check::optimum(problem, &candidate)?;
            let Candidate { plan, .. } = candidate;
            Ok(optimum(problem, plan, potentials))
        }
        Outcome::Stuck(shortfall) => {
            check::shortfall::<N>(problem, &shortfall).map(|()| Solution::Infeasible(shortfall))
        }
    }
}

fn unverified(flaw: Flaw) -> SolveError {
    SolveError::Unverified(flaw.to_string())
}

/// Puts a checked answer to the minimised problem into the user's terms.
fn optimum<N: Number>(problem: &Problem, mut plan: Vec<Shipment<N>>, potentials: Sides<Vec<N>>) -> Solution {
    let cell = |shipment: &Shipment<N>| (shipment.row, shipment.column);
    if plan.len() < line::PARALLEL_POINTS {
        plan.sort_unstable_by_key(cell)
    } else {
        plan.par_sort_unstable_by_key(cell)
    }
    let term = |Shipment { row, column, mass }: &Shipment<N>| {
        &problem.cost(*row, *column).expect("the checker allows no forbidden cell") * &mass.to_value()
    };
    let cost = match problem.is_exact() {
        true => plan.iter().map(term).sum(),
        false => Value::Float(total(plan.iter().map(|shipment| term(shipment).to_f64()))),
    };
    let wasserstein = problem.wasserstein(cost.to_f64());
    let plan = plan.into_iter().map(|Shipment { row, column, mass }| Shipment { row, column, mass: mass.to_value() });
    let restore = |potential: &N| problem.restore_sign(potential.to_value());
    let potentials = Sides::from_fn(|side| potentials[side].iter().map(restore).collect());
    Solution::Optimal(Optimum { cost, plan: plan.collect(), potentials, wasserstein })
}
