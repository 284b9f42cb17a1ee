//! Rows whose cells one character separates, with CSV's quotation marks.

use std::borrow::Cow;
use std::ops::Range;

#[inline]
pub fn split_row(text: &str, separator: u8, mut emit: impl FnMut(Range<usize>, &str)) -> usize {
    let bytes = text.as_bytes();
    let ends_cell = |byte: &u8| *byte == separator || *byte == b'\n' || *byte == b'\r';
    let end_from = |from: usize| from + bytes[from..].iter().position(ends_cell).unwrap_or(bytes.len() - from);
    let mut start = 0;
    loop {
        let mut end = end_from(start);
        if let [b'-'..=b'9', .., b'0'..=b'9'] | [b'0'..=b'9'] = bytes[start..end] {
            emit(start..end, &text[start..end]);
        } else {
            start = end - text[start..end].trim_start().len();
            while separator == b'|' && text[start..end].ends_with('\\') && bytes.get(end) == Some(&b'|') {
                end = end_from(end + 1);
            }
            // Quotation marks count only if they enclose the whole cell.
            let closed = quoted_length(&text[start..]).map(|length| start + length);
            let closed = closed.filter(|&closed| text[closed..end_from(closed)].trim().is_empty());
            end = closed.map_or(end, end_from);
            let cell = text[start..end].trim_end();
            let content = match closed {
                Some(_) => unquoted(cell),
                None if separator == b'|' => without_markdown(cell),
                None => cell.into(),
            };
            emit(start..start + cell.len(), &content);
        }
        match bytes[end..] {
            [] => return end,
            [b'\r', b'\n', ..] => return end + 2,
            [b'\r' | b'\n', ..] => return end + 1,
            _ => start = end + 1,
        }
    }
}

/// The last line break outside quotation marks; or the very last, if a stray mark leaves none.
pub fn last_row_end(text: &[u8]) -> Option<usize> {
    let quotes = |text: &[u8]| memchr::memchr_iter(b'"', text).count();
    let (mut end, mut quotes_before) = (text.len(), quotes(text));
    let mut breaks = memchr::memrchr2_iter(b'\n', b'\r', text);
    let outside = breaks.find(|&found| {
        quotes_before -= quotes(&text[found..end]);
        end = found;
        quotes_before % 2 == 0
    });
    outside.or_else(|| memchr::memrchr2(b'\n', b'\r', text))
}

/// The length of the quotation that the text opens with, in which `""` is one mark.
pub fn quoted_length(text: &str) -> Option<usize> {
    let mut rest = text.strip_prefix('"')?;
    loop {
        rest = &rest[rest.find('"')? + 1..];
        match rest.strip_prefix('"') {
            Some(after_pair) => rest = after_pair,
            None => return Some(text.len() - rest.len()),
        }
    }
}

/// The content of a whole quotation.
pub fn unquoted(quotation: &str) -> Cow<'_, str> {
    let content = quotation[1..quotation.len() - 1].trim();
    if content.contains('"') { content.replace("\"\"", "\"").into() } else { content.into() }
}

fn without_markdown(mut cell: &str) -> Cow<'_, str> {
    for mark in ["**", "__", "*", "`", "$"] {
        let inner = cell.strip_prefix(mark).and_then(|cell| cell.strip_suffix(mark));
        match inner.filter(|inner| !inner.is_empty()) {
            Some(formula) if mark == "$" => return super::latex::plain(formula).into(),
            inner => cell = inner.unwrap_or(cell),
        }
    }
    if cell.contains('\\') {
        cell.replace("\\|", "|").replace("\\*", "*").replace("\\$", "$").into()
    } else {
        cell.into()
    }
}
