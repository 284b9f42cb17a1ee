//! The pairs that a working's last lines name with arrows.

use crate::problem::{Problem, Side};
use crate::step::Place;

/// The cells of a list such as "Ann -> Paint, Bo -> Sand (6)", in the problem's own labels. `first` is the side before
/// the arrow.
pub fn named(ending: &str, problem: &Problem, first: Side) -> Vec<Place> {
    let line = |side: Side, name: &str| {
        (0..problem.count(side)).find(|&index| problem.label(side, index).eq_ignore_ascii_case(name.trim()))
    };
    let cell = |clause: &str| {
        let (from, to) = clause.split_once('→')?;
        Some(first.cell(line(first, from)?, line(first.other(), to.trim_end().trim_end_matches('.'))?))
    };
    ending.replace("->", "→").split([',', ';', ':', '(', '=', '\n']).filter_map(cell).collect()
}
