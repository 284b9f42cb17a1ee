//! A tree's nodes in depth-first order, in one array.
//!
//! Every subtree is a slice, so a pivot moves it with a block copy and goes over it with no pointers to chase.
//! A node's place is searched for and not stored: a vector search is quicker than renumbering all that a move displaces.

use std::ops::Range;

use crate::solve::kernels::pricing::position;

#[derive(Clone, Debug, Default)]
pub struct Preorder {
    nodes: Vec<u32>,
    /// The number of nodes in each node's subtree.
    sizes: Vec<u32>,
    moving: Vec<u32>,
    starts: Vec<usize>,
}

impl Preorder {
    /// The order of the tree with these parents, whose root is the last node and its own parent.
    pub fn new(parents: &[u32]) -> Self {
        let root = parents.len() - 1;
        let mut waiting_for = vec![0_u32; parents.len()];
        parents.iter().for_each(|&parent| waiting_for[parent as usize] += 1);
        let mut upwards: Vec<u32> = (0..root as u32).filter(|&node| waiting_for[node as usize] == 0).collect();
        let (mut sizes, mut places) = (vec![1_u32; parents.len()], vec![0_u32; parents.len()]);
        for index in 0..root {
            let node = upwards[index] as usize;
            let parent = parents[node] as usize;
            places[node] = sizes[parent];
            sizes[parent] += sizes[node];
            waiting_for[parent] -= 1;
            if waiting_for[parent] == 0 {
                upwards.push(parent as u32);
            }
        }
        // So far each place counts from the parent's.
        let mut nodes = vec![root as u32; parents.len()];
        for &node in upwards.iter().rev() {
            places[node as usize] += places[parents[node as usize] as usize];
            nodes[places[node as usize] as usize] = node;
        }
        Preorder { nodes, sizes, moving: Vec::new(), starts: Vec::new() }
    }

    /// The root, and then every node after its parent.
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    #[inline]
    pub fn size(&self, node: u32) -> u32 {
        self.sizes[node as usize]
    }

    /// Cuts off the subtree of the last node of `stem`, a path upwards, and hangs it from `target` by the first.
    /// `losing` and `gaining` are the other nodes whose subtrees it leaves and joins. Returns its new place.
    pub fn rehang(&mut self, stem: &[u32], losing: &[u32], target: u32, gaining: &[u32]) -> Range<usize> {
        let Preorder { nodes, sizes, moving, starts } = self;
        let size = sizes[stem[stem.len() - 1] as usize];
        let mut start = 0;
        starts.clear();
        for &node in stem.iter().rev() {
            start += 1;
            if nodes[start] != node {
                start += position(&nodes[start..], node);
            }
            starts.push(start);
        }
        // Each node of the stem brings what it had, less the branch that is now above it.
        moving.clear();
        let mut above = start..start;
        for (&node, &start) in stem.iter().zip(starts.iter().rev()) {
            let end = start + std::mem::replace(&mut sizes[node as usize], size - above.len() as u32) as usize;
            moving.extend_from_slice(&nodes[start..above.start]);
            moving.extend_from_slice(&nodes[above.end..end]);
            above = start..end;
        }
        losing.iter().for_each(|&node| sizes[node as usize] -= size);
        gaining.iter().for_each(|&node| sizes[node as usize] += size);

        let (old, after_target) = (above, position(nodes, target) + 1);
        let new = if after_target <= old.start {
            nodes.copy_within(after_target..old.start, after_target + old.len());
            after_target..after_target + old.len()
        } else {
            nodes.copy_within(old.end..after_target, old.start);
            after_target - old.len()..after_target
        };
        nodes[new.clone()].copy_from_slice(moving);
        new
    }
}
