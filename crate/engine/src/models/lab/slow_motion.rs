//! Training that lingers on each update for `slices` steps, so that a figure can go through it neuron by neuron.

use crate::data::pipeline;
use crate::network::Network;
use crate::prelude::*;
use crate::process::Measures;
use std::rc::Rc;

pub const SPEC: SimulationSpec = SimulationSpec {
    name: "slow-motion",
    params: &[
        Param::structured("network").fixed(),
        Param::structured("inputs").fixed(),
        Param::structured("targets").fixed(),
        Param::whole("slices", 1, 1_000_000).or(1.0).fixed(),
    ],
    create,
};

#[derive(Clone)]
struct SlowMotion {
    /// Has made the update that is on show.
    network: Network,
    slices: usize,
    slice: usize,
}

fn create(settings: &Settings, _: Option<Rc<Dataset>>) -> Result<Box<dyn Process>> {
    let mut network = Network::new(settings.get("network").value)?;
    let rows = pipeline::rows(settings.values(), &Dataset::default())?;
    network.prepare(&Rc::new(rows), &Value::Null, None)?;
    network.step()?;
    Ok(Box::new(SlowMotion { network, slices: settings.count("slices"), slice: 0 }))
}

impl Process for SlowMotion {
    fn step(&mut self) -> Result<Step> {
        self.slice = (self.slice + 1) % self.slices;
        let stop = if self.slice == 0 { self.network.step()?.stop } else { None };
        Ok(Step { ended_epoch: true, stop })
    }

    fn measure(&mut self) -> Measures {
        [None; 3]
    }

    fn inspect(&self) -> Value {
        self.network.inspect().with("slice", self.slice)
    }

    fn size(&self) -> usize {
        self.network.size()
    }
}
