use ndarray::{Array2, array};

use super::*;
use crate::problem::{Cloud, Exact, Value};
use crate::solve::Shortfall;

const BARRED: f64 = f64::INFINITY;

fn table(costs: Array2<f64>) -> Problem {
    Problem::from_costs(costs).build().unwrap()
}

fn shipments(cells: &[(usize, usize, f64)]) -> Vec<Shipment<f64>> {
    cells.iter().map(|&(row, column, mass)| Shipment { row, column, mass }).collect()
}

fn check(problem: &Problem, cells: &[(usize, usize)], column_potentials: &[f64]) -> Result<Sides<Vec<f64>>, Flaw> {
    let plan = cells.iter().map(|&(row, column)| Shipment { row, column, mass: 1.0 }).collect();
    optimum(problem, &Candidate { plan, column_potentials: column_potentials.to_vec() })
}

#[test]
fn an_optimum_gets_its_row_potentials_and_other_plans_are_refused() {
    let problem = table(array![[1.0, 3.0], [2.0, 7.0]]);
    assert_eq!(check(&problem, &[(0, 1), (1, 0)], &[0.0, 3.0]).unwrap().rows, [0.0, 2.0]);
    assert_eq!(check(&problem, &[(0, 0), (1, 1)], &[0.0, 3.0]), Err(Flaw::Gap));
    assert_eq!(check(&problem, &[(0, 1), (1, 0)], &[0.0, f64::NAN]), Err(Flaw::Potentials));
    assert_eq!(check(&problem, &[(0, 0), (1, 0)], &[0.0, 0.0]), Err(Flaw::Marginal { side: Side::Columns, index: 0 }));
    assert_eq!(check(&problem, &[(0, 0)], &[0.0, 0.0]), Err(Flaw::Marginal { side: Side::Rows, index: 1 }));
    let barred = table(array![[1.0, 3.0], [2.0, BARRED]]);
    assert_eq!(check(&barred, &[(0, 0), (1, 1)], &[0.0, 0.0]), Err(Flaw::Cell { row: 1, column: 1 }));
}

#[test]
fn inflated_potentials_prove_nothing() {
    let problem = table(array![[1.0, 3.0], [2.0, 7.0]]);
    for huge in [1e24, -1e24] {
        assert_eq!(check(&problem, &[(0, 0), (1, 1)], &[huge, huge]), Err(Flaw::Gap));
    }
}

#[test]
fn a_huge_cell_in_use_hides_no_error_among_the_small_ones() {
    let problem = table(array![[1.0, 3.0, 6e24], [2.0, 7.0, 6e24], [9.0, 9.0, 6e24]]);
    assert_eq!(check(&problem, &[(0, 0), (1, 1), (2, 2)], &[0.0, 3.0, 6e24]), Err(Flaw::Slack { row: 0 }));
    assert!(check(&problem, &[(0, 1), (1, 0), (2, 2)], &[3.0, 5.0, 6e24]).is_ok());
    // The huge potential is 6e24 - 7, rounded.
    assert!(check(&problem, &[(0, 1), (1, 0), (2, 2)], &[0.0, 2.0, 6e24]).is_ok());
}

#[test]
fn a_plan_on_the_row_minima_needs_no_potentials() {
    let problem = table(array![[0.0, 0.3], [0.3, 0.0]]);
    assert_eq!(check(&problem, &[(0, 0), (1, 1)], &[0.0, 0.7]).unwrap().columns, [0.0, 0.0]);
}

#[test]
fn an_idle_negative_cost_justifies_potentials() {
    let problem = table(array![[0.0, -0.3], [0.3, 0.0]]);
    assert!(check(&problem, &[(0, 0), (1, 1)], &[0.1 + 0.2, 0.0]).is_ok());
}

#[test]
fn a_line_that_keeps_its_mass_must_have_no_potential() {
    let wide = table(array![[1.0, 5.0]]);
    assert_eq!(check(&wide, &[(0, 1)], &[-4.0, 0.0]), Err(Flaw::Gap));
    assert_eq!(check(&wide, &[(0, 1)], &[0.0, 4.0]), Err(Flaw::Gap));
    let tall = table(array![[1.0], [5.0]]);
    assert_eq!(check(&tall, &[(1, 0)], &[5.0]), Err(Flaw::Gap));
    assert_eq!(check(&tall, &[(0, 0)], &[3.0]).unwrap().rows, [-2.0, 0.0]);
}

#[test]
fn fractions_get_no_tolerance() {
    let big = 1_i64 << 60;
    let costs = array![[big, big], [big, big + 1]].map(|&cost| Some(Value::from(cost)));
    let problem = Problem::from_values(costs).build().unwrap();
    let check = |columns: [usize; 2]| {
        let plan = columns.into_iter().enumerate().map(|(row, column)| Shipment { row, column, mass: Exact::ONE });
        optimum(&problem, &Candidate { plan: plan.collect(), column_potentials: vec![Exact::ZERO; 2] })
    };
    assert!(check([1, 0]).is_ok());
    assert_eq!(check([0, 1]), Err(Flaw::Gap));
}

#[test]
fn a_plan_on_a_line_must_not_cross() {
    let line = |power| {
        let (source, target) = (Cloud::new(array![[4.0], [1.0]]), Cloud::new(array![[2.0], [3.0]]));
        Problem::from_points(source, target, power).build().unwrap()
    };
    let (straight, crossed) = (shipments(&[(1, 0, 0.5), (0, 1, 0.5)]), shipments(&[(1, 1, 0.5), (0, 0, 0.5)]));
    assert_eq!(monotone_plan(&line(2.0), &straight), Ok(()));
    assert_eq!(monotone_plan(&line(2.0), &crossed), Err(Flaw::NotMonotone));
    assert_eq!(monotone_plan(&line(0.5), &straight), Err(Flaw::NotMonotone));
}

#[test]
fn a_shortfall_must_list_all_that_its_lines_reach() {
    let problem = table(array![[1.0, BARRED, BARRED], [2.0, BARRED, BARRED], [3.0, 4.0, 5.0]]);
    let check = |side, stuck: &[usize], reached: &[usize]| {
        let (needed, available) = (Value::Float(stuck.len() as f64), Value::Float(reached.len() as f64));
        let claim = Shortfall { side, stuck: stuck.to_vec(), reached: reached.to_vec(), needed, available };
        shortfall::<f64>(&problem, &claim).is_ok()
    };
    assert!(check(Side::Rows, &[0, 1], &[0]));
    assert!(check(Side::Columns, &[1, 2], &[2]));
    assert!(!check(Side::Rows, &[0, 2], &[0]));
    assert!(!check(Side::Rows, &[0, 0], &[0]));
    assert!(!check(Side::Rows, &[0], &[0]));
}
