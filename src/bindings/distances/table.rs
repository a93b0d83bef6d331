use std::rc::Rc;

use super::{number, quoted};
use crate::algo::distance::table::{Costs, Edit, EditTable, Operation};
use crate::figure::{Figure, Steps};
use crate::pictures::distances::edit_table as picture;
use crate::support::choice::Choice;
use crate::support::text::brief;
use crate::support::{Result, memory, stop};
use crate::values::display;
use crate::values::look::is_exercise;
use crate::values::prelude::*;
use crate::values::words::Comparison;

pub const TOPIC: Topic =
    Topic { title: "Edit tables", functions: FUNCTIONS, kinds: &[Kind::of::<EditTable>()] };

/// About what the map for one step takes.
const STEP_BYTES: usize = 800;

impl Object for EditTable {
    const NAME: &str = "edit_table";

    fn summary(&self) -> String {
        format!(
            "{} distance {} from {} to {}",
            self.metric.name(),
            brief(self.distance()),
            quoted(&self.a),
            quoted(&self.b)
        )
    }

    fn describe(&self) -> String {
        let letter =
            |word: &[char], i: usize| i.checked_sub(1).map_or(String::new(), |i| word[i].into());
        let size = (self.a.len() + 1, self.b.len() + 1);
        let cells = display::grid(
            size,
            (30, 24),
            |i| letter(&self.a, i),
            |j| letter(&self.b, j),
            |i, j| brief(self.get(i, j)),
        );
        format!("{}\n{cells}", self.summary())
    }

    fn drawable(&self) -> Option<&dyn Drawable> {
        Some(self)
    }
}

impl Drawable for EditTable {
    fn prints_alike(&self) -> bool {
        true
    }

    fn figure(&self, options: &Options) -> Res<Figure> {
        Ok(last_picture(options)?(self)?)
    }

    fn steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(picture::frames(self, last_picture(options)?)))
    }

    fn numbered_steps(&self, options: &Options) -> Res<Option<Steps<'_>>> {
        Ok(Some(picture::steps(self, last_picture(options)?)))
    }

    fn panes(&self, options: &Options) -> Res<Vec<Steps<'_>>> {
        Ok(Vec::from_iter(self.numbered_steps(options)?))
    }
}

fn last_picture(options: &Options) -> Result<fn(&EditTable) -> Result<Figure>> {
    Ok(if is_exercise(options)? { picture::numbers } else { picture::finished })
}

fn read_costs(options: &Options) -> Result<Costs> {
    let cost = |name| options.within(name, 0.0..=1e9).map(|cost| cost.unwrap_or(1.0));
    Ok(Costs {
        insert: cost("insert")?,
        delete: cost("delete")?,
        substitute: cost("substitute")?,
        transpose: cost("transpose")?,
    })
}

fn as_record(table: &EditTable, edit: Edit) -> Map {
    let (from, to) = table.letters(edit);
    let cost = number(table.cost(edit), table.costs.are_whole());
    record! {
        "op": edit.operation.name(),
        "from": from,
        "to": to,
        "i": edit.from.0,
        "j": edit.from.1,
        "cost": cost,
    }
}

