//! `couplet export`, and the explorer's hand-out key.

use std::fs;

use serde_json::{Value, json};

use crate::program::{Ran, couplet, couplet_in, couplet_with_input};

const LESSON_1: &str = "samples/lesson-1.json";
const LESSON_2: &str = "samples/lesson-2.json";
const HOSTILE: &str = "tests/handouts/hostile.json";
const DOCUMENTS: [&str; 5] = ["text", "markdown", "latex", "beamer", "html"];
/// The north-west corner is one pivot from the optimum.
const ONE_PIVOT: &str = r#"{"title": "Mills", "cost": [[4, 1], [2, 6]], "supply": [3, 5], "demand": [4, 4]}"#;

fn export(file: &str, format: &str, more: &[&str]) -> Ran {
    couplet(&[&["export", file, "--format", format], more].concat())
}

fn export_piped(problem: impl ToString, format: &str, more: &[&str]) -> Ran {
    couplet_with_input(&[&["export", "-", "--format", format], more].concat(), problem.to_string().as_bytes())
}

fn steps(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn each(steps: &[Value], key: &str) -> Value {
    steps.iter().map(|step| step[key].clone()).collect()
}

/// The costs `row * column`, which take many adjustments.
fn products(size: usize) -> Value {
    json!({"cost": Vec::from_iter((0..size).map(|row| Vec::from_iter((0..size).map(|column| row * column))))})
}

/// What comes from the problem: a page without its fixed preamble, styles and script, or the explorer's pictures.
fn content(page: &str) -> String {
    let cuts = [
        ("\\documentclass", "\\begin{document}"),
        ("<style>", "</style>"),
        ("<script>", "</script>"),
        ("<svg", "</svg>"),
    ];
    cuts.iter().fold(page.to_owned(), |mut page, (start, end)| {
        while let Some((from, to)) = page.find(start).zip(page.find(end)) {
            page.replace_range(from..to + end.len(), "");
        }
        page
    })
}

/// Rounds the floats, whose last digits depend on the processor's vector instructions.
fn rounded(jsonl: &str) -> String {
    let round = |token: &str| {
        let (number, end) = token.split_at(token.trim_end_matches([',', ']', '}']).len());
        let long = number.parse::<f64>().ok().filter(|_| number.len() > 12);
        long.map_or(token.to_owned(), |float| format!("{float:.9}{end}"))
    };
    jsonl.split_inclusive([':', ',', '[', ']', '}']).map(round).collect()
}

#[test]
fn lesson_1_goes_through_the_lecture_s_tables() {
    let steps = steps(&export(LESSON_1, "jsonl", &[]).ok());
    assert_eq!(each(&steps, "kind"), json!(["start", "reduce-rows", "reduce-columns", "cover", "done"]));
    let reduced = json!([[0, 7, 0], [4, 0, 0], [0, 2, 0]]);
    let (given, by_rows) = (json!([[5, 9, 1], [10, 3, 2], [8, 7, 4]]), json!([[4, 8, 0], [8, 1, 0], [4, 3, 0]]));
    assert_eq!(each(&steps, "matrix"), json!([given, by_rows, reduced, reduced, reduced]));
    assert_eq!(each(&steps, "lower_bound"), json!([0, 7, 12, 12, 12]));
    assert_eq!((&steps[4]["cost"], &steps[4]["status"]), (&json!(12), &json!("optimal")));
}

#[test]
fn lesson_2_goes_through_the_lecture_s_tables() {
    let steps = steps(&export(LESSON_2, "jsonl", &[]).ok());
    assert_eq!(
        each(&steps, "kind"),
        json!(["start", "reduce-rows", "reduce-columns", "cover", "adjust", "cover", "done"])
    );
    let (reduced, adjusted) = (json!([[0, 1, 3], [0, 0, 0], [0, 1, 2]]), json!([[0, 0, 2], [1, 0, 0], [0, 0, 1]]));
    let by_rows = json!([[0, 3, 4], [0, 2, 1], [0, 3, 3]]);
    assert_eq!(each(&steps[1..], "matrix"), json!([by_rows, reduced, reduced, adjusted, adjusted, adjusted]));
    assert_eq!(each(&steps, "lower_bound"), json!([0, 11, 14, 14, 15, 15, 15]));
    assert_eq!((&steps[3]["covered_rows"], &steps[3]["covered_columns"]), (&json!([1]), &json!([0])));
    assert_eq!((&steps[4]["delta"], &steps[6]["cost"]), (&json!(1), &json!(15)));
}

#[test]
fn jsonl_keeps_dummies_forbidden_cells_and_every_digit() {
    let problem = r#"{"cost": [[9007199254740993, null, "1/4"], [1, 2, 3]]}"#;
    let steps = steps(&export_piped(problem, "jsonl", &["--max-steps", "2"]).ok());
    assert_eq!(each(&steps, "kind"), json!(["start", "prepare"]));
    assert_eq!(steps[1]["matrix"], json!([[9_007_199_254_740_993_u64, null, 0.25], [1, 2, 3], [0, 0, 0]]));
}

#[test]
fn sinkhorn_s_errors_are_those_of_its_plans() {
    for step in steps(&export(HOSTILE, "jsonl", &["--epsilon", "2"]).ok()) {
        let plan: Vec<Vec<f64>> = serde_json::from_value(step["plan"].clone()).unwrap();
        let error = |cell: &dyn Fn(usize, usize) -> f64| -> f64 {
            (0..4).map(|line| ((0..4).map(|other| cell(line, other)).sum::<f64>() - 1.0).abs()).sum()
        };
        assert!((error(&|row, column| plan[row][column]) - step["row_error"].as_f64().unwrap()).abs() < 1e-12);
        assert!((error(&|column, row| plan[row][column]) - step["column_error"].as_f64().unwrap()).abs() < 1e-12);
        assert_eq!(plan[0][3], 0.0);
    }
}

#[test]
fn a_kernel_that_overflows_still_gives_numbers() {
    let steps = steps(&export_piped(json!({"cost": [[-1e6, 0], [0, -1e6]]}), "jsonl", &["--epsilon", "1e-3"]).ok());
    assert!(steps.iter().all(|step| step["cost"].is_f64() && step["plan"][0][0].is_f64()), "{steps:?}");
    assert_eq!(steps.last().unwrap()["plan"], json!([[1.0, 0.0], [0.0, 1.0]]));
}

#[test]
fn a_cost_that_holds_m_is_given_in_two_parts() {
    let problem = json!({"cost": [[1, 1], [1, null]], "supply": [3, 2], "demand": [3, 2]});
    let steps = steps(&export_piped(problem, "jsonl", &[]).ok());
    assert_eq!((&steps[3]["cost"], &steps[3]["cost_with_m"]), (&Value::Null, &json!([2.0, 3.0])));
    assert_eq!(steps.last().unwrap()["cost"], 5);
}

#[test]
fn the_exit_status_tells_how_a_whole_run_ended() {
    for format in ["jsonl", "text"] {
        for method in ["hungarian", "sinkhorn", "simplex"] {
            let status = |more: &[&str]| {
                export("samples/infeasible.json", format, &[&["--method", method], more].concat()).status
            };
            assert_eq!((status(&[]), status(&["--max-steps", "1"])), (3, 0), "{format} {method}");
        }
        assert_eq!(export(LESSON_2, format, &["--epsilon", "0.5", "--max-iterations", "2"]).status, 4);
    }
    assert_eq!(export(LESSON_2, "jsonl", &["--blank"]).status, 2);
}

#[test]
fn each_format_of_each_method_is_as_it_was() {
    for format in DOCUMENTS.into_iter().chain(["jsonl"]) {
        let sinkhorn = ["--epsilon", "2", "--max-steps", "3"];
        for (method, ran) in [
            ("hungarian", export(LESSON_2, format, &[])),
            ("simplex", export_piped(ONE_PIVOT, format, &[])),
            ("sinkhorn", export_piped(ONE_PIVOT, format, &sinkhorn)),
        ] {
            let page = ran.ok();
            insta::assert_snapshot!(
                format!("{method}_{format}"),
                if format == "jsonl" { rounded(&page) } else { content(&page) }
            );
        }
    }
}

#[test]
fn the_student_s_copy_depends_only_on_the_question() {
    // The same kinds of step as the lesson, with other lines, another delta and another answer.
    let other = json!({"title": "lesson-2", "cost": [[70, 60, 50], [70, 80, 10], [90, 80, 30]], "notes": "It is 150."});
    for format in DOCUMENTS {
        let copies = [export(LESSON_2, format, &["--blank"]), export_piped(&other, format, &["--blank"])].map(Ran::ok);
        let [lesson, other] = copies.each_ref().map(|copy| copy.split_once("Step 1").unwrap());
        assert_eq!(lesson.1, other.1, "{format}");
        assert!(!other.0.contains("It is 150"), "{format}");
    }
    insta::assert_snapshot!(export_piped(ONE_PIVOT, "text", &["--blank"]).ok());
    let scaling = export(LESSON_2, "markdown", &["--blank", "--epsilon", "2"]).ok();
    assert!(scaling.contains("## Step 4") && !scaling.contains("## Step 5") && !scaling.contains("0."), "{scaling}");
}

#[test]
fn detail_adds_the_ticking_and_the_other_optima() {
    let page = export(LESSON_2, "markdown", &["--detail"]).ok();
    for part in ["### Step 3.2 · Tick the rows without a box", "| 3 ✓ |", "### Step 6.1 · Optimum 2"] {
        assert!(page.contains(part), "{part}");
    }
    let ties = export_piped(json!({"cost": vec![[1; 8]; 8]}), "markdown", &["--detail"]).ok();
    assert!(ties.contains("Optimum 6") && !ties.contains("Optimum 7") && ties.contains("is left out"));
}

#[test]
fn a_long_run_and_a_huge_table_are_abridged_and_say_so() {
    let whole = steps(&export_piped(products(22), "jsonl", &[]).ok()).len();
    let page = export_piped(products(22), "markdown", &[]).ok();
    assert!(whole > 60 && page.matches("\n## Step").count() < 25);
    let last = format!("## Step {} · Read off", whole - 1);
    for part in ["abridged to", "are left out", "10 of 22 rows shown", &last, &format!("--max-steps {whole}.")] {
        assert!(page.contains(part), "{part}");
    }
    let first = export_piped(products(22), "markdown", &["--max-steps", "70"]).ok();
    assert_eq!(first.matches("\n## Step").count(), 70);
    assert!(first.contains("Only the first 70 steps are shown") && !first.contains("left out"));
}

#[test]
fn hostile_labels_titles_and_notes_stay_text() {
    for (format, markup) in [
        ("text", &[][..]),
        ("markdown", &["<b>", "<script", "<img", "a|b", "[not a link](", "\n# not", "\n1. not", " $not", "*[x]*"]),
        ("latex", &["\\input", "\\end{frame}$", "50% ", "R&D"]),
        ("beamer", &["\\input", "\\end{frame}$", "50% ", "R&D"]),
        ("html", &["<b>a|b", "<script>window", "<img"]),
    ] {
        let page = export(HOSTILE, format, &[]).ok();
        assert!(page.contains("東京 Москва"), "{format}");
        for markup in markup.iter().chain(&["\u{1b}", "\u{202e}", "\t"]) {
            assert!(!page.contains(markup), "{format} holds {markup:?}");
        }
    }
    insta::assert_snapshot!(export(HOSTILE, "text", &["--max-steps", "1"]).ok());
}

#[test]
fn a_file_s_name_chooses_the_format_for_the_command_and_the_key() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("mills.json"), ONE_PIVOT).unwrap();
    let run = |args: &[&str]| couplet_in(folder.path(), args, b"").ok();
    let by_key = |name: &str| run(&["frame", "mills.json", "--keys", &format!("H backspace*40 type:{name} enter")]);
    for (extension, format) in ["txt", "md", "tex", "beamer.tex", "HTML"].into_iter().zip(DOCUMENTS) {
        let names = [format!("command.{extension}"), format!("key.{extension}")];
        run(&["export", "mills.json", "-o", &names[0]]);
        by_key(&names[1]);
        let expected = run(&["export", "mills.json", "--format", format]);
        assert!(names.iter().all(|name| fs::read_to_string(folder.path().join(name)).unwrap() == expected), "{format}");
    }
    assert!(by_key("key.pdf").contains("Not written") && !folder.path().join("key.pdf").exists());
}
