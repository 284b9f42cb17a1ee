//! McCann's interpolation over time, beside the cross-fade.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::symbols::bar;

use super::density::Density;
use super::ground::{Ground, MARKS, ROLES, Shape};
use super::links::{self, Link};
use super::{Caption, Stage, Track, View, ViewKind, distance_name, with_strip};
use crate::analysis::interpolation::{Interpolation, between};
use crate::analysis::{AnalysisError, metric_geometry};
use crate::explain::significant;
use crate::explorer::paint::{Painter, inset, put};
use crate::explorer::plot::{Extent, Plot};
use crate::explorer::theme::Role;
use crate::problem::{Problem, Side, Sides};
use crate::solve::Progress;

pub const KIND: ViewKind =
    ViewKind { name: "interpolation", applies: |problem| metric_geometry(problem).is_ok(), prepare };

/// The steps from time 0 to time 1.
const STEPS: usize = 40;
/// The frames in the strip, on a screen that has one.
const STILLS: usize = 5;
const MOVING: Role = Role::Raised;
const EIGHTHS: [&str; 8] = [
    bar::ONE_EIGHTH,
    bar::ONE_QUARTER,
    bar::THREE_EIGHTHS,
    bar::HALF,
    bar::FIVE_EIGHTHS,
    bar::THREE_QUARTERS,
    bar::SEVEN_EIGHTHS,
    bar::FULL,
];

struct Film {
    ground: Ground,
    length: f64,
    /// In the plane, the atoms that are followed.
    links: Vec<Link>,
    /// On a line or an image, the binned measure at each step.
    frames: Vec<Density>,
    /// The density that fills a panel.
    peak: f64,
}

fn prepare(problem: &Problem, progress: &Progress) -> Result<Box<dyn View>, AnalysisError> {
    let (path, ground) = (Interpolation::solve(problem, progress)?, Ground::of(problem, progress)?);
    let (mut links, mut frames) = (Vec::new(), Vec::new());
    if let Shape::Plane(_) = ground.shape {
        links = links::of(&path);
    } else {
        for step in 0..=STEPS {
            progress.report(time(step))?;
            let atoms = path.at(time(step))?;
            frames.push(ground.density(&atoms.cloud, &atoms.masses));
        }
    }
    // Pixels that happen to land together must not dim a whole image, so only its ends set its scale.
    let stride = if let Shape::Image(_) = ground.shape { STEPS } else { 1 };
    let peak = frames.iter().step_by(stride).map(Density::peak).fold(0.0, f64::max);
    Ok(Box::new(Film { ground, length: path.length(), links, frames, peak }))
}

fn time(step: usize) -> f64 {
    step as f64 / STEPS as f64
}

impl View for Film {
    fn track(&self) -> Option<Track> {
        Some(Track { last: STEPS, pace: 15.0 })
    }

    fn draw(&self, stage: &Stage<'_>, area: Rect, buffer: &mut Buffer) -> Caption {
        let (painter, step) = (stage.painter, stage.position);
        let [main, strip] = with_strip(area);
        let [moving, fading] = main.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        self.draw_moving(step, painter, painter.panel("McCann's interpolation", moving, buffer), buffer);
        painter.aside("mass moves", moving, buffer);
        self.draw_fading(time(step), painter, painter.panel("Cross-fade", fading, buffer), buffer);
        painter.aside("nothing moves", fading, buffer);
        let stills: [Rect; STILLS] = strip.layout(&Layout::horizontal([Constraint::Fill(1); STILLS]));
        for (still, place) in (0..=STEPS).step_by(STEPS / (STILLS - 1)).zip(stills) {
            self.draw_moving(still, painter, painter.panel(&format!("t = {}", time(still)), place, buffer), buffer);
        }
        self.caption(stage.problem, time(step))
    }
}

impl Film {
    fn draw_moving(&self, step: usize, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        match &self.ground.shape {
            Shape::Image(_) => self.frames[step].draw_picture(self.peak, painter, area, buffer),
            Shape::Line(ends) => {
                let bar = |share| (self.frames[step].height_at(share), MOVING);
                self.draw_profile(ends, bar, painter, inset(area), buffer);
            }
            Shape::Plane(_) => self
                .plot_moving(time(step), self.ground.with_footnote(None, painter, inset(area), buffer))
                .render(painter, buffer),
        }
    }

