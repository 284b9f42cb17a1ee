//! A table too large for numbers, as a picture.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{TablePanel, Window, span_at};
use crate::explain::{Heat, significant};
use crate::explorer::hits::{Hits, Target};
use crate::explorer::paint::{cells, put};
use crate::explorer::theme::Role;
use crate::problem::{Side, Sides};

/// The most cells read for one picture. Past that, each pixel is judged from some of its rows.
const CELLS_READ: usize = 600_000;

/// Draws the map, and returns a note on what it covers, in a short wording and a long one.
pub fn draw(
    panel: &TablePanel<'_>,
    area: Rect,
    window: &mut Window,
    hits: &mut Hits,
    buffer: &mut Buffer,
) -> Option<[String; 2]> {
    let size = panel.table.size;
    let followed = panel.followed();
    let shown = Sides::from_fn(|side| {
        let span = span_at(size, window.zoom).clamp(1, size[side]);
        let first = followed.map_or(0, |cell| cell[side].saturating_sub(span / 2)).min(size[side] - span);
        first..first + span
    });
    let map = Rect { x: area.x + 1, width: area.width.saturating_sub(2), ..area };
    if map.is_empty() {
        return None;
    }
    let pixels = Sides { rows: 2 * usize::from(map.height), columns: usize::from(map.width) };
    let bins = Sides::from_fn(|side| pixels[side].min(shown[side].len()));
    let means = bin_means(&panel.table.heat, size, &shown, bins);
    let (low, high) = scale(&means, panel.is_plan);
    panel.painter.picture(map, buffer, |x, y| {
        let mean = means[y * bins.rows / pixels.rows * bins.columns + x * bins.columns / pixels.columns]?;
        let level = if high > low { (mean / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) } else { 0.0 };
        // The root lets a little mass show beside a lot.
        Some(if panel.is_plan { level.max(0.0).sqrt() } else { level })
    });

    if let Some(cell) = followed {
        let offset =
            |side: Side, length: u16| cells((cell[side] - shown[side].start) * usize::from(length) / shown[side].len());
        let (x, y) = (map.x + offset(Side::Columns, map.width), map.y + offset(Side::Rows, map.height));
        match panel.cursor {
            Some(_) => put(buffer, map, x, y, "+", panel.painter.selected()),
            None => put(buffer, map, x, y, "◆", panel.painter.base().patch(panel.painter.style(Role::Key))),
        }
    }
    mark_covered_rows(panel, &shown.rows, Rect { width: 1, ..area }, buffer);
    window.stride = (shown.columns.len() / pixels.columns).max(1);
    hits.add(map, Target::Cells(shown.clone()));

    let span = |side: Side| format!("{}-{}", shown[side].start + 1, shown[side].end);
    let [rows, columns] = Side::BOTH.map(span);
    let range = format!("{} to {}", significant(low, 2), significant(high, 2));
    Some(match window.zoom {
        0 if bins == size => [range.clone(), format!("colours {range}")],
        0 => [format!("means {range}"), format!("block means {range}")],
        _ => [format!("{rows} × {columns}"), format!("rows {rows}, columns {columns}")],
    })
}

/// Beside the map, a stroke wherever most rows have a line through them.
fn mark_covered_rows(panel: &TablePanel<'_>, rows: &Range<usize>, edge: Rect, buffer: &mut Buffer) {
    let before = |row: usize| panel.table.lines.rows.partition_point(|line| *line < row);
    for (bin, y) in (edge.top()..edge.bottom()).enumerate() {
        let band = part(rows, bin, edge.height.into());
        if 2 * (before(band.end) - before(band.start)) > band.len() {
            put(buffer, edge, edge.x, y, "━", panel.painter.style(Role::Line));
        }
    }
}

/// Part `index` of `count` nearly equal parts of `lines`, never empty.
fn part(lines: &Range<usize>, index: usize, count: usize) -> Range<usize> {
    let edge = |index: usize| lines.start + index * lines.len() / count;
    edge(index)..edge(index + 1).max(edge(index) + 1)
}

/// The mean of each bin's allowed cells, row after row; `None` where all are forbidden.
fn bin_means(heat: &Heat<'_>, size: Sides<usize>, shown: &Sides<Range<usize>>, bins: Sides<usize>) -> Vec<Option<f64>> {
    let mut sums = vec![(0.0, 0.0); bins.rows * bins.columns];
    match heat {
        Heat::Rows(fill) => {
            let mut values = vec![0.0; size.columns];
            let rows_a_bin = (CELLS_READ / size.columns / bins.rows).max(1);
            for (bin, sums) in sums.chunks_mut(bins.columns).enumerate() {
                let rows = part(&shown.rows, bin, bins.rows);
                for row in rows.clone().step_by(rows.len().div_ceil(rows_a_bin)) {
                    fill(row, &mut values);
                    for (bin, (sum, count)) in sums.iter_mut().enumerate() {
                        for value in
                            values[part(&shown.columns, bin, bins.columns)].iter().filter(|value| value.is_finite())
                        {
                            (*sum, *count) = (*sum + value, *count + 1.0);
                        }
                    }
                }
            }
        }
        Heat::Sparse(entries) => {
            let cells_a_bin = (shown.rows.len() * shown.columns.len()) as f64 / sums.len() as f64;
            sums.fill((0.0, cells_a_bin));
            let bin = |side: Side, line: usize| (line - shown[side].start) * bins[side] / shown[side].len();
            for (row, column, value) in entries {
                if shown.rows.contains(row) && shown.columns.contains(column) {
                    sums[bin(Side::Rows, *row) * bins.columns + bin(Side::Columns, *column)].0 += value;
                }
            }
        }
    }
    sums.into_iter().map(|(sum, count)| (count > 0.0).then(|| (sum / count).clamp(f64::MIN, f64::MAX))).collect()
}

/// The values at the two ends of the colours. A few huge costs must not flatten all the others.
fn scale(means: &[Option<f64>], is_plan: bool) -> (f64, f64) {
    let mut sorted: Vec<f64> = means.iter().flatten().copied().collect();
    sorted.sort_unstable_by(f64::total_cmp);
    let (Some(&least), Some(&most)) = (sorted.first(), sorted.last()) else { return (0.0, 0.0) };
    let nearly_most = sorted[sorted.len() * 98 / 100];
    if is_plan { (0.0, most) } else { (least, if nearly_most > least { nearly_most } else { most }) }
}
