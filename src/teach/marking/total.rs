//! The total that a working's last lines claim.

use crate::files::parse_number;
use crate::problem::Exact;

const LAST_LINES: usize = 2;
const NOUNS: [&str; 3] = ["total", "cost", "profit"];
/// With any other word before it, a number may be something else, such as the total subtracted.
const OTHER_WORDS: [&str; 18] = [
    "so",
    "hence",
    "therefore",
    "answer",
    "the",
    "final",
    "optimal",
    "best",
    "least",
    "min",
    "minimum",
    "max",
    "maximum",
    "time",
    "value",
    "z",
    "is",
    "of",
];

/// Each number that is plainly given as the total, as in "Total cost = 1 + 6 + 8 = 15".
pub fn claims(text: &str) -> Vec<Exact> {
    let last_lines = text.lines().rev().filter(|line| !line.trim().is_empty()).take(LAST_LINES);
    let clauses = last_lines.flat_map(|line| line.split(", ")).flat_map(|clause| clause.split(['(', ';']));
    clauses.filter_map(claim).collect()
}

fn claim(clause: &str) -> Option<Exact> {
    let clause = clause.to_lowercase();
    let lead = &clause[..clause.find(|letter: char| letter.is_ascii_digit())?];
    let words = || lead.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    if !words().any(|word| NOUNS.contains(&word))
        || !words().all(|word| NOUNS.contains(&word) || OTHER_WORDS.contains(&word))
    {
        return None;
    }
    let result = clause.rsplit(['=', ':']).next()?;
    let mut numbers = result.split_whitespace().filter(|token| token.contains(|letter: char| letter.is_ascii_digit()));
    let (Some(number), None) = (numbers.next(), numbers.next()) else { return None };
    parse_number(number.trim_end_matches('.')).ok()?.as_exact().cloned()
}
