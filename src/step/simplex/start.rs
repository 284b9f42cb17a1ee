//! The three rules for choosing the next cell of a starting plan.

use std::cmp::Ordering;

use rayon::prelude::*;

use super::WithM;
use super::basis::Line;
use crate::problem::{Number, Side, Sides, StartRule};
use crate::step::{Costs, Place};

/// How many cells a line remembers. Where all lines favour the same cells, they search again this much less often.
const SHORTLISTED: usize = 8;

/// A cost, and its cell's place along a line.
type Offer<N> = (WithM<N>, usize);

fn by_cost<N: Number>(first: &Offer<N>, second: &Offer<N>) -> Ordering {
    first.partial_cmp(second).expect("no cost is NaN")
}

/// Some of a line's cheapest open cells, in order.
#[derive(Clone, Debug)]
pub struct Cheapest<N>(Vec<Offer<N>>);

impl<N: Number> Cheapest<N> {
    pub fn of(costs: &Costs<N>, open: &Sides<Vec<usize>>, (side, index): Line) -> Self {
        Self::of_lines(costs, side, &[index], &open[side.other()]).swap_remove(0)
    }

    /// The cheapest open cell at rank 0, and the next at rank 1.
    pub fn ranked(&self, rank: usize) -> Option<&Offer<N>> {
        self.0.get(rank)
    }

    /// Vogel's penalty: what it costs the line to miss its cheapest cell. A line with one open cell has none.
    pub fn penalty(&self) -> Option<WithM<N>> {
        Some(self.ranked(1)?.0.minus(&self.ranked(0)?.0))
    }

    /// Reads where `lines` meet the lines `across` them, row by row for either side, as the table is stored.
    fn of_lines(costs: &Costs<N>, side: Side, lines: &[usize], across: &[usize]) -> Vec<Self> {
        let mut lists = vec![Cheapest(Vec::new()); lines.len()];
        let mut bars: Vec<Option<f64>> = vec![None; lines.len()];
        let (rows, columns) = side.pick((lines, across), (across, lines));
        for (down, &row) in rows.iter().enumerate() {
            let rough = costs.rough_row(row);
            for (along, &column) in columns.iter().enumerate() {
                let (list, position) = side.pick((down, column), (along, row));
                if bars[list].is_some_and(|bar| *rough.get(column).unwrap_or(&0.0) >= bar) {
                    continue;
                }
                lists[list].0.push((WithM::cost(costs.cost(row, column)), position));
                // Floats cannot rule out a fraction, and exact tables are small.
                if lists[list].0.len() == 3 * SHORTLISTED && !N::IS_EXACT {
                    let (dearest, _) = lists[list].0.select_nth_unstable_by(SHORTLISTED - 1, by_cost).1;
                    bars[list] = Some(if dearest.has_m() { f64::INFINITY } else { dearest.rest.to_f64() });
                    lists[list].0.truncate(SHORTLISTED);
                }
            }
        }
        for Cheapest(list) in &mut lists {
            list.sort_unstable_by(by_cost);
            list.truncate(SHORTLISTED);
        }
        lists
    }

    /// Drops crossed-out cells until the two cheapest are open, and says whether two are left.
    fn has_two_among(&mut self, open: &[bool]) -> bool {
        for rank in 0..2 {
            while self.ranked(rank).is_some_and(|&(_, position)| !open[position]) {
                self.0.remove(rank);
            }
        }
        self.0.len() >= 2
    }
}

/// Each line's cheapest cells, found again only when they have been crossed out.
#[derive(Clone, Debug)]
pub struct Shortlist<N>(Sides<Vec<Cheapest<N>>>);

impl<N: Number> Shortlist<N> {
    pub fn new(costs: &Costs<N>) -> Self {
        Shortlist(Sides::from_fn(|side| vec![Cheapest(Vec::new()); costs.count(side)]))
    }

    /// The rule's next cell, and for Vogel the side of the line whose penalty chose it. Ties go to the cheaper
    /// cell, then to the first.
    pub fn choose(&mut self, rule: StartRule, costs: &Costs<N>, open: &Sides<Vec<usize>>) -> (Place, Option<Side>) {
        let sides = match rule {
            StartRule::NorthWest => &[][..],
            StartRule::LeastCost => &[Side::Rows],
            StartRule::Vogel => &Side::BOTH,
        };
        let mut best = None;
        for &side in sides {
            self.refresh(costs, open, side);
            for &index in &open[side] {
                let cheapest = &self.0[side][index];
                let Some((cost, other)) = cheapest.ranked(0) else { continue };
                let rank = (cheapest.penalty().filter(|_| rule == StartRule::Vogel), WithM::ZERO.minus(cost));
                if best.as_ref().is_none_or(|(highest, _, _)| rank > *highest) {
                    best = Some((rank, side.cell(index, *other), side));
                }
            }
        }
        best.map_or(((open.rows[0], open.columns[0]), None), |((penalty, _), place, side)| {
            (place, penalty.map(|_| side))
        })
    }

    fn refresh(&mut self, costs: &Costs<N>, open: &Sides<Vec<usize>>, side: Side) {
        let across = &open[side.other()];
        let mut is_open = vec![false; costs.count(side.other())];
        across.iter().for_each(|&index| is_open[index] = true);
        let mut stale = open[side].clone();
        stale.retain(|&index| !self.0[side][index].has_two_among(&is_open));
        let found: Vec<_> =
            stale.par_chunks(256).flat_map_iter(|lines| Cheapest::of_lines(costs, side, lines, across)).collect();
        stale.into_iter().zip(found).for_each(|(index, cheapest)| self.0[side][index] = cheapest);
    }
}
