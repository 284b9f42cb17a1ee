//! Times the library's solvers, final check included. `tests/bench/peers` compares them with others.

use std::time::Duration;

use couplet::ndarray::Array2;
use couplet::{Cloud, Options, Problem, ProblemBuilder, solve};
use criterion::{BenchmarkId, Criterion};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

type Family = fn(&mut Pcg64, usize) -> Array2<f64>;

const FAMILIES: [(&str, Family); 4] = [
    ("uniform", |random, size| Array2::from_shape_simple_fn((size, size), || random.random())),
    ("square", squared_distances),
    ("machol-wien", |_, size| Array2::from_shape_fn((size, size), |(row, column)| ((row + 1) * (column + 1)) as f64)),
    ("ties", |random, size| Array2::from_shape_simple_fn((size, size), || random.random_range(1..=100).into())),
];

fn squared_distances(random: &mut Pcg64, size: usize) -> Array2<f64> {
    let points: Vec<[f64; 2]> = (0..2 * size).map(|_| [random.random(), random.random()]).collect();
    Array2::from_shape_fn((size, size), |(row, column)| {
        points[row].iter().zip(points[size + column]).map(|(x, y)| (x - y) * (x - y)).sum()
    })
}

fn with_uneven_masses(builder: ProblemBuilder, random: &mut Pcg64) -> ProblemBuilder {
    let (rows, columns) = builder.shape();
    let mut masses = |count| (0..count).map(|_| random.random_range(0.1..1.1)).collect::<Vec<f64>>();
    builder.supply(masses(rows)).demand(masses(columns)).normalize(true)
}

fn time(criterion: &mut Criterion, job: &str, input: BenchmarkId, builder: ProblemBuilder, epsilon: Option<f64>) {
    let problem = builder.build().expect("a valid problem");
    let options = Options { epsilon, ..Options::default() };
    let run = || solve(&problem, &options).expect("a verified answer");
    criterion.benchmark_group(job).bench_function(input, |bencher| bencher.iter(run));
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let random = &mut Pcg64::seed_from_u64(1);
    for (name, family) in FAMILIES {
        for size in [10, 100, 2000] {
            let (costs, input) = (family(random, size), BenchmarkId::new(name, size));
            let epsilon = 0.005 * costs.fold(0.0, |largest, &cost| cost.max(largest));
            let even = Problem::from_costs(costs);
            let uneven = with_uneven_masses(even.clone(), random);
            time(&mut criterion, "assignment", input.clone(), even, None);
            time(&mut criterion, "transport", input.clone(), uneven.clone(), None);
            time(&mut criterion, "entropic", input, uneven, Some(epsilon));
        }
    }
    for side in [32, 64] {
        let grids = Problem::from_points(Cloud::grid(side, side), Cloud::grid(side, side), 2.0);
        time(&mut criterion, "images", BenchmarkId::new("noise", side), with_uneven_masses(grids, random), None);
    }
    criterion.final_summary();
}
