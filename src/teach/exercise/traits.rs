//! What solving a problem takes, measured by the steppers, and how far that is from a request.

use super::{Request, Task, trap};
use crate::analysis::optima::{Assignments, other_plan};
use crate::explain::words::{agree, count};
use crate::problem::{Problem, Side, StartRule};
use crate::step::hungarian::Hungarian;
use crate::step::simplex::Simplex;
use crate::step::{StepKind, Stepper};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traits {
    /// Adjustments or pivots.
    pub rounds: usize,
    /// Counted only to a little past the number requested; none if the problem is infeasible.
    optima: usize,
    is_trap: bool,
    is_degenerate: bool,
}

/// One part of a request, and how a problem stands to it.
pub(super) struct Condition {
    pub gap: usize,
    pub wanted: String,
    pub found: String,
}

impl Traits {
    /// Small whole numbers are exact as floats, so the problem may be of either kind.
    pub(super) fn of(problem: &Problem, request: &Request) -> Traits {
        match request.task {
            Task::Assignment { is_trap } => of_assignment(problem, request, is_trap),
            Task::Transport { start, .. } => of_transport(problem, start),
        }
    }

    /// Roughly the time that measuring took, in tenths of a microsecond.
    pub(super) fn work(&self, request: &Request) -> usize {
        let size = request.shape.0.max(request.shape.1);
        let passes = match request.task {
            Task::Assignment { is_trap } => 6 + self.rounds + self.optima + if is_trap { size } else { 0 },
            Task::Transport { .. } => 6 + 2 * self.rounds + size,
        };
        passes * (6 + size + size * size / 20)
    }

    /// How far the rounds, the optima and the special feature are from the request.
    pub(super) fn gaps(&self, request: &Request) -> [usize; 3] {
        let feature_gap = match request.task {
            Task::Assignment { is_trap } => is_trap && !self.is_trap,
            Task::Transport { is_degenerate, .. } => is_degenerate != self.is_degenerate,
        };
        let optima_gap = request.optima.map_or(0, |optima| optima.abs_diff(self.optima));
        let rounds_gap = request.rounds.map_or(0, |rounds| rounds.abs_diff(self.rounds));
        [rounds_gap, optima_gap + usize::from(self.optima == 0), 2 * usize::from(feature_gap)]
    }

    /// The conditions that the request sets, in words.
    pub(super) fn conditions(&self, request: &Request) -> Vec<Condition> {
        let rounds = |rounds| count(rounds, request.round_noun());
        let optima = |optima| format!("{optima} {}", agree(optima, "optimum", "optima"));
        let feature = match request.task {
            Task::Assignment { is_trap } => is_trap.then_some(("a trap", "no trap")),
            Task::Transport { is_degenerate: true, .. } => {
                Some(("a degenerate start", "a start that is not degenerate"))
            }
            Task::Transport { .. } => Some(("a start that is not degenerate", "a degenerate start")),
        };
        let at_least = if request.optima.is_some_and(|wanted| self.optima > wanted) { "at least " } else { "" };
        let feasibility =
            (request.barred > 0).then(|| (count(request.barred, "barred cell"), "no solution".to_owned()));
        let phrases = [
            request.rounds.map(|wanted| (rounds(wanted), rounds(self.rounds))),
            request.optima.map(|wanted| (optima(wanted), format!("{at_least}{}", optima(self.optima)))).or(feasibility),
            feature.map(|(wanted, found)| (wanted.to_owned(), found.to_owned())),
        ];
        let conditions = self.gaps(request).into_iter().zip(phrases);
        conditions
            .filter_map(|(gap, phrases)| phrases.map(|(wanted, found)| Condition { gap, wanted, found }))
            .collect()
    }
}

fn advance(stepper: &mut impl Stepper) {
    let decision = stepper.decide();
    stepper.apply(&decision);
}

fn of_assignment(problem: &Problem, request: &Request, wants_trap: bool) -> Traits {
    let (mut state, mut traits) = (Hungarian::<f64>::new(problem, Side::Rows), Traits::default());
    while state.kind() != StepKind::Done {
        advance(&mut state);
        if wants_trap && state.kind() == StepKind::Cover && traits.rounds == 0 {
            // A trap bites hardest where the extra line makes an unfinished table look finished.
            let is_apt = !state.is_complete() || request.rounds == Some(0);
            traits.is_trap = is_apt && trap::defeats_fullest_first(&state.zeros());
        }
        traits.rounds += usize::from(state.kind() == StepKind::Adjust);
    }
    let assignments = Assignments::new(state.zeros().into_owned(), state.matching(), problem.shape());
    Traits { optima: assignments.take(request.optima.map_or(1, |optima| 2 * optima + 2)).count(), ..traits }
}

fn of_transport(problem: &Problem, start: StartRule) -> Traits {
    let mut state = Simplex::<f64>::new(problem, start);
    while !state.has_full_plan() {
        advance(&mut state);
    }
    let is_degenerate = state.basis().cells().any(|basic| basic.amount.mass == 0.0);
    while state.kind() != StepKind::Done {
        advance(&mut state);
    }
    // With one zero outside the basis the optimal plans form a segment, which has two ends.
    let spare_zeros = || state.prices().zeros().places().filter(|&place| state.basis().mass(place).is_none()).count();
    let optima = match other_plan(&state) {
        _ if state.shortfall().is_some() => 0,
        None => 1,
        Some(_) => 1 + spare_zeros(),
    };
    Traits { rounds: state.pivots(), optima, is_trap: false, is_degenerate }
}
