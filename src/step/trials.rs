//! Seeded problems with every complication at once, and their optima by brute force.

use ndarray::Array2;

use super::{StepKind, Stepper, Timeline};
use crate::problem::generate::Random;
use crate::problem::{Exact, Masses, Problem, ProblemBuilder, Side, Value};
use crate::solve::Progress;

/// A table of whole numbers.
pub fn table<const COLUMNS: usize>(rows: &[[i64; COLUMNS]]) -> ProblemBuilder {
    Problem::from_values(Array2::from_shape_fn((rows.len(), COLUMNS), |(row, column)| Some(rows[row][column].into())))
}

pub fn whole_masses(masses: &[i64]) -> Masses {
    Masses::Exact(masses.iter().map(|&mass| mass.into()).collect())
}

/// Up to `largest` lines a side. Costs are in tenths, which floats cannot hold, and masses are in thirds.
pub struct Trial {
    tenths: Array2<Option<i64>>,
    thirds: [Vec<i64>; 2],
    maximize: bool,
}

impl Trial {
    pub fn assignment(seed: u64, largest: usize) -> Self {
        Trial::new(seed, largest, true)
    }

    pub fn transport(seed: u64, largest: usize) -> Self {
        Trial::new(seed, largest, false)
    }

    fn new(seed: u64, largest: usize, has_equal_masses: bool) -> Self {
        let mut random = Random::new(seed);
        let rows = 1 + random.below(largest).max(random.below(largest));
        let columns = if random.below(2) == 0 { rows } else { 1 + random.below(largest) };
        let (lowest, highest) = [(0, 2), (1, 9), (-20, 20), (1, 99)][random.below(4)];
        let forbidden = [0, 0, 2, 5][random.below(4)];
        let cost = |_| (random.below(10) >= forbidden).then(|| random.whole(lowest..=highest));
        let tenths = Array2::from_shape_fn((rows, columns), cost);
        let common = [3, 3, 1][random.below(3)];
        let thirds = [rows, columns].map(|lines| {
            let mass = |line| if has_equal_masses { common } else { random.whole(i64::from(line + 1 == lines)..=3) };
            (0..lines).map(mass).collect()
        });
        Trial { tenths, thirds, maximize: random.below(3) == 0 }
    }

    pub fn exact(&self) -> Problem {
        let masses = |thirds: &[i64]| Masses::Exact(thirds.iter().map(|&mass| fraction(mass, 3)).collect());
        let builder = Problem::from_values(self.tenths.map(|cost| cost.map(|cost| fraction(cost, 10).into())));
        builder.supply(masses(&self.thirds[0])).demand(masses(&self.thirds[1])).maximize(self.maximize).build().unwrap()
    }

    pub fn float(&self) -> Problem {
        let masses = |thirds: &[i64]| Masses::Floats(thirds.iter().map(|&mass| mass as f64 / 3.0).collect());
        let builder =
            Problem::from_costs(self.tenths.map(|cost| cost.map_or(f64::INFINITY, |cost| cost as f64 / 10.0)));
        builder.supply(masses(&self.thirds[0])).demand(masses(&self.thirds[1])).maximize(self.maximize).build().unwrap()
    }

    /// The best total and the number of plans that reach it, among all that move whole lumps of the smallest mass
    /// (for an assignment) or whole thirds. `None` if there is no plan.
    pub fn brute_force(&self) -> Option<(Value, usize)> {
        let lump = if self.exact().has_equal_masses() { self.thirds[0][0] } else { 1 };
        let mut totals = Vec::new();
        self.fill(0, &mut self.thirds.clone(), lump, 0, &mut totals);
        let best = *if self.maximize { totals.iter().max() } else { totals.iter().min() }?;
        Some((fraction(best, 30).into(), totals.iter().filter(|&&total| total == best).count()))
    }

    fn fill(&self, cell: usize, left: &mut [Vec<i64>; 2], lump: i64, total: i64, totals: &mut Vec<i64>) {
        let (row, column) = (cell / self.tenths.ncols(), cell % self.tenths.ncols());
        let Some(cost) = self.tenths.get((row, column)) else {
            return totals.extend(left.iter().any(|side| side.iter().all(|&mass| mass == 0)).then_some(total));
        };
        for mass in (0..=cost.map_or(0, |_| left[0][row].min(left[1][column]))).step_by(lump as usize) {
            (left[0][row], left[1][column]) = (left[0][row] - mass, left[1][column] - mass);
            self.fill(cell + 1, left, lump, total + mass * cost.unwrap_or(0), totals);
            (left[0][row], left[1][column]) = (left[0][row] + mass, left[1][column] + mass);
        }
    }
}

fn fraction(numerator: i64, denominator: i64) -> Exact {
    Exact::from(numerator) / Exact::from(denominator)
}

pub fn places((rows, columns): (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| (row, column)))
}

pub fn lines(shape: (usize, usize)) -> impl Iterator<Item = (Side, usize)> {
    Side::BOTH.into_iter().flat_map(move |side| (0..side.pick(shape.0, shape.1)).map(move |index| (side, index)))
}

/// Calls `check` on every state of a run, and returns the last.
pub fn run<S: Stepper>(start: S, mut check: impl FnMut(&S)) -> S {
    let mut timeline = Timeline::new(start);
    check(timeline.state());
    while timeline.forward() {
        assert!(timeline.position() < 100_000, "the run does not end");
        check(timeline.state());
    }
    timeline.state().clone()
}

/// Checks that jumping about, in a run both made and yet to be made, reaches the states of a plain run.
pub fn check_seeking<S: Stepper, T: PartialEq + std::fmt::Debug>(start: S, essence: impl Fn(&S) -> T) {
    let mut expected = Vec::new();
    assert_eq!(run(start.clone(), |state| expected.push(essence(state))).milestone().kind, StepKind::Done);
    assert!(expected.len() > 2 * start.checkpoint_interval(), "the run is too short to use its checkpoints");
    let (mut timeline, mut random) = (Timeline::new(start), Random::new(1));
    for round in 1..=60 {
        let target = random.below(expected.len().min(round * expected.len() / 30 + 1));
        timeline.seek(target, &Progress::default()).unwrap();
        assert_eq!(essence(timeline.state()), expected[target], "step {target}");
    }
}

#[track_caller]
pub fn assert_close(found: &Value, expected: &Value) {
    let tolerance = if found.as_exact().is_some() && expected.as_exact().is_some() { 0.0 } else { 1e-11 };
    assert!((found - expected).abs() <= Value::from(tolerance), "{found} is not {expected}");
}
