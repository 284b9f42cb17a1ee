//! A first basis that is already near the optimum.
//!
//! Estimated potentials pick a shortlist and a greedy plan. What that leaves unshipped is charged a penalty, which
//! starts at the size of the estimate's error and rises until all is shipped. A low penalty keeps the trees small
//! and the potentials near the estimate, so most pivots are cheap and few are undone.

use super::basis::{Arc, Basis};
use super::coarse::{Coarse, coarsen};
use super::feasibility::ship_anywhere;
use super::simplex::{Round, extend, optimise, pivot_to_optimum};
use super::table::Table;
use crate::problem::{ROUNDING, Side, Sides};
use crate::solve::Cancelled;
use crate::solve::kernels::scan;

/// The factors by which the penalty rises between runs on one shortlist, and after a round that shipped nothing.
const PENALTY_GROWTH: f64 = 4.0;
const PENALTY_LEAP: f64 = 1000.0;

/// The most runs on one shortlist before the table is searched again.
const RUNS_PER_ROUND: usize = 4;

/// A reduced cost below this share of the numbers that it came from is a tie.
const TIE: f64 = 1e-10;

/// A basis, with the shortlist on which it is optimal.
pub struct Start {
    pub basis: Basis<f64>,
    pub arcs: Vec<Arc<f64>>,
}

/// A basis that ships everything, unless forbidden cells make that hard.
pub fn near_optimum(table: Table<'_>, masses: &Sides<Vec<f64>>) -> Result<Start, Cancelled> {
    let (potentials, inherited) = match coarsen(table, masses) {
        Some(coarse) => estimate_from(table, &coarse)?,
        None => (reduce(table)?, Vec::new()),
    };
    let potentials: Vec<f64> = potentials.into_iter().map(|g| if g.is_finite() { g } else { 0.0 }).collect();
    let mut start = Start { basis: Basis::empty(masses), arcs: Vec::new() };
    let cheapest = table.cheapest(&potentials, &masses.rows)?;
    extend(&mut start.arcs, [cheapest, inherited].concat(), &start.basis);
    table.progress.advance()?;

    let mut levels: Vec<f64> = masses.rows.iter().map(|_| 0.0).chain(potentials.iter().map(|g| -g)).collect();
    for row in start.arcs.chunk_by(|a, b| a.from == b.from) {
        let values = row.iter().map(|arc| arc.cost + levels[arc.to as usize]);
        levels[row[0].from as usize] = values.fold(f64::MAX, f64::min);
    }
    let costs = table.sample().chain(start.arcs.iter().map(|arc| arc.cost));
    let largest = costs.map(f64::abs).filter(|cost| cost.is_finite()).fold(0.0, f64::max);
    let ceiling = if largest > 0.0 { (16.0 * largest).min(f64::MAX / 16.0) } else { 1.0 };
    let penalty = start.ship_greedily(table, &levels)?.unwrap_or(ceiling / PENALTY_LEAP).min(ceiling);
    start.raise_penalty(table, &levels, (penalty, ceiling), ROUNDING * masses.rows.iter().sum::<f64>())?;
    Ok(start)
}

/// The columns' minima, once the rows' have been subtracted.
fn reduce(table: Table<'_>) -> Result<Vec<f64>, Cancelled> {
    let zeros = vec![0.0; table.shape().1];
    table.fit_columns(|_, costs| scan::least(costs, &zeros).min(f64::MAX))
}

/// The columns' potentials that fit a coarse solution, and every cell between two groups that it joins.
/// Those cells can carry a whole plan, which the rows' cheapest seldom can when many rows are alike.
fn estimate_from(table: Table<'_>, coarse: &Coarse) -> Result<(Vec<f64>, Vec<Arc<f64>>), Cancelled> {
    let progress = &table.progress.part();
    let small = Table { lines: &coarse.lines, progress, ..table };
    let Start { mut basis, mut arcs } = near_optimum(small, &coarse.masses)?;
    // The coarse potentials need only have settled, and their last corrections would be lost in the refinement.
    let violators = |basis: &Basis<f64>, round: Round| match round.is_calm && round.number > 0 {
        true => Ok(Vec::new()),
        false => small.violators(basis, round),
    };
    optimise(&mut basis, &mut arcs, violators, progress)?;

    let mut inherited = Vec::new();
    for (rows, columns) in (0..basis.nodes()).filter_map(|node| basis.cell_above(node)) {
        for &row in coarse.members(Side::Rows, rows) {
            let arcs = coarse
                .members(Side::Columns, columns)
                .iter()
                .map(|&column| table.arc(row, column, table.cell(row, column)));
            inherited.extend(arcs.filter(|arc| arc.cost < f64::INFINITY));
        }
    }
    let lines = Sides { rows: coarse.lines.rows.clone(), columns: table.lines.columns.clone() };
    Ok((Table { lines: &lines, ..table }.fit_columns(|row, _| basis.height[row])?, inherited))
}

