//! The textbook table of Wagner and Fischer (1974), with costs, and the edits that it traces.

use rustc_hash::FxHashMap;

use super::{Metric, Spelling, Substitutions};
use crate::bail;
use crate::support::Result;
use crate::support::Watch;
use crate::support::choice::Choice;

#[derive(Debug, Clone)]
pub struct Costs {
    pub insert: f64,
    pub delete: f64,
    pub substitute: f64,
    pub transpose: f64,
    /// In place of `substitute`.
    pub by_letter: Option<Substitutions>,
}

impl Costs {
    pub const UNIT: Self =
        Self { insert: 1.0, delete: 1.0, substitute: 1.0, transpose: 1.0, by_letter: None };

    fn fixed(&self) -> [f64; 4] {
        [self.insert, self.delete, self.substitute, self.transpose]
    }

    pub fn are_unit(&self) -> bool {
        self.fixed() == [1.0; 4] && self.by_letter.is_none()
    }

    pub fn are_whole(&self) -> bool {
        self.fixed().iter().all(|cost| cost.fract() == 0.0)
            && self.by_letter.as_ref().is_none_or(Substitutions::are_whole)
    }

    #[inline(always)]
    fn of_substituting(&self, x: char, y: char) -> f64 {
        self.by_letter.as_ref().map_or(self.substitute, |costs| costs.cost(x, y))
    }
}

crate::choice! {
    pub enum Operation as "edit" {
        Keep = "keep",
        Substitute = "substitute",
        Insert = "insert",
        Delete = "delete",
        Transpose = "transpose",
    }
}

/// One move of the traceback, between two cells given as (row, column).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Edit {
    pub operation: Operation,
    pub from: (usize, usize),
    pub to: (usize, usize),
}

/// Turns `a`, down the side, into `b`, along the top.
#[derive(Debug, Clone)]
pub struct EditTable {
    pub a: Vec<char>,
    pub b: Vec<char>,
    pub metric: Metric,
    pub costs: Costs,
    pub spelling: Spelling,
    cells: Vec<f64>,
}

fn check(metric: Metric, costs: &Costs) -> Result<()> {
    if !matches!(metric, Metric::Levenshtein | Metric::Indel | Metric::Osa | Metric::Damerau) {
        bail!(
            "`{}` has no table of edits", metric.name();
            "tables and costs are for levenshtein, indel, osa and damerau"
        );
    }
    if metric == Metric::Damerau && !costs.are_unit() {
        bail!("`damerau` takes no costs"; "use the metric \"osa\" for transpositions with costs");
    }
    Ok(())
}

impl EditTable {
    /// The distance alone, in linear memory.
    pub fn distance_only(
        a: Vec<char>,
        b: Vec<char>,
        metric: Metric,
        costs: Costs,
        watch: &Watch,
    ) -> Result<f64> {
        if costs.are_unit() {
            return super::measure(metric, &a, &b, watch);
        }
        check(metric, &costs)?;
        super::weighted::distance(&a, &b, metric, &costs, watch)
    }

    pub fn new(
        a: Vec<char>,
        b: Vec<char>,
        metric: Metric,
        costs: Costs,
        watch: &Watch,
    ) -> Result<Self> {
        check(metric, &costs)?;
        let (rows, width) = (a.len() + 1, b.len() + 1);
        watch.reserve(
            &format!("a table of {rows} by {width}"),
            rows.saturating_mul(width),
            size_of::<f64>(),
        )?;
        let (cells, spelling) = (vec![0.0; rows * width], Spelling::default());
        let mut table = Self { a, b, metric, costs, spelling, cells };
        let progress = watch.progress("edit table", table.a.len());
        let mut last_row_of = FxHashMap::default();
        for i in 0..=table.a.len() {
            let mut last_match = 0;
            for j in 0..width {
                let swap_from = || Some((*last_row_of.get(&table.b[j - 1])?, last_match));
                table.cells[i * width + j] = table.best_move(i, j, swap_from).0;
                if i > 0 && j > 0 && table.a[i - 1] == table.b[j - 1] {
                    last_match = j;
                }
            }
            if i > 0 {
                last_row_of.insert(table.a[i - 1], i);
                progress.advance(1)?;
            }
        }
        Ok(table)
    }

