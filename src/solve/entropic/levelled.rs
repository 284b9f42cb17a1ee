//! A problem less its row and column minima. That changes no plan, and frees the digits that a cost of 1e9 + 1 spends
//! on the 1e9, which potentials need in order to place a plan at a small epsilon.

use ndarray::Array2;

use crate::problem::{Balanced, Exact, Number, Padding, Problem, Side, Sides, total};

pub struct Levelled {
    /// To be minimised, with any dummy as an ordinary line.
    pub problem: Problem,
    /// What was taken from each line's minimised costs.
    pub offsets: Sides<Vec<f64>>,
    /// What that takes from the cost of any feasible plan.
    pub shift: f64,
}

impl Levelled {
    pub fn of(problem: &Problem) -> Self {
        if problem.is_exact() { Self::in_numbers::<Exact>(problem) } else { Self::in_numbers::<f64>(problem) }
    }

    fn in_numbers<N: Number>(problem: &Problem) -> Self {
        let table = Balanced::<N>::new(problem, Padding::OneDummy);
        let mut offsets = Sides::from_fn(|side| vec![N::ZERO; table.count(side)]);
        let reduced = |offsets: &Sides<Vec<N>>, (row, column): (usize, usize)| {
            let taken = [&offsets.rows[row], &offsets.columns[column]].map(|offset| N::ZERO - offset);
            Some(total(taken.into_iter().chain([table.cost(row, column)?.clone()])))
        };
        for side in Side::BOTH {
            let least = |line| {
                let others =
                    (0..table.count(side.other())).filter(|&other| table.masses(side.other())[other] > N::ZERO);
                let costs = others.filter_map(|other| reduced(&offsets, side.cell(line, other)));
                costs
                    .reduce(|least, cost| if cost < least { cost } else { least })
                    .filter(|least| least.to_f64().is_finite())
            };
            offsets[side] = (0..table.count(side)).map(|line| least(line).unwrap_or(N::ZERO)).collect();
        }
        let cost =
            |cell| reduced(&offsets, cell).map_or(f64::INFINITY, |cost| f64::MIN.max(f64::MAX.min(cost.to_f64())));
        let floats = |numbers: &[N]| numbers.iter().map(N::to_f64).collect::<Vec<f64>>();
        let builder = Problem::from_costs(Array2::from_shape_fn(table.shape(), cost))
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
