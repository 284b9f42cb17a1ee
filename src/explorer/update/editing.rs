//! The cursor, and the changes made through it.

use crate::explain::words;
use crate::explorer::dialog::Field;
use crate::explorer::document::Mode;
use crate::explorer::jobs::Purpose;
use crate::explorer::keymap::{Action, Way, key_of};
use crate::explorer::{Explorer, Key, views};
use crate::problem::{Edit, Side, Sides};

impl Explorer {
    /// Puts the cursor on the step's own cell, unless there is a cursor already.
    pub(super) fn inspect(&mut self) {
        if self.document.cursor().is_some() || !self.document.problem().has_table() {
            return;
        }
        self.show_view(None);
        let (rows, columns) = self.document.scene().and_then(|scene| scene.matrix.focus).unwrap_or_default();
        self.document.mode = Mode::Inspect(Sides { rows, columns });
    }

    /// One place past the last row or column holds the masses.
    pub(super) fn move_cursor(&mut self, side: Side, way: Way) {
        let (size, stride) = (self.document.table_size(), self.windows[0].stride.max(1));
        if let Mode::Inspect(cursor) = &mut self.document.mode {
            let is_on_margin = cursor[side.other()] >= size[side.other()];
            cursor[side] = way.moved(cursor[side].min(size[side]), stride, size[side] - usize::from(is_on_margin));
        }
    }

    /// What the cursor is on, if that is part of the problem and not of a dummy.
    fn field_at_cursor(&mut self) -> Option<Field> {
        self.inspect();
        let (cursor, size, problem) = (self.document.cursor()?, self.document.table_size(), self.document.problem());
        let is_real = |side: Side| cursor[side] < problem.count(side);
        let with_mass =
            Side::BOTH.into_iter().find(|&side| is_real(side) && cursor[side.other()] >= size[side.other()]);
        let field = match with_mass {
            Some(side) => Some(Field::Mass { side, index: cursor[side] }),
            None => (is_real(Side::Rows) && is_real(Side::Columns))
                .then_some(Field::Cost { row: cursor.rows, column: cursor.columns }),
        };
        if field.is_none() {
            self.tell("A dummy is not part of the problem, so it cannot be changed.");
        }
        field
    }

    /// Opens a prompt on the present value, or on the digit that was typed over it.
    pub(super) fn edit_at_cursor(&mut self, typed: Option<char>) {
        let Some(field) = self.field_at_cursor() else { return };
        let problem = self.document.problem();
        let (label, value) = match field {
            Field::Mass { side, index } => (
                format!("{} of {}", words::capitalised(side.mass_noun()), words::line(problem, side, index)),
                problem.mass(side, index).to_string(),
            ),
            Field::Cost { row, column } => (
                format!("Cost of {}, or x to forbid it", words::cell(problem, (row, column))),
                problem.cost(row, column).map_or("x".to_owned(), |cost| cost.to_string()),
            ),
            _ => return,
        };
        self.prompt(field, &label, &value);
        if let Some(digit) = typed {
            self.press_in_dialog(Key::Char(digit));
        }
    }

    pub(super) fn toggle_forbidden(&mut self) {
        if self.document.cursor().is_none() {
            return self.tell(format!("Press {} and move to the cell first.", key_of(Action::Enter)));
        }
        match self.field_at_cursor() {
            Some(Field::Cost { row, column }) if self.document.problem().cost(row, column).is_some() => {
                self.edit(Edit::Cost { row, column, cost: None });
            }
            Some(_) => self.edit_at_cursor(None),
            None => {}
        }
    }

    /// The cursor's line, or the last one.
    fn line_at_cursor(&self, side: Side) -> usize {
        self.document.cursor().map_or(usize::MAX, |cursor| cursor[side]).min(self.document.problem().count(side) - 1)
    }

    pub(super) fn add_line(&mut self, side: Side) {
        let index = self.line_at_cursor(side) + 1;
        self.edit(Edit::Add { side, index });
        self.inspect();
        if let Mode::Inspect(cursor) = &mut self.document.mode {
            (cursor[side], cursor[side.other()]) = (index, 0);
        }
    }

    pub(super) fn drop_line(&mut self, side: Side) {
        let index = self.line_at_cursor(side);
        let line = words::line(self.document.problem(), side, index);
        self.tell(format!("Dropped {line}; {} undoes that.", key_of(Action::Undo(Way::Back))));
        self.edit(Edit::Drop { side, index });
        let last = self.line_at_cursor(side);
        if let Mode::Inspect(cursor) = &mut self.document.mode {
            cursor[side] = last;
        }
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        if let Err(complaint) = self.try_edit(&edit) {
            self.tell(complaint);
        }
    }

    pub(super) fn try_edit(&mut self, edit: &Edit) -> Result<(), String> {
        let edited = self.document.problem().edited(edit).map_err(|error| words::capitalised(&error.to_string()))?;
        self.document.versions.push(edited);
        self.follow_the_problem();
        Ok(())
    }

    pub(super) fn undo(&mut self, way: Way) {
        match self.document.versions.step(way) {
            true => self.follow_the_problem(),
            false => self.tell(if way == Way::Back { "Nothing to undo." } else { "Nothing to redo." }),
        }
    }

    /// Makes everything again for a problem that has changed.
    fn follow_the_problem(&mut self) {
        self.leave_run();
        // A file that is still being read must not replace an edit made since it was asked for.
        self.jobs.abandon(Purpose::Load);
        for run in &mut self.document.runs {
            run.outdate();
            run.opened = None;
        }
        if let Some(kind) = self.document.view.as_ref().map(|view| view.kind) {
            self.show_view(Some(kind).filter(|&kind| (views::ALL[kind].applies)(self.document.problem())));
        }
    }

    /// After a cost is typed, the cursor goes on as in a spreadsheet: along the row, then to the next.
    pub(super) fn advance_cursor(&mut self) {
        let (rows, columns) = self.document.problem().shape();
        if let Mode::Inspect(cursor) = &mut self.document.mode {
            let next = (cursor.rows * columns + cursor.columns + 1).min(rows * columns - 1);
            *cursor = Sides { rows: next / columns, columns: next % columns };
        }
    }
}
