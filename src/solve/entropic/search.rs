//! The search at one epsilon: accelerated scaling, and then Newton steps if that crawls.

use super::Regularised;
use super::anchor::Anchor;
use super::ascent::{Budget, Streak};
use super::newton::Newton;
use super::quasi_newton::{Halt, QuasiNewton, REACH};
use crate::problem::Sides;
use crate::solve::Cancelled;

/// A cold search is lost if it starts with more error than the first of these, or halts with more than the second.
const HOPELESS: f64 = 1.4;
const FAR: f64 = 0.02;
/// Scaling hands over to Newton's method after this many anchors.
const MOST_ANCHORS: usize = 6;
/// Newton's method gives up after this many steps that do not halve the error: where the error may be only rounding,
/// where a larger epsilon can be tried, and where it cannot.
const ROUNDING_PATIENCE: usize = 4;
const WARM_PATIENCE: usize = 9;
const DOGGED_PATIENCE: usize = 150;

/// What a search does when the answer turns out to be far away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolve {
    /// It has no good start, and gives up at the first sign.
    Cold,
    /// It starts from the answer at a larger epsilon, and gives up only if Newton's method stalls.
    Warm,
    /// There may be nowhere easier to go, so it keeps on for long.
    Dogged,
}

pub enum Outcome {
    /// The error is within the aim, as far as can be told without the check.
    Reached(Sides<Vec<f64>>),
    /// The answer is too far away to walk to at this epsilon.
    Lost { error: f64 },
    /// The iterations ran out, or only rounding is left.
    Stuck,
}

pub struct Search {
    pub anchor: Anchor,
    /// The best column potentials so far.
    pub g: Vec<f64>,
    pub budget: Budget,
}

impl Search {
    pub fn new(task: Regularised, g: Vec<f64>, budget: Budget) -> Self {
        Search { anchor: Anchor::new(task), g, budget }
    }

    /// Makes the rows right against the best column potentials, at `epsilon`.
    pub fn drop_anchor(&mut self, epsilon: f64) {
        self.anchor.task.epsilon = epsilon;
        self.anchor.move_to(self.g.clone());
    }

    /// Searches until the error is within `aim`.
    pub fn run(&mut self, epsilon: f64, aim: f64, resolve: Resolve) -> Result<Outcome, Cancelled> {
        let (mut scaling, is_cold) = (QuasiNewton::new(self.anchor.shares.rows.len()), resolve == Resolve::Cold);
        self.anchor.negligible = (1e-3 * aim).clamp(1e-17, 1e-8);
        for anchors in 0..MOST_ANCHORS {
            self.drop_anchor(epsilon);
            match self.anchor.error() {
                error if error <= aim => return Ok(Outcome::Reached(self.anchor.potentials.clone())),
                error if is_cold && error > HOPELESS => return Ok(Outcome::Lost { error }),
                _ => {}
            }
            // A column that is all but empty is not in the sketch, and only the exact sums can fill it.
            if let Some(g) = self.anchor.after_long_scaling(REACH).filter(|_| anchors == 0)
                && self.budget.take()?
            {
                self.g = g;
                continue;
            }
            let (potentials, halt) = scaling.search(&self.anchor, aim, &mut self.budget)?;
            self.g.clone_from(&potentials.columns);
            match halt {
                Halt::Arrived => return Ok(Outcome::Reached(potentials)),
                _ if self.budget.is_spent() => return Ok(Outcome::Stuck),
                _ if is_cold && scaling.error > FAR => return Ok(Outcome::Lost { error: scaling.error }),
                Halt::Crawling => break,
                Halt::Blurred | Halt::OutOfReach => {}
            }
        }
        self.drop_anchor(epsilon);
        self.finish(aim, resolve)
    }

    fn finish(&mut self, aim: f64, resolve: Resolve) -> Result<Outcome, Cancelled> {
        let (mut newton, mut streak) = (Newton::default(), Streak::default());
        let patience = if resolve == Resolve::Dogged { DOGGED_PATIENCE } else { WARM_PATIENCE };
        loop {
            let error = self.anchor.error();
            let waited = streak.note(error);
            self.budget.report(error);
            if error <= 2.0 * streak.record {
                self.g.clone_from(&self.anchor.potentials.columns);
            }
            match waited {
                _ if error <= aim => return Ok(Outcome::Reached(self.anchor.potentials.clone())),
                _ if self.budget.is_spent() => return Ok(Outcome::Stuck),
                ROUNDING_PATIENCE.. if streak.record < self.anchor.resolution() => return Ok(Outcome::Stuck),
                _ if waited >= patience => return Ok(Outcome::Lost { error: streak.record }),
                _ => newton.step(&mut self.anchor, &mut self.budget)?,
            }
        }
    }
}
