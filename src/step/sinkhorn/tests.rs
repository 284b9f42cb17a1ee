use ndarray::{Array1, Array2, array};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::solve::kernels::level::at_every_level;
use crate::solve::{Options, Solution, solve};
use crate::step::Timeline;

/// A small feasible problem that may have any of: negative costs, forbidden cells, zero masses, a dummy, maximising.
pub fn awkward_problem(seed: u64) -> Problem {
    let mut random = Pcg64::seed_from_u64(seed);
    let shape = (random.random_range(1..7), random.random_range(1..11));
    let mut plan = Array2::from_shape_simple_fn(shape, || f64::from(random.random_range(-3..4).max(0)));
    plan[(0, 0)] += 1.0;
    let (barred, unit) = (random.random_range(-0.5..0.7), if random.random() { 1.0 } else { 0.37 });
    let costs = plan.mapv(|mass| match mass == 0.0 && random.random::<f64>() < barred {
        true => f64::INFINITY,
        false => unit * f64::from(random.random_range(-3..10)),
    });
    let mut masses = [1, 0].map(|axis| plan.sum_axis(ndarray::Axis(axis)));
    if let Some(side) = masses.get_mut(random.random_range(0..5)) {
        side[0] += 2.0;
    }
    let ([supply, demand], maximize) = (masses, random.random_bool(0.3));
    let costs = costs.mapv(|cost| if maximize && cost.is_infinite() { -cost } else { cost });
    Problem::from_costs(costs).supply(supply).demand(demand).maximize(maximize).build().unwrap()
}

/// Every state of a run, the last one included.
pub fn states(problem: &Problem, epsilon: f64, max_iterations: usize) -> impl Iterator<Item = Sinkhorn> + use<> {
    std::iter::successors(Some(Sinkhorn::new(problem, epsilon, 1e-9, max_iterations)), |state| {
        let mut next = state.ending().is_none().then(|| state.clone())?;
        next.apply(&state.next_move());
        Some(next)
    })
}

#[test]
fn the_iterates_are_the_textbooks_at_every_level() {
    at_every_level(|| {
        for seed in 0..25 {
            let problem = awkward_problem(seed);
            let table = Regularised::new(&problem, 0.8).table;
            let kernel = |(row, column)| table.cost(row, column).map_or(0.0, |cost| (-cost / 0.8).exp());
            let mut expected = Array2::from_shape_fn(table.shape(), kernel);
            for state in states(&problem, 0.8, 4).take_while(|state| state.ending().is_none()) {
                let plan = state.plan().to_array();
                assert!(plan.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 1e-12 * b), "seed {seed}");
                let Some((side, factors)) = state.next_factors() else { break };
                let lines = expected.axis_iter_mut(ndarray::Axis(side.pick(0, 1)));
                for ((mut line, &mass), factor) in lines.zip(table.masses(side)).zip(factors) {
                    let wanted = if mass > 0.0 { mass / line.sum() } else { 0.0 };
                    assert!((factor - wanted).abs() <= 1e-12 * wanted, "seed {seed}");
                    line *= wanted;
                }
            }
        }
    });
}

#[test]
fn no_epsilon_gives_nan_or_a_false_convergence() {
    for seed in 0..40 {
        for epsilon in [5e-324, 1e-300, 1e-12, 1e-3, 1e300] {
            for state in states(&awkward_problem(seed), epsilon, 6).skip(1) {
                let (measured, milestone) = (state.measurement(), state.milestone());
                let error = (milestone.errors.rows + milestone.errors.columns) / state.task().total;
                assert!(measured.cost.is_finite() && measured.entropy.is_finite() && milestone.objective.is_finite());
                assert!(state.ending() != Some(Ending::Converged) || measured.marginal_error <= 1e-9);
                assert!(epsilon < 1e-3 || (error - measured.marginal_error).abs() < 1e-11, "seed {seed} at {epsilon}");
            }
        }
    }
}

#[test]
fn at_a_vanishing_epsilon_the_first_iteration_is_the_hungarian_reductions() {
    let problem = Problem::from_costs(array![[1.0, 4.0, 5.0], [5.0, 7.0, 6.0], [5.0, 8.0, 8.0]]).build().unwrap();
    let state = states(&problem, 1e-300, 5).nth(2).unwrap();
    let potentials = |side| [0, 1, 2].map(|line| state.scalings(side).potential(state.task(), line).round());
    assert_eq!((potentials(Side::Rows), potentials(Side::Columns)), ([1.0, 5.0, 5.0], [0.0, 2.0, 1.0]));
    assert_eq!(state.bracket().dual, 14.0);
}

