//! The middle of the screen, which is a view, a step or the bare costs, and the words that go under it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::document::{Document, Mode, OpenView};
use super::hits::Hits;
use super::keymap::{Action, Way, key_of};
use super::layout::Bands;
use super::paint::Painter;
use super::panels::narration::Narration;
use super::panels::step::StepPanels;
use super::panels::table::{TablePanel, Window};
use super::theme::Role;
use super::views::{self, Stage};
use crate::explain::{Cell, Margin, MarkedTable, Scene, Walkthrough, words};
use crate::problem::{Side, Sides};

/// Each way of drawing returns its words and the bands, which depend on how long those words are.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub document: &'a Document,
    pub scene: Option<&'a Scene<'a>>,
    pub presenting: bool,
    pub has_footer: bool,
    pub painter: &'a Painter,
}

impl Body<'_> {
    pub fn draw_view(self, view: &OpenView, buffer: &mut Buffer) -> (Narration, Bands) {
        let Body { document, scene, painter, .. } = self;
        let bands = Bands::new(buffer.area, Narration::height_for_captions(buffer.area, painter), self.has_footer);
        let stage = Stage { problem: document.problem(), scene, position: view.position, painter };
        let narration = match &view.prepared {
            Some(Ok(prepared)) if prepared.track().is_some() || scene.is_some() => {
                let caption = prepared.draw(&stage, bands.body, buffer);
                let step = scene.and(document.walkthrough()).map(|run| format!("Step {} · ", run.position()));
                Narration::new(step.unwrap_or_default() + &caption.title, caption.text)
            }
            Some(Ok(_)) => without_a_run(document),
            Some(Err(reason)) => Narration::new("Nothing to show", words::capitalised(reason)),
            None => Narration::new(words::capitalised(views::ALL[view.kind].name), "Solving…"),
        };
        (narration, bands)
    }

    pub fn draw_step(
        self,
        run: &Walkthrough,
        scene: &Scene<'_>,
        windows: &mut [Window; 2],
        hits: &mut Hits,
        buffer: &mut Buffer,
    ) -> (Narration, Bands) {
        let Body { document, presenting, painter, .. } = self;
        let narration = narrate(document, run, scene, self.cursor());
        let bands = self.bands(&narration, buffer.area);
        let cursors = document.answer_cursors().unwrap_or([self.cursor(); 2]);
        let hides_future = matches!(document.mode, Mode::Practice(_));
        let panels = StepPanels { scene, run, cursors, zoom: document.zoom, presenting, hides_future, painter };
        panels.draw(bands.body, windows, hits, buffer);
        (narration, bands)
    }

    pub fn draw_costs(self, window: &mut Window, hits: &mut Hits, buffer: &mut Buffer) -> (Narration, Bands) {
        let (narration, problem) = (without_a_run(self.document), self.document.problem());
        let bands = self.bands(&narration, buffer.area);
        if problem.has_table() {
            let masses = |side: Side| {
                vec![Margin::of_masses(side.mass_noun(), move |line| Cell::plain(problem.mass(side, line)))]
            };
            let (table, margins) = (MarkedTable::of_costs(problem), Sides::from_fn(masses));
            let panel = TablePanel::new(&table, &margins, problem, self.painter);
            TablePanel { cursor: self.cursor(), zoom: self.document.zoom, ..panel }
                .draw(bands.body, window, hits, buffer);
        }
        (narration, bands)
    }

    fn bands(self, narration: &Narration, screen: Rect) -> Bands {
        Bands::new(screen, narration.height(screen, self.painter), self.has_footer)
    }

    fn cursor(self) -> Option<Sides<usize>> {
        let size = self.document.size_in(self.scene);
        self.document.cursor().map(|cursor| Sides::from_fn(|side| cursor[side].min(size[side])))
    }
}

fn narrate(document: &Document, run: &Walkthrough, scene: &Scene<'_>, cursor: Option<Sides<usize>>) -> Narration {
    let (step, problem) = (run.position(), run.problem());
    let Some(cursor) = cursor else {
        let title = match document.mode {
            Mode::Detail(page) => format!("Step {step}.{} · {}", page + 1, scene.title),
            _ => format!("Step {step} · {}", scene.title),
        };
        return Narration { remarks: scene.remarks.clone(), ..Narration::new(title, &scene.text) };
    };
    let size = scene.plan.size;
    let (subject, lines) = match Side::BOTH.into_iter().find(|side| cursor[side.other()] >= size[side.other()]) {
        None => (
            format!("Cell {}", words::cell(problem, (cursor.rows, cursor.columns))),
            run.inspect(cursor.rows, cursor.columns),
        ),
        Some(side) => {
            let line = cursor[side].min(size[side] - 1);
            let marginal = &scene.marginals[side][line];
            let text = format!(
                "Its {} is {}, and the plan moves {} of that.",
                side.mass_noun(),
                marginal.target.full(),
                marginal.sum.full()
            );
            (words::capitalised(&words::line(problem, side, line)), vec![text])
        }
    };
    let text = lines.into_iter().map(|line| (line, Role::Text)).collect();
    Narration { title: format!("Step {step} · {subject}"), text, remarks: Vec::new() }
}

fn without_a_run(document: &Document) -> Narration {
    let method = words::capitalised(document.method.name());
    match &document.run().opened {
        Some(Err(reason)) => {
            let text = format!(
                "{}. Press {} for another method.",
                words::capitalised(reason),
                key_of(Action::Method(Way::Forward))
            );
            Narration::new(format!("{method} does not apply"), text)
        }
        _ => Narration::new(method, "Getting ready…"),
    }
}
