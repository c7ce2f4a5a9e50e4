//! Reading tables as people save them. Text goes through these steps, each in its own file:
//! `separator` → `layout` → `grid` → `roles` → `checks` → `assemble`.
//! What is inferred leaves a note; what is ambiguous is refused with its line and column.

mod assemble;
mod checks;
mod column;
mod date;
mod grid;
mod labels;
mod layout;
pub mod number;
mod preview;
mod records;
pub mod results;
mod roles;
mod sample;
mod separator;
pub mod spelling;

use crate::data::Columns;
use crate::prelude::*;
use grid::Grid;
use records::Records;

pub static FAMILY: Family = Family {
    recipes: &[Recipe {
        name: "table",
        make: |recipe, _| read(recipe.get("text").text()?.as_bytes(), recipe),
    }],
    tools: &[Tool { name: "table", run: describe }],
    ..Family::EMPTY
};

/// `text` is UTF-8. docs/data.md describes the options.
fn read(text: &[u8], options: &Value) -> Result<Dataset> {
    read_showing(text, options, None)
}

/// The preview of a `table` recipe, with its first `shown` rows. Once the columns are known a refusal
/// comes as `error` beside them, since changing their roles is often the cure.
fn describe(recipe: &Value) -> Result<Value> {
    let mut shown = Value::record();
    Ok(match read_showing(recipe.get("text").text()?.as_bytes(), recipe, Some(&mut shown)) {
        Ok(data) => shown.with("data", data.summary()),
        Err(error) if shown.get("columns").given().is_some() => shown.with("error", error),
        Err(error) => return Err(error),
    })
}

fn read_showing(text: &[u8], options: &Value, shown: Option<&mut Value>) -> Result<Dataset> {
    if sample::opening(text).iter().filter(|&&byte| byte == 0).count() * 20 > sample::opening(text).len() {
        return Err(Error::new("not-a-table"));
    }
    if text.iter().all(|byte| b"\t;,| \r\n".contains(byte)) {
        return Err(Error::new("empty-file"));
    }
    let literal = separator::matrix_literal(text)?;
    let separator = match options.get("separator").given() {
        Some(name) => separator::SEPARATORS[name.choice(&separator::NAMES)?],
        None if options.get("workbook").flag_or(false)? => separator::SEPARATORS[0],
        None if literal.is_some() => separator::SEPARATORS[4],
        None => separator::find(text)?,
    };
    let (text, delimiter) = (separator.apply(literal.as_deref().unwrap_or(text))?, separator.delimiter);
    if options.get("transpose").flag_or(false)? {
        let turned = separator::transposed(&text, delimiter)?;
        return read_separated(&turned, delimiter, options, shown);
    }
    read_separated(&text, delimiter, options, shown)
}

fn read_separated(text: &[u8], delimiter: u8, options: &Value, shown: Option<&mut Value>) -> Result<Dataset> {
    let header = options.get("header").given().map(Field::flag).transpose()?;
    let missing = options.get("missing").given().map_or(Ok(Vec::new()), Field::texts)?;
    let like = options.get("like").given().map(Columns::load).transpose()?;
    let records = Records::new(text, delimiter);
    let layout = layout::find(&records, delimiter, header)?;
    let mut grid = Grid::read(records, layout, delimiter == b' ', &missing)?;
    let roles = roles::assign(&mut grid, options, like.as_ref())?;

    let time = roles::time_order(&grid, &roles.targets);
    if let Some((column, rising)) = time {
        let in_order = rising != options.get("reverse").flag_or(false)?;
        grid.notes.push(grid.about(if in_order { "time-order" } else { "latest-first" }, column));
    }
    if !grid.named && roles.present.len() > 2 * grid.cells.rows.max(3) {
        grid.notes.push(Error::new("wide"));
    }
    if let Some(shown) = shown {
        let count = options.get("shown").number_or(0.0)? as usize;
        shown.set("rows", preview::rows(&mut grid, &roles, count)?);
        shown.set("columns", preview::columns(&grid, &roles));
        shown.set("named", grid.named.into());
        shown.set("rising", time.map(|(_, rising)| rising).into());
    }

    checks::check_overhang(&mut grid, &roles)?;
    checks::settle(&mut grid, options, &roles, delimiter)?;
    let mut data = assemble::dataset(&mut grid, &roles, options, like.as_ref())?;
    data.notes = grid.notes.into_iter().map(Value::from).collect();
    Ok(data)
}
