use std::rc::Rc;

use rhai::FnPtr;

use super::{number, quoted};
use crate::algo::distance::Substitutions;
use crate::algo::distance::table::{Costs, Edit, EditTable, Operation};
use crate::figure::{Figure, Steps};
use crate::pictures::distances::edit_table as picture;
use crate::support::choice::Choice;
use crate::support::text::brief;
use crate::support::{Error, Result, memory, stop};
use crate::values::display;
use crate::values::look::is_exercise;
use crate::values::prelude::*;
use crate::values::word_pair::WordPair;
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
            quoted(&self.spelling, &self.a),
            quoted(&self.spelling, &self.b)
        )
    }

    fn describe(&self) -> String {
        let letter = |word: &[char], i: usize| {
            i.checked_sub(1).map_or(String::new(), |i| self.spelling.text(&word[i..=i]))
        };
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

/// The words with their costs. This reads the last of the options.
fn read_job(
    context: Context,
    [a, b]: [&Dynamic; 2],
    options: &Options,
) -> Res<(WordPair, Comparison, Costs)> {
    const COSTS: std::ops::RangeInclusive<f64> = 0.0..=1e9;
    let how = Comparison::read(options)?;
    let cost = |name| options.within(name, COSTS).map(|cost| cost.unwrap_or(1.0));
    let function = options.get("substitute")?.and_then(Dynamic::try_cast::<FnPtr>);
    let mut costs = Costs {
        insert: cost("insert")?,
        delete: cost("delete")?,
        substitute: if function.is_some() { 1.0 } else { cost("substitute")? },
        transpose: cost("transpose")?,
        by_letter: None,
    };
    options.finish()?;
    let pair = WordPair::read(a, b, how)?;
    if let Some(function) = function.map(|function| Callback::new(context, function)) {
        let ask = |x, y| -> Res<f64> {
            let cost = function.call([pair.item(x), pair.item(y)])?;
            Ok(f64::from_value(&cost).ok().filter(|cost| COSTS.contains(cost)).ok_or_else(
                || {
                    let [cost, x, y] =
                        [cost, pair.item(x), pair.item(y)].map(|value| display::inline(&value, 40));
                    Error::new(format!("`substitute` gave {cost} for {x} and {y}"))
                        .hint(format!("return a cost from 0 to {}", COSTS.end()))
                },
            )?)
        };
        costs.by_letter = Some(Substitutions::new(&pair.a, &pair.b, ask, stop::watch())?);
    }
    Ok((pair, how, costs))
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
    /// Options: `metric` (any; costs need "levenshtein", "indel" or "osa"), `ignore_case`,
    /// `ignore_accents`, and the costs `insert`, `delete`, `substitute` and `transpose`, each 1
    /// unless given. `substitute` may be a function of the two letters, or of two arrays' items.
    ///
    /// ```rhai
    /// assert_eq(edit_distance("kitten", "sitting", #{substitute: 2}), 5);
    /// assert_eq(edit_distance("Teh", "the", #{metric: "osa", ignore_case: true}), 1);
    /// let cheap_vowels = |x, y| if x in "aeiou" && y in "aeiou" { 0.5 } else { 1 };
    /// assert_eq(edit_distance("grey", "gray", #{substitute: cheap_vowels}), 0.5);
    /// ```
    fn edit_distance(context: Context, a: &Dynamic, b: &Dynamic, options: Options) -> Res<Dynamic> {
        let (pair, how, costs) = read_job(context, [a, b], &options)?;
        let is_whole = how.metric.is_whole() && costs.are_whole();
        let distance = EditTable::distance_only(pair.a, pair.b, how.metric, costs, stop::watch())?;
        Ok(number(distance, is_whole))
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
    fn edit_table(context: Context, a: &Dynamic, b: &Dynamic, options: Options) -> Res<EditTable> {
        let (pair, how, costs) = read_job(context, [a, b], &options)?;
        let mut table = EditTable::new(pair.a, pair.b, how.metric, costs, stop::watch())?;
        table.spelling = pair.spelling;
        Ok(table)
    }

    /// The last cell.
    #[script = ".distance"]
    fn distance(table: Rc<EditTable>) -> Res<Dynamic> {
        Ok(number(table.distance(), table.costs.are_whole()))
    }

    /// The changes in order, each `#{op, from, to, i, j, cost}`: `from` starts at `a[i]`, and `to`
    /// at `b[j]`. `op` is "substitute", "insert", "delete" or "transpose". The items of an array
    /// are given as text.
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
