//! Holding rows out: at random within each class, or from the end for rows in time order.

use super::Dataset;
use crate::error::{Error, Result};
use crate::random::Random;
use crate::statistics::sorted_positions;
use crate::value::Field;

const SPLIT: u64 = 1 << 59;

/// `[kept, held out]` for `{ test, seed, ordered }`, or for `{ fold, folds, seed, ordered }`.
/// Both keep the rows' own order.
pub fn split(data: &Dataset, options: Field) -> Result<[Dataset; 2]> {
    options.only(&["test", "seed", "ordered", "fold", "folds"])?;
    let rows = data.rows();
    if rows < 2 {
        return Err(Error::new("too-few-to-split").with("rows", rows));
    }
    let ordered = options.get("ordered").flag_or(false)?;
    let seed = options.get("seed").given().map_or(Ok(1), Field::counter)?;
    let queue = if ordered { (0..rows).collect() } else { shuffled_by_class(data, seed) };
    let (mut held_out, mut end) = (vec![false; rows], rows);
    if let Some(folds) = options.get("folds").given() {
        let folds = folds.whole(2, rows - usize::from(ordered))?;
        let fold = options.get("fold").index(folds)?;
        if ordered {
            // Forward chaining: each fold is tested on the block after those it trains on.
            let boundary = |block: usize| (rows as u64 * block as u64 / (folds as u64 + 1)) as usize;
            end = boundary(fold + 2);
            held_out[boundary(fold + 1)..].fill(true);
        } else {
            queue.iter().skip(fold).step_by(folds).for_each(|&row| held_out[row] = true);
        }
    } else {
        let share = options.get("test").given().map_or(Ok(0.3), |test| test.within(0.001, 0.999))?;
        if ordered {
            held_out[rows - ((rows as f64 * share).round() as usize).clamp(1, rows - 1)..].fill(true);
        } else {
            hold_share_of_each_class(data, &queue, share, &mut held_out);
        }
    }
    let side = |wanted: bool| {
        let chosen: Vec<usize> = (0..end).filter(|&row| held_out[row] == wanted).collect();
        data.select(&chosen).map_err(|error| match error.code() {
            "no-rows" => Error::new("too-few-to-split").with("rows", rows),
            _ => error,
        })
    };
    Ok([side(false)?, side(true)?])
}

fn shuffled_by_class(data: &Dataset, seed: u64) -> Vec<usize> {
    let (shuffled, labels) = (Random::new(seed, SPLIT).permutation(data.rows()), data.labels());
    let class = |place: usize| labels.get(shuffled[place]);
    sorted_positions(shuffled.len(), &|a, b| class(a).cmp(&class(b)))
        .iter()
        .map(|&place| shuffled[place])
        .collect()
}

/// Rounding carries from class to class, so the total is right too. Each class keeps a row to learn from.
fn hold_share_of_each_class(data: &Dataset, queue: &[usize], share: f64, held_out: &mut [bool]) {
    let (labels, mut seen, mut held) = (data.labels(), 0, 0);
    let share = share.max(1.0 / queue.len() as f64);
    for class in queue.chunk_by(|&a, &b| labels.get(a) == labels.get(b)) {
        seen += class.len();
        let count = ((seen as f64 * share).round() as usize).saturating_sub(held).min(class.len() - 1);
        class[..count].iter().for_each(|&row| held_out[row] = true);
        held += count;
    }
}
