//! Takes the supplies, the demands and any totals out of a table of costs.

use super::names::{TOTAL, is_named, loosely, mass_name, may_name_masses};
use super::outline::Outline;
use crate::files::grid::{Alignment, Cell, Grid};
use crate::files::visible::quoted;
use crate::files::{ReadError, ReadOptions};
use crate::problem::{Side, Sides, Value};

impl Outline {
    /// Takes the column that is plainly named as masses; failing that, a last one that alone speaks of supply.
    pub fn take_mass_column(&mut self, grid: &Grid) -> Result<Option<usize>, ReadError> {
        // A heading that is merged over two rows sits in the upper one.
        let upper =
            self.titles.last().filter(|&&row| Some(row + 1) == self.header && grid.alignment != Alignment::Spaced);
        let name = |column: usize| {
            let upper = || mass_name(&grid.text(*upper?, column)).filter(|_| self.is_unnamed(grid, column));
            Some((column, mass_name(&self.heading(grid, column)).or_else(upper)?))
        };
        let named = self.lines.columns.iter().filter_map(|&column| name(column));
        let named: Vec<_> = named.filter(|&(column, _)| !self.is_words(grid, column)).collect();
        let plain: Vec<usize> = named.iter().filter(|(_, name)| name.is_plain).map(|(column, _)| *column).collect();
        let column = match (&plain[..], &named[..]) {
            ([column], _) => *column,
            ([_, second, ..], _) => {
                return Err(grid.fault(self.header.unwrap_or(0), *second, "a second column is headed as masses"));
            }
            ([], [(column, name)]) if name.side == Side::Rows && Some(column) == self.lines.columns.last() => *column,
            _ => return Ok(None),
        };
        self.lines.columns.retain(|&other| other != column);
        Ok(Some(column))
    }

    /// Finds the masses that have no name, drops totals, and reads the masses of both sides.
    pub fn take_masses(
        &mut self,
        grid: &Grid,
        mut column: Option<usize>,
        options: &ReadOptions,
    ) -> Result<Sides<Option<Vec<Value>>>, ReadError> {
        self.skip_pivot_margins(grid);
        let has_masses = Sides { rows: column.is_some(), columns: !self.mass_rows.is_empty() };
        let totals = Sides::from_fn(|side| self.take_total(grid, side, has_masses[side.other()]));
        column = column.or(totals.columns);
        self.mass_rows.extend(totals.rows);
        match (column, &self.mass_rows[..], totals) {
            (Some(column), [], Sides { columns: Some(_), .. }) => {
                return Err(not_totals(grid, self.lines.rows[0], column));
            }
            (None, &[row], Sides { rows: Some(_), .. }) => return Err(not_totals(grid, row, self.lines.columns[0])),
            (Some(column), [], _) => self.mass_rows = Vec::from_iter(self.take_unnamed(grid, Side::Rows, column)),
            (None, &[row], _) => column = self.take_unnamed(grid, Side::Columns, row),
            (None, [], _) if options.masses != Some(false) => column = self.take_loosely_named(grid),
            _ => {}
        }

        self.confirm_masses(grid, column, options)?;

        let mut masses = Sides::default();
        if let Some(column) = column {
            let place = match self.lines.columns.first() {
                Some(&first) if column < first => "the first column",
                _ if self.lines.columns.iter().all(|&cost| cost < column) => "the last column",
                _ => "a middle column",
            };
            self.remarks.push(format!("supply in {place}"));
            masses.rows = Some(read(grid, Side::Rows, self.lines.rows.iter().map(|&row| (row, column)))?);
        }
        for row in self.mass_rows.clone() {
            // Of two rows of masses, the one named as the supply lists it for the rows.
            let name = grid.filled(row).next().and_then(|(first, _)| mass_name(&grid.text(row, first)));
            let side = name.filter(|_| self.mass_rows.len() > 1).map_or(Side::Columns, |name| name.side);
            if masses[side].is_some() {
                return Err(grid.fault(row, 0, format!("this row gives the {} a second time", side.mass_noun())));
            }
            masses[side] = Some(self.read_mass_row(grid, row, side, column)?);
            let place = if self.lines.rows.first().is_some_and(|&first| row < first) { "first" } else { "last" };
            self.remarks.push(match self.mass_rows.len() {
                1 => format!("demand in the {place} row"),
                _ => format!("{} in a row of its own", side.mass_noun()),
            });
        }
        Ok(masses)
    }

