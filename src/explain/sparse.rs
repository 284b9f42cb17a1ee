//! A scene whose plan uses few cells, as the two exact methods' plans do.

use std::collections::HashMap;

use super::{Cell, Heat, Marginal, Mark, MarkedTable, Scene, words};
use crate::problem::{Number, Side, Sides, Value};
use crate::step::{Costs, Place, StepKind};

/// The cells of a plan that hold something, even if it is zero.
pub type Filled<N> = Vec<(Place, N, Mark)>;

/// A scene with no figures or detail yet. The `sentences` that do not fit its text become remarks.
pub fn scene<'a, N: Number>(
    kind: StepKind,
    (title, sentences): words::Story,
    matrix: MarkedTable<'a>,
    costs: &Costs<N>,
    filled: Filled<N>,
) -> Scene<'a> {
    let mut sums = Sides::from_fn(|side| vec![N::ZERO; matrix.size[side]]);
    for ((row, column), mass, _) in &filled {
        sums.rows[*row] += mass;
        sums.columns[*column] += mass;
    }
    let marginals = Sides::from_fn(|side: Side| {
        let marginal = |(sum, target): (&N, &N)| {
            let error = sum.clone() - target;
            let error = if error.is_zero_at(target.to_f64()) { 0.0 } else { error.to_f64() };
            Marginal { sum: sum.to_value().into(), target: target.to_value().into(), error }
        };
        sums[side].iter().zip(costs.masses(side)).map(marginal).collect()
    });

    let used = filled.iter().filter(|(_, mass, _)| *mass > N::ZERO);
    let heat = Heat::Sparse(used.map(|((row, column), mass, _)| (*row, *column, mass.to_f64())).collect());
    let cells: HashMap<Place, Cell> =
        filled.into_iter().map(|(place, mass, mark)| (place, Cell::new(mass.to_value(), mark))).collect();
    let cell = move |row, column| cells.get(&(row, column)).cloned().unwrap_or(Cell::new(Value::ZERO, Mark::Spent));
    let mut plan = MarkedTable::new("Plan", (matrix.size.rows, matrix.size.columns), cell, heat);
    plan.focus = matrix.focus;

    let (text, remarks) = words::fit(sentences);
    Scene { kind, title, text, remarks, matrix, plan, marginals, figures: Vec::new(), detail: None }
}
