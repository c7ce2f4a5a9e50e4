//! One McCulloch–Pitts unit.
//!
//! ```text
//! sum          s = Σ wᵢ·xᵢ, and for a sigma-pi unit also Σ wₚ·Π xⱼ;  net = s − θ
//! static       y = f(net)
//! stochastic   y = 1 with probability 1 / (1 + e^(−net/T)), else 0
//! dynamic      τ·dV/dt = −(V + 70 mV) + 10 mV·s, and y = 1 when V reaches −55 mV
//! ```
//!
//! After a spike, V stays at rest for the absolute refractory time. Its firing level then starts 30 mV
//! higher, and falls back evenly over the relative refractory time.

use super::layer::Transfer;
use super::{magnitude, remember};
use crate::prelude::*;
use crate::process::{Measures, unknown_call};

const REST: f64 = -70.0;
const FIRING_LEVEL: f64 = -55.0;
const RAISED_BY: f64 = 30.0;
const MILLIVOLTS_PER_UNIT: f64 = 10.0;
const STEPS_PER_MILLISECOND: f64 = 10.0;
const REMEMBERED_STEPS: usize = 1000;
const MAX_INPUTS: usize = 10_000;
const CURVE_POINTS: usize = 241;

pub const SPEC: SimulationSpec = SimulationSpec {
    name: "neuron",
    params: &[
        Param::structured("inputs"),
        Param::structured("weights"),
        Param::structured("products"),
        Param::number("threshold", -1e6, 1e6).or(0.0),
        Param::choice("activation", Transfer::NAMES.split_at(6).0).or_text("step"),
        Param::choice("kind", &["static", "dynamic", "stochastic"]).or_text("static").fixed(),
        Param::number("temperature", 0.001, 1000.0).or(1.0),
        Param::number("leakTime", 0.1, 1000.0).or(10.0),
        Param::number("absoluteRefractory", 0.0, 1000.0).or(2.0),
        Param::number("relativeRefractory", 0.0, 1000.0).or(8.0),
    ],
    create: |settings, _| {
        let mut neuron = Neuron {
            settings: settings.clone(),
            terms: Vec::new(),
            transfer: Transfer::Step,
            random: Random::new(settings.seed(), 0),
            potential: REST,
            last_spike: f64::NEG_INFINITY,
            steps: 0.0,
            spikes: 0.0,
            trace: Vec::new(),
        };
        neuron.configure(settings)?;
        Ok(Box::new(neuron))
    },
};

#[derive(Clone)]
struct Neuron {
    settings: Settings,
    /// Each wᵢ·xᵢ, then each weighted product.
    terms: Vec<f64>,
    transfer: Transfer,
    random: Random,
    potential: f64,
    /// In steps.
    last_spike: f64,
    steps: f64,
    spikes: f64,
    /// The output, potential and firing level of each recent step.
    trace: Vec<f64>,
}

impl Neuron {
    fn is(&self, kind: &str) -> bool {
        self.settings.text("kind") == kind
    }

    fn sum(&self) -> f64 {
        self.terms.iter().sum()
    }

    fn net(&self) -> f64 {
        self.sum() - self.settings.number("threshold")
    }

    /// f(net) and f′(net). For a stochastic unit, f is the probability of firing.
    fn curve(&self, net: f64) -> (f64, f64) {
        let (transfer, width) = match self.is("stochastic") {
            true => (Transfer::Sigmoid, self.settings.number("temperature")),
            false => (self.transfer, 1.0),
        };
        let mut output = [net / width];
        transfer.apply(&mut output, true);
        (output[0], transfer.slope(output[0]) / width)
    }

    /// The potential that the input would hold if the unit never fired.
    fn steady_potential(&self) -> f64 {
        REST + MILLIVOLTS_PER_UNIT * self.sum()
    }

    /// Moves the potential on by one step. Gives the firing level, or NaN while nothing can fire the unit.
    fn integrate(&mut self) -> f64 {
        let time = |name| self.settings.number(name) * STEPS_PER_MILLISECOND;
        let recovering = self.steps - self.last_spike - time("absoluteRefractory");
        if recovering <= 0.0 {
            return f64::NAN;
        }
        let steady = self.steady_potential();
        self.potential = steady + (self.potential - steady) * (-1.0 / time("leakTime")).exp();
        FIRING_LEVEL + RAISED_BY * (1.0 - recovering / time("relativeRefractory")).max(0.0)
    }
}

