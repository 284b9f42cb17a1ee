//! What the two exact methods show alike: the table as given and as prepared, and how a cell got its value.

use super::{Cell, Entry, Heat, Margin, Mark, MarkedTable, words};
use crate::problem::{Number, Side, Sides, Value, total};
use crate::solve::Shortfall;
use crate::step::{Costs, Place, Potentials};

pub const MISSED_OPTIMUM: &str = "Stopped by rounding";
/// The share of the costs in use by which a run in floats may miss the verified optimum.
const AGREEMENT: f64 = 1e-9;

/// What to say instead of calling a run's last plan optimal, if its total is not the verified optimum.
/// `terms` are each used cell's minimised cost times its mass.
pub fn shortcoming<N: Number>(costs: &Costs<N>, terms: Vec<N>) -> Option<words::Story> {
    let (problem, size) = (costs.problem(), terms.iter().map(|term| term.to_f64().abs()).sum::<f64>());
    let reached = problem.restore_sign(total(terms).to_value());
    let verdict = match costs.verified_optimum() {
        Some(optimum) => match &reached - optimum {
            Value::Float(gap) if gap.abs() <= AGREEMENT * size => return None,
            gap if gap.is_zero() => return None,
            _ => format!("the verified optimum is {optimum}, whose plan couplet solve gives"),
        },
        None => "it could not be verified".to_owned(),
    };
    let sentences = vec![
        format!("The steps end at a {} of {reached}, but {verdict}.", words::measure(problem)),
        "The numbers differ too much in size for 64-bit floats to follow every step.".to_owned(),
    ];
    Some((MISSED_OPTIMUM.to_owned(), sentences))
}

/// The user's own table, without dummies.
pub fn given<N: Number>(costs: &Costs<N>) -> MarkedTable<'_> {
    let problem = costs.problem();
    let title = if problem.maximizes() { "Values" } else { "Costs" };
    let heat = move |row, cells: &mut [f64]| {
        for (cell, &cost) in cells.iter_mut().zip(costs.rough_row(row)) {
            *cell = if cost == f64::INFINITY { cost } else { problem.signed(cost) };
        }
    };
    let cell = |row, column| Cell::plain(problem.cost(row, column));
    MarkedTable::new(title, problem.shape(), cell, Heat::Rows(Box::new(heat)))
}

/// A cost to minimise as a textbook writes it: when maximising, what the cell falls short of the largest.
pub fn prepared_cost<N: Number>(costs: &Costs<N>, (row, column): Place) -> Option<Value> {
    costs.cost(row, column).map(|cost| (costs.offset() + cost).to_value())
}

/// The table that the method starts from.
pub fn prepared<N: Number>(costs: &Costs<N>) -> MarkedTable<'_> {
    let title = if costs.problem().maximizes() { "Regrets" } else { "Costs" };
    let shift = Sides::from_fn(|side| vec![side.pick(-costs.offset().to_f64(), 0.0); costs.count(side)]);
    let cell = move |row, column| Cell::plain(prepared_cost(costs, (row, column)));
    MarkedTable::new(title, costs.shape(), cell, heat(costs, shift))
}

/// Adds the margins `f` and `g`.
pub fn with_potentials<'a>(
    mut table: MarkedTable<'a>,
    cell: impl Fn(Side, usize) -> Cell + Clone + 'a,
) -> MarkedTable<'a> {
    for (side, cell) in [(Side::Rows, cell.clone()), (Side::Columns, cell)] {
        table.margins[side].push(Margin::new(side.pick("f", "g"), move |index| cell(side, index)));
    }
    table
}

