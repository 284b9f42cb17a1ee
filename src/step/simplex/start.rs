//! The three rules for choosing the next cell of a starting plan.

use super::WithM;
use super::basis::Line;
use crate::problem::{Number, Side, Sides};
use crate::step::{Costs, Place};

/// How the simplex builds its first plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartRule {
    /// From the top left corner, ignoring the costs.
    #[default]
    NorthWest,
    /// The cheapest open cell first.
    LeastCost,
    /// The line with the largest penalty first.
    Vogel,
}

/// A line's two cheapest open cells, each with its place along the line.
#[derive(Clone, Debug)]
pub struct Cheapest<N> {
    pub first: Option<(WithM<N>, usize)>,
    pub second: Option<(WithM<N>, usize)>,
}

impl<N: Number> Cheapest<N> {
    const NONE: Self = Cheapest { first: None, second: None };

    pub fn of(costs: &Costs<N>, open: &Sides<Vec<usize>>, (side, index): Line) -> Self {
        let mut cheapest = Cheapest::NONE;
        for &other in &open[side.other()] {
            cheapest.offer(costs, side.cell(index, other), other);
        }
        cheapest
    }

    /// Vogel's penalty: what it costs the line to miss its cheapest cell. A line with one open cell has none.
    pub fn penalty(&self) -> Option<WithM<N>> {
        Some(self.second.as_ref()?.0.minus(&self.first.as_ref()?.0))
    }

    #[inline]
    fn offer(&mut self, costs: &Costs<N>, (row, column): Place, position: usize) {
        let cost = WithM::cost(costs.cost(row, column));
        if self.second.as_ref().is_none_or(|(second, _)| cost < *second) {
            let is_first = self.first.as_ref().is_none_or(|(first, _)| cost < *first);
            self.second = if is_first { self.first.replace((cost, position)) } else { Some((cost, position)) };
        }
    }
}

/// Each line's cheapest cells, found again only when one of them is crossed out.
#[derive(Clone, Debug)]
pub struct Shortlist<N>(Sides<Vec<Cheapest<N>>>);

impl<N: Number> Shortlist<N> {
    pub fn new(costs: &Costs<N>) -> Self {
        Shortlist(Sides::from_fn(|side| vec![Cheapest::NONE; costs.count(side)]))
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
                let Some((cost, other)) = &cheapest.first else { continue };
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
        let (lines, across) = (&mut self.0[side], &open[side.other()]);
        let is_open = |cell: &Option<(_, usize)>| cell.as_ref().is_some_and(|(_, at)| across.binary_search(at).is_ok());
        let mut stale = open[side].clone();
        stale.retain(|&index| !is_open(&lines[index].first) || !is_open(&lines[index].second));
        stale.iter().for_each(|&index| lines[index] = Cheapest::NONE);

        // Row by row for either side, as the table is stored.
        let (rows, columns) = side.pick((&stale, across), (across, &stale));
        for &row in rows {
            for &column in columns {
                let (own, other) = side.cell(row, column);
                lines[own].offer(costs, (row, column), other);
            }
        }
    }
}
