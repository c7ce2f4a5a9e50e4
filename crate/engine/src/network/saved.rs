//! The saved form of a network. It holds no training or validation rows, unless they are the model itself.

use super::Network;
use super::early_stop::EarlyStop;
use super::schema::{Schema, check_input_count};
use crate::error::{Error, Result};
use crate::value::Value;
use std::rc::Rc;

const FORMAT: &str = "neuroslate-network";
/// Version 1 is the same, with no list packed.
const VERSION: u64 = 2;

impl Network {
    pub fn save(&self) -> Value {
        let (mut state, mut best) = (self.model.save(), self.early_stop.save());
        state.pack();
        best.pack();
        Value::record()
            .with("format", FORMAT)
            .with("version", VERSION)
            .with("settings", self.settings.values().clone())
            .with("weightsGiven", self.weights_given)
            .with("epoch", self.epoch)
            .with("data", self.schema().map(Schema::save))
            .with("state", state)
            .with("best", best)
    }

    pub fn load(saved: &Value) -> Result<Self> {
        if saved.get("format").text() != Ok(FORMAT) {
            return Err(Error::new("not-a-network"));
        }
        match saved.get("version").counter() {
            Ok(version) if version > VERSION => {
                Err(Error::new("newer-network").with("version", version).with("supported", VERSION))
            }
            _ => Self::restore(saved).map_err(|cause| match cause.code() {
                "missing-family" => cause,
                _ => Error::new("damaged-network").with("cause", cause),
            }),
        }
    }

    fn restore(saved: &Value) -> Result<Self> {
        saved.get("version").whole(1, VERSION as usize)?;
        let mut network = Self::new(saved.get("settings").value)?;
        network.weights_given = saved.get("weightsGiven").flag()?;
        network.epoch = saved.get("epoch").counter()?;
        network.model.restore(saved.get("state").unpacked()?.named("state"))?;
        network.early_stop = EarlyStop::load(saved.get("best").unpacked()?.named("best"), network.size())?;
        if saved.get("data").given().is_some() || network.epoch > 0 {
            let schema = Schema::load(saved.get("data"))?;
            check_input_count(network.model.input_count().unwrap_or(0), schema.input_count)?;
            network.schema = Some(Rc::new(schema));
        }
        Ok(network)
    }
}
