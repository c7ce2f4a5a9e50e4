//! What one column holds. A cell is stored as its number, or as a NaN that carries the place of its word.

use super::date::{self, Trend};
use super::number::{self, Signs};
use super::sample::{is_absent, is_absent_number};
use crate::data::MAX_CLASSES;

/// Room for every class, and for marks of missing values and other spellings beside them.
const MAX_WORDS: usize = 2 * MAX_CLASSES;
const QUIET_NAN: u64 = 0x7ff8 << 48;
/// A cell with nothing in it.
pub const EMPTY: f64 = word_cell(MAX_WORDS + 1);
/// A word that came after the list was full.
const UNLISTED: f64 = word_cell(MAX_WORDS);

const fn word_cell(place: usize) -> f64 {
    f64::from_bits(QUIET_NAN | place as u64)
}

pub fn word_place(cell: f64) -> usize {
    cell.to_bits() as u16 as usize
}

pub struct Word {
    pub text: String,
    pub count: usize,
    /// Whether it stands for a missing value.
    pub absent: bool,
    date: Option<date::Moment>,
}

#[derive(Default)]
pub struct Column {
    /// Empty where it has none.
    pub name: String,
    pub signs: Signs,
    /// How many cells are numbers, and how many of those carry `unit`.
    pub numbers: usize,
    pub measures: usize,
    pub unit: String,
    pub words: Vec<Word>,
    /// The places of `words`, sorted by their text.
    order: Vec<usize>,
    pub unlisted: usize,
    pub dates: usize,
    pub trend: Trend,
}

impl Column {
    pub fn named(name: String) -> Self {
        Self { name, ..Self::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, cell: &[u8]) -> f64 {
        let Some((value, signs)) = number::plain(cell) else { return self.add_other(cell) };
        self.numbers += 1;
        self.signs |= signs;
        value
    }

    #[inline(never)]
    fn add_other(&mut self, cell: &[u8]) -> f64 {
        let text = std::str::from_utf8(cell).unwrap_or("");
        if text.is_empty() {
            return EMPTY;
        }
        if self.search(text).is_err()
            && let Some(number) = number::written(text, 0)
            && (number.unit.is_empty() || self.measures == 0 || number.unit == self.unit)
        {
            if !number.unit.is_empty() {
                self.measures += 1;
                self.unit = number.unit;
            }
            self.numbers += 1;
            self.signs |= number.signs;
            return number.value;
        }
        let cell = self.add_word(text);
        if let Some(moment) =
            self.words.get(word_place(cell)).map_or_else(|| date::moment(text), |word| word.date)
        {
            self.dates += 1;
            self.trend.add(moment);
        }
        cell
    }

    fn search(&self, text: &str) -> Result<usize, usize> {
        self.order.binary_search_by(|&place| self.words[place].text.as_str().cmp(text))
    }

    pub fn add_word(&mut self, text: &str) -> f64 {
        let place = match self.search(text) {
            Ok(rank) => self.order[rank],
            Err(_) if self.words.len() == MAX_WORDS => {
                self.unlisted += 1;
                return if is_absent(text) { EMPTY } else { UNLISTED };
            }
            Err(rank) => {
                self.order.insert(rank, self.words.len());
                self.words.push(Word {
                    text: text.into(),
                    count: 0,
                    absent: is_absent(text),
                    date: date::moment(text),
                });
                self.words.len() - 1
            }
        };
        self.words[place].count += 1;
        word_cell(place)
    }

    pub fn has_word(&self, text: &str) -> bool {
        self.search(text).is_ok()
    }

    /// Once all is read: among numbers and dates, more words stand for a missing value.
    pub fn finish(&mut self) {
        let others = self.words.iter().filter(|word| !is_absent_number(&word.text));
        if self.numbers + 2 * self.dates > others.map(|word| word.count).sum() {
            self.words.iter_mut().for_each(|word| word.absent = is_absent_number(&word.text));
        }
    }

    /// How many cells are words that stand for something, and how many different words those are.
    pub fn texts(&self) -> (usize, usize) {
        let present = self.words.iter().filter(|word| !word.absent);
        present.fold((self.unlisted, self.unlisted), |(cells, words), word| (cells + word.count, words + 1))
    }

    pub fn filled(&self) -> usize {
        self.numbers + self.texts().0
    }

    #[inline(always)]
    pub fn lacks(&self, cell: f64) -> bool {
        cell.is_nan()
            && self.words.get(word_place(cell)).map_or(word_place(cell) > MAX_WORDS, |word| word.absent)
    }
}
