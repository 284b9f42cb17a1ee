//! Accelerated scaling on an anchor's sketch: L-BFGS (Nocedal, 1980) whose first guess is Sinkhorn's own step.

use std::collections::VecDeque;

use super::anchor::Anchor;
use super::ascent::{Budget, Streak, difference, is_uphill, scaling_step};
use crate::problem::Sides;
use crate::solve::Cancelled;
use crate::solve::kernels::scaling::{add_multiple, distance, dot};

/// The most steps that are remembered. A table with few rows keeps fewer, or they would outweigh it.
const MEMORY: usize = 20;
/// Past this log scaling, cells that the sketch dropped may have come to matter.
pub const REACH: f64 = 30.0;
/// Beside an aim above this, the sketch's rounding is not worth a pass to measure.
const COARSE: f64 = 1e-5;
/// The search is out of reach once the columns held there have this share of the error.
const HELD: f64 = 0.1;
/// The search is crawling if this many iterations do not halve the error.
const PATIENCE: usize = 20;
/// Within this error, the search stays near enough to the anchor for the sketch's own error to change little.
const NEAR: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The true error should now be within the aim.
    Arrived,
    /// The sketch can guide no further: it needs a new anchor.
    Blurred,
    /// A scaling has gone as far as the sketch can be trusted.
    OutOfReach,
    Crawling,
}

/// What the search has learnt of the curvature. It holds from one anchor to the next while epsilon is the same.
pub struct QuasiNewton {
    secants: VecDeque<Secant>,
    memory: usize,
    streak: Streak,
    /// The sketch's error where the last search ended.
    pub error: f64,
}

struct Secant {
    step: Vec<f64>,
    /// How much the gradient fell along the step.
    fall: Vec<f64>,
    curvature: f64,
}

/// The sketch under some column scalings.
struct Point {
    logs: Vec<f64>,
    sums: Sides<Vec<f64>>,
    gradient: Vec<f64>,
    height: f64,
}

impl Point {
    fn new(anchor: &Anchor, demand: &[f64], logs: Vec<f64>, sums: Sides<Vec<f64>>) -> Self {
        let rows: f64 = anchor.shares.rows.iter().zip(&sums.rows).map(|(share, sum)| share * sum.ln()).sum();
        Point { gradient: difference(demand, &sums.columns), height: dot(demand, &logs) - rows, logs, sums }
    }

    /// The part of the error that is in columns held at the end of their reach.
    fn held_error(&self) -> f64 {
        self.logs
            .iter()
            .zip(&self.gradient)
            .filter(|(log, _)| log.abs() >= REACH - 1e-9)
            .map(|(_, error)| error.abs())
            .sum()
    }

    /// An estimate of how far the sketch's sums are from the true ones here. `rounding` is that at the anchor.
    fn blur(&self, anchor: &Anchor, rounding: f64, is_corrected: bool) -> f64 {
        let drift: f64 = anchor.weights().zip(&self.logs).map(|(weight, log)| weight * log * log).sum();
        let revived = match anchor.sketch.sparse_cells() {
            0 => 0.0,
            _ => anchor.weights().zip(&self.logs).map(|(weight, log)| weight * log.abs().exp_m1()).sum(),
        };
        rounding * if is_corrected { drift.sqrt().min(1.5) } else { 1.0 } + anchor.negligible * revived
    }
}

impl QuasiNewton {
    pub fn new(rows: usize) -> Self {
        let memory = (rows / 4).clamp(4, MEMORY);
        QuasiNewton { secants: VecDeque::new(), memory, streak: Streak::default(), error: f64::INFINITY }
    }

