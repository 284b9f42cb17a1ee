//! The built-in samples: the problem files in `samples/`, each of which shows one thing.

pub struct Sample {
    pub name: &'static str,
    /// One line for a list of samples.
    pub about: &'static str,
    /// The problem file.
    pub json: &'static str,
}

macro_rules! samples {
    ($($name:literal: $about:literal,)*) => {
        &[$(Sample { name: $name, about: $about, json: include_str!(concat!("../../samples/", $name, ".json")) }),*]
    };
}

/// In the order of a course.
pub const ALL: &[Sample] = samples! {
    "lesson-1": "A first assignment: reducing is enough",
    "lesson-2": "A second assignment: one adjustment, two optima",
    "maximise": "Highest total on a rectangle, with a barred cell",
    "greedy-trap": "Taking the fullest line first draws too many lines",
    "augmenting-path": "Choosing zeros hits a dead end, and a path repairs it",
    "infeasible": "No assignment exists, and three rows prove it",
    "vogel": "Vogel's start is worth its extra work",
    "degenerate": "A basis with empty cells, and pivots that move nothing",
    "uneven-masses": "Sinkhorn between uneven supplies and demands",
    "underflow": "A kernel that a 64-bit float cannot hold",
    "stall": "Sinkhorn stands still for hundreds of iterations",
    "cooling": "From the product plan to the optimum as epsilon falls",
    "monge-map": "Equal atoms in the plane: each point goes to one point",
    "split-mass": "Three depots and eight shops: no map exists",
    "histograms": "One bump slides into two; a cross-fade only dims it",
    "images": "A disc opens into a ring",
    "quantiles": "On a line, sorting is optimal",
    "minibatch": "Small samples overestimate the Wasserstein distance",
};
