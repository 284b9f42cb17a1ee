//! The simplex's questions: a cell of the starting plan, the entering cell, the loop and theta.

use std::collections::{BTreeSet, HashMap};

use super::task::{Accepted, Board, Feedback, Task, Verdict, is_same, question};
use super::{Answer, Shape};
use crate::explain::simplex::text::brief;
use crate::explain::simplex::{cost, loop_path, open_table, page, priced_table, reduced};
use crate::explain::words::{self, capitalised, count, number};
use crate::explain::{Mark, Walkthrough};
use crate::problem::{Number, Side, StartRule};
use crate::step::simplex::{Cheapest, Line, Loop, Move, Simplex, WithM};
use crate::step::{Place, StepKind, Stepper};

pub fn task<N: Number>(run: &Walkthrough, has_loop: bool) -> Option<Task<'_>> {
    let state = run.timeline::<Simplex<N>>()?.state();
    match state.next_kind() {
        StepKind::Allocate => start_cell(state),
        StepKind::Price => Some(entering(state)),
        StepKind::Pivot => {
            state.stones().map(|stones| if has_loop { theta(state, stones) } else { corners(state, stones) })
        }
        _ => None,
    }
}

fn start_cell<N: Number>(state: &Simplex<N>) -> Option<Task<'_>> {
    let Move::Allocate(best, chooser) = state.clone().decide() else { return None };
    let problem = state.costs().problem();
    let hint = Feedback::new(match (state.rule(), chooser) {
        (StartRule::NorthWest, _) => "take the top left cell that is not crossed out, whatever it costs.".to_owned(),
        (_, None) => format!("the cheapest open cell is in {}.", words::line(problem, Side::Rows, best.0)),
        (_, Some(side)) => format!(
            "a penalty is the gap between a line's two cheapest open cells, and {} has the largest.",
            words::line(problem, side, side.pick(best.0, best.1))
        ),
    });
    let judge = move |answer: &Answer| match answer {
        Answer::Cell(Some(place)) => Some(judge_start(state, *place, (best, chooser))),
        _ => None,
    };
    Some(Task {
        question: question(
            "the next cell",
            format!("Which cell does {} fill next?", state.rule().phrase()),
            Shape::Cell,
        ),
        size: state.costs().shape(),
        board: Box::new(|story, _| page(state, story, open_table(state), HashMap::new())),
        hint,
        solution: Answer::Cell(Some(best)),
        judge: Box::new(judge),
    })
}

fn judge_start<N: Number>(state: &Simplex<N>, place: Place, (best, chooser): (Place, Option<Side>)) -> Verdict {
    let problem = state.costs().problem();
    let lines = [(Side::Rows, place.0), (Side::Columns, place.1)];
    let accept = |chooser| {
        let mass = lines.map(|line| state.left(line)).into_iter().reduce(|a, b| if b < a { b } else { a });
        let outcome =
            format!("Cell {} takes {}.", words::cell(problem, place), number(&mass.expect("two lines").to_value()));
        Ok(Accepted::choosing::<Simplex<N>>(Move::Allocate(place, chooser), outcome))
    };
    let refuse = |text: String, pointed: Place| Err(Feedback::new(text).marking(Mark::Alert, [pointed]));
    let cheaper = |other: Place| {
        let (cell, costs) = (words::cell(problem, other), [other, place].map(|at| brief(cost(state, at))));
        refuse(format!("Cell {cell} is open and cheaper: {} against {}.", costs[0], costs[1]), other)
    };
    if let Some((side, index)) = lines.into_iter().find(|&(side, index)| !state.open()[side].contains(&index)) {
        return refuse(format!("{} is crossed out.", capitalised(&words::line(problem, side, index))), place);
    }
    let Some(chooser) = chooser else {
        return match state.rule() {
            StartRule::NorthWest if place != best => {
                refuse(format!("Cell {} is open, and further up or left.", words::cell(problem, best)), best)
            }
            _ if cost(state, best) < cost(state, place) => cheaper(best),
            _ => accept(None),
        };
    };

    let cheapest = |line: Line| Cheapest::of(state.costs(), state.open(), line);
    let winner = (chooser, chooser.pick(best.0, best.1));
    let largest = cheapest(winner).penalty().expect("a penalty chose the cell");
    let size = [cost(state, best), cost(state, place), largest.clone()].map(|it| it.rest.to_f64().abs()).iter().sum();
    let is_largest = |penalty: WithM<N>| {
        let gap = penalty.minus(&largest);
        !gap.has_m() && gap.rest.is_zero_at(state.costs().rounding_scale(size))
    };
    let rivals = lines.into_iter().filter(|&line| cheapest(line).penalty().is_some_and(is_largest));
    let rivals: Vec<(Side, Place)> =
        rivals.filter_map(|line| Some((line.0, line.0.cell(line.1, cheapest(line).ranked(0)?.1)))).collect();
    match (rivals.iter().find(|&&(_, other)| cost(state, other) == cost(state, place)), rivals.first()) {
        (Some(&(side, _)), _) => accept(Some(side)),
        (None, Some(&(_, other))) => cheaper(other),
        (None, None) => {
            let line = capitalised(&words::line(problem, winner.0, winner.1));
            Err(Feedback::new(format!(
                "{line} has a larger penalty, {}, than either line of that cell.",
                brief(largest)
            )))
        }
    }
}

