use super::*;
use crate::explain::{Heat, MarkedTable};
use crate::step::sinkhorn::tests::awkward_problem;

fn walkthrough(problem: &Problem, epsilon: f64, max_iterations: usize) -> Walkthrough {
    open(problem, &Settings { epsilon: Some(epsilon), max_iterations: Some(max_iterations), ..Settings::default() })
}

fn number(table: &MarkedTable, row: usize, column: usize) -> Option<f64> {
    (table.cell)(row, column).entry.to_f64()
}

fn margin(table: &MarkedTable, side: Side, line: usize) -> f64 {
    table.margins[side].first().map_or(1.0, |margin| (margin.cell)(line).entry.to_f64().unwrap())
}

#[test]
fn the_three_views_describe_one_plan() {
    for seed in 0..30 {
        let mut run = walkthrough(&awkward_problem(seed), 0.7, 3);
        while run.forward() {
            let [dual, reduced, primal] = [0, 1, 2].map(|view| run.scene(view));
            let Heat::Rows(fill) = &dual.plan.heat else { panic!("a dense plan has dense heat") };
            let mut heat = vec![0.0; dual.plan.size.columns];
            for row in 0..dual.plan.size.rows {
                fill(row, &mut heat);
                for (column, &heat) in heat.iter().enumerate() {
                    let Some(mass) = number(&dual.plan, row, column) else {
                        assert_eq!(heat, f64::INFINITY);
                        continue;
                    };
                    let scaled = |table| {
                        let factors = margin(table, Side::Rows, row) * margin(table, Side::Columns, column);
                        factors * number(table, row, column).unwrap()
                    };
                    let from_costs = number(&reduced.matrix, row, column).map_or(0.0, |cost| (-cost / 0.7).exp());
                    for other in [scaled(&dual.matrix), scaled(&primal.matrix), from_costs, heat] {
                        assert!((other - mass).abs() <= 1e-11 * mass, "seed {seed}: {other} is not {mass}");
                    }
                }
            }
        }
    }
}

#[test]
fn every_text_fits_four_lines_and_has_no_nan() {
    for (seed, epsilon) in (0..60).zip([1e-300, 1e-5, 0.02, 0.5, 1e9].into_iter().cycle()) {
        let mut run = walkthrough(&awkward_problem(seed), epsilon, 3);
        run.find_references(&Progress::default()).unwrap();
        loop {
            for scene in [0, 1, 2].map(|view| run.scene(view)) {
                assert!(textwrap::wrap(&scene.text, 76).len() <= 4, "{}", scene.text);
                let figures = scene.figures.iter().map(|figure| figure.value.full());
                for text in figures.chain(scene.remarks).chain([scene.text]).chain(run.inspect(0, 0)) {
                    assert!(
                        !text.contains("NaN") && !text.split([' ', ',', '.', '-']).any(|word| word == "inf"),
                        "{text}"
                    );
                }
            }
            if !run.forward() {
                break;
            }
        }
    }
}
