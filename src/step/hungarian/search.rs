//! Finding minima and zeros without reading the whole table at every step.

use rayon::prelude::*;

use crate::problem::{Number, Side};
use crate::step::cell_set::ColumnSet;
use crate::step::wide::Wide;
use crate::step::{CellSet, Cover, Place, Potentials};

/// The smallest reduced cost of a line, and where it is. `None` if every cell is forbidden.
type Minimum<N> = Option<(Wide<N>, Place)>;

/// The first smallest entry of each line of a side. No entry is below `floor`.
pub fn minima<N: Number>(potentials: &Potentials<N>, side: Side, floor: &Wide<N>) -> Vec<Minimum<N>> {
    let all = Vec::from_iter(0..potentials.costs().count(side));
    if side == Side::Rows {
        let ceilings = potentials.ceilings(Side::Columns);
        return all.par_iter().with_min_len(64).map(|&row| row_minimum(potentials, row, &ceilings, floor)).collect();
    }
    let mut minima = vec![None; all.len()];
    lower_column_minima(potentials, &all, &all, floor, &mut minima);
    minima
}

fn row_minimum<N: Number>(potentials: &Potentials<N>, row: usize, ceilings: &[f64], floor: &Wide<N>) -> Minimum<N> {
    let (rough, f) = (potentials.costs().rough_row(row), potentials.ceiling(&potentials.values.rows[row]));
    let (mut best, mut limit) = (None, f64::INFINITY);
    for (column, g) in ceilings.iter().enumerate() {
        if rough.get(column).unwrap_or(&0.0) - f <= g + limit {
            limit = offer(potentials, (row, column), floor, &mut best);
        }
    }
    best
}

/// Lowers each of `columns`' minimum to its smallest entry in `rows`, reading the table in its stored order.
fn lower_column_minima<N: Number>(
    potentials: &Potentials<N>,
    rows: &[usize],
    columns: &[usize],
    floor: &Wide<N>,
    minima: &mut [Minimum<N>],
) {
    if rows.is_empty() || columns.is_empty() {
        return;
    }
    let g = |column: usize| potentials.ceiling(&potentials.values.columns[column]);
    let bar_of = |&column: &usize| g(column) + limit(potentials, floor, &minima[column]);
    let mut bars: Vec<f64> = columns.iter().map(bar_of).collect();
    for &row in rows {
        let (rough, f) = (potentials.costs().rough_row(row), potentials.ceiling(&potentials.values.rows[row]));
        for (&column, bar) in columns.iter().zip(&mut bars) {
            if rough.get(column).unwrap_or(&0.0) - f <= *bar {
                *bar = g(column) + offer(potentials, (row, column), floor, &mut minima[column]);
            }
        }
    }
}

/// Makes a cell the minimum if it is smaller, and returns the new [`limit`].
fn offer<N: Number>(potentials: &Potentials<N>, place: Place, floor: &Wide<N>, best: &mut Minimum<N>) -> f64 {
    if let Some(reduced) = potentials.precise(place)
        && best.as_ref().is_none_or(|(least, _)| reduced < *least)
    {
        *best = Some((reduced, place));
    }
    limit(potentials, floor, best)
}

/// The most that a cell's rough reduced cost can be if it is to beat `best`.
fn limit<N: Number>(potentials: &Potentials<N>, floor: &Wide<N>, best: &Minimum<N>) -> f64 {
    match best {
        None => f64::INFINITY,
        Some((least, _)) if least <= floor => f64::NEG_INFINITY,
        Some((least, _)) => potentials.ceiling(least),
    }
}

/// The zeros, and each uncovered column's smallest uncovered entry, carried from one cover to the next.
#[derive(Clone, Debug)]
pub struct Search<N> {
    pub zeros: CellSet,
    /// The cover that `slack` was found under.
    pub cover: Option<Cover>,
    slack: Vec<Minimum<N>>,
}

impl<N: Number> Search<N> {
    pub fn new(potentials: &Potentials<N>) -> Self {
        Search { zeros: potentials.zeros(), cover: None, slack: vec![None; potentials.costs().count(Side::Columns)] }
    }

    /// The first cell with the smallest entry that `cover` leaves, unless all that it leaves are forbidden.
    pub fn smallest_uncovered(&mut self, potentials: &Potentials<N>, cover: &Cover) -> Option<Place> {
        let earlier = self.cover.replace(cover.clone());
        let was_covered = |side, index| earlier.as_ref().is_none_or(|earlier| earlier.has(side, index));
        let (rows, columns) = (cover.uncovered(Side::Rows), cover.uncovered(Side::Columns));

        // An adjustment moves all uncovered rows alike, so a column's smallest entry stays where it was.
        let (lost, kept): (Vec<usize>, Vec<usize>) = columns.iter().partition(|&&column| {
            was_covered(Side::Columns, column)
                || self.slack[column].as_ref().is_some_and(|(_, (row, _))| cover.has(Side::Rows, *row))
        });
        lost.iter().for_each(|&column| self.slack[column] = None);
        let new_rows: Vec<usize> = rows.iter().copied().filter(|&row| was_covered(Side::Rows, row)).collect();
        lower_column_minima(potentials, &rows, &lost, &Wide::ZERO, &mut self.slack);
        lower_column_minima(potentials, &new_rows, &kept, &Wide::ZERO, &mut self.slack);

        let candidates = columns.iter().filter_map(|&column| self.slack[column].as_ref());
        candidates.reduce(|best, next| if next < best { next } else { best }).map(|&(_, place)| place)
    }

    /// Follows an adjustment by `delta`, the entry at `smallest`, which `potentials` have already made.
    pub fn adjust(&mut self, potentials: &Potentials<N>, cover: &Cover, delta: &Wide<N>, smallest: Place) {
        let size = self.slack.len();
        let uncovered = ColumnSet::from_fn(size, |column| !cover.has(Side::Columns, column));
        let mut with_zeros = Vec::new();
        for column in cover.uncovered(Side::Columns) {
            let Some((slack, place)) = &mut self.slack[column] else { continue };
            *slack = slack.minus(delta);
            if potentials.is_dust(*place, slack) {
                with_zeros.push((column, potentials.ceiling(&potentials.values.columns[column])));
            }
        }
        for row in 0..size {
            if cover.has(Side::Rows, row) {
                self.zeros.keep_only(row, &uncovered);
            } else {
                potentials.for_each_zero(row, &with_zeros, |column| self.zeros.insert((row, column)));
            }
        }
        // A new zero at every adjustment is what ends the run, so it must not depend on rounding.
        self.zeros.insert(smallest);
    }
}
