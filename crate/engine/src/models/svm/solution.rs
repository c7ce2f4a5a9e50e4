//! The trained machines, f(x) = Σ βᵢK(xᵢ, x) + b, and their vote.

use super::kernel::Kernel;
use super::problem::{MAX_CLASSES, pairs};
use crate::matrix::MAX_CELLS;
use crate::prelude::*;
use neuroslate_kernels::{Panels, add_scaled, dot};

#[derive(Clone, Default)]
pub struct Machine {
    /// The training rows that are its support vectors, in rising order.
    pub rows: Vec<usize>,
    pub coefficients: Vec<f64>,
    pub bias: f64,
    /// Summed over the rows that it was trained on.
    pub loss: f64,
}

#[derive(Clone, Default)]
pub struct Solution {
    pub kernel: Kernel,
    pub inputs: usize,
    /// Zero where each machine fits one target.
    pub classes: usize,
    pub machines: Vec<Machine>,
    /// The training rows that any machine keeps, in rising order.
    rows: Vec<usize>,
    vectors: Panels,
    /// For each machine, where its rows are among the `vectors`.
    places: Vec<Vec<usize>>,
}

impl Solution {
    pub fn empty(kernel: Kernel, data: &Samples) -> Self {
        let (inputs, classes) = (data.inputs.columns, data.class_count);
        let count = if classes > 0 { pairs(classes).len() } else { data.targets.columns };
        let machines = vec![Machine::default(); count];
        let mut solution = Self { kernel, inputs, classes, machines, ..Self::default() };
        solution.gather(&data.inputs);
        solution
    }

    /// Copies the support vectors out of the training rows.
    pub fn gather(&mut self, inputs: &Matrix) {
        let mut kept = vec![false; inputs.rows];
        for &row in self.machines.iter().flat_map(|machine| &machine.rows) {
            kept[row] = true;
        }
        self.rows = (0..inputs.rows).filter(|&row| kept[row]).collect();
        self.vectors = Panels::new(&inputs.cells, self.inputs, &self.rows);
        self.locate();
    }

    /// Tells whether every machine's rows are there.
    fn locate(&mut self) -> bool {
        self.places.clear();
        self.machines.iter().all(|machine| {
            self.places
                .push(machine.rows.iter().filter_map(|row| self.rows.binary_search(row).ok()).collect());
            self.places[self.places.len() - 1].len() == machine.rows.len()
        })
    }

    pub fn last_row(&self) -> usize {
        self.rows.last().copied().unwrap_or(0)
    }

    /// f(x): a row for each row of `inputs`, and a column for each machine.
    pub fn decisions(&self, inputs: &Matrix) -> Result<Matrix> {
        let mut decisions = Matrix::zeros(inputs.rows, self.machines.len())?;
        let mut similarities = vec![0.0; Panels::padded(self.rows.len())];
        for (row, point) in inputs.iter_rows().enumerate() {
            self.kernel.row(&self.vectors, point, &mut similarities);
            for ((decision, machine), places) in
                decisions.row_mut(row).iter_mut().zip(&self.machines).zip(&self.places)
            {
                let terms = places.iter().zip(&machine.coefficients);
                let sum = if places.len() == self.rows.len() {
                    dot(&machine.coefficients, &similarities)
                } else {
                    terms.map(|(&place, coefficient)| coefficient * similarities[place]).sum()
                };
                *decision = sum + machine.bias;
            }
        }
        Ok(decisions)
    }

    /// With more than two classes, each gets its votes, and under a third of a vote more or less to break ties.
    pub fn vote(&self, decisions: Matrix) -> Result<Matrix> {
        if self.classes <= 2 {
            return Ok(decisions);
        }
        let (mut votes, pairs) = (Matrix::zeros(decisions.rows, self.classes)?, pairs(self.classes));
        let mut leads = vec![0.0; self.classes];
        for (row, decisions) in decisions.iter_rows().enumerate() {
            for (pair, &decision) in pairs.iter().zip(decisions) {
                votes[(row, pair[usize::from(decision > 0.0)])] += 1.0;
                leads[pair[0]] -= decision;
                leads[pair[1]] += decision;
            }
            for (votes, lead) in votes.row_mut(row).iter_mut().zip(&mut leads) {
                *votes += *lead / (3.0 * (lead.abs() + 1.0));
                *lead = 0.0;
            }
        }
        Ok(votes)
    }

