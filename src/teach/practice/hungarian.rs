//! The Hungarian method's questions: the minima, the lines, delta and the assignment.

use super::task::{Accepted, Feedback, Judge, Task, Verdict, is_same, question};
use super::{Answer, Question, Shape};
use crate::explain::hungarian::{entry, unmarked};
use crate::explain::words::{self, agree, capitalised, count, number};
use crate::explain::{Mark, Walkthrough};
use crate::problem::{Number, Side, Value};
use crate::step::hungarian::{Hungarian, Move};
use crate::step::{Cover, Matching, Place, StepKind};

pub fn task<N: Number>(run: &Walkthrough) -> Option<Task<'_>> {
    let state = run.timeline::<Hungarian<N>>()?.state();
    match state.next_kind() {
        StepKind::ReduceRows => minima(state, Side::Rows),
        StepKind::ReduceColumns => minima(state, Side::Columns),
        StepKind::Cover => Some(lines(state)),
        StepKind::Adjust => delta(state),
        StepKind::Done if state.kind() == StepKind::Cover && state.is_complete() => Some(assignment(state)),
        _ => None,
    }
}

fn put<'a, N: Number>(
    state: &'a Hungarian<N>,
    question: Question,
    hint: Feedback,
    solution: Answer,
    judge: Judge<'a>,
) -> Task<'a> {
    let board = Box::new(|story, _| unmarked(state, story));
    Task { question, size: state.costs().shape(), board, hint, solution, judge }
}

fn minima<N: Number>(state: &Hungarian<N>, side: Side) -> Option<Task<'_>> {
    let (problem, noun, places) = (state.costs().problem(), side.noun(), state.minima(side));
    let line = move |(row, column): Place| side.pick(row, column);
    let values: Vec<Value> = places.iter().filter_map(|&place| entry(state, place)).collect();
    let first = *places.first()?;

    let shape = Shape::Numbers(side, places.iter().copied().map(line).collect());
    let asked = question(&format!("the {noun} minima"), format!("What is subtracted from each {noun}?"), shape);
    let example = format!("for {} it is {}", words::line(problem, side, line(first)), number(&values[0]));
    let hint =
        Feedback::new(format!("each {noun} gives up its smallest entry; {example}.")).marking(Mark::Key, [first]);
    let solution = Answer::Numbers(values.clone());
    let judge = move |answer: &Answer| {
        let Answer::Numbers(given) = answer else { return None };
        let wrong = given.iter().zip(&values).zip(&places).find(|((given, wanted), _)| !is_same(given, wanted));
        (given.len() == values.len()).then(|| match wrong {
            None => Ok(Accepted::stepping(format!("Each {noun} has given up its smallest entry."))),
            Some(((given, wanted), &place)) => {
                let scope = words::line(problem, side, line(place));
                Err(not_the_smallest(state, given, (wanted, place), &format!("entry of {scope}")))
            }
        })
    };
    Some(put(state, asked, hint, solution, Box::new(judge)))
}

/// Why `given` is not the smallest `scope`, such as "uncovered entry".
fn not_the_smallest<N: Number>(
    state: &Hungarian<N>,
    given: &Value,
    (wanted, place): (&Value, Place),
    scope: &str,
) -> Feedback {
    let (cell, typed) = (words::cell(state.costs().problem(), place), number(given));
    if given < wanted {
        return Feedback::new(format!("No {scope} is as small as {typed}, so subtracting it would make no new zero."));
    }
    Feedback::new(format!("The {scope} at {cell} is smaller than {typed}, and would turn negative."))
        .marking(Mark::Alert, [place])
}

fn lines<N: Number>(state: &Hungarian<N>) -> Task<'_> {
    let (problem, zeros, mut boxed) = (state.costs().problem(), state.zeros(), state.matching().clone());
    let smallest = boxed.complete(&zeros);
    let fewest = count(smallest.size(), "line");

    let asked = question("the lines", "Cover every zero with as few lines as you can.", Shape::Lines);
    let hint = format!("it takes {fewest}, one through each boxed zero: its row or its column.");
    let hint = Feedback::new(hint).marking(Mark::Chosen, boxed.pairs());
    let solution = Answer::Lines(smallest.lines());
    let judge = move |answer: &Answer| {
        let Answer::Lines(lines) = answer else { return None };
        let cover = Cover::new(zeros.shape(), lines);
        let missed: Vec<Place> = zeros.places().filter(|&place| cover.lines_through(place) == 0).collect();
        Some(if !missed.is_empty() {
            let (subject, verb) = agree(missed.len(), ("zero", "is"), ("zeros", "are"));
            let text = format!("The {subject} at {} {verb} uncovered.", words::cells(problem, &missed));
            Err(Feedback::new(text).marking(Mark::Alert, missed))
        } else if cover.size() > smallest.size() {
            let text = format!(
                "That covers every zero with {}, but {fewest} {} enough: {}.",
                count(cover.size(), "line"),
                agree(smallest.size(), "is", "are"),
                words::rows_and_columns(problem, &smallest.lines())
            );
            Err(Feedback { lines: Some(smallest.lines()), ..Feedback::new(text) })
        } else {
            let outcome = format!("No cover has fewer than {fewest}.");
            Ok(Accepted::choosing::<Hungarian<N>>(state.clone().draw(Some(cover)), outcome))
        })
    };
    put(state, asked, hint, solution, Box::new(judge))
}

