//! The network simplex on a shortlist of arcs.

use super::basis::{Arc, Basis};
use crate::problem::Number;
use crate::solve::{Cancelled, Progress};

/// Pivots until no arc of the shortlist would lower the cost, and returns how many pivots that took.
///
/// Each batch takes the best arc from each of several blocks. All but the first are chosen at heights that earlier
/// pivots have put out of date, so each is priced again on its own cycle.
pub fn pivot_to_optimum<N: Number>(
    basis: &mut Basis<N>,
    arcs: &[Arc<N>],
    progress: &Progress,
) -> Result<usize, Cancelled> {
    let block_size = super::knob("BLOCK", 48.0) as usize;
    let batch_size = ((basis.nodes() as f64).sqrt() * super::knob("BATCH", 1.0)) as usize + 1;
    let block_count = arcs.len().div_ceil(block_size);
    let mut blocks = arcs.chunks(block_size).cycle();
    let mut batch = Vec::with_capacity(batch_size);
    let (mut pivots, mut quiet_blocks) = (0, 0);
    while quiet_blocks < block_count {
        progress.check()?;
        for block in blocks.by_ref().take(block_count - quiet_blocks) {
            quiet_blocks += 1;
            batch.extend(most_negative(basis, block));
            if batch.len() == batch_size {
                break;
            }
        }
        batch.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).expect("both are negative"));
        let made = batch.drain(..).filter(|(_, arc)| basis.try_pivot(arc)).count();
        if made > 0 {
            basis.refresh();
            (pivots, quiet_blocks) = (pivots + made, 0);
        }
    }
    Ok(pivots)
}

/// The arc of least reduced cost, if that is below zero by more than the rounding in the heights.
fn most_negative<'a, N: Number>(basis: &Basis<N>, block: &'a [Arc<N>]) -> Option<(N, &'a Arc<N>)> {
    let mut best = (N::ZERO, None);
    for arc in block {
        let reduced = basis.reduced_cost(arc);
        if reduced < best.0 {
            best = (reduced, Some(arc));
        }
    }
    let (reduced, arc) = (best.0, best.1?);
    let scale = basis.height[arc.from as usize].rounding_scale() + basis.height[arc.to as usize].rounding_scale();
    (!reduced.is_zero_at(scale)).then_some((reduced, arc))
}

/// Goes on from one shortlist to the next, until a fresh one holds no arc that would lower the cost.
pub fn optimise<N: Number>(
    basis: &mut Basis<N>,
    shortlist: impl Fn(&Basis<N>, usize) -> Result<Vec<Arc<N>>, Cancelled>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    basis.refresh();
    for round in 0.. {
        let arcs = shortlist(basis, round)?;
        if pivot_to_optimum(basis, &arcs, progress)? == 0 {
            break;
        }
    }
    Ok(())
}
