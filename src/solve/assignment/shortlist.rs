//! A row's cheapest columns, which stand in for the row while column potentials only fall.

use std::hint::select_unpredictable;

use crate::solve::kernels::scan::{self, lesser};

const CAPACITY: usize = 32;
/// A list aims at this many columns and tends to get a third more.
const WANTED: usize = 16;
/// The length of a list that is chosen from too many candidates.
const SAMPLED: usize = 24;

#[derive(Clone)]
pub struct Shortlist {
    /// No column that is left out has a value `c - g` below this.
    pub floor: f64,
    length: usize,
    columns: [u32; CAPACITY],
    costs: [f64; CAPACITY],
}

/// The best cell on a list, and the two least values there.
#[derive(Clone, Copy)]
pub struct Choice {
    pub column: usize,
    pub cost: f64,
    pub best: f64,
    pub second: f64,
}

impl Shortlist {
    pub const UNREAD: Self =
        Shortlist { floor: f64::NEG_INFINITY, length: 0, columns: [0; CAPACITY], costs: [0.0; CAPACITY] };

    pub fn is_unread(&self) -> bool {
        self.floor == f64::NEG_INFINITY
    }

    /// Each column with its cost.
    #[inline(always)]
    pub fn cells(&self) -> impl Iterator<Item = (usize, f64)> {
        self.columns[..self.length].iter().zip(&self.costs).map(|(&column, &cost)| (column as usize, cost))
    }

    #[inline(always)]
    pub fn choice(&self, potentials: &[f64]) -> Choice {
        let (mut place, mut best, mut second) = (0, f64::INFINITY, f64::INFINITY);
        for (index, (column, cost)) in self.cells().enumerate() {
            let value = cost - potentials[column];
            second = lesser(if value > best { value } else { best }, second);
            place = select_unpredictable(value < best, index, place);
            best = lesser(value, best);
        }
        Choice { column: self.columns[place] as usize, cost: self.costs[place], best, second }
    }

    /// Whether fewer than `count` of the columns are still within `blur` of the floor.
    pub fn is_spent(&self, potentials: &[f64], blur: f64, count: usize) -> bool {
        let live = self.cells().filter(|&(column, cost)| cost - potentials[column] <= self.floor + blur);
        self.floor < f64::INFINITY && live.count() < count
    }

    /// Lists a row's cheapest columns, taking the values within `blur` of the least to be tied.
    pub fn rebuild(&mut self, row: usize, costs: &[f64], potentials: &[f64], blur: f64, found: &mut Vec<usize>) {
        self.length = 0;
        if costs.len() <= CAPACITY {
            self.floor = f64::INFINITY;
            return (0..costs.len()).for_each(|column| self.push(column, costs));
        }
        let (least, cut) = scan::least_and_cut(costs, potentials, WANTED);
        self.floor = cut.max(least + blur);
        scan::list_up_to(costs, potentials, self.floor.min(f64::MAX), found);
        if found.len() <= CAPACITY {
            return found.iter().for_each(|&column| self.push(column, costs));
        }
        let value = |column: usize| costs[column] - potentials[column];
        if self.floor > cut {
            self.floor = least;
        } else if least < cut {
            let mut below = Vec::new();
            scan::list_up_to(costs, potentials, cut.next_down(), &mut below);
            if below.len() >= SAMPLED {
                found.clone_from(&below);
                self.floor =
                    value(*below.select_nth_unstable_by(SAMPLED - 1, |&a, &b| value(a).total_cmp(&value(b))).1);
                found.retain(|&column| value(column) == self.floor);
                below.retain(|&column| value(column) < self.floor);
                below.sort_unstable();
            }
            below.into_iter().for_each(|column| self.push(column, costs));
        }
        for column in sample(row, SAMPLED - self.length, found) {
            if value(column) >= self.floor {
                self.push(column, costs);
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, column: usize, costs: &[f64]) {
        (self.columns[self.length], self.costs[self.length]) = (column as u32, costs[column]);
        self.length += 1;
    }
}

/// Each row samples in its own way, so that between them the lists reach every tied column.
fn sample(row: usize, places: usize, ties: &[usize]) -> impl Iterator<Item = usize> {
    let places = places.min(ties.len()) as u64;
    let stride = ((ties.len() as u64) << 32) / places.max(1);
    (0..places).map(move |place| {
        let (start, end) = ((place * stride) >> 32, ((place + 1) * stride) >> 32);
        let offset = (u64::from(scramble(row * CAPACITY + place as usize)) * (end - start)) >> 32;
        ties[(start + offset) as usize]
    })
}

/// 2^32 over the golden ratio, whose multiples are spread as evenly as any.
pub const GOLDEN: u32 = 0x9E37_79B9;

fn scramble(index: usize) -> u32 {
    let mixed = (index as u32).wrapping_mul(GOLDEN);
    (mixed ^ (mixed >> 15)).wrapping_mul(GOLDEN)
}
