//! A plan as links to draw, found within a frame's time however large the plan is.

use crate::analysis::monge::Splitting;
use crate::explain::Heat;
use crate::problem::{Problem, Side};
use crate::solve::Shipment;

/// The cells of a dense plan that are read for one frame.
const MOST_CELLS: usize = 400_000;
/// A row of a dense plan gives at most this many links, and none under this share of its heaviest.
const LINKS_PER_ROW: usize = 4;
const LIGHTEST: f64 = 0.1;

#[derive(Clone, Copy)]
pub struct Link {
    pub row: usize,
    pub column: usize,
    pub mass: f64,
    /// False for a link of a dense plan that carries less than half of what it could.
    pub is_strong: bool,
}

impl From<&Shipment<f64>> for Link {
    fn from(&Shipment { row, column, mass }: &Shipment<f64>) -> Self {
        Link { row, column, mass, is_strong: true }
    }
}

/// What was read of a plan.
#[derive(Default)]
pub struct Survey {
    pub links: Vec<Link>,
    pub splitting: Splitting,
    /// Whether some rows were skipped.
    pub is_partial: bool,
}

impl Survey {
    pub fn of(problem: &Problem, plan: &Heat<'_>) -> Self {
        let (mut survey, (rows, columns)) = (Survey::default(), problem.shape());
        match plan {
            Heat::Sparse(cells) => {
                let real = cells.iter().filter(|&&(row, column, mass)| row < rows && column < columns && mass > 0.0);
                survey.links.extend(real.map(|&(row, column, mass)| Link { row, column, mass, is_strong: true }));
                survey.links.sort_by_key(|link| (link.row, link.column));
                for sent in survey.links.chunk_by(|first, second| first.row == second.row) {
                    survey.splitting.add_source(sent.iter().map(|link| link.mass));
                }
            }
            Heat::Rows(fill) => {
                let sources = Vec::from_iter((0..rows).filter(|&row| problem.masses(Side::Rows)[row] > 0.0));
                let (stride, mut sent) = ((sources.len() * columns).div_ceil(MOST_CELLS), vec![0.0; columns]);
                survey.is_partial = stride > 1;
                for row in sources.into_iter().step_by(stride) {
                    fill(row, &mut sent);
                    survey.splitting.add_source(sent.iter().copied());
                    survey.links.extend(heaviest(problem, row, &sent));
                }
            }
        }
        survey
    }
}

fn heaviest(problem: &Problem, row: usize, sent: &[f64]) -> impl Iterator<Item = Link> {
    let (total, most) = sent.iter().fold((0.0, 0.0), |(total, most), &mass| (total + mass, mass.max(most)));
    let mut columns = Vec::from_iter((0..sent.len()).filter(|&column| sent[column] > LIGHTEST * most));
    if columns.len() > LINKS_PER_ROW {
        columns.select_nth_unstable_by(LINKS_PER_ROW, |&a, &b| sent[b].total_cmp(&sent[a]).then(a.cmp(&b)));
    }
    columns.into_iter().take(LINKS_PER_ROW).map(move |column| {
        let capacity = total * (problem.masses(Side::Columns)[column] / problem.masses(Side::Rows)[row]).min(1.0);
        Link { row, column, mass: sent[column], is_strong: sent[column] > capacity / 2.0 }
    })
}

/// At most `count` links: all of them, or those found at even intervals of their mass laid end to end.
pub fn thinned(links: &[Link], count: usize) -> Vec<Link> {
    if links.len() <= count {
        return links.to_vec();
    }
    let interval = links.iter().map(|link| link.mass).sum::<f64>() / count as f64;
    let mut passed = 0.5;
    let crosses_a_mark = |link: &&Link| {
        let before = f64::floor(passed);
        passed += link.mass / interval;
        passed.floor() > before
    };
    links.iter().filter(crosses_a_mark).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_keeps_a_heavy_link_and_an_even_choice_of_the_rest() {
        let link = |row| Link { row, column: 0, mass: if row == 40 { 40.0 } else { 1.0 }, is_strong: true };
        let kept = thinned(&Vec::from_iter((0..41).map(link)), 5);
        assert_eq!(Vec::from_iter(kept.iter().map(|link| link.row)), [7, 23, 39, 40]);
    }
}