impl Process for Neuron {
    fn configure(&mut self, settings: &Settings) -> Result<()> {
        let inputs = settings.get("inputs").given().map_or(Ok(&[1.0, 1.0][..]), Field::numbers)?;
        Error::check_limit("inputs", inputs.len(), MAX_INPUTS)?;
        self.terms = inputs.to_vec();
        if let Some(weights) = settings.get("weights").given() {
            self.terms
                .iter_mut()
                .zip(weights.exactly(inputs.len())?)
                .for_each(|(term, weight)| *term *= weight);
        }
        for product in settings.get("products").given().map_or(Ok(Vec::new()), Field::items)? {
            let mut term = product.only(&["inputs", "weight"])?.get("weight").number()?;
            for &place in product.get("inputs").numbers()? {
                term *= inputs[Value::Number(place).named("products").index(inputs.len())?];
                magnitude("products", &[term])?;
            }
            self.terms.push(term);
        }
        magnitude("inputs", &self.terms)?;
        self.transfer = Transfer::read(settings.get("activation"), 0..6)?;
        self.settings = settings.clone();
        Ok(())
    }

    fn step(&mut self) -> Result<Step> {
        self.steps += 1.0;
        let (mut output, mut level) = (self.curve(self.net()).0, FIRING_LEVEL);
        if self.is("dynamic") {
            level = self.integrate();
            output = f64::from(self.potential >= level);
        } else if self.is("stochastic") {
            output = f64::from(self.random.chance(output));
        }
        remember(&mut self.trace, &[output, self.potential, level], 3 * REMEMBERED_STEPS);
        if output == 1.0 && !self.is("static") {
            (self.potential, self.last_spike) = (REST, self.steps);
            self.spikes += 1.0;
        }
        Ok(Step::new(true).stop_if(self.is("static"), Stop::Goal))
    }

    fn measure(&mut self) -> Measures {
        let output = self.trace.len().checked_sub(3).map(|last| self.trace[last]);
        [output, self.is("dynamic").then_some(self.potential), None]
    }

    fn inspect(&self) -> Value {
        let (output, slope) = self.curve(self.net());
        let state =
            Value::record().with("terms", &self.terms[..]).with("sum", self.sum()).with("net", self.net());
        if self.is("static") {
            return state.with("output", output).with("slope", slope);
        }
        let trace = Matrix::from_cells(3, self.trace.clone());
        let outputs = trace.column(0);
        let state = state.with("output", outputs.last().copied().unwrap_or(0.0)).with("outputs", outputs);
        let (state, share) = (state.with("spikes", self.spikes), self.spikes / self.steps.max(1.0));
        if self.is("stochastic") {
            return state.with("probability", output).with("slope", slope).with("share", share);
        }
        state
            .with("time", self.steps / STEPS_PER_MILLISECOND)
            .with("frequency", share * STEPS_PER_MILLISECOND * 1000.0)
            .with("potential", self.potential)
            .with("steadyPotential", self.steady_potential())
            .with("potentials", trace.column(1))
            .with("levels", Value::list(trace.iter_rows().map(|step| (!step[2].is_nan()).then_some(step[2]))))
    }

    /// `curve`: the activation and its slope over `{ from, to }`.
    fn query(&mut self, name: &str, arguments: &Value) -> Result<Value> {
        if name != "curve" {
            return Err(unknown_call(name));
        }
        let (from, to) = (arguments.get("from").number_or(-4.0)?, arguments.get("to").number_or(4.0)?);
        magnitude("from, to", &[from, to])?;
        let mut points = Matrix::zeros(CURVE_POINTS, 3)?;
        for point in 0..CURVE_POINTS {
            let net = from + (to - from) * point as f64 / (CURVE_POINTS - 1) as f64;
            let (output, slope) = self.curve(net);
            points.row_mut(point).copy_from_slice(&[net, output, slope]);
        }
        Ok(Value::record()
            .with("nets", points.column(0))
            .with("outputs", points.column(1))
            .with("slopes", points.column(2)))
    }
}