    /// Searches until the columns' error is within `aim` or something stops it, and gives the potentials reached.
    pub fn search(
        &mut self,
        anchor: &Anchor,
        aim: f64,
        budget: &mut Budget,
    ) -> Result<(Sides<Vec<f64>>, Halt), Cancelled> {
        let width = anchor.sums.len();
        let origin = match aim > COARSE {
            true => Sides { rows: vec![1.0; anchor.shares.rows.len()], columns: anchor.sums.clone() },
            false => anchor.scaled_sums(&vec![1.0; width]),
        };
        let rounding = 2.0 * distance(&origin.columns, &anchor.sums);
        let is_near = anchor.error() < NEAR;
        // Defect correction: aiming the sketch off by its own error at the anchor cancels that error to first order.
        let mut demand = anchor.shares.columns.clone();
        if is_near {
            let defects = demand.iter_mut().zip(difference(&origin.columns, &anchor.sums));
            defects.for_each(|(demand, defect)| *demand += defect.max(-*demand / 2.0));
        }
        let row_defects = if is_near { origin.rows.clone() } else { vec![1.0; origin.rows.len()] };

        let mut point = Point::new(anchor, &demand, vec![0.0; width], origin);
        let mut has_moved = false;
        let halt = loop {
            self.error = distance(&point.sums.columns, &demand);
            let blur = if self.error < aim.max(COARSE) { point.blur(anchor, rounding, is_near) } else { 0.0 };
            let error = self.error;
            budget.report(error);
            match error {
                error if point.held_error() > HELD * error => break Halt::OutOfReach,
                error if error + blur <= aim && has_moved => break Halt::Arrived,
                error if error <= blur / 8.0 => break Halt::Blurred,
                error if self.streak.note(error) > PATIENCE => break Halt::Crawling,
                _ => {}
            }
            let Some(next) = self.climb(anchor, &demand, &point, budget)? else { break Halt::Crawling };
            self.learn(difference(&next.logs, &point.logs), difference(&point.gradient, &next.gradient));
            (point, has_moved) = (next, true);
        };
        let rows = anchor.potentials.rows.iter().zip(&point.sums.rows).zip(row_defects);
        let rows = rows.map(|((f, sum), defect)| f - anchor.task.epsilon * (sum / defect).ln()).collect();
        Ok((Sides { rows, columns: anchor.stepped(&point.logs) }, halt))
    }

    /// One step, shortened until it goes uphill.
    fn climb(
        &self,
        anchor: &Anchor,
        demand: &[f64],
        from: &Point,
        budget: &mut Budget,
    ) -> Result<Option<Point>, Cancelled> {
        let direction = self.direction(demand, from);
        let mut step: Vec<f64> =
            from.logs.iter().zip(direction).map(|(log, change)| (log + change).clamp(-REACH, REACH) - log).collect();
        for _ in 0..4 {
            if !budget.take()? {
                break;
            }
            let logs: Vec<f64> = from.logs.iter().zip(&step).map(|(log, change)| log + change).collect();
            let sums = anchor.scaled_sums(&logs.iter().map(|log| log.exp()).collect::<Vec<_>>());
            let to = Point::new(anchor, demand, logs, sums);
            if is_uphill(&step, to.height - from.height, 1e-13, [&from.gradient, &to.gradient]) {
                return Ok(Some(to));
            }
            step.iter_mut().for_each(|change| *change /= 3.0);
        }
        Ok(None)
    }

    /// The two-loop recursion.
    fn direction(&self, demand: &[f64], point: &Point) -> Vec<f64> {
        let mut direction = point.gradient.clone();
        let mut parts = Vec::new();
        for secant in self.secants.iter().rev() {
            let part = dot(&secant.step, &direction) / secant.curvature;
            add_multiple(&mut direction, -part, &secant.fall);
            parts.push(part);
        }
        // One over the logarithmic mean of demand and sum, which turns the gradient into Sinkhorn's step.
        let inverse = |(&demand, &sum): (&f64, &f64)| match demand - sum {
            _ if demand == 0.0 => 0.0,
            gap if gap.abs() < 0.1 * demand => 2.0 / (demand + sum),
            gap => scaling_step(demand, sum).clamp(-REACH, REACH) / gap,
        };
        let inverses: Vec<f64> = demand.iter().zip(&point.sums.columns).map(inverse).collect();
        let stretch = self.secants.back().map_or(1.0, |last| {
            let spread: f64 = last.fall.iter().zip(&inverses).map(|(fall, inverse)| fall * fall * inverse).sum();
            (last.curvature / spread).clamp(1.0, 100.0)
        });
        direction.iter_mut().zip(inverses).for_each(|(change, inverse)| *change *= stretch * inverse);
        for (secant, part) in self.secants.iter().zip(parts.into_iter().rev()) {
            let correction = part - dot(&secant.fall, &direction) / secant.curvature;
            add_multiple(&mut direction, correction, &secant.step);
        }
        direction
    }

    fn learn(&mut self, step: Vec<f64>, fall: Vec<f64>) {
        let curvature = dot(&step, &fall);
        if curvature > 1e-100 {
            if self.secants.len() == self.memory {
                self.secants.pop_front();
            }
            self.secants.push_back(Secant { step, fall, curvature });
        }
    }
}
