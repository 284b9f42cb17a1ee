//! Whether an optimum is unique, and the other optimal assignments one at a time.
//!
//! The optimal plans are the feasible plans on the zeros of `c - f - g`. Two of them differ by loops of zeros,
//! so each new one costs one search for a loop (Fukuda and Matsui, 1994).

use crate::problem::{Exact, Method, Number, Problem, Side, Sides};
use crate::solve::{Progress, SolveError};
use crate::step::hungarian::Hungarian;
use crate::step::simplex::Simplex;
use crate::step::{CellSet, Matching, Place, StepKind, Stepper};

/// Every optimal assignment of a problem whose masses are all equal, each as its `(row, column)` pairs from the
/// top row down. There are none if the problem is infeasible.
///
/// It runs the Hungarian method once. After that, each assignment is found only when it is asked for.
///
/// ```
/// use couplet::{Problem, Progress, analysis::optima, ndarray::array};
///
/// let problem = Problem::from_costs(array![[1.0, 4.0, 5.0], [5.0, 7.0, 6.0], [5.0, 8.0, 8.0]]).build()?;
/// assert_eq!(optima::assignments(&problem, &Progress::default())?.count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn assignments(problem: &Problem, progress: &Progress) -> Result<Assignments, SolveError> {
    fn run<N: Number>(problem: &Problem, progress: &Progress) -> Result<Assignments, SolveError> {
        let mut state = Hungarian::<N>::new(problem, Side::Rows);
        while state.kind() != StepKind::Done {
            progress.report(state.fraction_done())?;
            let decision = state.decide();
            state.apply(&decision);
        }
        Ok(Assignments::new(state.zeros().into_owned(), state.matching(), problem.shape()))
    }
    crate::step::check_steppable(problem, Method::Hungarian)?;
    if problem.is_exact() { run::<Exact>(problem, progress) } else { run::<f64>(problem, progress) }
}

/// The iterator that [`assignments`] returns. Assignments that differ only in their dummies count as one.
#[derive(Clone, Debug)]
pub struct Assignments {
    zeros: CellSet,
    /// The shape without dummies.
    shape: (usize, usize),
    first: Option<Matching>,
    families: Vec<Family>,
}

/// The assignments that share some rows' pairs with `known`, which has been given out, and avoid some cells.
#[derive(Clone, Debug)]
struct Family {
    known: Matching,
    is_fixed: Vec<bool>,
    avoided: Vec<Place>,
}

impl Assignments {
    /// The full assignments within a square table's `zeros`, starting with `matching`, a largest one.
    pub(crate) fn new(zeros: CellSet, matching: &Matching, shape: (usize, usize)) -> Self {
        let size = zeros.shape().0;
        let first = (matching.size() == size).then(|| matching.clone());
        let family = first.clone().map(|known| Family { known, is_fixed: vec![false; size], avoided: Vec::new() });
        Assignments { zeros, shape, first, families: Vec::from_iter(family) }
    }

    /// The next assignment with its dummies.
    pub(crate) fn next_matching(&mut self) -> Option<Matching> {
        if let Some(first) = self.first.take() {
            return Some(first);
        }
        loop {
            let mut family = self.families.pop()?;
            let Some(other) = self.another(&family) else { continue };
            // The family splits on a pair that the two do not share.
            let split = family.known.pairs().find(|&place| self.is_real(place) && !other.contains(place))?;
            let mut without = Family { known: other.clone(), ..family.clone() };
            without.avoided.push(split);
            family.is_fixed[split.0] = true;
            self.families.extend([family, without]);
            return Some(other);
        }
    }

    fn is_real(&self, (row, column): Place) -> bool {
        row < self.shape.0 && column < self.shape.1
    }

