//! Seeded generators of problems. A kind, a size and a seed give the same bits on every machine.

mod clouds;
mod random;
mod tables;

pub use random::Random;

use super::{Presentation, ProblemBuilder, ProblemError, check_cloud_sizes, check_size};

/// A family of generated problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Whole costs from 1 to 20, or to four times the longer side if that is more.
    Integers,
    /// Costs drawn evenly from `[0, 1)`.
    Uniform,
    /// Whole costs from 1 to 4.
    Ties,
    /// The cost `i * j`, counting from 1. The seed plays no part.
    MacholWien,
    /// The costs of [`Kind::Integers`], with uneven masses whose totals agree.
    Transport,
    /// Two Gaussian clouds in the plane.
    Gaussians,
    /// Two half circles that hook into each other.
    Moons,
    /// A blob inside a circle.
    Ring,
    /// Two mixtures of Gaussians on a line.
    Mixture1d,
}

impl Kind {
    /// Every kind: the tables, then the clouds.
    pub const ALL: [Kind; 9] = [
        Kind::Integers,
        Kind::Uniform,
        Kind::Ties,
        Kind::MacholWien,
        Kind::Transport,
        Kind::Gaussians,
        Kind::Moons,
        Kind::Ring,
        Kind::Mixture1d,
    ];

    /// The name used on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Integers => "integers",
            Kind::Uniform => "uniform",
            Kind::Ties => "ties",
            Kind::MacholWien => "machol-wien",
            Kind::Transport => "transport",
            Kind::Gaussians => "gaussians",
            Kind::Moons => "moons",
            Kind::Ring => "ring",
            Kind::Mixture1d => "mixture-1d",
        }
    }

    /// One line for a list of generators.
    pub fn about(self) -> &'static str {
        match self {
            Kind::Integers => "Small whole costs, as in homework",
            Kind::Uniform => "Costs drawn evenly between 0 and 1",
            Kind::Ties => "Costs from 1 to 4: many ties and many optima",
            Kind::MacholWien => "The cost i × j, a slow case for the Hungarian method",
            Kind::Transport => "Whole costs with uneven supplies and demands",
            Kind::Gaussians => "Two Gaussian clouds in the plane",
            Kind::Moons => "Two half circles that hook into each other",
            Kind::Ring => "A blob that spreads out into a ring",
            Kind::Mixture1d => "Points on a line: two bumps become three",
        }
    }

    /// The rows and columns at which the kind reads well on a small screen.
    pub fn default_size(self) -> (usize, usize) {
        match self {
            Kind::Integers | Kind::Uniform | Kind::Ties | Kind::MacholWien => (5, 5),
            Kind::Transport => (3, 4),
            Kind::Gaussians | Kind::Moons | Kind::Ring => (40, 40),
            Kind::Mixture1d => (200, 200),
        }
    }
}

/// Generates a problem of `rows` x `columns`: that many cells for a table, or that many points a side.
pub fn generate(kind: Kind, rows: usize, columns: usize, seed: u64) -> Result<ProblemBuilder, ProblemError> {
    match kind {
        Kind::Mixture1d => check_cloud_sizes(rows, columns, true)?,
        _ => check_size(rows, columns)?,
    }
    let (shape, random) = ((rows, columns), &mut Random::new(seed));
    let builder = match kind {
        Kind::Integers => tables::integers(shape, random),
        Kind::Uniform => tables::uniform(shape, random),
        Kind::Ties => tables::ties(shape, random),
        Kind::MacholWien => tables::machol_wien(shape),
        Kind::Transport => tables::transport(shape, random),
        Kind::Gaussians => clouds::pair(shape, random, clouds::gaussians),
        Kind::Moons => clouds::pair(shape, random, clouds::moons),
        Kind::Ring => clouds::pair(shape, random, clouds::ring),
        Kind::Mixture1d => clouds::pair(shape, random, clouds::mixture),
    };
    let title = if kind == Kind::MacholWien { kind.name().to_owned() } else { format!("{}, seed {seed}", kind.name()) };
    Ok(builder.presentation(Presentation { title: Some(title), ..Presentation::default() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{Problem, Side};

    fn problem(kind: Kind, rows: usize, columns: usize, seed: u64) -> Problem {
        generate(kind, rows, columns, seed).unwrap().build().unwrap()
    }

    #[test]
    fn a_seed_gives_the_same_bits_for_ever() {
        let last_cost = |kind| problem(kind, 3, 4, 7).cost(2, 3).unwrap().to_f64();
        assert_eq!(
            Kind::ALL.map(last_cost),
            [
                7.0,
                0.3369017533620352,
                2.0,
                12.0,
                7.0,
                36.57346365836278,
                1.0892861846976032,
                1.4857378143821238,
                4.063170101150337
            ]
        );
        assert_eq!(problem(Kind::Transport, 3, 4, 7).masses(Side::Columns), [25.0, 30.0, 15.0, 30.0]);
    }

    #[test]
    fn every_kind_takes_any_shape() {
        for kind in Kind::ALL {
            for (rows, columns) in [(1, 1), (1, 7), (9, 2), kind.default_size()] {
                assert_eq!(problem(kind, rows, columns, 0).shape(), (rows, columns));
            }
        }
    }

    #[test]
    fn whole_numbers_are_exact_at_classroom_size_only() {
        assert!(problem(Kind::Transport, 64, 64, 0).is_exact());
        assert!(!problem(Kind::Transport, 64, 65, 0).is_exact());
    }

    #[test]
    fn a_transport_table_has_equal_totals_and_no_empty_line() {
        for seed in 0..20 {
            let problem = problem(Kind::Transport, 2 + seed as usize, 7, seed);
            assert_eq!(problem.surplus(), None);
            assert!(Side::BOTH.iter().flat_map(|&side| problem.masses(side)).all(|&mass| mass > 0.0));
        }
    }

    #[test]
    fn sizes_are_refused_before_anything_is_allocated() {
        for kind in Kind::ALL {
            assert!(generate(kind, usize::MAX, usize::MAX, 0).is_err());
            assert_eq!(generate(kind, 0, 3, 0).err(), Some(ProblemError::Empty));
        }
        assert!(generate(Kind::Mixture1d, 20_000, 20_000, 0).is_ok());
    }
}
