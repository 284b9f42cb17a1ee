//! Bertsekas's auction with a falling step, which brings the potentials close to optimal.
//!
//! Nothing here has to be exact, since the paths that follow are right from any potentials. So a list is trusted
//! well past its floor: when all of a row's favourites have grown dearer, its other columns mostly have too.

use std::collections::VecDeque;

use super::market::{Market, median};
use super::paths::Search;
use crate::problem::ROUNDING;
use crate::solve::{Cancelled, Progress};

/// The first step, in spacings, and the factor by which it falls each round.
const FIRST_STEP: f64 = 8.0;
const FALL: f64 = 5.0;
/// In steps: how far over its floor a list is trusted, how far apart tied values may be, and the highest bid.
const GRACE: f64 = 30.0;
const BLUR: f64 = 10.0;
const HIGHEST_BID: f64 = 1000.0;
/// In bids a row: how long the first round goes on before its step grows, how long any round may go on
/// without placing a row, and how long it may go on at all.
const PATIENCE: usize = 50;
const STALL: usize = 8;
const STAMINA: usize = 1000;
/// How often, and by what factor, the first step may grow.
const GROWTHS: usize = 3;
const GROWTH: f64 = 4.0;
/// Between rounds, a list with fewer live columns than this is rebuilt.
const LIVE_COLUMNS: usize = 2;
/// A refund makes other rows slack in turn, so it is repeated, up to this many times.
const REFUND_PASSES: usize = 32;

struct Auction<'a, 'b> {
    market: &'a mut Market<'b>,
    search: Search,
    step: f64,
    growths: usize,
}

/// Leaves most rows holding a column, which is one of their cheapest or close to that.
/// The last step is in spacings: typical gaps between neighbouring values at the cheap end of a row.
pub fn run(market: &mut Market, last_step: f64, progress: &Progress, share: (f64, f64)) -> Result<(), Cancelled> {
    market.reread_spent(1);
    let Some(spacing) = spacing(market) else { return Ok(()) };
    let (search, step, last_step) = (Search::new(market), FIRST_STEP * spacing, last_step * spacing);
    let mut auction = Auction { market, search, step, growths: GROWTHS };
    while auction.round(progress)? && auction.step > last_step {
        let rounds_left = (auction.step / last_step).log(FALL);
        progress.report(share.0 + (share.1 - share.0) / (1.0 + rounds_left))?;
        (auction.step, auction.growths) = (auction.step / FALL, 0);
        auction.market.blur = BLUR * auction.step;
        auction.market.reread_spent(LIVE_COLUMNS);
        auction.market.release_slack(auction.step);
    }
    auction.refund();
    Ok(())
}

/// The median gap over a sample of the lists. Ties do not count, and huge cells cannot drag it.
fn spacing(market: &Market) -> Option<f64> {
    let (mut gaps, mut values) = (Vec::new(), Vec::new());
    for list in market.lists.iter().step_by(market.table.rows.div_ceil(32)) {
        values.clear();
        let cells = list.cells().map(|(column, cost)| (cost, market.potentials[column]));
        values.extend(cells.map(|(cost, g)| (cost - g, cost.abs().max(g.abs()))));
        values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let neighbours = values.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1));
        gaps.extend(
            neighbours.filter(|&(gap, size)| gap.is_finite() && gap > 1e3 * ROUNDING * size).map(|(gap, _)| gap),
        );
    }
    median(&mut gaps).filter(|spacing| spacing.is_normal())
}

impl Auction<'_, '_> {
    /// Bids until every row has a column. Returns false if the auction is getting nowhere.
    fn round(&mut self, progress: &Progress) -> Result<bool, Cancelled> {
        let (rows, columns) = (self.market.table.rows, self.market.table.columns);
        let read_work = 2 + columns / 64;
        let mut bidders = VecDeque::from(self.market.free_rows());
        let (mut work, mut last_placing, mut last_growth) = (0, 0, 0);
        while work < STAMINA * rows {
            progress.check()?;
            if self.growths > 0 && work > last_growth + PATIENCE * rows {
                (self.step, self.growths, last_growth) = (self.step * GROWTH, self.growths - 1, work);
            }
            self.market.blur = BLUR * self.step;
            let Some(row) = bidders.pop_front() else {
                if self.market.stranded(self.step) == 0 {
                    return Ok(true);
                }
                self.bid_for_dummies(&mut bidders);
                work += 4 * read_work;
                last_placing = work;
                continue;
            };
            if work > last_placing + STALL * rows {
                // A price war creeps by steps to where one search jumps.
                self.search.grace = GRACE * self.step;
                if !self.search.augment(self.market, row) {
                    return Ok(false);
                }
                last_placing = work;
                continue;
            }
            let (loser, was_read) = self.bid(row);
            work += if was_read { read_work } else { 1 };
            match loser {
                Some(loser) => bidders.push_back(loser),
                None => last_placing = work,
            }
        }
        Ok(false)
    }

    /// Takes a row's best column at the price where its second best is a step better.
    /// Returns the row that is outbid, and whether the bidder's own row had to be read.
    fn bid(&mut self, row: usize) -> (Option<usize>, bool) {
        let (market, grace) = (&mut *self.market, GRACE * self.step);
        let (choice, was_read) = market.choose(row, grace);
        let margin = choice.second.min(market.lists[row].floor + grace) - choice.best;
        let potential = market.potentials[choice.column] - (margin.min(HIGHEST_BID * self.step) + self.step);
        if !(choice.best.is_finite() && potential.is_finite()) {
            return (None, was_read);
        }
        market.potentials[choice.column] = potential;
        (market.assign(row, choice.column, choice.cost), was_read)
    }

    /// The dummy rows of a wide table all want the same columns, so they bid as one.
    fn bid_for_dummies(&mut self, bidders: &mut VecDeque<usize>) {
        self.market.lower_level(self.step);
        for column in 0..self.market.table.columns {
            if self.market.potentials[column] == self.market.level {
                bidders.extend(self.market.release(column));
            }
        }
    }

    /// Every winner has overpaid by a step. Giving that back leaves most of them on a cheapest column.
    fn refund(&mut self) {
        let market = &mut *self.market;
        market.lower_level(0.0);
        market.recentre();
        let before = market.potentials.clone();
        for _ in 0..REFUND_PASSES {
            let mut refunds = 0;
            for row in 0..market.table.rows {
                if let Some((column, slack)) = market.slack(row).filter(|&(_, slack)| slack > market.noise) {
                    let raised = market.potentials[column] + slack.min(2.0 * self.step);
                    market.potentials[column] = raised.min(market.level).min(f64::MAX);
                    refunds += 1;
                }
            }
            if refunds == 0 {
                break;
            }
        }
        let most = market.potentials.iter().zip(before).map(|(now, before)| now - before).fold(0.0, f64::max);
        market.shift_floors(-most);
    }
}
