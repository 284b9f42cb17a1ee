//! A problem as the methods see it: minimising, with dummies that make the totals equal.

use super::{Number, Problem, Side, Sides, Value, total};

/// Totals that differ by less than this share of the larger one are taken to be equal.
pub const NEGLIGIBLE_SURPLUS: f64 = 1e-12;

/// A flow of at least this share of a line's own mass is not rounding, however small it is beside the total.
pub const REAL_SHARE: f64 = 1e-6;

/// The mass by which one side's total exceeds the other's.
#[derive(Clone, Debug, PartialEq)]
pub struct Surplus<N = Value> {
    /// The side with more mass. The dummy joins the other one.
    pub side: Side,
    /// How much more.
    pub amount: N,
}

/// How a surplus is taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Padding {
    /// One dummy takes all of it.
    OneDummy,
    /// Dummies of the common mass make the table square. Needs [`Problem::has_equal_masses`].
    Square,
}

impl Problem {
    /// The side with more mass and by how much, unless the totals agree to within 1e-12 of their size.
    pub fn surplus(&self) -> Option<Surplus> {
        fn real<N: Number>(problem: &Problem) -> Option<Surplus> {
            let (Surplus { side, amount }, is_rounding) = difference::<N>(problem);
            (!is_rounding).then(|| Surplus { side, amount: amount.to_value() })
        }
        if self.is_exact() { real::<super::Exact>(self) } else { real::<f64>(self) }
    }
}

/// The difference between the totals, and whether it is only rounding.
fn difference<N: Number>(problem: &Problem) -> (Surplus<N>, bool) {
    let totals = Sides::from_fn(|side| total(N::masses(problem, side).iter().cloned()));
    let side = if totals.rows >= totals.columns { Side::Rows } else { Side::Columns };
    let amount = totals[side].clone() - &totals[side.other()];
    let is_rounding = amount.to_f64() < NEGLIGIBLE_SURPLUS * totals[side].to_f64();
    (Surplus { side, amount }, is_rounding)
}

/// A view of a problem's costs, negated when maximising and padded with zero-cost dummies, which come last.
/// It copies the masses and never the table.
#[derive(Clone, Debug)]
pub struct Balanced<N> {
    problem: Problem,
    masses: Sides<Vec<N>>,
    zero: N,
}

impl<N: Number> Balanced<N> {
    pub fn new(problem: &Problem, padding: Padding) -> Self {
        let mut masses = Sides::from_fn(|side| N::masses(problem, side).to_vec());
        let (Surplus { side, amount }, is_rounding) = difference::<N>(problem);
        if padding == Padding::Square {
            let (size, mass) = (masses[side].len(), masses[side][0].clone());
            masses[side.other()].resize(size, mass);
        } else if is_rounding {
            let largest = masses[side].iter_mut().reduce(|best, mass| if *mass > *best { mass } else { best });
            *largest.expect("a side is never empty") -= &amount;
        } else {
            masses[side.other()].push(amount);
        }
        Balanced { problem: problem.clone(), masses, zero: N::ZERO }
    }

    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The numbers of rows and columns, dummies included.
    pub fn shape(&self) -> (usize, usize) {
        (self.count(Side::Rows), self.count(Side::Columns))
    }

    pub fn count(&self, side: Side) -> usize {
        self.masses[side].len()
    }

    pub fn masses(&self, side: Side) -> &[N] {
        &self.masses[side]
    }

    pub fn is_dummy(&self, side: Side, index: usize) -> bool {
        index >= self.problem.count(side)
    }

    /// The side that dummies were added to.
    pub fn dummy_side(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.count(side) > self.problem.count(side))
    }

    /// The cost to minimise, or `None` if the cell is forbidden.
    #[inline]
    pub fn cost(&self, row: usize, column: usize) -> Option<&N> {
        self.stored_row(row).get(column).map_or(Some(&self.zero), N::allowed)
    }

    /// The stored part of a row, empty for a dummy row. Every cell past its end costs zero.
    #[inline]
    pub fn stored_row(&self, row: usize) -> &[N::Cell] {
        let columns = self.problem.count(Side::Columns);
        N::costs(&self.problem).get(row * columns..(row + 1) * columns).unwrap_or_default()
    }

    /// Every cost of a row, dummies included.
    #[inline]
    pub fn row(&self, row: usize) -> impl Iterator<Item = Option<&N>> {
        let stored = self.stored_row(row);
        let dummies = std::iter::repeat_n(Some(&self.zero), self.count(Side::Columns) - stored.len());
        stored.iter().map(N::allowed).chain(dummies)
    }
}
