//! Transport on a line under a convex cost: the quantile map, found by sorting.
//!
//! With both sides in order the table is a Monge array, so the north-west corner rule is optimal, and the potentials
//! that are tight along its staircase satisfy every other cell (Hoffman, 1963). To maximise, one side is reversed.

use rayon::prelude::*;

use super::{Cancelled, Progress, Shipment};
use crate::problem::{Geometry, Problem, ROUNDING, Side, Sides, add_with_error};

/// Fewer points than this are sorted sooner than other threads could start.
const PARALLEL_POINTS: usize = 1 << 14;

/// A leftover of at least this share of an atom is not rounding, however small it is.
const REAL_SHARE: f64 = 1e-6;

struct Atom {
    position: f64,
    mass: f64,
    index: usize,
}

/// A running sum that keeps what rounding loses, so that ten million steps drift no more than one.
#[derive(Clone, Copy, Default)]
struct Running(f64, f64);

impl Running {
    fn add(&mut self, term: f64) {
        let (sum, error) = add_with_error(self.0, term);
        (self.0, self.1) = add_with_error(sum, self.1 + error);
    }
}

/// The plan, listed along the line, and the potentials of the minimised problem.
pub fn solve(
    problem: &Problem,
    geometry: &Geometry,
    progress: &Progress,
) -> Result<(Vec<Shipment<f64>>, Sides<Vec<f64>>), Cancelled> {
    let sign = if problem.maximizes() { -1.0 } else { 1.0 };
    let sources = sorted(geometry.clouds.rows.coordinates(), problem.masses(Side::Rows), 1.0);
    progress.report(0.3)?;
    let targets = sorted(geometry.clouds.columns.coordinates(), problem.masses(Side::Columns), sign);
    progress.report(0.6)?;

    let mut plan = Vec::with_capacity(sources.len() + targets.len());
    let mut potentials = Sides::from_fn(|side| vec![0.0; problem.count(side)]);
    let cost =
        |row: usize, column: usize| sign * geometry.cost_between(&[sources[row].position], &[targets[column].position]);
    let (mut row, mut column) = (0, 0);
    // How far the sources' distribution function is ahead of the targets', with both current atoms counted in.
    let mut lead = Running::default();
    lead.add(sources[0].mass);
    lead.add(-targets[0].mass);
    let (mut available, mut last_cost) = (sources[0].mass.min(targets[0].mass), cost(0, 0));
    let mut running = Sides { rows: Running::default(), columns: Running(last_cost, 0.0) };
    loop {
        let (source, target) = (&sources[row], &targets[column]);
        (potentials.rows[source.index], potentials.columns[target.index]) = (running.rows.0, running.columns.0);
        if available > ROUNDING.min(REAL_SHARE * source.mass.min(target.mass)) {
            plan.push(Shipment { row: source.index, column: target.index, mass: available });
        }
        let side = match (row + 1 < sources.len(), column + 1 < targets.len()) {
            (false, false) => return Ok((plan, potentials)),
            // Where both atoms run out together either step is valid, and the cheaper keeps the potentials small.
            (true, true) if lead.0 == 0.0 && cost(row + 1, column).abs() > cost(row, column + 1).abs() => Side::Columns,
            (true, true) if lead.0 > 0.0 => Side::Columns,
            (true, _) => Side::Rows,
            (false, true) => Side::Columns,
        };
        if side == Side::Rows {
            row += 1;
            available = sources[row].mass.min(-lead.0);
            lead.add(sources[row].mass);
        } else {
            column += 1;
            available = targets[column].mass.min(lead.0);
            lead.add(-targets[column].mass);
        }
        running[side].add(-last_cost);
        last_cost = cost(row, column);
        running[side].add(last_cost);
    }
}

/// The atoms by `direction * position`. Equal points stay in the order given, whatever the number of threads.
fn sorted(positions: &[f64], masses: &[f64], direction: f64) -> Vec<Atom> {
    let atoms = positions.iter().zip(masses).enumerate();
    let mut atoms: Vec<Atom> = atoms.map(|(index, (&position, &mass))| Atom { position, mass, index }).collect();
    let order =
        |a: &Atom, b: &Atom| (direction * a.position).total_cmp(&(direction * b.position)).then(a.index.cmp(&b.index));
    if atoms.len() < PARALLEL_POINTS {
        atoms.sort_unstable_by(order)
    } else {
        atoms.par_sort_unstable_by(order)
    }
    atoms
}
