//! The text of the two pages: help, made from the keymap, and the notes on the problem and the step.

use ratatui::text::Line;

use crate::explain::{Entry, Scene, significant, words};
use crate::explorer::document::Document;
use crate::explorer::keymap::{Binding, KEYMAP};
use crate::explorer::paint::Painter;
use crate::explorer::theme::Role;
use crate::problem::Value;

const COLUMN_WIDTH: u16 = 38;
const KEYS_WIDTH: usize = 14;
const MARKS: &str = "[0] chosen  ‹1› decides the next move  ↓ ↑ changed  + − loop  × forbidden\n\
                     Paste a table to open it. Click a cell, or drag the timeline.";

pub fn help(room: u16, painter: &Painter) -> Vec<Line<'static>> {
    let entry = |binding: &Binding| {
        let (keys, help) = (binding.key_names().join(" "), painter.text(binding.help));
        let room = usize::from(COLUMN_WIDTH) - KEYS_WIDTH;
        vec![
            painter.span(format!("{keys:<KEYS_WIDTH$}"), Role::Accent),
            painter.span(format!("{help:<room$}"), Role::Text),
        ]
    };
    let mut entries = Vec::new();
    for (group, bindings) in KEYMAP {
        entries.push(vec![painter.span(format!("{group:<0$}", usize::from(COLUMN_WIDTH)), Role::Title)]);
        entries.extend(bindings.iter().map(entry));
    }
    let height = entries.len().div_ceil(usize::from((room + 2) / COLUMN_WIDTH).clamp(1, 2));
    let row = |row: usize| Line::from_iter(entries.iter().skip(row).step_by(height).flatten().cloned());
    (0..height).map(row).chain(painter.wrap(MARKS, room, Role::Faint)).collect()
}

pub fn notes(document: &Document, scene: Option<&Scene<'_>>, room: u16, painter: &Painter) -> Vec<Line<'static>> {
    let problem = document.problem();
    let mut about: Vec<String> = problem.presentation().notes.iter().cloned().collect();
    about.extend(document.reading.as_ref().map(|reading| format!("Read as {reading}.")));
    about.extend(problem.surplus().map(|surplus| words::surplus(problem, &surplus)));
    about.push(format!(
        "Its costs and masses are held as {}.",
        if problem.is_exact() { "exact fractions" } else { "64-bit floats" }
    ));

    let mut sections = Vec::new();
    if let Some(scene) = scene {
        let figures = scene.figures.iter().filter(|figure| figure.value != Entry::Blank);
        // A float's last digits are rounding, and differ from one processor to another.
        let digits = |entry: &Entry| match entry {
            Entry::Number(Value::Float(float)) => significant(*float, 12),
            _ => entry.full(),
        };
        let figures: Vec<String> =
            figures.map(|figure| format!("{:<13}{}", figure.name, digits(&figure.value))).collect();
        sections.push((scene.title.as_str(), [&scene.text].into_iter().chain(&scene.remarks).cloned().collect()));
        sections.push(("Figures", figures));
    }
    sections.insert(if problem.presentation().notes.is_some() { 0 } else { sections.len() }, ("This problem", about));
    let mut lines = Vec::new();
    for (heading, paragraphs) in sections.into_iter().filter(|(_, paragraphs)| !paragraphs.is_empty()) {
        lines.extend(painter.wrap(heading, room, Role::Accent));
        lines.extend(paragraphs.iter().flat_map(|paragraph| painter.wrap(paragraph, room, Role::Text)));
        lines.push(Line::default());
    }
    lines.pop();
    lines
}
