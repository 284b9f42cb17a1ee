//! A screen of a run that was made elsewhere.

use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::document::{Document, Mode};
use super::{Explorer, Host, Opening, Source, Theme};
use crate::explain::Walkthrough;
use crate::files::{Loaded, ReadOptions};

/// The screen at the run's current step, or at a page of that step's detail.
pub fn still(run: &Walkthrough, name: &str, page: Option<usize>, theme: Theme, size: Size) -> Buffer {
    let loaded = Loaded { problem: run.problem().clone(), reading: String::new(), was_inferred: false };
    let source = Source::Bytes { name: name.to_owned(), bytes: [].into() };
    let opening = Opening { method: Some(run.method()), ..Opening::default() };
    let mut document = Document::new(loaded, source, ReadOptions::default(), &opening);
    document.run_mut().opened = Some(Ok(run.clone()));
    document.mode = page.map_or(Mode::Steps, Mode::Detail);
    Explorer::showing(document, Host::without_files(), theme).frame(size)
}
