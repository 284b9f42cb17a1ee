//! Atoms gathered into bins for display: a picture, or a profile if there is one row of bins.

use ndarray::{Array2, Axis, s};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};

use crate::explorer::paint::{Painter, cells};
use crate::explorer::plot::Point;

/// A picture is drawn at a whole multiple of its size, with sharp pixels, if that fills this much of its room.
const SHARP_ENOUGH: f64 = 0.7;
/// Pixels fainter than this are left empty.
const FAINTEST: f64 = 0.01;

#[derive(Clone)]
pub struct Density(Array2<f64>);

impl Density {
    /// Each atom is at `[row, column]` in units of bins, and is shared among the four nearest.
    pub fn bin(shape: (usize, usize), atoms: impl Iterator<Item = (Point, f64)>) -> Self {
        let mut bins = Array2::zeros(shape);
        let nearest = |place: f64| [(place as usize, 1.0 - place.fract()), (place as usize + 1, place.fract())];
        for ([row, column], mass) in atoms {
            for (row, row_share) in nearest(row) {
                for (column, column_share) in nearest(column) {
                    if let Some(bin) = bins.get_mut((row, column)) {
                        *bin += mass * row_share * column_share;
                    }
                }
            }
        }
        Density(bins)
    }

    /// Blurs each row with a Gaussian of this standard deviation, in bins.
    pub fn smoothed(&self, deviation: f64) -> Self {
        let (reach, columns) = ((4.0 * deviation) as usize, self.0.ncols());
        let mut blurred = self.0.clone();
        for gap in 1..=reach.min(columns - 1) {
            let (weight, left, right) =
                ((-0.5 * (gap as f64 / deviation).powi(2)).exp(), s![.., ..columns - gap], s![.., gap..]);
            blurred.slice_mut(left).scaled_add(weight, &self.0.slice(right));
            blurred.slice_mut(right).scaled_add(weight, &self.0.slice(left));
        }
        Density(blurred)
    }

    /// `(1 - time) * self + time * other`.
    pub fn faded_into(&self, other: &Density, time: f64) -> Self {
        Density(&self.0 * (1.0 - time) + &other.0 * time)
    }

    pub fn peak(&self) -> f64 {
        self.0.fold(f64::MIN_POSITIVE, |peak, &mass| peak.max(mass))
    }

    /// A profile's height at `share` of the way along it.
    pub fn height_at(&self, share: f64) -> f64 {
        self.0[(0, (share.clamp(0.0, 1.0) * (self.0.ncols() - 1) as f64).round() as usize)]
    }

    /// Draws the bins as square pixels in the middle of `area`, with `peak` and more at full strength.
    pub fn draw_picture(&self, peak: f64, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        let (rows, columns) = self.0.dim();
        let most = (2.0 * f64::from(area.height) / rows as f64).min(f64::from(area.width) / columns as f64);
        let scale = if most.floor() >= SHARP_ENOUGH * most { most.floor() } else { most };
        let [height, width] = [rows, columns].map(|bins| ((bins as f64 * scale).round() as usize).max(1));
        let pixels = resampled(&resampled(&self.0, Axis(0), height), Axis(1), width);
        let place = area.centered(Constraint::Length(cells(width)), Constraint::Length(cells(height.div_ceil(2))));
        painter.picture(place, buffer, |x, y| Some(pixels.get((y, x))? / peak).filter(|&level| level > FAINTEST));
    }
}

/// Each of the `length` new bins along `axis` is the mean of the old ones, weighted by their overlap with it.
fn resampled(bins: &Array2<f64>, axis: Axis, length: usize) -> Array2<f64> {
    let (mut shape, span) = (bins.raw_dim(), bins.len_of(axis) as f64 / length as f64);
    shape[axis.index()] = length;
    let mut means = Array2::zeros(shape);
    for (index, mut mean) in means.axis_iter_mut(axis).enumerate() {
        let (start, end) = (index as f64 * span, (index + 1) as f64 * span);
        for old in start as usize..(end.ceil() as usize).min(bins.len_of(axis)) {
            let overlap = end.min(old as f64 + 1.0) - start.max(old as f64);
            mean.scaled_add(overlap / span, &bins.index_axis(axis, old));
        }
    }
    means
}

#[cfg(test)]
mod tests {
    use ndarray::array;

    use super::*;

    #[test]
    fn an_atom_between_bins_is_shared_and_none_is_lost() {
        let density = Density::bin((2, 2), [([0.5, 0.25], 8.0), ([1.0, 1.0], 1.0)].into_iter());
        assert_eq!(density.0, array![[3.0, 1.0], [3.0, 2.0]]);
    }

    #[test]
    fn resampling_weighs_bins_by_their_overlap() {
        assert_eq!(resampled(&array![[3.0, 6.0, 0.0]], Axis(1), 2), array![[4.0, 2.0]]);
        assert_eq!(resampled(&array![[3.0], [6.0]], Axis(0), 4), array![[3.0], [3.0], [6.0], [6.0]]);
    }
}
