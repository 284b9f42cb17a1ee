//! The one model that every document format is written from. All its strings are plain text.

use std::io::{self, Write};

use super::{Format, Table, html, latex, markdown, text};
use crate::explain::{Cell, Entry, Mark};

#[derive(Default)]
pub struct Document {
    pub title: String,
    pub subtitle: String,
    /// Opening paragraphs.
    pub notes: Vec<String>,
    pub sections: Vec<Section>,
}

/// A step or an exercise: what goes on one slide. Any part may be empty.
#[derive(Default)]
pub struct Section {
    pub heading: String,
    pub text: String,
    pub tables: Vec<Table>,
    /// Names and values. An empty value is a space to write in.
    pub figures: Vec<(String, String)>,
    /// Further sentences, which a slide has no room for.
    pub remarks: Vec<String>,
    /// Whether it is a part of the section before it.
    pub is_minor: bool,
}

/// The marks that the steps' own words do not explain.
const MEANINGS: [(Mark, &str); 4] = [
    (Mark::Key, "what the step turns on"),
    (Mark::Lowered, "made smaller"),
    (Mark::Raised, "made larger"),
    (Mark::Alert, "a trouble spot"),
];

impl Document {
    pub fn write(&self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let page = match format {
            Format::Text => text::page(self),
            Format::Markdown => markdown::page(self),
            Format::Latex => latex::article(self),
            Format::Beamer => latex::slides(self),
            Format::Html => html::page(self, &[]),
            Format::Jsonl => {
                return Err(io::Error::new(io::ErrorKind::InvalidInput, "only a run can be written as jsonl"));
            }
        };
        out.write_all(page.as_bytes())
    }

    /// A key to the marks that the tables use, with `sample` showing each. Empty if they use none.
    pub(super) fn key(&self, sample: impl Fn(&Cell) -> String) -> String {
        let cells =
            || self.sections.iter().flat_map(|section| &section.tables).flat_map(|table| table.cells.iter().flatten());
        let used = MEANINGS.into_iter().filter(|(mark, _)| cells().any(|cell| cell.mark == *mark));
        let mut key: Vec<_> = used.map(|(mark, meaning)| (Cell::new(Entry::Text("x".into()), mark), meaning)).collect();
        key.extend(
            cells().find(|cell| cell.entry == Entry::Forbidden).map(|_| (Cell::plain(Entry::Forbidden), "forbidden")),
        );
        let key: Vec<_> = key.iter().map(|(cell, meaning)| format!("{} {meaning}", sample(cell))).collect();
        if key.is_empty() { String::new() } else { format!("In the tables: {}.", key.join("; ")) }
    }
}

impl Section {
    /// Each figure as "name = value", with a rule to write on in place of an empty value.
    pub(super) fn equations(&self) -> Vec<String> {
        let equation =
            |(name, value): &(String, String)| format!("{name} = {}", if value.is_empty() { "______" } else { value });
        self.figures.iter().map(equation).collect()
    }
}
