//! A bare table of comma-separated costs.

use std::io::Read;

use super::{Draft, ReadError, input::Input, parse_cost};
use crate::problem::Problem;

pub(super) fn read(input: &mut Input) -> Result<Draft, ReadError> {
    let mut text = String::new();
    input.text().read_to_string(&mut text)?;
    let cells = text.lines().flat_map(|line| line.split(',')).map(parse_cost).collect::<Result<Vec<_>, _>>();
    let cells = cells.map_err(|error| ReadError::new(error.to_string()))?;
    let rows = text.lines().count().max(1);
    let costs = ndarray::Array2::from_shape_vec((rows, cells.len() / rows), cells);
    Ok(Draft::new(Problem::from_values(costs.map_err(|_| ReadError::new("the rows differ in length"))?)))
}
