use ndarray::array;

use super::*;
use crate::explain::{Mark, MarkedTable, Settings};
use crate::problem::generate::Random;
use crate::problem::{Method, Problem, Side, Sides, StartRule, Value};
use crate::solve::Progress;
use crate::step::Place;
use crate::step::trials::{Trial, assert_close, places, table, whole_masses};

fn open(problem: &Problem, method: Method, start: StartRule) -> (Practice, Walkthrough) {
    (
        Practice::default(),
        Walkthrough::open(problem, method, &Settings { start: Some(start), ..Settings::default() }).unwrap(),
    )
}

fn numbers(numbers: &[i64]) -> Answer {
    Answer::Numbers(numbers.iter().map(|&number| number.into()).collect())
}

fn lines(rows: &[usize], columns: &[usize]) -> Answer {
    Answer::Lines(Sides { rows: rows.to_vec(), columns: columns.to_vec() })
}

fn all_places(table: &MarkedTable) -> Vec<Place> {
    places((table.size.rows, table.size.columns)).collect()
}

fn marked(table: &MarkedTable, mark: Mark) -> Vec<Place> {
    all_places(table).into_iter().filter(|&(row, column)| (table.cell)(row, column).mark == mark).collect()
}

fn subsets<T: Copy>(items: &[T]) -> Vec<Vec<T>> {
    let subset =
        |bits: usize| items.iter().enumerate().filter(|(at, _)| bits >> at & 1 == 1).map(|(_, &item)| item).collect();
    (0..1 << items.len()).map(subset).collect()
}

