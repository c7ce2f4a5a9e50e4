//! A run is a plan and a log of edits stamped by step. It comes out the same however it is sliced,
//! so a link can repeat it, and rewinding is replay from a checkpoint.

mod gallery;
mod history;
mod simulation;
mod surface;
mod training;

use crate::error::Result;
use crate::process::{Advance, Limit, Measures, Process, Stop};
use crate::value::Value;
use history::History;

const MAX_CHECKPOINTS: usize = 16;
/// The trainable numbers that all checkpoints together may hold.
const CHECKPOINT_BUDGET: usize = 1_000_000;

/// What a run drives: a process that knows when its time is up.
trait Subject: Process {
    fn epoch_limit(&self) -> u64;
    fn copy(&self) -> Box<dyn Subject>;

    /// Those that one `measure` passes over.
    fn measured_rows(&self) -> usize {
        0
    }

    /// Stands in for `measure` until the run stops, where that would slow it down.
    fn estimate(&mut self) -> Measures {
        self.measure()
    }
}

#[derive(Clone, Copy, Default)]
struct Position {
    steps: u64,
    epoch: u64,
    /// How much of the log has been applied.
    edits: usize,
    stop: Option<Stop>,
}

struct Edit {
    step: u64,
    name: String,
    arguments: Value,
}

pub struct Run {
    subject: Box<dyn Subject>,
    at: Position,
    /// As far as the run has been. Short of here it is replaying, and records nothing.
    furthest: Position,
    log: Vec<Edit>,
    history: History,
    /// The first is the start.
    checkpoints: Vec<(Position, Box<dyn Subject>)>,
    checkpoint_stride: u64,
}

impl Run {
    /// `edits` is an earlier run's `log`, or null.
    pub fn new(plan: &Value, edits: &Value) -> Result<Self> {
        let subject: Box<dyn Subject> = match plan.get("simulation").given() {
            Some(_) => Box::new(simulation::Simulation::new(plan)?),
            None => Box::new(training::Training::new(plan)?),
        };
        let mut log: Vec<Edit> = Vec::new();
        for edit in edits.named("edits").given().map_or(Ok(Vec::new()), |edits| edits.items())? {
            let earliest = log.last().map_or(0, |last| last.step);
            log.push(Edit {
                step: edit.get("step").counter()?.max(earliest),
                name: edit.get("name").text()?.into(),
                arguments: edit.get("arguments").value.clone(),
            });
        }
        let at = Position::default();
        let checkpoints = vec![(at, subject.copy())];
        let history = History::new(subject.measured_rows());
        let mut run = Self { subject, at, furthest: at, log, history, checkpoints, checkpoint_stride: 8 };
        run.settle()?;
        run.record();
        Ok(run)
    }

    /// Goes on until either count is reached or the run stops. If `inspectable`, the last of `limit.steps`
    /// keeps its numbers, which for a large network costs as much as several steps.
    pub fn advance(&mut self, limit: Limit, inspectable: bool) -> Result<()> {
        let (last_step, last_epoch) =
            (self.at.steps.saturating_add(limit.steps), self.at.epoch.saturating_add(limit.epochs));
        while self.at.stop.is_none() && self.at.steps < last_step && self.at.epoch < last_epoch {
            let next_edit = self.log.get(self.at.edits).map_or(u64::MAX, |edit| edit.step);
            let due = self.history.next_due(self.at.epoch);
            let steps = (last_step - u64::from(inspectable)).min(next_edit) - self.at.steps;
            let epochs = last_epoch.min(due).min(self.subject.epoch_limit()) - self.at.epoch;
            let done: Advance = if steps == 0 {
                self.subject.step()?.into()
            } else {
                self.subject.advance(Limit { steps, epochs })?
            };
            self.at.steps += done.steps;
            self.at.epoch += done.epochs;
            self.at.stop = done.stop;
            self.settle()?;
            if self.at.steps >= self.furthest.steps {
                self.furthest = self.at;
                self.history.note_peak(done.peak);
                if self.at.epoch == due || self.at.stop.is_some() {
                    self.record();
                    self.checkpoint();
                }
            }
        }
        Ok(())
    }

