//! What is to be solved: the settings made definite for one table, and the machines that it needs.

use super::kernel::Kernel;
use crate::prelude::*;
use crate::statistics::{mean, squared_distance};

/// The time grows with the square of the rows, or faster.
const MAX_ROWS: usize = 10_000;
const MAX_CELLS: usize = 8_000_000;
pub const MAX_CLASSES: usize = 100;

#[derive(Clone, Default)]
pub struct Problem {
    pub kernel: Kernel,
    pub cost: f64,
    pub tolerance: f64,
    /// In the user's units; `None` for the default.
    epsilon: Option<f64>,
    /// Whether the machines tell two sides apart, as against fitting numbers.
    pub separates: bool,
    /// Changes with the rows, and with any setting that changes the solution.
    pub fingerprint: u64,
}

/// The rows that one machine learns from, and what it should answer.
pub struct Task {
    pub rows: Vec<usize>,
    pub targets: Vec<f64>,
    /// Errors up to this cost nothing.
    pub epsilon: f64,
}

/// Each pair of classes, as [the negative side, the positive side].
pub fn pairs(classes: usize) -> Vec<[usize; 2]> {
    let mut pairs = Vec::new();
    for first in 0..classes {
        pairs.extend((first + 1..classes).map(|second| [first, second]));
    }
    pairs
}

impl Problem {
    pub fn new(settings: &Settings, data: &Samples) -> Result<Self> {
        Error::check_limit("kernel-rows", data.rows(), MAX_ROWS)?;
        Error::check_limit("cells", data.inputs.cells.len(), MAX_CELLS)?;
        Error::check_limit("classes", data.class_count, MAX_CLASSES)?;
        Error::check_limit("targets", data.targets.columns, MAX_CLASSES)?;
        let mut spread = 0.0;
        for input in 0..data.inputs.columns {
            let column = data.inputs.column(input);
            spread += squared_distance(&column, &vec![mean(&column); column.len()]) / column.len() as f64;
        }
        let kernel = Kernel::read(settings.values().named("options"), 1.0 / spread.max(1e-300))?;
        if !(spread.is_finite() && data.inputs.iter_rows().all(|row| kernel.own(row) < 1e100)) {
            return Err(Error::new("unsolvable"));
        }
        let unscaled = data.scaling.targets.unit(0) == 1.0 && data.scaling.targets.offset(0) == 0.0;
        let signs = data.targets.columns == 1 && data.targets.cells.iter().all(|target| target.abs() == 1.0);
        let mut problem = Self {
            kernel,
            cost: settings.number("C"),
            tolerance: settings.number("tolerance"),
            epsilon: settings.maybe("epsilon"),
            separates: data.class_count > 0 || unscaled && signs,
            fingerprint: 0,
        };
        problem.fingerprint = problem.fingerprint_with(data);
        Ok(problem)
    }

    /// Never zero, and small enough for JSON to hold exactly.
    pub fn fingerprint_with(&self, data: &Samples) -> u64 {
        let own = [self.cost, self.tolerance, self.epsilon.unwrap_or(-1.0)];
        let mut hash = 0u64;
        for numbers in [&own[..], &self.kernel.numbers(), &data.inputs.cells, &data.targets.cells] {
            for number in numbers {
                hash = (hash.rotate_left(29) ^ number.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ 1;
            }
        }
        (hash >> 12) + 1
    }

    /// The task of the machine for a `pair` of classes, or else for the target `column`.
    pub fn task(&self, data: &Samples, pair: Option<[usize; 2]>, column: usize) -> Task {
        let room = data.rows();
        let mut task =
            Task { rows: Vec::with_capacity(room), targets: Vec::with_capacity(room), epsilon: 0.0 };
        let (mut least, mut most) = (f64::INFINITY, f64::NEG_INFINITY);
        for (row, targets) in data.targets.iter_rows().enumerate() {
            let target =
                pair.map_or_else(|| targets[column], |[first, second]| targets[second] - targets[first]);
            if pair.is_none() || target != 0.0 {
                task.rows.push(row);
                task.targets.push(target);
                (least, most) = (least.min(target), most.max(target));
            }
        }
        if !self.separates {
            let given = self.epsilon.map(|epsilon| epsilon / data.scaling.targets.unit(column));
            task.epsilon = given.unwrap_or((most - least) / 100.0);
        }
        task
    }

    /// The hinge loss, or the squared error.
    pub fn loss(&self, target: f64, answer: f64) -> f64 {
        if self.separates { (1.0 - target * answer).max(0.0) } else { (target - answer) * (target - answer) }
    }
}
