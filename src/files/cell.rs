//! One cell as a person types it: `12`, `-0.5`, `1/3`, `2 1/2`, `$1,250`, `1.234,5 €`, `40%`, or a forbidden mark.

use std::str::FromStr;

use dashu_int::UBig;

use super::visible::quoted;
use crate::problem::{Exact, Value};

/// The most digits in an exact number, and the largest size of its exponent.
const MAX_DIGITS: usize = 400;

/// Stands for a spreadsheet's formula that was saved without its value.
pub(super) const UNCALCULATED: &str = "#UNCALCULATED!";

const FORBIDDEN_MARKS: [&str; 21] = [
    "x",
    "×",
    "✗",
    "✕",
    "*",
    "m",
    "na",
    "n/a",
    "<na>",
    "inf",
    "+inf",
    "infinity",
    "+infinity",
    "∞",
    "+∞",
    "infty",
    "np.inf",
    "math.inf",
    "none",
    "null",
    "forbidden",
];
/// These are the worst cost only when maximising.
const NEGATIVE_MARKS: [&str; 6] = ["inf", "infinity", "∞", "infty", "np.inf", "m"];
const DASHES: [char; 7] = ['-', '−', '‐', '‑', '‒', '–', '—'];
const CURRENCY_SIGNS: &str = "$¢£¤¥₠₡₦₩₪₫€₱₴₹₺₽₿￥";
const CURRENCY_NAMES: [&str; 14] =
    ["US$", "R$", "Rs.", "Rs", "Rp", "kr.", "kr", "zł", "USD", "EUR", "GBP", "INR", "CHF", "JPY"];

/// The mark before a number's decimals. The other one may group thousands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DecimalMark {
    #[default]
    Point,
    Comma,
}

impl DecimalMark {
    pub fn name(self) -> &'static str {
        if self == DecimalMark::Point { "point" } else { "comma" }
    }

    pub fn other(self) -> Self {
        if self == DecimalMark::Point { DecimalMark::Comma } else { DecimalMark::Point }
    }
}

/// Why a cell's text is not a number.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CellError {
    #[error("the cell is empty")]
    Empty,
    #[error("{} is not a number", quoted(.0))]
    NotANumber(String),
    #[error("{} divides by zero", quoted(.0))]
    ZeroDenominator(String),
    #[error("{} is too large: a number must stay under 1.8e308", quoted(.0))]
    TooLarge(String),
    #[error("{} is past the limit for an exact number: {MAX_DIGITS} digits, and an exponent within {MAX_DIGITS} of zero", quoted(.0))]
    TooLong(String),
}

/// An exact number, with a decimal point, or with a decimal comma where no point could be meant.
pub fn parse_number(text: &str) -> Result<Value, CellError> {
    match exact(text, DecimalMark::Point) {
        Err(CellError::NotANumber(_)) => exact(text, DecimalMark::Comma),
        parsed => parsed,
    }
}

/// An exact cost, or `None` for a mark that forbids the cell.
pub fn parse_cost(text: &str) -> Result<Option<Value>, CellError> {
    if is_forbidden_mark(text.trim()) { Ok(None) } else { parse_number(text).map(Some) }
}

/// The rows and columns in `3x4`, or in `3` for a square.
pub fn parse_size(text: &str) -> Option<(usize, usize)> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let count = |text: &str| text.trim().parse().ok().filter(|&count| count > 0);
    count(rows).zip(count(columns))
}

pub(super) fn is_forbidden_mark(text: &str) -> bool {
    let is_dashes = !text.is_empty() && text.trim_matches(DASHES).is_empty();
    is_dashes || FORBIDDEN_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(text))
}

/// Whether the text is minus infinity, or minus the textbook's M.
pub(super) fn is_negative_mark(text: &str) -> bool {
    text.strip_prefix(DASHES).is_some_and(|size| NEGATIVE_MARKS.iter().any(|mark| mark.eq_ignore_ascii_case(size)))
}

