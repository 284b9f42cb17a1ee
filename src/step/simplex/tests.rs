use std::collections::HashSet;

use ndarray::{Array2, array};

use super::*;
use crate::analysis::optima;
use crate::problem::generate::{Kind, Random, generate};
use crate::problem::{Exact, Value};
use crate::solve::check;
use crate::step::Timeline;
use crate::step::trials::{Trial, assert_close, check_seeking, lines, places, run, table, whole_masses};

const RULES: [StartRule; 3] = [StartRule::NorthWest, StartRule::LeastCost, StartRule::Vogel];

fn basic_places<N: Number>(state: &Simplex<N>) -> Vec<Place> {
    let mut places = Vec::from_iter(state.basis.cells().map(|basic| basic.place));
    places.sort_unstable();
    places
}

fn check_invariants<N: Number>(state: &Simplex<N>) {
    let shape = state.costs.shape();
    for (side, index) in lines(shape) {
        let cells = state.basis.cells().filter(|basic| side.pick(basic.place.0, basic.place.1) == index);
        let placed = total(cells.map(|basic| basic.amount.mass.clone())) + state.left((side, index));
        assert_close(&placed.to_value(), &state.costs.masses(side)[index].to_value());
    }
    assert!(state.basis.cells().all(|basic| basic.amount.mass >= N::ZERO));
    if state.kind != StepKind::Price {
        return;
    }
    assert_eq!(HashSet::<_>::from_iter(basic_places(state)).len(), shape.0 + shape.1 - 1);
    let prices = state.prices();
    assert!(state.basis.cells().filter_map(|basic| prices.reduced(basic.place)).all(|cost| cost == WithM::ZERO));
    let smaller = |least: WithM<N>, next: WithM<N>| if next < least { next } else { least };
    let least = places(shape).filter_map(|place| prices.reduced(place)).fold(WithM::ZERO, smaller);
    let entering = state.stones().map_or(WithM::ZERO, |stones| prices.reduced(stones.corners[0]).unwrap());
    assert_eq!(entering.multiple, least.multiple);
    assert_close(&entering.rest.to_value(), &least.rest.to_value());
    for (position, pair) in state.stones().iter().flat_map(|stones| stones.corners.windows(2)).enumerate() {
        assert!(if position % 2 == 0 { pair[0].0 == pair[1].0 } else { pair[0].1 == pair[1].1 });
    }
}

fn check_run<N: check::Checkable>(problem: &Problem, rule: StartRule, expected: Option<&(Value, usize)>) {
    let end = run(Simplex::<N>::new(problem, rule), check_invariants);
    let Some((cost, count)) = expected else {
        return check::shortfall::<N>(problem, end.shortfall().unwrap()).unwrap();
    };
    assert!(end.shortfall().is_none());
    assert_close(&problem.restore_sign(end.cost().rest.to_value()), cost);
    assert_eq!(optima::other_plan(&end).is_some(), *count > 1);
}

#[test]
fn every_step_keeps_its_invariant_and_the_end_equals_brute_force() {
    for seed in 0..900 {
        let trial = if seed % 4 == 0 { Trial::assignment(seed, 5) } else { Trial::transport(seed, 4) };
        let (rule, expected) = (RULES[seed as usize % 3], trial.brute_force());
        check_run::<Exact>(&trial.exact(), rule, expected.as_ref());
        check_run::<f64>(&trial.float(), rule, expected.as_ref());
    }
}

#[test]
fn each_start_follows_its_rule() {
    let problem = table(&[[4, 8, 8], [16, 24, 16], [8, 16, 24]]);
    let problem = problem.supply(whole_masses(&[7, 8, 7])).demand(whole_masses(&[7, 10, 5])).build().unwrap();
    let start = |rule| {
        let mut filled = Vec::new();
        run(Simplex::<Exact>::new(&problem, rule), |state| {
            let place = state.allocation.filter(|_| state.kind == StepKind::Allocate).map(|it| it.place);
            filled.extend(place.map(|place| (place, state.basis.mass(place).unwrap().to_f64().value() as i64)));
        });
        filled
    };
    assert_eq!(start(RULES[0]), [((0, 0), 7), ((0, 1), 0), ((1, 1), 8), ((2, 1), 2), ((2, 2), 5)]);
    assert_eq!(start(RULES[1]), [((0, 0), 7), ((0, 1), 0), ((1, 2), 5), ((2, 1), 7), ((1, 1), 3)]);
    assert_eq!(start(RULES[2]), [((2, 0), 7), ((0, 1), 7), ((1, 2), 5), ((2, 1), 0), ((1, 1), 3)]);
}

