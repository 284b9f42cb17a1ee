//! The run so far as charts: the marginal errors, and the number that the method drives.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::chart::{self, Series};
use crate::explain::words::capitalised;
use crate::explorer::paint::{Painter, inset};
use crate::explorer::plot::Point;
use crate::explorer::theme::Role;
use crate::problem::{Method, Side};
use crate::step::{Milestone, StepKind};

/// At most about `count` evenly spread steps, always with the last. The stride is odd, so both half-steps appear.
fn thinned(history: &[Milestone], count: usize) -> impl Iterator<Item = (usize, &Milestone)> {
    history.iter().enumerate().rev().step_by((history.len() / count.max(1)) | 1).rev()
}

/// One side's error by step. Sinkhorn's half-steps make one side exact in turn, and those zeros are left out.
pub fn errors(history: &[Milestone], side: Side, count: usize) -> Vec<Point> {
    let just_scaled = side.pick(StepKind::ScaleRows, StepKind::ScaleColumns);
    let is_scaling = history.get(1).is_some_and(|step| matches!(step.kind, StepKind::ScaleRows));
    let steps = thinned(history, count)
        .filter(|(_, step)| step.kind != just_scaled && !(is_scaling && step.kind == StepKind::Done));
    steps.map(|(number, step)| [number as f64, step.errors[side]]).collect()
}

pub fn draw_errors(history: &[Milestone], method: Method, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let is_log = method == Method::Sinkhorn;
    let inner = inset(painter.panel(if is_log { "Errors, log10" } else { "Errors by step" }, area, buffer));
    painter.aside("● rows ○ columns", area, buffer);
    let series = Side::BOTH.map(|side| {
        let points = errors(history, side, usize::from(inner.width)).into_iter();
        let points = points.map(|[step, error]| [step, if is_log { error.log10() } else { error }]).collect();
        Series { role: side.pick(Role::Source, Role::Target), dotted: side == Side::Columns, points }
    });
    chart::draw(series.into(), painter, inner, buffer);
}

/// The number that a method drives.
pub fn objective_name(method: Method) -> &'static str {
    match method {
        Method::Hungarian => "bound",
        Method::Sinkhorn => "dual objective",
        Method::Simplex => "total",
    }
}

pub fn draw_objective(history: &[Milestone], method: Method, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let title = format!("{} by step", capitalised(objective_name(method)));
    let inner = inset(painter.panel(&title, area, buffer));
    let points = thinned(history, 2 * usize::from(inner.width)).map(|(number, step)| [number as f64, step.objective]);
    let series = Series { role: Role::Good, dotted: false, points: points.collect() };
    chart::draw(vec![series], painter, inner, buffer);
}
