//! Why a problem is refused.

use super::{MAX_CELLS, MAX_LINE_POINTS, Side};

/// What is wrong with the parts of a [`Problem`](super::Problem). Messages count from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ProblemError {
    #[error("there are no costs: a problem needs at least one row and one column")]
    Empty,
    #[error("{rows} x {columns} is past the limit of {MAX_CELLS} cells")]
    TooManyCells { rows: usize, columns: usize },
    #[error("{points} points is past the limit of {MAX_LINE_POINTS} on a line")]
    TooManyPoints { points: usize },
    #[error("the cost in row {}, column {} is {value}, which is neither a cost nor a forbidden cell", .row + 1, .column + 1)]
    BadCost { row: usize, column: usize, value: f64 },
    #[error("the {} has {found} values, but there are {expected} {}s", .side.mass_noun(), .side.noun())]
    MassCount { side: Side, found: usize, expected: usize },
    #[error("the {} of {} {} is {value}; a mass must be a finite number, zero or more", .side.mass_noun(), .side.noun(), .index + 1)]
    BadMass { side: Side, index: usize, value: String },
    #[error("every {} is zero, so there is nothing to move", .side.mass_noun())]
    NoMass { side: Side },
    #[error("the total {} is too large for a 64-bit float", .side.mass_noun())]
    MassOverflow { side: Side },
    #[error("there are {found} {noun} labels, but {expected} {noun}s", noun = .side.noun())]
    LabelCount { side: Side, found: usize, expected: usize },
    #[error("the source points have {source_dimension} coordinates and the target points have {target_dimension}")]
    Dimensions { source_dimension: usize, target_dimension: usize },
    #[error("{} point {} has a coordinate that is not a finite number", .side.pick("source", "target"), .index + 1)]
    BadPoint { side: Side, index: usize },
    #[error("the power must be a positive number, not {0}")]
    BadPower(f64),
    #[error("the points are so far apart that their distance to the power {0} overflows")]
    CostOverflow(f64),
    #[error("epsilon must be a positive number, not {0}")]
    BadEpsilon(f64),
}
