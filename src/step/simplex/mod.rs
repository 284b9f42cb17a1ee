//! The transportation simplex, as an operations-research course teaches it: a starting plan cell by cell, then
//! pricing and pivoting until no reduced cost is negative. Dantzig (1951).

mod basis;
mod pricing;
mod start;
#[cfg(test)]
mod tests;
mod with_m;

use std::sync::{Arc, OnceLock};

use self::basis::{Amount, Basic};
pub use self::basis::{Basis, Line, Loop};
pub use self::pricing::Prices;
pub use self::start::Cheapest;
use self::start::Shortlist;
pub use self::with_m::WithM;
use super::{Costs, Milestone, Place, StepKind, Stepper};
use crate::problem::{Number, Padding, Problem, Side, Sides, StartRule, total};
use crate::solve::{self, Progress, Shortfall};

/// A table with more cells than this is priced a block of rows at a time: many cheap pivots beat a few dear ones.
const PRICED_CELLS: usize = 1 << 16;

#[derive(Clone, Debug)]
pub struct Simplex<N> {
    kind: StepKind,
    rule: StartRule,
    costs: Arc<Costs<N>>,
    /// The supply and demand that the starting plan has yet to place.
    left: Sides<Vec<Amount<N>>>,
    /// The lines that the starting plan has not crossed out, in order.
    open: Sides<Vec<usize>>,
    basis: Basis<N>,
    allocation: Option<Allocation>,
    /// The loop of the latest entering cell.
    stones: Option<Loop<N>>,
    /// The row at which the next pricing starts.
    cursor: usize,
    pivots: usize,
    shortfall: Option<Arc<Shortfall>>,
    prices: OnceLock<Prices<N>>,
    shortlist: Option<Shortlist<N>>,
}

/// The latest cell of the starting plan.
#[derive(Clone, Copy, Debug)]
pub struct Allocation {
    pub place: Place,
    /// Vogel: whether the penalty of its row or of its column chose it.
    pub chooser: Option<Side>,
    /// Whether its row or its column was crossed out.
    pub closed: Side,
}

#[derive(Clone, Debug)]
pub enum Move {
    Prepare,
    /// The cell, and the [`Allocation::chooser`].
    Allocate(Place, Option<Side>),
    /// The entering cell, which may be any whose reduced cost is negative.
    Price(Option<Place>),
    Pivot,
    Finish(Option<Arc<Shortfall>>),
}

impl<N: Number> Simplex<N> {
    pub fn new(problem: &Problem, rule: StartRule) -> Self {
        let costs = Arc::new(Costs::new(problem, Padding::OneDummy));
        Simplex {
            kind: StepKind::Start,
            rule,
            left: Amount::of_lines(&costs),
            open: Sides::from_fn(|side| (0..costs.count(side)).collect()),
            basis: Basis::empty(&costs),
            costs,
            allocation: None,
            stones: None,
            cursor: 0,
            pivots: 0,
            shortfall: None,
            prices: OnceLock::new(),
            shortlist: None,
        }
    }

    pub fn kind(&self) -> StepKind {
        self.kind
    }

    pub fn rule(&self) -> StartRule {
        self.rule
    }

    pub fn costs(&self) -> &Costs<N> {
        &self.costs
    }

    pub fn basis(&self) -> &Basis<N> {
        &self.basis
    }

    /// The supply or demand that the starting plan has yet to place.
    pub fn left(&self, (side, index): Line) -> &N {
        &self.left[side][index].mass
    }

    /// The lines that are not crossed out.
    pub fn open(&self) -> &Sides<Vec<usize>> {
        &self.open
    }

    pub fn has_full_plan(&self) -> bool {
        self.open.rows.is_empty() || self.open.columns.is_empty()
    }

    pub fn allocation(&self) -> Option<Allocation> {
        self.allocation
    }

    /// The loop that this step prices or pivots on.
    pub fn stones(&self) -> Option<&Loop<N>> {
        self.stones.as_ref()
    }

    pub fn pivots(&self) -> usize {
        self.pivots
    }

    pub fn shortfall(&self) -> Option<&Shortfall> {
        self.shortfall.as_deref()
    }

    /// Needs [`Self::has_full_plan`].
    pub fn prices(&self) -> &Prices<N> {
        self.prices.get_or_init(|| Prices::new(&self.costs, &self.basis))
    }

    /// What the plan so far costs, in the costs that are minimised.
    pub fn cost(&self) -> WithM<N> {
        let forbidden = self.basis.cells().filter(|basic| basic.cost.is_none()).map(|basic| basic.amount.mass.clone());
        let rest = total(self.basis.cells().filter_map(|basic| Some(basic.cost.clone()? * &basic.amount.mass)));
        // What a feasible problem's last plan leaves on M is rounding.
        let is_cleared = self.kind == StepKind::Done && self.shortfall.is_none();
        WithM { multiple: if is_cleared { N::ZERO } else { total(forbidden) }, rest }
    }

    /// The rows in a block of the pricing.
    pub fn priced_rows(&self) -> usize {
        let (rows, columns) = self.costs.shape();
        PRICED_CELLS.div_ceil(columns).min(rows)
    }

