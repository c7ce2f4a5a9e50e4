//! A network with its rows: the plan `{ network | saved, train, data, features, split, test, … }`.

use super::{Subject, gallery, surface};
use crate::data::{Dataset, Samples, features, pipeline, split::split};
use crate::error::{Error, Result};
use crate::network::Network;
use crate::process::{Advance, Limit, Measures, Process, Step};
use crate::value::{Field, Value};
use std::rc::Rc;

/// Weights times rows, above which the curves are estimated while the run goes on.
const COSTLY: u64 = 5_000_000;
const SETS: [&str; 3] = ["train", "test", "validation"];

#[derive(Clone)]
struct Set {
    /// Before any features were derived, as the figure shows it.
    points: Rc<Dataset>,
    rows: Rc<Dataset>,
    samples: Rc<Samples>,
}

#[derive(Clone)]
pub struct Training {
    network: Network,
    /// In the order of `SETS`.
    sets: [Option<Set>; 3],
    features: Value,
    size: usize,
    /// The losses at the last epoch's end, kept only where they are costly. The first is what training saw.
    estimates: Option<Measures>,
}

fn gather(plan: &Value) -> Result<[Option<Rc<Dataset>>; 3]> {
    let mut train = pipeline::build(plan.get("data"))?;
    let mut set = |own: &str, carved: &str| -> Result<_> {
        if let Some(stages) = plan.get(own).given() {
            return pipeline::build(stages).map(Some);
        }
        let Some(options) = plan.get(carved).given() else { return Ok(None) };
        let [kept, held_out] = split(&train, options)?;
        train = Rc::new(kept);
        Ok(Some(Rc::new(held_out)))
    };
    let (test, validation) = (set("test", "split")?, set("validation", "validationSplit")?);
    Ok([Some(train), test, validation])
}

impl Training {
    pub fn new(plan: &Value) -> Result<Self> {
        let network = match plan.get("saved").given() {
            Some(saved) => Network::load(saved.value)?,
            None => Network::new(plan.get("network").value)?,
        };
        let mut training =
            Self { network, sets: [None, None, None], features: Value::Null, size: 0, estimates: None };
        training.take_rows(plan, plan.get("train").value)?;
        training.size = training.network.size();
        Ok(training)
    }

    fn take_rows(&mut self, plan: &Value, options: &Value) -> Result<()> {
        self.features = plan.get("features").value.clone();
        let points = gather(plan)?;
        let mut rows = points.clone();
        if self.features != Value::Null {
            for set in rows.iter_mut().flatten() {
                *set = Rc::new(features::make(plan, set)?);
            }
        }
        let watched = rows[2].clone().filter(|_| plan.get("stopEarly").value != &Value::Flag(false));
        if let Some(train) = &rows[0] {
            self.network.prepare(train, options, Some(watched))?;
        }
        for ((set, points), rows) in self.sets.iter_mut().zip(points).zip(rows) {
            *set = match points.zip(rows) {
                Some((points, rows)) => Some(Set { samples: self.network.samples(&rows)?, points, rows }),
                None => None,
            };
        }
        Ok(())
    }

    fn is_costly(&self) -> bool {
        self.sets[0].as_ref().is_some_and(|train| train.rows.rows() as u64 * self.size as u64 > COSTLY)
    }

    fn loss_on(&mut self, set: usize) -> Option<f64> {
        self.network.loss_on(&self.sets[set].as_ref()?.samples).ok()
    }

    /// The training rows unless `name` says otherwise; `None` where the plan has no such set.
    fn set(&self, name: Field) -> Result<Option<Set>> {
        Ok(self.sets[name.given().map_or(Ok(0), |name| name.choice(&SETS))?].clone())
    }

