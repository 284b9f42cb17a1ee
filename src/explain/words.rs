//! Phrases that every explanation shares: counts, lists of labels, and why a problem has a dummy or no plan.

use super::Entry;
use crate::problem::{Problem, Side, Sides, Surplus, Value};
use crate::solve::Shortfall;

/// A label longer than this is cut short in a sentence.
const LONGEST_LABEL: usize = 20;
/// The characters that a list may take in a step's text, which has four lines in all.
const LIST_ROOM: usize = 30;
/// The characters that a list may take where it is the answer.
const ANSWER_ROOM: usize = 60;

/// The lines and columns that a step's text may fill.
const TEXT_SIZE: (usize, usize) = (4, 76);

/// A step's title, and its sentences with the most needed first.
pub type Story = (String, Vec<String>);

/// A step's text from as many of the first sentences as fit it, and the sentences left over.
pub fn fit(mut sentences: Vec<String>) -> (String, Vec<String>) {
    let (mut lines, mut used) = (0, TEXT_SIZE.1);
    let fits = |sentence: &&String| {
        for width in sentence.split(' ').map(|word| word.chars().count()) {
            (lines, used) = if used + 1 + width > TEXT_SIZE.1 { (lines + 1, width) } else { (lines, used + 1 + width) };
        }
        lines <= TEXT_SIZE.0
    };
    let kept = sentences.iter().take_while(fits).count().max(1).min(sentences.len());
    let rest = sentences.split_off(kept);
    (sentences.join(" "), rest)
}

/// A text's sentences, to [`fit`] again.
pub fn sentences(text: &str) -> impl Iterator<Item = String> {
    text.split_inclusive(". ").map(|sentence| sentence.trim_end().to_owned())
}

/// A number as a sentence gives it.
pub fn number(value: &Value) -> String {
    Entry::from(value.clone()).brief()
}

/// A number as a term of a sum: in brackets if it has a sign of its own.
pub fn bracketed(term: &Entry) -> String {
    match term.brief() {
        text if text.starts_with('-') || text.contains("M+") || text.contains("M-") => format!("({text})"),
        text => text,
    }
}

/// The wording for one thing or for several.
pub fn agree<T>(count: usize, one: T, several: T) -> T {
    if count == 1 { one } else { several }
}

/// "1 line", "2 lines".
pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", agree(count, "", "s"))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "A", "A and B", "A, B and C", or "A, B and 40 more" if the list would be long.
pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    list_within(items, LIST_ROOM)
}

/// A [`list`] with twice the room, for the main point of a sentence.
pub fn long_list(items: impl ExactSizeIterator<Item = String>) -> String {
    list_within(items, ANSWER_ROOM)
}

