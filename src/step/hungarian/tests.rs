use std::collections::HashSet;

use ndarray::{Array2, array};

use super::*;
use crate::analysis::optima;
use crate::problem::generate::{Kind, Random, generate};
use crate::problem::{Exact, Value};
use crate::solve::{Progress, check};
use crate::step::trials::{Trial, assert_close, check_seeking, lines, places, run};

fn zeros_by_scan<N: Number>(state: &Hungarian<N>) -> Vec<Place> {
    places(state.costs().shape()).filter(|&place| state.potentials.reduced(place) == Some(N::ZERO)).collect()
}

/// The fewest lines, by trying every set of rows.
fn fewest_lines(zeros: &[Place], size: usize) -> usize {
    let lines = |rows: u32| {
        let columns =
            zeros.iter().filter(|(row, _)| rows >> row & 1 == 0).fold(0u32, |set, (_, column)| set | 1 << column);
        (rows.count_ones() + columns.count_ones()) as usize
    };
    (0..1 << size).map(lines).min().unwrap()
}

fn check_invariants<N: Number>(state: &Hungarian<N>) {
    if matches!(state.kind, StepKind::Start | StepKind::Prepare) {
        return;
    }
    let shape = state.costs().shape();
    assert!(places(shape).filter_map(|place| state.potentials.reduced(place)).all(|entry| entry >= N::ZERO));
    let potentials = lines(shape).map(|(side, index)| state.potentials.shifted(side, index, N::ZERO));
    assert_close(&state.bound().to_value(), &(total(potentials) * state.mass()).to_value());
    let zeros = zeros_by_scan(state);
    assert!(state.matching.pairs().all(|place| zeros.contains(&place)));
    if state.kind == StepKind::Cover {
        assert_eq!(Vec::from_iter(state.zeros().places()), zeros);
        assert!(zeros.iter().all(|&place| state.cover.lines_through(place) > 0));
        assert_eq!([state.cover.size(), state.matching.size()], [fewest_lines(&zeros, shape.0); 2]);
        let uncovered = places(shape).filter(|&place| state.cover.lines_through(place) == 0);
        let smallest = uncovered.filter_map(|place| state.potentials.reduced(place)).map(|entry| entry.to_f64());
        let delta = state.delta().map(|(delta, _)| delta.to_f64());
        assert_close(&delta.unwrap_or(-1.0).into(), &smallest.reduce(f64::min).unwrap_or(-1.0).into());
    }
}

fn check_run<N: check::Checkable>(problem: &Problem, first: Side, expected: Option<&Value>) -> usize {
    let (mut steps, mut bound) = (0, f64::NEG_INFINITY);
    let end = run(Hungarian::<N>::new(problem, first), |state| {
        check_invariants(state);
        assert!(state.bound().to_f64() >= bound - 1e-12, "the bound fell");
        (steps, bound) = (steps + 1, state.bound().to_f64());
    });
    match expected {
        Some(cost) => {
            assert_close(&problem.restore_sign(end.cost().to_value()), cost);
            assert_close(&end.bound().to_value(), &end.cost().to_value());
        }
        None => check::shortfall::<N>(problem, &end.shortfall().unwrap()).unwrap(),
    }
    steps
}

#[test]
fn every_step_keeps_its_invariant_and_the_end_equals_brute_force() {
    for seed in 0..400 {
        let (trial, first) = (Trial::assignment(seed, 6), Side::BOTH[seed as usize % 2]);
        let cost = trial.brute_force().map(|(cost, _)| cost);
        let steps = check_run::<Exact>(&trial.exact(), first, cost.as_ref());
        assert_eq!(check_run::<f64>(&trial.float(), first, cost.as_ref()), steps, "dust took a step, seed {seed}");
    }
}

#[test]
fn each_optimum_is_listed_once() {
    for seed in 0..500 {
        let trial = Trial::assignment(seed, 5);
        let (best, count) = trial.brute_force().unwrap_or((Value::ZERO, 0));
        for problem in [trial.exact(), trial.float()] {
            let found: Vec<_> = optima::assignments(&problem, &Progress::default()).unwrap().collect();
            assert_eq!([found.len(), HashSet::<_>::from_iter(&found).len()], [count; 2], "seed {seed}");
            for pairs in found {
                let sum: Value = pairs.iter().map(|&(row, column)| problem.cost(row, column).unwrap()).sum();
                assert_close(&(&sum * &problem.mass(Side::Rows, 0)), &best);
            }
        }
    }
}

#[test]
fn optima_are_found_lazily() {
    let constant = Problem::from_costs(Array2::ones((100, 130))).build().unwrap();
    let some: HashSet<_> = optima::assignments(&constant, &Progress::default()).unwrap().take(20).collect();
    assert_eq!(some.len(), 20);
}

#[test]
fn seeking_equals_stepping() {
    for kind in [Kind::Uniform, Kind::MacholWien] {
        let problem = generate(kind, 70, 70, 3).unwrap().build().unwrap();
        check_seeking(Hungarian::<f64>::new(&problem, Side::Rows), |state| {
            (state.milestone(), state.matching.clone(), state.cover.clone(), state.potentials.values.clone())
        });
    }
}

#[test]
fn huge_cells_do_not_hide_small_ones() {
    for huge in [6e11, 6e24, 1.5e308] {
        let costs = array![
            [0.0011, 0.0023, 0.0037, huge],
            [0.0013, 0.0029, 0.0031, huge],
            [0.0017, 0.0019, 0.0041, huge],
            [0.0007, 0.0027, 0.0043, huge]
        ];
        for costs in [costs.t().to_owned(), costs] {
            let problem = Problem::from_costs(costs).build().unwrap();
            for first in Side::BOTH {
                let end = run(Hungarian::<f64>::new(&problem, first), |_| ());
                assert_eq!(Vec::from_iter(end.matching.pairs().map(|(_, column)| column)), [3, 2, 1, 0], "{huge}");
            }
        }
    }
}

#[test]
fn rounding_dust_is_zero() {
    let mut random = Random::new(5);
    let parts = [(); 2].map(|()| Vec::from_iter((0..80).map(|_| random.whole(1..=300))));
    let costs = Array2::from_shape_fn((80, 80), |(row, column)| (parts[0][row] + parts[1][column]) as f64 / 10.0);
    let end = run(Hungarian::<f64>::new(&Problem::from_costs(costs).build().unwrap(), Side::Rows), |state| {
        assert_ne!(state.kind, StepKind::Adjust);
    });
    assert_eq!(zeros_by_scan(&end).len(), 80 * 80);
}

#[test]
fn costs_that_overflow_when_subtracted_still_end() {
    let costs = array![[1.7e308, -1.7e308, 0.0], [1.7e308, -1.7e308, 1.0], [1.6e308, -1.7e308, 1.7e308]];
    let end = run(Hungarian::<f64>::new(&Problem::from_costs(costs).build().unwrap(), Side::Rows), |_| ());
    assert_eq!(Vec::from_iter(end.matching.pairs()), [(0, 2), (1, 1), (2, 0)]);
}
