//! The steps as a list.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::history::objective_name;
use crate::explain::significant;
use crate::explorer::hits::{Hits, Target};
use crate::explorer::paint::{Painter, inset, put, width};
use crate::explorer::theme::Role;
use crate::problem::Method;
use crate::step::Milestone;

pub fn draw(
    history: &[Milestone],
    current: usize,
    method: Method,
    painter: &Painter,
    area: Rect,
    hits: &mut Hits,
    buffer: &mut Buffer,
) {
    let inner = inset(painter.panel("Steps", area, buffer));
    painter.aside(objective_name(method), area, buffer);
    let height = usize::from(inner.height);
    let first = history.len().min(current + 1 + height / 3).saturating_sub(height);
    let digits = history.len().to_string().len();
    for ((number, step), row) in history.iter().enumerate().skip(first).zip(inner.rows()) {
        let (pointer, role) = if number == current { ("▸", Role::Key) } else { (" ", Role::Faint) };
        let name = format!("{pointer} {number:>digits$} {}", step.kind.name().replace('-', " "));
        put(buffer, row, row.x, row.y, &name, painter.style(role));
        let objective = significant(step.objective, 6);
        if step.objective.is_finite() && width(&name) + width(&objective) < row.width {
            put(buffer, row, row.right() - width(&objective), row.y, &objective, painter.style(role));
        }
        hits.add(row, Target::Step(number));
    }
}
