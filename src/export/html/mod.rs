//! A document as one web page that shows a section at a time, under the explorer's own picture of it.
//!
//! The words and tables are there as text too, for a phone, a screen reader and a printer.

mod frames;

pub use frames::illustrated;

use super::screen::escape_markup;
use super::{Document, Section, Table, text};
use crate::explain::{Cell, Mark};
use crate::files::visible;
use crate::problem::Side;

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("script.js");
const CONTROLS: &str = include_str!("controls.html");

/// `frames` holds an SVG picture, or none, for each of the first sections.
pub fn page(document: &Document, frames: &[Option<String>]) -> String {
    let (title, subtitle) = (escape(&document.title), escape(&document.subtitle));
    let notes: String = document.notes.iter().map(|note| paragraph(note)).collect();
    let key = document.key(|cell| escape(&text::marked(cell)));
    let sections = document.sections.iter().enumerate();
    let sections: String =
        sections.map(|(index, it)| section(it, frames.get(index).and_then(Option::as_deref))).collect();
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
         <header>\n<h1>{title}</h1>\n<p>{subtitle}</p>\n</header>\n<main>\n{sections}</main>\n\
         <footer>\n{notes}<p>{key}</p>\n</footer>\n{CONTROLS}<script>\n{SCRIPT}</script>\n</body>\n</html>\n"
    )
}

fn section(section: &Section, frame: Option<&str>) -> String {
    // Inside a page the namespace is implied, and without it the file names no address at all.
    let frame = frame.map(|svg| svg.replacen("xmlns=\"http://www.w3.org/2000/svg\"", "aria-hidden=\"true\"", 1));
    let tables: String = section.tables.iter().map(table).collect();
    let words = [section.equations().join(" · "), section.remarks.join(" ")].map(|text| paragraph(&text)).concat();
    format!(
        "<section>\n{}<div class=\"words\">\n<h2>{}</h2>\n{}<div class=\"tables\">\n{tables}</div>\n{words}</div>\n</section>\n",
        frame.unwrap_or_default(),
        escape(&section.heading),
        paragraph(&section.text),
    )
}

fn table(table: &Table) -> String {
    let head = |side: Side, index: usize| {
        let margin = if index < table.body[side] { "" } else { " class=\"margin\"" };
        format!(
            "<th scope=\"{}\"{margin}>{}</th>",
            side.pick("row", "col"),
            escape(&table.heads[side][index].ticked_label())
        )
    };
    let data = |row: usize, column: usize, cell: &Cell| {
        let lines = table.lines_through(row, column);
        let is_margin = row >= table.body.rows || column >= table.body.columns;
        let classes = [
            (lines.rows, "across"),
            (lines.columns, "down"),
            (is_margin, "margin"),
            (cell.mark == Mark::Spent, "spent"),
        ];
        let classes = Vec::from_iter(classes.iter().filter(|class| class.0).map(|class| class.1)).join(" ");
        let classes = if classes.is_empty() { classes } else { format!(" class=\"{classes}\"") };
        match (cell.mark, escape(&text::marked(cell))) {
            (Mark::None | Mark::Spent | Mark::Lowered | Mark::Raised, text) => format!("<td{classes}>{text}</td>"),
            (_, text) => format!("<td{classes}><b>{text}</b></td>"),
        }
    };
    let columns: String = (0..table.heads.columns.len()).map(|column| head(Side::Columns, column)).collect();
    let rows = table.cells.iter().enumerate().map(|(row, cells)| {
        let cells: String = cells.iter().enumerate().map(|(column, cell)| data(row, column, cell)).collect();
        format!("<tr>{}{cells}</tr>\n", head(Side::Rows, row))
    });
    format!(
        "<div><table>\n<caption>{}</caption>\n<tr><td></td>{columns}</tr>\n{}</table>\n{}</div>\n",
        escape(&table.title),
        rows.collect::<String>(),
        paragraph(&table.legend().join(" "))
    )
}

fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p>{}</p>\n", escape(text)) }
}

fn escape(text: &str) -> String {
    escape_markup(&visible(text))
}
