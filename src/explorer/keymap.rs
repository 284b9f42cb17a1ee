//! The one table from keys to actions. Help, the footer and the manual's key table are all made from it.

use super::keys::Key::{self, *};
use crate::problem::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Back,
}

impl Way {
    /// `from` moved `by` this way, kept within `0..=last`.
    pub fn moved(self, from: usize, by: usize, last: usize) -> usize {
        match self {
            Way::Forward => from.saturating_add(by).min(last),
            Way::Back => from.saturating_sub(by).min(last),
        }
    }

    /// The next place on a ring of `count` places.
    pub fn cycled(self, from: usize, count: usize) -> usize {
        (from + if self == Way::Forward { 1 } else { count - 1 }) % count
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// An arrow key: it moves the cursor if there is one, and otherwise steps.
    Arrow(Side, Way),
    Step(Way),
    Jump(Way),
    GoTo,
    Play,
    Speed(Way),
    Method(Way),
    Detail,
    Notes,
    Form,
    View(Way),
    Zoom(Way),
    Epsilon(Way),
    SetEpsilon,
    Beginning,
    Enter,
    Escape,
    Edit,
    Forbid,
    Add(Side),
    Drop(Side),
    Maximize,
    Undo(Way),
    Practice,
    Hint,
    Reveal,
    /// Draws or rubs out a line through the cursor.
    Line(Side),
    NoCell,
    Present,
    Theme,
    Samples,
    Open,
    Reload,
    Save,
    WritePlan,
    Handout,
    Help,
    Quit,
}

/// One line of help: related keys, and what they do.
pub struct Binding {
    pub keys: &'static [(Key, Action)],
    pub help: &'static str,
}

impl Binding {
    pub fn key_names(&self) -> Vec<String> {
        self.keys.iter().map(|(key, _)| key.to_string()).collect()
    }
}

const fn bind(keys: &'static [(Key, Action)], help: &'static str) -> Binding {
    Binding { keys, help }
}

use Action as A;
use Side::{Columns, Rows};
use Way::{Back, Forward};

pub const KEYMAP: [(&str, &[Binding]); 5] = [
    (
        "Move",
        &[
            bind(&[(Left, A::Arrow(Columns, Back)), (Right, A::Arrow(Columns, Forward))], "step, or move a cursor"),
            bind(&[(Up, A::Arrow(Rows, Back)), (Down, A::Arrow(Rows, Forward))], "a whole iteration"),
            bind(&[(PageUp, A::Step(Back)), (PageDown, A::Step(Forward))], "step, in any mode"),
            bind(&[(Home, A::Jump(Back)), (End, A::Jump(Forward))], "first and last step"),
            bind(&[(Char('g'), A::GoTo)], "go to a step"),
            bind(&[(Char(' '), A::Play)], "play, or pick a cell"),
            bind(&[(Char('<'), A::Speed(Back)), (Char('>'), A::Speed(Forward))], "slower, faster"),
            bind(&[(Tab, A::Method(Forward)), (BackTab, A::Method(Back))], "change method"),
        ],
    ),
    (
        "Look",
        &[
            bind(&[(Enter, A::Enter)], "inspect, or confirm"),
            bind(&[(Esc, A::Escape)], "close, or stop work"),
            bind(&[(Char('d'), A::Detail)], "this step in detail"),
            bind(&[(Char('n'), A::Notes)], "notes and diagnosis"),
            bind(&[(Char('f'), A::Form)], "another form of table"),
            bind(&[(Char('v'), A::View(Forward)), (Char('V'), A::View(Back))], "next, previous view"),
            bind(&[(Char('+'), A::Zoom(Forward)), (Char('-'), A::Zoom(Back))], "zoom in, out"),
            bind(&[(Char('t'), A::Theme)], "dark, light, mono"),
        ],
    ),
    (
        "Change",
        &[
            bind(
                &[(Char('['), A::Epsilon(Back)), (Char(']'), A::Epsilon(Forward)), (Char('='), A::SetEpsilon)],
                "lower, raise, type ε",
            ),
            bind(&[(Char('b'), A::Beginning)], "begin by another rule"),
            bind(&[(Char('e'), A::Edit)], "edit a cost or mass"),
            bind(&[(Char('x'), A::Forbid)], "forbid or allow a cell"),
            bind(&[(Char('r'), A::Add(Rows)), (Char('c'), A::Add(Columns))], "add a row, a column"),
            bind(&[(Char('R'), A::Drop(Rows)), (Char('C'), A::Drop(Columns))], "drop a row, a column"),
            bind(&[(Char('m'), A::Maximize)], "minimise, maximise"),
            bind(&[(Char('u'), A::Undo(Back)), (Char('U'), A::Undo(Forward))], "undo, redo"),
        ],
    ),
    (
        "Teach",
        &[
            bind(&[(Char('p'), A::Practice)], "practise"),
            bind(&[(Char('h'), A::Hint), (Char('a'), A::Reveal)], "a hint, the answer"),
            bind(&[(Char('_'), A::Line(Rows)), (Char('|'), A::Line(Columns))], "cover a row, a column"),
            bind(&[(Char('N'), A::NoCell)], "no cell should enter"),
            bind(&[(Char('P'), A::Present)], "layout for a projector"),
            bind(&[(Char('H'), A::Handout)], "write a hand-out"),
        ],
    ),
    (
        "Files",
        &[
            bind(&[(Char('l'), A::Samples)], "list the samples"),
            bind(&[(Char('o'), A::Open), (Ctrl('r'), A::Reload)], "open a file, reload it"),
            bind(&[(Char('s'), A::Save), (Char('w'), A::WritePlan)], "save problem, plan"),
            bind(&[(Char('?'), A::Help)], "this help"),
            bind(&[(Char('q'), A::Quit), (Ctrl('c'), A::Quit)], "quit"),
        ],
    ),
];

fn all() -> impl Iterator<Item = &'static (Key, Action)> {
    KEYMAP.iter().flat_map(|(_, bindings)| *bindings).flat_map(|binding| binding.keys)
}

pub fn action_of(key: Key) -> Option<Action> {
    all().find(|(bound, _)| *bound == key).map(|(_, action)| *action)
}

pub fn key_of(action: Action) -> Key {
    all().find(|(_, bound)| *bound == action).expect("every action has a key").0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for (key, action) in all() {
            assert_eq!(action_of(*key), Some(*action));
        }
    }

    #[test]
    fn the_manual_lists_the_keymap() {
        let mut table = "| Group | Keys | What they do |\n|---|---|---|\n".to_owned();
        for (group, bindings) in KEYMAP {
            for binding in bindings {
                table += &format!(
                    "| {group} | `{}` | {} |\n",
                    binding.key_names().join("` `").replace('|', "\\|"),
                    binding.help
                );
            }
        }
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/explorer.md")).unwrap();
        assert!(manual.contains(&table), "docs/explorer.md should hold this table:\n{table}");
    }
}
