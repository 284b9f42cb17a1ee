//! The flags of `solve` that ask for an analysis of the solution.

use serde_json::json;

use super::Failure;
use crate::analysis::interpolation::{Interpolation, check_time};
use crate::analysis::minibatch::{self, Batches, Estimate};
use crate::analysis::monge::Splitting;
use crate::analysis::quantiles::QuantileMap;
use crate::analysis::sweep::{Sweep, sweep};
use crate::analysis::{AnalysisError, gaussian, metric_optimum};
use crate::explain::significant;
use crate::explain::words::{agree, count};
use crate::problem::{MAX_EXACT_CELLS, Problem, Side};
use crate::solve::{Entropic, Optimum, Options, Progress, Solution};

/// The most atoms that the report for people lists.
const LISTED_ATOMS: usize = 20;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Analyses")]
pub struct AnalysisArgs {
    /// Follow the converged entropic plan as epsilon falls towards the exact optimum
    #[arg(long)]
    sweep: bool,
    /// Give the atoms of McCann's interpolation at time T, from 0 (the source) to 1 (the target)
    #[arg(long, value_name = "T", value_parser = time, allow_negative_numbers = true)]
    interpolate: Option<f64>,
    /// Give the distribution functions of two measures on a line, and the quantile map between them
    #[arg(long)]
    quantiles: bool,
    /// Estimate the Wasserstein distance from random batches of growing size
    #[arg(long)]
    minibatch: bool,
}

/// One analysis, in both forms of the report.
pub struct Section {
    /// Its key in the JSON object.
    pub key: &'static str,
    pub json: serde_json::Value,
    /// Its lines in the report for people.
    pub lines: Vec<String>,
}

impl AnalysisArgs {
    /// Runs the analyses that were asked for. An exact plan between points is always judged as a map.
    pub fn run(&self, problem: &Problem, options: &Options, solution: &Solution) -> Result<Vec<Section>, Failure> {
        let progress = &options.progress;
        let optimum = if let Solution::Optimal(optimum) = solution { Some(optimum) } else { None };
        // Both are about the exact plan, whichever method was asked for.
        let path = || match optimum {
            Some(optimum) => Interpolation::along(problem, optimum),
            None => Interpolation::solve(problem, progress),
        };
        let distance = || match optimum.and_then(|optimum| optimum.wasserstein) {
            Some(distance) => Ok(distance),
            None => metric_optimum(problem, progress).map(|(_, distance)| distance),
        };
        let mut sections = Vec::from_iter(optimum.filter(|_| problem.geometry().is_some()).map(monge));
        if self.sweep {
            sections.extend(sweep(problem, progress)?.map(|sweep| stages(problem, &sweep)));
        }
        if let Some(time) = self.interpolate {
            sections.push(path().and_then(|path| interpolation(&path, time)).map_err(refusal("--interpolate"))?);
        }
        if self.quantiles {
            sections.push(quantiles(&QuantileMap::new(problem).map_err(refusal("--quantiles"))?));
        }
        if self.minibatch {
            sections.push(
                distance().and_then(|full| minibatches(problem, full, progress)).map_err(refusal("--minibatch"))?,
            );
        }
        Ok(sections)
    }
}

fn time(text: &str) -> Result<f64, String> {
    let time = crate::files::parse_number(text).map_err(|error| error.to_string())?;
    check_time(time.to_f64()).map_err(|error| error.to_string())
}

fn refusal(flag: &'static str) -> impl Fn(AnalysisError) -> Failure {
    move |error| match error {
        AnalysisError::Solve(error) => error.into(),
        error => Failure::Usage(format!("{flag}: {error}")),
    }
}

fn monge(optimum: &Optimum) -> Section {
    let splitting @ Splitting { sources, split_sources, stray_mass } = Splitting::of(&optimum.plan);
    let verdict = match splitting.is_map() {
        true => "The plan is a Monge map: each source sends all of its mass to one target.".to_owned(),
        false => format!(
            "The plan splits mass: {split_sources} of {} {} to more than one target.",
            count(sources, "source"),
            agree(split_sources, "sends", "send"),
        ),
    };
    let json = json!({"is_map": splitting.is_map(), "split_sources": split_sources, "stray_mass": stray_mass});
    Section { key: "monge", json, lines: vec![verdict] }
}

