//! The exact solvers through the public library: they agree with one another, and `W_p` is a distance.

use couplet::ndarray::{Array2, array};
use couplet::{Cloud, Exact, Optimum, Options, Problem, ProblemBuilder, Side, Solution, SolveError, Value, solve};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn optimum(problem: &Problem) -> Optimum {
    match solve(problem, &Options::default()).unwrap() {
        Solution::Optimal(optimum) => optimum,
        other => panic!("not optimal: {other:?}"),
    }
}

fn cost(builder: ProblemBuilder) -> f64 {
    optimum(&builder.build().unwrap()).cost.to_f64()
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 1e-10 * expected.abs(), "{found} is not {expected}");
}

/// Unsorted points on a coarse lattice, so that some coincide, with weights of which some are zero.
fn measure(random: &mut Pcg64, count: usize, dimension: usize) -> (Cloud, Vec<f64>) {
    let points = Array2::from_shape_simple_fn((count, dimension), || f64::from(random.random_range(-20..20)) / 10.0);
    let weights = (0..count).map(|index| f64::from(random.random_range(u8::from(index == 0)..5))).collect();
    (Cloud::new(points), weights)
}

fn between(source: &(Cloud, Vec<f64>), target: &(Cloud, Vec<f64>), power: f64) -> ProblemBuilder {
    Problem::from_points(source.0.clone(), target.0.clone(), power).supply(source.1.clone()).demand(target.1.clone())
}

/// The same problem with its points forgotten.
fn as_table(problem: &Problem) -> ProblemBuilder {
    let costs = Array2::from_shape_fn(problem.shape(), |(row, column)| problem.cost(row, column).unwrap().to_f64());
    let builder = Problem::from_costs(costs).maximize(problem.maximizes());
    builder.supply(problem.masses(Side::Rows).to_vec()).demand(problem.masses(Side::Columns).to_vec())
}

#[test]
fn the_quantile_map_agrees_with_the_general_solver_and_its_potentials_prove_it() {
    let random = &mut Pcg64::seed_from_u64(1);
    for trial in 0..600 {
        let [source, target] = [1 + trial % 11, 1 + trial % 13].map(|count| measure(random, count, 1));
        let line = between(&source, &target, [1.0, 1.5, 2.0, 7.0][trial % 4]).maximize(trial % 5 == 0).build().unwrap();
        let answer = optimum(&line);
        assert_close(answer.cost.to_f64(), cost(as_table(&line)));

        let potential = |side: Side, line: usize| answer.potentials[side][line].to_f64();
        let sign = if line.maximizes() { -1.0 } else { 1.0 };
        for (row, column) in couplet::ndarray::indices(line.shape()) {
            let (f, g) = (potential(Side::Rows, row), potential(Side::Columns, column));
            let cost = line.cost(row, column).unwrap().to_f64();
            let (slack, rounding) = (sign * (cost - f - g), 1e-10 * (cost + f.abs() + g.abs()));
            let is_used = answer.plan.iter().any(|shipment| (shipment.row, shipment.column) == (row, column));
            assert!(slack >= -rounding && (!is_used || slack <= rounding), "trial {trial}: cell ({row}, {column})");
        }
    }
}

#[test]
fn assignment_agrees_with_transport_and_the_quantile_map() {
    let random = &mut Pcg64::seed_from_u64(2);
    for count in (1..60).chain([150]) {
        let [source, target] = [(); 2].map(|()| measure(random, count, 1).0);
        let line = Problem::from_points(source, target, 2.0).build().unwrap();
        let assignment = as_table(&line).build().unwrap();
        assert!(assignment.has_equal_masses());
        // An empty row changes nothing, but makes the masses unequal.
        let padded =
            Array2::from_shape_fn((count + 1, count), |(row, column)| line.cost(row % count, column).unwrap().to_f64());
        let supply = [line.masses(Side::Rows), &[0.0]].concat();
        let transport = Problem::from_costs(padded).supply(supply).demand(line.masses(Side::Columns).to_vec());
        let expected = optimum(&line).cost.to_f64();
        assert_close(optimum(&assignment).cost.to_f64(), expected);
        assert_close(cost(transport), expected);
    }
}

