use ndarray::{Array1, Array2, Axis};

use super::*;
use crate::problem::generate::Random;
use crate::problem::{ProblemError, Side};
use crate::solve::kernels::level::at_every_level;

fn at(epsilon: f64) -> Options {
    Options { epsilon: Some(epsilon), ..Options::default() }
}

/// Solves, and then checks the potentials in plain scalar arithmetic.
#[track_caller]
fn converged(problem: &Problem, epsilon: f64) -> Entropic {
    let answer = match solve(problem, &at(epsilon)).unwrap() {
        Solution::Converged(answer) => answer,
        other => panic!("{other:?}"),
    };
    let plan = Array2::from_shape_fn(problem.shape(), |(row, column)| {
        match (answer.potentials.rows[row], answer.potentials.columns[column], problem.cost(row, column)) {
            (Some(f), Some(g), Some(cost)) => ((f + g - cost.to_f64()) / epsilon).exp(),
            _ => 0.0,
        }
    });
    let error = |side, axis| (plan.sum_axis(Axis(axis)) - Array1::from(problem.masses(side).to_vec())).abs().sum();
    assert!(error(Side::Rows, 1) + error(Side::Columns, 0) <= 1.001e-9 * plan.sum());
    answer
}

/// Points on a line, with masses that span up to `decades` powers of ten.
fn scattered(seed: u64, (rows, columns): (usize, usize), decades: f64) -> Problem {
    let random = &mut Random::new(seed);
    let [x, y] = [rows, columns].map(|count| Array1::from_shape_simple_fn(count, || random.unit()));
    let [supply, demand] =
        [rows, columns].map(|count| Array1::from_shape_simple_fn(count, || 0.1f64.powf(decades * random.unit())));
    let costs = Array2::from_shape_fn((rows, columns), |(row, column)| (x[row] - y[column]).powi(2));
    Problem::from_costs(costs).supply(supply).demand(demand).normalize(true).build().unwrap()
}

#[test]
fn it_converges_for_any_shape_masses_and_epsilon_at_every_level() {
    at_every_level(|| {
        for (seed, shape) in (0..).zip([(1, 1), (1, 9), (9, 1), (2, 37), (7, 7), (13, 19)]) {
            for (epsilon, decades) in [(0.3, 1.0), (1e-2, 100.0), (1e-3, 6.0), (2e-5, 1e-4)] {
                converged(&scattered(seed, shape, decades), epsilon);
            }
        }
    });
}

#[test]
fn a_table_with_no_interior_reaches_its_only_plan() {
    for barred in [f64::INFINITY, 1e12, 1e300] {
        let cost = |(row, column): (usize, usize)| if row > column { barred } else { ((row + 2 * column) % 3) as f64 };
        let answer = converged(&Problem::from_costs(Array2::from_shape_fn((64, 64), cost)).build().unwrap(), 0.1);
        assert!(answer.plan().diag().iter().all(|mass| (mass - 1.0).abs() < 1e-6));
    }
}

#[test]
fn the_number_of_threads_changes_no_bit() {
    let problem = scattered(5, (300, 240), 1.0);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let answer = pool.install(|| converged(&problem, 0.2));
        (answer.potentials, answer.cost, answer.entropy)
    });
    assert_eq!(one, three);
}

#[test]
fn what_rounding_forbids_ends_soon_with_finite_figures() {
    for (epsilon, tolerance) in [(1e-300, 1e-9), (1e-13, 1e-9), (0.01, 1e-30)] {
        let options = Options { tolerance: Some(tolerance), ..at(epsilon) };
        let Ok(Solution::NotConverged(last)) = solve(&scattered(1, (6, 7), 1.0), &options) else { panic!("{epsilon}") };
        assert!(last.iterations < 2000 && last.marginal_error > tolerance);
        assert!([last.marginal_error, last.cost, last.objective, last.kl_objective].iter().all(|x| x.is_finite()));
    }
}

#[test]
fn the_cap_is_never_exceeded_and_never_called_converged() {
    for cap in [0, 1, 2, 9] {
        let options = Options { max_iterations: Some(cap), ..at(1e-3) };
        let Ok(Solution::NotConverged(last)) = solve(&scattered(2, (9, 9), 1.0), &options) else { panic!("{cap}") };
        assert_eq!(last.iterations, cap);
    }
}

