//! The way to an epsilon: straight there if the answer is near, and otherwise down from a larger one.

use super::ascent::Budget;
use super::regularised::Survey;
use super::search::{Outcome, Resolve, Search};
use super::{Entropic, Regularised, default_epsilon};
use crate::problem::{Problem, ROUNDING, Side, Sides};
use crate::solve::{Cancelled, Progress, Solution};

/// A larger epsilon is only a start for the next, and is solved to this error.
const STAGE_TOLERANCE: f64 = 5e-3;
/// Epsilon falls by at most this factor from one stage to the next.
const DESCENT: f64 = 8.5;
/// The `k`th time that the search is lost, epsilon rises by `k` times this.
const ASCENT: f64 = 4.0;
const MOST_CLIMBS: u32 = 24;
/// A table with more cells than this is not copied to be turned.
const MOST_CELLS_TURNED: usize = 1 << 22;

/// Finds the potentials at one epsilon, and can go on from there to smaller ones.
pub struct Solver {
    asked: Regularised,
    /// Whether the search runs on the transposed table.
    is_turned: bool,
    search: Search,
    /// The last two epsilons that were solved, with their column potentials.
    trail: Vec<(f64, Vec<f64>)>,
    /// No epsilon above this is any easier.
    spread: f64,
    /// Only then can the problem be infeasible.
    pub has_forbidden: bool,
}

impl Solver {
    pub fn new(problem: &Problem, tolerance: f64, max_iterations: usize, progress: &Progress) -> Self {
        let asked = Regularised::new(problem, 1.0);
        // The search has one unknown a column, so a long flat table is quicker stood on end.
        let (rows, columns) = asked.table.shape();
        let is_turned = columns >= 8 * rows && rows * columns <= MOST_CELLS_TURNED;
        let task = if is_turned { asked.transposed() } else { asked.clone() };
        let Survey { column_minima, spread, has_forbidden } = task.survey();
        // After the Hungarian reductions, every line has a cell that no epsilon can underflow.
        // A column with no mass stays at zero, since the largest potential limits how small epsilon can be.
        let columns = column_minima.into_iter().zip(task.table.masses(Side::Columns));
        let g = columns.map(|(least, &mass)| if least.is_finite() && mass > 0.0 { least } else { 0.0 }).collect();
        let budget = Budget { spent: 0, limit: max_iterations, tolerance, progress: progress.clone() };
        Solver { asked, is_turned, search: Search::new(task, g, budget), trail: Vec::new(), spread, has_forbidden }
    }

    /// The problem must be feasible.
    pub fn solve(&mut self, epsilon: f64) -> Result<Solution, Cancelled> {
        self.search.budget.spent = 0;
        // The first anchor scales the rows, and counts as an iteration.
        self.search.budget.take()?;
        let mut outcome = self.descend(epsilon)?;
        // The check sees the rounding of the potentials, which the search does not, so it may ask for a closer aim.
        for closer in [0.5, 0.1, 0.01] {
            let Outcome::Reached(potentials) = outcome else { break };
            if let converged @ Solution::Converged(_) = self.judge(potentials, epsilon) {
                return Ok(converged);
            }
            outcome = self.search.run(epsilon, closer * self.search.budget.tolerance, Resolve::Dogged)?;
        }
        self.search.drop_anchor(epsilon);
        Ok(self.judge(safe_from_overflow(self.search.anchor.potentials.clone(), epsilon), epsilon))
    }

    fn descend(&mut self, target: f64) -> Result<Outcome, Cancelled> {
        let mut epsilon = self.trail.last().map_or(target, |&(last, _)| next_below(last, target));
        let (tolerance, mut stage_tolerance, mut climbs) = (self.search.budget.tolerance, STAGE_TOLERANCE, 0);
        let mut ceiling = self.spread;
        loop {
            // Below this, the rounding of a potential would swamp its exponent.
            let finest = 1e-14 * largest(&self.search.g);
            epsilon = epsilon.max(finest);
            self.extrapolate(epsilon);
            let aim = if epsilon == target { tolerance } else { tolerance.max(stage_tolerance) };
            let resolve = match epsilon < ceiling && climbs < MOST_CLIMBS {
                true if self.trail.is_empty() => Resolve::Cold,
                true => Resolve::Warm,
                false => Resolve::Dogged,
            };
            let outcome = self.search.run(epsilon, aim, resolve)?;
            if let Outcome::Lost { error } = outcome {
                // Potentials keep the size of the largest epsilon that they have been through, which costs them
                // digits. So the climb stops short of any huge costs, unless the search cannot do without them.
                ceiling = match resolve {
                    Resolve::Dogged if epsilon >= self.spread || climbs >= MOST_CLIMBS => return Ok(Outcome::Stuck),
                    Resolve::Dogged => self.spread,
                    _ if climbs == 0 => ceiling.min(10.0 * default_epsilon(self.asked.table.problem())).max(epsilon),
                    _ => ceiling,
                };
                // If this is a sliver of mass that the stages overlooked, they must place it next time.
                stage_tolerance = stage_tolerance.min(error / 30.0);
                climbs += 1;
                epsilon = ceiling.min(epsilon * ASCENT * f64::from(climbs));
                self.trail.clear();
                continue;
            }
            self.trail = self.trail.pop().into_iter().chain([(epsilon, self.search.g.clone())]).collect();
            if epsilon == target {
                return Ok(outcome);
            } else if epsilon <= 2.0 * finest || self.search.budget.is_spent() {
                return Ok(Outcome::Stuck);
            }
            epsilon = next_below(epsilon, target);
        }
    }

    /// The potentials are nearly linear in a small epsilon, so the last two stages point at the next.
    fn extrapolate(&mut self, epsilon: f64) {
        if let [(far, far_g), (near, near_g)] = self.trail.as_slice()
            && near < far
        {
            let ahead = ((near - epsilon) / (far - near)).clamp(0.0, 1.0);
            self.search.g = near_g.iter().zip(far_g).map(|(near, far)| near + ahead * (near - far)).collect();
        }
    }

    /// Folds the masses into the potentials, and has the plan that they give checked.
    fn judge(&self, potentials: Sides<Vec<f64>>, epsilon: f64) -> Solution {
        let (task, budget) = (Regularised { epsilon, ..self.asked.clone() }, &self.search.budget);
        let folded = Sides::from_fn(|side| {
            let (masses, unit) = (task.table.masses(side), side.pick(1.0, task.total));
            let potentials = &potentials[if self.is_turned { side.other() } else { side }];
            task.without_empty_lines(side, |line| potentials[line] + epsilon * (masses[line] / unit).ln())
        });
        Entropic::judge(&task, &folded, budget.tolerance, budget.spent)
    }
}

/// The next of the fewest equal steps down from `epsilon` to `target`.
fn next_below(epsilon: f64, target: f64) -> f64 {
    let fall = epsilon.ln() - target.ln();
    match (fall / DESCENT.ln()).ceil() {
        steps if steps > 1.0 => epsilon * (-fall / steps).exp(),
        _ => target,
    }
}

/// Where epsilon is far below the rounding of the potentials, lowers them by it, so that no cell can overflow.
fn safe_from_overflow(mut potentials: Sides<Vec<f64>>, epsilon: f64) -> Sides<Vec<f64>> {
    let across = largest(&potentials[Side::Columns]);
    for f in &mut potentials.rows {
        let rounding = ROUNDING * (f.abs() + across);
        *f -= if rounding > 100.0 * epsilon { rounding } else { 0.0 };
    }
    potentials
}

fn largest(values: &[f64]) -> f64 {
    values.iter().fold(0.0, |largest, value| value.abs().max(largest))
}
