//! The Hungarian method, as textbooks draw it: reduce, then cover and adjust until the zeros hold an assignment.
//!
//! Kuhn (1955) and Munkres (1957). The table is never rewritten: it is `c - f - g`, and a step moves `f` and `g`.

mod search;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;

use self::search::Search;
use super::wide::Wide;
use super::{CellSet, Costs, Cover, Matching, Milestone, Place, Potentials, StepKind, Stepper};
use crate::problem::{Number, Padding, Problem, Side, Sides, total};
use crate::solve::Shortfall;

#[derive(Clone, Debug)]
pub struct Hungarian<N> {
    kind: StepKind,
    /// The side that is reduced first.
    first: Side,
    potentials: Potentials<N>,
    /// No assignment's costs add up to less.
    bound: Wide<N>,
    matching: Matching,
    /// The matching before the latest cover.
    earlier: Matching,
    cover: Cover,
    smallest: Option<Place>,
    /// The entry that was at `smallest` when the lines were drawn.
    delta: Wide<N>,
    /// Kept only while every cover is the one that it found.
    search: Option<Search<N>>,
}

#[derive(Clone, Debug)]
pub enum Move {
    Prepare,
    /// Where each line's minimum is.
    Reduce(Side, Arc<[Place]>),
    Cover(Arc<Drawing>),
    Adjust,
    /// The pairs to read off, where they are not the boxed ones.
    Finish(Arc<[Place]>),
}

/// How a cover step differs from the one before it.
#[derive(Debug)]
pub struct Drawing {
    boxed: Box<[Place]>,
    toggled: Sides<Box<[u32]>>,
    smallest: Option<Place>,
}

impl<N: Number> Hungarian<N> {
    /// Needs [`Problem::has_equal_masses`].
    pub fn new(problem: &Problem, first: Side) -> Self {
        let costs = Arc::new(Costs::<N>::new(problem, Padding::Square));
        let (shape, least) = (costs.shape(), costs.least().clone());
        let floor = if least < N::ZERO || problem.maximizes() { least } else { N::ZERO };
        let bound = Wide::new(costs.widen(&floor).high * &N::from_count(shape.0));
        Hungarian {
            kind: StepKind::Start,
            first,
            potentials: Potentials::zero(costs),
            bound,
            matching: Matching::empty(shape),
            earlier: Matching::empty(shape),
            cover: Cover::new(shape, &Sides::default()),
            smallest: None,
            delta: Wide::ZERO,
            search: None,
        }
    }

    pub fn kind(&self) -> StepKind {
        self.kind
    }

    pub fn first_side(&self) -> Side {
        self.first
    }

    pub fn costs(&self) -> &Costs<N> {
        self.potentials.costs()
    }

    pub fn potentials(&self) -> &Potentials<N> {
        &self.potentials
    }

    /// The number of rows, and of columns, dummies included.
    pub fn size(&self) -> usize {
        self.costs().count(Side::Rows)
    }

    /// The mass that each pair moves.
    pub fn mass(&self) -> &N {
        &self.costs().masses(Side::Rows)[0]
    }

    /// The independent zeros that are boxed.
    pub fn matching(&self) -> &Matching {
        &self.matching
    }

    /// The zeros that were boxed before the latest cover.
    pub fn earlier_matching(&self) -> &Matching {
        &self.earlier
    }

    /// The latest lines.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The smallest entry that the latest lines left uncovered, and where it is.
    pub fn delta(&self) -> Option<(N, Place)> {
        self.smallest.map(|place| (self.costs().narrow(&self.delta.high), place))
    }

    /// No assignment costs less, in the costs that are minimised.
    pub fn bound(&self) -> N {
        self.costs().narrow(&(self.bound.high.clone() * self.mass()))
    }

    /// What the boxed cells cost, in the costs that are minimised.
    pub fn cost(&self) -> N {
        total(self.matching.pairs().filter_map(|(row, column)| self.costs().cost(row, column).cloned())) * self.mass()
    }

