//! Where a table's labels, cells and margins go in an area, and which of them fit.

use std::ops::Range;

use ratatui::layout::{Rect, Size};

use super::TablePanel;
use crate::explain::{Cell, Margin};
use crate::explorer::paint::{cells, width};
use crate::problem::{Side, Sides};

const LONGEST_LABEL: u16 = 16;

pub struct Grid {
    pub area: Rect,
    pub shown: Sides<Range<usize>>,
    /// The top left of the row labels' heading.
    pub x: u16,
    pub y: u16,
    pub label_width: u16,
    pub column_width: u16,
    /// The width of the widest number.
    pub number_width: u16,
    /// Screen rows from one table row to the next.
    pub pitch: u16,
    /// Screen rows from the labels to the first row, and from the last row to the foot margins.
    lead: u16,
    tail: u16,
    /// The widths of the margins that are shown at the right.
    pub right_margins: Vec<u16>,
    /// How many margins are shown at the foot.
    pub foot_margins: usize,
}

impl Grid {
    pub fn least_size(panel: &TablePanel<'_>) -> Option<Size> {
        let size = panel.table.size;
        if size.rows.max(size.columns) > 2 * super::LONGEST_SCROLLED {
            return None;
        }
        let rows = 0..size.rows;
        let feet = panel.margins.columns.len();
        let number = (0..size.columns).map(|column| number_width(panel, &rows, column, feet)).max()?;
        let column = (number + marks_width(panel)).max(longest_label(panel, Side::Columns, 0..size.columns).min(8) + 1);
        let around = label_width(panel, &rows, feet) + margin_widths(panel, &rows).iter().sum::<u16>();
        Some(Size::new(around.saturating_add(column.saturating_mul(cells(size.columns))), cells(1 + size.rows + feet)))
    }

    /// Lays out as much of the table as fits, from `first` or as near it as keeps the followed cell in view.
    pub fn fit(panel: &TablePanel<'_>, area: Rect, first: Sides<usize>) -> Grid {
        let size = panel.table.size;
        let followed = panel.followed();
        let on_margin = |side: Side| panel.cursor.is_some_and(|cursor| cursor[side] == size[side]);
        let gives_way = |side: Side| panel.is_plan && !on_margin(side);

        let body_height = usize::from(area.height - 1);
        let spare_rows = if gives_way(Side::Rows) { body_height.saturating_sub(size.rows) } else { body_height / 2 };
        let foot_margins = panel.margins.columns.len().min(spare_rows);
        let row_count = (body_height - foot_margins).min(size.rows);
        let rows = window(first.rows, row_count, size.rows, followed.map(|cell| cell.rows));

        let label_width = label_width(panel, &rows, foot_margins).min((area.width / 4).max(3));
        let room = area.width.saturating_sub(label_width);
        let mut right_margins = margin_widths(panel, &rows);
        let (columns, number_width, room) = loop {
            let left = room.saturating_sub(right_margins.iter().sum());
            let (columns, number_width) = fit_columns(panel, &rows, first.columns, left, foot_margins);
            let is_crowded = if gives_way(Side::Columns) { columns.len() < size.columns } else { left < room / 3 };
            if !is_crowded || right_margins.pop().is_none() {
                break (columns, number_width, left);
            }
        };

        // Tiles of heat reach half-way into the gaps, so they need the gap above and below as well.
        let outer_gaps = |pitch: u16| if panel.is_dense_plan() || pitch > 2 { 2 * (pitch / 2) } else { 0 };
        let height_at = |pitch: u16| 2 + pitch * (cells(rows.len()).max(1) - 1) + cells(foot_margins);
        let pitch = (2..=4)
            .rev()
            .find(|&pitch| rows.len() == size.rows && height_at(pitch) + outer_gaps(pitch) <= area.height)
            .unwrap_or(1);
        let gaps = area.height.saturating_sub(height_at(pitch)).min(2 * (pitch / 2));
        let (lead, tail) = (1 + gaps / 2, 1 + gaps.div_ceil(2));

        let count = cells(columns.len()).max(1);
        let longest_heading = longest_label(panel, Side::Columns, columns.clone());
        let comfortable = (number_width + 3 * pitch.max(2)).max(longest_heading + 2);
        let least = (number_width + marks_width(panel)).max(longest_heading + 1);
        // What the numbers do not need goes first to the air round them and the margins.
        let air = (room.saturating_sub(count * least)).min(3);
        let column_width = ((room - air) / count).min(comfortable);
        if let Some(first) = right_margins.first_mut().filter(|_| air > 0) {
            *first += 1;
        }
        let used_height = height_at(pitch);
        let used_width = label_width + count * column_width + right_margins.iter().sum::<u16>();
        Grid {
            area,
            shown: Sides { rows, columns },
            x: area.x + area.width.saturating_sub(used_width) / 2,
            y: area.y + area.height.saturating_sub(used_height + gaps) / 2,
            label_width,
            column_width,
            number_width: number_width.min(column_width.saturating_sub(1)),
            pitch,
            lead,
            tail,
            right_margins,
            foot_margins,
        }
    }

    pub fn is_whole(&self, size: Sides<usize>) -> bool {
        Side::BOTH.into_iter().all(|side| self.shown[side].len() == size[side])
    }

