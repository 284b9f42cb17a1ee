//! A priority queue for dense searches, where keys are lowered far more often than they are taken.
//!
//! It is a tournament of three rounds: the keys, the least of each group of 32, and the least of each 32 groups.
//! Lowering a key is three stores, and taking one is a few vector comparisons.

use fearless_simd::Simd;

use super::shortlist::GOLDEN;
use crate::solve::kernels::scan::{GROUP, least_of_group, lesser, places_of};

const EMPTY: [f64; GROUP] = [f64::INFINITY; GROUP];

pub struct Queue {
    keys: Vec<[f64; GROUP]>,
    groups: Vec<[f64; GROUP]>,
    blocks: Vec<f64>,
    /// Moves the place that wins a tie, so that searches do not all wear the same path across a plateau.
    turn: u32,
}

impl Queue {
    pub fn new(size: usize) -> Self {
        let blocks = size.div_ceil(GROUP * GROUP);
        let keys = vec![EMPTY; size.div_ceil(GROUP)];
        Queue { keys, groups: vec![EMPTY; blocks], blocks: vec![f64::INFINITY; blocks], turn: 0 }
    }

    /// Adds an item, or lowers its key.
    #[inline(always)]
    pub fn lower(&mut self, item: usize, key: f64) {
        let (group, block) = (item / GROUP, item / (GROUP * GROUP));
        self.keys[group][item % GROUP] = key;
        let least = &mut self.groups[block][group % GROUP];
        *least = lesser(key, *least);
        self.blocks[block] = lesser(key, self.blocks[block]);
    }

    /// The least key, which is infinite if there is none.
    #[inline(always)]
    pub fn least(&self) -> f64 {
        self.blocks.iter().fold(f64::INFINITY, |least, &key| lesser(key, least))
    }

    /// Removes an item that has the [`least`](Self::least) key.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, key: f64) -> usize {
        self.turn = self.turn.wrapping_add(GOLDEN);
        let pick = |places: u32, turn: u32| (places.rotate_right(turn).trailing_zeros() + turn) as usize % GROUP;
        let block = self.blocks.iter().position(|&least| least == key).expect("the key is in the queue");
        let group = block * GROUP + pick(places_of(simd, &self.groups[block], key), self.turn >> 27);
        let place = pick(places_of(simd, &self.keys[group], key), self.turn >> 16);
        self.keys[group][place] = f64::INFINITY;
        self.groups[block][group % GROUP] = least_of_group(simd, &self.keys[group]);
        self.blocks[block] = least_of_group(simd, &self.groups[block]);
        group * GROUP + place
    }

    /// Empties the queue, given every item that it may hold.
    #[inline(always)]
    pub fn clear(&mut self, items: impl Iterator<Item = usize>) {
        for item in items {
            self.keys[item / GROUP][item % GROUP] = f64::INFINITY;
            self.groups[item / (GROUP * GROUP)][item / GROUP % GROUP] = f64::INFINITY;
        }
        self.blocks.fill(f64::INFINITY);
    }
}
