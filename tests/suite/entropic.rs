//! Entropic transport through the public library: its named numbers, the sweep and the divergence.

use couplet::analysis::divergence::sinkhorn_divergence;
use couplet::analysis::sweep::sweep;
use couplet::ndarray::{Array2, array};
use couplet::{Cloud, Entropic, Options, Problem, Progress, Solution, solve};

fn at(epsilon: f64) -> Options {
    Options { epsilon: Some(epsilon), ..Options::default() }
}

fn converged(problem: &Problem, epsilon: f64) -> Entropic {
    match solve(problem, &at(epsilon)).unwrap() {
        Solution::Converged(answer) => answer,
        other => panic!("{other:?}"),
    }
}

fn points(source: Array2<f64>, supply: &[f64], target: Array2<f64>, demand: &[f64]) -> Problem {
    let problem = Problem::from_points(Cloud::new(source), Cloud::new(target), 2.0);
    problem.supply(supply.to_vec()).demand(demand.to_vec()).build().unwrap()
}

#[test]
fn each_figure_follows_its_definition() {
    let (costs, supply, demand) = (array![[2.0, 5.0, 9.0], [6.0, 3.0, 4.0]], [11.0, 9.0], [3.0, 13.0, 4.0]);
    for (maximize, sign) in [(false, 1.0), (true, -1.0)] {
        let problem = Problem::from_costs(costs.clone()).supply(supply).demand(demand).maximize(maximize);
        let answer = converged(&problem.build().unwrap(), 2.5);
        let plan = answer.plan();
        let (cost, entropy) = ((&plan * &costs).sum(), -(&plan * &plan.ln()).sum());
        let product = Array2::from_shape_fn((2, 3), |(row, column)| supply[row] * demand[column] / 20.0);
        let divergence = (&plan * &(&plan / &product).ln()).sum();
        let expected = [cost, entropy, cost - sign * 2.5 * entropy, cost + sign * 2.5 * divergence];
        let found = [answer.cost, answer.entropy, answer.objective, answer.kl_objective];
        assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-7), "{found:?}");
        assert_eq!(answer.plan_row(1), plan.row(1).to_vec());
    }
}

#[test]
fn a_dummy_counts_in_the_entropy_and_is_left_out_of_the_plan() {
    let short = converged(&Problem::from_costs(array![[1.0, 3.0], [2.0, 1.0], [4.0, 2.0]]).build().unwrap(), 2.0);
    let padded = Problem::from_costs(array![[1.0, 3.0, 0.0], [2.0, 1.0, 0.0], [4.0, 2.0, 0.0]]).build().unwrap();
    assert!((short.entropy - converged(&padded, 2.0).entropy).abs() < 1e-8);
    assert_eq!((short.plan().dim(), short.plan_row(0).len(), short.potentials.columns.len()), ((3, 2), 2, 2));
}

#[test]
fn the_sweep_falls_from_the_product_plan_to_the_optimum() {
    let costs = array![[3.0, 1.0, 7.0, 4.0], [2.0, 6.0, 5.0, 9.0], [8.0, 3.0, 3.0, 2.0]];
    let (supply, demand) = ([0.25, 0.35, 0.4], [0.2, 0.3, 0.35, 0.15]);
    let problem = Problem::from_costs(costs).supply(supply).demand(demand).build().unwrap();
    let sweep = sweep(&problem, &Progress::default()).unwrap().unwrap();
    let (first, last) = (&sweep.stages[0], &sweep.stages[sweep.stages.len() - 1]);
    assert!(
        first
            .plan()
            .indexed_iter()
            .all(|((row, column), mass)| (mass / supply[row] / demand[column] - 1.0).abs() < 0.1)
    );
    assert!((last.cost - sweep.optimum.cost.to_f64()).abs() < 1e-4);
    for [larger, smaller] in sweep.stages.array_windows() {
        assert!(smaller.epsilon < larger.epsilon && smaller.cost < larger.cost && smaller.entropy < larger.entropy);
    }
}

#[test]
fn an_infeasible_problem_has_no_sweep_and_a_table_no_divergence() {
    let problem = Problem::from_costs(array![[1.0, f64::INFINITY], [2.0, f64::INFINITY]]).build().unwrap();
    assert!(sweep(&problem, &Progress::default()).unwrap().is_none());
    assert_eq!(sinkhorn_divergence(&problem, &at(1.0)), Ok(None));
}

#[test]
fn a_measure_has_a_cost_against_itself_but_no_divergence() {
    let (places, masses) = (array![[0.0], [0.7], [1.9], [3.2]], [0.15, 0.35, 0.3, 0.2]);
    let problem = points(places.clone(), &masses, places, &masses);
    assert!(converged(&problem, 0.9).cost > 0.3);
    assert!(sinkhorn_divergence(&problem, &at(0.9)).unwrap().unwrap().abs() < 1e-9);
}
