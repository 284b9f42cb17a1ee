//! The list of samples and generators, with a preview of the one selected.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::table::{TablePanel, Window};
use super::{dialogs, footer};
use crate::explain::MarkedTable;
use crate::explorer::Source;
use crate::explorer::dialog::Choice;
use crate::explorer::hits::{Hits, Target};
use crate::explorer::keymap::{Action, Way};
use crate::explorer::paint::{Painter, cells, inset, put, put_lines};
use crate::explorer::theme::Role;
use crate::files::{ReadOptions, samples};
use crate::problem::Side;

const LIST_WIDTH: u16 = 22;

/// A choice's group, its name, a line about it, and what to preview.
fn describe(choice: Choice) -> (&'static str, &'static str, &'static str, Option<Source>) {
    match choice {
        Choice::Sample(index) => {
            ("Samples", samples::ALL[index].name, samples::ALL[index].about, Some(Source::Sample(index)))
        }
        Choice::Generator(kind) => (
            "Generators",
            kind.name(),
            kind.about(),
            Some(Source::Generated { kind, shape: kind.default_size(), seed: 0 }),
        ),
        Choice::Blank => {
            ("Your own", "blank table", "A table of zeros to type over, a cell at a time", Some(Source::Blank((4, 4))))
        }
        Choice::File => (
            "Your own",
            "open a file",
            "A CSV, a spreadsheet, a .npy array or a saved problem. You can also paste a table here.",
            None,
        ),
    }
}

pub fn draw(selected: usize, painter: &Painter, screen: Rect, hits: &mut Hits, buffer: &mut Buffer) {
    dialogs::clear(screen, painter, buffer);
    let [header, body, foot] =
        Layout::vertical([Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)]).areas(screen);
    let [list, preview] = Layout::horizontal([Constraint::Length(LIST_WIDTH), Constraint::Fill(1)]).areas(body);
    let title =
        vec![painter.span("couplet  ", Role::Accent), painter.span("a debugger for optimal transport", Role::Faint)];
    put_lines(buffer, inset(header), [Line::from(title)]);
    let hints = [
        (Action::Arrow(Side::Rows, Way::Forward), "choose"),
        (Action::Enter, "open"),
        (Action::Open, "a file, or paste a table"),
    ];
    footer::draw_hints(&hints, &[(Action::Help, "help"), (Action::Quit, "quit")], painter, foot, hits, buffer);
    draw_list(selected, painter, list, hits, buffer);
    draw_preview(Choice::all()[selected], painter, preview, buffer);
}

fn draw_list(selected: usize, painter: &Painter, area: Rect, hits: &mut Hits, buffer: &mut Buffer) {
    let inner = inset(painter.panel("Open", area, buffer));
    let (mut lines, mut last_group) = (Vec::new(), "");
    for (index, (group, name, ..)) in Choice::all().into_iter().map(describe).enumerate() {
        if std::mem::replace(&mut last_group, group) != group {
            lines.push((None, group));
        }
        lines.push((Some(index), name));
    }
    let (height, place) =
        (usize::from(inner.height), lines.iter().position(|(index, _)| *index == Some(selected)).unwrap_or(0));
    let first = place.saturating_sub(height / 2).min(lines.len().saturating_sub(height));
    if first + height < lines.len() {
        painter.aside("more ▾", area, buffer);
    }
    for ((index, name), row) in lines.into_iter().skip(first).zip(inner.rows()) {
        let (text, style) = match index {
            None => (name.to_owned(), painter.style(Role::Faint)),
            Some(index) if index == selected => (format!("▸ {name:<0$}", usize::from(LIST_WIDTH)), painter.selected()),
            Some(_) => (format!("  {name}"), painter.style(Role::Text)),
        };
        put(buffer, row, row.x, row.y, &text, style);
        index.into_iter().for_each(|index| hits.add(row, Target::Choice(index)));
    }
}

fn draw_preview(choice: Choice, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let (_, name, about, source) = describe(choice);
    let problem = source.and_then(|source| source.load(&ReadOptions::default()).ok()).map(|loaded| loaded.problem);
    let room = area.width.saturating_sub(4);
    let mut lines = painter.wrap(about, room, Role::Title);
    if let Some(notes) = problem.as_ref().and_then(|problem| problem.presentation().notes.as_ref()) {
        lines.extend([Line::default()].into_iter().chain(painter.wrap(notes, room, Role::Text)));
    }
    let height = if problem.is_some() { cells(lines.len()).max(7) + painter.frame_height() } else { area.height };
    let [words, table] = Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]).areas(area);
    let inner = inset(painter.panel(name, words, buffer));
    put_lines(buffer, inner, lines);
    if let Some(problem) = &problem {
        let costs = MarkedTable::of_costs(problem);
        let panel = TablePanel::new(&costs, &costs.margins, problem, painter);
        panel.draw(table, &mut Window::default(), &mut Hits::default(), buffer);
    }
}