    pub fn arrows_to_hidden_cells(&self, size: Sides<usize>) -> String {
        let Sides { rows, columns } = &self.shown;
        let ways = [
            (columns.start > 0, "◂"),
            (rows.start > 0, "▴"),
            (rows.end < size.rows, "▾"),
            (columns.end < size.columns, "▸"),
        ];
        let arrows: String = ways.iter().filter(|(hidden, _)| *hidden).map(|(_, arrow)| *arrow).collect();
        if arrows.is_empty() { arrows } else { format!(" {arrows} ") }
    }

    /// The left edge of a column, which is clamped to the window and may be one past it.
    pub fn column_x(&self, column: usize) -> u16 {
        self.x + self.label_width + self.place(Side::Columns, column) * self.column_width
    }

    /// The screen row of a table row, which is clamped to the window and may be one past it.
    pub fn row_y(&self, row: usize) -> u16 {
        self.y + self.lead + self.place(Side::Rows, row) * self.pitch
    }

    /// The screen row of the first foot margin.
    pub fn foot_y(&self) -> u16 {
        self.row_y(self.shown.rows.end.saturating_sub(1)) + self.tail
    }

    /// One past a column's last digit.
    pub fn number_end(&self, column: usize) -> u16 {
        self.column_x(column)
            + (self.column_width + self.number_width).div_ceil(2).min(self.column_width.saturating_sub(1))
    }

    /// The middle of a column's numbers.
    pub fn centre_x(&self, column: usize) -> u16 {
        self.number_end(column).saturating_sub(self.number_width.div_ceil(2))
    }

    /// Where a line or a loop runs down a column: through the last digits, which every number has.
    pub fn stroke_x(&self, column: usize) -> u16 {
        self.number_end(column).saturating_sub(1)
    }

    fn place(&self, side: Side, line: usize) -> u16 {
        let shown = &self.shown[side];
        cells(line.clamp(shown.start, shown.end) - shown.start)
    }
}

/// `count` of `total` lines, starting as near `first` as includes `followed`.
fn window(first: usize, count: usize, total: usize, followed: Option<usize>) -> Range<usize> {
    let first = followed.map_or(first, |line| first.min(line).max((line + 1).saturating_sub(count.max(1))));
    let first = first.min(total - count);
    first..first + count
}

/// The columns that fit in `room`, and their widest number. How many fit depends on which they are, so the
/// count only falls until the window holds.
fn fit_columns(
    panel: &TablePanel<'_>,
    rows: &Range<usize>,
    first: usize,
    room: u16,
    feet: usize,
) -> (Range<usize>, u16) {
    let (total, marks) = (panel.table.size.columns, marks_width(panel));
    let followed = panel.followed().map(|cell| cell.columns);
    let fitting = |columns: Range<usize>, number: u16| {
        let label =
            if total > super::LONGEST_SCROLLED { longest_label(panel, Side::Columns, columns).min(6) } else { 0 };
        usize::from(room / (number + marks).max(label + 1)).clamp(1, total)
    };
    let probe = followed.unwrap_or(first).min(total - 1);
    let mut count = fitting(probe..probe + 1, number_width(panel, rows, probe, feet));
    loop {
        let columns = window(first, count, total, followed);
        let number = columns.clone().map(|column| number_width(panel, rows, column, feet)).max().unwrap_or(1);
        match fitting(columns.clone(), number) {
            fits if fits >= count => return (columns, number),
            fits => count = fits,
        }
    }
}

/// A bracket each side, and a gap where a line or a loop has to pass. Tiles of heat need no brackets.
fn marks_width(panel: &TablePanel<'_>) -> u16 {
    if panel.is_dense_plan() {
        return 1;
    }
    2 + u16::from(!panel.table.lines.columns.is_empty() || !panel.table.path.corners.is_empty())
}

fn entry_width(panel: &TablePanel<'_>, cell: Cell) -> u16 {
    width(&panel.text_of(&cell.entry))
}

fn number_width(panel: &TablePanel<'_>, rows: &Range<usize>, column: usize, feet: usize) -> u16 {
    let body = rows.clone().map(|row| (panel.table.cell)(row, column));
    let feet = panel.margins.columns[..feet].iter().map(|margin| (margin.cell)(column));
    body.chain(feet).map(|cell| entry_width(panel, cell)).fold(1, u16::max)
}

fn longest_label(panel: &TablePanel<'_>, side: Side, lines: Range<usize>) -> u16 {
    lines.map(|line| width(&panel.painter.text(&panel.problem.label(side, line)))).fold(1, u16::max).min(LONGEST_LABEL)
}

/// The longest row label or foot heading, and a place for a tick.
fn label_width(panel: &TablePanel<'_>, rows: &Range<usize>, feet: usize) -> u16 {
    let headings = panel.margins.columns[..feet].iter().map(|margin| width(&panel.heading_of(margin)));
    headings.fold(longest_label(panel, Side::Rows, rows.clone()), u16::max) + 1
}

fn margin_widths(panel: &TablePanel<'_>, rows: &Range<usize>) -> Vec<u16> {
    let widest = |margin: &Margin<'_>| {
        let heading = width(&panel.heading_of(margin));
        rows.clone().map(|row| entry_width(panel, (margin.cell)(row))).fold(heading, u16::max) + 2
    };
    panel.margins.rows.iter().map(widest).collect()
}
