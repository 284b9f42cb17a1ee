//! The versions of a problem that undo and redo move between.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::keymap::Way;
use crate::problem::Problem;

/// The oldest versions are forgotten once those kept hold more cells than this (about 1.6 GB).
const CELLS_KEPT: usize = 200_000_000;

pub struct Versions {
    /// Each problem with a number that is never used again.
    kept: VecDeque<(u64, Problem)>,
    current: usize,
    saved: u64,
}

impl Versions {
    pub fn new(problem: Problem) -> Self {
        let saved = fresh_number();
        Versions { kept: [(saved, problem)].into(), current: 0, saved }
    }

    pub fn problem(&self) -> &Problem {
        &self.kept[self.current].1
    }

    pub fn number(&self) -> u64 {
        self.kept[self.current].0
    }

    pub fn push(&mut self, problem: Problem) {
        let (rows, columns) = problem.shape();
        self.kept.truncate(self.current + 1);
        self.kept.push_back((fresh_number(), problem));
        let room = (CELLS_KEPT / rows.saturating_mul(columns)).max(2);
        self.kept.drain(..self.kept.len().saturating_sub(room));
        self.current = self.kept.len() - 1;
    }

    /// Whether there was a version to go to.
    pub fn step(&mut self, way: Way) -> bool {
        let next = way.moved(self.current, 1, self.kept.len() - 1);
        std::mem::replace(&mut self.current, next) != next
    }

    /// Records that a version is on disk, and says whether it is one of these.
    pub fn mark_saved(&mut self, number: u64) -> bool {
        let is_kept = self.kept.iter().any(|(kept, _)| *kept == number);
        if is_kept {
            self.saved = number;
        }
        is_kept
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.number() != self.saved
    }
}

/// Unique across documents, since a save may end after another problem has been opened.
fn fresh_number() -> u64 {
    static MADE: AtomicU64 = AtomicU64::new(0);
    MADE.fetch_add(1, Ordering::Relaxed)
}
