//! Forecasting a series from a window of its past.
//!
//! ```text
//! one step ahead   x̂(t) = a·window + b + N(window),  with window = x(t − lags), …, x(t − 1)
//! further ahead    the same, with its own forecasts in place of the values not yet seen
//! ```
//!
//! The network N learns what the linear model leaves over. Alone, its squashing units could not follow a
//! series past the range that they were trained on.
//!
//! The last values are held out as a test. Scaling, fitting and stopping see only what came before them.

mod predictor;

use super::control::root_mean_square;
use super::series::{MAX_LAGS, check_length, windows};
use crate::prelude::*;
use crate::process::{Measures, unknown_call};
use predictor::{MODELS, Predictor};
use std::ops::Range;
use std::rc::Rc;

const MAX_VALUES: usize = 100_000;
/// Values × lags. The linear fit holds several copies, in time that grows as the square of the lags.
const MAX_WINDOW_CELLS: usize = 2_000_000;
const MAX_STEPS: usize = 1000;
/// Forecasts × lags in one query.
const MAX_WORK: usize = 20_000_000;
/// The fewest windows to learn from.
const FEWEST_ROWS: usize = 10;
/// The default for `epochs`, under which the model trains for as long as it would by itself.
const UNSAID: f64 = 1e9;

pub const FORECAST: SimulationSpec = SimulationSpec {
    name: "forecast",
    params: &[
        Param::structured("series").fixed(),
        Param::whole("column", 0, 1_000_000).fixed(),
        Param::choice("model", MODELS).or_text("bp").fixed(),
        Param::whole("lags", 1, MAX_LAGS).or(12.0).fixed(),
        Param::number("test", 0.0, 0.9).or(0.3).fixed(),
        Param::whole("testFrom", 1, MAX_VALUES as u64).fixed(),
        Param::choice("transform", &["none", "sqrt", "log"]).or_text("none").fixed(),
        Param::flag("onLinear", true).fixed(),
        Param::structured("network").fixed(),
        crate::params::EPOCHS.or(UNSAID),
    ],
    create: |settings, data| Ok(Box::new(Forecast::new(settings, data)?)),
};

/// A function of the series, and its inverse.
type Transform = [fn(f64) -> f64; 2];

#[derive(Clone)]
struct Forecast {
    actual: Rc<Vec<f64>>,
    /// The series as the predictor sees it.
    series: Rc<Vec<f64>>,
    /// The names of the columns of the table that it came from.
    columns: Rc<Value>,
    restore: fn(f64) -> f64,
    lags: usize,
    test_from: usize,
    predictor: Predictor,
    /// Whether the user has not said how long to train.
    ends_itself: bool,
}

/// The option, or else one of the table's inputs: by default, the last.
fn read_series(settings: &Settings, data: Option<&Dataset>) -> Result<Vec<f64>> {
    let Some(data) = data else { return Ok(settings.get("series").numbers()?.to_vec()) };
    // Leaving a row out would move every later value one step earlier.
    if data.skipped > 0 {
        return Err(Error::new("gaps-in-series").with("count", data.skipped));
    }
    let count = data.inputs.columns;
    Ok(data
        .inputs
        .column(settings.get("column").given().map_or(Ok(count - 1), |column| column.index(count))?))
}

impl Forecast {
    fn new(settings: &Settings, data: Option<Rc<Dataset>>) -> Result<Self> {
        let (actual, lags) = (read_series(settings, data.as_deref())?, settings.count("lags"));
        Error::check_limit("rows", actual.len(), MAX_VALUES)?;
        check_length(actual.len(), lags, lags + FEWEST_ROWS)?;
        Error::check_limit("window-cells", actual.len() * lags, MAX_WINDOW_CELLS)?;
        let test_from = match settings.get("testFrom").given() {
            Some(position) => position.whole(1, actual.len())?,
            None => actual.len() - (actual.len() as f64 * settings.number("test")).round() as usize,
        };
        if test_from < lags + FEWEST_ROWS {
            let refusal = Error::new("short-training").with("length", test_from).with("lags", lags);
            return Err(refusal.with("needed", lags + FEWEST_ROWS));
        }
        let [apply, restore]: Transform = match settings.text("transform") {
            "sqrt" => [f64::sqrt, |root| root.max(0.0) * root.max(0.0)],
            "log" => [f64::ln, f64::exp],
            _ => [|value| value; 2],
        };
        let series: Vec<f64> = actual.iter().map(|&value| apply(value)).collect();
        if let Some(place) = series.iter().position(|value| !value.is_finite()) {
            return Err(Error::new("untransformable")
                .with("position", place + 1)
                .with("value", actual[place]));
        }
        let rows = windows(&series, lags, lags..test_from)?;
        let predictor = Predictor::new(settings, rows, &series[lags..test_from])?;
        let (actual, series, ends_itself) =
            (Rc::new(actual), Rc::new(series), settings.number("epochs") == UNSAID);
        let columns = Rc::new(data.map(|data| Value::from(&data.columns.input_names[..])).into());
        Ok(Self { actual, series, columns, restore, lags, test_from, predictor, ends_itself })
    }