    pub fn zeros(&self) -> Cow<'_, CellSet> {
        self.search.as_ref().map_or_else(|| Cow::Owned(self.rebuilt_search().zeros), |kept| Cow::Borrowed(&kept.zeros))
    }

    pub fn is_complete(&self) -> bool {
        self.matching.size() == self.size()
    }

    /// The kind of the step after this one.
    pub fn next_kind(&self) -> StepKind {
        let reduce = |side: Side| side.pick(StepKind::ReduceRows, StepKind::ReduceColumns);
        match self.kind {
            StepKind::Start if self.costs().needs_preparing() => StepKind::Prepare,
            StepKind::Start | StepKind::Prepare => reduce(self.first),
            kind if kind == reduce(self.first) => reduce(self.first.other()),
            StepKind::Cover if self.smallest.is_some() => StepKind::Adjust,
            StepKind::Cover | StepKind::Done => StepKind::Done,
            _ => StepKind::Cover,
        }
    }

    /// Why there is no assignment, once lines leave only forbidden cells: the uncovered lines of one side
    /// reach only the covered lines of the other.
    pub fn shortfall(&self) -> Option<Shortfall> {
        if self.next_kind() != StepKind::Done || self.is_complete() {
            return None;
        }
        let side = self.costs().dummy_side().unwrap_or(Side::Rows);
        let (stuck, reached) = (self.cover.uncovered(side), self.cover.lines()[side.other()].clone());
        let [needed, available] = [&stuck, &reached].map(|lines| (N::from_count(lines.len()) * self.mass()).to_value());
        Some(Shortfall { side, stuck, reached, needed, available })
    }

    /// Where the first smallest entry of each line is. A line with no allowed cell is left out.
    pub fn minima(&self, side: Side) -> Vec<Place> {
        let floor = if side == self.first { self.costs().widen(self.costs().least()) } else { Wide::ZERO };
        search::minima(&self.potentials, side, &floor).into_iter().flatten().map(|(_, place)| place).collect()
    }

    /// The cover step that draws `lines`, which must be a smallest cover of the zeros; by default König's.
    pub fn draw(&mut self, lines: Option<Cover>) -> Move {
        let mut search = self.search.take().unwrap_or_else(|| self.rebuilt_search());
        let mut matching = self.matching.clone();
        let found = matching.complete(&search.zeros);
        let cover = lines.unwrap_or(found);
        let smallest = search.smallest_uncovered(&self.potentials, &cover).filter(|_| cover.size() < self.size());
        self.search = Some(search);
        let boxed = matching.pairs().filter(|&place| !self.matching.contains(place)).collect();
        Move::Cover(Arc::new(Drawing { boxed, toggled: cover.difference(&self.cover), smallest }))
    }

    fn rebuilt_search(&self) -> Search<N> {
        let mut search = Search::new(&self.potentials);
        // These are zeros by construction, whatever rounding makes of them.
        let newest = self.smallest.filter(|_| self.kind == StepKind::Adjust);
        self.matching.pairs().chain(newest).for_each(|place| search.zeros.insert(place));
        search
    }

    fn entry(&self, place: Place) -> Wide<N> {
        self.potentials.precise(place).expect("a minimum is an allowed cell")
    }

    fn reduce(&mut self, side: Side, minima: &[Place]) {
        if side == self.first {
            self.bound = Wide::ZERO;
        }
        for &(row, column) in minima {
            let minimum = self.entry((row, column));
            self.bound = self.bound.plus(&minimum);
            self.potentials.values[side][side.pick(row, column)] = minimum;
        }
    }

    fn cover_zeros(&mut self, Drawing { boxed, toggled, smallest }: &Drawing) {
        self.earlier.clone_from(&self.matching);
        self.matching.pair(boxed.iter().copied());
        self.cover.toggle(toggled);
        self.smallest = *smallest;
        self.delta = smallest.map_or(Wide::ZERO, |place| self.entry(place));
        self.search.take_if(|search| search.cover.as_ref() != Some(&self.cover));
    }

    /// Subtracts delta from every uncovered row and adds it to every covered column.
    fn adjust(&mut self) {
        let Sides { rows, columns } = &mut self.potentials.values;
        for (index, (f, g)) in rows.iter_mut().zip(columns).enumerate() {
            if !self.cover.has(Side::Rows, index) {
                *f = f.plus(&self.delta);
            }
            if self.cover.has(Side::Columns, index) {
                *g = g.minus(&self.delta);
            }
        }
        let missing = N::from_count(self.size() - self.matching.size());
        self.bound = self.bound.plus(&Wide::new(missing * &self.delta.high));
        if let (Some(search), Some(smallest)) = (&mut self.search, self.smallest) {
            search.adjust(&self.potentials, &self.cover, &self.delta, smallest);
        }
    }
}

impl<N: Number> Stepper for Hungarian<N> {
    type Decision = Move;

    fn decide(&mut self) -> Move {
        match self.next_kind() {
            StepKind::Prepare => Move::Prepare,
            StepKind::ReduceRows => Move::Reduce(Side::Rows, self.minima(Side::Rows).into()),
            StepKind::ReduceColumns => Move::Reduce(Side::Columns, self.minima(Side::Columns).into()),
            StepKind::Cover => self.draw(None),
            StepKind::Adjust => Move::Adjust,
            _ => {
                self.costs().verify_ahead();
                Move::Finish(Arc::default())
            }
        }
    }

    fn apply(&mut self, decision: &Move) {
        self.kind = self.next_kind();
        match decision {
            Move::Prepare => {}
            Move::Reduce(side, minima) => self.reduce(*side, minima),
            Move::Cover(drawing) => self.cover_zeros(drawing),
            Move::Adjust => self.adjust(),
            Move::Finish(pairs) => self.matching.pair(pairs.iter().copied()),
        }
    }

    fn milestone(&self) -> Milestone {
        let error = (self.size() - self.matching.size()) as f64 * self.mass().to_f64();
        let objective = self.costs().problem().restore_sign(self.bound().to_value()).to_f64();
        Milestone { kind: self.kind, errors: Sides { rows: error, columns: error }, objective }
    }

    fn checkpoint_interval(&self) -> usize {
        self.size().clamp(32, 1024)
    }

    fn checkpoint(&self) -> Self {
        Hungarian { search: None, ..self.clone() }
    }

    fn fraction_done(&self) -> f64 {
        // The last few pairs take most of the adjustments.
        1.0 - ((self.size() - self.matching.size()) as f64).ln_1p() / (self.size() as f64).ln_1p()
    }
}
