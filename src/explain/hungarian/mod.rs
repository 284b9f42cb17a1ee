//! The steps of the Hungarian method as marked tables.

mod lines;
mod text;

use super::{Cell, Entry, Figure, Mark, MarkedTable, Narrate, Scene, Settings, Walkthrough};
use super::{opening, sparse, words};
use crate::analysis::optima::Assignments;
use crate::problem::{Exact, Method, Number, Problem, Side, Value};
use crate::step::hungarian::Hungarian;
use crate::step::{Matching, Milestone, Place, StepKind};

/// Optima are counted up to this many, in a table of classroom size. In a larger one a second is enough.
const COUNTED_OPTIMA: usize = 100;
const CLASSROOM_SIZE: usize = 20;

pub(super) fn open(problem: &Problem, settings: &Settings) -> Walkthrough {
    let first = if settings.columns_first { Side::Columns } else { Side::Rows };
    if problem.is_exact() {
        Walkthrough::of(problem, Method::Hungarian, Hungarian::<Exact>::new(problem, first))
    } else {
        Walkthrough::of(problem, Method::Hungarian, Hungarian::<f64>::new(problem, first))
    }
}

impl<N: Number> Narrate for Hungarian<N> {
    fn views(&self) -> &'static [&'static str] {
        &["reduced costs"]
    }

    fn scene(&self, _history: &[Milestone], _view: usize) -> Scene<'_> {
        let mut optima = None;
        let story = match self.kind() {
            StepKind::Start => text::start(self),
            StepKind::Prepare => opening::preparation(self.costs()),
            StepKind::ReduceRows => text::reduce(self, Side::Rows),
            StepKind::ReduceColumns => text::reduce(self, Side::Columns),
            StepKind::Cover => text::cover(self),
            StepKind::Adjust => text::adjust(self),
            _ => match self.shortfall() {
                Some(shortfall) => text::infeasible(self, &shortfall),
                None => {
                    let cost = |(row, column)| Some(self.costs().cost(row, column)?.clone() * self.mass());
                    opening::shortcoming(self.costs(), self.matching().pairs().filter_map(cost).collect())
                        .unwrap_or_else(|| text::done(self, optima.insert(count_optima(self))))
                }
            },
        };
        let mut scene = page(self, story, matrix(self), self.matching());
        scene.detail = match self.kind() {
            StepKind::Cover => Some("how the lines are found"),
            _ => optima.filter(|optima| optima.found > 1).map(|_| "other optima"),
        };
        scene
    }

    fn detail(&self, page: usize) -> Option<Scene<'_>> {
        match self.kind() {
            StepKind::Cover => lines::page(self, page),
            StepKind::Done => other_optimum(self, page),
            _ => None,
        }
    }

    fn inspect(&self, row: usize, column: usize) -> Vec<String> {
        let (place, kind) = ((row, column), self.kind());
        let mut lines = opening::origin(self.costs(), place, kind != StepKind::Start);
        if let Some(cost) = opening::prepared_cost(self.costs(), place).filter(|_| is_reducing(self)) {
            let terms = [cost, potential(self, Side::Rows, row), potential(self, Side::Columns, column)];
            let formula = opening::difference(&terms.map(Entry::from), &entry(self, place).into());
            lines.push(format!("c - f - g = {formula}"));
            if let (StepKind::Cover | StepKind::Adjust, Some((delta, _))) = (kind, self.delta()) {
                let delta = words::number(&delta.to_value());
                lines.push(match self.cover().lines_through(place) {
                    0 => format!("uncovered: the adjustment subtracts δ = {delta}"),
                    1 => "under one line: the adjustment leaves it alone".to_owned(),
                    _ => format!("at a crossing: the adjustment adds δ = {delta}"),
                });
            }
        }
        if self.matching().contains(place) {
            lines.push("boxed: the only chosen zero in its row and its column".to_owned());
        }
        lines
    }
}

fn is_reducing<N: Number>(state: &Hungarian<N>) -> bool {
    !matches!(state.kind(), StepKind::Start | StepKind::Prepare)
}

/// What stands in a cell of the table that the method works on.
pub fn entry<N: Number>(state: &Hungarian<N>, place: Place) -> Option<Value> {
    if !is_reducing(state) {
        return opening::prepared_cost(state.costs(), place);
    }
    let reduced = state.potentials().reduced(place)?;
    Some(if reduced < N::ZERO || state.matching().contains(place) { N::ZERO } else { reduced }.to_value())
}

/// All that has been subtracted from a line of the prepared table.
fn potential<N: Number>(state: &Hungarian<N>, side: Side, index: usize) -> Value {
    let is_shifted = side == state.first_side() && is_reducing(state);
    state.potentials().shifted(side, index, if is_shifted { state.costs().offset() } else { N::ZERO }).to_value()
}

/// The lower bound on the total of the prepared table.
fn lower_bound<N: Number>(state: &Hungarian<N>) -> Value {
    (state.costs().offset() * &N::from_count(state.size()) * state.mass() + &state.bound()).to_value()
}

/// This step's table and lines under another story, without its boxes, marks, plan or delta.
pub fn unmarked<N: Number>(state: &Hungarian<N>, story: words::Story) -> Scene<'_> {
    let mut table = matrix(state).marking(|_| Some(Mark::None));
    table.focus = None;
    if state.kind() != StepKind::Cover {
        table.lines = Default::default();
    }
    let mut scene = page(state, story, table, &Matching::empty(state.costs().shape()));
    scene.figures.retain(|figure| figure.key.ends_with("bound"));
    scene
}