    /// Asks about a line such as "Supply chain" if nothing but its name speaks for its being masses.
    fn confirm_masses(&self, grid: &Grid, column: Option<usize>, options: &ReadOptions) -> Result<(), ReadError> {
        let row = self.mass_rows.last().copied();
        let headings = [self.header.zip(column), row.and_then(|row| Some((row, grid.filled(row).next()?.0)))];
        let named = headings.into_iter().flatten().filter_map(|at| Some((at, mass_name(&grid.text(at.0, at.1))?)));
        let named: Vec<_> = named.collect();
        let Some(&((top, left), name)) = named.first() else { return Ok(()) };
        let is_borne_out = named.iter().any(|(_, name)| name.is_plain)
            || row.zip(column).is_some_and(|corner| self.is_corner(grid, corner))
            || options.mass_files[name.side.other()].is_some() && options.mass_files[name.side].is_none();
        if is_borne_out || options.masses.is_some() {
            return Ok(());
        }
        let question = ReadError::asking(
            &format!("does {} head the {}, or costs?", quoted(&grid.text(top, left)), name.side.mass_noun()),
            options,
            [
                ("it heads masses", "--masses", |options| options.masses = Some(true)),
                ("it heads costs", "--no-masses", |options| options.masses = Some(false)),
            ],
        );
        Err(grid.place(question, top, left))
    }

    fn is_unnamed(&self, grid: &Grid, column: usize) -> bool {
        let heading = self.heading(grid, column);
        heading.is_empty() || heading.starts_with(['(', '['])
    }

    fn name_of(&self, grid: &Grid, side: Side, line: usize) -> Option<String> {
        match side {
            Side::Rows => self.label_columns.last().map(|&column| grid.label(line, column)),
            Side::Columns => self.header.map(|header| grid.label(header, line)),
        }
    }

    /// Drops the margins of Excel's and pandas' pivot tables, which may be means and are never masses.
    fn skip_pivot_margins(&mut self, grid: &Grid) {
        let last = Sides::from_fn(|side| match self.lines[side][..] {
            [_, .., line] => self.name_of(grid, side, line).map(|name| loosely(&name)).unwrap_or_default(),
            _ => String::new(),
        });
        for side in Side::BOTH {
            if last[side] == "grand total" || (last.rows == "all" && last.columns == "all") {
                self.lines[side].pop();
                self.remarks.push(format!("a {} of totals skipped", side.noun()));
            }
        }
    }

    /// Takes a last line named "total" out of the body, and returns it unless it only adds up the others.
    fn take_total(&mut self, grid: &Grid, side: Side, has_masses: bool) -> Option<usize> {
        let [_, .., line] = self.lines[side][..] else { return None };
        self.name_of(grid, side, line).filter(|name| is_named(name, TOTAL))?;
        self.lines[side].pop();
        let adds_up = |&across: &usize| is_near(number(grid, side.cell(line, across)), self.sum(grid, side, across));
        if !has_masses && !self.lines[side.other()].iter().all(adds_up) {
            return Some(line);
        }
        self.remarks.push(format!("a {} of totals skipped", side.noun()));
        None
    }

    /// The first or last line of a side, if its name alone could be that of masses.
    fn loosely_named(&self, grid: &Grid, side: Side) -> Option<usize> {
        let [first, .., last] = self.lines[side][..] else { return None };
        let is_named = |&line: &usize| self.name_of(grid, side, line).is_some_and(|name| may_name_masses(&name));
        // "Order A" and "Order B" are two of a kind.
        let is_alone = |_: &usize| self.lines[side].iter().filter(|line| is_named(line)).nth(1).is_none();
        [last, first].into_iter().find(is_named).filter(is_alone)
    }

    /// Whether the cell where two lines cross is empty, or the total of the rest of either.
    fn is_corner(&self, grid: &Grid, (row, column): (usize, usize)) -> bool {
        let corner = number(grid, (row, column));
        let is_total = |side: Side, own: usize, across: usize| {
            let rest = self.lines[side].iter().filter(|&&line| line != own);
            rest.clone().count() > 1 && is_near(corner, rest.map(|&line| number(grid, side.cell(line, across))).sum())
        };
        let is_total = corner > 0.0 && (is_total(Side::Rows, row, column) || is_total(Side::Columns, column, row));
        is_total || grid.cell(row, column) == Cell::Empty
    }

    /// Takes a row and a column such as "Need" and "Stock" as masses if they meet in a corner, and returns the column.
    fn take_loosely_named(&mut self, grid: &Grid) -> Option<usize> {
        let (row, column) = (self.loosely_named(grid, Side::Rows)?, self.loosely_named(grid, Side::Columns)?);
        // A table between departments has the same names on both sides, and often an empty diagonal.
        let is_diagonal = self.name_of(grid, Side::Rows, row) == self.name_of(grid, Side::Columns, column);
        if is_diagonal || !self.is_corner(grid, (row, column)) {
            return None;
        }
        self.lines.rows.retain(|&other| other != row);
        self.lines.columns.retain(|&other| other != column);
        self.mass_rows.push(row);
        Some(column)
    }

