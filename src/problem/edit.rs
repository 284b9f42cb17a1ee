//! Changes that a user makes to a problem. Each gives a new problem and leaves the old one whole.

use ndarray::Array2;

use super::{Problem, ProblemBuilder, ProblemError, Side, Sides, Value, check_size};

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Sets a cost, or with `None` forbids the cell.
    Cost {
        row: usize,
        column: usize,
        cost: Option<Value>,
    },
    Mass {
        side: Side,
        index: usize,
        mass: Value,
    },
    /// Inserts a line of zero costs at `index`, with the mass of the line before it.
    Add {
        side: Side,
        index: usize,
    },
    Drop {
        side: Side,
        index: usize,
    },
    Maximize(bool),
}

impl Problem {
    /// A problem between points becomes a plain table unless only a mass or the direction changes.
    pub(crate) fn edited(&self, edit: &Edit) -> Result<Problem, ProblemError> {
        // For each line of the new table, the line of this one that it comes from.
        let mut lines = Sides::from_fn(|side| (0..self.count(side)).map(Some).collect::<Vec<_>>());
        match edit {
            Edit::Maximize(maximize) => return self.to_builder().maximize(*maximize).build(),
            Edit::Mass { side, index, mass } => {
                let mut masses = self.masses_of(*side, &lines[*side]);
                masses[*index] = mass.clone();
                return self.to_builder().masses(*side, masses).build();
            }
            Edit::Add { side, index } => lines[*side].insert(*index, None),
            Edit::Drop { side, index } => drop(lines[*side].remove(*index)),
            Edit::Cost { .. } => {}
        }
        let cost = |(i, j): (usize, usize)| match (edit, lines.rows[i], lines.columns[j]) {
            (Edit::Cost { row, column, cost }, ..) if (*row, *column) == (i, j) => cost.clone(),
            (_, Some(row), Some(column)) => self.cost(row, column),
            _ => Some(Value::ZERO),
        };
        let mut builder = self.table_like_this((lines.rows.len(), lines.columns.len()), cost)?;
        for side in Side::BOTH {
            builder = builder.masses(side, self.masses_of(side, &lines[side]));
            if let Some(labels) = self.given_labels(side) {
                let label = |line: &Option<usize>| line.map_or_else(|| unused_label(labels), |old| labels[old].clone());
                builder = builder.labels(side, lines[side].iter().map(label).collect());
            }
        }
        builder.maximize(self.maximizes()).presentation(self.presentation().clone()).build()
    }

    fn table_like_this(
        &self,
        shape: (usize, usize),
        cost: impl Fn((usize, usize)) -> Option<Value>,
    ) -> Result<ProblemBuilder, ProblemError> {
        check_size(shape.0, shape.1)?;
        let float = |cell| cost(cell).map_or(f64::INFINITY, |cost| cost.to_f64());
        Ok(match self.is_exact() {
            true => Problem::from_values(Array2::from_shape_fn(shape, &cost)),
            false => Problem::from_costs(Array2::from_shape_fn(shape, float)),
        })
    }

    fn masses_of(&self, side: Side, lines: &[Option<usize>]) -> Vec<Value> {
        let mass = |(place, line): (usize, &Option<usize>)| self.mass(side, line.unwrap_or(place.saturating_sub(1)));
        lines.iter().enumerate().map(mass).collect()
    }
}

fn unused_label(labels: &[String]) -> String {
    let mut candidates = (1..).map(|number| if number == 1 { "new".to_owned() } else { format!("new{number}") });
    candidates.find(|candidate| !labels.contains(candidate)).expect("there are only so many labels")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_keep_labels_masses_and_exactness_in_step() {
        let costs = Array2::from_shape_fn((2, 2), |(row, column)| Some(Value::from((2 * row + column + 1) as i64)));
        let start = Problem::from_values(costs).labels(Side::Rows, vec!["North".into(), "South".into()]);
        let edits = [
            Edit::Mass { side: Side::Rows, index: 0, mass: 7.into() },
            Edit::Add { side: Side::Rows, index: 1 },
            Edit::Cost { row: 2, column: 1, cost: None },
            Edit::Maximize(true),
            Edit::Drop { side: Side::Columns, index: 0 },
        ];
        let edited = edits.iter().fold(start.build().unwrap(), |problem, edit| problem.edited(edit).unwrap());
        assert!(edited.is_exact() && edited.maximizes());
        assert_eq!(edited.given_labels(Side::Rows).unwrap(), ["North", "new", "South"]);
        assert_eq!(edited.masses(Side::Rows), [7.0, 7.0, 1.0]);
        assert_eq!([0, 1, 2].map(|row| edited.cost(row, 0)), [Some(2.into()), Some(0.into()), None]);
        assert_eq!(edited.edited(&Edit::Drop { side: Side::Columns, index: 0 }).err(), Some(ProblemError::Empty));
    }
}
