use ndarray::Array2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::{Network, Outcome, Simplex};
use crate::problem::{Cloud, Exact, Number, Problem, Value};
use crate::solve::kernels::level;
use crate::solve::rows::CostRows;
use crate::solve::{Progress, Solution, SolveError, check, shortfall, solve_exactly};

const BARRED: f64 = f64::INFINITY;

/// Costs and masses that mix the awkward features: ties, forbidden and huge cells, zero masses and a surplus.
struct Case {
    costs: Array2<f64>,
    supply: Vec<f64>,
    demand: Vec<f64>,
    maximize: bool,
}

impl Case {
    fn random(seed: u64, largest: usize) -> Case {
        let random = &mut Pcg64::seed_from_u64(seed);
        let (rows, columns) = (random.random_range(1..=largest), random.random_range(1..=largest));
        let mut one_of = |choices: &[f64]| choices[random.random_range(0..choices.len())];
        let (levels, barred_share) = (one_of(&[3.0, 100.0, 1e9]), one_of(&[0.0, 0.0, 0.2, 0.7]));
        let (huge, huge_share) = (one_of(&[1e9, 6e24, -6e24, 1e300]), one_of(&[0.0, 0.0, 0.3, 0.8]));
        let (heaviest, offset, balance) = (one_of(&[1.0, 3.0, 1000.0]), one_of(&[0.0, 0.5]), one_of(&[0.0, 1.0, 1.0]));
        let costs = Array2::from_shape_simple_fn((rows, columns), || match random.random::<f64>() {
            draw if draw < barred_share => BARRED,
            _ if random.random_bool(huge_share) => huge,
            _ => ((random.random::<f64>() - offset) * levels).floor() / 8.0,
        });
        let mut masses = |count| (0..count).map(|_| (random.random::<f64>() * (heaviest + 1.0)).floor()).collect();
        let (mut supply, mut demand): (Vec<f64>, Vec<f64>) = (masses(rows), masses(columns));
        (supply[0], demand[0]) = (supply[0] + 1.0, demand[0] + 1.0);
        let surplus = balance * (supply.iter().sum::<f64>() - demand.iter().sum::<f64>());
        (supply[0], demand[0]) = (supply[0] - surplus.min(0.0), demand[0] + surplus.max(0.0));
        Case { costs, supply, demand, maximize: random.random_bool(0.3) }
    }

    fn in_floats(&self, unit: f64) -> Problem {
        let scaled = |masses: &[f64]| masses.iter().map(|mass| mass * unit).collect::<Vec<_>>();
        let builder = Problem::from_costs(self.costs.clone()).maximize(self.maximize);
        builder.supply(scaled(&self.supply)).demand(scaled(&self.demand)).build().unwrap()
    }

    fn in_fractions(&self) -> Problem {
        let exact = |float: &f64| Value::Exact(Exact::from_f64(*float));
        let masses = |masses: &[f64]| masses.iter().map(exact).collect::<Vec<_>>();
        let builder = Problem::from_values(self.costs.map(|cost| f64::allowed(cost).map(exact)));
        builder.supply(masses(&self.supply)).demand(masses(&self.demand)).maximize(self.maximize).build().unwrap()
    }
}

fn solved(problem: &Problem, seed: u64) -> Solution {
    solve_exactly(problem, &Progress::default()).unwrap_or_else(|error| panic!("seed {seed}: {error}"))
}

#[test]
fn floats_and_fractions_agree() {
    let (mut optimal, mut infeasible) = (0, 0);
    for seed in 0..2000 {
        let case = Case::random(seed, 7);
        let (floats, fractions) = (case.in_floats(1.0), case.in_fractions());
        match (solved(&floats, seed), solved(&fractions, seed)) {
            (Solution::Optimal(float), Solution::Optimal(exact)) => {
                // Masses are whole and costs are eighths, so the float plan can be costed exactly.
                let term = |row, column, mass: &Value| {
                    &fractions.cost(row, column).unwrap() * &Value::Exact(Exact::from_f64(mass.to_f64()))
                };
                let cost: Value = float.plan.iter().map(|used| term(used.row, used.column, &used.mass)).sum();
                assert_eq!(cost, exact.cost, "seed {seed}");
                assert_eq!(shortfall(&floats, &Progress::default()), Ok(None));
                optimal += 1;
            }
            (Solution::Infeasible(float), Solution::Infeasible(exact)) => {
                assert_eq!(float, exact, "seed {seed}");
                assert_eq!(shortfall(&fractions, &Progress::default()), Ok(Some(exact)));
                infeasible += 1;
            }
            answers => panic!("seed {seed}: {answers:?}"),
        }
    }
    assert!(optimal > 1000 && infeasible > 200);
}

