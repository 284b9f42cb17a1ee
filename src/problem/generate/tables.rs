//! Generated cost tables.

use ndarray::Array2;

use super::Random;
use crate::problem::{MAX_EXACT_CELLS, Problem, ProblemBuilder, Value};

/// Masses come in multiples of this, as they do in textbooks.
const LOT: i64 = 5;
/// The mean number of lots on each line of the longer side.
const LOTS_PER_LINE: usize = 5;

/// The range grows with the table, or a large one would be mostly ties.
pub fn integers(shape: (usize, usize), random: &mut Random) -> ProblemBuilder {
    let largest = (4 * shape.0.max(shape.1)).max(20) as i64;
    whole_numbers(shape, |_| random.whole(1..=largest))
}

pub fn uniform(shape: (usize, usize), random: &mut Random) -> ProblemBuilder {
    Problem::from_costs(Array2::from_shape_simple_fn(shape, || random.unit()))
}

pub fn ties(shape: (usize, usize), random: &mut Random) -> ProblemBuilder {
    whole_numbers(shape, |_| random.whole(1..=4))
}

pub fn machol_wien(shape: (usize, usize)) -> ProblemBuilder {
    whole_numbers(shape, |(row, column)| ((row + 1) * (column + 1)) as i64)
}

pub fn transport((rows, columns): (usize, usize), random: &mut Random) -> ProblemBuilder {
    let (costs, lots) = (integers((rows, columns), random), LOTS_PER_LINE * rows.max(columns));
    costs.supply(deal(lots, rows, random)).demand(deal(lots, columns, random))
}

/// Deals one lot to every line, and the rest at random.
fn deal(lots: usize, lines: usize, random: &mut Random) -> Vec<Value> {
    let mut masses = vec![LOT; lines];
    (lines..lots).for_each(|_| masses[random.below(lines)] += LOT);
    masses.into_iter().map(Value::from).collect()
}

/// Exact at classroom size; a larger table never passes through fractions.
fn whole_numbers(shape: (usize, usize), mut cost: impl FnMut((usize, usize)) -> i64) -> ProblemBuilder {
    if shape.0 * shape.1 <= MAX_EXACT_CELLS {
        Problem::from_values(Array2::from_shape_fn(shape, |cell| Some(cost(cell).into())))
    } else {
        Problem::from_costs(Array2::from_shape_fn(shape, |cell| cost(cell) as f64))
    }
}
