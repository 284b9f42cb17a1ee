//! What the last frame drew where, so that the mouse can find it.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::keys::Key;
use crate::problem::{Method, Side, Sides};

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    /// Cells spread evenly over the area: one of a table, or a heat map's worth.
    Cells(Sides<Range<usize>>),
    Label(Side, usize),
    /// The steps `0..=last`, from edge to edge.
    Timeline {
        last: usize,
    },
    Step(usize),
    Method(Method),
    /// A hint that stands for its key.
    Key(Key),
    /// A line of the picker.
    Choice(usize),
}

#[derive(Default)]
pub struct Hits(Vec<(Rect, Target)>);

impl Hits {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add(&mut self, area: Rect, target: Target) {
        self.0.push((area, target));
    }

    /// The topmost target at a place.
    pub fn at(&self, x: u16, y: u16) -> Option<(Rect, Target)> {
        self.0.iter().rev().find(|(area, _)| area.contains(Position { x, y })).cloned()
    }

    pub fn timeline(&self) -> Option<(Rect, Target)> {
        self.0.iter().find(|(_, target)| matches!(target, Target::Timeline { .. })).cloned()
    }
}
