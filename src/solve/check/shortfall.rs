//! The proof that there is no plan (Hall's condition): some lines reach less mass than they hold.

use super::{Checkable, Flaw};
use crate::problem::{Number, Problem, Side, Value, total};
use crate::solve::Shortfall;

/// Verifies that the stuck lines must be served in full, and that all they reach is too little.
pub fn shortfall<N: Checkable>(problem: &Problem, claim: &Shortfall) -> Result<(), Flaw> {
    let (side, other) = (claim.side, claim.side.other());
    let stuck = membership(problem.count(side), &claim.stuck)?;
    let reached = membership(problem.count(other), &claim.reached)?;
    let (row_marks, column_marks) = side.pick((&stuck, &reached), (&reached, &stuck));
    // A way out joins a stuck line to one that is not reached.
    let (row_mark, column_mark) = side.pick((true, false), (false, true));
    let has_way_out = N::costs(problem).chunks(column_marks.len()).zip(row_marks).any(|(cells, &mark)| {
        mark == row_mark
            && cells.iter().zip(column_marks).any(|(cell, &mark)| mark == column_mark && N::allowed(cell).is_some())
    });

    let mass = |side: Side, lines: &[usize]| total(lines.iter().map(|&line| N::masses(problem, side)[line].clone()));
    let (needed, available) = (mass(side, &claim.stuck), mass(other, &claim.reached));
    let is_as_stated = |mass: &N, stated: &Value| (mass.to_f64() - stated.to_f64()).is_zero_at(mass.to_f64());
    let holds = !has_way_out
        && needed > available
        && problem.surplus().is_none_or(|surplus| surplus.side != side)
        && is_as_stated(&needed, &claim.needed)
        && is_as_stated(&available, &claim.available);
    if holds { Ok(()) } else { Err(Flaw::NoShortfall) }
}

/// Marks the listed lines, each of which must exist and be listed once.
fn membership(count: usize, lines: &[usize]) -> Result<Vec<bool>, Flaw> {
    let mut marks = vec![false; count];
    for &line in lines {
        *marks.get_mut(line).filter(|mark| !**mark).ok_or(Flaw::NoShortfall)? = true;
    }
    Ok(marks)
}
