//! The steps of the Hungarian method in words. Each gives a title and sentences, the most needed first.

use super::{CLASSROOM_SIZE, OptimaCount, lower_bound, potential};
use crate::explain::words::{self, Story, agree, capitalised, count, number};
use crate::problem::{Number, Side};
use crate::solve::Shortfall;
use crate::step::hungarian::Hungarian;
use crate::step::{Matching, Place};

/// The most pairs whose costs are added up in a sentence.
const SUMMED_PAIRS: usize = 6;

pub fn start<N: Number>(state: &Hungarian<N>) -> Story {
    let problem = state.costs().problem();
    let side = state.costs().dummy_side().unwrap_or(Side::Rows);
    let (noun, other) = (side.noun(), side.other().noun());
    let task = match problem.count(side) {
        1 => format!("Give the one {noun} a {other}"),
        lines => format!("Give each of the {lines} {noun}s a different {other}"),
    };
    let mut sentences = vec![
        format!("{task}, for the {}.", words::goal(problem)),
        "Subtracting a number from a whole row or column changes every assignment's total by the same amount, so \
         the best one stays the best."
            .to_owned(),
        "The method subtracts until that one shows as zeros.".to_owned(),
    ];
    sentences.extend(mass_note(state));
    ("The problem".to_owned(), sentences)
}

fn mass_note<N: Number>(state: &Hungarian<N>) -> Option<String> {
    let mass = number(&state.mass().to_value());
    (*state.mass() != N::from_count(1))
        .then(|| format!("Each pair moves a mass of {mass}, so a total is {mass} × the sum of its entries."))
}

pub fn reduce<N: Number>(state: &Hungarian<N>, side: Side) -> Story {
    let (problem, noun, is_first) = (state.costs().problem(), side.noun(), side == state.first_side());
    let is_allowed = |(row, column): Place| state.costs().cost(row, column).is_some();
    let (live, dead): (Vec<usize>, Vec<usize>) =
        (0..state.size()).partition(|&own| (0..state.size()).any(|other| is_allowed(side.cell(own, other))));
    let moved: Vec<usize> = live.into_iter().filter(|&index| !potential(state, side, index).is_zero()).collect();

    let mut sentences = Vec::new();
    if !dead.is_empty() {
        let subject = capitalised(&words::lines(problem, side, &dead));
        sentences.push(format!("{subject} {} no allowed cell, and so no minimum.", agree(dead.len(), "has", "have")));
    }
    let every = if dead.is_empty() { "every" } else { "every other" };
    if dead.len() == state.size() {
        sentences.push("Nothing changes.".to_owned());
    } else if moved.is_empty() {
        sentences.push(format!("The smallest entry of {every} {noun} is already 0, so nothing changes."));
    } else {
        let take = |&index: &usize| {
            format!("{} from {}", number(&potential(state, side, index)), words::line(problem, side, index))
        };
        let taken = words::long_list(moved.iter().map(take));
        sentences.push(format!("Subtract each {noun}'s smallest entry from the whole {noun}: {taken}."));
        let lines = if is_first { noun } else { "row and column" };
        sentences.push(format!("Now {every} {lines} has a zero, and no entry is negative."));
    }
    sentences.push(format!("Any assignment must pay all that has been subtracted, so {}.", bound_clause(state)));
    sentences.push(format!("The margin {} records what each {noun} has given up.", side.pick("f", "g")));
    sentences.extend(mass_note(state));
    (format!("Subtract the {noun} minima"), sentences)
}

fn bound_clause<N: Number>(state: &Hungarian<N>) -> String {
    let bound = number(&lower_bound(state));
    if state.costs().problem().maximizes() {
        format!("none has less regret than {bound}, or more value than {}", number(&-&state.bound().to_value()))
    } else {
        format!("none costs less than {bound}")
    }
}

pub fn cover<N: Number>(state: &Hungarian<N>) -> Story {
    let (problem, size, lines) = (state.costs().problem(), state.size(), state.cover().size());
    let named = capitalised(&words::rows_and_columns(problem, &state.cover().lines()));
    let mut sentences = match lines {
        0 => vec!["There is no zero to cover.".to_owned()],
        1 => vec![format!("{named} covers every zero.")],
        _ => vec![
            format!("{named} cover every zero."),
            format!("No fewer will do: the {lines} boxed zeros share no row or column."),
        ],
    };
    let drawn = format!("{} {}", count(lines, "line"), agree(lines, "is", "are"));
    if lines == size {
        sentences.push(format!(
            "With {} for {}, the zeros hold a full assignment.",
            count(lines, "line"),
            count(size, "row")
        ));
    } else if let Some((delta, place)) = state.delta() {
        let (delta, place) = (number(&delta.to_value()), words::cell(problem, place));
        sentences.push(format!("{drawn} fewer than {size}, so the zeros hold no full assignment yet."));
        sentences.push(format!("The smallest uncovered entry is ‹{delta}›, at {place}."));
    } else {
        sentences.push(format!("{drawn} fewer than {size}, yet every uncovered cell is forbidden."));
        sentences.push("No subtraction can make another zero.".to_owned());
    }
    ("Cover the zeros".to_owned(), sentences)
}

