//! Entropic transport: minimises `<c, P> + eps * sum(P ln P)`.

mod answer;
mod check;
mod epsilon;
mod plan;
mod regularised;

pub use answer::Entropic;
pub(crate) use check::{Measurement, distance};
pub(crate) use epsilon::{default_epsilon, epsilon_for};
pub(crate) use plan::Plan;
pub(crate) use regularised::Regularised;

use super::{Options, Solution, SolveError};
use crate::problem::Problem;

pub(crate) fn solve(_problem: &Problem, _options: &Options) -> Result<Solution, SolveError> {
    Err(SolveError::Unverified("there is no entropic solver".to_owned()))
}
