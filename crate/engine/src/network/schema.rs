//! What the first training fixes: the columns, the classes and the scaling. Later rows are fitted to it.

use crate::data::{Columns, Dataset, Samples, Scaler, Scaling, TargetRange, Teacher};
use crate::error::{Error, Result};
use crate::matrix::{MAX_CELLS, Matrix};
use crate::model::Learns;
use crate::value::{Field, Value};

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub columns: Columns,
    pub input_count: usize,
    /// Zero unless the network fits numbers.
    pub target_count: usize,
    pub scaling: Scaling,
}

impl Schema {
    pub fn fit(data: &Dataset, learns: Learns, scaling: &str, range: TargetRange) -> Result<Self> {
        let mut schema =
            Self { columns: data.columns.clone(), input_count: data.inputs.columns, ..Self::default() };
        schema.scaling.inputs = Scaler::fit(scaling, &data.inputs)?;
        match (&data.teacher, learns) {
            (_, Learns::Alone) => {}
            (Teacher::Numbers(targets), Learns::Numbers | Learns::NumbersOrClasses) => {
                schema.target_count = targets.columns;
                schema.scaling.targets = Scaler::fit_targets(scaling, range, targets)?;
            }
            (Teacher::Classes(_), Learns::Classes | Learns::NumbersOrClasses) => {}
            (_, Learns::Classes) => return Err(Error::new("needs-labels")),
            (_, Learns::Numbers) => return Err(Error::new("needs-targets")),
            (Teacher::None, _) => return Err(Error::new("needs-teacher")),
        }
        Ok(schema)
    }

    pub fn samples(&self, data: &Dataset, learns: Learns) -> Result<Samples> {
        let mut inputs = arranged(&data.inputs, &data.columns.input_names, &self.columns.input_names)?;
        check_input_count(inputs.columns, self.input_count)?;
        self.scaling.inputs.apply(&mut inputs.cells);
        inputs.check_finite("inputs")?;
        let (scaling, class_count) = (self.scaling.clone(), self.columns.classes.len());
        match &data.teacher {
            Teacher::Numbers(targets) if self.target_count > 0 => {
                let mut targets = arranged(targets, &data.columns.target_names, &self.columns.target_names)?;
                self.scaling.targets.apply(&mut targets.cells);
                targets.check_finite("targets")?;
                let samples = Samples::new(inputs, targets, scaling);
                samples.check_outputs(self.target_count)?;
                Ok(samples)
            }
            Teacher::Classes(_) if class_count > 0 => match self.own_classes(data) {
                Ok(classes) => Samples::labelled(inputs, classes, class_count, scaling),
                Err(_) if learns == Learns::Alone => Ok(unlabelled(inputs, scaling)),
                Err(error) => Err(error),
            },
            _ if learns == Learns::Alone => Ok(unlabelled(inputs, scaling)),
            _ if class_count > 0 => Err(Error::new("needs-labels")),
            _ => Err(Error::new("needs-targets")),
        }
    }

    /// Matches classes by name, since another table may lack some or order them otherwise.
    fn own_classes(&self, data: &Dataset) -> Result<Vec<usize>> {
        let (known, names) = (&self.columns.classes, &data.columns.classes);
        let places: Vec<_> = names.iter().map(|name| known.iter().position(|own| own == name)).collect();
        let mut classes = Vec::with_capacity(data.rows());
        for &label in data.labels() {
            let unknown =
                || Error::new("unknown-class").with("value", &*names[label]).with("allowed", &known[..]);
            classes.push(places[label].ok_or_else(unknown)?);
        }
        Ok(classes)
    }

    pub fn save(&self) -> Value {
        self.columns
            .save()
            .with("inputCount", self.input_count)
            .with("targetCount", self.target_count)
            .with("inputScaling", self.scaling.inputs.save())
            .with("targetScaling", self.scaling.targets.save())
    }

    pub fn load(saved: Field) -> Result<Self> {
        let input_count = saved.get("inputCount").whole(1, MAX_CELLS)?;
        let target_count = saved.get("targetCount").whole(0, MAX_CELLS)?;
        let scaling = Scaling {
            inputs: Scaler::load(saved.get("inputScaling"), input_count)?,
            targets: Scaler::load(saved.get("targetScaling"), target_count)?,
        };
        let columns = Columns::load(saved)?;
        if !columns.input_names.is_empty() {
            saved.get("inputNames").check_length(columns.input_names.len(), input_count)?;
        }
        Ok(Self { columns, input_count, target_count, scaling })
    }
}

fn unlabelled(inputs: Matrix, scaling: Scaling) -> Samples {
    let targets = Matrix { rows: inputs.rows, ..Matrix::default() };
    Samples::new(inputs, targets, scaling)
}

pub fn check_input_count(found: usize, expected: usize) -> Result<()> {
    if found == expected {
        return Ok(());
    }
    Err(Error::new("wrong-input-count").with("found", found).with("expected", expected))
}

/// The columns in the `wanted` order where both sides have names; else as they are.
fn arranged(rows: &Matrix, names: &[String], wanted: &[String]) -> Result<Matrix> {
    if names.is_empty() || wanted.is_empty() || names == wanted {
        return rows.try_clone();
    }
    let mut arranged = Matrix::zeros(rows.rows, wanted.len())?;
    for (column, name) in wanted.iter().enumerate() {
        let missing = || Error::new("missing-column").with("name", &**name).with("found", names);
        let source = names.iter().position(|own| own == name).ok_or_else(missing)?;
        for row in 0..rows.rows {
            arranged[(row, column)] = rows[(row, source)];
        }
    }
    Ok(arranged)
}
