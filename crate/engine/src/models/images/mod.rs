//! Turns the strokes of a drawn digit into pixels like those of the training images.
//!
//! The strokes are scaled to the data set's height and inked with its pen, so the size, place and
//! thickness of the drawing make no difference.

use crate::prelude::*;

pub static FAMILY: Family = Family { tools: &[Tool { name: "digit", run: digit }], ..Family::EMPTY };

const MAX_POINTS: usize = 5000;

/// How a data set's digits were framed. Lengths are in its pixels.
struct Framing {
    side: usize,
    /// The most that the ink spans, across and down.
    room: [f64; 2],
    pen_radius: f64,
    /// How far a digit may be widened towards its room.
    stretch: f64,
    darkest: f64,
    centres_mass: bool,
}

const NAMES: [&str; 2] = ["mnist", "8x8"];
const FRAMINGS: [Framing; 2] = [
    Framing {
        side: 28,
        room: [20.0, 20.0],
        pen_radius: 1.25,
        stretch: 1.0,
        darkest: 255.0,
        centres_mass: true,
    },
    Framing { side: 8, room: [5.6, 8.0], pen_radius: 0.68, stretch: 1.4, darkest: 16.0, centres_mass: false },
];
/// Each pixel is inked at this many points each way.
const SAMPLES: usize = 4;

type Point = [f64; 2];

fn squared_distance_to(segment: &[Point; 2], [x, y]: Point) -> f64 {
    let [[x0, y0], [x1, y1]] = *segment;
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along =
        (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (x0 + along * dx - x).powi(2) + (y0 + along * dy - y).powi(2)
}

impl Framing {
    /// Scales the segments into their room, about the origin, with y downwards.
    fn fit(&self, segments: &mut [[Point; 2]]) {
        let extent = |axis: usize| {
            let values = segments.iter().flatten().map(|point| point[axis]);
            let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), v| (low.min(v), high.max(v)));
            ((low + high) / 2.0, (self.room[axis] - 2.0 * self.pen_radius) / (high - low).max(1e-9))
        };
        let ((x, across), (y, down)) = (extent(0), extent(1));
        // A wide digit is narrowed rather than made short, up to the same stretch.
        let (across, down) =
            (across.min(down * self.stretch), down.min(across * self.stretch * self.stretch));
        for point in segments.iter_mut().flatten() {
            *point = [(point[0] - x) * across, (y - point[1]) * down];
        }
    }

    fn ink(&self, segments: &[[Point; 2]], centre: Point) -> Vec<f64> {
        let fine = self.side * SAMPLES;
        let place = |sample: usize, axis: usize| (sample as f64 + 0.5) / SAMPLES as f64 - centre[axis];
        let mut inked = vec![false; fine * fine];
        for segment in segments {
            let near = |axis: usize| {
                let sample = |at: f64| ((at + centre[axis]) * SAMPLES as f64).clamp(0.0, fine as f64);
                let (a, b) = (segment[0][axis], segment[1][axis]);
                sample(a.min(b) - self.pen_radius) as usize
                    ..sample(a.max(b) + self.pen_radius).ceil() as usize
            };
            for row in near(1) {
                for column in near(0) {
                    let distance = squared_distance_to(segment, [place(column, 0), place(row, 1)]);
                    inked[row * fine + column] |= distance <= self.pen_radius * self.pen_radius;
                }
            }
        }
        let mut pixels = vec![0.0; self.side * self.side];
        for (sample, _) in inked.iter().enumerate().filter(|(_, inked)| **inked) {
            pixels[sample / fine / SAMPLES * self.side + sample % fine / SAMPLES] +=
                self.darkest / (SAMPLES * SAMPLES) as f64;
        }
        pixels
    }
}

/// `{ like: "mnist" | "8x8", strokes: [[[x, y], …], …] }`, with y upwards, gives the pixels row by row.
fn digit(input: &Value) -> Result<Value> {
    let framing = &FRAMINGS[input.get("like").choice(&NAMES)?];
    let mut segments = Vec::new();
    for stroke in input.get("strokes").items()? {
        let points = stroke.matrix_of(stroke.items()?.len(), 2)?;
        let point = |row: usize| [points[(row, 0)], points[(row, 1)]].map(|value| value.clamp(-1e9, 1e9));
        segments.extend((0..points.rows).map(|row| [point(row.saturating_sub(1)), point(row)]));
        Error::check_limit("rows", segments.len(), MAX_POINTS)?;
    }
    framing.fit(&mut segments);
    let middle = framing.side as f64 / 2.0;
    let pixels = framing.ink(&segments, [middle; 2]);
    let mass: f64 = pixels.iter().sum();
    if !framing.centres_mass || mass == 0.0 {
        return Ok(pixels.into());
    }
    let centred = |place: &dyn Fn(usize) -> usize| {
        let moment: f64 = pixels.iter().enumerate().map(|(pixel, ink)| ink * place(pixel) as f64).sum();
        2.0 * middle - moment / mass
    };
    Ok(framing
        .ink(&segments, [centred(&|pixel| pixel % framing.side), centred(&|pixel| pixel / framing.side)])
        .into())
}
