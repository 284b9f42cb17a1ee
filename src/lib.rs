//! Optimal transport: fast verified solvers, and the textbook methods one step at a time.
//!
//! Build a [`Problem`], then [`solve`] it or iterate over its [`steps`].
//!
//! ```
//! use couplet::{Options, Problem, Solution, ndarray::array};
//!
//! let costs = array![[4.0, 6.0, f64::INFINITY], [5.0, 3.0, 8.0]]; // infinity forbids a cell
//! let problem = Problem::from_costs(costs).supply([30.0, 20.0]).demand([10.0, 25.0, 15.0]).build()?;
//!
//! let Solution::Optimal(optimum) = couplet::solve(&problem, &Options::default())? else { panic!() };
//! assert_eq!(optimum.cost.to_f64(), 295.0);
//!
//! let entropic = Options { epsilon: Some(0.5), ..Options::default() };
//! assert!(matches!(couplet::solve(&problem, &entropic)?, Solution::Converged(_)));
//! # Ok::<(), couplet::SolveError>(())
//! ```
//!
//! [`analysis`] has what is built on solutions. With default features off, the crate builds without the
//! program and its terminal and spreadsheet dependencies.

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

pub use explain::{Settings, Step, steps};
pub use ndarray;
pub use problem::{
    Cloud, Exact, Geometry, Masses, Method, Presentation, Problem, ProblemBuilder, ProblemError, Side, Sides,
    StartRule, Surplus, Value,
};
pub use solve::{Cancelled, Entropic, Optimum, Options, Progress, Shipment, Shortfall, Solution, SolveError, solve};
pub use step::StepKind;

/// Runs the README's example.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
