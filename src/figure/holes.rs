//! Emptying a table's cells for an exercise, and filling them again for its key.

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rustc_hash::FxBuildHasher;

use super::{Colour, Figure, Item, Shape};

/// A row and a column.
type Cell = (usize, usize);

impl Figure {
    /// Makes the items from `first_item` on go when an exercise blanks a cell.
    pub fn tie_to_cell(&mut self, first_item: usize, cell: Cell) {
        for item in &mut self.items[first_item..] {
            item.cell = Some(cell);
        }
    }

    /// The items that are painted.
    pub fn shown(&self) -> impl Iterator<Item = &Item> {
        self.items.iter().filter(|item| !item.is_blank)
    }

    /// Every table cell with something in it, in reading order.
    pub fn cells(&self) -> BTreeSet<Cell> {
        let of_item = |item: &Item| match &item.shape {
            Shape::Inset { figure, .. } => figure.cells(),
            _ => item.cell.into_iter().collect(),
        };
        self.shown().flat_map(of_item).collect()
    }

    pub fn blank(&mut self, cells: &BTreeSet<Cell>) {
        self.blank_share = None;
        if self.caption_gives_answers {
            self.caption = None;
        }
        for item in &mut self.items {
            item.is_blank |= item.cell.is_some_and(|cell| cells.contains(&cell));
        }
        for inset in self.insets_mut() {
            inset.blank(cells);
        }
    }

    /// Empties a share of the cells: the last, which is often the answer, and others that the seed
    /// scatters.
    pub fn blank_some(&mut self, share: f64, seed: Option<u64>) {
        let is_whole = !self.has_blanks();
        let mut cells: Vec<Cell> = self.cells().into_iter().collect();
        let last = cells.last().copied();
        match seed {
            Some(seed) => cells.shuffle(&mut ChaCha8Rng::seed_from_u64(seed)),
            None => cells.sort_by_key(|cell| FxBuildHasher.hash_one(FxBuildHasher.hash_one(cell))),
        }
        cells.sort_by_key(|&cell| Some(cell) != last);
        cells.truncate((cells.len() as f64 * share).round() as usize);
        self.blank(&cells.into_iter().collect());
        self.blank_share = is_whole.then_some(share);
    }

    /// Scatters the holes anew, wherever chance chose them.
    pub fn scatter_holes(&mut self, seed: u64) {
        if let Some(share) = self.blank_share {
            self.refill(&|_| ());
            return self.blank_some(share, Some(seed));
        }
        for inset in self.insets_mut() {
            inset.scatter_holes(seed);
        }
    }

    pub fn has_blanks(&self) -> bool {
        self.items.iter().any(|item| match &item.shape {
            Shape::Inset { figure, .. } => figure.has_blanks(),
            _ => item.is_blank,
        })
    }

    /// Fills the holes, so that what was missing stands out.
    pub fn show_answers(&mut self) {
        self.refill(&|item| {
            if let Shape::Text(text) = &item.shape {
                item.style.bold = true;
                if text.over.is_none() {
                    item.style.colour.get_or_insert(Colour::BLUE);
                }
            }
        });
    }

    fn refill(&mut self, restyle: &dyn Fn(&mut Item)) {
        for item in self.items.iter_mut().filter(|item| item.is_blank) {
            item.is_blank = false;
            restyle(item);
        }
        for inset in self.insets_mut() {
            inset.refill(restyle);
        }
    }

    fn insets_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        self.items.iter_mut().filter_map(|item| match &mut item.shape {
            Shape::Inset { figure, .. } => Some(Arc::make_mut(figure)),
            _ => None,
        })
    }
}