fn entering<N: Number>(state: &Simplex<N>) -> Task<'_> {
    let (problem, best) = (state.costs().problem(), state.entering());
    let shown = move |place: Place| reduced(state, place).map(brief).unwrap_or_default();
    let hint = Feedback::new(match best {
        Some((row, _)) => {
            format!("a negative reduced cost is a saving. Look in {}.", words::line(problem, Side::Rows, row))
        }
        None => "only a negative reduced cost is a saving. Is there one?".to_owned(),
    });
    let judge = move |answer: &Answer| {
        let &Answer::Cell(given) = answer else { return None };
        let accept = |outcome| Ok(Accepted::choosing::<Simplex<N>>(Move::Price(given), outcome));
        let Some(place) = given else {
            return Some(best.map_or_else(
                || accept("No reduced cost is negative.".to_owned()),
                |best| {
                    let text =
                        format!("The plan can still improve: {} has {}.", words::cell(problem, best), shown(best));
                    Err(Feedback::new(text).marking(Mark::Alert, [best]))
                },
            ));
        };
        let cell = words::cell(problem, place);
        let refuse =
            |reason: String| Err(Feedback::new(format!("Cell {cell} {reason}.")).marking(Mark::Alert, [place]));
        Some(
            match (
                reduced(state, place),
                best.filter(|&best| reduced(state, best) < reduced(state, place) && shown(best) != shown(place)),
            ) {
                _ if state.basis().mass(place).is_some() => refuse("is already in the basis".to_owned()),
                (None, _) => refuse("is forbidden".to_owned()),
                (Some(cost), _) if cost >= WithM::ZERO => {
                    refuse(format!("saves nothing: its reduced cost is {}", brief(cost)))
                }
                (_, Some(best)) => accept(format!(
                    "Any negative cell may enter, though textbooks take the most negative, {} at {}.",
                    shown(best),
                    words::cell(problem, best)
                )),
                (_, None) => accept(format!("Its reduced cost, {}, is the most negative.", shown(place))),
            },
        )
    };
    let prompt = "These are the reduced costs c - f - g. Which cell enters the basis, if any?";
    Task {
        question: question("the entering cell", prompt, Shape::CellOrNone),
        size: state.costs().shape(),
        board: Box::new(|story, _| page(state, story, priced_table(state, None), HashMap::new())),
        hint,
        solution: Answer::Cell(best),
        judge: Box::new(judge),
    }
}

