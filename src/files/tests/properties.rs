//! Seeded random problems, written and read back, whole and damaged.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::*;
use crate::files::{read_bytes, read_path, read_sample, samples, save_problem, write_problem};
use crate::problem::generate::{Kind, generate};

/// What opens the text, separates cells, separates rows and closes the text.
const DIALECTS: [[&str; 4]; 9] = [
    ["", ",", "\n", "\n"],
    ["\u{feff}", ";", "\r\n", ""],
    ["", "\t", "\n", "\n"],
    ["# costs\n", "  ", "\n", "\n"],
    ["\"", "\",\"", "\"\n\"", "\"\n"],
    ["| ", " | ", " |\n| ", " |\n"],
    ["\\begin{bmatrix}", " & ", " \\\\ ", "\\end{bmatrix}"],
    ["[[", ", ", "], [", "]]"],
    ["[", " ", "; ", "]"],
];

/// A table as text, and the summary of the problem in it.
fn random_table(random: &mut Pcg64, (rows, columns): (usize, usize)) -> (String, String) {
    let dialect = random.random_range(0..DIALECTS.len());
    let (is_labelled, has_masses) =
        [(false, false), (true, false), (true, true)][random.random_range(0..if dialect < 7 { 3 } else { 1 })];
    let mut numbers = |count: usize, may_forbid: bool| -> Vec<String> {
        let cell = |index| match (random.random_range(0..8), random.random_range(4..99)) {
            (0, _) if may_forbid && index > 0 => "x".to_owned(),
            (1, number) if may_forbid => format!("-{number}.5"),
            (_, number) => number.to_string(),
        };
        (0..count).map(cell).collect()
    };
    let mut table: Vec<Vec<String>> = (0..rows).map(|_| numbers(columns, true)).collect();
    let (supply, demand) = (numbers(rows, false), numbers(columns, false));
    let mut parts =
        vec![".".to_owned(), ".".to_owned(), table.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("; ")];
    if is_labelled {
        let [left, top] = [("R", rows), ("C", columns)]
            .map(|(stem, count)| Vec::from_iter((0..count).map(|line| format!("{stem}{line}"))));
        (parts[0], parts[1]) = (left.join(","), top.join(","));
        table.iter_mut().zip(left).for_each(|(row, label)| row.insert(0, label));
        table.insert(0, [vec!["Depot".to_owned()], top].concat());
    }
    if has_masses {
        parts.extend([supply.join(" "), demand.join(" ")]);
        table.iter_mut().zip(["Supply".to_owned()].into_iter().chain(supply)).for_each(|(row, mass)| row.push(mass));
        table.push([vec!["Demand".to_owned()], demand].concat());
    }
    let [open, between_cells, between_rows, close] = DIALECTS[dialect];
    let body = table.iter().map(|row| row.join(between_cells)).collect::<Vec<_>>().join(between_rows);
    (format!("{open}{body}{close}"), parts.join(" | "))
}

fn small_table(random: &mut Pcg64) -> (String, String) {
    let shape = (random.random_range(1..6), random.random_range(1..6));
    random_table(random, shape)
}

