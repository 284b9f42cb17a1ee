use ndarray::Array2;

use super::*;
use crate::problem::Exact;
use crate::problem::generate::Random;
use crate::solve::check;
use crate::solve::kernels::level;

const FORBIDDEN: f64 = f64::INFINITY;
const KINDS: usize = 16;

/// Whole costs below 2^40 where `huge` is not used, so that sums of them are exact.
fn table(kind: usize, shape: (usize, usize), huge: f64, random: &mut Random) -> Array2<f64> {
    let spots = if kind == 4 { 6 } else { 1000 };
    let mut points = |count| (0..count).map(|_| [0; 2].map(|_| random.below(spots) as f64)).collect::<Vec<_>>();
    let (sources, targets) = (points(shape.0), points(shape.1));
    Array2::from_shape_fn(shape, |(row, column)| {
        let ([x, y], [u, v]) = (sources[row], targets[column]);
        let (squared, any) = ((x - u).powi(2) + (y - v).powi(2), random.below(100_000) as f64);
        let mut sparse = |per_row, filler| if random.below(shape.1) < per_row { any } else { filler };
        match kind {
            0 => any,
            1 => any % 3.0,
            2 | 4 => squared,
            3 => (x - 2.0 * u - 900.0).powi(2) + (3.0 * y - v).powi(2),
            5 => ((row + 1) * (column + 1)) as f64,
            6 => -squared,
            7 => (x - u).abs(),
            8 => 1000.0 * (x + u) + any % 10.0,
            9 => sparse(6, FORBIDDEN),
            10 => sparse(2, huge),
            11 => sparse(2, -huge),
            12 if row % 3 != column % 3 => huge,
            13 if squared > 20_000.0 => huge,
            14 if column == 1 => huge,
            15 if row > shape.0 / 2 && column > shape.1 / 2 => FORBIDDEN,
            _ => squared,
        }
    })
}

/// The cells of the checked optimum.
fn solved(costs: &Array2<f64>) -> Option<Vec<(usize, usize)>> {
    let problem = Problem::from_costs(costs.clone()).build().unwrap();
    let candidate = solve(&problem, &Progress::default()).unwrap()?;
    assert_eq!(check::optimum(&problem, &candidate).err(), None, "{costs:?}");
    Some(candidate.plan.iter().map(|shipment| (shipment.row, shipment.column)).collect())
}

fn exact(cost: f64) -> Option<Exact> {
    Exact::try_from(cost).ok()
}

fn exact_total(costs: &Array2<f64>, cells: &[(usize, usize)]) -> Exact {
    cells.iter().fold(Exact::ZERO, |sum, &cell| sum + exact(costs[cell]).unwrap())
}

/// The least total of the rows from `row` on, over every way to give them untaken columns.
fn brute_force(costs: &Array2<f64>, row: usize, taken: u32) -> Option<i128> {
    if row == costs.nrows() {
        return Some(0);
    }
    let open = (0..costs.ncols()).filter(|&column| taken >> column & 1 == 0 && costs[(row, column)] < FORBIDDEN);
    open.filter_map(|column| Some(costs[(row, column)] as i128 + brute_force(costs, row + 1, taken | 1 << column)?))
        .min()
}

fn random_shape(random: &mut Random, least: usize, most: usize) -> (usize, usize) {
    let (long, short) = (least + random.below(most - least + 1), 1 + random.below(most));
    let short = if random.below(2) == 0 { short.min(long) } else { long.saturating_sub(random.below(8)).max(1) };
    [(long, long), (long, short), (short, long)][random.below(3)]
}

#[test]
fn small_tables_equal_brute_force_exactly() {
    level::at_every_level(|| {
        for seed in 0..1600 {
            let random = &mut Random::new(seed as u64);
            let huge = [1e9, 1e15, 1e24][random.below(3)];
            let costs = table(seed % KINDS, random_shape(random, 1, 5), huge, random);
            let wide = if costs.nrows() > costs.ncols() { costs.t().to_owned() } else { costs.clone() };
            let found = solved(&costs).map(|cells| exact_total(&costs, &cells));
            assert_eq!(found, brute_force(&wide, 0, 0).map(Exact::from), "seed {seed}: {costs}");
        }
    });
}

/// The check proves each of these optimal, since whole costs this small leave a wrong plan no tolerance to hide in.
#[test]
fn every_kind_and_shape_gets_the_same_checked_plan_at_every_level() {
    for seed in 0..2 * KINDS {
        let random = &mut Random::new(seed as u64);
        let costs = table(seed % KINDS, random_shape(random, small::MAX_COLUMNS + 1, 150), 1e7, random);
        let plan = solved(&costs);
        assert!(plan.is_some() || costs.iter().any(|&cost| cost == FORBIDDEN), "seed {seed}");
        level::at_every_level(|| assert_eq!(solved(&costs), plan, "seed {seed}"));
    }
}

/// A cost of 1e9 already outweighs every sum of the small ones, so a larger one has the same optimal plans.
#[test]
fn the_size_of_a_huge_cost_does_not_change_the_plan() {
    for seed in 0..20 {
        let (kind, shape) = (10 + seed % 5, random_shape(&mut Random::new(seed as u64), 100, 160));
        let with = |huge| table(kind, shape, huge, &mut Random::new(seed as u64));
        let yardstick = with(1e9);
        let least = exact_total(&yardstick, &solved(&yardstick).unwrap());
        for huge in [1e15, 6e24, 1e300] {
            assert_eq!(exact_total(&yardstick, &solved(&with(huge)).unwrap()), least, "seed {seed}, {huge}");
        }
    }
}

#[test]
fn the_scale_of_the_costs_does_not_change_the_total() {
    let costs = table(3, (140, 140), 0.0, &mut Random::new(1));
    let least = exact_total(&costs, &solved(&costs).unwrap());
    for exponent in [-1020, 990] {
        assert_eq!(exact_total(&costs, &solved(&(&costs * 2f64.powi(exponent))).unwrap()), least);
    }
}

#[test]
fn the_answer_does_not_depend_on_the_number_of_threads() {
    let problem = Problem::from_costs(table(3, (530, 530), 0.0, &mut Random::new(2))).build().unwrap();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let candidate = pool.install(|| solve(&problem, &Progress::default())).unwrap().unwrap();
        assert!(check::optimum(&problem, &candidate).is_ok());
        (candidate.plan, candidate.column_potentials)
    };
    assert!(on(1) == on(3));
}

#[test]
fn a_cancelled_solve_stops() {
    let problem = Problem::from_costs(table(2, (140, 140), 0.0, &mut Random::new(3))).build().unwrap();
    let progress = Progress::default();
    progress.cancel();
    assert!(solve(&problem, &progress).is_err());
}

#[test]
fn a_guess_at_the_least_cost_stands_only_if_no_cell_is_cheaper() {
    let (random, progress) = (&mut Random::new(1), Progress::default());
    let mut costs = Array2::from_shape_simple_fn((520, 520), || 1.0 + random.below(20) as f64);
    for (planted, is_right, optimum) in [(1.0, true, 520.0), (-4.0, false, 515.0)] {
        costs[[301, 7]] = planted;
        let problem = Problem::from_costs(costs.clone()).build().unwrap();
        let guessed = guess(&problem, &progress).unwrap().expect("every sampled row has many ones");
        assert_eq!(check::optimum(&problem, &guessed).is_ok(), is_right);
        let solution = crate::solve::solve_exactly(&problem, &progress).unwrap();
        assert!(matches!(solution, crate::solve::Solution::Optimal(found) if found.cost.to_f64() == optimum));
    }
}
