//! The explorer's own screen for each step of a page.

use ratatui::layout::{Rect, Size};

use crate::explain::Walkthrough;
use crate::explorer::{self, Depth, Palette, Theme};
use crate::export::handout::{self, Origin};
use crate::export::{Options, screen};
use crate::solve::{Cancelled, Progress};

/// The run as a page.
pub fn illustrated(
    run: &mut Walkthrough,
    name: &str,
    options: &Options,
    progress: &Progress,
) -> Result<String, Cancelled> {
    let mut frames = Vec::new();
    let sections = handout::steps_with(run, options, progress, |run, origin| {
        frames.push(match origin {
            Origin::Step => Some(frame(run, name, None)),
            Origin::Detail(page) => Some(frame(run, name, Some(page))),
            Origin::Omission => None,
        });
    })?;
    Ok(super::page(&handout::document(run, name, options, sections), &frames))
}

fn frame(run: &Walkthrough, name: &str, page: Option<usize>) -> String {
    let (rows, columns) = run.problem().shape();
    let size = match rows.max(columns) {
        ..=3 => Size::new(80, 24),
        4..=6 => Size::new(96, 28),
        _ => Size::new(132, 38),
    };
    let mut buffer = explorer::still(run, name, page, Theme::new(Palette::Light, Depth::Full, false), size);
    // The last row names keys that a page does not have.
    buffer.resize(Rect::new(0, 0, size.width, size.height - 1));
    screen::svg(&buffer)
}
