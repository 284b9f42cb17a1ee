//! Tells a text's dialect from its start.

use std::collections::BTreeMap;

use super::brackets::Brackets;
use super::dialect::{Dialect, is_comment, is_rule, line_length};
use super::latex;
use super::spaces::Spaces;
use crate::files::cell::{DecimalMark, is_digits, is_forbidden_mark, is_numeral};
use crate::files::input::not_utf8;
use crate::files::visible::quoted;
use crate::files::{ReadError, ReadOptions};

const SAMPLE_BYTES: usize = 1 << 16;
const SAMPLE_ROWS: usize = 60;
/// A row is judged by this many of its cells.
const SAMPLE_CELLS: usize = 40;

/// The start of a text, in whole lines if it has a line break.
pub fn sample(start: &[u8], is_whole: bool) -> Result<String, ReadError> {
    let cut = &start[..start.len().min(SAMPLE_BYTES)];
    let zeros = memchr::memchr_iter(0, cut).count();
    if zeros > 1 && 8 * zeros > cut.len() {
        return Err(not_utf8().help("if it is text, name its encoding, as in --encoding utf-16le"));
    }
    let is_whole = is_whole && cut.len() == start.len();
    let end = memchr::memrchr2(b'\n', b'\r', cut).filter(|&end| !is_whole && end > cut.len() / 2);
    Ok(String::from_utf8_lossy(&cut[..end.unwrap_or(cut.len())]).into_owned())
}

/// NumPy writes the names of the columns as a comment.
pub fn last_leading_comment(sample: &str) -> Option<&str> {
    sample.lines().map_while(|line| line.strip_prefix('#')).last()
}

/// Where the row starts that Markdown's one rule line sets apart as the header.
pub fn ruled_header(sample: &str, dialect: &Dialect) -> Option<u64> {
    let start = sample[..sample.find('|')?].rfind('\n').map_or(0, |end| end + 1);
    let rules =
        sample[start..].lines().take_while(|line| line.contains('|')).enumerate().filter(|(_, line)| is_rule(line));
    (*dialect == Dialect::Delimited(b'|') && rules.map(|(index, _)| index).eq([1])).then_some(start as u64)
}

pub fn dialect(sample: &str, options: &ReadOptions) -> Result<Dialect, ReadError> {
    let several = || Err(ReadError::new("the text holds more than one matrix; keep only the costs"));
    if latex::is_latex(sample) {
        return if latex::table_count(sample) > 1 { several() } else { Ok(Dialect::Latex) };
    }
    let starts = std::iter::successors(Some(sample), |text| Some(&text[line_length(text)..]));
    let starts: Vec<&str> = starts.take_while(|text| !text.is_empty()).filter(|text| !is_comment(text, b',')).collect();
    let lines: Vec<&str> = starts.iter().map(|text| text[..line_length(text)].trim_end()).take(SAMPLE_ROWS).collect();

    if lines.iter().any(|line| line.starts_with('{'))
        && ["\"cost\":", "\"source\":"].iter().any(|key| sample.contains(key))
    {
        return Err(ReadError::new("a problem file must be JSON alone; remove the text before its { and after its }"));
    }
    // Code opens a matrix before it has any line of bare numbers.
    let is_numbers = |line: &str| line.split([' ', '\t', ',', ';']).filter(|token| is_numeral(token)).nth(1).is_some();
    let opened = lines.iter().position(|line| is_numbers(line)).map_or(lines.len(), |first| first + 1);
    if starts[..opened].iter().any(|text| Brackets::opening(text).is_some()) {
        let nested = || starts.iter().filter(|text| Brackets::opening(text) == Some(Brackets::Nested));
        return match nested().count() {
            0 => Ok(Dialect::Brackets(Brackets::Flat)),
            1 => Ok(Dialect::Brackets(Brackets::Nested)),
            _ => several(),
        };
    }
    if let Some([separator, b'\r' | b'\n', ..]) = sample.strip_prefix("sep=").map(str::as_bytes) {
        return Ok(Dialect::Delimited(if separator.is_ascii() { *separator } else { b',' }));
    }

    let spaces = Spaces::of(&lines);
    let mut joining = spaces.clone();
    joining.joins_words = true;
    let commas_separate = options.decimal != Some(DecimalMark::Comma) || sample.contains('"');
    let separators = [b'\t', b';', b',', b'|'].into_iter().filter(|&separator| separator != b',' || commas_separate);
    let candidates = (separators.filter(|separator| sample.as_bytes().contains(separator)).map(Dialect::Delimited))
        .chain([Dialect::Spaces(spaces), Dialect::Spaces(joining)]);
    // The first of the best wins. If none finds two cells in a row, there is one column.
    let mut best = (Fit::default(), Dialect::Delimited(if commas_separate { b',' } else { b';' }));
    for candidate in candidates {
        let fit = Fit::of(&candidate, sample);
        let is_rival = matches!((&best.1, &candidate), (Dialect::Spaces(_), Dialect::Spaces(_)));
        // Split at its spaces, a header such as "Plant 1" passes for one more row of numbers.
        let is_header_kept =
            matches!((&best.1, &candidate), (Dialect::Delimited(_), Dialect::Spaces(_))) && best.0.has_header;
        if fit.rows > best.0.rows + 2 * usize::from(is_header_kept) || (is_rival && fit > best.0) {
            best = (fit, candidate);
        }
    }
    if best.1 == Dialect::Delimited(b',')
        && let Some(amount) = best.1.rows(sample).take(SAMPLE_ROWS).find_map(|row| split_amount(&row))
    {
        let cause = format!("{} may be one amount or two cells", quoted(&amount));
        return Err(ReadError::new(cause).help("put such amounts in quotation marks, or leave out their commas"));
    }
    // MATLAB's rows, copied without their brackets.
    let flat = Dialect::Brackets(Brackets::Flat);
    let is_flat = best.0.rows <= 1
        && sample.contains(';')
        && Fit::of(&flat, sample).rows > 1
        && lines.iter().all(|line| line.split(';').any(is_unsplit));
    Ok(if is_flat { flat } else { best.1 })
}

