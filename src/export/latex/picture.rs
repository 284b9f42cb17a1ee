//! A table as a TikZ picture. Lengths are in ems, from the top left corner of the cells, with y running down.

use unicode_width::UnicodeWidthStr;

use super::escape::{escape, number};
use crate::explain::{Cell, Entry, Mark};
use crate::export::Table;
use crate::export::table::Head;
use crate::problem::Side;

const ROW_HEIGHT: f64 = 2.2;
const LEAST_COLUMN_WIDTH: f64 = 2.7;
/// A grid to fill in needs room for handwriting.
const EMPTY_CELL: (f64, f64) = (3.4, 2.4);
/// A generous guess at the width of a character of a label. A digit is half an em.
const LETTER_WIDTH: f64 = 0.58;
/// Labels wider than this, and than their numbers, are slanted.
const WIDEST_LEVEL_LABEL: f64 = 7.0;
/// How far a line runs past the cells that it covers.
const OVERSHOOT: f64 = 0.15;

pub struct Picture<'a> {
    table: &'a Table,
    /// Where each column starts, and then where the last ends.
    edges: Vec<f64>,
    row_height: f64,
    is_slanted: bool,
}

impl<'a> Picture<'a> {
    pub fn new(table: &'a Table) -> Self {
        let (least, row_height) = if table.is_empty() { EMPTY_CELL } else { (LEAST_COLUMN_WIDTH, ROW_HEIGHT) };
        let (body, margins) = table.heads.columns.split_at(table.body.columns);
        let numbers = |column: usize| table.cells.iter().map(|row| cell_width(&row[column])).fold(least, f64::max);
        let for_numbers = (0..body.len()).map(numbers).fold(least, f64::max);
        let for_labels = widest(body);
        let is_slanted = for_labels > for_numbers.max(WIDEST_LEVEL_LABEL);
        let mut widths = vec![if is_slanted { for_numbers } else { for_numbers.max(for_labels) }; body.len()];
        widths.extend(margins.iter().zip(body.len()..).map(|(head, column)| numbers(column).max(label_width(head))));
        let edges =
            (0..=widths.len()).map(|column| widths[..column].iter().fold(0.0, |sum, width| sum + width)).collect();
        Picture { table, edges, row_height, is_slanted }
    }

    pub fn width(&self) -> f64 {
        widest(&self.table.heads.rows) + self.edge(Side::Columns, self.table.heads.columns.len())
    }

    pub fn tikz(&self) -> String {
        let mut commands = [self.rules(), self.covers(), self.labels(), self.cells(), self.arrows()].concat();
        let middle = length(self.edge(Side::Columns, self.table.heads.columns.len()) / 2.0);
        let title = escape(&self.table.title);
        commands.push(format!("\\node[head, above=0.2em, font=\\small\\bfseries] at ({middle},0 |- current bounding box.north) {{{title}}};"));
        format!(
            "\\begin{{tikzpicture}}[x=1em, y=-1em, baseline=0pt]\n  {}\n\\end{{tikzpicture}}",
            commands.join("\n  ")
        )
    }

    fn edge(&self, side: Side, index: usize) -> f64 {
        match side {
            Side::Rows => index as f64 * self.row_height,
            Side::Columns => self.edges[index],
        }
    }

    fn centre(&self, side: Side, index: usize) -> f64 {
        (self.edge(side, index) + self.edge(side, index + 1)) / 2.0
    }

    /// A stroke along a row or a column at `across`, which passes `cells` cells and `extra` at each end.
    fn stroke(&self, side: Side, across: f64, cells: usize, extra: f64) -> String {
        let [from, to] = [0.0 - extra, self.edge(side.other(), cells) + extra].map(|along| point(side, across, along));
        format!("{from} -- {to}")
    }

    fn rules(&self) -> Vec<String> {
        let Table { heads, body, .. } = self.table;
        let (mut grid, mut rules) = (Vec::new(), Vec::new());
        for side in Side::BOTH {
            for index in 0..=heads[side].len() {
                let cells = if index <= body[side] { heads[side.other()].len() } else { body[side.other()] };
                let strokes = if index == 0 || index == body[side] { &mut rules } else { &mut grid };
                strokes.push(self.stroke(side, self.edge(side, index), cells, 0.0));
            }
        }
        vec![format!("\\draw[grid] {};", grid.join(" ")), format!("\\draw[rule] {};", rules.join(" "))]
    }

