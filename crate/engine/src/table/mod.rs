//! Reading tables as people save them.

use crate::data::Columns;
use crate::prelude::*;
use csv_core::{ReadFieldResult, Reader};

pub const FAMILY: Family = Family { recipes: &[Recipe { name: "table", make: read }], ..Family::EMPTY };

fn chosen(field: Field, names: &[String]) -> Result<Vec<usize>> {
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    match field.value {
        Value::Null => Ok(Vec::new()),
        Value::Text(_) => Ok(vec![field.choice(&names)?]),
        Value::Number(_) => Ok(vec![field.index(names.len())?]),
        Value::Numbers(_) => field.wholes(0, names.len() - 1),
        _ => field.items()?.iter().map(|name| name.choice(&names)).collect(),
    }
}

/// `{ text, target, ignore, task }`, where `text` is comma-separated with a header.
fn read(recipe: &Value, _: &Dataset) -> Result<Dataset> {
    let mut rest = recipe.get("text").text()?.as_bytes();
    let (mut reader, mut buffer, mut length) = (Reader::new(), [0; 256], 0);
    let (mut names, mut words, mut cells, mut past_header) = (Vec::new(), Vec::new(), Vec::new(), false);
    loop {
        let (result, taken, written) = reader.read_field(rest, &mut buffer[length..]);
        (rest, length) = (&rest[taken..], length + written);
        let record_end = match result {
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::Field { record_end } => record_end,
            _ => break,
        };
        let text = std::str::from_utf8(&buffer[..std::mem::take(&mut length)]).unwrap_or("");
        if past_header {
            cells.push(text.parse().unwrap_or_else(|_| {
                words.push(text.to_string());
                f64::NAN
            }));
        } else {
            names.push(text.to_string());
        }
        past_header |= record_end;
    }
    let all = Matrix::from_cells(names.len(), cells);
    if all.rows == 0 {
        return Err(Error::new("no-rows"));
    }
    let targets = recipe.get("target").given().map_or(Ok(vec![names.len() - 1]), |t| chosen(t, &names))?;
    let ignored = chosen(recipe.get("ignore"), &names)?;
    let inputs: Vec<usize> =
        (0..names.len()).filter(|c| !targets.contains(c) && !ignored.contains(c)).collect();
    let pick = |wanted: &[usize]| {
        let cells = all.iter_rows().flat_map(|row| wanted.iter().map(|&column| row[column]));
        Matrix::from_cells(wanted.len(), cells.collect())
    };
    let named = |wanted: &[usize]| wanted.iter().map(|&column| names[column].clone()).collect();
    let mut columns =
        Columns { input_names: named(&inputs), target_names: named(&targets), ..Columns::default() };
    let Some(&target) = targets.first() else { return Dataset::new(pick(&inputs), Teacher::None, columns) };
    if !all[(0, target)].is_nan() && recipe.get("task").text() != Ok("classes") {
        return Dataset::new(pick(&inputs), Teacher::Numbers(pick(&targets)), columns);
    }
    let (mut words, mut labels) = (words.into_iter(), Vec::new());
    for (place, cell) in all.cells.iter().enumerate() {
        let word = if cell.is_nan() { words.next() } else { None };
        if place % all.columns == target {
            let label = word.unwrap_or_else(|| (*cell as i64).to_string());
            let class = columns.classes.iter().position(|known| *known == label);
            labels.push(class.unwrap_or(columns.classes.len()));
            columns.classes.extend(class.is_none().then_some(label));
        }
    }
    Dataset::of_classes(pick(&inputs), labels, columns)
}
