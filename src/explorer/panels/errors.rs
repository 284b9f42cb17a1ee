//! How far the plan's row and column sums are from their targets.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::history;
use crate::explain::{Marginal, significant};
use crate::explorer::paint::{Painter, cells, inset, put, put_lines, width};
use crate::explorer::theme::Role;
use crate::problem::{Problem, Side, Sides};
use crate::step::Milestone;

/// An error below this share of the total mass is left over from rounding.
const NEGLIGIBLE: f64 = 1e-15;

pub struct ErrorsPanel<'a> {
    pub marginals: &'a Sides<Vec<Marginal>>,
    pub history: &'a [Milestone],
    /// Whether to sketch the errors over time, as no chart does.
    pub has_trend: bool,
    pub log_scale: bool,
    pub problem: &'a Problem,
    pub painter: &'a Painter,
}

impl ErrorsPanel<'_> {
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) {
        let inner = inset(self.painter.panel("Marginal errors", area, buffer));
        let halves: [Rect; 2] = Layout::horizontal([Constraint::Fill(1); 2]).spacing(2).areas(inner);
        let floor = NEGLIGIBLE * self.marginals.rows.iter().filter_map(|line| line.target.to_f64()).sum::<f64>();
        let real_error = |line: &Marginal| if line.error.abs() <= floor { 0.0 } else { line.error };
        let errors = Sides::from_fn(|side| self.marginals[side].iter().map(real_error).collect::<Vec<_>>());
        let largest = errors.rows.iter().chain(&errors.columns).map(|error| error.abs()).fold(0.0, f64::max);
        let has_trend = self.has_trend && inner.height >= 2;
        if has_trend && self.log_scale {
            self.painter.aside("trend: log", area, buffer);
        }
        for (side, half) in Side::BOTH.into_iter().zip(halves) {
            let role = side.pick(Role::Source, Role::Target);
            let total: f64 = errors[side].iter().map(|error| error.abs()).sum();
            let total = self.painter.span(significant(total, 3), if total == 0.0 { Role::Good } else { Role::Title });
            let is_narrow = usize::from(half.width) < "columns ".len() + total.width();
            let name = side.pick("rows ", if is_narrow { "cols " } else { "columns " });
            let mut lines = vec![Line::from(vec![self.painter.span(name, role), total])];
            if has_trend {
                lines.push(self.painter.span(self.trend(side, half.width.into()), role).into());
            }
            let used = cells(lines.len()).min(half.height);
            put_lines(buffer, half, lines);
            self.bars(
                side,
                &errors[side],
                largest,
                Rect { y: half.y + used, height: half.height - used, ..half },
                buffer,
            );
        }
    }

    /// The side's error over the run so far.
    fn trend(&self, side: Side, room: usize) -> String {
        let glyphs: &[&str] = if self.painter.is_ascii() {
            &["_", ".", "-", "=", "#"]
        } else {
            &["▁", "▂", "▃", "▄", "▅", "▆", "▇"]
        };
        let errors = history::errors(self.history, side, 4 * room);
        let count = errors.len().min(room);
        let scaled = |place: usize| {
            let error = errors[place * (errors.len() - 1) / (count - 1).max(1)][1];
            if self.log_scale { error.clamp(1e-17, f64::MAX).log10() } else { error }
        };
        let heights: Vec<f64> = (0..count).map(scaled).collect();
        let high = heights.iter().copied().fold(f64::MIN, f64::max);
        let low = if self.log_scale { heights.iter().copied().fold(high - 1.0, f64::min) } else { 0.0 };
        let level = |height: &f64| if high > low { (height - low) / (high - low) } else { 0.0 };
        heights
            .iter()
            .map(|height| glyphs[(level(height).clamp(0.0, 1.0) * (glyphs.len() - 1) as f64).round() as usize])
            .collect()
    }

    /// A bar a line, left for too little and right for too much; the worst lines if they do not all fit.
    fn bars(&self, side: Side, errors: &[f64], largest: f64, area: Rect, buffer: &mut Buffer) {
        let painter = self.painter;
        let mut lines: Vec<usize> = (0..errors.len()).collect();
        if lines.len() > area.height.into() {
            lines.sort_by(|&a, &b| errors[b].abs().total_cmp(&errors[a].abs()));
            lines.truncate(area.height.into());
            lines.sort_unstable();
        }
        let label = |line: usize| painter.clip(&self.problem.label(side, line), (area.width / 3).min(12)).into_owned();
        let amount = |line: usize| match errors[line] {
            error if error > 0.0 => format!("+{}", significant(error, 2)),
            error => significant(error, 2),
        };
        let widest = |text: &dyn Fn(usize) -> String| lines.iter().map(|&line| width(&text(line))).fold(2, u16::max);
        let label_width = widest(&label) + 1;
        let arm = area.width.saturating_sub(label_width + widest(&amount) + 2) / 2;
        let pitch = (usize::from(area.height) / lines.len().max(1)).clamp(1, 2);
        for (&line, y) in lines.iter().zip((area.top() + cells(pitch) - 1..).step_by(pitch)) {
            let error = errors[line];
            let role = if error == 0.0 { Role::Faint } else { side.pick(Role::Source, Role::Target) };
            let length = ((error.abs() / largest * f64::from(arm)).round() as u16).min(arm);
            let axis = area.x + label_width + arm;
            put(buffer, area, area.x, y, &label(line), painter.style(Role::Faint));
            put(buffer, area, axis, y, "│", painter.style(Role::Border));
            put(
                buffer,
                area,
                if error < 0.0 { axis - length } else { axis + 1 },
                y,
                &"■".repeat(length.into()),
                painter.style(role),
            );
            let amount = amount(line);
            put(buffer, area, area.right().saturating_sub(width(&amount)), y, &amount, painter.style(role));
        }
    }
}
