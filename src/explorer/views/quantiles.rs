//! On a line: the two distribution functions, and the quantile map between them.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::ground::{Ground, LEGEND, MARKS, ROLES};
use super::links::{self, Link};
use super::sketch::{self, Labels};
use super::{Caption, Stage, Track, View, ViewKind, distance_name, with_strip};
use crate::analysis::interpolation::Interpolation;
use crate::analysis::quantiles::QuantileMap;
use crate::analysis::{AnalysisError, metric_geometry};
use crate::explain::significant;
use crate::explorer::paint::{Painter, inset};
use crate::explorer::plot::{Extent, Plot};
use crate::explorer::theme::Role;
use crate::problem::{Geometry, Problem, Side, Sides};
use crate::solve::Progress;

pub const KIND: ViewKind = ViewKind {
    name: "quantiles",
    applies: |problem| metric_geometry(problem).is_ok_and(Geometry::is_convex_line),
    prepare,
};

/// The track stops at each multiple of `1 / LEVELS` strictly between 0 and 1.
const LEVELS: usize = 20;

struct Quantiles {
    map: QuantileMap,
    distance: f64,
    ground: Ground,
    links: Vec<Link>,
}

fn prepare(problem: &Problem, progress: &Progress) -> Result<Box<dyn View>, AnalysisError> {
    let (path, map) = (Interpolation::solve(problem, progress)?, QuantileMap::new(problem)?);
    Ok(Box::new(Quantiles {
        map,
        distance: path.length(),
        ground: Ground::of(problem, progress)?,
        links: links::of(&path),
    }))
}

fn level(position: usize) -> f64 {
    (position + 1) as f64 / LEVELS as f64
}

impl View for Quantiles {
    fn track(&self) -> Option<Track> {
        Some(Track { last: LEVELS - 2, pace: 4.0 })
    }

    fn draw(&self, stage: &Stage<'_>, area: Rect, buffer: &mut Buffer) -> Caption {
        let (painter, level) = (stage.painter, level(stage.position));
        let [main, strip] = with_strip(area);
        let inside = painter.panel("The plan keeps the order", strip, buffer);
        painter.aside(LEGEND, strip, buffer);
        sketch::draw(&self.ground, &self.links, Labels::Hidden, painter, inside, buffer);

        let [functions, map] = main.layout(&Layout::horizontal([Constraint::Fill(3), Constraint::Fill(2)]));
        self.draw_functions(
            stage.position,
            painter,
            inset(painter.panel("Distribution functions", functions, buffer)),
            buffer,
        );
        painter.aside(&format!("{} F  {} G", MARKS.rows, MARKS.columns), functions, buffer);
        self.draw_map(level, painter, inset(painter.panel("Quantile map", map, buffer)), buffer);
        painter.aside("x → T(x)", map, buffer);

        let [from, to] = self.quantiles(level).map(|place| significant(place, 5));
        let text = format!(
            "The source's F reaches {level} at {from} and the target's G reaches it at {to}, so the mass at this \
             level moves from one to the other. Keeping the order is optimal for any convex cost: the gaps at all \
             levels give {} = {}.",
            distance_name(stage.problem),
            significant(self.distance, 4),
        );
        Caption { title: format!("Level {level}"), text }
    }
}

impl Quantiles {
    fn draw_functions(&self, position: usize, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        let supports = self.supports();
        let across = Extent::of([supports.rows, supports.columns].into_iter().flat_map(|ends| [ends.low, ends.high]));
        let across = across.resized(1.06 * across.length());
        let mut plot = Plot::with_axes(painter, area, [across, Extent::UNIT], &across.ticks(area.width / 6), buffer);
        let rung = |position| self.quantiles(level(position)).map(|place| [place, level(position)]);
        // A rung next to the current one could share its characters, and so its colour.
        for [from, to] in (1..LEVELS - 1).step_by(2).filter(|other| other.abs_diff(position) > 1).map(rung) {
            plot.dotted(from, to, 3, Role::Border);
        }
        for side in Side::BOTH {
            plot.graph(|x| self.map.distributions[side].level(x), ROLES[side]);
        }
        let [from, to] = rung(position);
        plot.line(from, to, Role::Key);
        plot.mark(from, MARKS.rows, ROLES.rows);
        plot.mark(to, MARKS.columns, ROLES.columns);
        plot.render(painter, buffer);
    }

    fn draw_map(&self, level: f64, painter: &Painter, area: Rect, buffer: &mut Buffer) {
        let Sides { rows: across, columns: up } = self.supports();
        let mut plot = Plot::with_axes(painter, area, [across, up], &across.ticks(area.width / 6), buffer);
        let [from, to] = self.quantiles(level);
        plot.dotted([from, up.low], [from, to], 2, ROLES.rows);
        plot.dotted([across.low, to], [from, to], 2, ROLES.columns);
        // The first atom's mass starts at the target's left end.
        plot.line([across.low, up.low], [across.low, self.map.apply(across.low)], Role::Text);
        plot.graph(|x| self.map.apply(x), Role::Text);
        plot.mark([from, to], '◆', Role::Key);
        plot.render(painter, buffer);
    }

    /// Where the source and the target reach a level.
    fn quantiles(&self, level: f64) -> [f64; 2] {
        Side::BOTH.map(|side| self.map.distributions[side].quantile(level))
    }

    fn supports(&self) -> Sides<Extent> {
        Sides::from_fn(|side| {
            let steps = self.map.distributions[side].steps();
            Extent { low: steps[0].0, high: steps[steps.len() - 1].0 }
        })
    }
}
