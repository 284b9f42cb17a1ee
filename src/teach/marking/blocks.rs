//! Cuts a working into blocks of text that may hold tables, and rubs out what is drawn over them.

use super::row::{is_numberish, looks_like_row};
use crate::problem::{Problem, Side};

/// A line that has one of these before its first digit is a remark, however many numbers follow.
const REMARK_WORDS: &str = "table step iteration min minimum minima max maximum subtract subtracting subtracted \
    cover covered lines delta assign assignment optimal answer solution total";
const MARKED_ZEROS: [&str; 13] = ["[0]", "(0)", "{0}", "<0>", "0*", "*0", "0'", "⓪", "Ø", "ø", "∅", "⊗", "□"];

/// Lines between blank lines and remarks.
#[derive(Clone)]
pub struct Block {
    /// The number of its first line in the file.
    pub line: usize,
    lines: Vec<String>,
}

pub fn blocks(text: &str, problem: &Problem) -> Vec<Block> {
    let (rows, columns) = problem.shape();
    let lines: Vec<(usize, &str)> =
        (1..).zip(text.lines().map(from_matrix)).filter(|(_, line)| !is_rule(line)).collect();
    let is_gap = |line: &str| {
        line.trim_matches([',', ';', ' ', '\t']).trim().is_empty() || is_remark(line, problem) || names_cells(line)
    };
    let pieces: Vec<_> = lines.split(|(_, line)| is_gap(line)).filter(|lines| !lines.is_empty()).collect();

    let is_lone_row = |piece: &[(usize, &str)]| matches!(piece, [(_, line)] if looks_like_row(line, columns));
    let is_double_spaced = |above: &&[(usize, &str)], below: &&[(usize, &str)]| {
        is_lone_row(above) && is_lone_row(below) && below[0].0 == above[0].0 + 2 && !below[0].1.contains("[[")
    };
    let groups = pieces.chunk_by(is_double_spaced).flat_map(|group| match rows > 1 && group.len() >= rows {
        true => vec![group.concat()],
        false => group.iter().map(|piece| piece.to_vec()).collect(),
    });
    let block = |lines: Vec<(usize, &str)>| Block {
        line: lines[0].0,
        lines: lines.iter().map(|(_, line)| without_strokes(line)).collect(),
    };
    groups.map(block).collect()
}

impl Block {
    /// The text without the marks that would hide its separator.
    pub fn text(&self) -> String {
        let text = MARKED_ZEROS.iter().fold(self.lines.join("\n") + "\n", |text, marked| text.replace(marked, "0"));
        // Where spaces part the entries, a bar is a covering line or the edge of a margin. "2 1/2" is one entry.
        let is_spaced = |cell: &str| {
            let words: Vec<&str> = cell.split_whitespace().collect();
            words.windows(2).any(|pair| pair.iter().all(|word| is_numberish(word)) && !pair[1].contains('/'))
        };
        if text.split(['|', '\n']).any(is_spaced) { text.replace('|', " ") } else { text }
    }

    /// The two sides of each of the first gutters that run down through the numbers, the widest gutter first.
    pub fn halves(&self, most: usize) -> impl Iterator<Item = (Block, Block)> {
        let mut is_inked: Vec<bool> = Vec::new();
        for line in self.lines.iter().filter(|line| line.contains(|letter: char| letter.is_ascii_digit())) {
            is_inked.resize(is_inked.len().max(line.chars().count()), false);
            let line = line.replace("->", "  ").replace("=>", "  ").replace(['→', '⇒', '|'], " ");
            is_inked.iter_mut().zip(line.chars()).for_each(|(is_inked, letter)| *is_inked |= !letter.is_whitespace());
        }
        let inked: Vec<usize> = (0..is_inked.len()).filter(|&at| is_inked[at]).collect();
        let gutters = inked.windows(2).map(|pair| (pair[1] - pair[0], pair[1])).filter(|&(width, _)| width > 1);
        let mut gutters: Vec<(usize, usize)> = gutters.take(most).collect();
        gutters.sort_unstable();
        let part = |start: usize, length: usize| Block {
            line: self.line,
            lines: self.lines.iter().map(|line| line.chars().skip(start).take(length).collect()).collect(),
        };
        gutters.into_iter().rev().map(move |(_, end)| (part(0, end), part(end, usize::MAX)))
    }
}

/// A whole matrix on one line, as in "Step 1: [0 3; 2 0]", without the words before it.
fn from_matrix(line: &str) -> &str {
    let is_matrix = |rest: &str| rest.starts_with("[[") || rest.split(']').next().is_some_and(|row| row.contains(';'));
    line.find('[').map(|start| &line[start..]).filter(|rest| is_matrix(rest)).unwrap_or(line)
}

fn is_remark(line: &str, problem: &Problem) -> bool {
    let lead = line.split(|letter: char| letter.is_ascii_digit()).next().unwrap_or(line).to_lowercase();
    let labels = problem.given_labels(Side::Rows).unwrap_or_default();
    let is_label = |word: &str| labels.iter().any(|label| label.to_lowercase().contains(word));
    let mut words = lead.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| REMARK_WORDS.split(' ').any(|remark| remark == word) && !is_label(word))
}

/// Whether a line is a list such as "(1,1) (2,3)" or "1-1 2-3", which could pass for a row.
fn names_cells(line: &str) -> bool {
    let is_pair = |after: &&str| after.split_once(')').is_some_and(|(inside, _)| inside.matches(',').count() == 1);
    let dashed = line.split_whitespace().zip(1..).take_while(|(word, row)| word.starts_with(&format!("{row}-")));
    let is_dashed = dashed.count() >= line.split_whitespace().count().max(2) && !line.contains('=');
    is_dashed || (line.split('(').filter(is_pair).count() > 1 && !line.contains("(("))
}

fn is_box_drawing(letter: char) -> bool {
    ('─'..='╿').contains(&letter)
}

/// Whether a line is only drawn, and so neither a row nor a gap. Single dashes may be barred cells.
fn is_rule(line: &str) -> bool {
    let is_drawn = line.chars().all(|letter| is_box_drawing(letter) || "|-+=:^↑↓ \t".contains(letter));
    is_drawn && !line.trim().is_empty() && !line.split([' ', '\t', '|']).any(|word| word == "-")
}

/// The line with spaces for a stroke through it, as in "--0---1--", so that its columns stay in place.
fn without_strokes(line: &str) -> String {
    let is_overstrike = |letter: char| matches!(letter, '\u{332}'..='\u{338}' | '\u{20d0}'..='\u{20ff}');
    let line = line.replace(is_overstrike, "").replace(|letter| is_box_drawing(letter) || letter == '\u{a0}', " ");
    let rubbed = |word: &str| {
        let is_stroke = word.contains("--") || word.contains("==") || word.trim_end().ends_with('-');
        let touches_entry = word.as_bytes().windows(3).any(|three| {
            matches!(three, [b'0'..=b'9' | b']' | b')', b'-' | b'=', _] | [_, b'0'..=b'9' | b']' | b')', b'-'])
                || matches!(three, [b'-', b'-', b'0'..=b'9' | b'[' | b'('])
        });
        if is_stroke && touches_entry { word.replace(['-', '='], " ") } else { word.into() }
    };
    line.split_inclusive(' ').map(rubbed).collect()
}
