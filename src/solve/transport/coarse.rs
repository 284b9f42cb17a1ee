//! A smaller problem with nearly the same potentials: lines whose costs look alike are merged.
//!
//! Likeness is read from the table alone. A line's profile is its costs to a few probe lines of the other side,
//! less their mean, since a constant added to a line changes no plan.

use std::ops::Range;

use super::table::{Table, scattered};
use crate::problem::{Side, Sides};

const PROBES: usize = 8;

/// Lines merged into one.
const GROUP: usize = 4;

/// A side with fewer lines than this is left whole.
const FEW_LINES: usize = 16;

/// Groups are alike if their members differ by less than this share of what any two lines differ by.
const ALIKE: f64 = 0.75;

type Profile = [f64; PROBES];

pub struct Coarse {
    /// The line of the problem that stands for each group.
    pub lines: Sides<Vec<usize>>,
    pub masses: Sides<Vec<f64>>,
    /// Where each group is in `members`.
    places: Sides<Vec<Range<usize>>>,
    members: Sides<Vec<usize>>,
}

impl Coarse {
    /// The lines of the finer table that a group holds.
    pub fn members(&self, side: Side, group: usize) -> &[usize] {
        &self.members[side][self.places[side][group].clone()]
    }
}

/// A problem a quarter the size on one side or both, unless its potentials would say little about this one's.
pub fn coarsen(table: Table<'_>, masses: &Sides<Vec<f64>>) -> Option<Coarse> {
    let is_merged = |side: Side| masses[side].len() >= FEW_LINES.max(masses[side.other()].len() / 2);
    if !Side::BOTH.into_iter().any(is_merged) {
        return None;
    }
    let (lines, coarse_masses, places, members) = Default::default();
    let mut coarse = Coarse { lines, masses: coarse_masses, places, members };
    for side in Side::BOTH {
        let count = masses[side].len();
        let merged = if is_merged(side) { count - usize::from(table.has_dummy(side)) } else { 0 };
        let members = in_groups(table, side, merged)?;
        let groups = members
            .chunks(GROUP)
            .enumerate()
            .map(|(index, group)| (merge(group, &masses[side]), GROUP * index..GROUP * index + group.len()));
        let singles = (merged..count).map(|line| ((line, masses[side][line]), line..line + 1));
        let mut groups: Vec<_> = groups.chain(singles).collect();
        groups.sort_unstable_by_key(|&((line, _), _)| line);
        coarse.members[side] = members.iter().map(|&(_, line)| line).chain(merged..count).collect();
        for ((line, mass), place) in groups {
            coarse.lines[side].push(table.lines[side][line]);
            coarse.masses[side].push(mass);
            coarse.places[side].push(place);
        }
    }
    Some(coarse)
}

/// A side's first `count` lines with their profiles, in an order that puts the members of each group together.
fn in_groups(table: Table<'_>, side: Side, count: usize) -> Option<Vec<(Profile, usize)>> {
    let mut members: Vec<(Profile, usize)> = (0..count).map(|line| (profile(table, side, line, 0), line)).collect();
    arrange(&mut members);
    if count == 0 || groups_are_alike(table, side, &members) {
        return Some(members);
    }
    // Many lines to each of the other side's are a sample, of which any fair quarter sets much the same prices.
    let is_sample = count > GROUP * table.lines[side.other()].len();
    is_sample.then(|| (0..count).map(|line| (Profile::default(), line)).collect())
}

fn profile(table: Table<'_>, side: Side, line: usize, first_probe: usize) -> Profile {
    let others = table.lines[side.other()].len();
    let costs: Profile = std::array::from_fn(|probe| {
        let (row, column) = side.cell(line, scattered(1 + first_probe + probe, others));
        table.cell(row, column)
    });
    let allowed = || costs.iter().filter(|cost| cost.is_finite());
    let mean = allowed().sum::<f64>() / allowed().count() as f64;
    costs.map(|cost| if (cost - mean).is_finite() { cost - mean } else { 0.0 })
}

/// Puts like lines next to each other, by halving them along the probe on which they differ most (a k-d tree).
fn arrange(members: &mut [(Profile, usize)]) {
    if members.len() <= GROUP {
        return;
    }
    let (mut low, mut high) = (members[0].0, members[0].0);
    for (profile, _) in members.iter().step_by(members.len().div_ceil(32)) {
        for probe in 0..PROBES {
            (low[probe], high[probe]) = (low[probe].min(profile[probe]), high[probe].max(profile[probe]));
        }
    }
    let width = |&probe: &usize| high[probe] - low[probe];
    let widest = (0..PROBES).max_by(|a, b| width(a).total_cmp(&width(b))).expect("there are probes");
    let middle = (members.len() / 2).next_multiple_of(GROUP);
    members.select_nth_unstable_by(middle, |a, b| a.0[widest].total_cmp(&b.0[widest]));
    let (first, second) = members.split_at_mut(middle);
    arrange(first);
    arrange(second);
}

/// Whether lines that are alike on the probes that grouped them are alike on others too.
fn groups_are_alike(table: Table<'_>, side: Side, members: &[(Profile, usize)]) -> bool {
    let fresh = |position: usize| profile(table, side, members[position].1, PROBES);
    let groups = members.len() / GROUP;
    let (mut within, mut between) = (0.0, 0.0);
    for trial in 0..groups.min(32) {
        let first = GROUP * scattered(trial, groups);
        within += distance(&fresh(first), &fresh(first + GROUP - 1));
        between += distance(&fresh(first), &fresh((first + members.len() / 2) % members.len()));
    }
    within < ALIKE * between
}

/// The heaviest of the members nearest the group's centre of mass, and the group's mass.
fn merge(group: &[(Profile, usize)], masses: &[f64]) -> (usize, f64) {
    let mass: f64 = group.iter().map(|&(_, line)| masses[line]).sum();
    let centre =
        std::array::from_fn(|probe| group.iter().map(|(profile, line)| profile[probe] * (masses[*line] / mass)).sum());
    let distances = group.iter().map(|(profile, line)| (distance(profile, &centre), *line));
    (
        distances
            .min_by(|a, b| a.0.total_cmp(&b.0).then(masses[b.1].total_cmp(&masses[a.1])))
            .expect("a group has a member")
            .1,
        mass,
    )
}

fn distance(a: &Profile, b: &Profile) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum()
}