#[test]
fn every_dialect_reads_back() {
    let random = &mut Pcg64::seed_from_u64(1);
    let tables = (0..600).map(|_| small_table(random));
    let wrong = tables.map(|(text, expected)| (outcome(&text, &ReadOptions::default()), expected, text));
    let wrong: Vec<_> = wrong.filter(|(found, expected, _)| found != expected).take(12).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_table_of_many_blocks_reads_back() {
    let random = &mut Pcg64::seed_from_u64(2);
    for _ in 0..3 {
        let (text, expected) = random_table(random, (1500, 120));
        assert!(outcome(&text, &ReadOptions::default()) == expected, "{}", &text[..100]);
    }
}

#[test]
fn damaged_files_are_read_or_refused() {
    const DEBRIS: [&str; 26] = [
        "\n",
        "\r",
        ",",
        ";",
        "\t",
        " ",
        "\"",
        "[",
        "]",
        "(",
        "{",
        "}",
        "\\",
        "&",
        "|",
        "#",
        "é",
        "\u{a0}",
        "=",
        "1e999",
        "Supply",
        "\nDemand,",
        "Total",
        "\n\n3\n",
        ",,",
        "weight",
    ];
    let random = &mut Pcg64::seed_from_u64(3);
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let mut paths: Vec<_> = ["layouts", "formats"]
        .iter()
        .flat_map(|name| folder.join(name).read_dir().unwrap())
        .map(|file| file.unwrap().path())
        .collect();
    paths.sort();
    let files: Vec<Vec<u8>> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
    let mut refused = 0;
    for round in 0..3000 {
        let mut bytes =
            if round % 2 == 0 { files[round / 2 % files.len()].clone() } else { small_table(random).0.into() };
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + [0, 1, 5, 60][random.random_range(0..4)]);
            bytes.splice(start..end, DEBRIS[random.random_range(0..DEBRIS.len())].bytes());
        }
        let mut flag = || [None, None, None, Some(true), Some(false)][random.random_range(0..5)];
        let (header, row_labels, forbidden) = (flag(), flag(), flag().map(|_| String::new()).into_iter().collect());
        if let Err(error) =
            read_bytes("table", &bytes, &ReadOptions { header, row_labels, forbidden, ..ReadOptions::default() })
        {
            assert!(error.render().starts_with("error: table: ") && !error.is_io());
            refused += 1;
        }
    }
    assert!((500..2900).contains(&refused), "{refused}");
}

fn as_file(problem: &Problem) -> String {
    let mut bytes = Vec::new();
    write_problem(&mut bytes, problem).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_saved_problem_reopens_identical() {
    let options = ReadOptions::default();
    let generated = Kind::ALL.map(|kind| generate(kind, 4, 6, 1).unwrap().normalize(true).build().unwrap());
    for problem in samples::ALL.iter().map(|sample| read_sample(sample, &options).unwrap().problem).chain(generated) {
        let reopened = read_text("saved", &as_file(&problem), &options).unwrap().problem;
        assert_eq!(as_file(&reopened), as_file(&problem));
        assert_eq!((reopened.is_exact(), reopened.geometry()), (problem.is_exact(), problem.geometry()));
    }
    let fixture = include_str!("../../../tests/cases/version-1.json");
    assert_eq!(as_file(&read_text("fixture", fixture, &options).unwrap().problem), fixture);
}

#[test]
fn awkward_labels_survive_a_csv() {
    let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
    let file = r#"{"rows": ["=1+1", "a, \"b\""], "columns": ["007", "two\nlines"], "cost": [["1/3", null], [2, 3]]}"#;
    let problem = read_text("problem", file, &options).unwrap().problem;
    let path = folder.path().join("saved.csv");
    save_problem(&path, &problem).unwrap();
    assert_eq!(summary(&read_path(&path, &options).unwrap().problem), summary(&problem));
}

#[test]
fn a_csv_is_saved_only_if_it_reads_back() {
    let (folder, options) = (tempfile::tempdir().unwrap(), ReadOptions::default());
    let path = folder.path().join("saved.csv");
    let save = |file: &str| save_problem(&path, &read_text("problem", file, &options).unwrap().problem);
    let tall = |middle: &str| {
        let labels = (0..200).map(|row| if row == 100 { middle.to_owned() } else { format!("R{row}") });
        format!(r#"{{"rows": {:?}, "cost": {:?}}}"#, Vec::from_iter(labels), vec![[7; 70]; 200])
    };
    for file in [
        r#"{"columns": ["Sales", "Supply chain"], "cost": [[1, 2], [4, 3]]}"#,
        r#"{"rows": ["A", "Demand"], "cost": [[1, 2], [4, 3]]}"#,
        r#"{"columns": ["from", "to", "cost"], "cost": [[1, 2, 3], [4, 3, 3]]}"#,
        &tall("% b"),
    ] {
        assert!(save(file).is_err_and(|error| error.to_string().contains("read back")) && !path.exists(), "{file}");
    }
    for file in [r#"{"cost": [[0, 1], [5, 9], [10, 3]]}"#, r#"{"cost": [["1/3", 2]], "supply": ["2/3"]}"#, &tall("b")] {
        save(file).unwrap();
    }
}
