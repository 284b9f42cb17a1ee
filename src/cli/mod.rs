//! Arguments to calls, and results to an exit status.

mod analyses;
mod check;
mod exercise;
mod explore;
mod export;
mod frame;
mod generate;
mod manual;
mod method_args;
mod outcome;
mod plan;
mod problem_args;
mod progress_bar;
mod solve;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::files::write_output;
pub use explore::explorer_for;
use method_args::MethodArgs;
use outcome::{Failure, Outcome, Status, note};
use problem_args::ProblemArgs;

const EXAMPLES: &str = "\
Examples:
  couplet                                  pick a sample and step through it
  couplet costs.csv                        step through your own table
  couplet costs.csv --epsilon 0.1          watch Sinkhorn scale it
  couplet solve costs.xlsx --maximize      print the best pairs and their total
  couplet solve costs.npy --json           the plan and its proof, for a program
  couplet solve --source a.png --target b.png
                                           the Wasserstein distance between images
  couplet export costs.csv --format html -o steps.html
                                           every step as a document";

/// A debugger for optimal transport: step through the Hungarian method, Sinkhorn scaling and the
/// transportation simplex, or solve and verify at speed.
#[derive(Debug, Parser)]
#[command(name = "couplet", version, before_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    explore: explore::Args,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Solve a problem and verify the answer
    Solve(solve::Args),
    /// Print one screen of the explorer
    Frame(frame::Args),
    /// Write every step of a method as a document
    Export(export::Args),
    /// Write a seeded random problem
    Generate(generate::Args),
    /// Make exercises, with a sheet and an answer key
    Exercise(exercise::Args),
    /// Find the slips in a student's working
    Check(check::Args),
    /// Print the completion script for a shell
    Completions {
        /// The shell that will source the script
        shell: Shell,
    },
    /// Print the manual page, as roff
    Man,
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, explore } = Arguments::parse();
    outcome::conclude(match command {
        None => explore::run(explore),
        Some(Command::Solve(args)) => solve::run(args),
        Some(Command::Frame(args)) => frame::run(args),
        Some(Command::Export(args)) => export::run(args),
        Some(Command::Generate(args)) => generate::run(args),
        Some(Command::Exercise(args)) => exercise::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Completions { shell }) => print_completions(shell),
        Some(Command::Man) => manual::run(Arguments::command()),
    })
}

fn print_completions(shell: Shell) -> Outcome {
    // The generator panics when a write fails, so it does not get the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "couplet", &mut script);
    write_output(None, |out| out.write_all(&script))?;
    Ok(Status::Done)
}
