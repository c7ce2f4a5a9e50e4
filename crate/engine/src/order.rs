//! The order in which rows are presented. It depends only on the seed and the epoch, so two numbers save it.

use crate::error::Result;
use crate::matrix::MAX_CELLS;
use crate::random::Random;
use crate::value::{Field, Value};

/// Keeps the shuffles' purposes clear of the small numbers that models use.
const SHUFFLE: u64 = 1 << 60;

#[derive(Clone, Debug, Default)]
pub struct Order {
    seed: u64,
    shuffle: bool,
    rows: Vec<usize>,
    /// Whole passes made.
    pub epoch: u64,
    /// Rows presented in this pass.
    pub cursor: usize,
}

impl Order {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Call from `Model::prepare`. A pass that the new rows cannot go on with starts again.
    pub fn prepare(&mut self, rows: usize, shuffle: bool) {
        self.shuffle = shuffle;
        self.rows.resize(rows, 0);
        if self.cursor >= rows {
            self.cursor = 0;
        }
        self.arrange();
    }

    fn arrange(&mut self) {
        for (place, row) in self.rows.iter_mut().enumerate() {
            *row = place;
        }
        if self.shuffle {
            Random::new(self.seed, SHUFFLE + self.epoch).shuffle(&mut self.rows);
        }
    }

    /// The rows still to come in this pass.
    pub fn remaining(&self) -> &[usize] {
        &self.rows[self.cursor..]
    }

    /// Moves past `count` rows, and tells whether that ended the pass.
    pub fn pass(&mut self, count: usize) -> bool {
        self.cursor += count;
        let ended = self.cursor >= self.rows.len();
        if ended {
            self.cursor = 0;
            self.epoch += 1;
            if self.shuffle {
                self.arrange();
            }
        }
        ended
    }

    /// The next row, and whether it ends the pass.
    pub fn next_row(&mut self) -> (usize, bool) {
        (self.rows[self.cursor], self.pass(1))
    }

    pub fn save(&self) -> Value {
        Value::record().with("epoch", self.epoch).with("cursor", self.cursor)
    }

    pub fn restore(&mut self, saved: Field) -> Result<()> {
        self.epoch = saved.get("epoch").counter()?;
        self.cursor = saved.get("cursor").index(MAX_CELLS)?;
        Ok(())
    }
}
