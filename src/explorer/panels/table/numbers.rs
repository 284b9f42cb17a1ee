//! Paints a table's numbers with their labels, marks, lines and loops.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::{Grid, TablePanel};
use crate::explain::{Cell, Entry, Margin, Mark};
use crate::explorer::hits::{Hits, Target};
use crate::explorer::paint::{cells, put, width};
use crate::explorer::theme::Role;
use crate::problem::{Side, Sides};

pub fn draw(panel: &TablePanel<'_>, grid: &Grid, hits: &mut Hits, buffer: &mut Buffer) {
    let mut brush = Brush { panel, grid, hits, buffer };
    brush.labels();
    brush.lines();
    brush.path();
    brush.body();
    brush.margins();
}

fn role_of(mark: Mark) -> Role {
    match mark {
        Mark::None => Role::Text,
        Mark::Chosen | Mark::Plus => Role::Good,
        Mark::Key => Role::Key,
        Mark::Lowered => Role::Lowered,
        Mark::Raised => Role::Raised,
        Mark::Minus | Mark::Leaving | Mark::Alert => Role::Alert,
        Mark::Spent => Role::Faint,
    }
}

struct Brush<'a> {
    panel: &'a TablePanel<'a>,
    grid: &'a Grid,
    hits: &'a mut Hits,
    buffer: &'a mut Buffer,
}

