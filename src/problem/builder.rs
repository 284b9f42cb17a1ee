//! Collects a problem's parts and validates them together.

use std::sync::{Arc, OnceLock};

use ndarray::Array2;

use super::{
    Cloud, Exact, ExactNumbers, Geometry, MAX_EXACT_CELLS, Number, Parts, Presentation, Problem, ProblemError, Side,
    Sides, Value, check_cloud_sizes, check_epsilon, check_size, in_row_order, total,
};

/// Supplies or demands on their way into a [`ProblemBuilder`].
#[derive(Clone, Debug)]
pub enum Masses {
    /// Binary numbers, which make the whole problem run in `f64`.
    Floats(Vec<f64>),
    /// Fractions, which stay exact if the costs are exact.
    Exact(Vec<Exact>),
}

impl From<Vec<f64>> for Masses {
    fn from(masses: Vec<f64>) -> Self {
        Masses::Floats(masses)
    }
}

impl<const N: usize> From<[f64; N]> for Masses {
    fn from(masses: [f64; N]) -> Self {
        Masses::Floats(masses.to_vec())
    }
}

impl From<ndarray::Array1<f64>> for Masses {
    fn from(masses: ndarray::Array1<f64>) -> Self {
        Masses::Floats(masses.to_vec())
    }
}

impl From<Vec<Value>> for Masses {
    fn from(masses: Vec<Value>) -> Self {
        let exact: Option<Vec<Exact>> = masses.iter().map(|mass| mass.as_exact().cloned()).collect();
        exact.map_or_else(|| Masses::Floats(masses.iter().map(Value::to_f64).collect()), Masses::Exact)
    }
}

#[derive(Clone, Debug)]
enum Costs {
    Floats(Array2<f64>),
    Values(Array2<Option<Value>>),
    Points(Geometry),
}

/// The parts of a [`Problem`], not yet validated.
#[derive(Clone, Debug)]
#[must_use = "call `build` to get the problem"]
pub struct ProblemBuilder {
    costs: Costs,
    masses: Sides<Option<Masses>>,
    labels: Sides<Option<Vec<String>>>,
    presentation: Presentation,
    maximize: bool,
    normalize: bool,
}

impl Problem {
    /// Starts a problem from a table of costs, in which +inf forbids a cell (so does -inf when maximising).
    pub fn from_costs(costs: Array2<f64>) -> ProblemBuilder {
        ProblemBuilder::new(Costs::Floats(costs))
    }

    /// Starts a problem from a table in which `None` forbids a cell. It is solved in exact arithmetic
    /// if every cost and mass is exact and the table has at most 4,096 cells.
    pub fn from_values(costs: Array2<Option<Value>>) -> ProblemBuilder {
        ProblemBuilder::new(Costs::Values(costs))
    }

    /// Starts a problem with the cost `|x - y|^power`. Each side's masses are scaled to total 1.
    pub fn from_points(source: Cloud, target: Cloud, power: f64) -> ProblemBuilder {
        ProblemBuilder::new(Costs::Points(Geometry { clouds: Sides { rows: source, columns: target }, power }))
    }

    /// Whether every mass is 1, as it is when none are given.
    pub fn has_unit_masses(&self) -> bool {
        self.has_equal_masses() && self.mass(Side::Rows, 0) == Value::from(1)
    }

    /// The parts of this problem, to change and build again.
    pub fn to_builder(&self) -> ProblemBuilder {
        let cost = |(row, column)| self.cost(row, column);
        let costs = match self.geometry() {
            Some(geometry) => Costs::Points(geometry.clone()),
            None if self.is_exact() => Costs::Values(Array2::from_shape_fn(self.shape(), cost)),
            None => Costs::Floats(Array2::from_shape_fn(self.shape(), |cell| float_cost(&cost(cell)))),
        };
        let masses = Sides::from_fn(|side| match self.is_exact() {
            true => Some(Masses::Exact(Exact::masses(self, side).to_vec())),
            false => Some(Masses::Floats(self.masses(side).to_vec())),
        });
        let (labels, presentation) = (self.0.labels.clone(), self.presentation().clone());
        ProblemBuilder { costs, masses, labels, presentation, maximize: self.maximizes(), normalize: false }
    }
}