    /// `[step][origin]`: the forecast of the value at origin + step, from the values before the origin.
    fn roll(&mut self, origins: Range<usize>, steps: usize, restore: fn(f64) -> f64) -> Result<Matrix> {
        let lags = self.lags;
        Error::check_limit("cells", (origins.len() * steps).saturating_mul(lags), MAX_WORK)?;
        let mut contexts = Value::Null;
        if self.predictor.is_recurrent && (steps > 1 || origins.start > lags) {
            contexts =
                self.predictor.contexts(&windows(&self.series, lags, lags..origins.end)?, origins.len())?;
        }
        let mut forecasts = Matrix::zeros(steps, origins.len())?;
        let mut rows = windows(&self.series, lags, origins)?;
        for step in 0..steps {
            for (row, value) in self.predictor.next_values(&rows, &mut contexts)?.into_iter().enumerate() {
                let window = rows.row_mut(row);
                forecasts[(step, row)] = restore(value);
                window.copy_within(1.., 0);
                window[lags - 1] = value;
            }
        }
        forecasts.check_finite("forecasts").map(|()| forecasts)
    }

    /// The errors before and after the split of `values`, which forecast the end of the series.
    fn errors(&self, values: &[f64]) -> [Option<f64>; 2] {
        let first = self.actual.len() - values.len();
        let split = self.test_from.saturating_sub(first);
        [0..split, split..values.len()].map(|part| {
            (!part.is_empty()).then(|| root_mean_square(&values[part.clone()], &self.actual[first..][part]))
        })
    }

    /// The forecasts `ahead` steps ahead of every value that has enough before it, and their errors.
    fn hindsight(&mut self, ahead: Field) -> Result<Value> {
        let most = MAX_STEPS.min(self.test_from - self.lags);
        let ahead = ahead.given().map_or(Ok(1), |ahead| ahead.whole(1, most))?;
        let forecasts = self.roll(self.lags..self.actual.len(), ahead, self.restore)?;
        let known = |step: usize| &forecasts.row(step)[..forecasts.columns - step];
        let [training, test] = self.errors(known(ahead - 1));
        Ok(Value::record()
            .with("first", self.lags + ahead - 1)
            .with("values", known(ahead - 1))
            .with("trainRmse", training)
            .with("testRmse", test)
            .with("testRmseByDistance", Value::list((0..ahead).map(|step| self.errors(known(step))[1]))))
    }

    /// The position of the first value to forecast; by default, just past the end.
    fn origin(&self, arguments: Field) -> Result<usize> {
        let length = self.actual.len();
        arguments.get("from").given().map_or(Ok(length), |from| from.whole(self.lags, length))
    }

    /// Takes one step, or with a `limit` many.
    fn train(&mut self, limit: Option<Limit>) -> Result<Advance> {
        let Some(network) = &mut self.predictor.network else {
            return Ok(Step::new(true).stop_if(true, Stop::Goal).into());
        };
        let last = if self.ends_itself { network.epoch_limit() } else { u64::MAX };
        let left = last.saturating_sub(network.epoch()).max(1);
        let done = match limit {
            Some(limit) => network.advance(Limit { epochs: limit.epochs.min(left), ..limit })?,
            None => network.step()?,
        };
        // The network's own peaks are losses on its remainders, which are no part of these curves.
        Ok(Advance {
            stop: done.stop.or((network.epoch() >= last).then_some(Stop::Epochs)),
            peak: None,
            ..done
        })
    }
}

impl Process for Forecast {
    fn step(&mut self) -> Result<Step> {
        self.train(None).map(|done| Step { ended_epoch: done.epochs > 0, stop: done.stop })
    }

    fn advance(&mut self, limit: Limit) -> Result<Advance> {
        self.train(Some(limit))
    }

    fn measure(&mut self) -> Measures {
        let Ok(forecasts) = self.roll(self.lags..self.actual.len(), 1, self.restore) else {
            return [None; 3];
        };
        let [training, test] = self.errors(&forecasts.cells);
        [training, test, None]
    }

    fn inspect(&self) -> Value {
        Value::record()
            .with("lags", self.lags)
            .with("testFrom", self.test_from)
            .with("coefficients", &self.predictor.linear[..])
            .with("network", self.predictor.network.as_ref().map(|network| network.inspect()))
    }

    fn configure(&mut self, settings: &Settings) -> Result<()> {
        self.ends_itself = settings.number("epochs") == UNSAID;
        Ok(())
    }

    fn query(&mut self, name: &str, arguments: &Value) -> Result<Value> {
        let arguments = arguments.named(name);
        match name {
            "series" => {
                Ok(Value::record().with("values", &self.actual[..]).with("columns", (*self.columns).clone()))
            }
            "forecasts" => self.hindsight(arguments.only(&["ahead"])?.get("ahead")),
            "path" => {
                let from = self.origin(arguments.only(&["from", "steps"])?)?;
                Ok(self
                    .roll(from..from + 1, arguments.get("steps").whole(1, MAX_STEPS)?, self.restore)?
                    .cells
                    .into())
            }
            "parts" => {
                let from = self.origin(arguments.only(&["from"])?)?;
                let value = self.roll(from..from + 1, 1, |value| value)?.cells[0];
                let window = &self.series[from - self.lags..from];
                let linear = self.predictor.linear_part(window);
                let parts =
                    Value::record().with("window", window).with("coefficients", &self.predictor.linear[..]);
                Ok(parts
                    .with("linear", linear)
                    .with("correction", value - linear)
                    .with("forecast", (self.restore)(value)))
            }
            _ => Err(unknown_call(name)),
        }
    }

    fn size(&self) -> usize {
        self.predictor.network.as_ref().map_or(0, |network| network.size())
    }
}
