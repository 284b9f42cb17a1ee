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
    "lesson-1": "The lecture's first table: reducing is enough",
    "lesson-2": "The lecture's second table: one adjustment, two optima",
};
