//! Approximate Gaussian elimination on a weighted graph (Kyng and Sachdeva, 2016), as a preconditioner.
//!
//! Eliminating a node joins all its neighbours to each other. A random tree with the same expected weights stands
//! in for that clique, so the edges never multiply. Nothing is subtracted, so weights of any size keep their digits.

use rand::RngExt;
use rand_pcg::Pcg64;

/// Two nodes and the weight between them.
pub type Edge = (usize, usize, f64);

/// The factors of a graph's Laplacian plus a diagonal.
pub struct Elimination {
    /// Each node's place in the order of elimination.
    places: Vec<usize>,
    /// By place: the later neighbours, with their weights over the pivot.
    neighbours: Vec<Vec<(usize, f64)>>,
    pivots: Vec<f64>,
}

impl Elimination {
    pub fn new(edges: &[Edge], diagonal: &[f64], random: &mut Pcg64) -> Self {
        let places = by_degree(edges, diagonal.len());
        let mut neighbours = vec![Vec::new(); places.len()];
        let join =
            |neighbours: &mut [Vec<_>], a: usize, b: usize, weight| neighbours[a.min(b)].push((a.max(b), weight));
        edges.iter().for_each(|&(a, b, weight)| join(&mut neighbours, places[a], places[b], weight));
        let mut pivots = vec![0.0; places.len()];
        places.iter().zip(diagonal).for_each(|(&place, &weight)| pivots[place] = weight);

        for place in 0..places.len() {
            let mut star = merged(std::mem::take(&mut neighbours[place]));
            let running: Vec<f64> =
                star.iter().scan(0.0, |sum, edge| Some(*sum + edge.1).inspect(|next| *sum = *next)).collect();
            let (own, all) = (pivots[place], running.last().copied().unwrap_or(0.0));
            pivots[place] += all;
            for index in 0..star.len() {
                star[index].1 /= pivots[place];
                let (node, share) = star[index];
                pivots[node] += share * own;
                // Each neighbour is joined to one that is heavier, chosen in proportion to its weight.
                if let Some(&heavier) = running[..index].last() {
                    let draw = random.random::<f64>() * heavier;
                    let chosen = running[..index - 1].partition_point(|&sum| sum <= draw);
                    join(&mut neighbours, node, star[chosen].0, share * heavier);
                }
            }
            neighbours[place] = star;
        }
        Elimination { places, neighbours, pivots }
    }

    /// Solves for the first `right.len()` nodes, with zeros on the right for all the others.
    pub fn solve(&self, right: &[f64]) -> Vec<f64> {
        let mut values = vec![0.0; self.places.len()];
        self.places.iter().zip(right).for_each(|(&place, &value)| values[place] = value);
        for (place, star) in self.neighbours.iter().enumerate() {
            let value = values[place];
            star.iter().for_each(|&(node, share)| values[node] += share * value);
        }
        for (place, star) in self.neighbours.iter().enumerate().rev() {
            let own = if self.pivots[place] > 0.0 { values[place] / self.pivots[place] } else { 0.0 };
            values[place] = own + star.iter().map(|&(node, share)| share * values[node]).sum::<f64>();
        }
        self.places[..right.len()].iter().map(|&place| values[place]).collect()
    }
}

/// Each node's place when those with the fewest edges go first.
fn by_degree(edges: &[Edge], nodes: usize) -> Vec<usize> {
    let mut degrees = vec![0; nodes];
    edges.iter().flat_map(|&(a, b, _)| [a, b]).for_each(|node| degrees[node] += 1);
    let mut order: Vec<usize> = (0..nodes).collect();
    order.sort_by_key(|&node| degrees[node]);
    let mut places = vec![0; nodes];
    order.into_iter().enumerate().for_each(|(place, node)| places[node] = place);
    places
}

/// One edge to each neighbour, the heaviest first.
fn merged(mut star: Vec<(usize, f64)>) -> Vec<(usize, f64)> {
    star.retain(|edge| edge.1 > 0.0);
    star.sort_unstable_by_key(|edge| edge.0);
    star.dedup_by(|edge, kept| {
        kept.1 += if edge.0 == kept.0 { edge.1 } else { 0.0 };
        edge.0 == kept.0
    });
    star.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
    star
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn a_path_is_solved_exactly_whatever_its_weights() {
        let edges = [(0, 1, 1e-20), (1, 2, 1.0), (2, 3, 4.0)];
        let elimination = Elimination::new(&edges, &[1.0, 0.0, 0.0, 0.0], &mut Pcg64::seed_from_u64(0));
        let solved = elimination.solve(&[0.0, 0.0, 0.0, 2.0]);
        assert!(solved.iter().zip([2.0, 2e20, 2e20, 2e20]).all(|(got, expected)| (got / expected - 1.0).abs() < 1e-14));
    }
}
