//! Refusing what is wrong or ambiguous in the columns in use, and settling their decimal mark.

use super::grid::{Grid, Revision};
use super::number::{self, COMMA, DOUBTFUL_COMMA, DOUBTFUL_POINT, POINT, Signs};
use super::roles::Roles;
use crate::error::{Error, Result};
use crate::value::Value;

/// A comma typed for a point pushes a row's last cell into the blank column beside the table.
pub fn check_overhang(grid: &mut Grid, roles: &Roles) -> Result<()> {
    let last_named = grid.columns.iter().rposition(|column| !column.name.is_empty());
    let Some(beside) = last_named.map(|last| last + 1).filter(|beside| roles.present.contains(beside)) else {
        return Ok(());
    };
    let in_use = roles.inputs.contains(&beside) || roles.targets.contains(&beside);
    if in_use || roles.ignored[beside] {
        return Ok(());
    }
    Err(grid.blame("stray-cell", beside, &|column, cell, _| !column.lacks(cell)))
}

fn check_numbers(grid: &mut Grid, index: usize) -> Result<()> {
    let column = &grid.columns[index];
    let ((texts, _), numbers, measures) = (column.texts(), column.numbers, column.measures);
    if texts > numbers && numbers > 0 {
        return Err(grid.blame("number-among-words", index, &|_, cell, _| !cell.is_nan()));
    }
    if texts > 0 {
        return Err(
            grid.blame("word-among-numbers", index, &|column, cell, _| cell.is_nan() && !column.lacks(cell))
        );
    }
    if measures > 0 && measures < numbers {
        let is_odd = |text: &str| {
            number::written(text, 0).is_some_and(|number| number.unit.is_empty() == (measures * 2 > numbers))
        };
        return Err(grid.blame("mixed-units", index, &|_, _, text| is_odd(text)));
    }
    if measures > 0 {
        let code = if column.unit == "%" { "per-cent" } else { "unit" };
        grid.notes.push(grid.about(code, index).with("unit", &*column.unit));
    }
    Ok(())
}

/// The decimal mark of a column with a number such as `1,234`: by its other numbers, or else the file's.
fn decimal_mark(own: Signs, file: Signs, delimiter: u8) -> Option<Signs> {
    let usual = match delimiter {
        b',' => POINT,
        b';' => 0,
        _ if file & DOUBTFUL_COMMA == 0 => POINT,
        _ => 0,
    };
    let shown = [own, file, usual].into_iter().map(|signs| signs & (POINT | COMMA)).find(|&marks| marks != 0);
    shown.filter(|&marks| marks != POINT | COMMA)
}

/// Leaves only numbers in the columns of numbers, and only words in the columns of classes.
pub fn settle(grid: &mut Grid, options: &Value, roles: &Roles, delimiter: u8) -> Result<()> {
    let given = options.get("decimal").given().map(|mark| mark.choice(&[".", ","])).transpose()?;
    if options.get("workbook").flag_or(false)? {
        // A workbook's numbers are written out with a point, whatever its language.
        for column in grid.columns.iter_mut().filter(|column| column.signs & DOUBTFUL_POINT != 0) {
            column.signs = column.signs & !DOUBTFUL_POINT | POINT;
        }
    }
    let of_numbers = || roles.present.iter().filter(|&&column| !roles.classes[column]);
    let file = of_numbers().fold(0, |signs, &column| signs | grid.columns[column].signs);
    let (mut revisions, mut commas) = (Vec::new(), false);
    for &index in roles.inputs.iter().chain(&roles.targets) {
        let (signs, numbers) = (grid.columns[index].signs, grid.columns[index].numbers);
        if roles.classes[index] {
            revisions.extend((numbers > 0).then_some((index, Revision::Words)));
            continue;
        }
        check_numbers(grid, index)?;
        commas |= signs & COMMA != 0;
        if signs & (DOUBTFUL_POINT | DOUBTFUL_COMMA) == 0 {
            continue;
        }
        let Some(mark) = given.map(|place| [POINT, COMMA][place]).or(decimal_mark(signs, file, delimiter))
        else {
            let is_doubtful = |text: &str| {
                number::written(text, 0)
                    .is_some_and(|number| number.signs & (DOUBTFUL_POINT | DOUBTFUL_COMMA) != 0)
            };
            return Err(grid.blame("decimal-mark", index, &|_, _, text| is_doubtful(text)));
        };
        commas |= mark == COMMA;
        if signs & (if mark == POINT { DOUBTFUL_COMMA } else { DOUBTFUL_POINT }) != 0 {
            revisions.push((index, Revision::Mark(mark)));
            grid.notes
                .push(grid.about("thousands", index).with("mark", if mark == POINT { "," } else { "." }));
        }
    }
    grid.notes.extend(commas.then(|| Error::new("decimal-comma")));

    grid.revise(&revisions)
}
