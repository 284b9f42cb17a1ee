//! What can open over the panels and take the keys.

use std::path::PathBuf;

use super::keys::Key;
use super::{Opening, Source};
use crate::files::{ReadOptions, samples};
use crate::problem::Side;
use crate::problem::generate::Kind;

pub enum Dialog {
    Picker { selected: usize },
    Page { page: Page, scroll: usize },
    Prompt(Prompt),
    Question(Question),
}

impl Dialog {
    pub fn picker() -> Self {
        Dialog::Picker { selected: 0 }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Help,
    Notes,
}

/// A line of the picker.
#[derive(Clone, Copy)]
pub enum Choice {
    Sample(usize),
    Generator(Kind),
    Blank,
    File,
}

impl Choice {
    pub fn all() -> Vec<Choice> {
        let samples = (0..samples::ALL.len()).map(Choice::Sample);
        samples.chain(Kind::ALL.map(Choice::Generator)).chain([Choice::Blank, Choice::File]).collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Output {
    Problem,
    Plan,
    Handout,
}

/// What a typed line is for.
#[derive(Clone)]
pub enum Field {
    Step,
    Epsilon,
    /// A student's numbers.
    Answer,
    Cost {
        row: usize,
        column: usize,
    },
    Mass {
        side: Side,
        index: usize,
    },
    /// The size of a generated table, or of a blank one.
    Size(Option<Kind>),
    FileToOpen,
    /// `then` waits for the file to be written.
    FileToWrite {
        output: Output,
        then: Option<Box<Intent>>,
    },
}

pub struct Prompt {
    pub field: Field,
    pub label: String,
    pub input: tui_input::Input,
    /// Whether the text is still the suggestion, which typing replaces.
    pub is_suggestion: bool,
    /// Why the text was last refused.
    pub complaint: Option<String>,
}

/// Something that the user has asked for, which may need their word first.
#[derive(Clone)]
pub enum Intent {
    Quit,
    Open(Box<(Source, ReadOptions, Opening)>),
    SaveThen(Box<Intent>),
    Write { output: Output, path: PathBuf, then: Option<Box<Intent>> },
}

/// Esc always declines, so a question with no answers is a message.
pub struct Question {
    pub title: &'static str,
    pub text: String,
    pub answers: Vec<(Key, String, Intent)>,
}
