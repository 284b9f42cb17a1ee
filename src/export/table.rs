//! A marked table as it goes on a page: labelled, with its margins in place, and cut down if it is huge.

use std::collections::BTreeSet;

use crate::explain::{Cell, Entry, Margin, MarkedTable, words};
use crate::files::visible;
use crate::problem::{Problem, Side, Sides};

/// A side with more lines than this is abridged,
const MOST_LINES: usize = 20;
/// to this many.
const SAMPLED_LINES: usize = 10;
const LONGEST_LABEL: usize = 48;
/// Stands for what is left out.
const GAP: &str = "…";

/// The top of a column or the left end of a row.
#[derive(Clone, Debug, Default)]
pub struct Head {
    pub label: String,
    /// Whether a line is drawn through its cells.
    pub is_covered: bool,
    pub is_ticked: bool,
}

#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    /// The heads of the body, and then those of the margins.
    pub heads: Sides<Vec<Head>>,
    /// How many of `heads` belong to the body.
    pub body: Sides<usize>,
    /// One for each row's head and each column's.
    pub cells: Vec<Vec<Cell>>,
    /// The places in `cells` that a path joins, in order. A loop ends where it began.
    pub path: Vec<(usize, usize)>,
}

impl Table {
    pub fn new(table: &MarkedTable<'_>, problem: &Problem) -> Self {
        Table::with_margins(table, &table.margins, problem)
    }

    /// The problem as the user gave it.
    pub fn given(problem: &Problem) -> Self {
        Table::with_masses(&MarkedTable::of_costs(problem), problem)
    }

    /// A table of the costs, between the supplies and demands unless they are all 1.
    pub(super) fn with_masses(costs: &MarkedTable<'_>, problem: &Problem) -> Self {
        let masses = |side: Side| Margin::new(side.mass_noun(), move |line| Cell::plain(problem.mass(side, line)));
        let margins = Sides::from_fn(|side| Vec::from_iter((!problem.has_unit_masses()).then(|| masses(side))));
        let table = Table::with_margins(costs, &margins, problem);
        Table {
            title: table.title.replace("Costs", &words::capitalised(&format!("{}s", words::measure(problem)))),
            ..table
        }
    }

    pub(super) fn with_margins(table: &MarkedTable<'_>, margins: &Sides<Vec<Margin<'_>>>, problem: &Problem) -> Self {
        let shown = Sides::from_fn(|side| shown_lines(table, side));
        let slots = Sides::from_fn(|side| slots(&shown[side], margins[side.other()].len()));
        let head = |side: Side, slot: &Slot| match *slot {
            Slot::Line(line) => Head {
                label: label(problem, side, line),
                is_covered: table.lines[side].binary_search(&line).is_ok(),
                is_ticked: table.ticks[side].binary_search(&line).is_ok(),
            },
            Slot::Gap(_) => Head { label: GAP.to_owned(), ..Head::default() },
            Slot::Margin(index) => Head { label: margins[side.other()][index].heading.to_owned(), ..Head::default() },
        };
        let cell = |row: &Slot, column: &Slot| match (*row, *column) {
            (Slot::Line(row), Slot::Line(column)) => (table.cell)(row, column),
            (Slot::Line(row), Slot::Margin(index)) => (margins.rows[index].cell)(row),
            (Slot::Margin(index), Slot::Line(column)) => (margins.columns[index].cell)(column),
            (Slot::Margin(_), Slot::Margin(_)) => Cell::default(),
            _ => Cell::plain(Entry::Text(GAP.to_owned())),
        };
        let place = |side: Side, line: usize| slots[side].partition_point(|slot| slot.starts_by(line)) - 1;
        let corners = table.path.corners.iter().chain(table.path.corners.first().filter(|_| table.path.closed));
        let cuts = Side::BOTH.into_iter().filter(|&side| shown[side].len() < table.size[side]);
        let cuts = cuts
            .map(|side| format!(", {} of {} shown", shown[side].len(), words::count(table.size[side], side.noun())));
        Table {
            title: cuts.fold(table.title.clone(), |title, cut| title + &cut),
            heads: Sides::from_fn(|side| slots[side].iter().map(|slot| head(side, slot)).collect()),
            body: Sides::from_fn(|side| slots[side].len() - margins[side.other()].len()),
            cells: slots
                .rows
                .iter()
                .map(|row| slots.columns.iter().map(|column| cell(row, column)).collect())
                .collect(),
            path: corners.map(|&(row, column)| (place(Side::Rows, row), place(Side::Columns, column))).collect(),
        }
    }

