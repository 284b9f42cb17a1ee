//! Accounts of a step as lines through the zeros and an adjustment by delta.

use super::covers;
use super::slip::{Cause, Mistake};
use super::step::{Account, Action, Step};
use super::table::{self, Table};
use crate::problem::{Exact, Side};
use crate::step::{CellSet, Cover, Place};

/// An adjustment takes delta from every entry, and gives it back to the covered rows and to the covered columns.
/// Some books show a table on the way, with only these of the three done.
const HALVES: [[bool; 3]; 5] =
    [[true, true, false], [true, false, true], [false, true, false], [false, false, true], [false, true, true]];

/// Every account that draws lines.
pub fn accounts(step: Step<'_>) -> impl Iterator<Item = Account> {
    let Step { before, written, stage, .. } = step;
    let is_ready = |side| stage.reduced[side] || table::unreduced(before, side).is_none();
    // A negative entry that a slip has left may have been covered as if it were a zero.
    let readings: &[fn(&Exact) -> bool] = match before.dim() == written.dim() && Side::BOTH.into_iter().any(is_ready) {
        false => &[],
        true if table::has_negative(before) => &[Exact::is_zero, |entry| *entry <= Exact::ZERO],
        true => &[Exact::is_zero],
    };
    let neglect = match Side::BOTH.into_iter().find(|&side| !is_ready(side) && !stage.has_slipped) {
        _ if stage.faces_wrong_way() => Some(Mistake::new(Cause::WrongDirection, None)),
        unready => unready.map(|side| Mistake::new(Cause::NotReduced(side), table::unreduced(before, side))),
    };
    let accounts = readings.iter().flat_map(move |is_zero| {
        let (zeros, matching) = table::matched(before, is_zero);
        let covers = covers::likely(before, written, &zeros, &matching);
        covers
            .into_iter()
            .flat_map(move |cover| Lines { step, zeros: &zeros, needed: matching.size(), cover }.accounts())
    });
    accounts.map(move |mut account| {
        account.mistakes.splice(0..0, neglect.clone());
        account
    })
}

/// A step, supposing that these lines were drawn.
struct Lines<'a> {
    step: Step<'a>,
    zeros: &'a CellSet,
    /// The fewest lines that cover the zeros.
    needed: usize,
    cover: Cover,
}