#[test]
fn seeking_gives_the_same_bits_as_stepping() {
    for seed in 0..6 {
        let fresh: Vec<Sinkhorn> = states(&awkward_problem(seed), 0.1, 30).collect();
        let mut timeline = Timeline::new(fresh[0].clone());
        for target in [61, 3, 48, 0, 16, 33, 32, 17].map(|target| target.min(fresh.len() - 1)) {
            timeline.seek(target, &Progress::default()).unwrap();
            assert_eq!(timeline.state().plan().to_array(), fresh[target].plan().to_array());
            assert_eq!(timeline.state().milestone().errors, fresh[target].milestone().errors);
        }
    }
}

#[test]
fn a_plateau_is_diagnosed_and_never_called_converged() {
    let costs = array![[0.0, 19.0], [18.0, 0.0]];
    let problem = Problem::from_costs(costs).supply([0.5004, 0.4996]).demand([0.5, 0.5]).build().unwrap();
    let run: Vec<Sinkhorn> = states(&problem, 0.03, 20).collect();
    let (last, history) = (&run[run.len() - 1], Vec::from_iter(run.iter().map(Stepper::milestone)));
    assert_eq!((last.ending(), last.outlook(&history)), (Some(Ending::Capped), Some(Outlook::Plateau)));
    assert_eq!(last.first_to_fill(0.0004).unwrap().cell, (0, 1));
}

#[test]
fn a_table_with_no_interior_crawls() {
    let problem = Problem::from_costs(array![[1.0, 1.0], [f64::INFINITY, 1.0]]).build().unwrap();
    let run: Vec<Sinkhorn> = states(&problem, 1.0, 40).collect();
    let (last, history) = (&run[run.len() - 1], Vec::from_iter(run.iter().map(Stepper::milestone)));
    assert!(matches!(last.outlook(&history), Some(Outlook::Crawling { .. })));
    assert_eq!(last.fastest_draining().unwrap().cell, (0, 1));
}

#[test]
fn checkpoints_of_a_long_run_fit_beside_a_large_table() {
    let problem = Problem::from_costs(Array2::zeros((300, 300))).supply(Array1::ones(300)).build().unwrap();
    let checkpoints = 100_000 / Sinkhorn::new(&problem, 1.0, 1e-9, 1).checkpoint_interval();
    assert!(checkpoints * 600 * size_of::<f64>() < 40 << 20);
}

#[test]
fn the_fast_solver_finds_the_steppers_limit() {
    let mut compared = 0;
    for problem in (0..60).map(awkward_problem) {
        let Ok(Solution::Converged(fast)) = solve(&problem, &Options { epsilon: Some(2.0), ..Options::default() })
        else {
            panic!("{problem:?}");
        };
        let Some(last) = states(&problem, 2.0, 80).last().filter(|last| last.ending() == Some(Ending::Converged))
        else {
            continue;
        };
        let (slow, plan) = (last.measurement(), last.plan().to_array());
        assert!(fast.plan().indexed_iter().all(|(cell, mass)| (mass - plan[cell]).abs() < 1e-6));
        assert!((fast.objective - slow.objective).abs() + (fast.kl_objective - slow.kl_objective).abs() < 1e-5);
        compared += 1;
    }
    assert!(compared > 40);
}

#[test]
fn every_step_brackets_the_optimum_and_nears_the_limit_by_the_length_of_its_move() {
    for (seed, epsilon) in (0..60).zip([0.05, 0.5, 4.0].into_iter().cycle()) {
        let mut before = f64::NAN;
        for state in states(&awkward_problem(seed), epsilon, 5).take_while(|state| state.ending().is_none()) {
            if !state.has_references() {
                state.solve_references(&Progress::default()).unwrap();
            }
            let (Bracket { rounded, dual }, optimum) = (state.bracket(), state.optimum().unwrap().to_f64());
            let [lower, optimum, upper] = [dual, optimum, rounded.unwrap()].map(|cost| state.task().signed(cost));
            assert!(lower <= optimum + 1e-9 && optimum <= upper + 1e-9, "seed {seed}: {lower} {optimum} {upper}");

            let divergence = state.divergence_from_limit().unwrap();
            if let Some(projection) = state.projection() {
                assert!((before - divergence - projection.length()).abs() < 1e-8, "seed {seed}");
            }
            before = divergence;
        }
    }
}

#[test]
fn an_infeasible_run_ends_with_its_reason() {
    const NO: f64 = f64::INFINITY;
    for (costs, iterations) in
        [(array![[2.0, NO, NO], [3.0, NO, NO], [1.0, 4.0, 2.0]], 5), (array![[1.0, NO], [2.0, NO]], 0)]
    {
        let last = states(&Problem::from_costs(costs).build().unwrap(), 0.5, 1000).last().unwrap();
        assert_eq!((last.ending(), last.iterations()), (Some(Ending::Infeasible), iterations));
        assert_eq!(last.shortfall().unwrap().stuck, [0, 1]);
    }
}
