//! A document as plain text, with the lines and loops drawn through its tables.

use unicode_width::UnicodeWidthStr;

use super::{Document, Section, Table};
use crate::explain::Cell;
use crate::files::visible;
use crate::problem::Sides;

const PAGE_WIDTH: usize = 80;
const GUTTER: usize = 4;
/// The room on each side of a column's numbers, for their marks.
const MARK_ROOM: usize = 2;

pub fn page(document: &Document) -> String {
    let mut blocks = vec![underlined(&document.title, '='), paragraph(&document.subtitle)];
    blocks.extend(document.notes.iter().map(|note| paragraph(note)));
    blocks.push(paragraph(&document.key(marked)));
    blocks.extend(document.sections.iter().flat_map(section));
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

/// A cell's number between the glyphs of its mark.
pub fn marked(cell: &Cell) -> String {
    let (before, after) = cell.mark.glyphs();
    format!("{before}{}{after}", cell.entry.brief())
}

fn section(section: &Section) -> Vec<String> {
    let heading = underlined(&section.heading, if section.is_minor { '.' } else { '-' });
    let mut blocks = vec![format!("\n{heading}"), paragraph(&section.text)];
    let tables = section.tables.iter().map(|table| Drawing::new(table).lines());
    blocks.extend(tables.reduce(beside_or_below).map(|lines| lines.join("\n")));
    blocks.push(visible(&section.equations().join("    ")).into_owned());
    blocks.push(paragraph(&section.remarks.join(" ")));
    blocks
}

fn underlined(heading: &str, rule: char) -> String {
    let heading = visible(heading);
    format!("{heading}\n{}", rule.to_string().repeat(heading.width().min(PAGE_WIDTH)))
}

fn paragraph(text: &str) -> String {
    textwrap::fill(
        &visible(text),
        textwrap::Options::new(PAGE_WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

fn beside_or_below(left: Vec<String>, right: Vec<String>) -> Vec<String> {
    let widest = |lines: &[String]| lines.iter().map(|line| line.width()).max().unwrap_or(0);
    let indent = widest(&left) + GUTTER;
    if indent + widest(&right) > PAGE_WIDTH {
        return [left, vec![String::new()], right].concat();
    }
    let line = |lines: &[String], index: usize| lines.get(index).cloned().unwrap_or_default();
    let joined = |index| (padded(&line(&left, index), indent) + &line(&right, index)).trim_end().to_owned();
    (0..left.len().max(right.len())).map(joined).collect()
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// The cells of a table on a grid of characters, which leaves out the labels since those may be wide.
struct Drawing<'a> {
    table: &'a Table,
    /// Where each column starts, and then where the last ends.
    edges: Vec<usize>,
    /// Where each column's numbers end.
    ends: Vec<usize>,
    /// Each row of cells has a row above it, for the strokes that run down.
    grid: Vec<Vec<char>>,
}

impl<'a> Drawing<'a> {
    fn new(table: &'a Table) -> Self {
        let least = if table.is_empty() { 3 } else { 1 };
        let (mut edges, mut ends) = (vec![0], Vec::new());
        for (column, head) in table.heads.columns.iter().enumerate() {
            let numbers = table.cells.iter().map(|row| row[column].entry.brief().width());
            let width = numbers.fold(head.ticked_label().width().max(least), usize::max);
            ends.push(edges[column] + MARK_ROOM + width);
            edges.push(ends[column] + MARK_ROOM + 1);
        }
        let grid = vec![vec![' '; edges[ends.len()]]; 2 * table.cells.len() + 1];
        let mut drawing = Drawing { table, edges, ends, grid };
        drawing.cover();
        drawing.path();
        drawing.numbers();
        drawing
    }

    fn cover(&mut self) {
        let Table { heads, body, .. } = self.table;
        for row in (0..body.rows).filter(|&row| heads.rows[row].is_covered) {
            self.grid[2 * row + 1][..self.edges[body.columns]].fill('━');
        }
        for column in (0..body.columns).filter(|&column| heads.columns[column].is_covered) {
            self.grid[..=2 * body.rows].iter_mut().for_each(|line| line[self.ends[column] - 1] = '┃');
        }
    }

    fn path(&mut self) {
        for pair in self.table.path.windows(2) {
            let [(row, column), (next_row, next_column)] = [pair[0].min(pair[1]), pair[0].max(pair[1])];
            match row == next_row {
                true => self.grid[2 * row + 1][self.ends[column]..self.ends[next_column]].fill('─'),
                false => {
                    self.grid[2 * row + 1..=2 * next_row].iter_mut().for_each(|line| line[self.ends[column] - 1] = '│')
                }
            }
        }
    }

    fn numbers(&mut self) {
        let Table { body, cells, .. } = self.table;
        let is_empty = self.table.is_empty();
        for (row, cells) in cells.iter().enumerate() {
            for (column, cell) in
                cells.iter().enumerate().filter(|(column, _)| row < body.rows || *column < body.columns)
            {
                let text = if is_empty { "___".to_owned() } else { marked(cell) };
                let end = self.ends[column] + cell.mark.glyphs().1.width();
                let line = &mut self.grid[2 * row + 1];
                if text != "·" || line[end - 1] == ' ' {
                    line.splice(end - text.chars().count()..end, text.chars());
                }
            }
        }
    }

    fn lines(&self) -> Vec<String> {
        let Table { title, heads, body, path, .. } = self.table;
        let labels = Sides::from_fn(|side| Vec::from_iter(heads[side].iter().map(|head| head.ticked_label())));
        let indent = labels.rows.iter().map(|label| label.width()).max().unwrap_or(0) + 1;
        let header = labels
            .columns
            .iter()
            .zip(&self.ends)
            .fold(" ".repeat(indent), |header, (label, end)| padded(&header, indent + end - label.width()) + label);
        let is_spaced = !path.is_empty() || heads.columns.iter().any(|head| head.is_covered) || self.table.is_empty();
        let mut lines = vec![visible(title).into_owned(), header];
        for (index, line) in self.grid.iter().enumerate() {
            let label = if index % 2 == 1 { &labels.rows[index / 2] } else { "" };
            let line = (padded(label, indent) + &String::from_iter(line)).trim_end().to_owned();
            let is_edge = index == 0 || index + 1 == self.grid.len();
            if !line.is_empty() || (!is_edge && (index == 2 * body.rows || (is_spaced && index < 2 * body.rows))) {
                lines.push(line);
            }
        }
        lines.into_iter().map(|line| format!("  {line}").trim_end().to_owned()).collect()
    }
}
