//! How the fewest lines are found: box independent zeros, repair dead ends, then tick rows and columns.

use super::reduced_table;
use crate::explain::words::{self, Story, agree, capitalised, count};
use crate::explain::{Mark, Path, Scene};
use crate::problem::{Number, Problem, Side, Sides};
use crate::step::hungarian::Hungarian;
use crate::step::{CellSet, Forest, Matching, Place};

/// Repairs, and rounds of ticking, after this many of each are told together on one page.
const TOLD_SINGLY: usize = 6;

/// The marks of one page.
#[derive(Clone)]
struct Board {
    boxed: Matching,
    /// Zeros that the page points at.
    keys: Vec<Place>,
    /// An augmenting path.
    path: Vec<Place>,
    ticks: Sides<Vec<usize>>,
    lines: Sides<Vec<usize>>,
}

/// Works through a cover, keeping a page for each thing done.
struct Lesson<'a> {
    problem: &'a Problem,
    zeros: &'a CellSet,
    board: Board,
    pages: Vec<(Story, Board)>,
}

pub fn page<N: Number>(state: &Hungarian<N>, index: usize) -> Option<Scene<'_>> {
    let (keys, path, ticks, lines) = Default::default();
    let board = Board { boxed: state.earlier_matching().clone(), keys, path, ticks, lines };
    let zeros = state.zeros();
    let mut lesson = Lesson { problem: state.costs().problem(), zeros: &zeros, board, pages: Vec::new() };
    lesson.box_zeros();
    lesson.repair();
    lesson.tick();
    lesson.draw(&state.cover().lines());

    let (story, Board { boxed, keys, path, ticks, lines }) = lesson.pages.into_iter().nth(index)?;
    let (corners, shown) = (path.clone(), boxed.clone());
    let focus = path.first().or(keys.first()).copied();
    let mut table = reduced_table(state, move |place, entry| match entry.is_zero() {
        true if path.contains(&place) => {
            if shown.contains(place) {
                Mark::Minus
            } else {
                Mark::Plus
            }
        }
        true if shown.contains(place) => Mark::Chosen,
        true if keys.contains(&place) => Mark::Key,
        _ => Mark::None,
    });
    (table.path, table.ticks, table.lines, table.focus) = (Path { corners, closed: false }, ticks, lines, focus);
    Some(super::page(state, story, table, &boxed))
}

