//! A matrix as Python, NumPy, MATLAB, Julia, C or Mathematica writes it.

use std::borrow::Cow;
use std::ops::Range;

use super::dialect::{first_line, line_length};
use crate::files::layout::mass_side;

pub const OPENERS: [char; 3] = ['[', '{', '('];
pub const CLOSERS: [char; 3] = [']', '}', ')'];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brackets {
    /// Each row has its own brackets, and may run over lines.
    Nested,
    /// A semicolon or a line break ends a row.
    Flat,
}

impl Brackets {
    /// The kind of matrix that starts on this text's first line, if one does.
    pub fn opening(text: &str) -> Option<Brackets> {
        let start = find_opener(first_line(text))?;
        let (before, inside) = (text[..start].trim_end(), text[start + 1..].trim_start());
        let is_code = before.is_empty()
            || ["=", "(", "]:", "<-", "*"].iter().any(|end| before.ends_with(end))
            || text[..start].ends_with('-');
        if inside.starts_with(OPENERS) {
            return is_code.then_some(Brackets::Nested);
        }
        // R prints "[1,] 5 9", and a table may have labels such as "[A]".
        let (row, after) = inside.split_once(CLOSERS).unwrap_or((inside, ""));
        let is_label = row.starts_with(',')
            || first_line(after).trim_start_matches([' ', '\t', ',', ';']).starts_with(char::is_numeric);
        let is_list = text[start..].starts_with('[') && row.contains(char::is_numeric);
        (is_code && is_list && !is_label).then_some(Brackets::Flat)
    }

    pub fn split_row(self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) -> usize {
        let ends_lead = |(at, byte): (usize, u8)| match byte {
            b'[' | b'{' => !follows_name(text, at),
            b';' => self == Brackets::Flat,
            _ => b"\n\r#%".contains(&byte),
        };
        let lead = text.bytes().enumerate().position(ends_lead).map_or(text.len(), |end| end + 1);
        let mut at = match find_opener(&text[..lead]) {
            Some(opener) => opener + 1,
            None if self == Brackets::Nested => return line_length(text),
            None => 0,
        };
        // The name of a lone list goes before its numbers, where it heads masses or shows the list to be no row.
        let is_lone = at > 0 && !text[at..].trim_start().starts_with(OPENERS) && is_one_line(&text[at..]);
        if let Some((name, _)) = text[..at].split_once('=').filter(|(name, _)| is_lone && is_mass_or_nested(name, self))
        {
            emit(0..name.len(), list_name(name.trim(), self));
        }
        while let Some(next) = text[at..].chars().next() {
            let rest = &text[at..];
            at += match next {
                ']' | '}' | ')' => return at + 1 + tail_length(&rest[1..]),
                ';' => return at + 1,
                '\n' | '\r' if self == Brackets::Flat => return at + line_length(rest),
                '#' | '%' => first_line(rest).len(),
                '.' if self == Brackets::Flat && first_line(rest).trim_end() == "..." => line_length(rest),
                '[' | '{' | '(' | ',' => 1,
                space if space.is_whitespace() => space.len_utf8(),
                _ => {
                    let length = token_length(rest);
                    emit(at..at + length, &value(&rest[..length]));
                    length
                }
            };
        }
        at
    }
}

/// Beside a nested matrix, the lists `a` and `b` are its masses, as POT names them.
pub fn list_name(name: &str, brackets: Brackets) -> &str {
    match (name, brackets) {
        ("a", Brackets::Nested) => "supply",
        ("b", Brackets::Nested) => "demand",
        _ => name,
    }
}

fn is_mass_or_nested(name: &str, brackets: Brackets) -> bool {
    brackets == Brackets::Nested || mass_side(name).is_some()
}

/// Whether a list closes before any semicolon ends a row in it.
fn is_one_line(inside: &str) -> bool {
    inside.find([']', '}', ';']).is_some_and(|end| !inside[end..].starts_with(';'))
}

/// The first bracket that is not a function call's or an index's.
pub fn find_opener(line: &str) -> Option<usize> {
    line.match_indices(OPENERS).map(|(at, _)| at).find(|&at| !follows_name(line, at))
}

fn follows_name(text: &str, at: usize) -> bool {
    text[..at].ends_with(|last: char| last.is_alphanumeric() || last == '_' || last == ']')
}

/// What follows a row's bracket, such as `], dtype=int)`, up to the next row or line.
fn tail_length(text: &str) -> usize {
    let mut stops = text.match_indices(['[', '{', '(', '\n', '\r', '#', '%']);
    match stops.find(|&(at, stop)| stop != "(" || !follows_name(text, at)).map(|(at, _)| at) {
        Some(next) if text[next..].starts_with(OPENERS) => next,
        _ => line_length(text),
    }
}

/// A string or a call, such as `float('inf')`, is one token.
fn token_length(text: &str) -> usize {
    let quote = text.chars().next().filter(|first| matches!(first, '"' | '\''));
    if let Some(length) = quote.and_then(|quote| text[1..].find(quote)) {
        return length + 2;
    }
    match text.bytes().position(|byte| matches!(byte, b' ' | b',' | b'\t'..=b'\r' | b';' | b']' | b'}' | b'(' | b')')) {
        Some(end) if text[end..].starts_with('(') => text.find(')').map_or(text.len(), |close| close + 1),
        end => end.unwrap_or(text.len()),
    }
}

fn value(token: &str) -> Cow<'_, str> {
    if token.ends_with(|last: char| last.is_ascii_digit()) {
        return token.into();
    }
    let call = token.strip_suffix(')').and_then(|call| call.split_once('('));
    match call.map(|(name, argument)| (name.trim_start_matches('-'), argument.trim_matches(['"', '\'']))) {
        Some((name, argument)) => {
            let sign = if token.starts_with('-') { "-" } else { "" };
            match name {
                "Fraction" => format!("{sign}{}", argument.replace(',', "/")).into(),
                _ if ["float", "int", "np.float", "np.int", "Decimal"].iter().any(|cast| name.starts_with(cast)) => {
                    format!("{sign}{argument}").into()
                }
                _ => token.into(),
            }
        }
        None => token.trim_matches(['"', '\'']).into(),
    }
}