fn matrix<N: Number>(state: &Hungarian<N>) -> MarkedTable<'_> {
    let mut table = match state.kind() {
        StepKind::Start => with_potentials(state, opening::given(state.costs())),
        StepKind::Prepare => with_potentials(state, opening::prepared(state.costs())),
        _ => reduced_table(state, move |place, entry| mark(state, place, entry)),
    };
    if matches!(state.kind(), StepKind::Cover | StepKind::Adjust) {
        table.lines = state.cover().lines();
        table.focus = state.delta().map(|(_, place)| place);
    } else if let Some(shortfall) = state.shortfall() {
        table = opening::with_shortfall(table, &shortfall);
    }
    table
}

fn mark<N: Number>(state: &Hungarian<N>, (row, column): Place, entry: &Value) -> Mark {
    let reduced = |side: Side| match potential(state, side, side.pick(row, column)) {
        _ if entry.is_zero() => Mark::Key,
        taken if taken.is_zero() => Mark::None,
        taken if taken > Value::ZERO => Mark::Lowered,
        _ => Mark::Raised,
    };
    let is_smallest = || state.delta().is_some_and(|(delta, _)| is_tied(entry, &delta.to_value()));
    match (state.kind(), state.cover().lines_through((row, column))) {
        (StepKind::ReduceRows, _) => reduced(Side::Rows),
        (StepKind::ReduceColumns, _) => reduced(Side::Columns),
        _ if state.matching().contains((row, column)) => Mark::Chosen,
        (StepKind::Cover, 0) if is_smallest() => Mark::Key,
        (StepKind::Adjust, 0) if entry.is_zero() => Mark::Key,
        (StepKind::Adjust, 0) => Mark::Lowered,
        (StepKind::Adjust, 2) => Mark::Raised,
        _ => Mark::None,
    }
}

fn is_tied(first: &Value, second: &Value) -> bool {
    match first - second {
        Value::Float(gap) => gap.is_zero_at(first.to_f64().abs()),
        gap => gap.is_zero(),
    }
}

fn reduced_table<'a, N: Number>(state: &'a Hungarian<N>, mark: impl Fn(Place, &Value) -> Mark + 'a) -> MarkedTable<'a> {
    let cell = move |row, column| match entry(state, (row, column)) {
        Some(entry) => Cell { mark: mark((row, column), &entry), entry: entry.into() },
        None => Cell::plain(Entry::Forbidden),
    };
    let heat = opening::reduced_heat(state.potentials());
    with_potentials(state, MarkedTable::new("Reduced costs", state.costs().shape(), cell, heat))
}

fn with_potentials<'a, N: Number>(state: &'a Hungarian<N>, table: MarkedTable<'a>) -> MarkedTable<'a> {
    opening::with_potentials(table, move |side, index| Cell::plain(potential(state, side, index)))
}

/// A scene of this step that shows `matching` as its plan.
fn page<'a, N: Number>(
    state: &Hungarian<N>,
    story: words::Story,
    matrix: MarkedTable<'a>,
    matching: &Matching,
) -> Scene<'a> {
    let filled = matching.pairs().map(|place| (place, state.mass().clone(), Mark::Chosen)).collect();
    let scene = sparse::scene(state.kind(), story, matrix, state.costs(), filled);
    Scene { figures: figures(state), ..scene }
}

fn figures<N: Number>(state: &Hungarian<N>) -> Vec<Figure> {
    let problem = state.costs().problem();
    let mut figures = Vec::new();
    if state.kind() == StepKind::Done && state.is_complete() {
        figures.push(Figure::new("cost", words::measure(problem), problem.restore_sign(state.cost().to_value())));
    }
    if problem.maximizes() {
        figures.push(Figure::new("upper_bound", "upper bound", -&state.bound().to_value()));
    }
    let name = if problem.maximizes() { "regret bound" } else { "lower bound" };
    figures.push(Figure::new("lower_bound", name, lower_bound(state)));
    if matches!(state.kind(), StepKind::Cover | StepKind::Adjust) {
        figures.extend(state.delta().map(|(delta, _)| Figure::new("delta", "δ", delta.to_value())));
        figures.push(Figure::new("lines", "lines", Value::from(state.cover().size() as i64)));
    }
    figures
}

/// How many optimal assignments there are.
struct OptimaCount {
    found: usize,
    /// Whether counting stopped before they ran out.
    is_partial: bool,
}

fn optima<N: Number>(state: &Hungarian<N>) -> Assignments {
    Assignments::new(state.zeros().into_owned(), state.matching(), state.costs().problem().shape())
}

fn count_optima<N: Number>(state: &Hungarian<N>) -> OptimaCount {
    let limit = if state.size() <= CLASSROOM_SIZE { COUNTED_OPTIMA } else { 2 };
    let found = optima(state).take(limit).count();
    OptimaCount { found, is_partial: found == limit }
}

fn other_optimum<N: Number>(state: &Hungarian<N>, index: usize) -> Option<Scene<'_>> {
    let mut optima = optima(state);
    let other = std::iter::from_fn(|| optima.next_matching()).nth(index.checked_add(1)?)?;
    let story = text::other_optimum(state, &other, index + 2, optima.next_matching().is_none());
    let boxed = other.clone();
    let mut table = reduced_table(state, move |place, _| if boxed.contains(place) { Mark::Chosen } else { Mark::None });
    table.focus = other.pairs().find(|&place| !state.matching().contains(place));
    Some(page(state, story, table, &other))
}
