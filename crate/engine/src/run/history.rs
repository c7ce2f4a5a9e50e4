//! The curves of a run, in bounded memory. When it fills up, every other point is dropped and leaves
//! its peak with the next.

use crate::process::{Measures, higher};
use crate::value::Value;

const CAPACITY: usize = 512;

#[derive(Clone, Copy)]
struct Point {
    epoch: u64,
    measures: Measures,
    /// The highest first measure since the point before.
    peak: Option<f64>,
}

pub struct History {
    points: Vec<Point>,
    stride: u64,
    pending_peak: Option<f64>,
}

impl History {
    pub fn new() -> Self {
        Self { points: Vec::with_capacity(CAPACITY + 1), stride: 1, pending_peak: None }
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
        while self.points.len() > CAPACITY {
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

    #[test]
    fn a_million_epochs_stay_bounded_and_keep_their_peak() {
        let mut history = History::new();
        let mut due = 0;
        for epoch in 0..1_000_000 {
            let loss = Some(if epoch == 333 || epoch == 777_777 { epoch as f64 } else { 1.0 });
            history.note_peak(loss);
            if epoch == due {
                history.record(epoch, [loss, None, None]);
                due = history.next_due(epoch);
            }
        }
        assert!(history.points.len() <= CAPACITY);
        let peaks: Vec<f64> =
            history.points.iter().filter_map(|point| point.peak).filter(|&peak| peak > 1.0).collect();
        assert_eq!(peaks, [333.0, 777_777.0]);
    }
}
