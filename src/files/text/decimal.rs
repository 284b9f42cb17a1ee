//! Tells a text's decimal mark from its start.

use std::collections::HashSet;

use super::dialect::Dialect;
use crate::files::cell::{DecimalMark, float, is_digits};
use crate::files::visible::quoted;
use crate::files::{ReadError, ReadOptions};

/// Numbers such as `1,5` and `1.5` show the mark. Asks if there are only ones like `1,250`, or ones like `1.250`
/// that are prices or stand among hundreds.
pub fn decimal_mark(sample: &str, dialect: &Dialect, options: &ReadOptions) -> Result<DecimalMark, ReadError> {
    if let Some(mark) = options.decimal {
        return Ok(mark);
    }
    let rows: Vec<Vec<String>> = dialect.rows(sample).collect();
    let cells: Vec<&String> = rows.iter().flatten().collect();
    let (mut points, mut commas, mut doubtful) = (0, 0, Vec::new());
    for cell in cells.iter().filter(|cell| cell.contains(['.', ','])) {
        match (float(cell, DecimalMark::Point), float(cell, DecimalMark::Comma)) {
            (Some(_), None) => points += 1,
            (None, Some(_)) => commas += 1,
            (Some(_), Some(_)) if cell.contains(['$', '£', '¥', '₹']) && !cell.contains("R$") => points += 1,
            // The point in "Rs.5" is no part of the number.
            (Some(as_point), Some(as_comma)) if as_point == as_comma => {}
            (Some(_), Some(_)) => doubtful.push(cell),
            (None, None) => {}
        }
    }
    let with_comma = doubtful.iter().find(|cell| cell.contains(','));
    // Three decimals that end in 0 are a fixed format, in which no number would be bare.
    let is_grouped =
        doubtful.iter().any(|cell| cell.ends_with('0')) && cells.iter().any(|c| c.len() == 3 && is_digits(c));
    let is_price = |cell: &str| {
        cell.contains(|sign: char| "€₫₺₽".contains(sign) || (sign.is_alphabetic() && !"eE".contains(sign)))
    };
    let example = match (dialect.separator(), with_comma, doubtful.first()) {
        _ if commas > points => return Ok(DecimalMark::Comma),
        _ if points > 0 => return Ok(DecimalMark::Point),
        (b';', Some(_), _) if !is_grouped => return Ok(DecimalMark::Comma),
        (b';', _, Some(example)) => example,
        (_, None, Some(example)) if doubtful.iter().any(|cell| is_price(cell)) => example,
        (b',', ..) => return Ok(DecimalMark::Point),
        (_, Some(example), _) if !is_grouped => example,
        (_, None, Some(example)) if mixes_points_with_hundreds(&rows) => example,
        _ => return Ok(DecimalMark::Point),
    };
    let meaning = |mark| format!("{} is {}", quoted(example), float(example, mark).unwrap_or_default());
    Err(ReadError::asking(
        &format!("does {} have decimals or thousands?", quoted(example)),
        options,
        [
            (&meaning(DecimalMark::Point), "--decimal point", |options| options.decimal = Some(DecimalMark::Point)),
            (&meaning(DecimalMark::Comma), "--decimal comma", |options| options.decimal = Some(DecimalMark::Comma)),
        ],
    ))
}

/// Whether a column has numbers like both `1.200` and `950`, which one fixed format would not print.
fn mixes_points_with_hundreds(rows: &[Vec<String>]) -> bool {
    let cells = || rows.iter().flat_map(|row| row.iter().enumerate());
    let is_pointed = |cell: &str| cell.contains('.') && float(cell, DecimalMark::Comma).is_some();
    let pointed: HashSet<usize> = cells().filter(|(_, cell)| is_pointed(cell)).map(|(column, _)| column).collect();
    let hundreds =
        || cells().filter_map(|(column, cell)| Some((column, cell.parse::<u16>().ok().filter(|_| cell.len() == 3)?)));
    let present: HashSet<u16> = hundreds().map(|(_, number)| number).collect();
    // Numbers that count up are labels.
    let is_lone = |number: u16| !present.contains(&(number + 1)) && !present.contains(&(number - 1));
    hundreds().any(|(column, number)| pointed.contains(&column) && number >= 100 && is_lone(number))
}
