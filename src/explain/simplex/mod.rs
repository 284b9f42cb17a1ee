//! The steps of the transportation simplex as marked tables.

mod potentials;
pub mod text;

use std::collections::HashMap;

use super::{Cell, Entry, Figure, Margin, Mark, MarkedTable, Narrate, Path, Scene, Settings, Walkthrough};
use super::{opening, sparse, words};
use crate::analysis::optima;
use crate::problem::{Exact, Method, Number, Problem, Side, Sides, StartRule};
use crate::step::simplex::{Allocation, Cheapest, Line, Simplex, WithM};
use crate::step::{Milestone, Place, StepKind};

pub(super) fn open(problem: &Problem, settings: &Settings) -> Walkthrough {
    if problem.is_exact() {
        Walkthrough::of(problem, Method::Simplex, Simplex::<Exact>::new(problem, settings.start_for(problem)))
    } else {
        Walkthrough::of(problem, Method::Simplex, Simplex::<f64>::new(problem, settings.start_for(problem)))
    }
}

impl<N: Number> Narrate for Simplex<N> {
    fn views(&self) -> &'static [&'static str] {
        &["tableau"]
    }

    fn scene(&self, _history: &[Milestone], _view: usize) -> Scene<'_> {
        let (story, matrix) = match (self.kind(), self.allocation(), self.shortfall()) {
            (StepKind::Start, ..) => (text::start(self), with_left(self, opening::given(self.costs()))),
            (_, None, _) => (opening::preparation(self.costs()), open_table(self)),
            (StepKind::Allocate, Some(allocation), _) => {
                (text::allocate(self, allocation), allocation_table(self, allocation))
            }
            (StepKind::Price, ..) => (text::price(self), priced_table(self, self.stones().map(|it| it.corners[0]))),
            (StepKind::Pivot, ..) => (text::pivot(self), pivot_table(self)),
            (.., Some(shortfall)) => {
                (text::infeasible(self, shortfall), opening::with_shortfall(priced_table(self, None), shortfall))
            }
            _ => {
                let other = optima::other_plan(self);
                let terms = self.basis().cells().filter_map(|basic| Some(basic.cost.clone()? * &basic.amount.mass));
                let story = opening::shortcoming(self.costs(), terms.collect());
                (story.unwrap_or_else(|| text::done(self, other)), priced_table(self, other))
            }
        };
        let mut scene = page(self, story, matrix, plan_marks(self));
        scene.plan.path = loop_path(self);
        scene.detail = (self.kind() == StepKind::Price).then_some("how the potentials are found");
        if let Some(stones) = self.stones() {
            let reduced = self.prices().reduced(stones.corners[0]).filter(|_| self.kind() == StepKind::Price);
            scene.figures.extend(reduced.map(|reduced| Figure::new("reduced_cost", "entering", reduced)));
            scene.figures.push(Figure::new("theta", "θ", stones.theta.mass.to_value()));
        }
        scene
    }

    fn detail(&self, page: usize) -> Option<Scene<'_>> {
        (self.kind() == StepKind::Price).then(|| potentials::page(self, page))?
    }

    fn inspect(&self, row: usize, column: usize) -> Vec<String> {
        let place = (row, column);
        let mut lines = opening::origin(self.costs(), place, self.kind() != StepKind::Start);
        let is_priced = matches!(self.kind(), StepKind::Price | StepKind::Done);
        if let Some(mass) = self.basis().mass(place) {
            let reason = if is_priced { ", so f + g = c" } else { "" };
            lines.push(format!("basic, holding {}{reason}", mass.to_value()));
        }
        if is_priced && let Some(reduced) = reduced(self, place) {
            let terms =
                [cost(self, place), potential(self, (Side::Rows, row)), potential(self, (Side::Columns, column))];
            lines.push(format!("c - f - g = {}", opening::difference(&terms.map(Entry::from), &reduced.into())));
            if self.basis().mass(place).is_none() {
                let stones = self.basis().loop_of(self.costs(), place);
                lines.push(format!("its loop: {}", words::cells(self.costs().problem(), &stones.corners)));
                lines.push(format!("which has room for θ = {}", words::number(&stones.theta.mass.to_value())));
            }
        }
        lines
    }
}

