//! The words under the panels.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::explorer::paint::{Painter, cells, inset, put_lines};
use crate::explorer::theme::Role;

/// Longer lines are hard to read, so on a wide screen the remarks stand beside the text.
const LONGEST_LINE: u16 = 110;

#[derive(Default)]
pub struct Narration {
    pub title: String,
    /// Paragraphs that must all be shown.
    pub text: Vec<(String, Role)>,
    /// Shown if there is room.
    pub remarks: Vec<String>,
}

impl Narration {
    pub fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Narration { title: title.into(), text: vec![(text.into(), Role::Text)], remarks: Vec::new() }
    }

    /// The panel's height. It has a floor, so that the tables stay still from one step to the next.
    pub fn height(&self, screen: Rect, painter: &Painter) -> u16 {
        let room = screen.width.saturating_sub(if painter.boxed { 4 } else { 3 });
        let usual =
            if screen.height >= 30 && text_width(room) == room { 6 } else { 4 + u16::from(screen.height >= 40) };
        cells(self.lines(text_width(room), painter).len()).max(usual) + painter.frame_height()
    }

    /// The height under a view, whose caption is known only once it has been drawn.
    pub fn height_for_captions(screen: Rect, painter: &Painter) -> u16 {
        (if screen.width < 76 { 5 } else { 4 }) + painter.frame_height()
    }

    fn lines(&self, room: u16, painter: &Painter) -> Vec<Line<'static>> {
        self.text.iter().flat_map(|(text, role)| painter.wrap(text, room, *role)).collect()
    }

    pub fn draw(&self, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        let inner = inset(painter.panel(&self.title, area, buffer));
        let left = Rect { width: text_width(inner.width), ..inner };
        let lines = self.lines(left.width, painter);
        let used = cells(lines.len()).min(inner.height);
        put_lines(buffer, left, lines);

        let mut free = match inner.width - left.width {
            0 => Rect { y: inner.y + used, height: inner.height - used, ..inner },
            rest => Rect { x: left.right() + 4, width: rest - 4, ..inner },
        };
        for remark in &self.remarks {
            let lines = painter.wrap(remark, free.width, Role::Faint);
            let height = cells(lines.len());
            if height > free.height {
                return painter.aside("n for more", area, buffer);
            }
            put_lines(buffer, free, lines);
            (free.y, free.height) = (free.y + height, free.height - height);
        }
    }
}

fn text_width(room: u16) -> u16 {
    if room > LONGEST_LINE + 30 { room / 2 } else { room }
}
