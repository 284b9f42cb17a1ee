mod student;
mod typing;

use ndarray::Array2;

use self::student::Student;
use super::*;
use crate::step::trials::table;

/// Tables with `/` between rows and `//` between tables.
fn marked(problem: &Problem, working: &str) -> Marks {
    mark(problem, &working.replace(" // ", "\n\n").replace(" / ", "\n"), &ReadOptions::default()).unwrap()
}

fn slips(problem: &Problem, working: &str) -> Vec<(&'static str, usize, Option<Place>)> {
    marked(problem, working).slips.iter().map(|slip| (slip.kind, slip.table, slip.place)).collect()
}

fn lesson() -> Problem {
    table(&[[1, 4, 5], [5, 7, 6], [5, 8, 8]]).build().unwrap()
}

const LESSON: &str = "0 3 4 / 0 2 1 / 0 3 3 // 0 1 3 / 0 0 0 / 0 1 2 // 0 0 2 / 1 0 0 / 0 0 1";

#[test]
fn every_legal_route_is_accepted() {
    for seed in 0..1500 {
        let mut student = Student::new(seed, 1..=6);
        student.work();
        let text = student.typed();
        let marks = mark(&student.problem, &text, &ReadOptions::default());
        let marks = marks.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
        let found = (marks.slips.len(), marks.is_finished, marks.steps.len());
        assert_eq!(found, (0, true, student.tables.len()), "seed {seed}: {marks:?}\n{text}");
    }
}

#[test]
fn one_planted_slip_is_found_once_at_its_cell() {
    let mut planted = 0;
    for seed in 0..300 {
        let mut student = Student::new(seed, 4..=6);
        student.slip_at = Some(student.random.below(6));
        student.work();
        let Some((table, place)) = student.slip_at.zip(student.slipped_cell) else { continue };
        let text = student.typed();
        let marks = marked(&student.problem, &text);
        let found: Vec<_> = marks.slips.iter().map(|slip| (slip.table, slip.place)).collect();
        assert_eq!(found, [(table, Some(place))], "seed {seed}: {marks:?}\n{text}");
        planted += 1;
    }
    assert!(planted > 200, "{planted}");
}

#[test]
fn each_kind_of_slip_is_named_and_followed_through() {
    let reduced = "0 1 3 / 0 0 0 / 0 1 2";
    for (working, slip) in [
        ("1 4 5 / 5 7 6 / 5 3 8 // 0 3 4 / 0 2 1 / 2 0 5".to_owned(), ("copying", 0, Some((2, 1)))),
        ("0 3 4 / 0 2 1 / 0 3 2 // 0 1 3 / 0 0 0 / 0 1 1".to_owned(), ("arithmetic", 0, Some((2, 2)))),
        ("0 3 4 / 0 2 1 / 0 3 2 // 0 1 3 / 0 0 0 / 0 1 2".to_owned(), ("arithmetic", 0, Some((2, 2)))),
        ("0 3 4 / 1 3 2 / 0 3 3 // 0 0 2 / 1 0 0 / 0 0 1".to_owned(), ("wrong-minimum", 0, Some((1, 0)))),
        (format!("{reduced} // 0 0 2 / 0 0 0 / 0 0 1"), ("not-added", 1, Some((1, 0)))),
        (format!("{reduced} // 0 0 3 / 1 0 0 / 0 0 1"), ("not-subtracted", 1, Some((0, 2)))),
        (format!("{reduced} // 0 -1 1 / 2 0 0 / 0 -1 0"), ("wrong-delta", 1, Some((0, 1)))),
        (format!("{reduced} // 0 1 1 / 2 2 0 / 0 1 0"), ("too-many-lines", 1, Some((2, 2)))),
        (format!("{reduced} // 0 0 2 / 0 -1 -1 / 0 0 1"), ("zero-uncovered", 1, Some((1, 1)))),
        ("0 0 2 / 1 0 0 / 0 0 1".to_owned(), ("skipped-steps", 0, None)),
        ("0 3 4 / 0 2 1 / 0 3 3 // 0 2 3 / 0 1 0 / 0 2 2".to_owned(), ("wrong-minimum", 1, Some((1, 1)))),
        ("4 1 0 / 2 0 1 / 3 0 0".to_owned(), ("wrong-direction", 0, None)),
        ("9 1 7 / 2 8 30 / 11 4 6".to_owned(), ("no-step", 0, None)),
        (format!("{LESSON} // 1 0 0 / 0 1 0 / 0 0 1"), ("wrong-assignment", 3, Some((2, 2)))),
        (format!("{LESSON} // Total cost = 1 + 7 + 8 = 16"), ("wrong-total", 2, None)),
    ] {
        assert_eq!(slips(&lesson(), &working), [slip], "{working}");
    }
    let text = &marked(&lesson(), &format!("{reduced} // 0 0 2 / 0 0 0 / 0 0 1")).slips[0].text;
    assert_eq!(text, "(2, A) should be 1, not 0: delta = 1 was not added where two lines cross.");
}

