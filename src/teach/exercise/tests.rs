use super::*;
use crate::analysis::optima;
use crate::explain::{Settings, Walkthrough};
use crate::problem::generate::Random;
use crate::problem::{Exact, Side, StartRule};
use crate::solve::Progress;
use crate::step::hungarian::Hungarian;
use crate::step::simplex::Simplex;
use crate::step::{CellSet, Matching, Place, StepKind};

fn assignment(shape: (usize, usize), rounds: Option<usize>, optima: Option<usize>) -> Request {
    Request { shape, task: Task::Assignment { is_trap: false }, rounds, optima, maximize: false, barred: 0 }
}

/// The walk-through that a teacher would see, run to its end.
fn walked(problem: &Problem, request: &Request, start: StartRule) -> Walkthrough {
    let mut run =
        Walkthrough::open(problem, request.method(), &Settings { start: Some(start), ..Settings::default() }).unwrap();
    run.seek(usize::MAX, &Progress::default()).unwrap();
    run
}

fn steps(run: &Walkthrough, kind: StepKind) -> usize {
    run.history().iter().filter(|step| step.kind == kind).count()
}

fn go_to_first(run: &mut Walkthrough, kind: StepKind) {
    let step = run.history().iter().position(|step| step.kind == kind).unwrap();
    run.seek(step, &Progress::default()).unwrap();
}

/// The fewest lines that any way of always taking a fullest one draws.
fn fewest_by_fullest_first(zeros: &[Place]) -> usize {
    let without = |side: Side, (row, column): Place| -> Vec<Place> {
        zeros.iter().copied().filter(|zero| side.pick(zero.0 != row, zero.1 != column)).collect()
    };
    let mut rests: Vec<_> = zeros.iter().flat_map(|&zero| Side::BOTH.map(|side| without(side, zero))).collect();
    rests.sort_by_key(|rest| (rest.len(), rest.clone()));
    rests.dedup();
    let fullest = rests.iter().filter(|rest| rest.len() == rests[0].len());
    fullest.map(|rest| 1 + fewest_by_fullest_first(rest)).min().unwrap_or(0)
}

fn is_trap_by_brute_force(zeros: &CellSet) -> bool {
    fewest_by_fullest_first(&Vec::from_iter(zeros.places())) > Matching::empty(zeros.shape()).complete(zeros).size()
}

#[test]
fn assignments_meet_their_request() {
    for request in [
        assignment((5, 5), Some(5), None),
        assignment((5, 5), Some(2), Some(4)),
        assignment((10, 10), Some(0), Some(1)),
        Request { maximize: true, barred: 3, ..assignment((4, 6), Some(2), Some(2)) },
        Request { barred: 9, ..assignment((4, 4), Some(1), Some(1)) },
    ] {
        for Exercise { problem, .. } in make(&request, 2, 1).unwrap() {
            let adjustments = steps(&walked(&problem, &request, StartRule::default()), StepKind::Adjust);
            let optima = optima::assignments(&problem, &Progress::default()).unwrap().count();
            assert_eq!((Some(adjustments), optima), (request.rounds, request.optima.unwrap_or(optima)));
            let (rows, columns) = problem.shape();
            let costs: Vec<_> = (0..rows * columns).filter_map(|at| problem.cost(at / columns, at % columns)).collect();
            assert_eq!((problem.shape(), rows * columns - costs.len()), (request.shape, request.barred));
            assert!(costs.iter().all(|cost| (1.0..=99.0).contains(&cost.to_f64())));
            assert_eq!(problem.maximizes(), request.maximize);
        }
    }
}

#[test]
fn transport_problems_meet_their_request() {
    for (start, is_degenerate) in
        [(StartRule::NorthWest, false), (StartRule::LeastCost, true), (StartRule::Vogel, false)]
    {
        let request = Request {
            task: Task::Transport { start, is_degenerate },
            barred: 1,
            ..assignment((3, 4), Some(2), Some(1))
        };
        for Exercise { problem, .. } in make(&request, 2, 1).unwrap() {
            let mut run = walked(&problem, &request, start);
            assert_eq!((steps(&run, StepKind::Pivot), problem.surplus()), (2, None));
            let end = run.timeline::<Simplex<Exact>>().unwrap().state();
            assert_eq!((end.shortfall().is_some(), optima::other_plan(end)), (false, None));
            go_to_first(&mut run, StepKind::Price);
            let basis = run.timeline::<Simplex<Exact>>().unwrap().state().basis();
            assert_eq!(basis.cells().any(|basic| basic.amount.mass.is_zero()), is_degenerate);
        }
    }
}

#[test]
fn a_trap_defeats_every_way_of_taking_the_fullest_line() {
    let request = Request { task: Task::Assignment { is_trap: true }, ..assignment((6, 6), None, None) };
    for Exercise { problem, .. } in make(&request, 2, 1).unwrap() {
        let mut run = walked(&problem, &request, StartRule::default());
        go_to_first(&mut run, StepKind::Cover);
        assert!(is_trap_by_brute_force(&run.timeline::<Hungarian<Exact>>().unwrap().state().zeros()));
    }
    let mut random = Random::new(1);
    for _ in 0..300 {
        let mut zeros = CellSet::empty((6, 6));
        (0..11).for_each(|_| zeros.insert((random.below(6), random.below(6))));
        assert_eq!(trap::defeats_fullest_first(&zeros), is_trap_by_brute_force(&zeros), "{zeros:?}");
    }
}
