//! Where a problem's atoms lie on the page.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::density::Density;
use super::links::Link;
use crate::analysis::AnalysisError;
use crate::analysis::projection::{Projection, project};
use crate::explorer::paint::{Painter, put};
use crate::explorer::plot::{Extent, Point};
use crate::explorer::theme::Role;
use crate::problem::{Cloud, Geometry, Problem, Side, Sides};
use crate::solve::Progress;

/// The bins of a profile, and the most along an image's side.
const BINS: usize = 320;
/// On a line the source lies at this height and the target at minus it, with their profiles beyond.
pub const RAIL: f64 = 0.45;
/// The most atoms of a side that are drawn as dots.
pub const MOST_DOTS: usize = 4000;

pub const MARKS: Sides<char> = Sides { rows: '●', columns: '○' };
pub const LEGEND: &str = "● source  ○ target";
pub const ROLES: Sides<Role> = Sides { rows: Role::Source, columns: Role::Target };

pub enum Shape {
    Line(Sides<Density>),
    Image(Sides<Density>),
    /// Points in the plane, or in more dimensions and projected.
    Plane(Option<Projection>),
}

pub struct Ground {
    pub problem: Problem,
    pub shape: Shape,
    pub extents: [Extent; 2],
}

impl Ground {
    pub fn of(problem: &Problem, progress: &Progress) -> Result<Self, AnalysisError> {
        let geometry = problem.geometry().ok_or(AnalysisError::NoPoints)?;
        let projection = (geometry.dimension() > 2).then(|| project(&geometry.clouds, progress)).transpose()?;
        let mut ground =
            Ground { problem: problem.clone(), shape: Shape::Plane(projection), extents: [Extent::UNIT; 2] };
        let places = |side| (0..problem.count(side)).map(move |index| (side, index));
        let extent = |axis| {
            Extent::of(Side::BOTH.into_iter().flat_map(places).map(|(side, index)| ground.position(side, index)[axis]))
        };
        ground.extents = [0, 1].map(extent);
        if geometry.dimension() == 1 {
            ground.extents =
                [ground.extents[0].resized(1.08 * ground.extents[0].length()), Extent { low: -1.0, high: 1.0 }];
            ground.shape = Shape::Line(ground.densities());
        } else if is_image(geometry) {
            ground.shape = Shape::Image(ground.densities());
        }
        Ok(ground)
    }

    pub fn position(&self, side: Side, index: usize) -> Point {
        let clouds = match &self.shape {
            Shape::Plane(Some(projection)) => &projection.clouds,
            _ => &self.geometry().clouds,
        };
        match *clouds[side].point(index) {
            [row, column] if is_image(self.geometry()) => [column, -row],
            [x, y] => [x, y],
            ref on_line => [on_line[0], side.pick(RAIL, -RAIL)],
        }
    }

    /// A measure on this line or image, binned.
    pub fn density(&self, cloud: &Cloud, masses: &[f64]) -> Density {
        let atoms = cloud.coordinates().chunks_exact(cloud.dimension()).zip(masses.iter().copied());
        let [across, down] = self.extents;
        if cloud.dimension() == 1 {
            let profile =
                Density::bin((1, BINS), atoms.map(|(x, mass)| ([0.0, across.share(x[0]) * (BINS - 1) as f64], mass)));
            // Just enough blur to join up a histogram's bars, which would beat against the screen's columns.
            let bars = self.problem.count(Side::Rows).max(self.problem.count(Side::Columns)).clamp(32, 80);
            return profile.smoothed(0.6 * BINS as f64 / bars as f64);
        }
        let scale = ((BINS - 1) as f64 / across.length().max(down.length())).min(1.0);
        let bins = |extent: Extent| (extent.length() * scale).round() as usize + 1;
        Density::bin((bins(down), bins(across)), atoms.map(|(x, mass)| ([x[0] * scale, x[1] * scale], mass)))
    }

    pub fn ends(&self, link: &Link) -> [Point; 2] {
        [self.position(Side::Rows, link.row), self.position(Side::Columns, link.column)]
    }

    /// Writes what a projection has kept, and `remark`, at the foot of `area`. Returns the area that is left.
    pub fn with_footnote(&self, remark: Option<String>, painter: &Painter, area: Rect, buffer: &mut Buffer) -> Rect {
        let mut notes = Vec::from_iter(remark);
        if let Shape::Plane(Some(Projection { kept_variance, .. })) = self.shape {
            notes
                .insert(0, format!("{}-D, {:.0}% of the variance", self.geometry().dimension(), 100.0 * kept_variance));
        }
        let rest = Rect { height: area.height.saturating_sub((!notes.is_empty()).into()), ..area };
        put(
            buffer,
            area,
            area.x,
            rest.bottom(),
            &painter.clip(&notes.join(" · "), area.width),
            painter.style(Role::Faint),
        );
        rest
    }

    /// The atoms of a side that have mass: all of them, or an even choice of about [`MOST_DOTS`].
    pub fn atoms(&self, side: Side) -> impl Iterator<Item = usize> {
        let masses = self.problem.masses(side);
        (0..masses.len()).step_by(masses.len().div_ceil(MOST_DOTS)).filter(|&index| masses[index] > 0.0)
    }

    fn densities(&self) -> Sides<Density> {
        Sides::from_fn(|side| self.density(&self.geometry().clouds[side], self.problem.masses(side)))
    }

    fn geometry(&self) -> &Geometry {
        self.problem.geometry().expect("a ground is made only from points")
    }
}

fn is_image(geometry: &Geometry) -> bool {
    Side::BOTH.iter().all(|&side| geometry.clouds[side].grid_shape().is_some())
}
