//! The debiased Sinkhorn divergence between two clouds of points (Feydy and others, 2019).

use crate::problem::{Problem, Side, check_size};
use crate::solve::entropic::{self, epsilon_for};
use crate::solve::{Options, Solution, SolveError};

/// `OT(a, b) - OT(a, a) / 2 - OT(b, b) / 2`, where `OT` is the [KL objective](crate::Entropic::kl_objective).
///
/// Entropic transport charges a measure even for staying where it is. The divergence takes that bias out: it is zero
/// between a measure and itself, and tends to the exact cost as epsilon falls. All three solves use `options` and
/// one epsilon.
///
/// It is `None` if the problem has no points or maximises, if a cloud is too large to be paired with itself, or if a
/// solve does not converge.
///
/// ```
/// use couplet::{Cloud, Options, Problem, analysis::divergence::sinkhorn_divergence, ndarray::array};
///
/// // Moving a cloud by 3 costs 9, and the divergence says so however large epsilon is.
/// let (here, there) = (Cloud::new(array![[0.0], [1.0]]), Cloud::new(array![[3.0], [4.0]]));
/// let problem = Problem::from_points(here, there, 2.0).build()?;
/// let divergence = sinkhorn_divergence(&problem, &Options { epsilon: Some(5.0), ..Options::default() })?;
/// assert!((divergence.expect("there are points") - 9.0).abs() < 1e-7);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn sinkhorn_divergence(problem: &Problem, options: &Options) -> Result<Option<f64>, SolveError> {
    let fits = Side::BOTH.into_iter().all(|side| check_size(problem.count(side), problem.count(side)).is_ok());
    let Some(geometry) = problem.geometry().filter(|_| fits && !problem.maximizes()) else { return Ok(None) };
    let options = Options { epsilon: Some(epsilon_for(problem, options.epsilon)), ..options.clone() };
    let objective = |problem: &Problem| match entropic::solve(problem, &options)? {
        Solution::Converged(plan) => Ok::<_, SolveError>(Some(plan.kl_objective)),
        _ => Ok(None),
    };
    let Some(mut divergence) = objective(problem)? else { return Ok(None) };
    for side in Side::BOTH {
        let (cloud, masses) = (&geometry.clouds[side], problem.masses(side).to_vec());
        let with_itself = Problem::from_points(cloud.clone(), cloud.clone(), geometry.power);
        let Some(bias) = objective(&with_itself.supply(masses.clone()).demand(masses).build()?)? else {
            return Ok(None);
        };
        divergence -= bias / 2.0;
    }
    Ok(Some(divergence))
}
