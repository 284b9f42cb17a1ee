//! The minibatch estimate against the size of the batches.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;

use super::ground::Ground;
use super::links::{self, Link};
use super::sketch::{self, Labels};
use super::{Caption, Stage, Track, View, ViewKind, distance_name, figure_line};
use crate::analysis::interpolation::Interpolation;
use crate::analysis::minibatch::{self, Batches, Estimate};
use crate::analysis::{AnalysisError, gaussian, metric_geometry, metric_optimum};
use crate::explain::significant;
use crate::explorer::paint::{Painter, cells, inset, put_lines};
use crate::explorer::plot::{Extent, Plot};
use crate::explorer::theme::Role;
use crate::problem::Problem;
use crate::solve::Progress;

pub const KIND: ViewKind = ViewKind { name: "minibatch", applies: |problem| metric_geometry(problem).is_ok(), prepare };

const TABLE_WIDTH: u16 = 28;
/// The rows that the picture of a batch needs.
const LEAST_PICTURE_HEIGHT: u16 = 10;
/// A chart this tall also has a dot for every seed.
const LEAST_HEIGHT_FOR_SEEDS: u16 = 20;

struct Minibatches {
    estimates: Vec<Estimate>,
    /// For each size, the first seed's batch and its optimal plan.
    examples: Vec<(Ground, Vec<Link>)>,
    full: f64,
    gaussian: Option<f64>,
}

fn prepare(problem: &Problem, progress: &Progress) -> Result<Box<dyn View>, AnalysisError> {
    let batches = Batches::default_for(problem);
    let example = |&size: &usize| {
        let batch = minibatch::draw(problem, size, batches.seeds.start)?;
        let links = links::of(&Interpolation::solve(&batch, &progress.part())?);
        Ok((Ground::of(&batch, progress)?, links))
    };
    Ok(Box::new(Minibatches {
        full: metric_optimum(problem, progress)?.1,
        gaussian: gaussian::distance(problem, progress)?,
        estimates: minibatch::estimate(problem, &batches, progress)?,
        examples: batches.sizes.iter().map(example).collect::<Result<_, AnalysisError>>()?,
    }))
}

impl View for Minibatches {
    fn track(&self) -> Option<Track> {
        Some(Track { last: self.estimates.len() - 1, pace: 1.5 })
    }

    fn draw(&self, stage: &Stage<'_>, area: Rect, buffer: &mut Buffer) -> Caption {
        let (painter, name) = (stage.painter, distance_name(stage.problem));
        let side_width = Constraint::Length(TABLE_WIDTH.max(area.width / 3));
        let [chart, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), side_width]));
        let inside = painter.panel(&format!("{name} by batch size"), chart, buffer);
        painter.aside("● mean and s.d.", chart, buffer);
        self.draw_chart(stage.position, painter, inset(inside), buffer);

        let mut lines = self.table(stage.position, painter);
        let spare = side.height.saturating_sub(cells(lines.len()) + painter.frame_height());
        let picture_height = Constraint::Length(if spare >= LEAST_PICTURE_HEIGHT { spare } else { 0 });
        let [table, picture] = side.layout(&Layout::vertical([Constraint::Fill(1), picture_height]));
        let inside = painter.panel("Estimates", table, buffer);
        // On a short screen the smallest sizes scroll away under the heading.
        let hidden = lines.len().saturating_sub(inside.height.into()).min(stage.position);
        lines.drain(1..1 + hidden);
        put_lines(buffer, inset(inside), lines);

        let (estimate, (ground, links)) = (&self.estimates[stage.position], &self.examples[stage.position]);
        let inside = painter.panel(&format!("One batch of {}", estimate.size), picture, buffer);
        painter.aside(&format!("{name} = {}", significant(estimate.distances[0], 4)), picture, buffer);
        sketch::draw(ground, links, Labels::Hidden, painter, inside, buffer);
        self.caption(estimate, &name)
    }
}

impl Minibatches {
    fn draw_chart(&self, position: usize, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        let across = Extent { low: -0.5, high: self.estimates.len() as f64 - 0.5 };
        let shows_seeds = area.height >= LEAST_HEIGHT_FOR_SEEDS;
        let whisker =
            |estimate: &Estimate| [-1.0, 1.0].map(|sign| (estimate.mean() + sign * estimate.deviation()).max(0.0));
        let seeds =
            self.estimates.iter().filter(|_| shows_seeds).flat_map(|estimate| estimate.distances.iter().copied());
        let up =
            Extent::of(self.estimates.iter().flat_map(whisker).chain(seeds).chain([self.full]).chain(self.gaussian));
        let places = || (0..).map(f64::from).zip(&self.estimates);
        let ticks = Vec::from_iter(places().map(|(x, estimate)| (x, estimate.size.to_string())));
        let mut plot = Plot::with_axes(painter, area, [across, up], &ticks, buffer);
        if let Some(gaussian) = self.gaussian {
            plot.dotted([across.low, gaussian], [across.high, gaussian], 4, Role::Target);
        }
        plot.line([across.low, self.full], [across.high, self.full], Role::Good);
        plot.curve(&Vec::from_iter(places().map(|(x, estimate)| [x, estimate.mean()])), Role::Accent);
        for (x, estimate) in places() {
            let (glyph, role) = if x as usize == position { ('◆', Role::Key) } else { ('●', Role::Accent) };
            for (seed, &distance) in estimate.distances.iter().enumerate().filter(|_| shows_seeds) {
                let sideways = 0.5 * ((seed as f64 + 0.5) / estimate.distances.len() as f64 - 0.5);
                plot.dot([x + sideways, distance], Role::Text);
            }
            plot.curve(&whisker(estimate).map(|y| [x, y]), role);
            plot.mark([x, estimate.mean()], glyph, role);
        }
        plot.render(painter, buffer);
    }

    fn table(&self, position: usize, painter: &Painter) -> Vec<Line<'static>> {
        let row = |cursor: &str, [size, mean, spread]: [&str; 3], role| {
            Line::from(painter.span(format!("{cursor:1}{size:>4} {mean:>9} {spread:>8}"), role))
        };
        let mut lines = vec![row("", ["size", "mean", "s.d."], Role::Faint)];
        for (index, estimate) in self.estimates.iter().enumerate() {
            let (cursor, role) = if index == position { ("▸", Role::Key) } else { ("", Role::Text) };
            let numbers =
                [estimate.size.to_string(), significant(estimate.mean(), 4), significant(estimate.deviation(), 2)];
            lines.push(row(cursor, numbers.each_ref().map(String::as_str), role));
        }
        let references =
            [("── full problem", Some(self.full), Role::Good), ("·· Gaussian fit", self.gaussian, Role::Target)];
        lines.extend(references.into_iter().filter_map(|(name, value, role)| {
            Some(figure_line(painter, (name, role), &significant(value?, 4), TABLE_WIDTH - 4))
        }));
        lines
    }

    fn caption(&self, estimate: &Estimate, name: &str) -> Caption {
        let ((least, most), number) = (estimate.extremes(), |value| significant(value, 4));
        let mut text = format!(
            "Drawing {} points from each measure gives {name} = {} on average over {} seeds, from {} to {}. The full \
             problem has {}.",
            estimate.size,
            number(estimate.mean()),
            estimate.distances.len(),
            number(least),
            number(most),
            number(self.full),
        );
        text.extend(self.gaussian.map(|gaussian| {
            format!(
                " The Gaussians with the same means and covariances are {} apart, by their closed form.",
                number(gaussian)
            )
        }));
        Caption { title: format!("Batches of {}", estimate.size), text }
    }
}
