//! What the entropic solver returns.

use ndarray::{Array2, s};
use rayon::prelude::*;

use super::{Levelled, Measurement, Plan, Regularised};
use crate::problem::{Problem, Side, Sides, total};
use crate::solve::Solution;

/// An entropic plan, held as its potentials, and the figures measured on it.
///
/// A dummy counts in the entropy, the objectives and the marginal error, and is left out of everything else.
#[derive(Clone, Debug)]
pub struct Entropic {
    /// The regularisation, in the units of the costs.
    pub epsilon: f64,
    /// `P = exp((f + g - c) / eps)`, the exponent negated when maximising; `None` where the mass is 0.
    pub potentials: Sides<Vec<Option<f64>>>,
    /// The transport cost `<c, P>`.
    pub cost: f64,
    /// The entropy `-sum(P ln P)`.
    pub entropy: f64,
    /// `<c, P> + eps * sum(P ln P)`, with the second term subtracted when maximising.
    pub objective: f64,
    /// `<c, P> + eps * KL(P || supply x demand / total)`, with the second term subtracted when maximising.
    pub kl_objective: f64,
    /// The L1 error of the rows plus that of the columns, over the total mass.
    pub marginal_error: f64,
    /// The number of iterations taken.
    pub iterations: usize,
    plan: Plan,
    /// What was taken from the minimised cost of every plan before `plan` was sought.
    shift: f64,
}

impl Entropic {
    /// Takes the verdict and every figure from a measurement of the plan of these very potentials.
    pub(super) fn judge(
        task: &Regularised,
        potentials: &Sides<Vec<f64>>,
        tolerance: f64,
        iterations: usize,
    ) -> Solution {
        let plan = Plan::of_potentials(task, potentials);
        let measured = Measurement::of(&plan);
        let verdict = if measured.is_within(tolerance) { Solution::Converged } else { Solution::NotConverged };
        let Measurement { marginal_error, cost, entropy, objective, kl_objective, .. } = measured;
        let potentials = Sides::from_fn(|side| {
            let own = &potentials[side][..task.table.problem().count(side)];
            own.iter().map(|&potential| potential.is_finite().then(|| task.signed(potential))).collect()
        });
        let epsilon = task.epsilon;
        verdict(Entropic {
            epsilon,
            potentials,
            cost,
            entropy,
            objective,
            kl_objective,
            marginal_error,
            iterations,
            plan,
            shift: 0.0,
        })
    }

    /// Turns the answer to a levelled problem into that to the problem itself.
    pub(super) fn restored(mut self, problem: &Problem, levelled: &Levelled, earlier_iterations: usize) -> Self {
        for side in Side::BOTH {
            let lines = self.potentials[side].iter().zip(&levelled.offsets[side]).take(problem.count(side));
            self.potentials[side] =
                lines.map(|(potential, offset)| Some(problem.signed((*potential)? + offset))).collect();
        }
        for figure in [&mut self.cost, &mut self.objective, &mut self.kl_objective] {
            *figure = problem.signed(*figure + levelled.shift);
        }
        Entropic { iterations: self.iterations + earlier_iterations, shift: self.shift + levelled.shift, ..self }
    }

    /// A bound on the marginal error of the plan that the potentials give, as they stand in `f64`.
    pub(super) fn error_from_potentials(&self, problem: &Problem) -> f64 {
        let drift = |row: usize| {
            let rebuilt = |column: usize| {
                let (f, g) = self.potentials.rows[row].zip(self.potentials.columns[column])?;
                Some((problem.signed(f + g - problem.cost(row, column)?.to_f64()) / self.epsilon).exp())
            };
            let cells = self.plan_row(row).into_iter().enumerate();
            cells.map(|(column, mass)| (rebuilt(column).unwrap_or(0.0) - mass).abs()).sum::<f64>()
        };
        let drifts: Vec<f64> = (0..self.shape().0).into_par_iter().map(drift).collect();
        // An empty plan has an error of 2, and nothing worse says any more.
        (self.marginal_error + 2.0 * total(drifts) / self.plan.task.total).min(2.0)
    }

    pub(super) fn with_error(self, marginal_error: f64) -> Self {
        Entropic { marginal_error, ..self }
    }

    fn shape(&self) -> (usize, usize) {
        (self.potentials.rows.len(), self.potentials.columns.len())
    }

    /// One row of the plan. Reading a plan this way needs no second table in memory.
    ///
    /// # Panics
    ///
    /// If the problem has no such row.
    pub fn plan_row(&self, row: usize) -> Vec<f64> {
        let (table, (rows, columns)) = (&self.plan.task.table, self.shape());
        assert!(row < rows, "there is no row {row} in a plan of {rows} rows");
        let mut cells = vec![0.0; table.count(Side::Columns)];
        self.plan.fill_row(row, &mut cells);
        cells.truncate(columns);
        cells
    }

    /// The whole plan.
    pub fn plan(&self) -> Array2<f64> {
        let (whole, (rows, columns)) = (self.plan.to_array(), self.shape());
        if whole.dim() == (rows, columns) { whole } else { whole.slice(s![..rows, ..columns]).to_owned() }
    }

    /// `a·f + b·g` for the minimised costs, dummy included.
    pub(crate) fn dual_objective(&self) -> f64 {
        let Plan { task, rows, column_potentials, .. } = &self.plan;
        task.weigh(Side::Rows, |row| rows[row].potential)
            + task.weigh(Side::Columns, |column| column_potentials[column])
            + self.shift
    }
}
