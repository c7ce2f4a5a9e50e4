//! The soft-margin support vector machine.
//!
//! It minimises ½|w|² + C·Σ max(0, 1 − yᵢf(xᵢ)), through the dual: f(x) = Σ αᵢyᵢK(xᵢ, x) + b with
//! 0 ≤ αᵢ ≤ C and Σ αᵢyᵢ = 0. Several classes get one machine a pair, trained in turn, and a vote.
//! Numbers are fitted under the loss max(0, |y − f(x)| − ε).

mod kernel;
mod problem;
mod solution;
mod solver;

use crate::prelude::*;
use crate::statistics::argmax;
use kernel::{KERNELS, MAX_DEGREE};
use problem::{Problem, pairs};
use solution::Solution;
use solver::{Move, Solver};

pub static FAMILY: Family = Family {
    models: &[ModelSpec {
        name: "svm",
        learns: Learns::NumbersOrClasses,
        scaled: true,
        params: &[
            Param::choice("kernel", KERNELS).or_text("rbf"),
            Param::number("C", 1e-6, 1e9).or(10.0),
            Param::number("gamma", 1e-12, 1e12),
            Param::whole("degree", 1, MAX_DEGREE as u64).or(3.0),
            Param::number("epsilon", 0.0, 1e300),
            Param::number("tolerance", 1e-12, 1.0).or(1e-5),
        ],
        create: |_| Ok(Box::<Svm>::default()),
    }],
    ..Family::EMPTY
};

/// A machine that has not settled after this many steps is left as it is.
const MAX_STEPS: u64 = 1_000_000;

#[derive(Clone, Default)]
struct Progress {
    /// The fingerprint of the problem that the solution belongs to; zero for none.
    solving: u64,
    /// The machine in training, and its steps so far.
    machine: usize,
    steps: u64,
    /// Steps in this epoch, which has as many as the table has rows.
    cursor: usize,
    gave_up: bool,
}

#[derive(Clone, Default)]
struct Svm {
    problem: Problem,
    /// Has no inputs until it is sized.
    solution: Solution,
    progress: Progress,
    solver: Option<Solver>,
    /// From a saved file, until the solver takes them up.
    saved_errors: Vec<f64>,
    /// The last step, its machine, and the gap that it left.
    last: Option<(Move, usize, f64)>,
}

impl Svm {
    fn is_finished(&self) -> bool {
        self.progress.machine >= self.solution.machines.len()
    }

    /// The optimum depends on nothing but the problem, so a new one starts from zero.
    fn restart_if_changed(&mut self, data: &Samples) {
        if self.progress.solving != self.problem.fingerprint || self.solution.last_row() >= data.rows() {
            *self = Self {
                solution: Solution::empty(self.problem.kernel, data),
                progress: Progress { solving: self.problem.fingerprint, ..Progress::default() },
                problem: self.problem.clone(),
                ..Self::default()
            };
        }
    }

    /// Leaves `solution` behind; `advance` brings it up to date.
    fn move_pair(&mut self, data: &Samples) -> Step {
        let (mut moved, was_finished) = (false, self.is_finished());
        while !moved && !self.is_finished() {
            let index = self.progress.machine;
            let solver = self.solver.get_or_insert_with(|| {
                let task = self.problem.task(data, pairs(data.class_count).get(index).copied(), index);
                let errors = std::mem::take(&mut self.saved_errors);
                Solver::new(&self.problem, task, &data.inputs, &self.solution.machines[index], &errors)
            });
            moved = solver.gap() > self.problem.tolerance;
            if moved {
                self.last = Some((solver.step(&data.inputs), index, solver.gap()));
                self.progress.steps += 1;
            }
            let unsettled = solver.gap() > self.problem.tolerance;
            if !unsettled || self.progress.steps >= MAX_STEPS {
                self.solution.machines[index] = solver.machine();
                self.progress.gave_up |= unsettled;
                (self.solver, self.progress.machine, self.progress.steps) = (None, index + 1, 0);
            }
        }
        self.progress.cursor += 1;
        let ended = self.is_finished() || self.progress.cursor >= data.rows();
        if ended {
            self.progress.cursor = 0;
        }
        let stop = if self.progress.gave_up { Stop::Stalled } else { Stop::Goal };
        Step::new(ended && !was_finished).stop_if(self.is_finished(), stop)
    }

    fn check_fit(&self, data: &Samples) -> Result<()> {
        let Solution { classes, machines, .. } = &self.solution;
        if (*classes > 0) != (data.class_count > 0) {
            return Err(Error::new(if *classes > 0 { "needs-labels" } else { "needs-targets" }));
        }
        data.check_outputs(if *classes > 0 { *classes } else { machines.len() })
    }
}

