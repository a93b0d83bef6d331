use std::rc::Rc;

use super::{metric_name, number};
use crate::algo::distance::{DistanceMatrix, Words};
use crate::figure::{Figure, Table};
use crate::support::stop;
use crate::support::text::{brief, with_commas};
use crate::values::display;
use crate::values::own_metric::OwnMetric;
use crate::values::prelude::*;
use crate::values::words::Comparison;
use crate::values::words::word_list;

pub const TOPIC: Topic = Topic {
    title: "Distance matrices",
    functions: FUNCTIONS,
    kinds: &[Kind::standing_in::<DistanceMatrix>(), Kind::standing_in::<Row>()],
};

impl Object for DistanceMatrix {
    const NAME: &str = "matrix";

    fn summary(&self) -> String {
        let side = |words: &Words| with_commas(&words.len().to_string());
        format!(
            "<{} matrix, {} by {}>",
            metric_name(self.metric()),
            side(self.row_words()),
            side(self.col_words())
        )
    }

    fn describe(&self) -> String {
        let (rows, cols) = (self.row_words(), self.col_words());
        let cells = display::grid(
            (rows.len(), cols.len()),
            (20, 10),
            |i| name(rows, i),
            |j| name(cols, j),
            |i, j| brief(self.get(i, j)),
        );
        format!("{}\n{cells}", self.summary()).trim_end().into()
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl StandIn for DistanceMatrix {
    fn length(&self) -> usize {
        self.row_words().len()
    }

    fn item(self: &Rc<Self>, index: usize) -> Dynamic {
        Row { matrix: self.clone(), index }.into_value()
    }
}

impl Drawable for DistanceMatrix {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, _: &Options) -> Res<Figure> {
        let figure = Table::named(names(self.row_words()), names(self.col_words()))
            .heatmap(|i, j| self.get(i, j))?;
        Ok(Figure { title: Some(metric_name(self.metric()).into()), ..figure })
    }

    fn heatmap(&self) -> Res<Option<Figure>> {
        self.figure(&Options::default()).map(Some)
    }
}

fn names(words: &Words) -> Vec<String> {
    (0..words.len()).map(|i| name(words, i)).collect()
}

/// A word that would not show is spelled out in signs.
fn name(words: &Words, index: usize) -> String {
    match words.get(index) {
        [] => "ε".into(),
        blank if blank.iter().all(|&letter| letter == ' ') => "␣".repeat(blank.len()),
        _ => words.text(index),
    }
}

/// A view of one row, so that `m[i][j]` copies nothing.
struct Row {
    matrix: Rc<DistanceMatrix>,
    index: usize,
}

impl Row {
    fn get(&self, col: usize) -> Dynamic {
        number(self.matrix.get(self.index, col), self.matrix.is_whole())
    }

    fn cells(&self) -> Dynamic {
        Dynamic::from_array((0..self.length()).map(|col| self.get(col)).collect())
    }
}

impl Object for Row {
    const NAME: &str = "matrix_row";

    fn summary(&self) -> String {
        display::inline(&self.cells(), 100)
    }

    fn describe(&self) -> String {
        display::pretty(&self.cells())
    }
}

impl StandIn for Row {
    fn length(&self) -> usize {
        self.matrix.col_words().len()
    }

    fn item(self: &Rc<Self>, col: usize) -> Dynamic {
        self.get(col)
    }
}

natives!(
    /// Compares every word of one list with every word of another, or of the same list, on all
    /// cores.
    ///
    /// Options: `metric`, `ignore_case` and `ignore_accents`, as for `nearest`. With one list, they
    /// may come second. The matrix prints as a table and draws as a heatmap.
    ///
    /// ```rhai
    /// let m = distance_matrix(["cat", "hat", "coffee"], #{metric: "indel"});
    /// assert_eq([m[0][1], m.rows, m.sum()], [2, 3, 36]);
    /// assert_eq(distance_matrix(["cat"], ["cart", "dog"])[0].to_array(), [1, 3]);
    /// ```
    fn distance_matrix(
        context: Context,
        rows: &Dynamic,
        cols: Option<&Dynamic>,
        options: Option<Map>,
    ) -> Res<DistanceMatrix> {
        let (cols, options) = Options::after(cols, options)?;
        if let Some(metric) = OwnMetric::read(context, &options)? {
            options.finish()?;
            return metric.matrix(&word_list(rows)?, &word_list(cols.unwrap_or(rows))?);
        }
        let how = Comparison::read(&options)?;
        options.finish()?;
        let own_rows = cols.map(|_| how.words(&word_list(rows)?)).transpose()?;
        Ok(DistanceMatrix::new(
            how.metric,
            own_rows,
            how.lexicon(cols.unwrap_or(rows))?,
            stop::watch(),
        )?)
    }

    /// The sum of all of a matrix's cells.
    ///
    /// ```rhai
    /// assert_eq(distance_matrix(["a", "ab"]).sum(), 2);
    /// ```
    fn sum(matrix: Rc<DistanceMatrix>) -> Res<Dynamic> {
        Ok(number(matrix.sum(stop::watch())?, matrix.is_whole()))
    }

    /// A row, in constant time. It serves wherever an array of its cells does, and the matrix as an
    /// array of its rows.
    #[script = "[]"]
    fn row(matrix: Rc<DistanceMatrix>, i: Index) -> Res<Row> {
        Ok(Row { index: position(i.0, matrix.row_words().len(), "row")?, matrix })
    }

    /// One cell.
    #[script = "[]"]
    fn cell(row: Rc<Row>, j: Index) -> Res<Dynamic> {
        Ok(row.get(position(j.0, row.length(), "column")?))
    }

    /// The number of rows.
    #[script = ".rows"]
    fn rows(matrix: Rc<DistanceMatrix>) -> Res<usize> {
        Ok(matrix.row_words().len())
    }

    /// The number of columns.
    #[script = ".cols"]
    fn cols(matrix: Rc<DistanceMatrix>) -> Res<usize> {
        Ok(matrix.col_words().len())
    }
);
