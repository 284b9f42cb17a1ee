//! The two places where checking fractions differs from checking floats.

use crate::problem::{Exact, Number};
use crate::solve::kernels::scan;

/// A kind of number that the checker can judge.
pub trait Checkable: Number {
    /// The least `cost - potential` over a row's allowed cells.
    fn least(cells: &[Self::Cell], potentials: &[Self]) -> Option<Self>;

    /// Whether an error is no more than the allowance for rounding, of which fractions get none.
    fn is_within(&self, allowance: f64) -> bool;
}

impl Checkable for f64 {
    fn least(cells: &[f64], potentials: &[f64]) -> Option<f64> {
        f64::allowed(&scan::least(cells, potentials)).copied()
    }

    fn is_within(&self, allowance: f64) -> bool {
        *self <= allowance && *self < f64::INFINITY
    }
}

impl Checkable for Exact {
    fn least(cells: &[Option<Exact>], potentials: &[Exact]) -> Option<Exact> {
        cells.iter().zip(potentials).filter_map(|(cell, potential)| Some(cell.as_ref()? - potential)).min()
    }

    fn is_within(&self, _allowance: f64) -> bool {
        *self <= Exact::ZERO
    }
}