natives!(
    /// The cheapest way to turn `a` into `b`, with your own costs.
    ///
    /// Options: `metric` (any; costs need "levenshtein", "indel" or "osa"), `ignore_case`, and the
    /// costs `insert`, `delete`, `substitute` and `transpose`, each 1 unless given.
    ///
    /// ```rhai
    /// assert_eq(edit_distance("kitten", "sitting", #{substitute: 2}), 5);
    /// assert_eq(edit_distance("Teh", "the", #{metric: "osa", ignore_case: true}), 1);
    /// ```
    fn edit_distance(a: Text, b: Text, options: Options) -> Res<Dynamic> {
        let (how, costs) = (Comparison::read(&options)?, read_costs(&options)?);
        options.finish()?;
        let distance = EditTable::distance_only(
            how.letters(&a),
            how.letters(&b),
            how.metric,
            costs,
            stop::watch(),
        )?;
        Ok(number(distance, how.metric.is_whole() && costs.are_whole()))
    }

    /// The table behind an edit distance, with its traceback. It prints, draws, and saves as a GIF
    /// that fills in.
    ///
    /// This is dynamic programming from the bottom up. The options are those of `edit_distance`.
    /// The metric is "levenshtein", "indel", "osa" or "damerau".
    ///
    /// ```rhai
    /// let table = edit_table("kitten", "sitting");
    /// assert_eq(table.distance, 3);
    /// assert_eq(table.edits.map(|edit| edit.op), ["substitute", "substitute", "insert"]);
    /// table.save("table.png");
    /// ```
    fn edit_table(a: Text, b: Text, options: Options) -> Res<EditTable> {
        let (how, costs) = (Comparison::read(&options)?, read_costs(&options)?);
        options.finish()?;
        Ok(EditTable::new(how.letters(&a), how.letters(&b), how.metric, costs, stop::watch())?)
    }

    /// The last cell.
    #[script = ".distance"]
    fn distance(table: Rc<EditTable>) -> Res<Dynamic> {
        Ok(number(table.distance(), table.costs.are_whole()))
    }

    /// The changes in order, each `#{op, from, to, i, j, cost}`: `from` starts at `a[i]`, and `to`
    /// at `b[j]`. `op` is "substitute", "insert", "delete" or "transpose".
    #[script = ".edits"]
    fn edits(table: Rc<EditTable>) -> Res<Vec<Map>> {
        let changes = table.path().into_iter().filter(|edit| edit.operation != Operation::Keep);
        Ok(changes.map(|edit| as_record(&table, edit)).collect())
    }

    /// As `.edits`, with a "keep" for each unchanged letter.
    #[script = ".alignment"]
    fn alignment(table: Rc<EditTable>) -> Res<Vec<Map>> {
        Ok(table.path().into_iter().map(|edit| as_record(&table, edit)).collect())
    }

    /// A map for each cell as it is filled, and then for each move of the walk back:
    /// `#{phase, row, col, value, op, reads}`. `phase` is "fill" or "walk", `op` is the edit that
    /// leads into the cell, and `reads` lists cells as `[row, col]`.
    #[script = ".steps"]
    fn steps(table: Rc<EditTable>) -> Res<Vec<Map>> {
        let cols = table.b.len() + 1;
        memory::reserve("the list of steps", table.filling_steps(), STEP_BYTES)?;
        let record = |phase: &str, edit: Edit, reads: Vec<(usize, usize)>| {
            let (row, col) = edit.to;
            record! {
                "phase": phase,
                "row": row,
                "col": col,
                "value": number(table.get(row, col), table.costs.are_whole()),
                "op": (edit.from != edit.to).then(|| edit.operation.name()),
                "reads": reads.into_iter().map(|(row, col)| vec![row, col]).collect::<Vec<_>>(),
            }
        };
        let cells = (0..table.filling_steps()).map(|cell| (cell / cols, cell % cols));
        let filling =
            cells.map(|(i, j)| record("fill", table.move_into(i, j), table.cells_read(i, j)));
        let walk = table.path().into_iter().rev().map(|edit| record("walk", edit, vec![edit.from]));
        Ok(stop::collect(filling.chain(walk))?)
    }

    /// Every cell, as an array of rows.
    #[script = ".cells"]
    fn cells(table: Rc<EditTable>) -> Res<Vec<Array>> {
        let row = |i| {
            (0..=table.b.len()).map(|j| number(table.get(i, j), table.costs.are_whole())).collect()
        };
        Ok(stop::collect((0..=table.a.len()).map(row))?)
    }

    /// One cell: the distance from the first `row` letters of `a` to the first `col` of `b`.
    ///
    /// ```rhai
    /// assert_eq(edit_table("kitten", "sitting").cell(3, 3), 1);
    /// ```
    fn cell(table: Rc<EditTable>, row: i64, col: i64) -> Res<Dynamic> {
        let (i, j) =
            (position(row, table.a.len() + 1, "row")?, position(col, table.b.len() + 1, "column")?);
        Ok(number(table.get(i, j), table.costs.are_whole()))
    }
);
