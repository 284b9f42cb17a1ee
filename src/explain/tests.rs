//! What the two exact methods show, through the one face that the screen and the exports use.

use ndarray::Array2;

use super::*;
use crate::problem::generate::{Kind, generate};
use crate::problem::{Method, Problem, Side, Sides, StartRule, Value};
use crate::solve::kernels::level::at_every_level;
use crate::solve::{Options, Progress, Solution, solve};
use crate::step::StepKind;
use crate::step::trials::{Trial, assert_close, places, table, whole_masses};

fn visit(problem: &Problem, method: Method, settings: Settings, mut check: impl FnMut(&Walkthrough)) {
    let mut run = Walkthrough::open(problem, method, &settings).unwrap();
    check(&run);
    while run.forward() {
        check(&run);
    }
}

fn written(table: &MarkedTable) -> String {
    let row =
        |row| Vec::from_iter((0..table.size.columns).map(|column| (table.cell)(row, column).entry.brief())).join(" ");
    Vec::from_iter((0..table.size.rows).map(row)).join(" / ")
}

fn figure(scene: &Scene, key: &str) -> Option<Entry> {
    scene.figures.iter().find(|figure| figure.key == key).map(|figure| figure.value.clone())
}

/// Each step's kind, table and lower bound.
fn hungarian_steps(problem: &Problem, columns_first: bool) -> Vec<String> {
    let mut steps = Vec::new();
    visit(problem, Method::Hungarian, Settings { columns_first, ..Settings::default() }, |run| {
        let scene = run.scene(0);
        let bound = figure(&scene, "lower_bound").unwrap().brief();
        steps.push(format!("{}: {} ≥ {bound}", scene.kind.name(), written(&scene.matrix)));
    });
    steps
}

/// Every step and detail page in words.
fn transcript(problem: &Problem, method: Method, settings: Settings) -> String {
    let mut pages = Vec::new();
    let told = |scene: Scene| format!("{}. {}", scene.title, [vec![scene.text], scene.remarks].concat().join(" | "));
    visit(problem, method, settings, |run| {
        pages.push(told(run.scene(0)));
        let details = (0..).map_while(|page| run.detail(page)).take(if method == Method::Simplex { 2 } else { 20 });
        pages.extend(details.map(|scene| format!("    {}", told(scene))));
    });
    pages.join("\n")
}

fn lesson_2() -> Problem {
    table(&[[1, 4, 5], [5, 7, 6], [5, 8, 8]]).build().unwrap()
}

#[test]
fn the_lessons_pass_through_the_lectures_tables() {
    let lesson_1 = table(&[[5, 9, 1], [10, 3, 2], [8, 7, 4]]).build().unwrap();
    let expected = [
        "start: 5 9 1 / 10 3 2 / 8 7 4 ≥ 0",
        "reduce-rows: 4 8 0 / 8 1 0 / 4 3 0 ≥ 7",
        "reduce-columns: 0 7 0 / 4 0 0 / 0 2 0 ≥ 12",
        "cover: 0 7 0 / 4 0 0 / 0 2 0 ≥ 12",
        "done: 0 7 0 / 4 0 0 / 0 2 0 ≥ 12",
    ];
    assert_eq!(hungarian_steps(&lesson_1, false), expected);
    assert_eq!(hungarian_steps(&lesson_1, true)[1], "reduce-columns: 0 6 0 / 5 0 1 / 3 4 3 ≥ 9");
    let expected = [
        "start: 1 4 5 / 5 7 6 / 5 8 8 ≥ 0",
        "reduce-rows: 0 3 4 / 0 2 1 / 0 3 3 ≥ 11",
        "reduce-columns: 0 1 3 / 0 0 0 / 0 1 2 ≥ 14",
        "cover: 0 1 3 / 0 0 0 / 0 1 2 ≥ 14",
        "adjust: 0 0 2 / 1 0 0 / 0 0 1 ≥ 15",
        "cover: 0 0 2 / 1 0 0 / 0 0 1 ≥ 15",
        "done: 0 0 2 / 1 0 0 / 0 0 1 ≥ 15",
    ];
    assert_eq!(hungarian_steps(&lesson_2(), false), expected);
}

