//! Why a file was not read: the file, the place, the cause and the way out.

use std::fmt;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{ReadOptions, visible};
use crate::problem::ProblemError;

/// A refusal to read. It displays as one line; [`ReadError::render`] adds the underlined cell and the help.
#[derive(Clone, Debug)]
pub struct ReadError(Box<Report>);

#[derive(Clone, Debug, Default)]
struct Report {
    file: Option<String>,
    place: Option<Place>,
    cause: String,
    help: Option<String>,
    question: Option<Question>,
    is_io: bool,
}

/// A choice that only the user can make.
#[derive(Clone, Debug)]
pub struct Question {
    /// Such as "is the first row labels or costs?".
    pub text: String,
    pub readings: Vec<Reading>,
}

/// One answer to a [`Question`].
#[derive(Clone, Debug)]
pub struct Reading {
    /// Such as "the first row is labels".
    pub description: String,
    /// The command-line flag that gives this answer.
    pub flag: String,
    /// The options with which to read again.
    pub options: ReadOptions,
}

type Answer<'a> = (&'a str, &'a str, fn(&mut ReadOptions));

#[derive(Clone, Debug)]
pub(super) struct Place {
    /// Such as "line 3, cell 2".
    pub name: String,
    pub excerpt: Option<Excerpt>,
}

/// The part of a line that surrounds a fault.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub line: usize,
    text: String,
    fault: Range<usize>,
}

impl Excerpt {
    pub fn new(line: usize, before: &str, fault: &str, after: &str) -> Self {
        const CONTEXT: usize = 36;
        let start = |text: &str| match text.char_indices().nth(CONTEXT) {
            Some((cut, _)) => format!("{}...", &text[..cut]),
            None => text.to_owned(),
        };
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let parts = [before, start(fault), start(after)].map(|part| visible(&part.replace('\t', "  ")).into_owned());
        Excerpt { line, fault: parts[0].len()..parts[0].len() + parts[1].len(), text: parts.concat() }
    }
}

impl ReadError {
    pub(super) fn new(cause: impl Into<String>) -> Self {
        ReadError(Box::new(Report { cause: cause.into(), ..Report::default() }))
    }

    /// Each answer is a description, a flag, and the change to the options that the flag makes.
    pub(super) fn asking(text: &str, options: &ReadOptions, answers: [Answer<'_>; 2]) -> Self {
        let readings = answers.map(|(description, flag, settle)| {
            let mut options = options.clone();
            settle(&mut options);
            Reading { description: description.to_owned(), flag: flag.to_owned(), options }
        });
        let question = Question { text: text.to_owned(), readings: readings.into() };
        ReadError(Box::new(Report { cause: question.text.clone(), question: Some(question), ..Report::default() }))
    }

    pub(super) fn at(mut self, place: Place) -> Self {
        self.0.place = Some(place);
        self
    }

    pub(super) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Names the file, unless the error is already about another one.
    pub(super) fn in_file(mut self, name: &str) -> Self {
        self.0.file.get_or_insert_with(|| name.to_owned());
        self
    }

    /// Makes the answers to a question about a side file, which is always about its decimal mark, fit the whole.
    pub(super) fn asked_with(mut self, options: &ReadOptions) -> Self {
        for reading in self.0.question.iter_mut().flat_map(|question| &mut question.readings) {
            reading.options = ReadOptions { decimal: reading.options.decimal, ..options.clone() };
        }
        self
    }

    /// The choice that would settle the matter, if the file can be read in more than one way.
    pub fn question(&self) -> Option<&Question> {
        self.0.question.as_ref()
    }

    /// Whether the system failed to supply the bytes, as opposed to the bytes being wrong.
    pub fn is_io(&self) -> bool {
        self.0.is_io
    }

    /// The whole message as plain lines: the summary, the line with its cell underlined, and what to do.
    pub fn render(&self) -> String {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.to_string()));
        if let Some(Excerpt { line, text, fault }) = self.0.place.as_ref().and_then(|place| place.excerpt.as_ref()) {
            let underline = AnnotationKind::Primary.span(fault.clone());
            group = group.element(Snippet::source(text).line_start(*line).annotation(underline));
        }
        let readings = self.question().into_iter().flat_map(|question| &question.readings);
        let answers = readings.map(|reading| format!("add {} if {}", reading.flag, reading.description));
        let helps = answers.chain(self.0.help.clone()).map(|help| Level::HELP.message(visible(&help).into_owned()));
        Renderer::plain().render(&[group.elements(helps)])
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { file, place, cause, .. } = &*self.0;
        let parts = [file.as_ref(), place.as_ref().map(|place| &place.name), Some(cause)];
        formatter.write_str(&parts.into_iter().flatten().map(|part| visible(part)).collect::<Vec<_>>().join(": "))
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        ReadError(Box::new(Report { cause: error.to_string(), is_io: true, ..Report::default() }))
    }
}

impl From<ProblemError> for ReadError {
    fn from(error: ProblemError) -> Self {
        ReadError::new(error.to_string())
    }
}
