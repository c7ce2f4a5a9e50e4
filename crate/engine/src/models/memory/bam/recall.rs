//! A cue bouncing between the two layers. Layer 0 is x and layer 1 is y.

use super::{Bam, CORRECTION_EPOCHS, STORAGE};
use crate::models::memory::links::Links;
use crate::models::memory::patterns::{self, BIPOLAR, sign};
use crate::prelude::*;
use crate::process::{Measures, unknown_call};
use neuroslate_kernels::{add_scaled, dot};
use std::rc::Rc;

/// Every change lowers the energy, so only rounding in assigned weights could reach this.
const MAX_PASSES: usize = 1000;

pub fn sizes(links: &Links) -> [usize; 2] {
    [links.weights.columns, links.units()]
}

/// The net inputs of `layer`, given the state of the other.
pub fn nets(links: &Links, layer: usize, other: &[f64]) -> Vec<f64> {
    if layer == 1 {
        return links.nets(other);
    }
    let mut nets = vec![0.0; links.weights.columns];
    for (weights, &value) in links.weights.iter_rows().zip(other) {
        add_scaled(&mut nets, value, weights);
    }
    nets
}

#[derive(Clone)]
pub struct Bounce {
    /// The layer without the cue starts at zero.
    layers: [Vec<f64>; 2],
    sender: usize,
    passes: usize,
    nets: Vec<f64>,
    changed: usize,
}

impl Bounce {
    pub fn new(links: &Links, from: usize, cue: &[f64]) -> Self {
        let mut layers = sizes(links).map(|size| vec![0.0; size]);
        layers[from].copy_from_slice(cue);
        Self { layers, sender: from, passes: 0, nets: Vec::new(), changed: 0 }
    }

    fn pass(&mut self, links: &Links) {
        let receiver = 1 - self.sender;
        self.nets = nets(links, receiver, &self.layers[self.sender]);
        self.changed = 0;
        for (value, &net) in self.layers[receiver].iter_mut().zip(&self.nets) {
            let next = sign(net, *value, 0.0);
            self.changed += usize::from(next != *value);
            *value = next;
        }
        (self.sender, self.passes) = (receiver, self.passes + 1);
    }

    fn is_settled(&self) -> bool {
        self.passes > 0 && self.changed == 0 || self.passes >= MAX_PASSES
    }

    pub fn finish(&mut self, links: &Links) -> &[Vec<f64>; 2] {
        while !self.is_settled() {
            self.pass(links);
        }
        &self.layers
    }
}

pub const RECALL: SimulationSpec = SimulationSpec {
    name: "pair-recall",
    params: &[
        Param::structured("inputs").fixed(),
        Param::structured("targets").fixed(),
        STORAGE,
        Param::choice("from", &["inputs", "targets"]).or_text("inputs").fixed(),
        Param::structured("cue").fixed(),
        Param::number("noise", 0.0, 1.0).or(0.0).fixed(),
    ],
    create: |settings, _| Ok(Box::new(Watch::new(settings)?)),
};

#[derive(Clone)]
struct Watch {
    memory: Rc<Bam>,
    bounce: Bounce,
    /// One record for the cue, and one for each pass since.
    passes: Vec<Value>,
}

impl Watch {
    fn new(settings: &Settings) -> Result<Self> {
        let options = settings.values();
        let inputs = patterns::read_rows(options, "inputs", BIPOLAR)?;
        let targets = patterns::read_rows(options, "targets", BIPOLAR)?;
        settings.get("targets").check_length(targets.rows, inputs.rows)?;
        let mut memory = Bam::new(settings);
        memory.take_rows(&inputs, &targets)?;
        (0..CORRECTION_EPOCHS as usize * inputs.rows).find(|_| memory.learn().1);

        let from = usize::from(settings.text("from") == "targets");
        let mut cue = [inputs, targets][from].row(0).to_vec();
        if settings.get("cue").given().is_some() {
            cue = patterns::read_state(options, "cue", cue.len(), BIPOLAR)?;
        }
        patterns::damage(&mut cue, settings.number("noise"), &mut Random::new(settings.seed(), 1));
        let bounce = Bounce::new(&memory.links, from, &cue);
        let mut watch = Self { memory: Rc::new(memory), bounce, passes: Vec::new() };
        watch.record();
        Ok(watch)
    }

    fn energy(&self) -> f64 {
        let [x, y] = &self.bounce.layers;
        -dot(y, &self.memory.links.nets(x))
    }

    fn record(&mut self) {
        let Bounce { layers, sender, changed, .. } = &self.bounce;
        let entry = Value::record().with("layer", *sender).with("state", &layers[*sender][..]);
        self.passes.push(entry.with("changed", *changed).with("energy", self.energy()));
    }
}

impl Process for Watch {
    fn step(&mut self) -> Result<Step> {
        self.bounce.pass(&self.memory.links);
        self.record();
        Ok(Step::new(true).stop_if(self.bounce.is_settled(), Stop::Goal))
    }

    fn measure(&mut self) -> Measures {
        [Some(self.energy()), None, None]
    }

    fn inspect(&self) -> Value {
        let (memory, [x, y]) = (&self.memory, &self.bounce.layers);
        Value::record()
            .with("input", &x[..])
            .with("target", &y[..])
            .with("nets", &self.bounce.nets[..])
            .with("passes", self.passes.clone())
            .with("settled", self.bounce.is_settled())
            .with("pair", memory.rows.iter_rows().position(|pair| memory.halves(pair) == [x, y]))
    }

    fn query(&mut self, name: &str, _: &Value) -> Result<Value> {
        let memory = &self.memory;
        match name {
            "weights" => Ok(memory.weights()),
            "recalled" => Ok(Value::list(
                memory
                    .rows
                    .iter_rows()
                    .map(|pair| Value::list([0, 1].map(|from| memory.recalls(pair, from)))),
            )),
            _ => Err(unknown_call(name)),
        }
    }
}