impl Start {
    /// Ships along the arcs that are tight at the given heights, and then along about one more a node.
    /// Returns the largest reduced cost among those, unless all the arcs are tight.
    fn ship_greedily(&mut self, table: Table<'_>, levels: &[f64]) -> Result<Option<f64>, Cancelled> {
        let reduced = |arc: &Arc<f64>| arc.cost + levels[arc.to as usize] - levels[arc.from as usize];
        let is_tight = |arc: &Arc<f64>| reduced(arc) <= TIE * arc.cost.abs() + TIE * levels[arc.to as usize].abs();
        let ends = |arc: &Arc<f64>| [arc.from as usize, arc.to as usize];
        let (mut tight, mut loose) = (Vec::new(), Vec::with_capacity(self.arcs.len()));
        // Each node's second least reduced cost, which is zero if it has two tight arcs.
        let (mut regrets, mut has_tight) = (vec![f64::MAX; levels.len()], vec![false; levels.len()]);
        for arc in &self.arcs {
            let regret = if is_tight(arc) { 0.0 } else { reduced(arc) };
            if regret > 0.0 { &mut loose } else { &mut tight }.push((regret, arc));
            for node in ends(arc) {
                if regret > 0.0 || std::mem::replace(&mut has_tight[node], true) {
                    regrets[node] = regrets[node].min(regret);
                }
            }
        }
        let has_more_ties = tight.len() > loose.len().max(3 * levels.len() / 2);
        // As in Vogel's method, the lines that would lose most by waiting go first.
        tight.iter_mut().for_each(|(order, arc)| *order = -ends(arc).map(|node| regrets[node]).iter().sum::<f64>());
        let by_order = |a: &(f64, _), b: &(f64, _)| a.0.total_cmp(&b.0);
        if !loose.is_empty() {
            let last = levels.len().min(loose.len() / 2);
            loose.select_nth_unstable_by(last, by_order);
            loose.truncate(last + 1);
        }
        for arcs in [&mut tight, &mut loose] {
            arcs.sort_unstable_by(by_order);
            arcs.iter().for_each(|(_, arc)| self.basis.ship(arc));
        }
        // A shortlist that is mostly ties has left others out.
        if has_more_ties {
            ship_anywhere(table, &mut self.basis, is_tight)?;
        }
        self.basis.rebuild();
        Ok(loose.last().map(|&(reduced, _)| reduced))
    }

    /// Raises the penalty until no more than `dust` is unshipped, or even the ceiling ships no more.
    fn raise_penalty(
        &mut self,
        table: Table<'_>,
        levels: &[f64],
        (mut penalty, ceiling): (f64, f64),
        dust: f64,
    ) -> Result<(), Cancelled> {
        let Start { basis, arcs } = self;
        let mut last_left = f64::INFINITY;
        for number in 0.. {
            let (mut pivots, mut left) = (0, last_left);
            for _ in 0..RUNS_PER_ROUND {
                basis.set_anchors(|node| levels[node], &penalty);
                pivots += pivot_to_optimum(basis, arcs, table.progress)?;
                left = basis.unshipped_total(Side::Rows).min(basis.unshipped_total(Side::Columns));
                penalty = (penalty * PENALTY_GROWTH).min(ceiling);
                if left <= dust {
                    return Ok(());
                } else if pivots > basis.nodes() {
                    break;
                }
            }
            if left > 0.999 * last_left {
                if penalty == ceiling {
                    break;
                }
                penalty = (penalty * PENALTY_LEAP).min(ceiling);
                basis.set_anchors(|node| levels[node], &penalty);
            }
            last_left = left;
            extend(arcs, table.violators(basis, Round { number, is_calm: false })?, basis);
            table.progress.advance()?;
        }
        Ok(())
    }
}
