//! Early stopping: remembers the weights with the lowest validation loss, and goes back to them.

use crate::error::Result;
use crate::model::Model;
use crate::value::{Field, Value};

#[derive(Clone, Default)]
pub struct EarlyStop {
    /// Empty until a finite loss has been seen.
    parameters: Vec<f64>,
    loss: f64,
    epoch: u64,
    waited: u64,
}

impl EarlyStop {
    /// Takes an epoch's validation loss. After `patience` epochs with no new low, restores the best.
    pub fn is_due(&mut self, model: &mut dyn Model, loss: f64, epoch: u64, patience: u64) -> bool {
        if loss.is_finite() && (self.parameters.is_empty() || loss < self.loss) {
            self.parameters.clear();
            model.copy_parameters(&mut self.parameters);
            (self.loss, self.epoch, self.waited) = (loss, epoch, 0);
            return false;
        }
        self.waited += 1;
        if self.waited < patience || self.parameters.is_empty() {
            return false;
        }
        self.waited = 0;
        model.load_parameters(&self.parameters);
        true
    }

    pub fn best_epoch(&self) -> Option<u64> {
        (!self.parameters.is_empty()).then_some(self.epoch)
    }

    pub fn save(&self) -> Value {
        let best = |epoch: u64| {
            let record = Value::record().with("epoch", epoch).with("loss", self.loss);
            record.with("waited", self.waited).with("parameters", &self.parameters[..])
        };
        self.best_epoch().map(best).into()
    }

    pub fn load(saved: Field, size: usize) -> Result<Self> {
        let Some(saved) = saved.given() else { return Ok(Self::default()) };
        Ok(Self {
            parameters: saved.get("parameters").exactly(size)?.to_vec(),
            loss: saved.get("loss").number()?,
            epoch: saved.get("epoch").counter()?,
            waited: saved.get("waited").counter()?,
        })
    }
}
