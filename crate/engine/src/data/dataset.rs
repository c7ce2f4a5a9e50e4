//! Rows in the user's units, with the names of their columns and classes.

use super::Columns;
use crate::error::{Error, Result};
use crate::matrix::Matrix;
use crate::statistics::sorted_positions;
use crate::value::{Field, Value};

pub const MAX_CLASSES: usize = 1000;

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Teacher {
    #[default]
    None,
    Numbers(Matrix),
    /// Each row's position in `Columns::classes`.
    Classes(Vec<usize>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dataset {
    pub inputs: Matrix,
    pub teacher: Teacher,
    pub columns: Columns,
    /// Rows of the file that were left out for a missing cell.
    pub skipped: usize,
    /// What the reader inferred, as `{ code, fields }` records.
    pub notes: Vec<Value>,
}

impl Dataset {
    pub fn new(inputs: Matrix, teacher: Teacher, columns: Columns) -> Result<Self> {
        if inputs.cells.is_empty() {
            return Err(Error::new("no-rows"));
        }
        inputs.check_finite("inputs")?;
        let check = |field, found, expected| Value::Null.named(field).check_length(found, expected);
        let check_names = |field, names: &[String], expected| match names.len() {
            0 => Ok(()),
            found => check(field, found, expected),
        };
        check_names("inputNames", &columns.input_names, inputs.columns)?;
        match &teacher {
            Teacher::None => {}
            Teacher::Numbers(targets) => {
                check("targets", targets.rows, inputs.rows)?;
                check("targets", targets.columns, targets.columns.max(1))?;
                check_names("targetNames", &columns.target_names, targets.columns)?;
                targets.check_finite("targets")?;
            }
            Teacher::Classes(classes) => {
                check("labels", classes.len(), inputs.rows)?;
                check_names("targetNames", &columns.target_names, 1)?;
            }
        }
        Ok(Self { inputs, teacher, columns, ..Self::default() })
    }

    pub fn of_numbers(inputs: Matrix, targets: Matrix) -> Result<Self> {
        Self::new(inputs, Teacher::Numbers(targets), Columns::default())
    }

    /// `labels` holds each row's position in `columns.classes`, which are distinct and in any order.
    pub fn of_classes(inputs: Matrix, mut labels: Vec<usize>, mut columns: Columns) -> Result<Self> {
        let names = columns.classes;
        Error::check_limit("classes", names.len(), MAX_CLASSES)?;
        let numbers: Option<Vec<f64>> =
            names.iter().map(|name| crate::table::number::parsed(name.as_bytes())).collect();
        let order = sorted_positions(names.len(), &|a, b| match &numbers {
            Some(numbers) => numbers[a].total_cmp(&numbers[b]),
            None => names[a].cmp(&names[b]),
        });
        let new_place = sorted_positions(order.len(), &|a, b| order[a].cmp(&order[b]));
        for label in &mut labels {
            *label = new_place[*label];
        }
        columns.classes = order.iter().map(|&place| names[place].clone()).collect();
        Self::new(inputs, Teacher::Classes(labels), columns)
    }

    /// From `{ classes, labels }` or `{ targets }`, and names. `targets` may arrive already packed.
    pub fn described(inputs: Matrix, targets: Option<Matrix>, description: Field) -> Result<Self> {
        let columns = Columns::load(description)?;
        match (targets, description.get("labels").given()) {
            (Some(_), Some(_)) => Err(Error::new("targets-and-labels")),
            (Some(targets), None) => Self::new(inputs, Teacher::Numbers(targets), columns),
            (None, Some(labels)) if !columns.classes.is_empty() => {
                Self::of_classes(inputs, labels.wholes(0, columns.classes.len() - 1)?, columns)
            }
            (None, Some(_)) => Self::new(inputs, Teacher::Classes(Vec::new()), columns),
            (None, None) => Self::new(inputs, Teacher::None, columns),
        }
    }

    pub fn rows(&self) -> usize {
        self.inputs.rows
    }

    /// Empty unless the rows are labelled.
    pub fn labels(&self) -> &[usize] {
        match &self.teacher {
            Teacher::Classes(labels) => labels,
            _ => &[],
        }
    }

    /// Numbers as they are, and classes as one column each.
    pub fn targets(&self) -> Result<Matrix> {
        match &self.teacher {
            Teacher::None => Matrix::zeros(self.rows(), 0),
            Teacher::Numbers(targets) => targets.try_clone(),
            Teacher::Classes(labels) => super::samples::one_hot(labels, self.columns.classes.len()),
        }
    }

    pub fn select(&self, rows: &[usize]) -> Result<Self> {
        let teacher = match &self.teacher {
            Teacher::None => Teacher::None,
            Teacher::Numbers(targets) => Teacher::Numbers(targets.select_rows(rows)?),
            Teacher::Classes(labels) => Teacher::Classes(rows.iter().map(|&row| labels[row]).collect()),
        };
        Self::new(self.inputs.select_rows(rows)?, teacher, self.columns.clone())
    }

    /// Everything but the cells.
    pub fn summary(&self) -> Value {
        let target_count = match &self.teacher {
            Teacher::None => 0,
            Teacher::Numbers(targets) => targets.columns,
            Teacher::Classes(_) => 1,
        };
        self.columns
            .save()
            .with("rows", self.rows())
            .with("inputCount", self.inputs.columns)
            .with("targetCount", target_count)
            .with("skipped", self.skipped)
            .with("notes", self.notes.clone())
    }
}
