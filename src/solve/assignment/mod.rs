//! The fast assignment solver, in `f64`.
//!
//! Shortest augmenting paths (Jonker and Volgenant, 1987) over each row's shortlist of cheap columns solve most
//! tables outright. Where rows compete for the same columns, the paths grow long; then potentials are guessed from a
//! sample of the table and improved by an auction, and the paths finish from those.

mod auction;
mod coarse;
mod market;
mod paths;
mod precision;
mod queue;
mod shortlist;
mod small;
mod start;
mod table;
#[cfg(test)]
mod tests;

use super::check::Candidate;
use super::{Cancelled, Progress, Shipment};
use crate::problem::{Problem, Side};
use market::{Market, Matching};
use paths::Search;
use precision::{Offsets, Sizes};
use table::Table;

/// Visiting this many shortlists takes about as long as reading one row.
const VISITS_PER_READ: usize = 32;
/// No auction is as quick as reading this many rows.
const FREE_READS: usize = 100;
/// Plain paths give way to an auction once the reads so far, times the rows left, pass the rows squared over this.
const HOPELESS_SHARE: usize = 50;
/// The auction's last step, in spacings.
const LAST_STEP: f64 = 0.05;

/// An optimal assignment, or `None` if none was found: there is no plan, or sums of its costs overflow.
/// Needs [`Problem::has_equal_masses`].
pub fn solve(problem: &Problem, progress: &Progress) -> Result<Option<Candidate<f64>>, Cancelled> {
    let (costs, shape) = (problem.minimised_costs(), problem.shape());
    let table = Table::new(costs, shape, None);
    let Some((mut matching, sizes)) = solve_table(&table, None, progress)? else { return Ok(None) };
    // Letting go of the rows that a transposed table has gathered makes room for those of the reduced one.
    drop(table);
    let table = Table::new(costs, shape, None);
    if let Some(stand_in) = sizes.drowned() {
        let offsets = Offsets::of(&table, &matching, stand_in);
        let reduced = Table::new(costs, shape, Some(&offsets));
        if let Some((refined, _)) = solve_table(&reduced, offsets.carry_over(&matching, &sizes), progress)? {
            matching = refined;
            offsets.restore(&mut matching.potentials);
        }
    }
    Ok(Some(candidate(&table, matching, problem.masses(Side::Rows)[0])))
}

/// An assignment that is optimal if a sample of the rows has shown the table's least cost. It may well fail its check.
pub fn guess(problem: &Problem, progress: &Progress) -> Result<Option<Candidate<f64>>, Cancelled> {
    let table = Table::new(problem.minimised_costs(), problem.shape(), None);
    let Some(floor) = start::likely_floor(&table) else { return Ok(None) };
    let mut market = Market::new(&table, vec![0.0; table.columns]);
    let mut search = Search::new(&market);
    // Past a pass's worth of rows, nothing has been saved.
    let is_costly = |search: &Search, _| search.reads + search.visits > table.rows;
    let is_complete = start::take_ties(&mut market, &vec![floor; table.rows])
        && complete(&mut market, &mut search, &progress.part(), is_costly)?
        && !market.held.contains(&None);
    Ok(is_complete.then(|| candidate(&table, market.into_matching(), problem.masses(Side::Rows)[0])))
}

/// An optimal matching whose potentials are no larger than they need to be.
fn solve_table(
    table: &Table,
    hint: Option<Matching>,
    progress: &Progress,
) -> Result<Option<(Matching, Sizes)>, Cancelled> {
    let mut next = match table.columns <= small::MAX_COLUMNS {
        true => small::solve(table),
        false => optimise(hint.map_or_else(|| first_market(table), |hint| hint.resume(table)), progress)?,
    };
    let mut before = None;
    while let Some(matching) = next {
        let sizes = Sizes::of(table, &matching);
        if !sizes.are_inflated() || before.is_some_and(|before| !sizes.are_far_below(&before)) {
            return Ok(Some((matching, sizes)));
        }
        (next, before) = (deflate(table, matching, progress)?, Some(sizes));
    }
    Ok(None)
}

fn first_market<'a>(table: &'a Table) -> Market<'a> {
    let potentials = start::potentials(table);
    let mut market = Market::new(table, potentials.columns);
    if table.spares() > 0 || !start::take_ties(&mut market, &potentials.rows) {
        market.reread_spent(1);
    }
    market
}

fn deflate(table: &Table, mut matching: Matching, progress: &Progress) -> Result<Option<Matching>, Cancelled> {
    let highest = market::highest(&matching.potentials);
    matching.potentials.iter_mut().for_each(|potential| *potential = (*potential - highest).max(f64::MIN));
    let mut market = matching.into_market(table);
    Search::new(&market).deflate(&mut market);
    let mut market = market.into_matching().resume(table);
    let mut search = Search::new(&market);
    Ok(complete(&mut market, &mut search, &progress.part(), |_, _| false)?.then(|| market.into_matching()))
}

/// Completes an assignment in which every row that holds a column holds one of its cheapest.
fn optimise(mut market: Market, progress: &Progress) -> Result<Option<Matching>, Cancelled> {
    let (table, mut search) = (market.table, Search::new(&market));
    // The later searches are the longer ones, so the more rows are left, the less work is already too much.
    let is_hopeless = |search: &Search, left: usize| {
        let work = search.reads + search.visits / VISITS_PER_READ;
        work > FREE_READS + table.rows / 16 && work * left > table.rows * table.rows / HOPELESS_SHARE
    };
    if !complete(&mut market, &mut search, progress, is_hopeless)? {
        return Ok(None);
    }
    if market.held.contains(&None) {
        market = Market::new(table, coarse::potentials(table, progress)?);
        auction::run(&mut market, LAST_STEP, progress, (0.2, 0.9))?;
        market.keep_only_tight();
        if !complete(&mut market, &mut search, progress, |_, _| false)? {
            return Ok(None);
        }
    }
    Ok(Some(market.into_matching()))
}

/// Assigns the free rows, unless it stops early. Returns false if one of them cannot be assigned.
fn complete(
    market: &mut Market,
    search: &mut Search,
    progress: &Progress,
    should_stop: impl Fn(&Search, usize) -> bool,
) -> Result<bool, Cancelled> {
    let (free_rows, before) = (market.free_rows(), progress.fraction());
    for (done, &row) in free_rows.iter().enumerate() {
        let left = free_rows.len() - done;
        if should_stop(search, left) {
            return Ok(true);
        }
        // Most of the time goes on the last few rows.
        progress.report(before + (1.0 - before) * (done as f64 / free_rows.len() as f64).powi(16))?;
        if !search.augment(market, row) {
            return Ok(false);
        }
    }
    while search.fill_stranded(market) {
        progress.check()?;
    }
    Ok(true)
}

/// States a matching in the stored table's own rows and columns.
fn candidate(table: &Table, matching: Matching, mass: f64) -> Candidate<f64> {
    let pairs = matching.columns.iter().copied().enumerate();
    let cells = pairs.clone().map(|(own, other)| table.side.cell(own, other));
    let mut plan: Vec<_> = cells.map(|(row, column)| Shipment { row, column, mass }).collect();
    plan.sort_unstable_by_key(|shipment| shipment.row);
    let column_potentials = match table.side {
        Side::Rows => matching.potentials,
        Side::Columns => pairs.map(|(row, column)| table.cost(row, column) - matching.potentials[column]).collect(),
    };
    Candidate { plan, column_potentials }
}
