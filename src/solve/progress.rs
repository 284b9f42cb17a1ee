//! How long work reports on itself and is told to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A handle shared between long work and whoever waits for it. Clones refer to the same work.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    fraction: Arc<AtomicU64>,
}

/// The work was stopped through [`Progress::cancel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

impl Progress {
    /// Asks the work to stop soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// An estimate of the share that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.fraction.load(Relaxed))
    }

    /// Records the share that is done, and fails if the work should stop.
    pub(crate) fn report(&self, fraction: f64) -> Result<(), Cancelled> {
        self.fraction.store(fraction.clamp(0.0, 1.0).to_bits(), Relaxed);
        self.check()
    }

    /// Records one more of an unknown number of rounds, as a fifth of what was left.
    pub(crate) fn advance(&self) -> Result<(), Cancelled> {
        self.report(0.8 * self.fraction() + 0.2)
    }

    pub(crate) fn check(&self) -> Result<(), Cancelled> {
        if self.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// A handle for one part of the work: cancelled with the whole, but with a fraction of its own.
    pub(crate) fn part(&self) -> Progress {
        Progress { cancelled: self.cancelled.clone(), fraction: Arc::default() }
    }
}