    fn draw_fading(&self, time: f64, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        let shares = Sides { rows: 1.0 - time, columns: time };
        match &self.ground.shape {
            Shape::Image(ends) => {
                ends.rows.faded_into(&ends.columns, time).draw_picture(self.peak, painter, area, buffer)
            }
            Shape::Line(ends) => {
                let bar = |share| {
                    let [source, target] = Side::BOTH.map(|side| shares[side] * ends[side].height_at(share));
                    (source + target, if source >= target { ROLES.rows } else { ROLES.columns })
                };
                self.draw_profile(ends, bar, painter, inset(area), buffer);
            }
            Shape::Plane(_) => self
                .plot_fading(shares, self.ground.with_footnote(None, painter, inset(area), buffer))
                .render(painter, buffer),
        }
    }

    fn plot_moving(&self, time: f64, area: Rect) -> Plot {
        let mut plot = Plot::undistorted(area, self.ground.extents);
        for [from, to] in self.links.iter().map(|link| self.ground.ends(link)) {
            let now = [0, 1].map(|axis| between(from[axis], to[axis], time));
            if self.is_sparse(area) {
                plot.line(from, now, Role::Border);
                plot.dotted(to, now, 3, Role::Border);
                plot.dot(from, ROLES.rows);
                plot.dot(to, ROLES.columns);
                plot.mark(now, MARKS.rows, MOVING);
            } else {
                plot.dot(now, MOVING);
            }
        }
        plot
    }

    /// A mark fades by shrinking, and a crowd of dots by thinning out evenly.
    fn plot_fading(&self, shares: Sides<f64>, area: Rect) -> Plot {
        let mut plot = Plot::undistorted(area, self.ground.extents);
        for side in Side::BOTH {
            for (rank, index) in self.ground.atoms(side).enumerate() {
                let (place, share) = (self.ground.position(side, index), shares[side]);
                let is_lit = ((rank + 1) as f64 * share).round() > (rank as f64 * share).round();
                match self.is_sparse(area) {
                    true if share > 0.67 => plot.mark(place, MARKS[side], ROLES[side]),
                    true if share > 0.33 => plot.mark(place, side.pick('•', '◦'), ROLES[side]),
                    true if share > 0.0 => plot.dot(place, ROLES[side]),
                    false if is_lit => plot.dot(place, ROLES[side]),
                    _ => {}
                }
            }
        }
        plot
    }

    /// Whether there is room to draw each atom as a mark.
    fn is_sparse(&self, area: Rect) -> bool {
        8 * self.links.len() <= area.area() as usize
    }

    /// Bars of the height and colour that `bar` gives at each share of the way across, over outlines of the ends.
    fn draw_profile(
        &self,
        ends: &Sides<Density>,
        bar: impl Fn(f64) -> (f64, Role),
        painter: &Painter,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let across = self.ground.extents[0];
        let mut plot = Plot::over_axis(painter, area, [across, Extent::UNIT], &across.ticks(area.width / 6), buffer);
        for side in Side::BOTH {
            plot.graph(|x| ends[side].height_at(across.share(x)) / self.peak, ROLES[side]);
        }
        let inside = plot.area();
        plot.render(painter, buffer);
        for (column, x) in (inside.left()..inside.right()).enumerate() {
            let (height, role) = bar((column as f64 + 0.5) / f64::from(inside.width));
            let eighths = (height / self.peak * 8.0 * f64::from(inside.height)).round() as usize;
            for (y, below) in (inside.top()..inside.bottom()).rev().zip((0..eighths).step_by(8)) {
                put(buffer, inside, x, y, EIGHTHS[(eighths - below).min(8) - 1], painter.style(role));
            }
        }
    }

    fn caption(&self, problem: &Problem, time: f64) -> Caption {
        let (name, number) = (distance_name(problem), |value| significant(value, 4));
        let (whole, gone, left) = (number(self.length), number(time * self.length), number((1.0 - time) * self.length));
        let text = format!(
            "Each piece of the optimal plan is at (1 - t) x + t y. The speed is constant: in {name} the measure has \
             come {gone} of {whole}, with {left} to go. The cross-fade only mixes {}% of the source with {}% of the \
             target.",
            number(100.0 * (1.0 - time)),
            number(100.0 * time),
        );
        Caption { title: format!("t = {time}"), text }
    }
}
