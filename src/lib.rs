//! A debugger for optimal transport, over fast verified solvers.

// The steppers and explanations have parts that only the program calls.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod analysis;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod explain;
#[cfg(feature = "cli")]
mod explorer;
#[cfg(feature = "cli")]
mod export;
#[cfg(feature = "cli")]
mod files;
mod problem;
mod solve;
mod step;
#[cfg(feature = "cli")]
mod teach;
#[cfg(feature = "cli")]
mod terminal;

pub use ndarray;
pub use problem::{
    Cloud, Exact, Geometry, Masses, Method, Presentation, Problem, ProblemBuilder, ProblemError, Side, Sides, Surplus,
    Value,
};
pub use solve::{Cancelled, Entropic, Optimum, Options, Progress, Shipment, Shortfall, Solution, SolveError, solve};
