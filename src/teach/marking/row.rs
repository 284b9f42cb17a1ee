//! One line of a working as entries, apart from its label, marks and remarks.

use crate::files;
use crate::problem::{Exact, Problem, Side};

const MARKS: &str = "[](){}<>‹›*'\"′’`_~!|↑↓✓✔√";
const CROSSES: [char; 6] = ['x', 'X', '×', '✗', '✕', '*'];
const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '|', '&'];
/// A line with more words than this before its numbers, or around too few of them, is a sentence.
const MOST_LABEL_WORDS: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Entry {
    Number(Exact),
    Barred,
    /// A barred cell where the problem has one, and elsewhere a zero that is crossed out.
    Cross,
}

impl Entry {
    fn parse(cell: &str) -> Option<Entry> {
        // The result of a subtraction that is written out, as in 4-1=3.
        let shown =
            cell.rsplit_once('=').filter(|(sum, _)| !sum.contains(char::is_alphabetic) && !sum.contains([' ', '>']));
        let cell = shown.map_or(cell, |(_, result)| result);
        let text = cell.trim_matches(|letter| MARKS.contains(letter)).trim();
        let text = if text.is_empty() { cell } else { text };
        match text.trim_matches(|letter| CROSSES.contains(&letter) || MARKS.contains(letter)) {
            "" if text.contains(CROSSES) => return Some(Entry::Cross),
            "0" => return Some(Entry::Number(Exact::ZERO)),
            _ => {}
        }
        if let Ok(cost) = files::parse_cost(text) {
            return Some(cost.and_then(|cost| cost.as_exact().cloned()).map_or(Entry::Barred, Entry::Number));
        }
        // M-3, 9+M, -inf.
        let terms = || text.split(['+', '-', '−']).map(str::trim).filter(|term| !term.is_empty());
        let is_huge = |term: &str| files::parse_cost(term) == Ok(None);
        (terms().any(is_huge) && terms().all(|term| files::parse_cost(term).is_ok())).then_some(Entry::Barred)
    }

    pub fn in_cell(&self, is_barred: bool, cross: &Exact) -> Option<Exact> {
        match self {
            Entry::Number(number) => Some(number.clone()),
            Entry::Cross if !is_barred => Some(cross.clone()),
            Entry::Cross | Entry::Barred => None,
        }
    }

    /// The entry as a row or column number, if it is one below `end`.
    pub fn index(&self, end: usize) -> Option<usize> {
        (0..end).find(|&index| *self == Entry::Number(index.into()))
    }
}

#[derive(Clone)]
pub struct Row {
    pub text: String,
    /// The longest stretch of entries; none in a sentence.
    pub entries: Vec<Entry>,
    /// The entries in the whole line.
    pub count: usize,
    /// Whether words stand before the stretch.
    pub has_label: bool,
    /// Whether the line has a second stretch as long as a row.
    pub has_neighbour: bool,
    first_text: String,
}

impl Row {
    /// The table's own separator is trusted unless it leaves the row short, as in "A 0, 3, 4". LaTeX's always is.
    pub fn new(cells: &[String], columns: usize) -> Row {
        // A marked entry passes for a word, and so may have been joined to the label, as in "Dummy 0x".
        let is_marked = |word: &str| Entry::parse(word).is_some() && files::parse_cost(word).is_err();
        let parts = cells.iter().flat_map(|cell| cell.split_inclusive(':')).map(str::trim).flat_map(|cell| {
            let is_joined = is_word(cell) && cell.split(' ').any(is_marked);
            cell.split(move |letter| is_joined && letter == ' ')
        });
        let (strict, text) = (Row::of(parts.collect(), columns), cells.join(" "));
        let loose = || Some(Row::of(words(&text).collect(), columns)).filter(|row| row.entries.len() >= columns);
        if strict.entries.len() >= columns || text.contains('\\') { strict } else { loose().unwrap_or(strict) }
    }

    fn of(cells: Vec<&str>, columns: usize) -> Row {
        let parsed: Vec<(usize, Option<Entry>)> = cells.iter().map(|cell| Entry::parse(cell)).enumerate().collect();
        let stretches = || parsed.split(|(_, entry)| entry.is_none());
        let longest = stretches().rev().max_by_key(|stretch| stretch.len()).unwrap_or_default();
        let start = longest.first().map_or(0, |&(start, _)| start);
        let around = if longest.len() < columns { &cells[..] } else { &cells[..start] };
        let is_sentence = around.iter().filter(|cell| is_word(cell)).count() > MOST_LABEL_WORDS;
        Row {
            text: cells.join(" "),
            entries: longest.iter().filter(|_| !is_sentence).filter_map(|(_, entry)| entry.clone()).collect(),
            count: stretches().map(<[_]>::len).sum(),
            has_label: cells[..start].iter().any(|cell| !cell.is_empty()),
            has_neighbour: stretches().filter(|stretch| stretch.len() >= columns.max(2)).count() > 1,
            first_text: cells.get(start).map(|&text| text.to_owned()).unwrap_or_default(),
        }
    }

    /// Whether the first entry may be this row's number or name, such as 2 or X. Dummies may be counted afresh.
    pub fn may_start_with_label(&self, index: usize, problem: &Problem) -> bool {
        let text = self.first_text.trim_matches(['(', ')', '[', ']', '*', '.']);
        let lowest = if self.has_label && index >= problem.count(Side::Rows) { 1 } else { index };
        text.parse().is_ok_and(|number| (lowest..=index + 1).contains(&number))
            || text == problem.label(Side::Rows, index)
            || text.starts_with(char::is_alphabetic)
    }

    /// Whether the entries count the columns, perhaps but for the dummies and after a corner.
    pub fn may_be_header(&self, problem: &Problem) -> bool {
        let counts_from = |first| self.entries.iter().zip(first..).all(|(entry, n)| entry.index(n + 1) == Some(n));
        let names = (0..problem.count(Side::Columns)).map(|index| Entry::parse(&problem.label(Side::Columns, index)));
        counts_from(0) || counts_from(1) || names.zip(&self.entries).all(|(name, entry)| name.as_ref() == Some(entry))
    }

    /// The first word after the label that stands where an entry should and is none.
    pub fn unreadable(&self) -> Option<&str> {
        words(&self.text).find(|word| is_numberish(word) && Entry::parse(word).is_none() && !word.ends_with(':'))
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(SEPARATORS).filter(|word| !word.is_empty())
}

fn is_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && Entry::parse(text).is_none()
}

/// Whether a word is an entry, or a mistyped one such as `1O`, `0#` or `?`.
pub fn is_numberish(word: &str) -> bool {
    let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
    (has_digit && !word.starts_with(char::is_alphabetic))
        || ["?", "O", "o"].contains(&word)
        || Entry::parse(word).is_some()
}

/// Whether a line is mostly a stretch of entries, readable or not, that is as long as a row.
pub fn looks_like_row(line: &str, columns: usize) -> bool {
    let words: Vec<&str> = words(line).collect();
    let longest = words.split(|word| !is_numberish(word)).map(<[_]>::len).max().unwrap_or(0);
    let is_answer = ["->", "→", "=", "+"].iter().any(|sign| line.contains(sign));
    longest >= columns.max(2) && words.iter().filter(|word| is_word(word)).count() <= 2 && !is_answer
}
