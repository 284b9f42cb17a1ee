//! A table with a lecturer's marks on it. Cells are derived when asked for, so a window onto a huge table is cheap.

use super::Entry;
use crate::problem::{Problem, Sides};

/// What the step says about a cell. Each mark has its own glyph in every renderer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    None,
    /// Boxed: an independent zero, an assigned pair, a basic cell.
    Chosen,
    /// The one that the next move turns on: a minimum, delta, the entering cell.
    Key,
    /// This step made it smaller.
    Lowered,
    /// This step made it larger, as at a crossing of two lines.
    Raised,
    /// A corner of a loop or path that gains.
    Plus,
    /// A corner of a loop or path that loses.
    Minus,
    /// The minus corner that runs out first.
    Leaving,
    /// Faded: in a line that is used up, or an empty cell of a plan.
    Spent,
    /// Something is wrong here: a slip, a kernel entry that underflows, a stuck line.
    Alert,
}

impl Mark {
    /// What stands before and after a number with this mark, in plain text.
    pub fn glyphs(self) -> (&'static str, &'static str) {
        match self {
            Mark::None | Mark::Spent => ("", ""),
            Mark::Chosen => ("[", "]"),
            Mark::Key => ("‹", "›"),
            Mark::Lowered => ("", "↓"),
            Mark::Raised => ("", "↑"),
            Mark::Plus => ("", "+"),
            Mark::Minus => ("", "−"),
            Mark::Leaving => ("‹", "›−"),
            Mark::Alert => ("", "!"),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub entry: Entry,
    pub mark: Mark,
}

impl Cell {
    pub fn new(entry: impl Into<Entry>, mark: Mark) -> Self {
        Cell { entry: entry.into(), mark }
    }

    pub fn plain(entry: impl Into<Entry>) -> Self {
        Cell::new(entry, Mark::None)
    }
}

/// An extra column at the right (one cell a row) or an extra row at the foot (one cell a column).
pub struct Margin<'a> {
    pub heading: &'static str,
    pub cell: Box<dyn Fn(usize) -> Cell + 'a>,
    /// Whether these are the problem's own supplies or demands.
    pub holds_masses: bool,
}

impl<'a> Margin<'a> {
    pub fn new(heading: &'static str, cell: impl Fn(usize) -> Cell + 'a) -> Self {
        Margin { heading, cell: Box::new(cell), holds_masses: false }
    }

    pub fn of_masses(heading: &'static str, cell: impl Fn(usize) -> Cell + 'a) -> Self {
        Margin { holds_masses: true, ..Margin::new(heading, cell) }
    }
}

/// Fills a slice with one row of a table.
pub type RowFiller<'a> = Box<dyn Fn(usize, &mut [f64]) + Sync + 'a>;

/// A table's numbers in bulk, for heat maps and links.
pub enum Heat<'a> {
    /// Every cell, a row at a time, with +inf where forbidden.
    Rows(RowFiller<'a>),
    /// `(row, column, value)` for the few cells that are not zero.
    Sparse(Vec<(usize, usize, f64)>),
}

/// Cells joined in order, each sharing a row or a column with the next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    pub corners: Vec<(usize, usize)>,
    /// A stepping-stone loop returns to its first corner; an augmenting path does not.
    pub closed: bool,
}

pub struct MarkedTable<'a> {
    pub title: String,
    /// The numbers of rows and columns, dummies included; [`crate::Problem::label`] names them.
    pub size: Sides<usize>,
    pub cell: Box<dyn Fn(usize, usize) -> Cell + 'a>,
    pub heat: Heat<'a>,
    /// `margins.rows` stand at the right and `margins.columns` at the foot.
    pub margins: Sides<Vec<Margin<'a>>>,
    /// The rows and columns that have a line through them, in increasing order.
    pub lines: Sides<Vec<usize>>,
    /// The rows and columns that are ticked at their labels, in increasing order.
    pub ticks: Sides<Vec<usize>>,
    pub path: Path,
    /// The cell that a scrolling window should bring into view.
    pub focus: Option<(usize, usize)>,
}

impl<'a> MarkedTable<'a> {
    /// The costs as the user gave them.
    pub fn of_costs(problem: &'a Problem) -> Self {
        let fill = |row: usize, costs: &mut [f64]| {
            for (column, cost) in costs.iter_mut().enumerate() {
                *cost = problem.cost(row, column).map_or(f64::INFINITY, |cost| cost.to_f64());
            }
        };
        let cell = |row, column| Cell::plain(problem.cost(row, column));
        MarkedTable::new("Costs", problem.shape(), cell, Heat::Rows(Box::new(fill)))
    }

    /// A table with no margins, lines, ticks or path.
    pub fn new(
        title: impl Into<String>,
        (rows, columns): (usize, usize),
        cell: impl Fn(usize, usize) -> Cell + 'a,
        heat: Heat<'a>,
    ) -> Self {
        let (margins, lines, ticks, path, focus) = Default::default();
        let size = Sides { rows, columns };
        MarkedTable { title: title.into(), size, cell: Box::new(cell), heat, margins, lines, ticks, path, focus }
    }

    /// The same table, with the marks that `mark` gives in place of its own.
    pub fn marking(mut self, mark: impl Fn((usize, usize)) -> Option<Mark> + 'a) -> Self {
        let cell = self.cell;
        self.cell = Box::new(move |row, column| {
            let plain = cell(row, column);
            Cell { mark: mark((row, column)).unwrap_or(plain.mark), ..plain }
        });
        self
    }
}