#[test]
fn a_cover_and_its_adjustment_are_marked() {
    use Mark::{Chosen, Key, Lowered, None, Raised};
    let mut run = Walkthrough::open(&lesson_2(), Method::Hungarian, &Settings::default()).unwrap();
    let cover = [Chosen, Key, None, None, Chosen, None, None, Key, None];
    let adjust = [Chosen, Key, Lowered, Raised, Chosen, None, None, Key, Lowered];
    for (step, marks) in [(3, cover), (4, adjust)] {
        run.seek(step, &Progress::default()).unwrap();
        let scene = run.scene(0);
        assert_eq!(scene.matrix.lines, Sides { rows: vec![1], columns: vec![0] });
        assert_eq!(Vec::from_iter(places((3, 3)).map(|(row, column)| (scene.matrix.cell)(row, column).mark)), marks);
    }
    assert_eq!(
        run.inspect(1, 0),
        ["cost c = 5", "c - f - g = 5 - 5 - (-1) = 1", "at a crossing: the adjustment adds δ = 1"]
    );
}

#[test]
fn maximising_subtracts_from_the_largest_entry() {
    let problem = table(&[[7, -2, 8], [6, 8, 9]]).maximize(true).build().unwrap();
    let steps = hungarian_steps(&problem, false);
    assert_eq!(
        steps[..3],
        [
            "start: 7 -2 8 / 6 8 9 ≥ 0",
            "prepare: 2 11 1 / 3 1 0 / 9 9 9 ≥ 0",
            "reduce-rows: 1 10 0 / 3 1 0 / 0 0 0 ≥ 10"
        ]
    );
}

#[test]
fn the_hungarian_method_in_words() {
    insta::assert_snapshot!(transcript(&lesson_2(), Method::Hungarian, Settings::default()));
}

#[test]
fn the_simplex_in_words() {
    let problem = table(&[[9, 3, 7], [4, 8, 2], [6, 5, 12]])
        .supply(whole_masses(&[20, 10, 25]))
        .demand(whole_masses(&[10, 20, 20]));
    let settings = Settings { start: Some(StartRule::Vogel), ..Settings::default() };
    let vogel = transcript(&problem.build().unwrap(), Method::Simplex, settings);
    let costs = Array2::from_shape_fn((2, 2), |place| (place != (1, 1)).then(|| Value::from(1)));
    let barred =
        Problem::from_values(costs).supply(whole_masses(&[3, 2])).demand(whole_masses(&[3, 2])).build().unwrap();
    insta::assert_snapshot!([vogel, transcript(&barred, Method::Simplex, Settings::default())].join("\n\n"));
}

fn check_scene(scene: &Scene) {
    let (mut lines, mut used) = (1, 0);
    for width in scene.text.split(' ').map(|word| word.chars().count()) {
        (lines, used) = if used + width > 76 { (lines + 1, width + 1) } else { (lines, used + width + 1) };
    }
    assert!(lines <= 4 && scene.text.ends_with('.'), "{}", scene.text);
    let told = format!(" {} {} {}", scene.title, scene.text, scene.remarks.join(" "));
    assert!(told.chars().all(|letter| letter.is_ascii() || "εδθ×·→≤≥≈…‹›‖Σö".contains(letter)), "{told}");
    assert!(
        [" 1 lines", " 1 rows", " 1 columns", " 1 pivots", "NaN", "e-1"].iter().all(|slip| !told.contains(slip)),
        "{told}"
    );

    let Heat::Rows(fill) = &scene.matrix.heat else { panic!("the matrix is dense") };
    let mut heat = vec![0.0; scene.matrix.size.columns];
    fill(scene.matrix.size.rows - 1, &mut heat);
    for (column, heat) in heat.into_iter().enumerate() {
        match (scene.matrix.cell)(scene.matrix.size.rows - 1, column).entry {
            Entry::Number(value) if heat.is_finite() => assert_close(&heat.into(), &value),
            Entry::Forbidden => assert_eq!(heat, f64::INFINITY),
            _ => {}
        }
    }
    assert_eq!(Sides::from_fn(|side| scene.marginals[side].len()), scene.plan.size);
}

