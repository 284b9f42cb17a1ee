//! Transport on a line under a convex cost: the quantile map, found by sorting.
//!
//! With both sides in order the table is a Monge array, so the north-west corner rule is optimal, and the potentials
//! that are tight along its staircase satisfy every other cell (Hoffman, 1963). To maximise, one side is reversed.

use rayon::prelude::*;

use super::{Cancelled, Progress, Shipment};
use crate::problem::{Geometry, NEGLIGIBLE_SURPLUS, Problem, REAL_SHARE, ROUNDING, Side, Sides, add_with_error};

/// Fewer points than this are sorted sooner than other threads could start.
pub const PARALLEL_POINTS: usize = 1 << 14;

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

/// The north-west corner rule's way through the sorted table, from its first cell to its last.
struct Staircase {
    atoms: Sides<Vec<Atom>>,
    at: Sides<usize>,
    /// The last atoms that have mass. Each takes whatever the other side has left, which rounding may make too much.
    last: Sides<usize>,
    /// How far the sources' distribution function is ahead of the targets', the current atoms included.
    lead: Running,
    /// How much more rounding may be forgiven.
    allowance: f64,
}

impl Staircase {
    fn new(atoms: Sides<Vec<Atom>>) -> Self {
        let last =
            Sides::from_fn(|side| atoms[side].iter().rposition(|atom| atom.mass > 0.0).expect("a side has mass"));
        let mut lead = Running(atoms.rows[0].mass, 0.0);
        lead.add(-atoms.columns[0].mass);
        Staircase { atoms, at: Sides::default(), last, lead, allowance: NEGLIGIBLE_SURPLUS / 2.0 }
    }

    fn atom(&self, side: Side) -> &Atom {
        &self.atoms[side][self.at[side]]
    }

    fn smaller_mass(&self) -> f64 {
        self.atom(Side::Rows).mass.min(self.atom(Side::Columns).mass)
    }

    fn has_more_mass(&self, side: Side) -> bool {
        self.at[side] < self.last[side]
    }

    /// Moves on past the atom that has run out. Returns its side, and the mass that the new cell carries.
    fn step(&mut self) -> Option<(Side, f64)> {
        if self.lead.0.abs() <= ROUNDING.min(self.allowance).min(REAL_SHARE * self.smaller_mass()) {
            self.allowance -= std::mem::take(&mut self.lead).0.abs();
        }
        let (side, waiting) = match Side::BOTH.map(|side| self.has_more_mass(side)) {
            [true, true] => (if self.lead.0 > 0.0 { Side::Columns } else { Side::Rows }, self.lead.0.abs()),
            [true, false] => (Side::Rows, f64::INFINITY),
            [false, true] => (Side::Columns, f64::INFINITY),
            [false, false] => (Side::BOTH.into_iter().find(|&side| self.at[side] + 1 < self.atoms[side].len())?, 0.0),
        };
        self.at[side] += 1;
        let mass = self.atom(side).mass;
        self.lead.add(side.pick(mass, -mass));
        Some((side, mass.min(waiting)))
    }
}

pub struct Monotone {
    /// Listed along the line.
    pub plan: Vec<Shipment<f64>>,
    /// Those of the minimised problem.
    pub potentials: Sides<Vec<f64>>,
}

pub fn solve(problem: &Problem, geometry: &Geometry, progress: &Progress) -> Result<Monotone, Cancelled> {
    let sign = problem.signed(1.0);
    let rows = sorted(geometry.clouds.rows.coordinates(), problem.masses(Side::Rows), 1.0);
    progress.advance()?;
    let columns = sorted(geometry.clouds.columns.coordinates(), problem.masses(Side::Columns), sign);
    progress.advance()?;

    let mut plan = Vec::with_capacity(rows.len() + columns.len());
    let mut potentials = Sides::from_fn(|side| vec![0.0; problem.count(side)]);
    let mut staircase = Staircase::new(Sides { rows, columns });
    let (mut running, mut last_cost) = (Sides::<Running>::default(), [0.0; 2]);
    let mut next = Some((Side::Columns, staircase.smaller_mass()));
    while let Some((side, mass)) = next {
        let (source, target) = (staircase.atom(Side::Rows), staircase.atom(Side::Columns));
        let cost = precise_cost(geometry, source.position, target.position).map(|part| sign * part);
        last_cost.into_iter().for_each(|part| running[side].add(-part));
        cost.into_iter().for_each(|part| running[side].add(part));
        last_cost = cost;
        potentials[side][side.pick(source, target).index] = running[side].0;
        if mass > 0.0 {
            plan.push(Shipment { row: source.index, column: target.index, mass });
        }
        next = staircase.step();
    }
    progress.advance()?;
    Ok(Monotone { plan, potentials })
}

/// A cost and what rounding took from it. That matters at `p = 1`, where cells far from the staircase are tight too.
fn precise_cost(geometry: &Geometry, x: f64, y: f64) -> [f64; 2] {
    match geometry.power == 1.0 {
        true => add_with_error(x.max(y), -x.min(y)).into(),
        false => [geometry.cost_between(&[x], &[y]), 0.0],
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
