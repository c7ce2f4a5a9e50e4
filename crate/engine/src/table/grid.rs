//! Every cell of the table's body, read in one pass.

use super::column::{Column, EMPTY};
use super::layout::Layout;
use super::number::{self, SPELLED, Signs};
use super::records::{Records, reserve};
use super::sample::{Cell, Shape};
use super::spelling::{folded, is_among, whole_name};
use crate::error::{Error, Result};
use crate::matrix::{MAX_CELLS, Matrix};

const MAX_WORDS: usize = 1_000_000;
/// Enough to tell how long the rows are.
const FIRST_CELLS: usize = 20_000;
const LONGEST_FOOTER: usize = 12;
const SUMMARIES: &str = "total|totals|grand total|sum|mean|average|avg|std|sd|min|max|median|summe|gesamt|合计|总计|总和|平均|平均值|均值|标准差|最大值|最小值|合計|總計|總和|標準差";

pub struct Grid<'a> {
    pub records: Records<'a>,
    pub columns: Vec<Column>,
    pub cells: Matrix,
    /// Where each row starts in the text.
    pub starts: Vec<usize>,
    pub named: bool,
    pub notes: Vec<Error>,
}

/// A second look at the numbers of a column.
#[derive(Clone, Copy)]
pub enum Revision {
    /// They are names of classes.
    Words,
    /// This is their decimal mark.
    Mark(Signs),
}

impl<'a> Grid<'a> {
    /// `missing` holds the user's own marks for a missing value.
    pub fn read(records: Records<'a>, layout: Layout, spaced: bool, missing: &[String]) -> Result<Self> {
        let width = layout.names.len();
        let mut grid = Self {
            records,
            columns: layout.names.into_iter().map(Column::named).collect(),
            cells: Matrix { columns: width, ..Matrix::default() },
            starts: Vec::new(),
            named: layout.header.is_some(),
            notes: layout.notes,
        };
        let mut header: &[u8] = &[];
        if let Some(start) = layout.header {
            grid.records.read_at(start)?;
            header = grid.records.source();
        }
        grid.records.seek(layout.body);
        while grid.records.advance()? {
            // Files that were joined repeat their header, and programs may write comments between rows of numbers.
            let is_comment = matches!(grid.records.source(), [b'#' | b'%', b' ', ..])
                && grid.columns[0].words.len() <= grid.columns[0].numbers;
            if grid.records.source() == header || is_comment {
                continue;
            }
            if grid.is_footer()? {
                grid.notes.push(grid.records.refuse("footer"));
                break;
            }
            grid.add_row(spaced, missing)?;
        }
        if grid.starts.is_empty() {
            return Err(Error::new("header-only"));
        }
        grid.columns.iter_mut().for_each(Column::finish);
        Ok(grid)
    }

    fn add_row(&mut self, spaced: bool, missing: &[String]) -> Result<()> {
        let width = self.columns.len();
        if (width..self.records.count).any(|column| !self.records.cell(column).is_empty()) {
            return Err(self
                .records
                .refuse("extra-cell")
                .with("found", self.records.count)
                .with("expected", width));
        }
        self.make_room()?;
        self.starts.push(self.records.start);
        self.cells.cells.resize(self.starts.len() * width, EMPTY);
        self.cells.rows += 1;
        // Between spaces, nothing shows which cell of a short row is the missing one.
        if spaced && self.records.count < width {
            return Ok(());
        }
        let row = self.cells.row_mut(self.starts.len() - 1);
        for (index, (column, stored)) in self.columns.iter_mut().zip(row).enumerate() {
            let cell = self.records.cell(index);
            if missing.is_empty() || !missing.iter().any(|mark| mark.as_bytes() == cell) {
                *stored = column.add(cell);
            }
        }
        Ok(())
    }

