//! Both measures, with the links of a plan between them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::density::Density;
use super::ground::{Ground, MARKS, RAIL, ROLES, Shape};
use super::links::{Link, thinned};
use crate::explain::words;
use crate::explorer::ascii;
use crate::explorer::paint::{Painter, inset};
use crate::explorer::plot::Plot;
use crate::explorer::theme::Role;
use crate::files::visible;
use crate::problem::{Side, Sides};

/// The characters of a plot for each mark that it can hold and still be read.
const CELLS_PER_MARK: usize = 12;
/// The most atoms of a side that are labelled.
const MOST_LABELS: usize = 26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Labels {
    /// Atoms are named as in the tables, if there is room.
    Shown,
    Hidden,
}

/// Draws as many of the links as can be read, and says so if that is not all of them.
pub fn draw(ground: &Ground, links: &[Link], labels: Labels, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let room = (area.area() as usize / CELLS_PER_MARK).max(1);
    let atoms = Side::BOTH.into_iter().map(|side| ground.atoms(side).count()).fold(0, usize::max);
    let most_links = match ground.shape {
        Shape::Line(_) => usize::from(area.width) / 3,
        _ if atoms <= room => 4 * room,
        _ => room / 2,
    };
    let shown = thinned(links, most_links.max(1));
    let is_selection = shown.len() < links.len() || links.iter().any(|link| link.weight > link.mass);
    let remark = is_selection.then(|| format!("a sample of {}", words::count(shown.len(), "link")));
    let area = ground.with_footnote(remark, painter, inset(area), buffer);

    let mut plot = match &ground.shape {
        Shape::Line(profiles) => plot_profiles(ground, profiles, area),
        _ => Plot::undistorted(area, ground.extents),
    };
    let weak_role = if shown.iter().any(|link| link.is_strong) { Role::Border } else { Role::Faint };
    for (is_strong, pitch, role) in [(false, 3, weak_role), (true, 1, Role::Faint)] {
        for [from, to] in shown.iter().filter(|link| link.is_strong == is_strong).map(|link| ground.ends(link)) {
            plot.dotted(from, to, pitch, role);
        }
    }
    for side in Side::BOTH {
        let places = ground.atoms(side).map(|index| ground.position(side, index));
        match ground.shape {
            _ if atoms <= room => places.for_each(|place| plot.mark(place, MARKS[side], ROLES[side])),
            Shape::Plane(_) => places.for_each(|place| plot.dot(place, ROLES[side])),
            Shape::Line(_) | Shape::Image(_) => {}
        }
        for [from, to] in shown.iter().map(|link| ground.ends(link)) {
            plot.mark(side.pick(from, to), MARKS[side], ROLES[side]);
        }
    }
    if labels == Labels::Shown && atoms <= MOST_LABELS.min(room / 4) {
        Side::BOTH.into_iter().for_each(|side| label(ground, side, &mut plot));
    }
    plot.render(painter, buffer);
}

fn label(ground: &Ground, side: Side, plot: &mut Plot) {
    for index in ground.atoms(side) {
        let label = ascii::spell(&visible(&words::label(&ground.problem, side, index)));
        plot.label(ground.position(side, index), &label, ROLES[side]);
    }
}

/// The source's profile stands on its rail, and the target's hangs from its own.
fn plot_profiles(ground: &Ground, profiles: &Sides<Density>, area: Rect) -> Plot {
    let (mut plot, peak) = (Plot::new(area, ground.extents), profiles.rows.peak().max(profiles.columns.peak()));
    for side in Side::BOTH {
        let height = |x| RAIL + (1.0 - RAIL) * profiles[side].height_at(ground.extents[0].share(x)) / peak;
        plot.graph(|x| side.pick(1.0, -1.0) * height(x), ROLES[side]);
    }
    plot
}
