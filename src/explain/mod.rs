//! A step as a sentence and marked tables: the one model that the screen and the exports both draw.
//!
//! Text made here uses ASCII and only these other characters, which every renderer can translate:
//! `ε δ θ × · → ≤ ≥ ≈ … ‹ › ‖ Σ ö`.

mod entry;
pub mod hungarian;
mod opening;
mod scene;
pub mod simplex;
pub mod sinkhorn;
mod sparse;
mod steps;
mod table;
#[cfg(test)]
mod tests;
mod walkthrough;
pub mod words;

pub use entry::{Entry, apart_from, significant};
pub use scene::{Figure, Marginal, Scene};
pub use steps::{Step, steps};
pub use table::{Cell, Heat, Margin, Mark, MarkedTable, Path};
pub use walkthrough::{Narrate, Settings, Walkthrough};