/// A stage's plan is given for a table of classroom size; a larger one follows from its potentials.
fn stages(problem: &Problem, Sweep { stages, optimum }: &Sweep) -> Section {
    let ((rows, columns), best) = (problem.shape(), optimum.cost.to_f64());
    let row = |stage: &Entropic| {
        let gap = significant((stage.cost - best).abs(), 2);
        [number(stage.epsilon), number(stage.cost), gap, number(stage.entropy)]
    };
    let mut lines = vec![format!("The converged plan as epsilon falls, against the optimum of {}:", number(best))];
    lines.extend(table(["epsilon", "cost", "gap", "entropy"], stages.iter().map(row)));
    let entry = |stage: &Entropic| {
        let plan =
            (rows * columns <= MAX_EXACT_CELLS).then(|| Vec::from_iter((0..rows).map(|row| stage.plan_row(row))));
        json!({
            "epsilon": stage.epsilon, "cost": stage.cost, "entropy": stage.entropy, "objective": stage.objective,
            "row_potentials": stage.potentials.rows, "column_potentials": stage.potentials.columns, "plan": plan,
        })
    };
    Section { key: "sweep", json: json!({"optimum": best, "stages": Vec::from_iter(stages.iter().map(entry))}), lines }
}

fn interpolation(path: &Interpolation, time: f64) -> Result<Section, AnalysisError> {
    let atoms = path.at(time)?;
    let points = Vec::from_iter(atoms.cloud.coordinates().chunks_exact(atoms.cloud.dimension()));
    let (gone, left) = (time * path.length(), (1.0 - time) * path.length());
    let mut lines = vec![format!(
        "McCann's interpolation at t = {} is {} from the source and {} from the target:",
        number(time),
        number(gone),
        number(left),
    )];
    let position = |point: &[f64]| Vec::from_iter(point.iter().copied().map(number)).join(", ");
    let listed = points.iter().zip(&atoms.masses).take(LISTED_ATOMS);
    lines.extend(table(["mass", "position"], listed.map(|(point, &mass)| [number(mass), position(point)])));
    if points.len() > LISTED_ATOMS {
        lines.push(format!("  and {} more; --json lists them all", points.len() - LISTED_ATOMS));
    }
    let json = json!({"time": time, "from_source": gone, "to_target": left, "points": points, "weights": atoms.masses});
    Ok(Section { key: "interpolation", json, lines })
}

fn quantiles(map: &QuantileMap) -> Section {
    let row = |tenths| {
        let level = f64::from(tenths) / 10.0;
        let [from, to] = Side::BOTH.map(|side| map.distributions[side].quantile(level));
        [level, from, to].map(number)
    };
    let mut lines = vec!["The quantile map sends each level of the source to the same level of the target:".to_owned()];
    lines.extend(table(["level", "source", "target"], (0..=10).map(row)));
    let [source, target] = Side::BOTH.map(|side| map.distributions[side].steps());
    let images = Vec::from_iter(source.iter().map(|&(position, _)| (position, map.apply(position))));
    Section { key: "quantiles", json: json!({"source": source, "target": target, "map": images}), lines }
}

fn minibatches(problem: &Problem, full: f64, progress: &Progress) -> Result<Section, AnalysisError> {
    let batches = Batches::default_for(problem);
    let estimates = minibatch::estimate(problem, &batches, progress)?;
    let gaussian = gaussian::distance(problem, progress)?;
    let row = |estimate: &Estimate| {
        let (least, most) = estimate.extremes();
        [estimate.size as f64, estimate.mean(), estimate.deviation(), least, most].map(number)
    };
    let mut lines =
        vec![format!("The Wasserstein distance between random batches, over {} seeds:", batches.seeds.count())];
    lines.extend(table(["size", "mean", "deviation", "least", "most"], estimates.iter().map(row)));
    lines.push(format!("The full problem has {}.", number(full)));
    lines.extend(gaussian.map(|gaussian| {
        format!("The Gaussians with the same means and covariances have {}, by their closed form.", number(gaussian))
    }));
    let entry = |estimate: &Estimate| json!({"size": estimate.size, "mean": estimate.mean(), "deviation": estimate.deviation(), "distances": estimate.distances});
    let json = json!({"full": full, "gaussian": gaussian, "estimates": Vec::from_iter(estimates.iter().map(entry))});
    Ok(Section { key: "minibatch", json, lines })
}

fn number(value: f64) -> String {
    significant(value, 6)
}

/// Indented columns, each as wide as its longest entry.
fn table<const COLUMNS: usize>(
    headings: [&str; COLUMNS],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> Vec<String> {
    let rows = Vec::from_iter([headings.map(str::to_owned)].into_iter().chain(rows));
    let widths: [usize; COLUMNS] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).fold(0, usize::max));
    let line = |row: &[String; COLUMNS]| {
        String::from_iter(row.iter().zip(widths).map(|(entry, width)| format!("  {entry:width$}")))
    };
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}