fn list_within(items: impl ExactSizeIterator<Item = String>, room: usize) -> String {
    let total = items.len();
    let (mut shown, mut used) = (Vec::new(), 0);
    for item in items {
        used += item.chars().count() + 2;
        // "and 1 more" would save nothing.
        if used > room && !shown.is_empty() && shown.len() + 1 < total {
            shown.push(format!("{} more", total - shown.len()));
            break;
        }
        shown.push(item);
    }
    match shown.split_last() {
        None => "none".to_owned(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}

/// A line's label, cut short if it is long.
pub fn label(problem: &Problem, side: Side, index: usize) -> String {
    let label = problem.label(side, index);
    if label.chars().count() <= LONGEST_LABEL {
        return label.into_owned();
    }
    // Long labels often differ only at their ends.
    let (head, tail) = (label.chars().take(LONGEST_LABEL / 2), label.chars().count() + 1 - LONGEST_LABEL / 2);
    head.chain(['…']).chain(label.chars().skip(tail)).collect()
}

/// "row 2", "column A", "the dummy column".
pub fn line(problem: &Problem, side: Side, index: usize) -> String {
    match index.checked_sub(problem.count(side)) {
        None => format!("{} {}", side.noun(), label(problem, side, index)),
        Some(0) => format!("the dummy {}", side.noun()),
        Some(extra) => format!("dummy {} {}", side.noun(), extra + 1),
    }
}

/// "no row", "row 2", "rows 1 and 3", "rows 1, 2, 3 and 40 more".
pub fn lines(problem: &Problem, side: Side, indices: &[usize]) -> String {
    lines_within(problem, side, indices, LIST_ROOM)
}

fn lines_within(problem: &Problem, side: Side, indices: &[usize], room: usize) -> String {
    match indices {
        [] => format!("no {}", side.noun()),
        [only] => line(problem, side, *only),
        _ => {
            format!("{}s {}", side.noun(), list_within(indices.iter().map(|&index| label(problem, side, index)), room))
        }
    }
}

/// "row 2 and column A", or "40 rows and 3 columns" if naming them would be long.
pub fn rows_and_columns(problem: &Problem, indices: &Sides<Vec<usize>>) -> String {
    let join = |phrase: &dyn Fn(Side) -> String| {
        let sides = Side::BOTH.into_iter().filter(|&side| !indices[side].is_empty());
        sides.map(phrase).collect::<Vec<_>>().join(" and ")
    };
    match join(&|side| lines_within(problem, side, &indices[side], 2 * LIST_ROOM)) {
        named if named.is_empty() => "no line".to_owned(),
        named if named.chars().count() <= 2 * LIST_ROOM => named,
        _ => join(&|side| count(indices[side].len(), side.noun())),
    }
}

/// "(2, A)".
pub fn cell(problem: &Problem, (row, column): (usize, usize)) -> String {
    format!("({}, {})", label(problem, Side::Rows, row), label(problem, Side::Columns, column))
}

/// "(1, A) and (2, B)", abridged as [`list`] does.
pub fn cells(problem: &Problem, cells: &[(usize, usize)]) -> String {
    list(cells.iter().map(|&at| cell(problem, at)))
}

/// What the table's entries are: "cost", or "value" when maximising.
pub fn measure(problem: &Problem) -> &'static str {
    if problem.maximizes() { "value" } else { "cost" }
}

/// "least total cost" or "greatest total value".
pub fn goal(problem: &Problem) -> String {
    format!("{} total {}", if problem.maximizes() { "greatest" } else { "least" }, measure(problem))
}

/// Why the problem has no plan, as one sentence.
pub fn shortfall(problem: &Problem, shortfall: &Shortfall) -> String {
    let Shortfall { side, stuck, reached, needed, available } = shortfall;
    let other = side.other();
    let subject = capitalised(&lines_within(problem, *side, stuck, ANSWER_ROOM));
    let object = lines_within(problem, other, reached, ANSWER_ROOM);
    let (has, it) = agree(stuck.len(), ("has", "it"), ("have", "they"));
    match (problem.has_equal_masses(), reached.len()) {
        (true, 0) => format!("{subject} {has} no allowed cell, so {it} cannot be assigned."),
        (true, reach) => format!(
            "{subject} can use only {object}: {} cannot share {}.",
            count(stuck.len(), side.noun()),
            count(reach, other.noun())
        ),
        (false, 0) => {
            format!("{subject} {has} a {} of {} but no allowed cell.", side.mass_noun(), number(needed))
        }
        (false, _) => format!(
            "{subject} {has} a {} of {} but can use only {object}, whose {} is {}.",
            side.mass_noun(),
            number(needed),
            other.mass_noun(),
            number(available)
        ),
    }
}

/// What becomes of unequal totals, as one sentence.
pub fn surplus(problem: &Problem, Surplus { side, amount }: &Surplus) -> String {
    let (noun, other) = (side.noun(), side.other());
    if problem.has_equal_masses() {
        let extra = problem.count(*side) - problem.count(other);
        return format!(
            "There are {} for {}, so {} left over, paired with {} at no cost.",
            count(problem.count(*side), noun),
            count(problem.count(other), other.noun()),
            agree(extra, format!("1 {noun} is"), format!("{extra} {noun}s are")),
            agree(extra, format!("a dummy {}", other.noun()), format!("dummy {}s", other.noun())),
        );
    }
    format!(
        "{} exceeds {} by {}, so a dummy {} {} at no cost.",
        capitalised(side.mass_noun()),
        other.mass_noun(),
        number(amount),
        other.noun(),
        side.pick("takes the surplus", "stands for the unmet demand"),
    )
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn lists_are_grammatical_and_short() {
        let problem = Problem::from_costs(Array2::zeros((500, 3))).build().unwrap();
        let rows = |count: usize| lines(&problem, Side::Rows, &Vec::from_iter(0..count));
        assert_eq!([rows(0), rows(1), rows(2), rows(3)], ["no row", "row 1", "rows 1 and 2", "rows 1, 2 and 3"]);
        assert_eq!(rows(500), "rows 1, 2, 3, 4, 5, 6, 7, 8, 9 and 491 more");
        assert_eq!(rows_and_columns(&problem, &Sides { rows: vec![1], columns: vec![0] }), "row 2 and column A");
        let many = Sides { rows: Vec::from_iter(0..40), columns: vec![2] };
        assert_eq!(rows_and_columns(&problem, &many), "40 rows and 1 column");
    }
}
