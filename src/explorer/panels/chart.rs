//! A small line chart of numbers against the step.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::explorer::paint::Painter;
use crate::explorer::plot::{Extent, Plot, Point};
use crate::explorer::theme::Role;

pub struct Series {
    pub role: Role,
    /// Drawn as dots, which tells it from a solid line without colour.
    pub dotted: bool,
    pub points: Vec<Point>,
}

pub fn draw(mut series: Vec<Series>, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    series.iter_mut().for_each(|series| series.points.retain(|[_, y]| y.is_finite()));
    let extents =
        [0, 1].map(|axis| Extent::of(series.iter().flat_map(|series| &series.points).map(|point| point[axis])));
    if !extents.iter().all(|extent| extent.length().is_finite()) {
        return;
    }
    let mut steps = extents[0].ticks(area.width / 10);
    steps.retain(|(step, _)| step.fract() == 0.0);
    let mut plot = Plot::with_axes(painter, area, extents, &steps, buffer);
    for Series { role, dotted, points } in series {
        points.iter().take(1).for_each(|&first| plot.dot(first, role));
        points.windows(2).for_each(|pair| plot.dotted(pair[0], pair[1], if dotted { 3 } else { 1 }, role));
        points.last().into_iter().for_each(|&last| plot.mark(last, if dotted { '○' } else { '●' }, role));
    }
    plot.render(painter, buffer);
}
