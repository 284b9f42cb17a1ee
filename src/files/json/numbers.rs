//! Lists and tables of JSON numbers: read from their text while they are few, and as floats after that.

use std::fmt;

use ndarray::Array2;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::files::cell::parse_cost;
use crate::problem::{MAX_CELLS, MAX_EXACT_CELLS, Masses, Problem, ProblemBuilder, Value, check_size};

/// Numbers in the order read. A null is an infinite float and an exact `None`.
#[derive(Default)]
pub struct Numbers {
    floats: Vec<f64>,
    /// The first of them, one more than can be solved exactly.
    exact: Vec<Option<Value>>,
}

/// A list of equally long rows, or a bare list, which is one column.
#[derive(Default)]
pub struct Table {
    numbers: Numbers,
    rows: usize,
    columns: usize,
    is_bare: bool,
}

impl Numbers {
    fn is_exact(&self) -> bool {
        self.floats.len() <= MAX_EXACT_CELLS
    }

    /// A null becomes an infinite mass, which the builder refuses by name.
    pub fn into_masses(self, exact: bool) -> Masses {
        let is_exact = exact && self.is_exact();
        let values = self.exact.into_iter().collect::<Option<Vec<Value>>>().filter(|_| is_exact);
        values.map_or(Masses::Floats(self.floats), Masses::from)
    }
}

impl Table {
    pub fn is_bare(&self) -> bool {
        self.is_bare
    }

    pub fn into_costs(self, exact: bool) -> ProblemBuilder {
        if exact && self.numbers.is_exact() {
            let costs = Array2::from_shape_vec((self.rows, self.columns), self.numbers.exact);
            return Problem::from_values(costs.expect("rows are equally long"));
        }
        Problem::from_costs(self.into_floats())
    }

    pub fn into_floats(self) -> Array2<f64> {
        Array2::from_shape_vec((self.rows, self.columns), self.numbers.floats).expect("rows are equally long")
    }
}

/// Reads one number onto the end of a list.
struct Number<'a>(&'a mut Numbers);

impl<'de> DeserializeSeed<'de> for Number<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if !self.0.is_exact() {
            return deserializer.deserialize_any(self);
        }
        let raw = Box::<RawValue>::deserialize(deserializer)?;
        match serde_json::from_str::<String>(raw.get()) {
            Ok(text) => self.visit_str(&text),
            Err(_) => self.visit_str(raw.get()),
        }
    }
}

impl Visitor<'_> for Number<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a number")
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<(), E> {
        if self.0.floats.len() == MAX_CELLS {
            return Err(E::custom(format!("this list is past the limit of {MAX_CELLS} cells")));
        }
        self.0.floats.push(float);
        Ok(())
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<(), E> {
        self.visit_f64(whole as f64)
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<(), E> {
        self.visit_f64(whole as f64)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.visit_f64(f64::INFINITY)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let value = parse_cost(text).map_err(E::custom)?;
        let float = value.as_ref().map_or(f64::INFINITY, Value::to_f64);
        if self.0.is_exact() {
            self.0.exact.push(value);
        }
        self.visit_f64(float)
    }
}

/// Reads a list onto the end of another.
struct List<'a>(&'a mut Numbers);

impl<'de> Visitor<'de> for List<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        while list.next_element_seed(Number(self.0))?.is_some() {}
        Ok(())
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut numbers = Numbers::default();
        deserializer.deserialize_seq(List(&mut numbers))?;
        Ok(numbers)
    }
}

/// Reads one row onto the end of a table.
struct Row<'a>(&'a mut Table);

impl Row<'_> {
    fn end<E: de::Error>(self) -> Result<(), E> {
        let Table { numbers, rows, columns, .. } = self.0;
        let length = numbers.floats.len() - *rows * *columns;
        *rows += 1;
        if *rows > 1 && length != *columns {
            return Err(E::custom(format!("row {rows} has {length} numbers, but the first row has {columns}")));
        }
        *columns = length;
        check_size(*rows, length).map_err(E::custom)
    }
}

impl<'de> DeserializeSeed<'de> for Row<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Row<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a row: a list of numbers")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        List(&mut self.0.numbers).visit_seq(list)?;
        self.end()
    }

    fn visit_f64<E: de::Error>(self, float: f64) -> Result<(), E> {
        self.0.is_bare = true;
        Number(&mut self.0.numbers).visit_f64(float)?;
        self.end()
    }

    fn visit_u64<E: de::Error>(self, whole: u64) -> Result<(), E> {
        self.visit_f64(whole as f64)
    }

    fn visit_i64<E: de::Error>(self, whole: i64) -> Result<(), E> {
        self.visit_f64(whole as f64)
    }
}

impl<'de> Visitor<'de> for Table {
    type Value = Table;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut rows: A) -> Result<Table, A::Error> {
        while rows.next_element_seed(Row(&mut self))?.is_some() {}
        Ok(self)
    }
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Table::default())
    }
}
