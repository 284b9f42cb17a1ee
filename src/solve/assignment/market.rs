//! What every stage works on: the column potentials, each row's shortlist and a partial assignment.

use super::shortlist::{Choice, Shortlist};
use super::table::Table;
use crate::problem::ROUNDING;

/// An assignment of every row, and the potentials that go with it.
pub struct Matching {
    pub columns: Vec<usize>,
    pub potentials: Vec<f64>,
}

impl Matching {
    pub fn into_market<'a>(self, table: &'a Table) -> Market<'a> {
        let mut market = Market::new(table, self.potentials);
        for (row, column) in self.columns.into_iter().enumerate() {
            market.assign(row, column, table.cost(row, column));
        }
        market
    }

    /// Goes on after the potentials or the costs have changed, with the pairs that are still tight.
    pub fn resume<'a>(self, table: &'a Table) -> Market<'a> {
        let mut market = self.into_market(table);
        market.keep_only_tight();
        market
    }
}

pub fn highest(potentials: &[f64]) -> f64 {
    potentials.iter().copied().fold(f64::MIN, f64::max)
}

pub fn median(values: &mut [f64]) -> Option<f64> {
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
}

pub struct Market<'a> {
    pub table: &'a Table<'a>,
    /// `g`. Whoever raises one must lower the floors of the lists as far.
    pub potentials: Vec<f64>,
    /// In a wide table, the highest potential, which the columns left over must end with.
    pub level: f64,
    pub lists: Vec<Shortlist>,
    /// How far apart two values may be and still count as tied: zero, except during an auction.
    pub blur: f64,
    /// The rounding that an auction leaves in a typical potential. A tie this close is not worth a search.
    pub noise: f64,
    /// The row that holds each column.
    pub holders: Vec<Option<u32>>,
    /// The column that each row holds, and its cost.
    pub held: Vec<Option<(usize, f64)>>,
    /// Room for one row's costs, and for a list of its columns.
    pub scratch: (Vec<f64>, Vec<usize>),
}

impl<'a> Market<'a> {
    /// The potentials of a wide table must be at most zero.
    pub fn new(table: &'a Table<'a>, potentials: Vec<f64>) -> Self {
        Market {
            table,
            potentials,
            level: if table.spares() > 0 { 0.0 } else { f64::INFINITY },
            lists: vec![Shortlist::UNREAD; table.rows],
            blur: 0.0,
            noise: 0.0,
            holders: vec![None; table.columns],
            held: vec![None; table.rows],
            scratch: Default::default(),
        }
    }

    /// Needs every row to be assigned.
    pub fn into_matching(mut self) -> Matching {
        if self.level.is_finite() && self.level != 0.0 {
            self.potentials.iter_mut().for_each(|potential| *potential -= self.level);
        }
        let columns = self.held.iter().map(|cell| cell.expect("every row is assigned").0).collect();
        Matching { columns, potentials: self.potentials }
    }

    pub fn free_rows(&self) -> Vec<usize> {
        (0..self.table.rows).filter(|&row| self.held[row].is_none()).collect()
    }

    /// Gives a column to a free row, and returns the row that loses it.
    #[inline(always)]
    pub fn assign(&mut self, row: usize, column: usize, cost: f64) -> Option<usize> {
        let loser = self.release(column);
        (self.holders[column], self.held[row]) = (Some(row as u32), Some((column, cost)));
        loser
    }

    /// Frees a column, and returns the row that loses it.
    #[inline(always)]
    pub fn release(&mut self, column: usize) -> Option<usize> {
        let row = self.holders[column].take()? as usize;
        self.held[row] = None;
        Some(row)
    }

    /// A row's best cell, after reading the row again if that is more than `grace` over its floor.
    #[inline(always)]
    pub fn choose(&mut self, row: usize, grace: f64) -> (Choice, bool) {
        let choice = self.lists[row].choice(&self.potentials);
        if choice.best <= self.lists[row].floor + grace {
            return (choice, false);
        }
        self.reread(row);
        (self.lists[row].choice(&self.potentials), true)
    }

    pub fn reread(&mut self, row: usize) {
        let (buffer, found) = &mut self.scratch;
        self.lists[row].rebuild(row, self.table.row(row, buffer), &self.potentials, self.blur, found);
    }

    /// Rebuilds, in one pass, every list that has fewer than `count` live columns.
    pub fn reread_spent(&mut self, count: usize) {
        let (potentials, blur) = (&self.potentials, self.blur);
        self.table.for_rows(
            &mut self.lists,
            |list| list.is_spent(potentials, blur, count),
            |row, costs, list, found| list.rebuild(row, costs, potentials, blur, found),
        );
    }

    /// The column that a row holds, and how much its value exceeds the best on the row's list.
    pub fn slack(&self, row: usize) -> Option<(usize, f64)> {
        let (column, cost) = self.held[row]?;
        Some((column, cost - self.potentials[column] - self.lists[row].choice(&self.potentials).best))
    }

    /// Frees each row whose slack is more than `allowed`.
    pub fn release_slack(&mut self, allowed: f64) {
        for row in 0..self.table.rows {
            if let Some((column, _)) = self.slack(row).filter(|&(_, slack)| slack > allowed) {
                self.release(column);
            }
        }
    }

    /// Frees each row that does not hold one of its cheapest columns, which is all that the exact search asks.
    pub fn keep_only_tight(&mut self) {
        self.blur = 0.0;
        self.reread_spent(4);
        self.release_slack(self.noise);
    }

    /// Takes out the drift that all the potentials share, which costs them digits, and notes the rounding left.
    pub fn recentre(&mut self) {
        let drift = match self.table.spares() {
            0 => median(&mut self.potentials.clone()).unwrap_or(0.0),
            _ => std::mem::take(&mut self.level),
        };
        self.potentials.iter_mut().for_each(|g| *g = (*g - drift).clamp(f64::MIN, f64::MAX));
        self.shift_floors(drift - ROUNDING * drift.abs());
        let mut sizes: Vec<f64> =
            self.held.iter().flatten().map(|&(column, _)| self.potentials[column].abs()).collect();
        self.noise = ROUNDING * median(&mut sizes).unwrap_or(0.0);
    }

    pub fn shift_floors(&mut self, shift: f64) {
        self.lists
            .iter_mut()
            .filter(|list| list.floor.is_finite())
            .for_each(|list| list.floor = (list.floor + shift).min(f64::MAX));
    }

    /// Lowers the level until as many columns are at it as will be left over, and then by `step`.
    pub fn lower_level(&mut self, step: f64) {
        let Some(last) = self.table.spares().checked_sub(1) else { return };
        let sorted = &mut self.scratch.0;
        sorted.clone_from(&self.potentials);
        self.level = *sorted.select_nth_unstable_by(last, |a, b| b.total_cmp(a)).1 - step;
        self.potentials.iter_mut().for_each(|potential| *potential = potential.min(self.level));
    }

    /// The number of free columns more than `allowed` below the level.
    pub fn stranded(&self, allowed: f64) -> usize {
        let is_stranded = |&(holder, &g): &(&Option<u32>, &f64)| holder.is_none() & (g < self.level - allowed);
        if self.table.spares() == 0 { 0 } else { self.holders.iter().zip(&self.potentials).filter(is_stranded).count() }
    }
}
