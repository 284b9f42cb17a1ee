//! A surface to draw on in data coordinates: Braille dots for lines, and whole characters for marks.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::symbols::braille::BRAILLE;

use crate::explain::significant;
use crate::explorer::paint::{Painter, put, width};
use crate::explorer::theme::Role;

/// The dots across and down one character, which makes a dot about square.
const DOTS: [usize; 2] = [2, 4];

pub type Point = [f64; 2];

/// The values along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub const UNIT: Extent = Extent { low: 0.0, high: 1.0 };

    /// The smallest extent that holds the values.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let nothing = Extent { low: f64::INFINITY, high: f64::NEG_INFINITY };
        values
            .into_iter()
            .fold(nothing, |Extent { low, high }, value| Extent { low: low.min(value), high: high.max(value) })
    }

    pub fn length(self) -> f64 {
        self.high - self.low
    }

    /// How far along `value` is: 0 at the low end, 1 at the high end, and a half if they are the same.
    pub fn share(self, value: f64) -> f64 {
        if self.length() > 0.0 { (value - self.low) / self.length() } else { 0.5 }
    }

    pub fn at(self, share: f64) -> f64 {
        self.low + share * self.length()
    }

    /// The extent of this length with the same middle.
    pub fn resized(self, length: f64) -> Self {
        Extent { low: self.at(0.5) - length / 2.0, high: self.at(0.5) + length / 2.0 }
    }

    /// Round values within the extent, about `count` of them at most, each with its label.
    pub fn ticks(self, count: u16) -> Vec<(f64, String)> {
        let least = self.length() / f64::from(count.max(2));
        let decade = 10f64.powf(least.log10().floor());
        let steps = [1.0, 2.0, 5.0, 10.0].map(|multiple| multiple * decade);
        let Some(step) = steps.into_iter().find(|&step| step >= least && step > 0.0) else {
            return vec![(self.low, significant(self.low, 3))];
        };
        let values = (0..=count.max(2)).map(|index| ((self.low / step).ceil() + f64::from(index)) * step);
        values.filter(|&value| value <= self.high).map(|value| (value, significant(value, 10))).collect()
    }
}

#[derive(Clone, Copy)]
enum Ink {
    None,
    /// A Braille pattern, and the character that stands for it in ASCII.
    Dots(u8, char, Role),
    Mark(char, Role),
}

/// Later strokes take the colour of a character that they share, and marks cover strokes.
pub struct Plot {
    area: Rect,
    extents: [Extent; 2],
    inks: Vec<Ink>,
}

impl Plot {
    pub fn new(area: Rect, extents: [Extent; 2]) -> Self {
        Plot { area, extents, inks: vec![Ink::None; area.area() as usize] }
    }

    /// A plot that holds the extents and on which a circle is round.
    pub fn undistorted(area: Rect, extents: [Extent; 2]) -> Self {
        let room = Plot::last_dots(area).map(|last| last.max(1.0));
        let scale = (extents[0].length() / room[0]).max(extents[1].length() / room[1]);
        Plot::new(area, [0, 1].map(|axis| extents[axis].resized(scale * room[axis])))
    }

    /// As [`Self::over_axis`], with round values down the left as well.
    pub fn with_axes(
        painter: &Painter,
        area: Rect,
        extents: [Extent; 2],
        x_ticks: &[(f64, String)],
        buffer: &mut Buffer,
    ) -> Self {
        let y_ticks = extents[1].ticks((area.height / 2).clamp(3, 8));
        let gutter = y_ticks.iter().map(|(_, label)| width(label) + 1).max().unwrap_or(0).min(area.width / 3);
        let rest = Rect { x: area.x + gutter, width: area.width - gutter, ..area };
        let plot = Plot::over_axis(painter, rest, extents, x_ticks, buffer);
        for (value, label) in y_ticks.iter().filter(|(_, label)| width(label) < gutter) {
            let Some((_, y)) = plot.place([extents[0].low, *value]) else { continue };
            put(buffer, area, rest.x - width(label) - 1, y, label, painter.style(Role::Faint));
        }
        plot
    }