fn delta<N: Number>(state: &Hungarian<N>) -> Option<Task<'_>> {
    let (delta, place) = state.delta().map(|(delta, place)| (delta.to_value(), place))?;
    let drawn = state.cover().size();
    let prompt = format!(
        "{} {} fewer than {}, so the table must be adjusted. By what δ?",
        count(drawn, "line"),
        agree(drawn, "is", "are"),
        state.size()
    );
    let row = words::line(state.costs().problem(), Side::Rows, place.0);
    let hint = Feedback::new(format!("δ is the smallest entry that no line passes through. Look in {row}."));
    let solution = Answer::Number(delta.clone());
    let judge = move |answer: &Answer| {
        let Answer::Number(given) = answer else { return None };
        Some(if is_same(given, &delta) {
            Ok(Accepted::stepping(format!(
                "Uncovered entries fell by {}, and crossings rose by as much.",
                number(&delta)
            )))
        } else {
            Err(not_the_smallest(state, given, (&delta, place), "uncovered entry"))
        })
    };
    Some(put(state, question("δ", prompt, Shape::Number), hint, solution, Box::new(judge)))
}

fn assignment<N: Number>(state: &Hungarian<N>) -> Task<'_> {
    let (problem, zeros) = (state.costs().problem(), state.zeros());
    let prompt = "The lines are as many as the rows. Choose zeros, one in each row and each column.";
    let lone = state.matching().pairs().find(|&(row, _)| zeros.columns(row).nth(1).is_none());
    let start = lone.or(state.matching().pairs().next()).expect("a full assignment has a pair");
    let hint = Feedback::new(match lone {
        Some((row, _)) => format!("{} has only one zero, so start there.", words::line(problem, Side::Rows, row)),
        None => format!("every row has a choice; one way starts with {}.", words::cell(problem, start)),
    });
    let solution = Answer::Cells(state.matching().pairs().collect());
    let judge = move |answer: &Answer| match answer {
        Answer::Cells(places) => Some(judge_assignment(state, places)),
        _ => None,
    };
    put(
        state,
        question("the assignment", prompt, Shape::Cells),
        hint.marking(Mark::Key, [start]),
        solution,
        Box::new(judge),
    )
}

/// The pairs with a dummy may be left out.
fn judge_assignment<N: Number>(state: &Hungarian<N>, places: &[Place]) -> Verdict {
    let (problem, zeros) = (state.costs().problem(), state.zeros());
    let mut chosen = Matching::empty(zeros.shape());
    for &place in places {
        let cell = words::cell(problem, place);
        if !zeros.contains(place) {
            return Err(Feedback::new(format!("Cell {cell} is not a zero.")).marking(Mark::Alert, [place]));
        }
        for (side, index) in [(Side::Rows, place.0), (Side::Columns, place.1)] {
            if let Some(rival) =
                chosen.partner(side, index).map(|other| side.cell(index, other)).filter(|&it| it != place)
            {
                let (other, line) = (words::cell(problem, rival), words::line(problem, side, index));
                return Err(Feedback::new(format!("Cells {other} and {cell} share {line}."))
                    .marking(Mark::Alert, [rival, place]));
            }
        }
        chosen.pair([place]);
    }
    let side = state.costs().dummy_side().unwrap_or(Side::Rows);
    let lacking: Vec<usize> = chosen.unpaired(side).filter(|&index| index < problem.count(side)).collect();
    if !lacking.is_empty() {
        let subject = capitalised(&words::lines(problem, side, &lacking));
        return Err(Feedback::new(format!("{subject} {} no chosen zero yet.", agree(lacking.len(), "has", "have"))));
    }
    chosen.choose_greedily(&zeros);
    if let Some(index) = chosen.unpaired(side.other()).next() {
        let line = words::line(problem, side.other(), index);
        let text = format!("That leaves {line} to a dummy, but its dummy cell is not a zero.");
        return Err(Feedback::new(text).marking(Mark::Alert, [side.cell(problem.count(side), index)]));
    }
    Ok(Accepted::choosing::<Hungarian<N>>(Move::Finish(chosen.pairs().collect()), "It is optimal.".to_owned()))
}
