//! The rows of a LaTeX matrix, array or tabular.

use std::ops::Range;

use super::dialect::first_line;

/// Whether the text holds a LaTeX table, with or without its environment.
pub fn is_latex(text: &str) -> bool {
    table_count(text) > 0
        || (text.contains(r"\\") && text.lines().all(|line| !line.contains(r"\\") || line.contains('&')))
}

pub fn table_count(text: &str) -> usize {
    text.split(r"\begin").skip(1).filter(|rest| group(rest).is_some_and(|(name, _)| is_table(name))).count()
}

/// Where a matrix or an array begins and where it ends, each 0 if the text does not show it.
pub fn matrix_bounds(text: &str) -> (usize, usize) {
    let find = |command: &str| {
        text.match_indices(command).find_map(|(at, _)| {
            let (name, rest) = group(&text[at + command.len()..])?;
            (name.contains("matrix") || name == "array").then_some(at..text.len() - rest.len())
        })
    };
    (find(r"\begin").map_or(0, |begin| begin.start), find(r"\end").map_or(0, |end| end.end))
}

fn is_table(environment: &str) -> bool {
    ["matrix", "array", "tabular", "longtable"].iter().any(|kind| environment.contains(kind))
}

pub fn split_row(text: &str, mut emit: impl FnMut(Range<usize>, &str)) -> usize {
    let (mut start, mut at, mut is_first) = (0, 0, true);
    let mut emit_cell = |span: Range<usize>| {
        let cell = text[span.clone()].trim();
        let start = span.end - text[span].trim_start().len();
        emit(start..start + cell.len(), &plain(cell));
        let spanned = cell.split_once(r"\multicolumn").and_then(|(_, rest)| group(rest)?.0.parse::<u8>().ok());
        (1..spanned.unwrap_or(1)).for_each(|_| emit(start..start, ""));
    };
    while let Some(found) = text[at..].find(['&', '\\', '%']) {
        at += found;
        let rest = &text[at..];
        if let Some(after) = rest.strip_prefix(r"\begin").and_then(after_table_opening) {
            start = text.len() - after.len();
            at = start;
        } else if let Some(after) = rest.strip_prefix(r"\\").or_else(|| Some(group(rest.strip_prefix(r"\end")?)?.1)) {
            emit_cell(start..at);
            return text.len() - without_option(after).len();
        } else if rest.starts_with('&') {
            emit_cell(start..at);
            (start, at, is_first) = (at + 1, at + 1, false);
        } else if rest.starts_with('%') {
            at += first_line(rest).len();
        } else {
            at += 1 + rest[1..].chars().next().map_or(0, char::len_utf8);
        }
    }
    // Without a separator this is the prose after the table.
    if !is_first {
        emit_cell(start..text.len());
    }
    text.len()
}

/// A cell without its markup.
pub fn plain(mut cell: &str) -> String {
    let mut text = String::new();
    // The depths of the braces after which a fraction's bar is due.
    let (mut depth, mut bars) = (0usize, Vec::new());
    while let Some(next) = cell.chars().next() {
        cell = &cell[next.len_utf8()..];
        match next {
            '%' => cell = &cell[first_line(cell).len()..],
            '{' => depth += 1,
            '}' => {
                depth = depth.saturating_sub(1);
                text.extend(bars.pop_if(|bar| *bar == depth).map(|_| '/'));
            }
            '$' | '_' => {}
            '~' => text.push(' '),
            '\\' => {
                let (name, rest) = cell.split_at(cell.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(cell.len()));
                cell = rest;
                match name {
                    "" if rest.starts_with(['$', '%', '&', '_', '#']) => {
                        text.push_str(&rest[..1]);
                        cell = &rest[1..];
                    }
                    "" => cell = rest.strip_prefix([',', ';', '!', ' ', '(', ')', '[', ']']).unwrap_or(rest),
                    "frac" | "dfrac" | "tfrac" | "nicefrac" => {
                        // A digit before a fraction is its whole part.
                        text.extend(text.ends_with(|last: char| last.is_ascii_digit()).then_some(' '));
                        match rest.as_bytes() {
                            [top @ b'0'..=b'9', ..] => {
                                text.extend([char::from(*top), '/']);
                                cell = &rest[1..];
                            }
                            _ => bars.push(depth),
                        }
                    }
                    "infty" => text.push('∞'),
                    "times" | "ast" => text.push('×'),
                    "multicolumn" | "multirow" => cell = without_group(without_group(rest)),
                    "cline" | "cmidrule" | "color" | "textcolor" | "cellcolor" | "rowcolor" | "phantom" | "label"
                    | "caption" | "begin" => cell = without_group(without_option(rest)),
                    _ if is_only_style(name) => {}
                    _ => text.extend(["\\", name]),
                }
            }
            other => text.push(other),
        }
    }
    text.trim().to_owned()
}

/// Other commands stay in the text, so that `\sqrt{2}` is refused and not read as 2.
fn is_only_style(command: &str) -> bool {
    const STYLES: [&str; 14] = [
        "hline",
        "bf",
        "it",
        "emph",
        "boxed",
        "fbox",
        "mbox",
        "underline",
        "boldsymbol",
        "bfseries",
        "centering",
        "quad",
        "displaystyle",
        "hdashline",
    ];
    STYLES.contains(&command) || command.ends_with("rule") || command.starts_with("text") || command.starts_with("math")
}

/// What follows `{tabular}[t]{cc}`, if the environment is a table.
fn after_table_opening(text: &str) -> Option<&str> {
    let (name, rest) = group(text).filter(|(name, _)| is_table(name))?;
    let arguments = match name {
        "tabularx" | "tabular*" => 2,
        _ => usize::from(!name.contains("matrix")),
    };
    Some((0..arguments).fold(without_option(rest), |rest, _| without_group(rest)))
}

/// The content of the braces that the text opens with, and what follows them. Arguments here are short.
fn group(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('{')?;
    let mut depth = 1;
    let end = inside.bytes().take(1000).position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

fn without_group(text: &str) -> &str {
    group(text).map_or(text, |(_, rest)| rest)
}

/// Skips `[2pt]`, or booktabs' `(lr)`.
fn without_option(text: &str) -> &str {
    let end = text.bytes().take(20).position(|byte| matches!(byte, b']' | b')'));
    end.filter(|_| text.starts_with(['[', '('])).map_or(text, |end| &text[end + 1..])
}
