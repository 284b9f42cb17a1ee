//! The steps so far as a list.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::explain::significant;
use crate::explorer::hits::{Hits, Target};
use crate::explorer::paint::{Painter, inset, put, width};
use crate::explorer::theme::Role;
use crate::step::Milestone;

/// `history` ends with the current step.
pub fn draw(history: &[Milestone], painter: &Painter, area: Rect, hits: &mut Hits, buffer: &mut Buffer) {
    let inner = inset(painter.panel("Steps", area, buffer));
    let first = history.len().saturating_sub(inner.height.into());
    let digits = history.len().to_string().len();
    for ((number, step), row) in history.iter().enumerate().skip(first).zip(inner.rows()) {
        let (pointer, role) = if number + 1 == history.len() { ("▸", Role::Key) } else { (" ", Role::Faint) };
        let name = format!("{pointer} {number:>digits$} {}", step.kind.name().replace('-', " "));
        put(buffer, row, row.x, row.y, &name, painter.style(role));
        let objective = significant(step.objective, 6);
        if step.objective.is_finite() && width(&name) + width(&objective) < row.width {
            put(buffer, row, row.right() - width(&objective), row.y, &objective, painter.style(role));
        }
        hits.add(row, Target::Step(number));
    }
}
