//! The order of attack: accelerated scaling, then Newton steps if that crawls, and a larger epsilon first if the
//! answer is far away.

use super::anchor::Anchor;
use super::ascent::Budget;
use super::newton::Newton;
use super::quasi_newton::{Halt, QuasiNewton};
use super::{Entropic, Regularised};
use crate::problem::{Problem, ROUNDING, Side, Sides};
use crate::solve::{Cancelled, Progress, Solution};

/// A larger epsilon is only a start for the next, and is solved to this error.
const STAGE_TOLERANCE: f64 = 1e-3;
/// Epsilon falls by this factor from one stage to the next, and rises by this one when the search is lost.
const DESCENT: f64 = 4.0;
const ASCENT: f64 = 8.0;
/// A search that runs out of reach with more error than this is lost.
const FAR: f64 = 0.02;
/// Newton's method gives up after this many steps that do not halve the error.
const PATIENCE: usize = 150;

/// A search for the potentials, which can go on to one smaller epsilon after another.
pub struct Solver {
    anchor: Anchor,
    /// The latest column potentials.
    g: Vec<f64>,
    /// The last two epsilons that were solved, with their column potentials.
    trail: Vec<(f64, Vec<f64>)>,
    tolerance: f64,
    budget: Budget,
}

enum Stage {
    /// The error is within the aim, as far as can be told without the check.
    Reached(Sides<Vec<f64>>),
    /// The answer is too far away to walk to at this epsilon.
    Lost,
    /// The iterations ran out, or stopped helping.
    Stuck,
}

impl Solver {
    /// The problem must be feasible.
    pub fn new(problem: &Problem, tolerance: f64, max_iterations: usize, progress: &Progress) -> Self {
        let task = Regularised::new(problem, 1.0);
        // After the Hungarian reductions, every line has a cell that no epsilon can underflow.
        let minima = task.minima(&task.without_empty_lines(Side::Columns, |_| 0.0)).columns;
        let g = minima.into_iter().map(|least| if least.is_finite() { least } else { 0.0 }).collect();
        let budget = Budget { spent: 0, limit: max_iterations, progress: progress.clone() };
        Solver { anchor: Anchor::new(task), g, trail: Vec::new(), tolerance, budget }
    }

    pub fn solve(&mut self, epsilon: f64) -> Result<Solution, Cancelled> {
        self.budget.spent = self.budget.limit.min(1);
        let mut stage = self.descend(epsilon)?;
        // The check sees the rounding of the potentials, which the search does not, so it may ask for a closer aim.
        for closer in [0.5, 0.1, 0.01] {
            let Stage::Reached(potentials) = stage else { break };
            let answer = self.measure(potentials);
            if matches!(answer, Solution::Converged(_)) {
                return Ok(answer);
            }
            stage = self.converge(epsilon, closer * self.tolerance, false)?;
        }
        self.anchor.task.epsilon = epsilon;
        self.anchor.move_to(self.g.clone(), 1.0);
        Ok(self.measure_last_iterate())
    }

    /// Tries `target` at once. If that is lost, climbs to an epsilon that is not, and comes down in stages.
    fn descend(&mut self, target: f64) -> Result<Stage, Cancelled> {
        let mut epsilon = self.trail.last().map_or(target, |(last, _)| target.max(last / DESCENT));
        let (mut spread, mut highest) = (None, epsilon);
        loop {
            // Below this, the rounding of a potential would swamp its exponent.
            let finest = 1e-14 * self.g.iter().fold(0.0, |largest, g| g.abs().max(largest));
            epsilon = epsilon.max(finest);
            self.extrapolate(epsilon);
            let aim = if epsilon == target { self.tolerance } else { self.tolerance.max(STAGE_TOLERANCE) };
            let may_climb = self.trail.is_empty() && spread.is_none_or(|spread| epsilon < spread);
            let stage = self.converge(epsilon, aim, may_climb)?;
            match stage {
                Stage::Lost => {
                    let spread = *spread.get_or_insert_with(|| self.anchor.task.spread());
                    epsilon = (ASCENT * epsilon).min(spread).max(epsilon);
                    highest = epsilon;
                    continue;
                }
                _ => self.trail = self.trail.pop().into_iter().chain([(epsilon, self.g.clone())]).collect(),
            }
            if epsilon == target {
                return Ok(stage);
            }
            if epsilon <= DESCENT * finest || self.budget.is_spent() {
                return Ok(Stage::Stuck);
            }
            epsilon = target.max(epsilon / DESCENT);
            self.budget.progress.report(0.5 * (highest / epsilon).ln() / (highest / target).ln())?;
        }
    }

