//! The one function from state to buffer. The terminal, `frame`, the HTML export and the tests all draw with it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::dialog::{Dialog, Page};
use super::document::{Document, Mode};
use super::hints::hints;
use super::keymap::{Action, Way, key_of};
use super::layout::{Bands, LEAST_BOXED_HEIGHT};
use super::paint::Painter;
use super::panels::footer;
use super::panels::narration::Narration;
use super::panels::step::StepPanels;
use super::panels::table::TablePanel;
use super::panels::timeline::TimelinePanel;
use super::panels::{dialogs, header, help, picker};
use super::theme::Role;
use super::views::{self, Stage};
use super::{Explorer, ascii};
use crate::explain::{Cell, Margin, MarkedTable, Scene, Walkthrough, words};
use crate::problem::{Side, Sides};

impl Explorer {
    /// The screen at a size.
    pub fn frame(&mut self, size: Size) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, size.width, size.height));
        self.draw(&mut buffer);
        buffer
    }

    /// Draws on an empty buffer. Only scroll positions and mouse targets change.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let screen = buffer.area;
        let boxed = screen.height >= LEAST_BOXED_HEIGHT && !self.presenting;
        let painter = Painter { theme: self.theme.strengthened(self.presenting), boxed };
        buffer.set_style(screen, painter.base());
        self.hits.clear();
        if !self.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Picker { .. })) {
            self.draw_document(&painter, buffer);
        }
        for dialog in &mut self.dialogs {
            self.hits.clear();
            let room = dialogs::text_width(screen);
            match dialog {
                Dialog::Picker { selected } => picker::draw(*selected, &painter, screen, &mut self.hits, buffer),
                Dialog::Prompt(prompt) => dialogs::draw_prompt(prompt, &painter, screen, buffer),
                Dialog::Question(question) => {
                    dialogs::draw_question(question, &painter, screen, &mut self.hits, buffer)
                }
                Dialog::Page { page, scroll } => {
                    let (title, lines) = match page {
                        Page::Help => ("Keys", help::help(room, &painter)),
                        Page::Notes => {
                            ("Notes", help::notes(&self.document, self.document.scene().as_ref(), room, &painter))
                        }
                    };
                    dialogs::draw_page(title, lines, scroll, &painter, screen, buffer);
                }
            }
        }
        if painter.is_ascii() {
            ascii::flatten(buffer);
        }
    }

    fn draw_document(&mut self, painter: &Painter, buffer: &mut Buffer) {
        let playing = self.document.is_playing.then(|| self.steps_a_second());
        let Explorer { document, windows, hits, presenting, .. } = self;
        let (document, presenting, screen) = (&*document, *presenting, buffer.area);
        let scene = document.scene();
        let size = document.size_in(scene.as_ref());
        let cursor = document.cursor().map(|cursor| Sides::from_fn(|side| cursor[side].min(size[side])));
        let bands_for = |narration: &Narration| Bands::new(screen, narration.height(screen, painter), presenting);

        let run = document.walkthrough().zip(scene.as_ref());
        let (narration, bands) = match (&document.view, run) {
            (Some(view), _) => {
                let bands = Bands::new(screen, Narration::height_for_captions(screen, painter), presenting);
                let stage =
                    Stage { problem: document.problem(), scene: scene.as_ref(), position: view.position, painter };
                let narration = match &view.prepared {
                    Some(Ok(prepared)) if prepared.track().is_some() || scene.is_some() => {
                        let caption = prepared.draw(&stage, bands.body, buffer);
                        Narration::new(caption.title, caption.text)
                    }
                    Some(Ok(_)) => without_a_run(document),
                    Some(Err(reason)) => Narration::new("Nothing to show", words::capitalised(reason)),
                    None => Narration::new(words::capitalised(views::ALL[view.kind].name), "Solving…"),
                };
                (narration, bands)
            }
            (None, Some((run, scene))) => {
                let narration = narrate(document, run, scene, cursor);
                let bands = bands_for(&narration);
                let cursors = document.answer_cursors().unwrap_or([cursor; 2]);
                let panels = StepPanels { scene, run, cursors, zoom: document.zoom, presenting, painter };
                panels.draw(bands.body, windows, hits, buffer);
                (narration, bands)
            }
            (None, None) => {
                let narration = without_a_run(document);
                let (bands, problem) = (bands_for(&narration), document.problem());
                if problem.has_table() {
                    let masses = |side: Side| {
                        vec![Margin::new(side.mass_noun(), move |line| Cell::plain(problem.mass(side, line)))]
                    };
                    let (table, margins) = (&MarkedTable::of_costs(problem), &Sides::from_fn(masses));
                    let panel =
                        TablePanel { table, margins, is_plan: false, problem, cursor, zoom: document.zoom, painter };
                    panel.draw(bands.body, &mut windows[0], hits, buffer);
                }
                (narration, bands)
            }
        };
        narration.draw(painter, bands.words, buffer);

        let epsilon = scene.iter().flat_map(|scene| &scene.figures).find(|figure| figure.key == "epsilon");
        header::draw(document, epsilon.map(|figure| figure.value.brief()), painter, bands.header, hits, buffer);
        if let Some(job) = self.jobs.latest() {
            footer::draw_progress(job, painter, bands.footer, buffer);
        } else if let Some(notice) = &self.notice {
            footer::draw_notice(notice, painter, bands.footer, buffer);
        } else if !presenting {
            let hints = hints(document, scene.as_ref());
            footer::draw_hints(
                &hints,
                &[(Action::Help, "help"), (Action::Quit, "quit")],
                painter,
                bands.footer,
                hits,
                buffer,
            );
        }
        let is_free = !presenting || (self.jobs.latest().is_none() && self.notice.is_none());
        if let Some(timeline) = timeline(document, playing).filter(|_| is_free) {
            timeline.draw(painter, bands.timeline, hits, buffer);
        }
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

fn timeline(document: &Document, playing: Option<f64>) -> Option<TimelinePanel> {
    if let (Some(track), Some(view)) = (document.track(), &document.view) {
        return Some(TimelinePanel { position: view.position, last: track.last, is_complete: true, playing });
    }
    let run = document.walkthrough().filter(|_| document.shows_run())?;
    // In practice, even the number of steps to come would be a hint.
    let last = if matches!(document.mode, Mode::Practice(_)) { run.position() } else { run.history().len() - 1 };
    Some(TimelinePanel { position: run.position(), last, is_complete: run.last_step() == Some(last), playing })
}
