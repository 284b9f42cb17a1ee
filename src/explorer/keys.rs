//! Keys by name: how they are written in help, and the scripts that `--keys` takes.

use std::fmt;
use std::str::FromStr;

/// A script stands for at most this many inputs.
const LONGEST_SCRIPT: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Right,
    Left,
    Up,
    Down,
    PageDown,
    PageUp,
    Home,
    End,
    Tab,
    BackTab,
    Enter,
    Esc,
    Backspace,
    Delete,
}

/// The first name of a key is the one that is shown.
const NAMES: [(&str, Key); 20] = [
    ("right", Key::Right),
    ("left", Key::Left),
    ("up", Key::Up),
    ("down", Key::Down),
    ("pgdn", Key::PageDown),
    ("pgup", Key::PageUp),
    ("home", Key::Home),
    ("end", Key::End),
    ("tab", Key::Tab),
    ("shift-tab", Key::BackTab),
    ("enter", Key::Enter),
    ("esc", Key::Esc),
    ("backspace", Key::Backspace),
    ("delete", Key::Delete),
    ("space", Key::Char(' ')),
    ("backtab", Key::BackTab),
    ("escape", Key::Esc),
    ("return", Key::Enter),
    ("pagedown", Key::PageDown),
    ("pageup", Key::PageUp),
];

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMES.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => formatter.write_str(name),
            (None, Key::Ctrl(letter)) => write!(formatter, "ctrl-{letter}"),
            (None, Key::Char(character)) => write!(formatter, "{character}"),
            (None, _) => unreachable!("every other key has a name"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    Drag,
    ScrollUp,
    ScrollDown,
}

/// Anything that a person does to the explorer.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Key(Key),
    Mouse { gesture: Gesture, x: u16, y: u16 },
    Paste(String),
}

/// Words such as `right*3 tab enter 12 type:plan.csv click:10,4`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script(pub Vec<Input>);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ScriptError {
    #[error(
        "{0:?} is not a key. Give single characters, numbers, ctrl-X, KEY*COUNT, type:TEXT, click:X,Y or these names: \
         right left up down pagedown pageup home end tab shift-tab enter esc backspace delete space"
    )]
    Unknown(String),
    #[error("a script may hold at most {LONGEST_SCRIPT} keys")]
    TooLong,
}

impl FromStr for Script {
    type Err = ScriptError;

    fn from_str(script: &str) -> Result<Self, ScriptError> {
        let mut inputs = Vec::new();
        for word in script.split_whitespace() {
            let repeated = word.rsplit_once('*').and_then(|(word, count)| Some((word, count.parse::<usize>().ok()?)));
            let (single, count) = repeated.unwrap_or((word, 1));
            let once = inputs_of(single).ok_or_else(|| ScriptError::Unknown(word.to_owned()))?;
            if once.len().max(1).saturating_mul(count) > LONGEST_SCRIPT - inputs.len() {
                return Err(ScriptError::TooLong);
            }
            inputs.extend(std::iter::repeat_n(once, count).flatten());
        }
        Ok(Script(inputs))
    }
}

fn inputs_of(word: &str) -> Option<Vec<Input>> {
    let typed = |text: &str| text.chars().map(|character| Input::Key(Key::Char(character))).collect();
    let lower = word.to_ascii_lowercase();
    if let Some((_, key)) = NAMES.iter().find(|(name, _)| *name == lower) {
        Some(vec![Input::Key(*key)])
    } else if let Some(letter) = lower.strip_prefix("ctrl-").or(lower.strip_prefix("ctrl+")) {
        Some(vec![Input::Key(Key::Ctrl(letter.parse().ok()?))])
    } else if let Some(text) = word.strip_prefix("type:") {
        Some(typed(text))
    } else if let Some(place) = word.strip_prefix("click:") {
        let (x, y) = place.split_once(',')?;
        Some(vec![Input::Mouse { gesture: Gesture::Press, x: x.parse().ok()?, y: y.parse().ok()? }])
    } else {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit() || first == '-' || first == '.');
        (is_number || word.chars().count() == 1).then(|| typed(word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_names_repeats_and_types() {
        let keys = [Key::Right, Key::Right, Key::Char('1'), Key::Char('2'), Key::Ctrl('r'), Key::Char('*')];
        assert_eq!("Right*2 12 ctrl-r *".parse(), Ok(Script(keys.map(Input::Key).to_vec())));
        assert_eq!("rihgt".parse::<Script>(), Err(ScriptError::Unknown("rihgt".to_owned())));
        assert_eq!("right*99999999999".parse::<Script>(), Err(ScriptError::TooLong));
    }
}
