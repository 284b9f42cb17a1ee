//! The steps of the transportation simplex in words. Each gives a title and sentences, the most needed first.

use super::{cost, open_before, total};
use crate::explain::Entry;
use crate::explain::words::{self, Story, agree, capitalised, count};
use crate::problem::{Number, Side, StartRule};
use crate::solve::Shortfall;
use crate::step::Place;
use crate::step::simplex::{Allocation, Cheapest, Loop, Simplex, WithM};

/// The most corners whose costs are added up in a sentence.
const SUMMED_CORNERS: usize = 8;

pub fn brief<N: Number>(cost: WithM<N>) -> String {
    Entry::from(cost).brief()
}

fn amount<N: Number>(mass: &N) -> String {
    words::number(&mass.to_value())
}

pub fn start<N: Number>(state: &Simplex<N>) -> Story {
    let problem = state.costs().problem();
    let [rows, columns] = Side::BOTH.map(|side| count(problem.count(side), side.noun()));
    let sentences = vec![
        format!("Send the supply of {rows} to meet the demand of {columns}, for the {}.", words::goal(problem)),
        format!("First {} builds a plan, a cell at a time.", state.rule().phrase()),
        "Then each pivot moves mass round a loop of cells to improve it, until no loop helps.".to_owned(),
    ];
    ("The problem".to_owned(), sentences)
}

pub fn allocate<N: Number>(state: &Simplex<N>, allocation: Allocation) -> Story {
    let (problem, Allocation { place, closed, .. }) = (state.costs().problem(), allocation);
    let line = |side: Side| words::line(problem, side, side.pick(place.0, place.1));
    let left = |side: Side| state.left((side, side.pick(place.0, place.1)));
    let mass = state.basis().mass(place).expect("the cell has just been filled");
    let [supply, demand] = Side::BOTH.map(|side| amount(&(left(side).clone() + mass)));

    let mut sentences = vec![
        reason(state, allocation),
        format!(
            "The cell takes {}, the smaller of the supply left ({supply}) and the demand left ({demand}).",
            amount(mass)
        ),
    ];
    let (crossed, kept) = (line(closed), line(closed.other()));
    sentences.push(if state.has_full_plan() {
        let cells = count(state.basis().cells().count(), "boxed cell");
        format!("That completes the plan: {cells}, for a {} of {}.", words::measure(problem), total(state).brief())
    } else if *left(closed.other()) == N::ZERO {
        format!("Both run out, but cross out only {crossed}: {kept} stays open, to take a boxed 0.")
    } else {
        format!("Cross out {crossed}; {kept} has {} left.", amount(left(closed.other())))
    });
    if state.costs().cost(place.0, place.1).is_none() {
        sentences.push("A forbidden cell costs M, more than any number, so pivots will empty it if they can.".into());
    }
    if *mass == N::ZERO {
        sentences.push("A boxed 0 moves nothing, but the potentials need rows + columns - 1 boxed cells.".to_owned());
    }
    (format!("Put {} in {}", amount(mass), words::cell(problem, place)), sentences)
}

/// Why the rule chose the cell.
fn reason<N: Number>(state: &Simplex<N>, allocation: Allocation) -> String {
    let (problem, Allocation { place, chooser, .. }) = (state.costs().problem(), allocation);
    let (cell, least) = (words::cell(problem, place), brief(cost(state, place)));
    match (state.rule(), chooser) {
        _ if state.has_full_plan() => format!("Only {cell} is still open."),
        (StartRule::NorthWest, _) => format!("The top left open cell is {cell}."),
        (_, None) => format!("The cheapest open cell is {cell}, at {least}."),
        (_, Some(side)) => {
            let index = side.pick(place.0, place.1);
            let cheapest = Cheapest::of(state.costs(), &open_before(state, allocation), (side, index));
            let (penalty, &(_, second)) = cheapest.penalty().zip(cheapest.ranked(1)).expect("a penalty chose the cell");
            format!(
                "{} has the largest penalty, {}: its cheapest open cell, {cell}, costs {least} and its next {}.",
                capitalised(&words::line(problem, side, index)),
                brief(penalty),
                brief(cost(state, side.cell(index, second))),
            )
        }
    }
}

pub fn price<N: Number>(state: &Simplex<N>) -> Story {
    let problem = state.costs().problem();
    let mut sentences = vec!["The potentials make f + g = c on every boxed cell.".to_owned()];
    let Some(stones) = state.stones() else {
        sentences.push("No reduced cost c - f - g is negative, so no empty cell can improve the plan.".to_owned());
        sentences.extend(degeneracy(state));
        return ("Price the empty cells".to_owned(), sentences);
    };
    let reduced = state.prices().reduced(stones.corners[0]).expect("only an allowed cell enters");
    let (cell, saving) = (words::cell(problem, stones.corners[0]), brief(WithM::ZERO.minus(&reduced)));
    let is_whole = state.priced_rows() == state.costs().count(Side::Rows);
    let steepest = is_whole.then(|| state.entering()).flatten().and_then(|place| state.prices().reduced(place));
    sentences.push(match steepest {
        Some(steepest) if brief(steepest.clone()) == brief(reduced.clone()) => {
            format!("The most negative reduced cost c - f - g is ‹{}›, at {cell}, so that cell enters.", brief(reduced))
        }
        _ => format!("The reduced cost c - f - g at {cell} is ‹{}›, so that cell can enter.", brief(reduced)),
    });
    let verb = if problem.maximizes() { "gains" } else { "saves" };
    sentences.push(format!("Each unit moved round its loop, from the - corners to the + corners, {verb} {saving}."));
    let leaving = words::cell(problem, stones.corners[stones.leaving]);
    sentences.push(format!("The smallest - corner, {leaving}, allows θ = {}.", amount(&stones.theta.mass)));
    if !is_whole {
        let block = count(state.priced_rows(), "row");
        sentences.push(format!("This table is large, so each search takes the best cell of the next {block}."));
    }
    sentences.extend(degeneracy(state));
    (format!("Price the empty cells: {cell} enters"), sentences)
}

