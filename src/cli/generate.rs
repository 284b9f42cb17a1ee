//! The `generate` command.

use std::path::PathBuf;

use super::problem_args::{generators, size};
use super::{Outcome, Status};
use crate::files::{save_problem, write_output, write_problem};
use crate::problem::generate::{Kind, generate};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The family of problems
    #[arg(ignore_case = true, value_parser = generators())]
    kind: Kind,
    /// The rows, and the columns if they differ [default: a size that fits a screen]
    #[arg(long, value_name = "N[xM]", value_parser = size)]
    size: Option<(usize, usize)>,
    /// The same seed gives the same problem on every machine
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Write a .json, .csv or .npy file [default: JSON on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args) -> Outcome {
    let (rows, columns) = args.size.unwrap_or(args.kind.default_size());
    let problem = generate(args.kind, rows, columns, args.seed)?.build()?;
    match &args.output {
        Some(path) => save_problem(path, &problem)?,
        None => write_output(None, |out| write_problem(out, &problem))?,
    }
    Ok(Status::Done)
}
