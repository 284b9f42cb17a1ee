//! Where the current step stands in the run.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::explorer::hits::{Hits, Target};
use crate::explorer::paint::{Painter, cells, inset, put, width};
use crate::explorer::theme::Role;

pub struct TimelinePanel {
    pub position: usize,
    /// The furthest step that is known.
    pub last: usize,
    /// Whether the run ends there.
    pub is_complete: bool,
    /// Steps a second, while playing.
    pub playing: Option<f64>,
}

impl TimelinePanel {
    pub fn draw(&self, painter: &Painter, area: Rect, hits: &mut Hits, buffer: &mut Buffer) {
        let area = inset(area);
        let of = if self.is_complete { format!(" of {}", self.last) } else { String::new() };
        let playing = self.playing.map_or(String::new(), |speed| format!("▸ {speed}/s  "));
        let count = format!("{playing}{}{of}", self.position);
        put(buffer, area, area.right().saturating_sub(width(&count)), area.y, &count, painter.style(Role::Faint));

        let room = usize::from(area.width.saturating_sub(width(&count).max(14) + 4));
        // Up to five columns a step: a dot each while they can be told apart, then a plain bar.
        let pitch = (room / self.last.max(1)).min(5);
        let length = if pitch >= 2 { pitch * self.last } else { room };
        let here = self.position * length / self.last.max(1);
        for place in 0..=length {
            let (glyph, role) = match (place.cmp(&here), pitch >= 2 && place % pitch == 0) {
                (std::cmp::Ordering::Equal, _) => ("●", Role::Key),
                (std::cmp::Ordering::Less, is_step) => (if is_step { "○" } else { "━" }, Role::Accent),
                (std::cmp::Ordering::Greater, is_step) => (if is_step { "○" } else { "─" }, Role::Border),
            };
            put(buffer, area, area.x + cells(place), area.y, glyph, painter.style(role));
        }
        if !self.is_complete {
            put(buffer, area, area.x + cells(length) + 1, area.y, "┄┄", painter.style(Role::Border));
        }
        hits.add(Rect { width: cells(length + 1), ..area }, Target::Timeline { last: self.last });
    }
}
