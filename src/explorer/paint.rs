//! The strokes that every panel is made of: frames, clipped text and half-block pictures.

use std::borrow::Cow;
use std::collections::HashSet;
use std::ops::Deref;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, Padding, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme::{Role, Theme};

/// A space that no line breaks at.
const GLUE: &str = "\u{a0}";
const LONGEST_GLUED: usize = 10;

/// A theme, and the kind of frame that this screen has room for.
pub struct Painter {
    pub theme: Theme,
    /// Whether panels have a whole border, or only a rule above.
    pub boxed: bool,
}

impl Deref for Painter {
    type Target = Theme;

    fn deref(&self) -> &Theme {
        &self.theme
    }
}

impl Painter {
    /// The rows that a panel's frame takes.
    pub fn frame_height(&self) -> u16 {
        if self.boxed { 2 } else { 1 }
    }

    /// Draws a titled frame and returns the area inside it.
    pub fn panel(&self, title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
        let title = format!(" {} ", self.clip(title, area.width.saturating_sub(4)));
        let block =
            Block::new().title(Span::styled(title, self.style(Role::Title))).border_style(self.style(Role::Border));
        let block = match self.boxed {
            true => block.borders(Borders::ALL).border_type(BorderType::Rounded),
            false => block.borders(Borders::TOP).padding(Padding::right(1)),
        };
        let inner = block.inner(area);
        block.render(area, buffer);
        inner.intersection(area)
    }

    /// A few faint words at the right of a panel's top edge, if its title leaves room.
    pub fn aside(&self, text: &str, panel: Rect, buffer: &mut Buffer) {
        let text = format!(" {} ", self.text(text));
        let Some(x) = panel.right().checked_sub(width(&text) + 1).filter(|x| *x > panel.x + 1) else { return };
        if buffer.cell((x - 1, panel.y)).is_some_and(|cell| cell.symbol() == "─") {
            put(buffer, panel, x, panel.y, &text, self.style(Role::Faint));
        }
    }

    pub fn span(&self, text: impl AsRef<str>, role: Role) -> Span<'static> {
        Span::styled(self.text(text.as_ref()).into_owned(), self.style(role))
    }

    /// `text` made safe, and cut with an ellipsis if it is wider than `room`.
    pub fn clip<'a>(&self, text: &'a str, room: u16) -> Cow<'a, str> {
        let text = self.text(text);
        if width(&text) <= room {
            return text;
        }
        within(text.graphemes(true), room.saturating_sub(1)).chain((room > 0).then_some("…")).collect::<String>().into()
    }

    /// Clips each label, in the middle if that tells more of them apart, as with "Warehouse East" and "Warehouse West".
    pub fn clip_apart<'a>(&self, labels: &'a [Cow<'_, str>], room: u16) -> Vec<Cow<'a, str>> {
        let clipped = [Self::clip_middle, Self::clip]
            .map(|clip| Vec::from_iter(labels.iter().map(|label| clip(self, label, room))));
        clipped.into_iter().max_by_key(|labels| labels.iter().collect::<HashSet<_>>().len()).unwrap_or_default()
    }

    fn clip_middle<'a>(&self, label: &'a str, room: u16) -> Cow<'a, str> {
        let text = self.text(label);
        if width(&text) <= room || room < 2 {
            return self.clip(label, room);
        }
        let head: String = within(text.graphemes(true), (room - 1) / 2).collect();
        let tail: Vec<&str> = within(text.graphemes(true).rev(), room - 1 - width(&head)).collect();
        [head.as_str(), "…"].into_iter().chain(tail.into_iter().rev()).collect::<String>().into()
    }

    /// `text` made safe and broken into lines of at most `room` columns.
    pub fn wrap(&self, text: &str, room: u16, role: Role) -> Vec<Line<'static>> {
        let options = textwrap::Options::new(room.max(1).into()).word_splitter(textwrap::WordSplitter::NoHyphenation);
        let wrapped = |paragraph| -> Vec<Line<'static>> {
            let glued = glue_brackets(&self.text(paragraph));
            let lines = textwrap::wrap(&glued, &options).into_iter();
            lines.map(|line| Line::styled(line.replace(GLUE, " "), self.style(role))).collect()
        };
        text.lines().flat_map(wrapped).collect()
    }

    /// Fills `area` with pixels, two to a character, one above the other. `level(x, y)` is in [0, 1], or `None`
    /// for a pixel that is left empty.
    pub fn picture(&self, area: Rect, buffer: &mut Buffer, level: impl Fn(usize, usize) -> Option<f64>) {
        let fill = |level: Option<f64>| self.heat(level.filter(|_| !self.is_ascii())?)?.bg;
        for place in area.intersection(buffer.area).positions() {
            let (x, y) = (usize::from(place.x - area.x), 2 * usize::from(place.y - area.y));
            let (upper, lower) = (level(x, y), level(x, y + 1));
            let cell = &mut buffer[place];
            let denser = upper.unwrap_or(0.0).max(lower.unwrap_or(0.0));
            match (fill(upper), fill(lower)) {
                (Some(upper), Some(lower)) => cell.set_symbol("▀").set_fg(upper).set_bg(lower),
                (Some(upper), None) => cell.set_symbol("▀").set_fg(upper),
                (None, Some(lower)) => cell.set_symbol("▄").set_fg(lower),
                (None, None) => cell.set_symbol(self.shade(denser)),
            };
        }
    }
}

/// Keeps a cell's name, such as "(1, B)", on one line.
fn glue_brackets(text: &str) -> String {
    let glue = |part: &str| match part.rsplit_once('(') {
        Some((before, inside)) if inside.ends_with(')') && inside.len() <= LONGEST_GLUED => {
            format!("{before}({}", inside.replace(' ', GLUE))
        }
        _ => part.to_owned(),
    };
    text.split_inclusive(')').map(glue).collect()
}

/// The first graphemes, as many as fit in `room`.
fn within<'a>(graphemes: impl Iterator<Item = &'a str>, room: u16) -> impl Iterator<Item = &'a str> {
    graphemes.scan(room, |room, grapheme| {
        room.checked_sub(width(grapheme)).inspect(|left| *room = *left).and(Some(grapheme))
    })
}

/// The columns that `text` takes.
pub fn width(text: &str) -> u16 {
    cells(text.width())
}

/// A count as a length on screen. Anything too long to show saturates, leaving room for sums.
pub fn cells(count: usize) -> u16 {
    count.min(8192) as u16
}

/// Writes `text` at `(x, y)`, keeping within `area`.
pub fn put(buffer: &mut Buffer, area: Rect, x: u16, y: u16, text: &str, style: Style) {
    let area = area.intersection(buffer.area);
    if area.contains(Position { x, y }) {
        buffer.set_stringn(x, y, text, usize::from(area.right() - x), style);
    }
}

/// Writes one line a row, as many as fit.
pub fn put_lines<'a>(buffer: &mut Buffer, area: Rect, lines: impl IntoIterator<Item = Line<'a>>) {
    for (line, row) in lines.into_iter().zip(area.intersection(buffer.area).rows()) {
        line.render(row, buffer);
    }
}

/// `area` less a blank column at each side.
pub fn inset(area: Rect) -> Rect {
    area.inner(ratatui::layout::Margin::new(1, 0))
}
