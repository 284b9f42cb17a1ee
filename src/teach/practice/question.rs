//! What a student is asked, and the few shapes that an answer can take.

use crate::explain::words;
use crate::problem::{Problem, Side, Sides, Value};
use crate::step::Place;

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// A few words, such as "Your turn: the lines".
    pub title: String,
    pub prompt: String,
    pub shape: Shape,
}

/// What the interface must collect. Indices include dummies.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// [`Answer::Numbers`]: one for each of these rows or columns, in order.
    Numbers(Side, Vec<usize>),
    /// [`Answer::Number`].
    Number,
    /// [`Answer::Lines`].
    Lines,
    /// [`Answer::Cell`], with a cell.
    Cell,
    /// [`Answer::Cell`], where "none" may be the answer.
    CellOrNone,
    /// [`Answer::Cells`], in any order.
    Cells,
    /// [`Answer::Cells`]: the corners of a loop from this cell, which may be left out.
    Loop(Place),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Numbers(Vec<Value>),
    Number(Value),
    Lines(Sides<Vec<usize>>),
    Cell(Option<Place>),
    Cells(Vec<Place>),
}

impl Answer {
    pub(super) fn describe(&self, problem: &Problem) -> String {
        match self {
            Answer::Numbers(numbers) => words::long_list(numbers.iter().map(words::number)),
            Answer::Number(number) => words::number(number),
            Answer::Lines(lines) => words::rows_and_columns(problem, lines),
            Answer::Cell(place) => words::cells(problem, place.as_slice()),
            Answer::Cells(places) => words::long_list(places.iter().map(|&place| words::cell(problem, place))),
        }
    }

    /// Whether every line and cell is inside a table of this shape.
    pub(super) fn is_within(&self, (rows, columns): (usize, usize)) -> bool {
        let is_inside = |&(row, column): &Place| row < rows && column < columns;
        match self {
            Answer::Numbers(_) | Answer::Number(_) => true,
            Answer::Lines(lines) => {
                lines.rows.iter().all(|&row| row < rows) && lines.columns.iter().all(|&at| at < columns)
            }
            Answer::Cell(place) => place.iter().all(is_inside),
            Answer::Cells(places) => places.iter().all(is_inside),
        }
    }
}

impl Shape {
    /// What is wanted, for an answer of another shape.
    pub(super) fn wanted(&self) -> String {
        match self {
            Shape::Numbers(side, lines) => {
                format!("{}, one for each {}", words::count(lines.len(), "number"), side.noun())
            }
            Shape::Number => "one number".to_owned(),
            Shape::Lines => "rows and columns of the table".to_owned(),
            Shape::Cell | Shape::CellOrNone => "one cell of the table".to_owned(),
            Shape::Cells | Shape::Loop(_) => "cells of the table".to_owned(),
        }
    }
}
