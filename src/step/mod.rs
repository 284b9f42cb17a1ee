//! The three textbook methods as small state machines, and the timeline that moves through them.

pub mod hungarian;
mod milestone;
pub mod simplex;
pub mod sinkhorn;
mod timeline;

pub use milestone::{Milestone, StepKind};
pub use timeline::{Stepper, Timeline};
