//! The entropic plan as epsilon falls: from the product of the masses to the optimal plan of highest entropy.

use crate::problem::Problem;
use crate::solve::entropic::{DEFAULT_MAX_ITERATIONS, Solver, decimal, default_epsilon};
use crate::solve::{Entropic, Optimum, Progress, Solution, SolveError, solve_exactly};

/// The values that epsilon takes in each power of ten.
const LEADING_DIGITS: [f64; 6] = [7.0, 5.0, 3.0, 2.0, 1.5, 1.0];
/// The sweep starts this many powers of ten above the default epsilon, and goes at most this many below.
const DECADES_ABOVE: i32 = 1;
const DECADES_BELOW: i32 = 5;
const TOLERANCE: f64 = 1e-8;
/// The plan has settled once a unit of mass costs no more than the optimum plus this share of the default epsilon.
const SETTLED: f64 = 1e-5;

/// Converged plans at one epsilon after another, beside the exact optimum.
#[derive(Clone, Debug)]
pub struct Sweep {
    /// The plans, largest epsilon first, each within a marginal error of 1e-8. A stage holds potentials, not a table.
    pub stages: Vec<Entropic>,
    /// An exact optimum. Where there are several, the stages settle on the mixture of them with the highest entropy.
    pub optimum: Optimum,
}

/// Lowers epsilon through round numbers, starting each solve from the last. `None` if the problem is infeasible.
///
/// It starts where the plan is nearly the product of the masses. It ends when the cost has settled on the optimum,
/// five powers of ten below the default epsilon, or at the first epsilon too small to be solved in `f64`.
///
/// ```
/// use couplet::{Problem, Progress, analysis::sweep::sweep, ndarray::array};
///
/// // Two assignments cost 15, and the sweep settles on their mean.
/// let problem = Problem::from_costs(array![[1.0, 4.0, 5.0], [5.0, 7.0, 6.0], [5.0, 8.0, 8.0]]).build()?;
/// let sweep = sweep(&problem, &Progress::default())?.expect("it is feasible");
/// let mean = array![[0.5, 0.5, 0.0], [0.0, 0.0, 1.0], [0.5, 0.5, 0.0]];
/// let last = sweep.stages.last().expect("a stage");
/// assert!((last.plan() - mean).iter().all(|error| error.abs() < 1e-4));
/// assert_eq!(sweep.optimum.cost.to_f64(), 15.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sweep(problem: &Problem, progress: &Progress) -> Result<Option<Sweep>, SolveError> {
    if !problem.has_table() {
        let (rows, columns) = problem.shape();
        return Err(SolveError::NoTable { rows, columns });
    }
    let Solution::Optimal(optimum) = solve_exactly(problem, &progress.part())? else { return Ok(None) };
    let unit = default_epsilon(problem);
    let settled = SETTLED * unit * optimum.plan.iter().map(|shipment| shipment.mass.to_f64()).sum::<f64>();
    let middle = unit.log10().round() as i32;
    let decades = (middle - DECADES_BELOW..=middle + DECADES_ABOVE).rev();
    let epsilons: Vec<f64> = decades.flat_map(|decade| LEADING_DIGITS.map(|digits| decimal(digits, decade))).collect();

    let mut solver = Solver::new(problem, TOLERANCE, DEFAULT_MAX_ITERATIONS, &progress.part());
    let mut stages = Vec::new();
    for &epsilon in &epsilons {
        progress.report(stages.len() as f64 / epsilons.len() as f64)?;
        let Solution::Converged(stage) = solver.solve(epsilon)? else { break };
        let has_settled = epsilon < unit && (stage.cost - optimum.cost.to_f64()).abs() <= settled;
        stages.push(stage);
        if has_settled {
            break;
        }
    }
    match stages.is_empty() {
        true => {
            Err(SolveError::Unverified("the costs differ too much in size for a sweep in 64-bit floats".to_owned()))
        }
        false => Ok(Some(Sweep { stages, optimum })),
    }
}
