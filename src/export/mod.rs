//! A walk-through as a document, and a screen as a picture.

mod ending;
mod jsonl;
pub mod screen;

use std::io::{self, Write};

pub use ending::Ending;

use crate::explain::Walkthrough;
use crate::solve::{Cancelled, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// One JSON object a step, never abridged
    Jsonl,
}

/// What to take from a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Keep this many steps from the start, and leave none of them out.
    pub max_steps: Option<usize>,
}

/// Writes a run from its start, and leaves it at the last step written.
pub fn write(
    run: &mut Walkthrough,
    format: Format,
    options: &Options,
    progress: &Progress,
    out: &mut dyn Write,
) -> io::Result<()> {
    match format {
        Format::Jsonl => jsonl::write(run, options.max_steps.unwrap_or(usize::MAX), progress, out),
    }
}

/// Stopping is a failure of the write, so that no half-written file takes the place of a whole one.
fn interrupted(cancelled: Cancelled) -> io::Error {
    io::Error::other(cancelled)
}
