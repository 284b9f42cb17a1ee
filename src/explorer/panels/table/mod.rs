//! A marked table on screen: numbers while they fit, then a scrolling window, then a heat map.

mod grid;
mod heat_map;
mod numbers;

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use crate::explain::{Entry, Heat, Margin, MarkedTable};
use crate::explorer::hits::Hits;
use crate::explorer::paint::{Painter, put, width};
use crate::explorer::theme::Role;
use crate::problem::{Problem, Sides};
use grid::Grid;

/// A table up to this long opens as numbers even if it has to scroll.
const LONGEST_SCROLLED: usize = 20;

/// The part of a table that is looked at. It lasts from frame to frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Window {
    /// The first row and column shown as numbers.
    pub first: Sides<usize>,
    /// The zoom that the last frame used.
    pub zoom: usize,
    /// How many cells the cursor should move to be seen to move.
    pub stride: usize,
}

/// The zoom at which a table is shown as numbers. Zero is the whole heat map, and each level shows a quarter of its width.
pub fn deepest_zoom(size: Sides<usize>) -> usize {
    (1..).find(|&zoom| span_at(size, zoom) <= LONGEST_SCROLLED / 2).unwrap_or(1)
}

/// How many lines of the longer side a heat map covers.
fn span_at(size: Sides<usize>, zoom: usize) -> usize {
    size.rows.max(size.columns) >> (2 * zoom)
}

pub fn may_be_a_heat_map(size: Sides<usize>) -> bool {
    size.rows.max(size.columns) > LONGEST_SCROLLED
}

/// A plan alone, with no margins, cursor or scrolling.
pub fn draw_plan(table: &MarkedTable<'_>, problem: &Problem, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let margins = Sides::default();
    let panel = TablePanel { is_plan: true, ..TablePanel::new(table, &margins, problem, painter) };
    let fits = panel.whole_size().is_some_and(|size| size.width <= area.width && size.height <= area.height);
    TablePanel { zoom: (!fits).then_some(0), ..panel }.draw(area, &mut Window::default(), &mut Hits::default(), buffer);
}

#[derive(Clone, Copy)]
pub struct TablePanel<'a> {
    pub table: &'a MarkedTable<'a>,
    pub margins: &'a Sides<Vec<Margin<'a>>>,
    /// A plan is masses: its numbers sit on their heat, and its margins give way before it scrolls.
    pub is_plan: bool,
    pub problem: &'a Problem,
    /// One past the last row or column is the margin of masses.
    pub cursor: Option<Sides<usize>>,
    /// `None` leaves it to the size.
    pub zoom: Option<usize>,
    /// Whether numbers and headings are shortened to save columns.
    pub is_terse: bool,
    pub painter: &'a Painter,
}

impl<'a> TablePanel<'a> {
    pub fn new(
        table: &'a MarkedTable<'a>,
        margins: &'a Sides<Vec<Margin<'a>>>,
        problem: &'a Problem,
        painter: &'a Painter,
    ) -> Self {
        TablePanel { table, margins, is_plan: false, problem, cursor: None, zoom: None, is_terse: false, painter }
    }

    /// The least area, frame included, that shows every number, if the table is small enough to ask.
    pub fn whole_size(&self) -> Option<Size> {
        let frame = Size::new(self.painter.frame_height(), self.painter.frame_height());
        Grid::least_size(self).map(|size| Size::new(size.width + frame.width, size.height + frame.height))
    }

    pub fn draw(&self, area: Rect, window: &mut Window, hits: &mut Hits, buffer: &mut Buffer) {
        let inner = self.painter.panel(&self.table.title, area, buffer);
        if inner.is_empty() {
            return;
        }
        let size = self.table.size;
        let deepest = deepest_zoom(size);
        let could_fit = size.rows < inner.height.into() && size.columns < usize::from(inner.width) / 3;
        let is_short = !may_be_a_heat_map(size);
        let grid = match self.zoom {
            Some(zoom) => (zoom >= deepest).then(|| Grid::fit(self, inner, window.first)),
            None => (is_short || could_fit)
                .then(|| Grid::fit(self, inner, window.first))
                .filter(|grid| is_short || grid.is_whole(size)),
        };
        match grid {
            Some(grid) => {
                *window = Window { first: Sides::from_fn(|side| grid.shown[side].start), zoom: deepest, stride: 1 };
                numbers::draw(self, &grid, hits, buffer);
                let arrows = grid.arrows_to_hidden_cells(size);
                put(
                    buffer,
                    area,
                    area.right().saturating_sub(width(&arrows) + 1),
                    area.y,
                    &arrows,
                    self.painter.style(Role::Key),
                );
            }
            None => {
                window.zoom = self.zoom.unwrap_or(0);
                // Each wording that fits is drawn over the shorter one before it.
                for note in heat_map::draw(self, inner, window, hits, buffer).into_iter().flatten() {
                    self.painter.aside(&note, area, buffer);
                }
            }
        }
    }

    fn text_of(&self, entry: &Entry) -> String {
        self.painter.text(&if self.is_terse { entry.terse() } else { entry.brief() }).into_owned()
    }

    fn heading_of(&self, margin: &Margin<'_>) -> String {
        match self.painter.text(margin.heading) {
            long if self.is_terse && long.len() > 6 => format!("{long:.3}."),
            heading => heading.into_owned(),
        }
    }

    /// Whether every cell has some mass, so that the numbers sit on tiles of heat.
    fn is_dense_plan(&self) -> bool {
        self.is_plan && matches!(self.table.heat, Heat::Rows(_))
    }

    /// The cell to keep in view.
    fn followed(&self) -> Option<Sides<usize>> {
        let cell = self.cursor.or(self.table.focus.map(|(rows, columns)| Sides { rows, columns }))?;
        Some(Sides::from_fn(|side| cell[side].min(self.table.size[side] - 1)))
    }
}
