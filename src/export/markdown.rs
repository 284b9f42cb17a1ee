//! A document as GitHub's Markdown. A line through a table is a line through each of its cells.

use super::{Document, Section, Table, text};
use crate::explain::{Cell, Mark};
use crate::files::visible;
use crate::problem::Side;

pub fn page(document: &Document) -> String {
    let mut blocks = vec![format!("# {}", escape(&document.title)), paragraph(&document.subtitle)];
    blocks.extend(document.notes.iter().map(|note| paragraph(note)));
    blocks.push(document.key(cell));
    blocks.extend(document.sections.iter().flat_map(section));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn section(section: &Section) -> Vec<String> {
    let level = if section.is_minor { "###" } else { "##" };
    let mut blocks = vec![format!("{level} {}", escape(&section.heading)), paragraph(&section.text)];
    blocks.extend(section.tables.iter().flat_map(|it| [table(it), paragraph(&it.legend().join(" "))]));
    blocks.push(paragraph(&section.equations().join(" · ")));
    blocks.push(paragraph(&section.remarks.join(" ")));
    blocks
}

fn table(table: &Table) -> String {
    let head = |side: Side, index: usize| {
        let head = &table.heads[side][index];
        match escape(&head.ticked_label()) {
            label if label.is_empty() => label,
            label if index >= table.body[side] => format!("*{label}*"),
            label if head.is_covered => format!("{label} {}", side.pick('━', '┃')),
            label => label,
        }
    };
    let columns = 0..table.heads.columns.len();
    let line = |first: String, rest: Vec<String>| format!("| {first} | {} |", rest.join(" | "));
    let mut lines = vec![
        line(escape(&table.title), columns.clone().map(|column| head(Side::Columns, column)).collect()),
        format!("|:--|{}", ":-:|".repeat(columns.len())),
    ];
    for (row, cells) in table.cells.iter().enumerate() {
        let struck = |column: usize| match (table.lines_through(row, column), cell(&cells[column])) {
            (lines, text) if (lines.rows || lines.columns) && !text.is_empty() => format!("~~{text}~~"),
            (_, text) => text,
        };
        lines.push(line(head(Side::Rows, row), columns.clone().map(struck).collect()));
    }
    lines.join("\n")
}

fn cell(cell: &Cell) -> String {
    match (cell.mark, text::marked(cell)) {
        (Mark::Chosen | Mark::Key | Mark::Plus | Mark::Minus | Mark::Leaving, text) => format!("**{text}**"),
        (_, text) => text,
    }
}

/// Also keeps the first word from starting a list or a rule.
fn paragraph(text: &str) -> String {
    let mut text = escape(text);
    let start = text.len() - text.trim_start_matches(|first: char| first.is_ascii_digit()).len();
    if text[start..].starts_with(if start > 0 { &['.', ')'][..] } else { &['-', '+', '='] }) {
        text.insert(start, '\\');
    }
    text
}

/// Text that makes no markup, link, mention, emoji or formula.
fn escape(text: &str) -> String {
    let text = visible(text);
    let (mut escaped, mut characters) = (String::new(), text.trim().chars().peekable());
    while let Some(character) = characters.next() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' | '#' | '@' => escaped.extend(['\\', character]),
            ':' if characters.peek().is_some_and(|next| *next != ' ') => escaped += "\\:",
            '.' if escaped.ends_with("www") => escaped += "\\.",
            _ => escaped.push(character),
        }
    }
    escaped
}
