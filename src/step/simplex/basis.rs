//! The basic cells as a tree over the rows and columns, and the loops that other cells close in it.
//!
//! Ties are broken by Orden's perturbation: each supply and demand is raised by a few ticks, too small to show,
//! such that no set of rows balances a set of columns. No basic cell is then ever truly empty, so every pivot
//! lowers the perturbed cost and no basis comes twice, whichever negative cell enters.

use crate::problem::{Number, Side, Sides};
use crate::step::wide::Wide;
use crate::step::{Costs, Place};

/// A row or a column.
pub type Line = (Side, usize);

/// A mass with its perturbation.
#[derive(Clone, Debug)]
pub struct Amount<N> {
    pub mass: N,
    /// What rounding `mass` left out, which may be more than a light line holds.
    low: N,
    ticks: i64,
}

impl<N: Number> Amount<N> {
    /// The supplies and demands. A row's ticks outweigh all the columns' but the last, which balances the totals.
    pub fn of_lines(costs: &Costs<N>) -> Sides<Vec<Self>> {
        let (rows, columns) = (costs.count(Side::Rows) as i64, costs.count(Side::Columns) as i64);
        let mut amounts: Sides<Vec<Self>> = Sides::from_fn(|side| {
            costs.masses(side).iter().map(|mass| Amount::new(Wide::new(mass.clone()), side.pick(columns, 1))).collect()
        });
        amounts.columns[columns as usize - 1].ticks = rows * columns - (columns - 1);

        // Float totals agree only to rounding. The heaviest line takes the difference, as it feels it least.
        let total = |side: Side| amounts[side].iter().fold(Wide::ZERO, |sum, amount| sum.plus(&amount.wide()));
        let excess = Sides::from_fn(|side| total(side).minus(&total(side.other())));
        let Sides { rows, columns } = &mut amounts;
        let lines =
            rows.iter_mut().map(|row| (row, &excess.rows)).chain(columns.iter_mut().map(|it| (it, &excess.columns)));
        let heaviest = lines.reduce(|best, next| if next.0.mass > best.0.mass { next } else { best });
        let (amount, excess) = heaviest.expect("a table has lines");
        *amount = Amount::new(amount.wide().minus(excess), amount.ticks);
        amounts
    }

    fn new(Wide { high, low }: Wide<N>, ticks: i64) -> Self {
        Amount { mass: high, low, ticks }
    }

    fn wide(&self) -> Wide<N> {
        Wide { high: self.mass.clone(), low: self.low.clone() }
    }

    /// What is left after taking `other` at a cell, with rounding dust swept away.
    pub fn less(&self, other: &Self, costs: &Costs<N>, place: Place) -> Self {
        let mass = self.wide().minus(&other.wide());
        Amount::new(
            if mass.high.is_zero_at(costs.mass_scale(place)) { Wide::ZERO } else { mass },
            self.ticks - other.ticks,
        )
    }

    pub fn is_negative(&self) -> bool {
        self.mass < N::ZERO || (self.mass == N::ZERO && self.ticks < 0)
    }

    /// The least amount there is, in place of one that rounding has made negative.
    pub fn at_least_a_tick(self) -> Self {
        if self.mass > N::ZERO { self } else { Amount::new(Wide::ZERO, self.ticks.max(1)) }
    }
}

#[derive(Clone, Debug)]
pub struct Basic<N> {
    pub place: Place,
    pub amount: Amount<N>,
    /// Copied from the table, where the basic cells lie far apart. `None` is M.
    pub cost: Option<N>,
}

/// Each line but the root holds the basic cell that joins it to its parent.
#[derive(Clone, Debug)]
pub struct Basis<N>(Sides<Vec<Option<Basic<N>>>>);

