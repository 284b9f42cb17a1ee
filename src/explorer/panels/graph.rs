//! The problem as a bipartite graph: the plan's links, over the cells that could join it for free.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::explain::{Entry, Scene};
use crate::explorer::paint::{Painter, cells, inset, put, width};
use crate::explorer::plot::{Extent, Plot};
use crate::explorer::theme::Role;
use crate::problem::{Method, Problem, Side, Sides};

/// A link is solid from this share of the heaviest one, and is not drawn below the next.
const SOLID: f64 = 0.3;
const FAINTEST: f64 = 0.03;

pub fn draw(scene: &Scene<'_>, problem: &Problem, method: Method, painter: &Painter, area: Rect, buffer: &mut Buffer) {
    let inner = inset(painter.panel("Graph", area, buffer));
    let size = scene.plan.size;
    let label = |side: Side, line: usize| painter.clip(&problem.label(side, line), inner.width / 4).into_owned();
    let gutter = Sides::from_fn(|side| (0..size[side]).map(|line| width(&label(side, line))).fold(0, u16::max) + 2);
    if inner.width < gutter.rows + gutter.columns + 2 || inner.is_empty() {
        return;
    }
    painter.aside(if method == Method::Sinkhorn { "┄ little mass" } else { "┄ zero, unused" }, area, buffer);
    let node_row = |side: Side, line: usize| cells((2 * line + 1) * usize::from(inner.height) / (2 * size[side]));
    let links = Rect { x: inner.x + gutter.rows, width: inner.width - gutter.rows - gutter.columns, ..inner };
    let height = |side, line| 1.0 - (f64::from(node_row(side, line)) + 0.5) / f64::from(inner.height);

    let places = || (0..size.rows).flat_map(|row| (0..size.columns).map(move |column| (row, column)));
    let mass = |(row, column)| (scene.plan.cell)(row, column).entry.to_f64().unwrap_or(0.0).min(f64::MAX);
    let heaviest = places().map(mass).fold(f64::MIN_POSITIVE, f64::max);
    let is_zero =
        |(row, column)| matches!((scene.matrix.cell)(row, column).entry, Entry::Number(cost) if cost.is_zero());
    let is_solid = |cell| mass(cell) > if method == Method::Sinkhorn { SOLID * heaviest } else { 0.0 };
    let is_dotted = |cell| if method == Method::Sinkhorn { mass(cell) > FAINTEST * heaviest } else { is_zero(cell) };
    let mut plot = Plot::new(links, [Extent::UNIT; 2]);
    let ends = |(row, column)| ([0.0, height(Side::Rows, row)], [1.0, height(Side::Columns, column)]);
    for (from, to) in places().filter(|&cell| !is_solid(cell) && is_dotted(cell)).map(ends) {
        plot.dotted(from, to, 4, Role::Faint);
    }
    for (from, to) in places().filter(|&cell| is_solid(cell)).map(ends) {
        plot.line(from, to, Role::Good);
    }
    plot.render(painter, buffer);

    for side in Side::BOTH {
        for line in 0..size[side] {
            let is_covered = scene.matrix.lines[side].binary_search(&line).is_ok();
            let (node, label) = (if is_covered { "■" } else { "●" }, label(side, line));
            let text = side.pick(format!("{label} {node}"), format!("{node} {label}"));
            let x = side.pick(links.x.saturating_sub(width(&text)), links.right());
            let role = if is_covered { Role::Key } else { side.pick(Role::Source, Role::Target) };
            put(buffer, inner, x, inner.y + node_row(side, line), &text, painter.style(role));
        }
    }
}
