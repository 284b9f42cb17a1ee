//! `solve`, `generate` and the commands that describe the program.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::program::{PROGRAM, couplet, couplet_in, couplet_with_input};

#[test]
fn the_report_names_the_pairs_the_total_and_who_is_left() {
    let report = couplet(&["solve", "tests/cases/layouts/labels.csv"]);
    assert_eq!(report.stderr, "note: read as 3 x 4, labels on both sides\n");
    let report = report.ok();
    let pairs = "  from  to    cost\n  Zoë   Fold     8\n  Ravi  Wash     8\n  Mei   Dry      5\n\nTotal cost: 21\n";
    assert!([pairs, "Unassigned: Iron", "--normalize"].iter().all(|part| report.contains(part)), "{report}");
}

#[test]
fn the_entropic_report_names_each_figure() {
    let report = couplet(&["solve", "--sample", "monge-map", "--epsilon", "1"]).ok();
    for name in ["Transport cost", "Entropy", "Objective", "KL objective", "Sinkhorn divergence", "Converged"] {
        assert!(report.contains(name), "{report}");
    }
}

#[test]
fn a_label_cannot_control_the_terminal_or_run_in_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    let problem = br#"{"title": "\u001b[2J", "rows": ["=1+1"], "columns": ["\u001b[31m"], "cost": [[1]]}"#;
    assert!(!couplet_in(folder.path(), &["solve", "--plan", "plan.csv"], problem).ok().contains('\u{1b}'));
    assert!(fs::read_to_string(folder.path().join("plan.csv")).unwrap().ends_with("\n'=1+1,1\n"));
    assert!(!couplet_with_input(&["solve"], b"1,2\n3,\x1b[2J\n").stderr.contains('\u{1b}'));
}

#[test]
fn a_total_past_the_largest_float_keeps_its_digits() {
    let answer = couplet_with_input(&["solve", "--json"], b"1.5e308,x\nx,1.5e308\n").ok();
    assert!(answer.contains(&format!("\"cost\": 3{},", "0".repeat(308))), "{answer}");
}

#[test]
fn a_plan_is_a_table_in_either_format() {
    let folder = tempfile::tempdir().unwrap();
    let run = |args: &[&str], input: &[u8]| couplet_in(folder.path(), args, input);
    for name in ["plan.csv", "plan.npy"] {
        run(&["solve", "--plan", name], b"9,1,9\n9,9,1\n").ok();
        let plan = run(&["solve", name, "--maximize", "--json"], b"").json()["plan"].take();
        assert_eq!(serde_json::from_value::<Vec<(u8, u8, f64)>>(plan).unwrap(), [(0, 1, 1.0), (1, 2, 1.0)]);
    }
    assert_eq!(run(&["solve", "--plan", "plan.xlsx"], b"1").status, 2);
}

#[test]
fn a_generated_file_is_the_generated_problem() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: String| couplet_in(folder.path(), &line.split(' ').collect::<Vec<_>>(), b"");
    for (kind, name) in [("transport", "a.json"), ("transport", "a.csv"), ("uniform", "a.npy"), ("moons", "b.json")] {
        run(format!("generate {kind} --size 5x7 --seed 3 -o {name}")).ok();
        let direct = run(format!("solve --json --generate {kind} --size 5x7 --seed 3")).json();
        assert_eq!(run(format!("solve --json {name}")).json()["plan"], direct["plan"], "{name}");
    }
    let before = fs::read(folder.path().join("a.npy")).unwrap();
    assert!(run("generate transport -o a.npy".into()).stderr.contains("supply and demand"));
    assert_eq!(fs::read(folder.path().join("a.npy")).unwrap(), before);
}

#[test]
fn the_answer_does_not_depend_on_the_threads() {
    let solve = |threads| couplet(&["solve", "--generate", "uniform", "--size", "90", "--json", "--threads", threads]);
    assert_eq!(solve("1").ok(), solve("3").ok());
    assert!(couplet(&["solve", "--sample", "lesson-1", "--json", "--timings"]).json()["timings"]["solve"].is_f64());
}

#[test]
fn each_failure_has_its_exit_status() {
    for (line, status, words) in [
        ("solve no-such-file.csv", 1, "no-such-file.csv"),
        ("generate ties -o no-such-folder/a.json", 1, "cannot write"),
        ("solve --sample lesson-1 --epsilon -1", 2, "--epsilon"),
        ("solve --sample vogel --method hungarian", 2, "masses equal"),
        ("solve --sample lesson-1 Cargo.toml", 2, "two problems"),
        ("generate uniform --size 1000000", 2, "limit"),
        ("solve --sample infeasible", 3, ""),
        ("solve --sample stall --method sinkhorn --max-iterations 1", 4, ""),
    ] {
        let ran = couplet(&line.split(' ').collect::<Vec<_>>());
        assert!(ran.status == status && ran.stderr.contains(words), "{line}: {} {}", ran.status, ran.stderr);
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut command = Command::new(PROGRAM);
    command.args(["generate", "uniform", "--size", "300"]).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn the_program_describes_itself() {
    assert!(couplet(&["--help"]).ok().starts_with("Examples:"));
    let manual = couplet(&["man"]).ok();
    assert!(
        ["epsilon", "EXAMPLES", "COUPLET SOLVE", "threads", "adjustments"].iter().all(|word| manual.contains(word))
    );
    for shell in ["bash", "zsh", "fish"] {
        assert!(couplet(&["completions", shell]).ok().contains("lesson-2"), "{shell}");
    }
}
