//! What a student may do to a table before reducing it: convert it, and add dummies, with any constants.
//!
//! The table so prepared may not be written down, so its constants are worked back from the one that is.

use super::slip::Cause;
use super::step::Step;
use super::table::{self, Table};
use crate::problem::{Exact, Side};
use crate::step::Place;

/// A table ready to be reduced, in the shape of the written one.
pub struct Prepared {
    pub table: Table,
    /// The shape before any dummies were added.
    shape: (usize, usize),
    change: Change,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    None,
    /// Every entry is subtracted from a constant.
    Convert,
    /// A constant is added, to be rid of negative entries.
    Shift,
}

impl Prepared {
    /// Every likely preparation, the plainest first.
    pub fn all(step: Step<'_>) -> impl Iterator<Item = Prepared> {
        let Step { before, written, stage, .. } = step;
        let shape = (before.nrows().min(written.nrows()), before.ncols().min(written.ncols()));
        let kept = Table::from_shape_fn(shape, |place| before[place].clone());
        let may_shift = stage.is_preparing() && table::has_negative(before);
        let changes = [(Change::None, true), (Change::Convert, stage.is_preparing()), (Change::Shift, may_shift)];
        changes.into_iter().filter(|&(_, is_open)| is_open).flat_map(move |(change, _)| {
            let tables = padded(changed(&kept, change, written), written);
            tables.into_iter().map(move |table| Prepared { table, shape, change })
        })
    }

    pub fn is_converted(&self) -> bool {
        self.change == Change::Convert
    }

    /// Why a cell would differ from the one prepared.
    pub fn cause(&self, (row, column): Place) -> Cause {
        match self.change {
            _ if row >= self.shape.0 || column >= self.shape.1 => Cause::UnevenDummy,
            Change::None => Cause::Copying,
            Change::Convert | Change::Shift => Cause::ConversionArithmetic,
        }
    }
}

fn changed(before: &Table, change: Change, written: &Table) -> Table {
    let signed = match change {
        Change::None => return before.clone(),
        Change::Convert => before.map(|entry| entry.as_ref().map(|entry| -entry)),
        Change::Shift => before.clone(),
    };
    let constant = usual_fall(&signed, written).unwrap_or_default();
    table::lowered(&signed, |_| constant.clone())
}

fn usual_fall(before: &Table, written: &Table) -> Option<Exact> {
    table::commonest(table::numbers(before).filter_map(|(place, _)| table::fall(before, written, place)))
}

/// The table with the dummies that `written` has, once for each cost that they may have had.
fn padded(real: Table, written: &Table) -> Vec<Table> {
    let Some(side) = Side::BOTH.into_iter().find(|&side| table::count(&real, side) < table::count(written, side))
    else {
        return vec![real];
    };
    let with_dummies = |cost: &dyn Fn(usize) -> Option<Exact>| {
        Table::from_shape_fn(written.dim(), |(row, column)| match real.get((row, column)) {
            Some(entry) => entry.clone(),
            None => cost(side.pick(row, column)).or(Some(Exact::ZERO)),
        })
    };
    let as_written = |dummy| table::commonest(table::line(written, side, dummy).map(|(_, entry)| entry.clone()));

    // Once the lines across the dummies are reduced, each has lost either the dummies' cost or its own minimum.
    let above_minimum = table::line(written, side, table::count(&real, side)).filter_map(|((row, column), entry)| {
        Some(table::smallest(table::line(&real, side.other(), side.pick(column, row)))?.1 + entry)
    });
    let mut costs: Vec<Exact> = above_minimum.chain(usual_fall(&real, written)).collect();
    costs.extend(table::smallest(table::numbers(&real)).map(|(_, least)| least.clone()));
    costs.sort();
    costs.dedup();
    let hidden = costs.iter().map(|cost| with_dummies(&|_| Some(cost.clone())));
    std::iter::once(with_dummies(&as_written)).chain(hidden).collect()
}
