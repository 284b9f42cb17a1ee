//! Bytes to a [`Problem`] and back.

mod archive;
mod cell;
mod error;
mod grid;
mod image;
mod input;
mod json;
mod layout;
mod measure;
mod npy;
mod options;
mod plan;
pub mod samples;
mod save;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod visible;
mod write;

use std::path::Path;

pub use cell::{DecimalMark, parse_cost, parse_number, parse_size};
pub use error::ReadError;
pub use json::{write_json_list, write_json_number, write_problem};
pub use measure::MeasureFiles;
pub use options::ReadOptions;
pub use plan::{check_plan_path, save_plan};
pub use save::{SaveError, save_problem};
pub use text::split_table;
pub use visible::visible;
pub use write::{WriteError, write_atomically, write_output};

use crate::problem::{Problem, ProblemBuilder, ProblemError, Side, Sides, Value};
use grid::Grid;
use input::{Content, Input};
use layout::MassList;

/// The `p` in `|x - y|^p` unless one is given.
const DEFAULT_POWER: f64 = 2.0;

/// A problem, and how it was read.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub problem: Problem,
    /// Such as "3 x 4, labels on both sides, supply in the last column".
    pub reading: String,
    /// Whether the layout had to be worked out, so that the reading is worth telling. A problem file's does not.
    pub was_inferred: bool,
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

    fn finish(mut self, options: &ReadOptions) -> Result<Loaded, ReadError> {
        for side in Side::BOTH {
            if let Some(path) = &options.mass_files[side] {
                let input = Input::open(path, options.encoding)?;
                let name = input.name().to_owned();
                self =
                    self.with_masses(side, input, options).map_err(|error| error.in_file(&name).asked_with(options))?;
            }
            if let Some(labels) = self.labels[side].take() {
                self.builder = self.builder.labels(side, labels);
            }
        }
        let Draft { mut builder, remarks, .. } = self;
        for stand_in in options.forbidden.iter().filter_map(|text| text.trim().parse::<f64>().ok()) {
            builder = builder.forbid(|cost| cost == stand_in || (cost.is_nan() && stand_in.is_nan()));
        }
        if let Some(power) = options.power {
            builder = builder
                .power(power)
                .ok_or_else(|| ReadError::new("--power applies to points, and this is a table of costs"))?;
        }
        if options.maximize {
            builder = builder.maximize(true);
        }
        let problem = builder.normalize(options.normalize).build()?;
        let (rows, columns) = problem.shape();
        let reading = [vec![format!("{rows} x {columns}")], remarks].concat().join(", ");
        Ok(Loaded { problem, reading, was_inferred: true })
    }

    fn with_masses(mut self, side: Side, mut input: Input, options: &ReadOptions) -> Result<Draft, ReadError> {
        let (rows, columns) = self.builder.shape();
        let (expected, name, options) = (side.pick(rows, columns), input.name().to_owned(), options.for_side_file());
        let mut list = match input.content() {
            Content::Npy => {
                MassList { values: npy::read_vector(&mut input)?.map(Value::Float).collect(), labels: None }
            }
            _ => layout::masses(read_grid(input, &options, usize::MAX)?, side, expected, &options)?,
        };
        let how = list.align(side, expected, &mut self.labels[side])?;
        if list.values.len() != expected {
            return Err(ProblemError::MassCount { side, found: list.values.len(), expected }.into());
        }
        self.remarks.retain(|remark| !remark.starts_with(side.mass_noun()));
        self.remarks.push(format!("{} from {}{how}", side.mass_noun(), visible(&name)));
        Ok(Draft { builder: self.builder.masses(side, list.values), ..self })
    }
}

/// Reads a problem in any format, which is told from the content. The path `-` is standard input.
pub fn read_path(path: &Path, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Input::open(path, options.encoding)?, options)
}

/// Errors call the text `name`.
fn read_text(name: &str, text: &str, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Input::from_bytes(name, text.as_bytes(), None), options)
}

/// Reads a problem in any format from what was piped in.
pub fn read_bytes(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    read(Input::from_bytes(name, bytes, options.encoding), options)
}

/// Reads the problem of moving one measure to another.
pub fn read_measures(files: MeasureFiles<'_>, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let both = format!("{} and {}", files.paths.rows.display(), files.paths.columns.display());
    let draft = measure::read_pair(files, options);
    draft.and_then(|draft| draft.finish(options)).map_err(|error| error.in_file(&both))
}

/// Reads a built-in sample.
pub fn read_sample(sample: &samples::Sample, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read_text(sample.name, sample.json, options)
}

/// Finishes a generated problem as the options say.
pub fn adopt(builder: ProblemBuilder, options: &ReadOptions) -> Result<Loaded, ReadError> {
    Ok(Loaded { was_inferred: false, ..Draft::new(builder).finish(options)? })
}

/// The whole of a small text file.
pub fn read_whole_text(path: &Path, options: &ReadOptions) -> Result<String, ReadError> {
    let input = Input::open(path, options.encoding)?;
    let name = input.name().to_owned();
    text::read_whole(input).map_err(|error| error.in_file(&name))
}

fn read(mut input: Input, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let name = input.name().to_owned();
    let content = input.content();
    let draft = match content {
        Content::Json => json::read(&mut input),
        Content::Npy => npy::read_costs(&mut input, options),
        _ => read_grid(input, options, usize::MAX).and_then(|grid| layout::costs(grid, options)),
    };
    let loaded = draft.and_then(|draft| draft.finish(options)).map_err(|error| error.in_file(&name))?;
    Ok(Loaded { was_inferred: content != Content::Json, ..loaded })
}

fn read_grid(input: Input, options: &ReadOptions, max_rows: usize) -> Result<Grid, ReadError> {
    match input.content() {
        Content::Sheet => sheet::read(input, options),
        Content::Image => Err(ReadError::new("an image holds no table").help("give two with --source and --target")),
        Content::Json => {
            Err(ReadError::new("a problem file can only be the whole problem; this must be a table or a list"))
        }
        Content::Npy | Content::Text => text::read(input, options, max_rows),
    }
}
