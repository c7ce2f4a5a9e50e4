//! The classes of a column of words, with different spellings of one class merged.

use super::column::word_place;
use super::grid::Grid;
use super::spelling::{Names, folded, narrowed, tidied};
use crate::data::MAX_CLASSES;
use crate::error::{Error, Result};
use crate::statistics::sorted_positions;

pub struct Labels {
    pub classes: Vec<String>,
    /// Each word's place in `classes`.
    places: Vec<usize>,
}

impl Labels {
    pub fn of(&self, cell: f64) -> usize {
        self.places[word_place(cell)]
    }
}

/// How many of `rows` hold each word, and the words that any of them holds.
fn count_words(grid: &Grid, index: usize, rows: &[usize]) -> Result<(Vec<usize>, Vec<usize>)> {
    let column = &grid.columns[index];
    if column.unlisted > 0 {
        return Err(too_many(grid, index));
    }
    let mut counts = vec![0; column.words.len()];
    rows.iter().for_each(|&row| counts[word_place(grid.cells[(row, index)])] += 1);
    let used = (0..counts.len()).filter(|&word| counts[word] > 0).collect();
    Ok((counts, used))
}

fn too_many(grid: &Grid, index: usize) -> Error {
    grid.about("too-many-classes", index).with("limit", MAX_CLASSES)
}

/// Each class takes its most frequent spelling, or the first of those.
pub fn merged(grid: &mut Grid, index: usize, rows: &[usize], merge_case: Option<bool>) -> Result<Labels> {
    let (counts, used) = count_words(grid, index, rows)?;
    let text = |place: usize| &grid.columns[index].words[used[place]].text;
    let key = if merge_case == Some(false) { narrowed } else { folded };
    let keys: Vec<String> = (0..used.len()).map(|place| key(text(place))).collect();
    let order = sorted_positions(used.len(), &|a, b| {
        keys[a].cmp(&keys[b]).then(counts[used[b]].cmp(&counts[used[a]]))
    });
    let mut labels = Labels { classes: Vec::new(), places: vec![0; counts.len()] };
    let (mut respelled, mut single_letters) = (Vec::new(), false);
    for same in order.chunk_by(|&a, &b| keys[a] == keys[b]) {
        same.iter().for_each(|&place| labels.places[used[place]] = labels.classes.len());
        labels.classes.push(tidied(text(same[0])));
        if same.iter().any(|&place| narrowed(text(place)) != narrowed(text(same[0]))) {
            respelled.extend(same.iter().map(|&place| tidied(text(place))));
            single_letters |= keys[same[0]].chars().count() == 1;
        }
    }
    if labels.classes.len() > MAX_CLASSES {
        return Err(too_many(grid, index));
    }
    if !respelled.is_empty() {
        if merge_case.is_none() && (single_letters || labels.classes.len() == 1) {
            return Err(grid.about("letter-case", index).with("labels", &respelled[..]));
        }
        grid.notes.push(grid.about("merged-case", index).with("labels", &respelled[..]));
    }
    Ok(labels)
}

/// Matches the words with the classes of an earlier table.
pub fn matched(grid: &mut Grid, index: usize, rows: &[usize], known: &[String]) -> Result<Labels> {
    let (counts, used) = count_words(grid, index, rows)?;
    let (names, mut places) = (Names::new(known), vec![0; counts.len()]);
    for word in used {
        let Some(place) = names.find_class(&tidied(&grid.columns[index].words[word].text)) else {
            let error = grid.blame("new-class", index, &|_, cell, _| word_place(cell) == word);
            return Err(error.with("allowed", known));
        };
        places[word] = place;
    }
    Ok(Labels { classes: known.to_vec(), places })
}