#[test]
fn a_shortlist_chooses_as_a_fresh_search_does() {
    for (kind, rule) in [(Kind::MacholWien, RULES[1]), (Kind::Ties, RULES[2]), (Kind::Uniform, RULES[2])] {
        let mut state = Simplex::<f64>::new(&generate(kind, 55, 52, 2).unwrap().build().unwrap(), rule);
        while !state.has_full_plan() {
            let decision = state.decide();
            if let Move::Allocate(place, chooser) = decision {
                let cost = |(row, column): Place| *state.costs.cost(row, column).unwrap();
                let side = chooser.unwrap_or(Side::Rows);
                let rank = |side: Side, index: usize| {
                    let mut costs =
                        Vec::from_iter(state.open[side.other()].iter().map(|&at| cost(side.cell(index, at))));
                    costs.sort_by(f64::total_cmp);
                    (costs.get(1).filter(|_| rule == StartRule::Vogel).map(|second| second - costs[0]), -costs[0])
                };
                let chosen = rank(side, side.pick(place.0, place.1));
                assert_eq!(-chosen.1, cost(place));
                assert!(Side::BOTH.iter().all(|&side| state.open[side].iter().all(|&at| rank(side, at) <= chosen)));
            }
            state.apply(&decision);
        }
    }
}

#[test]
fn no_basis_comes_twice_whichever_negative_cell_enters() {
    for seed in 0..150 {
        let (problem, mut random) = (Trial::assignment(seed, 8).exact(), Random::new(seed));
        let (mut timeline, mut seen) = (Timeline::new(Simplex::<Exact>::new(&problem, RULES[0])), HashSet::new());
        while timeline.state().kind != StepKind::Done {
            let state = timeline.state();
            if state.next_kind() != StepKind::Price {
                timeline.forward();
                continue;
            }
            assert!(seen.insert(basic_places(state)), "seed {seed}");
            let is_negative = |place: &Place| state.prices().reduced(*place).is_some_and(|cost| cost < WithM::ZERO);
            let negative = Vec::from_iter(places(state.costs.shape()).filter(is_negative));
            timeline.choose(Move::Price(negative.get(random.below(negative.len().max(1))).copied()));
        }
    }
}

#[test]
fn seeking_equals_stepping() {
    let problem = generate(Kind::Transport, 30, 40, 3).unwrap().build().unwrap();
    check_seeking(Simplex::<f64>::new(&problem, RULES[0]), |state| (state.kind, basic_places(state), state.cost()));
}

#[test]
fn huge_cells_do_not_hide_small_ones() {
    for (huge, rule) in [6e24, 1e300, f64::MAX].into_iter().flat_map(|huge| RULES.map(|rule| (huge, rule))) {
        let costs =
            array![[huge, huge, huge, 2.75], [7.5, 2.25, 4.75, huge], [1.75, 6.5, 3.5, huge], [5.25, 4.5, 0.75, huge]];
        let problem = Problem::from_costs(costs).supply(vec![0.2, 0.15, 0.35, 0.3]).demand(vec![0.3, 0.25, 0.25, 0.2]);
        let end = run(Simplex::<f64>::new(&problem.build().unwrap(), rule), |_| ());
        assert_close(&end.cost().rest.into(), &2.15.into());
    }
}

#[test]
fn heavy_lines_do_not_swallow_light_ones() {
    for rule in RULES {
        let end = |costs: Array2<f64>| {
            let problem = Problem::from_costs(costs).supply(vec![1e-20]).demand(vec![0.7, 0.1]).build().unwrap();
            run(Simplex::<f64>::new(&problem, rule), |_| ())
        };
        assert_close(&(end(array![[5.0, 3.0]]).cost().rest * 1e20).into(), &3.0.into());
        assert!(end(Array2::from_elem((1, 2), f64::INFINITY)).shortfall().is_some());
    }
}

#[test]
fn rounding_dust_is_not_worth_a_pivot() {
    let mut random = Random::new(5);
    let parts = [(); 2].map(|()| Vec::from_iter((0..80).map(|_| random.whole(1..=300))));
    let costs = Array2::from_shape_fn((80, 80), |(row, column)| (parts[0][row] + parts[1][column]) as f64 / 10.0);
    assert_eq!(run(Simplex::<f64>::new(&Problem::from_costs(costs).build().unwrap(), RULES[0]), |_| ()).pivots, 0);
}
