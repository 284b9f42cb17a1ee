//! A walk-through as a document, and a screen as a picture.

mod blank;
mod document;
mod ending;
mod format;
mod handout;
mod html;
mod jsonl;
mod latex;
mod markdown;
pub mod screen;
mod selection;
mod table;
mod text;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::Path;

pub use document::{Document, Section};
pub use ending::Ending;
pub use format::Format;
pub use handout::steps;
pub use table::Table;

use crate::explain::Walkthrough;
use crate::explorer::Subject;
use crate::files::write_atomically;
use crate::solve::{Cancelled, Progress};

/// What to take from a run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Keep this many steps from the start, and leave none of them out.
    pub max_steps: Option<NonZeroUsize>,
    /// Give tasks and empty tables in place of the working.
    pub blank: bool,
    /// Add each step's pages of detail.
    pub detail: bool,
}

/// Writes a run from its start, and leaves it at the last step written. `name` stands in for a missing title.
pub fn write(
    run: &mut Walkthrough,
    name: &str,
    format: Format,
    options: &Options,
    progress: &Progress,
    out: &mut dyn Write,
) -> io::Result<()> {
    if format == Format::Jsonl {
        return jsonl::write(run, options.max_steps.map_or(usize::MAX, NonZeroUsize::get), progress, out);
    }
    // The explorer's screens would show the student the answer.
    if format == Format::Html && !options.blank {
        return out.write_all(html::illustrated(run, name, options, progress).map_err(interrupted)?.as_bytes());
    }
    let sections = steps(run, options, progress).map_err(interrupted)?;
    handout::document(run, name, options, sections).write(format, out)
}

/// The explorer's hand-out, in the format that the file's name asks for.
pub fn write_handout(subject: &Subject, path: &Path, progress: &Progress) -> Result<(), Box<dyn std::error::Error>> {
    let format = Format::of_path(path)?;
    let mut run = Walkthrough::open(&subject.problem, subject.method, &subject.settings)?;
    Ok(write_atomically(path, |out| write(&mut run, &subject.name, format, &Options::default(), progress, out))?)
}

/// Stopping is a failure of the write, so that no half-written file takes the place of a whole one.
fn interrupted(cancelled: Cancelled) -> io::Error {
    io::Error::other(cancelled)
}
