//! The costs to minimise, a row at a time, without a table where computing them is as quick as reading one.

use fearless_simd::{dispatch, prelude::*};
use fearless_simd_macros::simd;

use super::kernels::level;
use crate::problem::{Geometry, Problem, Side};

/// Points of more dimensions than this are slower to measure again than to look up.
const FEW_DIMENSIONS: usize = 3;

/// A problem's minimised `f64` costs, with the same bits as its table.
pub struct CostRows<'a> {
    problem: &'a Problem,
    source: Source<'a>,
}

enum Source<'a> {
    Table(&'a [f64]),
    /// The targets' coordinates, axis after axis.
    Points(&'a Geometry, Vec<f64>),
    Grids(Offsets),
}

/// Between two images a cost depends only on the offset from one pixel to the other.
struct Offsets {
    /// For each distance in rows, the costs of the offsets in columns from `1 - source_width` upwards.
    costs: Vec<f64>,
    source_width: usize,
    target_width: usize,
}

impl<'a> CostRows<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let computed = problem.geometry().and_then(|geometry| Source::computed(geometry, problem.signed(1.0)));
        CostRows { problem, source: computed.unwrap_or_else(|| Source::Table(problem.minimised_costs())) }
    }

    pub fn shape(&self) -> (usize, usize) {
        self.problem.shape()
    }

    /// One cost, which is +inf if the cell is forbidden.
    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> f64 {
        match (&self.source, self.problem.geometry()) {
            (Source::Table(_), _) | (_, None) => {
                self.problem.minimised_costs()[row * self.problem.count(Side::Columns) + column]
            }
            (_, Some(geometry)) => self.problem.signed(1.0) * geometry.cost(row, column),
        }
    }

    /// One row, which is written to `buffer` unless it is stored.
    pub fn row<'b>(&'b self, row: usize, buffer: &'b mut Vec<f64>) -> &'b [f64] {
        let columns = self.problem.count(Side::Columns);
        match &self.source {
            Source::Table(costs) => return &costs[row * columns..][..columns],
            Source::Points(geometry, axes) => {
                buffer.resize(columns, 0.0);
                let (point, power, sign) = (geometry.clouds.rows.point(row), geometry.power, self.problem.signed(1.0));
                dispatch!(level::current(), simd => measure(simd, point, axes, power, sign, buffer));
            }
            Source::Grids(offsets) => {
                buffer.resize(columns, 0.0);
                dispatch!(level::current(), simd => look_up(simd, offsets, row, buffer));
            }
        }
        buffer
    }
}

impl<'a> Source<'a> {
    fn computed(geometry: &'a Geometry, sign: f64) -> Option<Self> {
        let (source, target) = (&geometry.clouds.rows, &geometry.clouds.columns);
        if let Some(((source_height, source_width), (target_height, target_width))) =
            source.grid_shape().zip(target.grid_shape())
        {
            let (height, width) = (source_height.max(target_height), source_width + target_width - 1);
            let origin = [0.0, (source_width - 1) as f64];
            let cost = |index| sign * geometry.cost_between(&origin, &[(index / width) as f64, (index % width) as f64]);
            let costs = (0..height * width).map(cost).collect();
            return Some(Source::Grids(Offsets { costs, source_width, target_width }));
        }
        let is_quick = geometry.dimension() <= FEW_DIMENSIONS && [1.0, 2.0].contains(&geometry.power);
        is_quick.then(|| Source::Points(geometry, target.points().t().iter().copied().collect()))
    }
}

#[simd]
fn measure<S: Simd>(_: S, point: &[f64], axes: &[f64], power: f64, sign: f64, costs: &mut [f64]) {
    for (axis, (x, targets)) in point.iter().zip(axes.chunks_exact(costs.len())).enumerate() {
        for (cost, y) in costs.iter_mut().zip(targets) {
            *cost = if axis == 0 { 0.0 } else { *cost } + (x - y) * (x - y);
        }
    }
    if power == 1.0 {
        costs.iter_mut().for_each(|cost| *cost = cost.sqrt());
    }
    if sign < 0.0 {
        costs.iter_mut().for_each(|cost| *cost = -*cost);
    }
}

#[simd]
fn look_up<S: Simd>(_: S, offsets: &Offsets, pixel: usize, costs: &mut [f64]) {
    let &Offsets { source_width, target_width, .. } = offsets;
    let (row, column) = (pixel / source_width, pixel % source_width);
    for (target_row, costs) in costs.chunks_exact_mut(target_width).enumerate() {
        let start = row.abs_diff(target_row) * (source_width + target_width - 1) + source_width - 1 - column;
        costs.copy_from_slice(&offsets.costs[start..][..target_width]);
    }
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;
    use crate::problem::Cloud;

    #[test]
    fn computed_rows_have_the_bits_of_the_table() {
        let cloud = |count, dimension| {
            Cloud::new(Array2::from_shape_fn((count, dimension), |(i, k)| ((i * 7 + k * count) as f64).sin()))
        };
        let pairs =
            [(Cloud::grid(3, 5), Cloud::grid(6, 2)), (Cloud::grid(4, 1), cloud(9, 2)), (cloud(5, 3), cloud(19, 3))];
        level::at_every_level(|| {
            for (source, target) in &pairs {
                for (power, maximize) in [(1.0, false), (2.0, true), (2.0, false), (0.7, true)] {
                    let problem = Problem::from_points(source.clone(), target.clone(), power).maximize(maximize);
                    let problem = problem.build().unwrap();
                    let rows = CostRows::new(&problem);
                    for (row, stored) in problem.minimised_costs().chunks(target.count()).enumerate() {
                        assert_eq!(rows.row(row, &mut Vec::new()), stored);
                        assert_eq!(rows.cell(row, 4), stored[4]);
                    }
                }
            }
        });
    }
}