pub(super) fn exact(text: &str, mark: DecimalMark) -> Result<Value, CellError> {
    let text = text.trim();
    if text.is_empty() {
        return Err(CellError::Empty);
    }
    let numeral = Numeral::parse(text, mark).ok_or_else(|| CellError::NotANumber(text.to_owned()))?;
    let part = |plain: &str| exact_decimal(plain).ok_or_else(|| CellError::TooLong(text.to_owned()));
    let (whole, numerator, denominator) = (part(numeral.whole)?, part(&numeral.top)?, part(&numeral.bottom)?);
    if denominator.is_zero() {
        return Err(CellError::ZeroDenominator(text.to_owned()));
    }
    let size = whole + numerator / denominator;
    let value = Value::Exact(if numeral.is_negative { -size } else { size });
    if value.to_f64().is_finite() { Ok(value) } else { Err(CellError::TooLarge(text.to_owned())) }
}

/// The number as a finite float, without the cost of exact arithmetic.
pub(super) fn float(text: &str, mark: DecimalMark) -> Option<f64> {
    let numeral = Numeral::parse(text, mark)?;
    let part = |plain: &str| fast_float2::parse::<f64, _>(plain).ok();
    let size = part(numeral.whole)? + part(&numeral.top)? / part(&numeral.bottom)?;
    size.is_finite().then_some(if numeral.is_negative { 0.0 - size } else { size })
}

/// Whether the text is written as a number with either decimal mark, even one that is out of range.
pub(super) fn is_numeral(text: &str) -> bool {
    [DecimalMark::Point, DecimalMark::Comma].into_iter().any(|mark| Numeral::parse(text, mark).is_some())
}

/// Whether text that is not a usable number stands where one was meant, and so is no label.
pub(super) fn is_slip(text: &str) -> bool {
    let mistyped = || text.replace(['O', 'o'], "0").replace(['l', 'I'], "1");
    let is_mistyped = text.starts_with(|first: char| first.is_ascii_digit()) && is_numeral(&mistyped());
    let is_sheet_error = text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A");
    let is_nan = ["nan", "-nan", "np.nan"].iter().any(|nan| nan.eq_ignore_ascii_case(text));
    is_mistyped || is_sheet_error || is_nan || is_negative_mark(text) || is_numeral(text)
}

/// Whether a word has more of a number than of a name about it, like `5 km`, `1:05.2`, `l2` or `?`.
pub(super) fn resembles_number(text: &str) -> bool {
    let size = without_sign(text).map_or(text, |(_, size)| size).trim_start_matches(['~', '≈', '<', '>', ' ']);
    size.starts_with(|first: char| first.is_ascii_digit())
        || !text.contains(char::is_alphabetic)
        || (text.contains(|digit: char| digit.is_ascii_digit()) && is_numeral(&text.replace('l', "1")))
}

/// Why the number is not there, if the text stands for one that the file leaves out.
pub(super) fn left_out(text: &str) -> Option<&'static str> {
    match text {
        "..." | "…" => Some("this is an abridged printout; save the whole array as .npy"),
        UNCALCULATED => Some("this formula has no saved value; open the file in a spreadsheet program and save it"),
        _ => None,
    }
}

/// Whether a spreadsheet would run this text, or would once its leading apostrophes were dropped.
pub(super) fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// `whole + top / bottom`, each part a plain decimal such as `12.5e3`.
struct Numeral<'a> {
    is_negative: bool,
    whole: &'a str,
    top: String,
    bottom: String,
}

