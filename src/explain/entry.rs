//! What stands in one place of a table, and how it is written.

use std::f64::consts::LN_10;

use crate::problem::Value;

/// An exact number longer than this is rounded where it is shown in brief.
const LONGEST_EXACT: usize = 22;
const LONGEST_TERSE: usize = 11;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Entry {
    #[default]
    Blank,
    Forbidden,
    Number(Value),
    /// A float to be read rather than compared, such as a share of a Sinkhorn plan: three digits are enough.
    Rough(f64),
    /// `e^x`, which may be far outside the range of `f64`.
    Exponential(f64),
    /// `multiple * M + rest`, where M is above every number.
    WithM {
        multiple: Value,
        rest: Value,
    },
    Text(String),
}

impl Entry {
    /// The text for a table or a sentence: exact numbers in full, floats to a few digits.
    pub fn brief(&self) -> String {
        match self {
            Entry::Number(value) => brief(value),
            Entry::Rough(float) => rough(*float),
            Entry::Exponential(log) => exponential(*log, 3),
            Entry::WithM { multiple, rest } => with_m(multiple, rest, brief),
            _ => self.full(),
        }
    }

    /// A shorter text, for a table that would otherwise lose columns. Only a very long exact number is rounded.
    pub fn terse(&self) -> String {
        let few_digits = |float: f64| match float.abs() {
            size if size > 0.0 && !(0.0095..1e4).contains(&size) => format!("{float:.0e}"),
            size if size > 0.0 && size < 1.0 => format!("{float:.2}"),
            _ => significant(float, 3),
        };
        match self {
            Entry::Rough(float) => few_digits(*float),
            Entry::Exponential(log) if log.abs() < 700.0 => few_digits(log.exp()),
            Entry::Exponential(log) => exponential(*log, 1),
            Entry::Number(value) if brief(value).len() > LONGEST_TERSE => {
                format!("≈{}", significant(value.to_f64(), 3))
            }
            _ => self.brief(),
        }
    }

    /// The text with every digit that is known.
    pub fn full(&self) -> String {
        match self {
            Entry::Blank => String::new(),
            Entry::Forbidden => "×".to_owned(),
            Entry::Number(value) => value.to_string(),
            Entry::Rough(float) => significant(*float, 6),
            Entry::Exponential(log) => exponential(*log, 12),
            Entry::WithM { multiple, rest } => with_m(multiple, rest, Value::to_string),
            Entry::Text(text) => text.clone(),
        }
    }

    /// The nearest float, if the entry is a number.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Entry::Number(value) => Some(value.to_f64()),
            Entry::Rough(float) => Some(*float),
            Entry::Exponential(log) => Some(log.exp()),
            Entry::WithM { multiple, rest } if multiple.is_zero() => Some(rest.to_f64()),
            _ => None,
        }
    }
}

impl From<Value> for Entry {
    fn from(value: Value) -> Self {
        Entry::Number(value)
    }
}

impl From<Option<Value>> for Entry {
    fn from(cost: Option<Value>) -> Self {
        cost.map_or(Entry::Forbidden, Entry::Number)
    }
}

fn brief(value: &Value) -> String {
    let (full, float) = (value.to_string(), value.to_f64());
    match value {
        Value::Exact(_) if full.len() <= LONGEST_EXACT => full,
        Value::Exact(_) => format!("≈{}", significant(float, 8)),
        Value::Float(_) if float.fract() == 0.0 && float.abs() < 1e9 => full,
        Value::Float(_) => significant(float, 4),
    }
}

fn rough(float: f64) -> String {
    match float.abs() {
        size if size > 0.0 && size < 1e-3 => significant(float, 1),
        size if size > 0.0 && size < 1.0 => format!("{float:.3}"),
        _ => significant(float, 3),
    }
}

/// `float` to `digits` significant digits, without trailing zeros; up to seven digits before the point are all kept.
pub fn significant(float: f64, digits: usize) -> String {
    if float == 0.0 || !float.is_finite() {
        return Value::Float(float).to_string();
    }
    let scientific = format!("{float:.*e}", digits - 1);
    let (mantissa, exponent) = scientific.split_once('e').expect("a finite float has an exponent");
    match exponent.parse::<i32>().expect("an exponent is a whole number") {
        exponent @ -3..=6 => without_zeros(&format!("{float:.*}", (digits as i32 - 1 - exponent).max(0) as usize)),
        exponent => format!("{}e{exponent}", without_zeros(mantissa)),
    }
}

/// `value` with enough digits to tell it from `other`.
pub fn apart_from(value: f64, other: f64) -> String {
    let shared = (value.abs() / (value - other).abs()).log10();
    significant(value, if shared.is_finite() { (shared.ceil() + 1.0).clamp(3.0, 12.0) as usize } else { 3 })
}

fn without_zeros(decimal: &str) -> String {
    if decimal.contains('.') { decimal.trim_end_matches('0').trim_end_matches('.') } else { decimal }.to_owned()
}

fn exponential(log: f64, digits: usize) -> String {
    if log.abs() < 700.0 || !log.is_finite() {
        return significant(log.exp(), digits);
    }
    if log.abs() > 1e9 {
        return format!("exp({})", significant(log, digits));
    }
    let exponent = (log / LN_10).floor();
    format!("{}e{exponent}", significant((log - exponent * LN_10).exp(), digits.min(6)))
}

fn with_m(multiple: &Value, rest: &Value, write: fn(&Value) -> String) -> String {
    let head = match write(multiple).as_str() {
        "0" => return write(rest),
        "1" => "M".to_owned(),
        "-1" => "-M".to_owned(),
        fraction if fraction.contains('/') => format!("({fraction})M"),
        multiple => format!("{multiple}M"),
    };
    match rest {
        rest if rest.is_zero() => head,
        rest if *rest < Value::ZERO => format!("{head}{}", write(rest)),
        rest => format!("{head}+{}", write(rest)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_brief_but_never_hide_an_exact_digit() {
        let exact = |text: &str| Value::Exact(text.parse().unwrap());
        assert_eq!(Entry::from(exact("70000003/1000")).brief(), "70000.003");
        assert_eq!(Entry::from(Value::Float(0.123456)).brief(), "0.1235");
        assert_eq!(Entry::Rough(0.49996).brief(), "0.500");
        assert_eq!(Entry::Rough(2.4e-12).brief(), "2e-12");
        assert_eq!(Entry::Exponential(-2050.0).brief(), "4.97e-891");
        assert_eq!(Entry::WithM { multiple: exact("-1"), rest: exact("3") }.brief(), "-M+3");
        let entries = [Entry::Rough(0.1353), Entry::Exponential(-10.0), exact("1000000000000000007").into()];
        assert_eq!(entries.map(|entry| entry.terse()), ["0.14", "5e-5", "≈1e18"]);
        assert_eq!(significant(999.96, 3), "1000");
    }
}
