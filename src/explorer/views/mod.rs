//! Other ways to see the same problem, each offered only where it applies.

mod density;
mod geometry;
mod ground;
mod interpolation;
mod links;
mod minibatch;
mod quantiles;
mod sketch;
mod sweep;
#[cfg(test)]
mod tests;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::paint::{Painter, width};
use super::theme::Role;
use crate::analysis::AnalysisError;
use crate::explain::Scene;
use crate::problem::Problem;
use crate::solve::Progress;

/// Makes a view. It runs in the background, once a problem.
type Prepare = fn(&Problem, &Progress) -> Result<Box<dyn View>, AnalysisError>;

pub struct ViewKind {
    /// One word: in the header, in `--view` and in a problem file.
    pub name: &'static str,
    pub applies: fn(&Problem) -> bool,
    pub prepare: Prepare,
}

/// In the order that the view key goes through them.
pub const ALL: &[ViewKind] = &[geometry::KIND, quantiles::KIND, interpolation::KIND, minibatch::KIND, sweep::KIND];

/// Positions of a view's own, which the stepping keys, play and the timeline then move through.
#[derive(Clone, Copy)]
pub struct Track {
    pub last: usize,
    /// Positions a second at the normal speed of play.
    pub pace: f64,
}

/// What a view draws from.
pub struct Stage<'a> {
    pub problem: &'a Problem,
    /// The running method's current step, for a view without a track.
    pub scene: Option<&'a Scene<'a>>,
    /// The position on the view's track.
    pub position: usize,
    pub painter: &'a Painter,
}

/// The words under a view.
pub struct Caption {
    pub title: String,
    pub text: String,
}

pub trait View: Send {
    /// `None` for a view that follows the running method.
    fn track(&self) -> Option<Track>;

    /// Draws the view's panels within a frame's time. `area` may be of any size.
    fn draw(&self, stage: &Stage<'_>, area: Rect, buffer: &mut Buffer) -> Caption;
}

/// "W2" for the cost `|x - y|^2`.
fn distance_name(problem: &Problem) -> String {
    format!("W{}", problem.geometry().map_or(1.0, |geometry| geometry.power))
}

/// A name at the left of `room` columns, and its value at the right.
fn figure_line(painter: &Painter, (name, role): (&str, Role), value: &str, room: u16) -> Line<'static> {
    let value = painter.text(value);
    let name = painter.clip(name, room.saturating_sub(width(&value) + 1));
    let gap = " ".repeat(room.saturating_sub(width(&name) + width(&value)).into());
    Line::from(vec![painter.span(name, role), gap.into(), painter.span(value, Role::Text)])
}

/// The place of the main panels, and that of a strip under them, which is empty unless the screen is tall.
fn with_strip(area: Rect) -> [Rect; 2] {
    let height = if area.height >= 28 { area.height / 3 } else { 0 };
    area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]))
}