/// Ticks the stuck lines and those that they reach, and marks the cells where they meet.
pub fn with_shortfall<'a>(
    table: MarkedTable<'a>,
    Shortfall { side, stuck, reached, .. }: &Shortfall,
) -> MarkedTable<'a> {
    let (rows, columns) = side.pick((stuck.clone(), reached.clone()), (reached.clone(), stuck.clone()));
    let ticks = Sides { rows: rows.clone(), columns: columns.clone() };
    let focus = Some((rows.first().copied().unwrap_or(0), columns.first().copied().unwrap_or(0)));
    let is_met = move |(row, column): Place| rows.binary_search(&row).is_ok() && columns.binary_search(&column).is_ok();
    MarkedTable { ticks, focus, ..table.marking(move |place| is_met(place).then_some(Mark::Alert)) }
}

/// `c - f - g` for a heat map.
pub fn reduced_heat<N: Number>(potentials: &Potentials<N>) -> Heat<'_> {
    let costs = potentials.costs();
    let rough = |side| (0..costs.count(side)).map(|index| potentials.shifted(side, index, N::ZERO).to_f64()).collect();
    heat(costs, Sides::from_fn(rough))
}

fn heat<N: Number>(costs: &Costs<N>, taken: Sides<Vec<f64>>) -> Heat<'_> {
    Heat::Rows(Box::new(move |row, cells| {
        let (stored, f) = (costs.rough_row(row), taken.rows[row]);
        for ((cell, cost), g) in cells.iter_mut().zip(stored).zip(&taken.columns) {
            *cell = cost - f - g;
        }
        for (cell, g) in cells.iter_mut().zip(&taken.columns).skip(stored.len()) {
            *cell = -f - g;
        }
    }))
}

/// The title and the sentences of the step that adds dummies or turns a maximum into a minimum.
pub fn preparation<N: Number>(costs: &Costs<N>) -> words::Story {
    let problem = costs.problem();
    let mut sentences = Vec::from_iter(problem.surplus().map(|surplus| words::surplus(problem, &surplus)));
    if problem.maximizes() {
        let largest = words::number(&costs.offset().to_value());
        sentences.push(format!("To maximise, subtract every entry from the largest, {largest}."));
        sentences.push("Each cell now holds a regret, and the least total regret is the greatest total value.".into());
    }
    if costs.dummy_side().is_some() {
        sentences.push("A dummy's entries are all alike, so it favours no choice over another.".into());
    }
    let dummies = costs.dummy_side().map(|side| (side, costs.count(side) - problem.count(side)));
    let title = match (dummies, problem.maximizes()) {
        (None, _) => "Turn values into regrets".to_owned(),
        (Some((side, 1)), false) => format!("Add a dummy {}", side.noun()),
        (Some((side, _)), false) => format!("Add dummy {}s", side.noun()),
        (Some(_), true) => "Balance, and turn values into regrets".to_owned(),
    };
    (title, sentences)
}

/// What the user wrote in a cell, and what preparing made of it.
pub fn origin<N: Number>(costs: &Costs<N>, (row, column): Place, is_prepared: bool) -> Vec<String> {
    let problem = costs.problem();
    let Some(cost) = costs.cost(row, column) else { return vec!["forbidden: no plan may use this cell".to_owned()] };
    let given = problem.restore_sign(cost.to_value());
    let is_dummy = costs.is_dummy(Side::Rows, row) || costs.is_dummy(Side::Columns, column);
    let noun = if problem.maximizes() { "value" } else { "cost c" };
    let mut lines = vec![format!("{noun} = {given}{}", if is_dummy { ", as for every dummy" } else { "" })];
    if problem.maximizes() && is_prepared {
        let terms = [costs.offset().to_value().into(), given.into()];
        lines.push(format!("regret c = {}", difference(&terms, &prepared_cost(costs, (row, column)).into())));
    }
    lines
}

/// "7 - 5 - (-1) = 3".
pub fn difference(terms: &[Entry], result: &Entry) -> String {
    let written = terms[..1].iter().map(Entry::brief).chain(terms[1..].iter().map(words::bracketed));
    format!("{} = {}", written.collect::<Vec<_>>().join(" - "), result.brief())
}
