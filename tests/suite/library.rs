//! The public library, as a program that depends on it would call it.

use couplet::ndarray::{array, s};
use couplet::{Method, Options, Problem, ProblemError, Settings, Solution, SolveError, StepKind};

fn lesson() -> Problem {
    Problem::from_costs(array![[1.0, 4.0, 5.0], [5.0, 7.0, 6.0], [5.0, 8.0, 8.0]]).build().unwrap()
}

fn optimal_cost(problem: &Problem) -> f64 {
    match couplet::solve(problem, &Options::default()).unwrap() {
        Solution::Optimal(optimum) => optimum.cost.to_f64(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_method_steps_from_the_start_to_a_plan_that_meets_the_masses() {
    for method in Method::ALL {
        let settings = Settings { epsilon: Some(2.0), ..Settings::default() };
        let steps: Vec<_> = couplet::steps(&lesson(), method, &settings).unwrap().collect();
        let last = steps.last().unwrap();
        assert_eq!((steps[0].kind, last.kind), (StepKind::Start, StepKind::Done));
        assert!(steps.iter().all(|step| step.matrix().dim() == (3, 3) && !step.text.is_empty()));
        assert!((last.plan().sum() - 3.0).abs() < 1e-8 && last.errors.rows + last.errors.columns < 1e-8);
        assert_eq!(last.figure("cost") == Some(15.0), method != Method::Sinkhorn);
    }
}

#[test]
fn an_array_is_read_by_its_indices_however_it_lies_in_memory() {
    let padded = array![[9.0, 9.0, 9.0], [1.0, 2.0, 7.0], [1.0, 5.0, 9.0], [0.0, 0.0, 0.0]];
    let rows = padded.slice_move(s![1..3, ..]);
    assert_eq!(optimal_cost(&Problem::from_costs(rows.clone()).build().unwrap()), 3.0);
    let transposed = Problem::from_costs(rows.reversed_axes()).build().unwrap();
    assert_eq!((transposed.shape(), transposed.cost(2, 0)), ((3, 2), Some(7.0.into())));
}

#[test]
fn errors_are_typed() {
    let costs = || Problem::from_costs(array![[1.0, 2.0], [3.0, 4.0]]);
    assert!(matches!(costs().supply([1.0]).build(), Err(ProblemError::MassCount { found: 1, expected: 2, .. })));
    let uneven = costs().supply([1.0, 2.0]).demand([2.0, 1.0]).build().unwrap();
    let stepped = couplet::steps(&uneven, Method::Hungarian, &Settings::default());
    assert!(matches!(stepped.err(), Some(SolveError::UnequalMasses)));
}
