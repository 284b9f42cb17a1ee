//! The mouse: it selects cells, drags the timeline and presses what the header and footer show.

use ratatui::layout::Rect;

use crate::explorer::dialog::Dialog;
use crate::explorer::document::Mode;
use crate::explorer::hits::Target;
use crate::explorer::{Explorer, Gesture, Input, Key};
use crate::problem::{Side, Sides};

impl Explorer {
    pub(super) fn point(&mut self, gesture: Gesture, x: u16, y: u16) {
        let scrolls = !self.dialogs.is_empty() || self.document.cursor().is_some();
        let hit = match gesture {
            Gesture::ScrollUp => return self.handle(Input::Key(if scrolls { Key::Up } else { Key::PageUp })),
            Gesture::ScrollDown => return self.handle(Input::Key(if scrolls { Key::Down } else { Key::PageDown })),
            Gesture::Drag if self.is_dragging_timeline => self.hits.timeline(),
            Gesture::Drag => None,
            Gesture::Press => self.hits.at(x, y),
        };
        self.is_dragging_timeline = matches!(hit, Some((_, Target::Timeline { .. })));
        let Some((area, target)) = hit else { return };
        match (target, self.dialogs.last_mut()) {
            (Target::Key(key), _) => self.handle(Input::Key(key)),
            (Target::Choice(line), Some(Dialog::Picker { selected })) if line != *selected => *selected = line,
            (Target::Choice(_), Some(Dialog::Picker { .. })) => self.press_in_dialog(Key::Enter),
            (Target::Choice(_), _) | (_, Some(_)) => {}
            (Target::Method(method), None) => self.show_method(method),
            (Target::Timeline { last }, None) => {
                let along = f64::from(x.saturating_sub(area.x)) / f64::from(area.width.max(2) - 1);
                self.go_to((along.min(1.0) * last as f64).round() as usize);
            }
            (Target::Cells(cells), None) => {
                self.select(Sides::from_fn(|side| cells[side].start + offset(side, area, x, y, cells[side].len())))
            }
            (Target::Step(step), None) => self.go_to(step),
            (Target::Label(side, line), None) if matches!(self.document.mode, Mode::Practice(_)) => {
                self.click_label_in_practice(side, line)
            }
            (Target::Label(side, line), None) => {
                let mut cursor = self.document.cursor().unwrap_or_default();
                cursor[side] = line;
                self.select(cursor);
            }
        }
    }

    fn select(&mut self, cell: Sides<usize>) {
        if matches!(self.document.mode, Mode::Practice(_)) {
            self.click_cell_in_practice(cell);
        } else if self.document.view.is_none() {
            self.document.mode = Mode::Inspect(cell);
        }
    }
}

/// Which of `count` lines, spread over `area`, is at a place.
fn offset(side: Side, area: Rect, x: u16, y: u16, count: usize) -> usize {
    usize::from(side.pick(y - area.y, x - area.x)) * count / usize::from(side.pick(area.height, area.width))
}
