//! Shortest augmenting paths (Dijkstra's search over reduced costs), which make an assignment exactly optimal.
//!
//! A search reads only shortlists. A row's floor waits in a queue as if it were one more cell, and the
//! whole row is read only if that comes out before a free column does.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::market::Market;
use super::queue::Queue;
use crate::solve::kernels::level;
use crate::solve::kernels::scan::{self, lesser};

/// A list with fewer live columns than this is rebuilt when a search passes its floor.
const LIVE_COLUMNS: usize = 8;

pub struct Search {
    distances: Vec<f64>,
    /// The row that each reached column would pass to, or none for the dummy that takes the columns left over.
    heirs: Vec<Option<u32>>,
    reached: Vec<usize>,
    columns: Queue,
    /// What turns a value in each visited row into a distance.
    offsets: Vec<f64>,
    visited: Vec<usize>,
    floors: Queue,
    /// The distance that the search has got to.
    radius: f64,
    /// The nearest free column so far, and the distance past which nothing matters.
    target: Option<usize>,
    bound: f64,
    /// How far over its floor a list is trusted. The paths are exact only when this is zero.
    pub grace: f64,
    /// The number of rows that searches have visited, and of those that they have read in full.
    pub visits: usize,
    pub reads: usize,
}

impl Search {
    pub fn new(market: &Market) -> Self {
        let (rows, columns) = (market.table.rows, market.table.columns);
        Search {
            distances: vec![f64::INFINITY; columns],
            heirs: vec![None; columns],
            reached: Vec::with_capacity(rows),
            columns: Queue::new(columns),
            offsets: vec![0.0; rows],
            visited: Vec::with_capacity(rows),
            floors: Queue::new(rows),
            radius: 0.0,
            target: None,
            bound: f64::INFINITY,
            grace: 0.0,
            visits: 0,
            reads: 0,
        }
    }

    /// Assigns a free row, or returns false if no free column can be reached from it.
    pub fn augment(&mut self, market: &mut Market, row: usize) -> bool {
        let (choice, was_read) = market.choose(row, self.grace);
        self.reads += usize::from(was_read);
        if !choice.best.is_finite() {
            return false;
        }
        if market.holders[choice.column].is_none() {
            market.assign(row, choice.column, choice.cost);
            return true;
        }
        self.visit(market, row, -choice.best);
        self.finish(market)
    }

    /// Fills the nearest stranded column and leaves over another instead, or returns false if none is stranded.
    pub fn fill_stranded(&mut self, market: &mut Market) -> bool {
        market.stranded(0.0) > 0 && {
            self.start_from_dummy(market, market.level);
            self.finish(market)
        }
    }

    /// Raises the potentials of a full assignment as far towards zero as they can go while it stays optimal.
    pub fn deflate(&mut self, market: &mut Market) {
        self.start_from_dummy(market, 0.0);
        dispatch!(level::current(), simd => self.spread(simd, market));
        for &column in &self.reached {
            let raised = market.potentials[column] + self.distances[column];
            market.potentials[column] = if self.heirs[column].is_some() { raised.min(0.0) } else { 0.0 };
        }
        self.clear();
    }

    /// A dummy row costs nothing anywhere, and already holds the free columns at `level`.
    fn start_from_dummy(&mut self, market: &Market, level: f64) {
        for (column, (holder, potential)) in market.holders.iter().zip(&market.potentials).enumerate() {
            if holder.is_none() && *potential >= level {
                (self.distances[column], self.heirs[column]) = (0.0, None);
                self.reached.push(column);
            } else {
                self.offer(market, column, level - potential, None);
            }
        }
    }

