//! How a command ends: one message at most, and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::export::Ending;
use crate::files::{ReadError, SaveError, WriteError, visible};
use crate::problem::ProblemError;
use crate::solve::SolveError;

pub type Outcome = Result<Status, Failure>;

/// The exit status of a command that gave its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done = 0,
    /// `check` found a slip.
    Slip = 1,
    Infeasible = 3,
    NotConverged = 4,
}

impl From<Ending> for Status {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Optimal | Ending::Converged => Status::Done,
            Ending::Infeasible => Status::Infeasible,
            Ending::NotConverged => Status::NotConverged,
        }
    }
}

/// Why a command gave no result.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Arguments that cannot be followed.
    #[error("{0}")]
    Usage(String),
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl Failure {
    fn io_cause(&self) -> Option<&io::Error> {
        match self {
            Failure::Write(error) | Failure::Save(SaveError::Write(error)) => Some(&error.cause),
            Failure::Io(error) => Some(error),
            _ => None,
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Failure::Read(error) if error.is_io() => 1,
            Failure::Solve(SolveError::Unverified(_)) => 1,
            _ if self.io_cause().is_some() => 1,
            _ => 2,
        }
    }

    fn message(&self) -> String {
        match self {
            Failure::Read(error) => error.render(),
            other => format!("error: {}", other.to_string().lines().map(visible).collect::<Vec<_>>().join("\n")),
        }
    }
}

/// Prints the failure, if there is one. A reader that has closed the pipe has all that it wanted.
pub fn conclude(outcome: Outcome) -> ExitCode {
    ExitCode::from(match outcome {
        Ok(status) => status as u8,
        Err(failure) if failure.io_cause().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) => 0,
        Err(failure) => {
            print_aside(&failure.message());
            failure.exit_status()
        }
    })
}

/// Prints a remark on standard error.
pub fn note(text: impl Display) {
    print_aside(&format!("note: {}", visible(&text.to_string())));
}

/// Unlike `eprintln`, this survives a closed standard error, where nothing more can be reported.
fn print_aside(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}