fn degeneracy<N: Number>(state: &Simplex<N>) -> Option<String> {
    let empty: Vec<Place> =
        state.basis().cells().filter(|basic| basic.amount.mass == N::ZERO).map(|basic| basic.place).collect();
    let (cells, hold) = (words::cells(state.costs().problem(), &empty), agree(empty.len(), "holds", "hold"));
    (!empty.is_empty()).then(|| format!("The basis is degenerate: {cells} {hold} a boxed 0."))
}

pub fn pivot<N: Number>(state: &Simplex<N>) -> Story {
    let (problem, stones) = (state.costs().problem(), state.stones().expect("a pivot has a loop"));
    let [entering, leaving] = [0, stones.leaving].map(|position| words::cell(problem, stones.corners[position]));
    let (theta, measure, total) = (amount(&stones.theta.mass), words::measure(problem), total(state).brief());
    let (saving, working) = saving(state, stones);

    let mut sentences = if stones.theta.mass == N::ZERO {
        vec![
            format!("The - corner {leaving} holds 0, so θ = 0: nothing moves, and the {measure} stays at {total}."),
            format!("Still, {entering} takes its place in the basis, which changes the potentials."),
            "Such pivots never cycle here: ties are broken as if each supply were a shade larger.".to_owned(),
        ]
    } else {
        let (direction, change) =
            (if problem.maximizes() { "rises" } else { "falls" }, saving.times(&stones.theta.mass));
        let product = if saving.has_m() { String::new() } else { format!("{theta} × {} = ", brief(saving)) };
        vec![
            format!("Move θ = {theta} round the loop: add it at each + corner and take it from each - corner."),
            format!("Cell {entering} enters the basis, and {leaving}, now empty, leaves."),
            format!("The {measure} {direction} by {product}{}, to {total}.", brief(change)),
        ]
    };
    let is_empty = |place: &Place| state.basis().mass(*place) == Some(&N::ZERO);
    let tied: Vec<Place> = stones.corners.iter().copied().skip(1).step_by(2).filter(is_empty).collect();
    if !tied.is_empty() && stones.theta.mass > N::ZERO {
        let (cells, verbs) =
            (words::cells(problem, &tied), agree(tied.len(), "empties too but stays", "empty too but stay"));
        sentences.push(format!("{} {cells} {verbs} boxed.", agree(tied.len(), "Cell", "Cells")));
    }
    sentences.extend(working);
    (format!("Pivot by θ = {theta}"), sentences)
}

/// What each unit moved round the loop saves, and for a short loop the sum that shows it.
fn saving<N: Number>(state: &Simplex<N>, stones: &Loop<N>) -> (WithM<N>, Option<String>) {
    let costs = || stones.corners.iter().map(|&place| cost(state, place));
    // With an even number of corners, `last - (... - (second - first))` is the - corners less the + corners.
    let saving = costs().fold(WithM::ZERO, |sum, cost| cost.minus(&sum));
    let working = (stones.corners.len() <= SUMMED_CORNERS).then(|| {
        let term = |(cost, sign): (WithM<N>, &str)| format!(" {sign} {}", words::bracketed(&cost.into()));
        let sum: String = costs().zip(["+", "-"].into_iter().cycle()).map(term).collect();
        let change = brief(WithM::ZERO.minus(&saving));
        format!("Round the loop, a unit costs {} = {change}.", sum.trim_start_matches(" + "))
    });
    (saving, working)
}

pub fn infeasible<N: Number>(state: &Simplex<N>, shortfall: &Shortfall) -> Story {
    let sentences = vec![
        words::shortfall(state.costs().problem(), shortfall),
        format!("So no pivot can move the last {} off the forbidden cells.", amount(&state.cost().multiple)),
    ];
    ("No plan exists".to_owned(), sentences)
}

/// `other` is an empty cell that another optimal plan uses.
pub fn done<N: Number>(state: &Simplex<N>, other: Option<Place>) -> Story {
    let problem = state.costs().problem();
    let effort = match state.pivots() {
        0 => "The starting plan is optimal".to_owned(),
        pivots => format!("After {} the plan is optimal", count(pivots, "pivot")),
    };
    let mut sentences = vec![
        format!("{effort}, with a {} of {}.", words::measure(problem), total(state).brief()),
        format!(
            "Each unit moved into an empty cell would {} that cell's reduced cost, and none is negative.",
            if problem.maximizes() { "lose" } else { "add" }
        ),
        other.map_or("It is the only optimal plan.".to_owned(), |place| {
            format!("It is not the only one: another uses {}, whose reduced cost is 0.", words::cell(problem, place))
        }),
    ];
    if let Some(dummy) = state.costs().dummy_side() {
        let side = dummy.other();
        let share = |index| {
            let mass = state.basis().mass(dummy.cell(problem.count(dummy), index)).filter(|mass| **mass > N::ZERO)?;
            Some(format!("{} at {}", amount(mass), words::line(problem, side, index)))
        };
        let shares = words::long_list(Vec::from_iter((0..problem.count(side)).filter_map(share)).into_iter());
        sentences.push(format!("{}: {shares}.", side.pick("Supply left unsent", "Demand left unmet")));
    }
    ("The optimal plan".to_owned(), sentences)
}