    /// The potentials are nearly linear in a small epsilon, so the last two stages point at the next.
    fn extrapolate(&mut self, epsilon: f64) {
        if let [(far, far_g), (near, near_g)] = self.trail.as_slice() {
            let ahead = ((epsilon - near) / (near - far)).min(1.0);
            self.g = near_g.iter().zip(far_g).map(|(near, far)| near + ahead * (near - far)).collect();
        }
    }

    fn converge(&mut self, epsilon: f64, aim: f64, may_climb: bool) -> Result<Stage, Cancelled> {
        let (mut scaling, mut escapes) = (QuasiNewton::default(), 0);
        self.anchor.task.epsilon = epsilon;
        for _ in 0..8 {
            self.anchor.move_to(self.g.clone(), negligible(aim));
            let error = self.error(aim)?;
            if error <= aim {
                return Ok(Stage::Reached(self.anchor.potentials.clone()));
            }
            let (potentials, halt) = scaling.search(&self.anchor, aim, &mut self.budget)?;
            self.g.clone_from(&potentials.columns);
            let left = scaling.error();
            escapes += usize::from(halt == Halt::OutOfReach);
            match halt {
                Halt::Arrived => return Ok(Stage::Reached(potentials)),
                _ if self.budget.is_spent() => return Ok(Stage::Stuck),
                _ if may_climb && left > FAR && (escapes > 1 || halt == Halt::Crawling) => return Ok(Stage::Lost),
                Halt::Crawling => break,
                Halt::Blurred | Halt::OutOfReach => {}
            }
        }
        self.finish(aim)
    }

    fn finish(&mut self, aim: f64) -> Result<Stage, Cancelled> {
        let (mut newton, mut record, mut waited) = (Newton::new(), f64::INFINITY, 0);
        self.anchor.move_to(self.g.clone(), negligible(aim));
        let mut best = f64::INFINITY;
        loop {
            let error = self.error(aim)?;
            if error <= best.max(2.0 * best * f64::from(u8::from(error > self.anchor.resolution()))) {
                self.g.clone_from(&self.anchor.potentials.columns);
            }
            best = best.min(error);
            (record, waited) = if error < record / 2.0 { (error, 0) } else { (record, waited + 1) };
            let patience = if record < self.anchor.resolution() { 3 } else { PATIENCE };
            if error <= aim {
                return Ok(Stage::Reached(self.anchor.potentials.clone()));
            } else if waited > patience || self.budget.is_spent() {
                return Ok(Stage::Stuck);
            }
            newton.step(&mut self.anchor, negligible(aim), &mut self.budget)?;
        }
    }

    /// The anchor's exact error, which is also the news of the last stage.
    fn error(&self, aim: f64) -> Result<f64, Cancelled> {
        let (error, progress) =
            (super::distance(&self.anchor.sums, &self.anchor.shares.columns), &self.budget.progress);
        let done = if aim <= self.tolerance { error.min(1.0).ln() / aim.min(0.5).ln() } else { 0.0 };
        progress.report(done.max(progress.fraction()))?;
        Ok(error)
    }

    /// Folds the masses into the potentials, and measures the plan that they give.
    fn measure(&self, potentials: Sides<Vec<f64>>) -> Solution {
        let task = &self.anchor.task;
        let folded = Sides::from_fn(|side| {
            let (masses, unit) = (task.table.masses(side), side.pick(1.0, task.total));
            task.without_empty_lines(side, |line| potentials[side][line] + task.epsilon * (masses[line] / unit).ln())
        });
        Entropic::judge(task, &folded, self.tolerance, self.budget.spent)
    }

    /// When epsilon is below the rounding of the potentials, they are rounded down so that no cell can overflow.
    fn measure_last_iterate(&self) -> Solution {
        let mut potentials = self.anchor.potentials.clone();
        let largest = potentials.columns.iter().fold(0.0, |largest, g| g.abs().max(largest));
        for f in &mut potentials.rows {
            let rounding = ROUNDING * (f.abs() + largest);
            *f -= if rounding > 100.0 * self.anchor.task.epsilon { rounding } else { 0.0 };
        }
        self.measure(potentials)
    }
}

/// The share of its lines' masses below which a cell is left out of the search.
fn negligible(aim: f64) -> f64 {
    (1e-3 * aim).clamp(1e-17, 1e-10)
}
