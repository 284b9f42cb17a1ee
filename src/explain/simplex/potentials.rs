//! How the potentials are found: one equation `f + g = c` at a time, outwards from the first row.

use std::collections::HashMap;

use super::{cost, cost_table, potential};
use crate::explain::{Cell, Entry, Mark, Scene, opening, words};
use crate::problem::{Number, Side};
use crate::step::simplex::{Line, Simplex};

/// The most equations that get a page each.
const TOLD_SINGLY: usize = 30;

pub fn page<N: Number>(state: &Simplex<N>, index: usize) -> Option<Scene<'_>> {
    let (problem, basis) = (state.costs().problem(), state.basis());
    let order = solving_order(state);
    let &line = order.get(index)?;
    let name = |(side, index): Line| format!("{}({})", side.pick("f", "g"), words::label(problem, side, index));
    let place = basis.held_by(line).map(|basic| basic.place);

    let mut story = match place.zip(basis.parent(line)) {
        Some((place, parent)) => {
            let terms = [cost(state, place), potential(state, parent)].map(Entry::from);
            let working = opening::difference(&terms, &potential(state, line).into());
            let sentence = format!(
                "Cell {} is boxed and {} is known, so {} = c - {} = {working}.",
                words::cell(problem, place),
                name(parent),
                name(line),
                name(parent)
            );
            (format!("Find {}", name(line)), vec![sentence])
        }
        None => {
            let sentences = vec![
                "Each boxed cell gives one equation, f + g = c, and there is one potential more than there are boxes."
                    .to_owned(),
                format!("So one is free: set {} = 0. Any other number would give the same reduced costs.", name(line)),
            ];
            ("Fix one potential".to_owned(), sentences)
        }
    };
    if index + 1 == order.len() {
        let rest = state.costs().count(Side::Rows) + state.costs().count(Side::Columns) - order.len();
        story
            .1
            .extend((rest > 0).then(|| format!("The same rule gives the other {}.", words::count(rest, "potential"))));
        story.1.push("Then each empty cell's reduced cost is c - f - g.".to_owned());
    }

    let known = order[..index].to_vec();
    let mut table = cost_table(state, move |at| (Some(at) == place).then_some(Mark::Key));
    table.focus = place;
    let table = opening::with_potentials(table, move |side, index| match (side, index) {
        shown if shown == line => Cell::new(potential(state, shown), Mark::Key),
        shown if known.contains(&shown) => Cell::plain(potential(state, shown)),
        _ => Cell::default(),
    });
    Some(super::page(state, story, table, HashMap::new()))
}

/// The first lines whose potentials become known, each after its parent.
fn solving_order<N: Number>(state: &Simplex<N>) -> Vec<Line> {
    let mut order = vec![(Side::Rows, 0)];
    for next in 0..TOLD_SINGLY {
        let Some(&parent) = order.get(next) else { break };
        let across = (0..state.costs().count(parent.0.other())).map(|index| (parent.0.other(), index));
        order.extend(across.filter(|&line| state.basis().parent(line) == Some(parent)));
    }
    order.truncate(TOLD_SINGLY + 1);
    order
}
