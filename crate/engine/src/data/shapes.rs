//! Generated points in the square [−1, 1]², labelled or with a height to fit.

use super::{Columns, Dataset};
use crate::error::Result;
use crate::matrix::Matrix;
use crate::random::Random;
use crate::value::{Field, Value};
use std::f64::consts::{PI, TAU};

const SHAPES: [&str; 7] = ["circles", "xor", "clusters", "spirals", "moons", "plane", "hills"];
const FIRST_WITH_HEIGHT: usize = 5;
const MAX_POINTS: usize = 100_000;

fn polar(radius: f64, angle: f64) -> [f64; 2] {
    [radius * angle.cos(), radius * angle.sin()]
}

/// A point of `class`; `along` says how far through its class it comes, from 0 to 1.
fn labelled_point(shape: usize, class: usize, classes: usize, along: f64, random: &mut Random) -> [f64; 2] {
    let (class_number, count) = (class as f64, classes as f64);
    let turn = TAU * class_number / count;
    match SHAPES[shape] {
        "circles" => {
            let band = 0.88 / (count - 0.35);
            polar(band * (class_number + 0.65 * random.unit().sqrt()), random.between(0.0, TAU))
        }
        "xor" => {
            // Opposite sectors share a class; with two classes they are the quadrants.
            let sector = class_number + if random.chance(0.5) { count } else { 0.0 };
            let [x, y] = polar(1.0, PI / count * (sector + random.between(0.06, 0.94)));
            let reach = random.between(0.02, 1.0).sqrt() * 0.88 / x.abs().max(y.abs());
            [x * reach, y * reach]
        }
        "clusters" => {
            polar(0.52, turn + PI / 4.0).map(|centre| centre + random.normal() * 0.2 / count.sqrt())
        }
        "spirals" => polar(0.06 + 0.82 * along, turn + TAU * along * 3.5 / count),
        _ => {
            let radius = 1.76 / (count + 1.0);
            let side = if class.is_multiple_of(2) { 1.0 } else { -1.0 };
            let [x, y] = polar(radius, PI * along);
            [x - 0.88 + radius * (class_number + 1.0), side * (y - radius * 0.25)]
                .map(|centre| centre + random.normal() * radius * 0.06)
        }
    }
}

fn height(shape: usize, [x, y]: [f64; 2]) -> f64 {
    if SHAPES[shape] == "plane" {
        return (x + y) / 2.0;
    }
    let hill = |index: usize| {
        let (dx, dy) = (x - 0.64 * (index % 3) as f64 + 0.64, y - 0.9 * (index / 3) as f64 + 0.45);
        (if index.is_multiple_of(2) { 1.0 } else { -1.0 }) * (-(dx * dx + dy * dy) / 0.08).exp()
    };
    (0..6).map(hill).sum()
}

/// `{ shape, count, classes, noise, seed, extra }`. `extra` holds painted `[x, y, class or height]` rows.
pub fn make(recipe: &Value, _: &Dataset) -> Result<Dataset> {
    let shape = recipe.get("shape").choice(&SHAPES)?;
    let count = recipe.get("count").whole(0, MAX_POINTS)?;
    let classes = recipe.get("classes").given().map_or(Ok(2), |classes| classes.whole(2, 10))?;
    let noise = recipe.get("noise").given().map_or(Ok(0.0), |noise| noise.within(0.0, 1.0))?;
    let mut random = Random::new(recipe.get("seed").given().map_or(Ok(1), Field::counter)?, 0);
    let has_height = shape >= FIRST_WITH_HEIGHT;
    let (mut cells, mut answers) = (Vec::new(), Vec::new());
    for index in 0..count {
        let point = if has_height {
            [random.between(-0.92, 0.92), random.between(-0.92, 0.92)]
        } else {
            let along = (index as f64 + random.between(0.0, classes as f64)) / (count + classes) as f64;
            labelled_point(shape, index % classes, classes, along, &mut random)
        };
        answers.push(if has_height { height(shape, point) } else { (index % classes) as f64 });
        cells.extend(point.map(|clean| (clean + random.normal() * noise * 0.3).clamp(-0.98, 0.98)));
    }
    for painted in recipe.get("extra").given().map_or(Ok(Vec::new()), Field::items)? {
        let painted = painted.exactly(3)?;
        cells.extend(&painted[..2]);
        answers.push(painted[2]);
    }
    let inputs = Matrix::from_cells(2, cells);
    if has_height {
        return Dataset::of_numbers(inputs, Matrix::from_cells(1, answers));
    }
    let labels = Value::Numbers(answers).named("extra").wholes(0, classes - 1)?;
    let names = (b'A'..).take(classes).map(|letter| char::from(letter).into()).collect();
    Dataset::of_classes(inputs, labels, Columns { classes: names, ..Columns::default() })
}

/// The same points as plain rows, for a thumbnail.
pub fn preview(recipe: &Value) -> Result<Value> {
    super::pipeline::to_rows(&make(recipe, &Dataset::default())?, usize::MAX)
}