impl<'a> Numeral<'a> {
    fn parse(text: &'a str, mark: DecimalMark) -> Option<Self> {
        if !text.bytes().any(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let (is_negative, size) = without_sign(text)?;
        let (whole, top, bottom) = match (size.strip_suffix('%'), size.split_once(['/', '⁄'])) {
            (Some(share), _) => ("0", share, "100"),
            (_, None) => ("0", size, "1"),
            (_, Some((top, bottom))) => match top.trim().split_once(' ') {
                Some((whole, top)) if is_digits(whole) => (whole, top, bottom),
                _ => ("0", top, bottom),
            },
        };
        Some(Numeral { is_negative, whole, top: plain(top.trim(), mark)?, bottom: plain(bottom.trim(), mark)? })
    }
}

/// Strips the currency and the sign, which accounts write as brackets.
fn without_sign(text: &str) -> Option<(bool, &str)> {
    let text = without_currency(text);
    let bracketed = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    Some(match bracketed.or_else(|| text.strip_prefix(DASHES)) {
        Some(size) => (true, without_currency(size)),
        None => (false, without_currency(text.strip_prefix('+').unwrap_or(text))),
    })
    .filter(|(_, size)| !size.is_empty())
}

fn without_currency(text: &str) -> &str {
    let is_sign = |character: char| !character.is_ascii_digit() && CURRENCY_SIGNS.contains(character);
    if text.starts_with(|first: char| first.is_ascii_digit()) && text.ends_with(|last: char| last.is_ascii_digit()) {
        return text;
    }
    let named = || CURRENCY_NAMES.iter().find_map(|name| text.strip_prefix(name).or_else(|| text.strip_suffix(name)));
    text.strip_prefix(is_sign).or_else(|| text.strip_suffix(is_sign)).or_else(named).unwrap_or(text).trim()
}

/// An unsigned decimal rewritten with a point and without its groups.
fn plain(text: &str, mark: DecimalMark) -> Option<String> {
    let (point, group) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, decimals) = digits.split_once(point).unwrap_or((digits, ""));
    let groups: Vec<&str> = whole.split([group, ' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’', '_']).collect();
    let is_grouped = match groups[..] {
        // India groups by twos above the last three.
        [first, ref middle @ .., last] => {
            let is_even = [2, 3].iter().any(|&size| first.len() <= size && middle.iter().all(|g| g.len() == size));
            is_even && last.len() == 3 && !first.is_empty() && !first.starts_with('0')
        }
        _ => true,
    };
    let whole = groups.concat();
    let (sign, power) = match exponent.strip_prefix(DASHES) {
        Some(power) => ("-", power),
        None => ("", exponent.strip_prefix('+').unwrap_or(exponent)),
    };
    let is_valid = !digits.ends_with(',')
        && !digits.starts_with(',')
        && is_grouped
        && is_digits(&[&whole, decimals].concat())
        && is_digits(power);
    is_valid.then(|| [&whole, ".", decimals, "e", sign, power].concat())
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `None` past [`MAX_DIGITS`].
fn exact_decimal(plain: &str) -> Option<Exact> {
    let (digits, exponent) = plain.split_once('e').unwrap_or((plain, "0"));
    let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
    let exponent: isize = exponent.parse().ok()?;
    if whole.len() + decimals.len() > MAX_DIGITS || exponent.unsigned_abs() > MAX_DIGITS {
        return None;
    }
    let digits = Exact::from(UBig::from_str(&[whole, decimals].concat()).ok()?);
    let shift = exponent - decimals.len() as isize;
    let scale = Exact::from(UBig::from(10u8).pow(shift.unsigned_abs()));
    Some(if shift < 0 { digits / scale } else { digits * scale })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_numbers_are_exact() {
        for (typed, meant) in [
            ("0.1", "0.1"),
            ("+.5", "0.5"),
            ("7.", "7"),
            ("−3", "-3"),
            ("2/6", "1/3"),
            ("-2 1/2", "-2.5"),
            ("1.5E+3", "1500"),
            ("$1,250.50", "1250.5"),
            ("-$5", "-5"),
            ("($5)", "-5"),
            ("1.234,5 €", "1234.5"),
            ("0,125", "0.125"),
            ("12,34,567", "1234567"),
            ("1\u{a0}234", "1234"),
            ("12.5%", "0.125"),
            ("9007199254740993", "9007199254740993"),
        ] {
            assert_eq!(parse_number(typed).unwrap().to_string(), meant, "{typed}");
        }
    }

    #[test]
    fn slips_are_not_numbers() {
        for typed in ["1O", "nan", "1.2.3", "1 2", "--1", "1e", "e5", "1/2/3", "$", "1,23,4", "0x10", "3-", "."] {
            assert_eq!(parse_cost(typed), Err(CellError::NotANumber(typed.into())));
        }
    }

    #[test]
    fn numbers_out_of_range_are_refused_by_name() {
        assert!(matches!(parse_number("1/0"), Err(CellError::ZeroDenominator(_))));
        assert!(matches!(parse_number("2e308"), Err(CellError::TooLarge(_))));
        assert!(matches!(parse_number("1e-999999999999999999999"), Err(CellError::TooLong(_))));
        assert!(matches!(parse_number(&format!("0.{}", "3".repeat(500))), Err(CellError::TooLong(_))));
    }

    #[test]
    fn marks_forbid_a_cell() {
        for mark in ["-", "–", "---", "x", "X", "*", "M", "NA", "Inf", "∞"] {
            assert_eq!(parse_cost(mark), Ok(None));
        }
    }
}
