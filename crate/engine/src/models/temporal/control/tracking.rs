//! Adaptive control. At each sample the network is asked which input would bring the plant to the set-point;
//! that input is applied, and the network learns from what really happened. A PID drives a twin of the plant,
//! which meets the same set-points, changes, disturbances and noise.

use super::identification::{EPOCH_SAMPLES, Identification};
use super::learner::{Learner, Lesson};
use super::pid::Pid;
use super::plant::Past;
use super::{CYCLE, PRACTICE_RATE, programme, root_mean_square};
use crate::prelude::*;
use crate::process::{Measures, unknown_call};

/// The samples that `inspect` gives.
const REMEMBERED: usize = 300;
const TRACES: [&str; 7] = ["setPoint", "network", "pid", "networkInput", "pidInput", "gain", "load"];

/// A plant's true past, and its past as measured through the noise.
#[derive(Clone, Copy, Default)]
struct Loop {
    real: Past,
    measured: Past,
}

#[derive(Clone)]
pub struct Tracking {
    settings: Settings,
    learner: Learner,
    pid: Pid,
    tuned_gains: [f64; 3],
    /// The network's, then the PID's.
    loops: [Loop; 2],
    random: Random,
    time: u64,
    kick: f64,
    /// In place of the programme.
    set_point: Option<f64>,
    traces: [Vec<f64>; TRACES.len()],
    /// The network and its loop as they were when it chose its last input, and what it then learnt.
    last: Option<(Learner, Loop, Lesson)>,
}

impl Tracking {
    pub fn new(settings: &Settings) -> Result<Self> {
        let mut practice = Identification::new(settings, PRACTICE_RATE)?;
        for _ in 0..settings.count("practice") as u64 * EPOCH_SAMPLES {
            practice.learn_sample();
        }
        let mut tracking = Self {
            settings: settings.clone(),
            tuned_gains: Pid::tuned_gains(practice.learner.kind),
            learner: practice.learner,
            pid: Pid::default(),
            loops: Default::default(),
            random: Random::new(settings.seed(), 2),
            time: 0,
            kick: 0.0,
            set_point: settings.maybe("setPoint"),
            traces: Default::default(),
            last: None,
        };
        tracking.configure(settings)?;
        Ok(tracking)
    }

    /// What the network expected of each input at the last sample, beside what the plant would have done.
    fn response(&self, learner: &Learner, state: Loop) -> Value {
        let (kind, [.., gains, loads]) = (learner.kind, &self.traces);
        let (inputs, gain, load) = (learner.candidates(0.0, kind.reach), gains.last(), loads.last());
        let truth =
            inputs.map(|input| kind.respond(state.real, input, *gain.unwrap_or(&1.0), *load.unwrap_or(&0.0)));
        Value::record()
            .with("input", &inputs[..])
            .with("network", learner.predict(state.measured, &inputs))
            .with("plant", &truth[..])
    }
}

impl Process for Tracking {
    fn step(&mut self) -> Result<Step> {
        let (kind, settings, before) = (self.learner.kind, &self.settings, self.loops[0]);
        let target = self.set_point.unwrap_or(programme(kind, self.time));
        let has_changed = self.time as f64 >= settings.number("changeAt");
        let (gain, load) =
            if has_changed { (settings.number("gain"), settings.number("load")) } else { (1.0, 0.0) };
        let inputs = [
            self.learner.invert(before.measured, target),
            self.pid.act(kind, self.loops[1].measured, target),
        ];
        let (noise, kick) = (settings.number("noise") * self.random.normal(), std::mem::take(&mut self.kick));
        for (state, input) in self.loops.iter_mut().zip(inputs) {
            let output = kind.respond(state.real, input, gain, load + kick);
            state.real.push(input, output);
            state.measured.push(input, output + noise);
        }
        let (chooser, [own, twin]) = (self.learner.clone(), self.loops);
        let rate = settings.number("learningRate");
        let lesson = self.learner.learn(before.measured, inputs[0], own.measured.outputs[0], rate);
        self.last = Some((chooser, before, lesson));
        let sample = [target, own.real.outputs[0], twin.real.outputs[0], inputs[0], inputs[1], gain, load];
        for (trace, value) in self.traces.iter_mut().zip(sample) {
            if trace.len() == REMEMBERED {
                trace.remove(0);
            }
            trace.push(value);
        }
        self.time += 1;
        Ok(Step::new(true))
    }

    /// The network's and the PID's tracking errors over the last round of set-points.
    fn measure(&mut self) -> Measures {
        let from = self.traces[0].len().saturating_sub(CYCLE as usize);
        let error = |trace: usize| root_mean_square(&self.traces[0][from..], &self.traces[trace][from..]);
        if self.time == 0 { [None; 3] } else { [Some(error(1)), Some(error(2)), None] }
    }

    fn inspect(&self) -> Value {
        let mut state = Value::record()
            .with("time", self.time)
            .with("held", self.set_point)
            .with("reach", self.learner.kind.reach)
            .with("span", &self.learner.kind.span[..])
            .with("pidGains", &self.pid.gains[..]);
        for (name, trace) in TRACES.into_iter().zip(&self.traces) {
            state.set(name, trace[..].into());
        }
        let last = self.last.as_ref();
        state
            .with("response", last.map(|(chooser, before, _)| self.response(chooser, *before)))
            .with("learning", last.map(|(.., lesson)| self.learner.describe(lesson)))
    }

    fn configure(&mut self, settings: &Settings) -> Result<()> {
        self.pid.gains = self.tuned_gains;
        if let Some(gains) = settings.get("pid").given() {
            for (gain, &given) in self.pid.gains.iter_mut().zip(gains.exactly(3)?) {
                *gain = Value::Number(given).named("pid").within(-1000.0, 1000.0)?;
            }
        }
        if settings.maybe("setPoint") != self.settings.maybe("setPoint") {
            self.set_point = settings.maybe("setPoint");
        }
        self.settings = settings.clone();
        Ok(())
    }

    /// `kick` adds `{ size }` to the next output of both plants. `hold` fixes the set-point at `{ value }`,
    /// or with none goes back to the programme.
    fn edit(&mut self, name: &str, arguments: &Value) -> Result<()> {
        let read = |field| arguments.named(name).only(&[field]).map(|arguments| arguments.get(field));
        match name {
            "kick" => self.kick += read("size")?.within(-100.0, 100.0)?,
            "hold" => {
                self.set_point =
                    read("value")?.given().map(|value| value.within(-100.0, 100.0)).transpose()?
            }
            _ => return Err(unknown_call(name)),
        }
        Ok(())
    }
}
