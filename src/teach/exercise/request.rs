//! What a teacher asks for, and why it may not be had.

use crate::explain::words::count;
use crate::problem::{Method, ProblemError, StartRule};

/// The most rows or columns in an exercise.
const LARGEST: usize = 30;
/// Optima are counted one by one.
const MOST_OPTIMA: usize = 1000;

/// The conditions that every exercise of a set meets. `None` leaves one open.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub shape: (usize, usize),
    pub task: Task,
    /// The adjustments or pivots that Couplet's own walk-through makes.
    pub rounds: Option<usize>,
    pub optima: Option<usize>,
    pub maximize: bool,
    pub barred: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// In a trap, taking the fullest line first does not give a smallest first cover.
    Assignment { is_trap: bool },
    /// In a degenerate start, a basic cell of the first plan is empty.
    Transport { start: StartRule, is_degenerate: bool },
}

#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    /// The condition is past a limit, or impossible on its face.
    #[error("{0}")]
    Impossible(String),
    #[error("found no {} x {} exercise with {wanted}{given}; the nearest had {nearest}", shape.0, shape.1)]
    NotFound { shape: (usize, usize), wanted: String, given: String, nearest: String },
    #[error("found only {} that meet the request; lower --count", count(*.0, "distinct exercise"))]
    TooFew(usize),
    #[error(transparent)]
    Problem(#[from] ProblemError),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

impl Request {
    pub fn method(&self) -> Method {
        match self.task {
            Task::Assignment { .. } => Method::Hungarian,
            Task::Transport { .. } => Method::Simplex,
        }
    }

    /// "adjustment" or "pivot".
    pub fn round_noun(&self) -> &'static str {
        if self.method() == Method::Hungarian { "adjustment" } else { "pivot" }
    }

    /// What the student is to do.
    pub fn instructions(&self) -> String {
        let goal = if self.maximize { "greatest total value" } else { "least total cost" };
        let task = match self.task {
            Task::Assignment { .. } => format!("Use the Hungarian method to find an assignment of {goal}."),
            Task::Transport { start, .. } => {
                let rule = start.phrase();
                format!("Start from {rule}, and use the transportation simplex to find a plan of {goal}.")
            }
        };
        format!(
            "{task}{} Show every table.",
            if self.barred > 0 { " A cell with no number may not be used." } else { "" }
        )
    }

    /// Refuses what no search could find.
    pub(super) fn check(&self) -> Result<(), RequestError> {
        let (rows, columns) = self.shape;
        let (pairs, size) = (rows.min(columns), rows.max(columns));
        let refuse = |reason: String| Err(RequestError::Impossible(reason));
        if pairs == 0 || size > LARGEST {
            return refuse(format!("--size must be from 1 to the limit of {LARGEST} a side"));
        }
        let assignments = (size - pairs + 1..=size).fold(1, usize::saturating_mul);
        let (most_optima, cells_needed) = match self.task {
            Task::Assignment { .. } => (assignments, pairs),
            Task::Transport { .. } => (2, size),
        };
        let most_barred = rows * columns - cells_needed;
        match self.optima {
            _ if self.barred > most_barred => {
                refuse(format!("a {rows} x {columns} exercise can have at most {}", count(most_barred, "barred cell")))
            }
            Some(0) => refuse("--optima must be at least 1: every exercise has an answer".into()),
            Some(3..) if self.method() == Method::Simplex => {
                refuse("a transport exercise takes --optima 1, or 2 for exactly two basic optimal plans".into())
            }
            Some(optima) if optima > most_optima => refuse(format!(
                "a {rows} x {columns} exercise cannot have {optima} optima: it has only {}",
                count(assignments, "assignment")
            )),
            Some(optima) if optima > MOST_OPTIMA => refuse(format!("--optima is past the limit of {MOST_OPTIMA}")),
            _ => Ok(()),
        }
    }
}
