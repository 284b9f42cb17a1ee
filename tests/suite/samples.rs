//! Each sample shows what its notes say.

use serde_json::Value;

use crate::program::couplet;

fn frame(sample: &str, keys: &str) -> String {
    couplet(&["frame", "--sample", sample, "--keys", keys]).ok()
}

/// The figure `key` at each step of one kind.
fn figures(sample: &str, kind: &str, key: &str) -> Vec<Value> {
    let steps = couplet(&["export", "--sample", sample, "--format", "jsonl"]).ok();
    let steps = steps.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    steps.filter(|step| step["kind"] == kind).map(|step| step[key].clone()).collect()
}

#[test]
fn every_file_is_built_in_under_its_title_and_has_notes() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/samples")).unwrap() {
        let path = entry.unwrap().path();
        let file: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert_eq!(file["title"], name);
        assert!(file["notes"].is_string(), "{name}");
        assert_ne!(couplet(&["solve", "--sample", name]).status, 2, "{name}");
    }
}

#[test]
fn the_assignments_end_as_their_notes_say() {
    for (sample, cost) in [("lesson-1", 12), ("lesson-2", 15), ("maximise", 25)] {
        assert_eq!(figures(sample, "done", "cost"), [cost]);
    }
    assert_eq!(
        couplet(&["solve", "--sample", "infeasible", "--json"]).json()["shortfall"]["stuck"],
        Value::from([0, 1, 3])
    );
}

#[test]
fn the_trap_is_covered_without_its_fullest_line() {
    assert_eq!(figures("greedy-trap", "cover", "covered_rows")[0], Value::from([4]));
    assert_eq!(figures("greedy-trap", "cover", "covered_columns")[0], Value::from([0, 3, 4]));
}

#[test]
fn choosing_zeros_reaches_a_dead_end() {
    assert!(frame("augmenting-path", "right right right d right").contains("Row 4 is at a dead end"));
}

#[test]
fn each_better_start_costs_less() {
    for (rule_keys, cost) in [("b", 1555), ("b b", 1000), ("", 800)] {
        assert!(frame("vogel", &format!("{rule_keys} g 6 enter")).contains(&format!("cost of {cost}")), "{cost}");
    }
    assert_eq!(figures("vogel", "done", "cost"), [800]);
}

#[test]
fn the_first_degenerate_pivot_moves_nothing() {
    assert_eq!(figures("degenerate", "pivot", "theta")[0], 0);
}

#[test]
fn a_whole_row_of_the_kernel_underflows() {
    assert_eq!(figures("underflow", "start", "plan")[0][2], Value::from([0.0; 3]));
    assert!(figures("underflow", "done", "row_error")[0].as_f64().unwrap() < 1e-8);
}

#[test]
fn the_stall_lasts_two_hundred_iterations() {
    let errors = figures("stall", "scale-columns", "row_error");
    assert!(errors[200].as_f64().unwrap() > 0.95 * errors[0].as_f64().unwrap());
}
