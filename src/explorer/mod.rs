//! The explorer, without a terminal: an input becomes an action, the action updates the state, and the state
//! is drawn into a buffer.

mod ascii;
mod attempt;
mod body;
mod dialog;
mod document;
mod draw;
mod hints;
mod hits;
mod jobs;
mod keymap;
mod keys;
mod layout;
mod paint;
mod panels;
mod plot;
mod source;
mod still;
#[cfg(test)]
mod tests;
mod theme;
mod update;
mod versions;
mod views;

use std::path::{Path, PathBuf};

pub use jobs::Finished;
pub use keys::{Gesture, Input, Key, Script};
pub use source::Source;
pub use still::still;
pub use theme::{Depth, Palette, Theme};

use crate::explain::Settings;
use crate::files::{Loaded, ReadError, ReadOptions};
use crate::problem::{Method, Problem};
use crate::solve::Progress;
use dialog::Dialog;
use document::Document;
use hits::Hits;
use jobs::{Jobs, Purpose};
use panels::table::Window;

/// What a file is written from.
pub struct Subject {
    pub problem: Problem,
    /// What to call the problem if it has no title.
    pub name: String,
    pub method: Method,
    pub settings: Settings,
}

/// Writes a file in the format that the path's extension names.
pub type Writer = fn(&Subject, &Path, &Progress) -> Result<(), Box<dyn std::error::Error>>;

/// What the program around the explorer provides.
#[derive(Clone)]
pub struct Host {
    /// The folder that typed paths start from.
    pub folder: PathBuf,
    pub write_handout: Writer,
    pub write_plan: Writer,
}

impl Host {
    /// For an explorer that is only drawn.
    pub fn without_files() -> Self {
        let refuse: Writer = |_, _, _| Err("this explorer writes no files".into());
        Host { folder: PathBuf::new(), write_handout: refuse, write_plan: refuse }
    }
}

/// How a problem is first shown. Whatever is left open comes from the problem's own presentation.
#[derive(Clone, Debug, Default)]
pub struct Opening {
    pub method: Option<Method>,
    pub settings: Settings,
    pub view: Option<String>,
    pub practice: bool,
}

pub struct Explorer {
    host: Host,
    theme: Theme,
    /// Whether the layout is the projector's.
    presenting: bool,
    document: Document,
    /// How the next problem that the user opens is read and shown: the flags, until they have been used.
    next_opening: (ReadOptions, Opening),
    /// Open dialogs, the one that has the keys last.
    dialogs: Vec<Dialog>,
    /// A line that stands in for the footer until the next key.
    notice: Option<String>,
    jobs: Jobs,
    /// A place in the list of speeds.
    speed: usize,
    quitting: bool,
    /// The matrix's window, then the plan's.
    windows: [Window; 2],
    hits: Hits,
    is_dragging_timeline: bool,
}

impl Explorer {
    /// An explorer that shows the picker.
    pub fn new(host: Host, theme: Theme, presenting: bool) -> Self {
        let source = Source::Sample(0);
        let options = ReadOptions::default();
        let loaded = source.load(&options).expect("the samples are valid");
        let document = Document::new(loaded, source, options, &Opening::default());
        let mut explorer =
            Explorer { presenting, dialogs: vec![Dialog::picker()], ..Explorer::showing(document, host, theme) };
        explorer.request_what_is_missing();
        explorer
    }

    fn showing(document: Document, host: Host, theme: Theme) -> Self {
        Explorer {
            host,
            theme,
            presenting: false,
            document,
            next_opening: Default::default(),
            dialogs: Vec::new(),
            notice: None,
            jobs: Jobs::default(),
            speed: update::NORMAL_SPEED,
            quitting: false,
            windows: Default::default(),
            hits: Hits::default(),
            is_dragging_timeline: false,
        }
    }

    /// Shows what was read from `source`. If it can be read in two ways, the explorer asks which.
    pub fn open(&mut self, source: Source, options: ReadOptions, read: Result<Loaded, ReadError>, opening: Opening) {
        self.receive(source, options, read, opening);
        self.request_what_is_missing();
    }

    /// Keeps flags that were given without a problem for the first one that is picked or pasted.
    pub fn open_later_with(&mut self, options: ReadOptions, opening: Opening) {
        self.next_opening = (options, opening);
    }

    /// Handles each input and all the work that it starts, on a screen of the given size.
    pub fn play_script(&mut self, script: &Script, screen: ratatui::layout::Size) {
        self.finish_all();
        for input in &script.0 {
            if self.depends_on_layout(input) {
                self.frame(screen);
            }
            self.handle(input.clone());
            self.finish_all();
        }
    }

    /// True once the user has quit and no file is still being written.
    pub fn is_finished(&self) -> bool {
        self.quitting && !self.jobs.is_running(Purpose::Write)
    }
}

/// The names of the views that apply to a problem.
pub fn view_names(problem: &Problem) -> impl Iterator<Item = &'static str> {
    views::ALL.iter().filter(|kind| (kind.applies)(problem)).map(|kind| kind.name)
}

pub fn all_view_names() -> impl Iterator<Item = &'static str> {
    views::ALL.iter().map(|kind| kind.name)
}
