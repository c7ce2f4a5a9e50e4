//! All that a network needs to go on exactly where it was.

use super::net::{Memory, Net};
use super::plan::{METHODS, Method};
use super::shape::Blueprint;
use super::tricks::Plateau;
use crate::matrix::MAX_CELLS;
use crate::prelude::*;
use neuroslate_kernels::Table;

const MEMORIES: [(&str, Table); 2] =
    [("firstMemory", Table::FirstMemory), ("secondMemory", Table::SecondMemory)];

/// A number for each of `count` parameters, or none at all.
pub fn all_or_none(saved: Field<'_>, count: usize) -> Result<&[f64]> {
    saved.exactly(if saved.numbers()?.is_empty() { 0 } else { count })
}

impl Net {
    pub fn save(&self) -> Value {
        let mut saved = Value::record()
            .with("sizes", &self.shape.sizes[..])
            .with("classCount", self.shape.class_count)
            .with("parameters", self.unmuted_weights())
            .with("muted", self.muting.parts())
            .with("order", self.order.save())
            .with("runningLoss", self.running_loss)
            .with("method", METHODS[self.plan.method as usize])
            .with("methodEpochs", self.memory.epochs)
            .with("updates", u64::from(self.memory.updates))
            .with("pace", self.memory.pace)
            .with("population", self.evolution.save())
            .with("plateau", self.plateau.save());
        for (name, table) in MEMORIES {
            let mut memory = self.table(table);
            // A mean of squares can overflow while the weights are still sound.
            memory.iter_mut().filter(|value| !value.is_finite()).for_each(|value| *value = f64::MAX);
            if memory.iter().all(|&value| value == 0.0) {
                memory.clear();
            }
            saved.set(name, memory.into());
        }
        saved
    }

    pub fn load(saved: Field, blueprint: &Blueprint) -> Result<Self> {
        let sizes = saved.get("sizes").wholes(1, MAX_CELLS)?;
        if blueprint.layers.as_ref().is_some_and(|layers| *layers != sizes) {
            return Err(saved.get("sizes").refuse("not-choice").with("allowed", blueprint.layers.as_deref()));
        }
        let shape = blueprint.shape(&sizes, saved.get("classCount").index(MAX_CELLS)?)?;
        let mut net = Self::new(shape, blueprint)?;
        let count = net.stack.parameter_count();
        net.restore_muting(saved.get("muted"), saved.get("parameters").exactly(count)?)?;
        net.order.restore(saved.get("order"))?;
        net.running_loss = saved.get("runningLoss").number()?;
        net.plan.method = Method::read(saved.get("method"))?;
        net.memory = Memory {
            epochs: saved.get("methodEpochs").counter()?,
            updates: saved.get("updates").index(MAX_CELLS)? as u32,
            pace: saved.get("pace").number()?,
        };
        net.evolution.restore(saved.get("population"), count)?;
        net.plateau = Plateau::load(saved.get("plateau"), count)?;
        for (name, table) in MEMORIES {
            if let memory @ [_, ..] = all_or_none(saved.get(name), count)? {
                net.stack.write(table, memory);
            }
        }
        Ok(net)
    }
}
