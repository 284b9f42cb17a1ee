//! The totals that a working's last lines claim.

use super::table::{self, Table};
use crate::files::parse_number;
use crate::problem::Exact;

const NOUNS: &str = "total cost profit z";
/// These also come before a list of pairs, as in "Answer: 1 to A".
const VAGUE_NOUNS: &str = "answer ans result optimum objective";
/// These name the total only together, as in "least time".
const BEST: &str = "optimal opt best least lowest highest min minimum minimal max maximum maximal";
const MEASURES: &str = "sum time value distance";
/// With any other word before it, a number may be something else, such as the total subtracted.
const OTHER_WORDS: &str = "so hence thus therefore the a an my our final overall assignment solution function is of has \
    gives for equals will be taken required rs text boxed";
/// The starts of words that show a number to be a count, as in "a total of 3 lines".
const COUNTED: &str = "line zero step table row col assign pair optim solution iteration adjust mark";

/// Each number that is plainly given as the total, as in "Total cost = 15", "Z = 15" or "1 + 6 + 8 = 15".
pub fn claims(ending: &str, costs: &Table) -> Vec<Exact> {
    let mut text = String::new();
    for line in ending.to_lowercase().replace(['*', '$', '|'], " ").lines().map(str::trim) {
        text.extend([if line.starts_with('=') { " " } else { "\n" }, line]);
    }
    let clauses = text.lines().flat_map(|line| line.split(". ")).flat_map(|sentence| sentence.split(" with "));
    let claims = clauses.flat_map(|clause| {
        // A comma or a bracket starts a clause only before a word: "1, 3, 2" is a list.
        let starts_clause = |&(at, _): &(usize, &str)| clause[at + 1..].trim_start().starts_with(char::is_alphabetic);
        let starts = clause.match_indices([',', ';', '(']).filter(starts_clause).map(|(at, _)| at);
        let starts: Vec<usize> = [0].into_iter().chain(starts).chain([clause.len()]).collect();
        let claim = |ends: &[usize]| claim(&clause[ends[0]..ends[1]], ends[1] < clause.len(), costs);
        starts.windows(2).filter_map(claim).collect::<Vec<_>>()
    });
    // Several entries of the table are the pairs' own costs, as in "1 to A, cost 1".
    let mut claims: Vec<Exact> = claims.collect();
    if claims.iter().filter(|claim| is_entry(claim, costs)).count() >= table::pairs_needed(costs).max(2) {
        claims.retain(|claim| !is_entry(claim, costs));
    }
    claims
}

fn claim(clause: &str, goes_on: bool, costs: &Table) -> Option<Exact> {
    let lead = &clause[..clause.find(|letter: char| letter.is_ascii_digit())?];
    let words = || lead.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let is_in = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    if !words().all(|word| [NOUNS, VAGUE_NOUNS, BEST, MEASURES, OTHER_WORDS].iter().any(|list| is_in(list, word))) {
        return None;
    }
    let (working, result) = clause.rsplit_once(['=', ':']).unwrap_or(("", clause));
    let (number, rest) = first_number(result)?;
    let is_count = COUNTED.split(' ').any(|counted| rest.starts_with(counted));
    let is_unfinished = rest.starts_with(|next: char| next.is_ascii_digit() || "+-−×/%,".contains(next));
    let may_start_list = (goes_on || !rest.is_empty()) && number <= costs.nrows().max(costs.ncols()).into();
    let has = |list: &str| words().any(|word| is_in(list, word));
    let is_stated = !working.is_empty() || has("is");
    let is_named = has(NOUNS) || (has(BEST) && has(MEASURES)) || (has(VAGUE_NOUNS) && is_stated && !may_start_list);
    let is_total = is_named || (!number.is_zero() && is_sum_of_costs(working, costs));
    (is_total && !is_count && !is_unfinished).then_some(number)
}

/// The first number in a text, and what follows it.
fn first_number(text: &str) -> Option<(Exact, &str)> {
    let (before, text) = text.split_at(text.find(|letter: char| letter.is_ascii_digit())?);
    let end = text.find(|letter: char| !letter.is_ascii_digit() && !".,/".contains(letter)).unwrap_or(text.len());
    let digits = text[..end].trim_end_matches(['.', ',', '/']);
    let point = if before.ends_with(" .") { "." } else { "" };
    let size = parse_number(&format!("{point}{digits}")).ok()?.as_exact()?.clone();
    Some((if before.ends_with(['-', '−']) { -size } else { size }, text[digits.len()..].trim_matches([' ', '.'])))
}

/// Whether the text adds up one entry for each pair, and so is no other arithmetic of the method.
fn is_sum_of_costs(text: &str, costs: &Table) -> bool {
    let is_cost = |term: &str| first_number(term).is_some_and(|(cost, _)| cost.is_zero() || is_entry(&cost, costs));
    let counts = table::pairs_needed(costs).max(2)..=costs.nrows().max(costs.ncols());
    counts.contains(&text.split('+').count()) && text.split('+').all(is_cost)
}

fn is_entry(number: &Exact, costs: &Table) -> bool {
    table::numbers(costs).any(|(_, cost)| cost == number)
}
