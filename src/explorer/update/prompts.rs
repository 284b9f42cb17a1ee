//! Typing a line, and acting on it.

use tui_input::InputRequest;

use crate::explorer::dialog::{Dialog, Field, Prompt};
use crate::explorer::{Explorer, Key, Source};
use crate::files::{parse_cost, parse_number, parse_size};
use crate::problem::{Edit, check_epsilon};

impl Prompt {
    pub(super) fn press(&mut self, key: Key) {
        let request = match key {
            Key::Char(character) => InputRequest::InsertChar(character),
            Key::Backspace => InputRequest::DeletePrevChar,
            Key::Delete => InputRequest::DeleteNextChar,
            Key::Left => InputRequest::GoToPrevChar,
            Key::Right => InputRequest::GoToNextChar,
            Key::Home | Key::Ctrl('a') => InputRequest::GoToStart,
            Key::End | Key::Ctrl('e') => InputRequest::GoToEnd,
            Key::Ctrl('u') => InputRequest::DeleteLine,
            Key::Ctrl('w') => InputRequest::DeletePrevWord,
            _ => return,
        };
        if std::mem::take(&mut self.is_suggestion) && matches!(key, Key::Char(_)) {
            self.input.reset();
        }
        self.complaint = None;
        self.input.handle(request);
    }
}

impl Explorer {
    pub(super) fn prompt(&mut self, field: Field, label: &str, suggestion: &str) {
        let prompt =
            Prompt { field, label: label.to_owned(), input: suggestion.into(), is_suggestion: true, complaint: None };
        self.dialogs.push(Dialog::Prompt(prompt));
    }

    /// Acts on the text, or keeps the prompt open with the reason why not.
    pub(super) fn submit(&mut self, mut prompt: Prompt) {
        let text = prompt.input.value().trim();
        if text.is_empty() {
            return;
        }
        if let Err(complaint) = self.accept(prompt.field.clone(), text) {
            (prompt.complaint, prompt.is_suggestion) = (Some(complaint.to_string()), true);
            self.dialogs.push(Dialog::Prompt(prompt));
        }
    }

    fn accept(&mut self, field: Field, text: &str) -> Result<(), Box<dyn std::error::Error>> {
        match field {
            Field::Step => self.go_to(text.parse().map_err(|_| "a step is a whole number, from 0")?),
            Field::Answer => self.answer_in_words(text)?,
            Field::Epsilon => self.set_epsilon(check_epsilon(parse_number(text)?.to_f64())?),
            Field::Mass { side, index } => {
                self.try_edit(&Edit::Mass { side, index, mass: parse_number(text)? })?;
                if self.document.problem().geometry().is_some() {
                    self.tell("The masses of points always total 1, so this side has been scaled again.");
                }
            }
            Field::Cost { row, column } => {
                let cost = parse_cost(text)?;
                if cost != self.document.problem().cost(row, column) {
                    self.try_edit(&Edit::Cost { row, column, cost })?;
                }
                self.advance_cursor();
            }
            Field::Size(kind) => {
                let (shape, seed) = size_and_seed(text).ok_or("give a size such as 5 or 4x6")?;
                let source = kind.map_or(Source::Blank(shape), |kind| Source::Generated { kind, shape, seed });
                self.ask_to_open(source);
            }
            Field::FileToOpen => self.ask_to_open(Source::File(self.typed_path(text))),
            Field::FileToWrite { output, then } => self.write_unless_it_replaces(output, self.typed_path(text), then),
        }
        Ok(())
    }
}

/// "5", "4x6" or "4x6 7".
fn size_and_seed(text: &str) -> Option<((usize, usize), u64)> {
    let (size, seed) = text.split_once(' ').unwrap_or((text, "0"));
    Some((parse_size(size)?, seed.trim().parse().ok()?))
}