    fn another(&self, Family { known, is_fixed, avoided }: &Family) -> Option<Matching> {
        // All the pairs with a dummy are one group, so that no loop merely shuffles them.
        let size = is_fixed.len();
        let mut groups = Sides::from_fn(|_| vec![size; size]);
        for (row, column) in known.pairs().filter(|&place| self.is_real(place)) {
            (groups.rows[row], groups.columns[column]) = (row, row);
        }
        let cells = find_loop(&self.zeros, &groups, |(row, column)| {
            groups.rows[row] != groups.columns[column] && !is_fixed[row] && !avoided.contains(&(row, column))
        })?;

        // Dummies are alike, so the loop can use whichever of them it sets free.
        let mut other = known.clone();
        for (index, &(row, column)) in cells.iter().enumerate() {
            let (before, after) = (cells[(index + cells.len() - 1) % cells.len()], cells[(index + 1) % cells.len()]);
            let row = if row < self.shape.0 { row } else { known.partner(Side::Columns, before.1)? };
            let column = if column < self.shape.1 { column } else { known.partner(Side::Rows, after.0)? };
            other.pair([(row, column)]);
        }
        Some(other)
    }
}

impl Iterator for Assignments {
    type Item = Vec<(usize, usize)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_matching()?.pairs().filter(|&place| self.is_real(place)).collect())
    }
}

/// An empty cell that another optimal plan uses, or `None` if the simplex has ended on the only one.
pub(crate) fn other_plan<N: Number>(end: &Simplex<N>) -> Option<Place> {
    fn leader(leaders: &mut [usize], mut line: usize) -> usize {
        while leaders[line] != line {
            leaders[line] = leaders[leaders[line]];
            line = leaders[line];
        }
        line
    }
    // Mass can move either way through a used cell, so the lines that they join are one group.
    let (rows, columns) = end.costs().shape();
    let (mut leaders, mut is_used) = (Vec::from_iter(0..rows + columns), CellSet::empty((rows, columns)));
    let used = end.basis().cells().filter(|basic| basic.amount.mass > N::ZERO && basic.cost.is_some());
    for (row, column) in used.map(|basic| basic.place) {
        let joined = leader(&mut leaders, row);
        leaders[joined] = leader(&mut leaders, rows + column);
        is_used.insert((row, column));
    }
    let groups = Sides::from_fn(|side| {
        side.pick(0..rows, rows..rows + columns).map(|line| leader(&mut leaders, line)).collect()
    });
    find_loop(&end.prices().zeros(), &groups, |place| !is_used.contains(place)).map(|cells| cells[0])
}

/// Open zeros in a ring: each one's column is in the same group as the next one's row.
fn find_loop(zeros: &CellSet, groups: &Sides<Vec<usize>>, is_open: impl Fn(Place) -> bool) -> Option<Vec<Place>> {
    #[derive(Clone, Copy)]
    enum Visit {
        NotYet,
        AtDepth(usize),
        Over,
    }
    let mut members = vec![Vec::new(); groups.rows.len() + groups.columns.len()];
    groups.rows.iter().enumerate().for_each(|(row, &group)| members[group].push(row));
    let exits = |group: usize| members[group].iter().flat_map(|&row| zeros.columns(row).map(move |to| (row, to)));

    let mut visits = vec![Visit::NotYet; members.len()];
    for &start in &groups.rows {
        let Visit::NotYet = visits[start] else { continue };
        visits[start] = Visit::AtDepth(0);
        let (mut stack, mut trail) = (vec![(start, exits(start))], Vec::new());
        while let Some((group, cells)) = stack.last_mut() {
            let leads_on = |place: &Place| !matches!(visits[groups.columns[place.1]], Visit::Over) && is_open(*place);
            let Some(place) = cells.find(leads_on) else {
                visits[*group] = Visit::Over;
                stack.pop();
                trail.pop();
                continue;
            };
            trail.push(place);
            let next = groups.columns[place.1];
            if let Visit::AtDepth(depth) = visits[next] {
                return Some(trail.split_off(depth));
            }
            visits[next] = Visit::AtDepth(stack.len());
            stack.push((next, exits(next)));
        }
    }
    None
}
