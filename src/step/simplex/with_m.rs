//! Costs that may hold the textbook's M.

use crate::problem::Number;

/// `multiple * M + rest`, where M, the cost of a forbidden cell, is above every number.
#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub struct WithM<N> {
    pub multiple: N,
    pub rest: N,
}

impl<N: Number> WithM<N> {
    pub const ZERO: Self = WithM { multiple: N::ZERO, rest: N::ZERO };

    /// A cell's cost, which is M if it is forbidden.
    #[inline]
    pub fn cost(cost: Option<&N>) -> Self {
        match cost {
            Some(cost) => WithM { multiple: N::ZERO, rest: cost.clone() },
            None => WithM { multiple: N::from_count(1), rest: N::ZERO },
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        WithM { multiple: self.multiple.clone() - &other.multiple, rest: self.rest.clone() - &other.rest }
    }

    pub fn times(&self, factor: &N) -> Self {
        WithM { multiple: self.multiple.clone() * factor, rest: self.rest.clone() * factor }
    }

    pub fn has_m(&self) -> bool {
        self.multiple != N::ZERO
    }
}
