//! Other ways to see the same problem, each offered only where it applies.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::paint::Painter;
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
pub const ALL: &[ViewKind] = &[];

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
