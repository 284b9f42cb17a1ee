use ndarray::{Array2, array};

use super::*;
use crate::explain::{Settings, Walkthrough};
use crate::explorer::{Depth, Palette, Theme};
use crate::problem::generate::{Kind, generate};
use crate::problem::{Cloud, Method, ProblemBuilder};

const AREAS: [(u16, u16); 9] = [(0, 0), (1, 1), (2, 30), (90, 2), (5, 4), (9, 7), (31, 3), (60, 9), (110, 32)];

fn points(source: Array2<f64>, target: Array2<f64>, power: f64) -> ProblemBuilder {
    Problem::from_points(Cloud::new(source), Cloud::new(target), power)
}

fn offered(problem: ProblemBuilder) -> Vec<&'static str> {
    crate::explorer::view_names(&problem.build().unwrap()).collect()
}

#[test]
fn a_view_is_offered_only_where_it_applies() {
    let line = |power| points(array![[0.0]], array![[1.0]], power);
    assert_eq!(offered(generate(Kind::Transport, 3, 4, 0).unwrap()), ["sweep"]);
    assert_eq!(offered(generate(Kind::Ring, 3, 4, 0).unwrap()), ["geometry", "interpolation", "minibatch", "sweep"]);
    assert_eq!(offered(line(1.0)), ["geometry", "quantiles", "interpolation", "minibatch", "sweep"]);
    assert_eq!(offered(line(0.5)), ["geometry", "sweep"]);
    assert_eq!(offered(line(2.0).maximize(true)), ["geometry", "sweep"]);
    let too_long_for_a_table = generate(Kind::Mixture1d, 10_001, 10_001, 0).unwrap();
    assert_eq!(offered(too_long_for_a_table), ["quantiles", "interpolation", "minibatch"]);
}

#[test]
fn awkward_problems_are_drawn_within_any_area() {
    let labels = vec!["東京\u{1b}[2J".to_owned(), String::new()];
    let awkward = [
        points(array![[3.0]], array![[3.0]], 1.0),
        points(array![[1.0, 1.0], [1.0, 1.0]], array![[1.0, 1.0]], 2.0).labels(crate::Side::Rows, labels),
        points(array![[0.0, 0.0, 0.0]], array![[0.0, 0.0, 1e-150], [0.0, 0.0, 0.0]], 2.0),
        points(array![[-1e150], [0.0]], array![[1e150], [1.0]], 2.0).supply([1.0, 0.0]),
        points(array![[1e15], [1e15 + 0.25]], array![[1e15 + 0.5]], 3.0),
        Problem::from_points(Cloud::grid(1, 1), Cloud::grid(1, 1), 2.0),
        Problem::from_points(Cloud::grid(1, 400), Cloud::grid(2, 1), 1.0),
        Problem::from_points(Cloud::grid(2, 2), Cloud::new(array![[-5.0, 0.5]]), 2.0),
        Problem::from_costs(array![[1.0, f64::INFINITY, 2.0], [0.0, 5.0, 2.0]]).maximize(true),
    ];
    for problem in awkward.map(|problem| problem.build().unwrap()) {
        let mut run = Walkthrough::open(&problem, Method::Sinkhorn, &Settings::default()).unwrap();
        run.forward();
        // Batches of hundreds are slow in a debug build, and are drawn as smaller ones are.
        let is_quick = |kind: &&ViewKind| kind.name != "minibatch" || problem.shape().0 < 100;
        for kind in ALL.iter().filter(|kind| (kind.applies)(&problem)).filter(is_quick) {
            let view = (kind.prepare)(&problem, &Progress::default()).unwrap();
            let last = view.track().map_or(0, |track| track.last);
            for (turn, size) in AREAS.into_iter().enumerate() {
                let painter =
                    Painter { theme: Theme::new(Palette::Dark, Depth::Full, turn % 3 == 0), boxed: turn % 2 == 0 };
                let position = [0, last / 2, last][turn % 3];
                assert_stays_within(
                    &*view,
                    &Stage { problem: &problem, scene: Some(&run.scene(0)), position, painter: &painter },
                    size,
                );
            }
        }
    }
}

#[track_caller]
fn assert_stays_within(view: &dyn View, stage: &Stage<'_>, (width, height): (u16, u16)) {
    let (area, mut buffer) = (Rect::new(1, 1, width, height), Buffer::empty(Rect::new(0, 0, width + 2, height + 2)));
    let Caption { title, text } = view.draw(stage, area, &mut buffer);
    assert!(!text.contains("NaN"), "{title}: {text}");
    for place in buffer.area.positions() {
        let symbol = buffer[place].symbol();
        assert!(area.contains(place) || symbol == " ", "{title}: {buffer:?}");
        assert!(!symbol.contains(char::is_control), "{title}: {buffer:?}");
    }
}