/// The priced table, and the plan with signs on the first `known` corners of the loop.
fn loop_board<'a, N: Number>(state: &'a Simplex<N>, stones: &'a Loop<N>, known: usize) -> Board<'a> {
    Box::new(move |story, _| {
        let signs = stones.corners.iter().copied().zip([Mark::Plus, Mark::Minus].into_iter().cycle()).take(known);
        let mut scene = page(state, story, priced_table(state, Some(stones.corners[0])), signs.collect());
        if known == stones.corners.len() {
            scene.plan.path = loop_path(state);
        }
        scene
    })
}

fn corners<'a, N: Number>(state: &'a Simplex<N>, stones: &'a Loop<N>) -> Task<'a> {
    let (problem, entering) = (state.costs().problem(), stones.corners[0]);
    let prompt = format!(
        "Trace the loop from {}: along rows and columns in turn, turning only at boxed cells.",
        words::cell(problem, entering)
    );
    let hint =
        format!("it has {} corners, and one is {}.", stones.corners.len(), words::cell(problem, stones.corners[1]));
    let judge = move |answer: &Answer| match answer {
        Answer::Cells(places) => Some(judge_loop(state, entering, places.iter().copied().chain([entering]).collect())),
        _ => None,
    };
    Task {
        question: question("the loop", prompt, Shape::Loop(entering)),
        size: state.costs().shape(),
        board: loop_board(state, stones, 1),
        hint: Feedback::new(hint).marking(Mark::Minus, [stones.corners[1]]).on_plan(),
        solution: Answer::Cells(stones.corners.clone()),
        judge: Box::new(judge),
    }
}

/// The basis is a tree, so the only corners that balance in every line are those of the entering cell's loop.
fn judge_loop<N: Number>(state: &Simplex<N>, entering: Place, corners: BTreeSet<Place>) -> Verdict {
    let problem = state.costs().problem();
    let refuse = |text: String, places: Vec<Place>| Err(Feedback::new(text).marking(Mark::Alert, places).on_plan());
    if let Some(&place) = corners.iter().find(|&&place| place != entering && state.basis().mass(place).is_none()) {
        return refuse(
            format!("Cell {} is not boxed, so the loop cannot turn there.", words::cell(problem, place)),
            vec![place],
        );
    }
    for (side, index) in corners.iter().flat_map(|&(row, column)| [(Side::Rows, row), (Side::Columns, column)]) {
        let along = Vec::from_iter(corners.iter().copied().filter(|&(row, column)| side.pick(row, column) == index));
        if along.len() != 2 {
            let (line, found) = (capitalised(&words::line(problem, side, index)), count(along.len(), "corner"));
            return refuse(format!("{line} has {found}, but needs one + and one - to keep its total."), along);
        }
    }
    Ok(Accepted::staying("The corners gain and lose in turn.".to_owned()))
}

fn theta<'a, N: Number>(state: &'a Simplex<N>, stones: &'a Loop<N>) -> Task<'a> {
    let (theta, leaving) = (stones.theta.mass.to_value(), stones.corners[stones.leaving]);
    let cell = words::cell(state.costs().problem(), leaving);
    let solution = Answer::Number(theta.clone());
    let judge = move |answer: &Answer| {
        let Answer::Number(given) = answer else { return None };
        Some(if is_same(given, &theta) {
            Ok(Accepted::stepping(format!("Cell {cell} runs out and leaves the basis.")))
        } else if *given > theta {
            let text = format!("The - corner {cell} holds less than {}, and would turn negative.", number(given));
            Err(Feedback::new(text).marking(Mark::Alert, [leaving]).on_plan())
        } else {
            Err(Feedback::new(format!("More than {} can move: no - corner would be empty yet.", number(given))))
        })
    };
    Task {
        question: question("θ", "What is θ, the most that can move round the loop?", Shape::Number),
        size: state.costs().shape(),
        board: loop_board(state, stones, stones.corners.len()),
        hint: Feedback::new("each - corner gives up θ, so the one that holds least decides."),
        solution,
        judge: Box::new(judge),
    }
}
