//! The little that is remembered of every step, for charts and the timeline.

use crate::problem::Sides;

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind {
    /// The problem as given.
    Start,
    /// Turned a maximum into a minimum, or added dummies.
    Prepare,
    /// Hungarian: subtracted each row's minimum.
    ReduceRows,
    /// Hungarian: subtracted each column's minimum.
    ReduceColumns,
    /// Hungarian: covered the zeros with the fewest lines.
    Cover,
    /// Hungarian: moved the potentials by the smallest uncovered entry.
    Adjust,
    /// Sinkhorn: scaled each row to its supply.
    ScaleRows,
    /// Sinkhorn: scaled each column to its demand.
    ScaleColumns,
    /// Simplex: filled one cell of the starting plan.
    Allocate,
    /// Simplex: found the potentials, the reduced costs and the entering cell.
    Price,
    /// Simplex: moved mass round a loop.
    Pivot,
    /// The answer, or the reason that there is none.
    Done,
}

impl StepKind {
    /// The name used in `export --format jsonl`.
    pub fn name(self) -> &'static str {
        match self {
            StepKind::Start => "start",
            StepKind::Prepare => "prepare",
            StepKind::ReduceRows => "reduce-rows",
            StepKind::ReduceColumns => "reduce-columns",
            StepKind::Cover => "cover",
            StepKind::Adjust => "adjust",
            StepKind::ScaleRows => "scale-rows",
            StepKind::ScaleColumns => "scale-columns",
            StepKind::Allocate => "allocate",
            StepKind::Price => "price",
            StepKind::Pivot => "pivot",
            StepKind::Done => "done",
        }
    }
}

/// The state after one step, in a few numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Milestone {
    pub kind: StepKind,
    /// The L1 distance of the plan's row sums from the supplies, and of its column sums from the demands.
    pub errors: Sides<f64>,
    /// What the method drives, in the user's costs: Hungarian's bound, the simplex's cost, or Sinkhorn's
    /// dual objective. NaN while there is none.
    pub objective: f64,
}
