//! The formats, and the file names that ask for them.

use std::path::Path;

use crate::files::{SaveError, visible};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Tables to read in a terminal or copy out
    #[default]
    #[value(alias = "txt")]
    Text,
    /// One JSON object a step, never abridged
    Jsonl,
    /// A page for GitHub
    #[value(alias = "md")]
    Markdown,
    /// An article for pdflatex
    #[value(alias = "tex")]
    Latex,
    /// Slides for pdflatex, a step each
    Beamer,
    /// One web page that steps through the explorer's screens
    Html,
}

impl Format {
    /// The format whose extension ends the file's name.
    pub fn of_path(path: &Path) -> Result<Format, SaveError> {
        let name = path.to_string_lossy().to_lowercase();
        let formats = <Format as clap::ValueEnum>::value_variants().iter().copied();
        formats
            .filter(|format| name.ends_with(&format!(".{}", format.extension())))
            .max_by_key(|format| format.extension().len())
            .ok_or_else(|| SaveError::Extension {
                file: visible(&path.to_string_lossy()).into_owned(),
                choices: ".html, .md, .tex, .beamer.tex, .txt or .jsonl",
            })
    }

    pub fn extension(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Jsonl => "jsonl",
            Format::Markdown => "md",
            Format::Latex => "tex",
            Format::Beamer => "beamer.tex",
            Format::Html => "html",
        }
    }
}