#[test]
fn slips_in_setting_up_count_once() {
    let profits = lesson().to_builder().maximize(true).build().unwrap();
    assert_eq!(slips(&profits, LESSON), [("wrong-direction", 0, None)]);
    let wide = table(&[[4, 2, 7], [5, 1, 9]]).build().unwrap();
    assert_eq!(slips(&wide, "2 0 5 / 4 0 8 // 0 0 0 / 2 0 3"), [("missing-dummy", 0, None)]);
    assert_eq!(slips(&wide, "2 0 5 / 4 0 8 // 2 0 5 / 4 0 8 / 0 0 0 // 0 0 3 / 2 0 6 / 0 2 0"), []);
    let barred = Problem::from_costs(ndarray::array![[f64::INFINITY, 0.4], [0.2, 0.3]]).build().unwrap();
    assert_eq!(slips(&barred, "0 0.4 / 0.2 0.3 // 0 0.4 / 0 0.1 // 0 0.3 / 0 0"), [("barred-cell", 0, Some((0, 0)))]);
    assert_eq!(slips(&barred, "M 2/5 / 1/5 3/10 // M-0.4 0 / 0 1/10"), []);
}

#[test]
fn forgetting_every_crossing_is_one_slip() {
    let problem = table(&[[0, 0, 0, 0], [0, 0, 0, 0], [0, 2, 3, 4], [0, 5, 2, 6]]).build().unwrap();
    let marks = marked(&problem, "0 0 0 0 / 0 0 0 0 / 0 0 1 2 / 0 3 0 4");
    assert_eq!(marks.slips.len(), 1);
    let on_zeros = table(&[[0, 0, 0, 0], [5, 5, 5, 0], [5, 5, 3, 0], [1, 0, 0, 6]]).build().unwrap();
    assert_eq!(slips(&on_zeros, "0 0 0 0 / 2 2 2 0 / 2 2 0 0 / 1 0 0 6"), [("not-added", 0, Some((0, 3)))]);
    assert!(marks.slips[0].text.ends_with("where two lines cross, here and in 1 other cell."), "{marks:?}");
}

#[test]
fn an_adjustment_may_take_two_tables() {
    let marks = marked(&lesson(), "0 1 3 / 0 0 0 / 0 1 2 // -1 0 2 / 0 0 0 / -1 0 1 // 0 0 2 / 1 0 0 / 0 0 1");
    assert_eq!((marks.slips.len(), marks.is_finished, marks.steps[1]), (0, true, "adjusted in part"));
}

/// The first 37 zeros of the diagonal can each take their row or their column.
#[test]
fn a_table_with_countless_smallest_covers_is_marked() {
    let costs = Array2::from_shape_fn((40, 40), |(row, column)| match (row, column) {
        (37.., 38) | (38, 37..) => 0,
        _ => 5 * i64::from(row != column || row >= 37),
    });
    let problem = Problem::from_values(costs.map(|&cost| Some(cost.into()))).build().unwrap();
    let is_row_covered = |row: usize| row == 38 || (row < 37 && row.is_multiple_of(3));
    let is_column_covered = |column: usize| column == 38 || (column < 37 && !column.is_multiple_of(3));
    let mut adjusted = Array2::from_shape_fn((40, 40), |(row, column)| {
        costs[(row, column)] + 5 * (i64::from(is_row_covered(row)) + i64::from(is_column_covered(column)) - 1)
    });
    let typed = |table: &Array2<i64>| {
        let row =
            |row: ndarray::ArrayView1<i64>| row.iter().map(|entry| format!("{entry} ")).collect::<String>() + "\n";
        table.rows().into_iter().map(row).collect::<String>()
    };
    assert_eq!(slips(&problem, &typed(&adjusted)), []);
    adjusted[(3, 4)] = 5;
    assert_eq!(slips(&problem, &typed(&adjusted)), [("not-added", 0, Some((3, 4)))]);
}
