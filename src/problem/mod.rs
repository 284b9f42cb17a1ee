//! The problem: costs, masses, labels and geometry, validated once and then immutable.

mod balanced;
mod builder;
#[cfg(feature = "cli")]
mod edit;
mod error;
pub mod generate;
mod geometry;
mod method;
mod number;
mod side;
mod value;

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use ndarray::Array2;

pub use balanced::{Balanced, NEGLIGIBLE_SURPLUS, Padding, REAL_SHARE, Surplus};
pub use builder::{Masses, ProblemBuilder};
#[cfg(feature = "cli")]
pub use edit::Edit;
pub use error::ProblemError;
pub use geometry::{Cloud, Geometry};
pub use method::{Method, StartRule};
pub use number::{Exact, Number, ROUNDING, add_with_error, total};
pub use side::{Side, Sides};
pub use value::Value;

/// The most cells that a stored table may have.
pub const MAX_CELLS: usize = 100_000_000;
/// The most points a side on a line, where no table is built.
pub const MAX_LINE_POINTS: usize = 10_000_000;
/// Typed tables of up to this many cells (64 x 64) are held in exact arithmetic.
pub const MAX_EXACT_CELLS: usize = 4096;

/// A transport problem: what moving mass from each row to each column costs, and how much must move.
///
/// Cloning is cheap: clones share their data.
#[derive(Clone, Debug)]
pub struct Problem(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    presentation: Presentation,
    labels: Sides<Option<Vec<String>>>,
    maximize: bool,
    masses: Sides<Vec<f64>>,
    /// Negated when maximising, so that no solver needs a copy; built on first use for points.
    minimised_costs: OnceLock<Vec<f64>>,
    exact: Option<ExactNumbers>,
    geometry: Option<Geometry>,
}

#[derive(Debug)]
struct ExactNumbers {
    /// Negated when maximising.
    costs: Vec<Option<Exact>>,
    masses: Sides<Vec<Exact>>,
}

/// What a problem's author says about showing it. None of it changes the problem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Presentation {
    /// A short name.
    pub title: Option<String>,
    /// The teacher's notes.
    pub notes: Option<String>,
    /// The method that the explorer opens on.
    pub method: Option<Method>,
    /// The epsilon that Sinkhorn opens with.
    pub epsilon: Option<f64>,
    /// The rule that the simplex starts by.
    pub start: Option<StartRule>,
    /// The explorer view to open on, by name.
    pub view: Option<String>,
}

impl Problem {
    /// W_p from the optimal cost, where that is a distance: between points, minimising, with a power of 1 or more.
    pub(crate) fn wasserstein(&self, optimum: f64) -> Option<f64> {
        let metric = self.geometry().filter(|geometry| geometry.power >= 1.0 && !self.maximizes());
        metric.map(|geometry| optimum.powf(1.0 / geometry.power))
    }