impl ProblemBuilder {
    fn new(costs: Costs) -> Self {
        let (masses, labels, presentation) = Default::default();
        ProblemBuilder { costs, masses, labels, presentation, maximize: false, normalize: false }
    }

    /// The numbers of rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        match &self.costs {
            Costs::Floats(costs) => costs.dim(),
            Costs::Values(costs) => costs.dim(),
            Costs::Points(geometry) => (geometry.clouds.rows.count(), geometry.clouds.columns.count()),
        }
    }

    /// The mass of each row; 1 each if not given.
    pub fn supply(self, supply: impl Into<Masses>) -> Self {
        self.masses(Side::Rows, supply)
    }

    /// The mass of each column; 1 each if not given.
    pub fn demand(self, demand: impl Into<Masses>) -> Self {
        self.masses(Side::Columns, demand)
    }

    /// The masses of either side.
    pub fn masses(mut self, side: Side, masses: impl Into<Masses>) -> Self {
        self.masses[side] = Some(masses.into());
        self
    }

    /// Names for the rows or the columns.
    pub fn labels(mut self, side: Side, labels: Vec<String>) -> Self {
        self.labels[side] = Some(labels);
        self
    }

    /// The title, notes and opening settings.
    pub fn presentation(self, presentation: Presentation) -> Self {
        ProblemBuilder { presentation, ..self }
    }

    /// Seeks the largest total instead of the smallest.
    pub fn maximize(self, maximize: bool) -> Self {
        ProblemBuilder { maximize, ..self }
    }

    /// Scales each side's masses to total 1.
    pub fn normalize(self, normalize: bool) -> Self {
        ProblemBuilder { normalize, ..self }
    }

    /// Changes the power of the distance; `None` if the costs do not come from points.
    pub(crate) fn power(mut self, power: f64) -> Option<Self> {
        let Costs::Points(geometry) = &mut self.costs else { return None };
        geometry.power = power;
        Some(self)
    }

    /// Forbids the cells of a table whose cost is a stand-in, such as 9999.
    pub(crate) fn forbid(mut self, is_stand_in: impl Fn(f64) -> bool) -> Self {
        match &mut self.costs {
            Costs::Floats(costs) => costs.mapv_inplace(|cost| if is_stand_in(cost) { f64::INFINITY } else { cost }),
            Costs::Values(costs) => costs.map_inplace(|cell| drop(cell.take_if(|cost| is_stand_in(cost.to_f64())))),
            Costs::Points(_) => {}
        }
        self
    }

    /// Validates the parts.
    pub fn build(self) -> Result<Problem, ProblemError> {
        let (rows, columns) = self.shape();
        let ProblemBuilder { costs, mut masses, labels, presentation, maximize, normalize } = self;
        match &costs {
            Costs::Points(geometry) => {
                check_cloud_sizes(rows, columns, geometry.is_convex_line())?;
                geometry.validate()?;
            }
            _ => check_size(rows, columns)?,
        }
        presentation.epsilon.map(check_epsilon).transpose()?;

        let normalize = normalize || matches!(costs, Costs::Points(_));
        let mut exact_costs = exact_costs(&costs, maximize);
        let (mut float_masses, mut exact_masses) = <(Sides<Vec<f64>>, Sides<Vec<Exact>>)>::default();
        for side in Side::BOTH {
            let expected = side.pick(rows, columns);
            if let Some(found) = labels[side].as_ref().map(Vec::len).filter(|&found| found != expected) {
                return Err(ProblemError::LabelCount { side, found, expected });
            }
            let units = || match exact_costs {
                Some(_) => Masses::Exact(vec![Exact::ONE; expected]),
                None => Masses::Floats(vec![1.0; expected]),
            };
            match masses[side].take().unwrap_or_else(units) {
                Masses::Floats(given) => {
                    float_masses[side] = valid_masses(given, side, expected, normalize)?;
                    exact_costs = None;
                }
                Masses::Exact(given) => {
                    exact_masses[side] = valid_masses(given, side, expected, normalize)?;
                    float_masses[side] = exact_masses[side].iter().map(Number::to_f64).collect();
                }
            }
        }

        let (minimised_costs, geometry) = match costs {
            Costs::Points(geometry) => (OnceLock::new(), Some(geometry)),
            Costs::Floats(costs) => (minimised(costs, maximize)?.into(), None),
            Costs::Values(costs) => (minimised(costs.map(float_cost), maximize)?.into(), None),
        };
        let exact = exact_costs.map(|costs| ExactNumbers { costs, masses: exact_masses });
        let masses = float_masses;
        Ok(Problem(Arc::new(Parts { presentation, labels, maximize, masses, minimised_costs, exact, geometry })))
    }
}

