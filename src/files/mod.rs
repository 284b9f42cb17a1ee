//! Bytes to a [`Problem`] and back.

mod cell;
mod error;
mod input;
mod json;
mod npy;
mod options;
pub mod samples;
mod save;
mod text;
mod visible;
mod write;

use std::path::Path;

pub use cell::{CellError, parse_cost, parse_number};
pub use error::{Question, ReadError, Reading};
pub use json::{write_json_list, write_problem};
pub use options::ReadOptions;
pub use save::{SaveError, save_problem};
pub use visible::visible;
pub use write::{WriteError, write_atomically, write_output};

use crate::problem::{Problem, ProblemBuilder, Side, Sides};
use input::{Content, Input};

/// A problem, and how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub problem: Problem,
    /// Such as "3 x 4, labels on both sides, supply in the last column".
    pub reading: String,
    pub format: Format,
}

/// Where a problem came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A problem file, the only format that holds everything.
    Json,
    /// A table as text.
    Text,
    /// A spreadsheet.
    Sheet,
    /// A NumPy array.
    Npy,
    /// Two files of points, heights or pixels.
    Points,
    /// A sample or a generator.
    BuiltIn,
}

/// What one file says about a problem, before the options have their say.
struct Draft {
    builder: ProblemBuilder,
    labels: Sides<Option<Vec<String>>>,
    /// The phrases of [`Loaded::reading`] that follow the shape.
    remarks: Vec<String>,
}

impl Draft {
    fn new(builder: ProblemBuilder) -> Self {
        Draft { builder, labels: Sides::default(), remarks: Vec::new() }
    }

    fn finish(self, format: Format, options: &ReadOptions) -> Result<Loaded, ReadError> {
        let Draft { mut builder, mut labels, remarks } = self;
        for side in Side::BOTH {
            if let Some(labels) = labels[side].take() {
                builder = builder.labels(side, labels);
            }
        }
        if options.maximize {
            builder = builder.maximize(true);
        }
        let problem = builder.normalize(options.normalize).build()?;
        let (rows, columns) = problem.shape();
        let reading = [vec![format!("{rows} x {columns}")], remarks].concat().join(", ");
        Ok(Loaded { problem, reading, format })
    }
}

/// Reads a problem in any format, which is told from the content. The path `-` is standard input.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Input::open(path, options.encoding)?, options)
}

/// Reads a problem from pasted or built-in text. Errors call it `name`.
pub fn read_text(name: &str, text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Input::from_text(name, text), options)
}

/// Applies the options that change a problem to one that came from no file.
pub fn adjust(problem: Problem, options: &ReadOptions) -> Result<Loaded, ReadError> {
    Draft::new(problem.to_builder()).finish(Format::BuiltIn, options)
}

fn read(mut input: Input, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let (format, draft) = match input.content() {
        Content::Json => (Format::Json, json::read(&mut input)),
        Content::Npy => (Format::Npy, npy::read_costs(&mut input)),
        _ => (Format::Text, text::read(&mut input)),
    };
    draft.and_then(|draft| draft.finish(format, options)).map_err(|error| error.in_file(input.name()))
}