#[test]
fn every_scene_is_well_formed_and_short() {
    let long_labels = |problem: Problem| {
        let labels =
            |side| (0..problem.count(side)).map(|index| format!("The long-winded depot number {index}")).collect();
        problem
            .to_builder()
            .labels(Side::Rows, labels(Side::Rows))
            .labels(Side::Columns, labels(Side::Columns))
            .build()
            .unwrap()
    };
    let small = (0..120).map(|seed| if seed % 2 == 0 { Trial::assignment(seed, 6) } else { Trial::transport(seed, 5) });
    let small =
        small.enumerate().map(|(at, trial)| [trial.exact(), trial.float(), long_labels(trial.exact())][at % 3].clone());
    let large = generate(Kind::Uniform, 30, 33, 1).unwrap().build().unwrap();
    for (at, problem) in small.chain([large]).enumerate() {
        let start = StartRule::ALL[at / 6 % 3];
        visit(
            &problem,
            Method::default_for(&problem, None),
            Settings { start: Some(start), ..Settings::default() },
            |run| {
                let scene = run.scene(0);
                check_scene(&scene);
                assert_eq!(scene.detail.is_some(), run.detail(0).is_some());
                assert!(!run.inspect(scene.matrix.size.rows - 1, scene.matrix.size.columns - 1).is_empty());
                let pages = if scene.kind == StepKind::Cover { usize::MAX } else { 3 };
                let last = (0..pages).map_while(|page| run.detail(page)).inspect(check_scene).last();
                if let Some(last) = last.filter(|_| scene.kind == StepKind::Cover) {
                    assert_eq!((&last.matrix.lines, written(&last.plan)), (&scene.matrix.lines, written(&scene.plan)));
                }
            },
        );
    }
}

/// The cost at the end of a run, or `None` if it finds the problem infeasible.
fn stepped_cost(problem: &Problem, method: Method, start: StartRule) -> Option<f64> {
    let mut run = Walkthrough::open(problem, method, &Settings { start: Some(start), ..Settings::default() }).unwrap();
    run.seek(usize::MAX, &Progress::default()).unwrap();
    figure(&run.scene(0), "cost").and_then(|cost| cost.to_f64())
}

#[test]
fn the_steppers_agree_with_solve_and_each_other_at_every_level() {
    let mut cases = Vec::new();
    for seed in 0..1000 {
        let largest = if seed % 50 < 2 { 20 } else { 5 };
        let trial = if seed % 2 == 0 { Trial::assignment(seed, largest) } else { Trial::transport(seed, largest) };
        let start = StartRule::ALL[seed as usize % 3];
        for problem in [trial.exact(), trial.float()] {
            let methods = [Method::Simplex].into_iter().chain(problem.has_equal_masses().then_some(Method::Hungarian));
            cases.push((Vec::from_iter(methods.map(|method| stepped_cost(&problem, method, start))), problem));
        }
    }
    at_every_level(|| {
        for (costs, problem) in &cases {
            let solution = solve(problem, &Options::default()).unwrap();
            for cost in costs {
                match (&solution, cost) {
                    (Solution::Optimal(optimum), Some(cost)) => assert_close(&(*cost).into(), &optimum.cost),
                    (Solution::Infeasible(_), None) => {}
                    _ => panic!("{cost:?} against {solution:?}"),
                }
            }
        }
    });
}

#[test]
fn an_end_that_misses_the_verified_optimum_is_not_called_optimal() {
    let problem = Problem::from_costs(ndarray::array![[1.0, 4.0], [5.0, 7.0]]).build().unwrap();
    let costs = crate::step::Costs::<f64>::new(&problem, crate::problem::Padding::Square);
    assert_eq!(super::opening::shortcoming(&costs, vec![1.0, 7.0]), None);
    let (_, sentences) = super::opening::shortcoming(&costs, vec![4.0, 5.0]).unwrap();
    assert!(sentences[0].starts_with("The steps end at a cost of 9, but the verified optimum is 8"));
}
