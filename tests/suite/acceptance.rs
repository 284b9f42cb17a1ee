//! Every case in `tests/cases`, through `solve --json`, with its proof checked again here.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::program::couplet_in;

type Plan = Vec<(usize, usize, f64)>;

#[test]
fn assignment_cases() {
    check_file("assignment.json");
}

#[test]
fn transport_cases() {
    check_file("transport.json");
}

#[test]
fn entropic_cases() {
    check_file("entropic.json");
}

#[test]
fn layout_cases() {
    check_file("layouts.json");
}

fn check_file(name: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    // A problem reaches the program as typed, not rounded through a float.
    let cases: Vec<BTreeMap<&str, &RawValue>> = serde_json::from_str(&text).unwrap();
    assert!(cases.len() > 10);
    for (typed, case) in cases.iter().zip(serde_json::from_str::<Vec<Json>>(&text).unwrap()) {
        println!("{}", case["name"]);
        let extra = case["args"].as_array().into_iter().flatten().chain(case.get("file"));
        let args: Vec<&str> = ["solve", "--json"].into_iter().chain(extra.map(|arg| arg.as_str().unwrap())).collect();
        let ran = couplet_in(&folder, &args, typed.get("problem").map_or("", |problem| problem.get()).as_bytes());
        let expect = &case["expect"];
        if let Some(words) = expect["refused"].as_array() {
            assert_eq!(ran.status, 2, "{}", ran.stderr);
            assert!(words.iter().all(|word| ran.stderr.contains(word.as_str().unwrap())), "{}", ran.stderr);
            continue;
        }
        let solved = if expect["objective"].is_null() { "optimal" } else { "converged" };
        let status = expect["status"].as_str().unwrap_or(solved);
        let answer = ran.json();
        assert_eq!(answer["status"], status);
        assert_eq!(
            ran.status,
            if status == solved {
                0
            } else if status == "infeasible" {
                3
            } else {
                4
            }
        );
        assert!(expect["shape"].is_null() || expect["shape"] == answer["shape"]);
        let Some(cost) = expect["cost"].as_f64() else { continue };
        let within = expect["within"].as_f64().unwrap_or(1e-9);
        assert_close(number(&answer["cost"]), cost, within, 1e-3 * answer["epsilon"].as_f64().unwrap_or(0.0));
        match (case.get("problem"), status) {
            (Some(problem), "optimal") => check_exact(problem, &answer, expect, within),
            (Some(problem), _) => check_entropic(problem, &answer, expect, within),
            (None, _) => {}
        }
    }
}

fn check_exact(problem: &Json, answer: &Json, expect: &Json, within: f64) {
    let plan: Plan = serde_json::from_value(answer["plan"].clone()).unwrap();
    assert!(plan.iter().all(|&(_, _, mass)| mass > 0.0));
    check_marginals(problem, &plan, within);
    let total: f64 = plan.iter().map(|&(row, column, mass)| number(&problem["cost"][row][column]) * mass).sum();
    assert_close(total, number(&expect["cost"]), within, 0.0);
    if let Some(exact) = expect["exact_cost"].as_str().filter(|exact| exact.bytes().all(|byte| byte.is_ascii_digit())) {
        assert_eq!(answer["exact_cost"], exact);
    }

    let [f, g] = ["row_potentials", "column_potentials"].map(|key| numbers(&answer[key]));
    let sign = sign(problem);
    for (row, column, cost) in allowed_cells(problem) {
        let slack = within * f[row].abs() + within * g[column].abs() + within * cost.abs();
        assert!(sign * (f[row] + g[column] - cost) <= slack, "the potentials break ({row}, {column})");
    }
    let [supply, demand] = masses(problem);
    let surplus = supply.iter().sum::<f64>() - demand.iter().sum::<f64>();
    if surplus.abs() > 1e-12 * supply.iter().sum::<f64>() {
        assert!(if surplus > 0.0 { &f } else { &g }.iter().all(|potential| sign * potential <= 0.0));
    }
    let terms = || supply.iter().chain(&demand).zip(f.iter().chain(&g)).map(|(mass, potential)| mass * potential);
    assert_close(terms().sum(), total, within, terms().map(f64::abs).sum());
}

fn check_entropic(problem: &Json, answer: &Json, expect: &Json, within: f64) {
    let epsilon = number(&answer["epsilon"]);
    let mass = |(row, column, cost): (usize, usize, f64)| {
        let sum = answer["row_potentials"][row].as_f64()? + answer["column_potentials"][column].as_f64()?;
        Some((row, column, (sign(problem) * (sum - cost) / epsilon).exp()))
    };
    check_marginals(problem, &allowed_cells(problem).into_iter().filter_map(mass).collect(), 1e-7);
    assert_close(number(&answer["objective"]), number(&expect["objective"]), within, epsilon);
}

fn check_marginals(problem: &Json, plan: &Plan, within: f64) {
    let masses = masses(problem);
    let moved = masses.iter().map(|side| side.iter().sum()).fold(f64::INFINITY, f64::min);
    assert_close(plan.iter().map(|sent| sent.2).sum(), moved, within, 0.0);
    for (side, limits) in masses.iter().enumerate() {
        for (line, limit) in limits.iter().enumerate() {
            let sum: f64 = plan.iter().filter(|sent| [sent.0, sent.1][side] == line).map(|sent| sent.2).sum();
            assert!(sum <= limit + within * moved, "the plan exceeds a mass");
        }
    }
}

fn allowed_cells(problem: &Json) -> Plan {
    let rows: Vec<Vec<Option<f64>>> = serde_json::from_value(problem["cost"].clone()).unwrap();
    let cells = |(row, costs): (usize, Vec<Option<f64>>)| {
        costs.into_iter().enumerate().filter_map(move |(column, cost)| Some((row, column, cost?)))
    };
    rows.into_iter().enumerate().flat_map(cells).collect()
}

fn masses(problem: &Json) -> [Vec<f64>; 2] {
    let units = |line: &Json| vec![1.0; line.as_array().unwrap().len()];
    [("supply", &problem["cost"]), ("demand", &problem["cost"][0])]
        .map(|(key, line)| problem.get(key).map_or_else(|| units(line), numbers))
}

fn sign(problem: &Json) -> f64 {
    if problem["maximize"] == true { -1.0 } else { 1.0 }
}

fn number(json: &Json) -> f64 {
    json.as_f64().unwrap()
}

fn numbers(json: &Json) -> Vec<f64> {
    json.as_array().unwrap().iter().map(number).collect()
}

#[track_caller]
fn assert_close(got: f64, want: f64, within: f64, scale: f64) {
    assert!((got - want).abs() <= within * want.abs().max(scale), "{got} is not {want}");
}
