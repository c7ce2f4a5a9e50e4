//! Kohonen's learning vector quantisation. Each prototype has a class, and an input gets that of the nearest.
//!
//! LVQ1 moves the nearest by +η·(x − w) if its class is right, and by −η·(x − w) if not.
//! LVQ2.1 moves the two nearest in that way, but only if just one is right and x lies in the window about
//! their border: d₁/d₂ > (1 − window)/(1 + window). LVQ3 also draws both in, by ε·η, when both are right.

use super::schedule::{self, Schedule, Usual};
use super::{LARGEST, MAX_WEIGHTS, check_size, ranges, read_rows, scaled_point, scatter, too_far};
use crate::data::MAX_CLASSES;
use crate::prelude::*;
use crate::process::unknown_call;
use neuroslate_kernels::nearest;

pub const SPEC: ModelSpec = ModelSpec {
    name: "lvq",
    learns: Learns::Classes,
    scaled: true,
    params: &[
        Param::whole("prototypesPerClass", 1, 1000).fixed(),
        Param::choice("start", &["clusters", "samples", "centre"]).or_text("clusters").fixed(),
        Param::choice("rule", RULES).or_text("lvq1"),
        Param::number("window", 0.0, 1.0).or(0.3),
        Param::number("epsilon", 0.0, 1.0).or(0.2),
        schedule::LEARNING_RATE,
        schedule::FINAL_LEARNING_RATE,
        schedule::DECAY,
        schedule::SCHEDULE_EPOCHS,
        schedule::SHUFFLE,
    ],
    create: |settings| Ok(Box::new(Lvq { schedule: Schedule::new(settings), ..Lvq::default() })),
};

const RULES: &[&str] = &["lvq1", "lvq2.1", "lvq3"];
const MOST_USUAL_PROTOTYPES: usize = 20;

#[derive(Clone, Default)]
struct Lvq {
    prototypes: Matrix,
    /// Each prototype's class.
    classes: Vec<usize>,
    class_count: usize,
    schedule: Schedule,
    /// The least d₁/d₂ inside the window; `None` for LVQ1.
    window: Option<f64>,
    /// Zero unless the rule is LVQ3.
    epsilon: f64,
    last_step: Value,
}

/// w += share·(x − w)
fn pull(weights: &mut [f64], input: &[f64], share: f64) {
    weights.iter_mut().zip(input).for_each(|(weight, input)| *weight += share * (input - *weight));
}

impl Lvq {
    fn start(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        let (mut random, inputs) = (Random::new(settings.seed(), 0), data.inputs.columns);
        let mut members = vec![Vec::new(); data.class_count];
        for row in random.permutation(data.rows()) {
            members[data.classes[row]].push(row);
        }
        let (kind, ranges, mut cells) = (settings.text("start"), ranges(&data.inputs), Vec::new());
        for (class, rows) in members.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            let usual = (((rows.len() as f64).sqrt() / 2.0 + 0.5) as usize).min(MOST_USUAL_PROTOTYPES);
            let count = settings.maybe("prototypesPerClass").map_or(usual, |count| count as usize);
            Error::check_limit("weights", (self.classes.len() + count).saturating_mul(inputs), MAX_WEIGHTS)?;
            let mut own = Matrix::zeros(count, inputs)?;
            for prototype in 0..count {
                own.row_mut(prototype).copy_from_slice(data.inputs.row(rows[prototype % rows.len()]));
                if kind == "centre" {
                    scatter(own.row_mut(prototype), &ranges, 0.5, &mut random);
                }
                self.classes.push(class);
            }
            if kind == "clusters" {
                // MacQueen's k-means: each prototype is the mean of the rows that it has won.
                let mut won = vec![1.0; count];
                for &row in rows.iter().skip(count) {
                    let winner = nearest(&own.cells, data.inputs.row(row)).0;
                    won[winner] += 1.0;
                    pull(own.row_mut(winner), data.inputs.row(row), 1.0 / won[winner]);
                }
            }
            cells.append(&mut own.cells);
        }
        self.prototypes = Matrix::from_cells(inputs, cells);
        Ok(())
    }

    /// The nearest prototype but for `first`, and its squared distance.
    fn runner_up(&self, first: usize, input: &[f64]) -> (usize, f64) {
        let (before, rest) = self.prototypes.cells.split_at(first * input.len());
        let (earlier, later) = (nearest(before, input), nearest(&rest[input.len()..], input));
        if later.1 < earlier.1 { (first + 1 + later.0, later.1) } else { earlier }
    }

    /// One application of the rule, unless it would throw a prototype out of all bounds.
    fn learn(&mut self, input: &[f64], class: usize, noted: bool) -> bool {
        let (rate, first) = (self.schedule.rate(), nearest(&self.prototypes.cells, input));
        let sign = |prototype: usize| if self.classes[prototype] == class { 1.0 } else { -1.0 };
        let mut moves = [Some((first, rate * sign(first.0))), None];
        if let Some(window) = self.window.filter(|_| self.classes.len() > 1) {
            let second = self.runner_up(first.0, input);
            let share = match sign(first.0) + sign(second.0) {
                0.0 if first.1 > window * window * second.1 => rate,
                2.0 => rate * self.epsilon,
                _ => 0.0,
            };
            moves = [first, second].map(|found| Some((found, share * sign(found.0))));
        }
        let escapes = |&((prototype, squared), share): &((usize, f64), f64)| {
            let out = |(weight, input): (&f64, &f64)| (weight + share * (input - weight)).abs() > LARGEST;
            share < 0.0
                && (squared.is_infinite() || self.prototypes.row(prototype).iter().zip(input).any(out))
        };
        if moves.iter().flatten().any(escapes) {
            return false;
        }
        let mut notes = Vec::new();
        for ((prototype, squared), share) in moves.into_iter().flatten() {
            let before = noted.then(|| self.prototypes.row(prototype).to_vec());
            pull(self.prototypes.row_mut(prototype), input, share);
            if noted {
                let note =
                    Value::record().with("prototype", prototype).with("class", self.classes[prototype]);
                let note = note.with("distance", squared.sqrt()).with("share", share).with("before", before);
                notes.push(note.with("after", self.prototypes.row(prototype)));
            }
        }
        let note = || Value::record().with("input", input).with("class", class).with("learningRate", rate);
        self.last_step = if noted { note().with("nearest", notes) } else { Value::Null };
        true
    }

    fn next(&mut self, data: &Samples, noted: bool) -> Result<Step> {
        let row = self.schedule.order.remaining()[0];
        let learnt = self.learn(data.inputs.row(row), data.classes[row], noted);
        Ok(Step::new(learnt && self.schedule.order.pass(1)).stop_if(!learnt, Stop::Diverged))
    }
}

