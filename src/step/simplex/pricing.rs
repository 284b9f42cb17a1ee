//! The potentials of a basis (MODI), and the search for a negative reduced cost.

use std::sync::Arc;

use super::WithM;
use super::basis::Basis;
use crate::problem::{Number, Side, Sides};
use crate::step::wide::Wide;
use crate::step::{CellSet, Costs, Place, Potentials};

/// `f + g = c` on every basic cell, with `f = 0` in the first row.
#[derive(Clone, Debug)]
pub struct Prices<N> {
    /// The parts without M.
    pub potentials: Potentials<N>,
    multiples: Sides<Vec<i32>>,
}

impl<N: Number> Prices<N> {
    pub fn new(costs: &Arc<Costs<N>>, basis: &Basis<N>) -> Self {
        let mut potentials = Potentials::zero(costs.clone());
        let mut multiples = Sides::from_fn(|side| vec![0; costs.count(side)]);
        let mut is_known = Sides::from_fn(|side| vec![false; costs.count(side)]);
        let mut pending = Vec::new();
        for mut line in Side::BOTH.into_iter().flat_map(|side| (0..costs.count(side)).map(move |index| (side, index))) {
            while !std::mem::replace(&mut is_known[line.0][line.1], true)
                && let (Some(basic), Some(parent)) = (basis.held_by(line), basis.parent(line))
            {
                pending.push((line, parent.1, &basic.cost));
                line = parent;
            }
            while let Some(((side, index), parent, cost)) = pending.pop() {
                let rest = cost.as_ref().map_or(Wide::ZERO, |cost| costs.widen(cost));
                potentials.inherited[side][index] = potentials.noise(side.other(), parent);
                potentials.values[side][index] = rest.minus(&potentials.values[side.other()][parent]);
                multiples[side][index] = i32::from(cost.is_none()) - multiples[side.other()][parent];
            }
        }
        Prices { potentials, multiples }
    }

    /// `f` of a row or `g` of a column, plus `shift`.
    pub fn shifted(&self, side: Side, index: usize, shift: N) -> WithM<N> {
        WithM { multiple: whole(self.multiples[side][index]), rest: self.potentials.shifted(side, index, shift) }
    }

    /// `c - f - g`, or `None` if the cell is forbidden: such a cell may leave the basis but never enters it.
    pub fn reduced(&self, place: Place) -> Option<WithM<N>> {
        Some(WithM { multiple: whole(self.multiple(place)), rest: self.potentials.reduced(place)? })
    }

    fn multiple(&self, (row, column): Place) -> i32 {
        -self.multiples.rows[row] - self.multiples.columns[column]
    }

    /// The allowed cells whose reduced cost is zero, once none is negative.
    pub fn zeros(&self) -> CellSet {
        let zeros = self.potentials.zeros();
        if Side::BOTH.into_iter().all(|side| self.multiples[side].iter().all(|&multiple| multiple == 0)) {
            return zeros;
        }
        let mut without_m = CellSet::empty(zeros.shape());
        zeros.places().filter(|&place| self.multiple(place) == 0).for_each(|place| without_m.insert(place));
        without_m
    }

    /// The first cell in `rows` with the most negative reduced cost, if any is negative.
    pub fn most_negative(&self, basis: &Basis<N>, rows: impl Iterator<Item = usize>) -> Option<Place> {
        let potentials = &self.potentials;
        let bars: Vec<f64> = potentials.values.columns.iter().map(|g| potentials.bar(g)).collect();
        let (mut best, mut least, mut limit) = (None, (0, Wide::ZERO), 0.0);
        for row in rows {
            let (rough, f) = (potentials.costs().rough_row(row), potentials.bar(&potentials.values.rows[row]));
            let from_row = -self.multiples.rows[row];
            for (column, (g, from_column)) in bars.iter().zip(&self.multiples.columns).enumerate() {
                let (place, multiple) = ((row, column), from_row - from_column);
                if (rough.get(column).unwrap_or(&0.0) - f < g + limit || multiple < least.0)
                    && multiple <= least.0
                    && let Some(rest) = potentials.precise(place)
                    && (multiple, &rest) < (least.0, &least.1)
                    && (multiple < 0 || !potentials.is_dust(place, &rest))
                    && basis.mass(place).is_none()
                {
                    (best, limit, least) = (Some(place), potentials.bar(&rest), (multiple, rest));
                }
            }
        }
        best
    }
}

fn whole<N: Number>(number: i32) -> N {
    let size = N::from_count(number.unsigned_abs() as usize);
    if number < 0 { -size } else { size }
}
