//! Choosing the regularisation when the user has not.

use crate::problem::Problem;

const SAMPLE_SIZE: usize = 2048;
/// A mostly forbidden table is searched this far for its sample.
const MOST_LOOKS: usize = 1 << 18;
/// A prime above the number of cells in any table, so that its multiples visit each cell once, far apart.
const STRIDE: u128 = 2_654_435_761;
/// Below this share of the costs' own size, potentials in `f64` cannot place a plan within the default tolerance.
const RESOLUTION: f64 = 4e-7;

/// The epsilon asked for, or else the one that the problem's author chose, or else the default.
pub fn epsilon_for(problem: &Problem, asked: Option<f64>) -> f64 {
    asked.or(problem.presentation().epsilon).unwrap_or_else(|| default_epsilon(problem))
}

/// A round number near a quarter of the costs' interquartile range: the plan shows its shape, and scaling is quick.
pub fn default_epsilon(problem: &Problem) -> f64 {
    let costs = distinct_costs(problem);
    let Some(last) = costs.len().checked_sub(1).filter(|&last| last > 0) else {
        return round_number(costs.first().map_or(0.0, |cost| cost.abs() * RESOLUTION).max(1.0));
    };
    let (lower, middle) = (costs[last / 4], costs[last / 2]);
    let upper = costs[(3 * last / 4).max(1)];
    // Up to half of the values may be huge stand-ins for "forbidden".
    let cheaper_half = middle - costs[0];
    let spread = if cheaper_half > 0.0 && upper - middle > 1e3 * cheaper_half { cheaper_half } else { upper - lower };
    round_number((spread / 4.0).max(middle.abs() * RESOLUTION).clamp(1e-300, 1e300))
}

/// The nearest of ... 0.5, 1, 2, 5, 10 ... on a log scale.
fn round_number(size: f64) -> f64 {
    let exponent = size.log10().floor();
    let leading = size / 10f64.powf(exponent);
    let digit = [(1, 2.0), (2, 10.0), (5, 50.0)].into_iter().find(|&(_, limit)| leading * leading < limit);
    decimal(digit.map_or(10.0, |(digit, _)| digit.into()), exponent as i32)
}

/// `digits * 10^exponent` as a person would have typed it, which multiplying does not give.
pub fn decimal(digits: f64, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().expect("a decimal number")
}

/// The different costs to minimise in a sample of the allowed cells, in increasing order.
fn distinct_costs(problem: &Problem) -> Vec<f64> {
    let (rows, columns) = problem.shape();
    let cells = rows as u128 * columns as u128;
    let cost = |cell: u128| problem.cost((cell / columns as u128) as usize, (cell % columns as u128) as usize);
    let allowed = (0..cells).take(MOST_LOOKS).filter_map(|look| cost(look * STRIDE % cells));
    let mut costs: Vec<f64> = allowed.take(SAMPLE_SIZE).map(|cost| problem.restore_sign(cost).to_f64()).collect();
    costs.sort_unstable_by(f64::total_cmp);
    costs.dedup();
    costs
}

#[cfg(test)]
mod tests {
    use ndarray::{Array2, array};

    use super::*;

    fn chosen(costs: Array2<f64>) -> f64 {
        default_epsilon(&Problem::from_costs(costs).build().unwrap())
    }

    #[test]
    fn the_default_follows_the_spread_and_ignores_huge_cells() {
        let lesson = array![[5.0, 9.0, 1.0], [10.0, 3.0, 2.0], [8.0, 7.0, 4.0]];
        assert_eq!(chosen(lesson.clone()), 1.0);
        assert_eq!(chosen(&lesson + 1000.0), 1.0);
        assert_eq!(chosen(&lesson * 1e-7), 1e-7);
        assert_eq!(chosen(array![[5.0, 1e9, 1.0], [1e12, 3.0, 2.0], [8.0, 7.0, 1e15]]), 2.0);
        assert_eq!(chosen(Array2::zeros((2, 3))), 1.0);
        assert_eq!(chosen(array![[f64::INFINITY]]), 1.0);
    }
}
