//! Things to evolve: the top of a landscape, a short tour, or a neuron that balances a pole.

use super::coding::{Coding, Kind};
use super::pole;
use crate::prelude::*;
use neuroslate_kernels::squared_distance;
use std::f64::consts::{PI, TAU};

pub const NAMES: &[&str] = &["wave", "rastrigin", "peaks", "tour", "pole"];
const MAX_CITIES: usize = 1000;

#[derive(Clone)]
pub enum Problem {
    /// x·sin(10πx) + 2 on [−1, 2]; 3.8503 at x = 1.8505.
    Wave,
    /// 81 − Σ (x² − 10·cos 2πx + 10) on [−5.12, 5.12]²; 81 at the origin, among 120 lower peaks.
    Rastrigin,
    /// Three hills and three hollows on [−3, 3]², raised by 7; 15.1062 at (−0.009, 1.581).
    Peaks,
    /// 1 / length of the closed tour of these cities.
    Tour(Matrix),
    Pole,
}

impl Problem {
    pub fn new(settings: &Settings, data: Option<&Dataset>) -> Result<Self> {
        Ok(match settings.get("problem").choice(NAMES)? {
            0 => Self::Wave,
            1 => Self::Rastrigin,
            2 => Self::Peaks,
            3 => match data {
                Some(data) => Self::tour(Value::from(&data.inputs).named("cities"))?,
                None => Self::tour(settings.get("cities"))?,
            },
            _ => Self::Pole,
        })
    }

    pub fn tour(cities: Field) -> Result<Self> {
        let is_map = |places: &Matrix| {
            places.rows >= 3 && places.columns == 2 && places.cells.iter().all(|cell| cell.abs() < 1e100)
        };
        let places = cities.matrix().ok().filter(is_map).ok_or_else(|| cities.refuse("bad-tour-cities"))?;
        Error::check_limit("tour-cities", places.rows, MAX_CITIES)?;
        Ok(Self::Tour(places))
    }

    /// The range of each number sought, and how many there are.
    pub fn domain(&self) -> ([f64; 2], usize) {
        match self {
            Self::Wave => ([-1.0, 2.0], 1),
            Self::Rastrigin => ([-5.12, 5.12], 2),
            Self::Peaks => ([-3.0, 3.0], 2),
            Self::Tour(cities) => ([0.0, 0.0], cities.rows),
            Self::Pole => ([-1.0, 1.0], pole::WEIGHTS),
        }
    }

    pub fn coding(&self, settings: &Settings) -> Result<Coding> {
        let (range, count) = self.domain();
        if let Self::Tour(_) = self {
            return Ok(Coding::plain(Kind::Permutation, count));
        }
        let bounds = Matrix::from_cells(2, range.repeat(count));
        Ok(Coding::bounded(Kind::of(settings)?, bounds, settings.count("bits")))
    }

    pub fn fitness(&self, values: &[f64]) -> f64 {
        let (x, y) = (values[0], values[values.len() - 1]);
        match self {
            Self::Wave => x * (10.0 * PI * x).sin() + 2.0,
            Self::Rastrigin => 61.0 - x * x - y * y + 10.0 * ((TAU * x).cos() + (TAU * y).cos()),
            Self::Peaks => {
                let bell = |x: f64, y: f64| (-x * x - y * y).exp();
                let middle = 10.0 * (x / 5.0 - x * x * x - y * y * y * y * y) * bell(x, y);
                7.0 + 3.0 * (1.0 - x) * (1.0 - x) * bell(x, y + 1.0) - middle - bell(x + 1.0, y) / 3.0
            }
            Self::Tour(cities) => {
                let (mut length, mut last) = (0.0, y as usize);
                for &city in values {
                    length += squared_distance(cities.row(last), cities.row(city as usize)).sqrt();
                    last = city as usize;
                }
                1.0 / length
            }
            Self::Pole => pole::seconds_balanced(values),
        }
    }

    /// The fitness along a line of `size` points, or at the centres of a square of cells from the top left.
    pub fn landscape(&self, size: usize) -> Value {
        let ([low, high], count) = self.domain();
        let at =
            |place: usize, shift: f64, parts: usize| (place as f64 + shift) / parts as f64 * (high - low);
        let mut heights = Vec::new();
        for cell in 0..[0, size, size * size].get(count).copied().unwrap_or(0) {
            heights.push(match count {
                1 => self.fitness(&[low + at(cell, 0.0, size - 1)]),
                _ => self.fitness(&[low + at(cell % size, 0.5, size), high - at(cell / size, 0.5, size)]),
            });
        }
        Value::record()
            .with("range", &[low, high][..])
            .with("size", size)
            .with("heights", Value::pixels(&heights))
    }
}
