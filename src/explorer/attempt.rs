//! A student's practice: the judge, and the answer that they are still putting together.

use crate::explain::{Mark, Scene, Walkthrough};
use crate::problem::{Side, Sides};
use crate::teach::practice::{Answer, Practice, Shape};

#[derive(Default)]
pub struct Attempt {
    pub practice: Practice,
    pub cursor: Sides<usize>,
    pub lines: Sides<Vec<usize>>,
    /// In the order that they were picked.
    cells: Vec<(usize, usize)>,
}

/// Whether an answer is given with the cursor, not typed.
pub fn is_pointed(shape: &Shape) -> bool {
    !matches!(shape, Shape::Number | Shape::Numbers(..))
}

impl Attempt {
    pub fn shape(&self, run: &Walkthrough) -> Option<Shape> {
        self.practice.question(run).map(|question| question.shape)
    }

    pub fn toggle_line(&mut self, side: Side, line: usize) {
        match self.lines[side].binary_search(&line) {
            Ok(place) => drop(self.lines[side].remove(place)),
            Err(place) => self.lines[side].insert(place, line),
        }
    }

    pub fn toggle_cell(&mut self) {
        let cell = (self.cursor.rows, self.cursor.columns);
        match self.cells.iter().position(|picked| *picked == cell) {
            Some(place) => drop(self.cells.remove(place)),
            None => self.cells.push(cell),
        }
    }

    pub fn clear(&mut self) {
        (self.lines, self.cells) = Default::default();
    }

    /// What has been pointed at, as the answer to a question of this shape.
    pub fn answer(&self, shape: &Shape) -> Answer {
        match shape {
            Shape::Lines => Answer::Lines(self.lines.clone()),
            Shape::Cells | Shape::Loop(_) => Answer::Cells(self.cells.clone()),
            _ => Answer::Cell(Some((self.cursor.rows, self.cursor.columns))),
        }
    }

    /// The question, with the unfinished answer drawn on it.
    pub fn scene<'a>(&'a self, run: &'a Walkthrough, form: usize) -> Scene<'a> {
        let mut scene = self.practice.scene(run, form);
        if self.lines != Sides::default() {
            scene.matrix.lines = self.lines.clone();
        }
        match self.shape(run) {
            Some(Shape::Loop(start)) => {
                let corners =
                    Vec::from_iter([start].into_iter().chain(self.cells.iter().copied().filter(|cell| *cell != start)));
                scene.plan.path.corners = corners.clone();
                let sign = |place: usize| if place.is_multiple_of(2) { Mark::Plus } else { Mark::Minus };
                scene.plan =
                    scene.plan.marking(move |cell| corners.iter().position(|corner| *corner == cell).map(sign));
            }
            _ => scene.matrix = scene.matrix.marking(|cell| self.cells.contains(&cell).then_some(Mark::Chosen)),
        }
        scene
    }
}