/// Every answer that a student could try, each with whether it is legal, worked out from the scene alone.
/// Where the scene cannot tell, that is `None`.
fn candidates(scene: &Scene, shape: &Shape) -> Vec<(Answer, Option<bool>)> {
    let (table, size) = (&scene.matrix, scene.matrix.size);
    let value = |(row, column): Place| (table.cell)(row, column).entry;
    let is_zero = |place: &Place| value(*place).brief() == "0";
    let zeros: Vec<Place> = all_places(table).into_iter().filter(is_zero).collect();
    match shape {
        Shape::Lines => {
            let sets = subsets(&Vec::from_iter(0..size.rows));
            let all = Vec::from_iter(sets.iter().flat_map(|rows| sets.iter().map(move |columns| (rows, columns))));
            let covers = |rows: &[usize], columns: &[usize]| {
                zeros.iter().all(|at| rows.contains(&at.0) || columns.contains(&at.1))
            };
            let fewest =
                all.iter().filter(|(rows, columns)| covers(rows, columns)).map(|(a, b)| a.len() + b.len()).min();
            let is_legal =
                |rows: &[usize], columns: &[usize]| covers(rows, columns) && Some(rows.len() + columns.len()) == fewest;
            all.iter().map(|(rows, columns)| (lines(rows, columns), Some(is_legal(rows, columns)))).collect()
        }
        Shape::Cells => {
            let choice = |code: usize| {
                Vec::from_iter((0..size.rows).map(|row| (row, code / size.rows.pow(row as u32) % size.rows)))
            };
            let is_legal =
                |cells: &[Place]| cells.iter().all(|a| is_zero(a) && cells.iter().all(|b| a == b || a.1 != b.1));
            (0..size.rows.pow(size.rows as u32))
                .map(choice)
                .map(|cells| (Answer::Cells(cells.clone()), Some(is_legal(&cells))))
                .collect()
        }
        Shape::CellOrNone => {
            let is_negative = |place: Place| value(place).brief().trim_start_matches('(').starts_with('-');
            let cells =
                all_places(table).into_iter().map(|place| (Answer::Cell(Some(place)), Some(is_negative(place))));
            cells.chain([(Answer::Cell(None), Some(!all_places(table).into_iter().any(is_negative)))]).collect()
        }
        Shape::Cell => all_places(table).into_iter().map(|place| (Answer::Cell(Some(place)), None)).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn every_legal_route_is_accepted_and_ends_at_the_optimum() {
    for seed in 0..150 {
        let method = [Method::Hungarian, Method::Simplex][seed as usize % 2];
        let trial = if method == Method::Hungarian { Trial::assignment(seed, 4) } else { Trial::transport(seed, 4) };
        let problem = if seed % 5 < 3 { trial.exact() } else { trial.float() };
        let rule = StartRule::ALL[seed as usize % 3];
        let ((mut practice, mut run), mut random) = (open(&problem, method, rule), Random::new(seed));
        while run.kind() != StepKind::Done {
            let Some(task) = practice.task(&run) else {
                run.forward();
                continue;
            };
            let mut legal = vec![task.solution.clone()];
            for (answer, expected) in candidates(&practice.scene(&run, 0), &task.question.shape) {
                let is_accepted = task.judge(&answer).is_ok();
                assert!(expected.is_none_or(|expected| expected == is_accepted), "seed {seed}: {answer:?}");
                legal.extend(is_accepted.then_some(answer));
            }
            drop(task);
            assert!(practice.answer(&mut run, &legal[random.below(legal.len())]), "seed {seed}");
        }
        match trial.brute_force() {
            Some((best, _)) => assert_close(&run.history().last().unwrap().objective.into(), &best),
            None => assert!(run.scene(0).title.starts_with("No "), "seed {seed}"),
        }
    }
}

#[test]
fn a_wrong_move_is_answered_with_its_reason_on_the_table() {
    let problem = table(&[[1, 4, 5], [5, 7, 6], [5, 8, 8]]).build().unwrap();
    let (mut practice, mut run) = open(&problem, Method::Hungarian, StartRule::NorthWest);
    let mut submit = |answer: Answer, opening: &str, alerts: &[Place]| {
        let is_right = opening.starts_with("Right") || opening.starts_with("Tally");
        assert_eq!(practice.answer(&mut run, &answer), is_right);
        let opening = if is_right { opening.to_owned() } else { format!("No. {opening}") };
        let scene = practice.scene(&run, 0);
        assert!(scene.text.starts_with(&opening), "{}", scene.text);
        assert_eq!(marked(&scene.matrix, Mark::Alert), alerts);
    };
    submit(numbers(&[1, 5]), "Give 3 numbers, one for each row.", &[]);
    submit(numbers(&[1, 6, 5]), "The entry of row 2 at (2, A) is smaller than 6", &[(1, 0)]);
    submit(numbers(&[1, 5, 5]), "Right.", &[]);
    submit(numbers(&[0, 2, 1]), "Right.", &[]);
    submit(lines(&[7], &[]), "Give rows and columns of the table.", &[]);
    submit(lines(&[0, 1], &[]), "The zero at (3, A) is uncovered.", &[(2, 0)]);
    submit(
        lines(&[0, 1, 2], &[]),
        "That covers every zero with 3 lines, but 2 lines are enough: row 2 and column A.",
        &[],
    );
    submit(lines(&[1], &[0]), "Right.", &[]);
    submit(Answer::Number(2.into()), "The uncovered entry at (1, B) is smaller than 2", &[(0, 1)]);
    submit(Answer::Number(1.into()), "Right.", &[]);
    submit(lines(&[1], &[0, 1]), "Right.", &[]);
    submit(Answer::Cells(vec![(0, 0), (2, 0)]), "Cells (1, A) and (3, A) share column A.", &[(0, 0), (2, 0)]);
    let tally = "Tally: 2 of 6 right first time, 4 with help; 7 wrong answers. The boxed zeros assign 1 → A, 2 → C";
    submit(Answer::Cells(vec![(0, 0), (1, 2), (2, 1)]), tally, &[]);
}

#[test]
fn stepping_back_and_choosing_again_changes_the_run() {
    let problem = table(&[[0, 0, 0], [0, 0, 0], [0, 0, 0]]).build().unwrap();
    let (mut practice, mut run) = open(&problem, Method::Hungarian, StartRule::NorthWest);
    for (rows, columns) in [(vec![], vec![0, 1, 2]), (vec![0, 1, 2], vec![])] {
        run.seek(usize::MAX, &Progress::default()).unwrap();
        run.seek(2, &Progress::default()).unwrap();
        assert!(practice.answer(&mut run, &lines(&rows, &columns)));
        assert_eq!((run.history().len(), run.scene(0).matrix.lines), (4, Sides { rows, columns }));
    }
}

#[test]
fn tied_start_cells_are_all_accepted_and_no_others() {
    let problem =
        table(&[[1, 5, 4], [6, 1, 4], [7, 8, 9]]).supply(whole_masses(&[2, 3, 4])).demand(whole_masses(&[3; 3]));
    let problem = problem.build().unwrap();
    let accepted = |rule| {
        let (practice, run) = open(&problem, Method::Simplex, rule);
        let task = practice.task(&run).unwrap();
        Vec::from_iter(places((3, 3)).filter(|&place| task.judge(&Answer::Cell(Some(place))).is_ok()))
    };
    assert_eq!(accepted(StartRule::NorthWest), [(0, 0)]);
    assert_eq!(accepted(StartRule::LeastCost), [(0, 0), (1, 1)]);
    assert_eq!(accepted(StartRule::Vogel), [(0, 0)]);
}

#[test]
fn the_loop_is_asked_before_theta() {
    let problem = table(&[[5, 1], [1, 5]]).supply(whole_masses(&[3, 4])).demand(whole_masses(&[5, 2])).build().unwrap();
    let (mut practice, mut run) = open(&problem, Method::Simplex, StartRule::NorthWest);
    run.seek(3, &Progress::default()).unwrap();
    assert!(!practice.answer(&mut run, &Answer::Cell(None)));
    assert!(practice.answer(&mut run, &Answer::Cell(Some((0, 1)))));
    assert!(practice.scene(&run, 0).plan.path.corners.is_empty());
    assert!(!practice.answer(&mut run, &Answer::Cells(vec![(0, 0), (1, 0)])));
    assert!(practice.scene(&run, 0).text.starts_with("No. Column B has 1 corner"));
    assert!(practice.answer(&mut run, &Answer::Cells(vec![(1, 1), (1, 0), (0, 0)])));
    assert_eq!(marked(&practice.scene(&run, 0).plan, Mark::Minus), [(0, 0), (1, 1)]);
    assert!(!practice.answer(&mut run, &Answer::Number(3.into())));
    assert_eq!(marked(&practice.scene(&run, 0).plan, Mark::Alert), [(1, 1)]);
    assert!(practice.answer(&mut run, &Answer::Number(2.into())));
    assert_eq!(run.kind(), StepKind::Pivot);
}

#[test]
fn a_question_gives_nothing_away_and_revealing_follows_the_textbook() {
    for seed in 0..60 {
        let trial = Trial::assignment(seed, 5);
        let problem = if seed % 3 == 0 { trial.float() } else { trial.exact() };
        let method = [Method::Hungarian, Method::Simplex][seed as usize % 2];
        let (mut practice, mut run) = open(&problem, method, StartRule::Vogel);
        let mut textbook = run.clone();
        while run.kind() != StepKind::Done {
            let Some(question) = practice.question(&run) else {
                run.forward();
                continue;
            };
            let scene = practice.scene(&run, 0);
            assert!(scene.text.contains(&question.prompt) && scene.detail.is_none(), "{}", scene.text);
            assert!(scene.figures.iter().all(|figure| !["delta", "theta", "lines"].contains(&figure.key)));
            assert!(marked(&scene.plan, Mark::Leaving).is_empty());
            assert!(run.kind() == StepKind::Price || marked(&scene.matrix, Mark::Key).is_empty());
            assert!(method == Method::Simplex || marked(&scene.plan, Mark::Chosen).is_empty());
            drop(scene);
            practice.hint(&run);
            assert!(practice.scene(&run, 0).text.starts_with("Hint: "));
            practice.reveal(&mut run);
        }
        textbook.seek(usize::MAX, &Progress::default()).unwrap();
        assert_eq!((run.position(), run.scene(0).text), (textbook.position(), textbook.scene(0).text));
        assert_eq!(practice.tally().unaided + practice.tally().helped, 0);
    }
}

#[test]
fn a_number_may_be_given_as_the_table_shows_it() {
    let problem = Problem::from_costs(array![[0.123456, 2.0], [3.0, 12345.0]]).build().unwrap();
    let (practice, run) = open(&problem, Method::Hungarian, StartRule::NorthWest);
    let task = practice.task(&run).unwrap();
    let is_right = |first: f64, second: f64| task.judge(&Answer::Numbers(vec![first.into(), second.into()])).is_ok();
    assert!(is_right(0.1235, 3.0) && is_right(0.123456, 3.0));
    assert!(!is_right(0.12, 3.0) && !is_right(0.1235, 3.0001));
}

#[test]
fn a_scaling_factor_is_judged_to_three_digits() {
    let problem = table(&[[0, 1], [2, 3]]).build().unwrap();
    let mut run =
        Walkthrough::open(&problem, Method::Sinkhorn, &Settings { epsilon: Some(1.0), ..Settings::default() }).unwrap();
    let mut practice = Practice::default();
    // Row 2 sums to e^-2 + e^-3 = 0.18512, so its factor is 5.4018.
    assert!(practice.question(&run).unwrap().prompt.starts_with("Row 2 sums to 0.1851, and its supply is 1."));
    assert!(!practice.answer(&mut run, &Answer::Number(Value::Float(0.185))));
    assert!(practice.scene(&run, 0).text.starts_with("No. That is upside down"));
    assert!(!practice.answer(&mut run, &Answer::Number(Value::Float(5.5))));
    assert!(practice.answer(&mut run, &Answer::Number(Value::Float(5.4))));
    assert_eq!(run.kind(), StepKind::ScaleRows);
    assert!(practice.question(&run).unwrap().prompt.contains(Side::Columns.mass_noun()));
}
