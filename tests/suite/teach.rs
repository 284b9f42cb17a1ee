//! `couplet check` and `couplet exercise`, as a teacher runs them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::program::{Ran, couplet_in};

const REDUCED: &str = "0 1 3\n0 0 0\n0 1 2\n";

struct Desk(TempDir);

impl Desk {
    /// A folder with the second lecture example and some workings of it.
    fn new() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        desk.write("costs.csv", "1,4,5\n5,7,6\n5,8,8\n");
        desk.write("right.txt", &format!("{REDUCED}\n0 0 2\n1 0 0\n0 0 1\n"));
        desk.write("wrong.txt", &format!("{REDUCED}\n0 0 2\n0 0 0\n0 0 1\n"));
        desk.write("early.txt", REDUCED);
        desk.write("blank.txt", "I was ill.\n");
        desk
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn run(&self, command: &str) -> Ran {
        couplet_in(self.0.path(), &command.split(' ').collect::<Vec<_>>(), b"")
    }

    fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.0.path().join(folder)).into_iter().flatten().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap()))
            .collect()
    }
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_slip_is_reported_at_its_cell_with_status_1() {
    let ran = Desk::new().run("check costs.csv wrong.txt --json");
    let report = ran.json();
    assert_eq!((ran.status, &report["correct"], &report["finished"]), (1, &json!(false), &json!(true)));
    let text = "(2, A) should be 1, not 0: delta = 1 was not added where two lines cross.";
    assert_eq!(report["slips"], json!([{"table": 1, "row": 1, "column": 0, "kind": "not-added", "text": text}]));
}

#[test]
fn with_a_sample_every_file_is_a_working() {
    let report = Desk::new().run("check --sample lesson-2 right.txt early.txt").ok();
    assert_eq!(report, "right.txt: correct and finished.\nearly.txt: no slips, but not finished.\n");
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let desk = Desk::new();
    let ran = desk.run("check costs.csv blank.txt missing.txt right.txt --json");
    let outline = |report: &Value| (report["correct"] == true, report["error"].is_string());
    let reports: Vec<_> = objects(&ran.stdout).iter().map(outline).collect();
    assert_eq!((ran.status, reports), (2, vec![(false, true), (false, true), (true, false)]));
    let ran = desk.run("check costs.csv missing.txt right.txt");
    assert_eq!((ran.status, ran.stdout.lines().count()), (1, 2));
}

#[test]
fn check_needs_a_working_and_an_assignment_problem() {
    let desk = Desk::new();
    assert_eq!(desk.run("check costs.csv").status, 2);
    assert!(desk.run("check --sample vogel right.txt").stderr.contains("equal supplies and demands"));
}

#[test]
fn exercises_are_distinct_and_their_exported_steps_are_marked_correct() {
    let desk = Desk::new();
    desk.run("exercise --size 4x5 --adjustments 2 --maximize --barred 2 --count 3 --seed 5 -o set").ok();
    let files = desk.files("set");
    assert_eq!(Vec::from_iter(files.keys()), ["01.json", "02.json", "03.json", "answers.md", "sheet.md"]);
    assert!(files["sheet.md"].contains("Exercise 3") && files["answers.md"].contains("It takes 2 adjustments."));
    let mut tables = BTreeSet::new();
    for name in ["01", "02", "03"] {
        let steps = objects(&desk.run(&format!("export set/{name}.json --format jsonl")).ok());
        assert_eq!(steps.iter().filter(|step| step["kind"] == "adjust").count(), 2);
        assert!(tables.insert(steps[0]["matrix"].to_string()));
        desk.write("own.txt", &steps.iter().map(|step| format!("{}\n\n", step["matrix"])).collect::<String>());
        let report = desk.run(&format!("check set/{name}.json own.txt")).ok();
        assert!(report.starts_with("own.txt: correct and finished."), "{report}");
    }
}

#[test]
fn text_and_markdown_hand_outs_are_marked_correct() {
    for request in ["--size 3", "--size 3x2", "--size 4x5 --maximize --barred 2"] {
        let desk = Desk::new();
        desk.run(&format!("exercise {request} --seed 3 -o set")).ok();
        desk.run("export set/01.json --format text -o own.txt").ok();
        desk.run("export set/01.json --format markdown -o own.md").ok();
        let report = desk.run("check set/01.json own.txt own.md").ok();
        assert_eq!(report, "own.txt: correct and finished.\nown.md: correct and finished.\n", "{request}");
    }
}

#[test]
fn a_seed_gives_the_same_exercise_everywhere() {
    let desk = Desk::new();
    desk.run("exercise --size 3 --adjustments 1 --optima 1 --seed 1 -o set").ok();
    let problem: Value = serde_json::from_str(&desk.files("set")["01.json"]).unwrap();
    assert_eq!(problem["cost"], json!([[1, 3, 1], [11, 3, 15], [8, 1, 13]]));
}

#[test]
fn another_set_is_replaced_only_when_forced_and_then_wholly() {
    let desk = Desk::new();
    desk.run("exercise --size 3 --count 3 -o set").ok();
    desk.write("set/marks.json", "mine");
    let first = desk.files("set");
    desk.run("exercise --size 3 --count 3 -o set").ok();
    let refused = desk.run("exercise --size 4 --count 2 -o set");
    assert!(refused.status == 2 && refused.stderr.contains("--force"), "{}", refused.stderr);
    assert_eq!(desk.files("set"), first);

    desk.run("exercise --size 4 --count 2 --format latex --force -o set").ok();
    let files = desk.files("set");
    assert_eq!(Vec::from_iter(files.keys()), ["01.json", "02.json", "answers.tex", "marks.json", "sheet.tex"]);
    assert!(files["marks.json"] == "mine" && files["01.json"] != first["01.json"]);
}

#[test]
fn a_request_that_cannot_be_met_names_its_condition_and_writes_nothing() {
    let desk = Desk::new();
    for (request, reason) in [
        ("--size 3 --optima 7", "only 6 assignments"),
        ("--size 3 --barred 7", "at most 6 barred cells"),
        ("--size 31", "limit of 30"),
        ("--size 2 --adjustments 3 --optima 1", "with 3 adjustments as well as 1 optimum"),
    ] {
        let ran = desk.run(&format!("exercise {request} -o set"));
        assert!(ran.status == 2 && ran.stderr.contains(reason), "{request}: {}", ran.stderr);
        assert!(!desk.0.path().join("set").exists());
    }
}