    /// Writes `x_ticks` along the foot of `area`, and returns the plot above them.
    pub fn over_axis(
        painter: &Painter,
        area: Rect,
        extents: [Extent; 2],
        x_ticks: &[(f64, String)],
        buffer: &mut Buffer,
    ) -> Self {
        let plot = Plot::new(Rect { height: area.height.saturating_sub(1), ..area }, extents);
        let mut free = area.x;
        for (value, label) in x_ticks {
            let Some((x, _)) = plot.place([*value, extents[1].low]) else { continue };
            let x = x.saturating_sub(width(label) / 2).min(area.right().saturating_sub(width(label)));
            if x >= free {
                put(buffer, area, x, plot.area.bottom(), label, painter.style(Role::Faint));
                free = x + width(label) + 1;
            }
        }
        plot
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn line(&mut self, from: Point, to: Point, role: Role) {
        self.dotted(from, to, 1, role);
    }

    /// A line of which only one dot in `pitch` is drawn. Both ends must be within the plot.
    pub fn dotted(&mut self, from: Point, to: Point, pitch: usize, role: Role) {
        let (Some(from), Some(to)) = (self.dot_at(from), self.dot_at(to)) else { return };
        let [across, down] = [0, 1].map(|axis| to[axis] as f64 - from[axis] as f64);
        let stroke = match down / across {
            slope if pitch > 1 || slope.is_nan() => '.',
            slope if slope.abs() < 0.6 => '-',
            slope if slope.abs() > 4.0 => '|',
            slope if slope > 0.0 => '\\',
            _ => '/',
        };
        let length = across.abs().max(down.abs());
        for step in (0..=length as usize).step_by(pitch) {
            let along =
                |start: usize, change: f64| (start as f64 + change * step as f64 / length.max(1.0)).round() as usize;
            let (x, y) = (along(from[0], across), along(from[1], down));
            let (index, bit) = (self.index([x, y]), 1 << (y % DOTS[1] * DOTS[0] + x % DOTS[0]));
            self.inks[index] = match self.inks[index] {
                Ink::None => Ink::Dots(bit, stroke, role),
                Ink::Dots(bits, ..) => Ink::Dots(bits | bit, stroke, role),
                mark @ Ink::Mark(..) => mark,
            };
        }
    }

    pub fn dot(&mut self, point: Point, role: Role) {
        self.line(point, point, role);
    }

    pub fn curve(&mut self, points: &[Point], role: Role) {
        points.windows(2).for_each(|pair| self.line(pair[0], pair[1], role));
    }

    /// The graph of a function, sampled once for each column of dots.
    pub fn graph(&mut self, function: impl Fn(f64) -> f64, role: Role) {
        let (last, across) = (Plot::last_dots(self.area)[0].max(1.0), self.extents[0]);
        let places = (0..last as usize).map(|dot| across.at(dot as f64 / last)).chain([across.high]);
        self.curve(&Vec::from_iter(places.map(|x| [x, function(x)])), role);
    }

    /// `glyph` must be one column wide.
    pub fn mark(&mut self, point: Point, glyph: char, role: Role) {
        if let Some(index) = self.dot_at(point).map(|dot| self.index(dot)) {
            self.inks[index] = Ink::Mark(glyph, role);
        }
    }

    /// Writes ASCII `text` to the right of a point, or else to its left, if it would touch no other mark.
    pub fn label(&mut self, point: Point, text: &str, role: Role) {
        let Some(dot) = self.dot_at(point) else { return };
        let (column, index) = (dot[0] / DOTS[0], self.index(dot));
        let is_free = |ink: &&Ink| !matches!(ink, Ink::Mark(..));
        let (before, after) =
            (&self.inks[index - column..index], &self.inks[index + 1..index - column + usize::from(self.area.width)]);
        let start = match (after.iter().take_while(is_free).count(), before.iter().rev().take_while(is_free).count()) {
            (right, _) if right > text.len() => index + 1,
            (_, left) if left > text.len() => index - text.len(),
            _ => return,
        };
        self.inks[start..].iter_mut().zip(text.chars()).for_each(|(ink, letter)| *ink = Ink::Mark(letter, role));
    }

    pub fn render(self, painter: &Painter, buffer: &mut Buffer) {
        for (place, ink) in self.area.positions().zip(self.inks) {
            let (glyph, role) = match ink {
                Ink::None => continue,
                Ink::Dots(_, stroke, role) if painter.is_ascii() => (stroke, role),
                Ink::Dots(bits, _, role) => (BRAILLE[usize::from(bits)], role),
                Ink::Mark(glyph, role) => (glyph, role),
            };
            if let Some(cell) = buffer.cell_mut(place) {
                cell.set_char(glyph).set_style(painter.style(role));
            }
        }
    }

    fn last_dots(area: Rect) -> [f64; 2] {
        [f64::from(area.width) * DOTS[0] as f64 - 1.0, f64::from(area.height) * DOTS[1] as f64 - 1.0]
    }

    /// The dot for a point, counted from the top left, if it is within the plot.
    fn dot_at(&self, [x, y]: Point) -> Option<[usize; 2]> {
        let (shares, last) = ([self.extents[0].share(x), 1.0 - self.extents[1].share(y)], Plot::last_dots(self.area));
        let dot = [0, 1].map(|axis| (shares[axis] * last[axis]).round());
        (0..2).all(|axis| (0.0..=last[axis]).contains(&dot[axis])).then_some(dot.map(|dot| dot as usize))
    }

    fn index(&self, [x, y]: [usize; 2]) -> usize {
        y / DOTS[1] * usize::from(self.area.width) + x / DOTS[0]
    }

    /// The screen position of a point.
    fn place(&self, point: Point) -> Option<(u16, u16)> {
        self.dot_at(point).map(|[x, y]| (self.area.x + (x / DOTS[0]) as u16, self.area.y + (y / DOTS[1]) as u16))
    }
}
