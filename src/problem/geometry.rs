//! Costs that come from positions: `|x - y|^p`.

use ndarray::{Array2, ArrayView2};
use rayon::prelude::*;

use super::{ProblemError, Side, Sides};

/// The positions of one measure's atoms.
#[derive(Clone, Debug, PartialEq)]
pub struct Cloud {
    points: Array2<f64>,
    grid: Option<(usize, usize)>,
}

impl Cloud {
    /// One point a row, in any dimension.
    pub fn new(points: Array2<f64>) -> Self {
        Cloud { points: super::in_row_order(points), grid: None }
    }

    /// The integer points `(row, column)` of an image, row after row.
    pub fn grid(height: usize, width: usize) -> Self {
        let coordinate = |(index, axis)| if axis == 0 { index / width } else { index % width };
        let points = Array2::from_shape_fn((height * width, 2), |place| coordinate(place) as f64);
        Cloud { points, grid: Some((height, width)) }
    }

    /// The number of atoms.
    pub fn count(&self) -> usize {
        self.points.nrows()
    }

    /// The number of coordinates of each point.
    pub fn dimension(&self) -> usize {
        self.points.ncols()
    }

    /// All the points, one a row.
    pub fn points(&self) -> ArrayView2<'_, f64> {
        self.points.view()
    }

    /// All the coordinates, point after point.
    pub fn coordinates(&self) -> &[f64] {
        self.points.as_slice().expect("points are stored in row order")
    }

    /// The coordinates of one point.
    pub fn point(&self, index: usize) -> &[f64] {
        &self.coordinates()[index * self.dimension()..][..self.dimension()]
    }

    /// The height and width, if the points are an image's pixels.
    pub fn grid_shape(&self) -> Option<(usize, usize)> {
        self.grid
    }
}

/// Two clouds and the power of the distance between them.
#[derive(Clone, Debug, PartialEq)]
pub struct Geometry {
    /// The source (rows) and the target (columns).
    pub clouds: Sides<Cloud>,
    /// The `p` in `|x - y|^p`.
    pub power: f64,
}

impl Geometry {
    /// The number of coordinates of each point.
    pub fn dimension(&self) -> usize {
        self.clouds.rows.dimension()
    }

    /// Whether sorting solves the problem: the points are on a line and the cost is convex.
    pub fn is_convex_line(&self) -> bool {
        self.dimension() == 1 && self.power >= 1.0
    }

    /// The cost from source point `row` to target point `column`.
    pub fn cost(&self, row: usize, column: usize) -> f64 {
        self.cost_between(self.clouds.rows.point(row), self.clouds.columns.point(column))
    }

    /// `|x - y|^p`.
    #[inline]
    pub fn cost_between(&self, x: &[f64], y: &[f64]) -> f64 {
        // On a line, squaring first would only lose range.
        if let ([x], [y], false) = (x, y, self.power == 2.0) {
            return if self.power == 1.0 { (x - y).abs() } else { (x - y).abs().powf(self.power) };
        }
        let squared: f64 = x.iter().zip(y).map(|(x, y)| (x - y) * (x - y)).sum();
        if self.power == 2.0 {
            squared
        } else if self.power == 1.0 {
            squared.sqrt()
        } else {
            squared.powf(self.power / 2.0)
        }
    }

    pub(super) fn table(&self) -> Vec<f64> {
        let Sides { rows: source, columns: target } = &self.clouds;
        let mut costs = vec![0.0; source.count() * target.count()];
        costs.par_chunks_mut(target.count()).enumerate().for_each(|(row, costs)| {
            let x = source.point(row);
            for (cost, y) in costs.iter_mut().zip(target.coordinates().chunks_exact(x.len())) {
                *cost = self.cost_between(x, y);
            }
        });
        costs
    }

    pub(super) fn validate(&self) -> Result<(), ProblemError> {
        let (source_dimension, target_dimension) = (self.dimension(), self.clouds.columns.dimension());
        if source_dimension != target_dimension {
            return Err(ProblemError::Dimensions { source_dimension, target_dimension });
        }
        if source_dimension == 0 {
            return Err(ProblemError::Empty);
        }
        if !(self.power > 0.0 && self.power.is_finite()) {
            return Err(ProblemError::BadPower(self.power));
        }
        let (mut low, mut high) = (vec![f64::MAX; source_dimension], vec![f64::MIN; source_dimension]);
        for side in Side::BOTH {
            for (index, point) in self.clouds[side].coordinates().chunks_exact(source_dimension).enumerate() {
                for (axis, &x) in point.iter().enumerate() {
                    if !x.is_finite() {
                        return Err(ProblemError::BadPoint { side, index });
                    }
                    (low[axis], high[axis]) = (low[axis].min(x), high[axis].max(x));
                }
            }
        }
        // An infinite cost would read as a forbidden cell.
        match self.cost_between(&low, &high).is_finite() {
            true => Ok(()),
            false => Err(ProblemError::CostOverflow(self.power)),
        }
    }
}
