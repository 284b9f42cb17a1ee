//! The library's way through a run: an iterator of steps.

use ndarray::Array2;

use super::{MarkedTable, Settings, Walkthrough};
use crate::problem::{Method, Problem, Sides};
use crate::solve::SolveError;
use crate::step::StepKind;

/// Iterates over the textbook steps of a method, from the start to the answer. Each is made when asked for.
///
/// ```
/// use couplet::{Method, Problem, Settings, StepKind, ndarray::array};
///
/// let problem = Problem::from_costs(array![[1.0, 4.0, 5.0], [5.0, 7.0, 6.0], [5.0, 8.0, 8.0]]).build()?;
/// let mut steps = couplet::steps(&problem, Method::Hungarian, &Settings::default())?;
/// let adjust = steps.find(|step| step.kind == StepKind::Adjust).unwrap();
/// assert_eq!(adjust.figure("delta"), Some(1.0));
/// assert_eq!(adjust.matrix(), array![[0.0, 0.0, 2.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0]]);
/// # Ok::<(), couplet::SolveError>(())
/// ```
pub fn steps(
    problem: &Problem,
    method: Method,
    settings: &Settings,
) -> Result<impl Iterator<Item = Step> + use<>, SolveError> {
    let mut run = Walkthrough::open(problem, method, settings)?;
    let start = Step::at(&run);
    Ok([start].into_iter().chain(std::iter::from_fn(move || run.forward().then(|| Step::at(&run)))))
}

/// One step of a method. It holds O(rows + columns) numbers, and builds its tables when asked.
#[derive(Clone)]
pub struct Step {
    /// What the step did.
    pub kind: StepKind,
    /// A few words, such as "Cover the zeros".
    pub title: String,
    /// What the step did and why, in the problem's numbers and labels.
    pub text: String,
    /// The L1 distance of the plan's row sums from the supplies, and of its column sums from the demands.
    pub errors: Sides<f64>,
    figures: Vec<(&'static str, f64)>,
    state: Walkthrough,
}

impl Step {
    fn at(run: &Walkthrough) -> Self {
        let scene = run.scene(0);
        let figures = scene.figures.iter().filter_map(|figure| Some((figure.key, figure.value.to_f64()?))).collect();
        let errors = run.history()[run.position()].errors;
        Step { kind: scene.kind, title: scene.title, text: scene.text, errors, figures, state: run.without_past() }
    }

    /// A named number, by its key in `couplet export --format jsonl`: `cost`, `lower_bound`, `delta`, `entropy`...
    pub fn figure(&self, key: &str) -> Option<f64> {
        self.figures.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    /// The table that the method works on, dummies included: reduced costs, or Sinkhorn's kernel.
    /// A cell that is forbidden, or whose entry involves the simplex's symbolic M, is NaN.
    pub fn matrix(&self) -> Array2<f64> {
        numbers(&self.state.scene(0).matrix, f64::NAN)
    }

    /// The plan so far, dummies included.
    pub fn plan(&self) -> Array2<f64> {
        numbers(&self.state.scene(0).plan, 0.0)
    }
}

fn numbers(table: &MarkedTable<'_>, otherwise: f64) -> Array2<f64> {
    let number = |(row, column)| (table.cell)(row, column).entry.to_f64().unwrap_or(otherwise);
    Array2::from_shape_fn((table.size.rows, table.size.columns), number)
}

impl std::fmt::Debug for Step {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Step").field("kind", &self.kind).field("text", &self.text).finish_non_exhaustive()
    }
}
