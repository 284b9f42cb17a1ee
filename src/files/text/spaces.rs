//! Rows whose cells white space separates, though a label may hold spaces too.

use std::collections::BTreeMap;
use std::ops::Range;

use super::delimited::{quoted_length, unquoted};
use super::dialect::{first_line, line_length};
use crate::files::cell::{is_digits, is_forbidden_mark, is_slip};

/// What the start of a file shows about its labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spaces {
    /// Words that take the number after them, as in "Plant 1" and "Plant 2".
    stems: Vec<String>,
    /// A line indented this far has left its label out.
    label_width: Option<usize>,
    /// Whether words one space apart are one label, as in "New York".
    pub joins_words: bool,
}

impl Spaces {
    pub fn of(lines: &[&str]) -> Self {
        let mut numbering: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        let mut label_width = None;
        for line in lines {
            let spans: Vec<_> = tokens(line).take(200).collect();
            for [first, second] in spans.array_windows() {
                let (word, number) = (&line[first.clone()], &line[second.clone()]);
                if is_word(word) && is_digits(number) && second.start == first.end + 1 {
                    let numbers = numbering.entry(word).or_default();
                    numbers.extend((!numbers.contains(&number)).then_some(number));
                }
            }
            if let [first, .., last] = &spans[..] {
                let is_labelled_row = is_word(&line[first.clone()]) && !is_word(&line[last.clone()]);
                label_width = label_width.or((is_labelled_row && first.start == 0).then_some(first.end));
            }
        }
        let counts_from = |numbers: &[&str], first| numbers.iter().zip(first..).all(|(n, next)| n.parse() == Ok(next));
        numbering.retain(|_, numbers| numbers.len() > 1 && (counts_from(numbers, 0) || counts_from(numbers, 1)));
        Spaces { stems: numbering.into_keys().map(str::to_owned).collect(), label_width, joins_words: false }
    }

    #[inline]
    pub fn split_row(&self, text: &str, mut emit: impl FnMut(Range<usize>, &str)) -> usize {
        let line = first_line(text);
        let mut spans = tokens(line).peekable();
        if spans.peek().zip(self.label_width).is_some_and(|(first, width)| first.start >= width) {
            emit(0..0, "");
        }
        // In a line of headings, only wider gaps show that a single space is no gap.
        let joins_words =
            self.joins_words && (line.trim().contains("  ") || !tokens(line).all(|at| is_word(&line[at])));
        while let Some(mut span) = spans.next() {
            if line.as_bytes()[span.start] <= b'9' && !line[span.clone()].starts_with('"') {
                emit(span.clone(), &line[span]);
                continue;
            }
            let mut last = &line[span.clone()];
            if quoted_length(last) == Some(last.len()) {
                emit(span, &unquoted(last));
                continue;
            }
            while let Some(next) = spans.next_if(|next| {
                let (gap, next) = (&line[span.end..next.start], &line[next.clone()]);
                let is_numbered = is_digits(next) && self.stems.iter().any(|stem| stem == last);
                gap == " " && (is_numbered || (joins_words && is_word(last) && is_word(next)))
            }) {
                (span.end, last) = (next.end, &line[next]);
            }
            emit(span.clone(), &line[span]);
        }
        line_length(text)
    }
}

fn is_word(token: &str) -> bool {
    !is_forbidden_mark(token) && !is_slip(token)
}

/// The runs between white space, a quotation being one, without the bars that are drawn between columns.
#[inline]
fn tokens(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let runs = std::iter::from_fn(move || {
        let (start, quoted) = match line.as_bytes()[end..] {
            // Nearly every token of a large table.
            [b' ', b'-'..=b'9', ..] => (end + 1, end + 1),
            _ => {
                let start = line.len() - line[end..].trim_start().len();
                (start, start + quoted_length(&line[start..]).unwrap_or(0))
            }
        };
        let rest = &line.as_bytes()[quoted..];
        end = quoted + rest.iter().position(|byte| matches!(byte, b' ' | b'\t')).unwrap_or(rest.len());
        (start < end).then_some(start..end)
    });
    runs.filter(|span| !matches!(&line[span.clone()], "|" | "│" | "┃"))
}