impl Lesson<'_> {
    fn show(&mut self, title: &str, sentences: Vec<String>) {
        self.pages.push(((title.to_owned(), sentences), self.board.clone()));
        self.board.keys.clear();
        self.board.path.clear();
    }

    fn unboxed_rows(&self) -> Vec<usize> {
        self.board.boxed.unpaired(Side::Rows).collect()
    }

    fn rows(&self, rows: &[usize]) -> String {
        words::lines(self.problem, Side::Rows, rows)
    }

    fn box_zeros(&mut self) {
        let kept = self.board.boxed.size();
        let added = self.board.boxed.choose_greedily(self.zeros);
        let method = match kept {
            0 => "In each row in turn, box the first zero whose column has no box".to_owned(),
            _ => format!(
                "Keep the {} from last time, and in each other row, box the first zero whose column has no box",
                agree(kept, "box".to_owned(), format!("{kept} boxes"))
            ),
        };
        let outcome = match self.unboxed_rows().as_slice() {
            [] => "Every row has a box.".to_owned(),
            rows => format!("{} {} left without one.", capitalised(&self.rows(rows)), agree(rows.len(), "is", "are")),
        };
        let sentences = vec![
            "Zeros that share no row or column each need a line of their own, so first find as many as possible."
                .into(),
            match added.as_slice() {
                [] => format!("{method}; there is no such zero."),
                added => format!("{method}: {}.", words::cells(self.problem, added)),
            },
            outcome,
        ];
        self.show("Box independent zeros", sentences);
    }

    fn repair(&mut self) {
        let mut told = 0;
        while told < TOLD_SINGLY {
            let forest = Forest::grow(self.zeros, &self.board.boxed);
            if forest.ends.is_empty() {
                return;
            }
            for &end in forest.ends.iter().take(TOLD_SINGLY - told) {
                self.repair_along(forest.path(&self.board.boxed, end));
                told += 1;
            }
        }
        let before = self.board.boxed.size();
        self.board.boxed.complete(self.zeros);
        let after = self.board.boxed.size();
        if after > before {
            let repairs = count(after - before, "more dead end");
            self.show("Repair the rest", vec![format!("Repairing {repairs} in the same way makes {after} boxes.")]);
        }
    }

    fn repair_along(&mut self, path: Vec<Place>) {
        let (problem, (row, _), (_, column)) = (self.problem, path[0], path[path.len() - 1]);
        let (row, column) = (words::line(problem, Side::Rows, row), words::line(problem, Side::Columns, column));
        let [gained, lost] = [0, 1].map(|first| Vec::from_iter(path.iter().copied().skip(first).step_by(2)));
        self.board.path.clone_from(&path);
        let sentences = vec![
            format!("{} is at a dead end: each of its zeros is in a column that has a box.", capitalised(&row)),
            format!(
                "From its zero at {}, go along the column to the box, then along that row to another zero, and so on.",
                words::cell(problem, path[0])
            ),
            format!("This path ends in {column}, which has no box."),
        ];
        self.show("Find a way out of a dead end", sentences);

        self.board.boxed.augment(&path);
        let sentences = vec![
            format!("Unbox {}, and box {}.", words::cells(problem, &lost), words::cells(problem, &gained)),
            format!("No line loses its box, and {row} and {column} gain one, which makes {}.", self.board.boxed.size()),
            "A path that gains a box like this is called an augmenting path.".to_owned(),
        ];
        self.show("Swap along the path", sentences);
    }

    fn tick(&mut self) {
        let mut rows = self.unboxed_rows();
        if rows.is_empty() {
            return;
        }
        self.board.ticks.rows.clone_from(&rows);
        let sentences = vec![
            format!("Tick each row that has no box: {}.", self.rows(&rows)),
            "To be fewest, every line must pass through a box. So a ticked row gets no line, and columns must cover its zeros."
                .into(),
        ];
        self.show("Tick the rows without a box", sentences);

        for _ in 0..TOLD_SINGLY {
            let columns = self.tick_columns(&rows);
            if columns.is_empty() {
                return;
            }
            rows = self.tick_rows(&columns);
        }
        let cover = Forest::grow(self.zeros, &self.board.boxed).cover(&self.board.boxed);
        let ticks = Sides { rows: cover.uncovered(Side::Rows), columns: cover.lines().columns };
        let more = ticks.columns.len() - self.board.ticks.columns.len();
        if more > 0 {
            self.board.ticks = ticks;
            let (columns, rows) = (count(more, "more column"), count(more, "more row"));
            self.show("Tick the rest", vec![format!("Going on in the same way ticks {columns} and {rows}.")]);
        }
    }

    /// Ticks the columns where `rows` have zeros, and returns those that are new.
    fn tick_columns(&mut self, rows: &[usize]) -> Vec<usize> {
        let mut is_ticked = vec![false; self.zeros.shape().1];
        self.board.ticks.columns.iter().for_each(|&column| is_ticked[column] = true);
        let zeros = rows.iter().flat_map(|&row| self.zeros.columns(row).map(move |column| (row, column)));
        self.board.keys = zeros.filter(|&(_, column)| !std::mem::replace(&mut is_ticked[column], true)).collect();
        let columns = self.add_ticks(Side::Columns, self.board.keys.iter().map(|&(_, column)| column).collect());
        if !columns.is_empty() {
            let named = words::lines(self.problem, Side::Columns, &columns);
            let sentences = vec![
                format!("Tick each column that has a zero in a ticked row: {named}."),
                format!(
                    "The row gets no line, so only the column can cover {}.",
                    words::cells(self.problem, &self.board.keys)
                ),
            ];
            self.show("Tick columns", sentences);
        }
        columns
    }

    /// Ticks the rows where `columns` have their boxes, and returns them.
    fn tick_rows(&mut self, columns: &[usize]) -> Vec<usize> {
        let boxes = columns.iter().filter_map(|&column| self.board.boxed.partner(Side::Columns, column));
        let rows = self.add_ticks(Side::Rows, boxes.collect());
        let sentences = vec![
            format!("Tick each row whose box is in a ticked column: {}.", self.rows(&rows)),
            "A box needs only one line and the column gives it one, so the row gets none.".to_owned(),
        ];
        self.show("Tick rows", sentences);
        rows
    }

    fn add_ticks(&mut self, side: Side, mut lines: Vec<usize>) -> Vec<usize> {
        lines.sort_unstable();
        self.board.ticks[side].extend(&lines);
        self.board.ticks[side].sort_unstable();
        lines
    }

    fn draw(&mut self, drawn: &Sides<Vec<usize>>) {
        self.board.lines = Forest::grow(self.zeros, &self.board.boxed).cover(&self.board.boxed).lines();
        let (named, boxes) = (words::rows_and_columns(self.problem, &self.board.lines), self.board.boxed.size());
        let mut sentences = vec![
            match self.board.ticks.rows.is_empty() {
                true => "Every row has a box, so there is nothing to tick: draw a line through every row.".to_owned(),
                false => format!(
                    "Nothing more can be ticked. Draw lines through the unticked rows and the ticked columns: {named}."
                ),
            },
            format!(
                "That is {}, one for each box, and no cover can have fewer (König's theorem).",
                count(boxes, "line")
            ),
        ];
        if self.board.lines != *drawn {
            sentences.push("The lines drawn in this run are another cover of the same size.".to_owned());
        }
        self.show("Draw the lines", sentences);
    }
}
