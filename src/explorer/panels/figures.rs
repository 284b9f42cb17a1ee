//! The step's named numbers.

use ratatui::text::{Line, Span};

use crate::explain::{Entry, Figure};
use crate::explorer::paint::Painter;
use crate::explorer::theme::Role;
use crate::problem::{Method, Value};
use crate::step::{Milestone, StepKind};

const TRAIL_LENGTH: usize = 3;

/// The figures, flowing into lines of at most `room` columns.
pub fn lines(
    figures: &[Figure],
    history: &[Milestone],
    method: Method,
    room: u16,
    painter: &Painter,
) -> Vec<Line<'static>> {
    // The figure whose past the history holds. A maximum is approached from above.
    let driven = match method {
        Method::Hungarian if figures.iter().any(|figure| figure.key == "upper_bound") => Some("upper_bound"),
        Method::Hungarian => Some("lower_bound"),
        Method::Simplex => Some("cost"),
        Method::Sinkhorn => None,
    };
    let mut lines: Vec<Line<'static>> = Vec::new();
    for figure in figures.iter().filter(|figure| figure.value != Entry::Blank) {
        let mut item = vec![
            painter.span(format!("{} ", figure.name), Role::Faint),
            painter.span(figure.value.brief(), Role::Title),
        ];
        let length = |spans: &[Span<'_>]| spans.iter().map(Span::width).sum::<usize>();
        if Some(figure.key) == driven {
            for earlier in trail(history) {
                let earlier = painter.span(format!("{earlier} → "), Role::Text);
                if length(&item) + earlier.width() > room.into() {
                    break;
                }
                item.insert(1, earlier);
            }
        }
        match lines.last_mut().filter(|line| line.width() + 2 + length(&item) <= room.into()) {
            Some(line) => line.extend([Span::raw("  ")].into_iter().chain(item)),
            None => lines.push(item.into()),
        }
    }
    lines
}

/// The values that the objective had before its present one, the latest first.
fn trail(history: &[Milestone]) -> Vec<String> {
    // A plan that is still being filled has no cost to compare, and a long stall is not searched to its start.
    let recent = history.iter().rev().take(1000).take_while(|step| step.kind != StepKind::Allocate);
    let mut values: Vec<f64> = recent.map(|step| step.objective).take_while(|value| value.is_finite()).collect();
    values.dedup();
    let mut texts: Vec<String> =
        values.iter().take(TRAIL_LENGTH + 1).map(|value| Entry::from(Value::Float(*value)).brief()).collect();
    texts.dedup();
    texts.into_iter().skip(1).collect()
}
