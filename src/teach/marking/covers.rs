//! The lines that a student may have drawn, which a typed table does not show.

use std::cmp::Ordering;

use super::table::{self, Table};
use crate::problem::{Side, Sides};
use crate::step::{CellSet, Cover, Matching};

/// With no more lines than this, every smallest cover is tried: a small table has too few cells to outvote a slip.
const MOST_LINES_TO_ENUMERATE: usize = 8;

/// The covers worth trying, legal or not, in time polynomial in the size of the table.
pub fn likely(before: &Table, written: &Table, zeros: &CellSet, matching: &Matching) -> Vec<Cover> {
    let mut covers = vec![voted(before, written, Ordering::Greater), unlowered(before, written)];
    if table::has_negative(before) {
        covers.push(voted(before, written, Ordering::Less));
    }
    if matching.size() <= MOST_LINES_TO_ENUMERATE {
        covers.extend(smallest(zeros, matching));
    }
    covers
}

/// A smallest cover has one line through each cell of a largest matching, and no other line.
fn smallest(zeros: &CellSet, matching: &Matching) -> impl Iterator<Item = Cover> {
    let covers = (0..1usize << matching.size()).map(|choices| {
        let lines = Sides::from_fn(|side| {
            let chosen = matching.pairs().enumerate().filter(|(pair, _)| choices >> pair & 1 == side.pick(0, 1));
            chosen.map(|(_, (row, column))| side.pick(row, column)).collect()
        });
        Cover::new(zeros.shape(), &lines)
    });
    covers.filter(|cover| zeros.places().all(|place| cover.lines_through(place) > 0))
}

/// The lines in which nothing has fallen, whatever was done to their entries.
fn unlowered(before: &Table, written: &Table) -> Cover {
    let has_fallen = |(place, entry)| written[place].as_ref().is_some_and(|after| after < entry);
    let lines = Sides::from_fn(|side| {
        (0..table::count(before, side)).filter(|&index| !table::line(before, side, index).any(has_fallen)).collect()
    });
    Cover::new(before.dim(), &lines)
}

/// Settles the lines one at a time, the surest first. A cell that fell votes for neither of its lines and one that
/// rose for both; one that stayed votes for just one, so it counts once the other is settled. A right adjustment
/// casts no wrong vote. `delta` is the sign of the amount subtracted.
fn voted(before: &Table, written: &Table, delta: Ordering) -> Cover {
    let change = |place| Some(before[place].as_ref()?.cmp(written[place].as_ref()?));
    let mut votes = Sides::from_fn(|side| vec![0i64; table::count(before, side)]);
    for ((row, column), _) in table::numbers(before) {
        let vote = change((row, column)).map_or(0, |change| -(change as i64) * delta as i64);
        votes.rows[row] += vote;
        votes.columns[column] += vote;
    }
    let mut open: Vec<(Side, usize)> =
        Side::BOTH.into_iter().flat_map(|side| (0..votes[side].len()).map(move |index| (side, index))).collect();
    let mut lines: Sides<Vec<usize>> = Sides::default();
    while let Some(surest) = (0..open.len()).max_by_key(|&at| votes[open[at].0][open[at].1].abs()) {
        let (side, index) = open.swap_remove(surest);
        let is_drawn = votes[side][index] > 0;
        lines[side].extend(is_drawn.then_some(index));
        for (other, vote) in votes[side.other()].iter_mut().enumerate() {
            if change(side.cell(index, other)) == Some(Ordering::Equal) {
                *vote += if is_drawn { -1 } else { 1 };
            }
        }
    }
    Cover::new(before.dim(), &lines)
}
