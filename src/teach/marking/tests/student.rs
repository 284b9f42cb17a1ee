//! A student who takes any legal route, on whole numbers and with none of the marker's code.

use ndarray::{Array2, Axis};

use crate::problem::Problem;
use crate::problem::generate::Random;
use crate::step::Place;

pub type Grid = Array2<i64>;

/// Any entry beyond half of this stands for a barred cell.
const LARGE: i64 = 100_000;

pub struct Student {
    pub random: Random,
    pub problem: Problem,
    pub tables: Vec<Grid>,
    /// The table at which to write one entry wrongly, and then where that was.
    pub slip_at: Option<usize>,
    pub slipped_cell: Option<Place>,
    table: Grid,
}

fn is_barred(entry: i64) -> bool {
    entry.abs() > LARGE / 2
}

/// Every smallest set of lines through the zeros: the rows are the low bits.
fn smallest_covers(table: &Grid) -> Vec<u32> {
    let size = table.nrows();
    let with_columns = |rows: u32| {
        let open = table.indexed_iter().filter(|&((row, _), &entry)| entry == 0 && rows >> row & 1 == 0);
        open.fold(rows, |lines, ((_, column), _)| lines | 1 << (size + column))
    };
    let covers: Vec<u32> = (0..1 << size).map(with_columns).collect();
    let fewest = covers.iter().map(|lines| lines.count_ones()).min();
    covers.into_iter().filter(|lines| Some(lines.count_ones()) == fewest).collect()
}

impl Student {
    /// A feasible problem whose longer side is one of `sizes`.
    pub fn new(seed: u64, sizes: std::ops::RangeInclusive<i64>) -> Student {
        let mut random = Random::new(seed);
        let size = random.whole(sizes) as usize;
        let shorter = size.saturating_sub(1 + random.below(2)).max(size.min(3)).min(size);
        let shape = [(size, size), (size, size), (size, shorter), (shorter, size)][random.below(4)];
        let (lowest, highest) = [(1, 4), (1, 9), (-9, 20), (1, 99)][random.below(4)];
        let (maximize, has_barred) = (random.below(3) == 0, random.below(3) == 0);
        let table = Grid::from_shape_fn(shape, |(row, column)| match has_barred && (row + 1) % size == column {
            true if random.below(2) == 0 => {
                if maximize {
                    -LARGE
                } else {
                    LARGE
                }
            }
            _ => random.whole(lowest..=highest),
        });
        let table = if size == 1 { table.map(|entry| entry % LARGE) } else { table };
        let costs = table.map(|&entry| (!is_barred(entry)).then(|| entry.into()));
        let problem = Problem::from_values(costs).maximize(maximize).build().unwrap();
        Student { random, problem, tables: Vec::new(), slip_at: None, slipped_cell: None, table }
    }

    /// Works to the end, or until a slip has made the method go round in circles.
    pub fn work(&mut self) {
        self.write_perhaps();
        let pads_first = self.random.below(2) == 0;
        for is_padding in [pads_first, !pads_first] {
            if is_padding && !self.table.is_square() {
                let (size, cost) = (self.table.nrows().max(self.table.ncols()), self.random.whole(-5..=30).max(0));
                self.table = Grid::from_shape_fn((size, size), |place| self.table.get(place).copied().unwrap_or(cost));
                self.write_perhaps();
            } else if !is_padding && self.problem.maximizes() {
                let constant = self.random.whole(-30..=120).max(0);
                self.table.mapv_inplace(|entry| constant - entry);
                self.write_perhaps();
            }
        }
        let first = self.random.below(2);
        self.reduce(first);
        self.write_perhaps();
        let before = self.table.clone();
        self.reduce(1 - first);
        if self.table != before || self.tables.last() != Some(&before) || self.random.below(2) == 0 {
            self.write();
        }
        while self.tables.len() < 40 && self.adjust() {}
    }

