//! The two kinds of arithmetic, and the trait that lets an algorithm be written once for both.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use super::{Problem, Side, Value};

/// A fraction of unbounded size.
pub type Exact = dashu_ratio::RBig;

/// A difference this small, relative to the f64 values that it came from, is rounding.
pub const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// What the exact algorithms compute with: [`Exact`] fractions or `f64`.
pub trait Number:
    Clone
    + Debug
    + PartialOrd
    + Send
    + Sync
    + 'static
    + Neg<Output = Self>
    + for<'a> Add<&'a Self, Output = Self>
    + for<'a> Sub<&'a Self, Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
    + for<'a> Div<&'a Self, Output = Self>
    + for<'a> AddAssign<&'a Self>
    + for<'a> SubAssign<&'a Self>
{
    /// How a table stores a cost that may be forbidden.
    type Cell: Send + Sync + 'static;

    const ZERO: Self;

    /// Whether arithmetic never rounds.
    const IS_EXACT: bool;

    fn from_count(count: usize) -> Self;

    /// The same number, which must be finite.
    fn from_f64(float: f64) -> Self;

    fn to_f64(&self) -> f64;

    fn to_value(&self) -> Value;

    /// Whether `self` is zero, or no more than the rounding left by adding numbers of size `scale`.
    fn is_zero_at(&self, scale: f64) -> bool;

    /// What this number adds to the `scale` of [`Self::is_zero_at`]: its size, or nothing if it is never rounded.
    fn rounding_scale(&self) -> f64;

    /// The cost in a cell, or `None` where it is forbidden.
    fn allowed(cell: &Self::Cell) -> Option<&Self>;

    /// The costs to minimise, row after row. `Exact` needs [`Problem::is_exact`].
    fn costs(problem: &Problem) -> &[Self::Cell];

    /// The supplies or the demands. `Exact` needs [`Problem::is_exact`].
    fn masses(problem: &Problem, side: Side) -> &[Self];
}

impl Number for f64 {
    type Cell = f64;

    const ZERO: Self = 0.0;
    const IS_EXACT: bool = false;

    fn from_count(count: usize) -> Self {
        count as f64
    }

    fn from_f64(float: f64) -> Self {
        float
    }

    #[inline]
    fn to_f64(&self) -> f64 {
        *self
    }

    fn to_value(&self) -> Value {
        Value::Float(*self)
    }

    #[inline]
    fn is_zero_at(&self, scale: f64) -> bool {
        self.abs() <= ROUNDING * scale
    }

    #[inline]
    fn rounding_scale(&self) -> f64 {
        self.abs()
    }

    #[inline]
    fn allowed(cell: &f64) -> Option<&f64> {
        (*cell < f64::INFINITY).then_some(cell)
    }

    fn costs(problem: &Problem) -> &[f64] {
        problem.minimised_costs()
    }

    fn masses(problem: &Problem, side: Side) -> &[f64] {
        problem.masses(side)
    }
}

impl Number for Exact {
    type Cell = Option<Exact>;

    const ZERO: Self = Exact::ZERO;
    const IS_EXACT: bool = true;

    fn from_count(count: usize) -> Self {
        Exact::from(count)
    }

    fn from_f64(float: f64) -> Self {
        Exact::try_from(float).expect("a finite float is a fraction")
    }

    fn to_f64(&self) -> f64 {
        Exact::to_f64(self).value()
    }

    fn to_value(&self) -> Value {
        Value::Exact(self.clone())
    }

    fn is_zero_at(&self, _scale: f64) -> bool {
        self.is_zero()
    }

    fn rounding_scale(&self) -> f64 {
        0.0
    }

    fn allowed(cell: &Option<Exact>) -> Option<&Exact> {
        cell.as_ref()
    }

    fn costs(problem: &Problem) -> &[Option<Exact>] {
        &problem.exact_numbers().costs
    }

    fn masses(problem: &Problem, side: Side) -> &[Exact] {
        &problem.exact_numbers().masses[side]
    }
}

/// The rounded sum, and exactly what the rounding lost (Knuth).
#[inline]
pub fn add_with_error<N: Number>(a: N, b: N) -> (N, N) {
    let sum = a.clone() + &b;
    let from_b = sum.clone() - &a;
    let error = (a - &(sum.clone() - &from_b)) + &(b - &from_b);
    (sum, error)
}

/// The sum, with each addition's rounding error carried along (Neumaier), so that a million
/// masses total as accurately as two.
pub fn total<N: Number>(terms: impl IntoIterator<Item = N>) -> N {
    let (mut sum, mut lost) = (N::ZERO, N::ZERO);
    for term in terms {
        let (next, error) = add_with_error(sum, term);
        lost += &error;
        sum = next;
    }
    // After an overflow the correction is NaN, and the plain sum says more.
    if lost.partial_cmp(&N::ZERO).is_some() { sum + &lost } else { sum }
}
