//! What surrounds a matrix that was copied from a program: anything that would change it is refused.

use std::ops::Range;

use super::brackets::{Brackets, CLOSERS, OPENERS, find_opener, list_name};
use super::dialect::{Dialect, first_line, is_comment, line_length};
use super::latex;
use crate::files::ReadError;
use crate::files::cell::is_numeral;
use crate::files::layout::mass_side;
use crate::problem::Side;

/// A function that keeps its argument's numbers has one of these in its name.
const WRAPPERS: [&str; 10] =
    ["array", "mat", "tensor", "frame", "constant", "float", "double", "list", "print", "assignment"];
const CONVERSIONS: [&str; 6] = [".astype(", ".float(", ".double(", ".to(", ".tolist(", ".copy("];

/// A refusal, and the bytes of the text that it is about.
pub struct Stray {
    pub span: Range<usize>,
    pub error: ReadError,
}

/// Blanks the `##` or `#>` that knitr puts before R's output, if all the numbers are in such lines.
pub fn uncomment_printout(text: &mut [u8]) {
    let is_output = |line: &[u8]| line.starts_with(b"## ") || line.starts_with(b"#> ");
    if text.split(|&byte| byte == b'\n').all(|line| is_output(line) || !line.iter().any(u8::is_ascii_digit)) {
        for line in text.split_mut(|&byte| byte == b'\n').filter(|line| is_output(line)) {
            line[..2].fill(b' ');
        }
    }
}

/// Checks the start of a text.
pub fn check(text: &str, dialect: &Dialect) -> Result<(), Stray> {
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let is_factor = |factor: &str| factor.starts_with("1.0") && factor.contains('e') && is_numeral(factor);
        if line.trim().strip_suffix(" *").is_some_and(|factor| is_factor(factor.trim())) {
            let error = ReadError::new("MATLAB has scaled and rounded the numbers below by this factor");
            return Err(stray(text, start, error.help("copy what mat2str(C) prints")));
        } else if let Some(call) = line.find("matrix(c(").filter(|_| !is_comment(line, b',')) {
            let error = ReadError::new("R's matrix() call is not read, since its arguments decide the shape");
            return Err(stray(text, start + call, error.help("print the matrix in R, and copy the printout")));
        }
        start += line.len();
    }
    match dialect {
        Dialect::Brackets(brackets) => check_code(text, *brackets),
        Dialect::Latex => check_latex_factor(text).and_then(|()| check_ending(text, dialect)),
        _ => Ok(()),
    }
}

/// Checks what follows the last matrix in a text.
pub fn check_ending(text: &str, dialect: &Dialect) -> Result<(), Stray> {
    match dialect {
        Dialect::Brackets(_) => text.rfind([']', '}']).map_or(Ok(()), |last| check_after(text, last + 1)),
        Dialect::Latex => {
            let (_, end) = latex::matrix_bounds(text);
            let after = text[end..].trim_start();
            let after = after.strip_prefix(r"\right").unwrap_or(after).trim_start_matches([')', ']', ' ']);
            let is_same_line = !text[end..text.len() - after.len()].ends_with('\n');
            let operators = ["^", "'", "/", "*", "+", "-", r"\cdot", r"\times", r"\div"];
            match end > 0 && is_same_line && operators.iter().any(|operator| after.starts_with(operator)) {
                true => Err(arithmetic(text, text.len() - after.len())),
                false => Ok(()),
            }
        }
        _ => Ok(()),
    }
}

fn check_latex_factor(text: &str) -> Result<(), Stray> {
    let (begin, _) = latex::matrix_bounds(text);
    let before = text[..begin].trim_end();
    let bounds = ["=", "$", r"\[", r"\(", "\n"].map(|bound| before.rfind(bound).map_or(0, |at| at + bound.len()));
    let start = bounds.into_iter().max().unwrap_or(0);
    let factor = [r"\left", r"\cdot", r"\sqrt", "(", "["]
        .iter()
        .fold(before[start..].to_owned(), |text, mark| text.replace(mark, ""));
    let factor = latex::plain(&factor);
    let is_factor = factor.chars().all(|sign| sign.is_ascii_digit() || ".,/^-*× ".contains(sign));
    if is_factor && !factor.is_empty() && !factor.ends_with(['.', ',']) { Err(arithmetic(text, start)) } else { Ok(()) }
}

