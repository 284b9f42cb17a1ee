//! Keys while a dialog is open.

use crate::explorer::dialog::{Choice, Dialog, Field, Intent, Question};
use crate::explorer::keymap::{Action, Way, action_of};
use crate::explorer::{Explorer, Key, Source};

/// The lines that a page key moves a list by.
const PAGE: usize = 10;

/// Where a moving key takes a place in `0..=last`.
fn scrolled(action: Action, place: usize, last: usize) -> usize {
    match action {
        Action::Arrow(_, way) => way.moved(place, 1, last),
        Action::Step(way) => way.moved(place, PAGE, last),
        Action::Jump(way) => way.moved(place, usize::MAX, last),
        Action::Play => Way::Forward.moved(place, PAGE, last),
        _ => place,
    }
}

impl Explorer {
    pub(super) fn press_in_dialog(&mut self, key: Key) {
        let Some(dialog) = self.dialogs.pop().filter(|_| key != Key::Esc) else { return };
        match (dialog, action_of(key)) {
            (Dialog::Question(question), _) => self.answer(question, key),
            (Dialog::Prompt(prompt), Some(Action::Enter)) => self.submit(prompt),
            (Dialog::Prompt(_), _) if key == Key::Ctrl('c') => self.act(Action::Quit),
            (Dialog::Prompt(mut prompt), _) => {
                prompt.press(key);
                self.dialogs.push(Dialog::Prompt(prompt));
            }
            (_, Some(Action::Quit)) => self.act(Action::Quit),
            (Dialog::Page { .. }, Some(Action::Help | Action::Notes | Action::Enter)) => {}
            (dialog, Some(action @ (Action::Help | Action::Theme | Action::Open))) => {
                self.dialogs.push(dialog);
                self.act(action);
            }
            (Dialog::Picker { selected }, Some(Action::Enter)) => {
                self.dialogs.push(Dialog::Picker { selected });
                self.pick(Choice::all()[selected]);
            }
            (Dialog::Picker { selected }, Some(action)) => {
                self.dialogs.push(Dialog::Picker { selected: scrolled(action, selected, Choice::all().len() - 1) });
            }
            // Drawing the page brings the scroll back within it.
            (Dialog::Page { page, scroll }, Some(action)) => {
                self.dialogs.push(Dialog::Page { page, scroll: scrolled(action, scroll, usize::MAX) });
            }
            (dialog, None) => self.dialogs.push(dialog),
        }
    }

    fn answer(&mut self, question: Question, key: Key) {
        let chosen = question.answers.iter().find(|(answer, ..)| *answer == key);
        let is_about_quitting = question.answers.iter().any(|(.., intent)| matches!(intent, Intent::Quit));
        match (chosen, action_of(key)) {
            (Some((.., intent)), _) => self.carry_out(intent.clone()),
            // Ctrl-C twice always gets out.
            (None, _) if is_about_quitting && key == Key::Ctrl('c') => self.carry_out(Intent::Quit),
            (None, Some(Action::Quit)) if !is_about_quitting => self.act(Action::Quit),
            (None, Some(Action::Enter)) if question.answers.is_empty() => {}
            (None, _) => self.dialogs.push(Dialog::Question(question)),
        }
    }

    fn pick(&mut self, choice: Choice) {
        match choice {
            Choice::Sample(index) => self.ask_to_open(Source::Sample(index)),
            Choice::Generator(kind) => {
                let (rows, columns) = kind.default_size();
                self.prompt(Field::Size(Some(kind)), "Size, then a seed if you like", &format!("{rows}x{columns} 0"));
            }
            Choice::Blank => self.prompt(Field::Size(None), "Rows x columns", "4x4"),
            Choice::File => self.act(Action::Open),
        }
    }
}
