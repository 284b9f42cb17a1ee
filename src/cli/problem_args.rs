//! The arguments that name a problem and say how to read it.

use std::io::IsTerminal;
use std::path::PathBuf;

use super::{Failure, note};
use crate::files::{self, Format, Loaded, ReadOptions};
use crate::problem::Sides;

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Problem")]
pub struct ProblemArgs {
    /// A table (text, .xlsx, .ods or .npy) or a .json problem file; - reads standard input
    pub file: Option<PathBuf>,
    /// Seek the largest total, not the smallest
    #[arg(long, alias = "maximise")]
    pub maximize: bool,
    /// Scale each side's masses to total 1
    #[arg(long, alias = "normalise")]
    pub normalize: bool,
}

impl ProblemArgs {
    /// How to read this problem, or another one opened in its place.
    pub fn read_options(&self) -> ReadOptions {
        let (maximize, normalize) = (self.maximize, self.normalize);
        ReadOptions { maximize, normalize, mass_files: Sides::default(), ..ReadOptions::default() }
    }

    /// The problem, or `None` if none is named.
    pub fn load(&self) -> Result<Option<Loaded>, Failure> {
        self.load_with(&self.read_options())
    }

    /// [`Self::load`] with other options, such as those that answer a question.
    pub fn load_with(&self, options: &ReadOptions) -> Result<Option<Loaded>, Failure> {
        Ok(self.file.as_ref().map(|path| files::read_path(path, options)).transpose()?)
    }

    /// The problem that a command needs, from standard input if none is named and something is piped in.
    /// Says on standard error how a table was read.
    pub fn require(&self) -> Result<Loaded, Failure> {
        let loaded = match self.load()? {
            Some(loaded) => loaded,
            None if !std::io::stdin().is_terminal() => files::read_path("-".as_ref(), &self.read_options())?,
            None => {
                let ways = "a file, - for standard input, --sample, --generate, or --source and --target";
                return Err(Failure::Usage(format!("name a problem: {ways}")));
            }
        };
        if !matches!(loaded.format, Format::Json | Format::BuiltIn) {
            note(format_args!("read as {}", loaded.reading));
        }
        Ok(loaded)
    }
}
