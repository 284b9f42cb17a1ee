//! A source or a target: points, a histogram or an image.

use std::path::Path;

use ndarray::Array2;

use super::input::{Content, Input};
use super::{DEFAULT_POWER, Draft, ReadError, ReadOptions, image, layout, npy, read_grid};
use crate::problem::{Cloud, MAX_LINE_POINTS, Problem, Side, Sides, check_cloud_sizes};

/// Titles and a header may come on top of the most points.
const MAX_ROWS: usize = MAX_LINE_POINTS + 100;

/// Two files of points, heights or pixels.
#[derive(Clone, Copy, Debug)]
pub struct MeasureFiles<'a> {
    pub paths: Sides<&'a Path>,
    /// Whether a table holds masses at the integer points, and not one point a row.
    pub is_grid: bool,
}

pub(super) struct Measure {
    pub atoms: Atoms,
    pub labels: Option<Vec<String>>,
    pub remarks: Vec<String>,
}

pub(super) enum Atoms {
    /// One point a row, and their weights.
    Points(Array2<f64>, Option<Vec<f64>>),
    /// Masses at the points (row, column).
    Heights(Array2<f64>),
}

pub(super) fn read_pair(files: MeasureFiles<'_>, options: &ReadOptions) -> Result<Draft, ReadError> {
    let source = read(files.paths.rows, files.is_grid, options)?;
    let target = read(files.paths.columns, files.is_grid, options)?;
    // A single row or column of heights is a histogram, unless it is matched with something in the plane.
    let is_line = source.atoms.fits_line() && target.atoms.fits_line();
    let power = options.power.unwrap_or(DEFAULT_POWER);
    check_cloud_sizes(source.atoms.count(), target.atoms.count(), is_line && power >= 1.0)?;
    let remarks = vec![source.describe(Side::Rows, is_line), target.describe(Side::Columns, is_line)];
    let ((source_cloud, supply), (target_cloud, demand)) = (source.atoms.place(is_line), target.atoms.place(is_line));
    let builder = Problem::from_points(source_cloud, target_cloud, power).supply(supply).demand(demand);
    Ok(Draft { builder, labels: Sides { rows: source.labels, columns: target.labels }, remarks })
}

fn read(path: &Path, is_grid: bool, options: &ReadOptions) -> Result<Measure, ReadError> {
    let mut input = Input::open(path, options.encoding)?;
    let name = input.name().to_owned();
    let bare = |atoms| Measure { atoms, labels: None, remarks: Vec::new() };
    let measure = match input.content() {
        Content::Image => image::read(&mut input).map(|pixels| bare(Atoms::Heights(pixels))),
        Content::Npy if is_grid => npy::read(&mut input).map(|heights| bare(Atoms::Heights(heights))),
        Content::Npy => npy::read(&mut input).map(|points| bare(Atoms::Points(points, None))),
        _ if is_grid => read_grid(input, options, MAX_ROWS).and_then(|grid| layout::heights(grid, options)),
        _ => read_grid(input, options, MAX_ROWS).and_then(|grid| layout::points(grid, options)),
    };
    measure.and_then(Measure::with_some_mass).map_err(|error| error.in_file(&name))
}

impl Measure {
    fn with_some_mass(self) -> Result<Self, ReadError> {
        let is_empty = match &self.atoms {
            Atoms::Points(_, weights) => {
                weights.as_ref().is_some_and(|weights| weights.iter().all(|&mass| mass == 0.0))
            }
            Atoms::Heights(heights) => heights.iter().all(|&mass| mass == 0.0),
        };
        if is_empty { Err(ReadError::new("every weight is zero, so there is nothing to move")) } else { Ok(self) }
    }

    fn describe(&self, side: Side, is_line: bool) -> String {
        let count = self.atoms.count();
        let what = match &self.atoms {
            Atoms::Heights(_) if is_line => format!("a histogram of {count} heights at 0, 1, 2 and so on"),
            Atoms::Heights(heights) => format!("a {} x {} grid of masses", heights.nrows(), heights.ncols()),
            Atoms::Points(_, Some(_)) if is_line => format!("a histogram of {count} weighted points on a line"),
            Atoms::Points(points, weights) => {
                let kind = if weights.is_some() { "weighted" } else { "unweighted" };
                let noun = if count == 1 { "point" } else { "points" };
                match points.ncols() {
                    1 => format!("{count} {kind} {noun} on a line"),
                    dimension => format!("{count} {kind} {noun} in {dimension} dimensions"),
                }
            }
        };
        let remarks = if self.remarks.is_empty() { String::new() } else { format!(" ({})", self.remarks.join(", ")) };
        format!("{} {what}{remarks}", side.pick("from", "to"))
    }
}

impl Atoms {
    fn count(&self) -> usize {
        match self {
            Atoms::Points(points, _) => points.nrows(),
            Atoms::Heights(heights) => heights.len(),
        }
    }

    fn fits_line(&self) -> bool {
        match self {
            Atoms::Points(points, _) => points.ncols() == 1,
            Atoms::Heights(heights) => heights.nrows() == 1 || heights.ncols() == 1,
        }
    }

    fn place(self, is_line: bool) -> (Cloud, Vec<f64>) {
        let count = self.count();
        match self {
            Atoms::Points(points, weights) => (Cloud::new(points), weights.unwrap_or_else(|| vec![1.0; count])),
            Atoms::Heights(heights) if is_line => {
                (Cloud::new(Array2::from_shape_fn((count, 1), |(x, _)| x as f64)), heights.into_iter().collect())
            }
            Atoms::Heights(heights) => (Cloud::grid(heights.nrows(), heights.ncols()), heights.into_iter().collect()),
        }
    }
}