    /// Takes a line of `side` as masses if it meets the other side's masses in a corner, and it has a fitting name,
    /// or is the last and either has no name or balances them.
    fn take_unnamed(&mut self, grid: &Grid, side: Side, crossing: usize) -> Option<usize> {
        let meets = |&line: &usize| self.is_corner(grid, side.cell(line, crossing));
        if let Some(line) = self.loosely_named(grid, side).filter(meets) {
            self.lines[side].retain(|&other| other != line);
            return Some(line);
        }
        let [_, .., line] = self.lines[side][..] else { return None };
        let corner = side.cell(line, crossing);
        let others = self.sum(grid, side, crossing) - number(grid, corner);
        let is_corner = grid.cell(corner.0, corner.1) == Cell::Empty || is_near(number(grid, corner), others);
        let is_unnamed = self.name_of(grid, side, line).is_none_or(|name| name.is_empty());
        let is_unnamed = is_unnamed && grid.cell(corner.0, corner.1) == Cell::Empty;
        self.lines[side].pop_if(|_| is_corner && is_unnamed).or_else(|| {
            let balances = is_near(self.sum(grid, side.other(), line), others);
            self.lines[side].pop_if(|_| is_corner && balances)
        })
    }

    /// The sum over the lines of `side` of their cells in the line `across`.
    fn sum(&self, grid: &Grid, side: Side, across: usize) -> f64 {
        self.lines[side].iter().map(|&line| number(grid, side.cell(line, across))).sum()
    }

    /// Reads the row's run of numbers, which may have the grand total at the supply column's end.
    fn read_mass_row(
        &self,
        grid: &Grid,
        row: usize,
        side: Side,
        supply: Option<usize>,
    ) -> Result<Vec<Value>, ReadError> {
        let columns = &self.lines.columns;
        let lines_up = side == Side::Columns && grid.alignment != Alignment::Spaced;
        let is_known = |column: usize| columns.binary_search(&column).is_ok() || Some(column) == supply;
        let is_stray = |(column, cell): (usize, Cell<'_>)| cell.is_number() && !is_known(column);
        if lines_up
            && (!self.label_columns.is_empty() || !grid.filled(row).any(is_stray))
            && !grid.cell(row, columns[0]).is_word()
        {
            if let Some((column, _)) = grid.filled(row).find(|&found| is_stray(found) && found.0 > columns[0]) {
                return Err(grid.fault(row, column, "this demand has no column of costs above it"));
            }
            return read(grid, side, columns.iter().map(|&column| (row, column)));
        }
        let mut run: Vec<usize> =
            grid.filled(row).skip_while(|(_, cell)| cell.is_word()).map(|found| found.0).collect();
        run.pop_if(|last| !grid.cell(row, *last).is_number());
        let expected = self.lines[side].len();
        if let Some(supply) = supply.filter(|_| run.len() == expected + 1) {
            run.remove(if supply < columns[0] { 0 } else { expected });
        }
        if run.len() != expected {
            let (masses, found, noun) = (side.mass_noun(), run.len(), side.noun());
            return Err(grid.fault(
                row,
                0,
                format!("the {masses} has {found} values, but there are {expected} {noun}s"),
            ));
        }
        read(grid, side, run.into_iter().map(|column| (row, column)))
    }
}

/// Reads the masses in these cells.
pub fn read(grid: &Grid, side: Side, cells: impl Iterator<Item = (usize, usize)>) -> Result<Vec<Value>, ReadError> {
    let mass = |(row, column)| match grid.number(row, column)? {
        mass if mass < Value::ZERO => {
            Err(grid.fault(row, column, format!("the {} is {mass}, and a mass cannot be negative", side.mass_noun())))
        }
        mass => Ok(mass),
    };
    cells.map(mass).collect()
}

fn number(grid: &Grid, (row, column): (usize, usize)) -> f64 {
    if let Cell::Number(number) = grid.cell(row, column) { number } else { 0.0 }
}

fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-9 * a.abs().max(b.abs())
}

fn not_totals(grid: &Grid, row: usize, column: usize) -> ReadError {
    grid.fault(row, column, "this is headed as a total, but is not the sum of the costs")
        .help("head masses \"supply\" or \"demand\", and give costs another label")
}
