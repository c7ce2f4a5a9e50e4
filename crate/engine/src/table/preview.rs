//! What was read, for the page to show: each column's role, the first rows, and rows left out.

use super::assemble::gap;
use super::grid::Grid;
use super::roles::Roles;
use super::spelling::tidied;
use crate::error::Result;
use crate::value::Value;

const GAPS_SHOWN: usize = 20;

pub fn columns(grid: &Grid, roles: &Roles) -> Value {
    let mut role = vec!["ignored"; grid.columns.len()];
    roles.inputs.iter().for_each(|&column| role[column] = "input");
    roles.targets.iter().for_each(|&column| role[column] = "target");
    Value::list(roles.present.iter().map(|&column| {
        Value::record()
            .with("name", grid.title(column))
            .with("position", column)
            .with("role", role[column])
            .with("isClass", roles.classes[column])
            .with("hasNumbers", grid.columns[column].numbers > 0)
    }))
}

/// The first `count` rows and the first incomplete ones, each with its cells between tabs.
pub fn rows(grid: &mut Grid, roles: &Roles, count: usize) -> Result<Value> {
    let (mut shown, mut gaps, mut line, mut counted) = (Vec::new(), 0, 1, 0);
    for row in 0..grid.cells.rows {
        let gap = gap(grid, roles, row);
        gaps += usize::from(gap.is_some());
        if row >= count && (gap.is_none() || gaps > GAPS_SHOWN) {
            continue;
        }
        let start = grid.starts[row];
        line += grid.records.lines_between(std::mem::replace(&mut counted, start), start);
        grid.records.read_at(start)?;
        let mut cells = String::new();
        for &column in &roles.present {
            cells.push_str(&tidied(grid.records.text(column)));
            cells.push('\t');
        }
        cells.pop();
        shown.push(Value::record().with("line", line).with("cells", cells).with("gap", gap));
    }
    Ok(shown.into())
}
