//! A file, pipe or paste: read once as a stream, and looked at again only to count or to quote.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;
use super::error::Excerpt;
use super::grid::too_many_cells;
use super::save::extension;
use crate::problem::MAX_CELLS;

/// This much of an input is kept, to tell its format and to quote a pipe.
const HEAD_BYTES: u64 = 1 << 20;

pub(super) struct Input {
    name: String,
    head: Arc<[u8]>,
    rest: Box<dyn Read>,
    /// The path and length of a regular file.
    file: Option<(PathBuf, u64)>,
    encoding: Option<&'static Encoding>,
}

/// A format, as told by the first bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Json,
    Npy,
    Sheet,
    Image,
    Text,
}

impl Input {
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self, ReadError> {
        let is_stdin = path == Path::new("-");
        let name = if is_stdin { "standard input".into() } else { path.to_string_lossy() };
        let open = || -> io::Result<Self> {
            let (mut rest, file): (Box<dyn Read>, _) = if is_stdin {
                (Box::new(io::stdin()), None)
            } else {
                let file = File::open(path)?;
                let metadata = file.metadata()?;
                (Box::new(file), metadata.is_file().then(|| (path.to_owned(), metadata.len())))
            };
            let mut head = Vec::new();
            rest.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
            // A terminal would wait for a second end of input.
            let rest = if (head.len() as u64) < HEAD_BYTES { Box::new(io::empty()) } else { rest };
            Ok(Input { name: name.to_string(), head: head.into(), rest, file, encoding })
        };
        open().map_err(|error| ReadError::from(error).in_file(&name))
    }

    pub fn from_bytes(name: &str, bytes: &[u8], encoding: Option<&'static Encoding>) -> Self {
        let (name, head) = (name.to_owned(), bytes.into());
        Input { name, head, rest: Box::new(io::empty()), file: None, encoding }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    /// The length in bytes, if it can be known before reading.
    pub fn length(&self) -> Option<u64> {
        self.file.as_ref().map(|(_, length)| *length)
    }

    pub fn content(&self) -> Content {
        match &*self.head {
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Content::Npy,
            [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Content::Sheet,
            [0x89, b'P', b'N', b'G', ..] | [b'P', b'2' | b'3' | b'5' | b'6', b'\n' | b'\r', ..] => Content::Image,
            // In a table, "P2 3 4" is a labelled row.
            [b'P', b'1'..=b'6', ..]
                if matches!(extension(self.name.as_ref()).as_str(), "pgm" | "pbm" | "ppm" | "pnm") =>
            {
                Content::Image
            }
            _ => {
                let text = BufReader::new(self.decoded(&*self.head));
                let mut marks = text.bytes().map_while(Result::ok).filter(|byte| !byte.is_ascii_whitespace());
                // "{{" opens a matrix in C or Mathematica.
                let is_object = marks.next() == Some(b'{') && marks.next() != Some(b'{');
                if is_object { Content::Json } else { Content::Text }
            }
        }
    }

    /// The bytes from the start. Only the first call gets more than the head.
    pub fn bytes(&mut self) -> impl Read + use<> {
        Cursor::new(self.head.clone()).chain(std::mem::replace(&mut self.rest, Box::new(io::empty())))
    }

    /// [`Self::bytes`] as UTF-8, which the caller validates.
    pub fn text(&mut self) -> impl Read + use<> {
        let bytes = self.bytes();
        self.decoded(bytes)
    }

    /// The text again: all of a regular file, or the head of a pipe.
    pub fn text_again(&self) -> impl BufRead + use<> {
        let bytes: Box<dyn Read> = match self.file.as_ref().and_then(|(path, _)| File::open(path).ok()) {
            Some(file) => Box::new(file),
            None => Box::new(Cursor::new(self.head.clone())),
        };
        BufReader::with_capacity(1 << 16, self.decoded(bytes))
    }

    /// Refuses a file with too many numbers by counting them, far faster than they could be parsed.
    /// A number starts with a digit or a minus after a byte for which `separates` holds; the count
    /// starts again after each `restart`.
    pub fn check_count(&self, spare: usize, restart: u8, separates: impl Fn(u8) -> bool) -> Result<(), ReadError> {
        if self.length().is_none_or(|length| length < 2 * MAX_CELLS as u64) {
            return Ok(());
        }
        let starts_number = |before: u8, byte: u8| separates(before) & (byte.is_ascii_digit() | (byte == b'-'));
        let (mut text, mut count, mut before) = (self.text_again(), 0, b'\n');
        while let block @ [_, ..] = text.fill_buf()? {
            let length = memchr::memchr(restart, block).map_or(block.len(), |found| found + 1);
            let pairs = block[..length].iter().zip(&block[1..length]);
            count += pairs.map(|(&before, &byte)| u32::from(starts_number(before, byte))).sum::<u32>() as usize;
            count += usize::from(starts_number(before, block[0]));
            if count > MAX_CELLS + spare {
                return Err(too_many_cells());
            }
            before = block[length - 1];
            count = if before == restart { 0 } else { count };
            text.consume(length);
        }
        Ok(())
    }

    /// The line that holds these bytes of the text, if it can still be had.
    pub fn excerpt(&self, fault: Range<u64>) -> Option<Excerpt> {
        const CONTEXT: u64 = 200;
        let mut text = self.text_again();
        let from = fault.start.saturating_sub(CONTEXT);
        let mut skipped = text.by_ref().take(from);
        let mut breaks = [0, 0];
        let mut count = |text: &[u8]| {
            breaks = [(0, b'\n'), (1, b'\r')].map(|(kind, end)| breaks[kind] + memchr::memchr_iter(end, text).count());
        };
        while let Ok(block @ [_, ..]) = skipped.fill_buf() {
            count(block);
            let length = block.len();
            skipped.consume(length);
        }
        let mut window = Vec::new();
        text.take(2 * CONTEXT).read_to_end(&mut window).ok()?;
        let (before, rest) = window.split_at_checked((fault.start - from) as usize)?;
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let rest = rest.split(is_break).next()?;
        let (fault, after) = rest.split_at(rest.len().min((fault.end - fault.start) as usize));
        count(before);
        let [before, fault, after] = [before.rsplit(is_break).next()?, fault, after].map(String::from_utf8_lossy);
        Some(Excerpt::new(1 + breaks[0].max(breaks[1]), &before, &fault, &after))
    }

    fn decoded<R: Read>(&self, bytes: R) -> impl Read + use<R> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.encoding).bom_override(true).strip_bom(true).utf8_passthru(true).build(bytes)
    }
}

/// The refusal of bytes that are not text.
pub(super) fn not_utf8() -> ReadError {
    ReadError::new("this is not UTF-8 text").help("name its encoding, as in --encoding windows-1252")
}