    /// The same labels round empty cells.
    pub(super) fn emptied(mut self) -> Self {
        self.cells.iter_mut().flatten().for_each(|cell| *cell = Cell::default());
        for side in Side::BOTH {
            self.heads[side].iter_mut().for_each(|head| (head.is_covered, head.is_ticked) = (false, false));
        }
        Table { path: Vec::new(), ..self }
    }

    /// Whether this is a grid for a student to fill in.
    pub(super) fn is_empty(&self) -> bool {
        self.cells.iter().flatten().all(|cell| cell.entry == Entry::Blank)
    }

    /// Whether a row's line and a column's line pass through a cell.
    pub(super) fn lines_through(&self, row: usize, column: usize) -> Sides<bool> {
        let in_body = row < self.body.rows && column < self.body.columns;
        Sides::from_fn(|side| in_body && self.heads[side][side.pick(row, column)].is_covered)
    }

    /// The lines and the path in words, for the formats that cannot draw them.
    pub(super) fn legend(&self) -> Vec<String> {
        let covered = Side::BOTH.into_iter().filter_map(|side| {
            let labels: Vec<_> =
                self.heads[side].iter().filter(|head| head.is_covered).map(|head| &*head.label).collect();
            let noun = format!("{}{}", side.noun(), words::agree(labels.len(), "", "s"));
            (!labels.is_empty()).then(|| format!("{noun} {}", labels.join(", ")))
        });
        let corner = |&(row, column): &(usize, usize)| {
            format!("({}, {})", self.heads.rows[row].label, self.heads.columns[column].label)
        };
        let noun = if self.path.first() == self.path.last() { "Loop" } else { "Path" };
        let lists = [
            ("Lines", covered.collect::<Vec<_>>().join("; ")),
            (noun, Vec::from_iter(self.path.iter().map(corner)).join(" → ")),
        ];
        lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(noun, list)| format!("{noun}: {list}.")).collect()
    }
}

impl Head {
    pub(super) fn ticked_label(&self) -> String {
        format!("{}{}", self.label, if self.is_ticked { " ✓" } else { "" })
    }
}

/// One row or column of a [`Table`].
#[derive(Clone, Copy)]
enum Slot {
    Line(usize),
    /// The lines left out from this one on.
    Gap(usize),
    Margin(usize),
}

impl Slot {
    fn starts_by(self, line: usize) -> bool {
        matches!(self, Slot::Line(first) | Slot::Gap(first) if first <= line)
    }
}

/// Every line of a short side. Of a long one: the ends, those that the step turns on, and then the first.
fn shown_lines(table: &MarkedTable<'_>, side: Side) -> BTreeSet<usize> {
    let count = table.size[side];
    let wanted = if count <= MOST_LINES { count } else { SAMPLED_LINES };
    let pointed_at = table.focus.iter().chain(&table.path.corners).map(|&(row, column)| side.pick(row, column));
    let mut shown = BTreeSet::new();
    for line in [0, count - 1].into_iter().chain(pointed_at).chain(0..count) {
        if shown.len() == wanted {
            break;
        }
        shown.insert(line);
    }
    shown
}

fn slots(shown: &BTreeSet<usize>, margins: usize) -> Vec<Slot> {
    let (mut slots, mut next) = (Vec::new(), 0);
    for &line in shown {
        slots.extend((line > next).then_some(Slot::Gap(next)));
        slots.push(Slot::Line(line));
        next = line + 1;
    }
    slots.into_iter().chain((0..margins).map(Slot::Margin)).collect()
}

fn label(problem: &Problem, side: Side, line: usize) -> String {
    let label = visible(&problem.label(side, line)).into_owned();
    match label.char_indices().nth(LONGEST_LABEL) {
        Some((cut, _)) => format!("{}{GAP}", &label[..cut]),
        None => label,
    }
}
