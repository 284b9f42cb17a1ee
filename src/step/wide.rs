//! Sums at twice the precision, so that a huge cost in a potential does not swallow the small ones.

use crate::problem::{Number, add_with_error};

/// `high + low`, where `low` is what rounding `high` left out. It is always zero in exact arithmetic.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub struct Wide<N> {
    pub high: N,
    pub low: N,
}

impl<N: Number> Wide<N> {
    pub const ZERO: Self = Wide { high: N::ZERO, low: N::ZERO };

    pub fn new(number: N) -> Self {
        Wide { high: number, low: N::ZERO }
    }

    #[inline]
    pub fn plus(&self, other: &Self) -> Self {
        if N::IS_EXACT {
            return Wide::new(self.high.clone() + &other.high);
        }
        let (high, low) = add_with_error(self.high.clone(), other.high.clone());
        let (high, low) = add_with_error(high, low + &self.low + &other.low);
        Wide { high, low }
    }

    #[inline]
    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&Wide { high: -other.high.clone(), low: -other.low.clone() })
    }
}