impl Lines<'_> {
    fn accounts(&self) -> Vec<Account> {
        let taken = self.usual_fall(0);
        let Some((lowest, delta)) = self.step.minimum(self.cells(0), taken.as_ref()) else { return Vec::new() };
        let right = self.adjusted(delta, [true; 3]);
        let mut ways = Vec::new();
        if let Some(used) = taken.filter(|taken| taken != delta && !taken.is_zero()) {
            let cause = Cause::WrongDelta { used: used.clone(), smallest: delta.clone() };
            ways.push((Action::Adjust, [vec![Mistake::at(cause, lowest, &right)], self.wrong_cells(&used)].concat()));
        }
        ways.push((Action::Adjust, self.wrong_cells(delta)));
        ways.extend(HALVES.into_iter().filter_map(|parts| self.half(delta, parts, &right)));
        let fault = self.fault();
        let account = |(action, mistakes): (Action, Vec<Mistake>)| Account {
            action,
            mistakes: fault.iter().cloned().chain(mistakes).collect(),
            right: right.clone(),
            must_convert: false,
        };
        ways.into_iter().map(account).collect()
    }

    /// The cells under so many lines. An uncovered zero is the fault of the lines, whatever became of it.
    fn cells(&self, lines: usize) -> impl Iterator<Item = (Place, &Exact)> + Clone {
        let is_wanted =
            move |place| self.cover.lines_through(place) == lines && (lines > 0 || !self.zeros.contains(place));
        table::numbers(self.step.before).filter(move |&(place, _)| is_wanted(place))
    }

    fn fall(&self, place: Place) -> Option<Exact> {
        table::fall(self.step.before, self.step.written, place)
    }

    fn usual_fall(&self, lines: usize) -> Option<Exact> {
        table::commonest(self.cells(lines).filter_map(|(place, _)| self.fall(place)))
    }

    fn adjusted(&self, delta: &Exact, [everywhere, rows, columns]: [bool; 3]) -> Table {
        table::lowered(self.step.before, |(row, column)| {
            let returned = [rows && self.cover.has(Side::Rows, row), columns && self.cover.has(Side::Columns, column)];
            delta * Exact::from(i8::from(everywhere) - i8::from(returned[0]) - i8::from(returned[1]))
        })
    }

    /// Why these lines should not have been adjusted on.
    fn fault(&self) -> Option<Mistake> {
        let lowest = table::smallest(self.cells(0)).map(|(place, _)| place);
        let (drawn, needed) = (self.cover.size(), self.needed);
        match self.zeros.places().find(|&place| self.cover.lines_through(place) == 0) {
            Some(zero) => Some(Mistake::new(Cause::ZeroUncovered, Some(zero))),
            None if needed == table::pairs_needed(self.step.before) => {
                Some(Mistake::new(Cause::AlreadyFinished, lowest))
            }
            None => (drawn > needed).then(|| Mistake::new(Cause::TooManyLines { drawn, needed }, lowest)),
        }
    }

    /// The cells that an adjustment by `delta` does not explain.
    fn wrong_cells(&self, delta: &Exact) -> Vec<Mistake> {
        let right = self.adjusted(delta, [true; 3]);
        let mut mistakes = Vec::new();
        for lines in 0..=2 {
            let places = || self.cells(lines).map(|(place, _)| place);
            let mistake = |place| Mistake::at(self.cause(place, delta), place, &right);
            let wrong: Vec<Place> = places().filter(|&place| right[place] != self.step.written[place]).collect();
            // To treat every such cell in the same wrong way is one mistake.
            let usual = self.usual_fall(lines);
            let (alike, unlike): (Vec<Place>, Vec<Place>) = places().partition(|&place| self.fall(place) == usual);
            if 1 + unlike.len() < wrong.len() {
                mistakes.push(Mistake { others: alike.len() - 1, ..mistake(alike[0]) });
                mistakes.extend(unlike.into_iter().filter(|place| wrong.contains(place)).map(mistake));
            } else {
                mistakes.extend(wrong.into_iter().map(mistake));
            }
        }
        mistakes
    }

    fn cause(&self, place: Place, delta: &Exact) -> Cause {
        let (fall, delta) = (self.fall(place), delta.clone());
        let is_left = fall.as_ref().is_some_and(Exact::is_zero);
        match self.cover.lines_through(place) {
            0 if is_left => Cause::NotSubtracted { delta },
            1 => Cause::CoveredChanged,
            2 if is_left || fall.as_ref() == Some(&delta) => Cause::NotAdded { delta },
            lines => Cause::AdjustmentArithmetic { delta, is_added: lines == 2 },
        }
    }

    /// The step as part of an adjustment, provided that the next table does the rest, but for a slip.
    fn half(&self, delta: &Exact, parts: [bool; 3], whole: &Table) -> Option<(Action, Vec<Mistake>)> {
        let Step { written, next, .. } = self.step;
        let (next, right) = (next.filter(|next| next.dim() == written.dim())?, self.adjusted(delta, parts));
        let completed = table::lowered(written, |place| table::fall(&right, whole, place).unwrap_or_default());
        let wrong: Vec<Place> = table::differences(&right, written).collect();
        let is_half = right != *whole && wrong.len() + table::differences(&completed, next).count() <= 1;
        let mistake = |place| {
            let is_added = right[place] > self.step.before[place];
            Mistake::at(Cause::AdjustmentArithmetic { delta: delta.clone(), is_added }, place, &right)
        };
        is_half.then(|| (Action::BeginAdjusting(completed), wrong.into_iter().map(mistake).collect()))
    }
}
