//! Accounts of a step as a copy, a preparation, or the subtraction of row and column minima.

use super::preparation::Prepared;
use super::slip::{Cause, Mistake};
use super::step::{Account, Action, Step};
use super::table::{self, Table};
use crate::problem::{Exact, Side};
use crate::step::Place;

const ORDERS: [&[Side]; 4] =
    [&[Side::Rows], &[Side::Columns], &[Side::Rows, Side::Columns], &[Side::Columns, Side::Rows]];

/// Every account that draws no lines, those with fewer operations first.
pub fn accounts(step: Step<'_>) -> impl Iterator<Item = Account> {
    let copies = Prepared::all(step).map(move |prepared| {
        let differences = table::differences(&prepared.table, step.written);
        let mistakes = differences.map(|place| Mistake::at(prepared.cause(place), place, &prepared.table)).collect();
        account(step, &prepared, &[], mistakes)
    });
    let reductions = ORDERS.into_iter().flat_map(move |order| {
        Prepared::all(step).flat_map(move |prepared| {
            let ways = match *order {
                [first, _] => both_sides(step, &prepared.table, first),
                _ => vec![one_side(step, &prepared.table, order[0])],
            };
            ways.into_iter().map(move |mistakes| account(step, &prepared, order, mistakes))
        })
    });
    copies.chain(reductions)
}

fn account(step: Step<'_>, prepared: &Prepared, order: &'static [Side], mut mistakes: Vec<Mistake>) -> Account {
    let is_wrong_way = match prepared.is_converted() {
        true => !step.stage.must_convert && step.stage.has_direction,
        false => step.stage.faces_wrong_way() && !order.is_empty(),
    };
    if is_wrong_way {
        mistakes.insert(0, Mistake::new(Cause::WrongDirection, None));
    }
    Account {
        action: if order.is_empty() { Action::Prepare } else { Action::Reduce(order) },
        mistakes,
        right: order.iter().fold(prepared.table.clone(), |table, &side| less(&table, side, &minima(&table, side))),
        must_convert: step.stage.must_convert && !prepared.is_converted() && order.is_empty(),
    }
}

fn minima(table: &Table, side: Side) -> Vec<Exact> {
    let minimum = |index| table::smallest(table::line(table, side, index)).map(|(_, minimum)| minimum.clone());
    (0..table::count(table, side)).map(|index| minimum(index).unwrap_or_default()).collect()
}

fn less(table: &Table, side: Side, amounts: &[Exact]) -> Table {
    table::lowered(table, |(row, column)| amounts[side.pick(row, column)].clone())
}

/// What most of a line's cells have fallen by.
fn taken(before: &Table, written: &Table, side: Side, index: usize) -> Option<Exact> {
    table::commonest(table::line(before, side, index).filter_map(|(place, _)| table::fall(before, written, place)))
}

fn one_side(step: Step<'_>, before: &Table, side: Side) -> Vec<Mistake> {
    (0..table::count(before, side)).flat_map(|index| one_line(step, before, side, index)).collect()
}

/// The cells that are wrong, or else a wrong amount if that explains the line with fewer mistakes.
fn one_line(step: Step<'_>, before: &Table, side: Side, index: usize) -> Vec<Mistake> {
    let cells = table::line(before, side, index);
    let taken = taken(before, step.written, side, index);
    let Some((lowest, minimum)) = step.minimum(cells.clone(), taken.as_ref()) else { return Vec::new() };
    let mistake = |cause, place: Place, amount: &Exact| Mistake {
        right: before[place].as_ref().map(|entry| entry - amount),
        ..Mistake::new(cause, Some(place))
    };
    let wrong_cells = |amount: &Exact| -> Vec<Mistake> {
        let cause = if amount.is_zero() { Cause::Copying } else { Cause::ReductionArithmetic };
        let is_wrong = |&place: &Place| table::fall(before, step.written, place).as_ref() != Some(amount);
        let places = cells.clone().map(|(place, _)| place).filter(is_wrong);
        places.map(|place| mistake(cause.clone(), place, amount)).collect()
    };
    let with_minimum = wrong_cells(minimum);
    let Some(taken) = taken.filter(|taken| taken != minimum) else { return with_minimum };

    // One misread entry can change the minimum, and so the whole line, which then still has its zero.
    let mut with_taken = wrong_cells(&taken);
    let has_its_zero =
        table::smallest(table::line(step.written, side, index)).is_some_and(|(_, least)| least.is_zero());
    let misread = with_taken.pop_if(|_| has_its_zero).and_then(|mistake| mistake.place);
    with_taken.insert(0, mistake(Cause::WrongMinimum(side), misread.unwrap_or(lowest), minimum));
    if with_taken.len() < with_minimum.len() { with_taken } else { with_minimum }
}

/// The mistakes if the first side lost its minima, and if it lost the amounts that best fit the table.
fn both_sides(step: Step<'_>, before: &Table, first: Side) -> Vec<Vec<Mistake>> {
    let fit = |table: &Table, side| -> Vec<Exact> {
        (0..table::count(table, side))
            .map(|index| taken(table, step.written, side, index).unwrap_or_default())
            .collect()
    };
    let (second, right_amounts) = (first.other(), minima(before, first));
    let reduced = less(before, first, &right_amounts);
    let amounts = fit(&less(before, second, &fit(&reduced, second)), first);

    let wrong_lines = (0..amounts.len()).filter(|&index| amounts[index] != right_amounts[index]);
    let lowest = wrong_lines.filter_map(|index| table::smallest(table::line(before, first, index)));
    let mut fitted: Vec<_> =
        lowest.map(|(place, _)| Mistake::at(Cause::WrongMinimum(first), place, &reduced)).collect();
    let shifted = less(before, first, &amounts);
    fitted.extend(one_side(step, &shifted, second));

    // Any amounts at all give an equivalent table. One that is reduced, and further than usual, has leapt ahead.
    let sum = |table: &Table| table::numbers(table).fold(Exact::ZERO, |sum, (_, entry)| sum + entry);
    let has_leapt = table::is_reduced(step.written)
        && table::differences(&less(&shifted, second, &fit(&shifted, second)), step.written).next().is_none()
        && sum(step.written) < sum(&less(&reduced, second, &minima(&reduced, second)));
    vec![
        one_side(step, &reduced, second),
        if has_leapt { vec![Mistake::new(Cause::SkippedSteps, None)] } else { fitted },
    ]
}
