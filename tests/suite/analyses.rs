//! The analyses that `solve` computes.

use serde_json::{Value, json};

use crate::program::{couplet, couplet_with_input};

/// One atom at 0, and atoms at 2 and 6 that weigh 3 and 1: W_2^2 = 12.
const FORK: &[u8] = br#"{"source": {"points": [[0]]}, "target": {"points": [[2], [6]], "weights": [3, 1]}}"#;

fn solve_fork(flags: &[&str]) -> Value {
    couplet_with_input(&[&["solve", "-", "--json"], flags].concat(), FORK).json()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-6, "{found} is not {expected}");
}

#[test]
fn an_exact_plan_between_points_is_judged_as_a_map() {
    assert_eq!(solve_fork(&[])["monge"], json!({"is_map": false, "split_sources": 1, "stray_mass": 0.25}));
    assert!(couplet(&["solve", "--sample", "monge-map"]).ok().contains("The plan is a Monge map"));
    assert!(couplet(&["solve", "--sample", "split-mass"]).ok().contains("3 of 3 sources send to more than one"));
    assert_eq!(couplet(&["solve", "--sample", "lesson-1", "--json"]).json().get("monge"), None);
}

#[test]
fn the_interpolation_follows_the_exact_plan_under_any_method() {
    for method in ["simplex", "sinkhorn"] {
        let atoms = &solve_fork(&["--interpolate", "1/4", "--method", method])["interpolation"];
        assert_eq!((&atoms["points"], &atoms["weights"]), (&json!([[0.5], [1.5]]), &json!([0.75, 0.25])));
        assert_near(&atoms["from_source"], 12f64.sqrt() / 4.0);
    }
}

#[test]
fn the_interpolation_can_be_read_back_as_a_measure_half_way_along() {
    let whole = couplet(&["solve", "--sample", "histograms", "--interpolate", "0.5", "--json"]).json();
    let sample: Value = serde_json::from_str(include_str!("../../samples/histograms.json")).unwrap();
    let middle = json!({"points": whole["interpolation"]["points"], "weights": whole["interpolation"]["weights"]});
    let half = json!({"source": sample["source"], "target": middle}).to_string();
    let half = couplet_with_input(&["solve", "-", "--json"], half.as_bytes()).json();
    assert_near(&half["wasserstein"], whole["wasserstein"].as_f64().unwrap() / 2.0);
}

#[test]
fn quantiles_give_both_distribution_functions_and_the_map() {
    let expected = json!({"source": [[0.0, 1.0]], "target": [[2.0, 0.75], [6.0, 1.0]], "map": [[0.0, 6.0]]});
    assert_eq!(solve_fork(&["--quantiles"])["quantiles"], expected);
}

#[test]
fn minibatches_come_with_both_true_values_and_ignore_the_threads() {
    let minibatch = &solve_fork(&["--minibatch", "--threads", "1"])["minibatch"];
    assert_near(&minibatch["full"], 12f64.sqrt());
    assert_near(&minibatch["gaussian"], 12f64.sqrt());
    assert_eq!(minibatch["estimates"][5]["size"], 64);
    assert_eq!(minibatch["estimates"][5]["distances"].as_array().unwrap().len(), 16);
    assert_eq!(&solve_fork(&["--minibatch", "--threads", "3"])["minibatch"], minibatch);
}

#[test]
fn the_sweep_settles_on_the_mean_of_the_optimal_assignments() {
    let answer = couplet(&["solve", "--sample", "lesson-2", "--sweep", "--json"]).json();
    let stages = answer["sweep"]["stages"].as_array().unwrap();
    let figures = |key| Vec::from_iter(stages.iter().map(|stage| stage[key].as_f64().unwrap()));
    for key in ["epsilon", "cost", "entropy"] {
        assert!(figures(key).is_sorted_by(|earlier, later| earlier + 1e-7 >= *later), "{key}: {:?}", figures(key));
    }
    assert_near(&answer["sweep"]["optimum"], 15.0);
    let mean = [[0.5, 0.5, 0.0], [0.0, 0.0, 1.0], [0.5, 0.5, 0.0]];
    let plan: [[f64; 3]; 3] = serde_json::from_value(stages.last().unwrap()["plan"].clone()).unwrap();
    assert!(
        plan.as_flattened().iter().zip(mean.as_flattened()).all(|(found, mean)| (found - mean).abs() < 1e-3),
        "{plan:?}"
    );
}

#[test]
fn an_analysis_that_does_not_apply_says_why() {
    let refusals: [(&[&str], &str); 5] = [
        (&["--sample", "lesson-1", "--interpolate", "0.5"], "--interpolate: this needs points"),
        (&["--sample", "lesson-1", "--minibatch"], "--minibatch: this needs points"),
        (&["--sample", "monge-map", "--quantiles"], "these have 2 coordinates"),
        (&["--sample", "monge-map", "--maximize", "--minibatch"], "when maximising"),
        (&["--sample", "monge-map", "--interpolate", "-0.5"], "from 0 to 1"),
    ];
    for (flags, reason) in refusals {
        let ran = couplet(&[&["solve"], flags].concat());
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""), "{flags:?}");
        assert!(ran.stderr.contains(reason), "{}", ran.stderr);
    }
}

#[test]
fn the_sweep_of_an_infeasible_table_leaves_the_answer_infeasible() {
    assert_eq!(couplet(&["solve", "--sample", "infeasible", "--sweep"]).status, 3);
}