impl Model for Svm {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        self.problem = Problem::new(settings, data)?;
        if self.solution.inputs == 0 {
            self.restart_if_changed(data);
        }
        self.check_fit(data)
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        let done = self.advance(data, Limit { steps: 1, epochs: 1 })?;
        Ok(Step { ended_epoch: done.epochs > 0, stop: done.stop })
    }

    fn advance(&mut self, data: &Samples, limit: Limit) -> Result<Advance> {
        self.restart_if_changed(data);
        let done = Advance::by_steps(limit, &mut || Ok(self.move_pair(data)));
        if let Some(solver) = &self.solver {
            self.solution.machines[self.progress.machine] = solver.machine();
        }
        self.solution.gather(&data.inputs);
        done
    }

    /// The mean hinge loss of each machine on the rows of its two classes, or the mean squared error.
    fn loss(&mut self, data: &Samples) -> Result<f64> {
        self.check_fit(data)?;
        // Training keeps the errors of its own rows, so those need no kernel values.
        let trained_on = self.progress.solving == self.problem.fingerprint_with(data);
        let decisions = if trained_on { None } else { Some(self.solution.decisions(&data.inputs)?) };
        let (pairs, mut sum, mut count) = (pairs(data.class_count), 0.0, 0);
        for (index, machine) in self.solution.machines.iter().enumerate() {
            let task = self.problem.task(data, pairs.get(index).copied(), index);
            let mut loss = machine.loss;
            if !trained_on || machine.rows.is_empty() {
                let answer = |row| decisions.as_ref().map_or(machine.bias, |all| all[(row, index)]);
                loss = task
                    .rows
                    .iter()
                    .zip(task.targets)
                    .map(|(&row, y)| self.problem.loss(y, answer(row)))
                    .sum();
            }
            let unit = data.scaling.targets.unit(index);
            (sum, count) = (sum + loss * unit * unit, count + task.rows.len());
        }
        Ok(sum / count.max(1) as f64)
    }

    /// Enough for every machine to settle or be given up.
    fn default_epochs(&self, data: &Samples) -> u64 {
        MAX_STEPS * self.solution.machines.len() as u64 / data.rows() as u64 + 1
    }

    fn input_count(&self) -> Option<usize> {
        Some(self.solution.inputs).filter(|&count| count > 0)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        self.solution.vote(self.solution.decisions(inputs)?)
    }

    fn classify(&mut self, inputs: &Matrix) -> Result<Vec<usize>> {
        let winner = |row: &[f64]| if row.len() == 1 { usize::from(row[0] > 0.0) } else { argmax(row) };
        Ok(self.predict(inputs)?.iter_rows().map(winner).collect())
    }

    fn layer_outputs(&mut self, inputs: &Matrix) -> Result<Vec<Matrix>> {
        let decisions = self.solution.decisions(inputs)?;
        Ok(vec![decisions.try_clone()?, self.solution.vote(decisions)?])
    }

    fn inspect(&self) -> Value {
        let Some((step, index, gap)) = &self.last else { return Value::Null };
        step.describe().with("machine", *index).with("gap", *gap)
    }

    fn weights(&self) -> Value {
        self.input_count().map(|_| self.solution.write()).into()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        *self = Self { solution: Solution::read(weights)?, ..Self::default() };
        Ok(())
    }

    fn save(&self) -> Value {
        let mut losses = Vec::new();
        losses.extend(self.solution.machines.iter().map(|machine| machine.loss.min(f64::MAX)));
        Value::record()
            .with("weights", self.weights())
            .with("solving", self.progress.solving)
            .with("machine", self.progress.machine)
            .with("steps", self.progress.steps)
            .with("cursor", self.progress.cursor)
            .with("gaveUp", self.progress.gave_up)
            .with("losses", losses)
            .with("errors", &self.solver.as_ref().map_or(&self.saved_errors, |solver| &solver.errors)[..])
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        let Some(weights) = saved.get("weights").given() else { return Ok(()) };
        self.set_weights(weights)?;
        let machines = &mut self.solution.machines;
        self.progress = Progress {
            solving: saved.get("solving").counter()?,
            machine: saved.get("machine").whole(0, machines.len())?,
            steps: saved.get("steps").counter()?,
            cursor: saved.get("cursor").index(crate::matrix::MAX_CELLS)?,
            gave_up: saved.get("gaveUp").flag()?,
        };
        for (&loss, machine) in saved.get("losses").exactly(machines.len())?.iter().zip(machines) {
            machine.loss = loss;
        }
        self.saved_errors = saved.get("errors").numbers()?.to_vec();
        Ok(())
    }

    fn query(&mut self, name: &str, arguments: &Value, context: &Context) -> Result<Value> {
        if name == "margins" {
            return self.solution.margins(context.data.ok_or_else(|| Error::new("untrained"))?);
        } else if name != "explain" {
            return Err(crate::process::unknown_call(name));
        }
        let inputs = self.input_count().ok_or_else(|| Error::new("untrained"))?;
        let mut point = Matrix::from_cells(inputs, arguments.get("row").exactly(inputs)?.to_vec());
        context.scaling.inputs.apply(&mut point.cells);
        self.solution.explain(&point)
    }
}
