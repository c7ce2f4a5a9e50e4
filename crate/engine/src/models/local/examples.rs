//! Generated rows for the lessons: regions for a map to cover, and curves for tiles to learn.

use crate::prelude::*;

const REGIONS: [&str; 7] = ["square", "triangle", "ring", "cross", "islands", "drawn", "colours"];
const ISLANDS: [[f64; 2]; 4] = [[-0.6, 0.55], [0.55, 0.6], [0.6, -0.5], [-0.35, -0.55]];
const MAX_ROWS: usize = 100_000;
const BRUSH_RADIUS: f64 = 0.08;

fn in_disc(centre: &[f64], radius: f64, random: &mut Random) -> [f64; 2] {
    loop {
        let [x, y] = [random.between(-1.0, 1.0), random.between(-1.0, 1.0)];
        if x * x + y * y <= 1.0 {
            return [centre[0] + radius * x, centre[1] + radius * y];
        }
    }
}

/// `{ shape, count, seed, dabs }`: points spread evenly over a shape in [−1, 1]², or around the `[x, y]`
/// dabs of a brush; or colours, as red, green and blue from 0 to 1.
pub fn region(recipe: &Value, _: &Dataset) -> Result<Dataset> {
    let shape = REGIONS[recipe.get("shape").choice(&REGIONS)?];
    let (count, mut random) =
        (recipe.get("count").whole(1, MAX_ROWS)?, Random::new(recipe.get("seed").counter()?, 1));
    let (columns, mut cells) = (if shape == "colours" { 3 } else { 2 }, Vec::new());
    let dabs =
        if shape == "drawn" { super::read_rows(recipe.named("recipe"), "dabs")? } else { Matrix::default() };
    while cells.len() < count * columns {
        let [x, y] = [random.between(-0.9, 0.9), random.between(-0.9, 0.9)];
        match shape {
            "triangle" if 2.0 * x.abs() > 0.9 - y => {}
            "ring" if !(0.3..0.81).contains(&(x * x + y * y)) => {}
            "cross" if x.abs().min(y.abs()) > 0.25 => {}
            "islands" => cells.extend(in_disc(&ISLANDS[cells.len() / 2 % ISLANDS.len()], 0.27, &mut random)),
            "drawn" => {
                recipe.get("dabs").check_length(dabs.columns, 2)?;
                cells.extend(in_disc(
                    dabs.row(cells.len() / 2 * dabs.rows / count),
                    BRUSH_RADIUS,
                    &mut random,
                ));
            }
            "colours" => cells.push(random.unit()),
            _ => cells.extend([x, y]),
        }
    }
    Dataset::new(Matrix::from_cells(columns, cells), Teacher::None, Default::default())
}

/// `{ shape, count }`: a `wave` or `terraces`, sampled evenly from left to right inside [−1, 1].
pub fn profile(recipe: &Value, _: &Dataset) -> Result<Dataset> {
    let is_wave = recipe.get("shape").choice(&["wave", "terraces"])? == 0;
    let count = recipe.get("count").whole(1, MAX_ROWS)?;
    let (mut inputs, mut targets) = (Matrix::zeros(count, 1)?, Matrix::zeros(count, 1)?);
    for row in 0..count {
        let x = (2 * row + 1) as f64 / count as f64 - 1.0;
        inputs.cells[row] = x;
        targets.cells[row] = match is_wave {
            true => 0.6 * (5.0 * x).sin() + 0.25 * (11.0 * x + 1.0).sin(),
            false => [-0.6, 0.7, 0.1, -0.4, 0.5][row * 5 / count],
        };
    }
    Dataset::of_numbers(inputs, targets)
}
