//! How one cell of the plan got its value.

use super::{cost, epsilon, formulas, log_kernel, potential, power, problem};
use crate::explain::significant;
use crate::explain::words::{self, number};
use crate::problem::Side;
use crate::step::sinkhorn::{Losses, Sinkhorn};

pub(super) fn cell(state: &Sinkhorn, row: usize, column: usize) -> Vec<String> {
    let (task, formulas) = (state.task(), formulas(state));
    let (Some(cost), Some(log_kernel)) = (cost(state, row, column), log_kernel(state, row, column)) else {
        let name = words::cell(problem(state), (row, column));
        return vec![format!("{name} is forbidden: K = 0 there, and no scaling can give it mass.")];
    };
    let (log_mass, kernel) = (state.plan().log(row, column), power(log_kernel));
    let scaling = |side, line| power(state.scalings(side).log(task, line));
    let mut lines = vec![
        format!("c = {}, ε = {}, so K = {} = {kernel}", number(&cost), epsilon(state), formulas.kernel),
        format!(
            "P = u·K·v = {} × {kernel} × {} = {}",
            scaling(Side::Rows, row),
            scaling(Side::Columns, column),
            power(log_mass)
        ),
    ];
    match (potential(state, Side::Rows, row), potential(state, Side::Columns, column)) {
        (Some(f), Some(g)) => lines.extend([
            format!("f = {}, g = {}", significant(f, 4), significant(g, 4)),
            format!("r = {} = {}, and P = exp(-r/ε)", formulas.reduced_cost, significant(-task.epsilon * log_mass, 4)),
        ]),
        (f, _) => {
            lines.push(format!("Its {} has no mass, so it stays empty.", if f.is_none() { "row" } else { "column" }))
        }
    }
    if Losses::includes(log_kernel) {
        lines.push(format!("As a 64-bit float, this K would be {}.", if log_kernel < 0.0 { "0" } else { "infinite" }));
    }
    lines
}