    /// Each machine's answer for one scaled point, and what each of its support vectors added.
    pub fn explain(&self, point: &Matrix) -> Result<Value> {
        let mut similarities = vec![0.0; Panels::padded(self.rows.len())];
        self.kernel.row(&self.vectors, &point.cells, &mut similarities);
        let (decisions, pairs, mut machines) = (self.decisions(point)?, pairs(self.classes), Vec::new());
        for (index, (machine, places)) in self.machines.iter().zip(&self.places).enumerate() {
            let mut terms = machine.coefficients.clone();
            terms.iter_mut().zip(places).for_each(|(term, &place)| *term *= similarities[place]);
            let entry = Value::record().with("classes", pairs.get(index).map(|pair| &pair[..]));
            let entry = entry.with("decision", decisions.cells[index]).with("b", machine.bias);
            machines.push(entry.with("rows", &machine.rows[..]).with("terms", terms));
        }
        Ok(Value::record().with("outputs", self.vote(decisions)?.cells).with("machines", machines))
    }

    /// For each machine: its rows, with each one's α and y·f(x), and the width of its margin, 2 / |w|.
    pub fn margins(&self, data: &Samples) -> Result<Value> {
        let (decisions, mut machines) = (self.decisions(&data.inputs)?, Vec::new());
        for (index, (machine, pair)) in self.machines.iter().zip(pairs(self.classes)).enumerate() {
            let (mut rows, mut alphas, mut margins, mut length) = (Vec::new(), Vec::new(), Vec::new(), 0.0);
            for (row, class) in data.classes.iter().enumerate().filter(|(_, class)| pair.contains(class)) {
                let coefficient = machine.rows.binary_search(&row).map_or(0.0, |at| machine.coefficients[at]);
                let decision = decisions[(row, index)];
                length += coefficient * (decision - machine.bias);
                rows.push(row);
                alphas.push(coefficient.abs());
                margins.push(if *class == pair[1] { decision } else { -decision });
            }
            let entry =
                Value::record().with("classes", &pair[..]).with("rows", &rows[..]).with("alphas", alphas);
            machines.push(
                entry.with("margins", margins).with("width", (length > 0.0).then(|| 2.0 / length.sqrt())),
            );
        }
        Ok(machines.into())
    }

    pub fn write(&self) -> Value {
        let (pairs, mut machines) = (pairs(self.classes), Vec::new());
        for (index, (machine, places)) in self.machines.iter().zip(&self.places).enumerate() {
            let normal = self.kernel.is_linear().then(|| {
                let mut normal = vec![0.0; self.inputs];
                for (&place, &coefficient) in places.iter().zip(&machine.coefficients) {
                    add_scaled(&mut normal, coefficient, &self.vectors.point(place));
                }
                normal
            });
            machines.push(
                Value::record()
                    .with("classes", pairs.get(index).map(|pair| &pair[..]))
                    .with("rows", &machine.rows[..])
                    .with("coefficients", &machine.coefficients[..])
                    .with("b", machine.bias)
                    .with("w", normal),
            );
        }
        self.kernel
            .write()
            .with("inputCount", self.inputs)
            .with("classCount", self.classes)
            .with("rows", &self.rows[..])
            .with("vectors", Value::list((0..self.rows.len()).map(|place| self.vectors.point(place))))
            .with("machines", machines)
    }

    pub fn read(source: Field) -> Result<Self> {
        source.only(&[
            "kernel",
            "gamma",
            "degree",
            "inputCount",
            "classCount",
            "rows",
            "vectors",
            "machines",
        ])?;
        let rising = |field: Field| {
            let rows = field.wholes(0, MAX_CELLS)?;
            if rows.is_sorted_by(|a, b| a < b) { Ok(rows) } else { Err(field.refuse("not-support-rows")) }
        };
        let (rows, inputs) = (rising(source.get("rows"))?, source.get("inputCount").whole(1, 1_000_000)?);
        let vectors = source.get("vectors").matrix_of(rows.len(), inputs)?;
        let mut solution = Self {
            kernel: Kernel::read(source, 1.0)?,
            inputs,
            classes: source.get("classCount").whole(0, MAX_CLASSES)?,
            vectors: Panels::new(&vectors.cells, inputs, &(0..rows.len()).collect::<Vec<_>>()),
            rows,
            ..Self::default()
        };
        for machine in source.get("machines").items()? {
            let rows = rising(machine.get("rows"))?;
            let coefficients = machine.get("coefficients").exactly(rows.len())?.to_vec();
            let bias = machine.get("b").number()?;
            solution.machines.push(Machine { rows, coefficients, bias, ..Machine::default() });
        }
        let found = solution.machines.len();
        let expected = if solution.classes > 0 { pairs(solution.classes).len() } else { found };
        source.get("machines").check_length(found, expected.max(1))?;
        if solution.locate() { Ok(solution) } else { Err(source.get("rows").refuse("not-support-rows")) }
    }
}
