//! The one function from state to buffer. The terminal, `frame`, the HTML export and the tests all draw with it.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::body::Body;
use super::dialog::{Dialog, Page};
use super::document::{Document, Mode};
use super::hints::hints;
use super::keymap::Action;
use super::layout::LEAST_BOXED_HEIGHT;
use super::paint::Painter;
use super::panels::timeline::TimelinePanel;
use super::panels::{dialogs, footer, header, help, picker};
use super::{Explorer, ascii};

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
        let scene = document.scene();
        // A student at the projector still needs the keys.
        let has_footer = !*presenting || matches!(document.mode, Mode::Practice(_));
        let body = Body { document, scene: scene.as_ref(), presenting: *presenting, has_footer, painter };
        let (narration, bands) = match (&document.view, document.walkthrough().zip(scene.as_ref())) {
            (Some(view), _) => body.draw_view(view, buffer),
            (None, Some((run, scene))) => body.draw_step(run, scene, windows, hits, buffer),
            (None, None) => body.draw_costs(&mut windows[0], hits, buffer),
        };
        narration.draw(painter, bands.words, buffer);

        let epsilon = scene.iter().flat_map(|scene| &scene.figures).find(|figure| figure.key == "epsilon");
        header::draw(document, epsilon.map(|figure| figure.value.brief()), painter, bands.header, hits, buffer);
        if let Some(job) = self.jobs.latest() {
            footer::draw_progress(job, painter, bands.footer, buffer);
        } else if let Some(notice) = &self.notice {
            footer::draw_notice(notice, painter, bands.footer, buffer);
        } else if has_footer {
            let always = [(Action::Help, "help"), (Action::Quit, "quit")];
            footer::draw_hints(&hints(document, scene.as_ref()), &always, painter, bands.footer, hits, buffer);
        }
        let is_free = has_footer || (self.jobs.latest().is_none() && self.notice.is_none());
        if let Some(timeline) = timeline(document, playing).filter(|_| is_free) {
            timeline.draw(painter, bands.timeline, hits, buffer);
        }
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
