//! Which keys the footer names.

use super::attempt::is_pointed;
use super::document::{Document, Mode};
use super::keymap::Action;
use super::keymap::Way::{Back, Forward};
use super::panels::footer::Hint;
use super::panels::table::may_be_a_heat_map;
use crate::explain::Scene;
use crate::problem::{Method, Side};
use crate::step::StepKind;
use crate::teach::practice::Shape;

const ACROSS: Action = Action::Arrow(Side::Columns, Forward);

/// The keys worth naming in this state, the most useful first.
pub fn hints(document: &Document, scene: Option<&Scene<'_>>) -> Vec<Hint> {
    let (has_tables, has_run) = (document.view.is_none(), document.shows_run());
    let can_zoom = has_tables && may_be_a_heat_map(document.size_in(scene));
    let detail = scene.and_then(|scene| scene.detail).filter(|_| has_tables);
    let is_at = |kind| has_tables && scene.is_some_and(|scene| scene.kind == kind);
    let other_goal = if document.problem().maximizes() { "minimise" } else { "maximise" };
    let hints = match document.mode {
        Mode::Detail(_) => vec![(true, ACROSS, "page"), (true, Action::Escape, "back to the steps")],
        Mode::Practice(_) => answering(document.question_shape()),
        Mode::Inspect(_) => vec![
            (true, ACROSS, "move"),
            (true, Action::Edit, "edit"),
            (true, Action::Escape, "back"),
            (can_zoom, Action::Zoom(Forward), "zoom"),
            (true, Action::Forbid, "forbid"),
            (true, Action::Undo(Back), "undo"),
            (true, Action::Save, "save"),
            (true, Action::Add(Side::Rows), "add row"),
            (true, Action::Add(Side::Columns), "add column"),
            (true, Action::Step(Forward), "step"),
        ],
        Mode::Steps => vec![
            (true, ACROSS, "step"),
            (detail.is_some(), Action::Detail, detail.unwrap_or_default()),
            (!has_tables, Action::View(Forward), "next view"),
            (is_at(StepKind::Start) && document.reading.is_some(), Action::Maximize, other_goal),
            (is_at(StepKind::Start) && document.method == Method::Simplex, Action::Beginning, "start rule"),
            (is_at(StepKind::Done), Action::Handout, "hand-out"),
            (has_run, Action::Method(Forward), "method"),
            (has_run && document.method == Method::Sinkhorn, Action::Epsilon(Forward), "ε"),
            (can_zoom, Action::Zoom(Forward), "zoom"),
            (true, Action::Play, if document.is_playing { "pause" } else { "play" }),
            (has_tables, Action::Enter, "inspect"),
            (has_tables, Action::View(Forward), "views"),
            (!has_tables && document.problem().has_table(), Action::Escape, "tables"),
            (has_tables && document.walkthrough().is_some_and(|run| run.views().len() > 1), Action::Form, "form"),
            (has_tables, Action::Practice, "practise"),
            (true, Action::Notes, "notes"),
        ],
    };
    hints.into_iter().filter(|(applies, ..)| *applies).map(|(_, action, word)| (action, word)).collect()
}

fn answering(shape: Option<Shape>) -> Vec<(bool, Action, &'static str)> {
    let Some(shape) = shape else { return vec![(true, ACROSS, "step"), (true, Action::Practice, "stop practising")] };
    vec![
        (shape == Shape::Lines, Action::Line(Side::Rows), "row"),
        (shape == Shape::Lines, Action::Line(Side::Columns), "column"),
        (matches!(shape, Shape::Cells | Shape::Loop(_)), Action::Play, "pick"),
        (true, Action::Enter, if is_pointed(&shape) { "check" } else { "type your answer" }),
        (shape == Shape::CellOrNone, Action::NoCell, "no cell"),
        (true, Action::Hint, "hint"),
        (true, Action::Reveal, "answer"),
        (is_pointed(&shape), ACROSS, "move"),
        (true, Action::Step(Back), "back"),
        (true, Action::Practice, "stop"),
    ]
}
