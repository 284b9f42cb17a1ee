//! Reads a problem file as a stream.

use std::io::{BufRead, BufReader};

use serde::Deserialize;

use super::VERSION;
use super::numbers::{Numbers, Table};
use crate::files::error::Place;
use crate::files::input::{Input, not_utf8};
use crate::files::visible::quoted;
use crate::files::{DEFAULT_POWER, Draft, ReadError};
use crate::problem::{Cloud, Masses, Method, Presentation, Problem, ProblemBuilder, Side, Sides, StartRule};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a problem file")]
struct File {
    version: Option<Version>,
    title: Option<String>,
    notes: Option<String>,
    rows: Option<Vec<Label>>,
    columns: Option<Vec<Label>>,
    cost: Option<Table>,
    supply: Option<Numbers>,
    demand: Option<Numbers>,
    source: Option<Measure>,
    target: Option<Measure>,
    power: Option<f64>,
    maximize: Option<bool>,
    exact: Option<bool>,
    method: Option<String>,
    epsilon: Option<f64>,
    start: Option<String>,
    view: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with \"points\" or \"grid\"")]
struct Measure {
    points: Option<Table>,
    weights: Option<Numbers>,
    grid: Option<Table>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a label must be a string or a number")]
enum Label {
    Text(String),
    Number(serde_json::Number),
}

/// Checked as soon as it is read, before a newer file's keys are called unknown.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
struct Version;

impl TryFrom<f64> for Version {
    type Error = String;

    fn try_from(version: f64) -> Result<Self, String> {
        match version == f64::from(VERSION) {
            true => Ok(Version),
            false => Err(format!("this file has version {version}, and this Couplet reads version {VERSION}")),
        }
    }
}

pub(in crate::files) fn read(input: &mut Input) -> Result<Draft, ReadError> {
    input.check_count(0, b':', |byte| (byte == b',') | (byte == b'[') | (byte <= b' '))?;
    let text = BufReader::with_capacity(1 << 16, input.text());
    serde_json::from_reader::<_, File>(text).map_err(|error| explain(error, input))?.into_draft()
}

impl File {
    fn into_draft(self) -> Result<Draft, ReadError> {
        let File { version: _checked, title, notes, epsilon, view, .. } = self;
        let exact = self.exact.unwrap_or(true);
        let mut builder = match (self.cost, self.source, self.target) {
            (Some(_), None, None) if self.power.is_some() => {
                return Err(ReadError::new("\"power\" applies to \"source\" and \"target\", not to \"cost\""));
            }
            (Some(cost), None, None) if cost.is_bare() => {
                return Err(ReadError::new("\"cost\" must be a list of rows, as in [[1, 2], [3, 4]]"));
            }
            (Some(cost), None, None) => cost.into_costs(exact),
            (None, Some(source), Some(target)) => from_measures(source, target, self.power.unwrap_or(DEFAULT_POWER))?,
            _ => return Err(ReadError::new("a problem file has either \"cost\", or both \"source\" and \"target\"")),
        };
        for (side, masses) in [(Side::Rows, self.supply), (Side::Columns, self.demand)] {
            if let Some(masses) = masses {
                builder = builder.masses(side, masses.into_masses(exact));
            }
        }
        let method = self.method.map(|name| choice("method", &name, Method::ALL, Method::name)).transpose()?;
        let start = self.start.map(|name| choice("start", &name, StartRule::ALL, StartRule::name)).transpose()?;
        builder = builder.presentation(Presentation { title, notes, method, epsilon, start, view });
        let texts = |labels: Vec<Label>| labels.into_iter().map(Label::into_text).collect();
        let labels = Sides { rows: self.rows.map(texts), columns: self.columns.map(texts) };
        Ok(Draft { labels, ..Draft::new(builder.maximize(self.maximize.unwrap_or(false))) })
    }
}

impl Label {
    fn into_text(self) -> String {
        match self {
            Label::Text(text) => text,
            Label::Number(number) => number.to_string(),
        }
    }
}

fn choice<T: Copy>(key: &str, given: &str, all: [T; 3], name: fn(T) -> &'static str) -> Result<T, ReadError> {
    let refusal = || ReadError::new(format!("the {key} {} is not one of {}", quoted(given), all.map(name).join(", ")));
    all.into_iter().find(|&choice| name(choice).eq_ignore_ascii_case(given)).ok_or_else(refusal)
}

fn from_measures(source: Measure, target: Measure, power: f64) -> Result<ProblemBuilder, ReadError> {
    let ((source, supply), (target, demand)) = (source.into_parts()?, target.into_parts()?);
    Ok(Problem::from_points(source, target, power).supply(supply).demand(demand))
}

impl Measure {
    fn into_parts(self) -> Result<(Cloud, Masses), ReadError> {
        match (self.points, self.weights, self.grid) {
            (Some(points), weights, None) => {
                let cloud = Cloud::new(points.into_floats());
                let masses = weights.map_or_else(|| vec![1.0; cloud.count()].into(), |list| list.into_masses(false));
                Ok((cloud, masses))
            }
            (None, None, Some(grid)) => {
                let grid = grid.into_floats();
                Ok((Cloud::grid(grid.nrows(), grid.ncols()), grid.into_raw_vec_and_offset().0.into()))
            }
            _ => Err(ReadError::new("a source or target has either \"points\" with optional \"weights\", or \"grid\"")),
        }
    }
}

fn explain(error: serde_json::Error, input: &Input) -> ReadError {
    if error.is_io() {
        return std::io::Error::from(error).into();
    }
    let (line, column) = (error.line(), error.column());
    let message = error.to_string();
    let cause = message.strip_suffix(&format!(" at line {line} column {column}")).unwrap_or(&message);
    let refusal = match cause {
        "invalid unicode code point" => not_utf8(),
        "expected value" | "invalid number" => ReadError::new("this is not a JSON value")
            .help("null forbids a cell, and a fraction goes in quotation marks, as in \"1/3\""),
        _ => unknown_key(cause).unwrap_or_else(|| ReadError::new(cause)),
    };
    let mut text = input.text_again();
    let line_start: usize = (1..line).map_while(|_| text.skip_until(b'\n').ok()).sum();
    let end = (line_start + column.max(1)) as u64;
    refusal.at(Place { name: format!("line {line}, column {column}"), excerpt: input.excerpt(end - 1..end) })
}

/// Rewords serde's "unknown field `a`, expected one of `b`, `c`".
fn unknown_key(cause: &str) -> Option<ReadError> {
    let (key, known) = cause.strip_prefix("unknown field `")?.rsplit_once("`, expected ")?;
    let known: Vec<&str> = known.split('`').skip(1).step_by(2).collect();
    let typed: String = key.chars().take(40).flat_map(char::to_lowercase).collect();
    let likeness = |known: &str| strsim::jaro_winkler(&typed, known);
    let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))?;
    let cause = format!("unknown key {}; the nearest known one is \"{nearest}\"", quoted(key));
    Some(ReadError::new(cause).help(format!("the keys here are {}", known.join(", "))))
}