impl<N: Number> From<WithM<N>> for Entry {
    fn from(cost: WithM<N>) -> Self {
        let (multiple, rest) = (cost.multiple.to_value(), cost.rest.to_value());
        if cost.has_m() { Entry::WithM { multiple, rest } } else { Entry::Number(rest) }
    }
}

/// A cell's cost in the prepared table.
pub fn cost<N: Number>(state: &Simplex<N>, (row, column): Place) -> WithM<N> {
    WithM::cost(state.costs().cost(row, column).map(|cost| state.costs().offset() + cost).as_ref())
}

fn potential<N: Number>(state: &Simplex<N>, (side, index): Line) -> WithM<N> {
    state.prices().shifted(side, index, side.pick(N::ZERO, state.costs().offset()))
}

/// `c - f - g`, or `None` for a forbidden cell outside the basis.
pub fn reduced<N: Number>(state: &Simplex<N>, place: Place) -> Option<WithM<N>> {
    state.basis().mass(place).map_or_else(|| state.prices().reduced(place), |_| Some(WithM::ZERO))
}

/// What the plan costs, in the user's own table.
fn total<N: Number>(state: &Simplex<N>) -> Entry {
    if state.costs().problem().maximizes() { WithM::ZERO.minus(&state.cost()) } else { state.cost() }.into()
}

/// A scene of this step that shows its plan with `marks`, and the other basic cells boxed.
pub fn page<'a, N: Number>(
    state: &Simplex<N>,
    story: words::Story,
    matrix: MarkedTable<'a>,
    mut marks: HashMap<Place, Mark>,
) -> Scene<'a> {
    let mut filled = Vec::new();
    for basic in state.basis().cells() {
        let plain = if basic.cost.is_none() && basic.amount.mass > N::ZERO { Mark::Alert } else { Mark::Chosen };
        filled.push((basic.place, basic.amount.mass.clone(), marks.remove(&basic.place).unwrap_or(plain)));
    }
    filled.extend(marks.into_iter().map(|(place, mark)| (place, N::ZERO, mark)));
    let scene = sparse::scene(state.kind(), story, matrix, state.costs(), filled);
    Scene { figures: vec![Figure::new("cost", words::measure(state.costs().problem()), total(state))], ..scene }
}

/// The cell just filled, or the corners of the loop.
fn step_marks<N: Number>(state: &Simplex<N>) -> HashMap<Place, Mark> {
    let Some(stones) = state.stones() else {
        let filled = state.allocation().filter(|_| state.kind() == StepKind::Allocate);
        return filled.map(|allocation| (allocation.place, Mark::Key)).into_iter().collect();
    };
    let mut marks: HashMap<_, _> =
        stones.corners.iter().copied().zip([Mark::Plus, Mark::Minus].into_iter().cycle()).collect();
    marks.insert(stones.corners[stones.leaving], Mark::Leaving);
    marks
}

/// After a pivot the plan's corners have already changed, so signs there would read as still to be applied.
fn plan_marks<N: Number>(state: &Simplex<N>) -> HashMap<Place, Mark> {
    let has_moved = state.kind() == StepKind::Pivot && state.stones().is_some_and(|it| it.theta.mass > N::ZERO);
    let afterwards = |mark| match mark {
        Mark::Plus if has_moved => Mark::Raised,
        Mark::Minus | Mark::Leaving if has_moved => Mark::Lowered,
        _ => mark,
    };
    step_marks(state).into_iter().map(|(place, mark)| (place, afterwards(mark))).collect()
}

pub fn loop_path<N: Number>(state: &Simplex<N>) -> Path {
    state.stones().map_or_else(Path::default, |stones| Path { corners: stones.corners.clone(), closed: true })
}