    /// Answers for `{ inputs }`, or for the rows of `{ set }`.
    fn answers(&mut self, arguments: &Value) -> Result<Value> {
        let inputs = match (arguments.get("inputs").given(), self.set(arguments.get("set"))?) {
            (Some(inputs), _) => inputs.matrix()?,
            (None, Some(set)) => {
                let mut inputs = set.samples.inputs.try_clone()?;
                set.samples.scaling.inputs.undo(&mut inputs.cells);
                inputs
            }
            (None, None) => return Ok(Value::Null),
        };
        let classes = self.network.classify(&mut inputs.try_clone()?).ok();
        Ok(Value::record()
            .with("outputs", &self.network.predict(inputs)?)
            .with("classes", classes.as_deref()))
    }
}

impl Subject for Training {
    fn epoch_limit(&self) -> u64 {
        self.network.epoch_limit()
    }

    fn copy(&self) -> Box<dyn Subject> {
        Box::new(self.clone())
    }

    fn measured_rows(&self) -> usize {
        self.sets.iter().flatten().map(|set| set.rows.rows()).sum()
    }

    fn estimate(&mut self) -> Measures {
        let measures = self.estimates.unwrap_or_else(|| self.measure());
        self.estimates = self.is_costly().then_some(measures);
        measures
    }
}

impl Process for Training {
    fn step(&mut self) -> Result<Step> {
        let done = self.network.step()?;
        if done.epochs > 0 {
            self.estimates = None;
        }
        Ok(Step { ended_epoch: done.epochs > 0, stop: done.stop })
    }

    fn advance(&mut self, limit: Limit) -> Result<Advance> {
        let done = self.network.advance(limit)?;
        if done.epochs > 0 {
            self.estimates = done
                .peak
                .filter(|_| self.is_costly())
                .map(|seen| [Some(seen), self.loss_on(1), self.loss_on(2)]);
        }
        Ok(done)
    }

    fn measure(&mut self) -> Measures {
        [0, 1, 2].map(|set| self.loss_on(set))
    }

    fn inspect(&self) -> Value {
        self.network.inspect()
    }

    fn edit(&mut self, name: &str, arguments: &Value) -> Result<()> {
        self.estimates = None;
        match name {
            "configure" => {
                let train = self.sets[0].as_ref().ok_or_else(|| Error::new("no-rows"))?;
                self.network.prepare(&train.rows, arguments, None)
            }
            "data" => self.take_rows(arguments, &Value::Null),
            "weights" => self.network.set_weights(arguments.named("weights")),
            _ => self.network.edit(name, arguments),
        }
    }

    fn query(&mut self, name: &str, arguments: &Value) -> Result<Value> {
        let set = self.set(arguments.get("set"))?;
        match name {
            "weights" => Ok(self.network.weights()),
            "summary" => Ok(self.network.summary()),
            "save" => Ok(self.network.save()),
            "next-step" => {
                let mut copy = self.network.clone();
                copy.step()?;
                Ok(copy.inspect())
            }
            "surface" => surface::sample(&mut self.network, arguments, self.features.named("features")),
            "predict" => self.answers(arguments),
            "rows" => set.map_or(Ok(Value::Null), |set| {
                pipeline::to_rows(&set.points, arguments.get("limit").number_or(f64::MAX)? as usize)
            }),
            "evaluate" => set.map_or(Ok(Value::Null), |set| self.network.evaluate(&set.rows)),
            "results" => match (&self.sets[0], set) {
                (Some(train), Some(set)) => crate::table::results::compare(
                    &mut self.network,
                    &train.rows,
                    &set.rows,
                    arguments.get("points"),
                ),
                _ => Ok(Value::Null),
            },
            "gallery" => {
                set.map_or(Ok(Value::Null), |set| gallery::rows(&mut self.network, &set.rows, arguments))
            }
            "first-layer" => gallery::first_layer(&self.network, arguments),
            "gradient" => set.map_or(Ok(Value::Null), |set| self.network.gradient(&set.rows, &Value::Null)),
            _ => self.network.query(name, arguments),
        }
    }

    fn size(&self) -> usize {
        self.size
    }
}
