//! Files of each format, through the program. The layouts of text are tested beside the reader.

use std::fs;

use crate::program::{Ran, couplet, couplet_in, couplet_with_input};

/// Solves with these files in the working folder.
fn solve_with(files: &[(&str, &str)], args: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    couplet_in(folder.path(), &["solve", "--json"].into_iter().chain(args.split(' ')).collect::<Vec<_>>(), b"")
}

#[test]
fn binary_formats_give_the_same_table() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/formats");
    for (args, cost) in [
        ("half.npy", 21.0),
        ("big-endian.npy", 21.0),
        ("table.ods", 21.0),
        ("sheets.xlsx", 21.0),
        ("sheets.xlsx --sheet doubled", 42.0),
        ("half.npy --supply supply.npy --demand demand.npy", 1105.0),
        ("--source corner.png --target pair.pgm", 0.25 * 1.0 + 0.75 * 5.0),
    ] {
        let args: Vec<&str> = ["solve", "--json"].into_iter().chain(args.split(' ')).collect();
        assert_eq!(couplet_in(&folder, &args, b"").json()["cost"].as_f64(), Some(cost), "{args:?}");
    }
}

#[test]
fn masses_are_read_in_each_layout() {
    let costs = ("costs.csv", ",A\nNorth,1\nSouth,10\n");
    for supply in [
        "3\n5\n",
        "3 5",
        "[3, 5]",
        "Supply\n3\n5\n",
        "supply,3,5\n",
        "South,5\nnorth,3\n",
        "South,North\n5,3\n",
        ",0\n0,3\n1,5\n",
        "Depot,Staff,Capacity\nSouth,9,5\nNorth,9,3\n",
        "Depot;Supply\nNorth;3,0\nSouth;5,0\nTotal;8,0\n",
    ] {
        let ran = solve_with(&[costs, ("s", supply), ("d", "8")], "costs.csv --supply s --demand d");
        assert_eq!(ran.json()["cost"], 53, "{supply}");
    }
    for (supply, words) in [
        ("name,amount,cost\nNorth,3,9\nSouth,5,9\n", "more than one column"),
        ("North,1,500\nSouth,2,500\n", "more than one column"),
        ("7,North,3\n4,South,5\n", "more than one column"),
        ("North,l0\nSouth,5\n", "line 1, cell 2"),
        ("0\n3\n5\n", "pandas"),
        ("North,3\nWest,5\n", "\"South\""),
        ("3\n-5\n", "line 2"),
        ("3\n5\n7\n", "3 values"),
    ] {
        let refusal = solve_with(&[costs, ("s", supply)], "costs.csv --supply s").stderr;
        assert!(refusal.starts_with("error: s: ") && refusal.contains(words), "{refusal}");
    }
}

#[test]
fn points_are_read_in_each_layout() {
    for (source, target, flag, cost, reading) in [
        ("0,0\n2,0\n", "1 3\n", "", 10.0, "2 unweighted points in 2 dimensions"),
        ("name,x,y,Weight\nP,0,0,3\nQ,2,0,1\n", "x;y\n0,0;0\n", "", 1.0, "2 weighted points"),
        (",x\n0,4\n1,6\n", "x\n5\n", "", 1.0, "on a line"),
        ("x,weight\n0,1\n1,0\n2,3\n", "# x weight\n0 7\n", "", 3.0, "histogram"),
        ("x,prob\n0,0.75\n2,0.25\n", "bin,freq\n0,7\n", "", 1.0, "histogram"),
        ("point_id,x,y,w\n7,0,0,3\n4,2,0,1\n", "0,0\n", "", 1.0, "2 weighted points in 2 dimensions"),
        ("u,v,w\n0,0,3\n", "0,0,0\n", "", 9.0, "in 3 dimensions"),
        ("1,0,3\n", "5\n0\n", " --grid", 3.0, "3 heights"),
        ("1,0\n0,0\n", "0,0\n0,9\n", " --grid", 2.0, "2 x 2 grid"),
    ] {
        let ran = solve_with(&[("a", source), ("b", target)], &format!("--source a --target b{flag}"));
        assert!(ran.json()["cost"].as_f64() == Some(cost) && ran.stderr.contains(reading), "{source}{}", ran.stderr);
    }
}

