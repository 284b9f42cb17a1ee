//! The reader as a whole.

mod layouts;
mod lookalikes;
mod properties;

use super::{ReadOptions, read_text};
use crate::problem::{Problem, Side};

/// A problem on one line: `labels | labels | costs | masses | masses`, with `.` for what is not given.
fn summary(problem: &Problem) -> String {
    let (rows, columns) = problem.shape();
    let cost = |row, column| problem.cost(row, column).map_or("x".to_owned(), |cost| cost.to_string());
    let costs = (0..rows).map(|row| (0..columns).map(|column| cost(row, column)).collect::<Vec<_>>().join(" "));
    let labels = Side::BOTH.map(|side| problem.given_labels(side).map_or(".".to_owned(), |labels| labels.join(",")));
    let masses = Side::BOTH.map(|side| {
        (0..problem.count(side)).map(|line| problem.mass(side, line).to_string()).collect::<Vec<_>>().join(" ")
    });
    let masses = masses.into_iter().filter(|_| !problem.has_unit_masses());
    labels.into_iter().chain([costs.collect::<Vec<_>>().join("; ")]).chain(masses).collect::<Vec<_>>().join(" | ")
}

/// The summary, or the whole refusal.
fn outcome(text: &str, options: &ReadOptions) -> String {
    read_text("table", text, options).map_or_else(|error| error.render(), |loaded| summary(&loaded.problem))
}

#[track_caller]
fn assert_all_read(expected: &str, texts: &[&str]) {
    let outcomes = texts.iter().map(|text| (text, outcome(text, &ReadOptions::default())));
    let wrong: Vec<_> = outcomes.filter(|(_, found)| found != expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Each text must be refused with these words.
#[track_caller]
fn assert_all_refused(cases: &[(&str, &str)]) {
    let outcomes = cases.iter().map(|(text, words)| (text, words, outcome(text, &ReadOptions::default())));
    let wrong: Vec<_> =
        outcomes.filter(|(_, words, found)| !found.starts_with("error") || !found.contains(*words)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
