//! A first basis that is already near the optimum.

use super::basis::{Arc, Basis};
use super::simplex::pivot_to_optimum;
use super::table::Table;
use crate::problem::Sides;
use crate::solve::Cancelled;

pub fn near_optimum(table: Table<'_>, masses: &Sides<Vec<f64>>, dust: f64) -> Result<Basis<f64>, Cancelled> {
    let (rows, columns) = table.shape();
    let least: Vec<Arc<f64>> = table.cheapest(&vec![0.0; columns], |_| 1, 0)?;
    let mut row_potentials = vec![0.0; rows];
    least.iter().for_each(|arc| row_potentials[arc.from as usize] = arc.cost);
    let mut potentials = table.fit_columns(&row_potentials)?;
    potentials.iter_mut().filter(|potential| !potential.is_finite()).for_each(|potential| *potential = 0.0);

    let whole: f64 = masses.rows.iter().sum();
    let count = |row: usize| 8 + (2.0 * masses.rows[row] / whole * columns as f64) as usize;
    let mut arcs: Vec<Arc<f64>> = table.cheapest(&potentials, count, 0)?;
    let levels: Vec<f64> = row_potentials.iter().copied().chain(potentials.iter().map(|g| -g)).collect();
    let reduced = |arc: &Arc<f64>| arc.cost - levels[arc.from as usize] + levels[arc.to as usize];
    let mut sorted = arcs.clone();
    sorted.sort_unstable_by(|a, b| reduced(a).total_cmp(&reduced(b)));
    let mut penalty = sorted.get((2 * (rows + columns)).min(sorted.len() / 2)).map_or(0.0, reduced);
    let mut basis = Basis::empty(masses);
    sorted.iter().take_while(|arc| reduced(arc) <= penalty).for_each(|arc| basis.ship(arc));
    for round in 1..12 {
        basis.set_anchors(|node| levels[node], &penalty);
        if round > 1 {
            arcs = table.shortlist(&basis, round)?;
        }
        pivot_to_optimum(&mut basis, &arcs, table.progress)?;
        if basis.ships_all_but(&dust) {
            break;
        }
        penalty *= 4.0;
    }
    Ok(basis)
}