    /// Reserves what the rest of the text seems to need, since doubling would waste scarce memory.
    fn make_room(&mut self) -> Result<()> {
        let (rows, width) = (self.starts.len(), self.columns.len());
        if rows % (1 + 100_000 / width) == 0 {
            Error::check_limit(
                "words",
                self.columns.iter().map(|column| column.words.len()).sum(),
                MAX_WORDS,
            )?;
        }
        if rows < self.starts.capacity() {
            return Ok(());
        }
        Error::check_limit("cells", (rows + 1) * width, MAX_CELLS)?;
        let (text, start) = (self.records.text, self.records.start);
        let rest =
            self.starts.first().map_or(0.0, |first| (text.len() - start) as f64 / (start - first) as f64);
        let least = rows / 8 + 1 + FIRST_CELLS / width;
        let more = ((rows as f64 * rest * 1.1) as usize).max(least).min(MAX_CELLS / width - rows);
        reserve(&mut self.starts, more)?;
        reserve(&mut self.cells.cells, more * width)
    }

    /// Whether this record is a total, or a remark alone on its line.
    fn is_remark(&self) -> bool {
        let records = &self.records;
        let mut filled = (0..records.count).filter(|&column| !records.cell(column).is_empty());
        let Some(first) = filled.next().filter(|&first| number::plain(records.cell(first)).is_none()) else {
            return false;
        };
        let (text, column) = (records.text(first), self.columns.get(first));
        if column.is_some_and(|column| column.has_word(text)) {
            return false;
        }
        let alone = filled.next().is_none() && self.columns.len() > 1;
        let is_summary = || is_among(folded(text).trim_end_matches(':'), SUMMARIES);
        (alone
            || text.starts_with(['#', '`']) && column.is_some_and(|column| column.numbers > 0)
            || is_summary())
            && Cell::new(text).shape == Shape::Word
    }

    /// Whether nothing but totals and remarks is left.
    fn is_footer(&mut self) -> Result<bool> {
        if self.starts.is_empty() || !self.is_remark() {
            return Ok(false);
        }
        let (start, mut ended) = (self.records.start, false);
        for _ in 0..LONGEST_FOOTER {
            ended = !self.records.advance()?;
            if ended || !self.is_remark() {
                break;
            }
        }
        self.records.read_at(start)?;
        Ok(ended)
    }

    pub fn revise(&mut self, revisions: &[(usize, Revision)]) -> Result<()> {
        for row in 0..self.starts.len() {
            let mut is_read = false;
            for &(index, revision) in revisions {
                let (column, cell) = (&mut self.columns[index], &mut self.cells[(row, index)]);
                if cell.is_nan() {
                    continue;
                }
                let is_code = matches!(revision, Revision::Words) && column.signs & SPELLED == 0;
                if let Some(name) = is_code.then(|| whole_name(*cell)).flatten() {
                    *cell = column.add_word(&name);
                    continue;
                }
                is_read = is_read || self.records.read_at(self.starts[row])?;
                let text = self.records.text(index);
                *cell = match revision {
                    Revision::Words => column.add_word(text),
                    Revision::Mark(mark) => number::written(text, mark).map_or(*cell, |number| number.value),
                };
            }
        }
        Ok(())
    }

    /// The column's name, or else its position from 1.
    pub fn title(&self, column: usize) -> String {
        let name = &self.columns[column].name;
        if name.is_empty() { (column + 1).to_string() } else { name.clone() }
    }

    /// An error, or a note, that names a column.
    #[cold]
    pub fn about(&self, code: &'static str, column: usize) -> Error {
        Error::new(code).with("name", self.title(column))
    }

    /// An error that names the first cell of `column` whose stored value and text are `at_fault`.
    #[cold]
    pub fn blame(
        &mut self,
        code: &'static str,
        column: usize,
        at_fault: &dyn Fn(&Column, f64, &str) -> bool,
    ) -> Error {
        for row in 0..self.starts.len() {
            let (own, cell) = (&self.columns[column], self.cells[(row, column)]);
            if self.records.read_at(self.starts[row]).is_ok()
                && at_fault(own, cell, self.records.text(column))
            {
                break;
            }
        }
        let error = self.records.refuse(code).with("name", self.title(column)).with("position", column);
        error.with("value", self.records.text(column))
    }
}