impl Model for Lvq {
    fn prepare(&mut self, settings: &Settings, data: &Samples) -> Result<()> {
        check_size("inputs", &data.inputs.cells)?;
        if self.classes.is_empty() {
            self.start(settings, data)?;
        }
        Value::from(&self.classes[..]).named("classes").wholes(0, data.class_count - 1)?;
        self.class_count = data.class_count;
        self.schedule.prepare(settings, data.rows(), Usual { rate: 0.05, steps: 3000, always_decays: false });
        let (rule, window) = (settings.text("rule"), settings.number("window"));
        self.window = (rule != "lvq1").then_some((1.0 - window) / (1.0 + window));
        self.epsilon = if rule == "lvq3" { settings.number("epsilon") } else { 0.0 };
        Ok(())
    }

    fn step(&mut self, data: &Samples) -> Result<Step> {
        self.next(data, true)
    }

    fn advance(&mut self, data: &Samples, limit: Limit) -> Result<Advance> {
        let mut is_last = self.schedule.countdown(limit);
        Advance::by_steps(limit, &mut || self.next(data, is_last()))
    }

    fn loss(&mut self, data: &Samples) -> Result<f64> {
        Ok(data.error_rate(&self.classify(&data.inputs)?))
    }

    fn default_epochs(&self, _: &Samples) -> u64 {
        self.schedule.epochs
    }

    fn input_count(&self) -> Option<usize> {
        (!self.classes.is_empty()).then_some(self.prototypes.columns)
    }

    fn predict(&mut self, inputs: &Matrix) -> Result<Matrix> {
        let mut outputs = Matrix::zeros(inputs.rows, self.class_count)?;
        for (row, class) in self.classify(inputs)?.into_iter().enumerate() {
            outputs[(row, class)] = 1.0;
        }
        Ok(outputs)
    }

    fn classify(&mut self, inputs: &Matrix) -> Result<Vec<usize>> {
        let mut classes = Vec::new();
        for (row, input) in inputs.iter_rows().enumerate() {
            let (prototype, squared) = nearest(&self.prototypes.cells, input);
            classes.push(if squared.is_finite() {
                self.classes[prototype]
            } else {
                return Err(too_far(row));
            });
        }
        Ok(classes)
    }

    fn inspect(&self) -> Value {
        Value::record().with("learningRate", self.schedule.rate()).with("step", self.last_step.clone())
    }

    fn weights(&self) -> Value {
        let weights =
            |_| Value::record().with("prototypes", &self.prototypes).with("classes", &self.classes[..]);
        self.input_count().map(weights).into()
    }

    fn set_weights(&mut self, weights: Field) -> Result<()> {
        self.prototypes = read_rows(weights.only(&["prototypes", "classes"])?, "prototypes")?;
        weights.get("classes").exactly(self.prototypes.rows)?;
        self.classes = weights.get("classes").wholes(0, MAX_CLASSES - 1)?;
        self.class_count = self.classes.iter().fold(self.class_count, |count, class| count.max(class + 1));
        self.last_step = Value::Null;
        Ok(())
    }

    fn copy_parameters(&self, into: &mut Vec<f64>) {
        into.extend(&self.prototypes.cells);
    }

    fn load_parameters(&mut self, parameters: &[f64]) {
        self.prototypes.cells.copy_from_slice(parameters);
    }

    fn save(&self) -> Value {
        self.schedule.order.save().with("classCount", self.class_count).with("weights", self.weights())
    }

    fn restore(&mut self, saved: Field) -> Result<()> {
        self.class_count = saved.get("classCount").whole(0, MAX_CLASSES)?;
        if let Some(weights) = saved.get("weights").given() {
            self.set_weights(weights)?;
        }
        self.schedule.order.restore(saved)
    }

    fn edit(&mut self, name: &str, arguments: &Value, context: &Context) -> Result<()> {
        if name != "present" {
            return Err(unknown_call(name));
        }
        self.schedule.check_prepared()?;
        let input = scaled_point(arguments.get("input"), self.input_count(), context)?;
        let learnt = self.learn(&input, arguments.get("class").index(self.class_count)?, true);
        if learnt { Ok(()) } else { Err(too_far(0)) }
    }
}
