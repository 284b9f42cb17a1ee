//! The numbers of a candidate exercise: how they are first drawn, and the small changes that a search makes.

use ndarray::{Array2, Axis};

use super::{Request, Task};
use crate::problem::generate::Random;
use crate::problem::{Masses, Problem, ProblemBuilder, Side, Sides};
use crate::step::Place;

/// Supplies and demands are multiples of this.
const MASS_UNIT: i64 = 5;
/// The units that a line of the longer side has on average.
const UNITS_A_LINE: usize = 5;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Draft {
    /// From 1 to `highest`, to be minimised. `None` is barred.
    costs: Array2<Option<i64>>,
    /// Empty for an assignment.
    units: [Vec<i64>; 2],
    highest: i64,
}

/// How the first costs are drawn. Each pattern is near requests that the others seldom reach.
#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    Uniform,
    /// One assignment is cheap: few adjustments.
    Planted,
    /// A row's number times a column's: many adjustments.
    Product,
    /// A row's number plus a column's: many optima.
    Sum,
}

impl Draft {
    pub fn new(request: &Request, pattern: Pattern, highest: i64, random: &mut Random) -> Draft {
        let (rows, columns) = request.shape;
        let size = rows.max(columns);
        let ranks = Sides::from_fn(|_| shuffled(size, random));
        let scaled = |value: usize, top: usize| (value as i64 * (highest - 1)) / top.max(1) as i64;
        let mut costs = Array2::from_shape_fn(request.shape, |(row, column)| {
            let (own, other) = (ranks.rows[row], ranks.columns[column]);
            Some(match pattern {
                Pattern::Planted if own == other => random.whole(1..=1 + highest / size as i64 / 2),
                Pattern::Uniform | Pattern::Planted => random.whole(1..=highest),
                Pattern::Product => (scaled((own + 1) * (other + 1), size * size) + random.whole(0..=1)).max(1),
                Pattern::Sum => 1 + scaled(own, 2 * size) + scaled(other, 2 * size),
            })
        });

        // No cell of one plan is barred, so that there is a solution.
        let mut units = [vec![0; rows], vec![0; columns]];
        let orders = [shuffled(rows, random), shuffled(columns, random)];
        let mut plan: Vec<Place> = (0..size).map(|at| (orders[0][at % rows], orders[1][at % columns])).collect();
        let mut others: Vec<Place> =
            shuffled(rows * columns, random).iter().map(|at| (at / columns, at % columns)).collect();
        if let Task::Assignment { .. } = request.task {
            plan.truncate(rows.min(columns));
            units = Default::default();
        }
        others.retain(|place| !plan.contains(place));
        others.drain(..request.barred).for_each(|place| costs[place] = None);
        if let Task::Transport { .. } = request.task {
            others.extend(&plan);
            let extra = (size..UNITS_A_LINE * size).map(|_| others[random.below(others.len())]);
            for (row, column) in plan.into_iter().chain(extra) {
                units[0][row] += 1;
                units[1][column] += 1;
            }
        }
        Draft { costs, units, highest }
    }

    /// The draft with one small change.
    pub fn changed(&self, random: &mut Random) -> Draft {
        let mut next = self.clone();
        let (rows, columns) = self.costs.dim();
        let [(row, column), (other_row, other_column)] = [(); 2].map(|()| (random.below(rows), random.below(columns)));
        let cost = |row, column| self.costs[(row, column)];
        let new_cost = match random.below(8) {
            0 => {
                next.costs.swap((row, column), (other_row, other_column));
                None
            }
            1 | 2 if !self.units[0].is_empty() => {
                let (units, from, to) = match random.below(2) {
                    0 => (&mut next.units[0], row, other_row),
                    _ => (&mut next.units[1], column, other_column),
                };
                let moved = i64::from(units[from] > 1);
                units[from] -= moved;
                units[to] += moved;
                None
            }
            // Both ways of pairing two rows with two columns then cost the same.
            1 | 3 => (|| Some(cost(row, other_column)? + cost(other_row, column)? - cost(other_row, other_column)?))(),
            2 | 4 | 5 => cost(row, column).map(|cost| cost + random.whole(-2..=2)),
            _ => Some(random.whole(1..=self.highest)),
        };
        if let (Some(cost), Some(new_cost)) = (&mut next.costs[(row, column)], new_cost) {
            *cost = new_cost.clamp(1, self.highest);
        }
        next
    }

    /// The draft with its rows and columns in another order.
    pub fn shuffled(&self, random: &mut Random) -> Draft {
        let mut next = self.clone();
        for (axis, units) in next.units.iter_mut().enumerate() {
            let order = shuffled(self.costs.len_of(Axis(axis)), random);
            next.costs = next.costs.select(Axis(axis), &order);
            *units = order.iter().filter_map(|&index| units.get(index).copied()).collect();
        }
        next
    }

    /// What makes two exercises the same to a student.
    pub fn entries(&self, request: &Request) -> Array2<Option<i64>> {
        self.costs.map(|cost| cost.map(|cost| if request.maximize { self.highest + 1 - cost } else { cost }))
    }

    /// The problem in floats, which are quick to step through.
    pub fn rough(&self, request: &Request) -> ProblemBuilder {
        let barred = if request.maximize { f64::NEG_INFINITY } else { f64::INFINITY };
        let costs = self.entries(request).map(|cost| cost.map_or(barred, |cost| cost as f64));
        self.finish(Problem::from_costs(costs), request)
    }

    pub fn exact(&self, request: &Request) -> ProblemBuilder {
        self.finish(Problem::from_values(self.entries(request).map(|cost| cost.map(Into::into))), request)
    }

    fn finish(&self, builder: ProblemBuilder, request: &Request) -> ProblemBuilder {
        let sides = Side::BOTH.into_iter().zip(&self.units).filter(|(_, units)| !units.is_empty());
        sides.fold(builder.maximize(request.maximize), |builder, (side, units)| {
            builder.masses(side, Masses::Exact(units.iter().map(|units| (units * MASS_UNIT).into()).collect()))
        })
    }
}

/// The numbers below `count` in a random order.
fn shuffled(count: usize, random: &mut Random) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    (1..count).for_each(|last| order.swap(last, random.below(last + 1)));
    order
}