    /// The numbers of rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.count(Side::Rows), self.count(Side::Columns))
    }

    /// The number of rows or of columns.
    pub fn count(&self, side: Side) -> usize {
        self.0.masses[side].len()
    }

    /// Whether the largest total is wanted, not the smallest.
    pub fn maximizes(&self) -> bool {
        self.0.maximize
    }

    /// Whether the numbers are held as exact fractions.
    pub fn is_exact(&self) -> bool {
        self.0.exact.is_some()
    }

    /// The title, notes and opening settings.
    pub fn presentation(&self) -> &Presentation {
        &self.0.presentation
    }

    /// The points behind the costs, if there are any.
    pub fn geometry(&self) -> Option<&Geometry> {
        self.0.geometry.as_ref()
    }

    /// A cell's cost as the user gave it, or `None` if the cell is forbidden.
    pub fn cost(&self, row: usize, column: usize) -> Option<Value> {
        if let Some(geometry) = self.geometry() {
            return Some(Value::Float(geometry.cost(row, column)));
        }
        assert!(column < self.count(Side::Columns), "there is no column {column}");
        let index = row * self.count(Side::Columns) + column;
        let minimised = match &self.0.exact {
            Some(exact) => exact.costs[index].as_ref()?.to_value(),
            None => f64::allowed(&self.minimised_costs()[index])?.to_value(),
        };
        Some(self.restore_sign(minimised))
    }

    /// The supplies or the demands.
    pub fn masses(&self, side: Side) -> &[f64] {
        &self.0.masses[side]
    }

    /// One supply or demand, exact if the problem is.
    pub fn mass(&self, side: Side, index: usize) -> Value {
        match &self.0.exact {
            Some(exact) => exact.masses[side][index].to_value(),
            None => Value::Float(self.masses(side)[index]),
        }
    }

    /// Whether every row and column has the same mass, which makes this an assignment problem.
    pub fn has_equal_masses(&self) -> bool {
        fn all_equal<N: PartialEq>(masses: &Sides<Vec<N>>) -> bool {
            masses.rows.iter().chain(&masses.columns).all(|mass| *mass == masses.rows[0])
        }
        self.0.exact.as_ref().map_or_else(|| all_equal(&self.0.masses), |exact| all_equal(&exact.masses))
    }

    /// The labels that the user gave to a side.
    pub fn given_labels(&self, side: Side) -> Option<&[String]> {
        self.0.labels[side].as_deref()
    }

    /// A line's label. Unless given, rows are 1, 2, 3 and columns A, B, C, or numbers too past 26 of them.
    /// An index past the end is a dummy.
    pub fn label(&self, side: Side, index: usize) -> Cow<'_, str> {
        match (index.checked_sub(self.count(side)), self.given_labels(side)) {
            (Some(0), _) => "dummy".into(),
            (Some(extra), _) => format!("dummy{}", extra + 1).into(),
            (None, Some(labels)) => labels[index].as_str().into(),
            (None, None) if side == Side::Columns && self.count(side) <= 26 => {
                char::from(b'A' + index as u8).to_string().into()
            }
            (None, None) => (index + 1).to_string().into(),
        }
    }

    /// False only for a line with more pairs of points than [`MAX_CELLS`].
    pub(crate) fn has_table(&self) -> bool {
        check_size(self.count(Side::Rows), self.count(Side::Columns)).is_ok()
    }

    /// The costs to minimise, row after row, with +inf where forbidden. Needs [`Self::has_table`].
    pub(crate) fn minimised_costs(&self) -> &[f64] {
        self.0.minimised_costs.get_or_init(|| {
            let mut costs = self.geometry().expect("a problem has costs or points").table();
            if self.maximizes() {
                costs.iter_mut().for_each(|cost| *cost = -*cost);
            }
            costs
        })
    }

    /// Turns a cost or potential of the minimised problem into the user's terms.
    pub(crate) fn restore_sign(&self, minimised: Value) -> Value {
        if self.maximizes() { -&minimised } else { minimised }
    }

    /// The same for a float, and its own inverse. It never gives -0.
    pub(crate) fn signed(&self, minimised: f64) -> f64 {
        if self.maximizes() { 0.0 - minimised } else { minimised }
    }

    fn exact_numbers(&self) -> &ExactNumbers {
        self.0.exact.as_ref().expect("exact arithmetic runs only on exact problems")
    }
}

/// Refuses a table that is empty or past [`MAX_CELLS`]. Call it before allocating one.
pub fn check_size(rows: usize, columns: usize) -> Result<(), ProblemError> {
    match rows.checked_mul(columns) {
        Some(0) => Err(ProblemError::Empty),
        Some(1..=MAX_CELLS) => Ok(()),
        _ => Err(ProblemError::TooManyCells { rows, columns }),
    }
}

/// Refuses two clouds that are too large to be solved. Call it before allocating them.
pub fn check_cloud_sizes(sources: usize, targets: usize, is_convex_line: bool) -> Result<(), ProblemError> {
    match sources.max(targets) {
        points if is_convex_line && points > MAX_LINE_POINTS => Err(ProblemError::TooManyPoints { points }),
        _ if is_convex_line && sources.min(targets) > 0 => Ok(()),
        _ => check_size(sources, targets),
    }
}

/// Refuses an epsilon that is not a positive number.
pub fn check_epsilon(epsilon: f64) -> Result<f64, ProblemError> {
    if epsilon > 0.0 && epsilon.is_finite() { Ok(epsilon) } else { Err(ProblemError::BadEpsilon(epsilon)) }
}

fn in_row_order(array: Array2<f64>) -> Array2<f64> {
    if array.is_standard_layout() { array } else { array.as_standard_layout().into_owned() }
}
