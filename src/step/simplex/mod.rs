//! The transportation simplex, as an operations-research course teaches it.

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
