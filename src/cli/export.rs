//! `couplet export`: every step of a method as a document.

use std::path::PathBuf;

use super::{MethodArgs, Outcome, ProblemArgs, Status};
use crate::explain::Walkthrough;
use crate::export::{self, Ending, Format, Options};
use crate::files::write_output;
use crate::solve::{Progress, SolveError};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// [default: what the name given to --output ends in, or else text]
    #[arg(long, ignore_case = true)]
    format: Format,
    /// Write to a file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Keep the first N steps, and leave none of them out
    #[arg(long, value_name = "N")]
    max_steps: Option<usize>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    method: MethodArgs,
}

pub fn run(args: Args) -> Outcome {
    let problem = args.problem.require()?.problem;
    let mut run = Walkthrough::open(&problem, args.method.method(&problem), &args.method.settings(Some(&problem)))?;
    let (options, progress) = (Options { max_steps: args.max_steps }, Progress::default());
    write_output(args.output.as_deref(), |out| export::write(&mut run, args.format, &options, &progress, out))?;
    Ok(match Ending::of(&run, &progress).map_err(SolveError::from)? {
        Some(Ending::Infeasible) => Status::Infeasible,
        Some(Ending::NotConverged) => Status::NotConverged,
        _ => Status::Done,
    })
}