    fn reduce(&mut self, axis: usize) {
        for mut line in self.table.axis_iter_mut(Axis(axis)) {
            let minimum = *line.iter().min().unwrap();
            line -= minimum;
        }
    }

    fn adjust(&mut self) -> bool {
        if self.random.below(3) == 0 {
            self.write();
        }
        let (size, covers) = (self.table.nrows(), smallest_covers(&self.table));
        let cover = covers[self.random.below(covers.len())];
        let lines = |(row, column): Place| i64::from((cover >> row & 1) + (cover >> (size + column) & 1));
        let uncovered = self.table.indexed_iter().filter(|&(place, &entry)| lines(place) == 0 && !is_barred(entry));
        let delta = uncovered.map(|(_, &entry)| entry).min().filter(|_| (cover.count_ones() as usize) < size);
        let Some(delta) = delta else { return false };
        self.table.indexed_iter_mut().for_each(|(place, entry)| *entry += delta * (lines(place) - 1));
        self.write();
        true
    }

    fn write_perhaps(&mut self) {
        if self.random.below(3) > 0 {
            self.write();
        }
    }

    fn write(&mut self) {
        if self.slip_at == Some(self.tables.len()) {
            let open: Vec<Place> =
                self.table.indexed_iter().filter(|(_, entry)| !is_barred(**entry)).map(|(at, _)| at).collect();
            let place = open[self.random.below(open.len())];
            self.table[place] += [-10, -3, -2, -1, 1, 2, 3, 10][self.random.below(8)];
            self.slipped_cell = Some(place);
        }
        self.tables.push(self.table.clone());
    }

    /// The tables in one of the many ways that they may be typed.
    pub fn typed(&mut self) -> String {
        let mut pick = |choices: &[&'static str]| choices[self.random.below(choices.len())];
        let separator = pick(&[" ", "   ", ",", ", ", "\t", ";", " | ", "|"]);
        let barred = pick(&["", "999", "-", "M", "x", "∞"]);
        let zero = pick(&["0", "0", "[0]", "(0)", "0*", "0x", "X", "**0**"]);
        let label = pick(&["", "", "#", "W#", "Worker #", "@", "Team @", "Row #:"]);
        let dummy = pick(&[label, label, "Dummy", "Dummy %", "D%"]);
        let header = pick(&["", "@", "#", "J#", "Job #"]);
        let (margin, rule) = (pick(&["", "", "", "(-1)", "✓"]), pick(&["", "", "", "  |\n", "--+---\n", "──┼──\n"]));
        let line_end = pick(&["\n", "\r\n"]);
        let rows = self.problem.shape().0;
        let heading = pick(&["", "", "Step #: subtract 1, 2 and 3\n", "Table #\n", "Then:\n\n"]);
        let entry = |&entry: &i64| match entry {
            0 => zero.to_owned(),
            _ if is_barred(entry) && !barred.is_empty() => barred.to_owned(),
            _ => entry.to_string(),
        };
        let numbered = |text: &str, index: usize| {
            let text =
                text.replace('#', &(index + 1).to_string()).replace('@', &char::from(b'A' + index as u8).to_string());
            text.replace('%', &(index + 1).saturating_sub(rows).to_string())
        };
        let table = |(index, table): (usize, &Grid)| {
            let names = (0..table.ncols()).map(|index| format!("{separator}{}", numbered(header, index)));
            let mut text = numbered(heading, index);
            text.extend((!label.is_empty() && !header.is_empty()).then(|| names.collect::<String>() + "\n"));
            for (index, row) in table.rows().into_iter().enumerate() {
                let label = numbered(if index < rows { label } else { dummy }, index);
                let margin = if table.is_square() && rows > 1 { margin } else { "" };
                let cells = [label].into_iter().chain(row.iter().map(entry)).chain([margin.to_owned()]);
                text += &(cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(separator) + "\n" + rule);
            }
            text
        };
        self.tables.iter().enumerate().map(table).collect::<Vec<_>>().join("\n").replace('\n', line_end)
    }
}
