//! The steps of the sinkhorn method in words and marks.

use super::{Settings, Walkthrough};
use crate::problem::Problem;

pub(super) fn open(_problem: &Problem, _settings: &Settings) -> Walkthrough {
    todo!()
}