#[test]
fn rounding_in_the_masses_changes_no_answer() {
    for seed in 0..2000 {
        let case = Case::random(seed, 9);
        match (solved(&case.in_floats(1.0), seed), solved(&case.in_floats(0.1), seed)) {
            (Solution::Optimal(whole), Solution::Optimal(tenths)) => {
                let terms = whole.plan.iter().map(|used| case.costs[(used.row, used.column)] * used.mass.to_f64());
                let scale: f64 = terms.map(f64::abs).sum();
                assert!((whole.cost.to_f64() - 10.0 * tenths.cost.to_f64()).abs() <= 1e-10 * scale, "seed {seed}");
            }
            (Solution::Infeasible(_), Solution::Infeasible(_)) => {}
            answers => panic!("seed {seed}: {answers:?}"),
        }
    }
}

/// Squared distances between seeded points that gather round `centres` places, with uneven masses.
fn clustered(seed: u64, (rows, columns): (usize, usize), centres: usize, spread: f64) -> Case {
    let random = &mut Pcg64::seed_from_u64(seed);
    let centres: Vec<[f64; 2]> = (0..centres).map(|_| random.random()).collect();
    let mut point = |_| centres[random.random_range(0..centres.len())].map(|x| x + spread * random.random::<f64>());
    let points: Vec<[f64; 2]> = (0..rows + columns).map(&mut point).collect();
    let cost = |(row, column): (usize, usize)| {
        points[row].iter().zip(points[rows + column]).map(|(x, y)| (x - y) * (x - y)).sum()
    };
    let mut masses = |count: usize| (0..count).map(|_| f64::from(random.random_range(0..20))).collect();
    Case {
        costs: Array2::from_shape_fn((rows, columns), cost),
        supply: masses(rows),
        demand: masses(columns),
        maximize: false,
    }
}

/// The checker's verdicts on the plain finish, which may decline, and on the careful one.
fn verdicts(problem: &Problem) -> [Option<bool>; 2] {
    let (network, costs, progress) = (Network::of(problem), CostRows::new(problem), Progress::default());
    let mut simplex = Simplex::start(problem, &network, &costs, &progress).unwrap();
    [Simplex::finish, Simplex::finish_carefully].map(|finish| {
        finish(&mut simplex).unwrap().map(|outcome| match outcome {
            Outcome::Plan(candidate) => check::optimum(problem, &candidate).is_ok(),
            Outcome::Stuck(shortfall) => check::shortfall::<f64>(problem, &shortfall).is_ok(),
        })
    })
}

#[test]
fn tables_large_enough_to_coarsen_need_no_fallback() {
    let shapes = [(130, 110), (5, 500), (450, 6), (100, 240)];
    for (seed, (centres, spread)) in [(1, 1.0), (6, 0.05), (9, 0.0)].into_iter().enumerate() {
        for shape in shapes {
            let surplus = clustered(seed as u64, shape, centres, spread).in_floats(0.1);
            let balanced = surplus.to_builder().normalize(true).build().unwrap();
            for problem in [surplus, balanced] {
                assert_eq!(verdicts(&problem), [Some(true); 2], "{shape:?} round {centres} centres");
            }
        }
    }
}

#[test]
fn huge_and_forbidden_cells_in_larger_tables_need_no_fractions() {
    for seed in 0..40 {
        let [plain, careful] = verdicts(&Case::random(seed, 120).in_floats(0.1));
        assert!(plain == Some(true) || careful == Some(true), "seed {seed}");
    }
}

#[test]
fn the_answer_is_the_same_at_every_level_and_on_any_number_of_threads() {
    let problem = clustered(7, (560, 540), 1, 1.0).in_floats(1.0).to_builder().normalize(true).build().unwrap();
    let answer = || format!("{:?}", solved(&problem, 7));
    let on_threads = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(answer);
    let expected = on_threads(1);
    assert_eq!(on_threads(5), expected);
    level::at_every_level(|| assert_eq!(answer(), expected));
}

#[test]
fn costs_near_the_largest_float_need_no_fractions() {
    let mut case = clustered(3, (90, 80), 1, 1.0);
    case.costs.mapv_inplace(|cost| if cost < 0.004 { cost } else { 1.5e308 });
    assert_eq!(verdicts(&case.in_floats(1e-6))[1], Some(true));
}

#[test]
fn a_light_row_on_huge_cells_does_not_inflate_the_heavy_row_s_potential() {
    let costs = ndarray::array![[1.1, 7e24], [2.4, 1.8], [7e24, 0.6]];
    let case = Case { costs, supply: vec![1.0, 3e-13, 2e-13], demand: vec![1.0 - 4e-13, 9e-13], maximize: false };
    let Solution::Optimal(optimum) = solved(&case.in_floats(1.0), 0) else { panic!("every cell is allowed") };
    assert!((optimum.cost.to_f64() / (7e24 * 4e-13) - 1.0).abs() < 1e-3);
}

#[test]
fn a_cancelled_solve_stops() {
    let progress = Progress::default();
    progress.cancel();
    let problem = Problem::from_points(Cloud::grid(9, 9), Cloud::grid(8, 8), 2.0).build().unwrap();
    assert!(matches!(solve_exactly(&problem, &progress), Err(SolveError::Cancelled(_))));
    assert!(Simplex::start(&problem, &Network::of(&problem), &CostRows::new(&problem), &progress).is_err());
}