/// The prepared costs. A basic cell is boxed unless `mark` says otherwise, and shows M if it is forbidden.
fn cost_table<'a, N: Number>(state: &'a Simplex<N>, mark: impl Fn(Place) -> Option<Mark> + 'a) -> MarkedTable<'a> {
    let mut table = opening::prepared(state.costs());
    table.cell = Box::new(move |row, column| match ((row, column), state.basis().mass((row, column))) {
        (place, Some(_)) => Cell::new(cost(state, place), mark(place).unwrap_or(Mark::Chosen)),
        (place, None) => Cell::new(opening::prepared_cost(state.costs(), place), mark(place).unwrap_or_default()),
    });
    table
}

/// The costs while the starting plan is built, with the used-up lines crossed out.
pub fn open_table<N: Number>(state: &Simplex<N>) -> MarkedTable<'_> {
    let is_open = move |side: Side, index: usize| state.open()[side].binary_search(&index).is_ok();
    let mut table = cost_table(state, move |(row, column)| {
        let is_spent = !(is_open(Side::Rows, row) && is_open(Side::Columns, column));
        (is_spent && state.basis().mass((row, column)).is_none()).then_some(Mark::Spent)
    });
    if !state.has_full_plan() {
        table.lines = Sides::from_fn(|side| (0..table.size[side]).filter(|&index| !is_open(side, index)).collect());
    }
    with_left(state, table)
}

fn with_left<'a, N: Number>(state: &'a Simplex<N>, mut table: MarkedTable<'a>) -> MarkedTable<'a> {
    for side in Side::BOTH {
        table.margins[side].push(Margin::new("left", move |index| Cell::plain(state.left((side, index)).to_value())));
    }
    table
}

fn allocation_table<N: Number>(state: &Simplex<N>, allocation: Allocation) -> MarkedTable<'_> {
    let Allocation { place, chooser, .. } = allocation;
    let mut table = open_table(state).marking(move |at| (at == place).then_some(Mark::Key));
    table.focus = Some(place);
    for side in Side::BOTH.into_iter().filter(|_| state.rule() == StartRule::Vogel) {
        let open = open_before(state, allocation);
        table.margins[side].push(Margin::new("penalty", move |index| {
            let cheapest =
                open[side].binary_search(&index).ok().map(|_| Cheapest::of(state.costs(), &open, (side, index)));
            let mark =
                if chooser == Some(side) && index == side.pick(place.0, place.1) { Mark::Key } else { Mark::None };
            cheapest.and_then(|it| it.penalty()).map_or_else(Cell::default, |penalty| Cell::new(penalty, mark))
        }));
    }
    table
}

/// The lines that were open when a cell was chosen.
fn open_before<N: Number>(state: &Simplex<N>, Allocation { place, closed, .. }: Allocation) -> Sides<Vec<usize>> {
    let mut open = state.open().clone();
    open[closed].push(closed.pick(place.0, place.1));
    open[closed].sort_unstable();
    open
}

/// The reduced costs and the potentials, pointing at `key`.
pub fn priced_table<N: Number>(state: &Simplex<N>, key: Option<Place>) -> MarkedTable<'_> {
    let cell = move |row, column| {
        let mark = match state.basis().mass((row, column)) {
            _ if key == Some((row, column)) => Mark::Key,
            Some(_) => Mark::Chosen,
            None => Mark::None,
        };
        Cell::new(reduced(state, (row, column)).map_or(Entry::Forbidden, Entry::from), mark)
    };
    let heat = opening::reduced_heat(&state.prices().potentials);
    let table = MarkedTable { focus: key, ..MarkedTable::new("Reduced costs", state.costs().shape(), cell, heat) };
    opening::with_potentials(table, move |side, index| Cell::plain(potential(state, (side, index))))
}

/// The costs round the loop, whose signed sum is what a unit of theta changes. The potentials are out of date.
fn pivot_table<N: Number>(state: &Simplex<N>) -> MarkedTable<'_> {
    let marks = step_marks(state);
    let mut table = cost_table(state, move |place| marks.get(&place).copied());
    (table.title, table.path) = (format!("{} round the loop", table.title), loop_path(state));
    table.focus = table.path.corners.first().copied();
    opening::with_potentials(table, |_, _| Cell::default())
}
