//! The top line: which problem, and which method.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::explain::words;
use crate::explorer::document::{Document, Mode};
use crate::explorer::hits::{Hits, Target};
use crate::explorer::paint::{Painter, inset, put, width};
use crate::explorer::theme::Role;
use crate::explorer::views;
use crate::problem::Method;

const SHORTEST_NAME: u16 = 8;

pub fn draw(
    document: &Document,
    epsilon: Option<String>,
    painter: &Painter,
    area: Rect,
    hits: &mut Hits,
    buffer: &mut Buffer,
) {
    let area = inset(area);
    let problem = document.problem();
    let mut right = area.right();
    for method in Method::ALL.into_iter().rev().filter(|_| document.shows_run()) {
        let name = words::capitalised(method.name());
        let (tab, role) = match method == document.method {
            true => (format!("[{name}]"), Role::Key),
            false if area.width < 56 => continue,
            false => (format!(" {name} "), Role::Faint),
        };
        right = right.saturating_sub(width(&tab));
        put(buffer, area, right, area.y, &tab, painter.style(role));
        hits.add(Rect::new(right, area.y, width(&tab), 1), Target::Method(method));
    }

    let (rows, columns) = problem.shape();
    let shape = format!("{rows}×{columns}");
    let practice = matches!(document.mode, Mode::Practice(_)).then_some("practice");
    let view = document.view.as_ref().map(|view| views::ALL[view.kind].name).or(practice);
    let title = problem.presentation().title.clone().unwrap_or_else(|| document.source.name());
    let view = view.filter(|view| *view != title).map(str::to_owned);
    let direction = if problem.maximizes() { "maximise" } else { "minimise" };
    let facts = [view, epsilon.map(|epsilon| format!("ε {epsilon}")), Some(shape.clone()), Some(direction.to_owned())];
    let mut facts: Vec<String> =
        facts.into_iter().flatten().map(|fact| painter.text(&format!(" · {fact}")).into_owned()).collect();
    let edited = if document.versions.has_unsaved_edits() { "*" } else { "" };
    let name = format!("{edited}{title}");

    let room = right.saturating_sub(area.x + 1);
    let wanted = |facts: &[String]| facts.iter().map(|fact| width(fact)).sum::<u16>();
    // Minimising goes without saying, so it is the first fact to give way to the name.
    if !problem.maximizes() && wanted(&facts) + width(&name) > room {
        facts.pop();
    }
    if wanted(&facts) + width(&name).min(SHORTEST_NAME) > room {
        facts.retain(|fact| !fact.ends_with(painter.text(&shape).as_ref()));
    }
    let brand = if wanted(&facts) + width(&name) + 9 <= room { "couplet  " } else { "" };
    let name = painter.clip(&name, room.saturating_sub(wanted(&facts) + width(brand)).max(SHORTEST_NAME));
    let (mut x, area) = (area.x, Rect { width: room, ..area });
    for (text, role) in [(brand, Role::Accent), (&name, Role::Title), (&facts.concat(), Role::Faint)] {
        put(buffer, area, x, area.y, text, painter.style(role));
        x += width(text);
    }
}
