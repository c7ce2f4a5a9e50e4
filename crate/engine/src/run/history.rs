//! The curves of a run, in bounded memory. When it fills up, every other point is dropped and leaves
//! its peak with the next.

use crate::process::{Measures, higher};
use crate::value::Value;

const MOST_POINTS: usize = 512;
const FEWEST_POINTS: usize = 128;
/// Each point takes a pass over all the rows, so between those limits a larger table gets fewer.
const MEASURED_ROWS: usize = 256_000;

#[derive(Clone, Copy)]
struct Point {
    epoch: u64,
    measures: Measures,
    /// The highest first measure since the point before.
    peak: Option<f64>,
}

pub struct History {
    points: Vec<Point>,
    capacity: usize,
    stride: u64,
    pending_peak: Option<f64>,
}

impl History {
    pub fn new(rows: usize) -> Self {
        let capacity = (MEASURED_ROWS / rows.max(1)).clamp(FEWEST_POINTS, MOST_POINTS);
        Self { points: Vec::with_capacity(capacity + 1), capacity, stride: 1, pending_peak: None }
    }

    /// The first epoch after `epoch` that gets a point.
    pub fn next_due(&self, epoch: u64) -> u64 {
        (epoch / self.stride + 1) * self.stride
    }

    pub fn note_peak(&mut self, peak: Option<f64>) {
        self.pending_peak = higher(self.pending_peak, peak);
    }

    /// Ends the curves at `epoch`, in place of anything recorded there or later.
    pub fn record(&mut self, epoch: u64, measures: Measures) {
        let mut peak = higher(self.pending_peak.take(), measures[0]);
        while let Some(dropped) = self.points.pop_if(|point| point.epoch >= epoch) {
            if dropped.epoch == epoch && epoch > 0 {
                peak = higher(peak, dropped.peak);
            }
        }
        self.points.push(Point { epoch, measures, peak });
        while self.points.len() > self.capacity {
            self.thin();
        }
    }

    /// Forgets what came after `epoch`.
    pub fn truncate(&mut self, epoch: u64) {
        self.points.retain(|point| point.epoch <= epoch);
    }

    fn thin(&mut self) {
        self.stride *= 2;
        let (stride, mut carried) = (self.stride, None);
        self.points.retain_mut(|point| {
            point.peak = higher(point.peak, carried.take());
            let keep = point.epoch.is_multiple_of(stride);
            if !keep {
                carried = point.peak;
            }
            keep
        });
        self.pending_peak = carried;
    }

    /// `{ epochs, curves, peaks }`. A curve that is not measured is null, and a gap in one is NaN.
    pub fn to_value(&self) -> Value {
        let column = |read: &dyn Fn(&Point) -> Option<f64>| {
            let measured = self.points.iter().any(|point| read(point).is_some());
            measured
                .then(|| self.points.iter().map(|point| read(point).unwrap_or(f64::NAN)).collect::<Vec<_>>())
        };
        Value::record()
            .with("epochs", column(&|point| Some(point.epoch as f64)))
            .with("curves", Value::list((0..3).map(|curve| column(&|point| point.measures[curve]))))
            .with("peaks", column(&|point| point.peak))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_a_million_epochs(rows: usize) -> History {
        let mut history = History::new(rows);
        let mut due = 0;
        for epoch in 0..1_000_000 {
            let loss = Some(if epoch == 333 || epoch == 777_777 { epoch as f64 } else { 1.0 });
            history.note_peak(loss);
            if epoch == due {
                history.record(epoch, [loss, None, None]);
                due = history.next_due(epoch);
            }
        }
        history
    }

    #[test]
    fn a_million_epochs_stay_bounded_and_keep_their_peak() {
        for (rows, most) in [(0, 512), (500, 512), (1000, 256), (100_000, 128)] {
            let points = after_a_million_epochs(rows).points;
            assert!((most / 2..=most).contains(&points.len()), "{rows} rows");
            let peaks: Vec<f64> =
                points.iter().filter_map(|point| point.peak).filter(|&peak| peak > 1.0).collect();
            assert_eq!(peaks, [333.0, 777_777.0]);
        }
    }
}
