//! Practice: the next step is hidden, and the keys and the mouse answer for it.

use std::error::Error;

use crate::explain::{Walkthrough, words};
use crate::explorer::attempt::{Attempt, is_pointed};
use crate::explorer::dialog::Field;
use crate::explorer::document::Mode;
use crate::explorer::keymap::{Action, Way, action_of, key_of};
use crate::explorer::{Explorer, Key};
use crate::files::parse_number;
use crate::problem::{Side, Sides};
use crate::teach::practice::{Answer, Shape};

impl Explorer {
    pub(super) fn toggle_practice(&mut self) {
        if let Mode::Practice(attempt) = std::mem::take(&mut self.document.mode) {
            return self.tell(format!("Practice is over. {}", attempt.practice.tally().summary()));
        }
        self.show_view(None);
        self.leave_run();
        if self.document.walkthrough().is_some_and(|run| run.last_step() == Some(run.position())) {
            self.seek(0);
        }
        self.document.mode = Mode::Practice(Box::default());
    }

    /// Whether the key was taken as part of an answer.
    pub(super) fn press_in_practice(&mut self, key: Key) -> bool {
        let Some(shape) = self.document.question_shape() else {
            let goes_on = matches!(action_of(key), Some(Action::Enter | Action::Play));
            goes_on.then(|| self.step(Way::Forward));
            return goes_on;
        };
        let size = self.document.table_size();
        let Some((attempt, run)) = self.document.attempt_mut() else { return false };
        match (action_of(key), &shape) {
            (Some(Action::Hint), _) => attempt.practice.hint(run),
            (Some(Action::Reveal), _) => {
                attempt.practice.reveal(run);
                attempt.clear();
            }
            (Some(Action::Arrow(side, way)), _) if is_pointed(&shape) => {
                attempt.cursor[side] = way.moved(attempt.cursor[side], 1, size[side] - 1);
            }
            (Some(Action::Line(side)), Shape::Lines) => attempt.toggle_line(side, attempt.cursor[side]),
            (Some(Action::Play), Shape::Cells | Shape::Loop(_)) => attempt.toggle_cell(),
            (Some(Action::NoCell), Shape::CellOrNone) => judge(attempt, run, &Answer::Cell(None)),
            (Some(Action::Enter), _) if is_pointed(&shape) => judge(attempt, run, &attempt.answer(&shape)),
            (Some(Action::Play), Shape::Cell | Shape::CellOrNone) => judge(attempt, run, &attempt.answer(&shape)),
            (Some(Action::Enter), _) => self.prompt_for_answer(&shape),
            (Some(Action::Play | Action::Detail), _) => self.insist(),
            _ if !is_pointed(&shape) && matches!(key, Key::Char('0'..='9' | '-' | '.')) => {
                self.prompt_for_answer(&shape);
                self.press_in_dialog(key);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn insist(&mut self) {
        let (reveal, practice) = (key_of(Action::Reveal), key_of(Action::Practice));
        self.tell(format!("Answer first. {reveal} shows the answer, and {practice} ends the practice."));
    }

    fn prompt_for_answer(&mut self, shape: &Shape) {
        let label = match shape {
            Shape::Numbers(side, lines) if lines.len() > 1 => {
                format!(
                    "A number for each of {}, with spaces between",
                    words::lines(self.document.problem(), *side, lines)
                )
            }
            _ => "Your answer".to_owned(),
        };
        self.prompt(Field::Answer, &label, "");
    }

    pub(super) fn answer_in_words(&mut self, text: &str) -> Result<(), Box<dyn Error>> {
        let shape = self.document.question_shape();
        let numbers = text.split([' ', ';']).map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty());
        let answer = match shape {
            // With no spaces to part them, the commas part the numbers.
            Some(Shape::Numbers(_, lines)) if lines.len() > 1 && !text.contains([' ', ';']) => {
                Answer::Numbers(text.split(',').map(parse_number).collect::<Result<_, _>>()?)
            }
            Some(Shape::Numbers(..)) => Answer::Numbers(numbers.map(parse_number).collect::<Result<_, _>>()?),
            _ => Answer::Number(parse_number(text)?),
        };
        self.document.attempt_mut().into_iter().for_each(|(attempt, run)| judge(attempt, run, &answer));
        Ok(())
    }

    /// A click picks a cell; where one cell is the whole answer, a second click on it confirms.
    pub(super) fn click_cell_in_practice(&mut self, cell: Sides<usize>) {
        let size = self.document.table_size();
        let is_inside = Side::BOTH.into_iter().all(|side| cell[side] < size[side]);
        let (Some(shape), Some((attempt, run)), true) =
            (self.document.question_shape(), self.document.attempt_mut(), is_inside)
        else {
            return;
        };
        let was_there = std::mem::replace(&mut attempt.cursor, cell) == cell;
        match shape {
            Shape::Cells | Shape::Loop(_) => attempt.toggle_cell(),
            Shape::Cell | Shape::CellOrNone if was_there => judge(attempt, run, &attempt.answer(&shape)),
            _ => {}
        }
    }

    pub(super) fn click_label_in_practice(&mut self, side: Side, line: usize) {
        if let (Some(Shape::Lines), Some((attempt, _))) = (self.document.question_shape(), self.document.attempt_mut())
        {
            attempt.toggle_line(side, line);
        }
    }
}

/// Wrong lines stay for the student to mend, or give way to the judge's: what is drawn is always the next answer.
/// Wrong cells would hide the judge's marks.
fn judge(attempt: &mut Attempt, run: &mut Walkthrough, answer: &Answer) {
    if attempt.practice.answer(run, answer) || !matches!(answer, Answer::Lines(_)) {
        return attempt.clear();
    }
    let drawn = attempt.practice.scene(run, 0).matrix.lines;
    if drawn != Sides::default() {
        attempt.lines = drawn;
    }
}
