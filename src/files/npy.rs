//! NumPy's array file.

use std::io::{self, Read, Write};

use ndarray::Array2;
use ndarray_npy::WritableElement;
use ndarray_npy::npy::header::{Header, Layout};

use super::input::Input;
use super::visible::quoted;
use super::{Draft, ReadError, ReadOptions};
use crate::problem::{Problem, ProblemError, check_size};

/// NumPy's own limit. The header's parser allocates what the file asks for, and recurses on brackets.
const MAX_HEADER_BYTES: usize = 10_000;
const MAX_HEADER_BRACKETS: usize = 4;
const BLOCK_ELEMENTS: usize = 1 << 13;

pub(super) fn read_costs(input: &mut Input, options: &ReadOptions) -> Result<Draft, ReadError> {
    let costs = read(input)?;
    // A fold has no early exit, so it is vectorised; the search runs only for the error.
    if !options.forbids("nan")
        && costs.fold(false, |any, cost| any | cost.is_nan())
        && let Some(index) = costs.iter().position(|cost| cost.is_nan())
    {
        let (row, column) = (index / costs.ncols(), index % costs.ncols());
        let refusal = ReadError::from(ProblemError::BadCost { row, column, value: f64::NAN });
        return Err(refusal.help("if it stands for a forbidden cell, add --forbidden nan"));
    }
    Ok(Draft::new(Problem::from_costs(costs)))
}

pub(super) fn read_vector(input: &mut Input) -> Result<impl Iterator<Item = f64> + use<>, ReadError> {
    let array = read(input)?;
    match array.dim() {
        (1, _) | (_, 1) => Ok(array.into_iter()),
        (rows, columns) => Err(ReadError::new(format!("the array is {rows} x {columns}, not a vector"))),
    }
}

/// A vector becomes one column.
pub(super) fn read(input: &mut Input) -> Result<Array2<f64>, ReadError> {
    check_header(input.head())?;
    let mut bytes = input.bytes();
    let header = Header::from_reader(&mut bytes).map_err(|error| damaged(&error.to_string()))?;
    let (rows, columns) = match header.shape[..] {
        [rows, columns] => (rows, columns),
        [rows] => (rows, 1),
        _ => return Err(ReadError::new(format!("the array has {} dimensions, not 1 or 2", header.shape.len()))),
    };
    check_size(rows, columns)?;
    let name = header.type_descriptor.as_string().map_or("record", String::as_str);
    let element = Element::named(name).ok_or_else(|| {
        ReadError::new(format!("the array's type, {}, is not a real number", quoted(name)))
            .help("save it again as array.astype(float)")
    })?;
    let cut_short = || damaged(&format!("the header promises {rows} x {columns} numbers, and the file holds fewer"));
    if input.length().is_some_and(|length| length < (rows * columns * element.size) as u64) {
        return Err(cut_short());
    }

    let (mut cells, mut block) = (vec![0.0; rows * columns], vec![0; BLOCK_ELEMENTS * element.size]);
    for done in (0..rows * columns).step_by(BLOCK_ELEMENTS) {
        let block = &mut block[..(rows * columns - done).min(BLOCK_ELEMENTS) * element.size];
        bytes.read_exact(block).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => cut_short(),
            _ => error.into(),
        })?;
        if element.is_big_endian {
            block.chunks_exact_mut(element.size).for_each(<[u8]>::reverse);
        }
        let floats = (element.convert)(block);
        match header.layout.is_fortran() {
            true => {
                (done..).zip(floats).for_each(|(index, float)| cells[index % rows * columns + index / rows] = float)
            }
            false => cells[done..][..floats.len()].copy_from_slice(&floats),
        }
    }
    Ok(Array2::from_shape_vec((rows, columns), cells).expect("there is a number for each cell"))
}

/// Writes a table of floats, given row after row.
pub(super) fn write(out: &mut dyn Write, shape: (usize, usize), cells: impl Iterator<Item = f64>) -> io::Result<()> {
    let shape = vec![shape.0, shape.1];
    let header = Header { type_descriptor: f64::type_descriptor(), layout: Layout::Standard, shape };
    header.write(&mut *out).map_err(io::Error::other)?;
    cells.into_iter().try_for_each(|cell| out.write_all(&cell.to_ne_bytes()))
}

fn damaged(cause: &str) -> ReadError {
    ReadError::new(format!("this .npy file is damaged: {cause}"))
}

fn check_header(head: &[u8]) -> Result<(), ReadError> {
    let (length, text) = match head.get(6..).unwrap_or_default() {
        [1, _, a, b, text @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), text),
        [_, _, a, b, c, d, text @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), text),
        _ => return Err(damaged("it ends inside its header")),
    };
    let text = text.get(..length as usize).filter(|text| text.len() <= MAX_HEADER_BYTES);
    let text = text.ok_or_else(|| damaged(&format!("it claims a header of {length} bytes")))?;
    match text.iter().filter(|byte| b"([{".contains(byte)).count() <= MAX_HEADER_BRACKETS {
        true => Ok(()),
        false => Err(ReadError::new("the array holds records, not plain numbers")),
    }
}

/// How one number is stored.
struct Element {
    size: usize,
    is_big_endian: bool,
    /// Converts little-endian elements.
    convert: fn(&[u8]) -> Vec<f64>,
}

impl Element {
    /// From a NumPy type string such as `<f8`.
    fn named(name: &str) -> Option<Element> {
        fn each<const SIZE: usize>(bytes: &[u8], convert: impl Fn([u8; SIZE]) -> f64) -> Vec<f64> {
            bytes.as_chunks().0.iter().copied().map(convert).collect()
        }
        let kind = name.trim_start_matches(['<', '>', '|', '=']);
        let convert: fn(&[u8]) -> Vec<f64> = match kind {
            "f8" => |block| each(block, f64::from_le_bytes),
            "f4" => |block| each(block, |bytes| f32::from_le_bytes(bytes).into()),
            "f2" => |block| each(block, |bytes| half_float(u16::from_le_bytes(bytes))),
            "i8" => |block| each(block, |bytes| i64::from_le_bytes(bytes) as f64),
            "i4" => |block| each(block, |bytes| i32::from_le_bytes(bytes).into()),
            "i2" => |block| each(block, |bytes| i16::from_le_bytes(bytes).into()),
            "i1" => |block| each(block, |bytes| i8::from_le_bytes(bytes).into()),
            "u8" => |block| each(block, |bytes| u64::from_le_bytes(bytes) as f64),
            "u4" => |block| each(block, |bytes| u32::from_le_bytes(bytes).into()),
            "u2" => |block| each(block, |bytes| u16::from_le_bytes(bytes).into()),
            "u1" | "b1" => |block| each(block, |[byte]| byte.into()),
            _ => return None,
        };
        Some(Element { size: kind[1..].parse().ok()?, is_big_endian: name.starts_with('>'), convert })
    }
}

/// IEEE 754 binary16: a sign, 5 bits of exponent and 10 of fraction.
fn half_float(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => fraction * 2f64.powi(-24),
        31 if fraction == 0.0 => f64::INFINITY,
        31 => f64::NAN,
        _ => (1024.0 + fraction) * 2f64.powi(exponent - 25),
    };
    if bits >> 15 == 0 { size } else { -size }
}