impl Brush<'_> {
    fn put(&mut self, x: u16, y: u16, text: &str, style: Style) {
        put(self.buffer, self.grid.area, x, y, text, style);
    }

    fn hit(&mut self, area: Rect, target: Target) {
        self.hits.add(area.intersection(self.grid.area), target);
    }

    fn labels(&mut self) {
        let (panel, grid) = (self.panel, self.grid);
        for side in Side::BOTH {
            let room = side.pick(grid.label_width, grid.column_width).saturating_sub(1);
            let labels: Vec<_> = grid.shown[side].clone().map(|line| panel.problem.label(side, line)).collect();
            for (line, label) in grid.shown[side].clone().zip(panel.painter.clip_apart(&labels, room)) {
                let (x, y) = match side {
                    Side::Rows => (grid.x, grid.row_y(line)),
                    Side::Columns => {
                        let (left, length) = (grid.column_x(line), width(&label));
                        let centred = grid.centre_x(line).saturating_sub(length.saturating_sub(1) / 2);
                        (centred.min(left + grid.column_width - length).max(left + 1), grid.y)
                    }
                };
                let is_dummy = line >= panel.problem.count(side);
                let mut style =
                    panel.painter.style(if is_dummy { Role::Faint } else { side.pick(Role::Source, Role::Target) });
                if panel.cursor.is_some_and(|cursor| cursor[side] == line) {
                    style = style.add_modifier(Modifier::BOLD | Modifier::UNDERLINED);
                }
                self.put(x, y, &label, style);
                if panel.table.ticks[side].binary_search(&line).is_ok() {
                    self.put(x + width(&label), y, "✓", panel.painter.style(Role::Key));
                }
                self.hit(Rect::new(side.pick(x, grid.column_x(line)), y, room + 1, 1), Target::Label(side, line));
            }
        }
    }

    fn lines(&mut self) {
        let (table, grid) = (self.panel.table, self.grid);
        let style = self.panel.painter.style(Role::Line);
        let drawn =
            |side: Side| grid.shown[side].clone().filter(move |line| table.lines[side].binary_search(line).is_ok());
        let across = "━".repeat(usize::from(grid.column_width) * grid.shown.columns.len());
        for row in drawn(Side::Rows) {
            self.put(grid.column_x(0), grid.row_y(row), &across, style);
        }
        for column in drawn(Side::Columns) {
            // With no gap between rows, a line through the numbers would be hidden by them.
            let x = if grid.pitch > 1 { grid.stroke_x(column) } else { grid.column_x(column) };
            for y in grid.y + 1..grid.foot_y() {
                let crosses = self.buffer.cell((x, y)).is_some_and(|cell| cell.symbol() == "━");
                self.put(x, y, if crosses { "╋" } else { "┃" }, style);
            }
        }
    }

    fn path(&mut self) {
        let (path, grid) = (&self.panel.table.path, self.grid);
        let style = self.panel.painter.style(Role::Key).remove_modifier(Modifier::BOLD);
        let closing = path.corners.first().filter(|_| path.closed);
        for (&(row, column), &(next_row, next_column)) in
            path.corners.iter().zip(path.corners.iter().skip(1).chain(closing))
        {
            if row == next_row && grid.shown.rows.contains(&row) {
                let x = |column| match grid.shown.columns.contains(&column) {
                    true => grid.stroke_x(column),
                    false => grid.column_x(column),
                };
                let (left, right) = (x(column.min(next_column)), x(column.max(next_column)));
                self.put(left, grid.row_y(row), &"─".repeat((right - left).into()), style);
            } else if column == next_column && grid.shown.columns.contains(&column) {
                let top =
                    if row.min(next_row) < grid.shown.rows.start { grid.y } else { grid.row_y(row.min(next_row)) };
                for y in top + 1..grid.row_y(row.max(next_row)).min(grid.foot_y()) {
                    self.put(grid.stroke_x(column), y, "│", style);
                }
            }
        }
    }

    fn body(&mut self) {
        let (panel, grid) = (self.panel, self.grid);
        let Sides { rows, columns } = grid.shown.clone();
        let places = || rows.clone().flat_map(|row| columns.clone().map(move |column| (row, column)));
        let body: Vec<Cell> = places().map(|(row, column)| (panel.table.cell)(row, column)).collect();
        let levels = self.heat_levels(&body);
        if let Some(levels) = levels.as_ref().filter(|_| self.has_fills()) {
            self.fill(levels);
        }
        for (index, ((row, column), cell)) in places().zip(body).enumerate() {
            let level = levels.as_ref().and_then(|levels| levels[index]);
            self.entry(cell, Sides { rows: row, columns: column }, grid.number_end(column), grid.row_y(row), level);
            let top = grid.row_y(row) - (grid.pitch - 1) / 2;
            let target = Target::Cells(Sides { rows: row..row + 1, columns: column..column + 1 });
            self.hit(Rect::new(grid.column_x(column), top, grid.column_width, grid.pitch), target);
        }
    }

    fn has_fills(&self) -> bool {
        self.panel.painter.heat(0.0).is_some() && !self.panel.painter.is_ascii()
    }

    /// For a dense plan, each cell's mass against the largest in view.
    fn heat_levels(&self, body: &[Cell]) -> Option<Vec<Option<f64>>> {
        let masses = || body.iter().map(|cell| cell.entry.to_f64().map(|mass| mass.min(f64::MAX)));
        let largest = masses().flatten().fold(f64::MIN_POSITIVE, f64::max);
        self.panel.is_dense_plan().then(|| masses().map(|mass| Some(mass? / largest)).collect())
    }

    /// Tiles that meet half-way between the rows of numbers.
    fn fill(&mut self, levels: &[Option<f64>]) {
        let grid = self.grid;
        let (rows, columns, pitch) = (grid.shown.rows.len(), grid.shown.columns.len(), usize::from(grid.pitch));
        let top = grid.row_y(0) - grid.pitch / 2;
        let area =
            Rect::new(grid.column_x(0), top, grid.column_width * cells(columns), cells(rows * pitch + 1 - pitch % 2));
        self.panel.painter.picture(area.intersection(grid.area), self.buffer, |x, y| {
            let row = y.checked_sub(1 - pitch % 2)? / (2 * pitch);
            *levels.get(row * columns + x / usize::from(grid.column_width))?
        });
    }

    fn margins(&mut self) {
        let (panel, grid) = (self.panel, self.grid);
        let (size, faint) = (panel.table.size, panel.painter.style(Role::Faint));
        // Only a margin of masses can hold the cursor.
        let place = |side: Side, margin: &Margin<'_>| if margin.holds_masses { size[side] } else { usize::MAX };
        let mut x = grid.column_x(usize::MAX);
        for (margin, &room) in panel.margins.rows.iter().zip(&grid.right_margins) {
            let (heading, column) = (panel.heading_of(margin), place(Side::Columns, margin));
            self.put(x + room - 1 - width(&heading), grid.y, &heading, faint);
            for row in grid.shown.rows.clone() {
                let cell = Sides { rows: row, columns: column };
                self.margin_entry((margin.cell)(row), cell, Rect::new(x, grid.row_y(row), room, 1), x + room - 1);
            }
            x += room;
        }
        for (index, margin) in panel.margins.columns[..grid.foot_margins].iter().enumerate() {
            let (y, row) = (grid.foot_y() + cells(index), place(Side::Rows, margin));
            self.put(grid.x, y, &panel.painter.clip(&panel.heading_of(margin), grid.label_width), faint);
            for column in grid.shown.columns.clone() {
                let area = Rect::new(grid.column_x(column), y, grid.column_width, 1);
                self.margin_entry(
                    (margin.cell)(column),
                    Sides { rows: row, columns: column },
                    area,
                    grid.number_end(column),
                );
            }
        }
    }

    fn margin_entry(&mut self, cell: Cell, place: Sides<usize>, area: Rect, end: u16) {
        if cell.entry != Entry::Blank {
            self.entry(cell, place, end, area.y, None);
        }
        if place.rows.max(place.columns) < usize::MAX {
            self.hit(area, Target::Cells(Sides::from_fn(|side| place[side]..place[side] + 1)));
        }
    }

    /// Writes a cell whose number ends at `end`.
    fn entry(&mut self, cell: Cell, place: Sides<usize>, end: u16, y: u16, level: Option<f64>) {
        let (panel, painter) = (self.panel, self.panel.painter);
        let in_body = Side::BOTH.into_iter().all(|side| place[side] < panel.table.size[side]);
        let ((mut before, mut after), mut role) = (cell.mark.glyphs(), role_of(cell.mark));
        let is_blank = cell.entry == Entry::Blank
            || (panel.is_plan && cell.mark == Mark::Spent && cell.entry.to_f64() == Some(0.0));
        let text = if is_blank { "·".to_owned() } else { panel.text_of(&cell.entry) };
        let text = painter.clip(&text, if in_body { self.grid.number_width } else { u16::MAX });
        let (x, has_cursor) = (end.saturating_sub(width(&text)), panel.cursor == Some(place));
        if cell.mark == Mark::None {
            let is_covered =
                Side::BOTH.into_iter().any(|side| panel.table.lines[side].binary_search(&place[side]).is_ok());
            role = match &cell.entry {
                Entry::Blank | Entry::Forbidden => Role::Faint,
                _ if !in_body => Role::Accent,
                _ if is_covered => Role::Line,
                _ => role,
            };
            // A dot, or any ASCII shade, would read as part of the number.
            let shade = level.filter(|_| !self.has_fills() && !painter.is_ascii()).map(|level| painter.shade(level));
            before = shade.filter(|shade| *shade != "·").unwrap_or(before);
        }
        let is_on_stroke =
            self.buffer.cell((x, y)).is_some_and(|under| matches!(under.symbol(), "─" | "│" | "━" | "┃"));
        if is_blank && before.is_empty() && after.is_empty() && is_on_stroke && !has_cursor {
            return;
        }
        let mut style =
            level.filter(|_| self.has_fills()).and_then(|level| painter.heat(level)).unwrap_or(painter.style(role));
        if has_cursor {
            style = painter.selected();
            if cell.mark == Mark::None {
                (before, after) = ("▸", "◂");
            }
        }
        self.put(x.saturating_sub(width(before)), y, &format!("{before}{text}{after}"), style);
    }
}