    /// Applies the logged edits that are due, and the epoch limit.
    fn settle(&mut self) -> Result<()> {
        while let Some(edit) = self.log.get(self.at.edits).filter(|edit| edit.step <= self.at.steps) {
            let mut edited = self.subject.copy();
            edited.edit(&edit.name, &edit.arguments)?;
            self.subject = edited;
            self.at.edits += 1;
            self.at.stop = None;
        }
        if self.at.epoch >= self.subject.epoch_limit() {
            self.at.stop = self.at.stop.or(Some(Stop::Epochs));
        }
        Ok(())
    }

    fn measures(&mut self) -> Measures {
        if self.at.stop.is_some() { self.subject.measure() } else { self.subject.estimate() }
    }

    fn record(&mut self) {
        let measures = self.measures();
        self.history.record(self.at.epoch, measures);
    }

    fn checkpoint(&mut self) {
        let latest = self.checkpoints.last().map_or(0, |(at, _)| at.epoch);
        if self.at.epoch < latest + self.checkpoint_stride {
            return;
        }
        self.checkpoints.push((self.at, self.subject.copy()));
        if self.checkpoints.len() > (CHECKPOINT_BUDGET / self.subject.size().max(1)).clamp(1, MAX_CHECKPOINTS)
        {
            let mut keep = false;
            self.checkpoints.retain(|_| {
                keep = !keep;
                keep
            });
            self.checkpoint_stride *= 2;
        }
    }

    /// A change by the user, here and now. Whatever came after this step is forgotten.
    /// With `replaces`, it takes the place of an edit of the same name just made, as in a drag.
    pub fn edit(&mut self, name: &str, arguments: Value, replaces: bool) -> Result<()> {
        let mut edited = self.subject.copy();
        edited.edit(name, &arguments)?;
        self.subject = edited;
        let step = self.at.steps;
        self.log.truncate(self.at.edits);
        self.log.pop_if(|last| replaces && last.step == step && last.name == name);
        self.log.push(Edit { step, name: name.into(), arguments });
        self.checkpoints.retain(|(at, _)| at.steps < step || at.steps == 0);
        (self.at.edits, self.at.stop) = (self.log.len(), None);
        self.settle()?;
        self.furthest = self.at;
        if step == 0 || self.history.next_due(self.at.epoch.saturating_sub(1)) == self.at.epoch {
            self.record();
        } else {
            self.history.truncate(self.at.epoch);
        }
        Ok(())
    }

    /// Goes back to the latest checkpoint that is not past either count; `advance` replays from there.
    pub fn rewind(&mut self, to: Limit) -> Result<()> {
        // A checkpoint at the very step would do, but the step before it could not be inspected.
        let fits = |at: &Position| at.steps == 0 || at.steps < to.steps && at.epoch <= to.epochs;
        let here_is_good = self.at.steps <= to.steps && self.at.epoch < to.epochs;
        if let Some((at, subject)) = self.checkpoints.iter().rev().find(|(at, _)| fits(at))
            && !(here_is_good && at.steps <= self.at.steps)
        {
            (self.at, self.subject) = (*at, subject.copy());
        }
        self.settle()
    }

    pub fn position(&self) -> Value {
        Value::record()
            .with("steps", self.at.steps)
            .with("epoch", self.at.epoch)
            .with("stopped", self.at.stop)
    }

    pub fn query(&mut self, name: &str, arguments: &Value) -> Result<Value> {
        Ok(match name {
            "status" => self
                .position()
                .with("measures", Value::list(self.measures()))
                .with("furthestEpoch", self.furthest.epoch)
                .with("epochLimit", self.subject.epoch_limit()),
            "history" => self.history.to_value(),
            "inspect" => self.subject.inspect(),
            "log" => Value::list(self.log.iter().map(|edit| {
                let entry = Value::record().with("step", edit.step).with("name", &*edit.name);
                entry.with("arguments", edit.arguments.clone())
            })),
            _ => return self.subject.query(name, arguments),
        })
    }
}
