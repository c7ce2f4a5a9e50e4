//! The records of separated text, one at a time, from any place in it.

use super::spelling::tidied;
use crate::error::{Error, Result};
use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub const MAX_COLUMNS: usize = 100_000;
const LONGEST_RECORD: usize = 1 << 22;

pub fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<()> {
    list.try_reserve_exact(more).map_err(|_| Error::new("out-of-memory"))
}

pub struct Records<'a> {
    pub text: &'a [u8],
    reader: Reader,
    /// Where the present record starts in `text`, and where the next is looked for.
    pub start: usize,
    pub end: usize,
    /// How many cells the present record has.
    pub count: usize,
    contents: Vec<u8>,
    /// Zero, then where each cell ends in `contents`.
    bounds: Vec<usize>,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a [u8], delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { text, reader, start: 0, end: 0, count: 0, contents: vec![0; 1024], bounds: vec![0; 64] }
    }

    pub fn seek(&mut self, offset: usize) {
        self.reader.reset();
        self.end = offset;
    }

    /// Makes the record that starts at `offset` the present one.
    pub fn read_at(&mut self, offset: usize) -> Result<bool> {
        self.seek(offset);
        self.advance()
    }

    /// Moves to the next record that holds anything. False at the end of the text.
    pub fn advance(&mut self) -> Result<bool> {
        while self.read()? {
            let shows = |column| match self.cell(column) {
                [] => false,
                [b'!'..=b'~', ..] => true,
                _ => !tidied(self.text(column)).is_empty(),
            };
            if (0..self.count).any(shows) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn read(&mut self) -> Result<bool> {
        while matches!(self.text.get(self.end), Some(b'\r' | b'\n')) {
            self.end += 1;
        }
        (self.start, self.count) = (self.end, 0);
        let mut length = 0;
        while self.start < self.text.len() {
            // The last line may lack its end. If one does not close it, a quote is still open.
            let rest = &self.text[self.end..];
            let input = if rest.is_empty() { b"\n" } else { rest };
            let (result, taken, written, cells) = self.reader.read_record(
                input,
                &mut self.contents[length..],
                &mut self.bounds[1 + self.count..],
            );
            self.end += taken.min(rest.len());
            length += written;
            self.count += cells;
            Error::check_limit("columns", self.count, MAX_COLUMNS)?;
            match result {
                ReadRecordResult::Record => return Ok(true),
                ReadRecordResult::OutputEndsFull => self.bounds.resize(self.bounds.len() * 2, 0),
                ReadRecordResult::OutputFull if length < LONGEST_RECORD => {
                    self.contents.resize(length * 2, 0)
                }
                ReadRecordResult::OutputFull => return Err(self.refuse("long-line")),
                _ if !rest.is_empty() => {}
                _ if length == 0 => break,
                _ => return Err(self.refuse("open-quote")),
            }
        }
        Ok(false)
    }

    /// Without outer spaces, and empty past the end of the record.
    #[inline(always)]
    pub fn cell(&self, column: usize) -> &[u8] {
        if column >= self.count {
            return &[];
        }
        match &self.contents[self.bounds[column]..self.bounds[column + 1]] {
            cell @ ([b'!'..=u8::MAX, .., b'!'..=u8::MAX] | [b'!'..=u8::MAX]) => cell,
            cell => cell.trim_ascii(),
        }
    }

    pub fn text(&self, column: usize) -> &str {
        std::str::from_utf8(self.cell(column)).unwrap_or("")
    }

    /// The present record as it is written.
    pub fn source(&self) -> &'a [u8] {
        self.text[self.start..self.end].trim_ascii_end()
    }

    /// How many lines end between two places.
    pub fn lines_between(&self, from: usize, to: usize) -> usize {
        let ends = |&at: &usize| {
            self.text[at] == b'\n' || self.text[at] == b'\r' && self.text.get(at + 1) != Some(&b'\n')
        };
        (from..to).filter(ends).count()
    }

    /// Counted from 1, as an editor shows it.
    pub fn line_at(&self, offset: usize) -> usize {
        1 + self.lines_between(0, offset)
    }

    /// An error, or a note, that names the line of the present record.
    #[cold]
    pub fn refuse(&self, code: &'static str) -> Error {
        Error::new(code).with("line", self.line_at(self.start))
    }
}
