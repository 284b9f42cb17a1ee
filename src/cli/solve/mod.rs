//! The `solve` command.

mod json;

use std::time::{Duration, Instant};

use super::analyses::{AnalysisArgs, Section};
use super::progress_bar::with_progress_bar;
use super::{Failure, MethodArgs, Outcome, ProblemArgs, Status};
use crate::files::{Loaded, write_output};
use crate::problem::Method;
use crate::solve::{Solution, solve};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object, for programs
    #[arg(long)]
    json: bool,
    /// Report the seconds spent reading and solving
    #[arg(long)]
    timings: bool,
    /// The number of threads; the answer does not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    problem: ProblemArgs,
    #[command(flatten)]
    method: MethodArgs,
    #[command(flatten)]
    analyses: AnalysisArgs,
}

/// Everything that either form of the report says.
struct Report {
    loaded: Loaded,
    method: Method,
    solution: Solution,
    sections: Vec<Section>,
    timings: Option<Timings>,
}

#[derive(Clone, Copy)]
struct Timings {
    read: Duration,
    solve: Duration,
}

pub fn run(args: Args) -> Outcome {
    if let Some(threads) = args.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().map_err(|error| Failure::Usage(format!("cannot start {threads} threads: {error}")))?;
    }
    let started = Instant::now();
    let loaded = args.problem.require()?;
    let read = started.elapsed();

    let problem = &loaded.problem;
    let options = args.method.options(problem);
    let started = Instant::now();
    let solution = with_progress_bar("solving", &options.progress, || solve(problem, &options))?;
    let timings = args.timings.then(|| Timings { read, solve: started.elapsed() });
    let sections =
        with_progress_bar("analysing", &options.progress, || args.analyses.run(problem, &options, &solution))?;

    let method = options.method.unwrap_or_else(|| Method::default_for(problem, options.epsilon));
    let report = Report { loaded, method, solution, sections, timings };
    write_output(None, |out| json::write(out, &report))?;
    Ok(match report.solution {
        Solution::Optimal(_) | Solution::Converged(_) => Status::Done,
        Solution::Infeasible(_) => Status::Infeasible,
        Solution::NotConverged(_) => Status::NotConverged,
    })
}
