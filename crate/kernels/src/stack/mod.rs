//! A feed-forward stack of fully connected layers.
//!
//! ```text
//! forward    net = W·x + b,  y = f(net)
//! backward   δ = f′(net) ⊙ ∂E/∂y,  and ∂E/∂y of the layer below is Wᵀ·δ
//! gradient   ∂E/∂W = δ·xᵀ,  ∂E/∂b = δ
//! ```

mod errors;
mod layout;
mod passes;
mod training;

use crate::lanes::{Double, Single};
use crate::{Activation, Objective, Rule};
use layout::Dense;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Precision {
    F64,
    F32,
}

/// A number for each parameter. Flat, they run layer by layer: one row of weights a unit, then the biases.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Table {
    Weights,
    /// A running sum, which `update` spends and `clear` empties.
    Gradient,
    /// What the rule remembers between updates.
    FirstMemory,
    SecondMemory,
}

/// A number for each unit and each row of the last pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Signal {
    Net,
    Output,
    /// ∂E/∂net. For layer 0 it is ∂E/∂input, after `backward`.
    Delta,
}

/// Draws the number to add to one input at one presentation.
pub type Noise<'a> = Option<&'a mut dyn FnMut() -> f64>;

/// Layer 0 is the inputs. Slices hold whole rows with no padding; one of a wrong length is a bug, and panics.
/// Nothing allocates but `set_samples` and `set_cuts`.
pub trait Stack {
    fn parameter_count(&self) -> usize;
    /// The most rows that one `forward` takes.
    fn block_rows(&self) -> usize;
    fn read(&self, table: Table, values: &mut [f64]);
    fn write(&mut self, table: Table, values: &[f64]);
    fn clear(&mut self, table: Table);
    /// Holds these parameters, given by flat index, at zero from now on.
    fn set_cuts(&mut self, parameters: &[usize]);

    /// Outputs for any number of rows.
    fn predict(&mut self, inputs: &[f64], outputs: &mut [f64]);
    /// Passes one to `block_rows` rows through every layer.
    fn forward(&mut self, inputs: &[f64]);
    /// From ∂E/∂output for the rows of the last pass, finds every delta, down to the inputs.
    fn backward(&mut self, output_gradient: &[f64]);
    /// Adds the last pass's share to the gradient.
    fn add_gradient(&mut self);
    /// Copies as many rows of the last pass as `values` holds.
    fn signals(&self, layer: usize, signal: Signal, values: &mut [f64]);
    /// Changes the weights by the gradient, and clears it.
    fn update(&mut self, rule: &mut Rule);

    /// Keeps a copy of the samples. `units` is the size of 1 in each output. False when memory has run out.
    #[must_use]
    fn set_samples(&mut self, inputs: &[f64], targets: &[f64], units: &[f64]) -> bool;
    /// The loss over all the samples.
    fn loss(&mut self, objective: &Objective) -> f64;
    /// Adds the gradient of these samples, taken as one batch, and returns their loss.
    fn add_batch_gradient(&mut self, samples: &[u32], objective: &Objective, noise: Noise) -> f64;
    /// Presents these samples, with an update after each batch. Returns their loss, each as it was presented.
    fn learn(
        &mut self,
        samples: &[u32],
        batch: usize,
        objective: &Objective,
        rule: &mut Rule,
        noise: Noise,
    ) -> f64;
    /// Remembers the weights if all are finite, and says whether they are.
    fn checkpoint(&mut self) -> bool;
    /// Returns to the weights of the last checkpoint, or of the one before it, and clears the other tables.
    fn roll_back(&mut self, further: bool);
}

/// `sizes` starts with the inputs, and there is one activation for each later layer. The weights start at zero.
/// `None` when the two do not fit together, a size is zero, or memory has run out.
pub fn new_stack(
    precision: Precision,
    sizes: &[usize],
    activations: &[Activation],
) -> Option<Box<dyn Stack>> {
    if activations.is_empty() || sizes.len() != activations.len() + 1 || sizes.contains(&0) {
        return None;
    }
    // Beyond this, offsets could overflow 32 bits.
    let room: f64 = sizes.windows(2).map(|pair| (pair[0] as f64 + 32.0) * (pair[1] as f64 + 32.0)).sum();
    if room > 3e7 {
        return None;
    }
    Some(match precision {
        Precision::F64 => Box::new(Dense::<Double>::new(sizes, activations)?),
        Precision::F32 => Box::new(Dense::<Single>::new(sizes, activations)?),
    })
}