#[test]
fn doubtful_points_are_refused() {
    for (points, words) in [
        ("x,y\nNA,NA\n3,4\n", "line 2, cell 1"),
        ("NA,NA\n3,4\n", "line 1, cell 1"),
        ("x\nl2\n3\n4\n", "line 2, cell 1"),
        ("x,y,z,w\n1,2,3,4\n", "weights or a coordinate"),
        ("0,1\n0.5,1.5\n3.1,4.2\n", "--header"),
    ] {
        let refusal = solve_with(&[("a", points)], "--source a --target a").stderr;
        assert!(refusal.starts_with("error") && refusal.contains(words), "{points}{refusal}");
    }
}

#[test]
fn an_archive_that_cannot_be_read_says_why() {
    for (file, words) in [("repeated.ods", "limit"), ("arrays.npz", "as .npy"), ("formula.xlsx", "B2: this formula")] {
        let ran = couplet(&["solve", &format!("tests/cases/formats/{file}")]);
        assert!(ran.status == 2 && ran.stderr.contains(words), "{}", ran.stderr);
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("own.csv");
    fs::write(&file, "3\n5\n").unwrap();
    for args in [
        "solve own.csv --plan ./own.csv",
        "export own.csv -o own.csv",
        "solve --generate uniform --size 2 --supply own.csv --plan own.csv",
        "frame own.csv -o own.csv",
        "solve --source own.csv --target own.csv --plan own.csv",
    ] {
        let ran = couplet_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), b"");
        assert!(ran.status == 2 && ran.stderr.contains("is an input"), "{args}: {}", ran.stderr);
    }
    assert_eq!(fs::read_to_string(file).unwrap(), "3\n5\n");
}

#[test]
fn outputs_that_would_mislead_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    for args in ["export --sample lesson-1 -o steps.pdf", "solve --sample lesson-1 --json --plan -"] {
        let ran = couplet_in(folder.path(), &args.split(' ').collect::<Vec<_>>(), b"");
        assert!(ran.status == 2 && ran.stdout.is_empty(), "{args}: {}", ran.stderr);
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_distance_on_a_line_keeps_the_range_of_a_float() {
    for far in ["1e-170", "1e160"] {
        let problem = format!(r#"{{"source": {{"points": [[0]]}}, "target": {{"points": [[{far}]]}}, "power": 1}}"#);
        let report: serde_json::Value =
            serde_json::from_str(&couplet_with_input(&["solve", "--json"], problem.as_bytes()).ok()).unwrap();
        assert_eq!(report["wasserstein"].as_f64(), far.parse().ok());
    }
}

#[test]
fn an_error_underlines_its_cell() {
    let refusal = couplet(&["solve", "tests/cases/layouts/typo-in-cell.csv"]).stderr;
    assert!(refusal.contains("line 3, cell 2: \"1O\" is not a number\n  |\n3 | 28,1O,53,31\n  |    ^^\n"), "{refusal}");
}

#[test]
fn other_encodings_must_be_named() {
    let latin = b",A\nZo\xeb,1\n";
    assert!(couplet_with_input(&["solve"], latin).stderr.contains("--encoding"));
    assert_eq!(couplet_with_input(&["solve", "--json", "--encoding", "latin1"], latin).json()["rows"][0], "Zoë");
}

#[test]
fn a_promise_past_the_limits_is_refused() {
    let npy = |shape: &str| {
        let header = format!("{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}}}\n");
        [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat()
    };
    for (input, words) in [
        (b"99999999\n1 2\n3 4\n".to_vec(), "limit"),
        (b"9000\n1 1 5\n".to_vec(), "promises"),
        (npy("(99999, 99999)"), "limit"),
        (npy("(900, 900)"), "promises"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".to_vec(), "damaged"),
        (format!("{{\"cost\": {}", "[".repeat(100_000)).into_bytes(), "line 1"),
        (b"{\"cost\": [[1e-99999999]]}".to_vec(), "limit"),
    ] {
        let ran = couplet_with_input(&["solve"], &input);
        assert!(ran.status == 2 && ran.stderr.contains(words), "{words}: {}", ran.stderr);
    }
}
