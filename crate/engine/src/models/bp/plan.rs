//! The training options, with defaults that suit the method, the network and the rows.

use super::shape::Shape;
use super::tricks::{Distortion, Escape};
use crate::prelude::*;
use neuroslate_kernels::{Activation, Loss, Objective, squared_distance};

macro_rules! methods {
    ($($method:ident $name:literal,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Method { $($method),* }
        pub const METHODS: &[&str] = &[$($name),*];
        const ALL: &[Method] = &[$(Method::$method),*];
    };
}

methods! {
    Descent "gd",
    Momentum "momentum",
    RisingMomentum "rising-momentum",
    Adam "adam",
    Rprop "rprop",
    Adaptive "adaptive",
    ConjugateGradient "conjugate-gradient",
    LevenbergMarquardt "levenberg-marquardt",
    Genetic "genetic",
}

impl Method {
    pub fn read(name: Field) -> Result<Self> {
        name.given().map_or(Ok(Self::Adam), |name| Ok(ALL[name.choice(METHODS)?]))
    }

    /// These judge each step by the loss over all rows, so they have no smaller batches.
    pub fn needs_all_rows(self) -> bool {
        matches!(self, Self::Adaptive | Self::ConjugateGradient | Self::LevenbergMarquardt | Self::Genetic)
    }
}

/// Each step solves as many equations as there are weights, in time that grows as the cube.
const MAX_MARQUARDT_WEIGHTS: usize = 1000;
const DEFAULT_BATCH: usize = 32;

#[derive(Clone, Copy)]
pub struct Plan {
    pub method: Method,
    pub objective: Objective,
    pub batch: usize,
    pub rate: f64,
    /// Whether the rate falls over the default number of epochs.
    pub anneals: bool,
    pub momentum: f64,
    pub momentum_growth: f64,
    /// MATLAB's form of momentum multiplies the gradient by 1 − momentum.
    pub averages: bool,
    pub l1: f64,
    pub l2: f64,
    pub distortion: Distortion,
    pub escape: Escape,
    pub default_epochs: u64,
}

/// The width of a hidden layer that the options leave open.
pub fn default_width(settings: &Settings, data: &Samples) -> usize {
    let (inputs, outputs) = (data.inputs.columns, data.targets.columns);
    match Method::read(settings.get("method")) {
        Ok(Method::LevenbergMarquardt | Method::Genetic) => 10,
        _ => inputs.max(2 * outputs).next_multiple_of(32).clamp(32, 128),
    }
}

impl Plan {
    /// Stands in until there are rows.
    pub fn idle() -> Self {
        Self {
            method: Method::Adam,
            objective: Objective::plain(Loss::Mse),
            batch: 1,
            rate: 0.0,
            anneals: false,
            momentum: 0.0,
            momentum_growth: 0.0,
            averages: false,
            l1: 0.0,
            l2: 0.0,
            distortion: Distortion::default(),
            escape: Escape::default(),
            default_epochs: 0,
        }
    }

    pub fn is_idle(&self) -> bool {
        self.default_epochs == 0
    }

    /// The rate after this many epochs. Annealing starts boldly, and ends with steps too small to shake the fit.
    pub fn rate_at(&self, epochs: u64) -> f64 {
        if self.anneals {
            self.rate * (1.0 - epochs as f64 / self.default_epochs as f64).max(0.05)
        } else {
            self.rate
        }
    }

    pub fn read(settings: &Settings, shape: &Shape, data: &Samples) -> Result<Self> {
        let (method, rows) = (Method::read(settings.get("method"))?, data.rows().max(1));
        let weights = shape.offset(usize::MAX);
        if method == Method::LevenbergMarquardt && weights > MAX_MARQUARDT_WEIGHTS {
            return Err(Error::new("too-large-for-marquardt")
                .with("count", weights)
                .with("limit", MAX_MARQUARDT_WEIGHTS));
        }
        let batch = match settings.maybe("batchSize") {
            _ if method.needs_all_rows() => rows,
            Some(batch) => rows.min(batch as usize),
            None if method == Method::Rprop => rows,
            None => rows.min(DEFAULT_BATCH),
        };
        let loss = choose_loss(settings, method, shape, data)?;
        let (output_limiting, tolerance) = (settings.flag("outputLimiting"), settings.number("tolerance"));
        // A named method is the textbook's, to the letter. With none named, the aim is a good answer on new rows.
        let automatic = settings.get("method").given().is_none();
        let regularises = automatic && settings.maybe("goal").is_none();
        let form = settings.text("momentumForm");
        Ok(Self {
            method,
            objective: Objective { loss, in_units: true, output_limiting, tolerance },
            batch,
            rate: settings.maybe("learningRate").unwrap_or(default_rate(method, loss, batch, shape)),
            anneals: automatic && settings.maybe("learningRate").is_none(),
            momentum: settings.number("momentum"),
            momentum_growth: settings.number("momentumGrowth"),
            averages: form == "matlab" || form.is_empty() && method == Method::Adaptive,
            l1: settings.number("l1"),
            l2: settings.maybe("l2").unwrap_or_else(|| if regularises { default_decay(data) } else { 0.0 }),
            distortion: Distortion::read(settings, shape.sizes[0])?,
            escape: Escape::read(settings),
            default_epochs: default_epochs(method, rows.div_ceil(batch), data),
        })
    }
}

fn choose_loss(settings: &Settings, method: Method, shape: &Shape, data: &Samples) -> Result<Loss> {
    let activation = shape.last_activation();
    let gives_chances = matches!(activation, Activation::Softmax | Activation::Sigmoid);
    let needs_squares = method == Method::LevenbergMarquardt;
    let loss = match settings.get("loss").choice(Loss::NAMES) {
        Ok(index) => Loss::ALL[index],
        Err(_) if gives_chances && data.class_count > 0 && !needs_squares => Loss::CrossEntropy,
        Err(_) => Loss::Mse,
    };
    if loss != Loss::CrossEntropy {
        Ok(loss)
    } else if !gives_chances {
        Err(Error::new("cross-entropy-output").with("value", Activation::NAMES[activation as usize]))
    } else if needs_squares {
        Err(Error::new("marquardt-loss"))
    } else if let Some(&target) =
        data.targets.cells.iter().find(|target| !(-1e-9..=1.0 + 1e-9).contains(*target))
    {
        Err(Error::new("cross-entropy-target").with("value", target))
    } else {
        Ok(loss)
    }
}

fn default_rate(method: Method, loss: Loss, batch: usize, shape: &Shape) -> f64 {
    let on_the_mean = match method {
        Method::Adam => return (0.1 / shape.sizes[0] as f64).clamp(0.002, 0.01),
        Method::Rprop => return 0.01,
        Method::Momentum | Method::RisingMomentum => 0.01,
        _ => 0.03,
    };
    // Few rows give a rough gradient, and a summed loss gives a gradient that grows with the batch.
    let steadiness = (batch as f64 / 8.0).min(1.0);
    match loss {
        Loss::CrossEntropy => 3.0 * on_the_mean * steadiness,
        _ => on_the_mean * steadiness / (batch as f64 * loss.share(batch, 1)),
    }
}

/// The more the inputs vary and the fewer the rows, the easier it is to fit noise. A single input can hardly
/// do that, and a handful of rows is a puzzle to be fitted exactly.
fn default_decay(data: &Samples) -> f64 {
    const PAIRS: usize = 200;
    let (inputs, strength) = (&data.inputs, if data.class_count > 0 { 0.1 } else { 0.25 });
    let (mut random, mut variance, rows) = (Random::new(0, 0), 0.0, inputs.rows as f64);
    for _ in 0..PAIRS {
        let [one, other] = [(); 2].map(|()| inputs.row(random.below(inputs.rows)));
        variance += squared_distance(one, other) / (2 * PAIRS) as f64;
    }
    strength * (variance.min(inputs.columns.min(20) as f64) - 1.0).max(0.0) * rows / (rows * rows + 400.0)
}

/// Enough for a fixed number of updates, and for every row to be seen many times.
fn default_epochs(method: Method, batches: usize, data: &Samples) -> u64 {
    let updates = match method {
        Method::LevenbergMarquardt => 100,
        Method::ConjugateGradient | Method::Rprop | Method::Genetic => 300,
        _ if data.class_count > 0 => 3000,
        _ => 6000,
    };
    (updates / batches).clamp(30, 2000) as u64
}
