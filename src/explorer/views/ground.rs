//! Where a problem's atoms lie on the page, and how both measures are drawn with links between them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::density::Density;
use super::links::{Link, thinned};
use crate::analysis::AnalysisError;
use crate::analysis::projection::{Projection, project};
use crate::explain::words;
use crate::explorer::ascii;
use crate::explorer::paint::Painter;
use crate::explorer::plot::{Extent, Plot, Point};
use crate::explorer::theme::Role;
use crate::files::visible;
use crate::problem::{Cloud, Geometry, Problem, Side, Sides};
use crate::solve::Progress;

/// The bins of a profile, and the most along an image's side.
const BINS: usize = 320;
/// On a line the source lies at this height and the target at minus it, with their profiles beyond.
const RAIL: f64 = 0.45;
/// The most atoms of a side that are drawn as dots.
pub const MOST_DOTS: usize = 4000;
/// The characters of a plot for each link or mark that it can hold and still be read.
const CELLS_PER_LINK: usize = 12;
const MOST_LABELS: usize = 12;

pub const MARKS: Sides<char> = Sides { rows: '●', columns: '○' };
pub const ROLES: Sides<Role> = Sides { rows: Role::Source, columns: Role::Target };

pub enum Shape {
    Line(Sides<Density>),
    Image(Sides<Density>),
    /// Points in the plane, or in more dimensions and projected.
    Plane(Option<Projection>),
}

pub struct Ground {
    problem: Problem,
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

    /// What the marks mean, and what a projection has kept.
    pub fn legend(&self) -> String {
        match &self.shape {
            Shape::Plane(Some(Projection { kept_variance, .. })) => {
                format!("{}-D, {:.0}% of the variance shown", self.geometry().dimension(), 100.0 * kept_variance)
            }
            _ => format!("{} source  {} target", MARKS.rows, MARKS.columns),
        }
    }

    /// Draws both measures and as many of the links as can be read, and returns how many that was.
    pub fn draw(&self, links: &[Link], painter: &Painter, area: Rect, buffer: &mut Buffer) -> usize {
        let room = (area.area() as usize / CELLS_PER_LINK).max(1);
        let mut plot = match &self.shape {
            Shape::Line(profiles) => self.plot_profiles(profiles, area),
            _ => Plot::undistorted(area, self.extents),
        };
        let is_sparse = Side::BOTH.iter().all(|&side| self.problem.count(side) <= room);
        let shown = thinned(links, if is_sparse { 4 * room } else { room / 2 + 1 });
        for is_strong in [false, true] {
            let (pitch, role) = if is_strong { (1, Role::Faint) } else { (3, Role::Border) };
            for link in shown.iter().filter(|link| link.is_strong == is_strong) {
                plot.dotted(
                    self.position(Side::Rows, link.row),
                    self.position(Side::Columns, link.column),
                    pitch,
                    role,
                );
            }
        }
        for side in Side::BOTH {
            if is_sparse {
                self.atoms(side).for_each(|index| plot.mark(self.position(side, index), MARKS[side], ROLES[side]));
                continue;
            }
            if matches!(self.shape, Shape::Plane(_)) {
                self.atoms(side).for_each(|index| plot.dot(self.position(side, index), ROLES[side]));
            }
            for link in &shown {
                plot.mark(self.position(side, side.pick(link.row, link.column)), MARKS[side], ROLES[side]);
            }
        }
        self.label(&mut plot, room);
        plot.render(painter, buffer);
        shown.len()
    }

    /// The atoms of a side that have mass: all of them, or an even choice of about [`MOST_DOTS`].
    pub fn atoms(&self, side: Side) -> impl Iterator<Item = usize> {
        let masses = self.problem.masses(side);
        (0..masses.len()).step_by(masses.len().div_ceil(MOST_DOTS)).filter(|&index| masses[index] > 0.0)
    }

    fn label(&self, plot: &mut Plot, room: usize) {
        if Side::BOTH.iter().all(|&side| self.problem.count(side) <= MOST_LABELS.min(room / 2)) {
            for (side, index) in
                Side::BOTH.into_iter().flat_map(|side| self.atoms(side).map(move |index| (side, index)))
            {
                let label = words::label(&self.problem, side, index);
                plot.label(self.position(side, index), &ascii::spell(&visible(&label)), ROLES[side]);
            }
        }
    }

    /// The source's profile stands on its rail, and the target's hangs from its own.
    fn plot_profiles(&self, profiles: &Sides<Density>, area: Rect) -> Plot {
        let (mut plot, peak) = (Plot::new(area, self.extents), profiles.rows.peak().max(profiles.columns.peak()));
        for side in Side::BOTH {
            let height = |x| RAIL + (1.0 - RAIL) * profiles[side].height_at(self.extents[0].share(x)) / peak;
            plot.graph(|x| side.pick(1.0, -1.0) * height(x), ROLES[side]);
        }
        plot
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