pub fn adjust<N: Number>(state: &Hungarian<N>) -> Story {
    let (problem, lines) = (state.costs().problem(), state.cover().lines());
    let (delta, place) = state.delta().expect("an adjustment follows a cover that has a delta");
    let delta = number(&delta.to_value());
    let crossings = match (lines.rows.as_slice(), lines.columns.as_slice()) {
        ([], _) | (_, []) => "; no lines cross, so nothing is added".to_owned(),
        (&[row], &[column]) => {
            format!(", and add it where the lines cross, at {}", words::cell(problem, (row, column)))
        }
        (rows, columns) => format!(", and add it at the {} crossings", rows.len() * columns.len()),
    };
    let (size, drawn) = (state.size(), state.cover().size());
    let zeros: Vec<Place> = match size <= CLASSROOM_SIZE {
        true => state.zeros().places().filter(|&zero| state.cover().lines_through(zero) == 0).collect(),
        false => vec![place],
    };
    let mass = mass_note(state).map_or(String::new(), |_| format!(" × {}", number(&state.mass().to_value())));
    let bound = if problem.maximizes() { "bound on the regret" } else { "lower bound" };
    let sentences = vec![
        format!("Subtract δ = {delta} from every uncovered entry{crossings}."),
        format!(
            "That makes {} at {}, keeps the boxed zeros and leaves nothing negative.",
            agree(zeros.len(), "a new zero", "new zeros"),
            words::cells(problem, &zeros)
        ),
        format!(
            "The {bound} rises by δ × (n - lines){mass} = {delta} × ({size} - {drawn}){mass}, to {}.",
            number(&lower_bound(state))
        ),
        "It is the same as subtracting δ from each uncovered row and adding it to each covered column, so the best \
         assignment stays the best."
            .to_owned(),
    ];
    (format!("Adjust by δ = {delta}"), sentences)
}

pub fn infeasible<N: Number>(state: &Hungarian<N>, shortfall: &Shortfall) -> Story {
    let remedy = format!("Only allowing another cell in a ticked {} can mend that.", shortfall.side.noun());
    ("No assignment exists".to_owned(), vec![words::shortfall(state.costs().problem(), shortfall), remedy])
}

pub fn done<N: Number>(state: &Hungarian<N>, optima: &OptimaCount) -> Story {
    let problem = state.costs().problem();
    let mut sentences = vec![
        assignment(state, state.matching()),
        format!("That meets the {} bound, so nothing is better.", if problem.maximizes() { "upper" } else { "lower" }),
        match optima {
            OptimaCount { found: 1, .. } => "It is the only optimal assignment.".to_owned(),
            OptimaCount { found: 2, is_partial: true } => "It is not the only optimal assignment.".to_owned(),
            OptimaCount { found, is_partial: true } => format!("It is one of at least {found} optimal assignments."),
            OptimaCount { found, .. } => format!("It is one of {found} optimal assignments."),
        },
    ];
    sentences.extend(left_over(state, state.matching()));
    ("Read off the assignment".to_owned(), sentences)
}

pub fn other_optimum<N: Number>(state: &Hungarian<N>, other: &Matching, ordinal: usize, is_last: bool) -> Story {
    let problem = state.costs().problem();
    let new: Vec<Place> = real_pairs(state, other).filter(|&place| !state.matching().contains(place)).collect();
    let mut sentences = vec![
        assignment(state, other),
        format!("Unlike the first, it uses {}.", words::cells(problem, &new)),
        if is_last { "There are no more." } else { "There are more." }.to_owned(),
    ];
    sentences.extend(left_over(state, other));
    (format!("Optimum {ordinal}"), sentences)
}

fn real_pairs<N: Number>(state: &Hungarian<N>, matching: &Matching) -> impl Iterator<Item = Place> {
    let (rows, columns) = state.costs().problem().shape();
    matching.pairs().filter(move |&(row, column)| row < rows && column < columns)
}

/// The pairs, and their total in the user's own table.
fn assignment<N: Number>(state: &Hungarian<N>, matching: &Matching) -> String {
    let problem = state.costs().problem();
    let pairs: Vec<Place> = real_pairs(state, matching).collect();
    let name = |&(row, column): &Place| {
        format!("{} → {}", words::label(problem, Side::Rows, row), words::label(problem, Side::Columns, column))
    };
    let term = |&(row, column): &Place| words::bracketed(&problem.cost(row, column).into());
    let sum = pairs.iter().take(SUMMED_PAIRS).map(term).collect::<Vec<_>>().join(" + ");
    let working = match mass_note(state) {
        _ if !(2..=SUMMED_PAIRS).contains(&pairs.len()) || sum.len() > 8 * SUMMED_PAIRS => String::new(),
        Some(_) => format!("{} × ({sum}) = ", number(&state.mass().to_value())),
        None => format!("{sum} = "),
    };
    format!(
        "The boxed zeros assign {}, for a {} of {working}{}.",
        words::long_list(pairs.iter().map(name)),
        words::measure(problem),
        number(&problem.restore_sign(state.cost().to_value()))
    )
}

fn left_over<N: Number>(state: &Hungarian<N>, matching: &Matching) -> Option<String> {
    let (costs, dummies) = (state.costs(), state.costs().dummy_side()?);
    let partners = (costs.problem().count(dummies)..state.size()).filter_map(|dummy| matching.partner(dummies, dummy));
    let mut left: Vec<usize> = partners.collect();
    left.sort_unstable();
    let subject = capitalised(&words::lines(costs.problem(), dummies.other(), &left));
    Some(format!("{subject} {} left over.", agree(left.len(), "is", "are")))
}
