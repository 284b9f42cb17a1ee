//! Whether the tempting way to draw lines, through the most zeros first, is bound to draw too many.

use std::collections::HashSet;

use crate::problem::Side;
use crate::step::{CellSet, Matching, Place};

/// True if no way of breaking ties gives a smallest cover.
pub fn defeats_fullest_first(zeros: &CellSet) -> bool {
    let places: Vec<Place> = zeros.places().collect();
    !can_finish(zeros.shape(), &places, fewest_lines(zeros.shape(), &places), &mut HashSet::new())
}

fn fewest_lines(shape: (usize, usize), zeros: &[Place]) -> usize {
    let mut cells = CellSet::empty(shape);
    zeros.iter().for_each(|&place| cells.insert(place));
    Matching::empty(shape).complete(&cells).size()
}

/// Whether fullest lines can cover these zeros with `needed` lines, which is the fewest possible.
fn can_finish(shape: (usize, usize), zeros: &[Place], needed: usize, tried: &mut HashSet<Vec<Place>>) -> bool {
    let is_on = |(side, index): (Side, usize), place: &Place| side.pick(place.0, place.1) == index;
    let lines =
        Side::BOTH.into_iter().flat_map(|side| (0..side.pick(shape.0, shape.1)).map(move |index| (side, index)));
    let counted: Vec<_> = lines.map(|line| (line, zeros.iter().filter(|place| is_on(line, place)).count())).collect();
    let most = counted.iter().map(|&(_, count)| count).max().unwrap_or(0);
    // With at most two zeros a line they form paths and rings, where a right choice is always among the fullest.
    most <= 2
        || counted.iter().filter(|&&(_, count)| count == most).any(|&(line, _)| {
            let rest: Vec<Place> = zeros.iter().copied().filter(|place| !is_on(line, place)).collect();
            tried.insert(rest.clone())
                && fewest_lines(shape, &rest) < needed
                && can_finish(shape, &rest, needed - 1, tried)
        })
}