/// A value too large for `f64` becomes NaN, to be refused: as infinity it would forbid its cell.
fn float_cost(cost: &Option<Value>) -> f64 {
    match cost.as_ref().map(Value::to_f64) {
        Some(cost) if cost.is_infinite() => f64::NAN,
        cost => cost.unwrap_or(f64::INFINITY),
    }
}

fn exact_costs(costs: &Costs, maximize: bool) -> Option<Vec<Option<Exact>>> {
    let minimised = |cost: &Option<Value>| match cost {
        None => Some(None),
        Some(cost) => cost.as_exact().map(|cost| Some(if maximize { -cost } else { cost.clone() })),
    };
    match costs {
        Costs::Values(costs) if costs.len() <= MAX_EXACT_CELLS => costs.iter().map(minimised).collect(),
        _ => None,
    }
}

fn minimised(costs: Array2<f64>, maximize: bool) -> Result<Vec<f64>, ProblemError> {
    let (columns, cells) = (costs.ncols(), costs.len());
    let (mut costs, offset) = in_row_order(costs).into_raw_vec_and_offset();
    costs.drain(..offset.unwrap_or(0));
    costs.truncate(cells);
    if maximize {
        costs.iter_mut().for_each(|cost| *cost = if *cost == f64::INFINITY { *cost } else { 0.0 - *cost });
    }
    let is_bad = |cost: &f64| cost.is_nan() | (*cost == f64::NEG_INFINITY);
    // A fold has no early exit, so it is vectorised; the search runs only for the error.
    match costs.iter().fold(false, |any, cost| any | is_bad(cost)).then(|| costs.iter().position(is_bad)).flatten() {
        Some(index) => {
            Err(ProblemError::BadCost { row: index / columns, column: index % columns, value: costs[index] })
        }
        None => Ok(costs),
    }
}

fn valid_masses<N: Number>(
    masses: Vec<N>,
    side: Side,
    expected: usize,
    normalize: bool,
) -> Result<Vec<N>, ProblemError> {
    if masses.len() != expected {
        return Err(ProblemError::MassCount { side, found: masses.len(), expected });
    }
    if let Some(index) = masses.iter().position(|mass| *mass < N::ZERO || !mass.to_f64().is_finite()) {
        return Err(ProblemError::BadMass { side, index, value: masses[index].to_value().to_string() });
    }
    let sum = total(masses.iter().cloned());
    if sum.to_f64() == 0.0 {
        return Err(ProblemError::NoMass { side });
    }
    if !sum.to_f64().is_finite() {
        return Err(ProblemError::MassOverflow { side });
    }
    // Masses that already total 1 are left alone, so that a saved problem reopens to the same bits.
    if !normalize || (sum.clone() - &N::from_count(1)).is_zero_at(1.0) {
        return Ok(masses);
    }
    Ok(masses.into_iter().map(|mass| mass / &sum).collect())
}
