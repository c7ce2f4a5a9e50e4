//! From the grid to a data set: complete rows, with one 0/1 input for each word of a text column.

use super::grid::Grid;
use super::labels::{self, Labels};
use super::records::reserve;
use super::roles::Roles;
use crate::data::{Columns, Dataset, Teacher, TextInput};
use crate::error::{Error, Result};
use crate::matrix::Matrix;
use crate::value::Value;

/// The first column in use that has nothing in this row.
pub fn gap(grid: &Grid, roles: &Roles, row: usize) -> Option<usize> {
    let cells = grid.cells.row(row);
    let lacking = |&column: &usize| cells[column].is_nan() && grid.columns[column].lacks(cells[column]);
    roles.inputs.iter().copied().find(lacking).or_else(|| roles.targets.iter().copied().find(lacking))
}

fn complete_rows(grid: &mut Grid, roles: &Roles) -> Result<Vec<usize>> {
    let (mut rows, mut first_gap) = (Vec::new(), None);
    reserve(&mut rows, grid.cells.rows)?;
    for row in 0..grid.cells.rows {
        match gap(grid, roles, row) {
            Some(column) => first_gap = first_gap.or(Some((row, column))),
            None => rows.push(row),
        }
    }
    if let Some((row, column)) = first_gap {
        let about = |code| grid.about(code, column).with("line", grid.records.line_at(grid.starts[row]));
        if rows.is_empty() {
            return Err(about("no-complete-rows"));
        }
        grid.notes.push(about("skipped").with("count", grid.cells.rows - rows.len()));
    }
    Ok(rows)
}

/// Takes the grid's own memory where the inputs fit in it.
fn inputs(
    grid: &mut Grid,
    sources: &[(usize, Option<Labels>)],
    rows: &[usize],
    width: usize,
) -> Result<Matrix> {
    let fits = width <= grid.cells.columns;
    let mut wider = Matrix::zeros(if fits { 0 } else { rows.len() }, width)?;
    let mut inputs = vec![0.0; width];
    for (place, &row) in rows.iter().enumerate() {
        let (cells, mut at) = (grid.cells.row(row), 0);
        for (column, labels) in sources {
            if let Some(labels) = labels {
                inputs[at..][..labels.classes.len()].fill(0.0);
                inputs[at + labels.of(cells[*column])] = 1.0;
                at += labels.classes.len();
            } else {
                inputs[at] = cells[*column];
                at += 1;
            }
        }
        let kept = if fits { &mut grid.cells } else { &mut wider };
        kept.cells[place * width..][..width].copy_from_slice(&inputs);
    }
    let mut cells = if fits { std::mem::take(&mut grid.cells).cells } else { wider.cells };
    cells.truncate(rows.len() * width);
    cells.shrink_to_fit();
    Ok(Matrix::from_cells(width, cells))
}

/// It uses up the grid's cells.
pub fn dataset(grid: &mut Grid, roles: &Roles, options: &Value, like: Option<&Columns>) -> Result<Dataset> {
    if roles.inputs.is_empty() {
        return Err(Error::new("no-inputs"));
    }
    let merge_case = options.get("mergeCase").given().map(|merge| merge.flag()).transpose()?;
    let rows = complete_rows(grid, roles)?;
    let labels = |grid: &mut Grid, column, known: &[String]| match known {
        [] => labels::merged(grid, column, &rows, merge_case),
        known => labels::matched(grid, column, &rows, known),
    };

    let (mut columns, mut sources) = (Columns::default(), Vec::new());
    let known = like.map(Columns::sources).unwrap_or_default();
    for (place, &column) in roles.inputs.iter().enumerate() {
        let name = if grid.named { grid.title(column) } else { Columns::unnamed(place) };
        let (name, values) =
            known.get(place).map_or((name, &[][..]), |source| (source.name.into(), source.values));
        if !roles.classes[column] {
            columns.input_names.push(name);
            sources.push((column, None));
            continue;
        }
        let words = labels(grid, column, values)?;
        grid.notes.push(grid.about("text-input", column).with("count", words.classes.len()));
        let input = TextInput { name, values: words.classes.clone() };
        columns.input_names.extend(input.values.iter().map(|value| input.name_for(value)));
        columns.text_inputs.push(input);
        sources.push((column, Some(words)));
    }
    let width = columns.input_names.len();
    if grid.named {
        columns.target_names = roles.targets.iter().map(|&column| grid.title(column)).collect();
    } else if columns.text_inputs.is_empty() {
        columns.input_names.clear();
    }

    let mut classes = Vec::new();
    let mut targets = Matrix::default();
    match (&roles.targets[..], roles.targets.iter().find(|&&column| roles.classes[column])) {
        ([column], Some(_)) => {
            let words = labels(grid, *column, like.map_or(&[], |like| &like.classes))?;
            reserve(&mut classes, rows.len())?;
            classes.extend(rows.iter().map(|&row| words.of(grid.cells[(row, *column)])));
            columns.classes = words.classes;
        }
        (_, Some(&column)) => return Err(grid.about("classes-among-targets", column)),
        (chosen, None) => {
            targets = Matrix::zeros(rows.len(), chosen.len())?;
            for (place, cell) in targets.cells.iter_mut().enumerate() {
                *cell = grid.cells[(rows[place / chosen.len()], chosen[place % chosen.len()])];
            }
        }
    }

    let skipped = grid.cells.rows - rows.len();
    let inputs = inputs(grid, &sources, &rows, width)?;
    let mut data = match targets.columns {
        _ if !classes.is_empty() => Dataset::of_classes(inputs, classes, columns),
        0 => Dataset::new(inputs, Teacher::None, columns),
        _ => Dataset::new(inputs, Teacher::Numbers(targets), columns),
    }?;
    if options.get("reverse").flag_or(false)? {
        let mut backwards = rows;
        backwards.iter_mut().rev().enumerate().for_each(|(place, row)| *row = place);
        data = data.select(&backwards)?;
    }
    data.skipped = skipped;
    Ok(data)
}