/// An amount such as `$1,200` that the commas between the cells have cut in two.
fn split_amount(row: &[String]) -> Option<String> {
    let is_head = |cell: &str| {
        cell.strip_prefix(['$', '£', '¥', '₹', '€']).is_some_and(|rest| rest.len() <= 3 && is_digits(rest))
    };
    let is_tail = |cell: &str| cell.split('.').next().is_some_and(|whole| whole.len() == 3 && is_digits(whole));
    // Unless another amount follows, such a pair is more likely a price and then a supply.
    let [head, tail, _] =
        row.array_windows().find(|[head, tail, next]| is_head(head) && is_tail(tail) && is_head(next))?;
    Some(format!("{head},{tail}"))
}

/// How well a dialect splits a sample, the weightiest sign first.
#[derive(Default, PartialEq, PartialOrd)]
struct Fit {
    /// Twice the rows of numbers that have the commonest length, or once for the last row, which may be short.
    rows: usize,
    /// Whether a row of words has that length, or lacks only the corner.
    has_header: bool,
    is_last_row_full: bool,
}

impl Fit {
    fn of(dialect: &Dialect, sample: &str) -> Fit {
        let rows: Vec<Vec<String>> = dialect.rows(sample).take(SAMPLE_ROWS).collect();
        let has_number = |row: &[String]| row.iter().take(SAMPLE_CELLS).any(|cell| is_numeral(cell));
        let is_clean = |row: &[String]| has_number(row) && !row.iter().take(SAMPLE_CELLS).any(|cell| is_unsplit(cell));
        let clean: Vec<_> = rows.iter().filter(|row| row.len() > 1 && is_clean(row)).collect();
        let mut counts = BTreeMap::new();
        for row in &clean[..clean.len().saturating_sub(1)] {
            *counts.entry(row.len()).or_insert(0) += 2;
        }
        let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
        let (length, count) = commonest.or(clean.first().map(|row| (row.len(), 0))).unwrap_or_default();
        let has_header = rows.iter().any(|row| !has_number(row) && (row.len() == length || row.len() + 1 == length));
        let is_last_row_full = clean.last().is_some_and(|row| row.len() == length);
        Fit { rows: count + usize::from(!clean.is_empty()), has_header, is_last_row_full }
    }
}

/// Whether a cell is several costs that another separator would part, or one with a separator stuck to it.
fn is_unsplit(cell: &str) -> bool {
    let is_cost = |token: &str| is_numeral(token) || is_forbidden_mark(token);
    let tokens = || cell.split([' ', '\t', ',', ';', '|']);
    let has_separator = cell.contains(['\t', ';', '|']) || cell.ends_with(',');
    !is_cost(cell) && tokens().filter(|token| is_cost(token)).nth(usize::from(!has_separator)).is_some()
}
