//! The bottom line: the keys that matter now, or a notice, or the progress of long work.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::explorer::hits::{Hits, Target};
use crate::explorer::jobs::Running;
use crate::explorer::keymap::{Action, Way, key_of};
use crate::explorer::keys::Key;
use crate::explorer::paint::{Painter, inset, put, put_lines, width};
use crate::explorer::theme::Role;
use crate::problem::Side;

const BAR_LENGTH: usize = 20;

/// An action, or the forward one of a pair, and a word for it.
pub type Hint = (Action, &'static str);

fn key_names(action: Action, painter: &Painter) -> String {
    match action {
        Action::Arrow(Side::Columns, _) if painter.is_ascii() => "left right".to_owned(),
        Action::Arrow(Side::Rows, _) if painter.is_ascii() => "up down".to_owned(),
        Action::Arrow(side, _) => side.pick("↑ ↓", "← →").to_owned(),
        Action::Epsilon(_) => format!("{} {}", key_of(Action::Epsilon(Way::Back)), key_of(action)),
        Action::Zoom(_) => format!("{} {}", key_of(action), key_of(Action::Zoom(Way::Back))),
        _ => key_of(action).to_string(),
    }
}

/// As many of `hints` as fit, the first ones first, and then all of `always`.
pub fn draw_hints(
    hints: &[Hint],
    always: &[Hint],
    painter: &Painter,
    area: Rect,
    hits: &mut Hits,
    buffer: &mut Buffer,
) {
    let area = inset(area);
    let length = |&(action, word): &Hint| width(&key_names(action, painter)) + width(&painter.text(word)) + 3;
    let mut room = (area.width + 2).saturating_sub(always.iter().map(length).sum());
    let fitting = hints.iter().filter(|hint| room.checked_sub(length(hint)).map(|left| room = left).is_some());
    let mut x = area.x;
    for hint @ (action, word) in fitting.chain(always) {
        let keys = key_names(*action, painter);
        put(buffer, area, x, area.y, &keys, painter.style(Role::Accent));
        put(buffer, area, x + width(&keys) + 1, area.y, &painter.text(word), painter.style(Role::Faint));
        hits.add(Rect::new(x, area.y, length(hint) - 2, 1).intersection(area), Target::Key(key_of(*action)));
        x += length(hint);
    }
}

pub fn draw_notice(notice: &str, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let area = inset(area);
    put(buffer, area, area.x, area.y, &painter.clip(notice, area.width), painter.style(Role::Key));
}

pub fn draw_progress(job: &Running, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let fraction = job.progress.fraction();
    let done = ((fraction * BAR_LENGTH as f64) as usize).min(BAR_LENGTH);
    let line = Line::from(vec![
        painter.span(format!("{}  ", job.label), Role::Key),
        painter.span("━".repeat(done), Role::Accent),
        painter.span("─".repeat(BAR_LENGTH - done), Role::Border),
        painter.span(format!(" {:3.0}%  ", 100.0 * fraction), Role::Text),
        painter.span(Key::Esc.to_string(), Role::Accent),
        painter.span(" stop", Role::Faint),
    ]);
    put_lines(buffer, inset(area), [line]);
}