#[test]
fn wasserstein_obeys_the_triangle_inequality() {
    let random = &mut Pcg64::seed_from_u64(3);
    for trial in 0..200 {
        let [a, b, c] = [3, 8, 13].map(|most| measure(random, 1 + trial % most, 1 + trial % 4));
        let power = [1.0, 2.0, 3.5][trial % 3];
        let distance = |from, to| optimum(&between(from, to, power).build().unwrap()).wasserstein.unwrap();
        assert!(distance(&a, &c) <= (distance(&a, &b) + distance(&b, &c)) * (1.0 + 1e-12), "trial {trial}");
        assert_close(distance(&a, &c), distance(&c, &a));
        assert_eq!(distance(&b, &b), 0.0);
    }
}

#[test]
fn below_the_power_one_the_quantile_map_is_not_used() {
    let (source, target) = (Cloud::new(array![[0.0], [1.0]]), Cloud::new(array![[1.0], [2.0]]));
    let answer = optimum(&Problem::from_points(source, target, 0.5).build().unwrap());
    assert_close(answer.cost.to_f64(), 2.0_f64.sqrt() / 2.0);
    assert_eq!(answer.wasserstein, None);
}

#[test]
fn a_long_line_needs_no_table_and_splits_no_mass_over_rounding() {
    let spaced = |count: usize| {
        Cloud::new(Array2::from_shape_fn((count, 1), |(index, _)| (count - index) as f64 / count as f64))
    };
    let answer = optimum(&Problem::from_points(spaced(30_000), spaced(90_000), 1.0).build().unwrap());
    assert_eq!(answer.plan.len(), 90_000);
    assert_close(answer.cost.to_f64(), 1.0 / 90_000.0);
}

#[test]
fn a_far_point_counts_however_light_it_is() {
    let (source, target) = (Cloud::new(array![[0.0], [1e15]]), Cloud::new(array![[0.0]]));
    assert_close(cost(Problem::from_points(source, target, 2.0).supply([1.0, 1e-20])), 1e10);
}

#[test]
fn a_shifted_image_is_as_far_away_as_the_shift() {
    let ring = |(height, width): (usize, usize), centre: (f64, f64)| {
        let radius = |pixel: usize| ((pixel / width) as f64 - centre.0).hypot((pixel % width) as f64 - centre.1);
        let mass = |pixel| if (2.0..7.0).contains(&radius(pixel)) { radius(pixel) } else { 0.0 };
        (Cloud::grid(height, width), (0..height * width).map(mass).collect())
    };
    for power in [1.0, 2.0] {
        let images = between(&ring((16, 15), (7.0, 7.0)), &ring((19, 20), (10.0, 11.0)), power);
        assert_close(optimum(&images.build().unwrap()).wasserstein.unwrap(), 5.0);
    }
}

#[test]
fn totals_that_differ_by_rounding_neither_block_a_plan_nor_pay_for_a_huge_cell() {
    let (supply, demand) = ([0.1 + 0.2, 0.7], [0.3, 0.7_f64.next_up()]);
    let exact = |float: &f64| Exact::try_from(*float).ok().map(Value::Exact);
    let fractions = |masses: [f64; 2]| masses.iter().filter_map(exact).collect::<Vec<_>>();
    for crossing in [6e24, 1.5e308, f64::INFINITY] {
        let costs = array![[1.0, crossing], [crossing, 2.0]];
        assert_close(
            cost(Problem::from_values(costs.map(exact)).supply(fractions(supply)).demand(fractions(demand))),
            1.7,
        );
        assert_close(cost(Problem::from_costs(costs).supply(supply).demand(demand)), 1.7);
    }
}

#[test]
fn a_vast_surplus_does_not_drown_the_demands() {
    let builder = Problem::from_costs(array![[1.0, 5.0], [4.0, 2.0], [0.5, 9.0]]);
    assert_close(cost(builder.supply([1e300, 1e17, 0.1]).demand([0.3, 0.7])), 0.05 + 0.2 + 1.4);
}

#[test]
fn costs_near_the_largest_float_are_solved_while_the_answer_fits() {
    let costs = array![[1.5e308, 1.5e308, 1.5e308], [4.25, 8.75, 1.5e308], [1.5e308, 1.25, 1.5e308]];
    let builder = Problem::from_costs(costs).supply([5.0, 3.0, 2.0]).demand([6.5, 1.5, 2.0]).maximize(true);
    assert_close(cost(builder.clone().normalize(true)), 0.9 * 1.5e308);
    assert_eq!(solve(&builder.build().unwrap(), &Options::default()).unwrap_err(), SolveError::Overflow);
}