    /// The cheapest way into a cell. `swap_from` gives the last earlier row that holds this
    /// column's letter, and the last earlier column that holds this row's.
    #[inline(always)]
    fn best_move(
        &self,
        i: usize,
        j: usize,
        swap_from: impl FnOnce() -> Option<(usize, usize)>,
    ) -> (f64, Edit) {
        let start = if i + j == 0 { 0.0 } else { f64::INFINITY };
        let mut best = (start, Edit { operation: Operation::Keep, from: (0, 0), to: (i, j) });
        let mut consider = |operation, from: (usize, usize), cost: f64| {
            let total = self.get(from.0, from.1) + cost;
            if total < best.0 {
                best = (total, Edit { operation, from, to: (i, j) });
            }
        };
        if i > 0 && j > 0 {
            let (x, y) = (self.a[i - 1], self.b[j - 1]);
            if x == y {
                consider(Operation::Keep, (i - 1, j - 1), 0.0);
            } else if self.metric != Metric::Indel {
                consider(Operation::Substitute, (i - 1, j - 1), self.costs.of_substituting(x, y));
            }
            let swap = match self.metric {
                Metric::Osa => {
                    let is_swap = i > 1 && j > 1 && x == self.b[j - 2] && y == self.a[i - 2];
                    is_swap.then_some((i - 1, j - 1))
                }
                Metric::Damerau => swap_from().filter(|&(_, col)| col > 0),
                _ => None,
            };
            if let Some((row, col)) = swap {
                let between = (i - row - 1) + (j - col - 1);
                consider(
                    Operation::Transpose,
                    (row - 1, col - 1),
                    self.costs.transpose + between as f64,
                );
            }
        }
        if i > 0 {
            consider(Operation::Delete, (i - 1, j), self.costs.delete);
        }
        if j > 0 {
            consider(Operation::Insert, (i, j - 1), self.costs.insert);
        }
        best
    }

    #[inline(always)]
    pub fn get(&self, i: usize, j: usize) -> f64 {
        self.cells[i * (self.b.len() + 1) + j]
    }

    pub fn distance(&self) -> f64 {
        self.get(self.a.len(), self.b.len())
    }

    /// The move that gave a cell its value.
    pub fn move_into(&self, i: usize, j: usize) -> Edit {
        let last =
            |word: &[char], letter| Some(word.iter().rposition(|&other| other == letter)? + 1);
        let swap_from = || {
            let row = last(&self.a[..i - 1], self.b[j - 1])?;
            let col = last(&self.b[..j - 1], self.a[i - 1])?;
            Some((row, col))
        };
        let (_, edit) = self.best_move(i, j, swap_from);
        edit
    }

    /// The cells that a cell's value is chosen from, the diagonal first.
    pub fn cells_read(&self, i: usize, j: usize) -> Vec<(usize, usize)> {
        let is_corner = i > 0 && j > 0;
        let has_diagonal =
            is_corner && (self.metric != Metric::Indel || self.a[i - 1] == self.b[j - 1]);
        let chosen = self.move_into(i, j);
        let cells = [
            has_diagonal.then(|| (i - 1, j - 1)),
            (i > 0).then(|| (i - 1, j)),
            (j > 0).then(|| (i, j - 1)),
            (chosen.operation == Operation::Transpose).then_some(chosen.from),
        ];
        cells.into_iter().flatten().collect()
    }

    /// One step for each cell, row by row. The walk back has one more for each edit of the path.
    pub fn filling_steps(&self) -> usize {
        self.cells.len()
    }

    /// The cheapest path from the first cell to the last, kept letters included.
    pub fn path(&self) -> Vec<Edit> {
        let mut path = Vec::new();
        let mut cell = (self.a.len(), self.b.len());
        while cell != (0, 0) {
            let edit = self.move_into(cell.0, cell.1);
            cell = edit.from;
            path.push(edit);
        }
        path.reverse();
        path
    }

    /// The letters that an edit takes from `a`, and those it gives in `b`.
    pub fn letters(&self, edit: Edit) -> (String, String) {
        (
            self.spelling.text(&self.a[edit.from.0..edit.to.0]),
            self.spelling.text(&self.b[edit.from.1..edit.to.1]),
        )
    }

    pub fn cost(&self, edit: Edit) -> f64 {
        self.get(edit.to.0, edit.to.1) - self.get(edit.from.0, edit.from.1)
    }
}
