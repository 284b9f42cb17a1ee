//! The simplex's first phase: shipping as much as the allowed cells can carry, and naming the lines that are stuck.

use super::basis::{Arc, Basis};
use super::network::Network;
use super::simplex::optimise;
use super::table::{Table, View};
use crate::problem::{Number, Problem, Side, Sides, Value, total};
use crate::solve::{Cancelled, Shortfall};

/// Ships the mass that a basis has left over, or explains why it cannot be shipped. If that takes pivots, the
/// basis is left with zero for the cost of every arc.
pub fn ship_the_rest<N: Number>(
    problem: &Problem,
    table: Table<'_>,
    network: &Network<N>,
    basis: &mut Basis<N>,
) -> Result<Option<Shortfall>, Cancelled> {
    basis.rebalance(network, &N::ZERO);
    if !basis.ships_all_but(&network.dust) {
        let table = Table { view: View::Allowed, ..table };
        ship_anywhere(table, basis, |_| true)?;
        basis.rebuild();
        basis.set_costs(|_, _| N::ZERO);
        basis.set_anchors(|_| N::ZERO, &N::from_count(1));
        if !basis.ships_all_but(&network.dust) {
            let mut arcs = table.cheapest(&vec![0.0; table.shape().1], &network.masses.rows)?;
            let violators = |basis: &Basis<N>, round| match basis.ships_all_but(&network.dust) {
                true => Ok(Vec::new()),
                false => table.violators(basis, round),
            };
            optimise(basis, &mut arcs, violators, table.progress)?;
        }
        basis.rebalance(network, &N::ZERO);
        if !basis.ships_all_but(&network.tolerance) {
            return Ok(Some(stuck_lines(problem, network, basis)));
        }
        basis.write_off();
        basis.set_anchors(|_| N::ZERO, &N::ZERO);
    }
    basis.write_off();
    Ok(None)
}

/// Sends each row's leftover through the first cells that `suit` it and lead to a column with room.
pub fn ship_anywhere<N: Number>(
    table: Table<'_>,
    basis: &mut Basis<N>,
    suits: impl Fn(&Arc<f64>) -> bool,
) -> Result<(), Cancelled> {
    let rows = basis.rows;
    let mut open: Vec<usize> = basis.unshipped(Side::Columns).filter_map(|(node, _)| node.checked_sub(rows)).collect();
    // The first columns, which fill first, are the cheapest to remove from the end.
    open.reverse();
    for row in 0..rows {
        table.progress.check()?;
        for position in (0..open.len()).rev() {
            if !(basis.is_anchor(row) && basis.flow[row] > N::ZERO) {
                break;
            }
            let column = open[position];
            let cost = table.cell(row, column);
            if cost < f64::INFINITY && suits(&table.arc(row, column, cost)) {
                basis.ship(&table.arc(row, column, N::from_f64(cost)));
                if !basis.is_anchor(rows + column) {
                    open.remove(position);
                }
            }
        }
    }
    Ok(())
}

/// Hall's set, from a basis that ships all it can: the lines with mass left over, the lines that these reach,
/// whichever lines ship to those, and so on.
fn stuck_lines<N: Number>(problem: &Problem, network: &Network<N>, basis: &Basis<N>) -> Shortfall {
    let side = network.dummy_side.unwrap_or(Side::Rows);
    let mut partners = Sides::from_fn(|side| vec![Vec::new(); problem.count(side) + 1]);
    for shipment in basis.shipments() {
        let (row, column) = (network.lines.rows[shipment.row], network.lines.columns[shipment.column]);
        partners.rows[row].push(column);
        partners.columns[column].push(row);
    }
    let left_over: Vec<(usize, N)> = basis.unshipped(side).collect();
    let noise = network.dust.clone() / &N::from_count(left_over.len().max(1));
    let mut waiting: Vec<(Side, usize)> =
        left_over.iter().filter(|(_, amount)| *amount > noise).map(|&(node, _)| network.line(node)).collect();

    let (costs, columns) = (problem.minimised_costs(), problem.count(Side::Columns));
    let mut is_in = Sides::from_fn(|side| vec![false; problem.count(side) + 1]);
    let mut unreached: Vec<usize> = (0..problem.count(side.other())).collect();
    while let Some((own_side, line)) = waiting.pop() {
        if line == problem.count(own_side) || std::mem::replace(&mut is_in[own_side][line], true) {
            continue;
        }
        if own_side == side {
            let is_allowed = |other: &mut usize| {
                let (row, column) = side.cell(line, *other);
                costs[row * columns + column] < f64::INFINITY
            };
            waiting.extend(unreached.extract_if(.., is_allowed).map(|other| (side.other(), other)));
        } else {
            waiting.extend(partners[own_side][line].iter().map(|&partner| (side, partner)));
        }
    }

    let members = |side: Side| (0..problem.count(side)).filter(|&line| is_in[side][line]).collect::<Vec<_>>();
    let mass = |side: Side, lines: &[usize]| match problem.is_exact() {
        true => lines.iter().map(|&line| problem.mass(side, line)).sum(),
        false => Value::Float(total(lines.iter().map(|&line| problem.masses(side)[line]))),
    };
    let (stuck, reached) = (members(side), members(side.other()));
    Shortfall { side, needed: mass(side, &stuck), available: mass(side.other(), &reached), stuck, reached }
}
