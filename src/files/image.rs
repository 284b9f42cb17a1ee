//! A PNG or PGM image as a table of masses: the brighter, the heavier.

use std::io::{Cursor, Read};

use image::codecs::png::PngDecoder;
use image::codecs::pnm::PnmDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, Limits};
use ndarray::Array2;

use super::ReadError;
use super::input::Input;
use crate::problem::MAX_LINE_POINTS;

/// The shares of red, green and blue in brightness (ITU-R BT.709), out of 10,000 so that a grey stays whole.
const SHARES: [f64; 3] = [2126.0, 7152.0, 722.0];

pub(super) fn read(input: &mut Input) -> Result<Array2<f64>, ReadError> {
    let mut bytes = Vec::new();
    input.bytes().read_to_end(&mut bytes)?;
    if bytes.starts_with(b"P") {
        let decoder = PnmDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
        let brightest = decoder.header().maximal_sample();
        masses(decoder, brightest.into())
    } else {
        masses(PngDecoder::with_limits(Cursor::new(bytes), Limits::default()).map_err(damaged)?, u16::MAX.into())
    }
}

fn masses(decoder: impl ImageDecoder, brightest: f64) -> Result<Array2<f64>, ReadError> {
    let (width, height) = decoder.dimensions();
    let shape = (height as usize, width as usize);
    if shape.0.saturating_mul(shape.1) > MAX_LINE_POINTS {
        return Err(ReadError::new(format!("{height} x {width} is past the limit of {MAX_LINE_POINTS} pixels")));
    }
    let pixels = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba16();
    let full = f64::from(u16::MAX);
    // The decoder stretches samples to the full range and rounds them; this gives back the file's own.
    let sample = |stretched: u16| (f64::from(stretched) * brightest / full).round();
    Ok(Array2::from_shape_fn(shape, |(row, column)| {
        let [colours @ .., opacity] = pixels.get_pixel(column as u32, row as u32).0;
        colours.into_iter().zip(SHARES).map(|(colour, share)| sample(colour) * share).sum::<f64>()
            * (f64::from(opacity) / full)
    }))
}

fn damaged(error: ImageError) -> ReadError {
    ReadError::new(format!("the image cannot be decoded: {error}"))
}