    /// Searches, makes the shortest path tight and shifts the assignment along it.
    fn finish(&mut self, market: &mut Market) -> bool {
        dispatch!(level::current(), simd => self.spread(simd, market));
        let mut next = self.target;
        let mut is_found = next.is_some();
        if is_found {
            let (length, level) = (lesser(self.radius, self.bound), market.level - self.bound);
            for &column in self.reached.iter().filter(|&&column| self.distances[column] <= self.bound) {
                let potential = &mut market.potentials[column];
                *potential -= (length - self.distances[column]).max(0.0);
                if self.heirs[column].is_none() {
                    (*potential, market.level) = (level, level);
                }
                // An overflow ends the solve as if there were no plan, which no shortfall will then confirm.
                is_found &= potential.is_finite();
            }
        }
        while let Some(column) = next {
            market.holders[column] = self.heirs[column];
            next = self.heirs[column].and_then(|row| {
                let cost = market.table.cost(row as usize, column);
                Some(market.held[row as usize].replace((column, cost))?.0)
            });
        }
        self.clear();
        is_found
    }

    fn clear(&mut self) {
        self.visits += self.visited.len();
        self.reached.iter().for_each(|&column| self.distances[column] = f64::INFINITY);
        self.columns.clear(self.reached.drain(..));
        self.floors.clear(self.visited.drain(..));
        (self.radius, self.target, self.bound) = (0.0, None, f64::INFINITY);
    }

    /// Among equals a free column comes first, which ends the search, and a floor last.
    #[simd]
    fn spread<S: Simd>(&mut self, simd: S, market: &mut Market) {
        loop {
            let (nearest, floor) = (self.columns.least(), self.floors.least());
            self.radius = lesser(nearest, floor);
            if self.bound <= self.radius + market.noise {
                return;
            } else if nearest <= floor {
                let column = self.columns.take(simd, nearest);
                let row = market.holders[column].expect("only held columns are queued") as usize;
                let (_, cost) = market.held[row].expect("a holder holds a column");
                if market.lists[row].is_unread() {
                    market.reread(row);
                }
                self.visit(market, row, nearest - (cost - market.potentials[column]));
            } else {
                let row = self.floors.take(simd, floor);
                self.pass_floor(market, row);
            }
        }
    }

    #[inline(always)]
    fn visit(&mut self, market: &Market, row: usize, offset: f64) {
        self.visited.push(row);
        self.offsets[row] = offset;
        let list = &market.lists[row];
        for (column, cost) in list.cells() {
            self.offer(market, column, cost - market.potentials[column] + offset, Some(row as u32));
        }
        let floor = list.floor + self.grace + offset;
        if floor < self.bound {
            self.floors.lower(row, floor.max(self.radius));
        }
    }

    /// Goes on with a new list if the old one is mostly spent, and otherwise with the whole row.
    fn pass_floor(&mut self, market: &mut Market, row: usize) {
        self.reads += 1;
        let offset = self.offsets[row];
        let is_spent = |market: &Market| market.lists[row].is_spent(&market.potentials, market.blur, LIVE_COLUMNS);
        if is_spent(market) {
            market.reread(row);
            if !is_spent(market) {
                return self.visit(market, row, offset);
            }
        }
        let (mut buffer, mut closer) = std::mem::take(&mut market.scratch);
        let costs = market.table.row(row, &mut buffer);
        scan::list_closer(costs, &market.potentials, offset, &self.distances, self.bound, &mut closer);
        for &column in &closer {
            self.offer(market, column, costs[column] - market.potentials[column] + offset, Some(row as u32));
        }
        market.scratch = (buffer, closer);
    }

    #[inline(always)]
    fn offer(&mut self, market: &Market, column: usize, distance: f64, heir: Option<u32>) {
        // Rounding must not bring a column closer than those that are settled.
        let distance = if distance < self.radius { self.radius } else { distance };
        if distance < lesser(self.distances[column], self.bound) {
            if self.distances[column] == f64::INFINITY {
                self.reached.push(column);
            }
            (self.distances[column], self.heirs[column]) = (distance, heir);
            match market.holders[column] {
                Some(_) => self.columns.lower(column, distance),
                None => (self.target, self.bound) = (Some(column), distance),
            }
        }
    }
}
