//! `couplet export`: every step of a method as a document.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::progress_bar::with_progress_bar;
use super::{Failure, MethodArgs, Outcome, ProblemArgs, Status};
use crate::explain::Walkthrough;
use crate::export::{self, Ending, Format, Options};
use crate::files::write_output;
use crate::solve::{Progress, SolveError};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The kind of document [default: what the name given to --output ends in, or else text]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the first N steps, and leave none of them out
    #[arg(long, value_name = "N")]
    max_steps: Option<NonZeroUsize>,
    /// The student's copy: a task and empty tables for each step
    #[arg(long, conflicts_with = "detail")]
    blank: bool,
    /// Add how the lines and the potentials are found, and the other optima
    #[arg(long)]
    detail: bool,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: Args) -> Outcome {
    let Args { max_steps, blank, detail, ref output, .. } = args;
    args.problem.check_not_input(output.as_deref())?;
    let format = match (args.format, output.as_deref().filter(|path| path.extension().is_some())) {
        (None, Some(path)) => Format::of_path(path)?,
        (format, _) => format.unwrap_or_default(),
    };
    if format == Format::Jsonl && (blank || detail) {
        return Err(Failure::Usage("--blank and --detail are for documents, and do not apply to jsonl".to_owned()));
    }
    let problem = args.problem.require()?.problem;
    let name = args.problem.name();
    let method = args.method.method(&problem);
    args.method.note_unheeded(method);
    let mut run = Walkthrough::open(&problem, method, &args.method.settings(Some(&problem)))?;
    let (options, progress) = (Options { max_steps, blank, detail }, Progress::default());
    let mut write =
        || write_output(output.as_deref(), |out| export::write(&mut run, &name, format, &options, &progress, out));
    // A bar would be drawn through lines that are streaming to the same screen.
    match format == Format::Jsonl && output.is_none() && io::stdout().is_terminal() {
        true => write()?,
        false => with_progress_bar("stepping", &progress, write)?,
    }
    Ok(Ending::of(&run, &progress).map_err(SolveError::from)?.map_or(Status::Done, Status::from))
}
