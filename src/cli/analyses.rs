//! The flags of `solve` that ask for an analysis of the solution.

use super::Failure;
use crate::problem::Problem;
use crate::solve::{Options, Solution};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Analyses")]
pub struct AnalysisArgs {}

/// One analysis, in both forms of the report.
pub struct Section {
    /// Its key in the JSON object.
    pub key: &'static str,
    pub json: serde_json::Value,
    /// Its lines in the report for people.
    pub lines: Vec<String>,
}

impl AnalysisArgs {
    /// Runs the analyses that were asked for.
    pub fn run(&self, _problem: &Problem, _options: &Options, _solution: &Solution) -> Result<Vec<Section>, Failure> {
        Ok(Vec::new())
    }
}
