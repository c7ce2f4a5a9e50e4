//! Line charts on a canvas, through plotters. Text is left to the page, where the host's styles
//! cannot disturb it: this gives back where each tick lies.
//!
//! plotters hangs on an empty or infinite range and draws NaN as zero, so all of that is dealt with here.

use crate::convert::{Answer, from_js, to_js};
use neuroslate_engine::prelude::*;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::{DrawingBackend, RGBAColor, ShapeStyle};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// Keeps spans and their ticks well inside what a double holds.
const LARGEST: f64 = 1e100;

/// Values pass through `place` before plotters sees them, so a log axis is a linear one of exponents.
struct Axis {
    log: bool,
    coordinates: RangedCoordf64,
    pixels: (i32, i32),
}

fn place(value: f64, log: bool) -> f64 {
    if log { value.clamp(1.0 / LARGEST, LARGEST).log10() } else { value.clamp(-LARGEST, LARGEST) }
}

impl Axis {
    fn new(options: Field, values: &[f64], pixels: (i32, i32)) -> Result<Self> {
        let log = options.get("log").flag_or(false)?;
        let shown = values.iter().filter(|value| value.is_finite() && (!log || **value > 0.0));
        let (mut low, mut high) = shown
            .map(|&value| place(value, log))
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)));
        if low > high {
            (low, high) = (0.0, 0.0);
        }
        if log {
            (low, high) = (low.floor(), high.max(low.floor() + 1.0));
        }
        let margin = (high - low) * options.get("margin").number_or(0.0)?;
        let bound = |name, automatic| options.get(name).number().map_or(automatic, |value| place(value, log));
        (low, high) = (bound("min", if log { low } else { low - margin }), bound("max", high + margin));
        if high - low <= (low.abs() * 1e-9).max(1.0 / LARGEST) {
            high = low + low.abs().max(1.0);
        }
        Ok(Self { log, coordinates: (low..high).into(), pixels })
    }

    fn pixel(&self, value: f64) -> i32 {
        let range = self.coordinates.range();
        let margin = range.end - range.start;
        self.coordinates
            .map(&place(value, self.log).clamp(range.start - margin, range.end + margin), self.pixels)
    }

    /// Where the ticks lie, as `place` gives them. A log axis has whole exponents only.
    fn ticks(&self, most: usize) -> Vec<f64> {
        let mut ticks = self.coordinates.key_points(most);
        ticks.retain(|tick| !self.log || (tick - tick.round()).abs() < 1e-9);
        ticks
    }

    fn describe(&self, ticks: Vec<f64>) -> Value {
        let range = self.coordinates.range();
        Value::record().with("from", range.start).with("to", range.end).with("ticks", ticks)
    }
}

/// `{ colour: [red, green, blue, alpha], width }`.
fn style(line: Field) -> Result<ShapeStyle> {
    let colour = line.get("colour").exactly(4)?;
    let color = RGBAColor(colour[0] as u8, colour[1] as u8, colour[2] as u8, colour[3]);
    Ok(ShapeStyle { color, filled: false, stroke_width: line.get("width").number()?.round().max(1.0) as u32 })
}

/// Unlike `Field::numbers`, this lets NaN and infinity through: they are gaps and overflows.
fn series(field: Field<'_>) -> &[f64] {
    if let Value::Numbers(numbers) = field.value { numbers } else { &[] }
}

/// Draws `{ x, y, grid, lines: [{ x, y, colour, width, dash }] }` over the `length` of each axis, in the units of
/// the canvas's context. It gives `{ x, y }`, each with the `from`, `to` and `ticks` of its axis.
#[wasm_bindgen(js_name = drawChart)]
pub fn draw_chart(canvas: HtmlCanvasElement, chart: JsValue) -> Answer<JsValue> {
    let chart = from_js(chart)?;
    let last = |name| chart.get(name).get("length").number().map(|length| (length as i32).max(2) - 1);
    let (right, bottom) = (last("x")?, last("y")?);
    let lines = chart.get("lines").items()?;
    let axis = |name, pixels| {
        let mut values = series(chart.get(name).get("include")).to_vec();
        lines.iter().for_each(|line| values.extend(series(line.get(name))));
        let axis = Axis::new(chart.get(name), &values, pixels)?;
        let ticks = axis.ticks(chart.get(name).get("ticks").whole(2, 30)?);
        Ok::<_, Error>((axis, ticks))
    };
    let ((x, x_ticks), (y, y_ticks)) = (axis("x", (0, right))?, axis("y", (bottom, 0))?);

    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").ok().flatten().ok_or_else(|| Error::new("no-canvas"))?.unchecked_into();
    // plotters would dash a line piece by piece; the canvas does it in one stroke.
    let set_dash =
        |dash: &[f64]| context.set_line_dash(&to_js(&dash.into())).map_err(|_| Error::new("no-canvas"));
    let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or_else(|| Error::new("no-canvas"))?;
    let mut draw = |path: Vec<(i32, i32)>, style: &ShapeStyle| {
        backend.draw_path(path, style).map_err(|_| Error::new("no-canvas"))
    };
    let grid = style(chart.get("grid"))?;
    for tick in &x_ticks {
        let pixel = x.coordinates.map(tick, x.pixels);
        draw(vec![(pixel, 0), (pixel, bottom)], &grid)?;
    }
    for tick in &y_ticks {
        let pixel = y.coordinates.map(tick, y.pixels);
        draw(vec![(0, pixel), (right, pixel)], &grid)?;
    }
    for line in lines {
        let (style, mut path) = (style(line)?, Vec::new());
        set_dash(series(line.get("dash")))?;
        for (&across, &up) in series(line.get("x")).iter().zip(series(line.get("y"))) {
            if across.is_nan() || up.is_nan() {
                draw(std::mem::take(&mut path), &style)?;
            } else {
                path.push((x.pixel(across), y.pixel(up)));
            }
        }
        draw(path, &style)?;
    }
    set_dash(&[])?;
    Ok(to_js(&Value::record().with("x", x.describe(x_ticks)).with("y", y.describe(y_ticks))))
}
