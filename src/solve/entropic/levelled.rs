//! A problem less the potentials of its exact optimum. That changes no plan, and leaves every cell that can carry mass
//! near zero, so that potentials have all their digits to place the plan with, however large the costs are.

use ndarray::Array2;

use crate::problem::{Balanced, Exact, Number, Padding, Problem, Side, Sides, Value, total};

pub struct Levelled {
    /// To be minimised, with any dummy as an ordinary line.
    pub problem: Problem,
    /// What was taken from each line's minimised costs.
    pub offsets: Sides<Vec<f64>>,
    /// What that takes from the cost of any feasible plan.
    pub shift: f64,
}

impl Levelled {
    /// `potentials` are in the user's terms, as an optimum gives them.
    pub fn by(problem: &Problem, potentials: &Sides<Vec<Value>>) -> Self {
        match problem.is_exact() {
            true => Self::in_numbers(problem, potentials, |value| value.as_exact().cloned().unwrap_or(Exact::ZERO)),
            false => Self::in_numbers(problem, potentials, Value::to_f64),
        }
    }

    fn in_numbers<N: Number>(problem: &Problem, potentials: &Sides<Vec<Value>>, number: fn(&Value) -> N) -> Self {
        let table = Balanced::<N>::new(problem, Padding::OneDummy);
        let offsets: Sides<Vec<N>> = Sides::from_fn(|side| {
            let own = potentials[side].iter().map(|potential| number(&problem.restore_sign(potential.clone())));
            own.chain([N::ZERO]).take(table.count(side)).collect()
        });
        let reduced = |(row, column): (usize, usize)| {
            let Some(cost) = table.cost(row, column) else { return f64::INFINITY };
            let taken = [&offsets.rows[row], &offsets.columns[column]].map(|offset| N::ZERO - offset);
            f64::MIN.max(f64::MAX.min(total(taken.into_iter().chain([cost.clone()])).to_f64()))
        };
        let floats = |numbers: &[N]| numbers.iter().map(N::to_f64).collect::<Vec<f64>>();
        let builder = Problem::from_costs(Array2::from_shape_fn(table.shape(), reduced))
            .supply(floats(table.masses(Side::Rows)))
            .demand(floats(table.masses(Side::Columns)));
        let lines = Side::BOTH.into_iter().flat_map(|side| offsets[side].iter().zip(table.masses(side)));
        Levelled {
            problem: builder.build().expect("its parts are those of a valid problem"),
            shift: total(lines.map(|(offset, mass)| offset.clone() * mass)).to_f64(),
            offsets: Sides::from_fn(|side| floats(&offsets[side])),
        }
    }
}
