//! The way from one table to the next: what is known of it, and the accounts that can be given of it.

use super::slip::Mistake;
use super::table::{self, Table};
use crate::problem::{Exact, Side, Sides};
use crate::step::Place;

/// How far a working has got.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stage {
    /// Whether the table is still one to maximise.
    pub must_convert: bool,
    /// False if all the costs are equal, so that nobody can tell maximising from minimising.
    pub has_direction: bool,
    /// The sides whose minima the student has subtracted.
    pub reduced: Sides<bool>,
    pub has_slipped: bool,
}

impl Stage {
    pub fn is_preparing(&self) -> bool {
        !self.reduced.rows && !self.reduced.columns
    }

    /// Whether to go on from here is to solve the opposite problem.
    pub fn faces_wrong_way(&self) -> bool {
        self.must_convert && self.has_direction
    }
}

/// Two successive tables.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub before: &'a Table,
    pub written: &'a Table,
    /// The table after `written`.
    pub next: Option<&'a Table>,
    pub stage: Stage,
}

impl Step<'_> {
    /// The minimum of some cells. A slip may have left negative entries, which a student may fairly pass over.
    pub fn minimum<'a>(
        &self,
        cells: impl Iterator<Item = (Place, &'a Exact)> + Clone,
        taken: Option<&Exact>,
    ) -> Option<(Place, &'a Exact)> {
        let passing_over = table::smallest(cells.clone().filter(|(_, entry)| !table::is_negative(entry)));
        passing_over.filter(|&(_, entry)| self.stage.has_slipped && Some(entry) == taken).or(table::smallest(cells))
    }
}

/// What a student set out to do.
#[derive(Clone, Debug)]
pub enum Action {
    /// Copy the table, convert it or add dummies.
    Prepare,
    /// Subtract the minima of these sides, in this order.
    Reduce(&'static [Side]),
    Adjust,
    /// Make part of an adjustment, which the next table completes to this.
    BeginAdjusting(Table),
}

/// One account of a step.
#[derive(Clone, Debug)]
pub struct Account {
    pub action: Action,
    pub mistakes: Vec<Mistake>,
    /// The table that the action gives without mistakes.
    pub right: Table,
    /// Whether the table is still one to maximise.
    pub must_convert: bool,
}

impl Account {
    /// The first account with the fewest mistakes, then the fewest of method, then the fewest wrong cells.
    pub fn likeliest(accounts: impl Iterator<Item = Account>) -> Option<Account> {
        let mut best: Option<Account> = None;
        for account in accounts {
            if account.mistakes.is_empty() {
                return Some(account);
            }
            if best.as_ref().is_none_or(|best| account.blame() < best.blame()) {
                best = Some(account);
            }
        }
        best
    }

    fn blame(&self) -> (usize, usize, usize) {
        let of_method = self.mistakes.iter().filter(|mistake| !mistake.cause.is_clerical()).count();
        (self.mistakes.len(), of_method, self.mistakes.iter().map(|mistake| mistake.others).sum())
    }
}
