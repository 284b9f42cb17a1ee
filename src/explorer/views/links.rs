//! A plan as links to draw, found within a frame's time however large the plan is.

use std::f64::consts::GOLDEN_RATIO;

use super::ground::MOST_DOTS;
use crate::analysis::interpolation::Interpolation;
use crate::analysis::monge::Splitting;
use crate::explain::Heat;
use crate::problem::{Problem, Side};
use crate::solve::Shipment;

/// The cells of a dense plan that are read for one frame.
const MOST_CELLS: usize = 400_000;
/// A dense plan is sampled about this many times in all, and at least this many times in each row that is read.
const SAMPLES: usize = 120;
const SAMPLES_PER_ROW: usize = 4;

#[derive(Clone, Copy)]
pub struct Link {
    pub row: usize,
    pub column: usize,
    pub mass: f64,
    /// The mass that it stands for, which is more than its own if it is a sample of lighter links.
    pub weight: f64,
    /// False for a link of a dense plan that carries less than half of what it could.
    pub is_strong: bool,
}

impl From<&Shipment<f64>> for Link {
    fn from(&Shipment { row, column, mass }: &Shipment<f64>) -> Self {
        Link { row, column, mass, weight: mass, is_strong: true }
    }
}

/// What was read of a plan.
#[derive(Default)]
pub struct Survey {
    pub links: Vec<Link>,
    pub splitting: Splitting,
    /// The sources that have mass, and how many of them were read.
    pub sources: usize,
    pub sources_read: usize,
}

impl Survey {
    pub fn of(problem: &Problem, plan: &Heat<'_>) -> Self {
        let (rows, columns) = problem.shape();
        let sources = Vec::from_iter((0..rows).filter(|&row| problem.masses(Side::Rows)[row] > 0.0));
        let mut survey = Survey { sources: sources.len(), sources_read: sources.len(), ..Survey::default() };
        match plan {
            Heat::Sparse(cells) => {
                let real = cells.iter().filter(|&&(row, column, mass)| row < rows && column < columns && mass > 0.0);
                survey.links.extend(real.map(|&(row, column, mass)| Link::from(&Shipment { row, column, mass })));
                survey.links.sort_by_key(|link| (link.row, link.column));
                for sent in survey.links.chunk_by(|first, second| first.row == second.row) {
                    survey.splitting.add_source(sent.iter().map(|link| link.mass));
                }
            }
            Heat::Rows(fill) => {
                let (stride, mut sent) = ((sources.len() * columns).div_ceil(MOST_CELLS), vec![0.0; columns]);
                survey.sources_read = sources.len().div_ceil(stride);
                let samples = (SAMPLES / survey.sources_read).max(SAMPLES_PER_ROW);
                for row in sources.into_iter().step_by(stride) {
                    fill(row, &mut sent);
                    survey.splitting.add_source(sent.iter().copied());
                    survey.links.extend(sampled(problem, row, &sent, samples));
                }
            }
        }
        survey
    }
}

fn sampled(problem: &Problem, row: usize, sent: &[f64], samples: usize) -> impl Iterator<Item = Link> {
    let total: f64 = sent.iter().sum();
    // Rows that are alike must not pick the same columns, so each starts at a phase of its own.
    let (interval, phase) = (total / samples as f64, ((row + 1) as f64 * GOLDEN_RATIO).fract());
    picks(sent.iter().copied(), interval, phase).map(move |column| {
        let capacity = total * (problem.masses(Side::Columns)[column] / problem.masses(Side::Rows)[row]).min(1.0);
        let mass = sent[column];
        Link { row, column, mass, weight: mass.max(interval), is_strong: mass > capacity / 2.0 }
    })
}

/// An optimal plan's links, thinned to as many as a screen could show.
pub fn of(path: &Interpolation) -> Vec<Link> {
    thinned(&Vec::from_iter(path.plan().iter().map(Link::from)), MOST_DOTS)
}

/// At most `count` links: all of them, or a sample in proportion to their weights.
pub fn thinned(links: &[Link], count: usize) -> Vec<Link> {
    if links.len() <= count {
        return links.to_vec();
    }
    let weights = links.iter().map(|link| link.weight);
    let interval = weights.clone().sum::<f64>() / count as f64;
    picks(weights, interval, 0.5)
        .map(|index| Link { weight: links[index].weight.max(interval), ..links[index] })
        .collect()
}

/// Lays the weights end to end, and picks those that a mark at every `interval` falls in.
fn picks(weights: impl Iterator<Item = f64>, interval: f64, mut phase: f64) -> impl Iterator<Item = usize> {
    weights.enumerate().filter_map(move |(index, weight)| {
        phase += weight / interval;
        (phase >= 1.0).then(|| {
            phase = phase.fract();
            index
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_heavy_link_and_an_even_choice_of_the_rest() {
        let link = |row| Link::from(&Shipment { row, column: 0, mass: if row == 40 { 40.0 } else { 1.0 } });
        let kept = thinned(&Vec::from_iter((0..41).map(link)), 5);
        assert_eq!(Vec::from_iter(kept.iter().map(|link| link.row)), [7, 23, 39, 40]);
    }
}
