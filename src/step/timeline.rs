//! Moving through a run in both directions. Going back is a checkpoint plus replay, never an inverse step.

use std::sync::Arc;

use super::{Milestone, StepKind};
use crate::solve::{Cancelled, Progress};

/// A method as a state machine whose state is O(rows + columns).
///
/// A step is split in two so that replay skips the search: `decide` may read the whole table, while `apply`
/// only does what was decided. A student's own move is one more decision.
pub trait Stepper: Clone + Send + Sync + 'static {
    /// One is kept for every step of a run, so it should be a few words long.
    type Decision: Clone + Send + Sync;

    /// The textbook's next move. Not called once the step is [`StepKind::Done`]. It may keep notes that shorten
    /// the next search, but changes nothing that a scene shows.
    fn decide(&mut self) -> Self::Decision;

    fn apply(&mut self, decision: &Self::Decision);

    fn milestone(&self) -> Milestone;

    /// Steps between checkpoints: few enough to replay within a frame or three, many enough to bound memory.
    fn checkpoint_interval(&self) -> usize;

    /// A copy to keep, without anything that can be derived again.
    fn checkpoint(&self) -> Self {
        self.clone()
    }

    /// A guess at the share of the run that is behind this state.
    fn fraction_done(&self) -> f64;
}

/// A stepper with its past. Steps count from 0, which is the start.
#[derive(Clone)]
pub struct Timeline<S: Stepper> {
    state: S,
    position: usize,
    /// `decisions[k]` leads from step `k` to step `k + 1`.
    decisions: Vec<S::Decision>,
    history: Vec<Milestone>,
    /// `checkpoints[k]` is the state at step `k * interval`.
    checkpoints: Vec<Arc<S>>,
    interval: usize,
    /// The furthest state, kept with its notes while an earlier step is shown.
    frontier: Option<S>,
}

impl<S: Stepper> Timeline<S> {
    pub fn new(start: S) -> Self {
        Timeline {
            position: 0,
            decisions: Vec::new(),
            history: vec![start.milestone()],
            checkpoints: vec![Arc::new(start.checkpoint())],
            interval: start.checkpoint_interval().max(1),
            frontier: None,
            state: start,
        }
    }

    pub fn state(&self) -> &S {
        &self.state
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// Every step reached so far, which may go past the current one.
    pub fn history(&self) -> &[Milestone] {
        &self.history
    }

    /// Takes one step, unless the run is over.
    pub fn forward(&mut self) -> bool {
        match self.decisions.get(self.position) {
            Some(decision) => {
                self.state.apply(decision);
                self.position += 1;
            }
            None if self.history[self.position].kind == StepKind::Done => return false,
            None => {
                if let Some(frontier) = self.frontier.take() {
                    self.state = frontier;
                }
                let decision = self.state.decide();
                self.choose(decision);
            }
        }
        true
    }

    /// Takes `decision` as the next step, and forgets any future that was already made.
    pub fn choose(&mut self, decision: S::Decision) {
        self.frontier = None;
        self.decisions.truncate(self.position);
        self.history.truncate(self.position + 1);
        self.checkpoints.truncate(self.position / self.interval + 1);

        self.state.apply(&decision);
        self.position += 1;
        self.decisions.push(decision);
        self.history.push(self.state.milestone());
        if self.position.is_multiple_of(self.interval) {
            self.checkpoints.push(Arc::new(self.state.checkpoint()));
        }
    }

    /// Goes to step `target`, or to the end if the run is shorter. If cancelled, it stays where it got to.
    pub fn seek(&mut self, target: usize, progress: &Progress) -> Result<(), Cancelled> {
        let nearest = (target / self.interval).min(self.checkpoints.len() - 1);
        if target < self.position || nearest * self.interval > self.position {
            let left = std::mem::replace(&mut self.state, S::clone(&self.checkpoints[nearest]));
            if self.position == self.decisions.len() {
                self.frontier.get_or_insert(left);
            }
            self.position = nearest * self.interval;
        }
        while self.position < target && self.forward() {
            if self.position + 1 == self.history.len() {
                progress.report(self.state.fraction_done().max(self.position as f64 / target as f64))?;
            }
        }
        Ok(())
    }
}
