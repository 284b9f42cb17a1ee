//! What can go wrong in a working, and how it is said.

use super::table::Table;
use crate::explain::words;
use crate::problem::{Exact, Problem, Side, Value};
use crate::step::Place;

/// One thing that an examiner would mark wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    /// Counted from 0 among the file's own tables.
    pub table: usize,
    /// `None` if no cell is to blame.
    pub place: Option<Place>,
    /// A name that programs can rely on.
    pub kind: &'static str,
    pub text: String,
}

/// A slip within one step, not yet put into words.
#[derive(Clone, Debug)]
pub struct Mistake {
    pub cause: Cause,
    pub place: Option<Place>,
    /// What should stand there.
    pub right: Option<Exact>,
    /// How many more cells have the same cause.
    pub others: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Copying,
    UnevenDummy,
    ConversionArithmetic,
    ReductionArithmetic,
    AdjustmentArithmetic { delta: Exact, is_added: bool },
    NotSubtracted { delta: Exact },
    NotAdded { delta: Exact },
    CoveredChanged,
    WrongMinimum(Side),
    NotReduced(Side),
    WrongDelta { used: Exact, smallest: Exact },
    TooManyLines { drawn: usize, needed: usize },
    ZeroUncovered,
    AlreadyFinished,
    WrongDirection,
    MissingDummy,
    BarredCellUsed,
    SkippedSteps,
    NoStep,
    AssignedOffZero,
    WrongTotal { claimed: Exact, right: Exact },
}

impl Cause {
    /// Whether the method was followed, and only carried out wrongly in a cell.
    pub fn is_clerical(&self) -> bool {
        matches!(self.kind(), "copying" | "arithmetic" | "dummy" | "not-subtracted" | "not-added" | "covered-changed")
    }

    fn kind(&self) -> &'static str {
        match self {
            Cause::Copying => "copying",
            Cause::UnevenDummy => "dummy",
            Cause::ConversionArithmetic | Cause::ReductionArithmetic | Cause::AdjustmentArithmetic { .. } => {
                "arithmetic"
            }
            Cause::NotSubtracted { .. } => "not-subtracted",
            Cause::NotAdded { .. } => "not-added",
            Cause::CoveredChanged => "covered-changed",
            Cause::WrongMinimum(_) => "wrong-minimum",
            Cause::NotReduced(_) => "not-reduced",
            Cause::WrongDelta { .. } => "wrong-delta",
            Cause::TooManyLines { .. } => "too-many-lines",
            Cause::ZeroUncovered => "zero-uncovered",
            Cause::AlreadyFinished => "already-finished",
            Cause::WrongDirection => "wrong-direction",
            Cause::MissingDummy => "missing-dummy",
            Cause::BarredCellUsed => "barred-cell",
            Cause::SkippedSteps => "skipped-steps",
            Cause::NoStep => "no-step",
            Cause::AssignedOffZero => "wrong-assignment",
            Cause::WrongTotal { .. } => "wrong-total",
        }
    }

    fn reason(&self, problem: &Problem, place: Place) -> String {
        let cell = words::cell(problem, place);
        let line = |side: &Side| words::line(problem, *side, side.pick(place.0, place.1));
        match self {
            Cause::Copying => "it was copied wrongly".to_owned(),
            Cause::UnevenDummy => "a dummy costs the same in all its cells".to_owned(),
            Cause::ConversionArithmetic => "an arithmetic slip in converting the table".to_owned(),
            Cause::ReductionArithmetic => "an arithmetic slip in subtracting the minimum".to_owned(),
            Cause::AdjustmentArithmetic { delta, is_added } => {
                let operation = if *is_added { "adding" } else { "subtracting" };
                format!("an arithmetic slip in {operation} delta = {}", number(delta))
            }
            Cause::NotSubtracted { delta } => {
                format!("delta = {} was not subtracted from an uncovered entry", number(delta))
            }
            Cause::NotAdded { delta } => format!("delta = {} was not added where two lines cross", number(delta)),
            Cause::CoveredChanged => "an entry under just one line is copied unchanged".to_owned(),
            Cause::WrongMinimum(side) => format!("{} was not reduced by its minimum", line(side)),
            Cause::NotReduced(side) => {
                format!(
                    "the {} minima were not subtracted before drawing lines: {} had no zero",
                    side.noun(),
                    line(side)
                )
            }
            Cause::WrongDelta { used, smallest } => {
                format!("delta is the smallest uncovered entry, {}, but {} was used", number(smallest), number(used))
            }
            Cause::TooManyLines { drawn, needed } => {
                format!("too many lines: {drawn} were drawn, but {} can cover the zeros", words::count(*needed, "line"))
            }
            Cause::ZeroUncovered => format!("the lines left the zero at {cell} uncovered"),
            Cause::AlreadyFinished => "no adjustment was needed: the zeros already held a full assignment".to_owned(),
            Cause::WrongDirection if problem.maximizes() => {
                "minimised instead of maximised: first subtract every entry from the largest".to_owned()
            }
            Cause::WrongDirection => "maximised instead of minimised: the costs need no converting".to_owned(),
            Cause::MissingDummy => {
                let (rows, columns) = problem.shape();
                let side = if rows < columns { Side::Rows } else { Side::Columns };
                let dummies = words::count(rows.abs_diff(columns), &format!("dummy {}", side.noun()));
                format!("the table is not square: add {dummies} before reducing it")
            }
            Cause::BarredCellUsed => format!("{cell} is barred, and must never be a zero: write a dash or M"),
            Cause::SkippedSteps => "steps are missing: the table is valid, but no one step leads to it".to_owned(),
            Cause::NoStep => "no step of the method leads to this table".to_owned(),
            Cause::AssignedOffZero => format!("the assignment uses {cell}, which is not a zero"),
            Cause::WrongTotal { claimed, right } => {
                format!("the total is {}, not {}: add up the original entries", number(right), number(claimed))
            }
        }
    }
}

impl Mistake {
    pub fn new(cause: Cause, place: Option<Place>) -> Self {
        Mistake { cause, place, right: None, others: 0 }
    }

    /// A mistake that shows in a cell, which should be as in `right`.
    pub fn at(cause: Cause, place: Place, right: &Table) -> Self {
        Mistake { right: right[place].clone(), ..Mistake::new(cause, Some(place)) }
    }

    pub fn into_slip(self, problem: &Problem, table: usize, written: &Table) -> Slip {
        let Mistake { cause, place, right, others } = self;
        let mut reason = cause.reason(problem, place.unwrap_or_default());
        if others > 0 {
            reason += &format!(", here and in {}", words::count(others, "other cell"));
        }
        let text = match place.zip(right).filter(|(place, right)| written[*place].as_ref() != Some(right)) {
            Some((place, right)) => {
                let found = written[place].as_ref().map_or("barred".to_owned(), number);
                format!("{} should be {}, not {found}: {reason}.", words::cell(problem, place), number(&right))
            }
            None => format!("{}.", words::capitalised(&reason)),
        };
        Slip { table, place, kind: cause.kind(), text }
    }
}

fn number(exact: &Exact) -> String {
    words::number(&Value::Exact(exact.clone()))
}
