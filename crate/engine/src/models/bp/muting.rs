//! The user's edits: setting one weight, and switching a link or a hidden unit off and on.

use super::net::Net;
use super::shape::Shape;
use super::tricks::Plateau;
use crate::prelude::*;
use neuroslate_kernels::Table;

/// A unit of a layer, which counts as `weights` does; with `from`, one of the links into it.
#[derive(Clone, Copy, PartialEq)]
struct Part {
    layer: usize,
    unit: usize,
    from: Option<usize>,
}

impl Part {
    fn read(part: Field, shape: &Shape) -> Result<Self> {
        let layer = part.get("layer").index(shape.activations.len())?;
        let unit = part.get("unit").index(shape.sizes[layer + 1])?;
        let from = part.get("from").given().map(|from| from.index(shape.sizes[layer])).transpose()?;
        Ok(Self { layer, unit, from })
    }

    fn read_mutable(part: Field, shape: &Shape) -> Result<Self> {
        let part = Self::read(part, shape)?;
        if part.from.is_none() && part.layer + 1 == shape.activations.len() {
            return Err(Error::new("mute-output"));
        }
        Ok(part)
    }
}

/// A link that is off has the weight 0 and does not learn. A unit that is off has all its outgoing links off.
#[derive(Clone, Default)]
pub struct Muting {
    parts: Vec<Part>,
    /// The places of those links, and the weights that they will get back.
    pub cuts: Vec<usize>,
    pub held: Vec<f64>,
}

impl Muting {
    /// New weights for links that are off wait until they are on. Zero is what such a link reads as anyway.
    pub fn hold(&mut self, weights: &[f64]) {
        for (held, &cut) in self.held.iter_mut().zip(&self.cuts).filter(|(_, cut)| weights[**cut] != 0.0) {
            *held = weights[cut];
        }
    }

    /// Zeroes the units that are off, in whole rows of one layer's outputs.
    pub fn silence(&self, layer: usize, units: usize, outputs: &mut [f64]) {
        for part in self.parts.iter().filter(|part| part.layer == layer && part.from.is_none()) {
            outputs.chunks_mut(units).for_each(|row| row[part.unit] = 0.0);
        }
    }

    pub fn parts(&self) -> Value {
        Value::list(self.parts.iter().map(|part| {
            Value::record().with("layer", part.layer).with("unit", part.unit).with("from", part.from)
        }))
    }
}

impl Net {
    /// The weights as they would be with everything on.
    pub fn unmuted_weights(&self) -> Vec<f64> {
        let mut weights = self.table(Table::Weights);
        for (&held, &cut) in self.muting.held.iter().zip(&self.muting.cuts) {
            weights[cut] = held;
        }
        weights
    }

    /// Takes unmuted weights, and cuts the parts that are off.
    fn cut(&mut self, weights: &[f64]) {
        let (shape, mut cuts) = (&self.shape, Vec::new());
        for &Part { layer, unit, from } in &self.muting.parts {
            match from {
                Some(_) => cuts.push(shape.position(layer, unit, from)),
                None => cuts.extend(
                    (0..shape.sizes[layer + 2]).map(|above| shape.position(layer + 1, above, Some(unit))),
                ),
            }
        }
        self.stack.set_cuts(&cuts);
        (self.muting.held, self.muting.cuts) = (vec![0.0; cuts.len()], cuts);
        self.assign(weights);
        self.plateau = Plateau::default();
    }

    pub fn edit_weight(&mut self, edit: Field) -> Result<()> {
        let Part { layer, unit, from } =
            Part::read(edit.only(&["layer", "unit", "from", "value"])?, &self.shape)?;
        let mut weights = self.unmuted_weights();
        weights[self.shape.position(layer, unit, from)] = edit.get("value").number()?;
        self.cut(&weights);
        self.check_weights()
    }

    pub fn edit_muting(&mut self, edit: Field) -> Result<()> {
        let part = Part::read_mutable(edit.only(&["layer", "unit", "from", "off"])?, &self.shape)?;
        self.muting.parts.retain(|other| *other != part);
        if edit.get("off").flag_or(true)? {
            self.muting.parts.push(part);
        }
        self.cut(&self.unmuted_weights());
        self.check_weights()
    }

    pub fn restore_muting(&mut self, parts: Field, weights: &[f64]) -> Result<()> {
        for part in parts.items()? {
            let part = Part::read_mutable(part, &self.shape)?;
            if !self.muting.parts.contains(&part) {
                self.muting.parts.push(part);
            }
        }
        self.cut(weights);
        self.check_weights()
    }
}