/// The stepping-stone loop of a cell outside the basis.
#[derive(Clone, Debug)]
pub struct Loop<N> {
    /// From the entering cell, first along its row. Those at odd positions lose mass.
    pub corners: Vec<Place>,
    /// The position of the corner that leaves the basis.
    pub leaving: usize,
    pub theta: Amount<N>,
    /// The line that holds each corner after the first.
    holders: Vec<Line>,
    /// How many of them lie between the entering row and the root.
    above_row: usize,
}

impl<N: Number> Basis<N> {
    pub fn empty(costs: &Costs<N>) -> Self {
        Basis(Sides::from_fn(|side| vec![None; costs.count(side)]))
    }

    pub fn held_by(&self, (side, index): Line) -> Option<&Basic<N>> {
        self.0[side][index].as_ref()
    }

    pub fn parent(&self, line: Line) -> Option<Line> {
        self.held_by(line).map(|&Basic { place: (row, column), .. }| (line.0.other(), line.0.pick(column, row)))
    }

    pub fn cells(&self) -> impl Iterator<Item = &Basic<N>> {
        self.0.rows.iter().chain(&self.0.columns).flatten()
    }

    /// The mass in a basic cell.
    pub fn mass(&self, place: Place) -> Option<&N> {
        let held = [(Side::Rows, place.0), (Side::Columns, place.1)].into_iter().filter_map(|line| self.held_by(line));
        held.filter(|basic| basic.place == place).map(|basic| &basic.amount.mass).next()
    }

    /// Gives `line` a cell, or none to make it the root. The cells above it each move up a line, and that of
    /// `last` is dropped.
    pub(super) fn hang(&mut self, mut line: Line, mut cell: Option<Basic<N>>, last: Option<Line>) {
        loop {
            let parent = self.parent(line).filter(|_| Some(line) != last);
            cell = std::mem::replace(&mut self.0[line.0][line.1], cell);
            let Some(parent) = parent else { return };
            line = parent;
        }
    }

    pub fn loop_of(&self, costs: &Costs<N>, entering: Place) -> Loop<N> {
        let to_root = |line| Vec::from_iter(std::iter::successors(Some(line), |&line| self.parent(line)));
        let (mut holders, mut descent) = (to_root((Side::Rows, entering.0)), to_root((Side::Columns, entering.1)));
        while !holders.is_empty() && holders.last() == descent.last() {
            holders.pop();
            descent.pop();
        }
        let above_row = holders.len();
        holders.extend(descent.into_iter().rev());

        let cells: Vec<&Basic<N>> = holders.iter().filter_map(|&line| self.held_by(line)).collect();
        let is_less =
            |at: usize, than: usize| cells[at].amount.less(&cells[than].amount, costs, cells[at].place).is_negative();
        let least = (0..cells.len()).step_by(2).reduce(|least, next| if is_less(next, least) { next } else { least });
        let least = least.expect("a loop has at least four corners");
        let corners = std::iter::once(entering).chain(cells.iter().map(|basic| basic.place)).collect();
        Loop { corners, leaving: least + 1, theta: cells[least].amount.clone(), holders, above_row }
    }

    pub(super) fn pivot(&mut self, costs: &Costs<N>, Loop { corners, leaving, theta, holders, above_row }: &Loop<N>) {
        for (position, &(side, index)) in holders.iter().enumerate() {
            let Basic { place, amount, .. } = self.0[side][index].as_mut().expect("each holder has a corner");
            if position % 2 == 0 {
                *amount = amount.less(theta, costs, *place).at_least_a_tick();
            } else {
                *amount = Amount::new(amount.wide().plus(&theta.wide()), amount.ticks + theta.ticks);
            }
        }
        let (row, column) = corners[0];
        let entering = Basic { place: (row, column), amount: theta.clone(), cost: costs.cost(row, column).cloned() };
        let cut_off = if leaving <= above_row { (Side::Rows, row) } else { (Side::Columns, column) };
        self.hang(cut_off, Some(entering), Some(holders[leaving - 1]));
    }
}
