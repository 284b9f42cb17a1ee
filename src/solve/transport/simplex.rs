//! The network simplex's loops: over a shortlist of arcs, and round that over the whole table.

use super::basis::{Arc, Basis};
use crate::problem::Number;
use crate::solve::{Cancelled, Progress};

/// How many of the arcs found to have a negative reduced cost are kept in view for later pivots.
const CANDIDATES: usize = 8;

/// A shortlist that has grown to half as long again is cut back to this many arcs a node.
const ARCS_PER_NODE: usize = 8;

/// A run is calm if it pivots less than once for this many nodes.
const CALM_NODES_PER_PIVOT: usize = 16;

/// What a search of the table is told about the runs before it.
#[derive(Clone, Copy)]
pub struct Round {
    pub number: usize,
    /// Whether the last run changed little, so that cells which are nearly tight now will stay so.
    pub is_calm: bool,
}

/// Pivots on a shortlist and adds the table's violators to it, until they bring no more pivots.
pub fn optimise<N: Number>(
    basis: &mut Basis<N>,
    arcs: &mut Vec<Arc<N>>,
    violators: impl Fn(&Basis<N>, Round) -> Result<Vec<Arc<N>>, Cancelled>,
    progress: &Progress,
) -> Result<(), Cancelled> {
    basis.refresh();
    let mut pivots = pivot_to_optimum(basis, arcs, progress)?;
    for number in 0.. {
        let fresh = violators(basis, Round { number, is_calm: pivots * CALM_NODES_PER_PIVOT < basis.nodes() })?;
        if fresh.is_empty() {
            break;
        }
        extend(arcs, fresh, basis);
        pivots = pivot_to_optimum(basis, arcs, progress)?;
        if pivots == 0 {
            break;
        }
        progress.advance()?;
    }
    Ok(())
}

/// Adds arcs to a shortlist, which is kept in order. If it has grown long, the dearer of the old ones go.
pub fn extend<N: Number>(arcs: &mut Vec<Arc<N>>, fresh: Vec<Arc<N>>, basis: &Basis<N>) {
    let kept = ARCS_PER_NODE * basis.nodes();
    if arcs.len() > kept + kept / 2 {
        let reduced = |arc: &Arc<N>| basis.reduced_cost(arc).to_f64();
        let limit = *arcs.iter().map(reduced).collect::<Vec<_>>().select_nth_unstable_by(kept, f64::total_cmp).1;
        arcs.retain(|arc| reduced(arc) <= limit);
    }
    arcs.extend(fresh);
    arcs.sort_by_key(Arc::key);
    arcs.dedup_by_key(|arc| arc.key());
}

/// Pivots until no arc of the shortlist would lower the cost, and returns how many pivots that took.
pub fn pivot_to_optimum<N: Number>(
    basis: &mut Basis<N>,
    arcs: &[Arc<N>],
    progress: &Progress,
) -> Result<usize, Cancelled> {
    let block_size = 1 + 3 * arcs.len().isqrt() / 2;
    let block_count = arcs.len().div_ceil(block_size);
    let mut candidates = Vec::new();
    let (mut pivots, mut quiet_blocks, mut has_drifted) = (0, 0, false);
    for block in arcs.chunks(block_size).cycle() {
        progress.check()?;
        let has_pivoted = entering_arc(basis, block, &mut candidates).map(|arc| basis.try_pivot(arc));
        quiet_blocks += 1;
        if has_pivoted == Some(true) {
            (pivots, quiet_blocks, has_drifted) = (pivots + 1, 0, true);
        } else if has_drifted && (has_pivoted == Some(false) || quiet_blocks == block_count) {
            // Rounding in the heights has offered a false arc, or may be hiding a true one.
            basis.refresh();
            (quiet_blocks, has_drifted) = (0, false);
        } else if quiet_blocks == block_count {
            break;
        }
    }
    Ok(pivots)
}

/// The most negative arc of a block and of the `candidates`, which are the runners-up from earlier blocks.
fn entering_arc<'a, N: Number>(
    basis: &Basis<N>,
    block: &'a [Arc<N>],
    candidates: &mut Vec<(N, &'a Arc<N>)>,
) -> Option<&'a Arc<N>> {
    let order = |a: &(N, _), b: &(N, _)| b.0.partial_cmp(&a.0).expect("both are negative");
    candidates.retain_mut(|(reduced, arc)| {
        *reduced = basis.reduced_cost(arc);
        basis.is_violation(arc, reduced)
    });
    candidates.sort_unstable_by(order);
    let mut rest = block;
    loop {
        let cutoff = if candidates.len() < CANDIDATES { N::ZERO } else { candidates[0].0.clone() };
        let Some(position) = rest.iter().position(|arc| basis.reduced_cost(arc) < cutoff) else { break };
        let found = (basis.reduced_cost(&rest[position]), &rest[position]);
        rest = &rest[position + 1..];
        if basis.is_violation(found.1, &found.0) {
            candidates.insert(candidates.partition_point(|candidate| candidate.0 > found.0), found);
            candidates.drain(..candidates.len().saturating_sub(CANDIDATES));
        }
    }
    candidates.pop().map(|(_, arc)| arc)
}