/// Goes through the statements: one may hold the costs, and two more the supply and the demand.
fn check_code(text: &str, brackets: Brackets) -> Result<(), Stray> {
    let (mut start, mut matrix, mut masses) = (0, None, Vec::new());
    while start < text.len() {
        let line = first_line(&text[start..]);
        let code = line.split(['#', '%']).next().filter(|_| !is_comment(line, b',')).unwrap_or_default();
        let opener = find_opener(code);
        let (target, value) = code[..opener.unwrap_or(code.len())].split_once('=').unzip();
        let name = target.map(|target| target.rsplit(['>', ';', ':']).next().unwrap_or(target).trim());
        let variable = name.and_then(|name| name.split(|c: char| !c.is_alphanumeric() && c != '_').next());
        let Some(open) = opener.map(|opener| start + opener).filter(|&open| holds_numbers(&text[open..])) else {
            if matrix.is_some() && matrix == variable {
                return Err(arithmetic(text, start));
            }
            start += line_length(&text[start..]);
            continue;
        };
        let calls = value.unwrap_or_else(|| text[start..open].rsplit([':', '>', ';']).next().unwrap_or_default());
        if !only_wraps(calls.rsplit("<-").next().unwrap_or(calls)) {
            return Err(arithmetic(text, open - calls.len()));
        }
        let Some(end) = closed_length(&text[open..]).map(|length| open + length) else { return Ok(()) };
        check_after(text, end)?;
        let is_nested = text[open + 1..].trim_start().starts_with(OPENERS);
        match name.and_then(|name| mass_side(list_name(name, brackets))).filter(|_| !is_nested) {
            Some(side) => masses.push((side, start)),
            // A bare list may be one row of several.
            None if name.is_none() && !is_nested && !text[open..end].contains(';') => {}
            None if matrix.replace(variable.unwrap_or_default()).is_none() => {}
            None => {
                let error = ReadError::new("the text holds more than one matrix or list");
                return Err(stray(text, start, error.help("keep only the costs, and masses named supply and demand")));
            }
        }
        // Further arguments of the same call, such as a list of labels, are not statements.
        let rest = first_line(&text[end..]);
        start = end + rest.find(';').map_or(line_length(&text[end..]), |semicolon| semicolon + 1);
    }
    match masses[..] {
        // A lone row of masses would be taken for the columns'.
        [(Side::Rows, start)] if matrix.is_some() => {
            let error = ReadError::new("there is a list of supplies, but none of demands");
            Err(stray(text, start, error.help("add a list named demand, or give the supplies with --supply")))
        }
        _ => Ok(()),
    }
}

/// Whether a bracket opens a matrix or a list of numbers, and not of labels or names.
fn holds_numbers(list: &str) -> bool {
    let inside = list[1..].trim_start();
    let first = inside.split([',', ' ', '\t', ';', ']', ')', '}', '\n', '\r']).next().unwrap_or_default();
    inside.starts_with(OPENERS) || is_numeral(first) || first.to_lowercase().ends_with("inf") || first == "M"
}

/// Whether the text is only the openings of calls such as `np.array(`.
fn only_wraps(calls: &str) -> bool {
    let is_name = |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || "._!".contains(letter));
    let (functions, keyword) = calls.trim().rsplit_once('(').unwrap_or(("", calls.trim()));
    let is_wrapper = |call: &str| {
        let call = call.trim().to_lowercase();
        let own_name = call.rsplit('.').next().unwrap_or_default();
        call.is_empty() || (is_name(&call) && WRAPPERS.iter().any(|wrapper| own_name.contains(wrapper)))
    };
    functions.split('(').all(is_wrapper) && keyword.trim_end_matches('=').split(' ').all(is_name)
}

/// The bytes up to the bracket that closes the one with which the text starts.
fn closed_length(text: &str) -> Option<usize> {
    let (mut depth, mut is_comment) = (0, false);
    let close = text.find(|next: char| {
        is_comment = (is_comment || next == '#' || next == '%') && next != '\n' && next != '\r';
        depth += i32::from(!is_comment) * (i32::from(OPENERS.contains(&next)) - i32::from(CLOSERS.contains(&next)));
        depth == 0
    });
    close.map(|close| close + 1)
}

/// Allows only the ends of calls, their other arguments and changes of type after a matrix.
fn check_after(text: &str, mut at: usize) -> Result<(), Stray> {
    loop {
        let rest = text[at..].trim_start_matches([' ', '\t', ')']);
        at = text.len() - rest.len();
        let is_argument = rest.strip_prefix(',').is_some_and(|next| next.trim_start().starts_with(char::is_alphabetic));
        let skipped = match CONVERSIONS.iter().find(|call| rest.starts_with(*call)) {
            Some(call) => closed_length(&rest[call.len() - 1..]).map(|length| call.len() - 1 + length),
            None if is_argument => closed_length(&format!("({}", &rest[1..])),
            None if rest.is_empty() || rest.starts_with("//") && !is_numeral(first_line(&rest[2..]).trim()) => None,
            None if rest.starts_with(['\n', '\r', ';', ',', '#', '%', '`', '[']) => None,
            None if first_line(rest).trim_end() == "." => None,
            None => return Err(arithmetic(text, at)),
        };
        match skipped {
            Some(length) => at += length,
            None => return Ok(()),
        }
    }
}

fn arithmetic(text: &str, start: usize) -> Stray {
    let error = ReadError::new("this would change the matrix, and arithmetic is not carried out");
    stray(
        text,
        start,
        error.help("print the result and copy that, or remove this; --maximize takes the place of a minus"),
    )
}

/// Underlines from `start` to the next list or the end of the line.
fn stray(text: &str, start: usize, error: ReadError) -> Stray {
    let rest = text[start..].trim_start();
    let line = first_line(rest);
    let length = line.find('[').or(line.find(r"\begin")).filter(|&length| length > 0).unwrap_or(line.len());
    let start = text.len() - rest.len();
    Stray { span: start..start + line[..length].trim_end().len(), error }
}