    /// The kind of the step after this one.
    pub fn next_kind(&self) -> StepKind {
        match self.kind {
            StepKind::Start if self.costs.needs_preparing() => StepKind::Prepare,
            StepKind::Price if self.stones.is_some() => StepKind::Pivot,
            StepKind::Price | StepKind::Done => StepKind::Done,
            _ if self.has_full_plan() => StepKind::Price,
            _ => StepKind::Allocate,
        }
    }

    /// The most negative cell of the next block of rows that has one.
    pub fn entering(&self) -> Option<Place> {
        let (rows, block) = (self.costs.count(Side::Rows), self.priced_rows());
        let mut firsts = (self.cursor..rows).step_by(block).chain((0..self.cursor).step_by(block));
        firsts.find_map(|first| self.prices().most_negative(&self.basis, first..rows.min(first + block)))
    }

    fn allocate(&mut self, place: Place, chooser: Option<Side>) {
        let (supply, demand) = (&self.left.rows[place.0], &self.left.columns[place.1]);
        // One line is crossed out at a time, and the last of a side only at the end, so the cells form a tree.
        let closed = match (self.open.rows.len(), self.open.columns.len()) {
            (1, 2..) => Side::Columns,
            (2.., 1) => Side::Rows,
            _ if supply.less(demand, &self.costs, place).is_negative() => Side::Rows,
            _ => Side::Columns,
        };
        let amount = closed.pick(supply, demand).clone();
        for (side, index) in [(Side::Rows, place.0), (Side::Columns, place.1)] {
            self.left[side][index] = self.left[side][index].less(&amount, &self.costs, place).at_least_a_tick();
        }
        let (index, cost) = (closed.pick(place.0, place.1), self.costs.cost(place.0, place.1).cloned());
        self.open[closed].retain(|&line| line != index);
        self.basis.hang((closed, index), Some(Basic { place, amount, cost }), None);
        self.allocation = Some(Allocation { place, chooser, closed });
        if self.has_full_plan() {
            self.basis.hang((Side::Rows, 0), None, None);
            self.shortlist = None;
        }
    }

    fn price(&mut self, entering: Option<Place>) {
        self.stones = entering.map(|place| self.basis.loop_of(&self.costs, place));
        let next_block = entering.map(|(row, _)| (row + 1).next_multiple_of(self.priced_rows()));
        self.cursor = next_block.filter(|&row| row < self.costs.count(Side::Rows)).unwrap_or(0);
    }

    fn pivot(&mut self) {
        self.basis.pivot(&self.costs, self.stones.as_ref().expect("a pivot follows a loop"));
        self.pivots += 1;
        self.prices = OnceLock::new();
    }
}

impl<N: Number> Stepper for Simplex<N> {
    type Decision = Move;

    fn decide(&mut self) -> Move {
        match self.next_kind() {
            StepKind::Prepare => Move::Prepare,
            StepKind::Allocate => {
                let shortlist = self.shortlist.get_or_insert_with(|| Shortlist::new(&self.costs));
                let (place, chooser) = shortlist.choose(self.rule, &self.costs, &self.open);
                Move::Allocate(place, chooser)
            }
            StepKind::Price => Move::Price(self.entering()),
            StepKind::Pivot => Move::Pivot,
            _ if self.cost().has_m() => {
                let shortfall = solve::shortfall(self.costs.problem(), &Progress::default());
                Move::Finish(shortfall.expect("nothing can cancel the search").map(Arc::new))
            }
            _ => {
                self.costs.verify_ahead();
                Move::Finish(None)
            }
        }
    }

    fn apply(&mut self, decision: &Move) {
        self.kind = self.next_kind();
        match decision {
            Move::Prepare => {}
            Move::Allocate(place, chooser) => self.allocate(*place, *chooser),
            Move::Price(entering) => self.price(*entering),
            Move::Pivot => self.pivot(),
            Move::Finish(shortfall) => self.shortfall.clone_from(shortfall),
        }
    }

    fn milestone(&self) -> Milestone {
        let cost = self.has_full_plan().then(|| self.cost()).filter(|cost| !cost.has_m());
        let objective = cost.map_or(f64::NAN, |cost| self.costs.problem().restore_sign(cost.rest.to_value()).to_f64());
        let unplaced = |side| self.open[side].iter().fold(0.0, |sum, &index| sum + self.left((side, index)).to_f64());
        Milestone { kind: self.kind, errors: Sides::from_fn(unplaced), objective }
    }

    fn checkpoint_interval(&self) -> usize {
        (self.costs.count(Side::Rows) + self.costs.count(Side::Columns)).clamp(32, 1024)
    }

    fn checkpoint(&self) -> Self {
        Simplex { prices: OnceLock::new(), shortlist: None, ..self.clone() }
    }

    fn fraction_done(&self) -> f64 {
        // Runs take some ten pivots a line.
        let lines = self.costs.count(Side::Rows) + self.costs.count(Side::Columns);
        -(-(self.pivots as f64) / (5 * lines) as f64).exp_m1()
    }
}
