//! Pages, prompts and questions, drawn over the panels.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Modifier;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use crate::explorer::dialog::{Prompt, Question};
use crate::explorer::hits::{Hits, Target};
use crate::explorer::keys::Key;
use crate::explorer::paint::{Painter, cells, inset, put, put_lines, width};
use crate::explorer::theme::Role;

const WIDEST: u16 = 80;

/// The columns that a dialog's text has on this screen.
pub fn text_width(screen: Rect) -> u16 {
    screen.width.min(WIDEST).saturating_sub(4)
}

pub fn clear(area: Rect, painter: &Painter, buffer: &mut Buffer) {
    Clear.render(area, buffer);
    buffer.set_style(area, painter.base());
}

/// Clears a box in the middle of the screen, and returns it with the area for its text.
fn open_box(title: &str, lines: usize, painter: &Painter, screen: Rect, buffer: &mut Buffer) -> (Rect, Rect) {
    let area = screen.centered(Constraint::Length(WIDEST), Constraint::Length(cells(lines) + 2));
    clear(area, painter, buffer);
    let boxed = Painter { theme: painter.theme.clone(), boxed: true };
    (area, inset(boxed.panel(title, area, buffer)))
}

pub fn draw_page(
    title: &str,
    lines: Vec<Line<'_>>,
    scroll: &mut usize,
    painter: &Painter,
    screen: Rect,
    buffer: &mut Buffer,
) {
    let (area, inner) = open_box(title, lines.len(), painter, screen, buffer);
    let hidden = lines.len().saturating_sub(inner.height.into());
    *scroll = hidden.min(*scroll);
    painter.aside(if hidden > 0 { "▴▾ scroll · esc close" } else { "esc close" }, area, buffer);
    put_lines(buffer, inner, lines.into_iter().skip(*scroll));
}

pub fn draw_question(question: &Question, painter: &Painter, screen: Rect, hits: &mut Hits, buffer: &mut Buffer) {
    let mut lines = painter.wrap(&question.text, text_width(screen), Role::Text);
    let answers = question.answers.iter().map(|(key, text, _)| (*key, text.as_str()));
    let answers: Vec<_> =
        answers.chain([(Key::Esc, if question.answers.is_empty() { "close" } else { "cancel" })]).collect();
    lines.truncate(usize::from(screen.height).saturating_sub(answers.len() + 3));
    lines.push(Line::default());
    let (_, inner) = open_box(question.title, lines.len() + answers.len(), painter, screen, buffer);
    for ((key, text), row) in answers.into_iter().zip(inner.rows().skip(lines.len())) {
        let line = Line::from(vec![
            painter.span(format!("{:<5}", key.to_string()), Role::Accent),
            painter.span(text, Role::Text),
        ]);
        put_lines(buffer, row, [line]);
        hits.add(row, Target::Key(key));
    }
    put_lines(buffer, inner, lines);
}

/// The label, or a complaint, on the row above the text being typed.
pub fn draw_prompt(prompt: &Prompt, painter: &Painter, screen: Rect, buffer: &mut Buffer) {
    let Some(top) = screen.bottom().checked_sub(2) else { return };
    clear(Rect { y: top, height: 2, ..screen }, painter, buffer);
    let area = inset(screen);
    let (label, role) =
        prompt.complaint.as_ref().map_or((&prompt.label, Role::Title), |complaint| (complaint, Role::Alert));
    put(buffer, area, area.x, top, &painter.clip(label, area.width), painter.style(role));

    let characters: Vec<char> = prompt.input.value().chars().chain([' ']).collect();
    let shown = |characters: &[char]| painter.text(&String::from_iter(characters)).into_owned();
    let cursor = prompt.input.cursor();
    let first = (0..cursor).find(|&first| {
        cursor - first < area.width.into() && width(&shown(&characters[first..cursor])) + 4 <= area.width
    });
    let text = painter.style(Role::Text).add_modifier(if prompt.is_suggestion {
        Modifier::UNDERLINED
    } else {
        Modifier::empty()
    });
    let mut x = area.x;
    for (part, style) in [
        (painter.text("› ").into_owned(), painter.style(Role::Accent)),
        (shown(&characters[first.unwrap_or(cursor)..cursor]), text),
        (shown(&characters[cursor..=cursor]), painter.selected()),
        (shown(&characters[cursor + 1..]), painter.style(Role::Text)),
    ] {
        put(buffer, area, x, top + 1, &part, style);
        x += width(&part);
    }
}
