//! The three methods, which of them suits a problem, and the ways to start the simplex.

use super::Problem;

/// A way to solve a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Method {
    /// The assignment problem: all masses are equal.
    Hungarian,
    /// Entropic transport.
    Sinkhorn,
    /// Exact transport between any masses.
    Simplex,
}

impl Method {
    /// Every method, in the order of the explorer's tabs.
    pub const ALL: [Method; 3] = [Method::Hungarian, Method::Sinkhorn, Method::Simplex];

    /// The name used on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            Method::Hungarian => "hungarian",
            Method::Sinkhorn => "sinkhorn",
            Method::Simplex => "simplex",
        }
    }

    /// The method that a problem is first shown in: the one that its author names, if that applies.
    pub(crate) fn opening_for(problem: &Problem) -> Method {
        let applies = |method: &Method| *method != Method::Hungarian || problem.has_equal_masses();
        let presentation = problem.presentation();
        presentation.method.filter(applies).unwrap_or_else(|| Method::default_for(problem, presentation.epsilon))
    }

    /// Sinkhorn if an epsilon was given, else Hungarian for equal masses and the simplex for others.
    pub fn default_for(problem: &Problem, epsilon: Option<f64>) -> Method {
        match epsilon {
            Some(_) => Method::Sinkhorn,
            None if problem.has_equal_masses() => Method::Hungarian,
            None => Method::Simplex,
        }
    }
}

/// How the simplex builds its first plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartRule {
    /// From the top left corner, ignoring the costs.
    #[default]
    NorthWest,
    /// The cheapest open cell first.
    LeastCost,
    /// The line with the largest penalty first.
    Vogel,
}

impl StartRule {
    /// Every rule, the simplest first.
    pub const ALL: [StartRule; 3] = [StartRule::NorthWest, StartRule::LeastCost, StartRule::Vogel];

    /// The name used on the command line and in files.
    pub fn name(self) -> &'static str {
        match self {
            StartRule::NorthWest => "north-west",
            StartRule::LeastCost => "least-cost",
            StartRule::Vogel => "vogel",
        }
    }

    /// The name used in a sentence.
    pub(crate) fn phrase(self) -> &'static str {
        match self {
            StartRule::NorthWest => "the north-west corner rule",
            StartRule::LeastCost => "the least-cost rule",
            StartRule::Vogel => "Vogel's method",
        }
    }
}
