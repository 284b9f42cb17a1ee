//! A number of either kind, for the code that shows, stores or compares results.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Sub};

use dashu_int::UBig;
use dashu_int::ops::UnsignedAbs;

use super::{Exact, Number};

/// A cost, mass or potential: an exact fraction if the problem is exact, otherwise an `f64`.
///
/// It prints without loss: `3`, `0.1`, `1/3`, `1.5e308`.
#[derive(Clone, Debug)]
pub enum Value {
    /// A fraction, as typed or as computed from typed numbers.
    Exact(Exact),
    /// A binary floating-point number.
    Float(f64),
}

impl Value {
    /// An exact zero.
    pub const ZERO: Value = Value::Exact(Exact::ZERO);

    /// The nearest `f64`.
    pub fn to_f64(&self) -> f64 {
        match self {
            Value::Exact(exact) => Number::to_f64(exact),
            Value::Float(float) => *float,
        }
    }

    /// The fraction, if this value is exact.
    pub fn as_exact(&self) -> Option<&Exact> {
        match self {
            Value::Exact(exact) => Some(exact),
            Value::Float(_) => None,
        }
    }

    /// Whether the value is exactly zero.
    pub fn is_zero(&self) -> bool {
        *self == Value::ZERO
    }

    /// The size without the sign.
    pub fn abs(&self) -> Value {
        if *self < Value::ZERO { -self } else { self.clone() }
    }
}

impl From<f64> for Value {
    fn from(float: f64) -> Self {
        Value::Float(float)
    }
}

impl From<i64> for Value {
    fn from(whole: i64) -> Self {
        Value::Exact(whole.into())
    }
}

impl From<Exact> for Value {
    fn from(exact: Exact) -> Self {
        Value::Exact(exact)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Value::Exact(a), Value::Exact(b)) => a.partial_cmp(b),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

/// Exact with exact stays exact; anything with a float is a float.
macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for &Value {
            type Output = Value;

            fn $method(self, other: &Value) -> Value {
                match (self, other) {
                    (Value::Exact(a), Value::Exact(b)) => Value::Exact(a.$method(b)),
                    _ => Value::Float(self.to_f64().$method(other.to_f64())),
                }
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl Neg for &Value {
    type Output = Value;

    fn neg(self) -> Value {
        match self {
            Value::Exact(exact) => Value::Exact(-exact),
            Value::Float(float) => Value::Float(0.0 - float),
        }
    }
}

impl std::iter::Sum for Value {
    fn sum<I: Iterator<Item = Value>>(terms: I) -> Value {
        terms.fold(Value::ZERO, |sum, term| &sum + &term)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Value::Exact(exact) => decimal(exact).unwrap_or_else(|| exact.to_string()),
            Value::Float(float) if *float == 0.0 => "0".to_owned(),
            Value::Float(float) if (1e-5..1e16).contains(&float.abs()) => float.to_string(),
            Value::Float(float) => format!("{float:e}"),
        };
        formatter.pad(&text)
    }
}

/// The fraction's decimal expansion, if it ends. A long run of zeros becomes an exponent.
fn decimal(exact: &Exact) -> Option<String> {
    if exact.is_zero() {
        return Some("0".to_owned());
    }
    let mut rest = exact.denominator().clone();
    let places = [2u8, 5].map(|prime| rest.remove(&UBig::from(prime)).unwrap_or(0)).into_iter().max()?;
    if rest != UBig::ONE {
        return None;
    }
    let scaled = exact.numerator().unsigned_abs() * UBig::from(10u8).pow(places) / exact.denominator();
    let digits = scaled.to_string();
    let significant = digits.trim_end_matches('0');
    let whole_digits = digits.len() as isize - places as isize;
    let sign = if *exact < Exact::ZERO { "-" } else { "" };
    let body = if whole_digits < -6 || (whole_digits > 21 && significant.len() + 6 < digits.len()) {
        let (first, others) = significant.split_at(1);
        let point = if others.is_empty() { "" } else { "." };
        format!("{first}{point}{others}e{}", whole_digits - 1)
    } else if places == 0 {
        digits
    } else {
        let padded = format!("{digits:0>width$}", width = places + 1);
        let (whole, fraction) = padded.split_at(padded.len() - places);
        format!("{whole}.{fraction}")
    };
    Some(format!("{sign}{body}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_print_without_loss() {
        let fraction = |text: &str| Value::Exact(text.parse().unwrap()).to_string();
        assert_eq!(fraction("-1/8"), "-0.125");
        assert_eq!(fraction("1/3"), "1/3");
        assert_eq!(fraction("1200"), "1200");
        assert_eq!(fraction("3/40000000000000"), "7.5e-14");
        assert_eq!(fraction("6000000000000000000000000"), "6e24");
        assert_eq!(fraction("9007199254740993"), "9007199254740993");
        assert_eq!(Value::Float(-0.0).to_string(), "0");
        assert_eq!(Value::Float(1.5e308).to_string(), "1.5e308");
    }
}
