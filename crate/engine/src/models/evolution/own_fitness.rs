//! Evolution on a fitness function that lives outside the engine. The caller keeps the state and asks
//! twice for each generation: first for the candidates, and then, with their scores, for the result.
//! Nothing here can be left half done when that function fails.

use super::coding::{Coding, KINDS, Kind, MAX_GENES};
use super::{Population, with_breeding};
use crate::params::SEED;
use crate::prelude::*;

const PARAMS: &[Param] = &with_breeding::<14>(&[
    SEED,
    Param::choice("chromosome", KINDS).or_text("real").fixed(),
    Param::whole("genes", 1, MAX_GENES as u64).fixed(),
    Param::structured("bounds").fixed(),
    Param::whole("bits", 1, 52).or(20.0).fixed(),
    Param::flag("minimise", false).fixed(),
]);

fn coding(settings: &Settings) -> Result<Coding> {
    let kind = Kind::of(settings)?;
    let (genes, bounds) = (settings.get("genes"), settings.get("bounds"));
    if kind == Kind::Permutation || kind == Kind::Binary && bounds.given().is_none() {
        if bounds.given().is_some() {
            return Err(bounds.refuse("bounded-permutation"));
        }
        return Ok(Coding::plain(kind, genes.whole(1, MAX_GENES)?));
    }
    let is_range = |pair: &[f64]| matches!(*pair, [low, high] if low < high && high - low < 1e300);
    let pairs = bounds.matrix().ok().filter(|pairs| pairs.rows > 0 && pairs.iter_rows().all(is_range));
    let mut pairs = pairs.ok_or_else(|| bounds.refuse("bad-bounds"))?;
    if genes.given().is_some() {
        let count = settings.count("genes");
        if pairs.rows == 1 {
            pairs = Matrix::from_cells(2, pairs.cells.repeat(count));
        }
        bounds.check_length(pairs.rows, count)?;
    }
    Ok(Coding::bounded(kind, pairs, settings.count("bits")))
}

/// `{ options, changes, state, breed, scores }`. With no `state` it starts; with one it breeds, if `breed`.
/// Without `scores` it gives `{ candidates }`, and with theirs `{ settings, state, inspection }`.
pub fn run(call: &Value) -> Result<Value> {
    let settings = Settings::new(&[PARAMS], call.get("options").value)?.updated(call.get("changes").value)?;
    let scores = call.get("scores").given().map(Field::numbers).transpose()?;
    let sign = if settings.flag("minimise") { -1.0 } else { 1.0 };
    let (mut candidates, mut unread) = (Vec::new(), scores.map(<[f64]>::iter));
    let fitness = &mut |values: &[f64]| match &mut unread {
        Some(scores) => scores.next().map_or(f64::NAN, |score| sign * score),
        None => {
            candidates.push(Value::from(values));
            0.0
        }
    };
    let mut population = match call.get("state").given() {
        Some(state) => Population::load(coding(&settings)?, &settings, state)?,
        None => Population::start(coding(&settings)?, &settings, fitness)?,
    };
    if call.get("breed").flag_or(false)? {
        population.step(fitness)?;
    }
    if scores.is_none() {
        return Ok(Value::record().with("candidates", candidates));
    }
    population.shows_cost = sign < 0.0;
    Ok(Value::record()
        .with("settings", settings.values().clone())
        .with("state", population.save())
        .with("inspection", population.inspect()))
}
