//! A local search with restarts: change a number, and keep the change unless it leads away from the request.
//!
//! Effort is counted in work done and never in time, so every machine finds, or fails to find, the same exercises.

use std::collections::HashSet;

use ndarray::Array2;

use super::draft::{Draft, Pattern};
use super::{Request, RequestError, Traits};
use crate::explain::words;
use crate::problem::generate::Random;

/// The work allowed for one exercise, in the units of [`Traits::work`]: about half a second.
const EFFORT: usize = 6_000_000;
/// A tiny table has few cases to try, so it is allowed only this times the square of its cells.
const TINY_EFFORT: usize = 30_000;
/// Once an exercise has taken this much, later ones start from it.
const HARD_EFFORT: usize = EFFORT / 16;
/// A climb is given up after this many changes for each line of the table have brought it no nearer,
/// or after [`HARD_EFFORT`] has.
const PATIENCE_A_LINE: usize = 25;
/// One change in so many that loses a little ground is kept, to get out of dead ends.
const SETBACK_ODDS: usize = 40;
const PATTERNS: [Pattern; 4] = [Pattern::Uniform, Pattern::Planted, Pattern::Product, Pattern::Sum];

pub struct Search<'a> {
    request: &'a Request,
    random: Random,
    found: HashSet<Array2<Option<i64>>>,
    /// The latest exercise, if they are hard to find.
    model: Option<Draft>,
    spent: usize,
    nearest: Option<Candidate>,
}

#[derive(Clone)]
struct Candidate {
    draft: Draft,
    traits: Traits,
    gap: usize,
}

impl<'a> Search<'a> {
    pub fn new(request: &'a Request, seed: u64) -> Self {
        Search { request, random: Random::new(seed), found: HashSet::new(), model: None, spent: 0, nearest: None }
    }

    /// An exercise unlike those before it.
    pub fn next(&mut self) -> Result<(Draft, Traits), RequestError> {
        (self.spent, self.nearest) = (0, None);
        let cells = self.request.shape.0 * self.request.shape.1;
        let mut restarts = 0;
        while self.spent < EFFORT.min(TINY_EFFORT.saturating_mul(cells * cells)) {
            let start = self.start(restarts)?;
            let end = self.climb(start)?;
            if end.gap == 0 {
                let Candidate { draft, traits, .. } = self.wander(end)?;
                if self.found.insert(draft.entries(self.request)) {
                    self.model = (self.model.is_some() || self.spent > HARD_EFFORT).then(|| draft.clone());
                    return Ok((draft, traits));
                }
            }
            restarts += 1;
        }
        Err(self.failure())
    }

    fn lines(&self) -> usize {
        self.request.shape.0 + self.request.shape.1
    }

    /// Plain tables of small numbers come first; then the other patterns; then each with larger numbers.
    fn start(&mut self, restarts: usize) -> Result<Candidate, RequestError> {
        if let Some(model) = self.model.clone() {
            // In its own order the model is sure to meet the request.
            let draft = if restarts < 3 { model.shuffled(&mut self.random) } else { model };
            return self.assess(draft);
        }
        let usual = 20.max(self.lines() as i64);
        let highest = [usual, 2 * usual, 99][restarts / PATTERNS.len() % 3].min(99);
        let pattern = PATTERNS[restarts % PATTERNS.len()];
        let draft = Draft::new(self.request, pattern, highest, &mut self.random);
        self.assess(draft)
    }

    fn climb(&mut self, mut current: Candidate) -> Result<Candidate, RequestError> {
        let (mut best, mut idle, mut gained_at) = (current.gap, 0, self.spent);
        while current.gap > 0 && idle < PATIENCE_A_LINE * self.lines() && self.spent < gained_at + HARD_EFFORT {
            let draft = current.draft.changed(&mut self.random);
            let next = self.assess(draft)?;
            idle += 1;
            if next.gap < best {
                (best, idle, gained_at) = (next.gap, 0, self.spent.min(EFFORT - HARD_EFFORT));
            }
            if next.gap <= current.gap || (next.gap <= best + 1 && self.random.below(SETBACK_ODDS) == 0) {
                current = next;
            }
        }
        Ok(current)
    }

    /// Makes changes that keep to the request, so that neither a pattern nor the model shows through.
    fn wander(&mut self, mut current: Candidate) -> Result<Candidate, RequestError> {
        let limit = self.spent + HARD_EFFORT / 2;
        for _ in 0..3 * self.request.shape.0 * self.request.shape.1 {
            let draft = current.draft.changed(&mut self.random);
            current = Some(self.assess(draft)?).filter(|next| next.gap == 0).unwrap_or(current);
            if self.spent > limit {
                break;
            }
        }
        Ok(current)
    }

    fn assess(&mut self, draft: Draft) -> Result<Candidate, RequestError> {
        let traits = Traits::of(&draft.rough(self.request).build()?, self.request);
        self.spent += traits.work(self.request);
        let candidate = Candidate { draft, traits, gap: traits.gaps(self.request).iter().sum() };
        if self.nearest.as_ref().is_none_or(|nearest| candidate.gap < nearest.gap) {
            self.nearest = Some(candidate.clone());
        }
        Ok(candidate)
    }

    /// Names the conditions that the nearest candidate missed.
    fn failure(&self) -> RequestError {
        let conditions = self.nearest.iter().flat_map(|nearest| nearest.traits.conditions(self.request));
        let (missed, met): (Vec<_>, Vec<_>) = conditions.partition(|condition| condition.gap > 0);
        if missed.is_empty() || !self.found.is_empty() {
            return RequestError::TooFew(self.found.len());
        }
        let given = words::long_list(met.iter().map(|condition| condition.wanted.clone()));
        RequestError::NotFound {
            shape: self.request.shape,
            wanted: words::long_list(missed.iter().map(|condition| condition.wanted.clone())),
            given: if met.is_empty() { String::new() } else { format!(" as well as {given}") },
            nearest: words::long_list(missed.into_iter().map(|condition| condition.found)),
        }
    }
}
