//! From an input to the next state.

mod dialogs;
mod editing;
mod files;
mod mouse;
mod moving;
mod practice;
mod prompts;
mod runs;

pub use moving::NORMAL_SPEED;

use super::dialog::{Dialog, Field, Intent, Output, Page};
use super::document::Mode;
use super::keymap::{Action, action_of, key_of};
use super::panels::table::deepest_zoom;
use super::{Explorer, Input, Key};
use crate::problem::Edit;

impl Explorer {
    pub fn handle(&mut self, input: Input) {
        self.notice = None;
        match input {
            Input::Key(key) if !self.dialogs.is_empty() => self.press_in_dialog(key),
            Input::Key(key) => self.press(key),
            Input::Mouse { gesture, x, y } => self.point(gesture, x, y),
            Input::Paste(text) => self.paste(&text),
        }
        self.request_what_is_missing();
    }

    /// Whether the effect of an input depends on what the last frame drew.
    pub(super) fn depends_on_layout(&self, input: &Input) -> bool {
        match input {
            Input::Key(key) => {
                let is_scrolling =
                    self.document.cursor().is_some() || matches!(self.dialogs.last(), Some(Dialog::Page { .. }));
                is_scrolling || matches!(action_of(*key), Some(Action::Zoom(_)))
            }
            Input::Mouse { .. } => true,
            Input::Paste(_) => false,
        }
    }

    fn press(&mut self, key: Key) {
        if matches!(self.document.mode, Mode::Practice(_)) && self.press_in_practice(key) {
            return;
        }
        match (key, &self.document.mode) {
            (Key::Char(digit @ '0'..='9'), Mode::Inspect(_)) => self.edit_at_cursor(Some(digit)),
            _ => action_of(key).into_iter().for_each(|action| self.act(action)),
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Arrow(side, way) => self.arrow(side, way),
            Action::Step(way) => self.step(way),
            Action::Jump(way) => self.jump(way),
            Action::GoTo => self.prompt(Field::Step, "Go to step", ""),
            Action::Play => self.toggle_play(),
            Action::Speed(way) => self.change_speed(way),
            Action::Method(way) => self.cycle_method(way),
            Action::Detail => self.toggle_detail(),
            Action::Notes => self.dialogs.push(Dialog::Page { page: Page::Notes, scroll: 0 }),
            Action::Form => self.cycle_form(),
            Action::View(way) => self.cycle_view(way),
            Action::Zoom(way) => {
                let zoom = self.document.zoom.unwrap_or(self.windows[0].zoom);
                self.document.zoom = Some(way.moved(zoom, 1, deepest_zoom(self.document.table_size())));
            }
            Action::Epsilon(way) => self.nudge_epsilon(way),
            Action::SetEpsilon => self.prompt_for_epsilon(),
            Action::Beginning => self.cycle_beginning(),
            Action::Enter if self.document.cursor().is_some() => self.edit_at_cursor(None),
            Action::Enter => self.inspect(),
            Action::Escape => self.escape(),
            Action::Edit => self.edit_at_cursor(None),
            Action::Forbid => self.toggle_forbidden(),
            Action::Add(side) => self.add_line(side),
            Action::Drop(side) => self.drop_line(side),
            Action::Maximize => self.edit(Edit::Maximize(!self.document.problem().maximizes())),
            Action::Undo(way) => self.undo(way),
            Action::Practice => self.toggle_practice(),
            Action::Hint | Action::Reveal | Action::Line(_) | Action::NoCell => {
                if matches!(self.document.mode, Mode::Practice(_)) {
                    return self.tell("That key has no part in this step of the practice.");
                }
                self.tell(format!("That key helps to answer a question in practice ({}).", key_of(Action::Practice)));
            }
            Action::Present => self.presenting = !self.presenting,
            Action::Theme => self.theme = self.theme.next(),
            Action::Samples => self.dialogs.push(Dialog::picker()),
            Action::Open => self.prompt(Field::FileToOpen, "Open the file", ""),
            Action::Reload => self.reload(),
            Action::Save => self.prompt_for_file(Output::Problem, None),
            Action::WritePlan => self.prompt_for_file(Output::Plan, None),
            Action::Handout => self.prompt_for_file(Output::Handout, None),
            Action::Help => self.dialogs.push(Dialog::Page { page: Page::Help, scroll: 0 }),
            Action::Quit => self.unless_edits_would_be_lost(Intent::Quit),
        }
    }

    /// Stops or closes one thing, the most pressing first.
    fn escape(&mut self) {
        let document = &mut self.document;
        if self.jobs.latest().is_some() {
            self.jobs.cancel();
            document.is_playing = false;
        } else if document.is_playing {
            document.is_playing = false;
        } else if matches!(document.mode, Mode::Practice(_)) {
            self.toggle_practice();
        } else if !matches!(document.mode, Mode::Steps) {
            document.mode = Mode::Steps;
        } else if document.problem().has_table() {
            document.view = None;
        }
    }

    fn tell(&mut self, notice: impl Into<String>) {
        self.notice = Some(notice.into());
    }
}
