//! The calls of a trace: as a tree, or as a table by two integers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::Mark;
use super::grid::{Cell, Grid, Marks};
use super::survey::Called;
use super::{Survey, View, Wishes};
use crate::algo::trace::{Happening, Replay, Value};
use crate::bail;
use crate::figure::Figure;
use crate::pictures::distances::call_tree::{CallTree, Moment};
use crate::support::{Result, stop};

/// The columns for one value, which keeps the nodes small.
const COLUMNS: usize = 24;
const LONGEST_SIDE: usize = 2000;

/// Where a step stands among the recorded calls.
fn moment(survey: &Survey, replay: &Replay) -> Moment {
    let numbers = &survey.call_numbers;
    let frames = replay.frames.iter().filter_map(|frame| numbers.binary_search(&frame.number).ok());
    let mut waiting: Vec<usize> = frames.collect();
    let latest = numbers.partition_point(|&number| number < replay.calls).saturating_sub(1);
    let current = match replay.happenings.last() {
        Some(Happening::Return(_)) => waiting.pop(),
        Some(Happening::Remembered { .. }) => Some(latest),
        _ => waiting.last().copied(),
    };
    Moment { latest, current, waiting }
}

/// For each function, whether each of its arguments is ever different.
fn varying(survey: &Survey) -> FxHashMap<&str, Vec<bool>> {
    let mut firsts: FxHashMap<&str, (&Called, Vec<bool>)> = FxHashMap::default();
    for call in survey.calls.recorded.iter().map(|call| &call.arguments) {
        let (first, varies) = firsts.entry(&call.name).or_insert((call, Vec::new()));
        varies.resize(varies.len().max(call.arguments.len()), false);
        for (index, argument) in call.arguments.iter().enumerate() {
            varies[index] = varies[index] || first.arguments.get(index) != Some(argument);
        }
    }
    firsts.into_iter().map(|(name, (_, varies))| (name, varies)).collect()
}

pub struct Tree {
    survey: Rc<Survey>,
    tree: CallTree,
}

impl Tree {
    pub fn new(survey: &Rc<Survey>) -> Self {
        let varying = varying(survey);
        let label = |call: &Called| {
            let varies = &varying[call.name.as_str()];
            // An input that is merely handed down would fill every box.
            let is_telling = |&(index, argument): &(usize, &Value)| {
                let is_large = argument.length().is_some() || matches!(argument, Value::Other(_));
                varies[index] || !varies.contains(&true) || !is_large
            };
            let arguments = call.arguments.iter().enumerate().filter(is_telling);
            let arguments: Vec<String> =
                arguments.map(|(_, value)| value.written(COLUMNS)).collect();
            format!("{}({})", call.name, arguments.join(", "))
        };
        let tree = CallTree::new(&survey.calls, label, label, |value| value.written(COLUMNS));
        Self { survey: survey.clone(), tree }
    }
}

impl View for Tree {
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure> {
        replay.go_to(step, stop::watch())?;
        Ok(self.tree.at(&moment(&self.survey, replay)))
    }

    fn shows(&self, _: &str) -> bool {
        false
    }
}

pub struct Table {
    survey: Rc<Survey>,
    grid: Grid,
    /// That of each recorded call, if it is of the function in question.
    cells: Vec<Option<Cell>>,
}

impl Table {
    pub fn new(survey: &Rc<Survey>, wishes: &Wishes) -> Result<Self> {
        let (calls, varying) = (&survey.calls.recorded, varying(survey));
        let sides = |call: &Called| {
            let is_index = |&i: &usize| matches!(call.arguments[i], Value::Int(_));
            let mut indices: Vec<usize> = (0..call.arguments.len()).filter(is_index).collect();
            if indices.len() > 2 {
                indices.retain(|&index| varying[call.name.as_str()][index]);
            }
            <[usize; 2]>::try_from(indices).ok().map(|sides| (call.name.clone(), sides))
        };
        let Some((name, [row, col])) = calls.iter().rev().find_map(|call| sides(&call.arguments))
        else {
            bail!("there is no table in this trace";
                "it needs an array of arrays, or a function of two integers");
        };
        let cell_of = |call: &Called| {
            let index = |side: usize| call.arguments.get(side)?.as_index();
            index(row).zip(index(col)).filter(|_| call.name == name)
        };
        let cells: Vec<Option<Cell>> = calls.iter().map(|call| cell_of(&call.arguments)).collect();
        let mut grid = Grid::default();
        for (&(row, col), call) in
            cells.iter().zip(calls).filter_map(|(c, call)| Some((c.as_ref()?, call)))
        {
            (grid.rows, grid.cols) = (grid.rows.max(row + 1), grid.cols.max(col + 1));
            grid.admit(&call.value.clone().unwrap_or_default());
        }
        if !(1..=LONGEST_SIDE).contains(&grid.rows.max(grid.cols)) {
            bail!("the arguments of `{name}` do not make a table";
                "they must be from 0 to {}", LONGEST_SIDE - 1);
        }
        let numbered = |count: usize| (0..count).map(|index| index.to_string()).collect();
        (grid.row_names, grid.col_names) = (numbered(grid.rows), numbered(grid.cols));
        grid.rename(&wishes.row_names, &wishes.col_names)?;
        Ok(Self { survey: survey.clone(), grid, cells })
    }
}

impl View for Table {
    fn draw(&mut self, replay: &mut Replay, step: usize) -> Result<Figure> {
        replay.go_to(step, stop::watch())?;
        let Moment { latest, current, waiting } = moment(&self.survey, replay);
        let calls = &self.survey.calls.recorded[..=latest];
        let current_cell = current.and_then(|number| self.cells[number]);
        let (mut values, mut marks) = (FxHashMap::default(), Marks::default());
        for (number, (call, &cell)) in calls.iter().zip(&self.cells).enumerate() {
            let Some(cell) = cell else { continue };
            let answer = call.value.clone().filter(|_| waiting.binary_search(&number).is_err());
            if current == Some(number) {
                marks.add(cell, if call.hit { Mark::Read } else { Mark::Written });
            } else if let Some(parent) = current_cell.filter(|_| call.parent == current) {
                marks.add(cell, Mark::Read);
                marks.arrows.push((cell, parent));
            }
            values.insert(cell, answer.map_or((Value::Letter('?'), true), |value| (value, false)));
        }
        let mut figure = self.grid.draw(|cell| values.get(&cell).cloned(), &marks);
        if !self.grid.is_shaded() {
            Mark::Read.add_key(&mut figure);
            Mark::Written.add_key(&mut figure);
        }
        Ok(figure)
    }

    fn shows(&self, _: &str) -> bool {
        false
    }
}