    fn heads(&self) -> impl Iterator<Item = (Side, usize, &Head)> {
        Side::BOTH
            .into_iter()
            .flat_map(|side| self.table.heads[side].iter().enumerate().map(move |(index, head)| (side, index, head)))
    }

    fn covers(&self) -> Vec<String> {
        let line = |(side, index, _): (Side, usize, &Head)| {
            format!(
                "\\draw[cover] {};",
                self.stroke(side, self.centre(side, index), self.table.body[side.other()], OVERSHOOT)
            )
        };
        self.heads().filter(|(.., head)| head.is_covered).map(line).collect()
    }

    fn labels(&self) -> Vec<String> {
        let label = |(side, index, head): (Side, usize, &Head)| {
            let is_margin = index >= self.table.body[side];
            let placing = match side {
                Side::Rows => "left",
                Side::Columns if self.is_slanted => "rotate=50, right",
                Side::Columns => "above",
            };
            let (style, place) =
                (if is_margin { "margin" } else { "head" }, point(side, self.centre(side, index), -0.3));
            format!("\\node[{style}, {placing}] at {place} {{{}}};", escape(&head.ticked_label()))
        };
        self.heads().map(label).collect()
    }

    /// One line of source for each row.
    fn cells(&self) -> Vec<String> {
        let node = |row: usize, column: usize, cell: &Cell| {
            let place = point(Side::Rows, self.centre(Side::Rows, row), self.centre(Side::Columns, column));
            let style = Some(style(cell.mark)).filter(|style| !style.is_empty()).map(|style| format!("[{style}]"));
            let name = self.table.path.contains(&(row, column)).then(|| format!(" (c{row}-{column})"));
            format!("{place} node{}{} {{{}}}", style.unwrap_or_default(), name.unwrap_or_default(), entry(cell))
        };
        let rows = self.table.cells.iter().enumerate().map(|(row, cells)| {
            let filled = cells
                .iter()
                .enumerate()
                .filter(|(column, cell)| cell.entry != Entry::Blank || self.table.path.contains(&(row, *column)));
            filled.map(|(column, cell)| node(row, column, cell)).collect::<Vec<_>>().join(" ")
        });
        // A path goes behind the numbers that it passes.
        let options = if self.table.path.is_empty() { "" } else { "[nodes={fill=white}]" };
        rows.filter(|nodes| !nodes.is_empty()).map(|nodes| format!("\\path{options} {nodes};")).collect()
    }

    fn arrows(&self) -> Vec<String> {
        let arrow = |pair: &[(usize, usize)]| {
            format!(
                "\\scoped[on background layer] \\draw[stones] (c{}-{}) -- (c{}-{});",
                pair[0].0, pair[0].1, pair[1].0, pair[1].1
            )
        };
        self.table.path.windows(2).filter(|pair| pair[0] != pair[1]).map(arrow).collect()
    }
}

/// The name that the preamble gives to a mark's style.
pub fn style(mark: Mark) -> &'static str {
    match mark {
        Mark::None => "",
        Mark::Chosen => "chosen",
        Mark::Key => "key",
        Mark::Lowered => "lowered",
        Mark::Raised => "raised",
        Mark::Plus => "plus",
        Mark::Minus => "minus",
        Mark::Leaving => "leaving",
        Mark::Spent => "spent",
        Mark::Alert => "alarm",
    }
}

pub fn entry(cell: &Cell) -> String {
    number(&cell.entry.brief())
}

/// The point at `across` on a side's own axis, and `along` its line.
fn point(side: Side, across: f64, along: f64) -> String {
    let (x, y) = side.pick((along, across), (across, along));
    format!("({},{})", length(x), length(y))
}

fn length(ems: f64) -> f64 {
    (ems * 100.0).round() / 100.0
}

fn cell_width(cell: &Cell) -> f64 {
    let width = |character| match character {
        'e' => 1.4,
        '+' | 'M' | '≈' => 1.2,
        '-' => 0.9,
        _ => 0.5,
    };
    cell.entry.brief().chars().map(width).sum::<f64>() + 1.4
}

/// A character that the fonts lack is spelled out, which takes more room.
fn label_width(head: &Head) -> f64 {
    let letters = deunicode::deunicode(&head.label).len().max(head.ticked_label().width());
    letters as f64 * LETTER_WIDTH + 0.6
}

fn widest(heads: &[Head]) -> f64 {
    heads.iter().map(label_width).fold(0.0, f64::max)
}
