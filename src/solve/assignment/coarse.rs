//! Potentials guessed from a smaller table: every fourth row and column, in an order that keeps like with like.

use super::auction;
use super::market::{Market, highest};
use super::start;
use super::table::Table;
use crate::problem::generate::Random;
use crate::problem::{Side, Sides};
use crate::solve::kernels::scan::{self, lesser};
use crate::solve::{Cancelled, Progress};

const SHRINK: usize = 4;
/// A table with fewer rows than this is not sampled further.
const SMALLEST: usize = 64;
/// The last step of a sample's auction, in spacings.
const LAST_STEP: f64 = 0.25;
/// Costs this many times larger than all the others are huge.
const HUGE_RATIO: f64 = 64.0;
/// The number of differences between its costs that describe a line.
const TRAITS: usize = 8;

pub fn potentials(table: &Table, progress: &Progress) -> Result<Vec<f64>, Cancelled> {
    guess(table, &Sides::from_fn(|side| order(table, side)), progress)
}

fn guess(table: &Table, orders: &Sides<Vec<usize>>, progress: &Progress) -> Result<Vec<f64>, Cancelled> {
    if table.rows < SMALLEST {
        return Ok(start::potentials(table).columns);
    }
    let sample = Sides::from_fn(|side| {
        let (order, count) = (&orders[side], orders[side].len() / SHRINK);
        (0..count).map(|index| order[(2 * index + 1) * order.len() / (2 * count)]).collect::<Vec<usize>>()
    });
    let shape = (sample.rows.len(), sample.columns.len());
    let (mut costs, mut buffer) = (Vec::with_capacity(shape.0 * shape.1), Vec::new());
    for &row in &sample.rows {
        let row = table.row(row, &mut buffer);
        costs.extend(sample.columns.iter().map(|&column| row[column]));
    }
    let ceiling = cap_huge_costs(&mut costs);
    let small = Table::new(&costs, shape, None);
    let in_order = Sides::from_fn(|side| (0..sample[side].len()).collect());
    let mut market = Market::new(&small, guess(&small, &in_order, progress)?);
    auction::run(&mut market, LAST_STEP, &progress.part(), (0.0, 1.0))?;

    // Each column gets the highest potential that the sampled rows allow: g_j = min_i (c_ij - f_i).
    let (start, level) = if table.spares() == 0 { (f64::INFINITY, 0.0) } else { (0.0, highest(&market.potentials)) };
    let mut potentials = vec![start; table.columns];
    let mut most = f64::MIN;
    for (&row, costs) in sample.rows.iter().zip(costs.chunks(shape.1)) {
        let least = scan::least(costs, &market.potentials) + level;
        if least.is_finite() {
            scan::lower_to(&mut potentials, table.row(row, &mut buffer), least);
            most = most.max(least);
        }
    }
    potentials.iter_mut().for_each(|potential| *potential = potential.min(ceiling - most));
    start::settle_gauge(table, &mut potentials);
    Ok(potentials)
}

/// A sample can be forced through a forbidden or huge cell that the whole table avoids. So those cells get a cost just
/// clear of the others, which is returned.
fn cap_huge_costs(costs: &mut [f64]) -> f64 {
    let range_below = |limit: f64| {
        let kept = costs.iter().filter(|&&cost| cost < limit);
        kept.fold((f64::MAX, f64::MIN), |(low, high), &cost| (lesser(cost, low), -lesser(-cost, -high)))
    };
    let (low, mut high) = range_below(f64::INFINITY);
    let (_, next) = range_below(low / 2.0 + high / 2.0);
    if next > low && HUGE_RATIO * (next - low) < high - low {
        high = next;
    } else if !costs.contains(&f64::INFINITY) {
        return f64::INFINITY;
    }
    let cap = high + (high - low).abs();
    costs.iter_mut().for_each(|cost| *cost = lesser(*cost, cap));
    cap
}

/// Orders a side's lines so that similar ones are close. Taking every fourth line of such an order
/// follows the distribution far more closely than a random sample does.
fn order(table: &Table, side: Side) -> Vec<usize> {
    let (count, others) = side.cell(table.rows, table.columns);
    let random = &mut Random::new(0);
    let probes: [usize; TRAITS + 1] = std::array::from_fn(|_| random.below(others));
    let describe = |line| {
        let costs = probes.map(|other| side.cell(line, other)).map(|(row, column)| table.cost(row, column));
        // Differences ignore what is added to a whole line, which changes no plan.
        let traits = std::array::from_fn(|index| costs[index] - costs[index + 1]);
        (line, traits.map(|difference| if difference.is_nan() { 0.0 } else { difference }))
    };
    let mut lines: Vec<_> = (0..count).map(describe).collect();
    halve(&mut lines);
    lines.into_iter().map(|(line, _)| line).collect()
}

/// Splits the lines at the median of their widest trait, and each half likewise (a k-d tree).
fn halve(lines: &mut [(usize, [f64; TRAITS])]) {
    if lines.len() <= 2 {
        return;
    }
    let (mut lows, mut negated_highs) = ([f64::INFINITY; TRAITS], [f64::INFINITY; TRAITS]);
    for (_, traits) in lines.iter() {
        lows = std::array::from_fn(|index| lesser(traits[index], lows[index]));
        negated_highs = std::array::from_fn(|index| lesser(-traits[index], negated_highs[index]));
    }
    let width = |index: usize| (-negated_highs[index] - lows[index]).max(0.0);
    let widest = (0..TRAITS).max_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(0);
    let middle = lines.len() / 2;
    lines.select_nth_unstable_by(middle, |a, b| a.1[widest].total_cmp(&b.1[widest]));
    let (left, right) = lines.split_at_mut(middle);
    halve(left);
    halve(right);
}
