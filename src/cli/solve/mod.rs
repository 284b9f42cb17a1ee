//! The `solve` command.

mod json;
mod text;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::analyses::{AnalysisArgs, Section};
use super::plan::write_plan;
use super::progress_bar::with_progress_bar;
use super::{Failure, MethodArgs, Outcome, ProblemArgs, note};
use crate::analysis::divergence::sinkhorn_divergence;
use crate::export::Ending;
use crate::files::{Loaded, check_plan_path, write_output};
use crate::problem::Method;
use crate::solve::{Solution, solve};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object, for programs
    #[arg(long)]
    json: bool,
    /// Also write the plan as a .npy or .csv table
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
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
    /// The debiased Sinkhorn divergence, between points.
    divergence: Option<f64>,
    sections: Vec<Section>,
    timings: Option<Timings>,
}

#[derive(Clone, Copy)]
struct Timings {
    read: Duration,
    solve: Duration,
}

pub fn run(args: Args) -> Outcome {
    args.problem.check_not_input(args.plan.as_deref())?;
    if args.json && args.plan.as_deref() == Some("-".as_ref()) {
        return Err(Failure::Usage("--json and --plan - would both write to standard output".to_owned()));
    }
    if let Some(threads) = args.threads {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.into());
        pool.build_global().map_err(|error| Failure::Usage(format!("cannot start {threads} threads: {error}")))?;
    }
    let started = Instant::now();
    let loaded = args.problem.require()?;
    let read = started.elapsed();

    let problem = &loaded.problem;
    args.plan.iter().try_for_each(|path| check_plan_path(path, problem))?;
    let options = args.method.options(problem);
    let method = options.method.expect("the arguments settle the method");
    args.method.note_unheeded(method);
    if args.method.columns_first || args.method.start.is_some() {
        note("--columns-first and --start choose the steps that are shown, and have no effect on solve");
    }
    if args.method.method.is_none() && method != Method::Sinkhorn && args.method.method(problem) == Method::Sinkhorn {
        note("this is the exact answer; the problem is set up for Sinkhorn, which --method sinkhorn runs");
    }
    let started = Instant::now();
    let solution = with_progress_bar("solving", &options.progress, || solve(problem, &options))?;
    let timings = args.timings.then(|| Timings { read, solve: started.elapsed() });
    let sections =
        with_progress_bar("analysing", &options.progress, || args.analyses.run(problem, &options, &solution))?;

    let divergence = match solution {
        Solution::Converged(_) => {
            with_progress_bar("debiasing", &options.progress, || sinkhorn_divergence(problem, &options))?
        }
        _ => None,
    };
    args.plan.iter().try_for_each(|path| write_plan(path, problem, &solution))?;

    if let Some(surplus) = problem.surplus().filter(|_| args.json) {
        note(text::surplus(problem, &surplus));
    }
    let report = Report { loaded, method, solution, divergence, sections, timings };
    write_output(None, |out| if args.json { json::write(out, &report) } else { text::write(out, &report) })?;
    Ok(Ending::from(&report.solution).into())
}