#[test]
fn bad_options_are_refused_and_cancelling_stops_it() {
    let problem = scattered(3, (4, 4), 1.0);
    for bad in [0.0, -1.0, f64::NAN, f64::INFINITY] {
        assert!(matches!(solve(&problem, &at(bad)), Err(SolveError::Problem(ProblemError::BadEpsilon(_)))));
        let options = Options { tolerance: Some(bad), ..at(1.0) };
        assert!(matches!(solve(&problem, &options), Err(SolveError::BadTolerance(_))));
    }
    let options = at(1.0);
    options.progress.cancel();
    assert!(matches!(solve(&problem, &options), Err(SolveError::Cancelled(_))));
}

#[test]
fn a_huge_number_added_to_a_line_changes_no_plan() {
    let costs = ndarray::array![[1.0, 4.0, 2.0], [5.0, 7.0, f64::INFINITY]];
    for (maximize, row_offsets, column_offsets) in
        [(false, [1e9, 1e9], [0.0; 3]), (true, [1e15, 0.0], [0.0; 3]), (false, [0.0, -1e12], [0.0; 3])]
            .into_iter()
            .chain([(true, [0.0; 2], [0.0, 1e14, 0.0])])
    {
        // Columns are served in full only when the totals are equal.
        let demand = if column_offsets == [0.0; 3] { vec![1.0; 3] } else { vec![0.5, 1.0, 0.5] };
        let answer = |costs: ndarray::Array2<f64>| {
            let problem = Problem::from_costs(costs).demand(demand.clone()).maximize(maximize).build().unwrap();
            match solve(&problem, &Options { epsilon: Some(1.0), ..Options::default() }).unwrap() {
                Solution::Converged(found) | Solution::NotConverged(found) => found,
                other => panic!("{other:?}"),
            }
        };
        let raised = |(row, column): (usize, usize)| costs[[row, column]] + row_offsets[row] + column_offsets[column];
        let (plain, offset) = (answer(costs.clone()), answer(ndarray::Array2::from_shape_fn((2, 3), raised)));
        assert!((plain.plan() - offset.plan()).iter().all(|gap| gap.abs() < 1e-8));
        let added = row_offsets.iter().sum::<f64>() + column_offsets[1];
        assert!((offset.cost - plain.cost - added).abs() <= 1e-15 * added.abs());
    }
}

#[test]
fn a_huge_cell_that_must_be_used_leaves_the_others_their_digits() {
    let answer = |huge: f64| {
        let costs = ndarray::array![[1.0, 2.0, huge], [3.0, 1.0, huge], [2.0, 2.0, 1.0]];
        let problem = Problem::from_costs(costs).supply([2.0, 2.0, 1.0]).demand([1.0, 2.0, 2.0]).build().unwrap();
        match solve(&problem, &Options { epsilon: Some(0.5), ..Options::default() }).unwrap() {
            Solution::Converged(found) | Solution::NotConverged(found) => found.plan(),
            other => panic!("{other:?}"),
        }
    };
    for huge in [1e9, 1e15, 1e30] {
        assert!((answer(huge) - answer(100.0)).iter().all(|gap| gap.abs() < 1e-7), "{huge}");
    }
}

#[test]
fn an_empty_column_of_huge_costs_is_ignored() {
    let costs = ndarray::array![[1.0, 2.0, 1e30], [3.0, 1.0, 1e30]];
    let problem = Problem::from_costs(costs).demand([1.0, 1.0, 0.0]).build().unwrap();
    let options = Options { epsilon: Some(1.0), ..Options::default() };
    let Solution::Converged(answer) = solve(&problem, &options).unwrap() else { panic!("it has a plain limit") };
    assert!((answer.plan()[[0, 0]] - 1.0 / (1.0 + (-1.5_f64).exp())).abs() < 1e-8);
}

#[test]
fn an_answer_is_converged_only_if_its_potentials_can_hold_the_plan() {
    let solved = |offset: f64| {
        let problem = Problem::from_costs(ndarray::array![[1.0, 4.0], [5.0, 7.0]] + offset).build().unwrap();
        solve(&problem, &at(1.0)).unwrap()
    };
    assert!(matches!(solved(1e8), Solution::Converged(answer) if answer.marginal_error <= 1e-9));
    assert!(matches!(solved(1e15), Solution::NotConverged(answer) if answer.marginal_error > 1e-3));
}
